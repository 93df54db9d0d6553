"""A clock that stands still while the process doesn't run.

trio's clock goes on while a process is stopped, and on Windows while the machine sleeps. Measured by it, closing the
host's lid would time out every game, grace period and bot at once.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from math import inf
from typing import Final

import trio

from supertrooper.actors.tasks import open_helpers

_BEAT: Final = 0.25  # seconds between readings, at the most
_GAP: Final = 1.0  # A longer stretch with no reading means that the process was not running.


class Uptime:
    """Seconds, less every stretch in which nobody could read them. It notices those only while `run` does."""

    def __init__(self) -> None:
        self._lost = 0.0
        self._last_read = inf

    async def run(self) -> None:
        """Keeps reading the clock, until it is cancelled."""
        self._last_read = trio.current_time()
        while True:
            await trio.sleep(_BEAT)
            self.now()

    def now(self) -> float:
        """The time."""
        now = trio.current_time()
        if now > self._last_read:
            if now - self._last_read > _GAP:
                self._lost += now - self._last_read
            self._last_read = now
        return now - self._lost

    def on_trios_clock(self, moment: float) -> float:
        """When a moment will come if the process keeps running. On waking then, ask `has_come`."""
        return moment + self._lost

    def has_come(self, moment: float) -> bool:
        """Whether it is this late."""
        self.now()
        return trio.current_time() >= self.on_trios_clock(moment)

    @asynccontextmanager
    async def move_on_after(self, seconds: float) -> AsyncIterator[trio.CancelScope]:
        """As trio's, by this clock."""
        deadline, scope = self.now() + seconds, trio.CancelScope()

        async def cancel_in_time() -> None:
            while not scope.cancel_called:
                await trio.sleep_until(self.on_trios_clock(deadline))
                if self.has_come(deadline):
                    scope.cancel()

        async with open_helpers() as helpers:
            helpers.start_soon(cancel_in_time)
            with scope:
                yield scope
