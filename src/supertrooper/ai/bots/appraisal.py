"""Rules of thumb for what cards are worth, in points of reputation.

Everything is read from definitions, never from a card's name, so it holds for anyone's cards.
"""

from functools import lru_cache
from typing import Final

from supertrooper.cards import Ability, Card, CardPool, walk
from supertrooper.cards import effects as fx

CREDIT: Final = 0.4  # and so an action, which can be mined
HELD_SURPRISE: Final = 0.5

_KEYWORDS: Final = {"first_strike": 0.7, "auto_kill": 1.4, "cant_be_wounded": 2.0, "mage": 0.2, "fragile": -0.8}
_SHOWN_IN_STATS: Final = (fx.AddStats, fx.SetStats, fx.DoubleStats, fx.SwapStats, fx.GearBonus)
_STEERING: Final = (fx.Choose, fx.If, fx.May, fx.OneOf, fx.Together)

Use = tuple[str | None, int | None]
"""An option's `card` and `ability`: a card that is played has no ability's index."""


def force(fight: int, shoot: int, defence: int) -> float:
    """What a warrior's stats are worth. It needs only one good tactic, and past a point no stat helps."""
    best, rest = (fight, shoot) if fight > shoot else (shoot, fight)
    return 0.26 * min(best, 9) + 0.12 * min(rest, 7) + 0.45 * min(defence, 9)


def acts_on_arrival(ability: Ability) -> bool:
    """Whether it acts once, as its own card is played."""
    trigger = ability.trigger
    return ability.timing == "play" or (trigger is not None and trigger.when == "arrives" and trigger.subject is None)


def _beyond_stats(card: Card) -> float:
    """What a card in the battle adds that no warrior's stats show."""
    worth = sum(each for keyword in card.keywords for stem, each in _KEYWORDS.items() if keyword.startswith(stem))
    if card.type == "zone":
        worth += 0.3 * CREDIT + 0.25 * (card.fight + card.shoot) + 0.6 * card.defence
    goes_on_working = any(
        not acts_on_arrival(ability)
        and not (ability.timing == "static" and all(isinstance(effect, _SHOWN_IN_STATS) for effect in ability.effects))
        for ability in card.abilities
    )
    if goes_on_working:
        # No trial looks far enough ahead to see it pay, so trust its designer: it is worth more than it costs.
        worth += 0.4 if card.type == "warrior" else 0.3 + 1.4 * CREDIT * (card.price + card.actions)
    return worth


def _pays_later(effect: fx.Effect) -> bool:
    """Whether a tally shows little or nothing of what the effect is good for."""
    match effect:
        case fx.Draw() | fx.Discard() | fx.Look() | fx.AddCounters() | fx.ExtraActions(turn="next"):
            return True
        case fx.Fetch() | fx.Move():
            return effect.to != "battle" and effect.cards.place != "battle"
        case fx.Price() | fx.Impose() | fx.KillBonus() | fx.Grant() | fx.Remove():
            return effect.until not in ("turn", "combat")
    return False


def _promise(card: Card, ability: Ability) -> float:
    """A little more than it costs, if all that an ability does pays too late for a trial to see."""
    effects = [effect for effect in walk(ability.effects) if not isinstance(effect, _STEERING)]
    if not effects or not all(map(_pays_later, effects)):
        return 0.0
    cost = ability.cost.actions + (ability.cost.credits if isinstance(ability.cost.credits, int) else 0)
    if ability.timing == "play":
        return 0.15 + CREDIT * (cost + card.price + card.actions) + HELD_SURPRISE * (card.type == "surprise")
    return 0.15 + CREDIT * cost if cost or ability.once_per_turn else 0.0


def _durations(ability: Ability) -> set[str | None]:
    effects = list(walk(ability.effects))
    more_attacks = any(isinstance(each, fx.ExtraActions) and each.turn == "this" for each in effects)
    return {getattr(each, "until", None) for each in effects} | ({"turn"} if more_attacks else set())


class Appraisal:
    """What the rules of thumb say of each card of one pool.

    Attributes:
        in_battle: What each card adds in the battle, beyond any stats.
        surprises: The ids of the surprises.
        promises: What to add to a trial of a use that pays only later.
        for_the_turn: The uses that give something until the turn ends.
        for_a_combat: Those that give something until a combat ends.
    """

    def __init__(self, cards: CardPool) -> None:
        self.in_battle = {id: _beyond_stats(card) for id, card in cards.items()}
        self.surprises = {id for id, card in cards.items() if card.type == "surprise"}
        uses = [
            ((id, None if acts_on_arrival(ability) else index), card, ability)
            for id, card in cards.items()
            for index, ability in enumerate(card.abilities)
        ]
        self.promises: dict[Use, float] = {
            use: _promise(card, ability) for use, card, ability in uses if ability.trigger is None
        }
        self.for_the_turn: set[Use] = {use for use, _, ability in uses if "turn" in _durations(ability)}
        self.for_a_combat: set[Use] = {use for use, _, ability in uses if "combat" in _durations(ability)}


@lru_cache(maxsize=8)
def appraise(cards: CardPool) -> Appraisal:
    return Appraisal(cards)
