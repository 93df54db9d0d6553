"""The Python client: the lobby's requests, and a whole game by a bot."""

import secrets
from collections import deque
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, Final, TypeAlias

import trio
from attrs import define, field

from supertrooper.actors.actor import Player, as_actor
from supertrooper.actors.tasks import open_helpers
from supertrooper.cards import CardPool, Deck
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model import Result, Rules
from supertrooper.net.keys import new_token
from supertrooper.net.link import Link
from supertrooper.net.seat import Entry, Seat, TableClosed
from supertrooper.net.session import ConnectionLost, Dial, Session, as_error, dial_tcp
from supertrooper.protocol import messages as m
from supertrooper.protocol.codec import TYPE_NAMES, structure, to_document
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.parts import Clock, DeckChoice, TableInfo
from supertrooper.protocol.pools import read_pool

AnyDeck: TypeAlias = Deck | DeckChoice | Mapping[str, int] | str | None
"""A deck, a list as text in a DeckChoice, counts by card id, the name of a server's deck, or None for any of those."""

_ENTRIES: Final = (m.Join, m.Open, m.Rejoin, m.Watch)
_ANSWERS: Final[dict[type, type]] = {
    m.ListTables: m.Tables,
    m.GetCards: m.Cards,
    m.CheckDeck: m.DeckList,
    m.Leave: m.Left,
    **dict.fromkeys(_ENTRIES, m.Seated),
}
_GOODBYE: Final = 2.0  # seconds for the server to take our last words


@define
class _Request:
    """A question that the server has yet to answer. It answers them in order."""

    message: Any
    seat: Seat | None = None  # the seat that it takes back
    wanted: bool = True
    pieces: list[Any] = field(factory=list)
    answer: Any = None
    done: trio.Event = field(factory=trio.Event)


class Client:
    """A connection to a server, as `connect` gives it. It is at one table at a time.

    A request that the server refuses raises ProtocolError, whose `code` says why.
    """

    def __init__(self, dial: Dial, address: str, hello: m.Hello, reconnect: float) -> None:
        self._session = Session(
            dial, address, hello, patience=reconnect, on_message=self._hear, on_change=self._connection_changed
        )
        self._requests: deque[_Request] = deque()
        self._seat: Seat | None = None
        self._pieces: list[m.Cards] = []
        self._pool: CardPool | None = None
        self._failure: SupertrooperError | None = None
        self._running = trio.CancelScope(shield=True)  # A block that is cancelled still says goodbye.

    @property
    def decks(self) -> tuple[str, ...]:
        """The names of the server's decks."""
        return self._session.welcome.decks

    @property
    def bots(self) -> tuple[str, ...]:
        """The names of the bots that the server hosts."""
        return self._session.welcome.bots

    async def tables(self) -> list[TableInfo]:
        """The tables that are waiting or playing, oldest first."""
        return [table for piece in await self._ask(m.ListTables()) for table in piece.tables]

    async def cards(self) -> CardPool:
        """The server's cards."""
        pool: CardPool = await self._ask(m.GetCards())
        return pool

    async def check_deck(self, deck: AnyDeck, *, rules: Rules | None = None) -> Deck:
        """The deck as the server reads it, if it may be played under these rules, or else the server's."""
        [found] = await self._ask(m.CheckDeck(deck=_choice(deck), rules=rules))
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
        entry = m.Open(
            table=table,
            deck=_choice(deck),
            password=password,
            rules=rules,
            clock=clock,
            token=token or new_token(),
            bot=vs,
            bot_deck=_choice(vs_deck),
        )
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
        actor = as_actor(bot, threaded=True, seed=seed)
        same: dict[str, Any] = {"table": table, "password": password, "rules": rules, "clock": clock}
        same |= {"deck": _choice(deck), "token": new_token()}
        entry = m.Join(**same) if vs is None else m.Open(**same, bot=vs, bot_deck=_choice(vs_deck))
        seat = await self._enter(entry, features=())  # A bot is given no hints, so the server needn't make them.
        try:
            return await seat._play(actor, seed)
        finally:
            self._leave(seat)

    async def _enter(self, entry: Entry, features: tuple[str, ...] = ("hints",)) -> Seat:
        _check(entry)
        old = self._seat
        if any(isinstance(each.message, _ENTRIES) and each.wanted and not each.seat for each in self._requests) or (
            old is not None and old.number is not None and old._picture.is_playing
        ):
            raise InputError("a client is at one table at a time: leave this one, or connect again for another")
        if old is not None:
            self._leave(old)
        self._session.want(features)
        seat: Seat = await self._ask(entry)
        return seat

    def _leave(self, seat: Seat) -> None:
        seat._unread.end(TableClosed(f'you have left table "{seat.table}"'))
        if self._seat is seat:
            self._seat = None
            self._post(_Request(m.Leave(), seat=seat))

    def _post(self, request: _Request) -> None:
        self._requests.append(request)
        self._session.send(request.message)

    async def _ask(self, message: object) -> Any:
        _check(message)
        if self._failure is not None:
            raise self._failure
        request = _Request(message)
        self._post(request)
        try:
            await request.done.wait()
        except BaseException:
            request.wanted = False
            if isinstance(request.answer, Seat):
                self._leave(request.answer)
            elif isinstance(message, _ENTRIES):
                self._post(_Request(m.Leave()))
            raise
        if isinstance(request.answer, BaseException):
            raise request.answer
        return request.answer

    async def _run(self, link: Link) -> None:
        try:
            with self._running:
                await self._session.run(link)
        except SupertrooperError as error:
            self._failure = error
        finally:
            self._failure = self._failure or ConnectionLost("the client has been closed")
            if self._seat is not None:
                self._seat._unread.end(self._failure)
            while self._requests:
                self._settle(self._failure)

    def _connection_changed(self, up: bool) -> None:
        seat = self._seat
        if not up:
            if seat is not None:
                seat._lose_connection()
            return
        # Say again whatever wasn't answered. The server may not have heard that we left, so go back to say so.
        unanswered, self._pieces = list(self._requests), []
        self._requests.clear()
        if seat is not None:
            self._post(_Request(seat._way_back(), seat=seat))
        for request in unanswered:
            request.pieces.clear()
            if isinstance(request.message, m.Leave) and request.seat is not None and request.seat.token:
                self._post(_Request(m.Rejoin(token=request.seat.token), wanted=False))
            if request.seat is None or isinstance(request.message, m.Leave):
                self._post(request)

    def _hear(self, message: Any) -> None:
        request = self._requests[0] if self._requests else None
        if isinstance(message, m.Cards):
            self._pieces.append(message)
            if not message.more:
                self._pool, self._pieces = read_pool(self._pieces), []
                if request is not None and isinstance(request.message, m.GetCards):
                    self._settle(self._pool)
        elif request is not None and isinstance(message, _ANSWERS[type(request.message)]):
            self._answered(request, message)
        elif request and isinstance(message, m.Error) and message.about == TYPE_NAMES[type(request.message)]:
            if request.seat is not None and request.seat is self._seat:
                self._drop_seat(as_error(message))
            self._settle(as_error(message))
        elif self._seat is not None:
            if isinstance(message, m.Update | m.Start | m.TableState | m.Passing | m.Error):
                self._seat._hear(message, self._pool)
            elif isinstance(message, m.Left):
                self._drop_seat(TableClosed(f'table "{self._seat.table}" has closed'))

    def _answered(self, request: _Request, message: Any) -> None:
        if not isinstance(message, m.Seated):
            request.pieces.append(message)
            if not getattr(message, "more", False):
                self._settle(request.pieces)
        elif request.seat is None and request.wanted:
            self._seat = Seat(self, request.message, message)
            self._settle(self._seat)
        else:
            self._settle(None)
            if request.seat is not None and request.seat is self._seat:
                request.seat._hear(message, None)

    def _settle(self, answer: object) -> None:
        request = self._requests.popleft()
        request.answer = answer
        request.done.set()

    def _drop_seat(self, why: SupertrooperError) -> None:
        if self._seat is not None:
            self._seat._unread.end(why)
            self._seat = None

    def _say_goodbye(self) -> None:
        """Frees a table that has no game under way. A seat in a game is kept, to be taken back."""
        if self._seat is not None and not self._seat._picture.is_playing:
            self._leave(self._seat)
        if self._seat is not None:
            self._seat._unread.end(ConnectionLost("the client has been closed"))
        self._running.deadline = trio.current_time() + (_GOODBYE if self._session.close() else 0)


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


def _check(message: object) -> None:
    """Refuses a caller's argument of the wrong type here, where the server would hang up on it."""
    try:
        structure(to_document(message), type(message))
    except (ProtocolError, AttributeError) as error:
        raise InputError(f"an argument has the wrong type: {error}") from None


@asynccontextmanager
async def open_client(dial: Dial, address: str, *, name: str, lang: str, reconnect: float) -> AsyncIterator[Client]:
    """A client on whatever links `dial` makes."""
    hello = m.Hello(version=m.VERSION, name=name, lang=lang)
    _check(hello)
    if not reconnect >= 0:
        raise InputError(f"reconnect must be 0 or more seconds, not {reconnect!r}")
    client = Client(dial, address, hello, reconnect)
    link = await client._session.open()
    async with open_helpers() as helpers:
        helpers.start_soon(client._run, link)
        try:
            yield client
        finally:
            client._say_goodbye()


def connect(
    host: str = "127.0.0.1",
    port: int = m.DEFAULT_PORT,
    *,
    name: str = "Player",
    lang: str = "en",
    reconnect: float = 120,
) -> AbstractAsyncContextManager[Client]:
    """Connects to a server for as long as the block lasts. Raises ConnectionLost if there is none.

    Args:
        host: The server's name or address.
        port: Its port.
        name: What the other players see.
        lang: The language that the server is told of.
        reconnect: For how many seconds to keep trying after the connection is lost; 0 for not at all.
    """
    if type(port) is not int or not 0 < port <= 65535:
        raise InputError(f"a port is a number from 1 to 65535, not {port!r}")
    return open_client(dial_tcp(host, port), f"{host}:{port}", name=name, lang=lang, reconnect=reconnect)
