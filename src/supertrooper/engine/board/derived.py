"""What is derived from the rest of the state and kept, and when it is worked out again.

Every decision reads each card's `controller`, `tags`, `affiliations` and `keywords`, so units keep them. Only this
module writes them, with `control` and `traits`, which say what they come to. Stats and prices are never kept. (`State`
has a few indexes too, such as each player's warriors, which its own methods keep right.)

Whatever changes the table says what happened, by one of the functions in the first half. That only notes what is now in
doubt. `refresh` then works it out, and is called at the moments that rule 9.3 lists:

    play/commit.py          a trigger has entered the Queue
    play/queue.py           an item has left the Queue to resolve
    effects/interpreter.py  before an ability goes on, and after each of its effects
    effects/moving.py       before a card arrives by an effect
    board/moves.py          before cards leave the battle
    board/triggers.py       before triggers are tested
    board/settle.py         whenever the state settles
    play/turn.py            before a turn's draw is worked out, and when what has just happened is forgotten
    play/leaving.py         a player has left

A card whose static ability has a condition is RESTLESS: anything may change its answer, so it is always in doubt. So
is the whole table during a combat, in a pool that has rules about a combatant's enemy or war zone.
"""

from supertrooper.engine.board import control, names, traits
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.codes import CONTROL_LAYER, KEPT_LAYERS, RESTLESS
from supertrooper.engine.state.log import note_card, note_pair
from supertrooper.engine.state.pieces import Combat, Lasting, Unit
from supertrooper.engine.state.state import State, remembering


def table_changed(state: State) -> None:
    """Anything may have changed."""
    state.all_in_doubt = True


def _doubt(state: State, unit: Unit | None) -> None:
    if unit is not None:
        state.in_doubt += (unit,)


def card_arrived(state: State, unit: Unit) -> None:
    definition = unit.definition
    if definition.features & KEPT_LAYERS:
        table_changed(state)
    if definition.local_layers or state.features & KEPT_LAYERS:
        _doubt(state, unit)
    if unit.host:
        _doubt(state, state.units[unit.host])
    if definition.keywords & codes.UNIQUE:
        state.untidy = True


def card_left(state: State, unit: Unit) -> None:
    if unit.definition.features & (KEPT_LAYERS | codes.IS_ZONE):
        table_changed(state)
    _doubt(state, state.units.get(unit.host))
    if unit.attached or state.features & codes.NEEDS_CASTER:
        state.untidy = True


def combat_changed(state: State, combat: Combat) -> None:
    """A combat began or ended, or its defender has gone into a war zone."""
    if state.setup.compiled.combat_matters:
        table_changed(state)
    elif combat.attacker_zone or combat.defender_zone:
        _doubt(state, state.units.get(combat.attacker))
        _doubt(state, state.units.get(combat.defender))


def effect_began_or_ended(state: State, effect: Lasting, unit: Unit) -> None:
    if effect.instruction.layer == CONTROL_LAYER:
        table_changed(state)
    elif effect.instruction.layer & KEPT_LAYERS:
        _doubt(state, unit)


def trust_nothing(state: State) -> None:
    """The table has been changed from outside the rules: it was set up, or a player has left."""
    table_changed(state)
    state.untidy = True


def take_untidiness(state: State) -> bool:
    """Whether a card may have lost its host, its caster, its right to its sphere or its uniqueness since last asked."""
    untidy, state.untidy = state.untidy, False
    return untidy


def refresh(state: State) -> None:
    """Work out whatever is in doubt."""
    if state.combat is not None and state.setup.compiled.combat_matters:
        table_changed(state)
    elif state.features & RESTLESS:
        for source in state.special:
            if source.definition.features & RESTLESS:
                if source.definition.features & KEPT_LAYERS:
                    table_changed(state)
                    break
                _doubt(state, source)
                _doubt(state, state.units.get(source.host))
    if state.all_in_doubt:
        _refresh_all(state)
    elif state.in_doubt:
        units: list[Unit] = []
        for unit in state.in_doubt:
            if unit.id in state.units:
                units += names.members(state, unit)
        state.in_doubt = ()
        _refresh_traits(state, units)


def _refresh_all(state: State) -> None:
    state.all_in_doubt, state.in_doubt = False, ()
    changed_sides = control.assign(state)
    for unit in changed_sides:
        note_card(state, "control", unit)
    for unit in changed_sides:
        if unit.partner and state.units[unit.partner].controller != unit.controller:
            unlink(state, unit)
    if state.all_in_doubt:  # a link has broken
        _refresh_all(state)
    else:
        with remembering(state):
            _refresh_traits(state, state.battle)


def _refresh_traits(state: State, units: list[Unit]) -> None:
    traits.assign_identities(state, units)
    for unit in units:
        keywords = traits.keywords_of(state, unit)
        if keywords != unit.keywords:
            unit.keywords = keywords
            state.untidy = state.untidy or unit.sphere != codes.GROUND


def unlink(state: State, unit: Unit) -> None:
    elder = names.elder(state, unit)
    note_pair(state, "unlink", elder, state.units[elder.partner])
    for id in state.attached_to(unit):
        state.units[id].marks &= ~codes.CAME_TO_A_PAIR
    for member in names.members(state, unit):
        member.partner = 0
    table_changed(state)
