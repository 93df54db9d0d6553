"""A limit on a search's work that needs no clock, so that a seed fixes its play on any machine."""

from typing import Final

from supertrooper.ai.bots.odds import win_chance
from supertrooper.engine import Game
from supertrooper.model import View

_ROOMY: Final = 10  # up to so many cards in the battle, every position takes about as long to reach and weigh


class Allowance:
    """Weighs positions, and counts them off. On a crowded table each counts as several.

    Attributes:
        used: How many it has counted.
    """

    def __init__(self, view: View, positions: float) -> None:
        self.used = 0.0
        self._positions = positions
        self._cost = max(1.0, sum([len(side.battle) for side in view.players]) / _ROOMY)

    @property
    def left(self) -> float:
        """It falls below 0 if the search goes on."""
        return self._positions - self.used

    def weigh(self, game: Game, seat: int) -> float:
        self.used += self._cost
        return win_chance(game, seat)
