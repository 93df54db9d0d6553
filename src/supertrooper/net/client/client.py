"""The Python client: the lobby's requests, and a whole game by a bot."""

import ssl
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from typing import Any

from supertrooper.actors.actor import Player
from supertrooper.actors.tasks import require_trio
from supertrooper.cards import CardPool, Deck
from supertrooper.errors import InputError
from supertrooper.model import Event, Result, Rules, View
from supertrooper.net.client.entries import AnyDeck, deck_choice, opponents
from supertrooper.net.client.exchange import Exchange, Place, open_exchange
from supertrooper.net.client.line import Dial
from supertrooper.net.client.playing import BotPlayer
from supertrooper.net.client.seat import Seat
from supertrooper.net.client.state import Entry
from supertrooper.net.transport.keys import new_token
from supertrooper.net.transport.tcp import open_link
from supertrooper.protocol import messages as m
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.parts import Clock, ReplayInfo, TableInfo
from supertrooper.protocol.tournament import TournamentInfo
from supertrooper.protocol.views import apply_changes
from supertrooper.replays import Frame


class Client:
    """A connection to a server, as `connect` gives it. It is at one table at a time.

    A request that the server refuses raises ProtocolError, whose `code` says why.
    """

    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange

    @property
    def decks(self) -> tuple[str, ...]:
        """The names of the server's decks."""
        return self._welcome.decks

    @property
    def bots(self) -> tuple[str, ...]:
        """The names of the bots that the server hosts."""
        return self._welcome.bots

    @property
    def rules(self) -> Rules | None:
        """The server's own rules, to `evolve` your changes from. None if it is a 1.0 server, which doesn't tell."""
        return None if self._is_old else self._welcome.rules

    @property
    def clock(self) -> Clock | None:
        """The server's own time limits, likewise."""
        return None if self._is_old else self._welcome.clock

    @property
    def fixed_rules(self) -> bool:
        """Whether the server refuses any other rules and clock."""
        return self._welcome.fixed_rules

    @property
    def notices(self) -> tuple[str, ...]:
        """The host's last 50 announcements since you connected, oldest first. At a table, snapshots have them too."""
        return tuple(self._exchange.notices)

    async def tables(self) -> list[TableInfo]:
        """The tables that are waiting or playing, oldest first."""
        return [table for piece in await self._exchange.ask(m.ListTables()) for table in piece.tables]

    async def cards(self) -> CardPool:
        """The server's cards."""
        pool: CardPool = await self._exchange.ask(m.GetCards())
        return pool

    async def check_deck(self, deck: AnyDeck, *, rules: Rules | None = None) -> Deck:
        """The deck as the server reads it, if it may be played under these rules, or else the server's."""
        [found] = await self._exchange.ask(m.CheckDeck(deck=deck_choice(deck), rules=rules))
        cards = [card for card, copies in found.cards.items() for _ in range(copies)]
        return Deck(cards=cards, pool=await self.cards(), name=found.name)

    async def replays(self, *, before: int | None = None) -> list[ReplayInfo]:
        """Up to 50 finished games, newest first. For the next 50, give the last one's `game` as `before`."""
        [page] = await self._exchange.ask(m.ListReplays(before=before))
        return list(page.replays)

    async def replay(
        self, game: int, seat: int | None = None, *, open: bool = False, password: str | None = None
    ) -> list[Frame]:
        """A finished game as a seat or a spectator saw it, or with every hand `open`. `password` is its table's."""
        request = m.GetReplay(game=game, seat=seat, open=open, password=password, splices=True)
        cards, *pieces = await self._exchange.ask(request)
        frames: list[Frame] = []
        events: list[Event] = []
        view: View | None = None
        for update in (update for piece in pieces for update in piece.frames):
            events += update.events
            if not update.more:
                view = apply_changes(view, update.view, update.players, cards)
                frames.append(Frame(events=tuple(events), view=view))
                events = []
        return frames

    async def join(
        self,
        deck: AnyDeck = None,
        *,
        table: str | None = None,
        password: str | None = None,
        rules: Rules | None = None,
        clock: Clock | None = None,
        token: str | None = None,
        seats: int = 2,
        existing: bool = False,
    ) -> Seat:
        """Sits down at a table. If there is none it is opened with these rules, clock and seats, unless `existing`.

        Without a table's name you are paired with the next players who ask the same. A `token` that holds a seat,
        such as one that the host has reserved, takes that seat; any other will hold the new one.
        """
        terms = _terms(deck, table, password, rules, clock, token)
        return Seat(self._exchange, await self._enter(m.Join(**terms, seats=seats, existing=existing)))

    async def open(
        self,
        deck: AnyDeck = None,
        *,
        table: str | None = None,
        password: str | None = None,
        rules: Rules | None = None,
        clock: Clock | None = None,
        vs: str | Sequence[str] | None = None,
        vs_deck: AnyDeck | Sequence[AnyDeck] = None,
        token: str | None = None,
        seats: int | None = None,
    ) -> Seat:
        """Opens a new table and sits down at it.

        `vs` names a hosted bot to take every other seat, with `vs_deck`. A list of bots takes a seat each, with one
        deck or a list of them, and leaves any further `seats` to people.
        """
        terms = _terms(deck, table, password, rules, clock, token)
        return Seat(self._exchange, await self._enter(m.Open(**terms, **opponents(vs, vs_deck, seats))))

    async def rejoin(self, token: str) -> Seat:
        """Takes a seat back. Every event of the game so far comes again."""
        return Seat(self._exchange, await self._enter(m.Rejoin(token=token)))

    async def watch(self, table: str, password: str | None = None) -> Seat:
        """Watches a table."""
        return Seat(self._exchange, await self._enter(m.Watch(table=table, password=password)))

    async def play(
        self,
        bot: Player,
        deck: AnyDeck = None,
        *,
        table: str | None = None,
        password: str | None = None,
        rules: Rules | None = None,
        clock: Clock | None = None,
        vs: str | Sequence[str] | None = None,
        vs_deck: AnyDeck | Sequence[AnyDeck] = None,
        seed: int | None = None,
        token: str | None = None,
        seats: int | None = None,
    ) -> Result:
        """Has a bot play one game, and leaves the table. It sits down as by `join`, or with `vs` as by `open`.

        A bot that raises forfeits, and its error is raised here. `seed` is the bot's own.
        """
        player, terms = BotPlayer(bot, seed), _terms(deck, table, password, rules, clock, token)
        if vs is None:
            entry: Entry = m.Join(**terms, seats=2 if seats is None else seats)
        else:
            entry = m.Open(**terms, **opponents(vs, vs_deck, seats))
        place = await self._enter(entry, hints=False)  # A bot has no use for hints.
        try:
            return await player.play(place)
        finally:
            self._exchange.leave(place)

    async def enter_tournament(self, deck: AnyDeck = None, *, token: str) -> TournamentInfo:
        """Enters the server's tournament, and follows it. `token` is a secret of 22 to 128 characters to be known by.

        Whenever `you.token` is set in the news, `rejoin` with it and play.
        """
        return await self._ask_organizer(m.Enter(token=token, deck=deck_choice(deck)))

    async def follow_tournament(self, token: str | None = None) -> TournamentInfo:
        """Asks for the tournament's news, as an onlooker or as the entrant with this token."""
        return await self._ask_organizer(m.Follow(token=token))

    async def tournament_news(self) -> TournamentInfo:
        """Waits until the tournament that you follow has changed. Only the newest unread news is kept."""
        return await self._exchange.standings.get()

    async def withdraw(self) -> TournamentInfo:
        """Drops out of the tournament for good."""
        return await self._ask_organizer(m.Withdraw())

    @property
    def _welcome(self) -> m.Welcome:
        return self._exchange.line.welcome

    @property
    def _is_old(self) -> bool:
        return "seats" not in self._welcome.features

    async def _enter(self, entry: Entry, *, hints: bool = True) -> Place:
        # A 1.0 server ignores fields that it doesn't know, and would seat us at something else than we asked for.
        if self._is_old and isinstance(entry, m.Join | m.Open):
            if entry.seats != 2 or (isinstance(entry, m.Open) and entry.bots):
                raise self._too_old("has only tables for two")
            if isinstance(entry, m.Join) and entry.existing:
                if entry.table is None:
                    entry = m.Rejoin(token=entry.token or "")
                elif entry.table.strip().casefold() not in [each.name.casefold() for each in await self.tables()]:
                    raise ProtocolError("no_table", f'there is no table "{entry.table}"')
        return await self._exchange.enter(entry, hints=hints)

    async def _ask_organizer(self, request: object) -> TournamentInfo:
        if self._is_old:
            raise self._too_old("holds no tournaments")
        info: TournamentInfo = await self._exchange.ask(request)
        return info

    def _too_old(self, lack: str) -> ProtocolError:
        return ProtocolError("needs_feature", f"this server is of release 1.0, which {lack}; its host can upgrade it")


def _terms(
    deck: AnyDeck, table: str | None, password: str | None, rules: Rules | None, clock: Clock | None, token: str | None
) -> dict[str, Any]:
    """The fields that `join` and `open` share. With a token of our own, either can safely be said twice."""
    terms = {"table": table, "password": password, "rules": rules, "clock": clock}
    return {**terms, "deck": deck_choice(deck), "token": token or new_token()}


@asynccontextmanager
async def open_client(
    dial: Dial, address: str, *, name: str, reconnect: float, password: str | None = None
) -> AsyncIterator[Client]:
    """A client on whatever links `dial` makes."""
    require_trio("connect")
    async with open_exchange(dial, address, name=name, reconnect=reconnect, password=password) as exchange:
        yield Client(exchange)


def connect(
    host: str = "127.0.0.1",
    port: int = m.DEFAULT_PORT,
    *,
    name: str = "Player",
    reconnect: float = 120,
    password: str | None = None,
    tls: ssl.SSLContext | bool | None = None,
) -> AbstractAsyncContextManager[Client]:
    """Connects to a server for as long as the block lasts. Raises ConnectionLost if there is none.

    Args:
        host: The server's name or address.
        port: Its port.
        name: What the other players see.
        reconnect: For how many seconds to keep trying after the connection is lost; 0 for not at all.
        password: The server's password, if it has one.
        tls: True for a server with a certificate that this machine trusts. For a host's own certificate, give
            `ssl.create_default_context(cafile=...)`.
    """
    if type(port) is not int or not 0 < port <= 65535:
        raise InputError(f"a port is a number from 1 to 65535, not {port!r}")
    if not isinstance(tls, ssl.SSLContext | bool | None):
        raise InputError(f"tls must be True or an ssl.SSLContext, not {type(tls).__name__}")
    dial = partial(open_link, host, port, ssl.create_default_context() if tls is True else tls or None)
    return open_client(dial, f"{host}:{port}", name=name, reconnect=reconnect, password=password)
