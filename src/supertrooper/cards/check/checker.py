"""What selectors, numbers and conditions may refer to at one point of an ability, and what they can reach."""

from collections.abc import Iterable
from typing import Final, NamedTuple, get_args

from supertrooper.cards import selectors as s
from supertrooper.cards.check.idle import impossible_stat
from supertrooper.cards.faults import either
from supertrooper.cards.format.reading import Reading
from supertrooper.cards.format.tables import changed
from supertrooper.cards.words import ONE_OFF, CardType

TYPES: Final = frozenset(get_args(CardType))
STAYING: Final = TYPES - ONE_OFF
ATTACHABLE: Final = frozenset({"gear", "animal", "circumstance", "enchantment"})
WARRIOR: Final = frozenset({"warrior"})
ITEM: Final = "item"
"""Among types: something in the Queue that is not a card."""

HIDDEN: Final = frozenset({"hand", "deck"})
PUBLIC: Final = ("battle", "queue", "grave")
PLACES: Final = {"battle": "the battle", "queue": "the Queue", "grave": "a grave", "hand": "a hand", "deck": "a deck"}

# The filters that pass only cards in the battle: their keys, and the types that can pass.
IN_BATTLE: Final = {
    "wounded": ("wounded", WARRIOR),
    "spheres": ("sphere", WARRIOR),
    "in_combat": ("in_combat", STAYING),
    "killed_yours": ("killed_yours", WARRIOR),
    "counter": ("counter", STAYING),
    "attached_to": ("attached_to", ATTACHABLE),
    "can_link": ("can_link", WARRIOR),
    "in_use": ("in_use", frozenset({"gear", "zone"})),
}
_PRINTED: Final = {
    *("types", "slots", "stats", "ids", "ability", "excluding", "owner"),
    *("affiliations", "tags", "keywords", "not_affiliations", "not_tags", "not_keywords"),
}
_OF_A_WARRIOR: Final = {"wounded", "spheres", "counter", "killed_yours"}

_HOW_TO_BIND: Final = {
    "self": "It is gone once it has acted: name a target instead.",
    "host": 'Only gear, animals, war zones and cards with a "host" have one. Did you mean "self" or "target"?',
    "caster": "Only incantations and enchantments have one.",
    "enemy": 'Only a warrior, a card on one, or a trigger about combat has one. Use "attacker" or "defender".',
    "subject": 'Only a trigger about a card, such as when = "killed", has one.',
    "chosen": "Put a { choose = ... } before it.",
    "moved": "Put a { move = ... } or a { fetch = ... } before it, which takes a card to the battle or a grave.",
    "affected": "Put an effect on cards before it, such as { destroy = ... }.",
    "paid": 'Add cost = { any = "credits" }, and use "paid" only in "do".',
}


class Reach(NamedTuple):
    """Where the cards of a selector can be, and their possible types."""

    places: frozenset[str]
    types: frozenset[str]


def in_battle(types: Iterable[str]) -> Reach:
    """Cards of these types in the battle."""
    return Reach(frozenset({"battle"}), frozenset(types))


ANYTHING: Final = Reach(frozenset(PUBLIC), TYPES | {ITEM})
"""Stands in for a selector whose fault is already noted, so that it causes no second one."""


GONE: Final = frozenset({"gone"})
"""In place of places: the card has left the battle, and only numbers can still read it."""


def filters(select: s.Select) -> set[str]:
    """The fields of `select` that test the cards themselves."""
    return changed(select).keys() - {"which", "place", "top", "owner", "items"}


class Checker:
    """Checks the parts of an ability, knowing the names bound so far. All of one ability's checkers share `used`."""

    def __init__(self, reading: Reading, names: dict[str, Reach], used: set[str], early: dict[str, str]) -> None:
        self.reading, self.names, self.used = reading, names, used
        self.early = early  # names that the ability binds only later, with the advice to give
        self.fault = reading.fault
        self._measuring = False

    def branch(self) -> Checker:
        """A checker whose new names stay its own."""
        return Checker(self.reading, dict(self.names), self.used, self.early)

    def absorb(self, branches: Iterable[Checker]) -> None:
        """Go on after `branches`, any of which may have been taken."""
        for branch in branches:
            for name, reach in branch.names.items():
                old = self.names.get(name, reach)
                self.names[name] = Reach(old.places | reach.places, old.types | reach.types)

    def lookup(self, name: str, where: object) -> Reach | None:
        """What `name` stands for. If nothing, that is a fault."""
        self.used.add(name)
        if name not in self.names:
            advice = self.early.get(name) or _HOW_TO_BIND.get(name, f'Add {name} = {{ type = "warrior" }} above "do".')
            self.fault(where, f'"{name}" refers to nothing here', advice)
        return self.names.get(name)

    def cards(self, select: s.Select, user: str, places: Iterable[str], types: frozenset[str] | None = None) -> Reach:
        """Check a selector for `user`, which acts only on these types in these places. Give what it then reaches."""
        noted = len(self.reading.notes)
        reach = self._reach(select)
        if reach is None or len(self.reading.notes) > noted:
            return ANYTHING
        places = tuple(places)
        named = select.which not in ("all", "others")
        these = f'"{select.which}"' if named else "this"
        if reach.places == GONE:
            advice = (
                'Only a number, such as { value_of = ... }, can read it. In the grave, a trigger\'s card is "moved".'
            )
            self.fault(select, f"{user} never finds {these}, which has left the battle by then", advice)
        elif reach.places.isdisjoint(places):
            found = either([PLACES[place] for place in sorted(reach.places)])
            cause = f"{user} needs cards in {either([PLACES[place] for place in places])}, but {these} is in {found}"
            self.fault(select, cause, _advice_on_place(reach, places, select.which if named else None))
        elif types is not None and reach.types.isdisjoint(types):
            wanted = either(sorted(types))
            cause = f"{user} needs a card of the type {wanted}, and {these} is never one"
            self.fault(select, cause, f"Select the type {wanted}, or use another effect.")
        else:
            return Reach(reach.places.intersection(places), reach.types if types is None else reach.types & types)
        return ANYTHING

    def standing(
        self,
        select: s.Select,
        user: str,
        types: frozenset[str] = TYPES,
        *,
        warrior: bool = False,
        numbers: bool = False,
    ) -> None:
        """Check filters that are kept and tested later: on what a card prints, or on a `warrior` in the battle."""
        allowed = _PRINTED | _OF_A_WARRIOR if warrior else _PRINTED
        if changed(select).keys() - allowed:
            known = "the state of a warrior" if warrior else "what is printed on it"
            advice = 'Keep only "owner", and filters such as "type", "affiliation" and "tag".'
            self.fault(select, f"{user} knows only whose a card is, and {known}", advice)
        elif not numbers and not all(isinstance(test.number, int) for test in select.stats):
            self.fault(select, f"{user} can compare a stat only with a plain number", "Write one, such as 3.")
        elif not numbers and types.isdisjoint({*(select.types or TYPES)} & ({"gear"} if select.slots else TYPES)):
            self.fault(select, f"{user} matters only for the type {either(sorted(types))}", "Select such cards.")
        elif select.excluding is not None and self._leaves_some(select.excluding):
            self.standing(select.excluding, user, types, warrior=warrior)
        for test in select.stats:
            self.number(test.number)
        self._consistent(select, old=numbers)

    def _leaves_some(self, excluded: s.Select) -> bool:
        if excluded.which in ("all", "others") and not changed(excluded).keys() - {"which"}:
            self.fault(excluded, '"except" leaves out every card', "Say which cards it leaves out.")
            return False
        return True

    def _consistent(self, select: s.Select, *, old: bool = False) -> None:
        """Filters that contradict each other. Those that format 1 lets through are faults only in a strict reading."""
        given = changed(select)
        for field in ("affiliations", "tags", "keywords") if self.reading.strict or not old else ():
            if both := [word for word in given.get(field, ()) if word in given.get(f"not_{field}", ())]:
                self.fault(select, f'"{both[0]}" is both demanded and ruled out', "Keep one of the two.")
        if self.reading.strict and (stat := impossible_stat(select)):
            self.fault(select, f'no card passes these tests of "{stat}"', "Correct them.", stat)

    def _reach(self, select: s.Select, within: Reach | None = None) -> Reach | None:
        given = changed(select)
        if select.same_name is not None:
            self._measure(select.same_name, '"same_name"', PUBLIC, TYPES)
        for test in select.stats:
            self.number(test.number)
        if select.attached_to is not None:
            self.cards(select.attached_to, '"attached_to"', ["battle"])
        if select.can_link and not any("warrior" in self.names[n].types for n in ("self", "host") if n in self.names):
            advice = self.early.get("self", "Use it on a warrior, or on a card that is attached to one.")
            self.fault(select, '"can_link" has no warrior to link to here', advice, "can_link")
        if select.top is not None and select.place != "deck":
            self.fault(select, '"top" is only for a deck', 'Add in = "deck", or leave "top" out.', "top")
        self._consistent(select)
        reach = self._source(select)
        if reach is None:
            return None
        if within is not None and select.which in ("all", "others"):
            reach = within
        if reach.places == GONE and (self._measuring or within is not None):
            reach = in_battle(reach.types)
        if (excluded := select.excluding) is not None and self._leaves_some(excluded):
            if excluded.place != "battle" or excluded.top:
                self.fault(excluded, '"except" tests a card where it is, so has no place', 'Leave out "in" and "top".')
            else:
                self._reach(excluded, reach)
        for word in select.just:
            if (place := "grave" if word in ("killed", "leaves") else "battle") not in reach.places:
                cause = f'just = "{word}" passes only cards in {PLACES[place]}'
                self.fault(select, cause, f'Write in = "{place}".', "just")
                return None
        if select.items and "queue" not in reach.places:
            self.fault(select, '"item" is only for the Queue', 'Add in = "queue".', "item")
            return None
        types = reach.types
        if select.items:
            types &= (TYPES if "card" in select.items else frozenset()) | (
                {ITEM} if {*select.items} - {"card"} else set()
            )
        if filters(select):
            types &= frozenset(select.types or TYPES) & ({"gear"} if select.slots else TYPES)
        if select.just:
            types &= WARRIOR if {"arrives", "leaves"}.isdisjoint(select.just) else STAYING
        if self.reading.strict and select.in_combat and types and "warrior" not in types:
            advice = 'For a war zone with a warrior in it, write in_use = true. For gear, use "attached_to".'
            self.fault(select, "only a warrior is ever in combat", advice, "in_combat")
        if self.reading.strict and select.which == "self" and select.owner == "opponent":
            self.fault(select, "this card is never the opponent's", 'Leave "owner" out.', "owner")
        for field, (key, passing) in IN_BATTLE.items():
            if field in given:
                types &= passing
                if "battle" not in reach.places:
                    self.fault(select, f'"{key}" passes only cards in the battle', "Leave it out.", key)
                    return None
        if not types:
            lost = reach.places == {"battle"} and select.types and ONE_OFF.issuperset(select.types)
            advice = 'Such cards don\'t stay in the battle: add in = "queue" or in = "grave".'
            self.fault(select, "no card can pass all these filters", advice if lost else "Take one of them out.")
        return Reach(reach.places, types)

    def _source(self, select: s.Select) -> Reach | None:
        if select.which not in ("all", "others"):
            if select.place != "battle":
                self.fault(select, f'"in" means nothing for "{select.which}"', "Leave it out.", "in")
            return self.lookup(select.which, select)
        if select.which == "others" and "self" in self.early:
            self.fault(select, '"others" leaves out this card, which is not in play yet', 'Leave "others" out.')
        types = {"battle": STAYING, "queue": TYPES | {ITEM}}.get(select.place, TYPES)
        return Reach(frozenset({select.place}), types)

    def _measure(self, select: s.Select, user: str, places: Iterable[str], types: frozenset[str] | None = None) -> None:
        """Check a number's or a condition's selector. One inside another is read for every card, so must be cheap."""
        nested = select.stats or select.attached_to or select.same_name or select.excluding
        if self._measuring and (select.which in ("all", "others") or nested):
            cause = f"{user} searches the cards inside another search, which could stall a game"
            self.fault(select, cause, 'Here use a constant, a player\'s number, or one card such as "self".')
            return
        outer, self._measuring = self._measuring, True
        self.cards(select, user, places, types)
        self._measuring = outer

    def number(self, number: s.Number | None) -> None:
        """Check a number."""
        match number:
            case s.StatOf():
                self._measure(number.cards, f'"{number.stat}_of"', PUBLIC, TYPES)
            case s.Count(cards=cards):
                self._measure(cards, '"count"', PLACES)
                if cards.place in HIDDEN and (filters(cards) or cards.top or cards.which != "all"):
                    cause = f"counting only some cards in {PLACES[cards.place]} would give away a secret"
                    self.fault(cards, cause, 'Count it whole: keep only "in" and "owner".')
            case s.CountersOn():
                self._measure(number.cards, '"counters"', ["battle"])
            case s.Affected():
                self.lookup("affected", number)
            case s.Paid():
                self.lookup("paid", number)
            case s.Half() | s.Times():
                self.number(number.number)
            case s.Sum():
                for each in number.numbers:
                    self.number(each)

    def condition(self, condition: s.Condition | None) -> None:
        """Check a condition."""
        match condition:
            case s.Compare():
                self.number(condition.left)
                self.number(condition.right)
            case s.Exists():
                self._measure(condition.cards, '"exists"', PUBLIC)
            case s.AllOf() | s.AnyOf():
                for each in condition.conditions:
                    self.condition(each)
            case s.Not():
                self.condition(condition.condition)


def _advice_on_place(reach: Reach, places: tuple[str, ...], name: str | None) -> str:
    if reach.places <= HIDDEN:
        return 'Hands and decks are secret: only "look", "fetch", "move" and a "count" of the whole can reach them.'
    if name is None or name.startswith("target"):
        return f'Write in = "{places[0]}"{f" in the {name}" if name else ""}, or use another effect.'
    if name == "subject" and "grave" in places:
        return 'A card that has died or left is "moved".'
    return "Select other cards, or use another effect."
