"""A place at a server's table, for user interfaces: receive snapshots, and answer them."""

import secrets
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Final, Self

import trio
from attrs import evolve

from supertrooper.actors.actor import Actor, Player, as_actor, game_info, index_of
from supertrooper.cards import CardPool
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model import Decision, IllegalChoice, Option, Result
from supertrooper.net.client.session import as_error
from supertrooper.net.client.snapshot import Picture, Snapshot
from supertrooper.net.client.unread import Unread
from supertrooper.protocol import messages as m
from supertrooper.protocol.errors import ProtocolError

if TYPE_CHECKING:
    from supertrooper.net.client.exchange import Exchange

Entry = m.Join | m.Open | m.Rejoin | m.Watch

USUAL_STOPS: Final = ("enemy_card", "attack", "my_turn")


class TableClosed(SupertrooperError):
    """There is no more news from this table: you have left it, or it was closed while you watched."""


class Seat:
    """A seat, or a spectator's place. What you say while the connection is down is said once it is back.

    Attributes:
        table: The table's name.
        number: The seat's number; None for a spectator.
        token: The secret with which `Client.rejoin` takes the seat back, even in another process.
        latest: The last snapshot that `receive` gave.
    """

    def __init__(self, exchange: "Exchange", entry: Entry, seated: m.Seated) -> None:
        self.table = seated.table
        self.number = seated.seat
        self.token = seated.token
        self.latest: Snapshot | None = None
        self._exchange = exchange
        self._entry = entry
        self._picture = Picture()
        self._unread = Unread()
        self._live = True  # whether the server has this connection at the table
        # What to say again after a reconnection, each with the game that it was meant for.
        self._answer: tuple[int | None, m.Choose | m.Back] | None = None
        self._parting: tuple[int | None, m.Concede | m.Rematch] | None = None
        self._order: m.PassUntil | None = None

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
            ProtocolError: The seat is lost, as when another connection has taken it ("replaced").
            TableClosed: You have left, or the table that you watched is gone.
        """
        return self._show(await self._unread.get())

    async def choose(self, option: Option | int) -> None:
        """Answers the decision of the latest snapshot, with one of its options or the index of one."""
        await trio.lowlevel.checkpoint_if_cancelled()
        self._choose(self.latest, option)

    async def back(self) -> None:
        """Goes back a step in a choice."""
        await trio.lowlevel.checkpoint()
        self._back(self.latest)

    async def pass_until(self, until: Iterable[str] | None = USUAL_STOPS, *, keep: bool = False) -> None:
        """Has the table pass your windows, beginning with the one that you are in, if any.

        Args:
            until: Where to stop: any of "enemy_card", "attack", "combat", "turn_end" and "my_turn".
                None withdraws the order.
            keep: Whether the order outlasts a stop.
        """
        await trio.lowlevel.checkpoint()
        self._pass_until(self.latest, until, keep)

    async def concede(self) -> None:
        """Gives up the game, and stays at the table."""
        await trio.lowlevel.checkpoint()
        self._part_with(m.Concede())

    async def rematch(self) -> None:
        """Asks for another game, which begins when both have asked."""
        await trio.lowlevel.checkpoint()
        self._part_with(m.Rematch())

    async def leave(self) -> None:
        """Gives up the seat for good, conceding a game that is under way."""
        self._exchange.leave(self)
        await trio.lowlevel.checkpoint()

    async def play(self, bot: Player, *, seed: int | None = None) -> Result:
        """Has a bot play this seat's game, or after `rematch` the next. If it raises, it forfeits, and so does this."""
        self._check_seated()
        seed = secrets.randbits(48) if seed is None else seed
        return await self._play(as_actor(bot, threaded=True, seed=seed), seed)

    async def _play(self, actor: Actor, seed: int) -> Result:
        snapshot = self.latest and evolve(self._show(self.latest), events=())
        old = self._parting[0] if self._parting and isinstance(self._parting[1], m.Rematch) else None
        started = False
        while True:
            if snapshot is not None and (view := snapshot.view) is not None and snapshot.game != old:
                try:
                    if not started:
                        started = True
                        await actor.start(game_info(view, snapshot.names, seed))
                    for event in snapshot.events:
                        await actor.observe(event)
                    if view.result is not None:
                        await actor.finish(view.result)
                        return view.result
                    if decision := snapshot.decision:
                        self._choose(snapshot, index_of(await actor.decide(view, decision), decision))
                except Exception:
                    self._part_with(m.Concede(forfeit=True))
                    raise
            elif snapshot is not None and old is not None and any(each.left for each in snapshot.table.players):
                raise TableClosed("your opponent has left, so there is no rematch")
            snapshot = await self.receive()

    # Speaking. None of this waits, so that the thread-backed twin can call it as it is.

    def _show(self, snapshot: Snapshot) -> Snapshot:
        if snapshot.decision is not None and self._is_answered(snapshot.game, snapshot.decision):
            snapshot = evolve(snapshot, decision=None, forecasts={}, refusals={})
        self.latest = snapshot
        return snapshot

    def _is_answered(self, game: int | None, decision: Decision) -> bool:
        return self._answer is not None and (self._answer[0], self._answer[1].decision) == (game, decision.id)

    def _check_seated(self) -> None:
        if self.number is None:
            raise InputError("a spectator can only watch")

    def _asked(self, snapshot: Snapshot | None) -> tuple[int | None, Decision]:
        if snapshot is None or snapshot.decision is None or self._is_answered(snapshot.game, snapshot.decision):
            raise IllegalChoice("there is no decision to answer just now")
        return snapshot.game, snapshot.decision

    def _choose(self, snapshot: Snapshot | None, option: Option | int) -> None:
        game, decision = self._asked(snapshot)
        index = option if type(option) is int and 0 <= option < len(decision.options) else index_of(option, decision)
        self._answer = (game, m.Choose(decision=decision.id, option=index))
        self._say(*self._answer)

    def _back(self, snapshot: Snapshot | None) -> None:
        game, decision = self._asked(snapshot)
        if not decision.can_back:
            raise IllegalChoice("there is no step to go back to")
        self._answer = (game, m.Back(decision=decision.id))
        self._say(*self._answer)

    def _pass_until(self, snapshot: Snapshot | None, until: Iterable[str] | None, keep: bool) -> None:
        self._check_seated()
        stops = None if until is None else (until,) if isinstance(until, str) else tuple(until)
        if not set(stops or ()) <= set(m.STOPS):
            raise InputError(f"an order can stop at {', '.join(m.STOPS)}, not at {until!r}")
        order = m.PassUntil(until=stops, keep=keep)
        # An order that ends by itself may do so while we are away, so once it has gone out it isn't said again.
        self._order = order if keep or stops is None or not self._live or self._picture.game is None else None
        with suppress(IllegalChoice):
            game, decision = self._asked(snapshot)
            if stops is not None and decision.kind == "priority" and game == self._picture.game:
                self._answer = (game, m.Choose(decision=decision.id, option=0))
                order = evolve(order, decision=decision.id)
        self._say(self._picture.game, order)

    def _part_with(self, message: m.Concede | m.Rematch) -> None:
        self._check_seated()
        game = self.latest.game if self.latest and self.latest.game else self._picture.game
        if game is None:
            raise InputError("the game has not begun; `leave` gives up the seat")
        self._parting = (game, message)
        self._say(game, message)

    def _say(self, game: int | None, message: object) -> None:
        if self._live and self._unread.ended is None and game is not None and game == self._picture.game:
            self._exchange.session.send(message)

    # Listening. The exchange calls these.

    def _way_back(self) -> Entry:
        """What takes this place again on a new connection. A table that was waiting may be gone, so is asked for."""
        entry, picture = self._entry, self._picture
        if isinstance(entry, m.Watch):
            return evolve(entry, game=picture.game, since=picture.seen)
        if picture.game is not None and self.token is not None:
            return m.Rejoin(token=self.token, game=picture.game, since=picture.seen)
        if isinstance(entry, m.Open) and entry.bot is None:  # The opponent may have opened it again already.
            same = {name: getattr(entry, name) for name in ("deck", "password", "rules", "clock", "token")}
            return m.Join(table=self.table, **same)
        return entry

    def _hear(self, message: Any, cards: CardPool | None) -> None:
        picture = self._picture
        error = None
        match message:
            case m.Update():
                picture.update(message)
                if message.more:
                    return
                if message.decision and self._answer and self._is_answered(picture.game, message.decision):
                    self._say(*self._answer)  # It was lost with a connection.
            case m.Start() if cards is not None:
                picture.start(message, cards)
                self._live = True
                if self._order is not None:
                    self._say(picture.game, self._order)
                    self._order = self._order if self._order.keep else None
                if self._parting is not None:
                    self._say(*self._parting)
                return
            case m.Seated():
                self.table, self.number, picture.connected = message.table, message.seat, True
                return
            case m.TableState():
                self.table, picture.table = message.table.name, message.table
            case m.Passing():
                picture.passing = message.until
            case m.Error():
                error = as_error(message)
            case _:
                raise ProtocolError("bad_message", "the server began a game without sending its cards")
        self._publish(error)

    def _lose_connection(self) -> None:
        self._live = self._picture.connected = False
        self._publish()

    def _publish(self, error: ProtocolError | None = None) -> None:
        if self._picture.table is not None:
            self._unread.put(self._picture.snapshot(error))
