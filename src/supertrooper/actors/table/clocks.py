"""The players' clocks. They are told the time, and know nothing of the rules."""

from math import inf
from typing import NamedTuple

from supertrooper.protocol.parts import Clock


class Readings(NamedTuple):
    """What the clocks show at one moment.

    Attributes:
        seats: Each seat's seconds; empty if there is no limit for the game.
        time_left: The seconds until the running clock runs out; None if none will.
    """

    seats: tuple[float, ...] = ()
    time_left: float | None = None


class Clocks:
    """Each seat's time, of which one at most is running.

    Attributes:
        deadline: When the running clock runs out; infinity if none will.
    """

    def __init__(self, clock: Clock, seats: int) -> None:
        self._clock = clock
        self._left = [inf if clock.total is None else clock.total] * seats
        self._for_choice = self._each_choice = inf if clock.decision is None else clock.decision
        self._running: int | None = None
        self._since = 0.0
        self.deadline = inf

    def start(self, seat: int, since: float) -> None:
        """Has a seat's clock run from a moment on, which may be yet to come, unless it is running."""
        if self._running is None:
            self._running, self._since = seat, since
            self.deadline = since + min(self._left[seat], self._for_choice)

    def stop(self, now: float) -> None:
        """Charges the running clock, and stops it."""
        if self._running is not None:
            spent = self._spent(now)
            self._left[self._running] -= spent
            self._for_choice -= spent
            self._running, self.deadline = None, inf

    def next_choice(self) -> None:
        """A choice has been made, so the next has its own time. Steps back and forth don't earn any."""
        self._for_choice = self._each_choice

    def next_turn(self, seat: int) -> None:
        """This seat's turn begins."""
        self._left[seat] += self._clock.increment

    def left(self, seat: int) -> float | None:
        """A seat's seconds as of the last stop; None if there is no limit."""
        return None if self._clock.total is None else self._left[seat]

    def restore(self, seat: int, left: float | None) -> None:
        """Sets a seat's seconds to what `left` once gave."""
        if left is not None:
            self._left[seat] = left

    def readings(self, now: float) -> Readings:
        """What they show now."""
        time_left = None if self.deadline == inf else _shown(self.deadline - now)
        if self._clock.total is None:
            return Readings((), time_left)
        spent = self._spent(now)
        seats = tuple(_shown(left - spent * (seat == self._running)) for seat, left in enumerate(self._left))
        return Readings(seats, time_left)

    def _spent(self, now: float) -> float:
        return max(0.0, now - self._since)


def _shown(seconds: float) -> float:
    return round(max(0.0, seconds), 2)
