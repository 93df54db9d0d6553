"""Moves cards between places, and credits and reputation between players. Every change here is logged."""

from typing import Final

from supertrooper.engine.board import derived, gear, lasting, names, stats, triggers
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.codes import PUBLIC
from supertrooper.engine.state import knowledge
from supertrooper.engine.state.log import note, note_amount, note_arrival, note_draw, note_move
from supertrooper.engine.state.pieces import IN_HAND, Piece, Unit
from supertrooper.engine.state.state import Player, State, take_out


class Exit:
    """A card or pair that is to leave the battle."""

    def __init__(self, unit: Unit, destination: str, why: str) -> None:
        self.unit: Final = unit
        self.destination: Final = destination
        self.why: Final = why


def _in_range(amount: int) -> int:
    return 0 if amount < 0 else amount if amount < codes.LIMIT else codes.LIMIT


def add_credits(state: State, player: Player, amount: int, why: str) -> None:
    before = player.credits
    player.credits = _in_range(before + amount)
    if player.credits != before:
        note_amount(state, "credits", player.seat, before, player.credits, why)


def add_reputation(state: State, player: Player, amount: int, why: str) -> None:
    before = player.reputation
    player.reputation = _in_range(before + amount)
    if player.reputation != before:
        note_amount(state, "reputation", player.seat, before, player.reputation, why)


def draw(state: State, player: Player, count: int) -> None:
    while count > 0 and player.deck:
        count -= 1
        definition = player.deck.pop()
        if state.facts and (knew := knowledge.left_deck(state, player.seat, len(player.deck))):
            knowledge.learn(state, knew, player.seat, IN_HAND, definition)
        player.last_hand_id -= 1
        player.hand.append(Piece(player.last_hand_id, definition, player.seat))
        player.alert |= definition.needs_in_window
        note_draw(state, player.seat, definition, player.last_hand_id)


def shuffle(state: State, player: Player) -> None:
    state.shuffle(player.deck)
    knowledge.forget(state, PUBLIC, player.seat, 0, len(player.deck))
    note(state, "shuffle", seat=player.seat)


def take_from_hand(state: State, piece: Piece, seen: int = PUBLIC) -> None:
    take_out(state.players[piece.owner].hand, piece)
    if state.facts:
        knowledge.left_hand(state, piece.owner, piece.definition, seen)


def take_from_grave(state: State, piece: Piece) -> None:
    player = state.players[piece.owner]
    player.grave = tuple([other for other in player.grave if other is not piece])


def take_from_deck(state: State, player: Player, position: int) -> int:
    """Return the viewers who know what the card is."""
    player.deck.pop(position)
    return knowledge.left_deck(state, player.seat, position)


def in_hand(player: Player, card: str | None) -> Piece:
    """The first copy of a card that an option has named."""
    for piece in player.hand:
        if piece.definition.card == card:
            return piece
    raise LookupError(card)


def discard(state: State, piece: Piece, why: str) -> None:
    take_from_hand(state, piece)
    put(state, piece, "hand", "grave", why)


def put(state: State, old: Piece, origin: str, destination: str, why: str, seen: int = PUBLIC) -> int:
    """Put a card that has been taken from `origin` anywhere but in the battle, and return its new public id or 0."""
    player, definition = state.players[old.owner], old.definition
    new_id = 0
    if destination == "grave":
        new_id = state.new_id()
        player.grave += (Piece(new_id, definition, old.owner),)
    elif destination == "removed":
        new_id = state.new_id()
        player.removed += (Piece(new_id, definition, old.owner),)
    elif destination == "hand":
        seen |= 1 << old.owner
        new_id = player.last_hand_id = player.last_hand_id - 1
        player.hand.append(Piece(new_id, definition, old.owner))
        player.alert |= definition.needs_in_window
        knowledge.learn(state, seen, old.owner, IN_HAND, definition)
    else:
        position = len(player.deck) if destination == "deck_top" else 0
        player.deck.insert(position, definition)
        knowledge.shift(state, old.owner, position, 1)
        knowledge.learn(state, seen, old.owner, position, definition)
    note_move(state, old, origin, new_id, destination, why, PUBLIC if new_id > 0 else seen)
    return new_id if new_id > 0 else 0


def arrive(state: State, old: Piece, origin: str, controller: int, host: Unit | None, caster: int) -> Unit:
    """Put a card that has been taken from `origin` into the battle."""
    definition = old.definition
    unit = Unit(state.new_id(), definition, old.owner, controller)
    unit.caster = caster
    state.add_unit(unit)
    note_arrival(state, old, origin, unit.id, host)
    if host is not None:
        unit.host = host.id
        host.attached += (unit.id,)
        if host.partner and definition.features & codes.CONTROL_LAYER:
            unit.marks |= codes.CAME_TO_A_PAIR
        if definition.slot:
            gear.receive(state, host, unit)
    derived.card_arrived(state, unit)
    triggers.fire(state, codes.ARRIVES, unit)
    return unit


def depart(state: State, exits: list[Exit]) -> dict[int, int]:
    """Take cards from the battle all at once, each with its partner. Return their new ids, or 0 for a hidden one."""
    if not exits:
        return {}
    derived.refresh(state)
    leaving: dict[int, Exit] = {}
    for way in exits:
        if way.unit.id in state.units and way.unit.id not in leaving:
            triggers.fire(state, codes.LEAVES, way.unit)
            for member in names.members(state, way.unit):
                leaving[member.id] = Exit(member, way.destination, way.why)
    return remove_from_battle(state, list(leaving.values()))


def remove_from_battle(state: State, exits: list[Exit]) -> dict[int, int]:
    """Take exactly these cards from the battle, triggering nothing."""
    units = [way.unit for way in exits]
    last_stats = stats.of_each(state, units)
    new_ids: dict[int, int] = {}
    for place, way in enumerate(exits):
        unit = way.unit
        unit.last_stats = tuple(last_stats[place])
        state.remove_unit(unit)
        state.gone += (unit,)
        new_ids[unit.id] = put(state, unit, "battle", way.destination, way.why)
    triggers.follow(state, new_ids)
    for unit in units:
        if (host := state.units.get(unit.host)) is not None:
            host.attached = tuple([id for id in host.attached if id != unit.id])
        derived.card_left(state, unit)
        if unit.definition.instructions:
            lasting.expire(state, codes.WHILE_SOURCE, source=unit.id)
    return new_ids


def move_to_sphere(state: State, warrior: Unit, sphere: int) -> None:
    origin, destination = codes.SPHERES[warrior.sphere], codes.SPHERES[sphere]
    for unit in names.members(state, warrior):
        unit.sphere = sphere
        card = unit.definition.card
        note(state, "sphere", seat=unit.controller, id=unit.id, card=card, origin=origin, destination=destination)


def can_be_in(warrior: Unit, sphere: int) -> bool:
    return sphere == codes.GROUND or warrior.keywords & codes.SPHERE_NEEDS[sphere] != 0


def can_transfer(warrior: Unit, sphere: int) -> bool:
    return warrior.sphere != sphere and can_be_in(warrior, sphere)


def transfer(state: State, journeys: list[tuple[Unit, int]]) -> int:
    """Move warriors that `can_transfer` to their spheres, all at once. Return how many they are."""
    for warrior, sphere in journeys:
        move_to_sphere(state, warrior, sphere)
    for warrior, _ in journeys:
        triggers.fire(state, codes.TRANSFERS, warrior)
    return len(journeys)
