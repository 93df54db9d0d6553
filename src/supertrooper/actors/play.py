"""A whole game in one process."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from os import PathLike
from time import perf_counter
from typing import Final

import trio
from attrs import evolve

from supertrooper.actors.actor import Player
from supertrooper.actors.driver import SeatDriver
from supertrooper.actors.tasks import require_trio, run_together
from supertrooper.ai.bot import GameInfo
from supertrooper.ai.driver import Driver, bot_seed, game_info, play_on
from supertrooper.cards import CardPool, Deck
from supertrooper.engine import Game
from supertrooper.errors import InputError
from supertrooper.model import Result, Rules
from supertrooper.replays import Replay, save_replay
from supertrooper.replays.record import Setup

_SLICE: Final = 0.005  # Seconds of play between other tasks' turns. A task switch costs as much as several moves.


async def play(
    players: Sequence[Player],
    decks: Sequence[Deck] | None = None,
    *,
    seed: int | None = None,
    rules: Rules | None = None,
    first: int | None = None,
    cards: CardPool | None = None,
    names: Sequence[str] | None = None,
    replay: str | PathLike[str] | None = None,
    game: Game | None = None,
) -> Result:
    """Plays one game. If a player raises, so does this, with the same error.

    Args:
        players: By seat: functions, actors, or bots' names.
        decks: By seat, for 2 to 10 seats.
        seed: Decides the shuffles, who starts, and each player's own seed.
        rules: The rulebook's, if left out.
        first: The seat that starts.
        cards: The table's pool; by default, the decks' pools together.
        names: What to call the players.
        replay: A file to save the game in, even if a player fails half-way.
        game: A game to go on with, in place of `decks`, `rules`, `first` and `cards`. A copy of it is played, and
            actors are told its past events. `seed` then decides only the players' own seeds.
    """
    require_trio("play")
    if game is None:
        if decks is None:
            raise InputError("give a deck for each player, or a game to go on with")
        game = Game(decks, seed=seed, rules=rules, first=first, cards=cards)
    elif not isinstance(game, Game):
        raise InputError(f"game must be a Game, such as replay.game_at() gives, not a {type(game).__name__}")
    elif any(each is not None for each in (decks, rules, first, cards)):
        raise InputError("a game has its own decks, rules, first player and cards, so give none of those with it")
    else:
        game = game.clone()
    seats = game.seats
    names = [f"Player {seat + 1}" for seat in range(seats)] if names is None else names
    if not len(players) == len(names) == seats:
        raise InputError(f"{seats} seats need as many players and names, not {len(players)} and {len(names)}")
    if replay is not None:
        setup, _ = Setup.from_game(game, names=names)  # A game that can't be saved is refused before it is played.
        if decks is not None:
            setup = evolve(setup, decks=tuple(decks), first=first)  # with their names, and as it was asked for
    seeds = [bot_seed(game.seed if seed is None else seed, seat) for seat in range(seats)]
    infos = [game_info(game.view(seat), names, own) for seat, own in enumerate(seeds)]
    with ExitStack() as stack:
        drivers = [stack.enter_context(SeatDriver(player, own)) for player, own in zip(players, seeds, strict=True)]
        try:
            return await _run(game, drivers, infos)
        finally:
            if replay is not None:
                save_replay(Replay.from_moves(setup, Setup.from_game(game)[1]), replay)


async def _run(game: Game, drivers: Sequence[Driver], infos: Sequence[GameInfo]) -> Result:
    """Each actor has a task of its own. Functions run only when asked, so one task does for them all."""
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
