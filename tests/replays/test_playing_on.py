"""From a replay back to a game, and going back in one."""

import gzip
import json
from itertools import islice

import pytest
from support.stored import keep, moves_of, new_setup

import supertrooper as st
from supertrooper.actors.journal import Journal
from supertrooper.replays import ReplayMismatch
from supertrooper.replays.record import Move, before_last_move
from supertrooper.storage.replay_files import saving_replays

SETUP = new_setup(seed=3)
MOVES = list(moves_of(SETUP.game(), seed=2))


@pytest.fixture(scope="module")
def replay():
    return st.Replay.from_moves(SETUP, MOVES)


def test_a_game_after_some_choices_is_the_one_that_those_choices_make(replay):
    game, choices = SETUP.game(), replay.choices
    assert len(choices) < len(MOVES)  # Some were gone back on.

    for count, option in enumerate(choices):
        if count % 7 == 0:
            there = replay.game_at(choices=count)
            assert (there.choices, there.view(0), there.view(1)) == (game.choices, game.view(0), game.view(1))
        game.choose(option)
    assert replay.game_at().result == replay.game_at(choices=len(choices)).result == game.result


def test_a_game_at_a_turn_stands_at_its_first_decision(replay):
    for turn in range(1, replay.result.turns + 1):
        game = replay.game_at(turn=turn)

        assert game.turn == turn
        assert turn == 1 or replay.game_at(choices=len(game.choices) - 1).turn == turn - 1


def test_all_the_choices_of_a_conceded_game_stop_just_short_of_the_concession():
    replay = st.Replay.from_moves(SETUP, [*MOVES[:20], Move(0, "concede", reason="timeout")])

    assert replay.game_at().result.reason == "timeout"
    assert replay.game_at(choices=len(replay.choices)).decision == SETUP.game(MOVES[:20]).decision


@pytest.mark.parametrize(
    "where", [{"turn": 0}, {"turn": 99}, {"turn": "3"}, {"choices": -1}, {"choices": 9999}, {"turn": 1, "choices": 1}]
)
def test_a_place_that_the_replay_does_not_have_is_refused(replay, where):
    with pytest.raises(st.InputError, match=r"turn|choices"):
        replay.game_at(**where)


def test_a_game_that_the_engine_now_plays_otherwise_is_given_only_as_far_as_they_agree(replay):
    document = json.loads(gzip.decompress(replay.to_bytes()))
    next(each for each in document["events"][0] if each["kind"] == "turn" and each["after"] == 4)["seat"] ^= 1
    doctored = st.Replay.from_bytes(json.dumps(document).encode())

    assert doctored.game_at(turn=3).turn == 3
    with pytest.raises(ReplayMismatch):
        doctored.game_at()


def test_undo_goes_back_to_the_first_step_of_the_seats_last_move_that_was_no_pass():
    game, began, expected = SETUP.game(), 0, {0: None, 1: None}
    for made, move in enumerate(MOVES):
        if not game.decision.can_back and (not made or MOVES[made - 1].kind != "back"):
            began = made
        move.apply(game)
        if move.option and move.option.commits and move.option.kind != "pass":
            expected[move.seat] = began

        assert {seat: before_last_move(MOVES[: made + 1], seat) for seat in (0, 1)} == expected


async def test_a_local_table_saves_a_game_that_is_left_unfinished_less_what_was_taken_back(tmp_path):
    with saving_replays(Journal(), tmp_path / "game.replay") as journal:
        await keep(journal, SETUP)
        await journal.abort((await keep(journal, SETUP, steps=20)).number, "a move was taken back")
        await journal.begin(SETUP, earlier := list(islice(moves_of(SETUP.game()), 10)))

    assert sorted(path.name for path in tmp_path.iterdir()) == ["game-2.replay", "game.replay"]
    assert journal.saved == (tmp_path / "game-2.replay", False)
    assert st.load_replay(tmp_path / "game-2.replay").game_at().view(0) == SETUP.game(earlier).view(0)
