"""Notices when abilities trigger. They wait, and enter the Queue once the state has settled."""

from supertrooper.engine.board import derived, names, query, recent
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.program import AbilityScope, CompiledAbility
from supertrooper.engine.state.pieces import Item, Unit
from supertrooper.engine.state.state import State


def is_flooded(state: State) -> bool:
    """Whether enough triggers are waiting to end the game as a loop, so that more would only cost time."""
    return len(state.waiting) > state.setup.max_items


def _listeners(state: State, happening: int) -> list[Unit]:
    if is_flooded(state):
        return []
    derived.refresh(state)
    return [source for source in state.special if source.definition.features & happening and not source.stowed]


def fire(state: State, happening: int, subject: Unit, other: Unit | None = None, party: int = codes.NOBODY) -> None:
    """Something happened to a card or pair, or it did something to `other`. `party` is the player on the other side."""
    if state.setup.compiled.recent & happening:
        recent.remember(state, happening, subject)
    if state.features & happening:
        for source in _listeners(state, happening):
            _tell(state, source, happening, subject, other, party)


def fire_own_arrival(state: State, gear: Unit) -> None:
    """Gear that was stowed as it arrived has been put in use. The other cards saw it come."""
    if gear in _listeners(state, codes.ARRIVES):
        _tell(state, gear, codes.ARRIVES, gear, None, codes.NOBODY)


def _tell(state: State, source: Unit, happening: int, subject: Unit, other: Unit | None, party: int) -> None:
    for ability in source.definition.abilities:
        if not ability.timing & happening:
            continue
        scope = AbilityScope(source.controller, source.definition, source.id)
        if not query.includes(state, scope, ability.subject, subject):
            continue
        scope.subject, scope.concerned = subject.id, subject.controller
        _name_opponent(ability, scope, party if subject.controller == scope.seat else subject.controller)
        if other is not None:
            scope.other = codes.WHOEVER_DEFENDS if happening == codes.ATTACKS else other.id
        if source.definition.type == codes.ZONE and names.zone_of(state, subject) is source:
            scope.host = subject.id  # the combat may be over by the time this resolves
        if query.holds(state, scope, ability.condition):
            # These are ids in the battle, until `follow` is told where the cards went.
            if happening & (codes.KILLED | codes.LEAVES):
                scope.moved = (source.id,) if ability.subject.which == codes.SELF else _ids(subject)
            elif happening == codes.KILLS and other is not None:
                scope.moved = _ids(other)
            _trigger(state, source, ability, scope)


def _ids(unit: Unit) -> tuple[int, ...]:
    return (min(unit.id, unit.partner), max(unit.id, unit.partner)) if unit.partner else (unit.id,)


def follow(state: State, new_ids: dict[int, int]) -> None:
    """Let the triggers about cards' leaving find them in their new places, as "moved". A hidden card's new id is 0."""
    if state.recent:
        recent.follow(state, new_ids)
    for item in state.waiting:
        if item.scope.moved:
            item.scope.moved = tuple([new_ids.get(id, id) for id in item.scope.moved if new_ids.get(id, id)])


def fire_for_player(state: State, happening: int, seat: int) -> None:
    """A player's turn starts or ends, or they mine."""
    if not state.features & happening:
        return
    for source in _listeners(state, happening):
        for ability in source.definition.abilities:
            if ability.timing & happening and codes.concerns(ability.who, source.controller, seat):
                scope = AbilityScope(source.controller, source.definition, source.id)
                scope.concerned = codes.NOBODY  # there is no subject
                _name_opponent(ability, scope, seat)
                if query.holds(state, scope, ability.condition):
                    _trigger(state, source, ability, scope)


def watch_conditions(state: State) -> None:
    """Trigger the abilities whose condition has turned from false to true."""
    for source in state.special:
        if source.definition.features & codes.BECOMES_TRUE:
            for ability in source.definition.abilities:
                if ability.timing == codes.BECOMES_TRUE:
                    scope, bit = AbilityScope(source.controller, source.definition, source.id), 1 << ability.index
                    if source.stowed or not query.holds(state, scope, ability.condition):
                        source.latched &= ~bit
                    elif not source.latched & bit:
                        source.latched |= bit
                        _trigger(state, source, ability, scope)


def put_in_order(state: State) -> None:
    """From the active player round the table, and each player's oldest source first."""
    active, seats = state.active, len(state.players)
    state.waiting = tuple(sorted(state.waiting, key=lambda item: ((item.owner - active) % seats, item.scope.source)))


def _name_opponent(ability: CompiledAbility, scope: AbilityScope, seat: int) -> None:
    if ability.reads_opponent and seat != scope.seat:
        scope.opponent = seat


def _trigger(state: State, source: Unit, ability: CompiledAbility, scope: AbilityScope) -> None:
    if ability.once:
        if source.used >> ability.index & 1:
            return
        source.used |= 1 << ability.index
    state.waiting += (Item(0, codes.TRIGGER, ability, scope),)
