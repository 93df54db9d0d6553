"""Finds cards: by id, by a word such as "host" or "enemy", and by their part in a pair or a combat."""

from supertrooper.engine.board import layers
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.codes import WARRIOR
from supertrooper.engine.compiled.program import AbilityScope
from supertrooper.engine.state.pieces import Piece, Unit
from supertrooper.engine.state.state import Player, State


def unit_or_ghost(state: State, id: int) -> Unit | None:
    """A card in the battle, or one that has left it, as it last stood."""
    unit = state.units.get(id)
    if unit is None:
        for ghost in state.gone:
            if ghost.id == id:
                return ghost
    return unit


def find(state: State, id: int) -> Piece | None:
    """The public card or Queue item with this id, if it is still where it was."""
    unit = state.units.get(id)
    if unit is not None:
        return unit
    for item in state.queue:
        if item.id == id:
            return item
    for player in state.players:
        for piece in reversed(player.grave):
            if piece.id == id:
                return piece
            if piece.id < id:
                break
    return None


def members(state: State, unit: Unit) -> list[Unit]:
    """A card and its partner, if it has one."""
    partner = unit_or_ghost(state, unit.partner) if unit.partner else None
    return [unit] if partner is None else [unit, partner]


def elder(state: State, unit: Unit) -> Unit:
    """The member that stands for this card's pair; if it has no partner, the card itself."""
    return state.units[unit.partner] if unit.follows() else unit


def printed_identity(state: State, unit: Unit) -> tuple[int, int]:
    """The tags and the affiliations that are printed on a card or pair."""
    tags, affiliations = unit.definition.tags, unit.definition.affiliations
    if not unit.partner:
        return tags, affiliations
    partner = members(state, unit)[-1].definition
    return tags | partner.tags, (affiliations | partner.affiliations) & ~codes.UNAFFILIATED or codes.UNAFFILIATED


def counters_on(state: State, unit: Unit, name: str) -> int:
    return (
        sum([member.counters_of(name) for member in members(state, unit)]) if unit.partner else unit.counters_of(name)
    )


def can_link(one: Unit, other: Unit) -> bool:
    return (
        one is not other
        and one.definition.type == other.definition.type == WARRIOR
        and one.partner == other.partner == 0
        and one.controller == other.controller
        and one.sphere == other.sphere
    )


def in_combat(state: State, unit: Unit) -> bool:
    combat = state.combat
    return combat is not None and (unit.is_or_joins(combat.attacker) or unit.is_or_joins(combat.defender))


def admits(state: State, zone: Unit, warrior: Unit) -> bool:
    """Whether this warrior could be in that war zone."""
    if zone.controller != warrior.controller:
        return False
    if zone.definition.affiliations & (warrior.affiliations | codes.UNAFFILIATED):
        return True
    if state.admitting or not state.setup.layers & codes.CARD_RULE_LAYER:
        return False
    # A permission may itself ask who is in a war zone. It is answered without permissions, or it would never end.
    searches, state.searches, state.admitting = state.searches, None, True
    permitted = layers.has_rule(state, warrior, "may_use", zone.definition, zone.controller)
    state.searches, state.admitting = searches, False
    return permitted


def zone_of(state: State, warrior: Unit) -> Unit | None:
    """The war zone that this combatant is in."""
    combat = state.combat
    if combat is None or not in_combat(state, warrior):
        return None
    zone = state.units.get(combat.attacker_zone if warrior.is_or_joins(combat.attacker) else combat.defender_zone)
    return zone if zone is not None and admits(state, zone, warrior) else None


def is_in_use(state: State, unit: Unit) -> bool:
    """Whether it is gear that isn't stowed, or a war zone that a combatant is in."""
    return not unit.stowed if unit.definition.type == codes.GEAR else _warrior_in(state, unit) != 0


def _warrior_in(state: State, zone: Unit) -> int:
    if state.combat is not None:
        for id in (state.combat.attacker, state.combat.defender):
            warrior = state.units.get(id)
            if warrior is not None and zone_of(state, warrior) is zone:
                return id
    return 0


def host_of(state: State, scope: AbilityScope) -> int:
    source = unit_or_ghost(state, scope.source)
    if source is None or source.definition.type != codes.ZONE:
        return scope.host if source is None else source.host
    return scope.host or _warrior_in(state, source)


def _caster(state: State, scope: AbilityScope) -> int:
    source = unit_or_ghost(state, scope.source)
    return scope.caster if source is None else source.caster


def warrior_of(state: State, scope: AbilityScope) -> Unit | None:
    """The warrior behind an ability: its card, else that card's host, else its caster."""
    if scope.definition.type == WARRIOR:
        return unit_or_ghost(state, scope.source)
    return unit_or_ghost(state, host_of(state, scope) or _caster(state, scope))


def enemy_of(state: State, warrior: Unit) -> int:
    """The other warrior of this one's combat, or 0."""
    combat = state.combat
    if combat is None:
        return 0
    if warrior.is_or_joins(combat.attacker):
        return combat.defender
    return combat.attacker if warrior.is_or_joins(combat.defender) else 0


def _enemy(state: State, scope: AbilityScope) -> int:
    if scope.other == codes.WHOEVER_DEFENDS:
        return 0 if state.combat is None else state.combat.defender
    if scope.other or state.combat is None:
        return scope.other
    warrior = warrior_of(state, scope)
    return 0 if warrior is None else enemy_of(state, warrior)


def named(state: State, scope: AbilityScope, which: int) -> tuple[int, ...]:
    """The ids that a word such as "self" stands for. They may include 0, and cards that have gone."""
    if which == codes.SELF:
        return (scope.source,)
    if codes.TARGET <= which <= codes.LAST_TARGET:
        return scope.targets[which - codes.TARGET] if which - codes.TARGET < len(scope.targets) else ()
    if which == codes.HOST:
        return (host_of(state, scope),)
    if which == codes.CASTER:
        return (_caster(state, scope),)
    if which == codes.ENEMY:
        return (_enemy(state, scope),)
    if which == codes.SUBJECT:
        return (scope.subject,)
    if which == codes.CHOSEN:
        return scope.chosen
    if which == codes.MOVED:
        return scope.moved
    if state.combat is None:
        return ()
    return (state.combat.attacker if which == codes.ATTACKER else state.combat.defender,)


def opponents_meant(state: State, scope: AbilityScope) -> list[Player]:
    """The opponent that an ability names, unless they have left; if it names none, all of them."""
    return [each for each in state.opponents(scope.seat) if scope.opponent in (codes.NOBODY, each.seat)]
