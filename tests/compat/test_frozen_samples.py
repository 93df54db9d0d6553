"""Files and messages as each release wrote them, which every later version must take whole.

If one of these fails, fix the code and not the sample. The samples' games touch no rule that has been corrected since,
so they must verify and resume whatever the version of the rules is.
"""

import gzip
import json
import shutil
from pathlib import Path

import pytest
import trio
from support.frozen import ENTRANTS, PASSWORD, assert_holds, load_sample_deck, plain, token
from typer.testing import CliRunner

import supertrooper as st
from supertrooper.cli import app
from supertrooper.net import Limits, ProtocolError
from supertrooper.net.client.snapshot import TableMirror
from supertrooper.protocol import messages
from supertrooper.protocol.codec import from_document, pack, to_document, unpack
from supertrooper.protocol.framing import FrameReader, frame
from supertrooper.protocol.pools import read_pool
from supertrooper.storage import Archive
from supertrooper.tournaments import Tournament, play_matches

RELEASES = ["1.0", "1.1"]
since_1_1 = pytest.mark.parametrize("folder", RELEASES[1:], indirect=True)


@pytest.fixture(params=RELEASES)
def folder(request, tmp_path):
    """A copy, since opening a journal writes to it."""
    return shutil.copytree(Path(__file__).parent / request.param, tmp_path / request.param)


@pytest.fixture
def contents(folder):
    """What the samples held when they were made, as the program then saw it."""
    return json.loads(gzip.decompress((folder / "contents.json.gz").read_bytes()))


@pytest.fixture
def recorded(folder):
    return json.loads((folder / "exchange.json").read_bytes())


def test_the_card_set_and_the_deck_mean_what_they_did(folder, contents):
    deck = load_sample_deck(folder)

    assert_holds(plain(deck.pool.sets), [contents["set"]])
    assert_holds(plain(deck), contents["deck"])


def assert_shows(replay, game, contents):
    assert list(replay.names) == game["names"]
    assert_holds(plain(replay.cards.sets), [contents["set"]])
    assert_holds(plain(replay.decks), [contents["deck"]] * 2)
    for seat, seen in enumerate(game["seats"]):
        if seen:
            assert_holds(plain(replay.events(seat)), seen["events"])
            assert_holds(plain(replay.result), seen["view"]["result"])


def test_the_replay_shows_its_game(folder, contents):
    replay, game = st.load_replay(folder / "game.replay"), contents["games"][0]
    stored = json.loads(gzip.decompress((folder / "game.replay").read_bytes()))

    assert_shows(replay, game, contents)
    frames = stored["frames" if stored["version"] == 1 else "steps"]
    moves = stored["moves"] if stored["version"] == 1 else [move for step in frames for move in step["moves"]]
    assert len(replay.frames(open=True)) == len(frames)
    assert len(replay.choices) == sum(1 if "option" in move else -1 for move in moves)
    for seat, seen in enumerate(game["seats"]):
        assert_holds(plain(replay.frames(seat)[-1].view), seen["view"])


def test_the_replay_verifies(folder):
    st.load_replay(folder / "game.replay").verify()


async def test_the_journal_keeps_every_game_through_a_start(folder, contents):
    async with st.open_server(port=None, data=folder):
        pass

    with Archive(folder) as archive:
        assert [each.table for each in archive.summaries()[::-1]] == [game["table"] for game in contents["games"]]
        for number, game in enumerate(contents["games"], 1):
            assert_shows(replay := st.Replay(archive.recording(number)), game, contents)
            replay.verify()


async def test_the_journals_unfinished_game_goes_on_to_its_end(folder, contents):
    [(asked, seen)] = [(seat, seen) for seat, seen in enumerate(contents["games"][1]["seats"]) if seen]

    async with (
        st.open_server(port=0, data=folder) as server,
        st.connect(port=server.port) as one,
        st.connect(port=server.port) as other,
    ):
        with pytest.raises(ProtocolError, match="password"):
            await other.watch("unfinished", "a guess")
        await other.watch("unfinished", PASSWORD)
        seat, opponent = (
            await one.rejoin(token("unfinished", asked)),
            await other.rejoin(token("unfinished", 1 - asked)),
        )
        while (now := await seat.receive()).view is None:
            pass
        assert_holds(plain({"events": now.events, "view": now.view, "decision": now.decision}), seen)
        assert now.table.clock.total == 36_000
        async with trio.open_nursery() as players:
            players.start_soon(seat.play, "random")
            players.start_soon(opponent.play, "random")

    with Archive(folder) as archive:
        replay = st.Replay(archive.recording(2))
    assert replay.result.reason in ("reputation", "turn_limit")
    replay.verify()


@since_1_1
def test_a_larger_table_and_a_puzzle_show_verify_and_go_on(folder, contents):
    assert [len(seats) for seats in contents["replays"].values()] == [4, 2]
    for name, seats in contents["replays"].items():
        replay = st.load_replay(folder / name)
        replay.verify()
        for seat, seen in enumerate(seats):
            assert_holds(plain({"view": replay.frames(seat)[-1].view, "events": replay.events(seat)}), seen)
            assert_holds(plain(replay.game_at().view(seat)), seen["view"])


@since_1_1
def test_the_spreadsheet_gives_its_set(folder, contents):
    arguments = ["cards", "import", str(folder / "cards.csv"), "--output", str(folder / "again.toml")]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    assert_holds(plain(st.load_cards(folder / "again.toml").sets[-1]), contents["set"])


@since_1_1
async def test_the_tournament_goes_on_to_its_end_and_the_reserved_table_waits(folder, contents):
    data, deck = folder / "tournament", load_sample_deck(folder)
    tournament = Tournament.unfinished(data)
    assert_holds(plain(tournament.info().standings), contents["standings"])

    async def come_back(name):
        async with st.connect(port=server.port, name=name) as client:
            await play_matches(client, lambda seat: seat.play("random"), deck, token=token("the tournament", name))

    settings = {"cards": deck.pool, "decks": {}, "rules": st.Rules(max_turns=2), "data": data, "organizer": tournament}
    async with st.open_server(port=0, **settings) as server, trio.open_nursery() as players:
        assert [each.name for each in server.table("reserved").info.players] == ["Ada", "Bořek"]
        for name in ENTRANTS:
            players.start_soon(come_back, name)
        final = await tournament.run(server)
    assert [(row.wins + row.draws + row.losses, row.byes) for row in final.standings] == [(2, 1)] * 3


def test_every_message_is_still_read_and_draws_the_same_table(recorded):
    pictures, pool = [TableMirror(), TableMirror()], None
    for each in recorded["exchange"]:
        known = messages.FROM_CLIENT if each["from"] == "client" else messages.FROM_SERVER
        message = from_document(each["message"], known)
        assert_holds(unpack(pack(to_document(message))), each["message"])
        match message:
            case messages.Cards():
                pool = read_pool([message])
            case messages.TableState():
                pictures[each["seat"]].table = message.table
            case messages.Start():
                pictures[each["seat"]].start(message, pool)
            case messages.Update():
                pictures[each["seat"]].update(message)

    for picture, view in zip(pictures, recorded["views"], strict=True):
        assert_holds(plain(picture.snapshot().view), {name: view[name] for name in view if name != "work"})


async def test_an_old_client_gets_the_answers_that_it_did(recorded):
    cards = next(each["message"] for each in recorded["exchange"] if each["message"]["type"] == "cards")
    pool = read_pool([from_document(cards, messages.FROM_SERVER)])
    old_types = {each["message"]["type"] for each in recorded["exchange"]}
    readers = FrameReader(), FrameReader()

    async def receive(seat):
        while True:
            while (payload := readers[seat].pop()) is None:
                data = await streams[seat].receive_some()
                assert data, "the server hung up"
                readers[seat].add(data)
            if (message := unpack(payload))["type"] in {*old_types, "error"}:
                return message

    settings = {"cards": pool, "decks": {}, "bots": (), "seed": recorded["seed"], "limits": Limits(heartbeat=600)}
    async with (
        st.open_server(port=0, **settings) as server,
        await trio.open_tcp_stream("127.0.0.1", server.port) as first,
        await trio.open_tcp_stream("127.0.0.1", server.port) as second,
    ):
        streams = first, second
        for index, each in enumerate(recorded["exchange"]):
            message = each["message"]
            if each["from"] == "client":
                await streams[each["seat"]].send_all(frame(pack(message)))
            else:
                promised = {name: value for name, value in message.items() if name not in ("server", "pool")}
                promised.get("view", {}).pop("work", None)
                if promised.get("view") == {}:
                    del promised["view"]
                assert_holds(await receive(each["seat"]), promised, f"exchange[{index}]")
