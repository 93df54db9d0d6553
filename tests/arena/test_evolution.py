"""Searching a pool for its strongest decks."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

import supertrooper as st
from supertrooper.arena.evolution.breeding import Breeder, likeness
from supertrooper.arena.evolution.findings import EvolutionInterrupted
from supertrooper.arena.evolution.search import evolve_decks
from supertrooper.cards import parse_set
from supertrooper.errors import InputError, SupertrooperError

DUDS = [
    f'{{ id = "dud{n}", name = "Dud {n}", type = "warrior", fight = 1, shoot = 1, defence = 1, value = 1 }}'
    for n in range(12)
]
POOL = st.load_cards(
    parse_set(f"""
format = 1
id = "mine"
card = [
  {{ id = "medal", name = "Medal", type = "event", ability = [{{ when = "played", do = {{ gain_reputation = 2 }} }}] }},
  {",".join(DUDS)},
]
""")
)
RULES = st.Rules(goal=6, min_deck=10, hand_size=3, max_turns=8)
OPPONENT = st.Deck(cards=["mine:dud0"] * 10, pool=POOL)


def search(**changes):
    usual = {"games": 50, "seed": 1, "rules": RULES, "sets": ["mine"], "against": [OPPONENT], "jobs": 1}
    return evolve_decks(POOL, **usual | changes)


def test_it_finds_the_card_that_is_too_strong_and_confirms_it_on_fresh_deals():
    games = []
    found = search(games=400, on_game=games.append)
    best = found.finds[0]
    assert (best.leans_on[0], best.score) == ("mine:medal", 1.0)
    assert found.games == len(games) == 400
    assert not {game.seed for game in games[:280]} & {game.seed for game in games[280:]}
    assert sum(find.games for find in found.finds) == 80
    assert best.against[0] is None
    assert best.against[1] + found.finds[1].against[0] == pytest.approx(1)


def test_a_seed_fixes_the_search_however_many_processes_play():
    assert search(jobs=1) == search(jobs=2)


def test_the_built_in_opponents_are_fitted_to_the_rules():
    rules = st.Rules(min_deck=60, max_copies=2, max_turns=2)
    for find in evolve_decks(games=50, seed=1, rules=rules, max_warriors=3, bot="random", jobs=1).finds:
        assert not rules.deck_faults(find.deck)
        assert sum(find.deck.pool[card].type == "warrior" for card in find.deck.cards) <= 3


def test_ctrl_c_keeps_the_best_decks_so_far():
    games = []

    def press_in_the_second_generation(game):
        games.append(game)
        if len(games) == 140:
            raise KeyboardInterrupt

    with pytest.raises(EvolutionInterrupted) as stop:
        search(games=1000, on_game=press_in_the_second_generation)
    assert "mine:medal" in stop.value.decks[0].cards


def test_a_failing_bot_stops_the_search():
    with pytest.raises(SupertrooperError, match="ZeroDivisionError"):
        search(bot=lambda view, decision: 1 / 0)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"games": 5}, "games must be a whole number from 50"),
        ({"sets": ["theirs"]}, 'no set "theirs"; the sets are core, mine'),
        ({"against": []}, "against must be a list"),
        ({"max_warriors": 2, "rules": st.Rules(min_deck=10, max_copies=4)}, "needs 10 cards, and these make only 6"),
    ],
)
def test_a_search_that_cannot_run_says_why(change, words):
    with pytest.raises(InputError, match=words):
        search(**change)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(some.integers(1, 70), some.none() | some.integers(1, 5), some.none() | some.integers(0, 12), some.integers())
def test_every_bred_deck_keeps_to_the_limits(size, max_copies, max_warriors, seed):
    pool = st.load_cards()
    breeder = Breeder(list(pool.values()), size, max_copies, max_warriors, random.Random(seed))
    one, other = breeder.fresh(), breeder.made_legal(st.load_deck("krite").counts)
    for deck in (one, other, breeder.cross(one, other), breeder.mutant(one, {}), breeder.mutant(other, other)):
        assert deck.total() == size
        assert 1 <= min(deck.values()) <= max(deck.values()) <= (max_copies or size)
        assert max_warriors is None or sum(deck[id] for id in deck if pool[id].type == "warrior") <= max_warriors


def test_likeness_counts_copies():
    assert likeness(Counter(a=3, b=1), Counter(a=1, b=1, c=2)) == 0.5
