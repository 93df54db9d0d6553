"""Rules of thumb for what cards and positions are worth, in points of reputation.

Everything is read from definitions and tallies, never from a card's name, so it holds for anyone's cards.
"""

from functools import lru_cache
from typing import Final

from supertrooper.cards import Card, CardPool
from supertrooper.cards.effects import AddStats, DoubleStats, GearBonus, SetStats, SwapStats
from supertrooper.engine import Game
from supertrooper.model import Tally, View

WON: Final = 1000.0

_CREDIT: Final = 0.4  # and so an action, which can be mined
_PURSE: Final = [_CREDIT * min(credits, 8) + _CREDIT / 4 * max(0, credits - 8) for credits in range(41)]
_WOUNDED: Final = 0.5  # the share of its worth that a wounded warrior keeps
_DECISIVE: Final = 10.0  # for an attack that would reach the goal

# How far to count on the best attack of a player: in this turn, in the next, and in the one after.
_NOW: Final = 0.9
_NEXT: Final = 0.5
_LATER: Final = 0.3

_KEYWORDS: Final = {"first_strike": 0.7, "auto_kill": 1.4, "cant_be_wounded": 2.0, "mage": 0.2, "fragile": -0.8}
_SHOWN_IN_STATS: Final = (AddStats, SetStats, DoubleStats, SwapStats, GearBonus)

_Harm = tuple[float, float, float]
"""What a player loses if a warrior is unharmed, wounded or killed."""


def _beyond_stats(card: Card) -> float:
    """What a card in the battle adds that no warrior's stats show."""
    worth = sum(each for keyword in card.keywords for stem, each in _KEYWORDS.items() if keyword.startswith(stem))
    if card.type == "zone":
        worth += 0.3 * _CREDIT + 0.25 * (card.fight + card.shoot) + 0.6 * card.defence
    goes_on_working = any(
        ability.timing != "play"
        and not (ability.trigger and ability.trigger.when == "arrives" and ability.trigger.subject is None)
        and not all(isinstance(effect, _SHOWN_IN_STATS) for effect in ability.effects)
        for ability in card.abilities
    )
    if goes_on_working:
        # No trial looks far enough ahead to see it pay, so trust its designer: it is worth more than it costs.
        worth += 0.4 if card.type == "warrior" else 0.3 + 1.4 * _CREDIT * (card.price + card.actions)
    return worth


def force(fight: int, shoot: int, defence: int) -> float:
    """What a warrior's stats are worth. It needs only one good tactic, and past a point no stat helps."""
    best, rest = (fight, shoot) if fight > shoot else (shoot, fight)
    return 0.26 * min(best, 9) + 0.12 * min(rest, 7) + 0.45 * min(defence, 9)


def future_of(view: View) -> float:
    """How much cards and credits still count, from 1 down as the end comes near.

    It is fixed for a whole decision: otherwise a player who is far ahead in cards would lose by scoring.
    """
    return min(1.0, 0.3 + (view.rules.goal - max(side.reputation for side in view.players)) / 12)


def whose_turn(game: Game) -> int:
    return (game.first + game.turn - 1) % 2


class Appraiser:
    """Judges the positions of games that are played with one pool.

    Attributes:
        in_battle: What each card adds in the battle, beyond any stats.
        surprises: The ids of the surprises.
        zones: The ids of the war zones.
    """

    def __init__(self, cards: CardPool) -> None:
        self.in_battle = {id: _beyond_stats(card) for id, card in cards.items()}
        self.surprises = {id for id, card in cards.items() if card.type == "surprise"}
        self.zones = {id for id, card in cards.items() if card.type == "zone"}

    def lead(self, game: Game, seat: int, future: float, *, attacking: bool = True) -> float:
        """How far ahead a seat is. Without `attacking`, as if nobody will attack again in this turn."""
        if (result := game.result) is not None:
            return 0.0 if result.winner is None else WON if result.winner == seat else -WON
        mover = whose_turn(game)
        own, other, goal = game.tally(mover), game.tally(1 - mover), game.rules.goal
        own_worth, own_harm = self._side(own, future)
        other_worth, other_harm = self._side(other, future)
        chance = _best_attack(own, other, own_harm, other_harm, goal)
        threat = _best_attack(other, own, other_harm, own_harm, goal)
        lead = own_worth - other_worth + _LATER * chance - _NEXT * threat
        if attacking and own.attacks_left:
            lead += _NOW * max(0.0, chance - _CREDIT * future) * min(1.6, 0.3 + 0.7 * own.attacks_left)
        return lead if mover == seat else -lead

    def _side(self, side: Tally, future: float) -> tuple[float, list[_Harm]]:
        in_battle = self.in_battle
        assets = _PURSE[min(40, side.credits + side.actions)] + 0.03 * len(side.hand)
        held = sum(card in self.surprises for card in side.hand)
        assets += 0.5 * held if held < 3 else 0.4 + 0.3 * held
        for card in dict.fromkeys(side.others):
            assets += in_battle[card] * (0.3 + 0.7 * side.others.count(card))
        total = side.reputation + future * assets
        harms = []
        for fight, shoot, defence, value, wounded, _, card in side.warriors:
            fit = future * max(0.1, force(fight, shoot, defence) + in_battle[card])
            hurt = _WOUNDED * fit - 0.25 * value  # half-way to being the opponent's reputation
            worth = hurt if wounded else fit
            total += worth
            harms.append((0.0, worth - hurt, worth + value))
        return total, harms


def _best_attack(own: Tally, other: Tally, own_harm: list[_Harm], other_harm: list[_Harm], goal: int) -> float:
    best = 0.0
    for attacker, defender, dealt, taken in own.attacks:
        value = own.warriors[attacker][3]
        if defender < 0:
            gain: float = (value + 1) // 2
            scored = gain
        else:
            gain = other_harm[defender][dealt] - own_harm[attacker][taken]
            scored = other.warriors[defender][3] if dealt == 2 else 0
        if taken == 2 and other.reputation + value >= max(goal, own.reputation + scored):
            continue
        if own.reputation + scored >= goal:
            gain += _DECISIVE
        if gain > best:
            best = gain
    return best


@lru_cache(maxsize=8)
def appraiser(cards: CardPool) -> Appraiser:
    return Appraiser(cards)
