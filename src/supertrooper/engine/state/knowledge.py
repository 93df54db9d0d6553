"""Which hidden cards each viewer can still place.

A hand is known as a bag of definitions, never as particular copies, so which copy is played tells nobody anything.
"""

from supertrooper.engine.compiled.codes import SPECTATOR
from supertrooper.engine.compiled.program import CompiledCard
from supertrooper.engine.state.pieces import IN_HAND, Fact
from supertrooper.engine.state.state import State


def learn(state: State, viewers: int, seat: int, position: int, definition: CompiledCard) -> None:
    seats = len(state.players)
    for place in range(seats + 1):
        viewer = place if place < seats else SPECTATOR
        if viewers >> viewer & 1 and (position != IN_HAND or viewer != seat):
            state.facts += (Fact(viewer, seat, position, definition),)


def forget(state: State, viewers: int, seat: int, low: int, high: int) -> None:
    """The viewers forget the seat's cards from position `low` up to, but not including, `high`."""
    state.facts = tuple(
        [
            fact
            for fact in state.facts
            if not (viewers >> fact.viewer & 1 and fact.seat == seat and low <= fact.position < high)
        ]
    )


def left_hand(state: State, seat: int, definition: CompiledCard, seen: int) -> None:
    """Those who saw which card left know one copy fewer; the rest can no longer be sure of any."""
    if not state.facts:
        return
    kept: list[Fact] = []
    pending = seen
    for fact in state.facts:
        if fact.seat != seat or fact.position != IN_HAND:
            kept.append(fact)
        elif fact.definition is definition and pending >> fact.viewer & 1:
            pending &= ~(1 << fact.viewer)
        elif seen >> fact.viewer & 1:
            kept.append(fact)
    state.facts = tuple(kept)


def left_deck(state: State, seat: int, position: int) -> int:
    """Close the gap in a deck, and return the viewers who knew the card that was there."""
    knew, affected = 0, False
    for fact in state.facts:
        if fact.seat == seat and fact.position >= position:
            affected = True
            if fact.position == position:
                knew |= 1 << fact.viewer
    if affected:
        forget(state, knew, seat, position, position + 1)
        shift(state, seat, position, -1)
    return knew


def shift(state: State, seat: int, low: int, by: int) -> None:
    """The deck's cards from position `low` up have moved by so many places."""
    state.facts = tuple(
        [
            Fact(fact.viewer, seat, fact.position + by, fact.definition)
            if fact.seat == seat and fact.position >= low
            else fact
            for fact in state.facts
        ]
    )
