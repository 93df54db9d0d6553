"""A seat for programs that own their main loop."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from os import PathLike
from typing import Any, Self

import trio

from supertrooper.actors.actor import Player
from supertrooper.cards import CardPool, Deck
from supertrooper.errors import SupertrooperError
from supertrooper.model import Option, Rules
from supertrooper.net.client.client import AnyDeck, Client, connect
from supertrooper.net.client.exchange import TableClosed
from supertrooper.net.client.line import ConnectionLost
from supertrooper.net.client.seat import USUAL_STOPS, Seat
from supertrooper.net.client.snapshot import Snapshot
from supertrooper.net.local import sit_with_bot
from supertrooper.net.threaded.thread import NAP, TrioThread
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.parts import Clock


class ThreadedSeat:
    """The twin of `Seat` with no `await`: `poll` it from your loop, and close it, or use it in a `with` block.

    Get one from `join`, `open`, `rejoin`, `watch` or `local`. They return once you are seated, and take the
    arguments of `connect` and of the client's method of that name. No other call waits for the network.
    """

    def __init__(self, block: AbstractAsyncContextManager[Seat]) -> None:
        self._thread = TrioThread(block)
        self._seat = self._thread.held
        self._ended: BaseException | None = None  # what `poll` raises once the news has run out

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
        return cls(_remote(host, port, name, reconnect, lambda client: client.join(deck, **same)))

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
        return cls(_remote(host, port, name, reconnect, lambda client: client.open(deck, **same)))

    @classmethod
    def rejoin(cls, host: str, port: int, token: str, *, name: str = "Player", reconnect: float = 120) -> Self:
        """Takes a seat back."""
        return cls(_remote(host, port, name, reconnect, lambda client: client.rejoin(token)))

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
        return cls(_remote(host, port, name, reconnect, lambda client: client.watch(table, password)))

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
        return cls(sit_with_bot(bot, decks, name=name, bot_name=bot_name, **same))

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
        try:
            while (now := self._seat.poll(NAP if timeout is None else timeout)) is None and timeout is None:
                pass
        except SupertrooperError as error:
            self._thread.stop()
            self._ended = self._thread.failure or self._ended or error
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

    def close(self) -> None:
        """Hangs up and ends the thread. A server keeps the seat of a game under way for its grace period."""
        self._thread.stop()
        failure, told = self._thread.failure, self._ended
        self._ended = failure or told or TableClosed("the seat has been closed")
        # Whoever closes a seat doesn't care that its connection failed, but a local bot's error mustn't go unseen.
        if failure and failure is not told and not isinstance(failure, ConnectionLost | ProtocolError):
            raise failure

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, action: Callable[..., Awaitable[None]], *args: object) -> None:
        with suppress(trio.RunFinishedError):  # Then the next `poll` says why.
            self._thread.call(action, *args)


@asynccontextmanager
async def _remote(
    host: str, port: int, name: str, reconnect: float, sit: Callable[[Client], Awaitable[Seat]]
) -> AsyncIterator[Seat]:
    async with connect(host, port, name=name, reconnect=reconnect) as client:
        yield await sit(client)
