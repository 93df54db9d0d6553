"""Running trio's code from asyncio's, and the other way round.

trio runs as a guest on asyncio's loop, in the same thread, so neither side needs a lock. A thread can have only one
guest: the first job starts it, and the last ends it.
"""

import asyncio
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from contextvars import copy_context
from typing import Any, Final

import trio

from supertrooper.actors.driver import awaiting_bots

_thread: Final = threading.local()


class _Guest:
    def __init__(self) -> None:
        loop = asyncio.get_running_loop()
        self.jobs = 0
        self.dismissed = trio.Event()
        self.gone = asyncio.Event()
        trio.lowlevel.start_guest_run(
            self.dismissed.wait,
            run_sync_soon_threadsafe=loop.call_soon_threadsafe,
            run_sync_soon_not_threadsafe=loop.call_soon,
            done_callback=self._end,
            host_uses_signal_set_wakeup_fd=True,
        )

    def _end(self, outcome: Any) -> None:
        _thread.guest = None
        self.dismissed.set()
        self.gone.set()
        outcome.unwrap()  # Ctrl-C, if trio caught it, goes on to asyncio.


@asynccontextmanager
async def _trio_running() -> AsyncIterator[None]:
    while (guest := getattr(_thread, "guest", None)) and guest.dismissed.is_set():
        await guest.gone.wait()
    guest = _thread.guest = guest or _Guest()
    guest.jobs += 1
    try:
        yield
    finally:
        guest.jobs -= 1
        if not guest.jobs:
            guest.dismissed.set()
            await _wait_out(guest.gone, lambda: None)  # If the loop closed first, the thread could never run trio.


async def _wait_out(event: asyncio.Event, hurry: Callable[[], object]) -> None:
    """Waits for an event even if cancelled. In that case it calls `hurry`, and raises once the event has come."""
    cancelled = None
    while not event.is_set():
        try:
            await event.wait()
        except asyncio.CancelledError as error:
            cancelled = error
            hurry()
    if cancelled is not None:
        raise cancelled


class _Job[T]:
    """A trio task that an asyncio task has started."""

    def __init__(self, function: Callable[[], Awaitable[T]], on_end: Callable[[], object] = lambda: None) -> None:
        self.scope = trio.CancelScope()
        self.ended = asyncio.Event()
        self.values: list[T] = []  # what it returned, if it did
        self._error: BaseException | None = None
        trio.lowlevel.spawn_system_task(self._run, function, on_end, context=copy_context())

    async def wait(self) -> None:
        """Waits for its end, and raises what it raised. Cancelling this cancels the job, and still waits."""
        try:
            await _wait_out(self.ended, self.scope.cancel)
        finally:
            if self._error is not None:
                raise self._error

    async def _run(self, function: Callable[[], Awaitable[T]], on_end: Callable[[], object]) -> None:
        awaiting_bots.set(_in_asyncio)
        try:
            with self.scope:
                self.values.append(await function())
        except BaseException as error:
            _, rest = BaseExceptionGroup("", [error]).split((asyncio.CancelledError, trio.Cancelled))
            self._error = asyncio.CancelledError() if rest is None else rest.exceptions[0]
        self.ended.set()
        on_end()


async def call_in_trio[T](function: Callable[[], Awaitable[T]], unclaimed: list[T] | None = None) -> T:
    """Awaits a trio function. A value that it gave just as the call was cancelled is added to `unclaimed`."""
    job = None
    try:
        async with _trio_running():
            job = _Job(function)
            await job.wait()
    except asyncio.CancelledError:
        if job is not None and unclaimed is not None:
            unclaimed += job.values
        raise
    return job.values[0]


@asynccontextmanager
async def enter_in_trio[T](manager: AbstractAsyncContextManager[T]) -> AsyncIterator[T]:
    """Holds a trio block open around an asyncio one. If it fails, the asyncio block is cancelled and gets its error."""
    task = asyncio.current_task()
    assert task is not None
    values: list[T] = []
    opened, leaving = asyncio.Event(), trio.Event()
    interrupted = False

    async def hold() -> None:
        async with manager as value:
            values.append(value)
            opened.set()
            await leaving.wait()

    def on_end() -> None:
        nonlocal interrupted
        opened.set()
        if values and not leaving.is_set():
            interrupted = task.cancel()

    async with _trio_running():
        job = _Job(hold, on_end)
        try:
            await opened.wait()
            if values:
                yield values[0]
        except asyncio.CancelledError:
            job.scope.cancel()
            if not interrupted or task.uncancel():
                raise
        finally:
            leaving.set()
            await job.wait()


async def _in_asyncio(answer: Awaitable[object]) -> object:
    """Has asyncio await what a bot returned. Cancelling this cancels that, and waits until it has cleaned up."""
    context, done = copy_context(), trio.Event()
    context.run(awaiting_bots.set, None)  # The bot may play games of its own, under trio in a thread.
    task = context.run(asyncio.ensure_future, answer)
    task.add_done_callback(lambda _: done.set())
    try:
        await done.wait()
    except trio.Cancelled:
        task.cancel()
        with trio.CancelScope(shield=True):
            await done.wait()
        if task.cancelled() or task.exception() is None:
            raise
    return task.result()
