"""Well-formed cards that make no sense are refused, each for its own reason."""

import pytest

from supertrooper.cards import CardError, parse_set
from supertrooper.cards.documents import parse_fields

WARRIOR = 'type = "warrior"; fight = 1; shoot = 1; defence = 1; value = 1'
EVENT = 'type = "event" | when = "played"'
ACTION = f'{WARRIOR} | when = "action"'
ALWAYS = f'{WARRIOR} | when = "always"'
DRAW = "do = { draw = 1 }"
TARGET = 'target = { type = "warrior" }'
MY_DECK = 'in = "deck", owner = "you"'


def read(card, *, strict=False):
    """A card whose lines are joined by "; " and whose abilities begin with " | "."""
    body = card.replace(" | ", "\n[[card.ability]]\n").replace("; ", "\n")
    text = f'format = 1\nid = "mine"\n[[card]]\nid = "it"\nname = "It"\n{body}'
    return parse_fields(text, "<set>", strict=True) if strict else parse_set(text)


REFUSED = {
    # What is printed
    'type = "event"': "this event does nothing",
    'type = "bojovnk"': 'Did you mean "warrior"',
    'type = "building"; fight = 1': '"fight" does nothing',
    'type = "circumstance"; host = { type = "building" }; keywords = "flying"': '"flying" does nothing',
    f'type = "event"; keywords = "unique" | when = "played"; {DRAW}': '"unique" does nothing',
    'type = "building"; slot = "weapon"': 'only gear has a "slot"',
    'type = "gear"; value = -1': "a price can't be negative",
    'type = "building"; host = "all"': "isn't attached to anything",
    'type = "gear"; host = { owner = "opponent" }': "only on your own warriors",
    'type = "gear"; host = { type = "building" }': "needs a card of the type warrior",
    'type = "circumstance"; host = { in = "grave" }': "needs cards in the battle",
    'type = "circumstance"; host = { typ = "warrior" } | when = "played"; do = { heal = "host" }': "unknown key",
    # Timing and costs
    f'type = "event" | when = "arrives"; {DRAW}': "doesn't stay in the battle",
    f'{EVENT}; {DRAW} | when = "played"; {DRAW}': 'only one "played"',
    ACTION: "the ability does nothing",
    f'{WARRIOR} | when = ["action", "surprise"]; {DRAW}': '"action" can\'t be in a list',
    f'{WARRIOR} | when = "arrives"; cost = {{ credits = 1 }}; {DRAW}': "a trigger has no cost",
    f"{EVENT}; once_per_turn = true; {DRAW}": '"once_per_turn" is only for',
    f"{EVENT}; cost = {{ destroy_self = true }}; {DRAW}": "can't be destroyed to pay",
    f"{EVENT}; cost = {{ credits = -1 }}; {DRAW}": "can't be negative",
    f"{ACTION}; cost = {{ recover = {{ {MY_DECK} }} }}; {DRAW}": "needs cards in a grave",
    f'{WARRIOR} | when = "becomes_true"; {DRAW}': "doesn't say what",
    f'{WARRIOR} | when = "attacks"; player = "opponent"; {DRAW}': '"player" means nothing',
    f'{WARRIOR} | when = "turn_end"; subject = "self"; {DRAW}': '"subject" means nothing',
    f'type = "building" | when = "attacks"; {DRAW}': "never triggers",
    # Static and lasting
    f"{ALWAYS}; {DRAW}": "acts once",
    f'{ALWAYS}; {TARGET}; do = {{ add_stats = "self", fight = 1 }}': "has no target",
    f'{ALWAYS}; do = {{ add_stats = "self", fight = 1, until = "turn" }}': 'has no "until"',
    f'{ALWAYS}; do = {{ control = "others" }}': "only over the host",
    f'{ALWAYS}; do = {{ grant = "unique", to = "self" }}': "can only be printed",
    f'{ALWAYS}; do = {{ add_stats = "self" }}': "changes nothing",
    f"{ALWAYS}; do = {{ price = {{ wounded = true }}, credits = 1 }}": "what is printed on it",
    f'{ACTION}; do = {{ add_stats = "self", fight = 1 }}': "how long it lasts",
    f'{EVENT}; do = {{ add_stats = "all", fight = 1, until = "source_leaves" }}': "never stays in the battle",
    # Targets
    f"{EVENT}; {TARGET}; {DRAW}": 'no effect uses "target"',
    f'{EVENT}; target = {{ type = "building" }}; do = {{ wound = "target" }}': "is never one",
    f'{EVENT}; {TARGET}; do = {{ cancel = "target" }}': "needs cards in the Queue",
    f'{EVENT}; target = {{ type = "gear" }}; do = {{ control = "target", until = "turn" }}': "is never one",
    f'{EVENT}; target = {{ in = "queue", item = "attack" }}; do = {{ cancel = "target", to = "hand" }}': "only a canc",
    f'{EVENT}; target2 = {{}}; do = {{ wound = "target2" }}': 'but no "target"',
    f'{EVENT}; target = {{ pair = true }}; do = {{ link = "target" }}': "exactly two",
    f'{EVENT}; target = {{ type = "event" }}; do = {{ copy = "target" }}': "no card can pass",
    # Names that nothing binds
    f'{EVENT}; do = {{ wound = "target" }}': '"target" refers to nothing',
    f'{EVENT}; do = {{ destroy = "self" }}': '"self" refers to nothing',
    f'{EVENT}; do = {{ heal = "caster" }}': '"caster" refers to nothing',
    f'{EVENT}; do = {{ wound = "enemy" }}': '"enemy" refers to nothing',
    f'{ACTION}; do = {{ heal = "host" }}': '"host" refers to nothing',
    f'{ACTION}; do = {{ heal = "subject" }}': '"subject" refers to nothing',
    f'{ACTION}; do = {{ gain_credits = "affected" }}': '"affected" refers to nothing',
    f'{ACTION}; do = {{ draw = 1, player = "controller" }}': '"controller" refers to nothing',
    f'{ACTION}; do = {{ one_of = [{{ choose = "all" }}, {{ heal = "chosen" }}] }}': '"chosen" refers to nothing',
    f'{ACTION}; do = [{{ move = "self", to = "hand" }}, {{ heal = "moved" }}]': '"moved" refers to nothing',
    f'{ACTION}; {TARGET}; if = {{ exists = "target" }}; do = {{ heal = "target" }}': "can use a target",
    f'{WARRIOR} | when = "played"; target = {{ can_link = true }}; do = {{ heal = "target" }}': "before the card is",
    # Secrets
    f'{EVENT}; target = {{ in = "hand" }}; do = {{ move = "target", to = "grave" }}': "Hands and decks are secret",
    f"{EVENT}; if = {{ exists = {{ {MY_DECK} }} }}; {DRAW}": "Hands and decks are secret",
    f'{EVENT}; do = {{ choose = {{ in = "hand" }} }}': "Hands and decks are secret",
    f"{EVENT}; do = {{ draw = {{ value_of = {{ {MY_DECK}, top = 1 }} }} }}": "Hands and decks are secret",
    f'{EVENT}; do = {{ draw = {{ count = {{ in = "hand", type = "gear" }} }} }}': "give away a secret",
    f'{EVENT}; do = {{ look = {{ in = "hand" }} }}': "doesn't say whose",
    f"{EVENT}; do = {{ look = {{ {MY_DECK} }} }}": "can't show a whole deck",
    f'{EVENT}; do = {{ look = {{ {MY_DECK}, top = 1, type = "gear" }} }}': "takes no filters",
    # Moving
    f'{EVENT}; do = {{ fetch = {{ {MY_DECK} }}, to = "deck_top" }}': "is shuffled",
    f'{EVENT}; do = {{ fetch = {{ {MY_DECK} }}, to = "hand", rest = "grave" }}': '"rest" is only for',
    f'{EVENT}; do = {{ move = {{ in = "grave", type = "gear" }}, to = "battle" }}': "battle alone",
    f'{EVENT}; do = {{ move = {{ in = "grave", type = "event" }}, to = "battle" }}': "is never one",
    f'{EVENT}; do = {{ move = {{ in = "grave" }}, to = "grave" }}': "there already",
    f'{EVENT}; do = {{ move = "all", to = "hand", onto = "all" }}': '"onto" is only for',
    # Filters and the rest
    f"{EVENT}; do = {{ heal = {{ top = 1 }} }}": '"top" is only for a deck',
    f'{EVENT}; do = {{ cancel = {{ item = "attack" }} }}': '"item" is only for the Queue',
    f'{EVENT}; do = {{ copy = {{ in = "grave", wounded = true }} }}': "passes only cards in the battle",
    f'{EVENT}; do = {{ heal = {{ keyword = "mage", not_keyword = "mage" }} }}': "both demanded and ruled out",
    f"{EVENT}; do = {{ heal = {{ killed_yours = false }} }}": "can only be true",
    f'{ACTION}; do = {{ heal = {{ which = "self", in = "grave" }} }}': '"in" means nothing',
    f'{EVENT}; do = {{ heal = {{ fight.is.count.fight.is.count = "all" }} }}': "inside another search",
    f"{EVENT}; do = {{ together = {{ draw = 1 }} }}": 'can\'t be done "together"',
    f"{EVENT}; do = {{ gain_credits = -1 }}": "does nothing",
    f"{EVENT}; if = {{ compare = 1 }}; {DRAW}": "exactly one test",
    # Costs that ask
    f'{ACTION}; cost = {{ any = "credits" }}; {DRAW}': 'no effect uses "paid"',
    f'{ACTION}; do = {{ draw = "paid" }}': 'cost = { any = "credits" }',
    f'{ACTION}; cost = {{ to = "removed" }}; {DRAW}': 'the card that you "give_up"',
    f'{ACTION}; cost = {{ give_up = {{ owner = "opponent" }} }}; {DRAW}': "only your own cards",
    f'{ACTION}; cost = {{ give_up = "others" }}; do = {{ heal = "chosen" }}': "has left the battle by then",
    f'{EVENT}; target = {{ count = 2 }}; cost.credits.value_of = "target"; do = {{ heal = "target" }}': (
        "exactly one card"
    ),
    # Rules about other cards
    f'{ALWAYS}; do = {{ immune_to = "enemy", for = "self" }}': "what is printed on it",
    f'{ALWAYS}; do = {{ cant_cast = {{ type = "event" }}, for = "self" }}': "only for the type",
    f'{ALWAYS}; do = {{ cant_attack.fight.above.fight_of = "self", for = "self" }}': "plain number",
    f'{ALWAYS}; do = [{{ as_surprise = "self" }}, {{ add_stats = "self", fight = 1 }}]': "holds in the hand",
    f'{ALWAYS}; do = {{ price = "self", credits = {{ value_of = "self" }} }}': "before the card is in play",
    f'{ALWAYS}; do = {{ cant_play = "self" }}': "is for other cards",
    f'{EVENT}; do = {{ as_surprise = "self", until = "turn" }}': "has been played by then",
    'type = "event" | when = "always"; do = { as_surprise = "self" }': "this event does nothing",
    # Filters, lists of triggers and moves
    f'{EVENT}; do = {{ heal = {{ just = "killed" }} }}': "passes only cards in a grave",
    f'{EVENT}; do = {{ heal = {{ except = "all" }} }}': "leaves out every card",
    f'{EVENT}; do = {{ heal = {{ card = "its" }} }}': 'Did you mean "it"?',
    f'{EVENT}; do = {{ draw = {{ count = {{ in = "hand", card = "it" }} }} }}': "give away a secret",
    f'{EVENT}; do = {{ heal = {{ same_name = {{ in = "hand" }} }} }}': "Hands and decks are secret",
    f'{WARRIOR} | when = ["attacks", "turn_end"]; do = {{ wound = "subject" }}': '"subject" refers to nothing',
    f'type = "gear" | when = ["arrives", "attacks"]; {DRAW}': "some to its host",
    f'{EVENT}; do = {{ move = "self", to = "battle" }}': "somewhere else than the grave",
    f'{EVENT}; do = {{ move = {{ {MY_DECK} }}, to = "battle", onto = "all", choose_host = true }}': "from a grave",
    f'{EVENT}; do = {{ together = {{ move = {{ in = "grave" }}, to = "hand", random = 1 }} }}': '"together"',
}


@pytest.mark.parametrize("card", REFUSED, ids=[f"{at}-{told}" for at, told in enumerate(REFUSED.values())])
def test_a_senseless_card_has_exactly_one_fault(card):
    with pytest.raises(CardError) as caught:
        read(card)
    (fault,) = caught.value.faults
    assert REFUSED[card] in str(fault)
    assert fault.card == "it"


@pytest.mark.parametrize(
    "card",
    [
        f'{WARRIOR} | when = "played"; cost = {{ discard = 1 }}',
        f'{EVENT}; {TARGET}; do = {{ discard = 1, player = "controller" }}',
        f'{EVENT}; if = {{ compare = {{ count = {{ in = "hand", owner = "you" }} }}, below = 3 }}; {DRAW}',
        f'{EVENT}; do = [{{ may = {{ choose = "all" }} }}, {{ heal = "chosen" }}, {{ draw = "affected" }}]',
        f'{ACTION}; do = {{ draw = {{ count = {{ fight = {{ above = {{ fight_of = "self" }} }} }} }} }}',
        f'{WARRIOR} | when = "killed"; do = {{ move = "moved", to = "hand" }}',
        'type = "zone"; value = -1; keywords = "guardian" | when = "attacked"; do = { wound = "enemy" }',
    ],
)
def test_a_card_just_inside_the_rules_is_accepted(card):
    assert len(read(card).cards[0].abilities) == 1


IDLE = {
    'type = "circumstance"; host = { type = "zone" } | when = "always"; '
    'if = { exists = { which = "host", in_combat = true } }; do = { add_stats = "all", fight = 1 }': "in_use = true",
    f'{EVENT}; if = "combat"; {DRAW}': '"if" never holds',
    f'{WARRIOR} | when = "turn_start"; if = "opponents_turn"; {DRAW}': '"if" never holds',
    f'{WARRIOR} | when = "surprise"; if = {{ all = ["fight", {{ not = "combat" }}] }}; {DRAW}': '"if" never holds',
    f'type = "surprise"; actions = 1 | when = "played"; if = "you_defend"; {DRAW}': '"if" never holds',
    f'{ACTION}; if = {{ compare = {{ credits_of = "you" }}, below = 0 }}; {DRAW}': '"if" never holds',
    f'{EVENT}; target = {{ in = "queue" }}; do = {{ cancel = "target" }}': "never such a target",
    f'{ACTION}; do = {{ add_stats = "self", fight = 1, until = "combat" }}': "needs a moment",
    f"{EVENT}; do = {{ wound = {{ value = {{ above = 3, below = 4 }} }} }}": 'no card passes these tests of "value"',
    f'type = "building" | when = "kills"; {DRAW}': "never triggers",
    f'{WARRIOR} | when = "killed"; do = {{ move = "self", to = "hand" }}': "has left the battle by then",
    f'{ACTION}; cost = {{ destroy_self = true }}; do = {{ heal = "self" }}': "has left the battle by then",
}


@pytest.mark.parametrize("card", IDLE, ids=[f"{at}-{told}" for at, told in enumerate(IDLE.values())])
def test_a_card_that_can_never_act_loads_and_fails_a_strict_reading(card):
    assert read(card).format == 1
    with pytest.raises(CardError) as caught:
        read(card, strict=True)
    (fault,) = caught.value.faults
    assert IDLE[card] in str(fault)


@pytest.mark.parametrize(
    "card",
    [
        f'{EVENT}; if = "combat"; {DRAW} | when = "always"; do = {{ as_surprise = "self" }}',
        f'{WARRIOR} | when = "killed"; do = {{ gain_credits = {{ value_of = "self" }} }}',
        f'{WARRIOR} | when = "surprise"; if.all = ["combat", {{ not.any = ["you_attack", "you_defend"] }}]; {DRAW}',
    ],
)
def test_a_card_that_acts_only_rarely_passes_a_strict_reading(card):
    assert read(card, strict=True)["cards"]
