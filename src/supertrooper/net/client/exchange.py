"""What a client has asked and not yet been answered, and where each of the server's messages goes."""

from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Final, NamedTuple

import trio
from attrs import define, field

from supertrooper.actors.inbox import Inbox
from supertrooper.actors.tasks import open_helpers
from supertrooper.cards import CardPool
from supertrooper.cards.format.grammar import FORMAT
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.harmless import one_line
from supertrooper.net.client.line import ConnectionLost, Dial, Line, as_error
from supertrooper.net.client.snapshot import Snapshot, merged
from supertrooper.net.client.state import Entry, SeatState
from supertrooper.net.transport.link import Link
from supertrooper.protocol import messages as m
from supertrooper.protocol.codec import TYPE_NAMES, structure, to_document
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.pools import read_pool
from supertrooper.protocol.tournament import TournamentInfo

_ENTRIES: Final = (m.Join, m.Open, m.Rejoin, m.Watch)
_ANSWERS: Final[dict[type, type]] = {
    m.ListTables: m.Tables,
    m.GetCards: m.Cards,
    m.CheckDeck: m.DeckList,
    m.ListReplays: m.Replays,
    m.GetReplay: m.Frames,
    m.Leave: m.Left,
    **dict.fromkeys((m.Enter, m.Follow, m.Withdraw), m.TournamentState),
    **dict.fromkeys(_ENTRIES, m.Seated),
}
_FEATURES: Final = ("seats", "notices", "tournament")
_NOTICES_KEPT: Final = 50
_GOODBYE: Final = 2.0  # seconds in which a closing client may still write what it has sent
_UNREAD: Final = 256  # snapshots, beyond which they are merged


class TableClosed(SupertrooperError):
    """There is no more news from this table: you have left it, or it was closed while you watched."""


class Place(NamedTuple):
    """The client's place at a table, and the snapshots that its program has yet to read."""

    state: SeatState
    news: Inbox[Snapshot]

    def publish(self, snapshot: Snapshot | None) -> None:
        """Passes on a snapshot, if there is one."""
        if snapshot is not None and not self.state.is_undone(snapshot):
            self.news.put(snapshot)

    async def settle(self) -> None:
        """Waits until the table has acted on the last answer, or refused it."""
        if self.state.is_answering:
            settled = trio.Event()
            with self.news.alarm(lambda now: now.error or not self.state.is_answering, settled.set):
                await settled.wait()

    def forget(self, game: int) -> None:
        """An undo has replaced this game, so nothing more of it is shown."""
        self.state.undone = game
        self.news.discard(self.state.is_undone)

    def end(self, why: SupertrooperError) -> None:
        """Nothing more is sent or heard here."""
        self.state.is_live = False
        self.news.end(why)


@define
class _Request:
    """A question that the server has yet to answer. It answers them in order."""

    message: Any
    place: Place | None = None  # the place that it takes back or leaves
    wanted: bool = True
    pieces: list[Any] = field(factory=list)
    answer: Any = None
    done: trio.Event = field(factory=trio.Event)


class Exchange:
    """Matches answers to requests, feeds the one seat, and says again what a broken connection lost.

    Attributes:
        notices: The host's latest announcements.
        standings: The newest word of the tournament, until it is read.
    """

    def __init__(self, dial: Dial, address: str, hello: m.Hello, reconnect: float) -> None:
        self.line = Line(dial, address, hello, patience=reconnect, on_message=self._hear, on_change=self._line_changed)
        self.notices: deque[str] = deque(maxlen=_NOTICES_KEPT)
        self.standings: Inbox[TournamentInfo] = Inbox(1, lambda old, new: [new])
        self._following: m.Follow | None = None
        self._requests: deque[_Request] = deque()
        self._place: Place | None = None
        self._pieces: list[m.Cards] = []
        self._pool: CardPool | None = None
        self._failure: SupertrooperError | None = None
        self._running = trio.CancelScope(shield=True)  # A block that is cancelled still says goodbye.

    async def enter(self, entry: Entry, *, hints: bool = True) -> Place:
        """Takes a place at a table, leaving one that has no game under way."""
        check_types(entry)
        old = self._place
        if any(isinstance(each.message, _ENTRIES) and each.wanted and not each.place for each in self._requests) or (
            old is not None and old.state.number is not None and old.state.mirror.is_playing
        ):
            raise InputError("a client is at one table at a time: leave this one, or connect again for another")
        if old is not None:
            self.leave(old)
        self.line.want(_FEATURES + ("hints",) * hints)
        place: Place = await self.ask(entry)
        return place

    def leave(self, place: Place) -> None:
        """Gives up a place for good."""
        place.end(TableClosed(f'you have left table "{place.state.table}"'))
        if self._place is place:
            self._place = None
            self._post(_Request(m.Leave(), place=place))

    def _post(self, request: _Request) -> None:
        self._requests.append(request)
        self.line.send(request.message)

    async def ask(self, message: object) -> Any:
        """The server's answer; its refusal is raised."""
        check_types(message)
        if self._failure is not None:
            raise self._failure
        request = _Request(message)
        self._post(request)
        try:
            await request.done.wait()
        except BaseException:
            request.wanted = False
            if isinstance(request.answer, Place):
                self.leave(request.answer)
            elif isinstance(message, _ENTRIES):
                self._post(_Request(m.Leave()))
            raise
        if isinstance(request.answer, BaseException):
            raise request.answer
        return request.answer

    async def run(self, link: Link) -> None:
        """Serves the line until it ends, and then tells whoever is waiting why."""
        try:
            with self._running:
                await self.line.run(link)
        except SupertrooperError as error:
            self._failure = error
        finally:
            self._failure = self._failure or ConnectionLost("the client has been closed")
            if self._place is not None:
                self._place.end(self._failure)
            self.standings.end(self._failure)
            while self._requests:
                self._settle(self._failure)

    def _line_changed(self, up: bool) -> None:
        place = self._place
        if not up:
            if place is not None:
                place.publish(place.state.lose_connection())
            return
        # Unanswered requests are sent again. An unanswered `leave` needs its seat first, so a `rejoin` goes before it.
        unanswered, self._pieces = list(self._requests), []
        self._requests.clear()
        if place is not None:
            self._post(_Request(place.state.way_back(), place=place))
        if self._following is not None:
            self._post(_Request(self._following, wanted=False))
        for request in unanswered:
            request.pieces.clear()
            if isinstance(request.message, m.Leave) and request.place is not None and request.place.state.token:
                self._post(_Request(m.Rejoin(token=request.place.state.token), wanted=False))
            if request.place is None or isinstance(request.message, m.Leave):
                self._post(request)

    def _hear(self, message: Any) -> None:
        request = self._requests[0] if self._requests else None
        if isinstance(message, m.Cards):
            self._pieces.append(message)
            if not message.more:
                self._pool, self._pieces = read_pool(self._pieces), []
                if request is not None and isinstance(request.message, m.GetCards):
                    self._settle(self._pool)
        elif isinstance(message, m.ReplayStart) and request is not None:
            request.pieces.append(self._pool)  # The next game's cards may replace these before the last frame comes.
        elif isinstance(message, m.TournamentState):
            self._hear_standings(request, message.tournament)
        elif isinstance(message, m.Notice):
            self.notices.append(one_line(message.text))
            if self._place is not None:
                self._place.publish(self._place.state.hear(m.Notice(text=self.notices[-1]), None))
        elif request is not None and isinstance(message, _ANSWERS[type(request.message)]):
            self._answered(request, message)
        elif request and isinstance(message, m.Error) and message.about == TYPE_NAMES[type(request.message)]:
            if request.place is not None and request.place is self._place:
                self._drop_place(as_error(message))
            self._settle(as_error(message))
        elif self._place is not None:
            if isinstance(message, m.Update | m.Start | m.TableState | m.Passing | m.Error):
                news = as_error(message) if isinstance(message, m.Error) else message
                self._place.publish(self._place.state.hear(news, self._pool))
            elif isinstance(message, m.Left):
                self._drop_place(TableClosed(f'table "{self._place.state.table}" has closed'))

    def _hear_standings(self, request: _Request | None, info: TournamentInfo) -> None:
        """Standings also come unasked, so they answer a request only if they show that it was carried out."""
        self.standings.put(info)
        match request and request.message:
            case m.Follow(token=token) | m.Enter(token=token) if token is None or info.you:
                self._following = m.Follow(token=token)
                self._settle(info)
            case m.Withdraw() if info.state == "over" or (info.you is None or info.you.withdrawn):
                self._settle(info)

    def _answered(self, request: _Request, message: Any) -> None:
        if not isinstance(message, m.Seated):
            request.pieces.append(message)
            if not getattr(message, "more", False):
                self._settle(request.pieces)
        elif request.place is None and request.wanted:
            self._place = Place(SeatState(request.message, message, self.line.send), Inbox(_UNREAD, merged))
            self._settle(self._place)
        else:
            self._settle(None)
            if request.place is not None and request.place is self._place:
                request.place.state.hear(message, None)

    def _settle(self, answer: object) -> None:
        request = self._requests.popleft()
        request.answer = answer
        request.done.set()

    def _drop_place(self, why: SupertrooperError) -> None:
        if self._place is not None:
            self._place.end(why)
            self._place = None

    def say_goodbye(self) -> None:
        """Frees a table that has no game under way. A seat in a game is kept, to be taken back."""
        if self._place is not None and not self._place.state.mirror.is_playing:
            self.leave(self._place)
        if self._place is not None:
            self._place.end(ConnectionLost("the client has been closed"))
        self._running.deadline = trio.current_time() + (_GOODBYE if self.line.close() else 0)


@asynccontextmanager
async def open_exchange(
    dial: Dial, address: str, *, name: str, reconnect: float, password: str | None = None
) -> AsyncIterator[Exchange]:
    """Greets a server on whatever links `dial` makes, and serves the line for as long as the block lasts."""
    hello = m.Hello(version=m.VERSION, name=name, features=_FEATURES, password=password, card_format=FORMAT)
    check_types(hello)
    if not reconnect >= 0:
        raise InputError(f"reconnect must be 0 or more seconds, not {reconnect!r}")
    exchange = Exchange(dial, address, hello, reconnect)
    link = await exchange.line.open()
    async with open_helpers() as helpers:
        helpers.start_soon(exchange.run, link)
        try:
            yield exchange
        finally:
            exchange.say_goodbye()


def check_types(message: object) -> None:
    """Refuses a caller's argument of the wrong type here, where the server would hang up on it."""
    try:
        structure(to_document(message), type(message))
    except (ProtocolError, AttributeError) as error:
        raise InputError(f"an argument has the wrong type: {error}") from None
