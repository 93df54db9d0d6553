"""Card definitions, the effect language, and the files that hold sets and decks."""

from supertrooper.cards.card import Ability, Card, Cost, Target, Trigger
from supertrooper.cards.cardset import CardSet, parse_set, set_from_document, set_to_document
from supertrooper.cards.decks.deck import Deck
from supertrooper.cards.decks.decklist import DECKS, format_deck, load_deck, parse_deck
from supertrooper.cards.effects import walk
from supertrooper.cards.faults import CardError, DeckError, Fault
from supertrooper.cards.format.grammar import set_schema
from supertrooper.cards.pool import CardPool, load_cards

__all__ = [
    "DECKS",
    "Ability",
    "Card",
    "CardError",
    "CardPool",
    "CardSet",
    "Cost",
    "Deck",
    "DeckError",
    "Fault",
    "Target",
    "Trigger",
    "format_deck",
    "load_cards",
    "load_deck",
    "parse_deck",
    "parse_set",
    "set_from_document",
    "set_schema",
    "set_to_document",
    "walk",
]
