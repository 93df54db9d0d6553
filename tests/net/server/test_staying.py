"""Answers, clocks, standing orders, heartbeats and coming back, all on a mock clock."""

import pytest
import trio
from support.wire import GRUNTS, SHORT, Notebook, Raw, Recorder, deck, passive, serving, until

import supertrooper as st
from supertrooper.net import Clock, ConnectionLost, Limits, ProtocolError
from supertrooper.replays.record import Move

PATIENT = Limits(heartbeat=1000)


async def test_repeating_the_last_answer_changes_nothing_and_any_other_old_id_is_stale(autojump_clock):
    async with serving() as site:
        ada, bob = await site.pair()
        recycle = {"decision": 1, "option": [each["kind"] for each in ada.decision["options"]].index("recycle")}
        await ada.ask("choose", "update", **recycle)
        await ada.send("choose", **recycle)
        assert await ada.settle() == []
        assert await ada.refused("choose", decision=1, option=0) == "stale"
        await ada.ask("back", "update", decision=2)
        await ada.send("back", decision=2)
        assert await ada.settle() == []
        assert await ada.refused("choose", **recycle) == "stale"
        assert await ada.refused("choose", decision=9, option=0) == "stale"
        assert await ada.refused("choose", decision=3, option=99) == "bad_option"
        assert await ada.refused("choose", decision=3, option=-1) == "bad_option"
        assert await ada.refused("back", decision=3) == "bad_option"
        assert await bob.refused("choose", decision=3, option=0, seat=ada.view["seat"]) == "not_your_turn"
        assert await ada.settle() == []
        assert ada.decision["id"] == 3


async def test_a_clock_runs_only_for_whoever_decides_and_grows_each_turn(autojump_clock):
    async with serving(clock=Clock(total=60, increment=5), limits=PATIENT) as site:
        ada, bob = await site.pair()
        first, second = ada.view["seat"], bob.view["seat"]
        await trio.sleep(20)
        clocks = (await ada.choose())["clocks"]
        assert (clocks[first], clocks[second]) == (40, 60)
        await ada.choose()
        await bob.settle()
        await trio.sleep(7)
        clocks = (await bob.choose())["clocks"]
        assert (clocks[first], clocks[second]) == (40, 58)
        began = trio.current_time()
        result = await ada.result()
        assert (result["reason"], result["winner"], trio.current_time() - began) == ("timeout", first, 58)


async def test_going_back_and_forth_earns_no_time(autojump_clock):
    async with serving(clock=Clock(decision=10), limits=PATIENT) as site:
        ada, _ = await site.pair()
        began = trio.current_time()
        await trio.sleep(6)
        await ada.choose("recycle")
        await ada.ask("back", "update", decision=ada.decision["id"])
        assert (await ada.result())["reason"] == "timeout"
        assert trio.current_time() - began == 10


@pytest.mark.parametrize(("thinks", "ordered", "seems"), [(0, False, 2), (1.5, False, 2), (3, False, 3), (0, True, 2)])
async def test_a_pass_in_the_opponents_window_takes_the_least_time(thinks, ordered, seems, autojump_clock):
    async with serving(clock=Clock(window=2), limits=PATIENT) as site:
        ada, bob = await site.pair()
        if ordered:
            await bob.ask("pass_until", "passing", until=[])
        began = trio.current_time()
        await ada.choose("play")
        await bob.settle()
        assert (bob.decision is None) == ordered
        if not ordered:
            await trio.sleep(thinks)
            await bob.choose()
        await ada.until("update")
        assert trio.current_time() - began == seems
        await ada.choose()  # her own window, on her own card
        assert (ada.decision["kind"], trio.current_time() - began) == ("main", seems)


def attacker(view, decision):
    kinds = [option.kind for option in decision.options]
    return decision.options[next((kinds.index(kind) for kind in ("attack", "play") if kind in kinds), 0)]


@pytest.mark.parametrize(
    ("stop", "holds"),
    [
        ("enemy_card", lambda view: view.queue[-1].kind == "card" and view.queue[-1].seat == 0),
        ("attack", lambda view: view.queue[-1].kind == "attack" if view.queue else view.combat.defending == 1),
        ("combat", lambda view: view.combat and not view.queue),
        ("turn_end", lambda view: (view.phase, view.active) == ("end", 0)),
    ],
)
async def test_a_standing_order_stops_only_where_it_was_told_whatever_is_in_the_hand(stop, holds, autojump_clock):
    async with serving() as site, site.client() as ada, site.client() as bob:
        site.beside((await ada.join(table="t")).play, Recorder(attacker))
        seat = await bob.join(deck(windfall=9), table="t")
        await seat.pass_until([stop], keep=True)
        await until(seat, lambda each: each.passing)
        await seat.play(actor := Recorder(passive))
    windows = [view for view, decision in actor.asked[1:] if decision.kind == "priority"]
    assert windows
    assert all(holds(view) for view in windows)
    assert sum(decision.kind == "main" for _, decision in actor.asked) == 2


async def test_an_order_passes_the_open_window_and_ends_at_my_turn(autojump_clock):
    async with serving() as site:
        ada, bob = await site.pair()
        await ada.ask("pass_until", "passing", until=[], keep=True)
        await ada.choose("play")
        await bob.settle()
        assert await bob.refused("pass_until", until=["lunch"]) == "bad_value"
        await bob.ask("pass_until", "passing", until=["my_turn"], decision=bob.decision["id"])
        await ada.settle()
        await ada.choose("end_turn")
        heard = await bob.settle()
        assert {"type": "passing"} in heard
        assert [each["decision"]["kind"] for each in heard if "decision" in each] == ["main"]


async def test_the_newest_connection_wins_and_gets_only_what_it_missed(autojump_clock):
    async with serving() as site:
        ada, _ = await site.pair()
        seen = len(ada.events)
        await ada.choose("play")
        new = await site.raw()
        assert (await new.ask("rejoin", "start", token=ada.token, game=1, since=seen))["since"] == seen
        await new.until("update")
        assert (new.events, new.view, new.decision) == (ada.events[seen:], ada.view, ada.decision)
        assert await ada.last_words() == "replaced"


async def test_a_join_that_waited_for_the_disk_takes_no_seat_from_a_later_one(autojump_clock):
    class SlowDisk(Notebook):
        async def keep(self, key, document):
            await trio.sleep(5)

    async with serving(journal=SlowDisk()) as site:
        old, new = await site.raw(), await site.raw()
        await old.send("join", table="t", token="k" * 22)
        await trio.sleep(1)
        await new.ask("join", "seated", table="t", token="k" * 22)
        await trio.sleep(5)
        await new.ask("ping", "pong")
        assert await old.last_words() == "replaced"


@pytest.mark.parametrize("claim", [{"game": 2, "since": 3}, {"game": 1, "since": 999}, {"game": 1, "since": -1}])
async def test_a_count_of_events_that_is_not_this_games_gets_them_all(claim, autojump_clock):
    async with serving() as site:
        ada, _ = await site.pair()
        new = await site.raw()
        await new.ask("rejoin", "update", token=ada.token, **claim)
        assert new.events == ada.events


async def test_saying_join_again_with_ones_own_token_takes_no_second_seat(autojump_clock):
    async with serving() as site:
        for _ in range(2):
            assert (await (await site.raw()).ask("join", "seated", table="t", token="k" * 22))["seat"] == 0


async def test_a_silent_client_is_pinged_and_then_dropped(autojump_clock):
    async with serving() as site:
        raw = await site.raw()
        with trio.move_on_after(100):
            await raw.until("never")
        assert sum(b"ping" in payload for payload in raw.payloads) in (9, 10)
        began = trio.current_time()
        assert await raw.last_words() == "timeout"
        assert 20 <= trio.current_time() - began <= 31


async def test_a_player_who_never_returns_loses_and_the_table_is_freed(autojump_clock):
    async with serving(grace=60) as site:
        ada, bob = await site.pair()
        bob.link.cut()
        began = trio.current_time()
        assert [each["present"] for each in (await ada.until("table"))["table"]["players"]].count(False) == 1
        result = await ada.result()
        assert (result["reason"], result["winner"]) == ("abandoned", ada.view["seat"])
        assert 60 <= trio.current_time() - began <= 61
        late = await site.raw()
        await late.send("rejoin", token=bob.token)
        assert await late.result() == result
        ada.link.cut()
        late.link.cut()
        await trio.sleep(62)
        assert await (await site.raw()).refused("rejoin", token=bob.token) == "bad_token"


async def test_a_client_whose_line_keeps_breaking_plays_the_same_game(autojump_clock):
    async def game(every):
        actor = Recorder(seed=1)
        async with serving() as site, site.client() as ada, site.client() as bob:
            site.beside((await ada.join(table="t")).play, Recorder(seed=2))

            def pick(view, decision, choose=actor.pick):
                if decision.id % every == 0:
                    for link in site.links[-2:]:
                        link.cut()
                return choose(view, decision)

            actor.pick = pick
            await bob.play(actor, table="t")
        return actor.asked, actor.events, len(site.links)

    *steady, links = await game(10_000)
    *broken, more_links = await game(2)
    assert broken == steady
    assert more_links > links + 10


async def test_a_client_notices_a_line_that_has_gone_quiet(autojump_clock):
    async with serving() as site, site.client() as client:
        seat = await client.open()
        await seat.receive()

        async def lose(payloads):
            pass

        site.links[0].send, site.links[0].receive = lose, trio.sleep_forever
        await until(seat, lambda each: not each.connected)
        assert (await until(seat, lambda each: each.connected)).table.players[0].present


async def test_a_client_keeps_trying_with_backoff_and_then_gives_up(autojump_clock):
    async with serving() as site:
        tries, dial = [], site.dial

        async def counted():
            tries.append(trio.current_time())
            return await dial()

        site.dial = counted
        async with site.client() as client:
            seat = await client.open()
            site.server = None
            site.links[0].cut()
            with pytest.raises(ConnectionLost, match="not back within 120 seconds"):
                await until(seat, lambda each: False)
            with pytest.raises(ConnectionLost):
                await client.tables()
    assert tries[1] - tries[0] < 0.2
    assert tries[-1] - tries[0] > 115
    assert len(tries) < 100


async def test_a_replaced_client_does_not_fight_for_the_seat(autojump_clock):
    async with serving() as site, site.client() as old, site.client() as new:
        seat = await old.open()
        await new.rejoin(seat.token)
        with pytest.raises(ProtocolError) as lost:
            await until(seat, lambda each: False)
        assert lost.value.code == "replaced"


async def test_nobody_hears_of_a_choice_until_it_is_recorded(autojump_clock):
    journal = Notebook()
    async with serving(journal=journal, clock=Clock(total=10), limits=PATIENT) as site:
        ada, bob = await site.pair()
        journal.full = True
        assert await ada.refused("choose", decision=1, option=0) == "storage"
        await trio.sleep(100)
        assert [each["code"] for each in await bob.settle()] == ["storage"]
        assert await ada.settle() == []
        journal.full = False
        assert (await ada.until("update"))["clocks"] == [10, 10]
        assert [move.option.kind for move in journal.made[1]] == ["end_turn"]


async def test_after_a_restart_a_game_has_its_view_ids_clocks_and_password(autojump_clock):
    journal = Notebook()
    async with serving(journal=journal, clock=Clock(total=25)) as site:
        ada, _ = await site.pair(password="sesame")
        await trio.sleep(5)
        await ada.choose("recycle")
        clocks = (await ada.ask("back", "update", decision=2))["clocks"]
    async with serving(journal=journal) as site:
        await trio.sleep(100)
        new = await site.raw()
        assert await new.refused("watch", table="t") == "bad_password"
        assert (await new.ask("rejoin", "update", token=ada.token))["clocks"] == clocks
        assert (new.view, new.decision, new.events) == (ada.view, ada.decision, ada.events)
        await new.send("back", decision=2)
        assert await new.settle() == []


async def test_a_game_that_does_not_replay_is_aborted_and_the_rest_go_on(autojump_clock):
    journal = Notebook()
    async with serving(journal=journal) as site:
        await site.pair("broken")
        await site.pair("sound")
    journal.made[1] = [Move(seat, "choose", st.Option(kind="cheat")) for seat in (0, 1)]
    async with serving(journal=journal) as site:
        assert [table.name for table in site.server.tables()] == ["sound"]
    assert journal.status == {1: "aborted", 2: "playing"}


async def test_a_result_can_be_learnt_after_a_restart(autojump_clock):
    journal = Notebook()
    async with serving(journal=journal) as site:
        ada, bob = await site.pair()
        await ada.send("concede")
        result = await ada.result()
    async with serving(journal=journal) as site:
        late = await site.raw()
        await late.send("rejoin", token=bob.token)
        assert await late.result() == result
        assert site.server.tables() == []


async def test_clients_ride_out_restarts_while_waiting_and_while_playing(autojump_clock):
    journal, actors = Notebook(), [Recorder(seed=1), Recorder(seed=2)]
    async with serving() as front:

        async def play(actor, delay):
            await trio.sleep(delay)
            async with front.client() as client:
                await client.play(actor, table="t")

        async def restart_often():
            while True:
                async with serving(journal=journal) as site:
                    front.server, front.nursery = site.server, site.nursery
                    journal.crash = trio.Event()
                    with trio.move_on_after(10):
                        await journal.crash.wait()
                    front.server = None
                restarts.append(trio.current_time())

        restarts = []
        front.nursery.start_soon(restart_often)
        async with trio.open_nursery() as players:
            players.start_soon(play, actors[0], 1)
            players.start_soon(play, actors[1], 15)
    assert len(restarts) > 3
    twins = [Recorder(seed=1), Recorder(seed=2)]
    await st.play(twins, [GRUNTS, GRUNTS], seed=1, rules=SHORT)
    assert [(each.asked, each.events) for each in actors] == [(each.asked, each.events) for each in twins]


async def test_a_connection_that_never_says_hello_is_dropped(autojump_clock):
    async with serving() as site:
        assert await Raw(await site.dial()).last_words() == "timeout"
        assert 10 <= trio.current_time() <= 11


async def test_what_a_player_sent_before_leaving_is_done_first(autojump_clock):
    journal = Notebook()
    async with serving(journal=journal) as site:
        ada, bob = await site.pair()
        await ada.send("choose", decision=1, option=0)
        await ada.send("concede", forfeit=True)
        await ada.send("leave")
        assert (await bob.result())["reason"] == "forfeit"
    assert [move.kind for move in journal.made[1]] == ["choose", "concede"]
