"""English for effects: each becomes a clause, with no capital and no full stop."""

import re
from collections.abc import Sequence
from typing import Final

from attrs import evolve

from supertrooper.cards import effects as fx
from supertrooper.cards.selectors import Exists, Number, Select
from supertrooper.cards.text.en.conditions import condition
from supertrooper.cards.text.en.phrases import article, belonging, cards, counted, keyword, number, place, some, units
from supertrooper.cards.text.names import IMMUNITIES, TO_SPHERE, keyword_name, tag_name
from supertrooper.cards.text.prose import Prose
from supertrooper.cards.text.shapes import STATS, Compound, Trait, listed, numbered, runs, spaced, trait_noun
from supertrooper.cards.words import Duration, Who

_DURATIONS: Final = {
    None: "",
    "turn": "this turn",
    "combat": "for this combat",
    "next_turn": "until your next turn",
    "source_leaves": "while this card stays in the battle",
    "forever": "from now on",
}
_IN_COMBAT: Final = re.compile(r" in combat(?! with)")  # goes without saying in an order to withdraw
_LINKABLE: Final = re.compile(r" that can be linked to .*")  # goes without saying in an order to link
_RULES: Final = {
    "no_surprises": "can't play surprises",
    "no_attacks": "can't attack",
    "no_mining": "can't mine",
    "mass_attack": "may attack once with each warrior for a single attack action",
}
# Keywords that are said with a verb of their own, of one card and of several.
_PREDICATES: Final = {
    "mage": ("is a mage", "are mages"),
    "guardian": ("is a guardian", "are guardians"),
    "fragile": ("is fragile", "are fragile"),
    "attacks_kin": ("can attack its own affiliation", "can attack their own affiliation"),
    **{
        word: (keyword_name(word), keyword_name(word))
        for word in ("cant_be_wounded", "cant_attack", "cant_be_attacked", "cant_be_targeted", "attacks_from_zone")
    },
}


def clauses(effects: Sequence[fx.Effect], prose: Prose) -> list[str]:
    """A clause for each effect, or for each run of effects that share a subject."""
    return [_run(run, prose) for run in runs(effects)]


def chain(effects: Sequence[fx.Effect], prose: Prose) -> str:
    """The effects as one clause. Those with conditions of their own are bracketed, to show how far these reach."""
    parts = [f"({_run(run, prose)})" if prose.branches(run) else _run(run, prose) for run in runs(effects)]
    return listed(parts, "and") or "do nothing"


def _run(run: list[fx.Effect], prose: Prose) -> str:
    first = run[0]
    if guarded := prose.guarded(run):
        return f"if {condition(Exists(cards=first.cards), prose)}, {_run(guarded, prose)}"  # type: ignore[union-attr]
    if isinstance(first, Compound):
        return _compound(first, prose)
    text = _traits([each for each in run if isinstance(each, Trait)], prose) or _simple(first, prose)
    if prose.unit:
        text += f" for each {units(prose.unit, prose)}"
    if isinstance(first, fx.LastingEffect):
        for_good = isinstance(first, fx.Control) and first.until == "forever"
        text = _lasting(text, None if for_good else first.until, up_front=prose.unit is not None)
    if unknowns := prose.take_unknowns():
        text += ", where " + listed([f"{letter} is {number(value, prose)}" for letter, value in unknowns], "and")
    prose.note(first)
    return text


def _lasting(text: str, until: Duration | None, *, up_front: bool) -> str:
    return f"{_DURATIONS[until]}, {text}" if until and up_front else spaced(text, _DURATIONS[until])


def _compound(effect: Compound, prose: Prose) -> str:
    match effect:
        case fx.If():
            text = f"if {condition(effect.condition, prose)}, {chain(effect.then, prose)}"
            return f"{text}; otherwise, {chain(effect.otherwise, prose)}" if effect.otherwise else text
        case fx.May(pay=pay):
            body = chain(effect.effects, prose)
            orders = all(map(_is_order, effect.effects)) and not body.startswith("(")
            if pay:
                return f"you may pay {counted(pay, 'credit')}{' to' if orders else '; if you do,'} {body}"
            return f"you may {body}" if orders else f"if you wish, {body}"
        case fx.OneOf():
            modes = []
            for mode in effect.modes:
                prose.last = None
                modes.append(chain(mode, prose))
            return f"{'do one at random' if effect.random else 'choose one'}: {numbered(modes)}"
        case fx.Together():
            text = f"{chain(effect.effects, prose)}, all at once"
            prose.note(effect)
            return text


def _is_order(effect: fx.Effect) -> bool:
    """Whether its clause is an order to the reader, which can follow "you may"."""
    statement = isinstance(effect, fx.LastingEffect | fx.FollowUp | fx.ExtraActions | fx.If | fx.May)
    return not statement and getattr(effect, "player", "you") == "you" and getattr(effect, "by", "") != "opponent"


def _simple(effect: fx.Effect, prose: Prose) -> str:
    if isinstance(effect, fx.Gain | fx.Lose | fx.Take | fx.ExtraActions | fx.Draw | fx.Discard | fx.Impose):
        return _on_player(effect, prose)
    if isinstance(effect, fx.LastingEffect):
        return _change(effect, prose)

    def warriors(select: Select, role: str = "object") -> str:
        return cards(select, prose, role, "warrior")

    match effect:
        case fx.Wound() | fx.Heal() | fx.Kill():
            return f"{type(effect).__name__.lower()} {warriors(effect.cards)}"
        case fx.Destroy():
            return f"destroy {cards(effect.cards, prose)}"
        case fx.Prevent():
            each = "each of " * prose.is_plural(effect.cards)
            return f"prevent the next wound to {each}{warriors(effect.cards).removeprefix('all ')} this turn"
        case fx.Move():
            return _move(cards(effect.cards, prose, source="from"), effect, prose)
        case fx.Transfer():
            able = "" if prose.surely_reaches(effect) else ", if able"
            return f"transfer {warriors(effect.cards)} {TO_SPHERE[effect.to][0]}{able}"
        case fx.AddCounters():
            holders = cards(effect.cards, prose)
            [(negative, amount)] = prose.amounts(effect.amount)
            counters = _some(amount, f"{tag_name(effect.name, prose.pool)} counter")
            return f"remove {counters} from {holders}" if negative else f"put {counters} on {holders}"
        case fx.Link(to=None):
            return (
                f"link {warriors(effect.cards) if effect.cards.which != 'all' else some(effect.cards, 2, False, prose)}"
            )
        case fx.Link(to=Select() as other):
            return f"link {warriors(effect.cards, 'one')} to {_LINKABLE.sub('', warriors(other, 'one'))}"
        case fx.FollowUp():
            return (
                f"{warriors(effect.cards, 'subject')} may attack the opponent directly once this turn, "
                "for no action and even past enemy warriors"
            )
        case fx.Copy():
            copies = "free copies" if prose.is_plural(effect.cards) else "a free copy"
            return f"play {copies} of {cards(effect.cards, prose, default='event')}"
        case fx.Cancel():
            text = f"cancel {cards(effect.cards, prose)}"
            moved = _move("their cards" if prose.is_plural(effect.cards) else "its card", effect, prose)
            return text if effect.to == "grave" else f"{text} and {moved}"
        case fx.EndCombat():
            return "cancel the combat"
        case fx.SwapDefender():
            return f"make {warriors(effect.cards, 'one')} the defender"
        case fx.SetTactic(to="other"):
            return "switch the combat's tactic"
        case fx.SetTactic():
            return f"change the combat's tactic to {effect.to}"
        case fx.Withdraw():
            return f"withdraw {_IN_COMBAT.sub('', warriors(effect.cards))} from the combat"
        case fx.Look():
            return f"look at {place(effect.cards)}"
        case fx.Fetch():
            return _fetch(effect, prose)
        case fx.Choose():
            picked = some(effect.cards, effect.count, effect.up_to, prose)
            forms = {"you": "choose {}", "opponent": "the opponent chooses {}", "random": "choose {} at random"}
            return forms[effect.by].format(picked)
    raise TypeError(f"no English for {effect!r}")


def _some(amount: int | str, thing: str) -> str:
    return article(thing) if amount == 1 else counted(amount, thing)


def _move(things: str, effect: fx.Move | fx.Fetch | fx.Cancel, prose: Prose) -> str:
    plural = effect.count > 1 if isinstance(effect, fx.Fetch) else prose.is_plural(effect.cards)
    whose = "your" if prose.is_yours(effect.cards) else "their owner's" if plural else "its owner's"
    match effect.to:
        case "battle" if not isinstance(effect, fx.Cancel) and effect.onto:
            return f"attach {things} to {cards(effect.onto, prose, 'one', 'warrior')}"
        case "battle":
            return spaced(f"put {things} into the battle", "" if whose == "your" else "on your side")
        case "hand" if effect.cards.place == "deck":
            return f"put {things} into {whose} hand"
        case "hand":
            return f"return {things} to {whose} hand"
        case "grave":
            return f"put {things} into the grave"
        case "deck_top" | "deck_bottom":
            return f"put {things} on {'top' if effect.to == 'deck_top' else 'the bottom'} of {whose} deck"
        case "removed":
            return f"remove {things} from the game"


def _fetch(effect: fx.Fetch, prose: Prose) -> str:
    select = effect.cards
    found = some(evolve(select, place="battle", owner="anyone", top=None), effect.count, True, prose)
    if select.place == "deck" and not select.top:
        moved = _move("them" if effect.count > 1 else "it", effect, prose)
        return f"search {place(select)} for {found}, {moved} and shuffle the deck"
    moved = _move(f"{found} from there", effect, prose)
    if effect.rest == "stay" or not select.top:
        return f"look at {place(select)} and {moved}"
    rest = "into the grave" if effect.rest == "grave" else "on the bottom"
    return f"look at {place(select)}, {moved} and put the rest {rest}"


def _does(player: Who, verb: str, prose: Prose) -> str:
    return verb if player == "you" else f"{_player(player, prose)} {verb}s"


def _player(player: Who, prose: Prose) -> str:
    if player == "controller":
        return belonging("controller", prose.controlled, prose)
    return {"you": "you", "opponent": "the opponent", "everyone": "each player"}[player]


def _on_player(
    effect: fx.Gain | fx.Lose | fx.Take | fx.ExtraActions | fx.Draw | fx.Discard | fx.Impose, prose: Prose
) -> str:
    if isinstance(effect, fx.Impose):
        can = effect.player != "everyone" or effect.rule == "mass_attack"
        return f"{_player(effect.player, prose) if can else 'players'} {_RULES[effect.rule]}"
    amount = prose.amount(effect.amount)
    match effect:
        case fx.Gain() | fx.Lose():
            verb = _does(effect.player, "gain" if isinstance(effect, fx.Gain) else "lose", prose)
            return f"{verb} {counted(amount, effect.resource.removesuffix('s'))}"
        case fx.Take():
            return f"take {counted(amount, effect.resource.removesuffix('s'))} from the opponent"
        case fx.ExtraActions():
            yours = effect.player == "you"
            actions = _some(amount, "extra attack action" if effect.kind == "attack" else "extra action")
            when = "this turn" if effect.turn == "this" else f"in {'your' if yours else 'their'} next turn"
            return f"{'you get' if yours else _does(effect.player, 'get', prose)} {actions} {when}"
        case fx.Draw():
            return f"{_does(effect.player, 'draw', prose)} {_some(amount, 'card')}"
        case fx.Discard():
            return spaced(_does(effect.player, "discard", prose), _some(amount, "card"), "at random" * effect.random)


def _traits(run: list[Trait], prose: Prose) -> str:
    if not run:
        return ""
    select = run[0].cards
    subject = cards(select, prose, "subject", trait_noun(run))
    plural = prose.is_plural(select)
    return f"{subject} {listed([part for trait in run for part in _predicates(trait, plural, prose)], 'and')}"


def _predicates(trait: Trait, plural: bool, prose: Prose) -> list[str]:
    s = "" if plural else "s"
    match trait:
        case fx.AddStats():
            amounts = zip(STATS, prose.amounts(*(getattr(trait, stat) for stat in STATS)), strict=True)
            bonuses = [f"{'-' if negative else '+'}{size} {stat}" for stat, (negative, size) in amounts if size]
            return [f"get{s} {listed(bonuses, 'and') or 'no bonus'}"]
        case fx.KillBonus():
            [(negative, amount)] = prose.amounts(trait.amount)
            return [f"score{s} {amount} {'less' if negative else 'extra'} reputation per kill"]
        case fx.Grant():
            nouns = [keyword(word) for word in trait.keywords if word not in _PREDICATES | IMMUNITIES]
            verb = f"gain{s}" if trait.until else "have" if plural else "has"
            said = [_PREDICATES[word][plural] for word in trait.keywords if word in _PREDICATES]
            if immunities := [IMMUNITIES[word][0] for word in trait.keywords if word in IMMUNITIES]:
                said.append(f"{'are' if plural else 'is'} immune to {listed(immunities, 'and')}")
            return [f"{verb} {listed(nouns, 'and')}", *said] if nouns else said
        case fx.Remove():
            return [f"lose{s} {listed(map(keyword, trait.keywords), 'and')}"]


def _change(effect: fx.LastingEffect, prose: Prose) -> str:
    match effect:
        case fx.SetStats():
            given: dict[str, Number] = {s: getattr(effect, s) for s in STATS if getattr(effect, s) is not None}
            subject = cards(effect.cards, prose, "subject", "warrior")
            stats = listed([f"{stat} {prose.letter(value)}" for stat, value in given.items()], "and")
            return f"{subject} {'have' if prose.is_plural(effect.cards) else 'has'} base {stats}"
        case fx.DoubleStats() | fx.SwapStats() if effect.until:
            verb = "double" if isinstance(effect, fx.DoubleStats) else "swap"
            return f"{verb} {belonging(listed(effect.stats, 'and'), effect.cards, prose)}"
        case fx.DoubleStats():
            verb = "are" if len(effect.stats) > 1 else "is"
            return f"{belonging(listed(effect.stats, 'and'), effect.cards, prose)} {verb} doubled"
        case fx.SwapStats():
            return f"{belonging(listed(effect.stats, 'and'), effect.cards, prose)} are swapped"
        case fx.GearBonus():
            changes = [f"{abs(effect.add)} {'higher' if effect.add > 0 else 'lower'}"] * bool(effect.add)
            change = ", then ".join(changes + ["doubled"] * effect.double) or "unchanged"
            return f"each bonus from {cards(effect.cards, prose, 'subject', 'gear')} is {change}"
        case fx.Control():
            return f"{'take control of' if effect.until else 'you control'} {cards(effect.cards, prose)}"
        case fx.Price():
            subject = cards(evolve(effect.cards, place="battle"), prose, "subject")
            [(negative, credits)] = prose.amounts(effect.credits)
            parts = [(effect.actions < 0, abs(effect.actions), "action"), (negative, credits, "credit")]
            prices = [f"{counted(size, unit)} {'less' if less else 'more'}" for less, size, unit in parts if size]
            verb = "cost" if prose.is_plural(effect.cards) else "costs"
            return f"{subject} {verb} {listed(prices, 'and') or 'the same'} to play"
    raise TypeError(f"no English for {effect!r}")
