"""Runs an ability's instructions, stopping wherever a player must be asked. Its tables say which function runs each."""

from collections.abc import Callable
from typing import Any, Final

from supertrooper.engine.board import derived
from supertrooper.engine.compiled import instructions as ins
from supertrooper.engine.compiled.program import AbilityScope
from supertrooper.engine.effects import (
    card_effects,
    choices,
    combat_effects,
    hidden_effects,
    lasting_effects,
    moving,
    player_effects,
    together,
)
from supertrooper.engine.effects.offers import Picks
from supertrooper.engine.state.pieces import Frame
from supertrooper.engine.state.state import State

# These ask nothing. One that returns a number sets "affected" to it.
_AT_ONCE: Final[dict[type, Callable[[State, AbilityScope, Any], int | None]]] = {
    ins.Wound: card_effects.wound,
    ins.Kill: card_effects.kill,
    ins.Heal: card_effects.heal,
    ins.Destroy: card_effects.destroy,
    ins.Prevent: card_effects.prevent,
    ins.Transfer: card_effects.transfer,
    ins.AddCounters: card_effects.add_counters,
    ins.Link: card_effects.link,
    ins.FollowUp: card_effects.follow_up,
    ins.AttackNow: card_effects.attack_now,
    ins.Copy: card_effects.copy,
    ins.Cancel: card_effects.cancel,
    ins.Move: moving.move_cards,
    ins.Together: together.run,
    ins.Look: hidden_effects.look,
    ins.SwapDefender: combat_effects.swap_defender,
    ins.Withdraw: combat_effects.withdraw,
    ins.SetTactic: combat_effects.set_tactic,
    ins.EndCombat: combat_effects.end_combat,
    ins.Gain: player_effects.gain_or_lose,
    ins.Lose: player_effects.gain_or_lose,
    ins.Take: player_effects.take,
    ins.Draw: player_effects.draw,
    ins.ExtraActions: player_effects.extra_actions,
}

# These return True if they have asked, and are run again after each answer unless that moves the frame on.
_ASKS: Final[dict[type, Callable[[State, Frame, Any], bool]]] = {
    ins.Fetch: hidden_effects.ask_fetch,
    ins.Discard: hidden_effects.ask_discard,
    ins.Choose: choices.ask_choose,
    ins.MoveOntoChosen: moving.ask_for_host,
}

_ANSWERS: Final[dict[type, Callable[[State, Frame, Any, Picks], None]]] = {
    ins.Fetch: hidden_effects.answer_fetch,
    ins.Discard: hidden_effects.answer_discard,
    ins.Choose: choices.answer_choose,
    ins.MoveOntoChosen: moving.answer_host,
    ins.May: choices.answer_fork,
    ins.OneOf: choices.answer_fork,
}


def run(state: State, frame: Frame) -> bool:
    """Go on from where the frame stands. True if that ends in a question, False if the ability is done."""
    program = frame.item.ability.program
    state.cause = frame.item.tag
    derived.refresh(state)
    while frame.position < len(program):
        instruction = program[frame.position]
        if isinstance(instruction, ins.Jump):
            frame.go_to(instruction.to)
        elif isinstance(instruction, ins.Fork):
            branch = choices.branch_of(state, frame, instruction)
            if branch < 0:
                return True
            frame.go_to(instruction.branches[branch])
        else:
            asked = _do(state, frame, instruction)
            derived.refresh(state)
            if asked:
                return True
            frame.go_to(frame.position + 1)
    return False


def _do(state: State, frame: Frame, instruction: ins.Instruction) -> bool:
    kind = type(instruction)
    if (act := _AT_ONCE.get(kind)) is not None:
        affected = act(state, frame.scope, instruction)
        if affected is not None:
            frame.scope.affected = affected
    elif isinstance(instruction, ins.Continuous):
        lasting_effects.start(state, frame.scope, instruction)
    elif isinstance(instruction, ins.MoveSelf):
        frame.afterwards = instruction.destination
    elif kind in _ASKS:
        return _ASKS[kind](state, frame, instruction)
    else:
        raise TypeError(f"the engine has no rule for {kind.__name__}")
    return False


def answer(state: State, frame: Frame, picks: Picks) -> None:
    """Take the finished answer to the frame's question."""
    instruction = frame.item.ability.program[frame.position]
    state.cause = frame.item.tag
    _ANSWERS[type(instruction)](state, frame, instruction, picks)


def abandon(state: State, frame: Frame) -> None:
    """Stop a resolving item for good, at its question."""
    instruction = frame.item.ability.program[frame.position]
    if isinstance(instruction, ins.Fetch):
        hidden_effects.abandon_fetch(state, frame, instruction)
    state.frame = None
