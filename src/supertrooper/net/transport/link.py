"""A two-way carrier of whole messages, and the one that frames them on a socket."""

import socket
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import Final

import trio

from supertrooper.protocol.framing import FrameReader, frame

_CHUNK: Final = 65_536
_LINGER: Final = 1.0


class Link(ABC):
    """What a connection needs of TCP, a WebSocket or anything else. A closed link raises EOFError.

    Attributes:
        json: Whether payloads are JSON, not msgpack.
        peer: The other end, as "host:port".
    """

    json: bool = False
    peer: str = "local"

    @abstractmethod
    async def receive(self) -> bytes | str:
        """The next payload."""

    @abstractmethod
    async def send(self, payloads: Sequence[bytes]) -> None:
        """Sends each payload as a message."""

    def send_now(self, payload: bytes) -> bool:
        """Sends a payload if that needs no waiting. If not, the next `send` must begin with it."""
        return False

    @abstractmethod
    async def aclose(self) -> None:
        """Closes the link; at once if cancelled."""


def peer_of(sock: socket.socket | trio.socket.SocketType) -> str:
    """The other end of a socket, as a link's `peer`."""
    with suppress(OSError):
        if isinstance(address := sock.getpeername(), tuple):
            return f"{address[0]}:{address[1]}"
    return Link.peer


class SocketLink(Link):
    """Frames on a connected socket.

    It has the bare socket, not a trio stream, so that a table can write to it without waking another task.
    """

    def __init__(self, sock: socket.socket, limit: int) -> None:
        sock.setblocking(False)
        self._socket = sock
        self._frames = FrameReader(limit)
        self._sent = 0  # how much of a frame `send_now` got out before the socket was full
        self.peer = peer_of(sock)

    @classmethod
    def of(cls, stream: trio.SocketStream, limit: int) -> SocketLink:
        """Takes over a stream's socket."""
        return cls(socket.socket(fileno=stream.socket.detach()), limit)

    async def receive(self) -> bytes:
        while (payload := self._frames.pop()) is None:
            self._frames.add(await self._read())
        return payload

    async def send(self, payloads: Sequence[bytes]) -> None:
        data = memoryview(b"".join(map(frame, payloads)))[self._sent :]
        self._sent = 0
        try:
            while data:
                await trio.lowlevel.wait_writable(self._socket)
                with suppress(BlockingIOError):
                    data = data[self._socket.send(data) :]
        except OSError as error:
            raise EOFError(error.strerror) from None

    def send_now(self, payload: bytes) -> bool:
        data = frame(payload)
        try:
            sent = self._socket.send(data)
        except OSError:  # Full or broken: `send` finds out which.
            return False
        if sent < len(data):
            self._sent = sent
            return False
        return True

    async def aclose(self) -> None:
        # Closing with bytes unread resets the connection, and the peer could lose our last messages.
        with self._socket, suppress(OSError, EOFError), trio.move_on_after(_LINGER):
            self._socket.shutdown(socket.SHUT_WR)
            for _ in range(64):
                await self._read()

    async def _read(self) -> bytes:
        while True:
            try:
                await trio.lowlevel.wait_readable(self._socket)
                data = self._socket.recv(_CHUNK)
            except BlockingIOError:
                continue
            except OSError as error:
                raise EOFError(error.strerror) from None
            if not data:
                raise EOFError("the other side hung up")
            return data
