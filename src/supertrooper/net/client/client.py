"""The Python client: the lobby's requests, and a whole game by a bot."""

import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, TypeAlias

from supertrooper.actors.actor import Player
from supertrooper.actors.driver import SeatDriver
from supertrooper.actors.tasks import open_helpers
from supertrooper.cards import CardPool, Deck
from supertrooper.errors import InputError
from supertrooper.model import Result, Rules
from supertrooper.net.client.exchange import Exchange, check_types
from supertrooper.net.client.line import Dial, dial_tcp
from supertrooper.net.client.playing import play_game
from supertrooper.net.client.seat import Seat
from supertrooper.net.client.state import Entry
from supertrooper.net.transport.keys import new_token
from supertrooper.protocol import messages as m
from supertrooper.protocol.parts import Clock, DeckChoice, TableInfo

AnyDeck: TypeAlias = Deck | DeckChoice | Mapping[str, int] | str | None
"""A deck, a list as text in a DeckChoice, counts by card id, the name of a server's deck, or None for any of those."""


class Client:
    """A connection to a server, as `connect` gives it. It is at one table at a time.

    A request that the server refuses raises ProtocolError, whose `code` says why.
    """

    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange

    @property
    def decks(self) -> tuple[str, ...]:
        """The names of the server's decks."""
        return self._exchange.line.welcome.decks

    @property
    def bots(self) -> tuple[str, ...]:
        """The names of the bots that the server hosts."""
        return self._exchange.line.welcome.bots

    async def tables(self) -> list[TableInfo]:
        """The tables that are waiting or playing, oldest first."""
        return [table for piece in await self._exchange.ask(m.ListTables()) for table in piece.tables]

    async def cards(self) -> CardPool:
        """The server's cards."""
        pool: CardPool = await self._exchange.ask(m.GetCards())
        return pool

    async def check_deck(self, deck: AnyDeck, *, rules: Rules | None = None) -> Deck:
        """The deck as the server reads it, if it may be played under these rules, or else the server's."""
        [found] = await self._exchange.ask(m.CheckDeck(deck=_choice(deck), rules=rules))
        cards = [card for card, copies in found.cards.items() for _ in range(copies)]
        return Deck(cards=cards, pool=await self.cards(), name=found.name)

    async def join(
        self,
        deck: AnyDeck = None,
        *,
        table: str | None = None,
        password: str | None = None,
        rules: Rules | None = None,
        clock: Clock | None = None,
        token: str | None = None,
    ) -> Seat:
        """Sits down at a table, opening it with these rules and clock if there is none.

        Without a table's name you are paired with the next player who asks the same. A `token` that holds a seat
        takes that seat back; any other will hold the new one.
        """
        token = token or new_token()
        entry = m.Join(table=table, deck=_choice(deck), password=password, rules=rules, clock=clock, token=token)
        return await self._enter(entry)

    async def open(
        self,
        deck: AnyDeck = None,
        *,
        table: str | None = None,
        password: str | None = None,
        rules: Rules | None = None,
        clock: Clock | None = None,
        vs: str | None = None,
        vs_deck: AnyDeck = None,
        token: str | None = None,
    ) -> Seat:
        """Opens a new table and sits down at it. `vs` names a hosted bot to take the other seat with `vs_deck`."""
        same: dict[str, Any] = {"table": table, "password": password, "rules": rules, "clock": clock, "bot": vs}
        entry = m.Open(deck=_choice(deck), token=token or new_token(), bot_deck=_choice(vs_deck), **same)
        return await self._enter(entry)

    async def rejoin(self, token: str) -> Seat:
        """Takes a seat back. Every event of the game so far comes again."""
        return await self._enter(m.Rejoin(token=token))

    async def watch(self, table: str, password: str | None = None) -> Seat:
        """Watches a table."""
        return await self._enter(m.Watch(table=table, password=password))

    async def play(
        self,
        bot: Player,
        deck: AnyDeck = None,
        *,
        table: str | None = None,
        password: str | None = None,
        rules: Rules | None = None,
        clock: Clock | None = None,
        vs: str | None = None,
        vs_deck: AnyDeck = None,
        seed: int | None = None,
    ) -> Result:
        """Has a bot play one game, and leaves the table. It sits down as by `join`, or with `vs` as by `open`.

        A bot that raises forfeits, and its error is raised here. `seed` is the bot's own.
        """
        seed = secrets.randbits(48) if seed is None else seed
        driver = SeatDriver(bot, seed, threaded=True)
        same: dict[str, Any] = {"table": table, "password": password, "rules": rules, "clock": clock}
        same |= {"deck": _choice(deck), "token": new_token()}
        entry = m.Join(**same) if vs is None else m.Open(**same, bot=vs, bot_deck=_choice(vs_deck))
        place = await self._exchange.enter(entry, features=())  # A bot has no use for hints.
        try:
            return await play_game(place, driver, seed)
        finally:
            self._exchange.leave(place)

    async def _enter(self, entry: Entry) -> Seat:
        return Seat(self._exchange, await self._exchange.enter(entry))


def _choice(deck: AnyDeck) -> DeckChoice:
    if isinstance(deck, DeckChoice):
        return deck
    if isinstance(deck, Deck):
        return DeckChoice(name=deck.name or None, cards=deck.counts)
    if isinstance(deck, Mapping):
        return DeckChoice(cards=dict(deck))
    if deck is None or isinstance(deck, str):
        return DeckChoice(name=deck)
    raise InputError(f"a deck must be a Deck, counts by card id or a server's deck by name, not {type(deck).__name__}")


@asynccontextmanager
async def open_client(dial: Dial, address: str, *, name: str, reconnect: float) -> AsyncIterator[Client]:
    """A client on whatever links `dial` makes."""
    hello = m.Hello(version=m.VERSION, name=name)
    check_types(hello)
    if not reconnect >= 0:
        raise InputError(f"reconnect must be 0 or more seconds, not {reconnect!r}")
    exchange = Exchange(dial, address, hello, reconnect)
    link = await exchange.line.open()
    async with open_helpers() as helpers:
        helpers.start_soon(exchange.run, link)
        try:
            yield Client(exchange)
        finally:
            exchange.say_goodbye()


def connect(
    host: str = "127.0.0.1",
    port: int = m.DEFAULT_PORT,
    *,
    name: str = "Player",
    reconnect: float = 120,
) -> AbstractAsyncContextManager[Client]:
    """Connects to a server for as long as the block lasts. Raises ConnectionLost if there is none.

    Args:
        host: The server's name or address.
        port: Its port.
        name: What the other players see.
        reconnect: For how many seconds to keep trying after the connection is lost; 0 for not at all.
    """
    if type(port) is not int or not 0 < port <= 65535:
        raise InputError(f"a port is a number from 1 to 65535, not {port!r}")
    return open_client(dial_tcp(host, port), f"{host}:{port}", name=name, reconnect=reconnect)
