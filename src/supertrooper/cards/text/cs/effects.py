"""Czech for effects: each becomes a clause, with no capital and no full stop.

An order always starts with its verb, so that "si" and "ho" can follow it whatever comes before the clause.
"""

import re
from collections.abc import Sequence
from typing import Final

from attrs import evolve

from supertrooper.cards import effects as fx
from supertrooper.cards.selectors import Exists, Select
from supertrooper.cards.text.cs import lasting, numbers
from supertrooper.cards.text.cs.conditions import condition
from supertrooper.cards.text.cs.grammar import NOUNS, after, counted, governed
from supertrooper.cards.text.cs.phrases import cards, direct_object, one, place, some, subject
from supertrooper.cards.text.names import TO_SPHERE, tag_name
from supertrooper.cards.text.scope import Scope
from supertrooper.cards.text.shapes import Compound, is_named, listed, numbered, runs, spaced
from supertrooper.cards.words import Who

_DURATIONS: Final = {
    None: "",
    "turn": "do konce tahu",
    "combat": "do konce souboje",
    "next_turn": "do tvého příštího tahu",
    "source_leaves": "po dobu, kdy je tato karta v bitvě,",
    "forever": "natrvalo",
}
_VERBS: Final[dict[type, str]] = {fx.Wound: "zraň", fx.Heal: "vyleč", fx.Kill: "zabij"}
_ORDER: Final = re.compile(r"(?P<verb>\w+)(?P<clitics>(?: (?:si|ho|ji|je)\b)*)(?P<rest>.*)")
_INFINITIVES: Final = {
    "zraň": "zranit", "vyleč": "vyléčit", "zabij": "zabít", "znič": "zničit", "vrať": "vrátit", "vezmi": "vzít",
    "dej": "dát", "vylož": "vyložit", "přesuň": "přesunout", "přiber": "přibrat", "odhoď": "odhodit",
    "získej": "získat", "seber": "sebrat", "spoj": "spojit", "stáhni": "stáhnout", "odstraň": "odstranit",
}  # fmt: skip
_LINKABLE: Final = re.compile(r", kter\w+ \w+ vstoupit do spojení .*")  # goes without saying in an order to link


def clauses(effects: Sequence[fx.Effect], scope: Scope) -> list[str]:
    """A clause for each effect, or for each run of effects that share a subject."""
    return [_run(run, scope) for run in runs(effects)]


def chain(effects: Sequence[fx.Effect], scope: Scope) -> str:
    """The effects as one clause. Those with conditions of their own are bracketed, to show how far these reach."""
    parts = [f"({_run(run, scope)})" if scope.branches(run) else _run(run, scope) for run in runs(effects)]
    return listed(parts, "a") or "nic se nestane"


def _run(run: list[fx.Effect], scope: Scope) -> str:
    first = run[0]
    if guarded := scope.guarded(run):
        return f"pokud {condition(Exists(cards=first.cards), scope)}, {_run(guarded, scope)}"  # type: ignore[union-attr]
    if isinstance(first, Compound):
        return _compound(first, scope)
    scope.you_act = not isinstance(first, fx.LastingEffect | fx.FollowUp)
    if isinstance(first, fx.LastingEffect):
        text = lasting.clause(run, _DURATIONS[first.until], scope)
    else:
        text = _simple(first, scope)
    if scope.unit:
        text += f" za {numbers.units(scope.unit, scope, 'acc')}"
    if unknowns := scope.take_unknowns():
        text += (
            ", kde " + listed([f"{letter} je {numbers.number(value, scope)}" for letter, value in unknowns], "a") + ","
        )
    scope.note(first)
    return text


def _compound(effect: Compound, scope: Scope) -> str:
    match effect:
        case fx.If():
            text = f"pokud {condition(effect.condition, scope)}, {chain(effect.then, scope)}"
            return f"{text}; pokud ne, {chain(effect.otherwise, scope)}" if effect.otherwise else text
        case fx.May(pay=0):
            return _optional(chain(effect.effects, scope), effect.effects)
        case fx.May():
            return f"můžeš zaplatit {counted(effect.pay, 'credits')}; pokud to uděláš, {chain(effect.effects, scope)}"
        case fx.OneOf():
            modes = []
            for mode in effect.modes:
                scope.last = None
                modes.append(chain(mode, scope))
            return (
                f"{'proveď náhodně jednu z možností' if effect.random else 'vyber jednu z možností'}: {numbered(modes)}"
            )
        case fx.Together():
            text = f"{chain(effect.effects, scope)}, vše naráz"
            scope.note(effect)
            return text


def _optional(order: str, effects: Sequence[fx.Effect]) -> str:
    """An order made optional: with "můžeš" and an infinitive where it has a single verb."""
    parts = _ORDER.fullmatch(order)
    if (
        parts
        and parts["verb"] in _INFINITIVES
        and len(effects) == 1
        and not isinstance(effects[0], fx.Cancel | Compound)
    ):
        return f"můžeš{parts['clitics']} {_INFINITIVES[parts['verb']]}{parts['rest']}"
    return f"pokud chceš, {order}"


def _simple(effect: fx.Effect, scope: Scope) -> str:
    match effect:
        case fx.Gain() | fx.Lose() | fx.Take() | fx.ExtraActions() | fx.Draw() | fx.Discard():
            return _on_player(effect, scope)
        case fx.Wound() | fx.Heal() | fx.Kill():
            return f"{_VERBS[type(effect)]} {direct_object(effect.cards, scope, 'warrior')}"
        case fx.Destroy():
            return f"znič {direct_object(effect.cards, scope)}"
        case fx.Prevent():
            each = " (každému zvlášť)" * scope.is_plural(effect.cards)
            return f"zabraň v tomto tahu příštímu zranění {cards(effect.cards, scope, 'gen', 'warrior')}{each}"
        case fx.Move():
            return _move(direct_object(effect.cards, scope, source="z"), effect, scope)
        case fx.Transfer():
            able = "" if scope.surely_reaches(effect) else ", pokud to jde,"
            return f"přesuň {direct_object(effect.cards, scope, 'warrior')} {TO_SPHERE[effect.to][1]}{able}"
        case fx.AddCounters():
            [(negative, amount)] = scope.amounts(effect.amount)
            holders = cards(effect.cards, scope, "gen" if negative else "acc")
            counters = f"{_some(amount, 'counter')} „{tag_name(effect.name, scope.pool, 'cs')}“"
            return f"odeber {after('z', holders)} {counters}" if negative else f"polož na {holders} {counters}"
        case fx.Link(cards=select, to=Select() as other):
            first = direct_object(select, scope) if is_named(select) else one(select, scope, "acc", "warrior")
            return f"spoj {first} {after('s', _LINKABLE.sub('', one(other, scope, 'ins', 'warrior')))}"
        case fx.Link(cards=select):
            return f"spoj {direct_object(select, scope) if is_named(select) else some(select, 2, False, scope, 'acc')}"
        case fx.FollowUp():
            may = "smějí" if scope.is_plural(effect.cards) else "smí"
            return spaced(
                subject(effect.cards, scope, "warrior"),
                f"{may} v tomto tahu jednou bez akce zaútočit přímo na soupeře, i když ho kryjí bojovníci,",
            )
        case fx.Copy():
            copies = "kopie" if scope.is_plural(effect.cards) else "kopii"
            return f"zahraj zdarma {copies} {cards(effect.cards, scope, 'gen', 'event')}"
        case fx.Cancel():
            text = f"zruš {direct_object(effect.cards, scope)}"
            moved = _move("zrušené karty" if scope.is_plural(effect.cards) else "zrušenou kartu", effect, scope)
            return text if effect.to == "grave" else f"{text} a {moved}"
        case fx.EndCombat():
            return "zruš souboj"
        case fx.SwapDefender():
            return f"udělej obráncem {one(effect.cards, scope, 'acc', 'warrior')}"
        case fx.SetTactic():
            tactic = "opačnou" if effect.to == "other" else NOUNS[effect.to].say("acc")
            return f"změň taktiku souboje na {tactic}"
        case fx.Withdraw():
            return f"stáhni {direct_object(effect.cards, scope, 'warrior').replace(' v souboji', '')} ze souboje"
        case fx.Look():
            return _look(effect.cards, scope)
        case fx.Fetch():
            return _fetch(effect, scope)
        case fx.Choose():
            scope.you_act = effect.by != "opponent"
            verb = {"you": "vyber", "opponent": "soupeř vybere", "random": "vyber náhodně"}[effect.by]
            return f"{verb} {some(effect.cards, effect.count, effect.up_to, scope, 'acc')}"
    raise TypeError(f"no Czech for {effect!r}")


def _some(amount: int | str, noun: str) -> str:
    return NOUNS[noun].say(*governed(1, "acc")) if amount == 1 else counted(amount, noun)


def _move(things: str, effect: fx.Move | fx.Fetch | fx.Cancel, scope: Scope) -> str:
    yours = scope.is_yours(effect.cards)
    match effect.to:
        case "battle" if not isinstance(effect, fx.Cancel) and effect.onto:
            return f"přiděl {things} {one(effect.onto, scope, 'dat', 'warrior')}"
        case "battle":
            return spaced(f"vylož {things} do bitvy", "" if yours else "na svou stranu")
        case "hand":
            return f"vezmi si {things} do ruky" if yours else f"vrať {things} do ruky vlastníka"
        case "grave":
            return f"dej {things} do hrobu"
        case "deck_top" | "deck_bottom":
            end = "navrch" if effect.to == "deck_top" else "dospod"
            return f"dej {things} {end} {'svého balíčku' if yours else 'balíčku vlastníka'}"
        case "removed":
            return f"odstraň {things} ze hry"


def _look(select: Select, scope: Scope) -> str:
    return f"podívej se {'na' if select.top else 'do'} {place(select, scope, 'acc' if select.top else 'gen')}"


def _fetch(effect: fx.Fetch, scope: Scope) -> str:
    select = effect.cards
    found = some(evolve(select, place="battle", owner="anyone", top=None), effect.count, True, scope, "acc")
    moved = _move(f"odtud {found}", effect, scope)
    if select.place == "deck" and not select.top:
        return f"prohledej {place(select, scope, 'acc')}, {moved} a balíček zamíchej"
    if effect.rest == "stay" or not select.top:
        return f"{_look(select, scope)} a {moved}"
    return f"{_look(select, scope)}, {moved} a zbytek dej {'do hrobu' if effect.rest == 'grave' else 'dospod'}"


def _does(player: Who, order: str, statement: str, scope: Scope) -> str:
    if player == "you":
        return order
    if player == "controller":
        return f"hráč ovládající {cards(scope.controlled, scope, 'acc')} {statement}"
    return f"{'soupeř' if player == 'opponent' else 'každý hráč'} {statement}"


def _on_player(effect: fx.Gain | fx.Lose | fx.Take | fx.ExtraActions | fx.Draw | fx.Discard, scope: Scope) -> str:
    amount = scope.amount(effect.amount)
    scope.you_act = getattr(effect, "player", "you") == "you"
    match effect:
        case fx.Gain():
            text = f"{_does(effect.player, 'získej', 'získá', scope)} {counted(amount, effect.resource)}"
        case fx.Lose():
            text = f"{_does(effect.player, 'ztratíš', 'ztratí', scope)} {counted(amount, effect.resource)}"
        case fx.Take():
            text = f"seber soupeři {counted(amount, effect.resource)}"
        case fx.ExtraActions():
            actions = counted(amount, "attack_action" if effect.kind == "attack" else "action")
            when = "v tomto tahu" if effect.turn == "this" else "ve svém příštím tahu"
            text = f"{_does(effect.player, 'máš', 'má', scope)} {when} {actions} navíc"
        case fx.Draw():
            text = f"{_does(effect.player, 'přiber si', 'si přibere', scope)} {_some(amount, 'card')}"
        case fx.Discard():
            verb = _does(effect.player, "odhoď", "odhodí", scope)
            text = spaced(verb, "náhodně" * effect.random, _some(amount, "card"), "z ruky")
    scope.last_was_subject = False
    return text
