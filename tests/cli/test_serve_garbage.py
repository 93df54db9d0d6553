import gc
import weakref

import trio

from supertrooper.actors.tasks import open_helpers
from supertrooper.cli import garbage


class Cycle:
    def __init__(self):
        self.itself = self


async def test_cycles_are_collected_only_once_the_heap_is_larger_than_the_tables_explain(autojump_clock, monkeypatch):
    tables, blocks = 0, 100_000
    monkeypatch.setattr(garbage.sys, "getallocatedblocks", lambda: blocks)
    async with open_helpers() as helpers:
        helpers.start_soon(garbage.collect_gently, lambda: tables)
        await trio.sleep(0.5)
        cycle = weakref.ref(Cycle())
        for _ in range(10):
            tables += 100
            blocks += 100 * garbage.BLOCKS_A_TABLE
            await trio.sleep(10)
        assert cycle() is not None

        blocks *= 2
        await trio.sleep(1)

        assert cycle() is None
    assert (gc.isenabled(), gc.get_freeze_count()) == (True, 0)
