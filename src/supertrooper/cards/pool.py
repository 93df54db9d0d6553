"""Sets of cards, and the pool of sets that a table plays with."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from attrs import field, frozen

from supertrooper.cards.card import Card


@frozen(kw_only=True)
class CardSet:
    """The cards of one file.

    Attributes:
        id: The part of its cards' ids before the colon.
        cards: Its cards.
        name: By language code.
        author: Who made it.
        affiliations: The affiliations that it declares: id, then language code, then name.
        tags: The tags that it declares, likewise.
    """

    id: str
    cards: tuple[Card, ...]
    name: Mapping[str, str] = field(factory=dict, hash=False)
    author: str | None = None
    affiliations: Mapping[str, Mapping[str, str]] = field(factory=dict, hash=False)
    tags: Mapping[str, Mapping[str, str]] = field(factory=dict, hash=False)

    @cached_property
    def hash(self) -> str:
        """A digest of its content."""
        return hashlib.sha256(repr(self).encode()).hexdigest()


class CardPool(Mapping[str, Card]):
    """Every card of some sets, by id and in order of id. Pools with the same sets are equal."""

    def __init__(self, sets: Iterable[CardSet]) -> None:
        self.sets = tuple(sorted(sets, key=lambda each: each.id))
        cards = {card.id: card for each in self.sets for card in each.cards}
        self._cards = dict(sorted(cards.items()))
        self._key = tuple(each.hash for each in self.sets)

    def merge(self, other: "CardPool") -> "CardPool":
        """The pool with the sets of both."""
        return self if self == other else CardPool({each.hash: each for each in self.sets + other.sets}.values())

    def __getitem__(self, card_id: str) -> Card:
        return self._cards[card_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CardPool) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"<CardPool of {len(self)} cards: {', '.join(each.id for each in self.sets)}>"
