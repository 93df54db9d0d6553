"""The instructions that steer an ability: forks, and the choice of cards. Each `ask` is True if it asks a player."""

from supertrooper.engine.board import moves, query
from supertrooper.engine.compiled import instructions as ins
from supertrooper.engine.compiled import options
from supertrooper.engine.effects import reach
from supertrooper.engine.effects.offers import Picks, naming_options
from supertrooper.engine.state.pieces import Frame
from supertrooper.engine.state.state import State


def branch_of(state: State, frame: Frame, fork: ins.Fork) -> int:
    """Which way a fork goes, or -1 if its player has been asked."""
    scope, card = frame.scope, frame.scope.definition.card
    if isinstance(fork, ins.If):
        return 0 if query.holds(state, scope, fork.condition) else 1
    if isinstance(fork, ins.May):
        if state.players[scope.seat].credits < fork.price:
            return 1
        yes = options.answer("yes", card, fork.ability, fork.effect, None, fork.price)
        state.ask(scope.seat, "may", [yes, options.answer("no", card, fork.ability, fork.effect, None, 0)], card)
        return -1
    assert isinstance(fork, ins.OneOf)
    if fork.random:
        return state.pick(len(fork.branches))
    modes = [options.answer("mode", card, fork.ability, fork.effect, mode, 0) for mode in range(len(fork.branches))]
    state.ask(scope.seat, "mode", modes, card)
    return -1


def answer_fork(state: State, frame: Frame, fork: ins.Fork, picks: Picks) -> None:
    option = picks[-1]
    moves.add_credits(state, state.players[frame.scope.seat], -option.credits, "cost")
    frame.go_to(fork.branches[int(option.kind == "no") if option.mode is None else option.mode])


def ask_choose(state: State, frame: Frame, choose: ins.Choose) -> bool:
    scope = frame.scope
    pieces, choosers = query.select(state, scope, choose.cards), reach.meant(state, scope, choose.chooser)
    count = min(choose.count, len(pieces)) if choosers else 0
    if choose.random:
        scope.chosen = tuple([pieces.pop(state.pick(len(pieces))).id for _ in range(count)])
        return False
    if count == 0 or (count == len(pieces) and not choose.up_to):
        scope.chosen = tuple([piece.id for piece in pieces[:count]])
        return False
    offered = naming_options("choose", pieces, state.picks, len(state.picks) + 1 == count)
    if choose.up_to:
        offered.append(options.DONE)
    state.ask(choosers[0].seat, "choose", offered, scope.definition.card)
    return True


def answer_choose(state: State, frame: Frame, choose: ins.Choose, picks: Picks) -> None:
    frame.scope.chosen = tuple([pick.target for pick in picks if pick.target is not None])
    frame.go_to(frame.position + 1)
