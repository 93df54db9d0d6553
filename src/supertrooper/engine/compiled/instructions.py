"""The instructions that an ability's effects are compiled into. `effects.interpreter` says which function runs each.

Branches are jumps, so a half-done ability is just a position in a list of these.
"""

from typing import Final

from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.terms import NOTHING, Constant, Selector, StatTest, Term


class Instruction:
    address = 0  # in its card's `instructions`
    ability = 0  # this and the next are as in `Option`
    effect = 0


# Instructions that steer others.


class Jump(Instruction):
    to = 0


class Fork(Instruction):
    branches: tuple[int, ...] = ()  # where each starts


class If(Fork):
    def __init__(self, condition: Term) -> None:
        self.condition: Final = condition


class May(Fork):
    def __init__(self, price: int) -> None:
        self.price: Final = price


class OneOf(Fork):
    def __init__(self, random: bool) -> None:
        self.random: Final = random


class Together(Instruction):
    def __init__(self, parts: tuple[Instruction, ...]) -> None:
        self.parts: Final = parts


# Instructions about cards.


class OnCards(Instruction):
    def __init__(self, cards: Selector) -> None:
        self.cards: Final = cards


class Wound(OnCards):
    pass


class Heal(OnCards):
    pass


class Kill(OnCards):
    pass


class Destroy(OnCards):
    pass


class Prevent(OnCards):
    pass


class FollowUp(OnCards):
    pass


class AttackNow(OnCards):
    pass


class Copy(OnCards):
    pass


class Look(OnCards):
    pass


class Transfer(OnCards):
    def __init__(self, cards: Selector, sphere: int) -> None:
        super().__init__(cards)
        self.sphere: Final = sphere


class AddCounters(OnCards):
    def __init__(self, cards: Selector, name: str, amount: Term) -> None:
        super().__init__(cards)
        self.name: Final = name
        self.amount: Final = amount


class Link(OnCards):
    def __init__(self, cards: Selector, to: Selector | None) -> None:
        super().__init__(cards)
        self.to: Final = to


class Cancel(OnCards):
    def __init__(self, cards: Selector, destination: str) -> None:
        super().__init__(cards)
        self.destination: Final = destination


class Delivery(OnCards):
    """Takes cards to another place."""

    def __init__(self, cards: Selector, destination: str, onto: Selector | None) -> None:
        super().__init__(cards)
        self.destination: Final = destination
        self.onto: Final = onto


class Move(Delivery):
    random = 0  # so many of the cards, picked by chance; 0 is all of them


class MoveOntoChosen(Delivery):
    """A move from a grave into the battle, in which the player picks each card's host."""


class MoveSelf(Instruction):
    """A card that acts once says where it goes afterwards."""

    def __init__(self, destination: str) -> None:
        self.destination: Final = destination


class Fetch(Delivery):
    must = False

    def __init__(self, cards: Selector, destination: str, onto: Selector | None, count: int, rest: str) -> None:
        super().__init__(cards, destination, onto)
        self.count: Final = count
        self.rest: Final = rest


class Choose(OnCards):
    def __init__(self, cards: Selector, count: int, up_to: bool, chooser: int, random: bool) -> None:
        super().__init__(cards)
        self.count: Final = count
        self.up_to: Final = up_to
        self.chooser: Final = chooser
        self.random: Final = random


# Instructions about the combat.


class SwapDefender(OnCards):
    pass


class Withdraw(OnCards):
    pass


class EndCombat(Instruction):
    pass


class SetTactic(Instruction):
    def __init__(self, to: str) -> None:
        self.to: Final = to


# Instructions about players.


class OnPlayers(Instruction):
    def __init__(self, who: int, amount: Term) -> None:
        self.who: Final = who
        self.amount: Final = amount


class Draw(OnPlayers):
    pass


class Discard(OnPlayers):
    def __init__(self, who: int, amount: Term, random: bool) -> None:
        super().__init__(who, amount)
        self.random: Final = random


class Payment(OnPlayers):
    def __init__(self, who: int, amount: Term, resource: str) -> None:
        super().__init__(who, amount)
        self.resource: Final = resource


class Gain(Payment):
    pass


class Lose(Payment):
    pass


class Take(Payment):
    pass


class ExtraActions(OnPlayers):
    def __init__(self, who: int, amount: Term, kind: str, next_turn: bool) -> None:
        super().__init__(who, amount)
        self.kind: Final = kind
        self.next_turn: Final = next_turn


# Lasting effects. In a static ability they are never run, but read whenever their layer is.


class Continuous(Instruction):
    """Its `numbers` are worked out when it resolves, and kept in the same order by the `Lasting` that it makes."""

    until = codes.FOREVER
    who = codes.NOBODY  # for an effect on players
    local = False  # it is static, and reaches only its own card or that card's host
    against: Selector | None = None  # it counts only for a warrior in combat with such a one

    def __init__(self, layer: int, cards: Selector, numbers: tuple[Term, ...] = (), rank: int = 0) -> None:
        self.layer: Final = layer
        self.cards: Final = cards
        self.numbers: Final = numbers
        self.rank: Final = rank  # the order within the layer
        values = tuple([term.value for term in numbers if isinstance(term, Constant)])
        self.constants: Final = values if len(values) == len(numbers) else None


class SetStats(Continuous):
    """It has a number for every stat, and `stats` are those that it sets."""

    def __init__(self, cards: Selector, numbers: tuple[Term, ...], stats: tuple[int, ...]) -> None:
        super().__init__(codes.STAT_LAYER, cards, numbers, rank=0)
        self.stats: Final = stats


class AddStats(Continuous):
    def __init__(self, cards: Selector, numbers: tuple[Term, ...]) -> None:
        super().__init__(codes.STAT_LAYER, cards, numbers, rank=1)


class DoubleStats(Continuous):
    def __init__(self, cards: Selector, stats: tuple[int, ...]) -> None:
        super().__init__(codes.STAT_LAYER, cards, rank=2)
        self.stats: Final = stats


class SwapStats(Continuous):
    def __init__(self, cards: Selector, one: int, other: int) -> None:
        super().__init__(codes.STAT_LAYER, cards, rank=3)
        self.one: Final = one
        self.other: Final = other


class KillBonus(Continuous):
    def __init__(self, cards: Selector, amount: Term) -> None:
        super().__init__(codes.STAT_LAYER, cards, (amount,), rank=4)


class GearBonus(Continuous):
    def __init__(self, cards: Selector, add: int, double: bool) -> None:
        super().__init__(codes.GEAR_LAYER, cards)
        self.add: Final = add
        self.double: Final = double


class Keywords(Continuous):
    def __init__(self, cards: Selector, granted: int, removed: int) -> None:
        super().__init__(codes.KEYWORD_LAYER, cards)
        self.granted: Final = granted
        self.removed: Final = removed


class Control(Continuous):
    def __init__(self, cards: Selector) -> None:
        super().__init__(codes.CONTROL_LAYER, cards)


class Identity(Continuous):
    def __init__(self, cards: Selector, tags: int, affiliations: int, removes: bool) -> None:
        super().__init__(codes.IDENTITY_LAYER, cards)
        self.tags: Final = tags
        self.affiliations: Final = affiliations
        self.removes: Final = removes


class MatchingRule(Continuous):
    """A rule between the card or player that it is on, and any card that passes `matching`."""

    tactics = 0  # for a rule about attacks, a bit for each that is barred

    def __init__(self, layer: int, cards: Selector, matching: Selector, rule: str) -> None:
        super().__init__(layer, cards)
        self.matching: Final = matching
        self.rule: Final = rule


class Scoring(Continuous):
    def __init__(self, cards: Selector, role: str, scorer: str) -> None:
        super().__init__(codes.SCORING_LAYER, cards)
        self.role: Final = role
        self.scorer: Final = scorer


class Drawing(Continuous):
    def __init__(self, who: int, kind: str, amount: Term) -> None:
        super().__init__(codes.DRAWING_LAYER, NOTHING, (amount,))
        self.who = who
        self.kind: Final = kind


class PlayRule(Continuous):
    def __init__(self, cards: Selector, rule: str) -> None:
        super().__init__(codes.PLAY_LAYER, cards)
        self.who = cards.owner
        self.rule: Final = rule


class Price(Continuous):
    """Its numbers are the change in credits, and then the bound of each of the filter's `tests`."""

    def __init__(self, cards: Selector, tests: tuple[StatTest, ...], credits: Term, actions: int) -> None:
        super().__init__(codes.PLAY_LAYER, cards, (credits, *[test.bound for test in tests]))
        self.who = cards.owner
        self.tests: Final = tests
        self.actions: Final = actions


class Impose(Continuous):
    def __init__(self, who: int, rule: int) -> None:
        super().__init__(codes.RULE_LAYER, NOTHING)
        self.who = who
        self.rule: Final = rule
