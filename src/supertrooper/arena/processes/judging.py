"""Running one bot's code in a worker: timing it, and turning whatever it does wrong into a Failure."""

import reprlib
import sys
import traceback
from collections.abc import Awaitable, Callable, Coroutine, Generator
from contextlib import suppress
from time import perf_counter
from types import coroutine
from typing import Any

from supertrooper.ai.driver import Driver
from supertrooper.ai.program import ProgramFailed
from supertrooper.arena.processes.recorder import Recorder, is_ours
from supertrooper.arena.records import Failure
from supertrooper.model import Decision, IllegalChoice, Option, View


class Foul(Exception):
    """A bot has failed."""

    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class JudgedDriver(Driver):
    """Raises Foul for anything that its bot does wrong. It must be awaited within `run`.

    Attributes:
        decisions: How many decisions with two or more options the bot has answered.
        seconds: The time that it took over those.
    """

    def __init__(self, bot: object, seat: int, limit: float, recorder: Recorder) -> None:
        super().__init__(bot)
        self.decisions = 0
        self.seconds = self._began = self._took = 0.0
        self._seat = seat
        self._limit = limit
        self._recorder = recorder
        self._answer: object = None

    async def decide(self, view: View, decision: Decision, seconds: float | None = None) -> int:
        try:
            index = await super().decide(view, decision, self._limit)
        except IllegalChoice:
            shown = repr(self._answer) if isinstance(self._answer, Option) else reprlib.repr(self._answer)
            message = f'answered a "{decision.kind}" decision with {shown}, which is not one of decision.options'
            raise Foul(Failure(seat=self._seat, kind="illegal", message=message)) from None
        if len(decision.options) > 1:
            self.decisions += 1
            self.seconds += self._took
        self._recorder.moved(index)
        return index

    async def _call(self, function: Callable[..., object], *arguments: object) -> object:
        self._recorder.enter(self._seat, self._limit)
        self._began = perf_counter()
        try:
            self._answer = await super()._call(function, *arguments)
        except Foul:
            raise
        except BaseException as error:  # even SystemExit and KeyboardInterrupt, which here can only be the bot's
            raise Foul(raised(self._seat, error)) from None
        finally:
            self._recorder.leave()
        self._took = perf_counter() - self._began
        if self._took > self._limit:
            raise Foul(Failure(seat=self._seat, kind="timeout", message=too_slow(self._limit)))
        return self._answer

    async def _wait(self, answer: Awaitable[object]) -> object:
        if "trio" not in sys.modules or not sys.modules["trio"].lowlevel.in_trio_task():
            self._recorder.pause()
            await _ask_for_trio()
            self._began = perf_counter()  # Starting trio is not the bot's time.
            self._recorder.enter(self._seat, self._limit)
        import trio

        where = ""
        with trio.move_on_after(self._limit):
            try:
                return await answer
            except trio.Cancelled as cancelled:
                where = _traceback(cancelled)
                raise
        raise Foul(Failure(seat=self._seat, kind="timeout", message=too_slow(self._limit), traceback=where))


def run(game: Coroutine[Any, Any, None]) -> None:
    """Runs a game with no event loop until a bot gives something to await, and from there on under trio.

    So plain bots don't pay for trio, and may run a loop of their own.
    """
    with suppress(StopIteration):
        game.send(None)
        import trio

        trio.run(_resume, game)


@coroutine
def _ask_for_trio() -> Generator[None]:
    yield


@coroutine
def _rest_of(game: Any) -> Generator[Any, Any]:
    yield from game  # `await` refuses a coroutine that has begun.


async def _resume(game: Coroutine[Any, Any, None]) -> None:
    await _rest_of(game)


def too_slow(limit: float) -> str:
    return f"took more than {limit:g} s"


def raised(seat: int, error: BaseException) -> Failure:
    if isinstance(error, ProgramFailed):
        return Failure(seat=seat, kind=error.kind, message=error.what, traceback=error.stderr)
    summary = traceback.format_exception_only(error)[-1].strip().partition("\n")[0]
    kind = "exit" if isinstance(error, SystemExit) else "error"
    return Failure(seat=seat, kind=kind, message=f"raised {summary[:200]}", traceback=_traceback(error))


def _traceback(error: BaseException) -> str:
    """The traceback from where the bot's own code begins."""
    frames = error.__traceback__
    while frames and is_ours(frames.tb_frame.f_code.co_filename):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames))
