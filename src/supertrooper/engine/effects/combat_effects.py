"""The effects that change the combat under way. Those about warriors return how many they affected."""

from supertrooper.engine.board import combat, derived, names
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled import instructions as ins
from supertrooper.engine.compiled.program import AbilityScope
from supertrooper.engine.effects import reach
from supertrooper.engine.state.log import note, note_card
from supertrooper.engine.state.state import State


def swap_defender(state: State, scope: AbilityScope, effect: ins.SwapDefender) -> int:
    current = state.combat
    if current is not None and current.defender:  # there is none in a direct attack, or once it has withdrawn
        for warrior in reach.warriors(state, scope, effect.cards):
            if warrior.controller == current.defending and not names.in_combat(state, warrior):
                current.defender = warrior.id
                derived.table_changed(state)
                note_card(state, "defender", warrior)
                return 1
    return 0


def withdraw(state: State, scope: AbilityScope, effect: ins.Withdraw) -> int:
    current = state.combat
    if current is None:
        return 0
    combatants = [warrior for warrior in reach.warriors(state, scope, effect.cards) if names.in_combat(state, warrior)]
    for warrior in combatants:
        if warrior.is_or_joins(current.attacker):
            current.attacker = 0
        if warrior.is_or_joins(current.defender):
            current.defender = 0
        derived.table_changed(state)
        note_card(state, "withdraw", warrior)
    return len(combatants)


def set_tactic(state: State, scope: AbilityScope, effect: ins.SetTactic) -> None:
    current = state.combat
    if current is not None and current.tactic != codes.DIRECT and effect.to != codes.STATS[current.tactic]:
        current.tactic = 1 - current.tactic
        note(state, "tactic", detail=codes.STATS[current.tactic])


def end_combat(state: State, scope: AbilityScope, effect: ins.EndCombat) -> None:
    combat.finish(state, "cancelled")
