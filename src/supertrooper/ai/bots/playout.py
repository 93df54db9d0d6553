"""Playing a sample on quickly. Every seat takes the move that looks best to it, and so replies with what it holds."""

from collections.abc import Callable, Sequence
from typing import Final

from supertrooper.ai.bots.plans import Evaluate, Move, committed, position
from supertrooper.ai.bots.trial import Line, Score, try_option
from supertrooper.engine import Game
from supertrooper.model import Decision, Option

_EFFORT: Final = 24
_WORTH_A_SURPRISE: Final = 0.002  # the least gain in the chance of winning for which a player interrupts
_MOVES: Final = 12  # the most unplanned ones in a turn, so that a free ability can't make every playout slow
_MOST_STEPS: Final = 2000  # ends a playout whose policy never ends its turn

Policy = Callable[[Game], Line]
"""Gives some steps that answer the pending decision and those that follow it."""


def quick_move(game: Game, evaluate: Evaluate) -> Line:
    """The steps of the move after which the deciding player's chance of winning is best. It never recycles."""
    decision = game.decision
    assert decision
    options, seat = decision.options, decision.seat
    moves = [option for option in options if option.kind != "recycle"]
    if len(moves) == 1:
        return options[:1]

    def score(after: Game) -> float:
        return evaluate(after, seat)

    best = -1.0
    line: Line = ()
    steps: Line
    for move in moves:
        if move.kind == "mine":
            chance, steps = _after_mining(game, decision, move, score), (move,)
        else:
            chance, steps = try_option(game, move, seat, score, _EFFORT)
            chance += _WORTH_A_SURPRISE * (move.kind == "pass")
        if chance > best:
            best, line = chance, steps
    return committed(line)


def _after_mining(game: Game, decision: Decision, mine: Option, score: Score, depth: int = 3) -> float:
    """Mining gains little by itself, so it is judged by what it pays for too."""
    richer = game.clone()
    richer.choose(mine)
    while (then := richer.decision) is not None and then.kind != "main":
        richer.choose(then.options[0])
    best = score(richer) if depth == 3 or then is None else 0.0
    if then is not None:
        before = {option.key for option in decision.options if option.credits}
        for option in then.options:
            if option.kind == "mine" and depth > 1:
                best = max(best, _after_mining(richer, then, option, score, depth - 1))
            elif option.credits and option.key not in before:
                best = max(best, try_option(richer, option, decision.seat, score, _EFFORT)[0])
    return best


def play_out(game: Game, seat: int, moves: Sequence[Move], horizon: int, policy: Policy) -> list[tuple[int, Option]]:
    """Play until the main phase of turn `horizon`, and return each choice that was one, with its seat.

    The seat makes the first of its planned moves, and the others for as long as things go as planned.
    """
    line: list[tuple[int, Option]] = []
    planned, steps = list(moves[1:]), list(moves[0].steps)
    turn, made = game.turn, 0
    for _ in range(_MOST_STEPS):
        decision = game.decision
        if decision is None or (decision.kind == "main" and game.turn >= horizon and not steps):
            break
        options = decision.options
        if game.turn != turn:
            turn, made, planned = game.turn, 0, []
        if not steps and planned and decision.kind == "main":
            move = planned.pop(0)
            steps, planned = (list(move.steps), planned) if move.position == position(game, seat) else ([], [])
        option = offered(steps.pop(0), options) if steps else None
        if option is None:
            endless = made > _MOVES and decision.kind in ("main", "priority")
            option, *steps = options[:1] if len(options) == 1 or endless else policy(game)
            made += option is not options[0]
        if option.kind != "pass" or not line:
            line.append((decision.seat, option))
        game.choose(option)
    return line


def offered(wanted: Option, options: Line) -> Option | None:
    """The option that makes the same move as one from another sample."""
    key = wanted.key
    return next((option for option in options if option is wanted or option.key == key), None)
