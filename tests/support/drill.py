"""Cards made up on the spot, so that a test of a rule shows every card that it depends on."""

from supertrooper.cards import CardPool, set_from_document
from supertrooper.testing import Placed, Scenario, Side

ANY_WARRIOR = {"type": "warrior"}
OWN_WARRIOR = {"type": "warrior", "owner": "you"}
ENEMY_WARRIOR = {"type": "warrior", "owner": "opponent"}


class Name(str):
    """A card's name, carrying its definition."""


def card(name, type, *abilities, **fields):
    named = Name(name)
    named.document = {"id": name.lower().replace(" ", "-"), "name": name, "type": type, **fields}
    if abilities:
        named.document["ability"] = list(abilities)
    return named


def warrior(name, fight, shoot, defence, value, *abilities, **fields):
    return card(name, "warrior", *abilities, fight=fight, shoot=shoot, defence=defence, value=value, **fields)


def when(timing, *effects, condition=None, **fields):
    return {
        "when": timing,
        **({"do": list(effects)} if effects else {}),
        **({"if": condition} if condition else {}),
        **fields,
    }


def event(name, *effects, **fields):
    return card(name, "event", when("played", *effects, **fields), actions=0)


def surprise(name, *effects, **fields):
    return card(name, "surprise", when("played", *effects, **fields))


def standing(name, *effects, **fields):
    """A building with one static ability."""
    return card(name, "building", when("always", *effects, **fields))


def pool_of(names):
    documents = {name: name.document for name in names}
    return CardPool([set_from_document({"format": 2, "id": "drill", "card": list(documents.values())})])


def table(first=None, second=None, *more, also=(), **options):
    names = [GRUNT, *also]
    for side in (first or Side(), second or Side(), *more):
        for each in (*side.battle, *side.hand, *side.deck, *side.grave):
            names += [each.card, *each.attached] if isinstance(each, Placed) else [each]
    return Scenario(first, second, *more, cards=pool_of(names), **options)


def askings(s):
    """Pass each window, noting who was asked."""
    seats = []
    while s.decision.kind == "priority":
        seats.append(s.decision.seat)
        s.pick("pass")
    return seats


def resolve_top(s):
    """Pass until the item that is now on top of the Queue has left it."""
    top = s.view().queue[-1].id
    while any(item.id == top for item in s.view().queue):
        s.pick("pass")
    return s


GRUNT = warrior("Grunt", 3, 3, 3, 3)
RECRUIT = warrior("Recruit", 1, 1, 1, 1)
VETERAN = warrior("Veteran", 5, 5, 5, 5)
MAGE = warrior("Mage", 1, 1, 2, 2, keywords="mage")
BUNKER = card("Bunker", "building")
BOLT = event("Bolt", {"wound": "target"}, target=ANY_WARRIOR)
RUIN = event("Ruin", {"destroy": "target"}, target={"in": "battle"})
BOND = event("Bond", {"link": "target"}, target={**OWN_WARRIOR, "count": 2, "pair": True})
VETO = surprise("Veto", {"cancel": "target"}, target={"in": "queue"})
SNIPE = surprise("Snipe", {"destroy": "target"}, target={"in": "battle"})
TIP = surprise("Tip", {"gain_credits": 1})
