"""A player's chance of winning: a small neural network over `features`, trained by benchmarks/odds.py."""

import json
import math
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate
from operator import getitem
from typing import Final

from supertrooper.ai.bots import features
from supertrooper.ai.bots.network import Network
from supertrooper.ai.bots.traits import traits_of
from supertrooper.engine import Game
from supertrooper.errors import InputError

_REMEMBERED: Final = 2048  # for each part of the features


def duels(game: Game, seat: int) -> list[list[features.Part]]:
    """The features of a seat against each of its opponents."""
    seats, rules, cards = game.seats, game.rules, traits_of(game.cards)
    sides = [game.tally(each) for each in range(seats)]
    peace = max(0, rules.first_attack(seats) - game.turn)
    return [features.parts(sides, seat, rival, cards, rules.goal, peace) for rival in game.playing if rival != seat]


class _Memory(dict[features.Part, int]):
    """What one part of the features has added to the network's levels lately, by the part's arguments."""

    def __init__(self, network: Network, start: int) -> None:
        self._network = network
        self._start = start

    def __missing__(self, part: features.Part) -> int:
        if len(self) >= _REMEMBERED:
            self.clear()
        levels = self[part] = self._network.levels(self._start, features.numbers(part))
        return levels


class Odds:
    """Judges positions with one network, which gives the log-odds of winning a duel."""

    def __init__(self, units: Sequence[Sequence[float]]) -> None:
        self._network = Network(units)
        self._memories: list[_Memory] = []

    def chance(self, game: Game, seat: int) -> float:
        if (result := game.result) is not None:
            return (result.places[seat] == 1) / result.places.count(1)
        if seat not in game.playing:
            return 0.0
        # As in Bradley and Terry's model, the opponents' odds of beating this player add up.
        against = 0.0
        for parts in duels(game, seat):
            if not self._memories:
                starts = accumulate([len(features.numbers(part)) for part in parts[:-1]], initial=0)
                self._memories = [_Memory(self._network, start) for start in starts]
            output = self._network.output(sum(map(getitem, self._memories, parts, strict=True)))
            against += math.exp(min(30.0, -output))
        return 1 / (1 + against)


@cache
def _shipped() -> Odds:
    return Odds(json.loads((files("supertrooper.ai.bots") / "odds.json").read_bytes()))


def win_chance(game: Game, seat: int) -> float:
    """An estimate of a seat's chance of winning, from 0 to 1. It reads nothing that the seat can't see."""
    if type(seat) is not int or not 0 <= seat < game.seats:
        raise InputError(f"a seat is a number from 0 to {game.seats - 1}, not {seat!r}")
    return _shipped().chance(game, seat)
