"""Czech for whole abilities: when, for what price, and then the effects."""

from collections.abc import Sequence
from typing import Final

from attrs import evolve

from supertrooper.cards import effects as fx
from supertrooper.cards.card import Cost, Target, Trigger
from supertrooper.cards.selectors import Select
from supertrooper.cards.text.cs import phrases
from supertrooper.cards.text.cs.conditions import condition
from supertrooper.cards.text.cs.effects import chain, clauses
from supertrooper.cards.text.cs.grammar import counted
from supertrooper.cards.text.cs.numbers import number
from supertrooper.cards.text.cs.phrases import cards, one
from supertrooper.cards.text.scope import Scope
from supertrooper.cards.text.shapes import capital, is_named, listed, spaced

_HAPPENINGS: Final = {
    "arrives": "přijde do bitvy",
    "transfers": "změní sféru",
    "attacks": "zaútočí",
    "attacked": "čelí útoku",
    "wounds": "někoho zraní",
    "wounded": "utrpí zranění",
    "kills": "někoho zabije",
    "killed": "zahyne",
    "leaves": "opustí bitvu",
}


def ability(scope: Scope) -> str:
    """The text of the scope's ability."""
    it = scope.ability
    match it.timing:
        case "static" if it.condition:
            return f"Dokud {condition(it.condition, scope)}, {chain(it.effects, scope)}."
        case "static":
            return sentences(it.effects, scope)
        case "play":
            only = f"Hraj, jen pokud {condition(it.condition, scope)}." if it.condition else ""
            cost = f"Při hraní navíc {_cost(it.cost, scope)}." if it.cost != Cost() else ""
            return spaced(only, cost, _body("když tuto kartu vyložíš, " if scope.is_permanent else "", scope))
        case "trigger":
            return spaced(_body(f"{_trigger(it.trigger, scope)} ", scope), "Nejvýše jednou za tah." * it.once_per_turn)
    when = "Ve svém tahu" if it.timing == "action" else "Jako překvapení"
    if it.once_per_turn:
        when = "Jednou ve svém tahu" if it.timing == "action" else "Jednou za tah jako překvapení"
    only = f", pokud {condition(it.condition, scope)}," if it.condition else ""
    return _body(spaced(when + only, _cost(it.cost, scope)) + ": ", scope)


def sentences(effects: Sequence[fx.Effect], scope: Scope) -> str:
    """A sentence for each effect."""
    return " ".join(f"{capital(clause)}." for clause in clauses(effects, scope))


def host_line(scope: Scope) -> str:
    """What the card may be attached to, unless its type says it all."""
    host = scope.card.host
    if host is None:
        return ""
    scope.you_act = True
    if scope.card.type in ("gear", "animal"):
        return f"Jen pro {one(evolve(host, owner='anyone'), scope, 'acc', 'warrior')}."
    if scope.card.type == "enchantment":
        return f"Očaruj {one(host, scope, 'acc')}."
    return f"Přiděl {one(host, scope, 'dat')}."


def wanted(target: Target, scope: Scope) -> str:
    """What a target must be, in the accusative."""
    scope.you_act = True
    return phrases.wanted(target, scope, "acc")


def _body(opening: str, scope: Scope) -> str:
    parts = []
    if scope.announced and (targets := scope.ability.targets):
        parts.append(f"urči jako cíl {', pak '.join(wanted(target, scope) for target in targets)}")
        scope.last, scope.last_was_subject = "target" if len(targets) == 1 else None, False
    parts += clauses(scope.ability.effects, scope)
    return " ".join(f"{capital(opening * (index == 0) + part)}." for index, part in enumerate(parts))


def _trigger(trigger: Trigger | None, scope: Scope) -> str:
    test = scope.ability.condition
    if trigger is None or trigger.when == "becomes_true":
        return f"jakmile {condition(test, scope)}," if test else "nikdy"
    if trigger.when in ("turn_start", "turn_end"):
        whose = {"you": "tvého", "opponent": "soupeřova", "anyone": "každého"}[trigger.player]
        text = f"na {'začátku' if trigger.when == 'turn_start' else 'konci'} {whose} tahu"
        return f"{text}, pokud {condition(test, scope)}," if test else f"{text}:"
    if trigger.when == "mines":
        text = "kdykoli " + {"you": "těžíš", "opponent": "soupeř těží", "anyone": "někdo těží"}[trigger.player]
    else:
        select = trigger.subject or Select(which="subject")
        once = is_named(select) and trigger.when in ("arrives", "killed", "leaves")
        who = one(select, scope, "nom", "card" if trigger.when in ("arrives", "leaves") else "warrior")
        text = f"{'když' if once else 'kdykoli'} {who} {_HAPPENINGS[trigger.when]}"
        scope.last, scope.last_was_subject = scope.resolved("subject"), True
        if trigger.when in ("wounds", "kills"):
            scope.last_gender = None
    return f"{text} a zároveň {condition(test, scope)}," if test else f"{text},"


def _cost(cost: Cost, scope: Scope) -> str:
    scope.you_act = True
    credits = scope.letter(cost.credits)
    prices = ((cost.actions, "action"), (credits, "credits"), (cost.reputation, "reputation"))
    paid = listed([counted(amount, unit) for amount, unit in prices if amount], "a")
    if scope.take_unknowns():
        paid += f" (X je {number(cost.credits, scope)})"
    parts = [
        f"zaplať {paid}" if paid else "",
        f"odhoď {'kartu' if cost.discard == 1 else counted(cost.discard, 'card')} z ruky" if cost.discard else "",
        f"dej {one(cost.recover, scope, 'acc', source='z')} dospod balíčku" if cost.recover else "",
        f"znič {cards(Select(which='self'), scope, 'acc')}" if cost.destroy_self else "",
    ]
    return listed(filter(None, parts), "a")
