"""No card that passes the check can crash or hang a game."""

import json
import random
from typing import get_args

import jsonschema
import msgpack
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.cardgen import Inventor, set_document, set_documents
from support.invariants import assert_knowledge_is_true, assert_no_card_is_lost_or_doubled, assert_options_are_sound

from supertrooper import Deck, Game, Rules, load_cards, load_deck
from supertrooper.cards import DECKS, effects, set_from_document, set_schema, set_to_document, walk
from supertrooper.cards.text import card_text

RULES = Rules(min_deck=0, credits=12, goal=40, max_turns=10, max_items_per_turn=60, first_attack_turn=1)
SCHEMA = jsonschema.Draft202012Validator(set_schema())


def examples(count):
    return settings(max_examples=count, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))


def play(document, seed):
    """A random game of the made-up cards among built-in ones. Each view must also be enough to rebuild it."""
    chance = random.Random(seed)
    made = set_from_document(document)
    pool = load_cards(made)
    own = [card.id for card in made.cards]
    decks = [
        Deck(cards=chance.choices(own, k=20) + chance.sample(load_deck(name).cards, 18), pool=pool)
        for name in chance.sample(DECKS, 2)
    ]
    game = Game(decks, seed=seed, rules=RULES)
    for step in range(20_000):
        if (decision := game.decision) is None:
            break
        seat = decision.seat if step % 4 else chance.choice([1 - decision.seat, None])
        view = game.view(seat)
        twin = Game.sample(view, seed=step)
        assert twin.view(seat) == view
        if seat == decision.seat:
            assert twin.decision.options == decision.options
            assert all(option.describe(view, "cs" if step % 2 else "en") for option in decision.options)
        if step % 10 == 0:
            assert_options_are_sound(game)
            assert_knowledge_is_true(game)
            assert_no_card_is_lost_or_doubled(game, [deck.cards for deck in decks])
        eager = [option for option in decision.options if option.kind not in ("end_turn", "mine", "recycle")]
        game.choose(chance.choice(eager if eager and chance.random() < 0.8 else decision.options))
    assert game.result is not None
    for seat, lang in ((0, "en"), (1, "cs"), (None, "en")):
        assert "".join(event.describe(pool, lang) for event in game.events(seat))


@examples(15)
@given(set_documents(), st.integers(0, 2**32))
def test_random_games_with_invented_cards_end(document, seed):
    play(document, seed)


@examples(15)
@given(set_documents(size=6))
def test_invented_cards_survive_the_wire_fit_the_schema_and_have_text(document):
    made = set_from_document(document)
    canonical = set_to_document(made)
    for copy in (json.loads(json.dumps(canonical)), msgpack.unpackb(msgpack.packb(canonical))):
        assert set_from_document(copy) == made
        assert set_from_document(copy).hash == made.hash
    SCHEMA.validate(document)
    pool = load_cards(made)
    for card in made.cards:
        assert card_text(card, pool, "en")
        assert card_text(card, pool, "cs") != card_text(card, pool, "en")


def test_the_inventor_uses_every_effect():
    made = set_from_document(set_document([Inventor(random.Random(seed)).card() for seed in range(220)]))
    used = {type(effect) for card in made.cards for ability in card.abilities for effect in walk(ability.effects)}
    assert used == set(get_args(effects.Effect))
