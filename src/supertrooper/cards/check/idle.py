"""Abilities that are well made and can never act, because what they wait for doesn't come.

`cards check` reports them. They still load, as they always have: they do no harm to a game.
"""

import operator
from typing import Final, NamedTuple

from supertrooper.cards import effects as e
from supertrooper.cards import selectors as s
from supertrooper.cards.card import Ability, Card
from supertrooper.cards.format.reading import Reading
from supertrooper.cards.format.verbs import verb
from supertrooper.cards.words import OF_PLAYERS, Stat

_TESTS: Final = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}


class _Occasion(NamedTuple):
    """A kind of moment: the words of conditions that hold in it, and whether anything can be in the Queue."""

    moments: frozenset[str]
    queue: bool


_TURNS: Final = (("your_turn", "you_attack"), ("opponents_turn", "you_defend"), ("opponents_turn", "combat"))
_ANY_TIME: Final = [_Occasion(frozenset({turn}), True) for turn in ("your_turn", "opponents_turn")] + [
    _Occasion(frozenset({*turn, "combat", kind}), True)
    for turn in _TURNS
    for kind in ("fight", "shoot", "direct_attack")
]
_MAIN_PHASE: Final = [_Occasion(frozenset({"your_turn"}), False)]


def impossible_stat(select: s.Select) -> Stat | None:
    """A stat whose tests against plain numbers no value passes."""
    for stat in dict.fromkeys(test.stat for test in select.stats):
        tests = [(test.op, test.number) for test in select.stats if test.stat == stat and isinstance(test.number, int)]
        near = [number + step for _, number in tests for step in (-2, -1, 0, 1, 2)]
        if tests and not any(all(_TESTS[op](value, number) for op, number in tests) for value in near):
            return stat
    return None


def check_occasion(ability: Ability, card: Card, reading: Reading) -> None:
    """Note a condition, a target or an effect that needs a moment at which the ability can't act."""
    occasions = _occasions(ability, card)
    advice = "Change when it acts, or what it needs."
    if ability.condition is not None:
        occasions = [each for each in occasions if _can_be(True, ability.condition, each)]
        if not occasions:
            reading.fault(ability, '"if" never holds at a time when this ability could act', advice, "if")
            return
    for target in ability.targets:
        if not any(_can_find(target.cards, each) for each in occasions):
            reading.fault(target, "there is never such a target at a time when this ability could act", advice)
            return
    for effect in e.walk(ability.effects):
        if not any(_can_do(effect, each) for each in occasions):
            reading.fault(effect, f"{verb(effect)} needs a moment at which this ability never acts", advice)


def _occasions(ability: Ability, card: Card) -> list[_Occasion]:
    quick = card.type == "surprise" or any(
        isinstance(part, e.PlayRule) and part.rule == "as_surprise" for part in s.parts_of(card.abilities)
    )
    if ability.timing == "action" or (ability.timing == "play" and not quick):
        return _MAIN_PHASE
    if ability.cost.actions or (ability.timing == "play" and card.actions):
        return [each for each in _ANY_TIME if "your_turn" in each.moments]
    if (trigger := ability.trigger) is not None and all(when in OF_PLAYERS for when in trigger.happenings):
        other = {"you": "opponents_turn", "opponent": "your_turn", "anyone": ""}[trigger.player]
        return [each for each in _ANY_TIME if each.moments.isdisjoint({"combat", other})]
    if trigger is not None and {*trigger.happenings} <= {"attacks", "attacked"}:
        return [each for each in _ANY_TIME if "combat" in each.moments]
    return _ANY_TIME


def _can_be(wanted: bool, condition: s.Condition, occasion: _Occasion) -> bool:
    """Whether the condition could come out as `wanted`. What depends on the table could come out either way."""
    match condition:
        case s.During():
            return (condition.moment in occasion.moments) == wanted
        case s.Exists():
            return not wanted or _can_find(condition.cards, occasion)
        case s.Not():
            return _can_be(not wanted, condition.condition, occasion)
        case s.AllOf(conditions=parts) | s.AnyOf(conditions=parts):
            if isinstance(condition, s.AllOf) != wanted:
                return any(_can_be(wanted, part, occasion) for part in parts)
            clash = any(isinstance(part, s.Not) and part.condition in parts for part in parts)
            return not clash and all(_can_be(wanted, part, occasion) for part in parts)
        case s.Compare(left=int(left), right=int(right)):
            return bool(_TESTS[condition.op](left, right) == wanted)
        case s.Compare(left=s.Count() | s.CountersOn() | s.Amount(), right=int(right)):
            return any(_TESTS[condition.op](value, right) == wanted for value in (0, abs(right), abs(right) + 1))
    return True


def _can_find(cards: s.Select, occasion: _Occasion) -> bool:
    if cards.which == "defender" and "direct_attack" in occasion.moments:
        return False
    if cards.in_combat or cards.which in ("attacker", "defender"):
        return "combat" in occasion.moments
    return occasion.queue or cards.place != "queue"


def _can_do(effect: e.Effect, occasion: _Occasion) -> bool:
    of_combat = isinstance(effect, e.EndCombat | e.SetTactic | e.SwapDefender | e.Withdraw)
    if (of_combat or getattr(effect, "until", None) == "combat") and "combat" not in occasion.moments:
        return False
    if isinstance(effect, e.If):
        return bool(effect.otherwise) or _can_be(True, effect.condition, occasion)
    cards = getattr(effect, "cards", None)
    return cards is None or _can_find(cards, occasion)
