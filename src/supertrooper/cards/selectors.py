"""How an ability refers to things: selectors of cards, numbers and conditions."""

from collections.abc import Iterator
from typing import Any, Literal

from attrs import fields, frozen, has

from supertrooper.cards.words import (
    CardType,
    Comparison,
    ItemKind,
    Keyword,
    Moment,
    Owner,
    Place,
    Recent,
    Resource,
    Slot,
    Sphere,
    Stat,
    Which,
)

__all__ = [
    "Affected",
    "AllOf",
    "Amount",
    "AnyOf",
    "Compare",
    "Count",
    "CountersOn",
    "During",
    "Exists",
    "Half",
    "Not",
    "Paid",
    "Select",
    "StatOf",
    "StatTest",
    "Sum",
    "Times",
]


@frozen(kw_only=True)
class StatTest:
    """A selector's demand on a stat, such as defence of at most 3."""

    stat: Stat
    op: Comparison
    number: Number


@frozen(kw_only=True)
class Select:
    """Some cards: those that `which` names and that pass every filter. A list passes if any entry does.

    Attributes:
        which: A named card such as "self" or "target", or "all" or "others" in `place`.
        place: Where "all" and "others" look.
        top: In a deck, only this many cards from its top.
        owner: Who controls it in the battle and the Queue, or owns it elsewhere.
        items: In the Queue, the kinds of item. With `types` or other filters on cards, only cards pass.
        types: Card types.
        slots: Kinds of gear. "weapon" covers two-handed ones.
        affiliations: Affiliations, or "none".
        not_affiliations: It has none of these.
        tags: Tags.
        not_tags: It has none of these.
        keywords: Keywords.
        not_keywords: It has none of these.
        stats: Tests that must all hold. Outside the battle, stats are the printed ones.
        wounded: Whether it is wounded. This and all down to `in_use` pass only cards in the battle.
        spheres: The warrior's sphere.
        in_combat: Whether it is the attacker or the defender.
        killed_yours: It has killed one of your warriors.
        counter: It has a counter of this name.
        attached_to: It is attached to one of these cards.
        can_link: It is an unlinked warrior that this warrior, or this card's host, could be linked to.
        in_use: Whether it is gear that isn't stowed, or a war zone that a combatant is in. Only those types pass.
        ids: It is one of these cards, by "set:card". This and all below pass cards in other places too.
        same_name: It is the same card as one of these, or a copy.
        just: This has happened to it, and no window with an empty Queue has closed since.
        excluding: It doesn't pass this selector, which has no place of its own.
        ability: It prints this named ability, given as "set:id". Not together with `ids`.
    """

    which: Which = "all"
    place: Place = "battle"
    top: int | None = None
    owner: Owner = "anyone"
    items: tuple[ItemKind, ...] = ()
    types: tuple[CardType, ...] = ()
    slots: tuple[Slot, ...] = ()
    affiliations: tuple[str, ...] = ()
    not_affiliations: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    not_tags: tuple[str, ...] = ()
    keywords: tuple[Keyword, ...] = ()
    not_keywords: tuple[Keyword, ...] = ()
    stats: tuple[StatTest, ...] = ()
    wounded: bool | None = None
    spheres: tuple[Sphere, ...] = ()
    in_combat: bool | None = None
    killed_yours: bool = False
    counter: str | None = None
    attached_to: Select | None = None
    can_link: bool = False
    in_use: bool | None = None
    ids: tuple[str, ...] = ()
    same_name: Select | None = None
    just: tuple[Recent, ...] = ()
    excluding: Select | None = None
    ability: str | None = None


@frozen(kw_only=True)
class StatOf:
    """A stat, summed over `cards`. A card that has left the battle is read as it last stood."""

    cards: Select
    stat: Stat


@frozen(kw_only=True)
class Count:
    """How many cards there are; a linked pair is one. A hand or a deck is counted only whole."""

    cards: Select


@frozen(kw_only=True)
class CountersOn:
    """How many counters called `name` are on `cards`."""

    cards: Select
    name: str


@frozen(kw_only=True)
class Amount:
    """A player's credits or reputation."""

    resource: Resource
    player: Literal["you", "opponent"] = "you"


@frozen(kw_only=True)
class Affected:
    """How many cards the ability's latest effect on cards really wounded, destroyed, moved and so on."""


@frozen(kw_only=True)
class Paid:
    """The amount that was paid for a cost of any amount."""


@frozen(kw_only=True)
class Half:
    """Half of a number, rounded up or down."""

    number: Number
    round: Literal["up", "down"] = "up"


@frozen(kw_only=True)
class Times:
    """A number multiplied by a constant: 2 doubles it and -1 subtracts it."""

    number: Number
    factor: int


@frozen(kw_only=True)
class Sum:
    """Numbers added up."""

    numbers: tuple[Number, ...]


Number = int | StatOf | Count | CountersOn | Amount | Affected | Paid | Half | Times | Sum


@frozen(kw_only=True)
class Compare:
    """True if `left op right`."""

    left: Number
    op: Comparison
    right: Number


@frozen(kw_only=True)
class Exists:
    """True if there is such a card; on a named card, if it passes the filters."""

    cards: Select


@frozen(kw_only=True)
class During:
    """True in a named situation."""

    moment: Moment


@frozen(kw_only=True)
class AllOf:
    """True if every condition is."""

    conditions: tuple[Condition, ...]


@frozen(kw_only=True)
class AnyOf:
    """True if at least one condition is."""

    conditions: tuple[Condition, ...]


@frozen(kw_only=True)
class Not:
    """True if the condition is false."""

    condition: Condition


Condition = Compare | Exists | During | AllOf | AnyOf | Not


def parts_of(definition: Any) -> Iterator[Any]:
    """Yield a definition and every definition inside it, at any depth."""
    if isinstance(definition, tuple):
        for each in definition:
            yield from parts_of(each)
    elif has(type(definition)):
        yield definition
        for field in fields(type(definition)):
            yield from parts_of(getattr(definition, field.name))


def selectors_in(definition: object) -> list[Select]:
    """Every selector inside a definition."""
    return [part for part in parts_of(definition) if isinstance(part, Select)]


def names_in(definition: Any) -> set[Which]:
    """The words such as "self" and "target" that the selectors inside a definition start from."""
    return {part.which for part in selectors_in(definition)}
