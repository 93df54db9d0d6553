"""Sharing out a search's samples among its plans. All play in the same samples, so luck mostly cancels between them."""

import math
from typing import Final

from supertrooper.ai.bots.plans import Plan
from supertrooper.model import Option

_NOISE: Final = 0.07  # how far one sample usually errs about the difference between two plans, in an even game
_NEGLIGIBLE: Final = 0.002  # a gain that is not worth finding
_FEWEST_ROUNDS: Final = 2
_TWIN_ROUNDS: Final = 5  # a plan that has done exactly as the leader in so many samples is the same plan


class Runner:
    """A plan in a race.

    Attributes:
        plan: The plan.
        outcomes: The chance of winning that it led to in each sample so far.
        line: What happened in the first of them, as pairs of a seat and its choice.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.outcomes: list[float] = []
        self.line: list[tuple[int, Option]] = []


class Race:
    """Drops plans as they fall behind, until one is left.

    Args:
        runners: The plans, most promising first.
        trust: How many samples a plan's own chance counts as.
        caution: By how many standard errors a plan must be behind.

    Attributes:
        running: Those that are still in it, the leader first.
    """

    def __init__(self, runners: list[Runner], trust: float, caution: float) -> None:
        self.running = runners
        self._trust = trust
        self._caution = caution
        self._dropped: dict[Runner, tuple[Runner, float]] = {}  # with the leader of that time, and the gap

    def gap(self, leader: Runner, other: Runner) -> float:
        """How much better the one is than the other, by the samples that both have played."""
        differences = [ours - theirs for ours, theirs in zip(leader.outcomes, other.outcomes, strict=False)]
        if not differences:
            return leader.plan.chance - other.plan.chance
        planned = self._trust * (leader.plan.chance - other.plan.chance)
        return (planned + sum(differences)) / (self._trust + len(differences))

    def judge_round(self, most: int) -> None:
        """Rank the plans, and keep at most so many of those that may yet prove best."""
        first = self.running[0]
        self.running.sort(key=lambda runner: self.gap(first, runner))
        leader, *others = self.running
        kept = [runner for runner in others if self._may_catch_up(leader, runner)][: most - 1]
        self._dropped |= {runner: (leader, self.gap(leader, runner)) for runner in others if runner not in kept}
        self.running = [leader, *kept]

    def _may_catch_up(self, leader: Runner, other: Runner) -> bool:
        differences = [ours - theirs for ours, theirs in zip(leader.outcomes, other.outcomes, strict=False)]
        rounds = len(differences)
        if rounds < _FEWEST_ROUNDS:
            return True
        if rounds >= _TWIN_ROUNDS and not any(differences):
            return False
        # Near a sure win or loss all chances lie close together.
        chance = self.value(leader)
        scale = 0.05 + 4 * chance * (1 - chance)
        mean = sum(differences) / rounds
        squares = sum([(each - mean) ** 2 for each in differences]) + 5 * (scale * _NOISE) ** 2
        error = math.sqrt(squares / (rounds + 4) / (rounds + self._trust))
        return self.gap(leader, other) + scale * _NEGLIGIBLE < self._caution * error

    def value(self, runner: Runner) -> float:
        """A plan's chance of winning. That of one which was dropped, or never ran, is reckoned from its gap."""
        leader = self.running[0]
        if runner is leader:
            count = self._trust + len(leader.outcomes)
            return (self._trust * leader.plan.chance + sum(leader.outcomes)) / count if count else leader.plan.chance
        ahead, gap = self._dropped.get(runner) or (leader, self.gap(leader, runner))
        return max(0.0, self.value(ahead) - max(0.0, gap))
