"""A player's chance of winning: a small neural network over `features`, trained by benchmarks/odds.py."""

import json
import math
from functools import cache
from importlib.resources import files
from operator import mul

from supertrooper.ai.bots.features import features
from supertrooper.engine import Game


@cache
def _units() -> list[tuple[float, float, list[float]]]:
    """Each unit's weight in the sum, its bias, and its weight for each feature. All but the first are cut off at 0."""
    lines = json.loads((files("supertrooper.ai.bots") / "odds.json").read_bytes())
    return [(share, bias, weights) for share, bias, *weights in lines]


def win_chance(game: Game, seat: int) -> float:
    """An estimate of a seat's chance of winning, from 0 to 1. It reads nothing that the seat can't see."""
    if (result := game.result) is not None:
        return 0.5 if result.winner is None else float(result.winner == seat)
    row = list(map(float, features(game, seat)))
    odds = 0.0
    for place, (share, bias, weights) in enumerate(_units()):
        level = bias + sum(map(mul, row, weights))
        if level > 0 or place == 0:
            odds += share * level
    return 0.5 + 0.5 * math.tanh(odds / 2)
