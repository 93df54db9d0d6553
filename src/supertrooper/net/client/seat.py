"""A place at a server's table, for user interfaces: receive snapshots, and answer them."""

from collections.abc import Iterable
from typing import Final, Self

import trio

from supertrooper.actors.actor import Player
from supertrooper.model import Option, Result
from supertrooper.net.client.exchange import Exchange, Place, TableClosed
from supertrooper.net.client.playing import BotPlayer
from supertrooper.net.client.snapshot import Snapshot
from supertrooper.protocol import messages as m

USUAL_STOPS: Final = ("enemy_card", "attack", "my_turn")


class Seat:
    """A seat, or a spectator's place. What you say while the connection is down is said once it is back."""

    def __init__(self, exchange: Exchange, place: Place) -> None:
        self._exchange, self._place = exchange, place
        self._state, self._news = place

    @property
    def table(self) -> str:
        """The table's name."""
        return self._state.table

    @property
    def number(self) -> int | None:
        """The seat's number; None for a spectator."""
        return self._state.number

    @property
    def token(self) -> str | None:
        """The secret with which `Client.rejoin` takes the seat back, even in another process."""
        return self._state.token

    @property
    def latest(self) -> Snapshot | None:
        """The last snapshot that `receive` or `poll` gave."""
        return self._state.latest

    def __repr__(self) -> str:
        return f"<Seat {self.number} at table {self.table!r}>"

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Snapshot:
        try:
            return await self.receive()
        except TableClosed:
            raise StopAsyncIteration from None

    async def receive(self) -> Snapshot:
        """Waits for news.

        Raises:
            ConnectionLost: The server did not come back.
            ProtocolError: The seat is lost, to another connection ("replaced") or by the host's wish ("kicked").
            TableClosed: You have left, or the table that you watched is gone.
        """
        return self._state.show(await self._news.get())

    def poll(self, timeout: float = 0) -> Snapshot | None:
        """As `receive`, but gives None if there is no news. Only another thread may wait, for `timeout` seconds."""
        snapshot = self._news.poll(timeout)
        return snapshot and self._state.show(snapshot)

    async def choose(self, option: Option | int) -> None:
        """Answers the decision of the latest snapshot, with one of its options or the index of one."""
        await trio.lowlevel.checkpoint_if_cancelled()
        self._state.choose(option)

    async def back(self) -> None:
        """Goes back a step in a choice."""
        await trio.lowlevel.checkpoint()
        self._state.back()

    async def pass_until(self, until: Iterable[str] | None = USUAL_STOPS, *, keep: bool = False) -> None:
        """Has the table pass your windows, beginning with the one that you are in, if any.

        Args:
            until: Where to stop: any of "enemy_card", "enemy_move", "attack", "combat", "turn_end" and "my_turn".
                None withdraws the order.
            keep: Whether the order outlasts a stop.
        """
        await trio.lowlevel.checkpoint()
        self._state.pass_until(until, keep)

    async def concede(self) -> None:
        """Gives up the game, and stays at the table, where any others play on."""
        await trio.lowlevel.checkpoint()
        self._state.part(m.Concede())

    async def rematch(self) -> None:
        """Asks for another game, which begins when all have asked."""
        await trio.lowlevel.checkpoint()
        self._state.part(m.Rematch())

    async def leave(self) -> None:
        """Gives up the seat for good, conceding a game that is under way."""
        self._exchange.leave(self._place)
        await trio.lowlevel.checkpoint()

    async def play(self, bot: Player, *, seed: int | None = None) -> Result:
        """Has a bot play this seat's game, or after `rematch` the next. If it raises, it forfeits, and so does this."""
        self._state.check_seated()
        return await BotPlayer(bot, seed).play(self._place)
