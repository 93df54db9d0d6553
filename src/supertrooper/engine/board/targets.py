"""What may be named for a caster, a host or a target. One test both allows a name and checks it on resolving."""

from typing import Final

from supertrooper.engine.board import layers, names, query
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.program import AbilityScope, Step
from supertrooper.engine.state.pieces import Piece, Unit
from supertrooper.engine.state.state import State

_FEW: Final = 12  # with more cards than this that have abilities, stats are read through `select`, which remembers
_BANS: Final = {"host": "cant_attach", "caster": "cant_cast"}


def allows(state: State, scope: AbilityScope, step: Step, unit: Unit) -> bool:
    """The demands of the rules on a card in the battle, beyond those of the step's selector."""
    if unit.keywords & (step.required | step.forbidden) != step.required:
        return False
    if step.aims and state.setup.layers & codes.IMMUNITY_LAYER and layers.is_immune(state, unit, scope):
        return False
    is_kin = step.affiliations == 0 or step.affiliations & unit.affiliations != 0
    if not state.setup.layers & codes.CARD_RULE_LAYER:
        return is_kin
    if step.kind in _BANS and layers.has_rule(state, unit, _BANS[step.kind], scope.definition, scope.seat):
        return False
    return is_kin or layers.has_rule(state, unit, "may_use", scope.definition, scope.seat)


def candidates(state: State, scope: AbilityScope, step: Step) -> list[Piece]:
    found: list[Piece] = []
    for piece in query.select(state, scope, step.cards):
        if allows(state, scope, step, piece) if isinstance(piece, Unit) else step.kind != "host":
            found.append(piece)
    if step.pair:
        return [piece for piece in found if any(are_pair(piece, other) for other in found)]
    if step.kind == "host":  # each member of a pair has its own gear limits
        return [member for piece in found if isinstance(piece, Unit) for member in names.members(state, piece)]
    return found


def are_pair(one: Piece, other: Piece) -> bool:
    return isinstance(one, Unit) and isinstance(other, Unit) and names.can_link(one, other)


def can_fill(state: State, scope: AbilityScope, step: Step) -> bool:
    if step.up_to:
        return True
    cards = step.cards
    if step.count > 1 or not cards.among_warriors or (cards.stats and len(state.special) > _FEW):
        return len(candidates(state, scope, step)) >= step.count
    # Much the commonest case, and asked of most cards at every decision: stop at the first warrior that will do.
    for player in state.players:
        if codes.concerns(cards.owner, scope.seat, player.seat):
            for warrior in player.warriors:
                if allows(state, scope, step, warrior) and (cards.plain or query.matches(state, scope, cards, warrior)):
                    return True
    return False


def still_legal(state: State, scope: AbilityScope, step: Step, ids: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([id for id in ids if is_legal(state, scope, step, id)])


def is_legal(state: State, scope: AbilityScope, step: Step, id: int) -> bool:
    piece = names.find(state, id)
    if isinstance(piece, Unit):
        return allows(state, scope, step, piece) and query.includes(state, scope, step.cards, piece)
    return piece is not None and query.matches(state, scope, step.cards, piece)
