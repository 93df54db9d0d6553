"""The lobby for programs that own their main loop."""

import ssl
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Self

import trio

from supertrooper.cards import CardPool, Deck
from supertrooper.model import Rules
from supertrooper.net.client.client import connect
from supertrooper.net.client.entries import AnyDeck
from supertrooper.net.client.line import ConnectionLost
from supertrooper.net.client.seat import Seat
from supertrooper.net.threaded.seat import ThreadedSeat
from supertrooper.net.threaded.thread import TrioThread
from supertrooper.protocol.messages import DEFAULT_PORT
from supertrooper.protocol.parts import Clock, ReplayInfo, TableInfo
from supertrooper.replays import Frame


class ThreadedClient:
    """The twin of `Client` with no `await`, made with the arguments of `connect`. Close it, or use a `with` block.

    Each call waits for the server's answer. Its seats are `ThreadedSeat`s, and it is at one table at a time.
    """

    def __init__(
        self,
        host: str = "127.0.0.1",
        port: int = DEFAULT_PORT,
        *,
        name: str = "Player",
        reconnect: float = 120,
        password: str | None = None,
        tls: ssl.SSLContext | bool | None = None,
    ) -> None:
        self._thread = TrioThread(connect(host, port, name=name, reconnect=reconnect, password=password, tls=tls))
        self._client = self._thread.held

    @property
    def decks(self) -> tuple[str, ...]:
        """The names of the server's decks."""
        return self._client.decks

    @property
    def bots(self) -> tuple[str, ...]:
        """The names of the bots that the server hosts."""
        return self._client.bots

    @property
    def rules(self) -> Rules | None:
        """The server's own rules; None if it is a 1.0 server."""
        return self._client.rules

    @property
    def clock(self) -> Clock | None:
        """The server's own time limits, likewise."""
        return self._client.clock

    @property
    def fixed_rules(self) -> bool:
        """Whether the server refuses any other rules and clock."""
        return self._client.fixed_rules

    @property
    def notices(self) -> tuple[str, ...]:
        """The host's last 50 announcements since you connected, oldest first."""
        return self._client.notices

    def tables(self) -> list[TableInfo]:
        """The tables that are waiting or playing, oldest first."""
        return self._call(self._client.tables)

    def cards(self) -> CardPool:
        """The server's cards."""
        return self._call(self._client.cards)

    def check_deck(self, deck: AnyDeck, *, rules: Rules | None = None) -> Deck:
        """The deck as the server reads it, if it may be played under these rules, or else the server's."""
        return self._call(self._client.check_deck, deck, rules=rules)

    def replays(self, *, before: int | None = None) -> list[ReplayInfo]:
        """Up to 50 finished games, newest first, as `Client.replays` gives them."""
        return self._call(self._client.replays, before=before)

    def replay(
        self, game: int, seat: int | None = None, *, open: bool = False, password: str | None = None
    ) -> list[Frame]:
        """A finished game's frames, as `Client.replay` gives them."""
        return self._call(self._client.replay, game, seat, open=open, password=password)

    def join(self, deck: AnyDeck = None, **terms: Any) -> ThreadedSeat:
        """Sits down at a table, with the arguments of `Client.join`."""
        return self._seat(self._call(self._client.join, deck, **terms))

    def open(self, deck: AnyDeck = None, **terms: Any) -> ThreadedSeat:
        """Opens a new table, with the arguments of `Client.open`."""
        return self._seat(self._call(self._client.open, deck, **terms))

    def rejoin(self, token: str) -> ThreadedSeat:
        """Takes a seat back."""
        return self._seat(self._call(self._client.rejoin, token))

    def watch(self, table: str, password: str | None = None) -> ThreadedSeat:
        """Watches a table."""
        return self._seat(self._call(self._client.watch, table, password))

    def close(self) -> None:
        """Hangs up and ends the thread. The server keeps the seat of a game under way for its grace period."""
        self._thread.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _seat(self, seat: Seat) -> ThreadedSeat:
        return ThreadedSeat(self._thread, seat, owns_thread=False)

    def _call[Answer](self, action: Callable[..., Awaitable[Answer]], *args: object, **keywords: object) -> Answer:
        try:
            return self._thread.call(partial(action, *args, **keywords))
        except trio.RunFinishedError:
            raise ConnectionLost("the client has been closed") from None
