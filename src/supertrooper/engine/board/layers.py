"""Gathers the lasting effects of one layer that are on a card or a player: resolved ones, and static abilities."""

from supertrooper.engine.board import names, query, stats
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.instructions import Continuous, Impose
from supertrooper.engine.compiled.program import AbilityScope
from supertrooper.engine.state.pieces import Lasting, Unit
from supertrooper.engine.state.state import State


def make_lasting(state: State, scope: AbilityScope, instruction: Continuous, stamp: int) -> Lasting:
    numbers = instruction.constants
    if numbers is None:
        numbers = tuple([query.value(state, scope, term) for term in instruction.numbers])
    return Lasting(instruction, scope.definition, stamp, scope.seat, scope.source, numbers)


def static_scope(source: Unit, layer: int) -> AbilityScope:
    """A static ability can't read what it helps to decide, so it reads what is printed."""
    reads = codes.PRINTED_KEYWORDS if layer <= codes.KEYWORD_LAYER else codes.PRINTED_STATS
    return AbilityScope(source.controller, source.definition, source.id, reads)


def _add_statics(state: State, source: Unit, unit: Unit, layer: int, local: bool, found: list[Lasting]) -> None:
    if source.stowed:
        return
    scope = static_scope(source, layer)
    for static in source.definition.statics:
        instruction = static.instruction
        if (
            instruction.layer == layer
            and instruction.local == local
            and query.includes(state, scope, instruction.cards, unit)
            and query.holds(state, scope, static.condition)
        ):
            effect = make_lasting(state, scope, instruction, source.id)
            if not unit.is_or_joins(source.id):
                effect.stopped_by = source.definition.immunity
            found.append(effect)


def _add_own(state: State, unit: Unit, layer: int, found: list[Lasting]) -> None:
    """What is on this very card, and not on its partner."""
    for effect in unit.lasting:
        # An effect that resolved on a pair is on both members, and counts once.
        if effect.instruction.layer == layer and not (unit.partner and effect.stamp in [each.stamp for each in found]):
            found.append(effect)
    if unit.definition.local_layers & layer:
        _add_statics(state, unit, unit, layer, True, found)
    for id in unit.attached:
        source = state.units[id]
        if source.definition.local_layers & layer:
            _add_statics(state, source, unit, layer, True, found)


def _order(effect: Lasting) -> tuple[int, int]:
    return effect.instruction.rank, effect.stamp


def aimed_at(state: State, unit: Unit, layer: int) -> list[Lasting]:
    """The effects on a card or pair in the order that they apply, even those that it is immune to."""
    found: list[Lasting] = []
    _add_own(state, unit, layer, found)
    if unit.partner:
        _add_own(state, names.members(state, unit)[-1], layer, found)
    if state.features & layer:
        for source in state.special:
            if source.definition.features & layer:
                _add_statics(state, source, unit, layer, False, found)
    if len(found) > 1:
        found.sort(key=_order)
    return found


def on_card(state: State, unit: Unit, layer: int) -> list[Lasting]:
    """The effects on a card or pair in the order that they apply."""
    found = aimed_at(state, unit, layer)
    if unit.keywords & codes.IMMUNITIES:
        return [effect for effect in found if not effect.stopped_by & unit.keywords]
    return found


def on_player(state: State, seat: int, layer: int) -> list[Lasting]:
    found: list[Lasting] = []
    if state.players[seat].left:
        return found
    for effect in state.lasting:
        if effect.instruction.layer == layer and effect.covers(seat):
            found.append(effect)
    if state.features & layer:
        for source in state.special:
            if source.definition.features & layer and not source.stowed:
                scope = static_scope(source, layer)
                for static in source.definition.statics:
                    if (
                        static.instruction.layer == layer
                        and codes.concerns(static.instruction.who, source.controller, seat)
                        and query.holds(state, scope, static.condition)
                    ):
                        found.append(make_lasting(state, scope, static.instruction, source.id))
    return found


def imposed_on(state: State, seat: int) -> int:
    """The special rules that a player is under."""
    rules = 0
    if state.lasting or state.features & codes.RULE_LAYER:
        for effect in on_player(state, seat, codes.RULE_LAYER):
            if isinstance(effect.instruction, Impose):
                rules |= effect.instruction.rule
    return rules


def stats_of_each(state: State, cards: list[Unit]) -> list[list[int]]:
    """The former name of `stats.of_each`."""
    return stats.of_each(state, cards)
