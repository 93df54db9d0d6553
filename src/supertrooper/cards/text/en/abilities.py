"""English for whole abilities: when, for what price, and then the effects."""

from collections.abc import Sequence
from typing import Final

from attrs import evolve

from supertrooper.cards import effects as fx
from supertrooper.cards.card import Cost, Target, Trigger, priced_by
from supertrooper.cards.selectors import Condition, Select
from supertrooper.cards.text.en import phrases
from supertrooper.cards.text.en.conditions import condition
from supertrooper.cards.text.en.effects import chain, clauses
from supertrooper.cards.text.en.naming import counted
from supertrooper.cards.text.en.phrases import cards, number
from supertrooper.cards.text.prose import Prose
from supertrooper.cards.text.shapes import capital, is_named, listed, spaced, under_one_condition
from supertrooper.cards.words import OF_PLAYERS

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
_OF_PLAYERS: Final = {
    "turn_start": ("at the start of your turn", "at the start of each opponent's turn", "at the start of each turn"),
    "turn_end": ("at the end of your turn", "at the end of each opponent's turn", "at the end of each turn"),
    "mines": ("whenever you mine", "whenever an opponent mines", "whenever a player mines"),
}
_GIVEN_UP: Final = {
    "grave": "",
    "hand": " (to its owner's hand)",
    "deck_top": " (to the top of its owner's deck)",
    "deck_bottom": " (to the bottom of its owner's deck)",
    "removed": " (remove it from the game)",
}


def ability(prose: Prose) -> str:
    """The whole text of the ability."""
    it = prose.ability
    match it.timing:
        case "static" if it.condition:
            return " ".join(_while(it.condition, effects, prose) for effects in under_one_condition(it))
        case "static":
            return sentences(it.effects, prose)
        case "play":
            only = f"Play only if {condition(it.condition, prose)}." if it.condition else ""
            opening = "when played, " if prose.is_permanent else ""
            if priced_by(it) == "target":  # the target must have come up before the cost reads it
                return spaced(only, _body(opening, prose), _extra_cost(prose))
            return spaced(only, _extra_cost(prose), _body(opening, prose))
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


def _while(test: Condition, effects: list[fx.Effect], prose: Prose) -> str:
    prose.last = None
    with prose.reading(prose.printed_for(effects[0])):
        return f"While {condition(test, prose)}, {chain(effects, prose)}."


def _body(opening: str, prose: Prose) -> str:
    parts = []
    if prose.opens_with_if and opening.endswith(", "):
        opening += "do this: "  # or its "if" would read as the trigger's own, which is tested earlier
    if prose.announced and (targets := prose.ability.targets):
        parts.append(f"target {', then '.join(wanted(target, prose) for target in targets)}")
        prose.last = "target" if len(targets) == 1 else None
    parts += clauses(prose.ability.effects, prose)
    return " ".join(f"{capital(opening * (index == 0) + part)}." for index, part in enumerate(parts))


def _trigger(trigger: Trigger | None, prose: Prose) -> str:
    test = prose.ability.condition
    if trigger is None or trigger.when == "becomes_true":
        return f"as soon as {condition(test, prose)}" if test else "never"
    whose = ("you", "opponent", "anyone").index(trigger.player)
    parts = [_OF_PLAYERS[when][whose] for when in trigger.happenings if when in OF_PLAYERS]
    if happenings := [when for when in trigger.happenings if when not in OF_PLAYERS]:
        subject = trigger.subject or Select(which="subject")
        once = is_named(subject) and {*happenings} <= {"arrives", "killed", "leaves"}
        who = cards(subject, prose, "one", "card" if prose.watches_any_card else "warrior")
        done = listed((_HAPPENINGS[when] for when in happenings), "or")
        parts.insert(0, f"{'when' if once else 'whenever'} {who} {done}")
        # After "kills", "it" could as well be the victim.
        prose.last = prose.resolved("subject") if {"wounds", "kills"}.isdisjoint(happenings) else None
    text = ", and ".join(parts)
    return f"{text}, if {condition(test, prose)}" if test else text


def _extra_cost(prose: Prose) -> str:
    if (cost := prose.ability.cost) == Cost():
        return ""
    prose.last, prose.resolving = None, False
    return f"To play this card, also {_cost(cost, prose)}."


def _cost(cost: Cost, prose: Prose) -> str:
    credits = prose.letter(cost.credits)
    prices = ((cost.actions, "action"), (credits, "credit"), (cost.reputation, "reputation"))
    amounts = [counted(amount, unit) for amount, unit in prices if amount]
    if prose.take_unknowns():
        amounts[-1] += f" (X is {number(cost.credits, prose)})"
    paid = listed(amounts + [f"any amount of {cost.any_amount} (at least 1)"] * bool(cost.any_amount), "and")
    whose = "your" if cost.recover and cost.recover.owner == "you" else "its"
    parts = [
        f"pay {paid}" if paid else "",
        f"discard {'a card' if cost.discard == 1 else counted(cost.discard, 'card')}" if cost.discard else "",
        f"put {cards(cost.recover, prose, 'one', source='from')} on the bottom of {whose} deck" if cost.recover else "",
        f"give up {cards(prose.given_up, prose, 'one')}{_GIVEN_UP[cost.to]}" if prose.given_up else "",
        f"destroy {cards(Select(which='self'), prose)}" if cost.destroy_self else "",
    ]
    return listed(filter(None, parts), "and")
