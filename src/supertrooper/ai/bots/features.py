"""A duel between two players as a row of numbers, for the model in `odds`. None of them depends on a card's name.

The row comes in parts, each a function of a few values that most moves leave alone, so that `odds` can remember them.
Each number is capped where more of it stops mattering. After any change here, benchmarks/odds.py must train again.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Final

from supertrooper.ai.bots.appraisal import force
from supertrooper.ai.bots.traits import PoolTraits, Traits, total
from supertrooper.model import Tally

_USUAL_GOAL: Final = 20

_Warriors = tuple[tuple[int, int, int, int, bool, str, str], ...]
_Attacks = tuple[tuple[int, int, int, int], ...]
_Ids = tuple[str, ...]

Part = tuple[Any, ...]
"""A function that gives some of the numbers, followed by its arguments."""


def parts(sides: Sequence[Tally], seat: int, rival: int, cards: PoolTraits, goal: int, peace: int) -> list[Part]:
    """The seat's side, the rival's, and the seat's hand. `peace` is the turns until the first attack."""
    own = sides[seat]
    found: list[Part] = [(_hand, cards, own.hand), (_recruits, cards, own.hand, own.credits + own.actions)]
    for side, enemy, seen in ((own, rival, own.hand), (sides[rival], seat, ())):
        missing, warriors = goal - side.reputation, side.warriors
        attacks = side.attacks_on[enemy]
        best, most = _prospects(warriors, sides[enemy].warriors, attacks, goal - sides[enemy].reputation, missing)
        if len(sides) > 2:  # an attack on a third player wins just as well
            for other, attacks_there in zip(sides, side.attacks_on, strict=True):
                if attacks_there:
                    most = max(most, _prospects(warriors, other.warriors, attacks_there, goal, missing)[1])
        found += (
            (_means, missing, goal, side.credits, side.actions, len(side.hand), side.deck_size < 6),
            (_army, cards, warriors),
            (_support, cards, side.others),
            (_dead, cards, side.grave),
            (_makeup, cards, tuple(sorted([*seen, *side.grave, *side.others, *[each[6] for each in warriors]]))),
            (_match, warriors, sides[enemy].warriors, attacks),
            (_initiative, side.active, side.attacks_left, peace, best, most, missing),
        )
    return found


def numbers(part: Part) -> Sequence[float]:
    function: Callable[..., Sequence[float]] = part[0]
    return function(*part[1:])


def _within(number: float, most: float) -> float:
    return 0 if number < 0 else most if number > most else number


def _means(missing: int, goal: int, credits: int, actions: int, held: int, running_out: bool) -> Sequence[float]:
    left = max(1, missing) * min(1, _USUAL_GOAL / goal)
    race = left, math.log(left + 2), min(left, 3), min(left, 6)
    purse = credits + actions
    funds = min(credits, 1), min(credits, 2), min(purse, 3), min(purse, 6), math.log(1 + purse)
    return *race, *funds, min(actions, 1), min(actions, 4), min(held, 9), running_out


def _army(cards: PoolTraits, warriors: _Warriors) -> Sequence[float]:
    """The whole army, and then its strongest fit warrior and its dearest wounded one."""
    fit = [each for each in warriors if not each[4]]
    hurt = [each for each in warriors if each[4]]
    row: list[float] = [bool(warriors), len(warriors) > 1, any(each[5] == "ground" for each in warriors)]
    row += [any(each[5] == "air" for each in warriors), any(each[5] in ("surface", "underwater") for each in warriors)]
    champion = max(fit, key=lambda each: force(*each[:3]), default=None)
    prey = max(hurt, key=lambda each: each[3], default=None)
    for group, one in ((fit, champion), (hurt, prey)):
        row += min(len(group), 4), _within(sum([force(*each[:3]) for each in group]), 20)
        row += min(sum([each[3] for each in group]), 20), _within(min([each[2] for each in group], default=0), 8)
        fight, shoot, defence, value = (0, 0, 0, 0) if one is None else one[:4]
        row += _within(max(fight, shoot), 8), _within(min(fight, shoot), 7), _within(defence, 8), min(value, 8)
    traits = total([cards.in_battle[each[6]] for each in warriors])
    swift = any(word.startswith("first_strike") for each in warriors for word in cards.cards[each[6]].keywords)
    return *row, swift, traits.mage > 0, *_powers(traits)


def _powers(traits: Traits) -> Sequence[float]:
    income = min(traits.income + traits.relief, 4)
    return income, min(traits.harm, 2), min(traits.heal, 1), min(traits.tempo, 2), min(traits.fame, 3)


def _support(cards: PoolTraits, others: _Ids) -> Sequence[float]:
    traits = total([cards.in_battle[card] for card in others])
    zones = [cards.cards[card] for card in others if cards.whole[card].zone]
    cover = _within(max([zone.defence for zone in zones], default=0), 3)
    sting = _within(max([max(zone.fight, zone.shoot) for zone in zones], default=0), 3)
    return min(traits.zone, 2), cover, sting, min(traits.gear, 4), min(traits.fixture, 4), *_powers(traits)


def _dead(cards: PoolTraits, grave: _Ids) -> Sequence[float]:
    """The warriors in a grave, which many cards make use of."""
    warriors = sum([cards.whole[card].warrior for card in grave])
    return min(warriors, 1), min(warriors, 3)


def _makeup(cards: PoolTraits, seen: _Ids) -> Sequence[float]:
    """The kinds of card that a deck has shown itself to be made of. Playing or discarding one changes nothing here."""
    traits, size = total([cards.whole[card] for card in seen]), len(seen) + 4
    return [4 * each / size for each in (traits.warrior, traits.shield, traits.harm, traits.income, traits.counter)]


def _loss(warrior: tuple[Any, ...], harm: int) -> float:
    """Roughly what a wound (1) or a kill (2) costs a warrior's side."""
    value: int = warrior[3]
    first_wound = 0.6 + 0.45 * value
    return harm * first_wound if harm < 2 else 0.6 + value + (0 if warrior[4] else first_wound)


@lru_cache(maxsize=4096)
def _prospects(own: _Warriors, other: _Warriors, attacks: _Attacks, theirs: int, missing: int) -> tuple[float, int]:
    """The most that one attack gains, and that one scores. `theirs` and `missing` are what each lacks of the goal."""
    best, most = 0.0, 0
    for attacker, defender, dealt, taken in attacks:
        value = own[attacker][3]
        if defender < 0:
            scored = (value + 1) // 2
            best = max(best, scored)
        else:
            scored = other[defender][3] if dealt == 2 else 0
            if taken == 2 and value - theirs >= max(0, scored - missing):
                continue  # the strike back would win the game
            best = max(best, _loss(other[defender], dealt) - _loss(own[attacker], taken))
        most = max(most, scored)
    return min(best, 12), min(most, 10)


def _match(own: _Warriors, other: _Warriors, attacks: _Attacks) -> Sequence[float]:
    """How one army's attacks would go against the other."""
    direct = clean_kill = kill_for_a_wound = 0
    clean_wound = False
    reached: set[int] = set()
    for attacker, defender, dealt, taken in attacks:
        if defender < 0:
            direct = max(direct, (own[attacker][3] + 1) // 2)
        elif dealt:
            reached.add(defender)
            clean_wound = clean_wound or not taken
            if dealt == 2 and not taken:
                clean_kill = max(clean_kill, other[defender][3])
            elif dealt == 2 and taken == 1:
                kill_for_a_wound = max(kill_for_a_wound, other[defender][3])
    out_of_reach = min(len(other) - len(reached), 2) if own else 0
    return min(direct, 6), min(clean_kill, 8), min(kill_for_a_wound, 8), clean_wound, bool(reached), out_of_reach


def _initiative(moving: bool, attacks_left: int, peace: int, best: float, most: int, missing: int) -> Sequence[float]:
    """What the best attack would gain: now, in the next turn, or in the one after."""
    now = attacks_left and 0.4 + 0.6 * min(attacks_left, 3)
    winning = most >= missing
    timing = moving, min(peace, 2), now
    gains = best, best * now, 0 if moving else best, most, most * (now > 0), 2 * most >= missing
    return *timing, *gains, winning, winning and now > 0, winning and not moving


def _hand(cards: PoolTraits, hand: _Ids) -> Sequence[float]:
    traits = total([cards.whole[card] for card in hand])
    firsts = traits.warrior > 0, traits.warrior > 1, traits.shield > 0, traits.counter > 0
    prices = min(sum([cards.cards[card].price for card in hand if not cards.whole[card].warrior]), 10)
    return *[min(each, 4) for each in traits], *firsts, prices, min(len(hand) - len(set(hand)), 4)


def _recruits(cards: PoolTraits, hand: _Ids, purse: int) -> Sequence[float]:
    """The warriors in the hand: the best, the best that the next turn can pay for, and the best bargain."""
    best = soon = bargain = 0.0
    for card in [cards.cards[id] for id in hand if cards.whole[id].warrior]:
        worth = _within(force(card.fight, card.shoot, card.defence), 8)
        best, bargain = max(best, worth), max(bargain, worth - 0.6 * card.price)
        if card.price <= purse + 1:
            soon = max(soon, worth)
    return best, soon, bargain
