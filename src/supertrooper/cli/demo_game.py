"""The game that `demo` shows: a server on loopback, the bots and a spectator, each on its own TCP connection."""

import random
from collections.abc import Sequence
from contextlib import AsyncExitStack
from typing import Final

import trio
from attrs import asdict, frozen

from supertrooper.ai.driver import Driver, bot_seed, play_on
from supertrooper.ai.loading.making import bot_name, explain
from supertrooper.cards import DECKS, CardPool, Deck, load_deck
from supertrooper.cards.decks.deck import pool_of
from supertrooper.cli.output import console, print_json
from supertrooper.cli.terminal.board import Board
from supertrooper.cli.terminal.layout import plain
from supertrooper.cli.terminal.narrator import Narrator
from supertrooper.cli.terminal.screen import Screen
from supertrooper.engine import Game
from supertrooper.errors import SupertrooperError
from supertrooper.model import Event, Result, View
from supertrooper.model.wording import describe_result
from supertrooper.model.wording.labels import pick
from supertrooper.net.client.client import connect
from supertrooper.net.client.seat import Seat
from supertrooper.net.server.server import open_server

_NAMES: Final = ("Ada", "Bob", "Cleo", "Dan", "Eva", "Filip", "Gita", "Hugo", "Ida", "Jan")
_HOST: Final = "127.0.0.1"
_REHEARSALS: Final = 60
_LONGEST: Final = 12  # turns for each seat


@frozen(kw_only=True)
class DemoGame:
    """A bot for each seat, and the decks of as many seats as the user named one for."""

    bots: Sequence[str]
    decks: Sequence[Deck]
    pool: CardPool

    async def lively_seed(self) -> int:
        """The first seed whose game is short and has a counter-surprise; failing that, the one that comes nearest."""
        best = (-1, 0)
        for seed in range(1, _REHEARSALS + 1):
            game = Game(self._decks(seed), seed=seed, cards=self._pool)
            await play_on(game, {seat: Driver(bot, bot_seed(seed, seat)) for seat, bot in enumerate(self.bots)})
            chain = _longest_chain(game.events(None), game.cards)
            if chain >= 2 and game.turn <= _LONGEST * len(self.bots):
                return seed
            best = max(best, (chain, -seed))
        return -best[1]

    @property
    def _pool(self) -> CardPool:
        return pool_of(self.decks, self.pool)

    @property
    def _names(self) -> Sequence[str]:
        return _NAMES[: len(self.bots)]

    def _decks(self, seed: int) -> list[Deck]:
        taken = [deck.name.lower() for deck in self.decks]
        spare = [name for name in DECKS if name not in taken]
        wanted = len(self.bots) - len(self.decks)
        picked = [*random.Random(seed).sample(spare, min(wanted, len(spare))), *DECKS, *DECKS][:wanted]
        return [*self.decks, *(load_deck(name, cards=self.pool) for name in picked)]

    async def run(self, seed: int, lang: str, pause: float, *, as_json: bool) -> None:
        """Play the game and print it; `as_json`, only its result."""
        decks = self._decks(seed)
        Game(decks, cards=self._pool)  # a bad deck is the user's error, and shouldn't look like the server's
        async with AsyncExitStack() as stack:
            server = await stack.enter_async_context(open_server(_HOST, 0, cards=self._pool, bots=(), seed=seed))
            *players, narrator = [
                await stack.enter_async_context(connect(_HOST, server.port, name=name))
                for name in (*self._names, "Narrator")
            ]
            seats = [
                await client.join(deck, table="demo", seats=len(decks))
                for client, deck in zip(players, decks, strict=True)
            ]
            spectator = await narrator.watch("demo")
            nursery = await stack.enter_async_context(trio.open_nursery())
            for number, (seat, bot) in enumerate(zip(seats, self.bots, strict=True)):
                nursery.start_soon(_play, seat, bot, bot_seed(seed, number))
            view, events = await _watch(spectator)
            address = f"{_HOST}:{server.port}"
        assert view.result
        if as_json:
            print_json({**asdict(view.result), "seed": seed, "decks": [deck.name for deck in decks]})
        else:
            await self._narrate(view, view.result, events, self._heading(address, seed, decks, lang), lang, pause)

    def _heading(self, address: str, seed: int, decks: Sequence[Deck], lang: str) -> list[str]:
        players = [
            f"{name} ({bot_name(bot)}, {deck.name})"
            for name, bot, deck in zip(self._names, self.bots, decks, strict=True)
        ]
        return [
            pick(lang, "{} against {}." if len(players) == 2 else "{} and {} play.", "Hrají {} a {}.").format(
                ", ".join(players[:-1]), players[-1]
            ),
            pick(
                lang, f"Played over TCP at {address}, with seed {seed}.", f"Hráno přes TCP na {address}, seed {seed}."
            ),
        ]

    async def _narrate(
        self, view: View, result: Result, events: list[Event], heading: list[str], lang: str, pause: float
    ) -> None:
        screen, narrator = Screen(console()), Narrator(view.cards, self._names, lang)
        narrator.tell(event for event in events if event.kind != "end")
        lines = [*map(plain, heading), plain(""), *narrator.lines]
        for end in range(1, len(lines) + 1):
            screen.narrate(lines[:end], complete=True)
            await trio.sleep(pause)
        board = Board(view, self._names, [""] * len(self.bots), lang, screen.console.width)
        lines += [plain(""), *board.lines(), plain(describe_result(result, lang, self._names), "bold")]
        screen.narrate(lines, complete=True)


async def _play(seat: Seat, bot: str, seed: int) -> None:
    try:
        await seat.play(bot, seed=seed)
    except (Exception, SystemExit) as error:
        raise SupertrooperError(f"bot {bot} failed: {explain(error)}") from error


async def _watch(spectator: Seat) -> tuple[View, list[Event]]:
    """The last view of the game, and all its events."""
    events: list[Event] = []
    while True:
        now = await spectator.receive()
        events += now.events
        if now.view and now.view.result:
            return now.view, events


def _longest_chain(events: Sequence[Event], pool: CardPool) -> int:
    """The most surprises that waited in the Queue at once, each answering another player's."""
    waiting: list[Event] = []
    longest = 0
    for event in events:
        if event.kind == "queue" and event.detail == "card" and pool[event.card or ""].type == "surprise":
            if not waiting or waiting[-1].seat != event.seat:
                waiting.append(event)
            longest = max(longest, len(waiting))
        elif event.kind in ("resolve", "cancel", "fizzle"):
            waiting = [each for each in waiting if each.id != event.id]
    return longest
