"""The lasting effects on the playing of a card: its price, its timing, bans, and whether it can be cancelled."""

from supertrooper.engine.board import layers, query
from supertrooper.engine.compiled.codes import PLAY_LAYER
from supertrooper.engine.compiled.instructions import PlayRule, Price
from supertrooper.engine.compiled.program import CompiledCard
from supertrooper.engine.compiled.terms import compare
from supertrooper.engine.state.pieces import Lasting
from supertrooper.engine.state.state import State


def on_card(state: State, definition: CompiledCard, seat: int, on_player: list[Lasting]) -> list[Lasting]:
    """Those of a player's effects of this layer that are about this card, and the card's own."""
    found = [effect for effect in on_player if _is_about(state, effect, definition, seat)]
    probe = definition.probes[seat]
    for static in definition.about_playing:
        if query.holds(state, probe, static.condition):
            found.append(layers.make_lasting(state, probe, static.instruction, 0))
    return found


def _is_about(state: State, effect: Lasting, definition: CompiledCard, seat: int) -> bool:
    if isinstance(effect.instruction, Price):
        for place, test in enumerate(effect.instruction.tests):
            if not compare(definition.stats[test.stat], test.comparison, effect.numbers[place + 1]):
                return False
    return layers.filter_passes(state, effect, effect.instruction.cards, definition, seat)


def says(effects: list[Lasting], rule: str) -> bool:
    return any(isinstance(effect.instruction, PlayRule) and effect.instruction.rule == rule for effect in effects)


def is_under(state: State, definition: CompiledCard, seat: int, rule: str) -> bool:
    return says(on_card(state, definition, seat, layers.on_player(state, seat, PLAY_LAYER)), rule)
