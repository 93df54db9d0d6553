"""What a play or an ability costs now, and what else may stand in its way."""

from typing import Final

from supertrooper.engine.board import query, targets
from supertrooper.engine.compiled import codes, options
from supertrooper.engine.compiled.instructions import Price
from supertrooper.engine.compiled.program import AbilityScope, CompiledAbility, CompiledCard, Step
from supertrooper.engine.state.pieces import Lasting
from supertrooper.engine.state.state import Player, State
from supertrooper.model import Option

MOST_PAID: Final = 99
"""For a cost of any amount, each of which is an option."""


def credits_for(state: State, scope: AbilityScope, ability: CompiledAbility) -> int:
    """Its credits, less any that depend on a card that is yet to be named."""
    computed = ability.computed_credits
    if computed is None or ability.priced_step is not None:
        return ability.credits
    return ability.credits + max(0, query.value(state, scope, computed))


def credits_for_naming(state: State, scope: AbilityScope, ability: CompiledAbility, id: int) -> int:
    """The credits that it adds to name this card in the ability's `priced_step`."""
    assert ability.priced_step is not None
    assert ability.computed_credits is not None
    named = scope.copy()
    if ability.priced_step.kind == "host":
        named.host = id
    else:
        named.targets = ((id,),)
    return max(0, query.value(state, named, ability.computed_credits))


def play_option(state: State, definition: CompiledCard, seat: int, effects: list[Lasting]) -> Option:
    """The option that would play a card, at what it costs under these effects on playing it."""
    ability = definition.play
    actions, credits = ability.actions, credits_for(state, definition.probes[seat], ability)
    for effect in effects:
        if isinstance(effect.instruction, Price):
            actions += effect.instruction.actions
            credits += effect.numbers[0]
    if actions == ability.actions and credits == ability.credits:
        return definition.play_option
    return options.play(definition.card, max(0, actions), max(0, credits), ability.reputation, not ability.steps)


def left_to_pay(player: Player, ability: CompiledAbility, credits: int) -> int:
    """How much of a cost of any amount a player could pay, on top of these credits and the ability's reputation."""
    return player.credits - credits if ability.any_amount == "credits" else player.reputation - ability.reputation


def cheapest_naming(state: State, scope: AbilityScope, ability: CompiledAbility, step: Step) -> int:
    return min(
        [credits_for_naming(state, scope, ability, piece.id) for piece in targets.candidates(state, scope, step)]
    )


def obstacle(state: State, player: Player, scope: AbilityScope, ability: CompiledAbility, credits: int) -> str:
    """What stands in the way of a play or an ability whose actions and `credits` can be paid, as a Refusal's code."""
    if ability.reputation > player.reputation:
        return "reputation"
    if ability.condition is not None and not query.value(state, scope, ability.condition):
        return "condition"
    for step in ability.steps:
        if step.discards:
            if step.count > len(player.hand) - (scope.source == 0):  # a card can't pay for itself
                return "discard"
        elif step.asks_amount:
            if left_to_pay(player, ability, credits) < 1:
                return ability.any_amount
        elif not targets.can_fill(state, scope, step):
            return step.lack
        elif step is ability.priced_step and credits + cheapest_naming(state, scope, ability, step) > player.credits:
            return "credits"
    if scope.definition.keywords & codes.UNIQUE and not scope.source and _is_in_battle(state, scope.definition):
        return "unique"
    return ""


def _is_in_battle(state: State, definition: CompiledCard) -> bool:
    return any(unit.definition is definition for unit in state.battle)
