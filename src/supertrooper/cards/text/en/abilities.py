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
from supertrooper.cards.text.prose import Prose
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


def ability(prose: Prose) -> str:
    """The whole text of the ability."""
    it = prose.ability
    match it.timing:
        case "static" if it.condition:
            return f"While {condition(it.condition, prose)}, {chain(it.effects, prose)}."
        case "static":
            return sentences(it.effects, prose)
        case "play":
            only = f"Play only if {condition(it.condition, prose)}." if it.condition else ""
            cost = f"To play it, also {_cost(it.cost, prose)}." if it.cost != Cost() else ""
            return spaced(only, cost, _body("when played, " if prose.is_permanent else "", prose))
        case "trigger":
            return spaced(_body(f"{_trigger(it.trigger, prose)}, ", prose), "Once per turn at most." * it.once_per_turn)
    when = "In your turn" if it.timing == "action" else "As a surprise"
    if it.once_per_turn:
        when = "Once in your turn" if it.timing == "action" else "Once per turn, as a surprise"
    only = f"if {condition(it.condition, prose)}" if it.condition else ""
    return _body(", ".join(filter(None, (when, only, _cost(it.cost, prose)))) + ": ", prose)


def sentences(effects: Sequence[fx.Effect], prose: Prose) -> str:
    """A sentence for each effect."""
    return " ".join(f"{capital(clause)}." for clause in clauses(effects, prose))


def host_line(prose: Prose) -> str:
    """What the card may be attached to, unless its type says it all."""
    host = prose.card.host
    if host is None:
        return ""
    if prose.card.type in ("gear", "animal"):
        return f"Only for {cards(evolve(host, owner='anyone'), prose, 'one', 'warrior')}."
    return f"Attach to {cards(host, prose, 'one')}."


def wanted(target: Target, prose: Prose) -> str:
    """What a target must be."""
    return phrases.wanted(target, prose)


def _body(opening: str, prose: Prose) -> str:
    parts = []
    if prose.announced and (targets := prose.ability.targets):
        parts.append(f"target {', then '.join(wanted(target, prose) for target in targets)}")
        prose.last = "target" if len(targets) == 1 else None
    parts += clauses(prose.ability.effects, prose)
    return " ".join(f"{capital(opening * (index == 0) + part)}." for index, part in enumerate(parts))


def _trigger(trigger: Trigger | None, prose: Prose) -> str:
    test = prose.ability.condition
    if trigger is None or trigger.when == "becomes_true":
        return f"as soon as {condition(test, prose)}" if test else "never"
    if trigger.when in ("turn_start", "turn_end"):
        text = f"at the {trigger.when.removeprefix('turn_')} of {POSSESSIVES[trigger.player]} turn"
    elif trigger.when == "mines":
        miner = {"you": "you mine", "opponent": "the opponent mines", "anyone": "a player mines"}[trigger.player]
        text = f"whenever {miner}"
    else:
        subject = trigger.subject or Select(which="subject")
        once = is_named(subject) and trigger.when in ("arrives", "killed", "leaves")
        who = cards(subject, prose, "one", "card" if trigger.when in ("arrives", "leaves") else "warrior")
        text = f"{'when' if once else 'whenever'} {who} {_HAPPENINGS[trigger.when]}"
        prose.last = prose.resolved("subject")
    return f"{text}, if {condition(test, prose)}" if test else text


def _cost(cost: Cost, prose: Prose) -> str:
    credits = prose.letter(cost.credits)
    prices = ((cost.actions, "action"), (credits, "credit"), (cost.reputation, "reputation"))
    paid = listed([counted(amount, unit) for amount, unit in prices if amount], "and")
    if prose.take_unknowns():
        paid += f" (X is {number(cost.credits, prose)})"
    parts = [
        f"pay {paid}" if paid else "",
        f"discard {'a card' if cost.discard == 1 else counted(cost.discard, 'card')}" if cost.discard else "",
        f"put {cards(cost.recover, prose, 'one', source='from')} on the bottom of its deck" if cost.recover else "",
        f"destroy {cards(Select(which='self'), prose)}" if cost.destroy_self else "",
    ]
    return listed(filter(None, parts), "and")
