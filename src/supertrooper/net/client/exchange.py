"""What a client has asked and not yet been answered, and where each of the server's messages goes."""

from collections import deque
from typing import Any, Final

import trio
from attrs import define, field

from supertrooper.cards import CardPool
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.net.client.seat import Entry, Seat, TableClosed
from supertrooper.net.client.session import ConnectionLost, Dial, Session, as_error
from supertrooper.net.transport.link import Link
from supertrooper.protocol import messages as m
from supertrooper.protocol.codec import TYPE_NAMES, structure, to_document
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.pools import read_pool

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


class Exchange:
    """Matches answers to requests, feeds the one seat, and says again what a broken connection lost."""

    def __init__(self, dial: Dial, address: str, hello: m.Hello, reconnect: float) -> None:
        self.session = Session(
            dial, address, hello, patience=reconnect, on_message=self._hear, on_change=self._connection_changed
        )
        self._requests: deque[_Request] = deque()
        self._seat: Seat | None = None
        self._pieces: list[m.Cards] = []
        self._pool: CardPool | None = None
        self._failure: SupertrooperError | None = None
        self._running = trio.CancelScope(shield=True)  # A block that is cancelled still says goodbye.

    async def enter(self, entry: Entry, features: tuple[str, ...] = ("hints",)) -> Seat:
        """Takes a place at a table, leaving one that has no game under way."""
        check_types(entry)
        old = self._seat
        if any(isinstance(each.message, _ENTRIES) and each.wanted and not each.seat for each in self._requests) or (
            old is not None and old.number is not None and old._picture.is_playing
        ):
            raise InputError("a client is at one table at a time: leave this one, or connect again for another")
        if old is not None:
            self.leave(old)
        self.session.want(features)
        seat: Seat = await self.ask(entry)
        return seat

    def leave(self, seat: Seat) -> None:
        """Gives up a place for good."""
        seat._unread.end(TableClosed(f'you have left table "{seat.table}"'))
        if self._seat is seat:
            self._seat = None
            self._post(_Request(m.Leave(), seat=seat))

    def _post(self, request: _Request) -> None:
        self._requests.append(request)
        self.session.send(request.message)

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
            if isinstance(request.answer, Seat):
                self.leave(request.answer)
            elif isinstance(message, _ENTRIES):
                self._post(_Request(m.Leave()))
            raise
        if isinstance(request.answer, BaseException):
            raise request.answer
        return request.answer

    async def run(self, link: Link) -> None:
        """Serves the session until it ends, and then tells whoever is waiting why."""
        try:
            with self._running:
                await self.session.run(link)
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

    def say_goodbye(self) -> None:
        """Frees a table that has no game under way. A seat in a game is kept, to be taken back."""
        if self._seat is not None and not self._seat._picture.is_playing:
            self.leave(self._seat)
        if self._seat is not None:
            self._seat._unread.end(ConnectionLost("the client has been closed"))
        self._running.deadline = trio.current_time() + (_GOODBYE if self.session.close() else 0)


def check_types(message: object) -> None:
    """Refuses a caller's argument of the wrong type here, where the server would hang up on it."""
    try:
        structure(to_document(message), type(message))
    except (ProtocolError, AttributeError) as error:
        raise InputError(f"an argument has the wrong type: {error}") from None
