"""What a typed line means: an option, or a card to read."""

from collections.abc import Iterable, Sequence
from typing import Final

from supertrooper.cards import Card
from supertrooper.cards.lookup import Names, fold
from supertrooper.model import Decision, Option, View
from supertrooper.model.wording.labels import pick
from supertrooper.net.client.snapshot import Snapshot

YES: Final = ("y", "yes", "a", "ano")
NO: Final = ("n", "no", "ne")
_MOST_LISTED: Final = 4
_SHORTCUTS: Final = {
    **dict.fromkeys(("", "p", "pass"), "pass"),
    **dict.fromkeys(("e", "end"), "end_turn"),
    **dict.fromkeys(("m", "mine"), "mine"),
    **dict.fromkeys(("d", "done"), "done"),
    **dict.fromkeys(NO, "no"),
    **dict.fromkeys(YES, "yes"),
}


def interpret(line: str, now: Snapshot, lang: str) -> Option | str:
    """The option of the pending decision that a line means, or else what to tell the player."""
    decision, view = now.decision, now.view
    assert decision is not None
    assert view is not None
    if not line and decision.kind != "main" and len(decision.options) == 1:
        return decision.options[0]
    kind = _SHORTCUTS.get(line.lower())
    if option := numbered(line, decision) or next((each for each in decision.options if each.kind == kind), None):
        return option
    named = [card.id for card in cards_named(line, view)] if kind is None else []
    offers = [each for each in decision.options if each.card in named]
    refusals = [each for each in now.refusals.values() if [each.card] == named]
    if refusals and not offers:
        return refusals[0].describe(view, lang)
    labels = {each: each.describe(view, lang, now.names) for each in decision.options}
    if not offers and kind is None:
        offers = [each for each, label in labels.items() if _begins_word(line, label)]
    if len(offers) == 1:
        return offers[0]
    if offers:
        listed = [f"{decision.options.index(each) + 1} {labels[each]}" for each in offers[:_MOST_LISTED]]
        which = "; ".join(listed) + "; ..." * (len(offers) > _MOST_LISTED)
        return pick(
            lang,
            f"That fits {len(offers)} options, so type a number: {which}",
            f"Tomu odpovídá víc možností, napiš tedy číslo: {which}",
        )
    last = len(decision.options)
    return pick(
        lang, f"Type a number from 1 to {last}, or ? for help.", f"Napiš číslo od 1 do {last}, nebo ? pro nápovědu."
    )


def numbered(text: str, decision: Decision | None) -> Option | None:
    """The option with this number."""
    options = decision.options if decision else ()
    return {str(number): option for number, option in enumerate(options, 1)}.get(text.removesuffix(".").lstrip("0"))


def cards_named(text: str, view: View) -> list[Card]:
    """The cards that a name, or part of one, could mean. Those in sight come before the rest of the pool."""
    in_sight = [card.card for side in view.players for card in (*side.hand, *side.battle)]
    in_sight += [item.card for item in view.queue if item.card]
    return (
        Names(view.cards.values()).matches(text)
        or _containing(text, (view.cards[id] for id in dict.fromkeys(in_sight)))
        or _containing(text, view.cards.values())
    )


def _containing(text: str, cards: Iterable[Card]) -> list[Card]:
    part = fold(text)
    return [card for card in cards if len(part) > 2 and any(part in fold(name) for name in card.name.values())]


def _begins_word(text: str, label: str) -> bool:
    part, words = fold(text), label.split()
    endings = (fold("".join(words[first:])) for first in range(len(words)))
    return len(part) > 2 and not part.isdigit() and any(ending.startswith(part) for ending in endings)


def seat_named(text: str, names: Sequence[str]) -> int | None:
    """The seat with this number, counted from 1, or the only one whose player's name begins so."""
    folded = [fold(name) for name in names]
    seats = [seat for seat, name in enumerate(folded) if fold(text) in (str(seat + 1), name)]
    seats = seats or [seat for seat, name in enumerate(folded) if name.startswith(fold(text))]
    return seats[0] if len(seats) == 1 else None
