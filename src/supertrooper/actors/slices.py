"""Slow work on the loop, a slice at a time. In a thread it would hold the loop up too, by taking the GIL from it."""

import time
from collections.abc import Generator
from typing import Final

import trio

SLICE: Final = 0.002
"""The seconds for which slow work may keep the loop."""
_A_ROUND_FOR: Final = 0.0005  # seconds of slow work

_turns: Final = trio.lowlevel.RunVar[trio.Lock | None]("slices", None)


async def in_slices[T](work: Generator[object, None, T]) -> T:
    """Runs a generator to its end, and gives what it returns.

    All such work takes turns, so that a round of the loop has one slice in it however many are waiting.
    """
    if (turn := _turns.get()) is None:
        _turns.set(turn := trio.Lock())
    while True:
        async with turn:
            began = time.perf_counter()
            try:
                next(work)
                while time.perf_counter() < began + SLICE:
                    next(work)
            except StopIteration as end:
                value: T = end.value
                return value
            await let_others_run(began)


async def let_others_run(began: float) -> None:
    """Ends a slice of slow work that began at this reading of `time.perf_counter`.

    Serving one request takes dozens of rounds of the loop, and must not wait for a slice in each. So the others get
    rounds in proportion to the slice, though for no longer than it took.
    """
    ended = time.perf_counter()
    for _ in range(1 + int((ended - began) / _A_ROUND_FOR)):
        await trio.lowlevel.checkpoint()
        if time.perf_counter() - ended > ended - began:
            return
