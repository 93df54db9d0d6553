"""Starts lasting effects, fixing their cards and numbers by the table as it stands."""

from typing import Final

from supertrooper.engine.board import lasting, layers
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.instructions import Continuous
from supertrooper.engine.compiled.program import AbilityScope
from supertrooper.engine.effects import reach
from supertrooper.engine.state.pieces import Lasting, Unit
from supertrooper.engine.state.state import State


class Prepared:
    """A lasting effect that has its cards and numbers, and is yet to begin."""

    def __init__(self, effect: Lasting, units: list[Unit]) -> None:
        self.effect: Final = effect
        self.units: Final = units


def _can_last(state: State, instruction: Continuous, source: int) -> bool:
    if instruction.until == codes.FOR_COMBAT:
        return state.combat is not None
    return instruction.until != codes.WHILE_SOURCE or source in state.units


def prepare(state: State, scope: AbilityScope, instruction: Continuous) -> Prepared:
    effect = layers.make_lasting(state, scope, instruction, state.new_id())
    if instruction.who == codes.OPPONENT and instruction.layer != codes.PLAY_LAYER:  # its selector means each opponent
        effect.opponent = scope.opponent
    return Prepared(effect, reach.units(state, scope, instruction.cards) if instruction.who == codes.NOBODY else [])


def begin(state: State, prepared: Prepared) -> int:
    """Put it on its players, or on those of its cards that are still there. Return how many cards those are."""
    effect = prepared.effect
    if not _can_last(state, effect.instruction, effect.source):
        return 0
    if effect.instruction.who != codes.NOBODY:
        lasting.put_on_players(state, effect)
    units = [unit for unit in prepared.units if unit.id in state.units]
    for unit in units:
        lasting.put_on_card(state, effect, unit)
    return len(units)


def start(state: State, scope: AbilityScope, instruction: Continuous) -> None:
    affected = begin(state, prepare(state, scope, instruction)) if _can_last(state, instruction, scope.source) else 0
    if instruction.who == codes.NOBODY:
        scope.affected = affected
