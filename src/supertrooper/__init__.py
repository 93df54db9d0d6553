"""An engine, LAN server and AI kit for Super Trooper, an open Czech sci-fi card game."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from supertrooper.cards import Card, CardPool, CardSet, Deck, load_cards, load_deck
from supertrooper.engine import Game
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model import Decision, Event, IllegalChoice, Option, Result, Rules, View
from supertrooper.version import VERSION

if TYPE_CHECKING:
    from supertrooper.actors import Actor, GameInfo, play
    from supertrooper.arena import run_arena
    from supertrooper.net import ThreadedSeat, connect, open_server
    from supertrooper.replays import Replay, load_replay, save_replay

__version__ = VERSION

# Loaded on first use, so that a program which only needs the rules doesn't pay for trio.
_LAZY: dict[str, str] = {
    "Actor": "supertrooper.actors",
    "GameInfo": "supertrooper.actors",
    "play": "supertrooper.actors",
    "ThreadedSeat": "supertrooper.net",
    "connect": "supertrooper.net",
    "open_server": "supertrooper.net",
    "Replay": "supertrooper.replays",
    "load_replay": "supertrooper.replays",
    "save_replay": "supertrooper.replays",
    "run_arena": "supertrooper.arena",
}

__all__ = [
    "Actor",
    "Card",
    "CardPool",
    "CardSet",
    "Decision",
    "Deck",
    "Event",
    "Game",
    "GameInfo",
    "IllegalChoice",
    "InputError",
    "Option",
    "Replay",
    "Result",
    "Rules",
    "SupertrooperError",
    "ThreadedSeat",
    "View",
    "connect",
    "load_cards",
    "load_deck",
    "load_replay",
    "open_server",
    "play",
    "run_arena",
    "save_replay",
]


def __getattr__(name: str) -> Any:
    if name in _LAZY:
        return getattr(import_module(_LAZY[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
