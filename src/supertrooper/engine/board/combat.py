"""Who may attack whom, and a combat from its start to its strikes."""

from typing import Final

from supertrooper.engine.board import derived, gear, harm, lasting, layers, moves, names, stats, triggers
from supertrooper.engine.board.settle import settle
from supertrooper.engine.compiled import codes, options
from supertrooper.engine.compiled.codes import DEFENCE, DIRECT
from supertrooper.engine.state.log import note_amount, note_opponent, note_pair, note_strike
from supertrooper.engine.state.pieces import Combat, Unit
from supertrooper.engine.state.state import Player, State
from supertrooper.model import Option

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

ZONE_STEP: Final = 0
GEAR_STEP: Final = 1
WINDOW_STEP: Final = 2


def _are_kin(attacker: Unit, defender: Unit) -> bool:
    return attacker.affiliations & defender.affiliations > 1 and not attacker.keywords & codes.ATTACKS_KIN


def tactics(attacker: Unit, defender: Unit) -> int:
    """A bit for each tactic with which the one may attack the other, guardians aside."""
    if defender.keywords & codes.CANT_BE_ATTACKED:
        return 0
    if attacker.affiliations & defender.affiliations and _are_kin(attacker, defender):
        return 0
    return _TACTICS[attacker.sphere][defender.sphere]


def defenders(attacker: Unit, defending: Player) -> list[Unit]:
    """That player's warriors that could be this attacker's defender."""
    found: list[Unit] = []
    keywords = 0
    for enemy in defending.warriors:
        if tactics(attacker, enemy) and not enemy.follows():
            found.append(enemy)
            keywords |= enemy.keywords
    return [enemy for enemy in found if enemy.keywords & codes.GUARDIAN] if keywords & codes.GUARDIAN else found


def is_covered(state: State, attacker: Unit, defending: Player, able: list[Unit]) -> bool:
    """Whether a player is protected from this attacker, given their possible defenders."""
    for enemy in able:
        if enemy.sphere == attacker.sphere:
            return True
    return state.setup.kin_covers and any(
        enemy.sphere == attacker.sphere and _are_kin(attacker, enemy) and not enemy.keywords & codes.CANT_BE_ATTACKED
        for enemy in defending.warriors
    )


def has_prey(state: State, attacker: Unit) -> bool:
    return any(
        defenders(attacker, each) or not is_covered(state, attacker, each, [])
        for each in state.opponents(attacker.controller)
    )


def zones_for(state: State, warrior: Unit) -> list[Unit]:
    return [
        zone
        for zone in state.special
        if zone.definition.type == codes.ZONE
        and zone.controller == warrior.controller
        and names.admits(zone.definition, warrior)
    ]


def _is_in_zone(state: State, combat: Combat, attacker: Unit) -> bool:
    return state.units.get(combat.attacker_zone) in zones_for(state, attacker)


def is_legal(state: State, combat: Combat) -> bool:
    seat, defending = combat.item.owner, state.players[combat.defending]
    attacker = state.units.get(combat.attacker)
    if attacker is None or attacker.controller != seat or attacker.keywords & codes.CANT_ATTACK:
        return False
    if defending.left or layers.imposed_on(state, seat) & codes.NO_ATTACKS:
        return False
    if (
        combat.attacker_zone
        and not attacker.keywords & codes.ATTACKS_FROM_ZONE
        and _is_in_zone(state, combat, attacker)
    ):
        return False
    if combat.tactic == DIRECT:
        return combat.item.follow_up or not is_covered(state, attacker, defending, defenders(attacker, defending))
    defender = state.units.get(combat.defender)
    if (
        defender is None
        or defender.controller != defending.seat
        or not tactics(attacker, defender) >> combat.tactic & 1
    ):
        return False
    if not defender.is_or_joins(combat.item.scope.other) or defender.keywords & codes.GUARDIAN:
        return True  # a card that swapped it in beats any guardian
    return not any(enemy.keywords & codes.GUARDIAN and tactics(attacker, enemy) for enemy in defending.warriors)


def begin(state: State, combat: Combat) -> None:
    item = combat.item
    attacker, defender = state.units[combat.attacker], state.units.get(combat.defender)
    state.combat = combat
    note_pair(state, "combat", attacker, defender, None if item.tactic == DIRECT else codes.STATS[item.tactic])
    note_opponent(state, combat.defending)
    if (zone := names.zone_of(state, attacker)) is not None:
        note_pair(state, "zone", attacker, zone)
    derived.combat_changed(state)
    triggers.fire(state, codes.ATTACKS, attacker, defender, combat.defending)
    if defender is not None:
        triggers.fire(state, codes.ATTACKED, defender, attacker, item.owner)


def prepare(state: State, combat: Combat) -> bool:
    """Do what comes before the window: the defender's war zone, then gear. True if that asks something."""
    if combat.step == ZONE_STEP and state.features & codes.IS_ZONE:
        defender = state.units.get(combat.defender)
        if defender is not None and (zones := zones_for(state, defender)):
            offered = [
                options.naming("zone", each.definition.card, each.id, each.controller, "battle", True) for each in zones
            ]
            state.ask(defender.controller, "zone", [*offered, options.DONE], defender.definition.card)
            return True
    for id in (combat.attacker, combat.defender):
        if (warrior := state.units.get(id)) is not None and (warrior.attached or warrior.partner):
            for member in names.members(state, warrior):
                gear.reconsider(state, member)
    combat.step = WINDOW_STEP
    return False


def choose_zone(state: State, combat: Combat, option: Option) -> None:
    combat.step = GEAR_STEP
    if option.target is not None:
        combat.defender_zone = option.target
        state.cause = combat.item.tag
        note_pair(state, "zone", state.units[combat.defender], state.units[option.target])
        derived.combat_changed(state)
        settle(state)


def fight(state: State, combat: Combat) -> None:
    """The window has closed: strike, if the attack is still legal."""
    state.cause = combat.item.tag
    if not is_legal(state, combat):
        finish(state, "failed")
        return
    attacker = state.units[combat.attacker]
    if combat.tactic == DIRECT:
        loot = (stats.of(state, attacker)[codes.VALUE] + 1) // 2
        moves.add_reputation(state, state.players[attacker.controller], loot, "direct")
    else:
        harm.land(state, _exchange(state, attacker, state.units[combat.defender], combat.tactic), [])
    finish(state, "fought")


def _faster(one: Unit, other: Unit, tactic: int) -> bool:
    """Whether a wound from the one stops the other's strike."""
    return one.keywords & ~other.keywords & codes.FIRST_STRIKE[tactic] != 0


def _auto_kills(striker: Unit, tactic: int) -> bool:
    return striker.keywords & codes.AUTO_KILL[tactic] != 0


def harms(one: Unit, own_stats: list[int], other: Unit, other_stats: list[int], tactic: int) -> tuple[int, int]:
    """The harm that one of two combatants with these stats would deal and take, shields aside."""
    dealt = taken = harm.NO_HARM
    if own_stats[tactic] >= other_stats[DEFENCE]:
        dealt = harm.harm_of_wound(other, _auto_kills(one, tactic))
    if other_stats[tactic] >= own_stats[DEFENCE]:
        taken = harm.harm_of_wound(one, _auto_kills(other, tactic))
    if dealt and _faster(one, other, tactic):
        return dealt, harm.NO_HARM
    return harm.NO_HARM if taken and _faster(other, one, tactic) else dealt, taken


def _exchange(state: State, attacker: Unit, defender: Unit, tactic: int) -> list[harm.Blow]:
    first, second = (defender, attacker) if _faster(defender, attacker, tactic) else (attacker, defender)
    first_stats, second_stats = stats.of(state, first), stats.of(state, second)
    blows = _strike(state, first, second, tactic, first_stats[tactic], second_stats[DEFENCE])
    if not (blows and _faster(first, second, tactic)):
        blows += _strike(state, second, first, tactic, second_stats[tactic], first_stats[DEFENCE])
    return blows


def _strike(state: State, striker: Unit, enemy: Unit, tactic: int, force: int, defence: int) -> list[harm.Blow]:
    note_strike(state, striker, enemy, force, defence)
    if force < defence:
        return []
    blow = harm.try_wound(state, enemy, _auto_kills(striker, tactic), striker.controller, striker)
    return [] if blow is None else [blow]


def finish(state: State, how: str) -> None:
    if state.combat is not None:
        state.combat = None
        derived.combat_changed(state)
        lasting.expire(state, codes.FOR_COMBAT)
        note_amount(state, "combat_end", None, None, None, how)
