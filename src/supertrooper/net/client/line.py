"""A client's line to its server, which outlives sockets: it says hello, keeps the heartbeat, and dials again."""

import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from math import inf
from typing import Any, Final

import trio
from attrs import evolve

from supertrooper.actors.tasks import open_helpers
from supertrooper.errors import SupertrooperError
from supertrooper.harmless import harmless
from supertrooper.net.transport.link import Link
from supertrooper.net.transport.outbox import Outbox
from supertrooper.net.transport.tcp import TlsLink
from supertrooper.protocol import messages as m
from supertrooper.protocol.codec import from_document, pack, to_document, unpack
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.framing import MAX_SERVER_FRAME

Dial = Callable[[], Awaitable[Link]]

_HANDSHAKE: Final = 15.0
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 3.0
_CURABLE: Final = ("timeout", "backlog", "server_full", "shutdown")
"""The fatal errors that a new connection may well cure."""


class ConnectionLost(SupertrooperError, ConnectionError):
    """The server can't be reached, at the first try or for as long as the client was told to keep trying."""


def as_error(message: m.Error) -> ProtocolError:
    """The exception for a server's error."""
    return ProtocolError(message.code, harmless(message.message, 4000))


class Line:
    """Keeps a connection up, and hands on the server's messages. What is sent while there is none is dropped.

    Attributes:
        hello: What it says on each new connection.
        welcome: The server's last answer to that.
    """

    welcome: m.Welcome

    def __init__(
        self,
        dial: Dial,
        address: str,
        hello: m.Hello,
        *,
        patience: float,
        on_message: Callable[[Any], None],
        on_change: Callable[[bool], None],
    ) -> None:
        self.hello = self._said = hello
        self._dial = dial
        self._address = address
        self._patience = patience
        self._on_message = on_message
        self._on_change = on_change
        self._outbox: Outbox | None = None
        self._closing = False
        self._silent_beats = 0
        self._jitter = random.Random()

    def send(self, message: object) -> None:
        """Sends a message, if there is a connection."""
        if self._outbox is not None:
            self._outbox.put(pack(to_document(message)))

    def want(self, features: tuple[str, ...]) -> None:
        """Asks for other features. Only away from a table."""
        self.hello = evolve(self.hello, features=features)
        self._update_hello()

    def close(self) -> bool:
        """Has `run` return once all that was sent is written. False if there is no connection to wait for."""
        self._closing = True
        if self._outbox is not None:
            self._outbox.close()
        return self._outbox is not None

    async def open(self) -> Link:
        """The first connection, which is tried only once."""
        try:
            return await self._greet()
        except EOFError as error:
            raise ConnectionLost(f"can't connect to {self._address}: {error}") from None

    async def run(self, link: Link) -> None:
        """Serves one connection after another. Raises ConnectionLost, or a ProtocolError that no new one would cure."""
        while True:
            why = await self._serve(link)
            if self._closing:
                return
            self._on_change(False)
            link = await self._reconnect(why)

    def _update_hello(self) -> None:
        if self._outbox is not None and self._said != self.hello:
            self._said = self.hello
            self.send(self.hello)

    async def _greet(self) -> Link:
        with trio.move_on_after(_HANDSHAKE):
            link = await self._dial()
            try:
                self._said = self.hello
                await link.send([pack(to_document(self.hello))])
                try:
                    answer = from_document(unpack(await link.receive()), m.FROM_SERVER)
                except ProtocolError:
                    answer = None
                except EOFError as error:
                    advice = "" if isinstance(link, TlsLink) else ". If it uses TLS, connect with TLS"
                    raise EOFError(f"{error}{advice}") from None
                if isinstance(answer, m.Error):
                    raise as_error(answer)
                if not isinstance(answer, m.Welcome):
                    raise EOFError("what answers there is not a supertrooper server's game port")
            except BaseException:
                await trio.aclose_forcefully(link)  # type: ignore[arg-type]
                raise
            self.welcome = answer
            return link
        raise EOFError(f"no answer came within {_HANDSHAKE:g} seconds")

    async def _reconnect(self, why: str) -> Link:
        pause = _FIRST_PAUSE
        with trio.move_on_after(self._patience):
            while True:
                await trio.sleep(pause * self._jitter.uniform(0.5, 1))  # so that a crowd doesn't return all at once
                pause = min(2 * pause, _LONGEST_PAUSE)
                try:
                    return await self._greet()
                except EOFError:
                    continue
                except ProtocolError as error:
                    if error.code not in _CURABLE:
                        raise
        tried = f", and it was not back within {self._patience:g} seconds" if self._patience else ""
        raise ConnectionLost(f"lost the server at {self._address} ({why}){tried}")

    async def _serve(self, link: Link) -> str:
        """Reads a connection to its end, and says why it ended."""
        self._outbox = outbox = Outbox(link, MAX_SERVER_FRAME)
        self._silent_beats = 0
        why = "it fell silent"
        try:
            async with open_helpers() as helpers:
                helpers.start_soon(self._write, outbox, helpers.cancel_scope)
                helpers.start_soon(self._beat, helpers.cancel_scope)
                self._update_hello()  # It may have changed while we waited for `welcome`.
                self._on_change(True)
                why = await self._read(link)
        finally:
            self._outbox = None
            with trio.move_on_after(inf if self._closing else 0):
                await link.aclose()
        return why

    async def _read(self, link: Link) -> str:
        while True:
            try:
                payload = await link.receive()
            except EOFError as error:
                return str(error)
            self._silent_beats = 0
            message = from_document(unpack(payload), m.FROM_SERVER)
            if isinstance(message, m.Ping):
                self.send(m.Pong())
            elif isinstance(message, m.Error) and message.fatal:
                if message.code not in _CURABLE:
                    raise as_error(message)
                return str(as_error(message))
            elif message is not None:
                self._on_message(message)

    async def _write(self, outbox: Outbox, connection: trio.CancelScope) -> None:
        with suppress(EOFError):  # The reader finds that out too, after the server's last words.
            await outbox.run()
            connection.cancel()

    async def _beat(self, connection: trio.CancelScope) -> None:
        """Pings at every beat, and hangs up after three in silence."""
        while self._silent_beats < 3:
            await trio.sleep(max(0.05, self.welcome.heartbeat))
            self._silent_beats += 1
            self.send(m.Ping())
        connection.cancel()
