"""The players' clocks. They are told the time, and know nothing of the rules."""

from math import inf

from supertrooper.protocol.parts import Clock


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

    def start(self, seat: int, now: float) -> None:
        """Starts a seat's clock, unless it is running."""
        if self._running is None:
            self._running, self._since = seat, now
            self.deadline = now + min(self._left[seat], self._for_choice)

    def stop(self, now: float) -> None:
        """Charges the running clock, and stops it."""
        if self._running is not None:
            self._left[self._running] -= now - self._since
            self._for_choice -= now - self._since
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

    def readings(self, now: float) -> tuple[float, ...]:
        """Each seat's seconds now; empty if there is no limit."""
        if self._clock.total is None:
            return ()
        return tuple(
            round(max(0.0, left - (now - self._since) * (seat == self._running)), 2)
            for seat, left in enumerate(self._left)
        )
