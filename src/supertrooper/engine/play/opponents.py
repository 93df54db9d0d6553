"""Which opponent an ability means by "the opponent" (rule 7.5), and whether its player must be asked."""

from supertrooper.engine.compiled import options
from supertrooper.engine.compiled.codes import NOBODY
from supertrooper.engine.compiled.program import AbilityScope, CompiledAbility
from supertrooper.engine.effects.offers import Picks
from supertrooper.engine.state.state import State
from supertrooper.model import Option


def _named_by(pick: Option, seat: int) -> int:
    if pick.seat is not None and pick.seat != seat and pick.kind in ("host", "target", "opponent"):
        return pick.seat
    return NOBODY


def named(state: State, seat: int, by_trigger: int, picks: Picks) -> int:
    """The opponent that the picks name; else the other party of the trigger, or of the player's combat; else NOBODY."""
    for pick in picks:
        if (opponent := _named_by(pick, seat)) != NOBODY:
            return opponent
    combat = state.combat
    if by_trigger != NOBODY or combat is None:
        return by_trigger
    if seat == combat.item.owner:
        return combat.defending
    return combat.item.owner if seat == combat.defending else NOBODY


def is_open(state: State, seat: int, ability: CompiledAbility, by_trigger: int, picks: Picks) -> bool:
    """Whether the ability needs one of several opponents, and nothing so far says which."""
    return ability.needs_opponent and len(state.opponents(seat)) > 1 and named(state, seat, by_trigger, picks) == NOBODY


def first_step(state: State, seat: int, ability: CompiledAbility, option: Option) -> Option:
    """The option that plays or activates an ability, left unfinished if an opponent must be asked for."""
    if ability.needs_opponent and option.commits and is_open(state, seat, ability, NOBODY, ()):
        return options.unfinished(option)
    return option


def leave_open(offered: list[Option], seat: int) -> list[Option]:
    """The options of a step, with those that name no opponent left unfinished."""
    return [each if _named_by(each, seat) != NOBODY else options.unfinished(each) for each in offered]


def ask(state: State, scope: AbilityScope) -> None:
    offered = [options.OPPONENT[player.seat] for player in state.opponents(scope.seat)]
    state.ask(scope.seat, "opponent", offered, scope.definition.card)
