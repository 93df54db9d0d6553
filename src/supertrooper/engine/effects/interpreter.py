"""Runs an ability's instructions, stopping wherever a player must be asked."""

from collections.abc import Callable
from typing import Final

from supertrooper.engine.board import layers, moves, query
from supertrooper.engine.compiled import options
from supertrooper.engine.compiled.program import AbilityScope, Op
from supertrooper.engine.effects import card_effects, hidden_effects, player_effects
from supertrooper.engine.effects.offers import naming_options
from supertrooper.engine.state.pieces import Frame, Piece
from supertrooper.engine.state.state import State
from supertrooper.model import Option


def _act_on(state: State, scope: AbilityScope, op: Op, pieces: list[Piece]) -> int:
    if op.code == "Move" and hidden_effects.is_hidden(op.cards):
        return hidden_effects.move(state, scope, op)
    return card_effects.ON_CARDS[op.code](state, scope, op, pieces)


def _together(state: State, scope: AbilityScope, op: Op) -> None:
    selections = [card_effects.reach(state, scope, inner.cards) for inner in op.inner]
    scope.affected = sum(_act_on(state, scope, inner, selections[place]) for place, inner in enumerate(op.inner))


_AT_ONCE: Final[dict[str, Callable[[State, AbilityScope, Op], None]]] = {
    "Gain": player_effects.gain_or_lose,
    "Lose": player_effects.gain_or_lose,
    "Take": player_effects.take,
    "Draw": player_effects.draw,
    "ExtraActions": player_effects.extra_actions,
    "Look": hidden_effects.look,
    "SetTactic": card_effects.set_tactic,
    "EndCombat": card_effects.end_combat,
    "Together": _together,
}


def run(state: State, frame: Frame) -> bool:
    """Go on from where the frame stands. True if that ends in a question, False if the ability is done."""
    program, scope = frame.item.ability.program, frame.scope
    state.cause = frame.item.tag
    while frame.position < len(program):
        op = program[frame.position]
        if op.jumps:
            branch = _branch(state, scope, op)
            if branch < 0:
                return True
            frame.go_to(op.jumps[branch])
            continue
        if op.layer:
            card_effects.begin_lasting(state, scope, op)
        elif op.code in card_effects.ON_CARDS:
            scope.affected = _act_on(state, scope, op, card_effects.reach(state, scope, op.cards))
        elif op.code in _AT_ONCE:
            _AT_ONCE[op.code](state, scope, op)
        elif _ask(state, frame, op):
            return True
        frame.go_to(frame.position + 1)
        layers.refresh(state)
    return False


def _branch(state: State, scope: AbilityScope, op: Op) -> int:
    """Which way a fork goes, or -1 if a player has been asked."""
    card = scope.definition.card
    if op.code == "jump":
        return 0
    if op.code == "If":
        return 0 if query.holds(state, scope, op.numbers[0]) else 1
    if op.code == "May":
        if state.players[scope.seat].credits < op.count:
            return 1
        yes = options.answer("yes", card, op.ability, op.effect, None, op.count)
        state.ask(scope.seat, "may", [yes, options.answer("no", card, op.ability, op.effect, None, 0)], card)
        return -1
    if op.random:
        return state.pick(len(op.jumps))
    modes = [options.answer("mode", card, op.ability, op.effect, mode, 0) for mode in range(len(op.jumps))]
    state.ask(scope.seat, "mode", modes, card)
    return -1


def _ask(state: State, frame: Frame, op: Op) -> bool:
    if op.code == "Fetch":
        return hidden_effects.ask_fetch(state, frame, op)
    if op.code == "Discard":
        return hidden_effects.ask_discard(state, frame, op)
    return _ask_choose(state, frame.scope, op)


def _ask_choose(state: State, scope: AbilityScope, op: Op) -> bool:
    pieces = query.as_one(query.select(state, scope, op.cards))
    choosers = player_effects.players_of(state, scope, op.who)
    count = min(op.count, len(pieces)) if choosers else 0
    if op.random:
        scope.chosen = tuple([pieces.pop(state.pick(len(pieces))).id for _ in range(count)])
        return False
    if count == 0 or (count == len(pieces) and not op.flag):
        scope.chosen = tuple([piece.id for piece in pieces[:count]])
        return False
    offered = naming_options("choose", pieces, state.picks, len(state.picks) + 1 == count)
    if op.flag:
        offered.append(options.DONE)
    state.ask(choosers[0].seat, "choose", offered, scope.definition.card)
    return True


def abandon(state: State, frame: Frame) -> None:
    """Stop a resolving item for good, at its question."""
    op = frame.item.ability.program[frame.position]
    if op.code == "Fetch":
        hidden_effects.abandon_fetch(state, frame, op)
    state.frame = None


def answer(state: State, frame: Frame, picks: tuple[Option, ...]) -> None:
    """Take the finished answer to the frame's question."""
    op, option = frame.item.ability.program[frame.position], picks[-1]
    state.cause = frame.item.tag
    if op.code == "Fetch":
        hidden_effects.answer_fetch(state, frame, op, option)
    elif op.code == "Discard":
        hidden_effects.answer_discard(state, frame, picks)
    elif op.code == "Choose":
        frame.scope.chosen = tuple([pick.target for pick in picks if pick.target is not None])
        frame.go_to(frame.position + 1)
    else:
        moves.add_credits(state, state.players[frame.scope.seat], -option.credits, "cost")
        frame.go_to(op.jumps[int(option.kind == "no") if option.mode is None else option.mode])
    layers.refresh(state)
