"""What happens between one thing and the next (rule 3.7): the state settles, a win is checked, triggers line up."""

from supertrooper.engine.board import derived, moves, triggers
from supertrooper.engine.compiled import codes
from supertrooper.engine.state.log import note
from supertrooper.engine.state.pieces import Unit
from supertrooper.engine.state.state import Player, State
from supertrooper.model import Result


def settle(state: State) -> None:
    state.cause = None
    derived.refresh(state)
    while derived.take_untidiness(state):
        _tidy(state)
        derived.refresh(state)
    for player in state.players:
        if player.reputation >= state.setup.goal and not player.left:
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
    for unit in state.battle:
        if not moves.can_be_in(unit, unit.sphere):
            moves.move_to_sphere(state, unit, codes.GROUND)
        anchor = unit.host or unit.caster
        if anchor and anchor not in state.units:
            orphans.append(unit)
        elif unit.definition.keywords & codes.UNIQUE:
            if unit.definition.index in unique:
                doubles.append(unit)
            unique.add(unit.definition.index)
    moves.depart(state, [moves.Exit(unit, "grave", "orphaned") for unit in orphans])
    moves.depart(state, [moves.Exit(unit, "grave", "destroyed") for unit in doubles])


def end_on_reputation(state: State, reason: str) -> None:
    """End the game: the highest reputation wins, and a tie is a draw."""
    playing = state.in_turn_from(0)
    best = max(player.reputation for player in playing)
    leaders = [player.seat for player in playing if player.reputation == best]
    end(state, leaders[0] if len(leaders) == 1 else None, reason)


def _merit(state: State, player: Player, winner: int | None, all_draw: bool) -> tuple[int, int]:
    if player.left:
        return 0, state.leavers.index(player.seat)
    return 2 if player.seat == winner else 1, 0 if all_draw else player.reputation


def end(state: State, winner: int | None, reason: str, all_draw: bool = False) -> None:
    """End the game. The winner is placed first, then those who still play by reputation, and then those who left."""
    players = state.players
    merits = [_merit(state, player, winner, all_draw) for player in players]
    state.result = Result(
        winner=winner,
        reason=reason,
        turns=state.turn,
        reputation=tuple([player.reputation for player in players]),
        places=tuple([1 + len([other for other in merits if other > merit]) for merit in merits]),
    )
    state.options = state.picks = state.path = ()
    state.cause = None
    note(state, "end", seat=winner, detail=reason, after=len(players) if len(players) > 2 else None)
