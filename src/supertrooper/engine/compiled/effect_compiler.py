"""Turns the effects of the card language into instructions."""

from typing import Final

from attrs import evolve

from supertrooper.cards import effects as fx
from supertrooper.cards import selectors as sel
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled import instructions as ins
from supertrooper.engine.compiled.codes import WHO, mask
from supertrooper.engine.compiled.compiler import TermCompiler, unknown
from supertrooper.engine.compiled.terms import NOTHING, Selector

_JUST_CARDS: Final[dict[type, type[ins.OnCards]]] = {
    fx.Wound: ins.Wound,
    fx.Heal: ins.Heal,
    fx.Kill: ins.Kill,
    fx.Destroy: ins.Destroy,
    fx.Prevent: ins.Prevent,
    fx.FollowUp: ins.FollowUp,
    fx.AttackNow: ins.AttackNow,
    fx.Copy: ins.Copy,
    fx.Look: ins.Look,
    fx.SwapDefender: ins.SwapDefender,
    fx.Withdraw: ins.Withdraw,
}


class EffectCompiler:
    """Compiles the effects of one card."""

    def __init__(self, term_compiler: TermCompiler, acts_once: bool) -> None:
        self._terms = term_compiler
        self._selector, self._number = term_compiler.selector, term_compiler.number
        self._acts_once = acts_once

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
            lasting.against = self._terms.optional(getattr(effect, "against", None))
            return lasting
        if isinstance(effect, fx.Move) and effect.cards.which == "self" and self._acts_once:
            return ins.MoveSelf(effect.to)
        if isinstance(cards := getattr(effect, "cards", None), sel.Select):
            return self._on_cards(effect, self._selector(cards))
        match effect:
            case fx.Gain():
                return ins.Gain(WHO[effect.player], self._number(effect.amount), effect.resource)
            case fx.Lose():
                return ins.Lose(WHO[effect.player], self._number(effect.amount), effect.resource)
            case fx.Take():
                return ins.Take(codes.OPPONENT, self._number(effect.amount), effect.resource)
            case fx.Draw():
                return ins.Draw(WHO[effect.player], self._number(effect.amount))
            case fx.Discard():
                return ins.Discard(WHO[effect.player], self._number(effect.amount), effect.random)
            case fx.ExtraActions():
                return ins.ExtraActions(
                    WHO[effect.player], self._number(effect.amount), effect.kind, effect.turn == "next"
                )
            case fx.EndCombat():
                return ins.EndCombat()
            case fx.SetTactic():
                return ins.SetTactic(effect.to)
            case fx.If():
                return ins.If(self._terms.condition(effect.condition))
            case fx.May():
                return ins.May(effect.pay)
            case fx.OneOf():
                return ins.OneOf(effect.random)
            case fx.Together():
                # Sorted, so that not even a tie between two parts is decided by the order in which they were written.
                return ins.Together(tuple(map(self._instruction, sorted(effect.effects, key=repr))))
        raise unknown(effect)

    def _on_cards(self, effect: fx.Effect, cards: Selector) -> ins.OnCards:
        match effect:
            case fx.Transfer():
                return ins.Transfer(cards, codes.SPHERES.index(effect.to))
            case fx.AddCounters():
                return ins.AddCounters(cards, effect.name, self._number(effect.amount))
            case fx.Link():
                return ins.Link(cards, self._terms.optional(effect.to))
            case fx.Cancel():
                return ins.Cancel(cards, effect.to)
            case fx.Move(choose_host=True):
                return ins.MoveOntoChosen(cards, effect.to, self._terms.optional(effect.onto))
            case fx.Move():
                move = ins.Move(cards, effect.to, self._terms.optional(effect.onto))
                move.random = effect.random
                return move
            case fx.Fetch():
                fetch = ins.Fetch(cards, effect.to, self._terms.optional(effect.onto), effect.count, effect.rest)
                fetch.must = effect.must
                return fetch
            case fx.Choose():
                return ins.Choose(
                    cards, effect.count, effect.up_to, WHO.get(effect.by, codes.YOU), effect.by == "random"
                )
        if type(effect) not in _JUST_CARDS:
            raise unknown(effect)
        return _JUST_CARDS[type(effect)](cards)

    def _lasting(self, effect: fx.LastingEffect) -> ins.Continuous:
        match effect:
            case fx.SetStats() | fx.AddStats():
                given = (effect.fight, effect.shoot, effect.defence, effect.value)
                cards, numbers = self._selector(effect.cards), tuple(self._number(number or 0) for number in given)
                if isinstance(effect, fx.AddStats):
                    return ins.AddStats(cards, numbers)
                return ins.SetStats(cards, numbers, tuple(stat for stat, each in enumerate(given) if each is not None))
            case fx.DoubleStats():
                return ins.DoubleStats(self._selector(effect.cards), tuple({*map(codes.STATS.index, effect.stats)}))
            case fx.SwapStats():
                return ins.SwapStats(self._selector(effect.cards), *map(codes.STATS.index, effect.stats))
            case fx.KillBonus():
                return ins.KillBonus(self._selector(effect.cards), self._number(effect.amount))
            case fx.GearBonus():
                return ins.GearBonus(self._selector(effect.cards), effect.add, effect.double)
            case fx.Grant():
                return ins.Keywords(self._selector(effect.cards), mask(effect.keywords, codes.KEYWORD_BITS), 0)
            case fx.Remove():
                return ins.Keywords(self._selector(effect.cards), 0, mask(effect.keywords, codes.KEYWORD_BITS))
        return self._rule(effect)

    def _rule(self, effect: fx.LastingEffect) -> ins.Continuous:
        """The lasting effects that change neither numbers nor keywords."""
        selector = self._selector
        match effect:
            case fx.Control():
                return ins.Control(selector(effect.cards))
            case fx.Identity(kind="tag"):
                return ins.Identity(selector(effect.cards), self._terms.tags(effect.names), 0, effect.removes)
            case fx.Identity():
                return ins.Identity(selector(effect.cards), 0, self._terms.affiliations(effect.names), effect.removes)
            case fx.CardRule():
                layer = codes.IMMUNITY_LAYER if effect.rule == "immune_to" else codes.CARD_RULE_LAYER
                rule = ins.MatchingRule(layer, selector(effect.cards), selector(effect.matching), effect.rule)
                rule.tactics = -1 if effect.tactic is None else 1 << codes.STATS.index(effect.tactic)
                return rule
            case fx.PlayerImmunity():
                rule = ins.MatchingRule(codes.PLAYER_IMMUNITY_LAYER, NOTHING, selector(effect.matching), "immune_to")
                rule.who = WHO[effect.player]
                return rule
            case fx.Scoring():
                return ins.Scoring(selector(effect.cards), effect.role, effect.player)
            case fx.Drawing():
                return ins.Drawing(WHO[effect.player], effect.kind, self._number(effect.amount))
            case fx.PlayRule():
                return ins.PlayRule(selector(effect.cards), effect.rule)
            case fx.Price():
                cards = self._selector(evolve(effect.cards, stats=()))
                return ins.Price(cards, self._terms.tests(effect.cards), self._number(effect.credits), effect.actions)
            case fx.Impose():
                return ins.Impose(WHO[effect.player], codes.RULE_BITS[effect.rule])
        raise unknown(effect)


def needs_one_opponent(effect: fx.Effect) -> bool:
    """Whether it acts on "the opponent", where a selector would mean all of them."""
    if isinstance(effect, fx.Look | fx.Fetch):
        return effect.cards.owner == "opponent"
    return isinstance(effect, fx.Take) or "opponent" in (getattr(effect, "player", ""), getattr(effect, "by", ""))


def _branches(effect: fx.Effect) -> tuple[tuple[fx.Effect, ...], ...]:
    match effect:
        case fx.If():
            return effect.then, effect.otherwise
        case fx.May():
            return effect.effects, ()
        case fx.OneOf():
            return effect.modes
    raise unknown(effect)


def _size(effects: tuple[fx.Effect, ...]) -> int:
    return sum(1 for _ in fx.walk(effects))
