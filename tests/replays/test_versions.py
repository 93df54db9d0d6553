"""What version 2 of the file adds, and that it shows exactly what version 1 does."""

import gc
import gzip
import json
import random
import tracemalloc
from itertools import count, islice

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as some
from support.stored import DECK, POOL, RULES, eager, moves_of, new_setup, with_one_wrong_value

import supertrooper as st
from supertrooper.replays import ReplayError, ReplayMismatch
from supertrooper.replays.encoding import decode, encode_in_lines, finish
from supertrooper.replays.record import Setup
from supertrooper.replays.replay import each_frame
from supertrooper.replays.rerun import play_steps
from supertrooper.replays.steps import NO_WORK, write_steps
from supertrooper.testing import Placed, Scenario, Side


def document_of(replay):
    return json.loads(gzip.decompress(replay.to_bytes()))


def reloaded(game):
    return st.Replay.from_bytes(st.Replay.from_game(game).to_bytes())


def large_game(seats, seed):
    """A game in which players leave at any moment, and what each viewer saw after each move that made an event."""
    game, chance = st.Game([DECK] * seats, rules=evolve(RULES, max_turns=8), seed=seed), random.Random(seed)
    viewers = (*range(seats), None)
    seen, told = {viewer: [] for viewer in viewers}, 0
    for step in count(1):
        if events := game.events(None, told):
            for viewer in viewers:
                seen[viewer].append((tuple(game.events(viewer, told)), evolve(game.view(viewer), work=NO_WORK)))
            told += len(events)
        if game.decision is None:
            return game, seen
        if step % 37 == 0:
            game.concede(chance.choice(game.playing), "timeout")
        else:
            game.choose(eager(game.decision, chance))


@pytest.mark.parametrize("seats", [3, 4, 10])
def test_a_larger_table_shows_each_seat_what_it_saw_through_every_departure(seats):
    game, seen = large_game(seats, seed=seats)

    replay = reloaded(game)

    assert any(event.kind == "leave" for event in replay.events())
    for viewer in (0, seats - 1, None):
        assert [(frame.events, frame.view) for frame in replay.frames(viewer)] == seen[viewer]
    for frame, *own in zip(replay.frames(open=True), *(seen[seat] for seat in range(seats)), strict=True):
        hands = [card for player in frame.view.players for card in player.hand]
        assert len({card.id for card in hands}) == len(hands)
        assert [card.card for card in hands] == [
            card.card for seat, (_, view) in enumerate(own) for card in view.players[seat].hand
        ]
    assert (replay.result, replay.game_at().result) == (game.result, game.result)
    replay.verify()


def puzzle():
    mine = Side(battle=[Placed("Cadet", attached=["Drill Rifle"])], hand=["Volley"], deck=["Jam"], reputation=3)
    return Scenario(mine, Side(battle=[Placed("Cadet", wounded=True)], hand=["Jam"]), cards=POOL, rules=RULES)


def test_a_set_up_position_saves_and_plays_on():
    scenario = puzzle().play("Volley", "Cadet")

    game = reloaded(scenario.game).game_at()

    assert [game.view(seat) for seat in (0, 1)] == [scenario.view(seat) for seat in (0, 1)]
    assert game.decision == scenario.decision
    assert reloaded(game).game_at(choices=0).view(0) == puzzle().view(0)


def adjudicated(winner):
    game = new_setup().game()
    game.adjudicate(winner)
    return game


def test_the_new_version_is_only_for_what_the_old_cannot_hold():
    plain = new_setup().game()
    list(moves_of(plain))
    others = [st.Game([DECK] * 3, seed=1), puzzle().game, adjudicated(1), adjudicated(None)]

    assert document_of(reloaded(plain))["version"] == 1
    for game in others:
        replay = reloaded(game)
        assert (document_of(replay)["version"], replay.result) == (2, game.result)
        replay.verify()


def hoarding(turns, hand_size=200):
    """A game with large hands, each of which changes by one card at a time."""
    deck = st.Deck(cards=["drill:cadet"] * 1000, pool=POOL)
    rules = st.Rules(hand_size=hand_size, credits=9999, max_turns=turns)
    game = st.Game([deck, deck], rules=rules, seed=1)
    while decision := game.decision:
        game.choose(next((each for each in decision.options if each.kind == "play"), decision.options[0]))
    return game


def test_both_versions_show_the_same_game():
    first = st.Replay.from_game(game := hoarding(turns=30, hand_size=40))
    setup, moves = Setup.from_game(game)
    recording = evolve(decode(first.to_bytes()), documents=lambda: write_steps(play_steps(setup, moves)))
    second = finish(encode_in_lines(recording, with_sets=True))

    assert document_of(first)["version"] == 1
    assert b'"drop"' in gzip.decompress(second)
    for seat in (0, 1, None):
        assert list(decode(second).frames(seat, False)) == list(decode(first.to_bytes()).frames(seat, False))
    reformatted = json.dumps(json.loads(gzip.decompress(second)), indent=1).encode()
    assert st.Replay.from_bytes(second) == st.Replay.from_bytes(reformatted) == first


def test_a_long_game_takes_room_in_proportion_to_what_changed(monkeypatch):
    monkeypatch.setattr("supertrooper.replays.encoding._VERSION_ONE_ENTRIES", 0)
    sizes = [len(gzip.decompress(st.Replay.from_game(hoarding(turns, 20)).to_bytes())) for turns in (25, 100)]

    assert sizes[1] < 4.2 * sizes[0]


def test_writing_and_reading_leave_no_views_for_the_garbage_collector():
    game = hoarding(turns=4, hand_size=7)
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        reloaded(game).frames(open=True)
        gc.collect()
        left = [each for each in gc.garbage if isinstance(each, st.View | st.CardView)]
    finally:
        gc.set_debug(0)
        gc.garbage.clear()

    assert left == []


def test_past_its_budget_a_replay_keeps_the_log_and_the_last_frame(monkeypatch):
    game = hoarding(turns=10, hand_size=7)
    whole = reloaded(game)
    monkeypatch.setattr("supertrooper.replays.steps.FRAMES_BUDGET", 10_000)

    thinned = reloaded(game)

    assert 2 < len(thinned.frames(0)) < len(whole.frames(0))
    assert thinned.frames(0)[-1].view == whole.frames(0)[-1].view
    assert [event for frame in thinned.frames(0) for event in frame.events] == game.events(0)
    thinned.verify()


def test_a_long_queue_that_changes_a_little_in_many_frames_is_read_in_little_memory():
    document, size = document_of(reloaded(puzzle().game)), 2000
    item = {"id": 1, "kind": "card", "seat": 0, "card": "drill:jam"}
    document["steps"][0]["frame"]["common"]["view"]["queue"] = [item] * size
    document["steps"] += [{"frame": {"common": {"view": {"queue": {"at": 0, "drop": 1, "add": [item]}}}}}] * size
    replay = st.Replay.from_bytes(json.dumps(document).encode())

    tracemalloc.start()
    try:
        lengths = {len(frame.view.queue) for frame in each_frame(replay, None, False)}
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert lengths == {size}
    assert peak < size * size  # All the Queues together would take eight times that.


@pytest.mark.parametrize("spoil", [lambda text: text[:-3], lambda text: text[:-40], lambda text: text + b"{}"])
def test_a_file_in_lines_that_is_cut_short_or_runs_on_is_damaged(spoil):
    text = gzip.decompress(reloaded(puzzle().play("Volley", "Cadet").game).to_bytes())

    with pytest.raises(ReplayError, match="damaged"):
        st.Replay.from_bytes(spoil(text))


@pytest.fixture(scope="module")
def short():
    game = st.Game([DECK] * 3, rules=evolve(RULES, hand_size=14), seed=4)
    list(islice(moves_of(game), 5))
    game.concede(1)
    return [gzip.decompress(st.Replay.from_game(each).to_bytes()) for each in (game, puzzle().game)]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(chance=some.randoms(use_true_random=True))
def test_any_one_wrong_value_is_an_error_or_harmless(short, chance):
    text = chance.choice(short)
    try:
        replay = st.Replay.from_bytes(with_one_wrong_value(text, chance))
        frames = replay.frames(open=True)
        replay.verify()
    except ReplayError, ReplayMismatch:
        return
    assert frames[-1].view.players == st.Replay.from_bytes(text).frames(open=True)[-1].view.players
