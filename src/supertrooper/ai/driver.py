"""The one driver of bots: what a bot is told, in which order, and what counts as its answer.

It knows no event loop. Its coroutines wait only where the bot's own do, which it tells from the value that a call
returns, so a game between plain functions needs no loop at all.
"""

import hashlib
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from inspect import isawaitable
from typing import Any, Self

from supertrooper.ai.bot import GameInfo, Proxy
from supertrooper.ai.loading.making import load_bot
from supertrooper.cards import Deck
from supertrooper.engine import Game
from supertrooper.errors import InputError
from supertrooper.model import Decision, Event, IllegalChoice, Option, Result, View
from supertrooper.protocol.parts import Clock


class Driver:
    """Drives one bot through one game. A name or a class is made into a bot; any other player is used as it is.

    Use it in a `with`, which ends the bot's process if it has one.

    Attributes:
        listens: Whether the bot is an object with `decide`, which is told more than its decisions.
        heard: How many events it has been told.
        finished: Whether it has been told the result.
    """

    def __init__(self, player: Any, seed: int | None = None) -> None:
        self._bot: Any = load_bot(player, seed=seed) if isinstance(player, str | type) else player
        self._decide: Any = getattr(self._bot, "decide", self._bot)
        if not callable(self._decide):
            raise InputError(f"a player must be a function, an Actor or a bot's name, not {type(player).__name__}")
        self.listens = self._decide is not self._bot
        self.heard = 0
        self.finished = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the bot's process, if it has one."""
        if isinstance(self._bot, Proxy):
            self._bot.close()

    async def start(self, info: GameInfo) -> None:
        """Begins the game."""
        await self._notify("start", info)

    async def observe(self, events: Iterable[Event]) -> None:
        """Passes on events."""
        for event in events:
            self.heard += 1
            await self._notify("observe", event)

    async def decide(self, view: View, decision: Decision, seconds: float | None = None) -> int:
        """The index of the option that the bot chooses, in the time it has left. Raises IllegalChoice for any other."""
        if seconds is not None:
            await self._notify("observe_clock", seconds)
        return index_of(await self._call(self._decide, view, decision), decision)

    async def finish(self, view: View) -> None:
        """Ends the game, of which this is the last view."""
        self.finished = True
        if isinstance(self._bot, Proxy):
            await self._call(self._decide, view, None)
        else:
            await self._notify("finish", view.result)

    async def _notify(self, method: str, news: object) -> None:
        if self.listens and (listener := getattr(self._bot, method, None)):
            await self._call(listener, news)

    async def _call(self, function: Callable[..., object], *arguments: object) -> object:
        """All of the bot's code runs through here."""
        answer = function(*arguments)
        return await self._wait(answer) if type(answer) is not Option and isawaitable(answer) else answer

    async def _wait(self, answer: Awaitable[object]) -> object:
        return await answer


async def play_on(
    game: Game, drivers: Mapping[int, Driver], moved: Callable[[], Awaitable[None]] | None = None
) -> Result | None:
    """Has started drivers play their seats, until the game ends or asks a seat that has none.

    Each bot is told what a table would tell it: every decision, even one with a single option, and every event if
    it listens. `moved` is awaited after each move.
    """
    listeners = [(seat, driver) for seat, driver in drivers.items() if driver.listens]
    while True:
        for seat, driver in listeners:
            while events := game.events(seat, driver.heard):  # Others may move while it listens.
                await driver.observe(events)
        decision = game.decision
        if decision is None or decision.seat not in drivers:
            break
        game.choose(decision.options[await drivers[decision.seat].decide(game.view(decision.seat), decision)])
        if moved is not None:
            await moved()
    for seat, driver in listeners:
        if game.result is not None and not driver.finished:
            await driver.finish(game.view(seat))
    return game.result


def game_info(view: View, names: Sequence[str], seed: int, clock: Clock | None = None) -> GameInfo:
    """What to tell the bot whose view this is, as its game starts."""
    assert view.seat is not None
    deck = Deck(cards=view.players[view.seat].deck_list, pool=view.cards)
    return GameInfo(
        seat=view.seat,
        rules=view.rules,
        deck=deck,
        cards=view.cards,
        names=tuple(names),
        seed=seed,
        clock=clock or Clock(),
    )


def is_out(view: View) -> bool:
    """Whether the game is over for the seat whose view this is."""
    return view.result is not None or (view.seat is not None and view.players[view.seat].left is not None)


def bot_seed(game_seed: int, seat: int) -> int:
    """A seat's own seed, from which the game's can't be worked out."""
    return int.from_bytes(hashlib.sha256(f"bot {seat} {game_seed}".encode()).digest()[:6], "big")


def index_of(answer: object, decision: Decision) -> int:
    """Where an answer stands among a decision's options."""
    for index, option in enumerate(decision.options):
        if option is answer:  # far quicker than comparing
            return index
    if isinstance(answer, Option) and answer in decision.options:
        return decision.options.index(answer)
    raise IllegalChoice(f"{answer!r} is not one of the options of this {decision.kind!r} decision")
