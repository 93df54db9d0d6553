"""A seat for programs that own their main loop."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from os import PathLike
from typing import Any, Self

import trio

from supertrooper.actors.actor import Player
from supertrooper.cards import CardPool, Deck
from supertrooper.engine import Game
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model import IllegalChoice, Option, Rules
from supertrooper.net.client.client import Client, connect
from supertrooper.net.client.entries import AnyDeck
from supertrooper.net.client.exchange import TableClosed
from supertrooper.net.client.line import ConnectionLost
from supertrooper.net.client.seat import USUAL_STOPS, Seat
from supertrooper.net.client.snapshot import Snapshot
from supertrooper.net.local import LocalGame, open_local_game, seating
from supertrooper.net.threaded.thread import NAP, TrioThread
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.parts import Clock


class ThreadedSeat:
    """The twin of `Seat` with no `await`: `poll` it from your loop, and close it, or use it in a `with` block.

    Get one from `join`, `open`, `rejoin`, `watch` or `local`. They return once you are seated, and take the
    arguments of `connect` and of the client's method of that name. No other call waits for the network.
    For the lobby, a server's password or TLS, get one from a `ThreadedClient`.
    """

    def __init__(self, thread: TrioThread[Any], seat: Seat, *, owns_thread: bool = True) -> None:
        self._thread, self._seat, self._owns_thread = thread, seat, owns_thread
        self._people: tuple[ThreadedSeat, ...] = (self,)
        self._ended: BaseException | None = None  # what `poll` raises once the news has run out, or the seat is closed
        self._closed_at = 0.0

    @classmethod
    def _connect(
        cls, host: str, port: int, name: str, reconnect: float, sit: Callable[[Client], Awaitable[Seat]]
    ) -> Self:
        @asynccontextmanager
        async def seated() -> AsyncIterator[Seat]:
            async with connect(host, port, name=name, reconnect=reconnect) as client:
                yield await sit(client)

        thread = TrioThread(seated())
        return cls(thread, thread.held)

    @classmethod
    def join(
        cls,
        host: str,
        port: int,
        deck: AnyDeck = None,
        *,
        name: str = "Player",
        table: str | None = None,
        password: str | None = None,
        rules: Rules | None = None,
        clock: Clock | None = None,
        token: str | None = None,
        seats: int = 2,
        reconnect: float = 120,
    ) -> Self:
        """Sits down at a server's table, opens it, or waits to be paired."""
        same: dict[str, Any] = {"table": table, "password": password, "rules": rules, "clock": clock, "token": token}
        return cls._connect(host, port, name, reconnect, lambda client: client.join(deck, seats=seats, **same))

    @classmethod
    def open(
        cls,
        host: str,
        port: int,
        deck: AnyDeck = None,
        *,
        name: str = "Player",
        table: str | None = None,
        password: str | None = None,
        rules: Rules | None = None,
        clock: Clock | None = None,
        vs: str | Sequence[str] | None = None,
        vs_deck: AnyDeck | Sequence[AnyDeck] = None,
        token: str | None = None,
        seats: int | None = None,
        reconnect: float = 120,
    ) -> Self:
        """Opens a new table on a server, perhaps against a bot that it hosts."""
        same: dict[str, Any] = {"table": table, "password": password, "rules": rules, "clock": clock, "token": token}
        same |= {"vs": vs, "vs_deck": vs_deck, "seats": seats}
        return cls._connect(host, port, name, reconnect, lambda client: client.open(deck, **same))

    @classmethod
    def rejoin(cls, host: str, port: int, token: str, *, name: str = "Player", reconnect: float = 120) -> Self:
        """Takes a seat back."""
        return cls._connect(host, port, name, reconnect, lambda client: client.rejoin(token))

    @classmethod
    def watch(
        cls,
        host: str,
        port: int,
        table: str,
        password: str | None = None,
        *,
        name: str = "Player",
        reconnect: float = 120,
    ) -> Self:
        """Watches a server's table."""
        return cls._connect(host, port, name, reconnect, lambda client: client.watch(table, password))

    @classmethod
    def local(
        cls,
        bot: Player | Sequence[Player],
        decks: Sequence[Deck] = (),
        *,
        name: str | None = None,
        bot_name: str | Sequence[str] | None = None,
        seed: int | None = None,
        rules: Rules | None = None,
        cards: CardPool | None = None,
        replay: str | PathLike[str] | None = None,
        first: int | None = None,
        clock: Clock | None = None,
        game: Game | None = None,
        seat: int = 0,
    ) -> Self:
        """Plays in this process, with no port. `poll` raises a bot's errors.

        Args:
            bot: Your opponent, or a list of up to nine. "human" is another person at this screen: see `people`.
            decks: By seat.
            name: What to call you; by default "Player".
            bot_name: What to call the others; by default "Bot".
            seed: Decides the shuffles, who starts, and each bot's own seed.
            rules: The rulebook's, if left out.
            cards: The table's pool; by default, the decks' pools together.
            replay: A file to save the game in, finished or not. Rematches go beside it as NAME-2, NAME-3 and so on.
            first: The seat that starts.
            clock: The time limits.
            game: A game to go on from, in place of `decks`, `rules`, `cards` and `first`. It isn't changed.
            seat: Your seat. The others take the rest, in order.
        """
        players, names = seating(bot, name, bot_name, seat)
        same: dict[str, Any] = {"seed": seed, "rules": rules, "cards": cards, "first": first, "clock": clock}
        thread = TrioThread(open_local_game(players, names, decks, replay=replay, game=game, **same))
        people = {each.number: cls(thread, each) for each in thread.held.people}
        for person in people.values():
            person._people = tuple(people.values())
        return people[seat]

    @property
    def people(self) -> tuple[ThreadedSeat, ...]:
        """Every seat at this screen, by number: this one, and one for each "human". Each sees only its own secrets."""
        return self._people

    @property
    def table(self) -> str:
        """The table's name."""
        return self._seat.table

    @property
    def number(self) -> int | None:
        """The seat's number; None for a spectator."""
        return self._seat.number

    @property
    def token(self) -> str | None:
        """The secret that `rejoin` needs."""
        return self._seat.token

    @property
    def latest(self) -> Snapshot | None:
        """The last snapshot that `poll` gave."""
        return self._seat.latest

    def poll(self, timeout: float | None = 0) -> Snapshot | None:
        """The next snapshot, or None if none comes within `timeout` seconds; a timeout of None waits for one.

        It raises what `Seat.receive` does.
        """
        if self._ended is not None:
            with suppress(SupertrooperError):
                # What the table says as it is being closed is no news.
                if (unread := self._seat.poll()) and unread.made_at <= self._closed_at:
                    return unread
            raise self._ended
        try:
            while (now := self._seat.poll(NAP if timeout is None else timeout)) is None and timeout is None:
                pass
        except SupertrooperError as error:
            if self._owns_thread and (len(self._people) == 1 or not isinstance(error, TableClosed)):
                self._thread.stop()
            self._ended = self._thread.failure or error
        else:
            return now
        raise self._ended

    def choose(self, option: Option | int) -> None:
        """Answers the decision of the latest snapshot, with one of its options or the index of one."""
        self._call(self._seat.choose, option)

    def back(self) -> None:
        """Goes back a step in a choice."""
        self._call(self._seat.back)

    def pass_until(self, until: Iterable[str] | None = USUAL_STOPS, *, keep: bool = False) -> None:
        """Gives or withdraws a standing order, as `Seat.pass_until` does."""
        self._call(lambda: self._seat.pass_until(until, keep=keep))

    def concede(self) -> None:
        """Gives up the game, and stays at the table."""
        self._call(self._seat.concede)

    def rematch(self) -> None:
        """Asks for another game."""
        self._call(self._seat.rematch)

    def leave(self) -> None:
        """Gives up the seat for good, conceding a game that is under way."""
        self._call(self._seat.leave)
        if self._owns_thread and self._thread.held is self._seat:  # Its connection is of no more use.
            self._thread.stop(wait=False)

    def undo(self) -> None:
        """Goes back to before your last finished move, in a local game, even one that is over. A pass is no move.

        The next snapshot has a new `game`, and every event from the start. Raises IllegalChoice if there is no move.
        """
        with suppress(trio.RunFinishedError):
            if not self._thread.call(self._local("take a move back").undo, self._seat):
                raise IllegalChoice("you have made no move to take back")

    def save(self, path: str | PathLike[str]) -> None:
        """Saves a local game as it stands. `load_replay(path).game_at()` is the `game` that goes on from there."""
        try:
            self._thread.call(self._local("be saved").save, path)
        except trio.RunFinishedError:
            raise self._thread.failure or TableClosed("the seat has been closed") from None

    def close(self) -> None:
        """Hangs up and ends the thread. A server keeps the seat of a game under way for its grace period.

        A seat from a `ThreadedClient` has no connection of its own, and lasts until it leaves or the client closes.
        """
        if not self._owns_thread:
            return
        now = time.monotonic()
        self._thread.stop()
        failure, told = self._thread.failure, self._ended
        for person in self._people:
            person._closed_at = person._closed_at or now
            person._ended = failure or told or TableClosed("the seat has been closed")
        # Whoever closes a seat doesn't care that its connection failed, but a local bot's error mustn't go unseen.
        if failure and failure is not told and not isinstance(failure, ConnectionLost | ProtocolError):
            raise failure

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _local(self, action: str) -> LocalGame:
        if not isinstance(self._thread.held, LocalGame):
            raise InputError(f"only a local game can {action}, and this one is at a server")
        return self._thread.held

    def _call(self, action: Callable[..., Awaitable[None]], *args: object) -> None:
        with suppress(trio.RunFinishedError):  # Then the next `poll` says why.
            self._thread.call(action, *args)
