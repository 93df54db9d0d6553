"""Hypothesis strategies for cards that pass the check.

They walk the same description of the language as the reader, so new words are covered as they are added. Parts are
made up with little regard for sense and kept if the checker accepts them, which also probes the checker for holes.
"""

from functools import partial
from typing import get_args

from hypothesis import strategies as st

from supertrooper.cards import CardError, set_from_document
from supertrooper.cards.format import shapes
from supertrooper.cards.format.grammar import SET
from supertrooper.cards.format.references import SELECTOR
from supertrooper.cards.format.tables import Choice
from supertrooper.cards.format.verbs import EFFECT
from supertrooper.cards.words import TARGETS, Happening

CARD = SET.keys["card"].shape.entry.shape
ABILITY = CARD.keys["ability"].shape.entry.shape
HAPPENINGS = [word for word in get_args(Happening) if word != "becomes_true"]
DECLARED = {"tag": ["ghost", "robot"], "affiliation": ["pirates", "krite", "forest"]}

# Where a verb's cards are likely to be accepted.
PLACES = {
    "cancel": ["queue"],
    "copy": ["grave"],
    "recover": ["grave"],
    "look": ["hand", "deck"],
    "fetch": ["hand", "deck"],
    "move": ["battle", "grave", "hand", "deck"],
}

# The keys whose selector only tests one card, and those that may be about playing the card itself.
OWN_RULES = ("price", "as_surprise", "cant_cancel")
FILTERS = (*OWN_RULES, "cant_play", "against", "except", "immune_to", "player_immune_to", "cant_attach", "cant_cast")
FILTERS += ("may_use", "cant_attack", "cant_be_attacked_by")
# The verbs whose results depend most on other cards.
ENTANGLING = ["grant", "grant", "remove", "remove", "add_stats", "control", "wound", "kill", "move", "together"]


def set_document(cards):
    """A set with these card tables, and the tags and affiliations that made-up cards use."""
    return {
        "format": 1,
        "id": "made",
        "tags": {"ghost": {"en": "ghost", "cs": "duch"}},
        "affiliations": {"pirates": {"en": "Pirates", "cs": "Piráti"}},
        "card": [{**card, "id": f"c{at}", "name": f"Card {at}"} for at, card in enumerate(cards)],
    }


def faults(card):
    try:
        set_from_document(set_document([card]))
    except CardError as error:
        return error.faults
    return ()


class Inventor:
    """Makes up cards. `lively` ones have fewer filters and conditions, so that they act in most games."""

    def __init__(self, random, *, lively=False):
        self.random = random
        self.lively = lively
        self.likely = []  # names that selectors favour

    def chance(self, odds):
        return self.random.random() < odds

    def value(self, shape, key="", depth=0):
        random = self.random
        if shape is SELECTOR or key in TARGETS:
            return self.selector(shape.shape, key, depth)
        match shape:
            case shapes.Named():
                return self.value(shape.shape, key, depth)
            case shapes.Whole():
                usual = [n for n in (-2, -1, 0, 1, 1, 1, 2, 2, 3, 5) if shape.low <= n <= shape.high]
                return random.choice([shape.low, shape.high] if self.chance(0.03) else usual)
            case shapes.Flag():
                return self.chance(0.7)
            case shapes.Word():
                return random.choice(shape.words)
            case shapes.Declared():
                return random.choice([*DECLARED[shape.kind], *shape.also])
            case shapes.CardId():
                return random.choice(["c0", "staple:cat", "staple:zap", "staple:pike"])
            case shapes.Text():
                return random.choice(["charge", "rust"])
            case shapes.Many():
                size = min(shape.most, max(shape.least, random.choice([1, 1, 1, 2, 3])))
                return [self.value(shape.entry, key, depth) for _ in range(size)]
            case Choice():
                if shape.whole and (depth > 3 or self.chance(0.6)):
                    return self.value(shape.whole)
                name = random.choice([*shape.words] * (1 + 3 * (depth > 3)) + [*shape.forms])
                return name if name in shape.words else self.form(shape.forms[name], depth + 1)
        return self.some_keys(shape, random.choice([1, 1, 2]), depth + 1)

    def some_keys(self, table, count, depth):
        # A card is made up alone, so there is no named ability for it to look for.
        usable = [name for name in table.keys if name != "ability"]
        names = self.random.sample(usable, count)
        return {name: self.value(table.keys[name].shape, name, depth) for name in names}

    def form(self, table, depth):
        if depth > 7:
            return "too deep"
        odds = {"until": 0.0 if "static" in self.likely else 1.0}
        usual = 0.2 if "compare" in table.keys else 0.4
        keys = [key for key in table.keys.values() if key.required or self.chance(odds.get(key.name, usual))]
        made = {key.name: self.value(key.shape, key.name, depth) for key in keys}
        if "onto" in made:  # left to chance, its parts would hardly ever fit together
            made |= {"to": "battle", "onto": self.random.choice([made["onto"], {"type": "warrior"}])}
            if "move" in made:
                made["move"] = {"in": "grave"}
        return made

    def selector(self, table, key, depth):
        random = self.random
        fussiness = random.choice([0, 0, 0, 0, 1] if self.lively else [0, 0, 0, 1, 1, 2])
        filters = {} if depth > 4 else self.some_keys(table, fussiness, depth + 1)
        names = [name for name in self.likely if name != "static"]
        if key in OWN_RULES and "static" in self.likely and self.chance(0.4):
            return "self"
        if key in FILTERS:
            usual = ["owner", "type", "affiliation", "not_affiliation", "not_tag", "not_keyword"]
            return filters or {
                name: self.value(table.keys[name].shape, name, depth) for name in random.sample(usual, 1)
            }
        if key not in TARGETS and key not in ("look", "fetch", "host") and self.chance(0.55):
            which = random.choice(names if names and self.chance(0.6) else table.keys["which"].shape.words)
            return {**filters, "which": which} if filters else which
        place = random.choice(PLACES.get(key, ["battle"] * 6 + ["grave", "queue", "hand", "deck"]))
        select = {"in": place, "owner": random.choice(["you", "opponent", "anyone"])}
        if place == "deck" and self.chance(0.6):
            select["top"] = random.choice([1, 3, 60])
        if place == "battle" and self.chance(0.5):
            select["type"] = "gear" if key == "gear_bonus" else "warrior"
        if key in TARGETS and self.chance(0.3):
            select |= random.choice([{"count": 2}, {"count": 2, "up_to": True}, {"count": 2, "pair": True}])
        return select | filters

    def add(self, card, table, key, make, tries, *, unfinished=()):
        """Set `table[key]`, a part of `card`, to the first value of `make` that brings no fault."""
        before = table.get(key)
        for _ in range(tries):
            table[key] = make()
            if all(fault.cause.startswith(unfinished) for fault in faults(card)):
                return True
        table.pop(key) if before is None else table.update({key: before})
        return False

    def card(self):
        random = self.random
        card = {"type": random.choice([*CARD.keys["type"].shape.words, "warrior", "warrior", "surprise", "event"])}
        if card["type"] == "warrior":
            card |= {stat: random.randrange(5) for stat in ("fight", "shoot", "defence", "value")}
        for key in ("host", "affiliation", "tags", "actions", "fight", "defence", "value", "keywords", "slot"):
            if self.chance(0.7 if key in ("host", "slot", "keywords") else 0.2):
                make = partial(self.value, CARD.keys[key].shape, key)
                self.add(card, card, key, make, 1, unfinished=(f"this {card['type']} does nothing",))
        card["ability"] = []
        once = card["type"] in ("event", "surprise", "incantation")
        wanted = random.choice([1, 1, 1, 1, 2] if once else [1, 1, 2, 3])
        while len(card["ability"]) < wanted:
            wanted -= once and bool(card["ability"])  # a rule about playing it gets one try
            self.ability(card, once)
            if faults(card):
                card["ability"].pop()
        return card

    def ability(self, card, once):
        random = self.random
        whens = [*ABILITY.keys["when"].shape.words, "played", *["always", "action", "surprise"] * 3]
        whens += ["always"] * 6 * self.lively
        ability = {"when": ("always" if card["ability"] else "played") if once else random.choice(whens)}
        if ability["when"] in HAPPENINGS and self.chance(0.2):
            ability["when"] = random.sample(HAPPENINGS, 2)
        card["ability"].append(ability)
        unfinished = ("the ability does nothing", "no effect uses")
        self.likely = ["self", "host", "subject", "enemy"]
        odds = {"subject": 0.6, "player": 0.5, "if": 0.2, "cost": 0.5, "once_per_turn": 0.3, "target": 0.5}
        if ability["when"] == "becomes_true":
            odds = {"if": 1.0} | {key: each for key, each in odds.items() if key != "if"}
        for key, chance in (odds | {"target2": 0.3, "target3": 0.5}).items():
            if self.chance(chance):
                make = partial(self.value, ABILITY.keys[key].shape, key)
                self.add(card, ability, key, make, 3 if key in ("if", "target") else 1, unfinished=unfinished)
        targets = [name for name in TARGETS if name in ability]
        if self.chance(0.3):
            self.likely = ["host", *targets[:1] * 3]
            self.add(card, ability, "cost", self.unusual_cost, 1, unfinished=unfinished)
            self.likely = []
        for at in range(max(len(targets), random.choice([1, 1, 2, 3]))):
            done = ability.get("do", [])
            later = ["chosen", "moved"] if done else []
            self.likely = targets[at : at + 1] or ["self", "host", "subject", "enemy", "caster", *later, *later]
            self.likely += ["static"] * (ability["when"] == "always")
            wrong = tuple(f'no effect uses "{name}"' for name in targets[at + 1 :])
            for _ in range(8):  # a verb gets several tries, or the easy ones would crowd out the rest
                verbs = [*EFFECT.shape.forms, "end_combat", *ENTANGLING * self.lively]
                verb = random.choice(OWN_RULES if once and ability["when"] == "always" else verbs)
                if self.add(card, ability, "do", partial(self.extended, done, verb), 5, unfinished=wrong):
                    break

    def unusual_cost(self):
        random = self.random
        priced = {"credits": {random.choice(["value_of", "fight_of"]): random.choice(self.likely)}}
        given_up = {"give_up": {"owner": "you"}, "to": random.choice(["grave", "hand", "removed"])}
        return random.choice([priced, priced, given_up, {"recover": {"in": "grave"}}, {"destroy_self": True}])

    def extended(self, effects, verb):
        return [*effects, self.form(EFFECT.shape.forms[verb], 1) if verb in EFFECT.shape.forms else verb]


def card_tables():
    """The tables of single cards, less id and name."""
    return st.randoms(use_true_random=True).map(lambda random: Inventor(random).card())


def set_documents(size=8):
    """Documents of sets that pass the check. A failure shrinks to the cards that it needs."""
    return st.lists(card_tables(), min_size=1, max_size=size).map(set_document)
