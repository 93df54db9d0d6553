"""What has just happened to cards, for the filter "just". Only what some card of the pool asks about is remembered."""

from supertrooper.engine.board import names
from supertrooper.engine.compiled import codes
from supertrooper.engine.state.pieces import Piece, Unit
from supertrooper.engine.state.state import State


def remember(state: State, happening: int, unit: Unit) -> None:
    for member in names.members(state, unit):
        state.recent += ((member.id, happening),)


def follow(state: State, new_ids: dict[int, int]) -> None:
    """A death or a departure is remembered of the card in its new place."""
    state.recent = tuple(
        [
            (new_ids.get(id, id) if happening & (codes.KILLED | codes.LEAVES) else id, happening)
            for id, happening in state.recent
        ]
    )


def has_happened(state: State, happenings: int, piece: Piece) -> bool:
    for id, happening in state.recent:
        if happening & happenings and (piece.is_or_joins(id) if isinstance(piece, Unit) else id and piece.id == id):
            return True
    return False


def is_worth_a_window(state: State) -> bool:
    """Whether any card that it remembers is still there to be answered."""
    return any(names.find(state, id) is not None for id, _ in state.recent)
