"""Three to ten at a server's table: gathering, leaving, standing orders and playing again."""

import random

import pytest
import trio
from support.wire import NAMES, Notebook, deck, serving, settle

import supertrooper as st
from supertrooper.net import Clock, Limits

PATIENT = Limits(heartbeat=10_000)
SEATS = {"features": ["seats"]}


def asked(raws):
    [raw] = [raw for raw in raws if raw.decision]
    return raw


async def test_a_client_that_knows_only_two_seats_sees_a_larger_table_and_is_told_why_it_cannot_come(tmp_path):
    async with serving(data=tmp_path) as site:
        old = await site.raw()
        assert await old.refused("join", seats=3) == "needs_feature"
        first = await site.raw(**SEATS)
        await first.ask("open", "seated", table="waiting", seats=3)
        raws = await site.crowd(3, table="over")
        for raw in raws[:2]:
            await raw.send("concede")
        await raws[2].result()

        assert [(each["name"], each["seats"]) for each in (await old.ask("list_tables", "tables"))["tables"]] == [
            ("waiting", 3)
        ]
        assert await old.refused("join", table="waiting") == "needs_feature"
        assert await old.refused("watch", table="waiting") == "needs_feature"
        assert await old.refused("rejoin", token=first.token) == "needs_feature"
        assert await old.refused("get_replay", game=1) == "needs_feature"
        assert len(site.server.tables()[0].players) == 1
        assert await first.refused("get_replay", game=1, seat=3) == "bad_value"
        assert len((await first.ask("get_replay", "frames", game=1, seat=2))["frames"][0]["players"]) == 3


@pytest.mark.parametrize("seats", [-1, 1, 11])
async def test_a_table_has_two_to_ten_seats(seats):
    async with serving() as site:
        assert await (await site.raw(**SEATS)).refused("open", seats=seats) == "bad_value"


async def test_a_seat_that_is_left_before_the_game_goes_to_the_next_comer_and_the_others_keep_theirs(autojump_clock):
    async with serving(grace=60, limits=PATIENT) as site:
        ada, bob, cid, dot, eve, fay = raws = [await site.raw(name, **SEATS) for name in NAMES[:6]]
        for raw in raws[:3]:
            await raw.ask("join", "seated", table="t", seats=4)
        await ada.ask("leave", "left")
        cid.link.cut()
        await trio.sleep(30)
        assert site.server.tables()[0].free == 2
        await trio.sleep(32)
        assert site.server.tables()[0].free == 3
        assert await ada.refused("rejoin", token=ada.token) == "bad_token"

        seats = [(await raw.ask("join", "seated", table="t"))["seat"] for raw in (dot, eve, fay)]

        await bob.until("update")
        assert (seats, bob.view["seat"]) == ([0, 2, 3], 1)
        assert [each["name"] for each in bob.table["players"]] == ["Dot", "Bob", "Eve", "Fay"]


async def test_players_are_paired_only_with_those_who_want_as_many_seats():
    async with serving() as site:
        tables = [
            (await (await site.raw("Ada", **SEATS)).ask("join", "seated", seats=seats))["table"]
            for seats in (3, 2, 3, 3, 2, 3)
        ]
        assert tables == ["table-1", "table-2", "table-1", "table-1", "table-2", "table-3"]
        assert [each.name for each in site.server.tables()[0].players] == ["Ada", "Ada (2)", "Ada (3)"]


async def test_whoever_runs_out_of_time_or_stays_away_is_the_only_one_out_and_may_watch(autojump_clock):
    async with serving(clock=Clock(decision=100), grace=30, limits=PATIENT) as site:
        raws = await site.crowd(4)
        slow = asked(raws)
        absent, quitter, last = (raws[(slow.seat + step) % 4] for step in (1, 2, 3))
        absent.link.cut()
        await trio.sleep(101)
        await settle([slow, quitter, last])

        assert [last.view["players"][raw.seat].get("left") for raw in (slow, absent, quitter)] == [
            "timeout",
            "abandoned",
            None,
        ]
        assert (slow.decision, last.view["result"]) == (None, None)
        await quitter.send("concede")
        result = await slow.result()
        assert [result["places"][raw.seat] for raw in (last, quitter, slow, absent)] == [1, 2, 3, 4]


async def test_another_players_leaving_neither_stops_nor_refills_my_clock(autojump_clock):
    async with serving(clock=Clock(decision=10), limits=PATIENT) as site:
        raws = await site.crowd(3)
        thinker = asked(raws)
        old = thinker.decision["id"]
        await trio.sleep(6)
        await raws[thinker.seat - 1].send("concede")

        assert (await thinker.until("update"))["time_left"] == 4
        assert await thinker.refused("choose", decision=old, option=0) == "stale"
        assert (await thinker.choose())["time_left"] == 10


async def test_a_rematch_needs_everybody_and_the_last_place_starts_it(autojump_clock):
    async with serving() as site:
        raws = await site.crowd(3)
        for raw in (raws[1], raws[0]):
            await raw.ask("concede", "update")
        await raws[2].result()
        for raw in raws[:2]:
            await raw.send("rematch")
        await settle(raws)
        raws[0].link.cut()
        await settle(raws[1:])
        await raws[2].send("rematch")
        await settle(raws[1:])
        assert [each.get("rematch") for each in raws[1].table["players"]] == [True] * 3
        assert raws[1].table["state"] == "over"  # until the first is back

        await (await site.raw(**SEATS)).ask("rejoin", "seated", token=raws[0].token)

        await raws[1].until("start")
        await raws[1].until("update")
        assert (raws[1].view["active"], raws[1].view["result"]) == (1, None)


async def test_an_order_for_attacks_stops_only_at_one_on_me(autojump_clock):
    async with serving(rules=st.Rules(min_deck=1, first_attack_turn=1)) as site:
        raws = await site.crowd(3)
        attacker = asked(raws)
        for raw in raws:
            await raw.ask("pass_until", "passing", until=["attack"], keep=True)
        await attacker.choose("play")
        await attacker.choose("attack")
        victim = attacker.decision["options"][0]["seat"]
        await attacker.choose("direct")

        windows = []
        while await settle(raws) and (raw := asked(raws)).decision["kind"] == "priority":
            windows.append(raw.seat)
            await raw.choose()
        assert set(windows) == {victim}


async def test_an_order_can_stop_at_an_opponents_mining(autojump_clock):
    async with serving() as site:
        ada, bob = await site.pair()
        await ada.ask("pass_until", "passing", until=["enemy_move"], keep=True)
        await bob.ask("pass_until", "passing", until=["enemy_move"], keep=True)
        await ada.choose("play")
        assert ada.decision["kind"] == "main"
        await ada.choose("mine")
        await bob.settle()
        assert (bob.decision["kind"], bob.view["queue"][-1]["kind"]) == ("priority", "mine")


async def test_people_and_hosted_bots_share_a_table_and_the_bots_play_on_while_somebody_watches():
    async with serving(bots=["random"], rules=st.Rules(min_deck=1, max_turns=2)) as site:
        ada, bob = await site.raw("Ada", **SEATS), await site.raw("Bob", **SEATS)
        assert await ada.refused("open", seats=2, bots=[{"name": "random"}] * 2) == "bad_value"
        await ada.ask("open", "seated", table="t", seats=4, bots=[{"name": "random"}] * 2)
        await bob.ask("join", "update", table="t")
        assert [each["name"] for each in bob.table["players"]] == ["Ada", "random", "random (2)", "Bob"]
        await ada.ask("leave", "left")
        await bob.send("concede")

        result = await bob.result()

        assert (result["reason"], result["turns"]) == ("turn_limit", 4)


@pytest.mark.parametrize("seed", range(16))
async def test_whoever_leaves_whenever_nobody_is_left_waiting_and_all_see_the_game_that_was_stored(
    seed, autojump_clock
):
    chance, journal = random.Random(seed), Notebook()
    seats = 3 + seed % 8
    clock = Clock(window=chance.choice([0, 1]), total=chance.choice([None, 9000]))
    decks = [{"cards": deck(grunt=9, windfall=5, veto=5).counts}] * seats
    async with serving(journal=journal, clock=clock, limits=PATIENT, rules=st.Rules(min_deck=1, max_turns=2)) as site:
        raws, out = await site.crowd(seats, decks=decks), set()
        for raw in raws:
            until = chance.sample(["enemy_card", "attack", "turn_end"], chance.randrange(2))
            await raw.ask("pass_until", "passing", until=until, keep=True)
        silences = 0
        while not raws[0].view["result"]:
            waiting = [raw for raw in raws if raw.decision]
            assert not out & set(waiting)
            silences = 0 if waiting else silences + 1  # A pass by order is being held, or one that was sent.
            assert silences < 10 * seats
            if chance.random() < 0.06:
                out.add(leaver := chance.choice([raw for raw in raws if raw not in out]))
                await leaver.send("concede")
            elif waiting:
                [raw] = waiting
                option = chance.randrange(len(raw.decision["options"]))
                await raw.send("choose", decision=raw.decision["id"], option=option)
                raw.decision = None
            await trio.sleep(chance.choice([0, 1]) if waiting else 1)
            for heard in await settle(raws):
                assert "error" not in [each["type"] for each in heard]

    game = journal.setups[1].game(journal.made[1])
    for raw in raws:
        assert (raw.view, raw.events) == (st.to_data(game.view(raw.seat)), st.to_data(game.events(raw.seat)))
