"""Which decks live on. A deck that survives plays again, so luck can't keep one on top for long."""

import random
from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Final

from attrs import define, field

from supertrooper.arena.evolution.breeding import Breeder, Counts, likeness
from supertrooper.arena.records import GameRecord

SURVIVORS: Final = 8
CHILDREN: Final = 14

_PRIOR_GAMES: Final = 5  # a deck's estimate starts as if it had played so many average games
_SAME_FAMILY: Final = 0.7  # of two decks that are more alike than this, only the better survives


@define(eq=False)
class Candidate:
    """A deck, and how it has done so far."""

    cards: Counts
    games: int = 0
    points: float = 0.0
    played: Counts = field(factory=Counter)


def _points(game: GameRecord, seat: int, goal: int) -> float:
    """From 0 to 1. The margin counts too, as it tells decks apart in fewer games, even those that never win."""
    reputation = [min(each, goal) for each in game.result.reputation]
    return 0.4 * game.score(seat) + 0.6 * (0.5 + (reputation[seat] - reputation[1 - seat]) / (2 * goal))


class Population:
    """The decks of the present generation.

    Args:
        founders: Decks to start from, beside random ones.
    """

    def __init__(self, breeder: Breeder, founders: Sequence[Counts], goal: int, dice: random.Random) -> None:
        self._breeder = breeder
        self._goal = goal
        self._random = dice
        decks = [breeder.made_legal(deck) for deck in founders[:SURVIVORS]]
        decks += [breeder.fresh() for _ in range(SURVIVORS + CHILDREN - len(decks))]
        self.members = [Candidate(deck) for deck in decks]
        self._average = 0.5

    def learn(self, games: Sequence[tuple[Candidate, GameRecord, int]]) -> None:
        """Take in a generation's games, each with the member that played it and its seat."""
        points = [_points(game, seat, self._goal) for _, game, seat in games]
        self._average = fmean(points)
        for (member, game, seat), each in zip(games, points, strict=True):
            member.games += 1
            member.points += each
            member.played.update(game.played[seat])
            self._breeder.learn(member.cards, each - self._average)

    def best(self, count: int, most_alike: float = _SAME_FAMILY) -> list[Candidate]:
        """Up to so many members, best first, leaving out any that is much like a better one."""
        chosen: list[Candidate] = []
        for member in sorted(self.members, key=self._estimate, reverse=True):
            if member.games and all(likeness(member.cards, each.cards) <= most_alike for each in chosen):
                chosen.append(member)
        return chosen[:count]

    def breed(self) -> None:
        """Make the next generation: the best of this one, their offspring, and a few strangers."""
        parents = self.best(SURVIVORS)
        weights = [1 / (2 + rank) for rank in range(len(parents))]
        children = [self._child(*self._random.choices(parents, weights, k=2)) for _ in range(CHILDREN)]
        self.members = parents + [Candidate(deck) for deck in children]

    def _child(self, parent: Candidate, other: Candidate) -> Counts:
        roll = self._random.random()
        if roll < 0.15:
            return self._breeder.fresh()
        if roll < 0.35 and other is not parent:
            return self._breeder.cross(parent.cards, other.cards)
        return self._breeder.mutant(parent.cards, parent.played)

    def _estimate(self, member: Candidate) -> float:
        return (member.points + _PRIOR_GAMES * self._average) / (member.games + _PRIOR_GAMES)
