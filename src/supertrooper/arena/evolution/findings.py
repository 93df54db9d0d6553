"""What a search for decks found."""

from attrs import frozen

from supertrooper.cards import Deck


@frozen(kw_only=True)
class Find:
    """One of the strongest decks. Its figures come from fresh games, which had no part in choosing it.

    Attributes:
        deck: The deck.
        games: How many of those games it played against the opponents.
        score: Its score in them, from 0 to 1.
        interval: The low and high ends of the score's 95% interval.
        against: Its score against each find, in their order; None where they didn't meet.
        leans_on: The ids of the fewest cards that made up two thirds of its plays, the most played first.
    """

    deck: Deck
    games: int
    score: float
    interval: tuple[float, float]
    against: tuple[float | None, ...]
    leans_on: tuple[str, ...]


@frozen(kw_only=True)
class Evolution:
    """What `evolve_decks` found. Two searches with the same arguments and seed give equal results.

    Attributes:
        seed: The search's seed.
        games: How many games it played in all.
        finds: The strongest decks, best first. No two have more than half of their cards in common.
    """

    seed: int
    games: int
    finds: tuple[Find, ...]

    @property
    def staples(self) -> tuple[str, ...]:
        """The ids of the cards that are in every find, if there are several. Such a card may be too strong."""
        decks = [set(find.deck.cards) for find in self.finds]
        return tuple(sorted(set.intersection(*decks))) if len(decks) > 1 else ()


class EvolutionInterrupted(KeyboardInterrupt):
    """Ctrl-C stopped the search. `decks` has the best so far, which have not been confirmed."""

    def __init__(self, decks: tuple[Deck, ...]) -> None:
        super().__init__(f"with {len(decks)} decks found")
        self.decks = decks
