"""Turns the selectors, numbers and effects of the card language into instructions."""

from collections.abc import Iterable

from supertrooper.cards import effects as fx
from supertrooper.cards import selectors as sel
from supertrooper.cards.words import NO_AFFILIATION
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.codes import mask
from supertrooper.engine.compiled.program import Op, Selector, Term


class Compiler:
    """Compiles the parts of one pool's cards, giving each affiliation and tag a bit as it meets them."""

    def __init__(self) -> None:
        self._affiliations = {NO_AFFILIATION: 1}
        self._tags: dict[str, int] = {}
        self.reads_opponent = False  # set on compiling a number about the opponent

    def affiliations(self, names: Iterable[str]) -> int:
        return _intern(names, self._affiliations)

    def tags(self, names: Iterable[str]) -> int:
        return _intern(names, self._tags)

    def selector(self, cards: sel.Select) -> Selector:
        out = Selector(codes.WHICH.index(cards.which), mask(cards.types, codes.TYPE_BITS), codes.WHO[cards.owner])
        out.place = codes.PLACES.index(cards.place)
        out.top = cards.top or 0
        out.items = mask(cards.items, codes.ITEM_BITS)
        out.slots = mask(cards.slots, codes.SLOT_BITS) | (codes.TWO_HANDED if "weapon" in cards.slots else 0)
        out.affiliations = self.affiliations(cards.affiliations)
        out.not_affiliations = self.affiliations(cards.not_affiliations)
        out.tags = self.tags(cards.tags)
        out.not_tags = self.tags(cards.not_tags)
        out.keywords = mask(cards.keywords, codes.KEYWORD_BITS)
        out.not_keywords = mask(cards.not_keywords, codes.KEYWORD_BITS)
        out.stats = tuple(
            Term("test", codes.STATS.index(test.stat), parts=(self.number(test.number),), word=test.op)
            for test in cards.stats
        )
        out.wounded = cards.wounded
        out.spheres = sum({1 << codes.SPHERES.index(sphere) for sphere in cards.spheres})
        out.in_combat = cards.in_combat
        out.killed_yours = cards.killed_yours
        out.counter = cards.counter or ""
        out.attached_to = self.optional(cards.attached_to)
        out.can_link = cards.can_link
        out.tests_print = bool(
            out.slots | out.affiliations | out.not_affiliations | out.tags | out.not_tags
            or out.keywords | out.not_keywords
            or out.stats
        )
        out.tests_battle = (
            out.wounded is not None
            or out.in_combat is not None
            or out.attached_to is not None
            or bool(out.spheres or out.killed_yours or out.counter or out.can_link)
        )
        out.among_warriors = out.among_warriors and out.place == codes.BATTLE
        out.plain = not (out.tests_print or out.tests_battle or out.items)
        return out

    def optional(self, cards: sel.Select | None) -> Selector | None:
        return None if cards is None else self.selector(cards)

    def number(self, number: sel.Number) -> Term:
        match number:
            case int():
                return Term("constant", number)
            case sel.StatOf():
                return Term("stat", codes.STATS.index(number.stat), self.selector(number.cards))
            case sel.Count(cards=sel.Select(which="all" | "others", place="hand" | "deck") as pile):
                return Term("pile", codes.WHO[pile.owner], word=pile.place)
            case sel.Count():
                return Term("count", cards=self.selector(number.cards))
            case sel.CountersOn():
                return Term("counters", cards=self.selector(number.cards), word=number.name)
            case sel.Amount():
                self.reads_opponent |= number.player == "opponent"
                return Term("amount", codes.WHO[number.player], word=number.resource)
            case sel.Affected():
                return Term("affected")
            case sel.Half():
                return Term("half", int(number.round == "up"), parts=(self.number(number.number),))
            case sel.Times():
                return Term("times", number.factor, parts=(self.number(number.number),))
            case sel.Sum():
                return Term("sum", parts=tuple(self.number(part) for part in number.numbers))

    def condition(self, condition: sel.Condition) -> Term:
        match condition:
            case sel.Compare():
                sides = (self.number(condition.left), self.number(condition.right))
                return Term("compare", parts=sides, word=condition.op)
            case sel.Exists():
                cards = self.selector(condition.cards)
                if cards.among_warriors and cards.plain:  # the state always knows who has a warrior
                    return Term("has_warrior", codes.WHO[condition.cards.owner])
                return Term("count", cards=cards)
            case sel.During():
                return Term("during", word=condition.moment)
            case sel.AllOf() | sel.AnyOf():
                parts = tuple(self.condition(part) for part in condition.conditions)
                return Term("all" if isinstance(condition, sel.AllOf) else "any", parts=parts)
            case sel.Not():
                return Term("not", parts=(self.condition(condition.condition),))

    def program(self, effects: tuple[fx.Effect, ...], ability: int) -> tuple[Op, ...]:
        """Flatten an ability's effects."""
        ops: list[Op] = []
        self._emit(effects, ops, 0)
        for op in ops:
            op.ability = ability
        return tuple(ops)

    def _emit(self, effects: tuple[fx.Effect, ...], ops: list[Op], place: int) -> None:
        for effect in effects:
            op = self._op(effect)
            op.effect = place
            ops.append(op)
            if isinstance(effect, fx.If):
                self._branch(op, (effect.then, effect.otherwise), ops)
            elif isinstance(effect, fx.May):
                self._branch(op, (effect.effects, ()), ops)
            elif isinstance(effect, fx.OneOf):
                self._branch(op, effect.modes, ops)
            place += _size((effect,))

    def _branch(self, fork: Op, branches: tuple[tuple[fx.Effect, ...], ...], ops: list[Op]) -> None:
        place = fork.effect + 1
        exits = [Op("jump") for _ in branches]
        for branch, leave in zip(branches, exits, strict=True):
            fork.jumps += (len(ops),)
            self._emit(branch, ops, place)
            ops.append(leave)
            place += _size(branch)
        for leave in exits:
            leave.jumps = (len(ops),)

    def _op(self, effect: fx.Effect) -> Op:
        op = Op(type(effect).__name__)
        # Effects that have a field of the same name mean the same by it.
        if (cards := getattr(effect, "cards", None)) is not None:
            op.cards = self.selector(cards)
        if (amount := getattr(effect, "amount", None)) is not None:
            op.numbers = (self.number(amount),)
        op.other = self.optional(getattr(effect, "onto", None))
        op.who = codes.WHO[getattr(effect, "player", "you")]
        op.count = getattr(effect, "count", 0)
        op.random = getattr(effect, "random", False)
        match effect:
            case fx.Move() | fx.Cancel() | fx.SetTactic():
                op.word = effect.to
            case fx.Fetch():
                op.word, op.rest = effect.to, effect.rest
            case fx.Transfer():
                op.count = codes.SPHERES.index(effect.to)
            case fx.AddCounters():
                op.word = effect.name
            case fx.Link():
                op.other = self.optional(effect.to)
            case fx.Gain() | fx.Lose() | fx.Take():
                op.word = effect.resource
            case fx.ExtraActions():
                op.word, op.flag = effect.kind, effect.turn == "next"
            case fx.Choose():
                op.flag, op.random = effect.up_to, effect.by == "random"
                op.who = codes.OPPONENT if effect.by == "opponent" else codes.YOU
            case fx.If():
                op.numbers = (self.condition(effect.condition),)
            case fx.May():
                op.count = effect.pay
            case fx.Together():
                op.inner = tuple(self._op(inner) for inner in effect.effects)
        if isinstance(effect, fx.LastingEffect):
            self._lasting(effect, op)
        if all(term.code == "constant" for term in op.numbers):
            op.constants = tuple(term.constant for term in op.numbers)
        return op

    def _lasting(self, effect: fx.LastingEffect, op: Op) -> None:
        op.until = codes.DURATIONS.index(effect.until or "forever")
        op.layer = codes.STAT_LAYER
        match effect:
            case fx.SetStats() | fx.AddStats():
                given = (effect.fight, effect.shoot, effect.defence, effect.value)
                unchanged = 0 if isinstance(effect, fx.AddStats) else None
                op.stats = tuple(stat for stat, number in enumerate(given) if number != unchanged)
                op.numbers = tuple(self.number(number or 0) for number in given)
                op.rank = int(isinstance(effect, fx.AddStats))
            case fx.DoubleStats() | fx.SwapStats():
                op.stats = tuple(stat for stat, name in enumerate(codes.STATS) if name in effect.stats)
                op.rank = 2 if isinstance(effect, fx.DoubleStats) else 3
            case fx.KillBonus():
                op.rank = 4
            case fx.GearBonus():
                op.layer, op.count, op.flag = codes.GEAR_LAYER, effect.add, effect.double
            case fx.Grant() | fx.Remove():
                op.layer, op.mask = codes.KEYWORD_LAYER, mask(effect.keywords, codes.KEYWORD_BITS)
                op.flag = isinstance(effect, fx.Remove)
            case fx.Control():
                op.layer = codes.CONTROL_LAYER
            case fx.Price():
                op.layer, op.numbers, op.count = codes.PRICE_LAYER, (self.number(effect.credits),), effect.actions
                op.who = op.cards.owner
            case fx.Impose():
                op.layer, op.mask = codes.RULE_LAYER, codes.RULE_BITS[effect.rule]


def needs_one_opponent(effect: fx.Effect) -> bool:
    """Whether it acts on "the opponent", where a selector would mean all of them."""
    if isinstance(effect, fx.Look | fx.Fetch):
        return effect.cards.owner == "opponent"
    return isinstance(effect, fx.Take) or "opponent" in (getattr(effect, "player", ""), getattr(effect, "by", ""))


def _intern(names: Iterable[str], bits: dict[str, int]) -> int:
    total = 0
    for name in names:
        total |= bits.setdefault(name, 1 << len(bits))
    return total


def _size(effects: tuple[fx.Effect, ...]) -> int:
    return sum(1 for _ in fx.walk(effects))
