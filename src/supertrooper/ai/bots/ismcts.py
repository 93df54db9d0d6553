"""Information-set Monte Carlo search: a bot that tries its plans in many games that its view could be of."""

import math
import random
import time
from collections.abc import Callable
from functools import partial
from numbers import Real
from typing import Final

from supertrooper.ai.bots import plans
from supertrooper.ai.bots.allowance import Allowance
from supertrooper.ai.bots.analysis import Analysis, OptionValue
from supertrooper.ai.bots.guess import likely_games
from supertrooper.ai.bots.odds import win_chance
from supertrooper.ai.bots.plans import Move, Plan
from supertrooper.ai.bots.playout import offered, play_out, quick_move
from supertrooper.ai.bots.race import Race, Runner
from supertrooper.ai.bots.trial import MOVES_A_TURN, Line
from supertrooper.engine import Game
from supertrooper.errors import InputError
from supertrooper.model import Decision, Option, View

_ITERATIONS: Final = 200
_ITERATIONS_A_SECOND: Final = 400  # roughly; it sets how many plans a search by the clock races, and how far ahead
_TURNS: Final = 2
_MOST_TURNS: Final = 4
_ITERATIONS_A_TURN: Final = 200  # past a few hundred samples, looking further ahead pays better than more of them
# Most playouts weigh a few dozen positions, but some cards make that thousands, or offer a choice in every window.
_POSITIONS: Final = 40  # that one search may weigh, for each playout of two turns in its budget
_SEARCHES_A_TURN: Final = 2  # a turn has so many full allowances, and each search may use that share of what is left
_FEWEST_POSITIONS: Final = 300
_OVERDRAFT: Final = 300
# How many samples the first impression of a plan is worth. An analysis must also say how bad the losing plans are.
_TRUST: Final = 6
_TRUST_IN_ANALYSIS: Final = 2


class Ismcts:
    """Plans its turn, plays the best plans out in many samples of its view, and follows the one that did best.

    In each sample the others reply with the cards that they were dealt there, and take their turns.

    Args:
        seed: Decides its samples. Left out, it is random. With `seconds`, a seed doesn't fix its play.
        iterations: The most playouts for one decision. It stops sooner once one plan is clearly best, and on a
            crowded table. Left out, it is 200, or unlimited if `seconds` is given.
        seconds: How long to search for one decision, by the clock.
        turns: How many turns it looks through, starting with its own. In an opponent's turn that is one less.
            Left out, it is 2, or 3 from 200 iterations and 4 from 400; with your own `evaluate` or `rollout`, always 2.
        evaluate: `evaluate(game, seat)` is that seat's chance of winning an unfinished game, from 0 to 1. It judges
            the end of each playout. Left out, it is `win_chance`.
        rollout: `rollout(game)` answers `game.decision`, for any seat, in a playout. Left out, each seat takes the move
            that `win_chance` likes best.
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        iterations: int | None = None,
        seconds: float | None = None,
        turns: int | None = None,
        evaluate: Callable[[Game, int], float] | None = None,
        rollout: Callable[[Game], Option] | None = None,
    ) -> None:
        for name, count in (("iterations", iterations), ("turns", turns)):
            if count is not None and (type(count) is not int or count < 1):
                raise InputError(f"{name} must be a whole number from 1 up, not {count!r}")
        if seconds is not None and not (type(seconds) in (int, float) and 0 < seconds < math.inf):
            raise InputError(f"seconds must be a number above 0, not {seconds!r}")
        for name, function in (("evaluate", evaluate), ("rollout", rollout)):
            if function is not None and not callable(function):
                raise InputError(f"{name} must be a function, not {function!r}")
        self._random = random.Random(seed)
        self._iterations = iterations or (_ITERATIONS if seconds is None else math.inf)
        self._seconds = seconds or math.inf
        self._budget = min(self._iterations, max(1.0, self._seconds * _ITERATIONS_A_SECOND))
        self._evaluate = evaluate or win_chance
        self._rollout = rollout
        # Plans are made by `win_chance`. A caller's own judgement must choose each move, among all that there are.
        self._planning = evaluate is None and rollout is None
        further = int(self._budget / _ITERATIONS_A_TURN) if self._planning else 0
        self._turns = turns or min(_MOST_TURNS, _TURNS + further)
        self._positions = _POSITIONS * (self._iterations + 50) * max(1, self._turns / _TURNS)
        self._steps: Line = ()  # what is left of the move that it has begun
        self._planned: tuple[Move, ...] = ()  # and the moves after it
        self._turn = 0
        self._moves = 0
        self._weighed = 0.0  # positions, in this turn

    def __call__(self, view: View, decision: Decision) -> Option:
        if view.turn != self._turn:
            self._turn, self._moves, self._weighed, self._planned = view.turn, 0, 0.0, ()
        options = decision.options
        steps = self._steps if decision.can_back else self._next_move(view, decision)
        option = offered(steps[0], options) if steps else None
        if option is None:
            if len(options) == 1 or (self._moves >= MOVES_A_TURN and decision.kind in ("main", "priority")):
                option, steps = options[0], ()
            else:
                move, *planned = self._best_plan(view, decision).moves
                option, steps = offered(move.steps[0], options) or options[0], move.steps
                self._planned = tuple(planned) if decision.kind == "main" else self._planned
        self._steps = steps[1:]
        self._moves += option.commits and option.kind != "pass"
        return option

    def analyse(self, view: View, decision: Decision) -> Analysis:
        """Search as for a move, and give each option's value, visits and line. It doesn't begin the move."""
        if view.seat != decision.seat or view.deciding != decision.seat:
            raise InputError(f"a search needs the view of seat {decision.seat}, taken while it has this decision")
        race, runners = self._search(view, decision, Allowance(view, self._positions), every_option=True)
        runners.sort(key=lambda runner: (runner is not race.running[0], -race.value(runner)))
        values = []
        for option in decision.options:
            own = [runner for runner in runners if plans.opening(runner.plan) == option.key]
            planned = [(decision.seat, step) for move in own[0].plan.moves for step in move.steps]
            line = ((decision.seat, option), *(own[0].line or planned)[1:])
            visits = sum(len(runner.outcomes) for runner in own)
            value = OptionValue(option=option, value=race.value(own[0]), visits=visits, line=line)
            values.append((runners.index(own[0]), value))
        return Analysis(options=tuple(value for _, value in sorted(values, key=lambda each: each[0])))

    def _next_move(self, view: View, decision: Decision) -> Line:
        """The next move of its plan, if everything has gone as planned."""
        if decision.kind != "main" or not self._planned:
            return ()
        move, self._planned = self._planned[0], self._planned[1:]
        return move.steps if move.position == plans.position(Game.sample(view, seed=0), decision.seat) else ()

    def _best_plan(self, view: View, decision: Decision) -> Plan:
        positions = max(_FEWEST_POSITIONS, self._positions - self._weighed / _SEARCHES_A_TURN)
        allowance = Allowance(view, positions)
        race = self._search(view, decision, allowance)[0]
        self._weighed += allowance.used
        return race.running[0].plan

    def _search(
        self, view: View, decision: Decision, allowance: Allowance, *, every_option: bool = False
    ) -> tuple[Race, list[Runner]]:
        """The finished race, and all the plans, in it or not. With `every_option`, each has a plan in it."""
        deadline, seat, budget = time.perf_counter() + self._seconds, decision.seat, self._budget
        skipped = decision.kind == "priority" and len(decision.options) == 1  # as auto_pass would skip this decision
        games = likely_games(view, seed=self._random.getrandbits(64), auto_pass=not skipped)
        runners = [Runner(plan) for plan in self._plans(next(games), decision, allowance)]
        field = 2 + int(math.sqrt(budget) * 0.8) if self._planning else len(runners)
        firsts = plans.first_of_each_opening([runner.plan for runner in runners]) if every_option else {}
        entered = [
            runner
            for place, runner in enumerate(runners)
            if place < field or firsts.get(plans.opening(runner.plan)) is runner.plan
        ]
        trust = _TRUST_IN_ANALYSIS if every_option else _TRUST
        race = Race(entered, trust * self._planning, 0.4 * math.log(budget + 10))
        horizon = view.turn + self._turns - (view.active != seat)
        left, policy = self._iterations, partial(self._policy, allowance)
        for game in games:
            for runner in race.running:
                spent = allowance.left < 0 or time.perf_counter() > deadline
                if not left or (spent and runner is not runners[0]):
                    race.judge_round(1)
                    return race, runners
                played = game.clone()
                line = play_out(played, seat, runner.plan.moves, horizon, policy)
                runner.outcomes.append(self._judge(played, seat))
                runner.line = runner.line or line
                left -= 1
            race.judge_round(2 + int(min(left, budget) / 10))
            if len(race.running) == 1:
                break
        return race, runners

    def _plans(self, game: Game, decision: Decision, allowance: Allowance) -> list[Plan]:
        """In the order in which they deserve a place in the race."""
        assert game.decision
        seat = decision.seat
        if decision.kind == "main" and self._planning:
            found = plans.whole_turns(game, seat, allowance, 2 + int(math.sqrt(self._budget) / 2))
        else:
            found = plans.single_moves(game, seat, allowance.weigh, game.decision.options)
        return plans.shortlist(found, seat)

    def _policy(self, allowance: Allowance, game: Game) -> Line:
        if self._rollout is not None:
            return (self._rollout(game),)
        assert game.decision
        # The search ends with the playout that uses up its allowance, and a runaway card mustn't make that one endless.
        return quick_move(game, allowance.weigh) if allowance.left > -_OVERDRAFT else game.decision.options[:1]

    def _judge(self, game: Game, seat: int) -> float:
        if game.result is not None:
            return win_chance(game, seat)
        chance = self._evaluate(game, seat)
        if not (isinstance(chance, Real) and 0 <= chance <= 1):
            raise InputError(f"evaluate must return a chance of winning from 0 to 1, not {chance!r}")
        return chance
