"""Lasting effects that have resolved: putting them on cards and players, and ending them."""

from supertrooper.engine.board import derived, names
from supertrooper.engine.compiled import codes
from supertrooper.engine.state.log import note, note_card
from supertrooper.engine.state.pieces import Lasting, Unit
from supertrooper.engine.state.state import State


def put_on_card(state: State, effect: Lasting, unit: Unit) -> None:
    for member in names.members(state, unit):
        member.lasting += (effect,)
    derived.effect_began_or_ended(state, effect, unit)
    note_card(state, "effect", unit, codes.DURATIONS[effect.instruction.until])


def put_on_players(state: State, effect: Lasting) -> None:
    state.lasting += (effect,)
    for player in state.players:
        if effect.covers(player.seat) and not player.left:
            note(state, "effect", seat=player.seat, detail=codes.DURATIONS[effect.instruction.until])


def expire(state: State, until: int, seat: int = codes.NOBODY, source: int = 0) -> None:
    """End the effects of a duration, or of ANY_DURATION: all of them, or only those of a seat or of a source."""
    if state.lasting:
        state.lasting = tuple([effect for effect in state.lasting if not _ends(effect, until, seat, source)])
    for unit in state.battle:
        if unit.lasting:
            kept: list[Lasting] = []
            for effect in unit.lasting:
                if _ends(effect, until, seat, source):
                    derived.effect_began_or_ended(state, effect, unit)
                else:
                    kept.append(effect)
            unit.lasting = tuple(kept)


def _ends(effect: Lasting, until: int, seat: int, source: int) -> bool:
    return (
        (until == effect.instruction.until or until == codes.ANY_DURATION)
        and (seat == codes.NOBODY or seat == effect.seat)
        and (not source or source == effect.source)
    )
