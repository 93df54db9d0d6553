"""Turns the selectors, numbers and effects of the card language into terms and instructions."""

from collections.abc import Iterable
from typing import Final

from attrs import evolve

from supertrooper.cards import effects as fx
from supertrooper.cards import selectors as sel
from supertrooper.cards.words import NO_AFFILIATION
from supertrooper.engine.compiled import codes, terms
from supertrooper.engine.compiled import instructions as ins
from supertrooper.engine.compiled.codes import WHO, mask
from supertrooper.engine.compiled.terms import Selector, Term

_JUST_CARDS: Final[dict[type, type[ins.OnCards]]] = {
    fx.Wound: ins.Wound,
    fx.Heal: ins.Heal,
    fx.Kill: ins.Kill,
    fx.Destroy: ins.Destroy,
    fx.Prevent: ins.Prevent,
    fx.FollowUp: ins.FollowUp,
    fx.Copy: ins.Copy,
    fx.Look: ins.Look,
    fx.SwapDefender: ins.SwapDefender,
    fx.Withdraw: ins.Withdraw,
}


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
        out.stats = self._tests(cards)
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
        out.plain = not (out.tests_print or out.tests_battle or out.items)
        return out

    def optional(self, cards: sel.Select | None) -> Selector | None:
        return None if cards is None else self.selector(cards)

    def _tests(self, cards: sel.Select) -> tuple[terms.StatTest, ...]:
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
            case sel.Half():
                return terms.Half(self.number(number.number), number.round == "up")
            case sel.Times():
                return terms.Times(self.number(number.number), number.factor)
            case sel.Sum():
                return terms.Sum(tuple(map(self.number, number.numbers)))
        raise _unknown(number)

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
        raise _unknown(condition)

    def program(self, effects: tuple[fx.Effect, ...], ability: int) -> tuple[ins.Instruction, ...]:
        """Flatten an ability's effects."""
        program: list[ins.Instruction] = []
        self._emit(effects, program, 0)
        for instruction in program:
            instruction.ability = ability
        return tuple(program)

    def _emit(self, effects: tuple[fx.Effect, ...], program: list[ins.Instruction], place: int) -> None:
        for effect in effects:
            instruction = self._instruction(effect)
            instruction.effect = place
            program.append(instruction)
            if isinstance(instruction, ins.Fork):
                self._branch(instruction, _branches(effect), program)
            place += _size((effect,))

    def _branch(
        self, fork: ins.Fork, branches: tuple[tuple[fx.Effect, ...], ...], program: list[ins.Instruction]
    ) -> None:
        place = fork.effect + 1
        exits = [ins.Jump() for _ in branches]
        for branch, leave in zip(branches, exits, strict=True):
            fork.branches += (len(program),)
            self._emit(branch, program, place)
            program.append(leave)
            place += _size(branch)
        for leave in exits:
            leave.to = len(program)

    def _instruction(self, effect: fx.Effect) -> ins.Instruction:
        if isinstance(effect, fx.LastingEffect):
            lasting = self._lasting(effect)
            lasting.until = codes.DURATIONS.index(effect.until or "forever")
            return lasting
        if isinstance(cards := getattr(effect, "cards", None), sel.Select):
            return self._on_cards(effect, self.selector(cards))
        match effect:
            case fx.Gain():
                return ins.Gain(WHO[effect.player], self.number(effect.amount), effect.resource)
            case fx.Lose():
                return ins.Lose(WHO[effect.player], self.number(effect.amount), effect.resource)
            case fx.Take():
                return ins.Take(codes.OPPONENT, self.number(effect.amount), effect.resource)
            case fx.Draw():
                return ins.Draw(WHO[effect.player], self.number(effect.amount))
            case fx.Discard():
                return ins.Discard(WHO[effect.player], self.number(effect.amount), effect.random)
            case fx.ExtraActions():
                return ins.ExtraActions(
                    WHO[effect.player], self.number(effect.amount), effect.kind, effect.turn == "next"
                )
            case fx.EndCombat():
                return ins.EndCombat()
            case fx.SetTactic():
                return ins.SetTactic(effect.to)
            case fx.If():
                return ins.If(self.condition(effect.condition))
            case fx.May():
                return ins.May(effect.pay)
            case fx.OneOf():
                return ins.OneOf(effect.random)
            case fx.Together():
                # Sorted, so that not even a tie between two parts is decided by the order in which they were written.
                return ins.Together(tuple(map(self._instruction, sorted(effect.effects, key=repr))))
        raise _unknown(effect)

    def _on_cards(self, effect: fx.Effect, cards: Selector) -> ins.OnCards:
        match effect:
            case fx.Transfer():
                return ins.Transfer(cards, codes.SPHERES.index(effect.to))
            case fx.AddCounters():
                return ins.AddCounters(cards, effect.name, self.number(effect.amount))
            case fx.Link():
                return ins.Link(cards, self.optional(effect.to))
            case fx.Cancel():
                return ins.Cancel(cards, effect.to)
            case fx.Move():
                return ins.Move(cards, effect.to, self.optional(effect.onto))
            case fx.Fetch():
                return ins.Fetch(cards, effect.to, self.optional(effect.onto), effect.count, effect.rest)
            case fx.Choose():
                return ins.Choose(
                    cards, effect.count, effect.up_to, WHO.get(effect.by, codes.YOU), effect.by == "random"
                )
        if type(effect) not in _JUST_CARDS:
            raise _unknown(effect)
        return _JUST_CARDS[type(effect)](cards)

    def _lasting(self, effect: fx.LastingEffect) -> ins.Continuous:
        match effect:
            case fx.SetStats() | fx.AddStats():
                given = (effect.fight, effect.shoot, effect.defence, effect.value)
                cards, numbers = self.selector(effect.cards), tuple(self.number(number or 0) for number in given)
                if isinstance(effect, fx.AddStats):
                    return ins.AddStats(cards, numbers)
                return ins.SetStats(cards, numbers, tuple(stat for stat, each in enumerate(given) if each is not None))
            case fx.DoubleStats():
                return ins.DoubleStats(self.selector(effect.cards), tuple({*map(codes.STATS.index, effect.stats)}))
            case fx.SwapStats():
                return ins.SwapStats(self.selector(effect.cards), *map(codes.STATS.index, effect.stats))
            case fx.KillBonus():
                return ins.KillBonus(self.selector(effect.cards), self.number(effect.amount))
            case fx.GearBonus():
                return ins.GearBonus(self.selector(effect.cards), effect.add, effect.double)
            case fx.Grant():
                return ins.Keywords(self.selector(effect.cards), mask(effect.keywords, codes.KEYWORD_BITS), 0)
            case fx.Remove():
                return ins.Keywords(self.selector(effect.cards), 0, mask(effect.keywords, codes.KEYWORD_BITS))
            case fx.Control():
                return ins.Control(self.selector(effect.cards))
            case fx.Price():
                cards = self.selector(evolve(effect.cards, stats=()))
                return ins.Price(cards, self._tests(effect.cards), self.number(effect.credits), effect.actions)
            case fx.Impose():
                return ins.Impose(WHO[effect.player], codes.RULE_BITS[effect.rule])
        raise _unknown(effect)


def needs_one_opponent(effect: fx.Effect) -> bool:
    """Whether it acts on "the opponent", where a selector would mean all of them."""
    if isinstance(effect, fx.Look | fx.Fetch):
        return effect.cards.owner == "opponent"
    return isinstance(effect, fx.Take) or "opponent" in (getattr(effect, "player", ""), getattr(effect, "by", ""))


def _unknown(part: object) -> TypeError:
    return TypeError(f"the engine has no rule for {type(part).__name__}")


def _intern(names: Iterable[str], bits: dict[str, int]) -> int:
    total = 0
    for name in names:
        total |= bits.setdefault(name, 1 << len(bits))
    return total


def _branches(effect: fx.Effect) -> tuple[tuple[fx.Effect, ...], ...]:
    match effect:
        case fx.If():
            return effect.then, effect.otherwise
        case fx.May():
            return effect.effects, ()
        case fx.OneOf():
            return effect.modes
    raise _unknown(effect)


def _size(effects: tuple[fx.Effect, ...]) -> int:
    return sum(1 for _ in fx.walk(effects))
