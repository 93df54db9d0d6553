"""A server: its listener, its connections, and the timer that looks after them all."""

import errno
import os
from collections import Counter
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from os import PathLike
from typing import Final

import trio

from supertrooper.actors.journal import Journal, NoJournal
from supertrooper.actors.tasks import open_helpers
from supertrooper.cards import DECKS, CardPool, Deck, load_cards, load_deck
from supertrooper.cards.decks.deck import pool_of
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model import Rules
from supertrooper.net.server.connection import Connection
from supertrooper.net.server.decks import ServerDecks
from supertrooper.net.server.hosted import Workers, name_bots
from supertrooper.net.server.limits import Limits
from supertrooper.net.server.lobby import Lobby
from supertrooper.net.transport.link import Link, SocketLink
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.messages import DEFAULT_PORT
from supertrooper.protocol.parts import Clock, TableInfo

_OWN_HOSTS: Final = ("127.0.0.1", "::1", "[::1]", "")


class Server:
    """A running server, as `open_server` gives it.

    Attributes:
        host: The address that it listens on.
        port: Its TCP port; 0 if it has no listener.
        limits: Its limits.
    """

    def __init__(self, lobby: Lobby, host: str, port: int) -> None:
        self.host = host
        self.port = port
        self.limits = lobby.limits
        self._lobby = lobby
        self._connections: set[Connection] = set()
        self._from_host: Counter[str] = Counter()

    def __repr__(self) -> str:
        return f"<Server on {self.host}:{self.port}>"

    def tables(self) -> list[TableInfo]:
        """The tables that are waiting or playing, oldest first."""
        return self._lobby.tables()

    async def serve(self, link: Link) -> None:
        """Serves one connection, on any transport, to its end."""
        connection = Connection(link, self._lobby)
        host = link.peer.rpartition(":")[0]
        crowded = host not in _OWN_HOSTS and self._from_host[host] >= self.limits.connections_per_host
        if crowded or len(self._connections) >= self.limits.connections:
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

    async def _serve_stream(self, stream: trio.SocketStream) -> None:
        await self.serve(SocketLink.of(stream, self.limits.frame))

    async def _keep_time(self, period: float) -> None:
        # One timer for everybody: a timeout around each read would cost more than the read.
        while True:
            await trio.sleep(period)
            now = trio.current_time()
            for connection in tuple(self._connections):
                connection.tick(now)
            self._lobby.tick(now)

    def _say_goodbye(self) -> None:
        for connection in self._connections:
            connection.peer.error(ProtocolError("shutdown", "the server is stopping"))


@asynccontextmanager
async def open_server(
    host: str = "127.0.0.1",
    port: int | None = DEFAULT_PORT,
    *,
    cards: CardPool | None = None,
    decks: Mapping[str, Deck] | None = None,
    bots: Iterable[str] | Mapping[str, str] | None = None,
    rules: Rules | None = None,
    clock: Clock | None = None,
    grace: float = 180,
    limits: Limits | None = None,
    data: str | PathLike[str] | None = None,
    journal: Journal | None = None,
    seed: int | None = None,
) -> AsyncIterator[Server]:
    """Runs a server for as long as the block lasts. It logs to the logger "supertrooper.server".

    Args:
        host: The address to listen on; "0.0.0.0" lets the whole network in.
        port: The TCP port; 0 for any free one, and None for no listener.
        cards: The pool of every table; by default the built-in set. The pools of `decks` are added to it.
        decks: The decks that players can pick by name; by default the built-in ones.
        bots: The bots that players can ask for, such as "mine.py:bot", or a map from names to those.
            By default the built-in ones.
        rules: For tables that are opened without their own.
        clock: Likewise; by default there is no time limit.
        grace: The seconds that a seat is kept for a player who is away. Then they lose by "abandoned".
        limits: What clients may ask of it.
        data: A folder for the journal, so that games survive a restart. Without it they live only in memory.
        journal: A journal that is open already, in place of `data`.
        seed: Gives the first game this seed, the next one more, and so on. Players who know it can cheat.
    """
    if not grace > 0:
        raise InputError(f"the grace period must be more than 0 seconds, not {grace!r}")
    if port is not None and not 0 <= port <= 65535:
        raise InputError(f"a port is a number from 0 to 65535, not {port!r}")
    limits = limits or Limits()
    decks = {name: load_deck(name) for name in DECKS} if decks is None else dict(decks)
    pool = pool_of(decks.values(), load_cards() if cards is None else cards)
    named_bots = name_bots(bots)
    async with AsyncExitStack() as stack:
        if journal is None and data is not None:
            from supertrooper.storage import open_journal

            journal = await stack.enter_async_context(open_journal(data))
        listeners = [] if port is None else await listen(host, port)
        for listener in listeners:
            stack.callback(listener.socket.close)
        workers = Workers(limits.bot_time)
        stack.push_async_callback(workers.aclose)
        nursery = await stack.enter_async_context(open_helpers())
        lobby = Lobby(
            nursery,
            journal=journal or NoJournal(),
            workers=workers,
            decks=ServerDecks(pool, decks, seed),
            bots=named_bots,
            rules=rules or Rules(),
            clock=clock or Clock(),
            grace=grace,
            limits=limits,
            seed=seed,
        )
        await lobby.resume()
        server = Server(lobby, host, listeners[0].socket.getsockname()[1] if listeners else 0)
        stack.callback(server._say_goodbye)
        nursery.start_soon(server._keep_time, min(1, grace / 4, limits.heartbeat / 4, limits.handshake / 4))
        if listeners:
            await nursery.start(partial(trio.serve_listeners, server._serve_stream, listeners))
        yield server


async def listen(host: str, port: int) -> list[trio.SocketListener]:
    """Opens a port, or says in one line why it can't."""
    try:
        return await trio.open_tcp_listeners(port, host=host or "0.0.0.0")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "the port is in use. Is a server running already? If not, pick another port"
        else:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error.strerror)
        raise SupertrooperError(f"can't listen on {host}:{port}: {cause}") from None
