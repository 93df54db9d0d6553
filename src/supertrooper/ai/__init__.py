"""Bots, search and the learning environment. Nothing here imports trio."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from supertrooper.ai.bot import Bot, RandomBot
from supertrooper.ai.finding import BUILT_IN
from supertrooper.ai.loading import load_bot
from supertrooper.ai.spec import BotError

if TYPE_CHECKING:
    from supertrooper.ai.greedy import Greedy
    from supertrooper.ai.ismcts import Ismcts
    from supertrooper.ai.odds import win_chance

BOTS = tuple(BUILT_IN)
"""The names of the built-in bots, weakest first."""

_LAZY = {"Greedy": "supertrooper.ai.greedy", "Ismcts": "supertrooper.ai.ismcts", "win_chance": "supertrooper.ai.odds"}

__all__ = ["BOTS", "Bot", "BotError", "Greedy", "Ismcts", "RandomBot", "load_bot", "win_chance"]


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return getattr(import_module(_LAZY[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
