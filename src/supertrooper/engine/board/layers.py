"""Gathers the lasting effects of one layer that are on a card or a player: resolved ones, and static abilities."""

from supertrooper.engine.board import names, query
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.instructions import Continuous, Impose, MatchingRule
from supertrooper.engine.compiled.program import AbilityScope, CompiledCard
from supertrooper.engine.compiled.terms import Selector
from supertrooper.engine.state.pieces import Lasting, Piece, Unit
from supertrooper.engine.state.state import State


def make_lasting(state: State, scope: AbilityScope, instruction: Continuous, stamp: int) -> Lasting:
    numbers = instruction.constants
    if numbers is None:
        numbers = tuple([query.value(state, scope, term) for term in instruction.numbers])
    return Lasting(instruction, scope.definition, stamp, scope.seat, scope.source, numbers)


def static_scope(source: Unit, layer: int) -> AbilityScope:
    """A static ability can't read what it helps to decide, so it reads what is printed."""
    reads = codes.PRINTED_STATS
    if layer <= codes.KEYWORD_LAYER:
        reads = codes.ALL_PRINTED if layer <= codes.IDENTITY_LAYER else codes.PRINTED_KEYWORDS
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


def _order(effect: Lasting) -> tuple[int, int, int]:
    return effect.instruction.rank, effect.stamp, effect.instruction.address


def aimed_at(state: State, unit: Unit, layer: int) -> list[Lasting]:
    """The effects on a card or pair in the order that they apply, even those that a keyword makes it immune to."""
    found: list[Lasting] = []
    _add_own(state, unit, layer, found)
    if unit.partner:
        _add_own(state, names.members(state, unit)[-1], layer, found)
    if state.features & layer:
        for source in state.special:
            if source.definition.features & layer:
                _add_statics(state, source, unit, layer, False, found)
    if found and state.setup.compiled.combat_matters:
        found = [effect for effect in found if _has_its_enemy(state, effect, unit)]
    if found and layer > codes.IMMUNITY_LAYER and state.setup.layers & codes.IMMUNITY_LAYER:
        guards = aimed_at(state, unit, codes.IMMUNITY_LAYER)
        found = [each for each in found if not _is_stopped(state, each, guards)]
    if len(found) > 1 and layer & (codes.IMMUNITY_LAYER | codes.CARD_RULE_LAYER):
        # Copies of a rule say nothing more, and in a crowd of them each would be tested against each.
        found = list({(each.instruction, each.seat, each.stopped_by): each for each in found}.values())
    if len(found) > 1:
        found.sort(key=_order)
    return found


def _is_stopped(state: State, effect: Lasting, guards: list[Lasting]) -> bool:
    return effect.stopped_by != 0 and _any_passes(state, guards, effect.definition, effect.seat)


def _has_its_enemy(state: State, effect: Lasting, unit: Unit) -> bool:
    against = effect.instruction.against
    if against is None:
        return True
    enemy = state.units.get(names.enemy_of(state, unit))
    scope = AbilityScope(effect.seat, effect.definition, 0, codes.PRINTED_KEYWORDS)
    return enemy is not None and query.matches(state, scope, against, enemy)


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
    if found and layer != codes.PLAYER_IMMUNITY_LAYER and state.setup.layers & codes.PLAYER_IMMUNITY_LAYER:
        guards = on_player(state, seat, codes.PLAYER_IMMUNITY_LAYER)
        return [effect for effect in found if not _any_passes(state, guards, effect.definition, effect.seat)]
    return found


def imposed_on(state: State, seat: int) -> int:
    """The special rules that a player is under."""
    rules = 0
    if state.lasting or state.features & codes.RULE_LAYER:
        for effect in on_player(state, seat, codes.RULE_LAYER):
            if isinstance(effect.instruction, Impose):
                rules |= effect.instruction.rule
    return rules


def filter_passes(state: State, effect: Lasting, cards: Selector, definition: CompiledCard, seat: int) -> bool:
    """Whether one of an effect's filters passes what is printed on a card that this seat plays or controls."""
    return query.matches(state, effect.definition.probes[effect.seat], cards, Piece(0, definition, seat))


def _any_passes(
    state: State, effects: list[Lasting], definition: CompiledCard, seat: int, rule: str = "immune_to"
) -> bool:
    for effect in effects:
        instruction = effect.instruction
        if (
            isinstance(instruction, MatchingRule)
            and instruction.rule == rule
            and filter_passes(state, effect, instruction.matching, definition, seat)
        ):
            return True
    return False


def has_rule(state: State, unit: Unit, rule: str, definition: CompiledCard, seat: int) -> bool:
    """Whether a card in the battle is under a rule such as "cant_attach" that covers another card of this seat."""
    if not state.setup.layers & codes.CARD_RULE_LAYER:
        return False
    return _any_passes(state, on_card(state, unit, codes.CARD_RULE_LAYER), definition, seat, rule)


def is_guarded(state: State, unit: Unit, definition: CompiledCard, seat: int) -> bool:
    """Whether a card is immune to another card of this seat by a filter, rather than by a keyword."""
    if not state.setup.layers & codes.IMMUNITY_LAYER:
        return False
    return _any_passes(state, aimed_at(state, unit, codes.IMMUNITY_LAYER), definition, seat)


def is_immune(state: State, unit: Unit, scope: AbilityScope) -> bool:
    """Whether an ability passes a card over. Its own abilities never do."""
    immune = unit.keywords & scope.definition.immunity != 0 or is_guarded(state, unit, scope.definition, scope.seat)
    return immune and not unit.is_or_joins(scope.source)


def is_player_immune(state: State, seat: int, scope: AbilityScope) -> bool:
    if not state.setup.layers & codes.PLAYER_IMMUNITY_LAYER:
        return False
    return _any_passes(state, on_player(state, seat, codes.PLAYER_IMMUNITY_LAYER), scope.definition, scope.seat)
