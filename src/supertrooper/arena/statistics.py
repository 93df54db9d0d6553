"""Confidence intervals, ratings and a sequential test, from scores alone."""

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist, fmean

_Z = NormalDist().inv_cdf(0.975)


def interval(deals: Sequence[Sequence[float]]) -> tuple[float, float]:
    """A 95% interval for the mean score, given the scores of the games on each deal.

    Games on one deal aren't independent, so the deal is the unit. As in Agresti and Coull's interval, about two
    won and two lost deals are imagined: else a run in which all deals went alike would claim to be certain.
    """
    if not deals:
        return 0.0, 1.0
    size = fmean(len(deal) for deal in deals)
    imagined = _Z**2 / 2
    count = len(deals) + 2 * imagined
    centre = (sum(map(sum, deals)) / size + imagined) / count
    squares = sum(((sum(deal) - centre * len(deal)) / size) ** 2 for deal in deals)
    squares += imagined * (centre**2 + (1 - centre) ** 2)
    margin = _Z * math.sqrt(squares / (count - 1) / count)
    return max(0.0, centre - margin), min(1.0, centre + margin)


class SequentialTest:
    """Says which of two entrants is stronger as soon as that is sure, however often it is asked.

    Imagined gamblers bet fixed shares of their money on each deal, half of them on each entrant. Between equals the
    bets are fair, so by Ville's inequality their mean wealth ever grows twentyfold with a chance of at most 5%.
    """

    _STAKES = (0.05, 0.1, 0.2, 0.4, 0.8)

    def __init__(self) -> None:
        self._wealth = {stake * side: 1.0 for stake in self._STAKES for side in (1, -1)}

    def add(self, score: float) -> int | None:
        """Takes the first entrant's mean score on a deal. Gives 0 or 1 for the stronger, or None while unsure."""
        self._wealth = {bet: money * (1 + bet * (2 * score - 1)) for bet, money in self._wealth.items()}
        if fmean(self._wealth.values()) < 20:
            return None
        return int(max(self._wealth, key=self._wealth.__getitem__) < 0)


def ratings(count: int, points: Mapping[tuple[int, int], float]) -> list[float]:
    """Bradley-Terry strengths on the Elo scale, averaging 1500. `points[a, b]` is what a scored against b.

    Each two entrants are given one imagined draw, which keeps an unbeaten one's rating finite.
    """
    won = [[0.0 if a == b else points.get((a, b), 0.0) + 0.5 for b in range(count)] for a in range(count)]
    strengths = [1.0] * count
    for _ in range(10_000):
        change = 0.0
        for a, old in enumerate(strengths):
            # Newman's form of the iteration, which settles quickly even when the results are one-sided.
            gained = sum(won[a][b] * other / (old + other) for b, other in enumerate(strengths))
            lost = sum(won[b][a] / (old + other) for b, other in enumerate(strengths))
            strengths[a] = gained / lost
            change = max(change, abs(math.log(strengths[a] / old)))
        if change < 1e-9:
            break
    elo = [400 * math.log10(strength) for strength in strengths]
    return [1500 + each - fmean(elo) for each in elo]
