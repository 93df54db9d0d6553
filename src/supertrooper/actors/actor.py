"""What a player is to a table: an Actor, a function, or the name of either."""

from collections.abc import Awaitable, Callable

from supertrooper.ai.bot import GameInfo
from supertrooper.model import Decision, Event, Option, Result, View


class Actor:
    """A player with memory, or one that waits. Only `decide` is required. Calls never overlap."""

    async def start(self, info: GameInfo) -> None:
        """A game begins."""

    async def observe(self, event: Event) -> None:
        """Something happened that this seat can see. Every event comes before the decision that follows it."""

    async def observe_clock(self, seconds: float) -> None:
        """The seconds left for the decision that follows, if its time is limited. `info.clock` has the limits."""

    async def decide(self, view: View, decision: Decision) -> Option:
        """One of `decision.options`."""
        raise NotImplementedError(f"{type(self).__name__} must define `async def decide(self, view, decision)`")

    async def finish(self, result: Result) -> None:
        """The game is over."""


type Player = Actor | type[Actor] | Callable[[View, Decision], Option | Awaitable[Option]] | str
"""An actor or its class, a function from a view and a decision to an option, or a bot's name such as "greedy"."""
