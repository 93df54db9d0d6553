"""The driver of bots under trio, at a table that goes on while its bot thinks."""

from collections.abc import Callable, Iterable
from inspect import isawaitable, iscoroutinefunction

import trio

from supertrooper.actors.actor import Player
from supertrooper.ai.driver import Driver
from supertrooper.model import Decision, Event, View


class SeatDriver(Driver):
    """A driver that can be interrupted. With `threaded` a plain function thinks in a thread, so sockets stay served."""

    def __init__(self, player: Player, seed: int | None = None, *, threaded: bool = False) -> None:
        super().__init__(player, seed)
        self._threaded = threaded and not iscoroutinefunction(self._decide)  # Making a coroutine takes no time.
        self._thinking = trio.CancelScope()
        self._interrupted = self._in_thread = False

    def interrupt(self) -> None:
        """The seat's game has ended, so the bot stops thinking. It is still told the last events and the result."""
        self._interrupted = True
        if not (self._in_thread and self.listens):  # A thread can't be stopped, and `finish` must not overlap it.
            self._thinking.cancel()

    async def tell(self, view: View, events: Iterable[Event], decision: Decision | None) -> int | None:
        await super().tell(view, events, None)
        if decision is not None and not self._interrupted:
            with trio.CancelScope() as self._thinking:
                return await self.decide(view, decision)
        return None

    async def _call(self, function: Callable[..., object], *arguments: object) -> object:
        if not self._threaded or function is not self._decide:
            return await super()._call(function, *arguments)
        self._in_thread = True
        # In a list, since trio refuses a coroutine from a thread.
        [answer] = await trio.to_thread.run_sync(lambda: [function(*arguments)], abandon_on_cancel=True)
        self._in_thread = False
        if self._interrupted:
            self._thinking.cancel()
        return await self._wait(answer) if isawaitable(answer) else answer
