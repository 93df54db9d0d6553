"""Who may attack whom, and with which tactics."""

from typing import Final

from supertrooper.engine.board import layers, names, query
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.instructions import MatchingRule
from supertrooper.engine.compiled.program import AbilityScope
from supertrooper.engine.state.pieces import Combat, Unit
from supertrooper.engine.state.state import Player, State

_FIGHT: Final = 1 << codes.FIGHT
_SHOOT: Final = 1 << codes.SHOOT
_BOTH: Final = _FIGHT | _SHOOT

# The tactics allowed, with the attacker's sphere in rows: ground, air, surface, underwater.
_TACTICS: Final[tuple[tuple[int, ...], ...]] = (
    (_BOTH, _SHOOT, _SHOOT, 0),
    (_BOTH, _BOTH, _BOTH, 0),
    (_SHOOT, _SHOOT, _BOTH, _SHOOT),
    (0, 0, _BOTH, _BOTH),
)


def _are_kin(attacker: Unit, defender: Unit) -> bool:
    shared = attacker.affiliations & defender.affiliations & ~codes.UNAFFILIATED
    return shared != 0 and not attacker.keywords & codes.ATTACKS_KIN


def _barred(state: State, unit: Unit, rule: str, other: Unit) -> int:
    """The tactics that a warrior's rules of one kind forbid with another warrior."""
    barred = 0
    for effect in layers.on_card(state, unit, codes.CARD_RULE_LAYER):
        ban = effect.instruction
        if isinstance(ban, MatchingRule) and ban.rule == rule:
            scope = AbilityScope(effect.seat, effect.definition)
            barred |= ban.tactics if query.matches(state, scope, ban.matching, other) else 0
    return barred


def tactics(state: State, attacker: Unit, defender: Unit) -> int:
    """A bit for each tactic with which the one may attack the other, guardians aside."""
    if defender.keywords & codes.CANT_BE_ATTACKED or _are_kin(attacker, defender):
        return 0
    allowed = _TACTICS[attacker.sphere][defender.sphere]
    if allowed and state.setup.layers & codes.CARD_RULE_LAYER:
        allowed &= ~_barred(state, attacker, "cant_attack", defender)
        allowed &= ~_barred(state, defender, "cant_be_attacked_by", attacker)
    return allowed


def defenders(state: State, attacker: Unit, defending: Player) -> list[Unit]:
    """That player's warriors that could be this attacker's defender."""
    found: list[Unit] = []
    keywords = 0
    for enemy in defending.warriors:
        if not enemy.follows() and tactics(state, attacker, enemy):
            found.append(enemy)
            keywords |= enemy.keywords
    return [enemy for enemy in found if enemy.keywords & codes.GUARDIAN] if keywords & codes.GUARDIAN else found


def is_open(state: State, attacker: Unit, defending: Player, able: list[Unit]) -> bool:
    """Whether a player may be attacked directly by this warrior, given their possible defenders."""
    if attacker.keywords & codes.CANT_ATTACK_DIRECTLY:
        return False
    for enemy in able:
        if enemy.sphere == attacker.sphere:
            return False
    return not state.setup.kin_covers or not any(
        enemy.sphere == attacker.sphere and _are_kin(attacker, enemy) and not enemy.keywords & codes.CANT_BE_ATTACKED
        for enemy in defending.warriors
    )


def can_follow_up(warrior: Unit) -> bool:
    return warrior.free_attacks & codes.FOLLOW_UP != 0 and not warrior.keywords & codes.CANT_ATTACK_DIRECTLY


def has_any(state: State, attacker: Unit) -> bool:
    """Whether there is anybody for this warrior to attack."""
    if not state.setup.kin_covers and not attacker.keywords & codes.CANT_ATTACK_DIRECTLY:
        return True  # an opponent has a defender, or else is open
    return any(
        defenders(state, attacker, each) or is_open(state, attacker, each, [])
        for each in state.opponents(attacker.controller)
    )


def zones_for(state: State, warrior: Unit) -> list[Unit]:
    zones = [unit for unit in state.special if unit.definition.type == codes.ZONE]
    return [zone for zone in zones if names.admits(state, zone, warrior)]


def is_legal(state: State, combat: Combat) -> bool:
    """Whether an attack that was declared could still be."""
    seat, defending = combat.item.owner, state.players[combat.defending]
    attacker = state.units.get(combat.attacker)
    if attacker is None or attacker.controller != seat or attacker.keywords & codes.CANT_ATTACK:
        return False
    if defending.left or layers.imposed_on(state, seat) & codes.NO_ATTACKS:
        return False
    zone = state.units.get(combat.attacker_zone)
    if zone is not None and not attacker.keywords & codes.ATTACKS_FROM_ZONE and names.admits(state, zone, attacker):
        return False
    if combat.item.follow_up:
        return not attacker.keywords & codes.CANT_ATTACK_DIRECTLY
    if combat.tactic == codes.DIRECT:
        return is_open(state, attacker, defending, defenders(state, attacker, defending))
    defender = state.units.get(combat.defender)
    if defender is None or defender.controller != defending.seat:
        return False
    if not tactics(state, attacker, defender) >> combat.tactic & 1:
        return False
    if not defender.is_or_joins(combat.item.scope.other) or defender.keywords & codes.GUARDIAN:
        return True  # a card that swapped it in beats any guardian
    return not any(enemy.keywords & codes.GUARDIAN and tactics(state, attacker, enemy) for enemy in defending.warriors)
