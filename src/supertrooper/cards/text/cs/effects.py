"""Czech for effects: each becomes a clause, with no capital and no full stop.

An order always starts with its verb, so that "si" and "ho" can follow it whatever comes before the clause.
"""

import re
from collections.abc import Sequence
from typing import Final

from attrs import evolve

from supertrooper.cards import effects as fx
from supertrooper.cards.selectors import Exists, Select
from supertrooper.cards.text.cs import lasting
from supertrooper.cards.text.cs.conditions import condition
from supertrooper.cards.text.cs.grammar import NOUNS, after, counted, governed
from supertrooper.cards.text.cs.naming import location, place
from supertrooper.cards.text.cs.phrases import cards, direct_object, first, kind, number, one, some, subject, units
from supertrooper.cards.text.names import TO_SPHERE, tag_name
from supertrooper.cards.text.prose import Prose
from supertrooper.cards.text.shapes import Compound, is_bare, is_order, listed, numbered, runs, spaced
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
    "přiděl": "přidělit",
}  # fmt: skip


def clauses(effects: Sequence[fx.Effect], prose: Prose) -> list[str]:
    """A clause for each effect, or for each run of effects that share a subject."""
    return [_run(run, prose) for run in runs(effects)]


def chain(effects: Sequence[fx.Effect], prose: Prose) -> str:
    """The effects as one clause. Those with conditions of their own are bracketed, to show how far these reach."""
    parts = [f"({_run(run, prose)})" if prose.branches(run) else _run(run, prose) for run in runs(effects)]
    return listed(parts, "a") or "nic se nestane"


def _run(run: list[fx.Effect], prose: Prose) -> str:
    effect = run[0]
    prose.resolving = True
    with prose.reading(prose.printed_for(effect)):
        if guarded := prose.guarded(run):
            return f"pokud {condition(Exists(cards=effect.cards), prose)}, {_run(guarded, prose)}"  # type: ignore[union-attr]
        text = _compound(effect, prose) if isinstance(effect, Compound) else _clause(run, prose)
    prose.note(effect)
    return text


def _clause(run: list[fx.Effect], prose: Prose) -> str:
    effect = run[0]
    prose.you_act = not isinstance(effect, fx.LastingEffect | fx.FollowUp | fx.AttackNow)
    if isinstance(effect, fx.LastingEffect):
        text = lasting.clause(run, _DURATIONS[effect.until], prose)
    else:
        text = _simple(effect, prose)
    if prose.unit:
        text += f" za {units(prose.unit, prose, 'acc')}"
    text += lasting.proviso(effect, prose)
    if unknowns := prose.take_unknowns():
        text += ", kde " + listed([f"{letter} je {number(value, prose)}" for letter, value in unknowns], "a") + ","
    return text


def _compound(effect: Compound, prose: Prose) -> str:
    match effect:
        case fx.If():
            text = f"pokud {condition(effect.condition, prose)}, {chain(effect.then, prose)}"
            prose.last = None  # which card came up last depends on the branch
            return f"{text}; pokud ne, {chain(effect.otherwise, prose)}" if effect.otherwise else text
        case fx.May(pay=0):
            return _optional(chain(effect.effects, prose), effect.effects)
        case fx.May():
            return f"můžeš zaplatit {counted(effect.pay, 'credits')}; pokud to uděláš, {chain(effect.effects, prose)}"
        case fx.OneOf():
            modes = []
            for mode in effect.modes:
                prose.last = None
                modes.append(chain(mode, prose))
            return (
                f"{'proveď náhodně jednu z možností' if effect.random else 'vyber jednu z možností'}: {numbered(modes)}"
            )
        case fx.Together() if not is_order(effect):
            return f"vše naráz: {'; '.join(clauses(effect.effects, prose))}"
        case fx.Together():
            return f"{chain(effect.effects, prose)}, vše naráz"


def _optional(order: str, effects: Sequence[fx.Effect]) -> str:
    """An order made optional: with "můžeš" and an infinitive where it has a single verb."""
    parts = _ORDER.fullmatch(order)
    single = len(effects) < 2 and not any(isinstance(each, fx.Cancel | Compound) for each in effects)
    if parts and single and parts["verb"] in _INFINITIVES:
        return f"můžeš{parts['clitics']} {_INFINITIVES[parts['verb']]}{parts['rest']}"
    return f"pokud chceš, {order}"


def _simple(effect: fx.Effect, prose: Prose) -> str:
    match effect:
        case fx.Gain() | fx.Lose() | fx.Take() | fx.ExtraActions() | fx.Draw() | fx.Discard():
            return _on_player(effect, prose)
        case fx.Wound() | fx.Heal() | fx.Kill():
            return f"{_VERBS[type(effect)]} {direct_object(effect.cards, prose, 'warrior')}"
        case fx.Destroy():
            return f"znič {direct_object(effect.cards, prose)}"
        case fx.Prevent():
            each = " (každému zvlášť)" * prose.is_plural(effect.cards)
            return f"zabraň v tomto tahu příštímu zranění {cards(effect.cards, prose, 'gen', 'warrior')}{each}"
        case fx.Move() if prose.is_after_use(effect):
            return _move("tuto kartu po použití", effect, prose)
        case fx.Move(random=count) if count:
            return _move(f"náhodně {some(effect.cards, count, False, prose, 'acc', source='z')}", effect, prose)
        case fx.Move():
            return _move(direct_object(effect.cards, prose, source="z"), effect, prose)
        case fx.Transfer():
            able = "" if prose.surely_reaches(effect) else ", pokud to jde,"
            return f"přesuň {direct_object(effect.cards, prose, 'warrior')} {TO_SPHERE[effect.to][1]}{able}"
        case fx.AddCounters():
            [(negative, amount)] = prose.amounts(effect.amount)
            holders = cards(effect.cards, prose, "gen" if negative else "acc")
            counters = f"{_some(amount, 'counter')} „{tag_name(effect.name, prose.pool, 'cs')}“"
            return f"odeber {after('z', holders)} {counters}" if negative else f"polož na {holders} {counters}"
        case fx.Link(cards=select, to=Select() as other):
            own = first(select, prose, "acc") if prose.is_plural(select) else direct_object(select, prose)
            return f"spoj {own} {after('s', first(other, prose, 'ins'))}"
        case fx.Link(cards=select):
            target = prose.target(select.which)
            exactly_two = target is not None and target.count == 2
            return f"spoj {direct_object(select, prose) if exactly_two else first(select, prose, 'acc', two=True)}"
        case fx.FollowUp():
            may = "smějí" if prose.is_plural(effect.cards) else "smí"
            return spaced(
                subject(effect.cards, prose, "warrior"),
                f"{may} v tomto tahu jednou bez akce zaútočit přímo na některého soupeře, i když ho kryjí bojovníci,",
            )
        case fx.AttackNow():
            return spaced(subject(effect.cards, prose, "warrior"), "ihned zaútočí, aniž by to stálo akci,")
        case fx.Copy():
            copies = "kopie" if prose.is_plural(effect.cards) else "kopii"
            return f"zahraj zdarma {copies} {cards(effect.cards, prose, 'gen', 'event')}"
        case fx.Cancel():
            text = f"zruš {direct_object(effect.cards, prose)}"
            moved = _move("zrušené karty" if prose.is_plural(effect.cards) else "zrušenou kartu", effect, prose)
            return text if effect.to == "grave" else f"{text} a {moved}"
        case fx.EndCombat():
            return "zruš souboj"
        case fx.SwapDefender():
            able = ", kde to jde," * prose.is_plural(effect.cards)
            return f"udělej obráncem {first(effect.cards, prose, 'acc')}{able}"
        case fx.SetTactic():
            tactic = "opačnou" if effect.to == "other" else NOUNS[effect.to].say("acc")
            return f"změň taktiku souboje na {tactic}"
        case fx.Withdraw():
            who = direct_object(effect.cards, prose, "warrior")
            return f"stáhni z boje {who}" if who.rstrip(",").endswith("v souboji") else f"stáhni {who} ze souboje"
        case fx.Look():
            return _look(effect.cards, prose)
        case fx.Fetch():
            return _fetch(effect, prose)
        case fx.Choose():
            prose.you_act = effect.by != "opponent"
            verb = {"you": "vyber", "opponent": "soupeř vybere", "random": "vyber náhodně"}[effect.by]
            return f"{verb} {some(effect.cards, effect.count, effect.up_to, prose, 'acc')}"
    raise TypeError(f"no Czech for {effect!r}")


def _some(amount: int | str, noun: str) -> str:
    return NOUNS[noun].say(*governed(1, "acc")) if amount == 1 else counted(amount, noun)


def _move(things: str, effect: fx.Move | fx.Fetch | fx.Cancel, prose: Prose) -> str:
    yours = prose.is_yours(effect.cards)
    match effect.to:
        case "battle" if not isinstance(effect, fx.Cancel) and effect.onto:
            if getattr(effect, "choose_host", False):
                host = f"{one(effect.onto, prose, 'dat')} (pro každou kartu podle své volby)"
            else:
                host = first(effect.onto, prose, "dat", default="card")
                host += ", kde to jde," * prose.is_plural(effect.onto)
            if prose.may_stand_alone(effect.cards):
                return f"vylož {things} do bitvy na svou stranu (co potřebuje nositele, přiděl {host})"
            return f"přiděl {things} {host}"
        case "battle":
            verb, where = "vylož", spaced("do bitvy", "" if yours else "na svou stranu")
        case "hand":
            verb, where = ("vezmi si", "do ruky") if yours else ("vrať", "do ruky vlastníka")
        case "grave":
            verb, where = "dej", "do hrobu"
        case "deck_top" | "deck_bottom":
            end = "navrch" if effect.to == "deck_top" else "dospod"
            verb, where = "dej", f"{end} {'svého balíčku' if yours else 'balíčku vlastníka'}"
        case "removed":
            verb, where = "odstraň", "ze hry"
    return spaced(verb, where, things) if prose.trails_off(effect, things) else spaced(verb, things, where)


def _look(select: Select, prose: Prose) -> str:
    return f"podívej se {'na' if select.top else 'do'} {place(select, prose, 'acc' if select.top else 'gen', 'the')}"


def _fetch(effect: fx.Fetch, prose: Prose) -> str:
    select = effect.cards
    filters = evolve(select, place="battle", owner="anyone", top=None)
    rest = "do hrobu" if effect.rest == "grave" else "dospod"
    if select.top == 1 and effect.count == 1:
        test = "" if is_bare(filters) else f"jde-li o {kind(filters, prose, 'acc')}, "
        moved = _move("ji", effect, prose)
        text = f"{_look(select, prose)} a {test}{moved if effect.must else _optional(moved, ())}"
        return text if effect.rest == "stay" else f"{text} (pokud zůstane, dej ji {rest})"
    found = some(filters, effect.count, not effect.must, prose, "acc")
    if select.place == "hand" and select.owner == "you":
        return _move(f"{location(select, prose, 'z', 'the')} {found}", effect, prose)
    moved = _move(f"odtud {found}", effect, prose)
    if select.place == "deck" and not select.top:
        return f"prohledej {place(select, prose, 'acc', 'the')}, {moved} a balíček zamíchej"
    if effect.rest == "stay":
        return f"{_look(select, prose)} a {moved}"
    return f"{_look(select, prose)}, {moved} a zbytek dej {rest}"


def _does(player: Who, order: str, statement: str, prose: Prose) -> str:
    if player == "you":
        return order
    if player == "controller":
        return f"hráč ovládající {first(prose.controlled, prose, 'acc')} {statement}"
    return f"{'soupeř' if player == 'opponent' else 'každý hráč'} {statement}"


def _on_player(effect: fx.Gain | fx.Lose | fx.Take | fx.ExtraActions | fx.Draw | fx.Discard, prose: Prose) -> str:
    amount = prose.amount(effect.amount)
    prose.you_act = getattr(effect, "player", "you") == "you"
    match effect:
        case fx.Gain():
            text = f"{_does(effect.player, 'získej', 'získá', prose)} {counted(amount, effect.resource)}"
        case fx.Lose():
            text = f"{_does(effect.player, 'ztratíš', 'ztratí', prose)} {counted(amount, effect.resource)}"
        case fx.Take():
            text = f"seber soupeři {counted(amount, effect.resource)}"
        case fx.ExtraActions():
            actions = counted(amount, "attack_action" if effect.kind == "attack" else "action")
            when = "v tomto tahu" if effect.turn == "this" else "ve svém příštím tahu"
            text = f"{_does(effect.player, 'máš', 'má', prose)} {when} {actions} navíc"
        case fx.Draw():
            text = f"{_does(effect.player, 'přiber si', 'si přibere', prose)} {_some(amount, 'card')}"
        case fx.Discard():
            verb = _does(effect.player, "odhoď", "odhodí", prose)
            text = spaced(verb, "náhodně" * effect.random, _some(amount, "card"), "z ruky")
    prose.last_was_subject = False
    return text
