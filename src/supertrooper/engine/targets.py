"""What may be named for a caster, a host or a target. One test both allows a name and checks it on resolving."""

from supertrooper.engine import codes, query
from supertrooper.engine.pieces import Item, Piece, Unit
from supertrooper.engine.program import Kind, Scope, Step
from supertrooper.engine.state import State


def allows(step: Step, kind: Kind, piece: Piece) -> bool:
    """The demands of the rules, beyond those of the step's selector."""
    if not isinstance(piece, Unit):
        return step.kind != "host"
    if step.kind == "caster":
        return piece.keywords & codes.MAGE != 0 and query.admits(kind, piece) and not piece.follows()
    if piece.keywords & (codes.CANT_BE_TARGETED | kind.immunity):
        return False
    return step.kind != "host" or kind.type != codes.GEAR or query.admits(kind, piece)


def candidates(state: State, scope: Scope, step: Step) -> list[Piece]:
    found = [piece for piece in query.select(state, scope, step.cards) if allows(step, scope.kind, piece)]
    if step.pair:
        return [piece for piece in found if any(are_pair(piece, other) for other in found)]
    return found


def are_pair(one: Piece, other: Piece) -> bool:
    return isinstance(one, Unit) and isinstance(other, Unit) and query.can_link(one, other)


def can_fill(state: State, scope: Scope, step: Step) -> bool:
    return step.up_to or len(candidates(state, scope, step)) >= step.count


def still_legal(state: State, scope: Scope, step: Step, ids: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([id for id in ids if _is_legal(state, scope, step, id)])


def _is_legal(state: State, scope: Scope, step: Step, id: int) -> bool:
    piece = query.find(state, id)
    if piece is None or not allows(step, scope.kind, piece):
        return False
    if isinstance(piece, Unit):
        return query.includes(state, scope, step.cards, piece)
    return query.matches(state, scope, step.cards, piece)


def place_of(piece: Piece) -> str:
    return "battle" if isinstance(piece, Unit) else "queue" if isinstance(piece, Item) else "grave"
