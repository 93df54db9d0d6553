"""A player's chance of winning a position."""

import math

from supertrooper.ai.worth import appraiser
from supertrooper.engine import Game


def win_chance(game: Game, seat: int) -> float:
    """An estimate of a seat's chance of winning, from 0 to 1."""
    return 0.5 + 0.5 * math.tanh(appraiser(game.cards).lead(game, seat) / 10)
