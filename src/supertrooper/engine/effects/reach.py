"""The cards and players that an effect really reaches."""

from supertrooper.engine.board import layers, names, query
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.program import AbilityScope
from supertrooper.engine.compiled.terms import Selector
from supertrooper.engine.state.pieces import Piece, Unit
from supertrooper.engine.state.state import Player, State


def pieces(state: State, scope: AbilityScope, cards: Selector) -> list[Piece]:
    """The public cards that a selector means, less those that are immune to this ability's card."""
    found = query.select(state, scope, cards)
    return [piece for piece in found if not (isinstance(piece, Unit) and layers.is_immune(state, piece, scope))]


def units(state: State, scope: AbilityScope, cards: Selector) -> list[Unit]:
    return [piece for piece in pieces(state, scope, cards) if isinstance(piece, Unit)]


def warriors(state: State, scope: AbilityScope, cards: Selector) -> list[Unit]:
    return [unit for unit in units(state, scope, cards) if unit.definition.type == codes.WARRIOR]


def oldest_first(found: list[Piece]) -> list[Piece]:
    """For effects that take "the first": a search goes seat by seat, and a seat's number must decide nothing."""
    return sorted(found, key=_age)


def _age(piece: Piece) -> int:
    return piece.id


def in_order(state: State, scope: AbilityScope, cards: Selector) -> list[Piece]:
    """The public cards that it reaches: as they were named, or oldest first."""
    found = pieces(state, scope, cards)
    return found if cards.which > codes.OTHERS else oldest_first(found)


def players(state: State, scope: AbilityScope, who: int) -> list[Player]:
    """The players meant, less those who are immune to this ability's card."""
    return [player for player in meant(state, scope, who) if not layers.is_player_immune(state, player.seat, scope)]


def meant(state: State, scope: AbilityScope, who: int) -> list[Player]:
    """The players meant, the active one first."""
    if who == codes.YOU:
        return [state.players[scope.seat]]
    if who == codes.OPPONENT:
        return names.opponents_meant(state, scope)
    return [each for each in state.in_turn_from(state.active) if who == codes.EVERYONE or each.seat == scope.concerned]
