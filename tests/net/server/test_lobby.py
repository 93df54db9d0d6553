"""Opening, joining, pairing, watching and playing again."""

import logging

import pytest
import trio
from support.wire import GRUNTS, SHORT, deck, passive, serving, until

import supertrooper as st
from supertrooper.net import Clock, DeckChoice, Limits, ProtocolError, TableClosed


async def test_a_table_is_listed_while_it_waits_and_plays():
    async with serving() as site, site.client("Ada") as ada, site.client("Ada") as twin:
        seat = await ada.open(table="Friday", clock=Clock(total=600), password="sesame")
        [table] = await twin.tables()
        assert (table.name, table.state, table.locked, table.clock.total) == ("Friday", "waiting", True, 600)
        await twin.join(table="FRIDAY", password="sesame")
        assert (await until(seat, lambda each: each.view)).names == ("Ada", "Ada (2)")
        assert [table.state for table in await twin.tables()] == ["playing"]
        await seat.concede()
        assert (await until(seat, lambda each: each.table.state == "over")).view.result.winner == 1
        assert await twin.tables() == []


async def test_many_tables_are_listed_in_pieces():
    async with serving() as site, site.client() as client:
        for _ in range(60):
            await (await site.raw()).ask("open", "seated")
        assert [table.name for table in await client.tables()] == [f"table-{n + 1}" for n in range(60)]


async def test_each_refusal_has_its_code_and_costs_nothing():
    async with serving() as site:
        await site.pair("full")
        await (await site.raw()).ask("open", "seated", table="locked", password="sesame")
        eve = await site.raw()
        for code, type, fields in [
            ("table_full", "join", {"table": "full"}),
            ("table_exists", "open", {"table": "Full"}),
            ("bad_password", "join", {"table": "locked"}),
            ("bad_password", "watch", {"table": "locked", "password": "guess"}),
            ("no_table", "watch", {"table": "none"}),
            ("bad_name", "join", {"table": "\x1b[31m"}),
            ("bad_name", "hello", {"version": 1, "name": "x" * 41}),
            ("bad_value", "join", {"token": "short"}),
            ("bad_value", "join", {"rules": {"goal": -1}}),
            ("bad_token", "rejoin", {"token": "x" * 32}),
            ("no_bot", "open", {"bot": "os:getcwd"}),
            ("no_replay", "get_replay", {"game": 1}),
            ("wrong_state", "concede", {}),
            ("unknown_type", "dance", {}),
        ]:
            assert await eve.refused(type, **fields) == code
        assert [table.name for table in site.server.tables()] == ["full", "locked"]
        assert (await eve.ask("join", "seated", table="locked", password="sesame"))["seat"] == 1


async def test_players_are_paired_with_the_next_who_asks_the_same():
    async with serving() as site:
        await (await site.raw()).ask("open", "seated")
        gone = await site.raw()
        await gone.ask("join", "seated")
        gone.link.cut()
        await trio.testing.wait_all_tasks_blocked()
        asks = [{}, {"clock": {"total": 60}}, {"password": "x"}, {}, {"password": "x"}, {"clock": {"total": 60}}]
        seats = [await (await site.raw()).ask("join", "seated", **ask) for ask in asks]
        assert [each["seat"] for each in seats] == [0, 0, 0, 1, 1, 1]
        assert [seats[at]["table"] for at in (3, 5, 4)] == [each["table"] for each in seats[:3]]


@pytest.mark.parametrize(
    "choice", [GRUNTS, "Grunts", {"wire:grunt": 20}, DeckChoice(text="# mine\n19x grunt\nPěšák"), None], ids=repr
)
async def test_a_deck_can_be_the_servers_or_ones_own(choice):
    async with serving() as site, site.client() as client:
        assert await client.check_deck(choice) == GRUNTS


@pytest.mark.parametrize(
    ("choice", "says"),
    [
        ("nothing", "it has grunts"),
        ({"wire:dragon": 1}, "no card 'wire:dragon'"),
        ({"wire:grunt": 2**50}, "at most 1000"),
        ({"wire:grunt": 5, "wire:giant": -1}, "below 0"),
        ({}, "needs at least 1"),
        (DeckChoice(text="3 Grunt\n2 Gaint\x1b[2J"), "2"),
        (DeckChoice(text="3 Grunt\n2 Gaint"), "deck:2.*Giant"),
    ],
    ids=repr,
)
async def test_a_bad_deck_is_refused_with_its_cause(choice, says):
    async with serving() as site, site.client() as client:
        with pytest.raises(ProtocolError, match=says) as refusal:
            await client.join(choice)
        assert refusal.value.code == "bad_deck"
        assert "\x1b" not in str(refusal.value)
        assert await client.tables() == []


async def test_a_deck_is_checked_by_the_rules_of_the_table_that_it_joins():
    async with serving() as site, site.client() as ada, site.client() as bob:
        await ada.open(deck(grunt=2), table="t", rules=st.Rules(min_deck=1, max_copies=2))
        with pytest.raises(ProtocolError, match="20 copies"):
            await bob.join(GRUNTS, table="t", rules=SHORT)


async def test_the_server_never_opens_a_path_that_a_client_names(tmp_path):
    (tmp_path / "deck.txt").write_text("20 Grunt")
    (tmp_path / "set.toml").write_text('format = 1\nid = "x"\n[[card]]\nid = "moon"\nname = "Moon"\ntype = "zone"')
    async with serving() as site, site.client() as client:
        for choice in (str(tmp_path / "deck.txt"), DeckChoice(text=f"cards: {tmp_path / 'set.toml'}\n20 Moon")):
            with pytest.raises(ProtocolError):
                await client.check_deck(choice)


@pytest.mark.parametrize("loser", [0, 1])
async def test_the_loser_starts_a_rematch(loser):
    async with serving() as site, site.client() as ada, site.client() as bob, site.client() as eve:
        seats = [await ada.join(table="t"), await bob.join(table="t"), await eve.watch("t")]
        await until(seats[loser], lambda each: each.view)
        await seats[loser].concede()
        for seat in seats:
            over = await until(seat, lambda each: each.table.state == "over")
            assert over.view.result.reason == "concession"
        await seats[0].rematch()
        await until(seats[1], lambda each: each.table.players[0].rematch)
        await seats[1].rematch()
        for seat in seats:
            again = await until(seat, lambda each: each.game == 2)
            assert (again.view.active, again.view.result, again.events[0].number) == (loser, None, 0)


async def test_leaving_concedes_and_the_last_to_leave_frees_the_table():
    async with serving() as site, site.client() as eve:
        ada, bob = await site.pair()
        watching = await eve.watch("t")
        await ada.ask("leave", "left")
        assert (await bob.result())["reason"] == "concession"
        assert await bob.refused("rematch") == "wrong_state"
        assert await ada.refused("rejoin", token=ada.token) == "bad_token"
        await bob.ask("leave", "left")
        assert [each async for each in watching][-1].view.result.reason == "concession"
        with pytest.raises(TableClosed):
            await watching.receive()
        assert await bob.refused("watch", table="t") == "no_table"


async def test_clients_play_game_after_game_under_one_name():
    results = []

    async def play_twice(client):
        for _ in range(2):
            results.append(await client.play(passive, table="friday"))

    async with serving() as site, site.client() as ada, site.client() as bob, trio.open_nursery() as nursery:
        nursery.start_soon(play_twice, ada)
        nursery.start_soon(play_twice, bob)
    assert [result.reason for result in results] == ["turn_limit"] * 4


async def test_at_the_limit_only_tables_that_nobody_is_at_make_way():
    async with serving(limits=Limits(tables=2, watchers=1)) as site:
        await site.pair()
        ada, bob = await site.raw(), await site.raw()
        await ada.ask("open", "seated")
        assert await bob.refused("open") == "too_many_tables"
        ada.link.cut()
        await bob.settle()
        await bob.ask("open", "seated")
        await (await site.raw()).ask("watch", "seated", table="t")
        assert await (await site.raw()).refused("watch", table="t") == "table_full"


async def test_the_log_tells_of_joins_and_results_but_no_secrets(caplog):
    caplog.set_level(logging.INFO, "supertrooper.server")
    async with serving(seed=987654321) as site:
        ada, bob = await site.pair(password="sesame")
        await ada.send("concede")
        await bob.result()
    assert 'Ada (local) sits down at table "t"' in caplog.text
    assert "wins (concession" in caplog.text
    assert not any(secret in caplog.text for secret in ("sesame", ada.token, bob.token, "987654321", "grunt"))


async def test_finished_games_can_be_listed_and_fetched(tmp_path):
    async with serving(data=tmp_path) as site:
        ada, bob = await site.pair(password="sesame")
        eve = await site.raw(features=["text"])
        assert await eve.refused("get_replay", game=1, password="sesame") == "no_replay"
        await ada.choose("play")
        await ada.send("concede")
        result = await bob.result()
        [listed] = (await eve.ask("list_replays", "replays"))["replays"]
        assert (listed["game"], listed["winner"], listed["locked"]) == (1, result["winner"], True)
        assert await eve.refused("get_replay", game=1) == "bad_password"
        frames = (await eve.ask("get_replay", "frames", game=1, seat=bob.view["seat"], password="sesame"))["frames"]
        assert [event for frame in frames for event in frame["events"]] == bob.events
        assert frames[-1]["view"]["result"] == result


async def test_a_join_that_wants_an_existing_table_opens_none():
    async with serving() as site:
        ada, bob = await site.pair("over")
        await ada.send("concede")
        await bob.result()
        eve = await site.raw()
        for table in ("over", "never", None):
            assert await eve.refused("join", table=table, existing=True) == "no_table"
        assert site.server.tables() == []


async def test_a_waiting_table_is_the_same_after_a_restart_and_one_that_was_left_is_gone(tmp_path):
    async with serving(data=tmp_path) as site:
        quitter, ada, in_line = [await site.raw("Ada") for _ in range(3)]
        await quitter.ask("open", "seated")
        await ada.ask("open", "table", deck={"cards": {"wire:giant": 9}}, password="sesame", clock={"total": 60})
        await in_line.ask("join", "seated")
        await quitter.ask("leave", "left")
        await site.pair("begun")
    async with serving(data=tmp_path) as site:
        assert {table.name: table.state for table in site.server.tables()} == {"begun": "playing", "table-2": "waiting"}
        back, bob = await site.raw(), await site.raw()
        await back.ask("rejoin", "table", token=ada.token)
        assert back.table == ada.table
        assert await bob.refused("join", table="table-2") == "bad_password"
        await bob.ask("join", "seated", table="table-2", password="sesame")
        await back.until("update")
        assert back.view["players"][0]["deck_list"] == ["wire:giant"] * 9


async def test_tokens_can_be_looked_up_without_taking_their_seats():
    async with serving() as site:
        ada, bob = await site.pair()
        await bob.ask("leave", "left")
        await ada.result()
        await ada.settle()
        [found] = (await bob.ask("find_seats", "seats", tokens=[bob.token, ada.token, "x"]))["seats"]
        assert (found["token"], found["seat"], found["table"]["name"]) == (ada.token, ada.seat, "t")
        assert await ada.settle() == []


async def test_a_draft_is_read_back_with_its_faults():
    async with serving() as site:
        raw = await site.raw()
        for _ in range(100):
            found = await raw.ask("check_deck", "deck", deck={"cards": {"wire:grunt": 3}}, rules={}, draft=True)
        assert (found["cards"], found["faults"]) == ({"wire:grunt": 3}, ["it has 3 cards, and needs at least 54"])
