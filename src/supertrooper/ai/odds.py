"""A player's chance of winning: a logistic model of two tallies, fitted to self-play by benchmarks/odds.py."""

import math
from operator import mul, sub
from typing import Final

from supertrooper.ai.worth import Appraiser, appraiser, force, whose_turn
from supertrooper.engine import Game
from supertrooper.model import Tally

# Each feature's weight as a game starts, and as the leader reaches the goal. All but the last three are the
# player's own less the opponent's.
WEIGHTS: Final = {
    "reputation": (0.156, 0.229),
    "closeness to the goal": (1.292, 1.386),
    "its turn": (-0.310, -0.205),
    "actions": (0.066, 0.071),
    "credits and actions": (0.121, 0.048),
    "war zones": (0.213, 0.038),
    "other helpful cards": (0.226, 0.011),
    "a warrior": (-0.407, -0.249),
    "a second warrior": (-0.074, 0.002),
    "force of the fit": (0.154, 0.015),
    "force of the wounded": (0.069, 0.007),
    "best force": (0.063, 0.010),
    "best force of the fit": (0.027, 0.047),
    "value of the fit": (-0.007, -0.033),
    "value of the wounded": (-0.064, -0.102),
    "a warrior off the ground": (0.075, 0.309),
    "best attack": (0.028, 0.054),
    "best direct attack": (0.015, 0.120),
    "best attack, now": (0.114, 0.221),
    "best attack, next turn": (0.051, 0.096),
    "a winning attack, now": (1.905, 2.097),
    "a winning attack, next turn": (0.795, 0.620),
    "hand: first two surprises": (0.175, 0.156),
    "hand: more surprises": (0.116, 0.102),
    "constant": (-0.212, -0.217),
}
_EARLY, _LATE = zip(*WEIGHTS.values(), strict=True)


def win_chance(game: Game, seat: int) -> float:
    """An estimate of a seat's chance of winning, from 0 to 1. It reads nothing that the seat can't see."""
    if (result := game.result) is not None:
        return 0.5 if result.winner is None else float(result.winner == seat)
    values, progress = features(game, seat)
    odds: float = (1 - progress) * sum(map(mul, values, _EARLY)) + progress * sum(map(mul, values, _LATE))
    return 0.5 + 0.5 * math.tanh(odds / 2)


def features(game: Game, seat: int) -> tuple[list[float], float]:
    """A value for each entry of WEIGHTS, and how far the game has got, from 0 to 1."""
    own, other, goal, cards = game.tally(seat), game.tally(1 - seat), game.rules.goal, appraiser(game.cards)
    moving = whose_turn(game) == seat
    ours = _means(own, goal, moving, cards) + _army(own, cards) + _attacks(own, other, goal, moving)
    theirs = _means(other, goal, not moving, cards) + _army(other, cards) + _attacks(other, own, goal, not moving)
    return [*map(sub, ours, theirs), *_hand(own, cards)], min(1.0, max(own.reputation, other.reputation) / goal)


def _means(side: Tally, goal: int, moving: bool, cards: Appraiser) -> tuple[float, ...]:
    zones = helpers = 0.0
    for card in dict.fromkeys(side.others):
        if card in cards.zones:
            zones += cards.in_battle[card]
        else:
            helpers += cards.in_battle[card] * (0.3 + 0.7 * side.others.count(card))
    purse = min(side.credits, 9) + side.actions
    closeness = -math.log(max(1, goal - side.reputation) + 2)
    return 20 * side.reputation / goal, closeness, moving, min(side.actions, 4), purse, min(zones, 2), helpers


def _army(side: Tally, cards: Appraiser) -> tuple[float, ...]:
    fit_force = hurt_force = best_force = best_fit_force = 0.0
    fit_value = hurt_value = 0
    off_ground = False
    for fight, shoot, defence, value, wounded, sphere, card in side.warriors:
        worth = force(fight, shoot, defence) + cards.in_battle[card]
        if wounded:
            hurt_force, hurt_value = hurt_force + worth, hurt_value + value
        else:
            fit_force, fit_value, best_fit_force = fit_force + worth, fit_value + value, max(best_fit_force, worth)
        best_force = max(best_force, worth)
        off_ground = off_ground or sphere != "ground"
    count = len(side.warriors)
    forces = (fit_force, hurt_force, best_force, best_fit_force)
    return count > 0, count > 1, *forces, fit_value, hurt_value, off_ground


def _loss(side: Tally, warrior: int, harm: int) -> float:
    """Roughly what a wound (1) or a kill (2) costs a warrior's side."""
    value, wounded = side.warriors[warrior][3:5]
    first_wound = 0.6 + 0.45 * value
    return harm * first_wound if harm < 2 else 0.6 + value + (0 if wounded else first_wound)


def _attacks(own: Tally, other: Tally, goal: int, moving: bool) -> tuple[float, ...]:
    best = 0.0
    direct = 0
    winning = False
    for attacker, defender, dealt, taken in own.attacks:
        value = own.warriors[attacker][3]
        if defender < 0:
            scored = (value + 1) // 2
            direct, best = max(direct, scored), max(best, scored)
        else:
            scored = other.warriors[defender][3] if dealt == 2 else 0
            if taken == 2 and other.reputation + value >= max(goal, own.reputation + scored):
                continue
            best = max(best, _loss(other, defender, dealt) - _loss(own, attacker, taken))
        winning = winning or own.reputation + scored >= goal
    now = own.attacks_left and 0.4 + 0.6 * min(own.attacks_left, 3)
    return best, direct, best * now, 0 if moving else best, winning and now > 0, winning and not moving


def _hand(side: Tally, cards: Appraiser) -> tuple[float, ...]:
    surprises = sum([card in cards.surprises for card in side.hand])
    return min(surprises, 2), min(max(0, surprises - 2), 3), 1
