"""English for conditions: the clauses that follow "if" and "while"."""

from typing import Final

from attrs import evolve

from supertrooper.cards.selectors import (
    AllOf,
    Amount,
    AnyOf,
    Compare,
    Condition,
    Count,
    During,
    Exists,
    Select,
    selectors_in,
)
from supertrooper.cards.text.en import phrases
from supertrooper.cards.text.en.naming import allegiance, article, counted, holder, keyword
from supertrooper.cards.text.en.phrases import COMPARISONS, cards, kind, number
from supertrooper.cards.text.prose import Prose
from supertrooper.cards.text.shapes import bare, combat_kind, is_bare, is_named, listed, simplest, spaced

_MOMENTS: Final = {
    "your_turn": ("it is", "your turn"),
    "opponents_turn": ("it is", "an opponent's turn"),
    "combat": ("a combat is", "under way"),
    "you_attack": ("you are", "attacking"),
    "you_defend": ("you are", "under attack"),
    "direct_attack": ("a direct attack is", "under way"),
    "fight": ("a fight is", "under way"),
    "shoot": ("a shooting combat is", "under way"),
}
_SITUATIONS: Final = {
    "you_are_raided": "you are under direct attack",
    "your_warrior_defends": "a warrior of yours is defending",
    "warriors_fight": "two warriors are in combat",
}


def condition(test: Condition, prose: Prose, *, inner: bool = False) -> str:
    """A condition as a clause; `inner` if it is part of a bigger one."""
    test, negated = simplest(test)
    if situation := combat_kind(test):
        return _SITUATIONS[situation]
    match test:
        case During(moment=moment):
            start, end = _MOMENTS[moment]
            return spaced(start, "not" * negated, end)
        case Exists(cards=select) if is_named(select) and not prose.is_plural(select):
            return _is_such(select, prose, negated)
        case Exists(cards=select):
            return _there_is(select, prose, "no" if negated else "", plural=negated)
        case Compare():
            return _comparison(test, prose)
        case AllOf(conditions=parts) | AnyOf(conditions=parts):
            joiner = "and" if isinstance(test, AllOf) else "or"
            text = listed([condition(part, prose, inner=True) for part in parts], joiner)
            return f"({text})" if inner else text


def _there_is(select: Select, prose: Prose, quantity: str, *, plural: bool) -> str:
    in_battle = select.place == "battle" and not is_named(select)
    total = quantity not in ("", "no")
    if select.owner == "anyone" or not (in_battle or select.place == "hand"):
        placed = select.spheres or select.attached_to or select.in_combat or select.in_use or select.just
        things = kind(select, prose, plural=plural, total=total)
        start = "there are" if plural else "there is"
        end = "in the battle" * (in_battle and not placed and len(selectors_in(select)) == 1)
    else:
        if select.owner == "you":
            start = "you have"
        else:
            start = "your opponents have, in all," if total else "your opponents have" if plural else "an opponent has"
        things = kind(evolve(select, place="battle"), prose, plural=plural, unowned=True)
        end = "in hand" * (not in_battle)
    return spaced(start, f"{quantity} {things}" if quantity else article(things), end)


def _comparison(test: Compare, prose: Prose) -> str:
    left, op, right = test.left, test.op, test.right
    match left, right:
        case Amount(), int():
            bound = "no" if right == 0 and op in ("=", "<=") else f"{COMPARISONS[op]} {right}"
            unit = counted(right, left.resource.removesuffix("s")).partition(" ")[2]
            return f"{_has(left, prose)} {bound} {unit}"
        case Count(cards=select), int() if not is_named(select):
            bound = "fewer than" if op == "<" else COMPARISONS[op]
            return _there_is(select, prose, f"{bound} {right}", plural=right != 1)
        case Amount(), Amount() if left.resource == right.resource and left.player != right.player and op in ("<", ">"):
            more = "more" if op == ">" else "fewer" if left.resource == "credits" else "less"
            return f"{_has(left, prose)} {more} {left.resource} than {holder(right.player, right.resource, prose)}"
        case Count(cards=mine), Count(cards=theirs) if op in ("<", ">") and prose.are_rivals(mine, theirs):
            having = _there_is(mine, prose, "more" if op == ">" else "fewer", plural=True)
            return f"{having} than {'you' if theirs.owner == 'you' else 'your opponents have in all'}"
        case Count(cards=mine), Count(cards=others) if op in ("<", ">") and prose.are_both_yours(mine, others):
            these, those = (kind(each, prose, plural=True, unowned=True) for each in (mine, others))
            return f"you have {'more' if op == '>' else 'fewer'} {these} than {those}"
    is_ = "are" if isinstance(left, Amount) and left.resource == "credits" else "is"
    return f"{number(left, prose)} {is_} {COMPARISONS[op]} {number(right, prose)}"


def _has(amount: Amount, prose: Prose) -> str:
    return f"{holder(amount.player, amount.resource, prose)} {'have' if amount.player == 'you' else 'has'}"


def _is_such(select: Select, prose: Prose, negated: bool) -> str:
    """That a named card passes its filters."""
    subject = cards(bare(select), prose, "subject")
    filters = evolve(select, which="all", place="battle")
    constant = tuple(test for test in select.stats if isinstance(test.number, int))
    no = " not" * negated
    if is_bare(select):
        predicate = f"is{no} still there"
    elif filters == Select(wounded=select.wounded):
        predicate = f"is{no} {'wounded' if select.wounded else 'unwounded'}"
    elif filters == Select(owner=select.owner):
        predicate = f"is{no} {'yours' if select.owner == 'you' else 'an enemy'}"
    elif filters == Select(spheres=select.spheres, in_combat=select.in_combat) or filters == Select(in_use=True):
        predicate = f"is{no} {spaced(*phrases.situation(filters))}"
    elif filters == Select(keywords=select.keywords, stats=constant, counter=select.counter, ability=select.ability):
        having = phrases.possessions(select, prose)
        is_mage = having == [keyword("mage")]
        predicate = f"is{no} a mage" if is_mage else spaced("doesn't have" if negated else "has", listed(having, "and"))
    elif filters == Select(tags=select.tags):
        predicate = f"is{no} {article(spaced(*allegiance(filters, prose)))}"
    else:
        predicate = f"is{no} {article(kind(filters, prose, default=prose.plain_noun(select.which)))}"
    prose.last = None if len(selectors_in(select)) > 1 else prose.resolved(select.which)
    return f"{subject} {predicate}"
