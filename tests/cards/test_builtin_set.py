"""What the built-in set is made of. Its balance is measured by benchmarks/balance.py."""

from collections import Counter
from typing import get_args

import pytest

import supertrooper as st
from supertrooper.cards import DECKS, walk
from supertrooper.cards.effects import Cancel
from supertrooper.cards.words import AFFILIATIONS, CardType, Slot

CARDS = list(st.load_cards().values())


def is_counter_surprise(card):
    return card.type == "surprise" and any(
        "surprise" in target.cards.types and any(isinstance(effect, Cancel) for effect in ability.effects)
        for ability in card.abilities
        for target in ability.targets
    )


def test_the_set_has_every_type_and_affiliation():
    types = Counter(card.type for card in CARDS)
    assert len(CARDS) >= 120
    assert set(types) == set(get_args(CardType))
    assert types["surprise"] >= 15
    assert {card.affiliation for card in CARDS} == {None, *AFFILIATIONS}
    assert {card.slot for card in CARDS} == {None, *get_args(Slot)}


@pytest.mark.parametrize("lang", ["en", "cs"])
def test_every_card_has_a_name_and_a_flavour_of_its_own(lang):
    assert len({card.name[lang].casefold() for card in CARDS}) == len(CARDS)
    assert len({card.flavour[lang] for card in CARDS}) == len(CARDS)


def test_the_set_uses_many_kinds_of_effect():
    used = {type(effect) for card in CARDS for ability in card.abilities for effect in walk(ability.effects)}
    assert len(used) >= 30


@pytest.mark.parametrize("name", DECKS)
def test_a_deck_is_54_cards_of_its_affiliation_and_can_counter_a_surprise(name):
    deck = st.load_deck(name)
    cards = [deck.pool[card] for card in deck.cards]
    assert len(cards) == 54
    assert {card.affiliation for card in cards} == {name, None}
    assert sum(map(is_counter_surprise, cards)) >= 2


def test_the_set_uses_only_words_that_release_1_0_knows():
    assert st.load_cards().format == 1


def test_no_card_scores_for_a_player_who_has_no_warriors():
    # Each card gets a deck of its own, with the means to play it, against warriors that walk into everything.
    pool, rules = st.load_cards(), st.Rules(min_deck=0, credits=60, max_turns=12)
    victims = st.Deck(cards=["core:star-cadet"] * 10, pool=pool)
    for card in CARDS:
        if card.type != "warrior":
            game = st.Game([st.Deck(cards=[card.id] * 20, pool=pool), victims], seed=1, rules=rules, auto_pass=True)
            while (decision := game.decision) is not None:
                eager = [each for each in decision.options if each.kind in ("play", "activate", "attack", "direct")]
                game.choose((eager or decision.options)[0])
            assert game.result.reputation[0] == 0, card.id


def test_every_card_is_in_some_deck():
    assert {card for name in DECKS for card in st.load_deck(name).cards} == {card.id for card in CARDS}
