"""What must hold at tables of three to ten, tried on seeded random games in which players leave."""

import pickle
import random

import pytest
from support.invariants import (
    assert_knowledge_is_true,
    assert_no_card_is_lost_or_doubled,
    assert_options_are_sound,
    assert_samples_agree,
    decisions,
    play_out,
    viewers,
)

import supertrooper as st
from supertrooper.cards import DECKS
from supertrooper.engine.state.pieces import Piece
from supertrooper.protocol.codec import pack, unstructure
from supertrooper.protocol.views import view_changes

SIZES = range(3, 11)
SHORT = st.Rules(goal=8)


def new_game(seats, seed, rules=SHORT, **options):
    decks = [st.load_deck(DECKS[(seed + seat) % 6]) for seat in range(seats)]
    return st.Game(decks, seed=seed, rules=rules, **options)


def story(game):
    return [(game.events(seat), game.view(seat)) for seat in viewers(game)]


def assert_is_whole(game):
    assert_no_card_is_lost_or_doubled(game, [deck.cards for deck in game.decks])
    assert_knowledge_is_true(game)


def repeat(game):
    again = st.Game(game.decks, seed=game.seed, rules=game.rules, first=game.first, cards=game.cards)
    for seat, kind, option, reason in game.moves:
        if kind == "choose":
            assert again.decision.seat == seat
            again.choose(option)
        else:
            getattr(again, kind)(seat, reason)
    return again


@pytest.mark.parametrize("seats", SIZES)
def test_a_game_of_any_size_ends_and_loses_no_card(seats):
    game = new_game(seats, seats, auto_pass=True)
    for number, _ in enumerate(decisions(game, seats)):
        if number % 25 == 0:
            assert_is_whole(game)
            assert_options_are_sound(game)
            assert_samples_agree(game, number)
    assert_is_whole(game)
    assert game.result.reason == "reputation"
    leaders = [seat for seat, each in enumerate(game.result.reputation) if each == max(game.result.reputation)]
    assert [seat for seat, place in enumerate(game.result.places) if place == 1] == leaders
    assert game.result.winner == (leaders[0] if len(leaders) == 1 else None)


@pytest.mark.parametrize("seats", SIZES)
def test_no_seat_can_tell_a_game_from_one_in_which_every_card_hidden_from_it_is_another(seats):
    game = new_game(seats, seats + 10)
    for number, _ in enumerate(decisions(game, seats)):
        if number % 97 == 0 and game.decision.kind in ("main", "priority"):
            for seat in viewers(game):
                assert_the_hidden_cards_dont_show(game, seat, number)
        if number == 400:
            game.concede(1)
        if number > 800:
            break


def with_other_hidden_cards(game, seat, rng):
    twin = game.clone()
    state = twin._state
    for player, side in zip(state.players, game.view(seat).players, strict=True):
        if not side.deck_known:
            player.deck = rng.choices(state.setup.definitions, k=len(player.deck))
        if not side.hand:
            player.hand = [Piece(old.id, rng.choice(state.setup.definitions), player.seat) for old in player.hand]
    return twin


def shows_a_hidden_card(event):
    return event.get("origin") in ("deck", "hand") and ("card" in event or "cards" in event)


def assert_the_hidden_cards_dont_show(game, seat, seed):
    """Everybody passes and ends turns, in the true game and in a twin, until the viewer draws or sees a card."""
    true, twin = game.clone(), with_other_hidden_cards(game, seat, random.Random(seed))
    since = len(true.events(seat))
    for _ in range(3 * game.seats):
        news = unstructure(true.events(seat, since))
        if true.result or any(shows_a_hidden_card(event) for event in news):
            return
        assert pack(news) == pack(unstructure(twin.events(seat, since)))
        assert pack(view_changes(None, true.view(seat))) == pack(view_changes(None, twin.view(seat)))
        if true.decision.seat == seat:
            assert true.decision.options == twin.decision.options
        if true.decision.kind not in ("main", "priority"):
            return
        for each in (true, twin):
            each.choose(each.decision.options[0])


def test_any_player_can_leave_at_every_kind_of_decision():
    tried = {}
    for seed in range(40):
        game = new_game(4, seed, st.Rules(goal=12), auto_pass=True)
        for decision in decisions(game, seed):
            view_of_it = (decision.kind, decision.can_back, decision.seat == game.active)
            if tried.setdefault(view_of_it, 0) < 2:
                tried[view_of_it] += 1
                for seat in range(4):
                    assert_the_others_play_on(game.clone(), seat)
    assert {kind for kind, _, _ in tried} >= {
        *("main", "priority", "caster", "host", "target", "discard", "opponent", "defender", "tactic", "zone", "gear"),
        *("fetch", "may", "mode"),
    }


def assert_the_others_play_on(game, seat):
    game.concede(seat)
    if game.result is None:
        assert_options_are_sound(game)
    assert_samples_agree(game, seat)
    for number, decision in enumerate(decisions(game, seat)):
        assert decision.seat != seat
        assert all(option.seat != seat for option in decision.options)
        if number == 30:
            break
    assert_is_whole(game)


@pytest.mark.parametrize("seats", [2, 3, 6])
@pytest.mark.parametrize("auto_pass", [False, True])
def test_a_games_moves_repeat_it_with_its_departures(seats, auto_pass):
    game, rng = new_game(seats, 5, st.Rules(), auto_pass=auto_pass), random.Random(seats)
    for step in range(1, 500):
        game.choose(rng.choice(game.decision.options))
        if step == 250:
            game = pickle.loads(pickle.dumps(game)).clone(auto_pass=not auto_pass)
        if step % 110 == 0 and len(game.playing) > 2:
            game.concede(rng.choice(game.playing), "timeout")
        if game.result:
            break
    else:
        game.adjudicate(game.playing[0])
    assert story(repeat(game)) == story(game)


def test_a_pickle_of_a_table_that_somebody_has_left_has_the_same_future():
    game = new_game(5, 3, first=2)
    game.concede(2)
    twin = pickle.loads(pickle.dumps(game))
    assert twin.first == 2
    assert story(play_out(twin, 1)) == story(play_out(game, 1))
