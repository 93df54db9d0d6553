"""An engine, LAN server and AI kit for Super Trooper, an open Czech sci-fi card game."""

from importlib import import_module
from typing import TYPE_CHECKING

from supertrooper.errors import InputError, SupertrooperError
from supertrooper.version import VERSION

__version__ = VERSION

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
    "ThreadedClient",
    "ThreadedSeat",
    "View",
    "connect",
    "evolve_decks",
    "load_cards",
    "load_deck",
    "load_replay",
    "open_server",
    "play",
    "run_arena",
    "save_replay",
    "to_data",
]

# Each is loaded on first use, so that `--help` doesn't wait for the engine, nor the engine for trio.
_HOMES = {
    "actors": ("Actor", "GameInfo", "play"),
    "arena": ("evolve_decks", "run_arena"),
    "cards": ("Card", "CardPool", "CardSet", "Deck", "load_cards", "load_deck"),
    "engine": ("Game",),
    "model": ("Decision", "Event", "IllegalChoice", "Option", "Result", "Rules", "View"),
    "net": ("ThreadedClient", "ThreadedSeat", "connect", "open_server"),
    "protocol.data": ("to_data",),
    "replays": ("Replay", "load_replay", "save_replay"),
}

if TYPE_CHECKING:
    from supertrooper.actors import Actor, GameInfo, play
    from supertrooper.arena import evolve_decks, run_arena
    from supertrooper.cards import Card, CardPool, CardSet, Deck, load_cards, load_deck
    from supertrooper.engine import Game
    from supertrooper.model import Decision, Event, IllegalChoice, Option, Result, Rules, View
    from supertrooper.net import ThreadedClient, ThreadedSeat, connect, open_server
    from supertrooper.protocol.data import to_data
    from supertrooper.replays import Replay, load_replay, save_replay
else:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name == home:
                return import_module(f"{__name__}.{home}")
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"{__name__}.{home}"), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
