"""A setup and its moves, to their stored forms and back."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from supertrooper.cards import CardPool, Deck
from supertrooper.errors import InputError
from supertrooper.model import MAX_SEATS
from supertrooper.model.rules import MAX_DECK
from supertrooper.protocol.codec import Document, structure, unstructure
from supertrooper.replays.layout import StoredDeck, StoredMove, StoredSetup
from supertrooper.replays.record import Move, Setup


def store_setup(setup: Setup) -> StoredSetup:
    """The part of a setup that a replay keeps: none of the table's secrets."""
    return StoredSetup(
        table=setup.table,
        names=setup.names,
        decks=tuple(StoredDeck(name=deck.name, cards=deck.counts) for deck in setup.decks),
        rules=setup.rules,
        seed=str(setup.seed),
        first=setup.first,
        position=setup.position,
    )


def restore_setup(stored: StoredSetup, cards: CardPool) -> Setup:
    """The reverse of `store_setup`. Raises InputError."""
    seats = len(stored.decks)
    sides = seats if stored.position is None else len(stored.position.sides)
    if not 2 <= len(stored.names) == seats == sides <= MAX_SEATS:
        raise InputError(f"it must have a name and a deck for each of 2 to {MAX_SEATS} seats")
    if stored.first not in (None, *range(seats)):
        raise InputError("it names a seat that the table doesn't have")
    if not re.fullmatch(r"-?[0-9]{1,1000}", stored.seed):
        raise InputError("its seed is not a whole number")
    for deck in stored.decks:
        if sum(deck.cards.values()) > MAX_DECK or any(copies < 1 for copies in deck.cards.values()):
            raise InputError(f"a deck has more than {MAX_DECK} cards, or fewer than one of some card")
        if unknown := deck.cards.keys() - cards.keys():
            raise InputError(f"it names the card {min(unknown)!r}, which its sets don't define")
    return Setup(
        table=stored.table,
        names=stored.names,
        decks=tuple(Deck(cards=Counter(deck.cards).elements(), pool=cards, name=deck.name) for deck in stored.decks),
        cards=cards,
        rules=stored.rules,
        seed=int(stored.seed),
        first=stored.first,
        position=stored.position,
    )


@lru_cache(maxsize=4096)
def move_to_document(move: Move) -> Any:
    """A move as plain data, without its clock. Equal moves share the result, so don't change it."""
    return unstructure(StoredMove(seat=move.seat, kind=move.kind, option=move.option, reason=move.reason))


def restore_move(stored: StoredMove) -> Move:
    """The move that a file holds. Raises InputError."""
    if stored.kind not in (("choose",) if stored.option else ("back", "concede", "adjudicate")):
        raise InputError("a move is neither a choice with its option, a step back, a concession nor an adjudication")
    return Move(stored.seat, stored.kind, stored.option, stored.reason)


def game_to_document(setup: Setup, moves: Sequence[Move]) -> Document:
    """A game so far as plain data, without its cards."""
    return {"setup": unstructure(store_setup(setup)), "moves": list(map(move_to_document, moves))}


def game_from_document(document: Document, cards: CardPool) -> tuple[Setup, list[Move]]:
    """The reverse of `game_to_document`. Raises SupertrooperError."""
    moves = [restore_move(structure(each, StoredMove)) for each in document["moves"]]
    return restore_setup(structure(document["setup"], StoredSetup), cards), moves
