"""A game in this process. It is a server without a port, so it behaves as every other table does."""

import socket
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial
from math import inf
from os import PathLike
from pathlib import Path
from typing import Final

from supertrooper.actors.actor import Player
from supertrooper.actors.journal import Journal
from supertrooper.actors.tasks import open_helpers
from supertrooper.ai.driver import bot_seed
from supertrooper.ai.program import ProgramFailed
from supertrooper.cards import CardPool, Deck
from supertrooper.cards.decks.deck import pool_of
from supertrooper.engine import Game
from supertrooper.errors import InputError
from supertrooper.harmless import one_line
from supertrooper.model import MAX_SEATS, Rules
from supertrooper.net.client.entries import deck_choice
from supertrooper.net.client.exchange import Exchange, Place, TableClosed, open_exchange
from supertrooper.net.client.playing import BotPlayer
from supertrooper.net.client.seat import Seat
from supertrooper.net.server.reserved import ServerTable
from supertrooper.net.server.server import open_server
from supertrooper.net.transport.link import Link, SocketLink
from supertrooper.protocol.framing import MAX_SERVER_FRAME
from supertrooper.protocol.messages import Join, Rematch
from supertrooper.protocol.parts import Clock
from supertrooper.replays import save_replay
from supertrooper.storage.replay_files import SavingJournal, saving_replays

HUMAN: Final = "human"
"""In place of a bot: a person at this screen."""

_LONGEST_CAUSE: Final = 200  # three lines of a terminal


class LocalGame:
    """A local table, as its people have it.

    Attributes:
        people: Their seats, by number.
    """

    def __init__(self, table: ServerTable, people: Sequence[tuple[Exchange, Place]], journal: SavingJournal) -> None:
        self.people = [Seat(exchange, place) for exchange, place in people]
        self._places = [place for _, place in people]
        self._table, self._journal = table, journal

    async def settle(self) -> None:
        """Waits until the game has every move that its people have made."""
        for place in self._places:
            await place.settle()

    async def undo(self, seat: Seat) -> bool:
        """Goes back to before a person's last finished move. False if they have made none."""
        await self.settle()
        replaced = self._table.game
        if replaced is None or seat.number is None or not await self._table.take_back(seat.number):
            return False
        for place in self._places:
            place.forget(replaced)
        return True

    async def save(self, path: str | PathLike[str]) -> bool:
        """Saves the game as it stands, and says whether it is finished."""
        await self.settle()
        replay = self._table.replay()
        save_replay(replay, path)
        return replay.result is not None

    def autosaved(self) -> tuple[Path, bool] | None:
        """The last file that `replay=` has had written, and whether that game was finished."""
        return self._journal.saved


def seating(
    others: Player | Sequence[Player], name: str | None, other_names: str | Sequence[str] | None, seat: int
) -> tuple[list[Player], list[str]]:
    """Each seat's player and name, with a person in `seat`. Namesakes are numbered."""
    players: list[Player] = list(others) if isinstance(others, list | tuple) else [others]  # type: ignore[list-item]
    if not 0 < len(players) < MAX_SEATS:
        raise InputError(f"a game needs from 1 to {MAX_SEATS - 1} opponents, not {len(players)}")
    if type(seat) is not int or not 0 <= seat <= len(players):
        raise InputError(f"your seat must be from 0 to {len(players)}, not {seat!r}")
    if other_names is None:
        other_names = ["Player" if each == HUMAN else "Bot" for each in players]
    wanted = [other_names] * len(players) if isinstance(other_names, str) else list(other_names)
    if len(wanted) != len(players):
        raise InputError(f"the {len(players)} opponents need one name or a name each, not {len(wanted)}")
    players.insert(seat, HUMAN)
    wanted.insert(seat, "Player" if name is None else name)
    counts = [wanted[: at + 1].count(each) for at, each in enumerate(wanted)]
    return players, [each if n == 1 else f"{each[:35]} ({n})" for each, n in zip(wanted, counts, strict=True)]


@asynccontextmanager
async def open_local_game(
    players: Sequence[Player],
    names: Sequence[str],
    decks: Sequence[Deck],
    *,
    seed: int | None = None,
    rules: Rules | None = None,
    cards: CardPool | None = None,
    replay: str | PathLike[str] | None = None,
    first: int | None = None,
    clock: Clock | None = None,
    game: Game | None = None,
    report: Callable[[str], None] | None = None,
) -> AsyncIterator[LocalGame]:
    """A table of people and bots. The bots accept every rematch, and the error of one ends the block.

    With `report`, a program that fails only forfeits. The people hear why at once, and `report` gets the whole story.
    """
    if game is None:
        if len(decks) != len(players) or not all(isinstance(deck, Deck) for deck in decks):
            raise InputError(f"this game needs {len(players)} decks, one for each seat, such as load_deck gives")
        cards = pool_of(decks, cards)
    elif not isinstance(game, Game):
        raise InputError(f"game must be a Game, such as replay.game_at() gives, not {type(game).__name__}")
    elif decks or (rules, cards, first) != (None, None, None):
        raise InputError("a game to go on from has its own decks, rules, cards and first player")
    elif game.result is not None:
        raise InputError("this game is over; replay.game_at(turn=...) gives an earlier position")
    elif game.seats != len(players):
        raise InputError(f"the game has {game.seats} seats, so it needs {game.seats - 1} opponents")
    else:
        cards, rules = game.cards, game.rules

    async def forfeited(name: str, failure: ProgramFailed) -> None:
        if report is None:
            raise failure
        report(f"{name} forfeited: {failure}")
        await server.announce(one_line(f"{name} {failure.what}", _LONGEST_CAUSE))

    seeds = [None if seed is None else bot_seed(seed, seat) for seat in range(len(players))]
    bots = {
        seat: BotPlayer(player, seeds[seat], partial(forfeited, names[seat]))
        for seat, player in enumerate(players)
        if player != HUMAN
    }
    async with AsyncExitStack() as stack:
        journal = stack.enter_context(saving_replays(Journal(), replay))
        server = await stack.enter_async_context(
            open_server(port=None, cards=cards, decks={}, bots=(), rules=rules, grace=inf, journal=journal, seed=seed)
        )
        serving = await stack.enter_async_context(open_helpers())

        async def dial() -> Link:
            near, far = socket.socketpair()
            serving.start_soon(server.serve, SocketLink(far, server.limits.frame))
            return SocketLink(near, MAX_SERVER_FRAME)

        table = await server.open_table("local", players=names, first=first, clock=clock, game=game)
        seats = []
        for seat, token in enumerate(table.tokens):
            connecting = open_exchange(dial, "the local table", name=names[seat], reconnect=inf)
            exchange = await stack.enter_async_context(connecting)
            entry = Join(table=table.name, token=token, deck=deck_choice(decks[seat] if decks else None))
            seats.append((exchange, await exchange.enter(entry, hints=seat not in bots)))
        thinking = await stack.enter_async_context(open_helpers())
        for seat, bot in bots.items():
            thinking.start_soon(_keep_playing, seats[seat][1], bot)
        local = LocalGame(table, [each for seat, each in enumerate(seats) if seat not in bots], journal)
        yield local
        await local.settle()


async def _keep_playing(place: Place, bot: BotPlayer) -> None:
    with suppress(TableClosed):
        while True:
            await bot.play(place)
            place.state.part(Rematch())
