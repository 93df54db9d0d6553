"""A seat for programs that own their main loop. Trio runs in a thread behind it."""

import queue
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from os import PathLike
from typing import Any, Final, Self

import trio

from supertrooper.actors.actor import Player
from supertrooper.actors.tasks import open_helpers
from supertrooper.cards import CardPool, Deck
from supertrooper.model import Option, Rules
from supertrooper.net.client.client import AnyDeck, Client, connect
from supertrooper.net.client.seat import USUAL_STOPS, Seat, TableClosed
from supertrooper.net.client.session import ConnectionLost
from supertrooper.net.client.snapshot import Snapshot
from supertrooper.net.local import sit_with_bot
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.messages import Concede, Rematch
from supertrooper.protocol.parts import Clock

_Opening = Callable[[], AbstractAsyncContextManager[Seat]]

_UNREAD: Final = 256
_NAP: Final = 0.25  # A wait on a lock can't be interrupted on Windows, so a long one is taken in naps.


class ThreadedSeat:
    """The twin of `Seat` with no `await`: `poll` it from your loop, and close it, or use it in a `with` block.

    Get one from `join`, `open`, `rejoin`, `watch` or `local`. They return once you are seated, and take the
    arguments of `connect` and of the client's method of that name. No other call waits for the network.

    Attributes:
        latest: The last snapshot that `poll` gave.
    """

    _seat: Seat
    _trio: trio.lowlevel.TrioToken

    def __init__(self, opening: _Opening) -> None:
        self.latest: Snapshot | None = None
        self._news: queue.SimpleQueue[Snapshot | None] = queue.SimpleQueue()  # None is the end
        self._room = trio.Semaphore(_UNREAD)
        self._closing = trio.Event()
        self._failure: BaseException | None = None
        self._told = False
        self._seated = threading.Event()
        self._thread = threading.Thread(target=self._main, args=(opening,), name="supertrooper seat", daemon=True)
        self._thread.start()
        while not self._seated.wait(_NAP):
            pass
        if not hasattr(self, "_seat"):
            raise self._why_ended()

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
        reconnect: float = 120,
    ) -> Self:
        """Sits down at a server's table, opens it, or waits to be paired."""
        same: dict[str, Any] = {"table": table, "password": password, "rules": rules, "clock": clock, "token": token}
        return cls(lambda: _remote(host, port, name, reconnect, lambda client: client.join(deck, **same)))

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
        vs: str | None = None,
        vs_deck: AnyDeck = None,
        token: str | None = None,
        reconnect: float = 120,
    ) -> Self:
        """Opens a new table on a server, perhaps against a bot that it hosts."""
        same: dict[str, Any] = {"table": table, "password": password, "rules": rules, "clock": clock, "token": token}
        same |= {"vs": vs, "vs_deck": vs_deck}
        return cls(lambda: _remote(host, port, name, reconnect, lambda client: client.open(deck, **same)))

    @classmethod
    def rejoin(cls, host: str, port: int, token: str, *, name: str = "Player", reconnect: float = 120) -> Self:
        """Takes a seat back."""
        return cls(lambda: _remote(host, port, name, reconnect, lambda client: client.rejoin(token)))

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
        return cls(lambda: _remote(host, port, name, reconnect, lambda client: client.watch(table, password)))

    @classmethod
    def local(
        cls,
        bot: Player,
        decks: Sequence[Deck],
        *,
        name: str = "Player",
        bot_name: str = "Bot",
        seed: int | None = None,
        rules: Rules | None = None,
        cards: CardPool | None = None,
        replay: str | PathLike[str] | None = None,
    ) -> Self:
        """Takes seat 0 and the first deck against a bot in this process. `poll` raises the bot's errors.

        A finished game is saved at `replay`, and its rematches beside it as NAME-2, NAME-3 and so on.
        """
        same: dict[str, Any] = {"seed": seed, "rules": rules, "cards": cards, "replay": replay}
        return cls(lambda: sit_with_bot(bot, decks, name=name, bot_name=bot_name, **same))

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

    def poll(self, timeout: float | None = 0) -> Snapshot | None:
        """The next snapshot, or None if none comes within `timeout` seconds; a timeout of None waits for one.

        It raises what `Seat.receive` does.
        """
        while True:
            try:
                snapshot = self._news.get(timeout=_NAP if timeout is None else max(0, timeout))
                break
            except queue.Empty:
                if timeout is not None:
                    return None
        if snapshot is None:
            self._news.put(None)
            raise self._why_ended()
        self._soon(self._room.release)
        self.latest = self._seat._show(snapshot)
        return self.latest

    def choose(self, option: Option | int) -> None:
        """Answers the decision of the latest snapshot, with one of its options or the index of one."""
        self._call(self._seat._choose, self.latest, option)

    def back(self) -> None:
        """Goes back a step in a choice."""
        self._call(self._seat._back, self.latest)

    def pass_until(self, until: Iterable[str] | None = USUAL_STOPS, *, keep: bool = False) -> None:
        """Gives or withdraws a standing order, as `Seat.pass_until` does."""
        self._call(self._seat._pass_until, self.latest, until, keep)

    def concede(self) -> None:
        """Gives up the game, and stays at the table."""
        self._call(self._seat._part_with, Concede())

    def rematch(self) -> None:
        """Asks for another game."""
        self._call(self._seat._part_with, Rematch())

    def leave(self) -> None:
        """Gives up the seat for good, conceding a game that is under way."""
        self._call(self._seat._exchange.leave, self._seat)

    def close(self) -> None:
        """Hangs up and ends the thread. A server keeps the seat of a game under way for its grace period."""
        self._soon(self._closing.set)
        self._thread.join()
        # A connection that is being closed can't be missed, but a local bot's error mustn't go unseen.
        if self._failure and not self._told and not isinstance(self._failure, ConnectionLost | ProtocolError):
            raise self._why_ended()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _why_ended(self) -> BaseException:
        self._told = True
        return self._failure or TableClosed("the seat has been closed")

    def _soon(self, action: Callable[[], None]) -> None:
        with suppress(trio.RunFinishedError):
            self._trio.run_sync_soon(action)

    def _call(self, action: Callable[..., None], *args: object) -> None:
        """Runs an action in trio's thread, and raises its error here. Not by `from_thread`, which trio can't use."""
        outcome: queue.SimpleQueue[Exception | None] = queue.SimpleQueue()

        def run() -> None:
            try:
                action(*args)
            except Exception as error:
                outcome.put(error)
            else:
                outcome.put(None)

        with suppress(trio.RunFinishedError):  # Then the next `poll` says why.
            self._trio.run_sync_soon(run)
            if (error := outcome.get()) is not None:
                raise error

    def _main(self, opening: _Opening) -> None:
        try:
            trio.run(self._run, opening)
        except BaseException as error:
            self._failure = error
        finally:
            self._news.put(None)
            self._seated.set()

    async def _run(self, opening: _Opening) -> None:
        self._trio = trio.lowlevel.current_trio_token()
        async with opening() as seat, open_helpers() as helpers:
            self._seat = seat
            self._seated.set()
            helpers.start_soon(self._pass_on, seat)
            await self._closing.wait()

    async def _pass_on(self, seat: Seat) -> None:
        with suppress(TableClosed):
            while True:
                await self._room.acquire()
                self._news.put(await seat._unread.get())
        self._closing.set()


@asynccontextmanager
async def _remote(
    host: str, port: int, name: str, reconnect: float, sit: Callable[[Client], Awaitable[Seat]]
) -> AsyncIterator[Seat]:
    async with connect(host, port, name=name, reconnect=reconnect) as client:
        yield await sit(client)
