import os
import sqlite3
import stat
import sys
from contextlib import closing
from itertools import islice

import pytest
import trio
from attrs import evolve, fields_dict
from support.stored import DECK, POOL, SET_FILE, keep, moves_of, new_setup, unfinished

import supertrooper as st
from supertrooper.cards import parse_set
from supertrooper.protocol.parts import Clock
from supertrooper.replays import ReplayError, ReplayMismatch
from supertrooper.replays.encoding import finish
from supertrooper.replays.record import Move
from supertrooper.storage import Archive, JournalError, open_journal
from supertrooper.storage.database import FILE
from supertrooper.storage.rows import EVENT_COLUMNS

SETUP = new_setup(
    seed=2**127 + 5, first=1, clock=Clock(total=60), tokens=("ada", ""), bots=(None, "greedy"), password="salted"
)


def sql(folder, statement, *parameters):
    with closing(sqlite3.connect(folder / FILE, isolation_level=None)) as database:
        return database.execute(statement, parameters).fetchall()


def replay_of(folder, number):
    with Archive(folder) as archive:
        return st.Replay(archive.recording(number))


def change_the_rules(monkeypatch):
    """Players start with a credit more, which leaves every stored option on offer."""
    usual = st.Game.__init__

    def richer(game, decks, *, rules, **settings):
        usual(game, decks, rules=evolve(rules, credits=rules.credits + 1), **settings)

    monkeypatch.setattr(st.Game, "__init__", richer)


async def test_unfinished_games_come_back_as_they_were(tmp_path):
    async with open_journal(tmp_path) as journal:
        kept = [await keep(journal, SETUP, steps=0), await keep(journal, SETUP), await keep(journal, SETUP, steps=30)]

    async with open_journal(tmp_path) as journal:
        assert await unfinished(journal) == [kept[0], kept[2]]
        assert await journal.begin(SETUP) == 4


async def test_a_resumed_game_goes_on_into_one_replay(tmp_path):
    whole = list(moves_of(SETUP.game()))
    async with open_journal(tmp_path) as journal:
        await keep(journal, SETUP, steps=30)

    async with open_journal(tmp_path) as journal:
        [saved] = await unfinished(journal)
        game = saved.setup.game(whole)
        await journal.record(saved.number, 30, whole[30:], game)
        await journal.finish(saved.number, saved.setup, whole, game)

    assert replay_of(tmp_path, 1) == st.Replay.from_moves(SETUP, whole)


async def test_each_version_of_a_set_is_stored_once(tmp_path):
    edited = st.CardPool([parse_set(SET_FILE.read_text(encoding="utf-8").replace("fight = 2", "fight = 7"))])
    later = new_setup(cards=edited, decks=tuple(evolve(deck, pool=edited) for deck in SETUP.decks))
    for setup in (SETUP, later, SETUP):
        async with open_journal(tmp_path) as journal:
            await keep(journal, setup, steps=3)

    async with open_journal(tmp_path) as journal:
        assert [each.setup.cards for each in await unfinished(journal)] == [POOL, edited, POOL]
    assert sql(tmp_path, "SELECT count(*) FROM card_sets") == [(2,)]


async def test_writes_that_come_together_share_a_durable_commit(tmp_path):
    async with open_journal(tmp_path) as journal, trio.open_nursery() as nursery:
        database, statements = journal._committer._database, []
        assert database.execute("SELECT * FROM pragma_journal_mode, pragma_synchronous").fetchall() == [("wal", 2)]
        database.set_trace_callback(statements.append)
        for _ in range(400):
            nursery.start_soon(keep, journal, SETUP, 1)

    assert sql(tmp_path, "SELECT count(*) FROM moves") == [(400,)]
    assert statements.count("COMMIT") < 20


async def test_a_finished_game_is_packed_in_a_lull_and_reads_the_same(tmp_path):
    async with open_journal(tmp_path) as journal:
        kept = await keep(journal, SETUP)
        before = replay_of(tmp_path, 1)
        while sql(tmp_path, "SELECT * FROM moves LIMIT 1"):  # noqa: ASYNC110
            await trio.sleep(0.05)

        assert replay_of(tmp_path, 1) == before == st.Replay.from_moves(SETUP, kept.moves)
        assert await journal.finished_with("ada") == (1, SETUP)
        assert SETUP.game(await journal.moves(1)).result == before.result


async def test_a_packed_game_keeps_each_seats_last_clock(tmp_path):
    moves = [move._replace(clock=100.0 - at) for at, move in enumerate(moves_of(SETUP.game()))]
    async with open_journal(tmp_path) as journal:
        await journal.finish(await journal.begin(SETUP, moves), SETUP, moves, SETUP.game(moves))

    async with open_journal(tmp_path) as journal:
        assert sql(tmp_path, "SELECT * FROM moves") == []
        assert {move.seat: move.clock for move in await journal.moves(1)} == {move.seat: move.clock for move in moves}


async def test_a_game_that_cannot_be_packed_is_tried_once_in_a_release(tmp_path, monkeypatch):
    def too_long(*_, **__):
        tries.append(1)
        raise ReplayError("it is too long")

    tries = []
    with monkeypatch.context() as patched:
        patched.setattr("supertrooper.storage.packing.encode", too_long)
        async with open_journal(tmp_path) as journal:
            kept = await keep(journal, SETUP)
        async with open_journal(tmp_path) as journal:
            assert await journal.replay(1, None, False) is None
            assert await journal.moves(1) == list(kept.moves)
    assert len(tries) == 1

    monkeypatch.setattr("supertrooper.storage.packing._FAILED", "a later release can't pack it")
    async with open_journal(tmp_path):
        pass
    assert sql(tmp_path, "SELECT why, (SELECT count(*) FROM moves) FROM games") == [(None, 0)]


async def test_rows_that_a_kill_left_beside_a_packed_game_are_cleared(tmp_path):
    async with open_journal(tmp_path) as journal:
        await keep(journal, SETUP)
        rows = sql(tmp_path, "SELECT * FROM moves ORDER BY id")
    for row in rows[-5:]:
        sql(tmp_path, "INSERT INTO moves VALUES (?, ?, ?, ?, ?)", *row)

    async with open_journal(tmp_path) as journal:
        kept = await keep(journal, SETUP, steps=5)

    assert sql(tmp_path, "SELECT game, count(*) FROM moves GROUP BY game") == [(2, len(kept.moves))]
    replay_of(tmp_path, 1).verify()


async def test_deleting_the_mixed_rows_of_many_games_can_stop_half_way(tmp_path, monkeypatch):
    monkeypatch.setattr("supertrooper.storage.packing._ROWS_A_DELETE", 7)
    async with open_journal(tmp_path) as journal:
        going_on = await keep(journal, SETUP, steps=30)
        sql(tmp_path, "CREATE TRIGGER stop BEFORE DELETE ON moves WHEN old.id = 70 BEGIN SELECT raise(FAIL, ''); END")
        async with trio.open_nursery() as nursery:
            for _ in range(3):
                nursery.start_soon(keep, journal, SETUP)
    [(oldest_left, games)] = sql(tmp_path, "SELECT min(id), count(DISTINCT game) FROM moves WHERE game > 1")
    assert (63 < oldest_left <= 70, games) == (True, 3)

    sql(tmp_path, "DROP TRIGGER stop")
    async with open_journal(tmp_path) as journal:
        assert await unfinished(journal) == [going_on]
    assert sql(tmp_path, "SELECT DISTINCT game FROM moves") == [(1,)]
    for number in (2, 3, 4):
        replay_of(tmp_path, number).verify()


async def test_a_game_begun_half_way_is_stored_with_its_earlier_moves(tmp_path):
    moves = list(islice(moves_of(SETUP.game()), 40))
    async with open_journal(tmp_path) as journal:
        number = await journal.begin(SETUP, moves[:30])
        await journal.record(number, 30, moves[30:], SETUP.game(moves))

    async with open_journal(tmp_path) as journal:
        assert await unfinished(journal) == [(1, SETUP, tuple(moves))]


@pytest.mark.parametrize("novelty", [None, "three seats", "a ruling"])
async def test_the_version_rises_only_for_a_game_that_the_first_cannot_hold(tmp_path, novelty):
    three = new_setup(names=("Ada", "Bo", "Cy"), decks=(DECK,) * 3, reserved=True)
    async with open_journal(tmp_path) as journal:
        await keep(journal, SETUP)
        await journal.keep("a note", {})
        kept = await keep(journal, three if novelty == "three seats" else SETUP, steps=40)
        if novelty == "a ruling":
            kept = kept._replace(moves=(*kept.moves, Move(None, "adjudicate", reason="adjudication")))
            await journal.record(2, 40, kept.moves[40:], SETUP.game(kept.moves))

    assert sql(tmp_path, "PRAGMA user_version") == [(2 if novelty else 1,)]
    async with open_journal(tmp_path) as journal:
        assert await unfinished(journal) == [kept]


async def test_notes_outlive_a_restart_in_the_order_in_which_they_were_first_kept(tmp_path):
    async with open_journal(tmp_path) as journal:
        for key, note in [("b", {"n": 1}), ("a", {"n": 2}), ("gone", {}), ("b", {"n": 3}), ("gone", None)]:
            await journal.keep(key, note)

    async with open_journal(tmp_path) as journal:
        assert list((await journal.kept()).items()) == [("b", {"n": 3}), ("a", {"n": 2})]


def test_every_field_of_an_event_has_a_column():
    assert sorted(EVENT_COLUMNS) == sorted(fields_dict(st.Event))


async def test_a_token_finds_only_its_newest_finished_game(tmp_path):
    async with open_journal(tmp_path) as journal:
        for steps in (None, None, 5):
            await keep(journal, SETUP, steps=steps)

        assert (await journal.finished_with("ada"))[0] == 2
        assert await journal.finished_with("bo") is await journal.finished_with("") is None


async def test_only_finished_games_are_offered_as_replays(tmp_path):
    async with open_journal(tmp_path) as journal:
        for steps in (None, 5, None):
            await keep(journal, SETUP, steps=steps)

        assert [(each.game, each.locked) for each in await journal.replays(None, 50)] == [(3, True), (1, True)]
        assert [each.game for each in await journal.replays(3, 50)] == [1]
        assert [await journal.replay(number, 0, False) for number in (2, 4, -1)] == [None] * 3
        stored = await journal.replay(1, 1, False)
        assert {view.seat for _, view in stored.steps} == {1}
        assert ((header := await journal.replay_header(1)).password, header.tokens) == ("salted", ("ada", ""))


async def test_a_game_that_the_rules_no_longer_play_is_kept_as_aborted(tmp_path, monkeypatch):
    async with open_journal(tmp_path) as journal:
        kept = await keep(journal, SETUP, steps=5)
    game = SETUP.game(kept.moves)
    change_the_rules(monkeypatch)
    SETUP.game(kept.moves)

    async with open_journal(tmp_path) as journal:
        assert await unfinished(journal) == []

    with Archive(tmp_path) as archive:
        assert archive.summary(1).status == "aborted"
        assert archive.summary(1).why.startswith("at move 1 ")
        assert tuple(finish(archive.moves(1))) == kept.moves
    for seat in (0, 1, None):
        assert replay_of(tmp_path, 1).events(seat) == game.events(seat)


async def test_a_finished_game_outlives_a_change_of_rules(tmp_path, monkeypatch):
    async with open_journal(tmp_path) as journal:
        kept = await keep(journal, SETUP)
    frames = st.Replay.from_moves(SETUP, kept.moves).frames(open=True)
    change_the_rules(monkeypatch)

    replay = replay_of(tmp_path, 1)

    assert replay.frames(open=True) == frames
    with pytest.raises(ReplayMismatch):
        replay.verify()


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE moves SET data = x'c1' WHERE game = 1 AND position = 2",
        "UPDATE moves SET data = x'93010203' WHERE game = 1 AND position = 2",
        "DELETE FROM moves WHERE game = 1 AND position = 2",
        "UPDATE games SET beginning = '{' WHERE number = 1",
        """UPDATE games SET beginning = replace(beginning, '"sets":["', '"sets":["0') WHERE number = 1""",
    ],
)
async def test_one_unreadable_game_costs_only_itself(tmp_path, damage):
    async with open_journal(tmp_path) as journal:
        await keep(journal, SETUP, steps=5)
        sound = await keep(journal, SETUP, steps=5)
    sql(tmp_path, damage)
    rows = sql(tmp_path, "SELECT * FROM moves")

    async with open_journal(tmp_path) as journal:
        assert await unfinished(journal) == [sound]

    assert sql(tmp_path, "SELECT status FROM games") == [("aborted",), ("playing",)]
    assert sql(tmp_path, "SELECT * FROM moves") == rows
    with pytest.raises(ReplayError, match="game 1 can't be read"):
        replay_of(tmp_path, 1)


async def test_a_full_disk_refuses_a_write_whole_and_takes_it_later(tmp_path):
    async with open_journal(tmp_path) as journal:
        game, number, database = SETUP.game(), await journal.begin(SETUP), journal._committer._database
        moves = list(islice(moves_of(game), 60))
        database.execute("PRAGMA max_page_count = 1")

        with pytest.raises(JournalError, match="the disk is full"):
            await journal.record(number, 0, moves, game)
        assert sql(tmp_path, "SELECT * FROM moves") == []

        database.execute("PRAGMA max_page_count = 1000")
        await journal.record(number, 0, moves, game)
        assert [each.moves for each in await unfinished(journal)] == [tuple(moves)]


def overwritten(path):
    path.write_bytes(b"My shopping list\n" * 500)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:10_000])


def a_page_wiped(path):
    path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096)


def emptied_beside_its_log(path):
    path.write_bytes(b"")
    path.with_name(f"{FILE}-wal").write_bytes(b"\x37\x7f\x06\x82" + bytes(5000))


def its_log_overwritten(path):
    overwritten(path.with_name(f"{FILE}-wal"))


def another_programs(path):
    path.unlink()
    sql(path.parent, "CREATE TABLE recipes (name)")


def newer(path):
    sql(path.parent, "PRAGMA user_version = 3")


@pytest.mark.parametrize(
    "spoil",
    [overwritten, cut_short, a_page_wiped, emptied_beside_its_log, its_log_overwritten, another_programs, newer],
)
async def test_a_damaged_or_newer_journal_is_refused_and_left_as_it_is(tmp_path, spoil):
    async with open_journal(tmp_path) as journal:
        await keep(journal, SETUP, steps=30)
    spoil(tmp_path / FILE)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    with pytest.raises(JournalError, match="in format 3" if spoil is newer else "is damaged"):
        async with open_journal(tmp_path):
            pass

    assert {path: path.read_bytes() for path in before} == before


async def test_a_folder_has_one_server_at_a_time(tmp_path):
    async with open_journal(tmp_path) as journal:
        with pytest.raises(JournalError, match="another server is using this folder"):
            async with open_journal(tmp_path):
                pass
        kept = await keep(journal, SETUP, steps=3)

    async with open_journal(tmp_path) as journal:
        assert await unfinished(journal) == [kept]


async def test_a_file_in_place_of_the_folder_is_an_error(tmp_path):
    (tmp_path / "data").write_text("mine")

    with pytest.raises(JournalError, match="can't be used"):
        async with open_journal(tmp_path / "data"):
            pass


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
async def test_only_its_owner_can_read_the_journal(tmp_path):
    folder, usual = tmp_path / "hry 100% #1?", os.umask(0)
    try:
        async with open_journal(folder) as journal:
            await keep(journal, SETUP, steps=1)
            modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (folder, *folder.iterdir())}
    finally:
        os.umask(usual)

    assert modes == {folder.name: 0o700} | dict.fromkeys([FILE, f"{FILE}-wal", f"{FILE}-shm", "server.lock"], 0o600)


def test_reading_a_folder_with_no_journal_makes_none(tmp_path):
    with Archive(tmp_path) as archive:
        assert archive.summaries() == []
    assert list(tmp_path.iterdir()) == []
