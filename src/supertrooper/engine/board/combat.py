"""A combat from its start to its strikes."""

from typing import Final

from supertrooper.engine.board import derived, gear, harm, lasting, moves, names, prey, stats, triggers
from supertrooper.engine.board.settle import settle
from supertrooper.engine.compiled import codes, options
from supertrooper.engine.compiled.codes import DEFENCE, DIRECT
from supertrooper.engine.state.log import note_amount, note_opponent, note_pair, note_strike
from supertrooper.engine.state.pieces import Combat, Unit
from supertrooper.engine.state.state import State
from supertrooper.model import Option

ZONE_STEP: Final = 0
GEAR_STEP: Final = 1
WINDOW_STEP: Final = 2


def begin(state: State, combat: Combat) -> None:
    item = combat.item
    attacker, defender = state.units[combat.attacker], state.units.get(combat.defender)
    state.combat = combat
    note_pair(state, "combat", attacker, defender, None if item.tactic == DIRECT else codes.STATS[item.tactic])
    note_opponent(state, combat.defending)
    if (zone := names.zone_of(state, attacker)) is not None:
        note_pair(state, "zone", attacker, zone)
    derived.combat_changed(state, combat)
    triggers.fire(state, codes.ATTACKS, attacker, defender, combat.defending)
    if defender is not None:
        triggers.fire(state, codes.ATTACKED, defender, attacker, item.owner)


def prepare(state: State, combat: Combat) -> bool:
    """Do what comes before the window: the defender's war zone, then gear. True if that asks something."""
    if combat.step == ZONE_STEP and state.features & codes.IS_ZONE:
        defender = state.units.get(combat.defender)
        if defender is not None and (zones := prey.zones_for(state, defender)):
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
        derived.combat_changed(state, combat)
        settle(state)


def fight(state: State, combat: Combat) -> None:
    """The window has closed: strike, if the attack is still legal."""
    state.cause = combat.item.tag
    if not prey.is_legal(state, combat):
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
    combat = state.combat
    if combat is not None:
        state.combat = None
        derived.combat_changed(state, combat)
        lasting.expire(state, codes.FOR_COMBAT)
        note_amount(state, "combat_end", None, None, None, how)
