"""A whole game in one process."""

from collections.abc import Sequence
from functools import partial
from os import PathLike
from time import perf_counter
from typing import Final

import trio

from supertrooper.actors.actor import Player
from supertrooper.actors.tasks import run_together
from supertrooper.ai.driver import Driver, bot_seed, game_info, play_on
from supertrooper.cards import CardPool, Deck
from supertrooper.engine import Game
from supertrooper.errors import InputError
from supertrooper.model import Result, Rules

_SLICE: Final = 0.005  # Seconds of play between other tasks' turns. A task switch costs as much as several moves.


async def play(
    players: Sequence[Player],
    decks: Sequence[Deck],
    *,
    seed: int | None = None,
    rules: Rules | None = None,
    first: int | None = None,
    cards: CardPool | None = None,
    names: Sequence[str] | None = None,
    replay: str | PathLike[str] | None = None,
) -> Result:
    """Plays one game. If a player raises, so does this, with the same error.

    Args:
        players: By seat: functions, actors, or bots' names.
        decks: By seat.
        seed: Decides the shuffles, who starts, and each player's own seed.
        rules: The rulebook's, if left out.
        first: The seat that starts.
        cards: The table's pool; by default, the decks' pools together.
        names: What to call the players.
        replay: A file to save the game in, even if a player fails half-way.
    """
    names = ("Player 1", "Player 2") if names is None else names
    if not len(players) == len(decks) == len(names) == 2:
        raise InputError(f"a game needs two players, decks and names, not {len(players)}, {len(decks)}, {len(names)}")
    game = Game(decks, seed=seed, rules=rules, first=first, cards=cards)
    drivers = [Driver(player, bot_seed(game.seed, seat)) for seat, player in enumerate(players)]
    try:
        return await _run(game, drivers, names)
    finally:
        if replay is not None:
            from supertrooper.replays import Replay, save_replay

            save_replay(Replay.from_game(game, names=names), replay)


async def _run(game: Game, drivers: Sequence[Driver], names: Sequence[str]) -> Result:
    """Each actor has a task of its own. Functions run only when asked, so one task does for them all."""
    infos = [game_info(game.view(seat), names, bot_seed(game.seed, seat)) for seat in range(len(drivers))]
    tasks = [{seat: driver} for seat, driver in enumerate(drivers) if driver.listens]
    if functions := {seat: driver for seat, driver in enumerate(drivers) if not driver.listens}:
        tasks.append(functions)
    waiting = trio.lowlevel.ParkingLot()
    due = perf_counter() + _SLICE

    async def moved() -> None:
        nonlocal due
        if waiting:
            waiting.unpark_all()
        if perf_counter() > due:
            await trio.lowlevel.checkpoint()
            due = perf_counter() + _SLICE

    async def sit(own: dict[int, Driver]) -> None:
        for seat, driver in own.items():
            await driver.start(infos[seat])
        while not await play_on(game, own, moved):
            await waiting.park()

    await trio.lowlevel.checkpoint()
    await run_together([partial(sit, own) for own in tasks])
    assert game.result is not None
    return game.result
