"""Turns the selectors, numbers and conditions of the card language into terms."""

from collections.abc import Iterable, Mapping

from supertrooper.cards import selectors as sel
from supertrooper.cards.words import NO_AFFILIATION
from supertrooper.engine.compiled import codes, terms
from supertrooper.engine.compiled.codes import WHO, mask
from supertrooper.engine.compiled.terms import Selector, Term


class TermCompiler:
    """Compiles the parts of one pool's cards, giving each affiliation and tag a bit as it meets them."""

    def __init__(self, ability_holders: Mapping[str, frozenset[str]] | None = None) -> None:
        self._ability_holders = ability_holders or {}
        self.affiliation_bits = {NO_AFFILIATION: codes.UNAFFILIATED}
        self.tag_bits: dict[str, int] = {}
        self.recent = 0  # the happenings that some selector looks back on
        self.reads_opponent = False  # set on compiling a number about the opponent

    def affiliations(self, names: Iterable[str]) -> int:
        return _intern(names, self.affiliation_bits)

    def tags(self, names: Iterable[str]) -> int:
        return _intern(names, self.tag_bits)

    def selector(self, cards: sel.Select) -> Selector:
        which, place = codes.WHICH.index(cards.which), codes.PLACES.index(cards.place)
        out = Selector(which, mask(cards.types, codes.TYPE_BITS), WHO[cards.owner], place)
        out.top = cards.top or 0
        out.items = mask(cards.items, codes.ITEM_BITS)
        out.slots = mask(cards.slots, codes.SLOT_BITS) | (codes.TWO_HANDED if "weapon" in cards.slots else 0)
        out.affiliations = self.affiliations(cards.affiliations)
        out.not_affiliations = self.affiliations(cards.not_affiliations)
        out.tags = self.tags(cards.tags)
        out.not_tags = self.tags(cards.not_tags)
        out.keywords = mask(cards.keywords, codes.KEYWORD_BITS)
        out.not_keywords = mask(cards.not_keywords, codes.KEYWORD_BITS)
        out.stats = self.tests(cards)
        out.wounded = cards.wounded
        out.spheres = sum({1 << codes.SPHERES.index(sphere) for sphere in cards.spheres})
        out.in_combat = cards.in_combat
        out.killed_yours = cards.killed_yours
        out.counter = cards.counter or ""
        out.attached_to = self.optional(cards.attached_to)
        out.can_link = cards.can_link
        out.in_use = cards.in_use
        out.ids = self._ability_holders[cards.ability] if cards.ability else frozenset(cards.ids)
        out.same_name = self.optional(cards.same_name)
        out.just = mask(cards.just, codes.HAPPENING_BITS)
        out.excluding = self.optional(cards.excluding)
        self.recent |= out.just
        out.tests_others = bool(out.same_name or out.just or out.excluding)
        out.tests_print = bool(
            out.slots | out.affiliations | out.not_affiliations | out.tags | out.not_tags
            or out.keywords | out.not_keywords
            or out.stats
            or out.ids
            or out.tests_others
        )
        out.tests_battle = (
            out.wounded is not None
            or out.in_combat is not None
            or out.in_use is not None
            or out.attached_to is not None
            or bool(out.spheres or out.killed_yours or out.counter or out.can_link)
        )
        out.plain = not (out.tests_print or out.tests_battle or out.items)
        return out

    def optional(self, cards: sel.Select | None) -> Selector | None:
        return None if cards is None else self.selector(cards)

    def tests(self, cards: sel.Select) -> tuple[terms.StatTest, ...]:
        return tuple(
            terms.StatTest(codes.STATS.index(test.stat), terms.COMPARISONS[test.op], self.number(test.number))
            for test in cards.stats
        )

    def number(self, number: sel.Number) -> Term:
        match number:
            case int():
                return terms.Constant(number)
            case sel.StatOf():
                return terms.StatOf(self.selector(number.cards), codes.STATS.index(number.stat))
            case sel.Count(cards=sel.Select(which="all" | "others", place="hand" | "deck") as pile):
                return terms.PileSize(WHO[pile.owner], codes.PLACES.index(pile.place))
            case sel.Count():
                return terms.Count(self.selector(number.cards))
            case sel.CountersOn():
                return terms.CountersOn(self.selector(number.cards), number.name)
            case sel.Amount():
                self.reads_opponent |= number.player == "opponent"
                return terms.Amount(WHO[number.player], number.resource)
            case sel.Affected():
                return terms.Affected()
            case sel.Paid():
                return terms.Paid()
            case sel.Half():
                return terms.Half(self.number(number.number), number.round == "up")
            case sel.Times():
                return terms.Times(self.number(number.number), number.factor)
            case sel.Sum():
                return terms.Sum(tuple(map(self.number, number.numbers)))
        raise unknown(number)

    def condition(self, condition: sel.Condition) -> Term:
        match condition:
            case sel.Compare():
                left, right = self.number(condition.left), self.number(condition.right)
                return terms.Compare(left, terms.COMPARISONS[condition.op], right)
            case sel.Exists():
                cards = self.selector(condition.cards)
                return terms.HasWarrior(cards.owner) if cards.among_warriors and cards.plain else terms.Exists(cards)
            case sel.During(moment="your_turn" | "opponents_turn"):
                return terms.InTurn(codes.YOU if condition.moment == "your_turn" else codes.OPPONENT)
            case sel.During():
                return terms.InCombat(condition.moment)
            case sel.AllOf():
                return terms.AllOf(tuple(map(self.condition, condition.conditions)))
            case sel.AnyOf():
                return terms.AnyOf(tuple(map(self.condition, condition.conditions)))
            case sel.Not():
                return terms.Not(self.condition(condition.condition))
        raise unknown(condition)


def unknown(part: object) -> TypeError:
    return TypeError(f"the engine has no rule for {type(part).__name__}")


def _intern(names: Iterable[str], bits: dict[str, int]) -> int:
    total = 0
    for name in names:
        total |= bits.setdefault(name, 1 << len(bits))
    return total
