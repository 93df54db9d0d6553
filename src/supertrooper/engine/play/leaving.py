"""A player leaves the game, which may happen at any question (rule 7.6)."""

from supertrooper.engine.board import combat, derived, lasting, moves
from supertrooper.engine.board.settle import end, settle
from supertrooper.engine.compiled import codes
from supertrooper.engine.effects import interpreter
from supertrooper.engine.state.log import note, note_card
from supertrooper.engine.state.pieces import Item
from supertrooper.engine.state.state import Player, State


def leave(state: State, player: Player, reason: str) -> None:
    player.left = reason
    state.leavers += (player.seat,)
    state.cause = None
    if len(state.players) > 2:  # at two seats the game ends with the table as it stands
        note(state, "leave", seat=player.seat, detail=reason)
        _end_their_business(state, player.seat)
        _remove_their_cards(state, player)
        _return_what_they_hold(state, player.seat)
    others = state.opponents(player.seat)
    if len(others) == 1:
        end(state, others[0].seat, reason)
    elif state.frame is None:
        settle(state)


def _end_their_business(state: State, seat: int) -> None:
    """Their items, their combat and their turn. A window whose subject goes gives way to a new one."""
    if state.frame is not None and state.frame.item.owner == seat:
        _drop(state, state.frame.item)
        interpreter.abandon(state, state.frame)
    if state.queue and state.queue[-1].owner == seat:
        state.passes = 0
    for item in state.queue:
        if item.owner == seat:
            _drop(state, item)
    state.queue = tuple([item for item in state.queue if item.owner != seat])
    state.waiting = tuple([item for item in state.waiting if item.owner != seat])
    if state.combat is not None and seat in (state.combat.item.owner, state.combat.defending):
        combat.finish(state, "cancelled")
        if not state.queue:
            state.passes = 0
    if state.active == seat:
        state.actions = state.attacks = 0
        if state.phase < codes.END_WINDOW:
            state.phase = codes.END_WINDOW
            state.passes = state.passes if state.queue else 0


def _drop(state: State, item: Item) -> None:
    if item.what == codes.CARD:
        moves.put(state, item, "queue", "removed", "left")
    else:
        note_card(state, "cancel", item, codes.ITEMS[item.what])


def _remove_their_cards(state: State, player: Player) -> None:
    """Public cards are removed from the game. The hand and the deck just go, since nobody may learn what they held."""
    units = [unit for unit in state.battle if unit.owner == player.seat]
    for unit in units:
        if unit.partner and state.units[unit.partner].owner != player.seat:
            derived.unlink(state, unit)
    moves.remove_from_battle(state, [moves.Exit(unit, "removed", "left") for unit in units])
    for piece in player.grave:
        moves.put(state, piece, "grave", "removed", "left")
    player.grave, player.hand, player.deck = (), [], []
    state.facts = tuple([fact for fact in state.facts if fact.seat != player.seat])


def _return_what_they_hold(state: State, seat: int) -> None:
    lasting.expire(state, codes.ANY_DURATION, seat)
    for unit in state.battle:
        if unit.side == seat:
            unit.side = unit.owner
    derived.trust_nothing(state)
    derived.refresh(state)
