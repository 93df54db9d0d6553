"""Information-set Monte Carlo tree search: a bot that plans in many samples of its view."""

import itertools
import math
import random
import time
from collections.abc import Callable
from functools import partial
from numbers import Real
from typing import Final

from supertrooper.ai.bots import hand
from supertrooper.ai.bots.guess import likely_decks
from supertrooper.ai.bots.odds import win_chance
from supertrooper.ai.bots.tree import Node, Tree
from supertrooper.ai.bots.trial import MOVES_A_TURN
from supertrooper.engine import Game
from supertrooper.errors import InputError
from supertrooper.model import Decision, Option, View

_ITERATIONS: Final = 300
_PATIENCE: Final = 0.15  # the share of the iterations that may pass with no new move before the search ends
_ROLLOUT_STEPS: Final = 2000  # ends a rollout whose policy never ends its turn


class Ismcts:
    """Searches one tree over many games that its view could be of, and takes the option that did best.

    Args:
        seed: Decides its samples. Left out, it is random. With `seconds`, a seed doesn't fix its play.
        iterations: The most samples for one decision. It stops sooner once they turn up no new moves.
            Left out, it is 300, or unlimited if `seconds` is given.
        seconds: How long to search for one decision, by the clock.
        turns: How many turns it looks through, starting with its own. In the opponent's turn that is one less, so 1
            looks only as far as the opponent's next move.
        evaluate: `evaluate(game, seat)` is that seat's chance of winning an unfinished game, from 0 to 1.
            Left out, it is `win_chance`.
        rollout: `rollout(game)` answers `game.decision`, for either seat, from where a line leaves the tree to the
            end of `turns`. Left out, a line is evaluated where it leaves the tree.
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        iterations: int | None = None,
        seconds: float | None = None,
        turns: int = 1,
        evaluate: Callable[[Game, int], float] | None = None,
        rollout: Callable[[Game], Option] | None = None,
    ) -> None:
        for name, count in (("iterations", 1 if iterations is None else iterations), ("turns", turns)):
            if type(count) is not int or count < 1:
                raise InputError(f"{name} must be a whole number from 1 up, not {count!r}")
        if seconds is not None and not (type(seconds) in (int, float) and 0 < seconds < math.inf):
            raise InputError(f"seconds must be a number above 0, not {seconds!r}")
        for name, function in (("evaluate", evaluate), ("rollout", rollout)):
            if function is not None and not callable(function):
                raise InputError(f"{name} must be a function, not {function!r}")
        self._random = random.Random(seed)
        self._iterations = iterations or (_ITERATIONS if seconds is None else None)
        self._seconds = seconds
        self._turns = turns
        self._evaluate = evaluate or win_chance
        self._rollout = rollout
        self._begun: Node | None = None  # the subtree of the move that it is in the middle of
        self._turn = 0
        self._moves = 0

    def __call__(self, view: View, decision: Decision) -> Option:
        if view.turn != self._turn:
            self._turn, self._moves = view.turn, 0
        options, seat = decision.options, decision.seat
        node, self._begun = self._begun if decision.can_back else None, None
        if decision.kind == "discard":
            return hand.discard(view, decision, hand.for_saving)
        if self._moves >= MOVES_A_TURN and decision.kind in ("main", "priority"):
            return options[0]
        option = options[0]
        if sum(each.kind != "recycle" for each in options) > 1:
            if node is None or not all(node.child(each, seat) for each in options):
                node = self._search(view, seat)
            option = max(options, key=partial(_merit, node, seat))
        if node is not None and not option.commits:
            self._begun = node.child(option, seat)
        self._moves += option.commits and option.kind != "pass"
        if option.kind == "end_turn" and options[-1].kind == "recycle" and hand.has_junk(view, seat, hand.for_saving):
            return options[-1]
        return option

    def _search(self, view: View, seat: int) -> Node:
        deadline = None if self._seconds is None else time.perf_counter() + self._seconds
        horizon = view.turn + self._turns - (view.active != seat)
        tree = Tree(seat, horizon, partial(self._judge, seat, horizon))
        guesses = [[None] if side.seat == seat else likely_decks(view, side.seat) for side in view.players]
        patience = math.inf if self._iterations is None else 10 + _PATIENCE * self._iterations
        idle = 0
        for _ in itertools.count() if self._iterations is None else range(self._iterations):
            decks = [self._random.choice(each) for each in guesses]
            grew = tree.search(Game.sample(view, seed=self._random.getrandbits(64), decks=decks, auto_pass=True))
            idle = 0 if grew else idle + 1
            if idle > patience or (deadline is not None and time.perf_counter() > deadline):
                break
        return tree.root

    def _judge(self, seat: int, horizon: int, game: Game) -> float:
        if self._rollout is not None:
            for _ in range(_ROLLOUT_STEPS):
                decision = game.decision
                if decision is None or (decision.kind == "main" and game.turn >= horizon):
                    break
                game.choose(decision.options[0] if len(decision.options) == 1 else self._rollout(game))
        if game.result is not None:
            return win_chance(game, seat)
        chance = self._evaluate(game, seat)
        if not (isinstance(chance, Real) and 0 <= chance <= 1):
            raise InputError(f"evaluate must return a chance of winning from 0 to 1, not {chance!r}")
        return chance


def _merit(node: Node, seat: int, option: Option) -> float:
    child = node.child(option, seat)
    return -1.0 if child is None else child.value
