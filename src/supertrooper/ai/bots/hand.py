"""Which cards of a hand to part with. That pays off too many turns later for a trial or a search to see."""

from collections import Counter
from collections.abc import Callable
from typing import Final

from supertrooper.ai.bots.appraisal import force
from supertrooper.cards import Card
from supertrooper.cards.effects import Gain
from supertrooper.model import Decision, Option, PlayerView, View

_JUNK: Final = 0.6  # a fresh card is likely to be of more use than one below this
_LAST_CARDS: Final = 8  # a deck this small is not to be hurried through

Taste = Callable[[Card, list[Card], PlayerView], float]
"""How useful a card of a hand is to its player, from 0 to 1."""


def for_spending(card: Card, hand: list[Card], side: PlayerView) -> float:
    """The taste of a player who spends credits as they come: a mixed hand that can be afforded soon."""
    alike = sum(each.type == card.type for each in hand)
    if card.type == "warrior":
        return min(1.0, 2.2 / alike) - 0.04 * abs(card.price - side.credits - 2)
    if card.type == "surprise":
        return min(0.9, 1.9 / alike)
    # It is probably waiting for credits or a warrior; if it has both, nobody has found a use for it.
    return 0.7 if card.price > side.credits or not side.warriors else 0.55


def for_saving(card: Card, hand: list[Card], side: PlayerView) -> float:
    """The taste of a player who saves up: the strongest warriors, income, and surprises to protect them."""
    if card.type == "warrior":
        strength = _strength(card)
        stronger = sum(each.type == "warrior" and _strength(each) > strength for each in hand)
        return min(1.0, 0.3 + 0.15 * strength) * 0.75**stronger + (0.0 if side.warriors or stronger else 0.3)
    if card.type == "surprise":
        return 1.0
    pays = any(
        ability.condition is None and any(isinstance(effect, Gain) for effect in ability.effects)
        for ability in card.abilities
    )
    return 0.75 if pays else for_spending(card, hand, side)


def _strength(warrior: Card) -> float:
    return force(warrior.fight, warrior.shoot, warrior.defence)


def _uses(view: View, seat: int, taste: Taste) -> dict[str, float]:
    side = view.players[seat]
    hand = [view.cards[card.card] for card in side.hand]
    copies = Counter(card.id for card in hand)
    return {id: taste(view.cards[id], hand, side) * 0.75 ** (count - 1) for id, count in copies.items()}


def has_junk(view: View, seat: int, taste: Taste = for_spending) -> bool:
    """Whether recycling is worth it: hands are refilled each turn, so a useless card keeps a better one out."""
    side = view.players[seat]
    crowded = side.hand_size >= max(1, view.rules.hand_size - 2)
    return crowded and side.deck_size > _LAST_CARDS and min(_uses(view, seat, taste).values()) < _JUNK


def discard(view: View, decision: Decision, taste: Taste = for_spending) -> Option:
    """The answer to a "discard" decision that gives up the least."""
    uses = _uses(view, decision.seat, taste)
    return min(decision.options, key=lambda option: uses.get(option.card or "", 0.0))
