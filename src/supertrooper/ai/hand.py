"""Which cards of a hand to part with."""

from collections import Counter
from typing import Final

from supertrooper.model import Decision, Option, View

_JUNK: Final = 0.6  # a fresh card is likely to be of more use than one below this
_LAST_CARDS: Final = 8  # a deck this small is not to be hurried through


def _uses(view: View, seat: int) -> dict[str, float]:
    """How useful each card in the hand is, from 0 to 1. The more there are like it, the less."""
    side = view.players[seat]
    copies = Counter(card.card for card in side.hand)
    types = Counter(view.cards[card.card].type for card in side.hand)
    uses = {}
    for id, count in copies.items():
        card = view.cards[id]
        if card.type == "warrior":
            use = min(1.0, 2.2 / types["warrior"]) - 0.04 * abs(card.price - side.credits - 2)
        elif card.type == "surprise":
            use = min(0.9, 1.9 / types["surprise"])
        else:
            # It is probably waiting for credits or a warrior; if it has both, nobody has found a use for it.
            use = 0.7 if card.price > side.credits or not side.warriors else 0.55
        uses[id] = use * 0.75 ** (count - 1)
    return uses


def has_junk(view: View, seat: int) -> bool:
    """Whether recycling is worth it: hands are refilled each turn, so a useless card keeps a better one out."""
    side = view.players[seat]
    crowded = side.hand_size >= max(1, view.rules.hand_size - 2)
    return crowded and side.deck_size > _LAST_CARDS and min(_uses(view, seat).values()) < _JUNK


def discard(view: View, decision: Decision) -> Option:
    """The answer to a "discard" decision that gives up the least."""
    uses = _uses(view, decision.seat)
    return min(decision.options, key=lambda option: uses.get(option.card or "", 0.0))
