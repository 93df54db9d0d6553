"""Writes the public half-done work as a list of integers for a view, and reads it back.

Each writer stands beside its reader. Nothing here may touch a hand, a deck or the random key.
"""

from typing import Final

from supertrooper.engine.compiled.program import NO_ABILITY, NO_CARD, AbilityScope, CompiledCard
from supertrooper.engine.state.pieces import Combat, Frame, Item, Lasting, Unit
from supertrooper.engine.state.state import State

VERSION: Final = 1


class _Reader:
    def __init__(self, numbers: tuple[int, ...], definitions: list[CompiledCard]) -> None:
        self._numbers: Final = numbers
        self._definitions: Final = definitions
        self._place = 0

    def one(self) -> int:
        self._place += 1
        return self._numbers[self._place - 1]

    def many(self) -> tuple[int, ...]:
        count = self.one()
        self._place += count
        return self._numbers[self._place - count : self._place]

    def rest(self) -> tuple[int, ...]:
        return self._numbers[self._place :]

    def definition(self) -> CompiledCard:
        index = self.one()
        return NO_CARD if index < 0 else self._definitions[index]


def _write_many(out: list[int], numbers: tuple[int, ...]) -> None:
    out.append(len(numbers))
    out.extend(numbers)


def _write_scope(out: list[int], scope: AbilityScope) -> None:
    out.extend((scope.seat, scope.definition.index, scope.source, scope.caster, scope.host, scope.subject, scope.other))
    out.extend((scope.affected, scope.concerned, len(scope.targets)))
    for ids in scope.targets:
        _write_many(out, ids)
    _write_many(out, scope.chosen)
    _write_many(out, scope.moved)


def _read_scope(read: _Reader) -> AbilityScope:
    scope = AbilityScope(read.one(), read.definition(), read.one())
    scope.caster, scope.host, scope.subject, scope.other = read.one(), read.one(), read.one(), read.one()
    scope.affected, scope.concerned = read.one(), read.one()
    scope.targets = tuple([read.many() for _ in range(read.one())])
    scope.chosen, scope.moved = read.many(), read.many()
    return scope


def _write_item(out: list[int], item: Item) -> None:
    _write_scope(out, item.scope)
    out.extend((item.ability.index, item.id, item.what, item.sphere, item.tactic, item.zone, int(item.follow_up)))


def _read_item(read: _Reader) -> Item:
    scope, index = _read_scope(read), read.one()
    item = Item(read.one(), read.one(), NO_ABILITY if index < 0 else scope.definition.abilities[index], scope)
    item.sphere, item.tactic, item.zone, item.follow_up = read.one(), read.one(), read.one(), bool(read.one())
    return item


def _write_items(out: list[int], items: tuple[Item, ...]) -> None:
    out.append(len(items))
    for item in items:
        _write_item(out, item)


def _read_items(read: _Reader) -> tuple[Item, ...]:
    return tuple([_read_item(read) for _ in range(read.one())])


def _write_lasting(out: list[int], effects: tuple[Lasting, ...]) -> None:
    out.append(len(effects))
    for effect in effects:
        out.extend((effect.definition.index, effect.op.address, effect.stamp, effect.seat, effect.source))
        _write_many(out, effect.numbers)


def _read_lasting(read: _Reader, state: State) -> tuple[Lasting, ...]:
    effects: list[Lasting] = []
    for _ in range(read.one()):
        definition = read.definition()
        op = definition.ops[read.one()]
        effects.append(Lasting(op, definition, read.one(), read.one(), read.one(), read.many()))
        state.expiring |= 1 << op.until
    return tuple(effects)


def _write_units(out: list[int], units: list[Unit]) -> None:
    marked = [
        unit
        for unit in units
        if unit.side != unit.controller
        or unit.used | unit.latched | unit.slain | unit.free_attacks
        or unit.lasting
        or unit.last_stats
    ]
    out.append(len(marked))
    for unit in marked:
        out.extend((unit.id, unit.side, unit.used, unit.latched, unit.slain, unit.free_attacks))
        _write_many(out, unit.last_stats)
        _write_lasting(out, unit.lasting)


def _read_units(read: _Reader, state: State) -> None:
    gone = {unit.id: unit for unit in state.gone}
    for _ in range(read.one()):
        id = read.one()
        unit = gone[id] if id in gone else state.units[id]
        unit.side, unit.used, unit.latched = read.one(), read.one(), read.one()
        unit.slain, unit.free_attacks = read.one(), read.one()
        unit.last_stats, unit.lasting = read.many(), _read_lasting(read, state)


def write(state: State) -> tuple[int, ...]:
    out = [state.last_id, state.entries, state.phase, int(state.unsettled)]
    for player in state.players:
        out.extend((player.last_hand_id, player.next_actions, player.next_attacks))
    _write_many(out, state.regear)
    _write_items(out, state.queue)
    _write_items(out, state.waiting)
    _write_lasting(out, state.lasting)
    _write_units(out, [*state.units.values(), *state.gone])
    frame, combat = state.frame, state.combat
    out.extend((int(frame is not None), int(combat is not None)))
    if frame is not None:
        _write_item(out, frame.item)
        _write_scope(out, frame.scope)
        out.extend((frame.position, frame.round, frame.left, frame.low, frame.high))
    if combat is not None:
        _write_item(out, combat.item)
        out.extend((combat.attacker, combat.defender, combat.tactic, combat.defender_zone, combat.step))
    return tuple(out)


def read_into(state: State, numbers: tuple[int, ...]) -> tuple[int, ...]:
    """Complete a state that has its players and units. Return what follows the work: the viewer's own steps."""
    read = _Reader(numbers, state.setup.definitions)
    state.last_id, state.entries, state.phase, state.unsettled = read.one(), read.one(), read.one(), bool(read.one())
    for player in state.players:
        player.last_hand_id, player.next_actions, player.next_attacks = read.one(), read.one(), read.one()
    state.regear = read.many()
    state.queue, state.waiting = _read_items(read), _read_items(read)
    state.lasting = _read_lasting(read, state)
    _read_units(read, state)
    state.marked = True
    has_frame, has_combat = read.one(), read.one()
    if has_frame:
        frame = state.frame = Frame(_read_item(read), _read_scope(read))
        frame.position, frame.round, frame.left = read.one(), read.one(), read.one()
        frame.low, frame.high = read.one(), read.one()
    if has_combat:
        combat = state.combat = Combat(_read_item(read))
        combat.attacker, combat.defender, combat.tactic = read.one(), read.one(), read.one()
        combat.defender_zone, combat.step = read.one(), read.one()
    return read.rest()
