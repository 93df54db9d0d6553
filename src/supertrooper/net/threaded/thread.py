"""A thread that runs trio, and calls into it from outside."""

import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, wait
from contextlib import AbstractAsyncContextManager, suppress
from typing import Any, Final

import trio

NAP: Final = 0.25
"""A wait on a lock can't be interrupted on Windows, so a long one is taken in naps of this many seconds."""


class TrioThread[Held]:
    """Holds an `async with` block open until it is stopped. Making one raises what entering the block does.

    Attributes:
        held: What the block gave.
        failure: What ended the block, if not `stop`.
    """

    def __init__(self, block: AbstractAsyncContextManager[Held]) -> None:
        self.failure: BaseException | None = None
        self._stopping = trio.Event()
        entered: Future[Held] = Future()
        self._thread = threading.Thread(target=self._main, args=(block, entered), name="supertrooper", daemon=True)
        self._thread.start()
        self.held = _outcome(entered)

    def call[Answer](self, action: Callable[..., Awaitable[Answer]], *args: Any) -> Answer:
        """Runs an action in the thread, and waits for it. Raises trio.RunFinishedError if the block has ended."""
        # Not by trio.from_thread, which refuses a caller that is in a trio run of its own.
        answer: Future[Answer] = Future()

        async def run() -> None:
            try:
                answer.set_result(await action(*args))
            except Exception as error:
                answer.set_exception(error)
            finally:
                if not answer.done():
                    answer.set_exception(trio.RunFinishedError())

        def start() -> None:
            try:
                trio.lowlevel.spawn_system_task(run)
            except RuntimeError:
                answer.set_exception(trio.RunFinishedError())

        self._token.run_sync_soon(start)
        return _outcome(answer)

    def stop(self, *, wait: bool = True) -> None:
        """Leaves the block, which ends the thread."""
        with suppress(trio.RunFinishedError):
            self._token.run_sync_soon(self._stopping.set)
        if wait:
            self._thread.join()

    def _main(self, block: AbstractAsyncContextManager[Held], entered: Future[Held]) -> None:
        async def hold() -> None:
            self._token = trio.lowlevel.current_trio_token()
            async with block as held:
                entered.set_result(held)
                await self._stopping.wait()

        try:
            trio.run(hold)
        except BaseException as error:
            self.failure = error
            if not entered.done():
                entered.set_exception(error)


def _outcome[Answer](future: Future[Answer]) -> Answer:
    while not wait([future], NAP).done:
        pass
    return future.result()
