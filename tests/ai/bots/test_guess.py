"""Guessing at the others' hidden cards."""

from itertools import islice

import pytest
from attrs import evolve
from support.tactics import POOL, position

import supertrooper as st
from supertrooper.ai import likely_games
from supertrooper.ai.bots.guess import likely_decks
from supertrooper.testing import Side


def hands(view, count=60):
    return [POOL[card] for game in islice(likely_games(view, seed=1), count) for card in game.tally(1).hand]


@pytest.mark.parametrize(("stranger", "hidden", "fits"), [([], 52, True), (["Pawn"], 51, False), ([], 60, False)])
def test_a_built_in_deck_is_guessed_only_if_all_that_was_seen_fits(stranger, hidden, fits):
    opponent = Side(battle=["Reef Diver", *stranger], grave=["Reef Diver"], deck=["Pawn"] * hidden)
    (guess,) = likely_decks(position(Side(), opponent).view(0), 1)
    assert (guess == st.load_deck("wailing")) == fits
    assert {POOL[card].affiliation for card in guess.cards} == {"wailing", None}


def test_a_player_who_has_shown_a_forest_card_is_dealt_no_other_affiliation():
    view = position(Side(), Side(battle=["Fern Scout"], hand=["Pawn"] * 7, deck=["Pawn"] * 30)).view(0)
    assert {card.affiliation for card in hands(view)} == {"forest", None}


def test_late_in_a_game_a_hand_holds_more_surprises_than_its_deck_does():
    opponent = Side(grave=["Club"] * 10, hand=["Zap"] * 4, deck=["Zap"] * 6 + ["Duck"] * 10)
    dealt = hands(position(Side(), opponent, rules=st.Rules(open_decklists=True)).view(0), 150)
    assert 0.55 < sum(card.type == "surprise" for card in dealt) / len(dealt) < 0.75


def test_a_likely_game_agrees_with_the_view_and_a_seed_fixes_it():
    view = st.Game([st.load_deck("forest"), st.load_deck("krite"), st.load_deck("canasta")], seed=1, first=0).view(0)
    one, again = (next(likely_games(view, seed=3)) for _ in range(2))
    assert evolve(one.view(0), work=view.work) == view
    assert one.tally(2).hand == again.tally(2).hand
