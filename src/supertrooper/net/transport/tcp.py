"""Opening TCP ports and connections, with TLS or without, and saying in plain words why that failed."""

import errno
import socket
import ssl
from collections.abc import Sequence
from typing import Final

import trio

from supertrooper.errors import SupertrooperError
from supertrooper.net.transport.link import Link, SocketLink, peer_of
from supertrooper.protocol.framing import MAX_SERVER_FRAME, FrameReader, frame

# Winsock has numbers of its own, and on Windows the errno module has those too.
_CAUSES: Final = {
    getattr(errno, prefix + name): cause
    for name, cause in {
        "ECONNREFUSED": "nothing is listening there. Is the server running?",
        "EADDRINUSE": "the port is in use. Is a server running already? If not, pick another port",
        "EADDRNOTAVAIL": "this machine has no such address",
        "EACCES": "the system does not allow it",
        "ENETUNREACH": "that network can't be reached from here",
        "EHOSTUNREACH": "that machine can't be reached from here",
        "ETIMEDOUT": "no answer came. Is a firewall in the way?",
    }.items()
    for prefix in ("", "WSA")
    if hasattr(errno, prefix + name)
}


class TlsLink(Link):
    """Frames on an encrypted stream. The handshake happens at its first use."""

    def __init__(self, stream: trio.SSLStream[trio.SocketStream], limit: int) -> None:
        self.peer = peer_of(stream.transport_stream.socket)
        self._stream = stream
        self._frames = FrameReader(limit)

    async def receive(self) -> bytes:
        while (payload := self._frames.pop()) is None:
            try:
                data = await self._stream.receive_some()
            except (trio.BrokenResourceError, trio.ClosedResourceError) as error:
                raise EOFError(explain(error)) from None
            if not data:
                raise EOFError("the other side hung up")
            self._frames.add(bytes(data))
        return payload

    async def send(self, payloads: Sequence[bytes]) -> None:
        try:
            await self._stream.send_all(b"".join(map(frame, payloads)))
        except (trio.BrokenResourceError, trio.ClosedResourceError) as error:
            raise EOFError(explain(error)) from None

    async def aclose(self) -> None:
        plain = self._stream.transport_stream
        if plain.socket.fileno() >= 0:
            await SocketLink.of(plain, 0).aclose()


def accepted_link(stream: trio.SocketStream, limit: int, tls: ssl.SSLContext | None) -> Link:
    """The server's end of a connection."""
    if tls is None:
        return SocketLink.of(stream, limit)
    # Frames say where they end, so a connection that is cut needs no notice from TLS: hence `https_compatible`.
    return TlsLink(trio.SSLStream(stream, tls, server_side=True, https_compatible=True), limit)


async def open_link(host: str, port: int, tls: ssl.SSLContext | None = None) -> Link:
    """A client's end of a connection. Raises EOFError, which says why there is none."""
    try:
        stream = await trio.open_tcp_stream(host, port)
    except (OSError, UnicodeError) as error:
        raise EOFError(explain(error)) from None
    if tls is None:
        return SocketLink.of(stream, MAX_SERVER_FRAME)
    try:
        secure = trio.SSLStream(stream, tls, server_hostname=host, https_compatible=True)
        await secure.do_handshake()
    except BaseException as error:
        await trio.aclose_forcefully(stream)
        if not isinstance(error, trio.BrokenResourceError):
            raise
        if isinstance(error.__cause__, ssl.SSLCertVerificationError):
            raise EOFError(f"its certificate is not trusted: {error.__cause__.verify_message}") from None
        raise EOFError(f"what answers there does not speak TLS ({explain(error)})") from None
    return TlsLink(secure, MAX_SERVER_FRAME)


async def listen(host: str, port: int) -> list[trio.SocketListener]:
    """Opens a port, or says in one line why it can't."""
    try:
        return await trio.open_tcp_listeners(port, host=host or "0.0.0.0")
    except (OSError, UnicodeError) as error:
        raise SupertrooperError(f"can't listen on {host}:{port}: {explain(error)}") from None


def explain(error: BaseException) -> str:
    """The first cause of a failure of the network, for a person."""
    while isinstance(error, BaseExceptionGroup) or (error.__cause__ and not getattr(error, "errno", None)):
        error = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__ or error
    # The resolver's and TLS's codes are not errno values, though they are kept in the same attribute.
    if isinstance(error, socket.gaierror | UnicodeError):
        return "no machine of that name was found"
    if isinstance(error, ssl.SSLError):
        return str(error.reason or "TLS failed").lower().replace("_", " ")
    if isinstance(error, OSError):
        return _CAUSES.get(error.errno, error.strerror or str(error))
    return str(error) or "the connection was closed"
