"""Paces the garbage collector of a process that only serves games, so that players seldom feel it."""

import gc
import sys
from typing import Final

import trio

_WEIGH_EVERY: Final = 1.0  # seconds
_GROWTH: Final = 1.25


async def collect_gently() -> None:
    """Collects only when the heap has grown, until it is cancelled.

    Serving a move makes no cycles, so Python's frequent collections of young objects find nothing. Yet they cost a
    busy server time, and now and then keep every table waiting.
    """
    gc.freeze()
    gc.disable()
    try:
        smallest = sys.getallocatedblocks()
        while True:
            await trio.sleep(_WEIGH_EVERY)
            size = sys.getallocatedblocks()
            smallest = min(smallest, size)
            if size >= _GROWTH * smallest:
                gc.collect()
                smallest = sys.getallocatedblocks()
    finally:
        gc.enable()
