"""A server as its host sees it, and how one is put together."""

import logging
import secrets
import ssl
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from itertools import count
from os import PathLike
from typing import Final

import trio

from supertrooper.actors.journal import Journal
from supertrooper.actors.table.uptime import Uptime
from supertrooper.actors.tasks import open_helpers, require_trio
from supertrooper.cards import CardPool, Deck, load_cards
from supertrooper.cards.decks.deck import pool_of
from supertrooper.engine import Game
from supertrooper.errors import InputError
from supertrooper.harmless import one_line
from supertrooper.model import Rules
from supertrooper.net.server.connection import Desks
from supertrooper.net.server.connections import Connections
from supertrooper.net.server.decks import ServerDecks, name_decks
from supertrooper.net.server.hosted import Workers, name_bots
from supertrooper.net.server.limits import Limits, fit_to_open_files
from supertrooper.net.server.lobby import Lobby
from supertrooper.net.server.logs import logging_off_the_loop
from supertrooper.net.server.news import News, Newsfeed
from supertrooper.net.server.organizer import Followers, Organizer
from supertrooper.net.server.replays import ReplayShelf
from supertrooper.net.server.reserved import ServerTable, reserve
from supertrooper.net.server.room import KICKED
from supertrooper.net.server.rooms import Rooms
from supertrooper.net.server.running import Services
from supertrooper.net.server.terms import ServerTerms
from supertrooper.net.transport import keys
from supertrooper.net.transport.link import Link
from supertrooper.net.transport.tcp import listen
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.messages import DEFAULT_PORT, Notice
from supertrooper.protocol.parts import Clock, TableInfo
from supertrooper.storage import open_journal

log: Final = logging.getLogger("supertrooper.server")

_LONGEST_NOTICE: Final = 500


class Server:
    """A running server, as `open_server` gives it.

    Attributes:
        host: The address that it listens on.
        port: Its TCP port; 0 if it has no listener.
        tls: What its connections are encrypted with, if they are.
        limits: Its limits, with `connections` cut down to what the system lets the process open.
        cards: The pool of its tables.
        rules: The rules of a table that is opened without its own.
        clock: The time limits likewise.
    """

    def __init__(self, desks: Desks, host: str, port: int, tls: ssl.SSLContext | None) -> None:
        lobby = desks.lobby
        self.host, self.port, self.tls = host, port, tls
        self.limits, self.cards = lobby.limits, lobby.decks.cards
        self.rules, self.clock = lobby.terms.rules, lobby.terms.clock
        self._desks = desks
        self._lobby = lobby
        self._connections = Connections(desks)

    def __repr__(self) -> str:
        return f"<Server on {self.host}:{self.port}>"

    @property
    def page(self) -> str | None:
        """The address at which players open its page, and that links begin with. `open_web` sets it."""
        return self._desks.page

    @page.setter
    def page(self, address: str | None) -> None:
        self._desks.page = address

    def tables(self) -> list[TableInfo]:
        """The tables that are waiting or playing, oldest first."""
        return self._lobby.tables()

    def table(self, name: str) -> ServerTable:
        """The open table of this name, whoever opened it."""
        room = self._lobby.rooms.named(name)
        if room is None:
            raise InputError(f'there is no table "{one_line(name, 80)}"')
        return ServerTable(room, (), lambda: self.page)

    async def open_table(
        self,
        name: str,
        players: Sequence[str],
        *,
        decks: Sequence[Deck | str | None] | None = None,
        rules: Rules | None = None,
        clock: Clock | None = None,
        first: int | None = None,
        game: Game | None = None,
        password: str | None = None,
        tokens: Sequence[str] | None = None,
    ) -> ServerTable:
        """Reserves a table. Its game, clocks and grace begin once all its players are there. It survives a restart.

        Args:
            name: The table's name.
            players: Their names, by seat. Each sits down with one of the table's `tokens`.
            decks: By seat: a deck, the name of one of the server's, or None to let the player bring one.
            rules: By default the server's.
            clock: By default the server's.
            first: The seat that starts.
            game: A position to play on from, in place of `decks`, `rules` and `first`. It is left as it is.
            password: What spectators need.
            tokens: Your own, of 22 to 128 unguessable characters. If they have their seats already, at a table that
                is waiting, playing or finished in the journal, you get that table: so this is safe to repeat
                after a restart, and no game is played twice.
        """
        tokens = [keys.new_token() for _ in players] if tokens is None else tokens
        room = await reserve(
            self._lobby,
            name,
            players,
            tokens,
            decks=decks,
            rules=rules,
            clock=clock,
            first=first,
            game=game,
            password=password,
        )
        return ServerTable(room, tokens, lambda: self.page)

    def news(self) -> AbstractAsyncContextManager[AsyncIterator[News]]:
        """All that happens at the tables while the block lasts, in order. However slowly it is read, no game waits."""
        return self._lobby.rooms.services.news.reading()

    async def kick(self, name: str, *, table: str | None = None) -> None:
        """Removes a player or a spectator, who loses any game with the reason "kicked", and the seat.

        Args:
            name: As their table or the standings show it, in any letter case. Everybody of that name is removed.
            table: Only at this table.
        """
        await trio.lowlevel.checkpoint()
        wanted, name_of = name.strip().casefold(), self._desks.followers.name_of
        rooms = list(self._lobby.rooms) if table is None else [self.table(table)._room]
        seats = [
            (room, seat)
            for room in rooms
            for seat, holder in enumerate(room.seats)
            if holder.name.casefold() == wanted and not holder.left
        ]
        others = [
            each
            for each in self._connections
            if name_of(each.peer).casefold() == wanted
            and not each.token
            and (table is None or (each.place is not None and each.place.room in rooms))
        ]
        if not seats and not others:
            raise InputError(f'nobody here is called "{one_line(name, 80)}"')
        for room, seat in seats:
            if room.state != "closed":
                room.kick(seat)
        for each in others:
            where = "" if each.place is None else each.place.room.name
            self._lobby.rooms.services.news.tell(News(kind="kicked", table=where, player=name_of(each.peer)))
            each.peer.error(ProtocolError(*KICKED))

    async def announce(self, text: str) -> None:
        """Shows one line of up to 500 characters to everybody who is connected."""
        await trio.lowlevel.checkpoint()
        if not isinstance(text, str) or not 0 < len(text.strip()) <= _LONGEST_NOTICE:
            raise InputError(f"an announcement must have from 1 to {_LONGEST_NOTICE} characters")
        notice = Notice(text=one_line(text.strip()))
        log.info("the host says: %s", notice.text)
        for connection in self._connections:
            if "notices" in connection.peer.features:
                connection.peer.send(notice)

    def publish_standings(self) -> None:
        """Tells those who follow the tournament what has changed in the organizer's `info`."""
        self._desks.followers.publish()

    async def serve(self, link: Link) -> None:
        """Serves one connection, on any transport, to its end."""
        await self._connections.serve(link)

    async def _keep_time(self, period: float) -> None:
        # One timer for everybody: a timeout around each read would cost more than the read.
        while True:
            await trio.sleep(period)
            now = self._lobby.rooms.services.uptime.now()
            for connection in self._connections:
                connection.tick(now)
            self._lobby.rooms.tick()

    def _say_goodbye(self) -> None:
        for connection in self._connections:
            connection.peer.error(ProtocolError("shutdown", "the server is stopping"))
        self._lobby.rooms.stop()


@asynccontextmanager
async def open_server(
    host: str = "127.0.0.1",
    port: int | None = DEFAULT_PORT,
    *,
    cards: CardPool | None = None,
    decks: Mapping[str, Deck] | Iterable[Deck | str] | None = None,
    bots: Iterable[str] | Mapping[str, str] | None = None,
    rules: Rules | None = None,
    clock: Clock | None = None,
    fixed_rules: bool = False,
    grace: float = 180,
    password: str | None = None,
    tls: ssl.SSLContext | None = None,
    limits: Limits | None = None,
    data: str | PathLike[str] | None = None,
    journal: Journal | None = None,
    organizer: Organizer | None = None,
    seed: int | None = None,
) -> AsyncIterator[Server]:
    """Runs a server for as long as the block lasts. It logs to the logger "supertrooper.server", from a thread.

    Args:
        host: The address to listen on; "0.0.0.0" lets the whole network in.
        port: The TCP port; 0 for any free one, and None for no listener.
        cards: The pool of every table; by default the built-in set. The pools of `decks` are added to it.
        decks: The decks that players can pick by name: a map from names to decks, or a list of decks, which go by
            their titles, and of what `load_deck` takes. By default the built-in ones.
        bots: The bots that players can ask for, such as "mine.py:bot", or a map from names to those.
            By default the built-in ones.
        rules: For tables that are opened without their own.
        clock: Likewise; by default there is no time limit.
        fixed_rules: Lets no client open a table with other rules or another clock.
        grace: The seconds that a seat is kept for a player who is away. Then they lose by "abandoned".
        password: What every client must give before it can do or see anything.
        tls: Encrypts every connection, the page's too. Give it your certificate with `load_cert_chain`.
        limits: What clients may ask of it.
        data: A folder for the journal, so that games survive a restart. Without it they live only in memory.
        journal: A journal that is open already, in place of `data`.
        organizer: What runs its tournament.
        seed: Gives the first game this seed, the next one more, and so on. Players who know it can cheat.
    """
    require_trio("open_server")
    if not grace > 0:
        raise InputError(f"the grace period must be more than 0 seconds, not {grace!r}")
    if port is not None and not 0 <= port <= 65535:
        raise InputError(f"a port is a number from 0 to 65535, not {port!r}")
    if password is not None and not (isinstance(password, str) and 0 < len(password) <= keys.LONGEST_PASSWORD):
        raise InputError(f"the server's password must have from 1 to {keys.LONGEST_PASSWORD} characters")
    if tls is not None and (not isinstance(tls, ssl.SSLContext) or tls.protocol == ssl.PROTOCOL_TLS_CLIENT):
        raise InputError("tls must be a server's SSLContext, as from ssl.create_default_context(Purpose.CLIENT_AUTH)")
    limits = fit_to_open_files(limits or Limits())
    offered = name_decks(decks, cards)
    pool = pool_of(offered.values(), load_cards() if cards is None else cards)
    named_bots = name_bots(bots)
    async with AsyncExitStack() as stack:
        stack.enter_context(logging_off_the_loop())
        if journal is None and data is not None:
            journal = await stack.enter_async_context(open_journal(data))
        listeners = [] if port is None else await listen(host, port)
        for listener in listeners:
            stack.callback(listener.socket.close)
        uptime = Uptime()
        workers = Workers(limits.bot_time, uptime)
        stack.push_async_callback(workers.aclose)
        nursery = await stack.enter_async_context(open_helpers())
        nursery.start_soon(uptime.run)
        services = Services(
            nursery=nursery,
            journal=journal or Journal(),
            workers=workers,
            uptime=uptime,
            news=Newsfeed(),
            grace=grace,
            rematches=organizer is None,
            next_seed=(lambda: secrets.randbits(128)) if seed is None else count(seed).__next__,
        )
        rooms = Rooms(services, limits, pool)
        terms = ServerTerms(rules or Rules(), clock or Clock(), fixed_rules)
        lobby = Lobby(rooms, decks=ServerDecks(pool, offered, seed), bots=named_bots, terms=terms, limits=limits)
        followers = Followers(organizer, lobby)
        desks = Desks(lobby, ReplayShelf(rooms, lambda: followers.under_way), followers, keys.password_digest(password))
        await rooms.resume()
        server = Server(desks, host, listeners[0].socket.getsockname()[1] if listeners else 0, tls)
        stack.callback(server._say_goodbye)
        nursery.start_soon(followers.run)
        nursery.start_soon(server._keep_time, min(1, grace / 4, limits.heartbeat / 4, limits.handshake / 4))
        for listener in listeners:
            nursery.start_soon(server._connections.accept, listener, tls, nursery)
        yield server
