"""Listens for browsers, and makes each WebSocket a link to the server."""

import logging
import ssl
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import Any, Final

import trio
from websockets.exceptions import ConnectionClosed
from websockets.protocol import State
from websockets.trio.server import ServerConnection, serve

from supertrooper.actors.tasks import open_helpers, require_trio
from supertrooper.errors import InputError
from supertrooper.net.discovery import lan_addresses
from supertrooper.net.server.limits import Limits
from supertrooper.net.server.server import Server
from supertrooper.net.transport.link import Link
from supertrooper.net.transport.tcp import listen
from supertrooper.net.web.site import Site
from supertrooper.protocol.messages import DEFAULT_PORT

WEB_PORT: Final = DEFAULT_PORT + 1
"""The port of the page, unless another is given."""

# The library reports every file that it serves as a rejected connection.
_log: Final = logging.getLogger("supertrooper.web")
_log.setLevel(logging.WARNING)


@asynccontextmanager
async def open_web(server: Server, *, port: int = WEB_PORT) -> AsyncIterator[int]:
    """Lets browsers into a running server, on the same host, for as long as the block lasts. Gives the port.

    The page is served with the server's TLS, if it has any. Meanwhile `server.page` is its address for other people.

    Args:
        server: The server, from `open_server`.
        port: The port of the page and its WebSocket; 0 for any free one.
    """
    require_trio("open_web")
    if not 0 <= port <= 65535:
        raise InputError(f"a port is a number from 0 to 65535, not {port!r}")
    limits, tls = server.limits, server.tls
    async with AsyncExitStack() as stack:
        listeners = await listen(server.host, port)
        for listener in listeners:
            stack.callback(listener.socket.close)
        port = listeners[0].socket.getsockname()[1]
        nursery = await stack.enter_async_context(open_helpers())
        await nursery.start(
            partial(
                serve,
                lambda connection: server.serve(_WebLink(connection)),
                listeners=[_TlsListener(each, tls) for each in listeners] if tls else listeners,  # type: ignore[misc]  # any listener will do
                create_connection=_Doorway(limits).admit,  # type: ignore[arg-type]  # any factory will do
                process_request=Site(server.host, server.cards, tls=tls is not None).answer,
                open_timeout=limits.handshake,
                close_timeout=1,
                max_size=limits.frame,
                max_queue=4,
                ping_interval=None,  # The protocol has its own heartbeat.
                compression=None,
                server_header=None,
                logger=_log,
            )
        )
        server.page = page_url(_outward(server.host), port, tls=tls is not None)
        stack.callback(setattr, server, "page", None)
        yield port


def page_url(host: str, port: int, *, tls: bool = False) -> str:
    """The address of the page, for a browser."""
    return f"{'https' if tls else 'http'}://{f'[{host}]' if ':' in host else host}:{port}/"


def _outward(host: str) -> str:
    """The address by which others reach a server that listens on `host`."""
    return next(iter(lan_addresses()), "127.0.0.1") if host in ("", "0.0.0.0", "::") else host


class _TlsListener(trio.abc.Listener[trio.abc.Stream]):
    """The library's own `ssl` would finish each handshake before the doorway had counted its socket."""

    def __init__(self, plain: trio.SocketListener, tls: ssl.SSLContext) -> None:
        self.socket = plain.socket  # The library logs its address.
        self._secure = trio.SSLListener(plain, tls, https_compatible=True)

    async def accept(self) -> trio.abc.Stream:
        return await self._secure.accept()

    async def aclose(self) -> None:
        await self._secure.aclose()


class _Doorway:
    """Holds sockets to the connection limits while they still speak HTTP, before the server knows of them."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._waiting: list[tuple[str, ServerConnection]] = []

    def admit(self, nursery: trio.Nursery, stream: Any, *args: Any, **kwargs: Any) -> ServerConnection:
        host = (stream.transport_stream if isinstance(stream, trio.SSLStream) else stream).socket.getpeername()[0]
        self._waiting = [each for each in self._waiting if each[1].state is State.CONNECTING]
        from_host = sum(other == host for other, _ in self._waiting)
        if len(self._waiting) >= self._limits.connections or from_host >= self._limits.connections_per_host:
            raise ConnectionRefusedError  # The library closes the socket.
        connection = ServerConnection(nursery, stream, *args, **kwargs)
        self._waiting.append((host, connection))
        return connection


class _WebLink(Link):
    json = True

    def __init__(self, connection: ServerConnection) -> None:
        self._connection = connection
        host, port, *_ = connection.remote_address
        self.peer = f"{host}:{port}"

    async def receive(self) -> bytes | str:
        try:
            return await self._connection.recv(decode=False)
        except ConnectionClosed as error:
            raise EOFError(str(error)) from None

    async def send(self, payloads: Sequence[bytes]) -> None:
        try:
            for payload in payloads:
                await self._connection.send(payload, text=True)
        except ConnectionClosed as error:
            raise EOFError(str(error)) from None

    async def aclose(self) -> None:
        await self._connection.aclose()
