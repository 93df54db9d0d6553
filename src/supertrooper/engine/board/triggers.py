"""Notices when abilities trigger. They wait, and enter the Queue once the state has settled."""

from supertrooper.engine.board import query
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.program import AbilityScope, CompiledAbility
from supertrooper.engine.state.pieces import Item, Unit
from supertrooper.engine.state.state import State


def is_flooded(state: State) -> bool:
    """Whether enough triggers are waiting to end the game as a loop, so that more would only cost time."""
    return len(state.waiting) > state.setup.max_items


def fire(state: State, happening: int, subject: Unit, other: Unit | None = None, party: int = codes.NOBODY) -> None:
    """Something happened to a card, or a card did something to `other`. `party` is the player on the other side."""
    if not state.features & happening or is_flooded(state):
        return
    # Linked warriors act as one, but each is a card of its own as it leaves.
    partner = None if happening == codes.LEAVES else state.units.get(subject.partner)
    for source in state.special:
        if source.definition.features & happening and not source.stowed:
            for ability in source.definition.abilities:
                if ability.timing == happening:
                    scope = AbilityScope(source.controller, source.definition, source.id)
                    if query.includes(state, scope, ability.subject, subject) or (
                        partner is not None and query.includes(state, scope, ability.subject, partner)
                    ):
                        scope.subject, scope.concerned = subject.id, subject.controller
                        _name_opponent(
                            ability, scope, party if subject.controller == scope.seat else subject.controller
                        )
                        scope.other = 0 if other is None else other.id
                        if source.definition.type == codes.ZONE and query.zone_of(state, subject) is source:
                            scope.host = subject.id  # the combat may be over by the time this resolves
                        if query.holds(state, scope, ability.condition):
                            _trigger(state, source, ability, scope)


def fire_for_player(state: State, happening: int, seat: int) -> None:
    """A player's turn starts or ends, or they mine."""
    if not state.features & happening:
        return
    for source in state.special:
        if source.definition.features & happening and not source.stowed:
            for ability in source.definition.abilities:
                if ability.timing == happening and codes.concerns(ability.who, source.controller, seat):
                    scope = AbilityScope(source.controller, source.definition, source.id)
                    scope.concerned = seat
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


def follow(state: State, old_id: int, new_id: int) -> None:
    """Let the triggers about a card's leaving find it in its new place, as "moved"."""
    for item in state.waiting:
        timing, scope = item.ability.timing, item.scope
        if (timing & (codes.KILLED | codes.LEAVES) and scope.subject == old_id) or (
            timing == codes.KILLS and scope.other == old_id
        ):
            scope.moved = (new_id,)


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
        state.marked = True
    state.waiting += (Item(0, codes.TRIGGER, ability, scope),)
