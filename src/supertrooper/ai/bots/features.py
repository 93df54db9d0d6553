"""A position as a row of numbers, for the model in `odds`. None of them depends on a card's name.

Each is capped where more of it stops mattering. After any change here, benchmarks/odds.py must train the model again.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from supertrooper.ai.bots.appraisal import Appraisal, appraise, force
from supertrooper.cards import Card, CardPool, walk
from supertrooper.cards.effects import AddStats, Cancel, Destroy, Effect, ExtraActions, Gain, Kill, Take, Wound
from supertrooper.engine import Game
from supertrooper.model import Tally

_USUAL_GOAL: Final = 20


class _Traits(NamedTuple):
    """What a card offers, in a form that adds up over a hand or a table. `relief` is income on a condition."""

    warrior: float
    gear: float
    fixture: float
    spell: float
    surprise: float
    counter: float
    trick: float
    income: float
    relief: float
    harm: float
    tempo: float
    mage: float
    boost: float


def _traits(card: Card) -> _Traits:
    def has(*kinds: type[Effect], conditional: bool | None = None) -> bool:
        abilities = [each for each in card.abilities if conditional in (None, each.condition is not None)]
        return any(isinstance(effect, kinds) for ability in abilities for effect in walk(ability.effects))

    carried, surprise = card.type in ("gear", "animal"), card.type == "surprise"
    return _Traits(
        warrior=card.type == "warrior",
        gear=carried,
        fixture=card.type in ("building", "zone", "circumstance"),
        spell=card.type in ("incantation", "enchantment"),
        surprise=surprise,
        counter=surprise and has(Cancel),
        trick=surprise and has(AddStats),
        income=has(Gain, Take, conditional=False),
        relief=has(Gain, Take, conditional=True),
        harm=has(Wound, Kill, Destroy),
        tempo=has(ExtraActions),
        mage="mage" in card.keywords,
        boost=force(card.fight, card.shoot, card.defence) if carried else 0,
    )


@lru_cache(maxsize=8)
def _traits_of(cards: CardPool) -> dict[str, _Traits]:
    return {id: _traits(card) for id, card in cards.items()}


def _total(ids: Sequence[str], traits: dict[str, _Traits]) -> _Traits:
    return _Traits._make(map(sum, zip((0,) * len(_Traits._fields), *[traits[id] for id in ids], strict=True)))


def features(game: Game, seat: int, rival: int) -> list[float]:
    """The turn, the seat's side, the other side, and the seat's hand."""
    own, other, pool, goal = game.tally(seat), game.tally(rival), game.cards, game.rules.goal
    cards, traits, moving = appraise(pool), _traits_of(pool), own.active
    row: list[float] = [moving, min(2, max(0, game.rules.first_attack(game.seats) - game.turn))]
    for side, enemy, place, moves in ((own, other, rival, moving), (other, own, seat, not moving)):
        row += _means(side, goal)
        row += _support(side, cards, traits)
        row += _army(side, cards)
        row += _attacks(side, enemy, place, goal, moves)
    return row + _hand(own, pool, traits)


def _means(side: Tally, goal: int) -> tuple[float, ...]:
    missing = max(1, goal - side.reputation) * min(1, _USUAL_GOAL / goal)
    purse = side.credits + side.actions
    funds = min(purse, 3), min(purse, 6), math.log(1 + purse)
    return missing, math.log(missing + 2), *funds, min(side.actions, 4), min(len(side.hand), 9), side.deck_size < 6


def _support(side: Tally, cards: Appraisal, traits: dict[str, _Traits]) -> tuple[float, ...]:
    zones = helpers = 0.0
    for card in dict.fromkeys(side.others):
        if cards.cards[card].type == "zone":
            zones += cards.in_battle[card]
        else:
            helpers += cards.in_battle[card] * (0.3 + 0.7 * side.others.count(card))
    total = _total([*side.others, *[warrior[6] for warrior in side.warriors]], traits)
    return min(zones, 2), min(helpers, 8), min(total.income + total.relief, 4), min(total.harm, 2), total.mage > 0


def _army(side: Tally, cards: Appraisal) -> tuple[float, ...]:
    fit_force = hurt_force = best_force = best_fit_force = 0.0
    fit_value = hurt_value = best_stat = grounded = 0
    weakest = weakest_hurt = 9
    for fight, shoot, defence, value, wounded, sphere, card in side.warriors:
        worth = force(fight, shoot, defence) + cards.in_battle[card]
        if wounded:
            hurt_force, hurt_value, weakest_hurt = hurt_force + worth, hurt_value + value, min(weakest_hurt, defence)
        else:
            fit_force, fit_value, best_fit_force = fit_force + worth, fit_value + value, max(best_fit_force, worth)
        best_force, best_stat, weakest = max(best_force, worth), max(best_stat, fight, shoot), min(weakest, defence)
        grounded += sphere == "ground"
    count = len(side.warriors)
    forces = min(fit_force, 20), min(hurt_force, 15), best_force, best_fit_force, min(best_stat, 10)
    exposure = min(fit_value, 20), min(hurt_value, 15), max(weakest, 0), max(weakest_hurt, 0)
    return count > 0, min(count, 5), grounded > 0, grounded < count, *forces, *exposure


def _loss(side: Tally, warrior: int, harm: int) -> float:
    """Roughly what a wound (1) or a kill (2) costs a warrior's side."""
    value, wounded = side.warriors[warrior][3:5]
    first_wound = 0.6 + 0.45 * value
    return harm * first_wound if harm < 2 else 0.6 + value + (0 if wounded else first_wound)


def _attacks(own: Tally, other: Tally, place: int, goal: int, moving: bool) -> tuple[float, ...]:
    best = 0.0
    direct = most = 0
    unanswered = False
    for attacker, defender, dealt, taken in own.attacks_on[place]:
        value = own.warriors[attacker][3]
        if defender < 0:
            scored = (value + 1) // 2
            direct, best = max(direct, scored), max(best, scored)
        else:
            scored = other.warriors[defender][3] if dealt == 2 else 0
            if taken == 2 and other.reputation + value >= max(goal, own.reputation + scored):
                continue
            best = max(best, _loss(other, defender, dealt) - _loss(own, attacker, taken))
            unanswered = unanswered or (dealt > 0 and taken == 0)
        most = max(most, scored)
    winning, best = own.reputation + most >= goal, min(best, 12)
    now = own.attacks_left and 0.4 + 0.6 * min(own.attacks_left, 3)
    chances = best, min(direct, 6), min(most, 10), unanswered
    return *chances, now, best * now, 0 if moving else best, winning and now > 0, winning and not moving


def _hand(side: Tally, pool: CardPool, traits: dict[str, _Traits]) -> list[float]:
    total = _total(side.hand, traits)
    best = affordable = 0.0
    for card in [pool[id] for id in side.hand if traits[id].warrior]:
        worth = force(card.fight, card.shoot, card.defence)
        best = max(best, worth)
        if card.price <= side.credits + max(2, side.actions - 1):
            affordable = max(affordable, worth)
    return [*[min(count, 4) for count in total], total.warrior > 0, min(total.surprise, 2), best, affordable]
