"""Decisions in words: what the player is being asked."""

from typing import Final

from supertrooper.cards.text import effect_text, target_text
from supertrooper.model.decision import Decision
from supertrooper.model.view import View
from supertrooper.model.wording.labels import Names, card_label, describe_item, pick, title

_QUESTIONS: Final = {
    "main": ("Your turn. What will you do?", "Jsi na tahu. Co uděláš?"),
    "caster": ("Who casts {}?", "Kdo sešle kouzlo {}?"),
    "host": ("Who gets {}?", "Komu přidělíš kartu {}?"),
    "target": ("Choose a target for {}.", "Vyber cíl karty {}."),
    "opponent": ("{}: which opponent?", "{}: kterého soupeře se to týká?"),
    "discard": ("Choose a card to discard.", "Vyber kartu, kterou odhodíš."),
    "recover": ("Choose a card to put on the bottom of its deck.", "Vyber kartu, která půjde dospod balíčku."),
    "give_up": ("{}: choose a card to give up.", "{}: vyber kartu, kterou obětuješ."),
    "amount": ("{}: how much will you pay?", "{}: kolik zaplatíš?"),
    "defender": ("Whom does {} attack?", "Na koho zaútočí {}?"),
    "tactic": ("Does {} fight or shoot?", "Zaútočí {} zápasem, nebo střelbou?"),
    "zone": ("Which war zone does {} use?", "Kterou válečnou zónu využije {}?"),
    "gear": ("Which gear does {} use?", "Který vercajk použije {}?"),
    "choose": ("{}: choose a card.", "{}: vyber kartu."),
    "fetch": ("{}: choose from the cards that you see.", "{}: vyber z karet, které vidíš."),
    "may": ("{}: will you do it?", "{}: uděláš to?"),
    "mode": ("{}: choose one.", "{}: vyber jednu možnost."),
}


def describe_decision(decision: Decision, view: View, lang: str = "en", names: Names = None) -> str:
    """The question, for the player whose view this is."""
    draft = view.draft
    source = view.find(draft.source) if draft else None
    is_source = source is not None and source.card == decision.card
    name = card_label(source, view, lang) if source and is_source else title(decision.card, view.cards, lang)
    card, first = view.cards.get(decision.card or ""), decision.options[0]
    match decision.kind:
        case "priority":
            return _window(view, lang, names)
        case "discard" if draft and draft.kind == "recycle":
            return pick(lang, "Choose a card to recycle.", "Vyber kartu, kterou zrecykluješ.")
        case "target" if card and draft and draft.ability is not None and draft.target is not None:
            wanted = target_text(card, draft.ability, draft.target, view.cards, lang)
            return pick(lang, f"{name}: choose {wanted}.", f"{name}: vyber {wanted}.")
        case "tactic" if draft and draft.picked and (defender := view.find(draft.picked[-1])):
            enemy = card_label(defender, view, lang)
            return pick(lang, f"How does {name} attack {enemy}?", f"Jak {name} napadne bojovníka {enemy}?")
        case "may" if card and first.ability is not None and first.effect is not None:
            offer = effect_text(card, first.ability, first.effect, view.cards, lang)
            return f"{name}: {offer} {pick(lang, 'Will you?', 'Chceš?')}"
    return _QUESTIONS.get(decision.kind, ("Choose.", "Vyber."))[lang == "cs"].format(name)


def _window(view: View, lang: str, names: Names) -> str:
    if view.queue:
        item = describe_item(view.queue[-1], view, lang, names)
        moment = pick(lang, f"Next to resolve: {item}.", f"Na řadě je: {item}.")
    elif view.combat:
        moment = pick(lang, "The strikes are about to fall.", "Schyluje se k úderům.")
    else:
        moment = pick(lang, "The turn is about to end.", "Tah se chýlí ke konci.")
    return f"{moment} {pick(lang, 'Any surprise?', 'Zahraješ překvapení?')}"
