"""Random positions, crowded with invented cards so that a few turns make them meet."""

import random
import tomllib
from functools import lru_cache
from pathlib import Path

from support.cardgen import Inventor, set_document

import supertrooper as st
from supertrooper.cards import set_from_document
from supertrooper.model import Position, PositionCard, PositionSide

STAPLES = set_from_document(tomllib.loads(Path(__file__).with_name("staples.toml").read_text(encoding="utf-8")))
GAMES_PER_SET = 50
SPHERES = ("ground",) * 6 + ("air", "surface", "underwater")  # one that can't be there comes down at once
SEATS = (2, 2, 2, 2, 2, 3, 3, 3, 4, 6)


@lru_cache(maxsize=2)
def invented(number):
    """The document of a set for some games to share, as inventing one takes longer than a game."""
    chance = random.Random(f"set {number}")
    cards = [Inventor(chance, lively=True).card() for _ in range(30)]
    for card in cards:
        card.setdefault("actions", 0)
    return set_document(cards)


def pool_of(document):
    return st.load_cards(STAPLES, set_from_document(document))


@lru_cache(maxsize=2)
def pool(number):
    return pool_of(invented(number))


@lru_cache
def staples_alone():
    return st.load_cards(STAPLES)


def stands_alone(card):
    return card.type in ("building", "zone") or (card.type in ("circumstance", "enchantment") and card.host is None)


class Table:
    """The position and rules of game number `seed`. With `only`, it has no cards but those staples."""

    def __init__(self, seed, only=""):
        self.seed, self.set = seed, seed // GAMES_PER_SET
        self.chance = chance = random.Random(seed)
        self.pool = staples_alone() if only else pool(self.set)
        self.cards = [self.pool[f"staple:{name}"] for name in only.split()] or [
            *(card for card in self.pool.values() if card.id.startswith("made:")),
            *chance.sample([card for card in STAPLES.cards if card.type == "warrior"], 3),
            *chance.sample([card for card in STAPLES.cards if card.type != "warrior"], 11),
            *chance.sample([card for card in self.pool.values() if card.id.startswith("core:")], 14),
        ]
        self.chapels = 0 if only else 0.25
        seats = chance.choice(SEATS)
        sides = tuple(self._side(crowd=3 if seats < 4 else 2) for _ in range(seats))
        self.position = Position(sides=sides, turn=2 * seats - chance.choice([0, 0, 0, seats]), active=seed % seats)
        self.rules = st.Rules(
            goal=chance.choice([8, 30, 30]),
            hand_size=4,
            max_turns=6,
            max_items_per_turn=40,
            kin_covers=chance.random() < 0.2,
        )

    def _some(self, count, test=lambda card: True):
        cards = [card.id for card in self.cards if test(card)]
        return tuple(self.chance.choices(cards, k=count)) if cards else ()

    def _side(self, crowd):
        chance = self.chance
        warriors = self._some(chance.randint(1, crowd), lambda card: card.type == "warrior")
        others = self._some(chance.randint(0, crowd - 1), stands_alone) + ("staple:chapel",) * (
            chance.random() < self.chapels
        )
        battle = [
            PositionCard(card=card, wounded=chance.random() < 0.3, sphere=chance.choice(SPHERES)) for card in warriors
        ]
        battle += [PositionCard(card=card) for card in others]
        chance.shuffle(battle)
        return PositionSide(
            battle=tuple(battle),
            hand=self._some(5),
            deck=self._some(6),
            grave=self._some(2),
            credits=chance.choice([3, 12, 12]),
            reputation=chance.randrange(5),
        )

    def game(self, position=None, pool=None):
        position, pool = position or self.position, pool or self.pool
        return st.Game.from_position(position, cards=pool, rules=self.rules, seed=self.seed)

    def pick(self, options):
        """Any of these options, which are in a fixed order, but seldom one that lets a chance go by."""
        eager = [option for option in options if option.kind not in ("end_turn", "mine", "recycle", "pass", "done")]
        keen = 0.35 if any(option.kind == "pass" for option in options) else 0.85
        return self.chance.choice(eager if eager and self.chance.random() < keen else options)
