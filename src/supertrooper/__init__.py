"""An engine, LAN server and AI kit for Super Trooper, an open Czech sci-fi card game."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from supertrooper.cards import Card, CardPool, CardSet, Deck, load_cards, load_deck
from supertrooper.engine import Game
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model import Decision, Event, IllegalChoice, Option, Result, Rules, View

if TYPE_CHECKING:
    from supertrooper.arena import run_arena
    from supertrooper.replays import Replay, load_replay, save_replay

__version__ = "1.0.0"

# Loaded on first use, so that a program which only needs the rules doesn't pay for trio.
_LAZY: dict[str, str] = {
    "Replay": "supertrooper.replays",
    "load_replay": "supertrooper.replays",
    "save_replay": "supertrooper.replays",
    "run_arena": "supertrooper.arena",
}

__all__ = [
    "Card",
    "CardPool",
    "CardSet",
    "Decision",
    "Deck",
    "Event",
    "Game",
    "IllegalChoice",
    "InputError",
    "Option",
    "Replay",
    "Result",
    "Rules",
    "SupertrooperError",
    "View",
    "load_cards",
    "load_deck",
    "load_replay",
    "run_arena",
    "save_replay",
]


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return getattr(import_module(_LAZY[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
