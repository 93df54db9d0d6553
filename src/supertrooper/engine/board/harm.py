"""Wounds and kills, and the reputation that they score."""

from typing import Final

from supertrooper.engine.board import layers, moves, names, stats, triggers
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.instructions import Scoring
from supertrooper.engine.state.log import note_card
from supertrooper.engine.state.pieces import Unit
from supertrooper.engine.state.state import State

NO_HARM: Final = 0
WOUND: Final = 1
KILL: Final = 2


class Blow:
    """A wound or a kill that nothing has prevented, by a player and perhaps by a warrior."""

    def __init__(self, victim: Unit, kills: bool, seat: int, by: Unit | None) -> None:
        self.victim: Final = victim
        self.kills: Final = kills
        self.seat: Final = seat
        self.by: Final = by
        self.award = 0
        self.scorer = codes.NOBODY


def _scorer(state: State, victim: Unit, seat: int, by: Unit | None) -> int:
    """Whom the newest effect on the victim or the killer names; else the killer's, for another's warrior."""
    scorer, newest = codes.NOBODY if victim.controller == seat else seat, 0
    if state.setup.layers & codes.SCORING_LAYER:
        for unit, role in ((victim, "victim"), (by, "killer")):
            for effect in layers.on_card(state, unit, codes.SCORING_LAYER) if unit and unit.id in state.units else []:
                rule = effect.instruction
                if isinstance(rule, Scoring) and rule.role == role and effect.stamp >= newest:
                    scorer = {"you": effect.seat, "victim": victim.controller}.get(rule.scorer, codes.NOBODY)
                    newest = effect.stamp
    return scorer


def killing(state: State, victim: Unit, seat: int, by: Unit | None) -> Blow:
    """A kill, with what it scores as things stand now."""
    blow = Blow(victim, True, seat, by)
    blow.scorer = _scorer(state, victim, seat, by)
    if blow.scorer != codes.NOBODY:
        bonus = 0 if by is None or by.definition.type != codes.WARRIOR else stats.of(state, by)[codes.KILL_BONUS]
        blow.award = max(0, stats.of(state, victim)[codes.VALUE] + bonus)
    return blow


def harm_of_wound(victim: Unit, auto_kill: bool) -> int:
    """What a wound comes to if no shield stops it."""
    if victim.keywords & codes.CANT_BE_WOUNDED:
        return NO_HARM
    return KILL if auto_kill or victim.wounded or victim.keywords & codes.FRAGILE else WOUND


def get_through(state: State, victim: Unit, auto_kill: bool) -> int:
    """The harm that a wound does, using up a shield if it has one. Prevention comes before turning it into a kill."""
    harm = harm_of_wound(victim, auto_kill)
    if harm != NO_HARM:
        if not victim.shields:
            return harm
        for member in names.members(state, victim):
            member.shields -= 1
    note_card(state, "prevent", victim)
    return NO_HARM


def try_wound(state: State, victim: Unit, auto_kill: bool, seat: int, by: Unit | None) -> Blow | None:
    """The blow that a wound makes, or None if it is prevented."""
    harm = get_through(state, victim, auto_kill)
    if harm == NO_HARM:
        return None
    return killing(state, victim, seat, by) if harm == KILL else Blow(victim, False, seat, by)


def land(state: State, blows: list[Blow], others: list[moves.Exit]) -> dict[int, int]:
    """Carry out blows, and take other cards from the battle, at one moment. Return what `moves.depart` does."""
    for blow in blows:
        if not blow.kills:
            for member in names.members(state, blow.victim):
                member.wounded = True
            note_card(state, "wound", blow.victim)
        elif blow.by is not None and blow.by.id in state.units:
            for member in names.members(state, blow.by):
                member.slain |= 1 << blow.victim.controller
    for blow in blows:
        triggers.fire(state, codes.KILLED if blow.kills else codes.WOUNDED, blow.victim, blow.by, blow.seat)
        if blow.by is not None:
            happening = codes.KILLS if blow.kills else codes.WOUNDS
            triggers.fire(state, happening, blow.by, blow.victim, blow.victim.controller)
    new_ids = moves.depart(state, [moves.Exit(blow.victim, "grave", "killed") for blow in blows if blow.kills] + others)
    for blow in blows:
        if blow.award:
            moves.add_reputation(state, state.players[blow.scorer], blow.award, "kill")
    return new_ids
