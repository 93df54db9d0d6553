"""The cards and players that an effect really reaches."""

from supertrooper.engine.board import names, query
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.program import AbilityScope
from supertrooper.engine.compiled.terms import Selector
from supertrooper.engine.state.pieces import Piece, Unit
from supertrooper.engine.state.state import Player, State


def pieces(state: State, scope: AbilityScope, cards: Selector) -> list[Piece]:
    """The public cards that a selector means, less those that are immune to this ability's card."""
    immunity = scope.definition.immunity
    return [
        piece
        for piece in query.select(state, scope, cards)
        if not (isinstance(piece, Unit) and piece.keywords & immunity and not piece.is_or_joins(scope.source))
    ]


def units(state: State, scope: AbilityScope, cards: Selector) -> list[Unit]:
    return [piece for piece in pieces(state, scope, cards) if isinstance(piece, Unit)]


def warriors(state: State, scope: AbilityScope, cards: Selector) -> list[Unit]:
    return [unit for unit in units(state, scope, cards) if unit.definition.type == codes.WARRIOR]


def players(state: State, scope: AbilityScope, who: int) -> list[Player]:
    """The players meant, the active one first."""
    if who == codes.YOU:
        return [state.players[scope.seat]]
    if who == codes.OPPONENT:
        return names.opponents_meant(state, scope)
    return [each for each in state.in_turn_from(state.active) if who == codes.EVERYONE or each.seat == scope.concerned]
