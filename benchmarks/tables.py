"""Varied cards and decks, on which odds.py trains the search's evaluation and strength.py tests it.

An invented set is the built-in one with other numbers, abilities dealt out anew and some conditions dropped, and beside
those some cards made up from the whole language by the tests' generator. Each seed gives another set.
"""

import random
import sys
from functools import cache
from pathlib import Path

import supertrooper as st
from supertrooper.arena.evolution.breeding import Breeder
from supertrooper.cards import DECKS, set_from_document, set_to_document

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.cardgen import Inventor, faults, set_document

TRAINING_SETS = range(12)
UNSEEN_SETS = range(100, 104)
RULES = st.Rules(max_turns=50, max_items_per_turn=40)  # invented cards can stall or loop
MADE_UP = 16  # cards in each set


def varied(card, others, rng):
    """A card like this one, or this one if the checker would refuse that."""
    new = {key: value for key, value in card.items() if key != "flavour"}
    for stat in ("fight", "shoot", "defence", "value"):
        if stat in new or (stat == "value" and new["type"] not in ("zone", "animal")):
            number = new.get(stat, 0) + rng.choice([-1, 0, 0, 1] if stat == "value" else [-2, -1, 0, 0, 1, 2])
            new[stat] = max(number, new["type"] == "warrior")
    if rng.random() < 0.4:
        other = rng.choice([each for each in others if each["type"] == card["type"]])
        new |= {key: other.get(key, []) for key in ("ability", "keywords")}
    if rng.random() < 0.4:
        limits = ("if", "cost")
        new["ability"] = [
            {key: value for key, value in each.items() if key not in limits or each["when"] != "played"}
            for each in new.get("ability", [])
        ]
    new = {key: value for key, value in new.items() if value != []}
    return card if faults(new) else new


@cache
def invented_cards(seed):
    """The built-in pool with one more set, and that set's cards."""
    rng = random.Random(seed)
    built_in = set_to_document(st.load_cards().sets[0])["card"]
    cards = [varied(card, built_in, rng) for card in built_in]
    cards += [Inventor(rng, lively=True).card() for _ in range(MADE_UP)]
    invented = set_from_document(set_document(cards))
    return st.load_cards(invented), invented.cards


def sensible_deck(pool, cards, rng):
    """Two or three copies each of some warriors and other cards of one or two affiliations."""
    affiliations = {None, *rng.sample(DECKS, rng.choice([1, 1, 2]))}
    fitting = [card for card in cards if card.affiliation in affiliations]
    warriors = rng.sample([card.id for card in fitting if card.type == "warrior"] * 3, rng.randint(18, 26))
    others = rng.sample([card.id for card in fitting if card.type != "warrior"] * 3, 54 - len(warriors))
    return st.Deck(cards=warriors + others, pool=pool)


def lopsided_deck(pool, cards, rng):
    """A few cards in many copies, as a deck builder tries first. It may have no warriors."""
    return st.Deck(cards=Breeder(cards, 54, None, None, rng).fresh().elements(), pool=pool)


def training_table(rng):
    """Two decks, and rules: the built-in decks, others of the built-in cards, or decks of an invented set."""
    roll, rules = rng.random(), RULES
    if roll < 0.55:
        return [st.load_deck(name) for name in rng.choices(DECKS, k=2)], rules
    pool = st.load_cards()
    pool, cards = (pool, list(pool.values())) if roll < 0.7 else invented_cards(rng.choice(TRAINING_SETS))
    decks = [(lopsided_deck if rng.random() < 0.3 else sensible_deck)(pool, cards, rng) for _ in range(2)]
    if rng.random() < 0.3:
        numbers = {"hand_size": rng.randint(1, 8), "credits": rng.randint(0, 14), "goal": rng.randint(8, 30)}
        decks = [st.Deck(cards=rng.sample(deck.cards, rng.choice([6, 20, 54])), pool=pool) for deck in decks]
        rules = st.Rules(min_deck=0, max_turns=50, max_items_per_turn=40, **numbers)
    return decks, rules
