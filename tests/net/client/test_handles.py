"""The client's handles, and bots beside a live connection or hosted by the server."""

import socket
import threading
from functools import partial

import psutil
import pytest
import trio
from support.wire import GRUNTS, SHORT, Recorder, deck, passive, serving, until

import supertrooper as st
from supertrooper.net import Clock, ConnectionLost, Limits, ProtocolError, TableClosed

BOTS = """
import os, time

def chatty(view, decision):
    print("thinking")
    return decision.options[0]

def broken(view, decision):
    raise RuntimeError("out of ideas")

def dies(view, decision):
    os._exit(3)

def hangs(view, decision):
    time.sleep(600)
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def test_a_refused_connection_and_a_busy_port_each_give_one_line():
    with pytest.raises(ConnectionLost, match=r"can't connect to 127.0.0.1:\d+: nothing is listening"):
        async with st.connect(port=free_port()):
            pass
    async with serving(port=0) as site:
        with pytest.raises(st.SupertrooperError, match="the port is in use"):
            async with st.open_server(port=site.server.port):
                pass


async def test_an_error_in_the_block_comes_out_bare():
    with pytest.raises(ZeroDivisionError):
        async with st.open_server(port=0) as server, st.connect(port=server.port):
            raise ZeroDivisionError


async def test_a_wrong_argument_is_refused_before_it_is_sent():
    async with serving() as site, site.client() as client:
        for wrong in ({"table": 7}, {"deck": 7}, {"rules": {"goal": 3}}, {"deck": {"wire:grunt": "3"}}):
            with pytest.raises(st.InputError):
                await client.join(**wrong)
        assert (await client.join()).number == 0


async def test_a_seat_can_choose_go_back_and_say_why_not():
    async with serving() as site, site.client() as ada, site.client() as bob:
        seat = await ada.join(deck(grunt=3, giant=3), table="t")
        site.beside((await bob.join(table="t")).play, passive)
        await seat.pass_until([], keep=True)
        while (main := await until(seat, lambda each: each.decision)).decision.kind != "main":
            await seat.choose(0)
        assert {main.view.find(id).card: why.code for id, why in main.refusals.items()} == {"wire:giant": "credits"}
        for wrong in (seat.back, lambda: seat.choose(99), lambda: seat.choose(st.Option(kind="cheat"))):
            with pytest.raises(st.IllegalChoice):
                await wrong()
        await seat.choose(next(option for option in main.decision.options if option.kind == "recycle"))
        with pytest.raises(st.IllegalChoice):
            await seat.choose(0)
        assert (await seat.receive()).view.draft.kind == "recycle"
        await seat.back()
        assert (await seat.receive()).view == main.view
        with pytest.raises(st.InputError, match="one table at a time"):
            await ada.open()


async def test_a_seat_taken_straight_after_connecting_has_hints():
    async with serving() as site:
        bob = await site.raw()
        await bob.ask("open", "seated", table="t")
        async with site.client() as client:
            seat = await client.join(deck(giant=9), table="t")
            await bob.settle()
            if bob.decision:
                await bob.choose("play")
            assert (await until(seat, lambda each: each.decision)).refusals


async def test_a_bot_that_raises_forfeits_and_its_error_is_raised():
    async with serving() as site, site.client() as ada, site.client() as bob, trio.open_nursery() as nursery:
        nursery.start_soon((await ada.join(table="t")).play, winner := Recorder())
        with pytest.raises(ZeroDivisionError):
            await bob.play(lambda view, decision: 1 / 0, table="t")
    assert (winner.result.winner, winner.result.reason) == (0, "forfeit")


async def test_a_plain_function_thinks_off_the_trio_thread():
    threads = set()

    def bot(view, decision):
        threads.add(threading.current_thread())
        return decision.options[0]

    async with serving() as site, site.client() as ada, site.client() as bob:
        site.beside(ada.play, Recorder())
        await bob.play(bot)
    assert threads
    assert threading.current_thread() not in threads


async def test_a_bot_that_is_thinking_is_cancelled_when_its_game_ends(autojump_clock):
    class Ponderer(Recorder):
        async def decide(self, view, decision):
            await trio.sleep(8)

    async with serving(clock=Clock(total=1)) as site, site.client() as ada, site.client() as bob:
        site.beside(ada.play, Recorder())
        result = await bob.play(slow := Ponderer())
        assert (result.reason, slow.result) == ("timeout", result)
        assert trio.current_time() < 2


async def test_giving_up_waiting_frees_the_table(autojump_clock):
    async with serving() as site:
        with trio.move_on_after(5):
            async with site.client() as client:
                await client.play(passive, table="t")
        await trio.testing.wait_all_tasks_blocked()
        assert site.server.tables() == []


async def test_a_watcher_who_reads_late_misses_no_event():
    rules = st.Rules(min_deck=1, max_turns=100)
    async with serving(rules=rules) as site, site.client() as ada, site.client() as bob, site.client() as eve:
        site.beside((await ada.join(table="t")).play, Recorder(passive))
        watching = await eve.watch("t")
        await bob.play(player := Recorder(passive), table="t")
        await eve.tables()
        await watching.leave()
        snapshots = [each async for each in watching]
    assert len(snapshots) == 256
    assert [event.number for each in snapshots for event in each.events] == [each.number for each in player.events]


def play_out(seat):
    while True:
        snapshot = seat.poll(timeout=None)
        if snapshot.table.state == "over":
            return snapshot
        if snapshot.decision:
            seat.choose(0)


def test_a_threaded_seat_plays_a_local_bot_and_a_rematch(tmp_path):
    with st.ThreadedSeat.local("random", [GRUNTS, GRUNTS], rules=SHORT, replay=tmp_path / "a.replay") as seat:
        first = play_out(seat)
        seat.rematch()
        while seat.poll(None).table.state == "over":
            pass
        second = play_out(seat)
    assert (first.game, second.game, first.names) == (1, 2, ("Player", "Bot"))
    assert st.load_replay(tmp_path / "a.replay").result == first.view.result
    assert st.load_replay(tmp_path / "a-2.replay").result == second.view.result
    with pytest.raises(TableClosed):
        seat.poll(), seat.poll()


def test_a_local_bots_error_is_raised():
    seat = st.ThreadedSeat.local(lambda view, decision: 1 / 0, [GRUNTS, GRUNTS], rules=SHORT)
    with pytest.raises(ZeroDivisionError), seat:
        play_out(seat)


async def test_a_threaded_seat_does_not_block_and_gets_its_seat_back():
    def program(port):
        with pytest.raises(ProtocolError, match="no table"):
            st.ThreadedSeat.watch("127.0.0.1", port, "t")
        with st.ThreadedSeat.open("127.0.0.1", port, table="t") as seat:
            assert seat.poll(timeout=None).table.state == "waiting"
            assert seat.poll() is None
            trio.from_thread.run_sync(site.beside, partial(bob.play, table="t"), passive)
            while seat.poll(timeout=None).view is None:
                pass
        with st.ThreadedSeat.rejoin("127.0.0.1", port, seat.token) as again:
            return play_out(again).view.result

    async with serving(port=0) as site, site.client() as bob:
        assert (await trio.to_thread.run_sync(program, site.server.port)).reason == "turn_limit"


@pytest.fixture
def bots(tmp_path):
    (tmp_path / "bots.py").write_text(BOTS)
    before = set(psutil.Process().children())
    yield [f"{tmp_path / 'bots.py'}:{name}" for name in ("chatty", "broken", "dies", "hangs")]
    assert set(psutil.Process().children()) <= before


async def test_hosted_bots_that_hang_raise_or_die_harm_only_their_own_games(bots, caplog):
    async with serving(bots=bots, limits=Limits(bots=2)) as site, site.client() as ada, site.client() as bob:
        assert ada.bots == ("chatty", "broken", "dies", "hangs")
        stuck = await ada.open(vs="hangs")
        site.beside(stuck.play, passive)
        assert (await bob.play(passive, vs="chatty")).reason == "turn_limit"
        for name in ("broken", "dies"):
            result = await bob.play(passive, vs=name)
            assert (result.winner, result.reason) == (0, "forfeit")
        assert stuck.latest.view.result is None
        await bob.open(vs="chatty")
        assert await (await site.raw()).refused("open", bot="chatty") == "too_many_tables"
    assert "RuntimeError: out of ideas" in caplog.text
    assert "its process died" in caplog.text


async def test_a_hosted_bot_that_takes_too_long_forfeits(bots):
    async with serving(bots=bots, limits=Limits(bot_time=0.05)) as site, site.client() as ada:
        assert (await ada.play(passive, vs="hangs")).reason == "forfeit"


async def test_a_hosted_bot_that_cannot_be_loaded_is_reported_at_once():
    with pytest.raises(st.InputError, match=r"nowhere\.py"):
        async with serving(bots=["nowhere.py:bot"]):
            pass


def test_a_closed_threaded_seat_still_gives_what_was_unread():
    with st.ThreadedSeat.local("human", [GRUNTS, GRUNTS], rules=SHORT) as seat:
        seat.people[1].concede()
        play_out(seat.people[1])
    assert seat.poll() is not None
