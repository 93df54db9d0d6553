"""English for selectors and numbers: the noun phrases of rules text."""

from typing import Final, assert_never

from attrs import evolve

from supertrooper.cards import effects as fx
from supertrooper.cards.card import Target
from supertrooper.cards.selectors import (
    Affected,
    Amount,
    Count,
    CountersOn,
    Half,
    Number,
    Paid,
    Select,
    StatOf,
    StatTest,
    Sum,
    Times,
)
from supertrooper.cards.text.names import IN_SPHERE, affiliation_name, keyword_name, slot_name, tag_name, type_name
from supertrooper.cards.text.prose import Prose
from supertrooper.cards.text.shapes import Countable, bare, factored, is_bare, is_named, listed, spaced
from supertrooper.cards.words import TARGETS, Which

COMPARISONS: Final = {
    "<": "less than",
    "<=": "at most",
    "=": "exactly",
    "!=": "other than",
    ">=": "at least",
    ">": "more than",
}
POSSESSIVES: Final = {"you": "your", "opponent": "the opponent's", "anyone": "each"}
_ABILITY_NOUNS: Final = ("flying", "swimming", "diving", "first_strike", "auto_kill")
_OTHER_PARTY: Final = {
    "attacks": "the defender",
    "attacked": "the attacker",
    "wounds": "the warrior that was wounded",
    "wounded": "whoever dealt the wound",
    "kills": "the victim",
    "killed": "the killer",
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
    fx.Draw: "drawn",
}


def counted(amount: int | str, noun: str) -> str:
    """Such as "1 credit", "X cards" or "2 reputation"."""
    return f"{amount} {noun}" if amount == 1 or noun == "reputation" else f"{amount} {noun}s"


def article(phrase: str) -> str:
    """`phrase` after "a" or "an"."""
    if phrase.startswith("other "):
        return "an" + phrase
    return f"{'an' if phrase[:1].lower() in 'aeiou' and not phrase.startswith('uni') else 'a'} {phrase}"


def keyword(word: str) -> str:
    """A keyword as a noun; those that aren't one are quoted."""
    return keyword_name(word) if word.startswith(_ABILITY_NOUNS) else f"“{keyword_name(word)}”"


def noun(kind: str, *, plural: bool = False, definite: bool = False) -> str:
    """The word for a kind of thing. Gear and armour can't be counted, so there "card" is."""
    name = {"mine": "mining action", "two_handed": slot_name(kind)}.get(kind) or type_name(kind)
    if kind in ("gear", "armour") and (plural or not definite):
        name += " card"
    return (name[:-1] + "ies" if name.endswith("y") else name + "s") if plural else name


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
    phrase = kind(select, prose, plural=True, default=default, source=source, unowned=yours, joiner="and")
    return spaced("" if owned and role == "subject" else "all", "your" if yours else "", phrase)


def some(select: Select, count: int, up_to: bool, prose: Prose, label: str = "", source: str = "in") -> str:
    """So many of the cards that `select` picks: "up to 2 target warriors"."""
    if is_named(select) and not prose.is_plural(select):
        return cards(select, prose)
    phrase = kind(select, prose, plural=count > 1, label=label, source=source)
    if up_to or count > 1:
        return f"{'up to ' if up_to else ''}{count} {phrase}"
    return phrase if label and select.which != "others" else article(phrase)


def wanted(target: Target, prose: Prose, label: str = "", source: str = "in") -> str:
    """What a target must be."""
    phrase = some(target.cards, target.count, target.up_to, prose, label, source)
    return f"{phrase} in one sphere" if target.pair else phrase


def kind(
    select: Select,
    prose: Prose,
    *,
    plural: bool = False,
    default: str = "card",
    label: str = "",
    source: str = "in",
    unowned: bool = False,
    joiner: str = "or",
) -> str:
    """A description with no article: "other wounded enemy Krite warriors with flying"."""
    nouns = prose.nouns(select, default)
    owned = select.place in ("battle", "queue") and not unowned
    before = (
        "other" if select.which == "others" else "",
        label,
        {True: "wounded", False: "unwounded", None: ""}[select.wounded],
        {"you": "friendly", "opponent": "enemy", "anyone": ""}[select.owner] if owned else "",
        *allegiance(select, prose),
    )
    head = listed((noun(each, plural=plural, definite=bool(label)) for each in nouns), joiner)
    having = possessions(evolve(select, keywords=()) if nouns == ("mage",) else select, prose)
    after = [
        f"with {listed(having, 'and')}" if having else "",
        f"without {listed(map(keyword, select.not_keywords), 'or')}" if select.not_keywords else "",
        *situation(select, prose),
    ]
    if is_named(select):
        after.append(f"among {cards(bare(select), prose)}")
    elif select.place != "battle" and not set(nouns) <= {"attack", "transfer", "mine"}:
        preposition = "in" if select.place == "queue" else "among" if select.top and source == "in" else source
        after.append(f"{preposition} {place(select, every=joiner == 'and')}")
    clauses = history(select, prose, plural)
    prose.last = None
    return spaced(*before, head, *after, f"that {listed(clauses, 'and')}" if clauses else "")


def allegiance(select: Select, prose: Prose) -> list[str]:
    """The adjectives for its affiliations and tags."""
    pool = prose.pool
    return [
        listed((affiliation_name(each, pool) for each in select.affiliations), "or"),
        *(
            "affiliated" if each == "none" else f"non-{affiliation_name(each, pool)}"
            for each in select.not_affiliations
        ),
        *(f"non-{tag_name(each, pool)}" for each in select.not_tags),
        listed((tag_name(each, pool) for each in select.tags), "or"),
    ]


def possessions(select: Select, prose: Prose) -> list[str]:
    """What it must have."""
    keywords = [listed(map(keyword, select.keywords), "or")] if select.keywords else []
    counter = [article(f"{tag_name(select.counter, prose.pool)} counter")] if select.counter else []
    return keywords + [_stat_test(test, prose) for test in select.stats] + counter


def situation(select: Select, prose: Prose) -> list[str]:
    """Where it must be."""
    parts = [
        listed((IN_SPHERE[sphere][0] for sphere in select.spheres), "or"),
        {True: "in combat", False: "out of combat", None: ""}[select.in_combat],
        f"attached to {cards(select.attached_to, prose, 'one')}" if select.attached_to else "",
    ]
    return list(filter(None, parts))


def history(select: Select, prose: Prose, plural: bool) -> list[str]:
    """The demands that need a verb."""
    clauses = [f"{'have' if plural else 'has'} killed a warrior of yours"] if select.killed_yours else []
    if select.can_link:
        clauses.append(f"can be linked to {_definite('self' if prose.card.type == 'warrior' else 'host', prose)}")
    return clauses


def place(select: Select, *, every: bool = False) -> str:
    """Such as "your grave" or "the top 3 cards of the opponent's deck"."""
    if select.place == "queue":
        return "the Queue"
    if select.top:
        top = "card" if select.top == 1 else f"{select.top} cards"
        return f"the top {top} of {POSSESSIVES[select.owner]} deck"
    return f"{'any' if select.owner == 'anyone' and not every else POSSESSIVES[select.owner]} {select.place}"


def _stat_test(test: StatTest, prose: Prose) -> str:
    if isinstance(test.number, int) and test.op in ("<=", ">=", "="):
        return f"{test.stat} {test.number}" + {"<=": " or less", ">=": " or more", "=": ""}[test.op]
    prose.last = None
    comparison = {"=": "equal to", "<=": "no more than", ">=": "no less than"}.get(test.op, COMPARISONS[test.op])
    return f"{test.stat} {comparison} {number(test.number, prose)}"


def _named(which: Which, prose: Prose, role: str, source: str) -> str:
    if target := prose.introduces(which):
        phrase = wanted(target, prose, "target", source)
    elif which != prose.last:
        phrase = _definite(which, prose)
    elif prose.is_plural(Select(which=which)):
        phrase = "they" if role == "subject" else "them"
    else:
        phrase = "it"
    prose.last = which
    return phrase


def _definite(which: Which, prose: Prose) -> str:
    plural = prose.is_plural(Select(which=which))
    thing = noun(prose.noun(which), plural=plural, definite=True)
    trigger = prose.ability.trigger
    match which:
        case "self":
            return f"this {thing}" if prose.card.type not in ("event", "surprise", "incantation") else "this card"
        case "host" if prose.card.type == "zone":
            return "the warrior in this war zone"
        case "host":
            return {"circumstance": f"the host {thing}", "enchantment": f"the enchanted {thing}"}.get(
                prose.card.type, "the user"
            )
        case "enemy" if trigger and trigger.when in _OTHER_PARTY:
            return _OTHER_PARTY[trigger.when]
        case "enemy":
            return f"the enemy in combat with {_definite('self' if prose.card.type == 'warrior' else 'host', prose)}"
        case "target" | "target2" | "target3":
            several = len(prose.ability.targets) > 1
            ordinal = ("first", "second", "third")[TARGETS.index(which)] if several else ""
            return spaced("the", ordinal, "targets" if plural else "target")
        case "subject":
            return f"that {thing}"
        case "chosen" | "moved":
            return f"the {which} {thing}"
    return f"the {which}"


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
        case StatOf(cards=select, stat=stat):
            return belonging(f"total {stat}" if prose.is_plural(select) else stat, select, prose)
        case Count(cards=select) if is_named(select) and is_bare(select):
            return belonging("number", select, prose)
        case Count() | CountersOn() | Affected():
            return f"the number of {units(value, prose, plural=True)}"
        case Amount(resource=resource, player=player):
            return f"{'the number of ' * (resource == 'credits')}{POSSESSIVES[player]} {resource}"
        case Paid():
            return "the amount paid"
        case Half():
            return f"half of {number(value.number, prose, inner=True)} (rounded {value.round})"
        case Times(factor=factor):
            times = {2: "twice", -1: "minus"}.get(factor, f"{factor} times")
            return f"{times} {number(value.number, prose, inner=True)}"
        case Sum(numbers=terms):
            text = " ".join(_term(term, prose) for term in terms).removeprefix("plus ") or "0"
            return f"({text})" if inner else text
    assert_never(value)


def _term(term: Number, prose: Prose) -> str:
    factor, rest = factored(term)
    if isinstance(term, int) and term < 0:
        return f"minus {-term}"
    return f"minus {number(rest, prose, inner=True)}" if factor == -1 else f"plus {number(term, prose, inner=True)}"


def units(unit: Countable, prose: Prose, *, plural: bool = False) -> str:
    """The things that a number counts."""
    if isinstance(unit, Count):
        return kind(unit.cards, prose, plural=plural)
    if isinstance(unit, CountersOn):
        return f"{tag_name(unit.name, prose.pool)} counter{'s' * plural} on {cards(unit.cards, prose)}"
    thing = "warrior" if isinstance(prose.latest, fx.Wound | fx.Heal | fx.Kill | fx.Transfer) else "card"
    return f"{noun(thing, plural=plural)} {_DONE.get(type(prose.latest), 'affected')} this way"
