"""No one client takes every table, bot or file, and no log holds a game up."""

import logging
import socket
import sys
import threading
from contextlib import ExitStack

import pytest
import trio
from support.wire import Notebook, Raw, serving, settle

import supertrooper as st
from supertrooper.actors.table import table, umpire, viewer
from supertrooper.cards import parse_deck
from supertrooper.net import Limits
from supertrooper.net.server import decks
from supertrooper.net.server.hosted import Workers
from supertrooper.protocol import updates


@pytest.fixture
def _idle_bots(monkeypatch):
    """Hosted bots that take their seats and never start a process."""

    async def idle(*_):
        await trio.sleep_forever()

    monkeypatch.setattr(Workers, "play", idle)


async def desert(site, name, address):
    for raw in [await site.raw(peer=f"{address}:1") for _ in range(2)]:
        await raw.ask("join", "seated", table=name)
    await raw.until("update")
    for link in site.links[-2:]:
        link.cut()
    await trio.sleep(1)


def names(site):
    return [each.name for each in site.server.tables()]


async def test_an_address_at_its_share_loses_its_own_oldest_deserted_game_or_is_refused(autojump_clock):
    journal = Notebook()
    async with serving(journal=journal, limits=Limits(tables_per_host=2)) as site:
        await desert(site, "theirs", "b")
        for name in ("first", "second", "third"):
            await desert(site, name, "a")
        assert names(site) == ["theirs", "second", "third"]
        assert (journal.status[2], journal.made[2][-1].reason) == ("finished", "abandoned")

        for _ in range(2):
            await (await site.raw(peer="a:1")).ask("open", "seated")
        assert await (await site.raw(peer="a:1")).refused("open") == "too_many_tables"
        for _ in range(3):
            await (await site.raw(peer="127.0.0.1:1")).ask("open", "seated")


async def test_on_a_full_server_whoever_has_deserted_most_gives_way_and_a_broken_line_gets_time(autojump_clock):
    async with serving(limits=Limits(tables=3, heartbeat=1000)) as site:
        for name, address in (("unlucky", "b"), ("first", "a"), ("second", "a")):
            await desert(site, name, address)
        await (await site.raw(peer="c:1")).ask("open", "seated", table="new")
        assert names(site) == ["unlucky", "second", "new"]
        late = await site.raw(peer="c:1")
        assert await late.refused("open") == "too_many_tables"
        await trio.sleep(30)
        await late.ask("open", "seated", table="late")
        assert names(site) == ["second", "new", "late"]


@pytest.mark.usefixtures("_idle_bots")
async def test_hosted_bots_are_counted_by_the_seat_and_shared_out_likewise(autojump_clock):
    async def against(bots, address):
        raw = await site.raw(peer=f"{address}:1", features=["seats"])
        await raw.send("open", bot="random", seats=bots + 1)
        return (await raw.receive()).get("code", raw)

    async with serving(journal=Notebook(), bots=["random"], limits=Limits(bots=5, bots_per_host=3)) as site:
        first = await against(2, "a")
        assert await against(2, "a") == "too_many_tables"
        assert isinstance(await against(3, "b"), Raw)
        assert await against(1, "c") == "too_many_tables"
        first.link.cut()
        await trio.sleep(1)
        assert isinstance(await against(2, "a"), Raw)
        await trio.sleep(1)
        late = await site.raw(features=["seats"])
        await late.send("rejoin", token=first.token)
        assert (await late.result())["reason"] == "abandoned"


async def test_a_reserved_table_never_gives_way(autojump_clock):
    async with serving(limits=Limits(tables=1)) as site:
        await site.server.open_table("final", ["Ada", "Bo"])
        await trio.sleep(1000)
        assert await (await site.raw()).refused("open") == "too_many_tables"


@pytest.mark.parametrize("limit", ["MAX_MOVES", "MAX_EVENTS"])
async def test_a_game_ends_before_it_is_too_long_for_a_replay(limit, monkeypatch, autojump_clock):
    monkeypatch.setattr(umpire, limit, 7 if limit == "MAX_MOVES" else 20)
    async with serving() as site:
        raws = await site.pair()
        while not raws[0].view["result"]:
            await next(raw for raw in raws if raw.decision).choose()
            await settle(raws)
        assert (raws[0].view["result"]["reason"], raws[0].view["result"]["winner"]) == ("move_limit", None)
        site.server.table("t").replay().verify()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
async def test_the_connections_fit_the_open_file_limit_and_a_crowd_past_it_is_told_so(monkeypatch):
    import resource

    monkeypatch.setattr(resource, "getrlimit", lambda _: (40, 40))
    async with serving(port=0) as site:
        assert site.server.limits.connections == 20
        inside = [await site.raw() for _ in range(20)]
        assert await Raw(await site.dial()).last_words() == "server_full"
        with ExitStack() as crowd:
            for _ in range(60):
                crowd.enter_context(socket.create_connection(("127.0.0.1", site.server.port)))
            assert await inside[0].settle() == []


async def test_a_log_that_nobody_reads_holds_up_no_game_and_loses_no_line(caplog):
    class Paused(logging.Handler):
        def emit(self, record):
            unpaused.wait(60)

    caplog.set_level(logging.INFO, "supertrooper.server")
    unpaused, logger = threading.Event(), logging.getLogger("supertrooper.server")
    logger.addHandler(paused := Paused())
    try:
        async with serving() as site:
            ada, bob = await site.pair()
            await ada.send("concede")
            await bob.result()
            assert caplog.text == ""
            unpaused.set()
    finally:
        logger.removeHandler(paused)
    assert "wins (concession" in caplog.text


async def test_slow_deck_lists_keep_no_usual_one_waiting_and_other_addresses_take_turns(monkeypatch):
    read, may_go_on = [], threading.Event()

    def parse(text, **options):
        if len(text) > 1000:
            may_go_on.wait(60)
        read.append(text[-1])
        return parse_deck(text, **options)

    monkeypatch.setattr(decks, "parse_deck", parse)
    async with serving() as site:
        senders = [await site.raw(peer=f"{address}:1") for address in "aaab"]
        for raw, address in zip(senders, "aaab", strict=True):
            await raw.send("check_deck", deck={"text": f"9 Grunt\n{'# long' * 200}\n" * 10 + f"# {address}"})
            await trio.testing.wait_all_tasks_blocked()
        await (await site.raw(peer="a:1")).ask("join", "seated", deck={"text": "9 Grunt\n# ."})
        may_go_on.set()
        for raw in senders:
            await raw.until("deck")
    assert "".join(read) == ".abaa"


async def test_a_very_long_log_is_made_a_piece_at_a_time_and_comes_whole(monkeypatch, autojump_clock):
    made, events = [], st.Game.events
    async with serving() as site:
        raws = ada, _ = await site.pair()
        for _ in range(9):
            await next(raw for raw in raws if raw.decision).choose()
            await settle(raws)
        monkeypatch.setattr(viewer, "LONG_LOG", 8)
        monkeypatch.setattr(updates, "LONG_LOG", 8)
        monkeypatch.setattr(updates, "MAX_EVENTS", 3)
        monkeypatch.setattr(st.Game, "events", lambda *args: made.append(events(*args)) or made[-1])
        back = await site.raw(features=["text"])
        await back.send("rejoin", token=ada.token, game=1, since=2)
        pieces = [each for each in (await settle([back]))[0] if each["type"] == "update"]

    assert (back.events, back.view) == (ada.events[2:], ada.view)
    assert all(len(each["log"]) == len(each["events"]) <= 3 for each in pieces)
    assert max(map(len, made)) == 9 < len(back.events)


async def test_a_crowd_that_is_told_in_slices_may_come_and_go_meanwhile(monkeypatch, autojump_clock):
    monkeypatch.setattr(table, "SLICE", -1)
    async with serving() as site:
        ada, _ = await site.pair()
        crowd = [await site.raw() for _ in range(30)]
        for raw in crowd:
            await raw.ask("watch", "update", table="t")

        await ada.choose("play")
        await crowd[-1].send("leave")

        *stayed, left = await settle(crowd)
        assert [[each["type"] for each in heard] for heard in stayed] == [["update"]] * 29
        assert left == [{"type": "left"}]
