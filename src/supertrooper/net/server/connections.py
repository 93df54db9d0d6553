"""All of a server's connections: accepting them, and holding their number to the limits."""

import logging
import ssl
from collections import Counter
from collections.abc import Iterator
from typing import Final

import trio

from supertrooper.net.server.connection import Connection, Desks
from supertrooper.net.server.limits import BEING_REFUSED, OWN_ADDRESSES
from supertrooper.net.transport.link import Link
from supertrooper.net.transport.tcp import accepted_link, explain
from supertrooper.protocol.errors import ProtocolError

log: Final = logging.getLogger("supertrooper.server")

_AFTER_FAILURE: Final = 0.2  # seconds before the next try at accepting


class Connections:
    """Those that are being served."""

    def __init__(self, desks: Desks) -> None:
        self._desks = desks
        self._limits = limits = desks.lobby.limits
        self._connections: set[Connection] = set()
        self._from_host: Counter[str] = Counter()
        self._sockets = trio.Semaphore(limits.connections + BEING_REFUSED)

    def __iter__(self) -> Iterator[Connection]:
        return iter(tuple(self._connections))

    async def serve(self, link: Link) -> None:
        """Serves one connection to its end, or tells it that there are too many."""
        connection, limits = Connection(link, self._desks), self._limits
        host = connection.peer.host
        crowded = host not in OWN_ADDRESSES and self._from_host[host] >= limits.connections_per_host
        if crowded or len(self._connections) >= limits.connections:
            connection.peer.error(ProtocolError("server_full", "the server has as many connections as it allows"))
            await connection.run()
            return
        self._connections.add(connection)
        self._from_host[host] += 1
        try:
            await connection.run()
        finally:
            self._connections.remove(connection)
            self._from_host -= Counter([host])

    async def accept(self, listener: trio.SocketListener, tls: ssl.SSLContext | None, nursery: trio.Nursery) -> None:
        """Serves whoever connects. A crowd past the limit waits in the system's queue, where it takes no file."""
        failing = False
        while True:
            await self._sockets.acquire()
            try:
                stream = await listener.accept()
            except OSError as error:  # Most likely the rest of the program has taken the files that were ours.
                self._sockets.release()
                if not failing:
                    log.error("can't accept a connection: %s", explain(error))
                failing = True
                await trio.sleep(_AFTER_FAILURE)
            else:
                failing = False
                nursery.start_soon(self._serve_socket, accepted_link(stream, self._limits.frame, tls))

    async def _serve_socket(self, link: Link) -> None:
        try:
            await self.serve(link)
        finally:
            self._sockets.release()
