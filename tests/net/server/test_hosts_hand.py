"""What a host can do from Python: news, reserved tables, rulings, kicks and announcements."""

import pytest
import trio
from support.wire import GRUNTS, POOL, SHORT, Notebook, deck, serving, settle

import supertrooper as st
from supertrooper.net import Clock, Limits

PATIENT = Limits(heartbeat=10_000)
TOKENS = ["a" * 22, "b" * 22]


async def sit(site, table, **join):
    raws = [await site.raw(features=["seats"]) for _ in table.tokens]
    for raw, token in zip(raws, table.tokens, strict=True):
        await raw.ask("join", "seated", table=table.name, token=token, **join)
    for raw in raws:
        await raw.until("update")
    return raws


async def test_news_that_nobody_reads_for_a_while_misses_no_game_and_holds_none_up(autojump_clock):
    async with serving() as site, site.server.news() as news:
        for number in range(60):
            ada, bob = await site.pair(f"t{number}")
            await ada.ask("leave", "left")
            await bob.result()
            bob.link.cut()
        await trio.sleep(1)
        items = [await anext(news) for _ in range(60 * 6)]

    assert [item.kind for item in items] == ["joined", "joined", "started", "left", "finished", "away"] * 60
    assert [(item.table, item.game) for item in items[4::6]] == [(f"t{n}", n + 1) for n in range(60)]
    assert (items[1].player, items[1].seat, items[4].names) == ("Bob", 1, ("Ada", "Bob"))
    assert (items[4].result.reason, items[4].result.winner) == ("concession", 1 - items[3].seat)


async def test_readers_and_waiters_outside_the_block_are_told_that_the_server_has_stopped():
    async def read(server, task_status):
        async with server.news() as news:
            task_status.started()
            assert [item async for item in news] == []

    async with trio.open_nursery() as nursery, serving() as site:
        await nursery.start(read, site.server)
        table = await site.server.open_table("t", ["Ada", "Bo"])
    with pytest.raises(st.SupertrooperError, match="has closed"):
        await table.wait()


async def test_a_reserved_table_waits_for_all_its_players_with_no_clock_or_grace(autojump_clock):
    async with serving(grace=10, limits=PATIENT) as site:
        table = await site.server.open_table("final", players=["Ada", "Bo"], first=1, clock=Clock(total=5))
        early, stranger = await site.raw("somebody"), await site.raw()
        await early.ask("join", "seated", table="final", token=table.tokens[1], deck={"cards": {"wire:giant": 9}})
        await early.ask("leave", "left")
        assert await stranger.refused("join", table="final", token="x" * 22) == "table_reserved"
        await stranger.ask("watch", "seated", table="final")
        await trio.sleep(1000)
        assert (table.info.state, table.game, table.info.free) == ("waiting", None, 0)

        ada, bo = await sit(site, table)

        assert [each["name"] for each in ada.table["players"]] == ["Ada", "Bo"]
        assert (bo.view["active"], bo.update["clocks"]) == (1, [5, 5])
        assert (ada.view["players"][0]["deck_list"][0], bo.view["players"][1]["deck_list"][0]) == (
            "wire:grunt",
            "wire:giant",
        )
        assert ((await table.wait()).reason, table.result.winner) == ("timeout", 0)


async def test_a_deck_that_the_host_gave_is_played_whatever_the_player_brings():
    async with serving() as site:
        table = await site.server.open_table("t", ["Ada", "Bo", "Cy"], decks=[deck(giant=9), "grunts", None])
        raws = await sit(site, table, deck={"cards": {"wire:veto": 9}})
        decks = [raw.view["players"][raw.seat]["deck_list"][0] for raw in raws]
        assert decks == ["wire:giant", "wire:grunt", "wire:veto"]


async def test_each_seat_has_a_link_once_there_is_a_page():
    async with serving() as site:
        table = await site.server.open_table("the final", ["Ada", "Bo"], tokens=TOKENS)
        assert table.links == ()
        site.server.page = "https://club.example/"
        assert table.links == tuple(f"https://club.example/#table=the+final&token={token}" for token in TOKENS)


async def test_saying_open_table_again_after_restarts_finds_it_waiting_playing_and_finished(tmp_path):
    async def reopen(site):
        return await site.server.open_table("final", ["Ada", "Bo"], first=1, password="sesame", tokens=TOKENS)

    async with serving(data=tmp_path) as site:
        await reopen(site)
        await (await site.raw()).ask("join", "seated", token=TOKENS[0], deck={"cards": {"wire:giant": 9}})
    async with serving(data=tmp_path) as site:
        assert [(each.name, each.reserved, each.locked) for each in site.server.tables()] == [("final", True, True)]
        ada, _ = await sit(site, await reopen(site))
        assert (ada.view["active"], ada.view["players"][0]["deck_list"]) == (1, ["wire:giant"] * 9)
    async with serving(data=tmp_path) as site:
        assert [each.state for each in site.server.tables()] == ["playing"]
        result = await (await reopen(site)).end(winner=0)
    async with serving(data=tmp_path) as site:
        assert site.server.tables() == []
        table = await reopen(site)
        assert (await table.wait(), table.game) == (result, 1)
    assert not any(token.encode() in file.read_bytes() for token in TOKENS for file in tmp_path.iterdir())


async def test_a_table_can_begin_in_the_middle_of_a_game_with_its_own_cards_even_after_a_restart(tmp_path):
    game = st.Game([st.load_deck("krite"), st.load_deck("forest")], seed=5)
    for _ in range(30):
        game.choose(game.decision.options[-1])
    async with serving(data=tmp_path) as site:
        table = await site.server.open_table("t", ["Ada", "Bo"], game=game)
    async with serving(data=tmp_path) as site:
        raws = await sit(site, table)
        assert [raw.view for raw in raws] == [st.to_data(game.view(seat)) for seat in (0, 1)]
        assert site.server.table("T").replay().game_at().view(0) == game.view(0)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"players": ["Ada"]}, "2 to 10"),
        ({"players": "Bo"}, "2 to 10"),
        ({"players": ["Ada", "\x1b"]}, "printable"),
        ({"players": ["Ada", 7]}, "strings"),
        ({"name": "Taken"}, "already"),
        ({"first": 2}, "from 0 to 1"),
        ({"decks": [GRUNTS]}, "as many decks"),
        ({"decks": [GRUNTS, "krite"]}, "no deck 'krite'"),
        ({"decks": [GRUNTS, deck()]}, "can't be played"),
        ({"rules": {"goal": 3}}, "must be a Rules"),
        ({"tokens": ["a" * 22, "short"]}, "22 to 128"),
        ({"tokens": [TOKENS[0], "c" * 22]}, "another table"),
        ({"game": st.Game([GRUNTS] * 3, rules=SHORT)}, "of 2 seats"),
        ({"game": st.Game([GRUNTS] * 2, rules=SHORT), "first": 0}, "its own decks"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
async def test_a_table_that_cannot_be_reserved_says_why_and_leaves_nothing(arguments, says):
    async with serving() as site:
        await site.server.open_table("taken", ["Ada", "Bo"], tokens=TOKENS)
        with pytest.raises(st.InputError, match=says):
            await site.server.open_table(**{"name": "t", "players": ["Ada", "Bo"]} | arguments)
        assert len(site.server.tables()) == 1


async def test_a_table_that_cannot_be_stored_is_not_reserved():
    journal = Notebook()
    async with serving(journal=journal) as site:
        journal.full = True
        with pytest.raises(st.SupertrooperError, match="full"):
            await site.server.open_table("t", ["Ada", "Bo"])
        assert site.server.tables() == []


@pytest.mark.parametrize("winner", [0, 1, None])
async def test_a_ruling_ends_any_game_and_its_replay_verifies(winner):
    async with serving() as site:
        ada, _ = await site.pair()
        await ada.choose("recycle")
        table = site.server.table("t")

        result = await table.end(winner)

        assert (result.winner, result.reason) == (winner, "adjudication")
        assert await ada.result() == st.to_data(result)
        assert await table.end(0) == result
        table.replay().verify()


async def test_a_player_who_has_left_cannot_be_awarded_the_game():
    async with serving() as site:
        raws = await site.crowd(3)
        await raws[0].ask("concede", "update")
        with pytest.raises(st.InputError, match="Ada has left"):
            await site.server.table("t").end(0)
        again = await site.server.open_table("again", list("ABC"), game=site.server.table("t").replay().game_at())
        with pytest.raises(st.InputError, match="A has left"):
            await again.end(0)


async def test_a_no_show_can_be_ruled_on_and_has_a_game_in_the_journal(autojump_clock):
    journal = Notebook()
    async with serving(journal=journal) as site:
        table = await site.server.open_table("t", ["Ada", "Bo"])
        bo = await site.raw()
        await bo.ask("rejoin", "seated", token=table.tokens[1])
        assert (await table.end(1)).winner == (await bo.result())["winner"] == 1
        await trio.sleep(1)
    assert (journal.status, await journal.kept()) == ({1: "finished"}, {})


async def test_ending_a_table_that_nobody_has_joined_closes_it():
    async with serving() as site:
        ada = await site.raw()
        await ada.ask("open", "seated", table="t")
        assert (await site.server.table("t").end()).turns == 0
        await ada.until("left")
        with pytest.raises(st.InputError, match="no table"):
            site.server.table("t")


async def test_a_kicked_player_is_out_for_good_and_the_others_play_on(autojump_clock):
    journal = Notebook()
    async with serving(journal=journal) as site, site.server.news() as news:
        ada, bob, _ = await site.crowd(3)
        await site.server.kick("bob")
        assert await bob.last_words() == "kicked"
        await settle([ada])
        assert (ada.view["players"][1]["left"], ada.view["result"]) == ("kicked", None)
        assert await (await site.raw(features=["seats"])).refused("rejoin", token=bob.token) == "bad_token"
        assert [((item := await anext(news)).kind, item.player) for _ in range(5)][-1] == ("kicked", "Bob")
    async with serving(journal=journal) as site:
        assert await (await site.raw(features=["seats"])).refused("rejoin", token=bob.token) == "bad_token"


async def test_a_kick_finds_spectators_and_absentees_and_spares_a_namesake():
    async with serving() as site:
        one, other = await site.crowd(2, table="one"), await site.crowd(2, table="other")
        watcher, idler = await site.raw("Eve"), await site.raw("Eve")
        await watcher.ask("watch", "seated", table="one")
        one[0].link.cut()

        await site.server.kick("Ada", table="one")
        await site.server.kick("Eve")

        assert (await one[1].result())["reason"] == "kicked"
        assert [await watcher.last_words(), await idler.last_words()] == ["kicked"] * 2
        assert await other[0].settle() == []
        with pytest.raises(st.InputError, match="nobody"):
            await site.server.kick("Eve ", table="other")


async def test_a_player_who_is_kicked_before_a_reserved_game_loses_it():
    async with serving() as site:
        table = await site.server.open_table("t", ["Ada", "Bo"])
        await site.server.kick("Bo")
        await (await site.raw()).ask("rejoin", "seated", token=table.tokens[0])
        with trio.fail_after(60):
            result = await table.wait()
        assert (result.winner, result.reason) == (0, "kicked")


async def test_an_announcement_reaches_whoever_can_show_it_as_one_harmless_line():
    async with serving() as site:
        new, old = await site.raw(features=["notices"]), await site.raw()
        await site.server.announce("Last\nround\x1b[2J")
        assert await settle([new, old]) == [[{"type": "notice", "text": "Last round?[2J"}], []]
        with pytest.raises(st.InputError):
            await site.server.announce(" ")


async def test_a_move_can_be_taken_back_with_all_its_steps_and_the_passes_after_it():
    async with serving() as site:
        ada, bob = await site.pair(decks=[{"cards": {"wire:grunt": 9, "wire:giant": 9}}] * 2)
        table, dealt = site.server.table("t"), st.to_data(ada.view)
        assert not await table.take_back(ada.seat)
        await ada.choose("play")
        await bob.until("update")
        await bob.choose()

        assert await table.take_back(ada.seat)

        await settle([ada, bob])
        assert (ada.view, ada.decision["kind"], table.game) == (dealt, "main", 2)


@pytest.mark.parametrize("decks", [[st.Deck(cards=GRUNTS.cards, pool=POOL, name="Mine"), "krite"], ("krite", GRUNTS)])
async def test_a_servers_decks_can_be_a_list(decks):
    async with st.open_server(port=0, decks=decks, bots=()) as server, st.connect(port=server.port) as client:
        assert set(client.decks) in ({"Mine", "krite"}, {"krite", "deck-2"})


@pytest.mark.parametrize("decks", ["krite", GRUNTS, [3], {"mine": "krite"}, ["krite", "krite"]], ids=type)
async def test_decks_that_are_none_are_refused_in_words(decks):
    with pytest.raises(st.InputError, match="deck"):
        async with st.open_server(port=None, decks=decks):
            pass
