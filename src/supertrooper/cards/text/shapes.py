"""Rewrites of the card language into equal forms that are easier to say, in any language."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Final

from attrs import evolve

from supertrooper.cards import effects as fx
from supertrooper.cards.card import Ability, Card
from supertrooper.cards.selectors import (
    Affected,
    AllOf,
    AnyOf,
    Compare,
    Condition,
    Count,
    CountersOn,
    During,
    Exists,
    Not,
    Number,
    Select,
    Sum,
    Times,
    selectors_in,
)
from supertrooper.cards.words import Comparison, Stat

STATS: Final[tuple[Stat, ...]] = ("fight", "shoot", "defence", "value")

Trait = fx.AddStats | fx.Grant | fx.Remove | fx.KillBonus
"""Effects that read as something said about their cards, so that neighbours can share a subject."""

Printed = frozenset[str]
"""Which of "stats", "keywords" and "identity" (tags and affiliations) are read as they are printed."""

Compound = fx.If | fx.May | fx.OneOf | fx.Together
Countable = Count | CountersOn | Affected

_OPPOSITE: Final[dict[Comparison, Comparison]] = {"<": ">=", "<=": ">", "=": "!=", "!=": "=", ">=": "<", ">": "<="}
_MIRRORED: Final[dict[Comparison, Comparison]] = {"<": ">", "<=": ">=", "=": "=", "!=": "!=", ">=": "<=", ">": "<"}
_SITUATIONS: Final[dict[tuple[type, frozenset[str]], str]] = {
    (AllOf, frozenset({"you_defend", "direct_attack"})): "you_are_raided",
    (AllOf, frozenset({"you_defend", "not direct_attack"})): "your_warrior_defends",
    (AnyOf, frozenset({"fight", "shoot"})): "warriors_fight",
}


def is_named(select: Select) -> bool:
    """Whether it starts from a particular card, such as "self", rather than from a place."""
    return select.which not in ("all", "others")


def bare(select: Select) -> Select:
    """`select` without its filters."""
    if is_named(select):
        return Select(which=select.which)
    return Select(place=select.place, top=select.top, owner=select.owner)


def is_bare(select: Select) -> bool:
    """Whether it has no filters."""
    return bare(select) == (evolve(select, place="battle") if is_named(select) else select)


def simplest(condition: Condition, negated: bool = False) -> tuple[Compare | Exists | During | AllOf | AnyOf, bool]:
    """The condition with "not" pushed inwards and constants on the right, and whether it is still to be negated."""
    match condition:
        case Not():
            return simplest(condition.condition, not negated)
        case AllOf(conditions=parts) | AnyOf(conditions=parts) if len(parts) == 1:
            return simplest(parts[0], negated)
        case AllOf(conditions=parts) | AnyOf(conditions=parts) if negated:
            dual = AnyOf if isinstance(condition, AllOf) else AllOf
            return dual(conditions=tuple(Not(condition=part) for part in parts)), False
        case Compare(left=left, op=op, right=right):
            op = _OPPOSITE[op] if negated else op
            if isinstance(left, int):
                left, op, right = right, _MIRRORED[op], left
            if isinstance(left, Count) and not is_named(left.cards):
                if (op, right) in (("=", 0), ("<=", 0), ("<", 1)):
                    return Exists(cards=left.cards), True
                if (op, right) in (("!=", 0), (">", 0), (">=", 1)):
                    return Exists(cards=left.cards), False
            return Compare(left=left, op=op, right=right), False
    return condition, negated


def factored(number: Number) -> tuple[int, Number]:
    """A constant, and what it multiplies."""
    if isinstance(number, Times):
        factor, rest = factored(number.number)
        return factor * number.factor, rest
    return 1, number


def signed(total: Sum) -> Iterator[tuple[str, Number]]:
    """Each term of a sum with "plus" or "minus", which are the same in both languages."""
    for term in total.numbers:
        factor, rest = factored(term)
        if isinstance(term, int) and term < 0:
            yield "minus", -term
        else:
            yield ("minus", rest) if factor == -1 else ("plus", term)


def rate(numbers: Iterable[Number | None]) -> Countable | None:
    """The one thing that all these numbers count, if they can be said as "so many for each"."""
    units = {factored(number)[1] for number in numbers if number not in (0, None)}
    unit = units.pop() if len(units) == 1 else None
    if isinstance(unit, Count) and is_named(unit.cards) and is_bare(unit.cards):
        return None
    return unit if isinstance(unit, Countable) else None


def runs(effects: Sequence[fx.Effect]) -> Iterator[list[fx.Effect]]:
    """The effects in order, with neighbouring traits of the same cards and duration together."""
    run: list[fx.Effect] = []
    for effect in effects:
        if run and not _go_together(run[-1], effect):
            yield run
            run = []
        run.append(effect)
    if run:
        yield run


def _go_together(one: fx.Effect, other: fx.Effect) -> bool:
    """Whether they can share a subject: only if the first can't change which cards the second reaches."""
    if not (isinstance(one, Trait) and isinstance(other, Trait) and _is_plain(one) and _is_plain(other)):
        return False
    shields = any(word.startswith("immune_to") for word in getattr(one, "keywords", ()))
    changeable = any(part.stats or part.keywords or part.not_keywords for part in selectors_in(one.cards))
    return (one.cards, one.until) == (other.cards, other.until) and not shields and not changeable


def _is_plain(trait: Trait) -> bool:
    constant = all(isinstance(getattr(trait, stat, 0), int) for stat in STATS)
    return constant and not isinstance(trait, fx.KillBonus) and getattr(trait, "against", None) is None


def trait_noun(traits: Sequence[Trait]) -> str:
    """What to call the cards of these traits where their selector doesn't say: only warriors have stats."""
    return "card" if any(isinstance(trait, fx.Grant | fx.Remove) for trait in traits) else "warrior"


def read_as_printed(effect: fx.Effect) -> Printed:
    """What an effect reads as it is printed when it holds "always": whatever is worked out with it or after it."""
    if isinstance(effect, fx.Identity):
        return frozenset({"stats", "keywords", "identity"})
    if isinstance(effect, fx.Control | fx.Grant | fx.Remove) or getattr(effect, "rule", "") == "immune_to":
        return frozenset({"stats", "keywords"})
    return frozenset({"stats"})


def under_one_condition(ability: Ability) -> list[list[fx.Effect]]:
    """A static ability's effects, in groups that read its condition alike."""
    selectors = selectors_in(ability.condition)
    read = {"keywords" for each in selectors if each.keywords or each.not_keywords}
    read |= {"identity" for each in selectors if has_identity(each)}
    return [list(group) for _, group in groupby(ability.effects, lambda effect: read_as_printed(effect) & read)]


def has_identity(select: Select) -> bool:
    """Whether it tests tags or affiliations."""
    return bool(select.tags or select.not_tags or select.affiliations or select.not_affiliations)


def combat_needs_clause(select: Select) -> bool:
    """Whether a bare "in combat" would seem to belong to a keyword before it, or "out of combat" to the verb."""
    return select.in_combat is False or bool(select.in_combat and (select.keywords or select.not_keywords))


def is_order(effect: fx.Effect) -> bool:
    """Whether its clause tells the reader to do something, where others state what is so or what another does."""
    if isinstance(effect, fx.Together):
        return all(map(is_order, effect.effects))
    statement = isinstance(effect, fx.LastingEffect | fx.FollowUp | fx.AttackNow | fx.ExtraActions | fx.If | fx.May)
    return not statement and getattr(effect, "player", "you") == "you" and getattr(effect, "by", "") != "opponent"


def gifts(card: Card) -> list[fx.Effect]:
    """What an attached card or a war zone gives to its host by its printed stats and keywords."""
    if not has_host(card):
        return []
    host = Select(which="host")
    value = card.value if card.type in ("animal", "zone") else 0
    given: list[fx.Effect] = []
    if card.fight or card.shoot or card.defence or value:
        given.append(fx.AddStats(cards=host, fight=card.fight, shoot=card.shoot, defence=card.defence, value=value))
    if keywords := tuple(word for word in card.keywords if word != "unique"):
        given.append(fx.Grant(cards=host, keywords=keywords))
    return given


def printed_stats(card: Card) -> dict[Stat, str]:
    """What stands in a card's four boxes: a warrior's stats, another card's bonuses and price, or nothing."""
    if card.type == "warrior":
        return {stat: str(getattr(card, stat)) for stat in STATS}
    boxes = {stat: f"{getattr(card, stat):+}" if getattr(card, stat) else "" for stat in STATS}
    return boxes | {"value": str(card.price)} if card.price else boxes


def combat_kind(condition: Condition) -> str | None:
    """The name of a situation that takes several moments to state, if `condition` is one."""
    if not isinstance(condition, AllOf | AnyOf):
        return None
    moments = [simplest(part) for part in condition.conditions]
    named = {"not " * negated + part.moment if isinstance(part, During) else "" for part, negated in moments}
    return _SITUATIONS.get((type(condition), frozenset(named)))


def has_host(card: Card) -> bool:
    """Whether it is attached to a card, or has a warrior in it."""
    return card.type in ("gear", "animal", "zone") or card.host is not None


def listed(items: Iterable[str], last: str) -> str:
    """Such as "a, b and c"."""
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def fenced(parts: Sequence[str]) -> list[str]:
    """Parts that each end in a phrase of its own, all but the last in brackets, so that none swallows the next."""
    return [f"({part})" for part in parts[:-1]] + list(parts[-1:])


def numbered(modes: Iterable[str]) -> str:
    """Such as "(1) this; (2) that"."""
    return "; ".join(f"({number}) {mode}" for number, mode in enumerate(modes, 1))


def spaced(*parts: str) -> str:
    """The parts that aren't empty, with spaces between."""
    return " ".join(filter(None, parts))


def capital(text: str) -> str:
    """`text` with its first letter in upper case, and the rest left alone."""
    return text[:1].upper() + text[1:]
