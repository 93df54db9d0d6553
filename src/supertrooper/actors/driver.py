"""The driver of bots under trio, at a table that goes on while its bot thinks."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextvars import ContextVar
from inspect import isawaitable, iscoroutinefunction
from typing import Any, Final

import trio

from supertrooper.actors.actor import Player
from supertrooper.ai.bot import Proxy
from supertrooper.ai.driver import Driver
from supertrooper.ai.program import ProgramBot
from supertrooper.model import Decision, Event, View

awaiting_bots: Final = ContextVar[Callable[[Awaitable[object]], Awaitable[object]] | None]("awaiting", default=None)
"""What awaits the things that bots return, if they belong to another event loop than trio."""


class SeatDriver(Driver):
    """A driver that can be interrupted. With `threaded` a plain function thinks in a thread, so sockets stay served."""

    def __init__(self, player: Player, seed: int | None = None, *, threaded: bool = False) -> None:
        super().__init__(player, seed)
        self._is_program = isinstance(self._bot, ProgramBot)  # whose calls block, whoever drives it
        self._threaded = (threaded or self._is_program) and not iscoroutinefunction(self._decide)
        self._thinking = trio.CancelScope()
        self._interrupted = self._in_thread = False

    def interrupt(self) -> None:
        """The seat's game has ended, so the bot stops thinking. It is still told the last events and the result."""
        self._interrupted = True
        if self._in_thread and self._is_program and not self.finished:
            self.close()
            self._thinking.cancel()
        elif not (self._in_thread and self.listens):  # A thread can't be stopped, and `finish` must not overlap it.
            self._thinking.cancel()

    async def tell(
        self, view: View, events: Iterable[Event], decision: Decision | None, seconds: float | None = None
    ) -> int | None:
        """Passes on a table's news. If that holds a decision, gives the index of the option chosen."""
        began = trio.current_time()
        await self.observe(events)
        if view.result is not None:
            await self.finish(view)
        elif decision is not None and not self._interrupted:
            with trio.CancelScope() as self._thinking:
                return await self.decide(view, decision, seconds and max(0, seconds + began - trio.current_time()))
        return None

    def _call(self, function: Callable[..., object], *arguments: object) -> Coroutine[Any, Any, object]:
        if self._threaded and function is self._decide:
            return self._call_in_thread(function, *arguments)
        return super()._call(function, *arguments)

    async def _call_in_thread(self, function: Callable[..., object], *arguments: object) -> object:
        self._in_thread = True
        # In a list, since trio refuses a coroutine from a thread.
        [answer] = await trio.to_thread.run_sync(lambda: [function(*arguments)], abandon_on_cancel=True)
        self._in_thread = False
        if self._interrupted:
            self._thinking.cancel()
        return await self._wait(answer) if isawaitable(answer) else answer

    async def _wait(self, answer: Awaitable[object]) -> object:
        elsewhere = None if isinstance(self._bot, Proxy) else awaiting_bots.get()
        return await (elsewhere(answer) if elsewhere else answer)
