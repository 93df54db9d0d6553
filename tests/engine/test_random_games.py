"""What must hold in every game, tried on seeded random ones with all the built-in decks."""

import io
import os
import pickle
import random
import subprocess
import sys
from itertools import product
from pathlib import Path

import attrs
import pytest
from support.invariants import (
    assert_knowledge_is_true,
    assert_no_card_is_lost_or_doubled,
    assert_options_are_sound,
    assert_samples_agree,
    decisions,
    play_out,
)

import supertrooper as st
from supertrooper.cards import DECKS, CardPool

MATCHES = [(name, DECKS[place - 1]) for place, name in enumerate(DECKS)]
SHORT = st.Rules(goal=10)


def new_game(names, seed, **options):
    return st.Game([st.load_deck(name) for name in names], seed=seed, **options)


def story(game):
    return [game.events(seat) for seat in (0, 1, None)], game.view(0), game.view(1), game.result


def test_every_pairing_of_decks_ends():
    for seed, names in enumerate(product(DECKS, DECKS)):
        game = play_out(new_game(names, seed, auto_pass=True), seed)
        assert game.decision is None
        assert game.result.reason == "turn_limit" or max(game.result.reputation) >= 20


@pytest.mark.parametrize("names", MATCHES)
def test_every_option_is_accepted_and_no_card_is_lost_or_doubled(names):
    game = new_game(names, 1, rules=SHORT)
    for _ in decisions(game, 1):
        assert_options_are_sound(game)
        assert_no_card_is_lost_or_doubled(game, [deck.cards for deck in game.decks])
        assert_knowledge_is_true(game)


@pytest.mark.parametrize("names", MATCHES)
def test_a_sample_gives_the_same_view_and_options(names):
    game = new_game(names, 2, rules=SHORT)
    for number, _ in enumerate(decisions(game, 2)):
        assert_samples_agree(game, number, game.decks if number % 2 else None)


def test_a_sample_from_known_decks_holds_exactly_their_cards_and_plays_to_the_end():
    game = new_game(MATCHES[0], 3)
    for number, decision in enumerate(decisions(game, 3)):
        if number % 60 == 0:
            sample = st.Game.sample(game.view(decision.seat), seed=number, decks=game.decks, auto_pass=True)
            assert_no_card_is_lost_or_doubled(sample, [deck.cards for deck in game.decks])
            assert play_out(sample, number).result is not None


@pytest.mark.parametrize("names", MATCHES)
def test_an_illegal_choice_changes_nothing(names):
    game, stale = new_game(names, 4, rules=SHORT), [None, "pass", 0, st.Option(kind="cheat")]
    for decision in decisions(game, 4):
        for wrong in [*stale, attrs.evolve(decision.options[0], credits=99)]:
            if wrong not in decision.options:
                with pytest.raises(st.IllegalChoice):
                    game.choose(wrong)
        assert game.decision is decision
        stale[-1] = decision.options[-1]
    assert story(game) == story(play_out(new_game(names, 4, rules=SHORT), 4))


@pytest.mark.parametrize("names", MATCHES)
def test_a_clone_taken_at_any_decision_has_the_same_past_and_future(names):
    original = play_out(new_game(names, 5, rules=SHORT), 5)
    game = new_game(names, 5, rules=SHORT)
    for option in original.choices:
        parent, game = game, game.clone()
        parent.choose(parent.decision.options[0])
        game.choose(option)
    assert (story(game), game.choices) == (story(original), original.choices)


def through_pickle(game):
    """Copy a game by pickle, but for its card pool, which is most of the work and never changes."""

    class Pickler(pickle.Pickler):
        dispatch_table = {CardPool: lambda pool: (st.load_cards, ())}  # noqa: RUF012

    buffer = io.BytesIO()
    Pickler(buffer).dump(game)
    return pickle.loads(buffer.getvalue())


@pytest.mark.parametrize("names", MATCHES[::2])
def test_a_pickle_taken_at_any_decision_has_the_same_past_and_future(names):
    original = play_out(new_game(names, 6, rules=SHORT), 6)
    game = new_game(names, 6, rules=SHORT)
    for option in original.choices:
        game = through_pickle(game)
        game.choose(option)
    assert story(pickle.loads(pickle.dumps(game))) == story(original)


@pytest.mark.parametrize("names", MATCHES)
def test_going_back_restores_the_view_and_options_and_nobody_else_sees_a_step(names):
    game = new_game(names, 7, rules=SHORT)
    for decision in decisions(game, 7):
        for option in decision.options[-2:]:
            if not option.commits:
                mine, theirs, seen = game.view(decision.seat), game.view(1 - decision.seat), len(game.events(None))
                game.choose(option)
                assert (game.view(1 - decision.seat), game.events(None, since=seen)) == (theirs, [])
                game.back()
                assert (game.view(decision.seat), game.decision.options) == (mine, decision.options)
                assert game.decision.id > decision.id


def reveals(event, seat):
    """Whether it rightly shows the viewer one of the other seat's hidden cards."""
    if event.kind == "look":
        return event.other == seat and event.seat != seat
    return event.kind == "move" and event.seat == seat and event.origin in ("hand", "deck") and event.card is not None


@pytest.mark.parametrize("seed", range(12))
def test_a_seat_sees_nothing_of_what_the_other_holds_until_a_card_shows_it(seed):
    games = [new_game((DECKS[seed % 6], other), seed) for other in (DECKS[seed % 5], DECKS[5])]
    rng, steps = random.Random(seed), 0
    while games[0].result is None and not any(reveals(event, 1) for game in games for event in game.events(0)[-30:]):
        one, other = games
        assert (one.view(0), one.view(None)) == (other.view(0), other.view(None))
        if one.decision.seat == 0:
            assert one.decision == other.decision
        shared = [option for option in one.decision.options if option in other.decision.options]
        if not shared:
            break
        option = rng.choice(shared) if one.decision.seat == 0 else shared[0]
        for game in games:
            game.choose(option)
        steps += 1
        if steps == 120:
            assert one.events(0) == other.events(0) or any(reveals(event, 1) for event in one.events(0))
            break
    assert steps > 3


def test_results_dont_depend_on_the_hash_seed():
    script = Path(__file__).parent.parent / "support" / "fingerprint.py"
    prints = {
        subprocess.run(
            [sys.executable, script, "6"], env={**os.environ, "PYTHONHASHSEED": seed}, capture_output=True, check=True
        ).stdout
        for seed in ("1", "2")
    }
    assert len(prints) == 1
    assert len(prints.pop().strip()) == 64
