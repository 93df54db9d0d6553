"""The library's own trio tasks, which its users shouldn't have to know about."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from typing import Any

import trio

from supertrooper.errors import SupertrooperError


class NeedsTrio(SupertrooperError, RuntimeError):
    """A function for trio was called under another event loop."""


def require_trio(name: str) -> None:
    """Says what to use in place of the function with this name, unless trio is running it."""
    if not trio.lowlevel.in_trio_task():
        raise NeedsTrio(
            f"{name} runs under trio. Under asyncio, use supertrooper.aio.{name}, which takes the same arguments."
        )


class StandIn:
    """What asyncio holds in place of one of trio's objects."""

    async def lend(self, job: Callable[[Any], Awaitable[Any]]) -> Any:
        """Awaits the job under trio, with the object that this stands for."""
        raise NotImplementedError


async def under_trio[T](job: Callable[[Any], Awaitable[T]], thing: object) -> T:
    """Awaits `job(thing)`, also from asyncio if the thing came from `supertrooper.aio`."""
    outcome: T = await (thing.lend(job) if isinstance(thing, StandIn) else job(thing))
    return outcome


@asynccontextmanager
async def open_helpers() -> AsyncIterator[trio.Nursery]:
    """A nursery whose tasks are cancelled when the block ends, and whose error comes out bare, not in a group."""
    try:
        async with trio.open_nursery() as nursery:
            yield nursery
            nursery.cancel_scope.cancel()
    except BaseExceptionGroup as group:
        if len(group.exceptions) > 1:
            raise
        error = group.exceptions[0]
    else:
        return
    context = error.__context__
    try:
        raise error
    finally:
        error.__context__ = context  # Raising here would chain it to the group that is passing through.


async def run_together(jobs: Iterable[Callable[[], Awaitable[object]]]) -> None:
    """Runs jobs side by side until all are done. The first error cancels the rest, and comes out alone."""
    errors: list[Exception] = []

    async def run(job: Callable[[], Awaitable[object]], scope: trio.CancelScope) -> None:
        try:
            await job()
        except Exception as error:
            errors.append(error)
            scope.cancel()

    async with trio.open_nursery() as nursery:
        for job in jobs:
            nursery.start_soon(run, job, nursery.cancel_scope)
    if errors:
        raise errors[0]
