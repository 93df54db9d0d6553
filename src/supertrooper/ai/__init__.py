"""Bots, search and the learning environment. Nothing here imports trio."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from supertrooper.ai.bot import Bot, RandomBot
from supertrooper.ai.loading.finding import BUILT_IN
from supertrooper.ai.loading.making import load_bot
from supertrooper.ai.loading.spec import BotError

if TYPE_CHECKING:
    from supertrooper.ai.bots.analysis import Analysis, OptionValue
    from supertrooper.ai.bots.greedy import Greedy
    from supertrooper.ai.bots.guess import likely_games
    from supertrooper.ai.bots.ismcts import Ismcts
    from supertrooper.ai.bots.odds import win_chance

BOTS = tuple(BUILT_IN)
"""The names of the built-in bots, weakest first."""

_LAZY = {
    "Analysis": "analysis",
    "OptionValue": "analysis",
    "likely_games": "guess",
    "Greedy": "greedy",
    "Ismcts": "ismcts",
    "win_chance": "odds",
}

__all__ = [
    "BOTS",
    "Analysis",
    "Bot",
    "BotError",
    "Greedy",
    "Ismcts",
    "OptionValue",
    "RandomBot",
    "likely_games",
    "load_bot",
    "win_chance",
]


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return getattr(import_module(f"supertrooper.ai.bots.{_LAZY[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
