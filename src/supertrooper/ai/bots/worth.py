"""How far ahead a player is by rules of thumb, in points of reputation. This is what `greedy` goes by."""

import math
from functools import lru_cache
from typing import Final

from supertrooper.ai.bots.appraisal import CREDIT, HELD_SURPRISE, Appraisal, appraise, force
from supertrooper.engine import Game
from supertrooper.model import Tally, View

WON: Final = 1000.0

_PURSE: Final = [CREDIT * min(credits, 8) + CREDIT / 4 * max(0, credits - 8) for credits in range(41)]
_WOUNDED: Final = 0.5  # the share of its worth that a wounded warrior keeps
_DECISIVE: Final = 10.0  # for an attack that would reach the goal
_RIVALRY: Final = 5.0  # an opponent who is ahead of another by a fifth of the goal matters e times as much

# How far to count on the best attack of a player: in this turn, in the next, and in the one after.
_NOW: Final = 0.9
_NEXT: Final = 0.5
_LATER: Final = 0.3

_Losses = list[tuple[float, float, float]]
"""For each warrior, what its player loses if it is unharmed, wounded or killed."""


@lru_cache(maxsize=4096)
def _army(
    cards: Appraisal, warriors: tuple[tuple[int, int, int, int, bool, str, str], ...], future: float
) -> tuple[float, _Losses]:
    total, losses = 0.0, []
    for fight, shoot, defence, value, wounded, _, card in warriors:
        fit = future * max(0.1, force(fight, shoot, defence) + cards.in_battle[card])
        hurt = _WOUNDED * fit - 0.25 * value  # half-way to being an opponent's reputation
        worth = hurt if wounded else fit
        total += worth
        losses.append((0.0, worth - hurt, worth))
    return total, losses


@lru_cache(maxsize=4096)
def _belongings(cards: Appraisal, hand: tuple[str, ...], others: tuple[str, ...]) -> float:
    held = len([card for card in hand if card in cards.surprises])
    worth = 0.03 * len(hand) + (HELD_SURPRISE * held if held < 3 else 0.4 + 0.3 * held)
    for card in dict.fromkeys(others):
        worth += cards.in_battle[card] * (0.3 + 0.7 * others.count(card))
    return worth


class Judge:
    """Scores the positions that one decision may lead to, for the player who makes it.

    What counts for how much is fixed from the view. Otherwise a player who is far ahead in cards would lose by
    scoring, since cards count for less as the end comes near.

    Attributes:
        cards: What the rules of thumb say of the pool's cards.
        weighed: How many positions it has scored.
    """

    def __init__(self, view: View, seat: int) -> None:
        self.cards = appraise(view.cards)
        self.weighed = 0
        self._seat = seat
        self._goal = goal = view.rules.goal
        playing = [side for side in view.players if side.left is None]
        self._future = min(1.0, 0.3 + (goal - max([side.reputation for side in playing])) / 12)
        # The opponents together count as much as the player, and the leader counts most.
        rivals = {side.seat: math.exp(_RIVALRY * side.reputation / goal) for side in playing if side.seat != seat}
        total = sum(rivals.values())
        self._weights = {rival: -weight / total for rival, weight in rivals.items()} | {seat: 1.0}
        self._wariness = 1 / math.sqrt(len(rivals))  # with more players about, each is less likely to pick on this one

    def lead(self, game: Game, *, attacking: bool = True) -> float:
        """How far ahead the player is. Without `attacking`, as if nobody will attack again in this turn."""
        self.weighed += 1
        if (result := game.result) is not None:
            return WON if result.winner == self._seat else 0.0 if result.places[self._seat] == 1 else -WON
        cards, future = self.cards, self._future
        lead, sides = 0.0, {}
        for seat, weight in self._weights.items():
            side = game.tally(seat)
            army, losses = _army(cards, side.warriors, future)
            funds = side.credits + side.actions
            assets = _PURSE[funds if funds < 40 else 40] + _belongings(cards, side.hand, side.others)
            lead += weight * (side.reputation + army + future * assets)
            sides[seat] = side, losses
        for seat, (side, _) in sides.items():
            if side.attacks:
                best = self._best_attack(seat, sides)
                stake = (_LATER if side.active else _NEXT) * best
                if attacking and side.attacks_left and best > CREDIT * future:
                    stake += _NOW * (best - CREDIT * future) * (1.0 if side.attacks_left == 1 else 1.6)
                lead += stake if seat == self._seat else -stake * self._wariness
        return lead

    def settled(self, game: Game) -> float:
        """The lead, less the attacks still to come. With them, making one would look like losing it."""
        return self.lead(game, attacking=False)

    def _best_attack(self, seat: int, sides: dict[int, tuple[Tally, _Losses]]) -> float:
        """The most that an attack of the player's would add to the lead, or an opponent's would take from it."""
        own, own_losses = sides[seat]
        sign, goal, best = 1 if seat == self._seat else -1, self._goal, 0.0
        own_weight, missing = sign * self._weights[seat], goal - own.reputation
        for defending, attacks in enumerate(own.attacks_on):
            if not attacks:
                continue
            other, other_losses = sides[defending]
            other_weight = sign * self._weights[defending]
            for attacker, defender, dealt, taken in attacks:
                if defender < 0:
                    scored = (own.warriors[attacker][3] + 1) // 2
                    gain = own_weight * scored
                elif dealt:
                    scored = other.warriors[defender][3] if dealt == 2 else 0
                    given = own.warriors[attacker][3] if taken == 2 else 0
                    if taken == 2 and other.reputation + given >= max(goal, own.reputation + scored):
                        continue
                    gain = own_weight * (scored - own_losses[attacker][taken])
                    gain += other_weight * (given - other_losses[defender][dealt])
                else:
                    continue
                if scored >= missing:
                    gain += _DECISIVE
                if gain > best:
                    best = gain
        return best
