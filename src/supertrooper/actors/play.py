"""A whole game in one process."""

import secrets
from collections.abc import Sequence
from functools import reduce
from os import PathLike

import trio

from supertrooper.actors.actor import Actor, Player, as_actor, bot_seed
from supertrooper.actors.journal import NoJournal
from supertrooper.actors.player import take_seat
from supertrooper.actors.table.table import Table
from supertrooper.actors.tasks import open_helpers
from supertrooper.cards import CardPool, Deck
from supertrooper.errors import InputError
from supertrooper.model import Result, Rules
from supertrooper.replays.record import Setup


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
    if not all(isinstance(deck, Deck) for deck in decks):
        raise InputError('each deck must be a Deck, such as load_deck("megastar")')
    setup = Setup(
        table="",
        names=tuple(names),
        decks=tuple(decks),
        cards=reduce(CardPool.merge, [deck.pool for deck in decks], decks[0].pool if cards is None else cards),
        rules=rules or Rules(),
        seed=secrets.randbits(128) if seed is None else seed,
        first=first,
    )
    table = Table(setup, NoJournal())
    actors = [as_actor(player, seed=bot_seed(setup.seed, seat)) for seat, player in enumerate(players)]
    try:
        return await _run(table, actors)
    finally:
        if replay is not None:
            from supertrooper.replays import Replay, save_replay

            save_replay(Replay.from_moves(setup, table.moves), replay)


async def _run(table: Table, actors: Sequence[Actor]) -> Result:
    # Errors come back as values, so that two players failing at once don't make a group.
    tell, outcomes = trio.open_memory_channel[Result | Exception](len(actors))

    async def sit(seat: int, actor: Actor) -> None:
        try:
            tell.send_nowait(await take_seat(table, seat, actor))
        except Exception as error:
            tell.send_nowait(error)

    async with open_helpers() as helpers:
        helpers.start_soon(table.run, lambda result: None)
        for seat, actor in enumerate(actors):
            helpers.start_soon(sit, seat, actor)
        for _ in actors:
            if isinstance(outcome := await outcomes.receive(), Exception):
                raise outcome
    assert table.result is not None
    return table.result
