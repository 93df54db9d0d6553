"""Card definitions, the effect language, and the files that hold sets and decks."""

from supertrooper.cards.card import Card
from supertrooper.cards.deck import Deck
from supertrooper.cards.pool import CardPool, CardSet

__all__ = ["Card", "CardPool", "CardSet", "Deck"]
