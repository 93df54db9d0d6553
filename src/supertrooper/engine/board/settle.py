"""What happens between one thing and the next (rule 3.7): the state settles, a win is checked, triggers line up."""

from supertrooper.engine.board import layers, moves, triggers
from supertrooper.engine.compiled import codes
from supertrooper.engine.state.log import note
from supertrooper.engine.state.pieces import Unit
from supertrooper.engine.state.state import State
from supertrooper.model import Result


def settle(state: State) -> None:
    state.cause = None
    if state.stale or state.features & codes.RESTLESS:
        layers.refresh(state)
    while state.unsettled:
        state.unsettled = False
        _tidy(state)
        layers.refresh(state)
    if state.goal_in_reach:
        state.goal_in_reach = False
        if any(player.reputation >= state.setup.goal for player in state.players):
            end_on_reputation(state, "reputation")
            return
    if state.features & codes.BECOMES_TRUE:
        triggers.watch_conditions(state)
    if len(state.waiting) > 1:
        triggers.put_in_order(state)


def _tidy(state: State) -> None:
    orphans: list[Unit] = []
    doubles: list[Unit] = []
    unique: set[int] = set()
    for unit in state.units.values():
        if not moves.can_be_in(unit, unit.sphere):
            moves.move_to_sphere(state, unit, codes.GROUND)
        anchor = unit.host or unit.caster
        if anchor and anchor not in state.units:
            orphans.append(unit)
        elif unit.definition.keywords & codes.UNIQUE:
            if unit.definition.index in unique:
                doubles.append(unit)
            unique.add(unit.definition.index)
    if orphans:
        moves.depart(state, orphans, "grave", "orphaned")
    if doubles:
        moves.depart(state, doubles, "grave", "destroyed")


def end_on_reputation(state: State, reason: str) -> None:
    """End the game: the highest reputation wins, and a tie is a draw."""
    best = max(player.reputation for player in state.players)
    leaders = [player.seat for player in state.players if player.reputation == best]
    end(state, leaders[0] if len(leaders) == 1 else None, reason)


def end(state: State, winner: int | None, reason: str) -> None:
    reputation = tuple([player.reputation for player in state.players])
    state.result = Result(winner=winner, reason=reason, turns=state.turn, reputation=reputation)
    state.options = state.picks = state.path = ()
    state.cause = None
    note(state, "end", seat=winner, detail=reason)
