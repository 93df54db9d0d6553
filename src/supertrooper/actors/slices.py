"""Slow work on the loop, a slice at a time. In a thread it would hold the loop up too, by taking the GIL from it."""

import time
from collections.abc import Generator
from typing import Final, TypeVar

import trio

_T = TypeVar("_T")

_SLICE: Final = 0.002  # seconds

_turns: Final = trio.lowlevel.RunVar[trio.Lock | None]("slices", None)


async def in_slices(work: Generator[object, None, _T]) -> _T:
    """Runs a generator to its end, and gives what it returns.

    All such work takes turns, so that a round of the loop has one slice in it however many are waiting.
    """
    if (turn := _turns.get()) is None:
        _turns.set(turn := trio.Lock())
    while True:
        async with turn:
            until = time.perf_counter() + _SLICE
            try:
                next(work)
                while time.perf_counter() < until:
                    next(work)
            except StopIteration as end:
                value: _T = end.value
                return value
