"""English for whole abilities: when, for what price, and then the effects."""

from collections.abc import Sequence
from typing import Final

from attrs import evolve

from supertrooper.cards import effects as fx
from supertrooper.cards.card import Cost, Target, Trigger
from supertrooper.cards.selectors import Select
from supertrooper.cards.text.en import phrases
from supertrooper.cards.text.en.conditions import condition
from supertrooper.cards.text.en.effects import chain, clauses
from supertrooper.cards.text.en.phrases import POSSESSIVES, cards, counted, number
from supertrooper.cards.text.scope import Scope
from supertrooper.cards.text.shapes import capital, is_named, listed, spaced

_HAPPENINGS: Final = {
    "arrives": "enters the battle",
    "transfers": "transfers",
    "attacks": "attacks",
    "attacked": "is attacked",
    "wounds": "deals a wound",
    "wounded": "is wounded",
    "kills": "kills",
    "killed": "is killed",
    "leaves": "leaves the battle",
}


def ability(scope: Scope) -> str:
    """The text of the scope's ability."""
    it = scope.ability
    match it.timing:
        case "static" if it.condition:
            return f"While {condition(it.condition, scope)}, {chain(it.effects, scope)}."
        case "static":
            return sentences(it.effects, scope)
        case "play":
            only = f"Play only if {condition(it.condition, scope)}." if it.condition else ""
            cost = f"To play it, also {_cost(it.cost, scope)}." if it.cost != Cost() else ""
            return spaced(only, cost, _body("when played, " if scope.is_permanent else "", scope))
        case "trigger":
            return spaced(_body(f"{_trigger(it.trigger, scope)}, ", scope), "Once per turn at most." * it.once_per_turn)
    when = "In your turn" if it.timing == "action" else "As a surprise"
    if it.once_per_turn:
        when = "Once in your turn" if it.timing == "action" else "Once per turn, as a surprise"
    only = f"if {condition(it.condition, scope)}" if it.condition else ""
    return _body(", ".join(filter(None, (when, only, _cost(it.cost, scope)))) + ": ", scope)


def sentences(effects: Sequence[fx.Effect], scope: Scope) -> str:
    """A sentence for each effect."""
    return " ".join(f"{capital(clause)}." for clause in clauses(effects, scope))


def host_line(scope: Scope) -> str:
    """What the card may be attached to, unless its type says it all."""
    host = scope.card.host
    if host is None:
        return ""
    if scope.card.type in ("gear", "animal"):
        return f"Only for {cards(evolve(host, owner='anyone'), scope, 'one', 'warrior')}."
    return f"Attach to {cards(host, scope, 'one')}."


def wanted(target: Target, scope: Scope) -> str:
    """What a target must be."""
    return phrases.wanted(target, scope)


def _body(opening: str, scope: Scope) -> str:
    parts = []
    if scope.announced and (targets := scope.ability.targets):
        parts.append(f"target {', then '.join(wanted(target, scope) for target in targets)}")
        scope.last = "target" if len(targets) == 1 else None
    parts += clauses(scope.ability.effects, scope)
    return " ".join(f"{capital(opening * (index == 0) + part)}." for index, part in enumerate(parts))


def _trigger(trigger: Trigger | None, scope: Scope) -> str:
    test = scope.ability.condition
    if trigger is None or trigger.when == "becomes_true":
        return f"as soon as {condition(test, scope)}" if test else "never"
    if trigger.when in ("turn_start", "turn_end"):
        text = f"at the {trigger.when.removeprefix('turn_')} of {POSSESSIVES[trigger.player]} turn"
    elif trigger.when == "mines":
        miner = {"you": "you mine", "opponent": "the opponent mines", "anyone": "a player mines"}[trigger.player]
        text = f"whenever {miner}"
    else:
        subject = trigger.subject or Select(which="subject")
        once = is_named(subject) and trigger.when in ("arrives", "killed", "leaves")
        who = cards(subject, scope, "one", "card" if trigger.when in ("arrives", "leaves") else "warrior")
        text = f"{'when' if once else 'whenever'} {who} {_HAPPENINGS[trigger.when]}"
        scope.last = scope.resolved("subject")
    return f"{text}, if {condition(test, scope)}" if test else text


def _cost(cost: Cost, scope: Scope) -> str:
    credits = scope.letter(cost.credits)
    prices = ((cost.actions, "action"), (credits, "credit"), (cost.reputation, "reputation"))
    paid = listed([counted(amount, unit) for amount, unit in prices if amount], "and")
    if scope.take_unknowns():
        paid += f" (X is {number(cost.credits, scope)})"
    parts = [
        f"pay {paid}" if paid else "",
        f"discard {'a card' if cost.discard == 1 else counted(cost.discard, 'card')}" if cost.discard else "",
        f"put {cards(cost.recover, scope, 'one', source='from')} on the bottom of its deck" if cost.recover else "",
        f"destroy {cards(Select(which='self'), scope)}" if cost.destroy_self else "",
    ]
    return listed(filter(None, parts), "and")
