"""A seat's bookkeeping, with no I/O: what has been answered, and what to say again after a reconnection."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from attrs import evolve

from supertrooper.ai.driver import index_of
from supertrooper.cards import CardPool
from supertrooper.errors import InputError
from supertrooper.model import Decision, IllegalChoice, Option
from supertrooper.net.client.snapshot import Snapshot, TableMirror
from supertrooper.protocol import messages as m
from supertrooper.protocol.errors import ProtocolError

Entry = m.Join | m.Open | m.Rejoin | m.Watch


class SeatState:
    """Turns the player's wishes into messages for `send`, and the server's messages into snapshots.

    Attributes:
        latest: The last snapshot that the player was shown, which is the one that they answer.
        is_live: Whether the server has this connection at the table. If not, nothing is sent.
        undone: The newest game that an undo has replaced, of which no more is shown.
    """

    def __init__(self, entry: Entry, seated: m.Seated, send: Callable[[object], None]) -> None:
        self.table, self.number, self.token = seated.table, seated.seat, seated.token
        self.latest: Snapshot | None = None
        self.is_live = True
        self.undone = 0
        self.mirror = TableMirror()
        self._entry = entry
        self._send = send
        # What to say again after a reconnection, each with the game that it was meant for.
        self._answer: tuple[int | None, m.Choose | m.Back] | None = None
        self._parting: tuple[int | None, m.Concede | m.Rematch] | None = None
        self._order: m.PassUntil | None = None

    @property
    def rematch_of(self) -> int | None:
        """The game after which the player has asked for another."""
        return self._parting[0] if self._parting and isinstance(self._parting[1], m.Rematch) else None

    @property
    def is_answering(self) -> bool:
        """Whether an answer is on its way, and the table has yet to act on it."""
        return self.mirror.decision is not None and self._is_answered(self.mirror.game, self.mirror.decision)

    def is_undone(self, snapshot: Snapshot) -> bool:
        """Whether a snapshot is of a game that an undo has replaced."""
        return self.undone > 0 and (snapshot.game or 0) <= self.undone

    def show(self, snapshot: Snapshot) -> Snapshot:
        """Makes a snapshot the latest, without its decision if that was answered while it waited to be read."""
        if snapshot.decision is not None and self._is_answered(snapshot.game, snapshot.decision):
            snapshot = evolve(snapshot, decision=None, forecasts={}, refusals={})
        self.latest = snapshot
        return snapshot

    def check_seated(self) -> None:
        """Refuses a spectator."""
        if self.number is None:
            raise InputError("a spectator can only watch")

    def choose(self, option: Option | int) -> None:
        """Answers the latest decision."""
        game, decision = self._asked()
        index = option if type(option) is int and 0 <= option < len(decision.options) else index_of(option, decision)
        self._answer = (game, m.Choose(decision=decision.id, option=index))
        self._say(*self._answer)

    def back(self) -> None:
        """Goes back a step from the latest decision."""
        game, decision = self._asked()
        if not decision.can_back:
            raise IllegalChoice("there is no step to go back to")
        self._answer = (game, m.Back(decision=decision.id))
        self._say(*self._answer)

    def pass_until(self, until: Iterable[str] | None, keep: bool) -> None:
        """Gives or withdraws a standing order, which also passes a pending window."""
        self.check_seated()
        stops = None if until is None else (until,) if isinstance(until, str) else tuple(until)
        if not set(stops or ()) <= set(m.STOPS):
            raise InputError(f"an order can stop at {', '.join(m.STOPS)}, not at {until!r}")
        order = m.PassUntil(until=stops, keep=keep)
        # An order that ends by itself may do so while we are away, so once it has gone out it isn't said again.
        self._order = order if keep or stops is None or not self.is_live or self.mirror.game is None else None
        with suppress(IllegalChoice):
            game, decision = self._asked()
            if stops is not None and decision.kind == "priority" and game == self.mirror.game:
                self._answer = (game, m.Choose(decision=decision.id, option=0))
                order = evolve(order, decision=decision.id)
        self._say(self.mirror.game, order)

    def part(self, message: m.Concede | m.Rematch) -> None:
        """Gives up the game that the player has been shown, or asks for another after it."""
        self.check_seated()
        game = self.latest.game if self.latest and self.latest.game else self.mirror.game
        if game is None:
            raise InputError("the game has not begun; `leave` gives up the seat")
        self._parting = (game, message)
        self._say(game, message)

    def way_back(self) -> Entry:
        """What takes this place again on a new connection. A table that was waiting may be gone, so is asked for."""
        entry, mirror = self._entry, self.mirror
        if isinstance(entry, m.Watch):
            return evolve(entry, game=mirror.game, since=mirror.seen)
        if mirror.game is not None and self.token is not None:
            return m.Rejoin(token=self.token, game=mirror.game, since=mirror.seen)
        if isinstance(entry, m.Open) and not (entry.bot or entry.bots):  # Another may have opened it again already.
            same = {name: getattr(entry, name) for name in ("deck", "password", "rules", "clock", "token", "seats")}
            return m.Join(table=self.table, **same)
        return entry

    def hear(self, message: Any, cards: CardPool | None) -> Snapshot | None:
        """Takes in a message from the table, and gives a snapshot if there is something new to show."""
        mirror = self.mirror
        match message:
            case m.Update():
                mirror.update(message)
                if message.more:
                    return None
                if message.decision and self._answer and self._is_answered(mirror.game, message.decision):
                    self._say(*self._answer)  # It was lost with a connection.
            case m.Start() if cards is not None:
                mirror.start(message, cards)
                self.is_live = True
                if self._order is not None:
                    self._say(mirror.game, self._order)
                    self._order = self._order if self._order.keep else None
                if self._parting is not None:
                    self._say(*self._parting)
                return None
            case m.Seated():
                self.table, self.number, mirror.connected = message.table, message.seat, True
                return None
            case m.TableState():
                self.table, mirror.table = message.table.name, message.table
            case m.Passing():
                mirror.passing = message.until
            case m.Notice():
                return mirror.snapshot(notices=(message.text,))
            case ProtocolError():
                return mirror.snapshot(message)
            case _:
                raise ProtocolError("bad_message", "the server began a game without sending its cards")
        return mirror.snapshot()

    def lose_connection(self) -> Snapshot | None:
        """Holds back what the player says from now on, and gives the snapshot that tells them."""
        self.is_live = self.mirror.connected = False
        return self.mirror.snapshot()

    def _is_answered(self, game: int | None, decision: Decision) -> bool:
        return self._answer is not None and (self._answer[0], self._answer[1].decision) == (game, decision.id)

    def _asked(self) -> tuple[int | None, Decision]:
        now = self.latest
        if now is None or now.decision is None or self.is_undone(now) or self._is_answered(now.game, now.decision):
            raise IllegalChoice("there is no decision to answer just now")
        return now.game, now.decision

    def _say(self, game: int | None, message: object) -> None:
        if self.is_live and game is not None and game == self.mirror.game:
            self._send(message)
