"""What a player is to a table: an Actor, or a function that is made into one."""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

import trio

from supertrooper.ai import load_bot
from supertrooper.ai.bot import GameInfo
from supertrooper.ai.driver import bot_seed as bot_seed
from supertrooper.ai.driver import game_info as game_info
from supertrooper.ai.driver import index_of as index_of
from supertrooper.errors import InputError
from supertrooper.model import Decision, Event, Option, Result, View


class Actor:
    """A player with memory, or one that waits. Only `decide` is required. Calls never overlap."""

    async def start(self, info: GameInfo) -> None:
        """A game begins."""

    async def observe(self, event: Event) -> None:
        """Something happened that this seat can see. Every event comes before the decision that follows it."""

    async def decide(self, view: View, decision: Decision) -> Option:
        """One of `decision.options`."""
        raise NotImplementedError(f"{type(self).__name__} must define `async def decide(self, view, decision)`")

    async def finish(self, result: Result) -> None:
        """The game is over."""


Player: TypeAlias = Actor | type[Actor] | Callable[[View, Decision], Option | Awaitable[Option]] | str
"""An actor or its class, a function from a view and a decision to an option, or a bot's name such as "greedy"."""


class _Adapter(Actor):
    """Makes an Actor of a function, or of an object that has some of an Actor's methods, async or not."""

    def __init__(self, bot: Any, threaded: bool) -> None:
        self._bot = bot
        self._decide = getattr(bot, "decide", bot)
        if not callable(self._decide):
            raise InputError(f"a player must be a function, an Actor or a bot's name, not {type(bot).__name__}")
        self._threaded = threaded and not inspect.iscoroutinefunction(self._decide)

    async def start(self, info: GameInfo) -> None:
        await self._tell("start", info)

    async def observe(self, event: Event) -> None:
        await self._tell("observe", event)

    async def decide(self, view: View, decision: Decision) -> Option:
        if self._threaded:
            answer = await trio.to_thread.run_sync(self._decide, view, decision, abandon_on_cancel=True)
        else:
            answer = self._decide(view, decision)
        option: Option = await answer if inspect.isawaitable(answer) else answer
        return option

    async def finish(self, result: Result) -> None:
        await self._tell("finish", result)

    async def _tell(self, name: str, news: object) -> None:
        if self._decide is not self._bot and hasattr(self._bot, name):
            done = getattr(self._bot, name)(news)
            if inspect.isawaitable(done):
                await done


def as_actor(player: Player, *, threaded: bool = False, seed: int | None = None) -> Actor:
    """Any player as an Actor. With `threaded` a plain function thinks off the trio thread, so sockets stay served."""
    return _Adapter(load_bot(player, seed=seed) if isinstance(player, str | type) else player, threaded)
