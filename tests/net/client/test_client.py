"""The client at a server of this release and at one of 1.0: larger tables, replays, times, and the host's hand."""

from types import SimpleNamespace

import pytest
import trio
from attrs import evolve
from support.wire import GRUNTS, SHORT, Recorder, deck, passive, serving, until

import supertrooper as st
from supertrooper.net import Clock, ConnectionLost, ProtocolError, ThreadedClient
from supertrooper.protocol import messages


async def test_four_bots_meet_at_a_table_of_four():
    results = []

    async def play(name):
        async with site.client(name) as client:
            results.append(await client.play(Recorder(), table="big", seats=4))

    async with serving() as site, trio.open_nursery() as nursery:
        for name in "ABCD":
            nursery.start_soon(play, name)
    assert results == [results[0]] * 4
    assert len(results[0].places) == 4


async def test_a_list_of_hosted_bots_leaves_the_other_seats_to_people():
    async with serving(bots=["random"]) as site, site.client("Ada") as ada:
        with pytest.raises(st.InputError, match="one for each of the 2 bots"):
            await ada.open(vs=["random"] * 2, vs_deck=["grunts"])
        table = (await (await ada.open(vs=["random"] * 2, vs_deck="grunts", seats=4)).receive()).table
    assert ([each.bot for each in table.players], table.free) == ([False, True, True], 1)


async def test_one_hosted_bot_fills_a_table_of_four_and_plays_it_to_the_end():
    async with serving(bots=["random"]) as site, site.client("Ada") as ada:
        result = await ada.play(passive, vs="random", seats=4)
    assert len(result.places) == 4
    assert result.reason in ("reputation", "turn_limit")


async def test_a_bot_that_is_out_stops_thinking_and_still_hears_the_result(autojump_clock):
    stopped = []

    class Ponderer(Recorder):
        async def decide(self, view, decision):
            try:
                await trio.sleep_forever()
            finally:
                stopped.append(trio.current_time())

    async def unhurried(view, decision):
        await trio.sleep(0.5)
        return decision.options[0]

    async with serving(clock=Clock(decision=1)) as site, site.client() as a, site.client() as b, site.client() as c:
        for other in (b, c):
            site.beside((await other.join(table="t", seats=3)).play, unhurried)
        result = await a.play(slow := Ponderer(), table="t")
    assert (result.places[2], slow.result) == (3, result)
    assert stopped[0] < trio.current_time() - 1


async def test_a_bot_starts_again_when_the_host_takes_a_move_back():
    starts = []

    class Counting(Recorder):
        async def start(self, info):
            starts.append(len(self.events))

    async with serving() as site, site.client() as ada, site.client() as bob, trio.open_nursery() as nursery:
        table = await site.server.open_table("t", ["Ada", "Bob"], first=0)
        nursery.start_soon(lambda: bob.play(Counting(passive), table="t", token=table.tokens[1]))
        seat = await ada.join(table="t", token=table.tokens[0])
        await seat.pass_until([], keep=True)
        await until(seat, lambda each: each.decision)
        await seat.choose(0)
        await until(seat, lambda each: each.decision and each.view.turn == 3)
        assert await table.take_back(0)
        await until(seat, lambda each: each.view.turn == 1)
        assert (await seat.play(passive)).reason == "turn_limit"
    assert len(starts) == 2


async def test_replays_from_the_wire_are_those_of_the_journal(tmp_path):
    async with serving(data=tmp_path) as site, site.client("Ada") as ada, site.client("Bob") as bob:
        table = await site.server.open_table("t", ["Ada", "Bob"], password="sesame")
        site.beside((await bob.rejoin(table.tokens[1])).play, Recorder(seed=1))
        await ada.play(mine := Recorder(), token=table.tokens[0])
        [info] = await ada.replays()
        assert (info.names, await ada.replays(before=info.game)) == (("Ada", "Bob"), [])
        with pytest.raises(ProtocolError, match="password"):
            await ada.replay(info.game)
        frames, stored = await ada.replay(info.game, 0, password="sesame"), table.replay().frames(0)
    assert [event for frame in frames for event in frame.events] == mine.events
    assert frames[-1].view.result == mine.result
    assert [frame.view.players[0].hand for frame in frames] == [frame.view.players[0].hand for frame in stored]


async def test_snapshots_tell_the_time_left_and_an_absent_players_grace(monkeypatch):
    seconds = [0.0]
    monkeypatch.setattr("supertrooper.net.client.snapshot.time", SimpleNamespace(monotonic=lambda: seconds[0]))
    async with serving(clock=Clock(decision=500), grace=900) as site, site.client() as ada:
        seat = await ada.join(table="t")
        async with site.client() as bob:
            await until(await bob.join(table="t"), lambda each: each.view)
        away = await until(seat, lambda each: each.view and not each.table.players[1].present)
        seconds[0] += 100
        await site.server.announce("Later")
        later = await until(seat, lambda each: each.notices)
    assert (400 < away.time_left <= 500, 800 < away.table.players[1].grace <= 900) == (True, True)
    assert later.time_left == pytest.approx(away.time_left - 100)
    assert later.table.players[1].grace == pytest.approx(away.table.players[1].grace - 100)
    assert (later.made_at, later.notices, later.table.players[0].grace) == (100, ("Later",), None)


async def test_a_server_with_a_password_lets_in_only_those_who_give_it():
    async with serving(port=0, password="sesame", fixed_rules=True) as site:
        with pytest.raises(ProtocolError) as refused:
            async with st.connect(port=site.server.port, password="barley"):
                pass
        async with st.connect(port=site.server.port, password="sesame") as client:
            assert (client.rules, client.clock, client.fixed_rules) == (SHORT, Clock(), True)
            await site.server.announce("Welcome\x1b[2J")
            assert (await client.join()).number == 0
            assert client.notices == ("Welcome?[2J",)
    assert refused.value.code == "server_password"


async def test_cards_in_a_format_that_the_client_cannot_read_are_a_clear_error(monkeypatch):
    monkeypatch.setattr("supertrooper.net.client.exchange.FORMAT", 0)
    async with serving() as site, site.client() as client:
        with pytest.raises(ProtocolError, match=r"newer|[Uu]pgrade") as refused:
            await client.join()
        assert (refused.value.code, await client.tables()) == ("newer_cards", [])


async def test_what_a_server_of_1_0_cannot_do_is_said_and_not_sent(monkeypatch):
    monkeypatch.setattr(messages, "FEATURES", ("text", "hints"))
    async with serving() as site, site.client() as client:
        for attempt in (client.join(seats=3), client.open(vs=["a", "b"]), client.follow_tournament()):
            with pytest.raises(ProtocolError, match=r"release 1\.0"):
                await attempt
        assert (client.rules, await client.tables()) == (None, [])


async def test_a_program_without_trio_has_the_whole_lobby(tmp_path):
    def program(port):
        with ThreadedClient(port=port, name="Ada") as client:
            assert (client.decks, client.rules, client.tables()) == (("grunts",), SHORT, [])
            assert client.check_deck("grunts").cards == GRUNTS.cards
            with pytest.raises(ProtocolError, match="at least 30"):
                client.check_deck(deck(grunt=2), rules=evolve(client.rules, min_deck=30))
            with client.open("grunts", table="t") as seat:
                with pytest.raises(st.InputError, match="only a local game"):
                    seat.undo()
                trio.from_thread.run_sync(site.beside, lambda bot: bob.play(bot, table="t"), passive)
                while not ((now := seat.poll(None)).view and now.view.result):
                    if now.decision:
                        seat.choose(0)
            [info] = client.replays()
            assert client.replay(info.game)[-1].view.result == now.view.result
            assert client.cards() == now.view.cards
        with pytest.raises(ConnectionLost, match="closed"):
            client.tables()

    async with serving(port=0, data=tmp_path) as site, site.client() as bob:
        await trio.to_thread.run_sync(program, site.server.port)
