"""Czech for whole abilities: when, for what price, and then the effects."""

import re
from collections.abc import Sequence
from typing import Final

from attrs import evolve

from supertrooper.cards import effects as fx
from supertrooper.cards.card import Cost, Target, Trigger, priced_by
from supertrooper.cards.selectors import Condition, Select
from supertrooper.cards.text.cs import phrases
from supertrooper.cards.text.cs.conditions import condition
from supertrooper.cards.text.cs.effects import chain, clauses
from supertrooper.cards.text.cs.grammar import counted, past
from supertrooper.cards.text.cs.phrases import cards, number, one
from supertrooper.cards.text.prose import Prose
from supertrooper.cards.text.shapes import capital, is_named, is_order, listed, spaced, under_one_condition
from supertrooper.cards.words import OF_PLAYERS

_HAPPENINGS: Final = {
    "arrives": "přijde do bitvy",
    "transfers": "změní sféru",
    "attacks": "zaútočí",
    "attacked": "čelí útoku",
    "wounds": "někoho zraní",
    "wounded": "utrpí zranění",
    "kills": "někoho zabije",
    "killed": "je zabit",
    "leaves": "opustí bitvu",
}
_OF_PLAYERS: Final = {
    "turn_start": ("na začátku {} tahu", "na začátku tahu každého soupeře", "na začátku každého tahu"),
    "turn_end": ("na konci {} tahu", "na konci tahu každého soupeře", "na konci každého tahu"),
    "mines": ("kdykoli těžíš", "kdykoli některý soupeř těží", "kdykoli někdo těží"),
}
_ANY: Final = {"credits": "kreditů", "reputation": "reputace"}
_GIVEN_UP: Final = {
    "grave": "",
    "hand": " (jde do ruky vlastníka)",
    "deck_top": " (jde navrch balíčku vlastníka)",
    "deck_bottom": " (jde dospod balíčku vlastníka)",
    "removed": " (jde ze hry)",
}
# After an opening with no comma, "si" and "se" come second in the sentence, and so before the verb.
_CLITIC: Final = re.compile(r"^(\w+) (si|se) ")


def ability(prose: Prose) -> str:
    """The whole text of the ability."""
    it = prose.ability
    match it.timing:
        case "static" if it.condition:
            return " ".join(_while(it.condition, effects, prose) for effects in under_one_condition(it))
        case "static":
            return sentences(it.effects, prose)
        case "play":
            only = f"Hraj, jen pokud {condition(it.condition, prose)}." if it.condition else ""
            opening = "když tuto kartu vyložíš, " if prose.is_permanent else ""
            if priced_by(it) == "target":  # the target must have come up before the cost reads it
                return spaced(only, _body(opening, prose), _extra_cost(prose))
            return spaced(only, _extra_cost(prose), _body(opening, prose))
        case "trigger":
            return spaced(_body(f"{_trigger(it.trigger, prose)} ", prose), "Nejvýše jednou za tah." * it.once_per_turn)
    when = "Ve svém tahu" if it.timing == "action" else "Jako překvapení"
    if it.once_per_turn:
        when = "Jednou ve svém tahu" if it.timing == "action" else "Jednou za tah jako překvapení"
    only = f", pokud {condition(it.condition, prose)}," if it.condition else ""
    return _body(spaced(when + only, _cost(it.cost, prose)) + ": ", prose)


def sentences(effects: Sequence[fx.Effect], prose: Prose) -> str:
    """A sentence for each effect."""
    return " ".join(f"{capital(clause)}." for clause in clauses(effects, prose))


def host_line(prose: Prose) -> str:
    """What the card may be attached to, unless its type says it all."""
    host = prose.card.host
    if host is None:
        return ""
    prose.you_act = True
    if prose.card.type in ("gear", "animal"):
        return f"Jen pro {one(evolve(host, owner='anyone'), prose, 'acc', 'warrior')}."
    if prose.card.type == "enchantment":
        return f"Očaruj {one(host, prose, 'acc')}."
    return f"Přiděl {one(host, prose, 'dat')}."


def wanted(target: Target, prose: Prose) -> str:
    """What a target must be, in the accusative."""
    prose.you_act = True
    return phrases.wanted(target, prose, "acc")


def _while(test: Condition, effects: list[fx.Effect], prose: Prose) -> str:
    prose.last = None
    with prose.reading(prose.printed_for(effects[0])):
        return f"Dokud {condition(test, prose).removeprefix('právě ')}, {chain(effects, prose)}."


def _body(opening: str, prose: Prose) -> str:
    parts = []
    if prose.opens_with_if and opening and not opening.endswith(": "):
        opening += "udělej toto: "  # or its "pokud" would read as the trigger's own, which is tested earlier
    if prose.announced and (targets := prose.ability.targets):
        parts.append(f"urči jako cíl {', pak '.join(wanted(target, prose) for target in targets)}")
        prose.last, prose.last_was_subject = "target" if len(targets) == 1 else None, False
    parts += clauses(prose.ability.effects, prose)
    if parts and opening.endswith(("tahu ", "soupeře ")):
        parts[0] = _CLITIC.sub(r"\2 \1 ", parts[0]) if _addresses_you(prose) else parts[0]
        opening = f"{opening[:-1]}, " if parts[0].startswith("pokud") else opening
    return " ".join(f"{capital(opening * (index == 0) + part)}." for index, part in enumerate(parts))


def _trigger(trigger: Trigger | None, prose: Prose) -> str:
    test = prose.ability.condition
    if trigger is None or trigger.when == "becomes_true":
        return f"jakmile {condition(test, prose)}," if test else "nikdy"
    whose, own = ("you", "opponent", "anyone").index(trigger.player), "svého" if _addresses_you(prose) else "tvého"
    parts = [_OF_PLAYERS[when][whose].format(own) for when in trigger.happenings if when in OF_PLAYERS]
    if happenings := [when for when in trigger.happenings if when not in OF_PLAYERS]:
        select = trigger.subject or Select(which="subject")
        once = is_named(select) and {*happenings} <= {"arrives", "killed", "leaves"}
        default = "card" if prose.watches_any_card else "warrior"
        killed = past("zabit", phrases.form_of(select, prose, "nom", default)._replace(plural=False))
        who, when = one(select, prose, "nom", default), "když" if once else "kdykoli"
        done = listed((_HAPPENINGS[each].replace("zabit", killed) for each in happenings), "nebo")
        parts.insert(0, f"{when} je {who} {killed}" if happenings == ["killed"] else f"{when} {who} {done}")
        prose.last, prose.last_was_subject = prose.resolved("subject"), True
        if not {"wounds", "kills"}.isdisjoint(happenings):
            prose.last_gender = None  # "ho" could as well be the victim
    text, at_a_time = ", a také ".join(parts), parts[-1].startswith("na ")
    if test:
        return f"{text}{', pokud' if at_a_time else ' a zároveň'} {condition(test, prose)},"
    return text if at_a_time else f"{text},"


def _addresses_you(prose: Prose) -> bool:
    """Whether the reader is the subject of the ability's first clause, which makes "tvůj" into "svůj"."""
    effect = prose.ability.effects[0]
    yours = isinstance(effect, fx.May | fx.Control) or getattr(effect, "player", None) == "you"
    own_verb = is_order(effect) or (yours and not isinstance(effect, fx.Scoring | fx.PlayerImmunity))
    return own_verb or prose.opens_with_if or (prose.announced and bool(prose.ability.targets))


def _extra_cost(prose: Prose) -> str:
    if (cost := prose.ability.cost) == Cost():
        return ""
    prose.last, prose.resolving = None, False
    return f"Při hraní navíc {_cost(cost, prose)}."


def _cost(cost: Cost, prose: Prose) -> str:
    prose.you_act = True
    credits = prose.letter(cost.credits)
    prices = ((cost.actions, "action"), (credits, "credits"), (cost.reputation, "reputation"))
    amounts = [counted(amount, unit) for amount, unit in prices if amount]
    if prose.take_unknowns():
        amounts[-1] += f" (X je {number(cost.credits, prose)})"
    paid = listed(
        amounts + ([f"libovolné množství {_ANY[cost.any_amount]} (alespoň 1)"] if cost.any_amount else []), "a"
    )
    parts = [
        f"zaplať {paid}" if paid else "",
        f"odhoď {'kartu' if cost.discard == 1 else counted(cost.discard, 'card')} z ruky" if cost.discard else "",
        f"dej {one(cost.recover, prose, 'acc', source='z')} dospod balíčku" if cost.recover else "",
        f"obětuj {one(prose.given_up, prose, 'acc')}{_GIVEN_UP[cost.to]}" if prose.given_up else "",
        f"znič {cards(Select(which='self'), prose, 'acc')}" if cost.destroy_self else "",
    ]
    return listed(filter(None, parts), "a")
