"""Lasting effects, applied in the order of rule 3.9: control, keywords, then stats.

Control and keywords are asked about at every decision, so units keep them and `refresh` brings them up to date.
Stats are needed seldom, and are worked out each time.
"""

from typing import Final

from supertrooper.engine.board import query
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.codes import CONTROL_LAYER, GEAR_LAYER, KEYWORD_LAYER, RESTLESS, STAT_LAYER
from supertrooper.engine.compiled.program import AbilityScope, CompiledCard, Op
from supertrooper.engine.state.log import note_card, note_pair
from supertrooper.engine.state.pieces import Lasting, Unit
from supertrooper.engine.state.state import State, remembering

_FAR_STATS: Final = STAT_LAYER | codes.IS_ZONE
_FAR_KEYWORDS: Final = KEYWORD_LAYER | codes.IS_ZONE


def make_lasting(state: State, scope: AbilityScope, op: Op, stamp: int) -> Lasting:
    numbers = op.constants or tuple([query.value(state, scope, term) for term in op.numbers])
    effect = Lasting(op, scope.definition, stamp, scope.seat, scope.source, numbers)
    if op.layer == codes.RULE_LAYER and op.who == codes.OPPONENT:
        effect.opponent = scope.opponent
    return effect


def _add_statics(state: State, source: Unit, unit: Unit, layer: int, local: bool, found: list[Lasting]) -> None:
    reads = codes.ALL_PRINTED if layer <= KEYWORD_LAYER else codes.PRINTED_STATS
    scope = AbilityScope(source.controller, source.definition, source.id, reads)
    for ability in source.definition.statics:
        for op in ability.program:
            if (
                op.layer == layer
                and op.local == local
                and query.includes(state, scope, op.cards, unit)
                and query.holds(state, scope, ability.condition)
            ):
                found.append(make_lasting(state, scope, op, source.id))


def _order(effect: Lasting) -> tuple[int, int]:
    return effect.op.rank, effect.stamp


def _effects_on(state: State, unit: Unit, layer: int, immune: int) -> list[Lasting]:
    """The effects of one layer that reach a card with these immunities, in the order that they apply."""
    found: list[Lasting] = []
    for effect in unit.lasting:
        if effect.op.layer == layer:
            found.append(effect)
    if unit.definition.local_layers & layer and not unit.stowed:
        _add_statics(state, unit, unit, layer, True, found)
    for id in unit.attached:
        source = state.units[id]
        if source.definition.local_layers & layer and not source.stowed and not immune & source.definition.immunity:
            _add_statics(state, source, unit, layer, True, found)
    if state.features & layer:
        for source in state.special:
            if (
                source.definition.features & layer
                and not source.stowed
                and (source is unit or not immune & source.definition.immunity)
            ):
                _add_statics(state, source, unit, layer, False, found)
    if len(found) > 1:
        found.sort(key=_order)
    return found


def effects_on_player(state: State, seat: int, layer: int) -> list[Lasting]:
    found: list[Lasting] = []
    if state.players[seat].left:
        return found
    for effect in state.lasting:
        if effect.op.layer == layer and effect.covers(seat):
            found.append(effect)
    if state.features & layer:
        for source in state.special:
            if source.definition.features & layer and not source.stowed:
                scope = AbilityScope(source.controller, source.definition, source.id, codes.PRINTED_STATS)
                for ability in source.definition.statics:
                    for op in ability.program:
                        if (
                            op.layer == layer
                            and codes.concerns(op.who, source.controller, seat)
                            and query.holds(state, scope, ability.condition)
                        ):
                            found.append(make_lasting(state, scope, op, source.id))
    return found


def imposed_on(state: State, seat: int) -> int:
    """The special rules that a player is under."""
    rules = 0
    if state.lasting or state.features & codes.RULE_LAYER:
        for effect in effects_on_player(state, seat, codes.RULE_LAYER):
            rules |= effect.op.mask
    return rules


def members(state: State, unit: Unit) -> list[Unit]:
    """A card and its partner, if it has one."""
    return [unit, state.units[unit.partner]] if unit.partner else [unit]


def unlink(state: State, unit: Unit) -> None:
    note_pair(state, "unlink", unit, state.units[unit.partner])
    for member in members(state, unit):
        member.partner, member.affiliations = 0, member.definition.affiliations
    state.stale = True


def keywords_of(state: State, unit: Unit) -> int:
    if not (
        unit.attached or unit.lasting or unit.partner or unit.definition.local_layers or state.features & _FAR_KEYWORDS
    ):
        return unit.definition.keywords
    keywords = _keywords(state, unit, 0)
    # Immunities are keywords too: find them first, then leave out what they protect from.
    return _keywords(state, unit, keywords) if keywords & codes.IMMUNITIES else keywords


def _keywords(state: State, unit: Unit, immune: int) -> int:
    granted = removed = 0
    for member in members(state, unit):
        granted |= member.definition.keywords
        for id in member.attached:
            source = state.units[id]
            if not source.stowed:
                granted |= source.definition.gives
        if state.combat is not None and (zone := query.zone_of(state, member)) is not None:
            granted |= zone.definition.gives
        for effect in _effects_on(state, member, KEYWORD_LAYER, immune):
            if effect.op.flag:
                removed |= effect.op.mask
            else:
                granted |= effect.op.mask
    return granted & ~removed


def refresh_keywords(state: State, unit: Unit) -> None:
    keywords = keywords_of(state, unit)
    if keywords != unit.keywords:
        for member in members(state, unit):
            member.keywords = keywords
        if unit.sphere != codes.GROUND:
            state.unsettled = True


def _controller_of(state: State, unit: Unit) -> int:
    if unit.definition.type & codes.CARRIED:
        user = state.units.get(unit.host)
        if user is not None:
            return user.controller
        return unit.owner if state.players[unit.controller].left else unit.controller
    if not (unit.partner or unit.lasting or state.features & CONTROL_LAYER):
        return unit.side
    if unit.follows():
        return state.units[unit.partner].controller
    controller, stamp = unit.side, 0
    for member in members(state, unit):
        for effect in _effects_on(state, member, CONTROL_LAYER, unit.keywords):
            if effect.stamp >= stamp:
                controller, stamp = effect.seat, effect.stamp
    return controller


def _refresh_control(state: State) -> None:
    changed = False
    for unit in state.units.values():
        controller = _controller_of(state, unit)
        if controller != unit.controller:
            unit.controller = controller
            changed = True
            note_card(state, "control", unit)
    if changed:
        state.regroup()


def refresh(state: State) -> None:
    """Bring control and keywords up to date, looking only at the cards that may have changed."""
    if not state.stale and not state.features & RESTLESS:
        return
    if not state.stale:
        for source in state.special:
            if source.definition.features & RESTLESS:
                if source.definition.features & (KEYWORD_LAYER | CONTROL_LAYER):
                    state.stale = True
                    break
                refresh_keywords(state, source)
                if (host := state.units.get(source.host)) is not None:
                    refresh_keywords(state, host)
    if state.stale:
        state.stale = False
        _refresh_control(state)
        with remembering(state):
            for unit in state.units.values():
                refresh_keywords(state, unit)


def reaches_far(definition: CompiledCard) -> bool:
    """Whether its coming or going can change the control or keywords of more than its host."""
    return definition.features & (_FAR_KEYWORDS | CONTROL_LAYER) != 0


def expire(state: State, until: int, whose: int = -1) -> None:
    """End the effects of a duration: all of them, those of a seat (UNTIL_NEXT_TURN) or of a source (WHILE_SOURCE)."""
    if state.expiring >> until & 1:
        state.expiring = 0
        state.lasting = _survivors(state, state.lasting, until, whose)
        for unit in state.units.values():
            if unit.lasting:
                unit.lasting = _survivors(state, unit.lasting, until, whose)


def _survivors(state: State, effects: tuple[Lasting, ...], until: int, whose: int) -> tuple[Lasting, ...]:
    kept: list[Lasting] = []
    for effect in effects:
        if effect.op.until == until and whose in (-1, effect.source if until == codes.WHILE_SOURCE else effect.seat):
            state.stale = state.stale or effect.op.layer <= KEYWORD_LAYER
        else:
            kept.append(effect)
            state.expiring |= 1 << effect.op.until
    return tuple(kept)


def stats_of(state: State, warrior: Unit) -> list[int]:
    """Fight, shoot, defence, value and the bonus for its kills, with every modifier."""
    stats = _own_stats(state, warrior)
    if warrior.partner:
        other = _own_stats(state, state.units[warrior.partner])
        stats = [query.clamp(stats[stat] + other[stat]) for stat in range(len(stats))]
    if stats[codes.VALUE] < 0:
        stats[codes.VALUE] = 0
    return stats


def stats_of_each(state: State, cards: list[Unit]) -> list[list[int]]:
    """The stats of each warrior among them, and an empty list for any other card."""
    with remembering(state):
        return [stats_of(state, unit) if unit.definition.type == codes.WARRIOR else [] for unit in cards]


def _own_stats(state: State, warrior: Unit) -> list[int]:
    stats = [*warrior.definition.stats, 0]
    if not (warrior.attached or warrior.lasting or warrior.definition.local_layers or state.features & _FAR_STATS):
        return stats
    effects = _effects_on(state, warrior, STAT_LAYER, warrior.keywords)
    for effect in effects:
        if effect.op.rank == 0:
            _apply(effect, stats)
    for id in warrior.attached:
        _add_bonuses(state, state.units[id], stats)
    if state.combat is not None and (zone := query.zone_of(state, warrior)) is not None:
        _add_bonuses(state, zone, stats)
    for effect in effects:
        if effect.op.rank != 0:
            _apply(effect, stats)
    return stats


def _add_bonuses(state: State, source: Unit, stats: list[int]) -> None:
    if source.stowed:
        return
    definition = source.definition
    changes = _effects_on(state, source, GEAR_LAYER, source.keywords) if definition.type == codes.GEAR else []
    for stat in range(4 if definition.type & (codes.ZONE | codes.ANIMAL) else 3):
        bonus = definition.stats[stat]
        if changes and bonus > 0:
            bonus += sum(change.op.count for change in changes)
            bonus <<= sum(int(change.op.flag) for change in changes)
        if bonus:
            stats[stat] = query.clamp(stats[stat] + bonus)


def _apply(effect: Lasting, stats: list[int]) -> None:
    op = effect.op
    touched = op.stats
    if op.code == "KillBonus":
        stats[codes.KILL_BONUS] = query.clamp(stats[codes.KILL_BONUS] + effect.numbers[0])
    elif op.code == "SwapStats":
        stats[touched[0]], stats[touched[-1]] = stats[touched[-1]], stats[touched[0]]
    else:
        for stat in touched:
            if op.code == "SetStats":
                stats[stat] = effect.numbers[stat]
            else:
                stats[stat] = query.clamp(
                    stats[stat] + (effect.numbers[stat] if op.code == "AddStats" else stats[stat])
                )
