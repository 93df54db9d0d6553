"""Selectors, numbers and conditions in the form that the rules read. `board.query` says what each comes to."""

from typing import Final

from supertrooper.engine.compiled.codes import ALL, BATTLE, EVERYONE, WARRIOR

# A comparison is the outcomes that it accepts.
LESS: Final = 1
EQUAL: Final = 2
GREATER: Final = 4
COMPARISONS: Final = {
    "<": LESS,
    "<=": LESS | EQUAL,
    "=": EQUAL,
    "!=": LESS | GREATER,
    ">=": GREATER | EQUAL,
    ">": GREATER,
}


def compare(left: int, comparison: int, right: int) -> bool:
    return comparison & (LESS if left < right else EQUAL if left == right else GREATER) != 0


class Term:
    """A number, or a condition, which is 0 if it is false."""


class StatTest:
    def __init__(self, stat: int, comparison: int, bound: Term) -> None:
        self.stat: Final = stat
        self.comparison: Final = comparison
        self.bound: Final = bound


class Selector:
    """A compiled `Select`. A mask of 0 lets everything pass."""

    def __init__(self, which: int = ALL, types: int = 0, owner: int = EVERYONE, place: int = BATTLE) -> None:
        self.which: Final = which
        self.types: Final = types
        self.owner: Final = owner
        self.place: Final = place
        self.top = 0
        self.items = 0
        self.slots = 0
        self.affiliations = 0
        self.not_affiliations = 0
        self.tags = 0
        self.not_tags = 0
        self.keywords = 0
        self.not_keywords = 0
        self.stats: tuple[StatTest, ...] = ()
        self.wounded: bool | None = None
        self.spheres = 0
        self.in_combat: bool | None = None
        self.killed_yours = False
        self.counter = ""
        self.attached_to: Selector | None = None
        self.can_link = False
        self.in_use: bool | None = None
        self.ids: frozenset[str] = frozenset()
        self.same_name: Selector | None = None
        self.just = 0
        self.excluding: Selector | None = None
        self.among_warriors: Final = which == ALL and types == WARRIOR and place == BATTLE
        self.plain = True  # type and owner are its only filters
        self.tests_print = False  # some filter beyond type and owner applies to cards anywhere
        self.tests_others = False  # among them `same_name`, `just` or `excluding`, which read more than this card
        self.tests_battle = False  # some filter passes only cards in the battle


NOTHING: Final = Selector()


class Constant(Term):
    def __init__(self, value: int) -> None:
        self.value: Final = value


class Search(Term):
    """Something that is read off the cards that a selector finds."""

    def __init__(self, cards: Selector) -> None:
        self.cards: Final = cards


class Exists(Search):
    pass


class Count(Search):
    pass


class StatOf(Search):
    def __init__(self, cards: Selector, stat: int) -> None:
        super().__init__(cards)
        self.stat: Final = stat


class CountersOn(Search):
    def __init__(self, cards: Selector, name: str) -> None:
        super().__init__(cards)
        self.name: Final = name


class HasWarrior(Term):
    """The commonest `Exists`, which needs no search."""

    def __init__(self, who: int) -> None:
        self.who: Final = who


class PileSize(Term):
    def __init__(self, who: int, place: int) -> None:
        self.who: Final = who
        self.place: Final = place


class Amount(Term):
    def __init__(self, who: int, resource: str) -> None:
        self.who: Final = who
        self.resource: Final = resource


class Affected(Term):
    pass


class Paid(Term):
    pass


class Half(Term):
    def __init__(self, number: Term, rounds_up: bool) -> None:
        self.number: Final = number
        self.rounds_up: Final = rounds_up


class Times(Term):
    def __init__(self, number: Term, factor: int) -> None:
        self.number: Final = number
        self.factor: Final = factor


class Sum(Term):
    def __init__(self, numbers: tuple[Term, ...]) -> None:
        self.numbers: Final = numbers


class Compare(Term):
    def __init__(self, left: Term, comparison: int, right: Term) -> None:
        self.left: Final = left
        self.comparison: Final = comparison
        self.right: Final = right


class InTurn(Term):
    def __init__(self, who: int) -> None:
        self.who: Final = who


class InCombat(Term):
    def __init__(self, moment: str) -> None:
        self.moment: Final = moment


class AllOf(Term):
    def __init__(self, conditions: tuple[Term, ...]) -> None:
        self.conditions: Final = conditions


class AnyOf(Term):
    def __init__(self, conditions: tuple[Term, ...]) -> None:
        self.conditions: Final = conditions


class Not(Term):
    def __init__(self, condition: Term) -> None:
        self.condition: Final = condition
