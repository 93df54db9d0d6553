"""Notices when abilities trigger. They wait, and enter the Queue once the state has settled."""

from supertrooper.engine.board import query
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.program import Power, Scope
from supertrooper.engine.state.pieces import Item, Unit
from supertrooper.engine.state.state import State


def is_flooded(state: State) -> bool:
    """Whether enough triggers are waiting to end the game as a loop, so that more would only cost time."""
    return len(state.waiting) > state.setup.max_items


def fire(state: State, happening: int, subject: Unit, other: Unit | None = None) -> None:
    """Something happened to a card, or a card did something to `other`."""
    if not state.features & happening or is_flooded(state):
        return
    # Linked warriors act as one, but each is a card of its own as it leaves.
    partner = None if happening == codes.LEAVES else state.units.get(subject.partner)
    for source in state.special:
        if source.kind.features & happening and not source.stowed:
            for power in source.kind.powers:
                if power.timing == happening:
                    scope = Scope(source.controller, source.kind, source.id)
                    if query.includes(state, scope, power.subject, subject) or (
                        partner is not None and query.includes(state, scope, power.subject, partner)
                    ):
                        scope.subject, scope.concerned = subject.id, subject.controller
                        scope.other = 0 if other is None else other.id
                        if source.kind.type == codes.ZONE and query.zone_of(state, subject) is source:
                            scope.host = subject.id  # the combat may be over by the time this resolves
                        if query.holds(state, scope, power.condition):
                            _trigger(state, source, power, scope)


def fire_for_player(state: State, happening: int, seat: int) -> None:
    """A player's turn starts or ends, or they mine."""
    if not state.features & happening:
        return
    for source in state.special:
        if source.kind.features & happening and not source.stowed:
            for power in source.kind.powers:
                if power.timing == happening and codes.concerns(power.who, source.controller, seat):
                    scope = Scope(source.controller, source.kind, source.id)
                    scope.concerned = seat
                    if query.holds(state, scope, power.condition):
                        _trigger(state, source, power, scope)


def watch_conditions(state: State) -> None:
    """Trigger the abilities whose condition has turned from false to true."""
    for source in state.special:
        if source.kind.features & codes.BECOMES_TRUE:
            for power in source.kind.powers:
                if power.timing == codes.BECOMES_TRUE:
                    scope, bit = Scope(source.controller, source.kind, source.id), 1 << power.index
                    if source.stowed or not query.holds(state, scope, power.condition):
                        source.latched &= ~bit
                    elif not source.latched & bit:
                        source.latched |= bit
                        _trigger(state, source, power, scope)


def follow(state: State, old_id: int, new_id: int) -> None:
    """Let the triggers about a card's leaving find it in its new place, as "moved"."""
    for item in state.waiting:
        timing, scope = item.power.timing, item.scope
        if (timing & (codes.KILLED | codes.LEAVES) and scope.subject == old_id) or (
            timing == codes.KILLS and scope.other == old_id
        ):
            scope.moved = (new_id,)


def put_in_order(state: State) -> None:
    """The active player's first, and each player's oldest source first."""
    active = state.active
    state.waiting = tuple(sorted(state.waiting, key=lambda item: (item.owner != active, item.scope.source)))


def _trigger(state: State, source: Unit, power: Power, scope: Scope) -> None:
    if power.once:
        if source.used >> power.index & 1:
            return
        source.used |= 1 << power.index
        state.marked = True
    state.waiting += (Item(0, codes.TRIGGER, power, scope),)
