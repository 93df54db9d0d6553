"""A warrior's numbers, in the order of rule 9.2. They are needed seldom, so they are worked out each time."""

from supertrooper.engine.board import layers, names
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled import instructions as ins
from supertrooper.engine.compiled.codes import clamp
from supertrooper.engine.state.pieces import Lasting, Unit
from supertrooper.engine.state.state import State, remembering


def printed(state: State, warrior: Unit) -> list[int]:
    """Its printed stats, summed for a pair, and a bonus for kills of 0."""
    own = warrior.definition.stats
    if not warrior.partner:
        return [own[0], own[1], own[2], own[3], 0]
    other = names.members(state, warrior)[-1].definition.stats
    return [own[0] + other[0], own[1] + other[1], own[2] + other[2], own[3] + other[3], 0]


def of(state: State, warrior: Unit) -> list[int]:
    """Fight, shoot, defence, value and the bonus for its kills, with every modifier, or as it last stood."""
    if warrior.last_stats:
        return list(warrior.last_stats)
    stats = printed(state, warrior)
    if not warrior.is_bare() or state.features & (codes.STAT_LAYER | codes.IS_ZONE):
        _modify(state, warrior, stats)
    if stats[codes.VALUE] < 0:
        stats[codes.VALUE] = 0
    return stats


def of_each(state: State, cards: list[Unit]) -> list[list[int]]:
    """The stats of each warrior among them, and an empty list for any other card."""
    with remembering(state):
        return [of(state, unit) if unit.definition.type == codes.WARRIOR else [] for unit in cards]


def _modify(state: State, warrior: Unit, stats: list[int]) -> None:
    effects = layers.on_card(state, warrior, codes.STAT_LAYER)
    for effect in effects:
        if isinstance(effect.instruction, ins.SetStats):
            for stat in effect.instruction.stats:
                stats[stat] = effect.numbers[stat]
    for id in state.attached_to(warrior):
        _add_bonuses(state, state.units[id], stats)
    if state.combat is not None and (zone := names.zone_of(state, warrior)) is not None:
        _add_bonuses(state, zone, stats)
    for effect in effects:
        _apply(effect, stats)


def _add_bonuses(state: State, source: Unit, stats: list[int]) -> None:
    if source.stowed:
        return
    definition, added, doublings = source.definition, 0, 0
    if definition.type == codes.GEAR and (not source.is_bare() or state.features & codes.GEAR_LAYER):
        for effect in layers.on_card(state, source, codes.GEAR_LAYER):
            if isinstance(effect.instruction, ins.GearBonus):
                added += effect.instruction.add
                doublings += int(effect.instruction.double)
    for stat in range(4 if definition.type & (codes.ZONE | codes.ANIMAL) else 3):
        bonus = definition.stats[stat]
        if bonus:
            stats[stat] = clamp(stats[stat] + (bonus + added << doublings if bonus > 0 else bonus))


def _apply(effect: Lasting, stats: list[int]) -> None:
    instruction = effect.instruction
    if isinstance(instruction, ins.AddStats):
        for stat, amount in enumerate(effect.numbers):
            stats[stat] = clamp(stats[stat] + amount)
    elif isinstance(instruction, ins.DoubleStats):
        for stat in instruction.stats:
            stats[stat] = clamp(stats[stat] * 2)
    elif isinstance(instruction, ins.SwapStats):
        stats[instruction.one], stats[instruction.other] = stats[instruction.other], stats[instruction.one]
    elif isinstance(instruction, ins.KillBonus):
        stats[codes.KILL_BONUS] = clamp(stats[codes.KILL_BONUS] + effect.numbers[0])
