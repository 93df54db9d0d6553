"""Cards that are as explosive as the limits allow still give a game that ends."""

import random

import pytest
from support.cardgen import set_document

from supertrooper import Deck, Game, Rules, load_cards
from supertrooper.cards import set_from_document

WARRIOR = {"type": "warrior", "fight": 1, "shoot": 1, "defence": 1, "value": 0}
DEPLOY = {"move": {"in": "deck"}, "to": "battle"}
BLINK = [{"destroy": "all"}, {"move": {"in": "grave"}, "to": "battle"}]
STRONGER = {"fight": {"at_most": {"count": {"defence": {"at_least": 1}}}}}
RUNAWAY = {
    "an event that copies itself": {
        "type": "event",
        "ability": {
            "when": "played",
            "do": [{"move": {"in": "deck"}, "to": "grave"}, *[{"copy": {"in": "grave"}}] * 31],
        },
    },
    "everything triggers everything": {
        **WARRIOR,
        "ability": [
            {"when": "played", "do": [DEPLOY, *BLINK * 15]},
            *[{"when": "arrives", "subject": "all", "do": BLINK}] * 9,
        ],
    },
    "everything boosts everything": {
        **WARRIOR,
        "ability": [
            {"when": "played", "do": DEPLOY},
            {"when": "always", "do": [{"add_stats": STRONGER, "fight": {"fight_of": "others"}}]},
        ],
    },
    "doubling without end": {
        **WARRIOR,
        "ability": {"when": "action", "do": [{"double_stats": "all", "stats": "value", "until": "forever"}] * 32},
    },
    "actions without end": {
        "type": "event",
        "ability": {"when": "played", "do": [{"extra_actions": 999}, {"draw": 999}, {"gain_credits": 999}] * 10},
    },
}


@pytest.mark.parametrize("name", RUNAWAY)
def test_a_runaway_card_gives_a_game_that_ends(name):
    pool = load_cards(set_from_document(set_document([RUNAWAY[name]])))
    game = Game([Deck(cards=["made:c0"] * 54, pool=pool)] * 2, seed=1, rules=Rules(max_turns=2, max_items_per_turn=30))
    chance = random.Random(1)
    while game.result is None:
        options = game.decision.options
        game.view(game.decision.seat)
        game.choose(chance.choice([each for each in options if each.kind in ("play", "activate")] or options))
    assert any(event.card == "made:c0" for event in game.events(None))
