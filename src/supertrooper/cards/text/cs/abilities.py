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
from supertrooper.cards.text.cs.phrases import cards, number, one
from supertrooper.cards.text.prose import Prose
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


def ability(prose: Prose) -> str:
    """The whole text of the ability."""
    it = prose.ability
    match it.timing:
        case "static" if it.condition:
            return f"Dokud {condition(it.condition, prose)}, {chain(it.effects, prose)}."
        case "static":
            return sentences(it.effects, prose)
        case "play":
            only = f"Hraj, jen pokud {condition(it.condition, prose)}." if it.condition else ""
            cost = f"Při hraní navíc {_cost(it.cost, prose)}." if it.cost != Cost() else ""
            return spaced(only, cost, _body("když tuto kartu vyložíš, " if prose.is_permanent else "", prose))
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


def _body(opening: str, prose: Prose) -> str:
    parts = []
    if prose.announced and (targets := prose.ability.targets):
        parts.append(f"urči jako cíl {', pak '.join(wanted(target, prose) for target in targets)}")
        prose.last, prose.last_was_subject = "target" if len(targets) == 1 else None, False
    parts += clauses(prose.ability.effects, prose)
    return " ".join(f"{capital(opening * (index == 0) + part)}." for index, part in enumerate(parts))


def _trigger(trigger: Trigger | None, prose: Prose) -> str:
    test = prose.ability.condition
    if trigger is None or trigger.when == "becomes_true":
        return f"jakmile {condition(test, prose)}," if test else "nikdy"
    if trigger.when in ("turn_start", "turn_end"):
        whose = {"you": "tvého", "opponent": "soupeřova", "anyone": "každého"}[trigger.player]
        text = f"na {'začátku' if trigger.when == 'turn_start' else 'konci'} {whose} tahu"
        return f"{text}, pokud {condition(test, prose)}," if test else f"{text}:"
    if trigger.when == "mines":
        text = "kdykoli " + {"you": "těžíš", "opponent": "soupeř těží", "anyone": "někdo těží"}[trigger.player]
    else:
        select = trigger.subject or Select(which="subject")
        once = is_named(select) and trigger.when in ("arrives", "killed", "leaves")
        who = one(select, prose, "nom", "card" if trigger.when in ("arrives", "leaves") else "warrior")
        text = f"{'když' if once else 'kdykoli'} {who} {_HAPPENINGS[trigger.when]}"
        prose.last, prose.last_was_subject = prose.resolved("subject"), True
        if trigger.when in ("wounds", "kills"):
            prose.last_gender = None
    return f"{text} a zároveň {condition(test, prose)}," if test else f"{text},"


def _cost(cost: Cost, prose: Prose) -> str:
    prose.you_act = True
    credits = prose.letter(cost.credits)
    prices = ((cost.actions, "action"), (credits, "credits"), (cost.reputation, "reputation"))
    paid = listed([counted(amount, unit) for amount, unit in prices if amount], "a")
    if prose.take_unknowns():
        paid += f" (X je {number(cost.credits, prose)})"
    parts = [
        f"zaplať {paid}" if paid else "",
        f"odhoď {'kartu' if cost.discard == 1 else counted(cost.discard, 'card')} z ruky" if cost.discard else "",
        f"dej {one(cost.recover, prose, 'acc', source='z')} dospod balíčku" if cost.recover else "",
        f"znič {cards(Select(which='self'), prose, 'acc')}" if cost.destroy_self else "",
    ]
    return listed(filter(None, parts), "a")
