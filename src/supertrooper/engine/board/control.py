"""Who controls each card (rule 9.4). `derived` says when it is worked out."""

from supertrooper.engine.board import layers, names, query, traits
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.codes import CARRIED, CONTROL_LAYER
from supertrooper.engine.state.pieces import Unit
from supertrooper.engine.state.state import State


def assign(state: State) -> list[Unit]:
    """Give every card to its controller, and return those that have changed sides."""
    units = state.battle
    before = [unit.controller for unit in units]
    held: dict[int, int] = {}  # the stamp of the newest effect on each card that has one
    for unit in units:
        if not unit.definition.type & CARRIED:
            unit.controller = unit.side
            for effect in unit.lasting:
                if effect.instruction.layer == CONTROL_LAYER:
                    unit.controller, held[unit.id] = effect.seat, effect.stamp
    _follow_users(state)
    if state.features & CONTROL_LAYER:
        state.regroup()
        # A card is newer than its host, so in this order each is on its final side before it takes another.
        for source in reversed(state.special):
            if source.definition.features & CONTROL_LAYER and not source.definition.type & CARRIED:
                _take_host(state, source, held)
    changed = [unit for place, unit in enumerate(units) if unit.controller != before[place]]
    if changed:
        state.regroup()
    return changed


def _follow_users(state: State) -> None:
    for unit in state.battle:
        if unit.definition.type & CARRIED:
            if (user := state.units.get(unit.host)) is not None:
                unit.controller = user.controller
            elif state.players[unit.controller].left:
                unit.controller = unit.owner


def _take_host(state: State, source: Unit, held: dict[int, int]) -> None:
    host = state.units.get(source.host)
    if host is None or host.definition.type & CARRIED or not _holds(state, source):
        return
    traits.assign_identities(state, state.battle if state.setup.layers & codes.IDENTITY_LAYER else [host])
    if traits.keywords_of(state, host) & source.definition.immunity:
        return
    if layers.is_guarded(state, host, source.definition, source.controller):
        return
    changed = False
    for member in names.members(state, host) if source.marks & codes.CAME_TO_A_PAIR else [host]:
        if held.get(member.id, 0) < source.id:
            changed = changed or member.controller != source.controller
            member.controller, held[member.id] = source.controller, source.id
    if changed:
        _follow_users(state)
        state.regroup()


def _holds(state: State, source: Unit) -> bool:
    scope = layers.static_scope(source, CONTROL_LAYER)
    return any(
        static.instruction.layer == CONTROL_LAYER and query.holds(state, scope, static.condition)
        for static in source.definition.statics
    )
