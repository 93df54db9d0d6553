"""Whoever a table reports to, and how much each has been told."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from supertrooper.actors.table.clocks import Readings
from supertrooper.engine import Game
from supertrooper.model import Decision, Event, Forecast, Refusal, View
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.messages import Passing
from supertrooper.protocol.updates import LONG_LOG, Briefing
from supertrooper.replays.record import Setup


class Mailbox(Protocol):
    """Where a table leaves word for a player or spectator. No call waits, so nobody can hold a table up.

    Attributes:
        hints: Whether reports should have forecasts and refusals.
    """

    hints: bool

    def start(self, number: int, setup: Setup, since: int) -> None:
        """Reports of this game follow, from event `since` on. The setup has secrets: pass on only what is public."""

    def report(self, report: Briefing) -> None:
        """The game has moved on."""

    def passing(self, order: Passing) -> None:
        """The seat's standing order has changed."""

    def error(self, error: ProtocolError, about: type | None) -> None:
        """A message of this class was refused, or the game is held up."""


class Viewer:
    """A mailbox at a table, with a seat or without."""

    __slots__ = ("_asked", "_game", "_seen", "_ticking", "_view", "mailbox", "seat")

    def __init__(self, mailbox: Mailbox, seat: int | None, game: int | None = None, since: int = 0) -> None:
        self.mailbox = mailbox
        self.seat = seat
        self._game = game
        self._seen = since
        self._view: View | None = None
        self._asked: Decision | None = None
        self._ticking = False

    @property
    def is_new(self) -> bool:
        """Whether it has been told nothing yet."""
        return self._view is None

    def greet(self, number: int, setup: Setup, game: Game) -> None:
        """Says which game this is. A count of events that isn't of this game counts for nothing."""
        if self._game != number or self._seen <= 0 or not game.events(self.seat, self._seen - 1, self._seen):
            self._seen = 0
        self.mailbox.start(number, setup, self._seen)

    def update(self, game: Game, decision: Decision | None, clocks: Readings) -> None:
        """Reports what is new to this viewer. If nothing is, it hears nothing: another's private steps stay so."""
        seat = self.seat
        view = game.view(seat)
        events: Sequence[Event] = game.events(seat, self._seen, self._seen + LONG_LOG + 1)
        if len(events) > LONG_LOG:
            events = _LongLog(game, seat, self._seen)
        if decision is not None and decision.seat != seat:
            decision = None
        ticking = clocks.time_left is not None
        if not events and decision == self._asked and ticking == self._ticking and _same(view, self._view):
            return
        self._seen += len(events)
        self._view, self._asked, self._ticking = view, decision, ticking
        report = Briefing(view, events, decision, clocks.seats, (), (), clocks.time_left)
        if decision is not None and self.mailbox.hints:
            report = report._replace(forecasts=_forecasts(game, decision), refusals=_refusals(game, decision, view))
        self.mailbox.report(report)


class _LongLog(Sequence[Event]):
    """The events that a viewer has missed of a very long game. They are made only as they are read."""

    def __init__(self, game: Game, seat: int | None, since: int) -> None:
        self._game, self._seat = game, seat
        end = bisect(range(2**31), False, since, key=lambda number: not game.events(seat, number, number + 1))
        self._numbers = range(since, end)

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: Any) -> Any:
        numbers = self._numbers[index]
        if isinstance(numbers, int):
            return self._game.events(self._seat, numbers, numbers + 1)[0]
        return self._game.events(self._seat, numbers.start, numbers.stop)

    def __iter__(self) -> Iterator[Event]:
        for start in range(0, len(self), LONG_LOG):
            yield from self[start : start + LONG_LOG]


def _same(view: View, old: View | None) -> bool:
    return old is not None and view.deciding == old.deciding and view == old


def _forecasts(game: Game, decision: Decision) -> list[tuple[int, Forecast]]:
    attacks = [(at, option) for at, option in enumerate(decision.options) if option.kind in ("tactic", "direct")]
    return [(at, forecast) for at, option in attacks if (forecast := game.forecast(option))]


def _refusals(game: Game, decision: Decision, view: View) -> list[tuple[int, Refusal]]:
    if decision.kind not in ("main", "priority"):
        return []
    side = view.players[decision.seat]
    return [(card.id, why) for card in side.hand + side.warriors if (why := game.why_not(decision.seat, card.id))]
