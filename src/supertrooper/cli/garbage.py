"""Paces the garbage collector of a process that only serves games, so that players seldom feel it."""

import gc
import sys
from itertools import count
from typing import Final

import trio

_YOUNG_EVERY: Final = 0.1  # seconds
_WEIGH_EVERY: Final = 10  # young collections
_GROWTH: Final = 1.25


async def collect_gently() -> None:
    """Collects young objects by the clock, and all of them only when the heap has grown, until it is cancelled.

    Python collects by the net count of new objects. A busy server frees as many as it makes, so the young ones pile up
    unnoticed, and then every table waits for a tenth of a second.
    """
    gc.freeze()
    gc.disable()
    try:
        smallest = sys.getallocatedblocks()
        for round in count(1):
            await trio.sleep(_YOUNG_EVERY)
            gc.collect(0)
            if round % _WEIGH_EVERY == 0:
                size = sys.getallocatedblocks()
                smallest = min(smallest, size)
                if size >= _GROWTH * smallest:
                    gc.collect()
                    smallest = sys.getallocatedblocks()
    finally:
        gc.enable()
