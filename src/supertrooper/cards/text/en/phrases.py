"""English for selectors and numbers, each of which can hold the other: the noun phrases of rules text."""

from typing import Final, assert_never

from attrs import evolve

from supertrooper.cards import effects as fx
from supertrooper.cards import selectors as s
from supertrooper.cards.card import Target
from supertrooper.cards.selectors import Number, Select
from supertrooper.cards.text.en.naming import allegiance, article, definite, holder, keyword, noun, own_warrior, place
from supertrooper.cards.text.names import IN_SPHERE, ability_name, card_name, tag_name
from supertrooper.cards.text.prose import Prose
from supertrooper.cards.text.shapes import (
    Countable,
    bare,
    combat_needs_clause,
    fenced,
    is_bare,
    is_named,
    listed,
    signed,
    spaced,
)
from supertrooper.cards.words import Which

COMPARISONS: Final = {
    "<": "less than",
    "<=": "at most",
    "=": "exactly",
    "!=": "other than",
    ">=": "at least",
    ">": "more than",
}
_JUST: Final = {
    "arrives": "entered the battle",
    "transfers": "transferred",
    "wounds": "dealt a wound",
    "wounded": "been wounded",
    "kills": "killed",
    "killed": "been killed",
    "leaves": "left the battle",
}
_DONE: Final[dict[type, str]] = {
    fx.Wound: "wounded",
    fx.Heal: "healed",
    fx.Kill: "killed",
    fx.Destroy: "destroyed",
    fx.Move: "moved",
    fx.Fetch: "moved",
    fx.Transfer: "transferred",
    fx.Cancel: "cancelled",
    fx.Discard: "discarded",
}


def cards(select: Select, prose: Prose, role: str = "object", default: str = "card", source: str = "in") -> str:
    """All that `select` picks, as a clause's "subject" or "object"; with the role "one", any one of them."""
    if is_named(select) and is_bare(select):
        return _named(prose.resolved(select.which), prose, role, source)
    if is_named(select) and not prose.is_plural(select):
        prose.last = None
        return f"{cards(bare(select), prose, role)} (if it is {article(kind(evolve(select, which='all'), prose))})"
    if select.top and is_bare(select):
        prose.last = None
        return place(select)
    if role == "one":
        return article(kind(select, prose, default=default, source=source))
    owned = select.owner != "anyone" and select.place in ("battle", "queue")
    yours = owned and select.owner == "you"
    phrase = kind(select, prose, plural=True, default=default, source=source, unowned=yours, every=True)
    return spaced("" if owned and role == "subject" else "all", "your" if yours else "", phrase)


def first(select: Select, prose: Prose, able: str = "", *, count: int = 1, default: str = "warrior") -> str:
    """The card that an effect takes when it needs one and asks nobody, among those that are `able`."""
    if not prose.is_plural(select):
        return cards(select, prose)
    if is_named(select):
        return spaced("the first", str(count) * (count > 1), "of", cards(select, prose), able)
    oldest = kind(select, prose, plural=count > 1, default=default)
    return spaced("the", str(count) * (count > 1), "oldest", oldest, able)


def some(select: Select, count: int, up_to: bool, prose: Prose, label: str = "", source: str = "in") -> str:
    """So many of the cards that `select` picks: "up to 2 target warriors"."""
    if is_named(select) and not prose.is_plural(select) and count == 1:
        return spaced(cards(select, prose), "(or nothing)" * up_to, "(as a target)" * bool(label))
    phrase = kind(select, prose, plural=count > 1, label=label, source=source)
    if up_to or count > 1:
        return f"{'up to ' if up_to else ''}{count} {phrase}"
    return phrase if label and select.which != "others" else article(phrase)


def wanted(target: Target, prose: Prose, label: str = "", source: str = "in") -> str:
    """What a target must be."""
    resolving, prose.resolving = prose.resolving, False
    phrase = some(target.cards, target.count, target.up_to, prose, label, source)
    prose.resolving = resolving
    return f"{phrase} that can be linked together" if target.pair else phrase


def kind(
    select: Select,
    prose: Prose,
    *,
    plural: bool = False,
    default: str = "card",
    label: str = "",
    source: str = "in",
    unowned: bool = False,
    every: bool = False,
    total: bool = False,
) -> str:
    """A description with no article: "other wounded enemy Krite warriors with flying".

    It is of `every` such card, or of those that a number adds up to a `total`, or else of any of them.
    """
    nouns = prose.nouns(select, default)
    owned = select.place in ("battle", "queue") and not unowned
    before = (
        "other" if select.which == "others" else "",
        label,
        {True: "wounded", False: "unwounded", None: ""}[select.wounded],
        {"you": "friendly", "opponent": "enemy", "anyone": ""}[select.owner] if owned else "",
        *allegiance(select, prose),
    )
    head = listed((noun(each, plural=plural, definite=bool(label)) for each in nouns), "and" if every else "or")
    having = possessions(evolve(select, keywords=()) if nouns == ("mage",) else select, prose)
    printed = "printed " * prose.says_printed("keywords", select)
    after = [
        f"named {listed((f'“{card_name(each, prose.pool)}”' for each in select.ids), 'or')}" if select.ids else "",
        f"with {listed(having, 'and')}" if having else "",
        f"without {printed}{listed(map(keyword, select.not_keywords), 'or')}" if select.not_keywords else "",
        *situation(evolve(select, in_combat=None) if combat_needs_clause(select) else select),
    ]
    if not is_named(select) and select.place != "battle" and not set(nouns) <= {"attack", "transfer", "mine"}:
        preposition = "in" if select.place == "queue" else "among" if select.top and source == "in" else source
        after.append(f"{preposition} {place(select, 'each' if every else 'all' if total else 'any')}")
    if select.excluding is not None:
        after.append(f"(except {_excluded(select.excluding, nouns[0] if len(nouns) == 1 else 'card', prose)})")
    relative = _relative(select, prose, plural)
    prose.last = None
    return spaced(*before, head, *after, relative)


def _excluded(select: Select, default: str, prose: Prose) -> str:
    prose.last = None
    if is_named(select):
        return cards(select, prose)
    return kind(select, prose, plural=True, default="card" if default == "mage" else default, every=True)


def possessions(select: Select, prose: Prose) -> list[str]:
    """What it must have, but for stats that are compared with something computed."""
    printed = "printed " * prose.says_printed("keywords", select)
    keywords = [printed + listed(map(keyword, select.keywords), "or")] if select.keywords else []
    counter = [article(f"{tag_name(select.counter, prose.pool)} counter")] if select.counter else []
    keywords += [f"the ability “{ability_name(select.ability, prose.pool)}”"] if select.ability else []
    return keywords + [_stat_test(test, select, prose) for test in select.stats if type(test.number) is int] + counter


def situation(select: Select) -> list[str]:
    """Where it must be."""
    parts = [
        listed((IN_SPHERE[sphere][0] for sphere in select.spheres), "or"),
        {True: "in combat", False: "out of combat", None: ""}[select.in_combat],
        {True: "in use", False: "not in use", None: ""}[select.in_use],
    ]
    return list(filter(None, parts))


def _relative(select: Select, prose: Prose, plural: bool) -> str:
    """The demands that need a verb, and then those that end in a phrase of their own, which nothing may follow."""
    has, is_ = ("have", "are") if plural else ("has", "is")
    clauses = [f"{has} killed a warrior of yours"] if select.killed_yours else []
    if combat_needs_clause(select):
        clauses.append(spaced(is_, "" if select.in_combat else "not", "in combat"))
    if select.just:
        clauses.append(f"{has} just {listed((_JUST[word] for word in select.just), 'or')}")
    if select.can_link:
        clauses.append(f"can be linked to {own_warrior(prose)}")
    prose.last = None
    nested = [(has, _stat_test(test, select, prose)) for test in select.stats if type(test.number) is not int]
    if select.same_name:
        nested.append((has, f"the same name as {cards(select.same_name, prose, 'one')}"))
    if select.attached_to:
        nested.append((is_, f"attached to {cards(select.attached_to, prose, 'one')}"))
    if is_named(select):
        nested.append((is_, f"among {cards(bare(select), prose)}"))
    if len(nested) == 1 and not clauses:
        return spaced("with" * (nested[0][0] == has), nested[0][1])
    clauses += fenced([spaced(*each) for each in nested])
    return f"that {listed(clauses, 'and')}" if clauses else ""


def _stat_test(test: s.StatTest, select: Select, prose: Prose) -> str:
    stat = "printed " * prose.says_printed("stats", select) + test.stat
    if isinstance(test.number, int) and test.op in ("<=", ">=", "="):
        return f"{stat} {test.number}" + {"<=": " or less", ">=": " or more", "=": ""}[test.op]
    prose.last = None
    comparison = "equal to" if test.op == "=" else COMPARISONS[test.op]
    return f"{stat} {comparison} {number(test.number, prose, inner=True)}"


def _named(which: Which, prose: Prose, role: str, source: str) -> str:
    if target := prose.introduces(which):
        phrase = wanted(target, prose, "target", source)
    elif which != prose.last:
        phrase = definite(which, prose)
    elif prose.is_plural(Select(which=which)):
        phrase = "they" if role == "subject" else "them"
    else:
        phrase = "it"
    prose.last = which
    return phrase


def belonging(thing: str, select: Select, prose: Prose, default: str = "warrior") -> str:
    """Such as "its value", "the user's value" or "the value of target warrior"."""
    owner = cards(select, prose, default=default)
    if owner in ("it", "them"):
        return f"{'its' if owner == 'it' else 'their'} {thing}"
    short = is_named(select) and not prose.is_plural(select) and owner.count(" ") == 1
    return f"{owner}'s {thing}" if short else f"the {thing} of {owner}"


def number(value: Number, prose: Prose, *, inner: bool = False) -> str:
    """A number as a noun phrase; `inner` if it is part of a bigger one."""
    match value:
        case int():
            return str(value)
        case s.StatOf(cards=select, stat=stat):
            what = spaced("total" * prose.is_plural(select), "printed" * prose.says_printed("stats", select), stat)
            return belonging(what, select, prose, "card")
        case s.Count(cards=select) if is_named(select) and is_bare(select):
            return belonging("number", select, prose)
        case s.Count() | s.CountersOn() | s.Affected():
            return f"the number of {units(value, prose, plural=True)}"
        case s.Amount(resource=resource, player=player):
            return f"your {resource}" if player == "you" else f"{holder(player, resource, prose)}'s {resource}"
        case s.Paid():
            return "the amount paid"
        case s.Half():
            return f"half of {number(value.number, prose, inner=True)} (rounded {value.round})"
        case s.Times(factor=factor):
            times = {2: "twice", -1: "minus"}.get(factor, f"{factor} times")
            return f"{times} {number(value.number, prose, inner=True)}"
        case s.Sum():
            terms = (f"{sign} {number(term, prose, inner=True)}" for sign, term in signed(value))
            text = " ".join(terms).removeprefix("plus ")
            return f"({text})" if inner else text
    assert_never(value)


def units(unit: Countable, prose: Prose, *, plural: bool = False) -> str:
    """The things that a number counts."""
    if isinstance(unit, s.Count):
        return kind(unit.cards, prose, plural=plural, total=True)
    if isinstance(unit, s.CountersOn):
        return f"{tag_name(unit.name, prose.pool)} counter{'s' * plural} on {cards(unit.cards, prose)}"
    thing = "warrior" if isinstance(prose.latest, fx.Wound | fx.Heal | fx.Kill | fx.Transfer) else "card"
    return f"{noun(thing, plural=plural)} {_DONE.get(type(prose.latest), 'affected')} this way"
