"""What counts as a bot, and the simplest one."""

import random
from collections.abc import Awaitable, Callable
from typing import Protocol

from supertrooper.model import Decision, Option, View


class Decider(Protocol):
    """The one method that every `Actor` has."""

    async def decide(self, view: View, decision: Decision) -> Option: ...


Bot = Callable[[View, Decision], Option] | Callable[[View, Decision], Awaitable[Option]] | Decider
"""A callable that answers decisions, or an `Actor`."""


class RandomBot:
    """Picks any option with equal chance."""

    def __init__(self, *, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def __call__(self, view: View, decision: Decision) -> Option:
        return self._random.choice(decision.options)
