"""Who meets whom, with which decks and seeds. A game depends on the plan and its own number, and nothing else."""

import hashlib
import os
from functools import cached_property
from itertools import combinations

from attrs import field, frozen

from supertrooper.ai.loading.spec import Spec
from supertrooper.cards import CardPool, Deck
from supertrooper.model import Rules


@frozen(kw_only=True)
class Fixture:
    """One game to play. The tuples are by seat; `bots` and `decks` hold indexes into the plan's."""

    number: int
    seed: int
    entrants: tuple[int, ...]
    bots: tuple[int, ...]
    decks: tuple[int, ...]
    bot_seeds: tuple[int, ...]
    global_seed: int


@frozen(kw_only=True)
class Plan:
    """All that a worker needs to play any game of a run. A bot that has no name is pickled."""

    bots: tuple[Spec | bytes, ...]
    names: tuple[str, ...]
    decks: tuple[Deck, ...]
    cards: CardPool
    rules: Rules
    by_deck: bool
    seed: int
    timeout: float
    replays: bool
    pairings: tuple[tuple[int, ...], ...] = ()  # the entrants who meet; by default, all
    seats: int = 2
    own_decks: bool = False
    # Taken here and not in each worker, whose environment on a cluster is Dask's.
    hash_seed: str = field(factory=lambda: os.environ.get("PYTHONHASHSEED") or "0")

    @property
    def entrants(self) -> int:
        return len(self.decks if self.by_deck else self.bots)

    @property
    def loading_limit(self) -> float:
        """The seconds in which a bot must load: imports and weights take longer than decisions."""
        return 6 * max(self.timeout, 10)

    @cached_property
    def matchups(self) -> tuple[tuple[int, ...], ...]:
        return self.pairings or tuple(combinations(range(self.entrants), self.seats))

    def fixture(self, number: int) -> Fixture:
        """Every matchup plays once before any plays again, so a run that is cut short is still fair."""
        round_, matchup = divmod(number - 1, len(self.matchups))
        deal, shift = divmod(round_, self.seats)
        order = self.matchups[matchup]
        if self.seats > 2:  # Else each would always sit after the same neighbour.
            order = tuple(sorted(order, key=lambda entrant: self._derive("order", deal, entrant)))
        entrants = order[shift:] + order[:shift]
        return Fixture(
            number=number,
            # All bots meet the same deals, which takes luck out of comparing them.
            seed=self._derive("deal", deal, matchup if self.by_deck else 0, size=6),
            entrants=entrants,
            bots=(0,) * self.seats if self.by_deck else entrants,
            decks=entrants if self.by_deck or self.own_decks else self._decks(deal),
            bot_seeds=tuple(self._derive("bot", number, seat) for seat in range(self.seats)),
            global_seed=self._derive("global", number),
        )

    def _decks(self, deal: int) -> tuple[int, ...]:
        """Go through every ordered pair of neighbouring decks, mirrors last, using each deck in each seat as we go."""
        count = len(self.decks)
        lap, first = divmod(deal, count)
        return tuple((first + seat * (lap + 1)) % count for seat in range(self.seats))

    def _derive(self, *purpose: object, size: int = 4) -> int:
        """A seed that says nothing of the others, so that a bot can't work out the deal from its own.

        Four bytes are the most that every generator takes, and six are still exact in JSON.
        """
        digest = hashlib.sha256(repr((self.seed, *purpose)).encode()).digest()
        return int.from_bytes(digest[:size])
