"""The start and end of each turn."""

from typing import Final

from supertrooper.engine.board import derived, lasting, layers, moves, triggers
from supertrooper.engine.board.settle import end_on_reputation, settle
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.instructions import Drawing
from supertrooper.engine.state.log import note_amount
from supertrooper.engine.state.state import Player, State

ORDINARY_ACTIONS: Final = 2
ATTACK_ACTIONS: Final = 1


def begin(state: State, seat: int) -> None:
    player = state.players[seat]
    state.turn += 1
    state.active, state.phase, state.entries = seat, codes.START, 0
    state.attacked = state.recycled = False
    state.actions = ORDINARY_ACTIONS + player.next_actions
    state.attacks = ATTACK_ACTIONS + player.next_attacks
    player.next_actions = player.next_attacks = 0
    note_amount(state, "turn", seat, None, state.turn, None)
    lasting.expire(state, codes.UNTIL_NEXT_TURN, seat)
    if state.turn > 1:
        moves.draw(state, player, _cards_to_draw(state, player))
    settle(state)
    if state.features & codes.TURN_START and state.result is None:
        triggers.fire_for_player(state, codes.TURN_START, seat)
        settle(state)


def _cards_to_draw(state: State, player: Player) -> int:
    hand_size, more = state.setup.hand_size, 0
    if state.setup.layers & codes.DRAWING_LAYER:
        derived.refresh(state)
        for effect in layers.on_player(state, player.seat, codes.DRAWING_LAYER):
            if isinstance(effect.instruction, Drawing) and effect.instruction.kind == "hand_size":
                hand_size += effect.numbers[0]
            else:
                more += effect.numbers[0]
    return max(1, hand_size - len(player.hand)) + more


def forget_recent(state: State) -> None:
    """A window with an empty Queue has closed, so nothing has "just" happened any more."""
    if state.recent:
        state.recent = ()
        derived.refresh(state)


def close_window(state: State) -> None:
    forget_recent(state)
    state.phase = codes.END_TRIGGERS
    if state.features & codes.TURN_END:
        triggers.fire_for_player(state, codes.TURN_END, state.active)
        settle(state)


def finish(state: State) -> None:
    moves.add_credits(state, state.players[state.active], state.actions + state.attacks, "unused")
    state.actions = state.attacks = 0
    if state.turn >= state.setup.max_turns:
        end_on_reputation(state, "turn_limit")
        return
    lasting.expire(state, codes.FOR_TURN)
    for unit in state.battle:
        unit.used = unit.shields = unit.free_attacks = 0
        unit.marks &= ~codes.HAS_ATTACKED
    state.ordered = ()
    begin(state, state.opponents(state.active)[0].seat)
