import gc
import weakref

import trio

from supertrooper.actors.tasks import open_helpers
from supertrooper.cli import garbage


class Cycle:
    def __init__(self):
        self.itself = self


async def test_new_cycles_go_at_once_and_old_ones_when_the_server_is_quiet_and_has_grown(autojump_clock, monkeypatch):
    tables, blocks = 1000, 100
    monkeypatch.setattr(garbage.sys, "getallocatedblocks", lambda: blocks)
    async with open_helpers() as helpers:
        helpers.start_soon(garbage.collect_gently, lambda: tables)
        await trio.sleep(1)
        new, kept = weakref.ref(Cycle()), Cycle()
        await trio.sleep(1)
        old = weakref.ref(kept)
        del kept
        blocks = 200
        await trio.sleep(100)
        assert (new(), old() is None) == (None, False)

        tables = 3
        await trio.sleep(100)

        assert old() is None
    assert (gc.isenabled(), gc.get_freeze_count()) == (True, 0)
