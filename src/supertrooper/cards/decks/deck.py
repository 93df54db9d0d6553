"""A deck: so many copies of each card."""

from collections import Counter
from collections.abc import Iterable
from functools import reduce

from attrs import field, frozen

from supertrooper.cards.pool import CardPool


def _in_order(cards: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(cards))


@frozen(kw_only=True)
class Deck:
    """A list of cards. Decks with the same cards are equal.

    Attributes:
        cards: One card id for each copy, sorted.
        pool: The pool that defines them.
        name: What to call it.
    """

    cards: tuple[str, ...] = field(converter=_in_order)
    pool: CardPool = field(eq=False)
    name: str = field(default="", eq=False)

    @property
    def counts(self) -> dict[str, int]:
        """How many copies there are of each card."""
        return dict(Counter(self.cards))

    def __len__(self) -> int:
        return len(self.cards)

    def __repr__(self) -> str:
        return f"<Deck {self.name!r} of {len(self)} cards>"


def pool_of(decks: Iterable[Deck], cards: CardPool | None = None) -> CardPool:
    """The pool that these decks are played with: the sets of them all, and of `cards`. Raises CardError."""
    pools = [deck.pool for deck in decks]
    return reduce(CardPool.merge, pools if cards is None else [cards, *pools])
