"""Paces the garbage collector of a process that only serves games, so that players seldom feel it."""

import gc
import sys
from collections.abc import Callable
from typing import Final

import trio

_WEIGH_EVERY: Final = 1.0  # seconds
_GROWTH: Final = 1.25
BLOCKS_A_TABLE: Final = 10_000  # of Python's memory: several times what a usual game and its connections take


async def collect_gently(tables: Callable[[], int]) -> None:
    """Collects only when the heap is larger than the server's tables explain, until it is cancelled.

    Moves and finished games leave no cycles, so Python's own collections would find next to nothing. Yet each full one
    goes through every game, which at a thousand tables stops them all for half a second.
    """
    gc.freeze()
    gc.disable()
    try:
        after_last = sys.getallocatedblocks()
        explained = _GROWTH * after_last
        while True:
            await trio.sleep(_WEIGH_EVERY)
            if sys.getallocatedblocks() > explained:  # Counting the tables takes time too, so it is done only now.
                explained = _GROWTH * after_last + BLOCKS_A_TABLE * tables()
                if sys.getallocatedblocks() > explained:
                    gc.collect()
                    after_last = sys.getallocatedblocks()
    finally:
        gc.unfreeze()
        gc.enable()
