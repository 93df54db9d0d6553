"""The Queue: items enter it, and the top one resolves."""

from supertrooper.engine.board import combat, derived, moves, names, prey, targets, triggers
from supertrooper.engine.board.settle import end_on_reputation, settle
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.program import AbilityScope
from supertrooper.engine.effects import interpreter
from supertrooper.engine.state.log import note_card, note_entry, note_opponent
from supertrooper.engine.state.pieces import Combat, Frame, Item
from supertrooper.engine.state.state import State


def named_by(item: Item) -> list[int]:
    """The ids that an item aims at."""
    scope = item.scope
    if item.what == codes.ATTACK:
        return [scope.other] if scope.other else []
    ids = [scope.host] if scope.host and item.what == codes.CARD else []
    for group in scope.targets:
        ids += group
    return ids


def enter(state: State, item: Item) -> None:
    scope = item.scope
    if scope.other or scope.host or scope.targets:
        ids = tuple(named_by(item))
        cards: tuple[str, ...] = ()
        for id in ids:
            if (piece := names.find(state, id)) is not None and piece.definition.card:
                cards += (piece.definition.card,)
        note_entry(state, item, ids, cards, cards[0] if item.what == codes.ATTACK else None)
    else:
        note_entry(state, item, (), (), None)
    note_opponent(state, scope.opponent)
    state.queue += (item,)
    state.passes = 0
    state.entries += 1


def stop_a_loop(state: State) -> bool:
    """End the game if too many items have entered in this turn."""
    if state.entries < state.setup.max_items:
        return False
    end_on_reputation(state, "loop")
    return True


def resolve_top(state: State) -> None:
    item = state.queue[-1]
    state.queue = state.queue[:-1]
    state.cause = item.tag
    derived.refresh(state)
    if item.what == codes.MINE:
        note_card(state, "resolve", item, "mine")
        moves.add_credits(state, state.players[item.owner], 1, "mine")
        triggers.fire_for_player(state, codes.MINES, item.owner)
    elif item.what == codes.ATTACK:
        if prey.is_legal(state, fight := Combat(item)):
            note_card(state, "resolve", item, "attack")
            combat.begin(state, fight)
        else:
            _fizzle(state, item)
    elif item.what == codes.TRANSFER:
        _resolve_transfer(state, item)
    elif (scope := _recheck(state, item)) is None:
        _fizzle(state, item)
    else:
        _begin(state, item, scope)
    if state.frame is None:
        settle(state)


def _fizzle(state: State, item: Item) -> None:
    note_card(state, "fizzle", item, codes.ITEMS[item.what])
    if item.what == codes.CARD:
        moves.put(state, item, "queue", "grave", "fizzled")


def _resolve_transfer(state: State, item: Item) -> None:
    warrior = state.units.get(item.scope.source)
    if warrior is None or warrior.controller != item.owner or not moves.can_be_in(warrior, item.sphere):
        _fizzle(state, item)
    else:
        note_card(state, "resolve", item, "transfer")
        moves.transfer(state, [(warrior, item.sphere)] if warrior.sphere != item.sphere else [])


def _recheck(state: State, item: Item) -> AbilityScope | None:
    """The item's scope without the targets that have become illegal, or None if it is to do nothing."""
    definition, named = item.definition, item.scope
    judge = definition.probes[item.owner] if item.what == codes.CARD else named
    if item.what == codes.CARD:
        if definition.caster is not None and not targets.is_legal(state, judge, definition.caster, named.caster):
            return None
        if definition.host is not None and not targets.is_legal(state, judge, definition.host, named.host):
            return None
    if not item.ability.program:
        return named
    scope = named.copy()
    if named.targets:
        steps = item.ability.targets
        scope.targets = tuple(
            [targets.still_legal(state, judge, steps[place], ids) for place, ids in enumerate(named.targets)]
        )
        if any(named.targets) and not any(scope.targets):
            return None
        first = names.find(state, scope.targets[0][0]) if scope.targets[0] else None
        scope.concerned = first.controller if first is not None and first.id == named.targets[0][0] else codes.NOBODY
    return scope


def _begin(state: State, item: Item, scope: AbilityScope) -> None:
    note_card(state, "resolve", item, codes.ITEMS[item.what])
    if item.what == codes.CARD and not item.definition.type & codes.ACTS_ONCE:
        unit = moves.arrive(state, item, "queue", item.owner, state.units.get(scope.host), scope.caster)
        if not item.ability.program:
            return
        scope.source = unit.id
        item = Item(item.id, codes.ABILITY, item.ability, scope.copy())  # the card itself has left the Queue
    state.frame = Frame(item, scope)


def continue_resolving(state: State, frame: Frame) -> bool:
    """Run the resolving item. True if it has asked something."""
    if interpreter.run(state, frame):
        return True
    state.frame = None
    if frame.item.what == codes.CARD:
        moves.put(state, frame.item, "queue", frame.afterwards, "used")
    settle(state)
    return False
