"""A game against a bot in this process. It is a server without a port, so it behaves as every other table does."""

import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from math import inf
from os import PathLike

from supertrooper.actors.actor import Player
from supertrooper.actors.journal import NoJournal
from supertrooper.actors.tasks import open_helpers
from supertrooper.ai.driver import Driver, bot_seed
from supertrooper.cards import CardPool, Deck
from supertrooper.cards.decks.deck import pool_of
from supertrooper.errors import InputError
from supertrooper.model import Rules
from supertrooper.net.client.client import open_client
from supertrooper.net.client.exchange import TableClosed
from supertrooper.net.client.seat import Seat
from supertrooper.net.server.server import open_server
from supertrooper.net.transport.link import Link, SocketLink
from supertrooper.protocol.framing import MAX_SERVER_FRAME
from supertrooper.storage.replay_files import saving_replays


@asynccontextmanager
async def sit_with_bot(
    bot: Player,
    decks: Sequence[Deck],
    *,
    name: str,
    bot_name: str,
    seed: int | None,
    rules: Rules | None,
    cards: CardPool | None,
    replay: str | PathLike[str] | None,
) -> AsyncIterator[Seat]:
    """Seat 0 at a table where a bot has seat 1, and accepts every rematch. The bot's error ends the block."""
    if len(decks) != 2 or not all(isinstance(deck, Deck) for deck in decks):
        raise InputError("a game needs two decks, yours and then the bot's, such as load_deck gives")
    Driver(bot)  # A misspelt name is reported now, not once the game has begun.
    pool = pool_of(decks, cards)
    async with AsyncExitStack() as stack:
        journal = stack.enter_context(saving_replays(NoJournal(), replay))
        server = await stack.enter_async_context(
            open_server(port=None, cards=pool, decks={}, bots=(), rules=rules, grace=inf, journal=journal, seed=seed)
        )
        helpers = await stack.enter_async_context(open_helpers())

        async def dial() -> Link:
            near, far = socket.socketpair()
            helpers.start_soon(server.serve, SocketLink(far, server.limits.frame))
            return SocketLink(near, MAX_SERVER_FRAME)

        async with (
            open_client(dial, "the local table", name=name, reconnect=inf) as person,
            open_client(dial, "the local table", name=bot_name, reconnect=inf) as machine,
            open_helpers() as thinking,
        ):
            seat = await person.join(decks[0], table="local")
            other = await machine.join(decks[1], table="local")
            thinking.start_soon(_keep_playing, other, bot, None if seed is None else bot_seed(seed, 1))
            yield seat


async def _keep_playing(seat: Seat, bot: Player, seed: int | None) -> None:
    with suppress(TableClosed):
        while True:
            await seat.play(bot, seed=seed)
            await seat.rematch()
