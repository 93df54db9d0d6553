"""What players are told of time, and time in which the server didn't run."""

import trio
from support.wire import Notebook, serving, settle

from supertrooper.actors.table.uptime import Uptime
from supertrooper.net import Clock, Limits

PATIENT = Limits(heartbeat=10_000)


async def test_everybody_is_told_the_lesser_of_the_two_times_that_the_decider_has(autojump_clock):
    async with serving(clock=Clock(total=25, decision=20), limits=PATIENT) as site:
        ada, bob = await site.pair()
        assert ada.update["time_left"] == bob.update["time_left"] == 20
        await trio.sleep(15)
        assert (await ada.choose())["time_left"] == 10
        await ada.result()
        assert "time_left" not in ada.update


async def test_the_window_is_on_nobodys_clock_and_going_back_earns_no_second_one(autojump_clock):
    async with serving(clock=Clock(total=60, window=2), limits=PATIENT) as site:
        ada, bob = await site.pair(decks=[{"cards": {"wire:windfall": 9, "wire:veto": 9}}] * 2)
        await ada.choose("mine")
        await bob.until("update")
        assert bob.update["time_left"] == 62
        await trio.sleep(5)
        assert (await bob.choose())["clocks"][bob.seat] == 57


async def test_an_absent_players_grace_is_told_and_counts_down(autojump_clock):
    async with serving(grace=60, limits=PATIENT) as site:
        ada, bob = await site.pair()
        bob.link.cut()
        await ada.until("table")
        assert [ada.table["players"][raw.seat].get("grace") for raw in (ada, bob)] == [None, 60]
        await trio.sleep(45)
        assert site.server.tables()[0].players[bob.seat].grace == 15


async def test_a_table_whose_opener_has_gone_says_so(autojump_clock):
    async with serving(grace=60) as site:
        opener = await site.raw()
        await opener.ask("open", "seated")
        opener.link.cut()
        await trio.sleep(10)
        [player] = site.server.tables()[0].players
        assert (player.present, player.grace) == (False, 50)


async def test_a_loss_on_time_still_shows_the_spent_clock_after_a_restart(tmp_path, mock_clock):
    async with serving(data=tmp_path, clock=Clock(total=0.5)) as site:
        ada, bob = await site.pair()
        mock_clock.jump(0.5)
        assert (await bob.result())["reason"] == "timeout"
    async with serving(data=tmp_path) as site:
        late = await site.raw()
        clocks = (await late.ask("rejoin", "update", token=ada.token))["clocks"]
    assert (clocks[ada.seat], clocks[bob.seat]) == (0, 0.5)


async def test_after_a_restart_the_others_hear_when_a_clock_runs_again(autojump_clock):
    journal = Notebook()
    async with serving(journal=journal, clock=Clock(decision=20)) as site:
        ada, bob = await site.pair()
    async with serving(journal=journal) as site:
        waiting = await site.raw()
        assert "time_left" not in await waiting.ask("rejoin", "update", token=bob.token)
        await (await site.raw()).send("rejoin", token=ada.token)
        assert (await waiting.until("update"))["time_left"] == 20


async def test_an_hour_with_the_lid_closed_costs_no_clock_grace_or_connection(autojump_clock):
    async with serving(clock=Clock(total=20), grace=15) as site:
        ada, bob = await site.pair()
        bob.link.cut()
        await trio.sleep(5)

        autojump_clock.jump(3600)

        await settle([ada])
        update = await ada.choose()
        assert 14.5 < update["clocks"][ada.seat] < 15.5
        assert 9.5 < site.server.tables()[0].players[bob.seat].grace < 10.5
        assert (await ada.result())["reason"] == "abandoned"


async def test_a_timeout_waits_for_as_long_as_the_process_did_not_run(autojump_clock):
    uptime = Uptime()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(uptime.run)
        async with uptime.move_on_after(10) as scope:
            await trio.sleep(4.1)
            autojump_clock.jump(100)
            await trio.sleep_forever()
        nursery.cancel_scope.cancel()
    assert scope.cancelled_caught
    assert 110 <= trio.current_time() <= 110.25
