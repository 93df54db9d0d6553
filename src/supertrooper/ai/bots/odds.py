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
        return (result.places[seat] == 1) / result.places.count(1)
    if seat not in game.playing:
        return 0.0
    duels = [_log_odds(game, seat, rival) for rival in game.playing if rival != seat]
    return 1 / (1 + sum([math.exp(min(50.0, -each)) for each in duels]))


def _log_odds(game: Game, seat: int, rival: int) -> float:
    row = list(map(float, features(game, seat, rival)))
    odds = 0.0
    for place, (share, bias, weights) in enumerate(_units()):
        level = bias + sum(map(mul, row, weights))
        if level > 0 or place == 0:
            odds += share * level
    return odds
