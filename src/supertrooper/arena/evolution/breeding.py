"""Making legal decks: new ones, and the offspring of those that did well."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Final

from supertrooper.cards import Card
from supertrooper.errors import InputError

Counts = Counter[str]
"""A deck in the making: the copies of each card, by id."""

_STRANGER: Final = 0.12  # how readily a deck takes a card of an affiliation that it has none of
_SHARPNESS: Final = 14.0  # how strongly the cards that have done well are favoured
_DOUBT: Final = 1.5  # imagined games of an average deck full of a card, so that one lucky game proves little


def likeness(one: Counts, other: Counts) -> float:
    """The share of their cards that two decks have in common."""
    return (one & other).total() / max(one.total(), other.total())


class Breeder:
    """Makes decks of one size from these cards, and learns which of the cards are worth trying.

    Raises:
        InputError: No deck can be made within the limits.
    """

    def __init__(
        self, cards: Sequence[Card], size: int, max_copies: int | None, max_warriors: int | None, dice: random.Random
    ) -> None:
        self._cards = {card.id: card for card in cards}
        self._warriors = {card.id for card in cards if card.type == "warrior"}
        self._size = size
        self._max_copies = max_copies or size
        self._max_warriors = size if max_warriors is None else max_warriors
        self._random = dice
        self._credit: defaultdict[str, float] = defaultdict(float)
        self._exposure: defaultdict[str, float] = defaultdict(float)
        most = (len(cards) - len(self._warriors)) * self._max_copies
        most += min(self._max_warriors, len(self._warriors) * self._max_copies)
        if most < size:
            raise InputError(
                f"a deck needs {size} cards, and these make only {most}: allow more cards, copies or warriors, "
                "or lower the rule min_deck"
            )

    def learn(self, deck: Counts, advantage: float) -> None:
        """Take in one game, in which the deck did so much better than its rivals do."""
        for card, copies in deck.items():
            self._credit[card] += advantage * copies / self._size
            self._exposure[card] += copies / self._size

    def merit(self, card: str) -> float:
        """How much better than their rivals the decks with this card have done."""
        return self._credit[card] / (self._exposure[card] + _DOUBT)

    def fresh(self) -> Counts:
        """A deck of a few cards in many copies, which is how a card that is too strong shows."""
        deck: Counts = Counter()
        warriors = self._random.randint(0, self._size // 2)
        while deck.total() < warriors and self._add(deck, warriors - deck.total(), among=self._warriors):
            pass
        return self.made_legal(deck)

    def mutant(self, parent: Counts, played: Mapping[str, int]) -> Counts:
        """The parent with some cards changed, most likely those that its bot has found little use for."""
        deck = parent.copy()
        usual = (sum(played.values()) + 1) / self._size
        for _ in range(self._random.randint(1, 2 + len(deck) // 4)):
            if len(deck) > 1:
                weights = [1 / (0.2 + played.get(card, 0) / parent[card] / usual) / self._appeal(card) for card in deck]
                (card,) = self._random.choices(list(deck), weights)
                deck -= Counter({card: self._random.randint(1 + deck[card] // 3, 2 * deck[card])})
        if deck == parent:
            deck -= Counter(self._random.sample(sorted(deck.elements()), 1 + self._size // 6))
        if deck and self._random.random() < 0.4:  # more of what it has, rather than something new
            self._add(deck, self._size - deck.total(), among=set(deck))
        return self.made_legal(deck)

    def cross(self, one: Counts, other: Counts) -> Counts:
        """A deck that has each card as one parent or the other has it."""
        return self.made_legal(Counter({card: self._random.choice((one, other))[card] for card in one | other}))

    def made_legal(self, counts: Mapping[str, int]) -> Counts:
        """These cards, less those over a limit, and filled up or cut down to the size."""
        cards = [card for card, copies in counts.items() if card in self._cards for _ in range(copies)]
        self._random.shuffle(cards)
        deck: Counts = Counter()
        for card in cards:
            deck[card] += self._room(deck, card) > 0
        deck = +deck
        while deck.total() < self._size:
            self._add(deck, self._size - deck.total(), among=set(self._cards))
        return deck

    def _room(self, deck: Counts, card: str) -> int:
        room = min(self._max_copies - deck[card], self._size - deck.total())
        if card in self._warriors:
            room = min(room, self._max_warriors - sum(deck[each] for each in deck if each in self._warriors))
        return room

    def _appeal(self, card: str) -> float:
        return math.exp(_SHARPNESS * self.merit(card))

    def _add(self, deck: Counts, most: int, among: set[str]) -> bool:
        """Add some copies of one card. False if none fits."""
        fitting = [card for card in self._cards if card in among and self._room(deck, card) > 0]
        if not fitting or most < 1:
            return False
        familiar = {None, *(self._cards[card].affiliation for card in deck)}
        weights = [
            self._appeal(card) * (1 if not deck or self._cards[card].affiliation in familiar else _STRANGER)
            for card in fitting
        ]
        (card,) = self._random.choices(fitting, weights)
        copies = self._random.randint(1 + self._size // 18, 1 + self._size // 3)
        deck[card] += min(copies, most, self._room(deck, card))
        return True
