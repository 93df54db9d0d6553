"""Which cards of a hand `greedy` parts with. That pays off too many turns later for a trial to see."""

from collections import Counter
from typing import Final

from supertrooper.cards import Card
from supertrooper.model import Decision, Option, PlayerView, View

_JUNK: Final = 0.6  # a fresh card is likely to be of more use than one below this
_LAST_CARDS: Final = 8  # a deck this small is not to be hurried through


def _use(card: Card, hand: list[Card], side: PlayerView) -> float:
    """How useful a card of a hand is, from 0 to 1, to one who wants a mixed hand that can be afforded soon."""
    alike = sum(each.type == card.type for each in hand)
    if card.type == "warrior":
        return min(1.0, 2.2 / alike) - 0.04 * abs(card.price - side.credits - 2)
    if card.type == "surprise":
        return min(0.9, 1.9 / alike)
    # It is probably waiting for credits or a warrior; if it has both, nobody has found a use for it.
    return 0.7 if card.price > side.credits or not side.warriors else 0.55


def _uses(view: View, seat: int) -> dict[str, float]:
    side = view.players[seat]
    hand = [view.cards[card.card] for card in side.hand]
    copies = Counter(card.id for card in hand)
    return {id: _use(view.cards[id], hand, side) * 0.75 ** (count - 1) for id, count in copies.items()}


def has_junk(view: View, seat: int) -> bool:
    """Whether recycling is worth it: hands are refilled each turn, so a useless card keeps a better one out."""
    side = view.players[seat]
    crowded = side.hand_size >= max(1, view.rules.hand_size - 2)
    return crowded and side.deck_size > _LAST_CARDS and min(_uses(view, seat).values()) < _JUNK


def discard(view: View, decision: Decision) -> Option:
    """The answer to a "discard" decision that gives up the least."""
    uses = _uses(view, decision.seat)
    return min(decision.options, key=lambda option: uses.get(option.card or "", 0.0))
