"""Wounds and kills, and the reputation that they score."""

from typing import Final

from supertrooper.engine.board import layers, moves, triggers
from supertrooper.engine.compiled import codes
from supertrooper.engine.state.log import note_card
from supertrooper.engine.state.pieces import Unit
from supertrooper.engine.state.state import State

NO_HARM: Final = 0
WOUND: Final = 1
KILL: Final = 2

_HARM_TRIGGERS: Final = codes.WOUNDS | codes.WOUNDED | codes.KILLS | codes.KILLED


class Blow:
    """A wound or a kill that nothing has prevented."""

    def __init__(self, victim: Unit, kills: bool, seat: int, by: Unit | None) -> None:
        self.victim: Final = victim
        self.kills: Final = kills
        self.seat: Final = seat
        self.by: Final = by


def harm_of_wound(victim: Unit, auto_kill: bool) -> int:
    """What a wound comes to if no shield stops it."""
    if victim.keywords & codes.CANT_BE_WOUNDED:
        return NO_HARM
    return KILL if auto_kill or victim.wounded or victim.keywords & codes.FRAGILE else WOUND


def try_wound(state: State, victim: Unit, auto_kill: bool, seat: int, by: Unit | None) -> Blow | None:
    """The blow that a wound makes, or None if it is prevented. Preventing it comes before turning it into a kill."""
    harm = harm_of_wound(victim, auto_kill)
    if harm != NO_HARM:
        if not victim.shields:
            return Blow(victim, harm == KILL, seat, by)
        for member in layers.members(state, victim):
            member.shields -= 1
    note_card(state, "prevent", victim)
    return None


def land(state: State, blows: list[Blow]) -> None:
    """Carry out blows at the same moment."""
    if not blows:
        return
    awards = [_award(state, blow) for blow in blows]
    for blow in blows:
        if not blow.kills:
            for member in layers.members(state, blow.victim):
                member.wounded = True
            note_card(state, "wound", blow.victim)
        elif blow.by is not None and blow.by.id in state.units:
            for member in layers.members(state, blow.by):
                member.slain |= 1 << blow.victim.controller
    if state.features & _HARM_TRIGGERS:
        for blow in blows:
            triggers.fire(state, codes.KILLED if blow.kills else codes.WOUNDED, blow.victim, blow.by, blow.seat)
            if blow.by is not None:
                triggers.fire(
                    state, codes.KILLS if blow.kills else codes.WOUNDS, blow.by, blow.victim, blow.victim.controller
                )
    if dead := [blow.victim for blow in blows if blow.kills]:
        moves.depart(state, dead, "grave", "killed")
    for place, blow in enumerate(blows):
        if awards[place]:
            moves.add_reputation(state, state.players[blow.seat], awards[place], "kill")


def _award(state: State, blow: Blow) -> int:
    if not blow.kills or blow.victim.controller == blow.seat:
        return 0
    award = layers.stats_of(state, blow.victim)[codes.VALUE]
    if (by := blow.by) is not None:
        award += by.last_stats[codes.KILL_BONUS] if by.last_stats else layers.stats_of(state, by)[codes.KILL_BONUS]
    return max(0, award)
