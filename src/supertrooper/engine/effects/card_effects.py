"""The effects that act on public cards and on the combat. Each returns how many cards it really affected."""

from collections.abc import Callable
from typing import Final

from supertrooper.engine.board import combat, harm, layers, moves, query, targets, triggers
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.program import AbilityScope, CompiledCard, Op, Selector
from supertrooper.engine.state.log import note, note_card, note_pair
from supertrooper.engine.state.pieces import Item, Piece, Unit
from supertrooper.engine.state.state import State


def reach(state: State, scope: AbilityScope, cards: Selector) -> list[Piece]:
    """The cards that a selector means, less those that are immune to this ability's card."""
    immunity = scope.definition.immunity
    return [
        piece
        for piece in query.select(state, scope, cards)
        if not (isinstance(piece, Unit) and piece.keywords & immunity and piece.id != scope.source)
    ]


def _units(state: State, pieces: list[Piece]) -> list[Unit]:
    return [piece for piece in pieces if isinstance(piece, Unit) and piece.id in state.units]


def _warriors(state: State, pieces: list[Piece]) -> list[Unit]:
    return [unit for unit in _units(state, query.as_one(pieces)) if unit.definition.type == codes.WARRIOR]


def _doer(state: State, scope: AbilityScope) -> Unit | None:
    """The warrior that is credited with this ability's wounds and kills."""
    return query.warrior_of(state, scope) if scope.definition.type & (codes.WARRIOR | codes.CARRIED) else None


def _wound(state: State, scope: AbilityScope, op: Op, pieces: list[Piece]) -> int:
    by = _doer(state, scope)
    tried = [harm.try_wound(state, warrior, False, scope.seat, by) for warrior in _warriors(state, pieces)]
    blows = [blow for blow in tried if blow is not None]
    harm.land(state, blows)
    return len(blows)


def _kill(state: State, scope: AbilityScope, op: Op, pieces: list[Piece]) -> int:
    by = _doer(state, scope)
    blows = [harm.Blow(warrior, True, scope.seat, by) for warrior in _warriors(state, pieces)]
    harm.land(state, blows)
    return len(blows)


def _heal(state: State, scope: AbilityScope, op: Op, pieces: list[Piece]) -> int:
    wounded = [warrior for warrior in _warriors(state, pieces) if warrior.wounded]
    for warrior in wounded:
        for member in layers.members(state, warrior):
            member.wounded = False
        note_card(state, "heal", warrior)
    return len(wounded)


def _destroy(state: State, scope: AbilityScope, op: Op, pieces: list[Piece]) -> int:
    units = _units(state, query.as_one(pieces))
    moves.depart(state, units, "grave", "destroyed")
    return len(units)


def _prevent(state: State, scope: AbilityScope, op: Op, pieces: list[Piece]) -> int:
    warriors = _warriors(state, pieces)
    for warrior in warriors:
        for member in layers.members(state, warrior):
            member.shields += 1
        state.marked = True
        note_card(state, "shield", warrior)
    return len(warriors)


def _transfer(state: State, scope: AbilityScope, op: Op, pieces: list[Piece]) -> int:
    return sum(int(moves.transfer(state, warrior, op.count)) for warrior in _warriors(state, pieces))


def _add_counters(state: State, scope: AbilityScope, op: Op, pieces: list[Piece]) -> int:
    amount, changed = query.value(state, scope, op.numbers[0]), 0
    for unit in _units(state, pieces):
        before = unit.counters_of(op.word)
        after = max(0, query.clamp(before + amount))
        if after != before:
            counters = [pair for pair in unit.counters if pair[0] != op.word]
            unit.counters = tuple(sorted([*counters, (op.word, after)] if after else counters))
            seat, card = unit.controller, unit.definition.card
            note(state, "counters", seat=seat, id=unit.id, card=card, detail=op.word, before=before, after=after)
            changed += 1
    return changed


def _link(state: State, scope: AbilityScope, op: Op, pieces: list[Piece]) -> int:
    units = _units(state, pieces if op.other is None else pieces[:1] + reach(state, scope, op.other))
    if len(units) < 2 or not query.can_link(units[0], units[1]):
        return 0
    one, other = units[0], units[1]
    one.partner, other.partner = other.id, one.id
    one.wounded = other.wounded = one.wounded or other.wounded
    one.shields = other.shields = one.shields + other.shields
    one.slain = other.slain = one.slain | other.slain
    one.free_attacks = other.free_attacks = one.free_attacks | other.free_attacks
    one.affiliations = other.affiliations = one.affiliations | other.affiliations
    state.stale = True
    note_pair(state, "link", one, other)
    return 2


def _follow_up(state: State, scope: AbilityScope, op: Op, pieces: list[Piece]) -> int:
    warriors = _warriors(state, pieces)
    for warrior in warriors:
        for member in layers.members(state, warrior):
            member.free_attacks |= codes.FOLLOW_UP
        state.marked = True
        note_card(state, "follow_up", warrior)
    return len(warriors)


def _copy(state: State, scope: AbilityScope, op: Op, pieces: list[Piece]) -> int:
    events = [
        piece.definition for piece in pieces if piece.definition.type == codes.EVENT and not isinstance(piece, Item)
    ]
    for definition in () if triggers.is_flooded(state) else events:
        state.waiting += (Item(0, codes.COPY, definition.play, AbilityScope(scope.seat, definition)),)
    return len(events)


def _cancel(state: State, scope: AbilityScope, op: Op, pieces: list[Piece]) -> int:
    items = [piece for piece in pieces if isinstance(piece, Item)]
    state.queue = tuple([item for item in state.queue if item not in items])
    for item in items:
        note_card(state, "cancel", item, codes.ITEMS[item.what])
        if item.what == codes.CARD:
            moves.put(state, item, "queue", op.word, "cancelled")
    return len(items)


def _swap_defender(state: State, scope: AbilityScope, op: Op, pieces: list[Piece]) -> int:
    current = state.combat
    if current is not None and current.tactic != codes.DIRECT:
        for warrior in _warriors(state, pieces):
            if warrior.controller == current.defending and not query.in_combat(state, warrior):
                current.defender = warrior.id
                state.stale = True
                note_card(state, "defender", warrior)
                return 1
    return 0


def _withdraw(state: State, scope: AbilityScope, op: Op, pieces: list[Piece]) -> int:
    current = state.combat
    if current is None:
        return 0
    combatants = [warrior for warrior in _warriors(state, pieces) if query.in_combat(state, warrior)]
    for warrior in combatants:
        if query.is_pair(warrior, current.attacker):
            current.attacker = 0
        else:
            current.defender = 0
        state.stale = True
        note_card(state, "withdraw", warrior)
    return len(combatants)


def set_tactic(state: State, scope: AbilityScope, op: Op) -> None:
    current = state.combat
    if current is not None and current.tactic != codes.DIRECT and op.word != codes.STATS[current.tactic]:
        current.tactic = 1 - current.tactic
        note(state, "tactic", detail=codes.STATS[current.tactic])


def end_combat(state: State, scope: AbilityScope, op: Op) -> None:
    combat.finish(state, "cancelled")


def _host_for(state: State, scope: AbilityScope, op: Op, definition: CompiledCard) -> Unit | None:
    if definition.host is not None and op.other is not None:
        probe = definition.probes[scope.seat]
        for unit in _units(state, query.select(state, scope, op.other)):
            if targets.still_legal(state, probe, definition.host, (unit.id,)):
                return unit
    return None


def _caster_for(state: State, scope: AbilityScope, definition: CompiledCard) -> int:
    mages = (
        [] if definition.caster is None else targets.candidates(state, definition.probes[scope.seat], definition.caster)
    )
    return mages[0].id if mages else 0


def can_go(state: State, scope: AbilityScope, op: Op, definition: CompiledCard) -> bool:
    """Whether a card of this definition can be put where a Move or Fetch says."""
    if op.word != "battle":
        return True
    if definition.type & codes.ACTS_ONCE:
        return False
    if definition.host is not None:
        return _host_for(state, scope, op, definition) is not None
    return definition.caster is None or _caster_for(state, scope, definition) != 0


def deliver(
    state: State, scope: AbilityScope, op: Op, piece: Piece, origin: str, seen: int = codes.PUBLIC
) -> list[int]:
    """Put a card that `can_go`, and has been taken from `origin`, in its new place. Return its public id, if any."""
    if op.word == "battle":
        host, caster = _host_for(state, scope, op, piece.definition), _caster_for(state, scope, piece.definition)
        return [moves.arrive(state, piece, origin, scope.seat, host, caster).id]
    new_id = moves.put(state, piece, origin, op.word, "effect", seen)
    return [new_id] if new_id else []


def _move(state: State, scope: AbilityScope, op: Op, pieces: list[Piece]) -> int:
    units = [] if op.word == "battle" else _units(state, query.as_one(pieces))
    count, moved = len(units), moves.depart(state, units, op.word, "effect")
    for piece in pieces:
        if (
            op.word != "grave"
            and piece in state.players[piece.owner].grave
            and can_go(state, scope, op, piece.definition)
        ):
            moves.take_from_grave(state, piece)
            moved += deliver(state, scope, op, piece, "grave")
            count += 1
    scope.moved = tuple(moved)
    return count


def begin_lasting(state: State, scope: AbilityScope, op: Op) -> None:
    """Start a lasting effect, fixing its cards and numbers."""
    if op.until == codes.FOR_COMBAT and state.combat is None:
        return
    if op.until == codes.WHILE_SOURCE and scope.source not in state.units:
        return
    duration = codes.DURATIONS[op.until]
    state.expiring |= 1 << op.until
    scope.reads = codes.PRINTED_STATS
    effect = layers.make_lasting(state, scope, op, state.new_id())
    if op.layer & (codes.PRICE_LAYER | codes.RULE_LAYER):
        state.lasting += (effect,)
        for player in state.players:
            if effect.covers(player.seat) and not player.left:
                note(state, "effect", seat=player.seat, detail=duration)
    else:
        units = _units(state, reach(state, scope, op.cards))
        for unit in units:
            unit.lasting += (effect,)
            note_card(state, "effect", unit, duration)
        scope.affected = len(units)
        state.stale = state.stale or op.layer <= codes.KEYWORD_LAYER
    scope.reads = codes.AS_IT_STANDS


ON_CARDS: Final[dict[str, Callable[[State, AbilityScope, Op, list[Piece]], int]]] = {
    "Wound": _wound,
    "Kill": _kill,
    "Heal": _heal,
    "Destroy": _destroy,
    "Prevent": _prevent,
    "Move": _move,
    "Transfer": _transfer,
    "AddCounters": _add_counters,
    "Link": _link,
    "FollowUp": _follow_up,
    "Copy": _copy,
    "Cancel": _cancel,
    "SwapDefender": _swap_defender,
    "Withdraw": _withdraw,
}
