"""The effects that act on cards in the battle and the Queue. Each returns how many cards it really affected."""

from supertrooper.engine.board import derived, harm, moves, names, plays, query, triggers
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled import instructions as ins
from supertrooper.engine.compiled.program import AbilityScope
from supertrooper.engine.effects import reach
from supertrooper.engine.state.log import note, note_card, note_pair
from supertrooper.engine.state.pieces import Item, Piece, Unit
from supertrooper.engine.state.state import State


def doer(state: State, scope: AbilityScope) -> Unit | None:
    """The warrior that is credited with this ability's wounds and kills."""
    return names.warrior_of(state, scope) if scope.definition.type & (codes.WARRIOR | codes.CARRIED) else None


def wound(state: State, scope: AbilityScope, effect: ins.Wound) -> int:
    by = doer(state, scope)
    tried = [harm.try_wound(state, each, False, scope.seat, by) for each in reach.warriors(state, scope, effect.cards)]
    blows = [blow for blow in tried if blow is not None]
    harm.land(state, blows, [])
    return len(blows)


def kill(state: State, scope: AbilityScope, effect: ins.Kill) -> int:
    by = doer(state, scope)
    blows = [harm.killing(state, warrior, scope.seat, by) for warrior in reach.warriors(state, scope, effect.cards)]
    harm.land(state, blows, [])
    return len(blows)


def heal(state: State, scope: AbilityScope, effect: ins.Heal) -> int:
    return heal_all(state, reach.warriors(state, scope, effect.cards))


def heal_all(state: State, warriors: list[Unit]) -> int:
    wounded = [warrior for warrior in warriors if warrior.wounded]
    for warrior in wounded:
        for member in names.members(state, warrior):
            member.wounded = False
        note_card(state, "heal", warrior)
    return len(wounded)


def destroy(state: State, scope: AbilityScope, effect: ins.Destroy) -> int:
    exits = [moves.Exit(unit, "grave", "destroyed") for unit in destructible(reach.units(state, scope, effect.cards))]
    moves.depart(state, exits)
    return len(exits)


def destructible(units: list[Unit]) -> list[Unit]:
    return [unit for unit in units if not unit.keywords & codes.CANT_BE_DESTROYED]


def prevent(state: State, scope: AbilityScope, effect: ins.Prevent) -> int:
    warriors = reach.warriors(state, scope, effect.cards)
    for warrior in warriors:
        shield(state, warrior)
    return len(warriors)


def shield(state: State, warrior: Unit) -> None:
    for member in names.members(state, warrior):
        member.shields += 1
    note_card(state, "shield", warrior)


def transfer(state: State, scope: AbilityScope, effect: ins.Transfer) -> int:
    warriors = reach.warriors(state, scope, effect.cards)
    return moves.transfer(
        state, [(each, effect.sphere) for each in warriors if moves.can_transfer(each, effect.sphere)]
    )


def add_counters(state: State, scope: AbilityScope, effect: ins.AddCounters) -> int:
    amount, units = query.value(state, scope, effect.amount), reach.units(state, scope, effect.cards)
    return len([unit for unit in units if change_counters(state, unit, effect.name, amount)])


def change_counters(state: State, unit: Unit, name: str, amount: int) -> bool:
    """Put counters on a card. Those that it lacks come off its partner. False if nothing changes."""
    changed = False
    for member in names.members(state, unit):
        before = member.counters_of(name)
        after = max(0, codes.clamp(before + amount))
        amount = min(0, before + amount)
        if after != before:
            others = [pair for pair in member.counters if pair[0] != name]
            member.counters = tuple(sorted([*others, (name, after)] if after else others))
            seat, card = member.controller, member.definition.card
            note(state, "counters", seat=seat, id=member.id, card=card, detail=name, before=before, after=after)
            changed = True
    return changed


def _units(pieces: list[Piece]) -> list[Unit]:
    return [piece for piece in pieces if isinstance(piece, Unit)]


def link(state: State, scope: AbilityScope, effect: ins.Link) -> int:
    units = _units(reach.in_order(state, scope, effect.cards))
    if effect.to is not None and units:
        units = units[:1] + _units(reach.in_order(state, scope, effect.to))
    if len(units) < 2 or not names.can_link(units[0], units[1]):
        return 0
    one, other = units[0], units[1]
    one.partner, other.partner = other.id, one.id
    one.wounded = other.wounded = one.wounded or other.wounded
    one.shields = other.shields = one.shields + other.shields
    one.slain = other.slain = one.slain | other.slain
    one.free_attacks = other.free_attacks = one.free_attacks | other.free_attacks
    derived.table_changed(state)
    note_pair(state, "link", one, other)
    return 2


def follow_up(state: State, scope: AbilityScope, effect: ins.FollowUp) -> int:
    warriors = reach.warriors(state, scope, effect.cards)
    for warrior in warriors:
        for member in names.members(state, warrior):
            member.free_attacks |= codes.FOLLOW_UP
        note_card(state, "follow_up", warrior)
    return len(warriors)


def attack_now(state: State, scope: AbilityScope, effect: ins.AttackNow) -> int:
    warriors = [each for each in reach.warriors(state, scope, effect.cards) if each.controller == state.active]
    for warrior in warriors:
        state.ordered += ((warrior.id, 0),)
        note_card(state, "attack_now", warrior)
    return len(warriors)


def copy(state: State, scope: AbilityScope, effect: ins.Copy) -> int:
    pieces = reach.in_order(state, scope, effect.cards)
    events = [each.definition for each in pieces if each.definition.type == codes.EVENT and not isinstance(each, Item)]
    for event in () if triggers.is_flooded(state) else events:
        state.waiting += (Item(0, codes.COPY, event.play, AbilityScope(scope.seat, event)),)
    return len(events)


def _can_cancel(state: State, item: Item) -> bool:
    return not (item.shows_card and plays.is_under(state, item.definition, item.owner, "cant_cancel"))


def cancel(state: State, scope: AbilityScope, effect: ins.Cancel) -> int:
    items = [
        each for each in reach.pieces(state, scope, effect.cards) if isinstance(each, Item) and _can_cancel(state, each)
    ]
    state.queue = tuple([item for item in state.queue if item not in items])
    for item in items:
        note_card(state, "cancel", item, codes.ITEMS[item.what])
        if item.what == codes.CARD:
            moves.put(state, item, "queue", effect.destination, "cancelled")
    return len(items)
