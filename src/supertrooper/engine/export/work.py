"""Writes the public half-done work as a list of integers for a view, and reads it back.

Each writer stands beside its reader. Nothing here may touch a hand, a deck or the random key.

The layout of `numbers` is release 1.0's, so that its bots can sample at our tables and ours at its. Whatever has been
added since goes in `extra`, in such a way that 0 means what 1.0 would assume; zeros at its end are left out.
"""

from typing import Final

from supertrooper.engine.compiled.codes import NOBODY, OPPONENT
from supertrooper.engine.compiled.instructions import Continuous
from supertrooper.engine.compiled.program import NO_ABILITY, NO_CARD, AbilityScope, CompiledCard
from supertrooper.engine.compiled.terms import Constant
from supertrooper.engine.compiled.values import defaults, make
from supertrooper.engine.state.pieces import Combat, Frame, Item, Lasting, Unit
from supertrooper.engine.state.state import State
from supertrooper.model import CardView, Work

VERSION: Final = 1

_WORK: Final = defaults(Work) | {"version": VERSION}
_AFTERWARDS: Final[tuple[str, ...]] = ("grave", "hand", "deck_top", "deck_bottom", "removed")


class _Writer:
    def __init__(self, state: State) -> None:
        self.numbers: Final[list[int]] = []
        self.extra: Final[list[int]] = []
        self._large: Final = len(state.players) > 2

    def many(self, numbers: tuple[int, ...]) -> None:
        self.numbers.append(len(numbers))
        self.numbers.extend(numbers)

    def extra_pairs(self, pairs: tuple[tuple[int, int], ...]) -> None:
        self.extra.append(len(pairs))
        for pair in pairs:
            self.extra.extend(pair)

    def opponent(self, seat: int) -> None:
        if self._large:
            self.extra.append(seat - NOBODY)


class _Reader:
    def __init__(self, work: Work, state: State) -> None:
        self._numbers: Final = work.numbers
        self._extra: Final = list(reversed(work.extra))
        self._definitions: Final = state.setup.definitions
        self._large: Final = len(state.players) > 2
        self._place = 0

    def one(self) -> int:
        self._place += 1
        return self._numbers[self._place - 1]

    def many(self) -> tuple[int, ...]:
        count = self.one()
        self._place += count
        return self._numbers[self._place - count : self._place]

    def extra(self) -> int:
        return self._extra.pop() if self._extra else 0

    def extra_many(self) -> tuple[int, ...]:
        return tuple([self.extra() for _ in range(self.extra())])

    def extra_pairs(self) -> tuple[tuple[int, int], ...]:
        return tuple([(self.extra(), self.extra()) for _ in range(self.extra())])

    def opponent(self, seat: int) -> int:
        return self.extra() + NOBODY if self._large else 1 - seat

    def rest(self) -> tuple[int, ...]:
        return self._numbers[self._place :]

    def definition(self) -> CompiledCard:
        index = self.one()
        return NO_CARD if index < 0 else self._definitions[index]


def _write_scope(out: _Writer, scope: AbilityScope) -> None:
    out.numbers.extend(
        (scope.seat, scope.definition.index, scope.source, scope.caster, scope.host, scope.subject, scope.other)
    )
    out.numbers.extend((scope.affected, scope.concerned, len(scope.targets)))
    for ids in scope.targets:
        out.many(ids)
    out.many(scope.chosen)
    out.many(scope.moved)
    out.opponent(scope.opponent)
    out.extra.append(scope.paid)


def _read_scope(read: _Reader) -> AbilityScope:
    scope = AbilityScope(read.one(), read.definition(), read.one())
    scope.caster, scope.host, scope.subject, scope.other = read.one(), read.one(), read.one(), read.one()
    scope.affected, scope.concerned = read.one(), read.one()
    scope.targets = tuple([read.many() for _ in range(read.one())])
    scope.chosen, scope.moved = read.many(), read.many()
    scope.opponent, scope.paid = read.opponent(scope.seat), read.extra()
    return scope


def _write_item(out: _Writer, item: Item) -> None:
    _write_scope(out, item.scope)
    out.numbers.extend(
        (item.ability.index, item.id, item.what, item.sphere, item.tactic, item.zone, int(item.follow_up))
    )


def _read_item(read: _Reader) -> Item:
    scope, index = _read_scope(read), read.one()
    item = Item(read.one(), read.one(), NO_ABILITY if index < 0 else scope.definition.abilities[index], scope)
    item.sphere, item.tactic, item.zone, item.follow_up = read.one(), read.one(), read.one(), bool(read.one())
    return item


def _write_items(out: _Writer, items: tuple[Item, ...]) -> None:
    out.numbers.append(len(items))
    for item in items:
        _write_item(out, item)


def _read_items(read: _Reader) -> tuple[Item, ...]:
    return tuple([_read_item(read) for _ in range(read.one())])


def _write_lasting(out: _Writer, effects: tuple[Lasting, ...]) -> None:
    out.numbers.append(len(effects))
    for effect in effects:
        out.numbers.extend(
            (effect.definition.index, effect.instruction.address, effect.stamp, effect.seat, effect.source)
        )
        out.many(effect.numbers)
        if effect.instruction.who == OPPONENT:
            out.opponent(effect.opponent)


def _read_lasting(read: _Reader) -> tuple[Lasting, ...]:
    effects: list[Lasting] = []
    for _ in range(read.one()):
        definition = read.definition()
        instruction = definition.instructions[read.one()]
        assert isinstance(instruction, Continuous)
        stamp, seat, source, numbers = read.one(), read.one(), read.one(), read.many()
        if len(numbers) < len(instruction.numbers):  # release 1.0 kept no bounds for a price's filter
            numbers += tuple([term.value if isinstance(term, Constant) else 0 for term in instruction.numbers[1:]])
        effects.append(Lasting(instruction, definition, stamp, seat, source, numbers))
        if instruction.who == OPPONENT:
            effects[-1].opponent = read.opponent(seat)
    return tuple(effects)


def _write_units(out: _Writer, units: list[Unit]) -> None:
    out.extra_pairs(tuple([(unit.id, unit.marks) for unit in units if unit.marks]))
    marked = [
        unit
        for unit in units
        if unit.side != unit.controller
        or unit.used | unit.latched | unit.slain | unit.free_attacks
        or unit.lasting
        or unit.last_stats
    ]
    out.numbers.append(len(marked))
    for unit in marked:
        out.numbers.extend((unit.id, unit.side, unit.used, unit.latched, unit.slain, unit.free_attacks))
        out.many(unit.last_stats)
        _write_lasting(out, unit.lasting)


def _read_units(read: _Reader, state: State) -> None:
    units = state.units | {unit.id: unit for unit in state.gone}
    for id, marks in read.extra_pairs():
        units[id].marks = marks
    for _ in range(read.one()):
        unit = units[read.one()]
        unit.side, unit.used, unit.latched = read.one(), read.one(), read.one()
        unit.slain, unit.free_attacks = read.one(), read.one()
        unit.last_stats, unit.lasting = read.many(), _read_lasting(read)


def write(state: State, gone: tuple[CardView, ...]) -> Work:
    out = _Writer(state)
    out.numbers.extend((state.last_id, state.entries, state.phase, int(state.untidy)))
    if len(state.players) > 2:
        out.extra.extend((state.setup.first, len(state.leavers), *state.leavers))
    for player in state.players:
        out.numbers.extend((player.last_hand_id, player.next_actions, player.next_attacks))
    out.many(state.regear)
    out.extra_pairs(state.recent)
    out.extra_pairs(state.ordered)
    _write_items(out, state.queue)
    _write_items(out, state.waiting)
    _write_lasting(out, state.lasting)
    _write_units(out, [*state.battle, *state.gone])
    frame, combat = state.frame, state.combat
    out.numbers.extend((int(frame is not None), int(combat is not None)))
    if frame is not None:
        _write_item(out, frame.item)
        _write_scope(out, frame.scope)
        out.numbers.extend((frame.position, frame.round, frame.left, frame.low, frame.high))
        out.extra.extend((_AFTERWARDS.index(frame.afterwards), len(frame.cards), *frame.cards))
    if combat is not None:
        _write_item(out, combat.item)
        out.numbers.extend((combat.attacker, combat.defender, combat.tactic, combat.defender_zone, combat.step))
    while out.extra and not out.extra[-1]:
        out.extra.pop()
    return _work(tuple(out.numbers), gone, tuple(out.extra))


def with_path(work: Work, path: tuple[int, ...]) -> Work:
    """The same notes, for the viewer whose unfinished choice has taken these steps."""
    return _work(work.numbers + path, work.cards, work.extra)


def _work(numbers: tuple[int, ...], cards: tuple[CardView, ...], extra: tuple[int, ...]) -> Work:
    fields = _WORK.copy()
    fields["numbers"], fields["cards"], fields["extra"] = numbers, cards, extra
    work: Work = make(Work, fields)
    return work


def read_into(state: State, work: Work) -> tuple[int, ...]:
    """Complete a state that has its players and units. Return what follows the work: the viewer's own steps."""
    read = _Reader(work, state)
    state.setup.first = read.extra() if len(state.players) > 2 else (state.active - state.turn + 1) % 2
    if len(state.players) > 2:
        state.leavers = read.extra_many()
    state.last_id, state.entries, state.phase, state.untidy = read.one(), read.one(), read.one(), bool(read.one())
    for player in state.players:
        player.last_hand_id, player.next_actions, player.next_attacks = read.one(), read.one(), read.one()
    state.regear, state.recent, state.ordered = read.many(), read.extra_pairs(), read.extra_pairs()
    state.queue, state.waiting = _read_items(read), _read_items(read)
    state.lasting = _read_lasting(read)
    _read_units(read, state)
    has_frame, has_combat = read.one(), read.one()
    if has_frame:
        frame = state.frame = Frame(_read_item(read), _read_scope(read))
        frame.position, frame.round, frame.left = read.one(), read.one(), read.one()
        frame.low, frame.high = read.one(), read.one()
        frame.afterwards, frame.cards = _AFTERWARDS[read.extra()], read.extra_many()
    if has_combat:
        combat = state.combat = Combat(_read_item(read))
        combat.attacker, combat.defender, combat.tactic = read.one(), read.one(), read.one()
        combat.defender_zone, combat.step = read.one(), read.one()
    return read.rest()
