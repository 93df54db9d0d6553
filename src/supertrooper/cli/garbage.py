"""Paces the garbage collector of a process that only serves games, so that players never feel it."""

import gc
import sys
from collections.abc import Callable
from typing import Final

import trio

_EVERY: Final = 0.5  # seconds
_ROUNDS: Final = 120  # between looks at whether everything should be collected
_GROWTH: Final = 1.25
_FEW_TABLES: Final = 50


async def collect_gently(tables: Callable[[], int]) -> None:
    """Collects only what is new, until it is cancelled. `tables` says how many the server has.

    Python's own collections go through every game now and then, which at a thousand tables stops them all for half a
    second. So what survives one collection here is frozen, and left out of the next. A finished game is no cycle, and
    is freed all the same. Older cycles are rare, and wait until the server has few tables.
    """
    gc.disable()
    gc.freeze()
    try:
        after_last = sys.getallocatedblocks()
        while True:
            for _ in range(_ROUNDS):
                await trio.sleep(_EVERY)
                gc.collect()
                gc.freeze()
            if sys.getallocatedblocks() >= _GROWTH * after_last and tables() <= _FEW_TABLES:
                gc.unfreeze()
                gc.collect()
                gc.freeze()
                after_last = sys.getallocatedblocks()
    finally:
        gc.unfreeze()
        gc.enable()
