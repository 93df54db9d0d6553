"""Gear limits: what a warrior may use at once, and the choice of what it does use."""

from typing import Final

from supertrooper.engine.board import derived, names, traits, triggers
from supertrooper.engine.compiled import codes, options
from supertrooper.engine.compiled.codes import TWO_HANDED, WEAPON
from supertrooper.engine.state.log import note_pair
from supertrooper.engine.state.pieces import Unit
from supertrooper.engine.state.state import State
from supertrooper.model import Option

_HANDS: Final = WEAPON | TWO_HANDED


def _carried(state: State, warrior: Unit) -> list[Unit]:
    return [state.units[id] for id in warrior.attached if state.units[id].definition.slot]


def _fits(piece: Unit, in_use: list[Unit]) -> bool:
    slot = piece.definition.slot
    if not slot & _HANDS:
        return not any(other.definition.slot == slot for other in in_use)
    held = [other.definition.slot for other in in_use if other.definition.slot & _HANDS]
    return not held or (slot == WEAPON and held == [WEAPON])


def receive(state: State, warrior: Unit, piece: Unit) -> None:
    """Gear that arrives over the limit waits, stowed, for its controller's choice."""
    if not _fits(piece, [other for other in _carried(state, warrior) if other is not piece and not other.stowed]):
        piece.stowed = True
        if piece.definition.features & codes.ARRIVES:
            piece.marks |= codes.AWAITS_ARRIVAL
        note_pair(state, "stow", piece, warrior)
        reconsider(state, warrior)


def reconsider(state: State, warrior: Unit) -> None:
    for id in warrior.attached:
        if state.units[id].stowed and warrior.id not in state.regear:
            state.regear += (warrior.id,)


def _contested(state: State, warrior: Unit) -> list[Unit]:
    """The gear of each limit under which something is stowed."""
    carried = _carried(state, warrior)
    slots = 0
    for piece in carried:
        if piece.stowed:
            slots |= _HANDS if piece.definition.slot & _HANDS else piece.definition.slot
    return [piece for piece in carried if piece.definition.slot & slots]


def _locked(state: State, warrior: Unit, contested: list[Unit]) -> list[Unit]:
    """The gear that keeps a combatant in its sphere, found by stowing each piece in turn."""
    locked: list[Unit] = []
    if warrior.sphere != codes.GROUND and names.in_combat(state, warrior):
        in_use = [piece for piece in contested if not piece.stowed]
        for piece in reversed(in_use):
            piece.stowed = True
            if not traits.keywords_of(state, warrior) & codes.SPHERE_NEEDS[warrior.sphere]:
                piece.stowed = False
                locked.append(piece)
        for piece in in_use:
            piece.stowed = False
    return locked


def _chosen(state: State, warrior: Unit, contested: list[Unit], picks: tuple[Option, ...]) -> list[Unit]:
    return _locked(state, warrior, contested) + [state.units[pick.target] for pick in picks if pick.target]


def _fitting(contested: list[Unit], chosen: list[Unit]) -> list[Unit]:
    return [piece for piece in contested if piece not in chosen and _fits(piece, chosen)]


def ask(state: State) -> bool:
    """Ask for the next piece that the first waiting warrior uses. False if there is nothing to choose."""
    warrior = state.units.get(state.regear[0])
    if warrior is not None:
        contested = _contested(state, warrior)
        chosen = _chosen(state, warrior, contested, state.picks)
        offered: list[Option] = []
        for piece in _fitting(contested, chosen):
            last = not _fitting(contested, [*chosen, piece])
            offered.append(options.naming("gear", piece.definition.card, piece.id, piece.controller, "battle", last))
        if offered:
            state.ask(warrior.controller, "gear", [*offered, options.DONE], warrior.definition.card)
            return True
        _end_arrivals(state, contested)
    state.regear = state.regear[1:]
    return False


def choose(state: State, picks: tuple[Option, ...]) -> None:
    warrior = state.units[state.regear[0]]
    state.regear = state.regear[1:]
    contested = _contested(state, warrior)
    chosen = _chosen(state, warrior, contested, picks)
    for piece in contested:
        if piece.stowed == (piece in chosen):
            piece.stowed = not piece.stowed
            derived.table_changed(state)
            note_pair(state, "stow" if piece.stowed else "use", piece, warrior)
    _end_arrivals(state, contested)


def _end_arrivals(state: State, contested: list[Unit]) -> None:
    """Gear that arrived stowed has its arrival ability if the choice that followed has put it in use."""
    for piece in contested:
        if piece.marks & codes.AWAITS_ARRIVAL:
            piece.marks &= ~codes.AWAITS_ARRIVAL
            triggers.fire_own_arrival(state, piece)
