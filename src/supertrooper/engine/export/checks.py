"""Checks what callers pass to `Game`, and says what is wrong with it."""

import os
from typing import Any

from supertrooper.cards import CardPool, Deck
from supertrooper.engine.compiled.codes import LIMIT, SPECTATOR, SPHERES
from supertrooper.errors import InputError
from supertrooper.model import MAX_SEATS, Position, PositionSide, Rules
from supertrooper.model.rules import MAX_DECK


def seat(value: object, seats: int) -> int:
    if type(value) is not int or not 0 <= value < seats:
        raise InputError(f"a seat is a number from 0 to {seats - 1}, not {value!r}")
    return value


def viewer(value: object, seats: int) -> int:
    return SPECTATOR if value is None else seat(value, seats)


def seed(value: Any) -> int:
    if value is None:
        return int.from_bytes(os.urandom(16))
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InputError(f"a seed is a whole number, not {value!r}")
    return int(value)


def _table(seats: int, what: str, rules: object) -> None:
    if not 2 <= seats <= MAX_SEATS:
        raise InputError(f"a game needs from 2 to {MAX_SEATS} {what}, not {seats}")
    if not isinstance(rules, Rules):
        raise InputError(f"rules must be a Rules, not a {type(rules).__name__}")


def decks(given: tuple[Any, ...], rules: Any) -> None:
    _table(len(given), "decks", rules)
    for place, deck in enumerate(given):
        if not isinstance(deck, Deck):
            raise InputError(f"seat {place}'s deck must be a Deck, such as load_deck returns, not {deck!r}")
        if faults := rules.deck_faults(deck):
            raise InputError(f"seat {place}'s deck can't be played: {'; '.join(faults)}")


def position(given: object, rules: object, pool: CardPool) -> tuple[tuple[str, ...], ...]:
    """Each side's deck list: all the cards that it has anywhere."""
    if not isinstance(given, Position):
        raise InputError(f"a game is set up from a Position, not from a {type(given).__name__}")
    _table(len(given.sides), "sides", rules)
    seat(given.active, len(given.sides))
    if given.turn < 1:
        raise InputError(f"a position's turn is a number from 1 up, not {given.turn!r}")
    return tuple([_side(side, f"seat {place}'s side", pool) for place, side in enumerate(given.sides)])


def _side(side: PositionSide, name: str, pool: CardPool) -> tuple[str, ...]:
    cards = [*side.hand, *side.deck, *side.grave]
    for placed in side.battle:
        cards += [placed.card, *placed.attached]
        if placed.sphere not in SPHERES:
            raise InputError(f"{name}: a sphere is one of {', '.join(SPHERES)}, not {placed.sphere!r}")
    if len(cards) > MAX_DECK:
        raise InputError(f"{name} has {len(cards)} cards, and the limit is {MAX_DECK}")
    if not (0 <= side.credits <= LIMIT and 0 <= side.reputation <= LIMIT):
        raise InputError(f"{name}: credits and reputation must be from 0 to {LIMIT}")
    for card in cards:
        if card not in pool:
            raise InputError(f"{name}: the card pool has no {card!r}")
    return tuple(sorted(cards))
