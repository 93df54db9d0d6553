"""A named table on a server: who holds its seats, who is there, and one game after another."""

import logging
from collections.abc import Callable
from typing import Final

import trio
from attrs import define, frozen

from supertrooper.actors.journal import Journal
from supertrooper.actors.player import take_seat
from supertrooper.actors.table.table import Request, Table
from supertrooper.actors.table.viewer import Viewer
from supertrooper.cards import CardPool, Deck
from supertrooper.errors import SupertrooperError
from supertrooper.harmless import harmless
from supertrooper.model import Result, Rules
from supertrooper.net.server.hosted import Workers
from supertrooper.net.server.peer import Peer
from supertrooper.protocol import messages as m
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.parts import Clock, PlayerInfo, TableInfo
from supertrooper.replays.record import SavedGame, Setup

log: Final = logging.getLogger("supertrooper.server")


@frozen(kw_only=True)
class Services:
    """What all the rooms of a server share."""

    nursery: trio.Nursery
    journal: Journal
    workers: Workers
    grace: float
    next_seed: Callable[[], int]
    check_bots: Callable[[], None]  # raises if no more can be hosted
    on_start: Callable[["Room"], None]
    on_close: Callable[["Room"], None]


@define(eq=False)
class Presence:
    """One connection's stay in a room. `room` is None once it has ended."""

    room: "Room | None"
    peer: Peer
    viewer: Viewer


@define(kw_only=True, eq=False)
class SeatHolder:
    """A seat, which outlives the connections that use it."""

    name: str
    deck: Deck
    token: str = ""  # a digest
    bot: str | None = None
    presence: Presence | None = None
    away_since: float = 0
    rematch: bool = False
    left: bool = False


class Room:
    """Seats and spectators around a Table, or around none while a player waits."""

    def __init__(
        self, services: Services, name: str, *, cards: CardPool, rules: Rules, clock: Clock, password: str | None
    ) -> None:
        self.name = name
        self.rules = rules
        self.clock = clock
        self.password = password
        self.pairing = False
        self.state = "waiting"
        self.holders: list[SeatHolder] = []
        self.presences: list[Presence] = []
        self._services = services
        self._cards = cards
        self._table: Table | None = None
        self._running = trio.CancelScope()
        self._hosting = trio.CancelScope()

    @classmethod
    def restore(cls, services: Services, saved: SavedGame, *, over: bool = False) -> "Room":
        """The room of a game in the journal, with everybody away. Raises if its moves don't fit."""
        setup = saved.setup
        table = Table(setup, services.journal, saved=saved, finished=over)
        room = cls(
            services, setup.table, cards=setup.cards, rules=setup.rules, clock=setup.clock, password=setup.password
        )
        room.holders = [
            SeatHolder(name=name, deck=deck, token=token, bot=bot, away_since=trio.current_time())
            for name, deck, token, bot in zip(setup.names, setup.decks, setup.tokens, setup.bots, strict=True)
        ]
        room._use(table)
        return room

    @property
    def info(self) -> TableInfo:
        """What anybody may know."""
        players = tuple(
            PlayerInfo(
                name=holder.name,
                present=holder.presence is not None or holder.bot is not None,
                bot=holder.bot is not None,
                rematch=holder.rematch,
                left=holder.left,
            )
            for holder in self.holders
        )
        locked = self.password is not None
        return TableInfo(
            name=self.name, state=self.state, players=players, rules=self.rules, clock=self.clock, locked=locked
        )

    @property
    def attended(self) -> bool:
        """Whether any player is connected."""
        return any(holder.presence is not None for holder in self.holders)

    @property
    def has_bot(self) -> bool:
        """Whether a hosted bot has a seat."""
        return any(holder.bot is not None for holder in self.holders)

    def add(self, holder: SeatHolder) -> int:
        """Fills the next seat and gives its number. The last one starts the game."""
        if any(holder.name == other.name for other in self.holders):
            holder.name += " (2)"
        self.holders.append(holder)
        if len(self.holders) == 2:
            self._begin(first=None)
        return len(self.holders) - 1

    def admit(
        self, peer: Peer, seat: int | None, token: str | None = None, game: int | None = None, since: int = 0
    ) -> Presence:
        """Lets a connection in, to a seat or to watch. Joining and rejoining are both this."""
        presence = Presence(self, peer, Viewer(peer, seat, game, since))
        if seat is not None:
            if old := self.holders[seat].presence:
                self._remove(old)
                old.peer.error(ProtocolError("replaced", "another connection has taken this seat"))
            self.holders[seat].presence = presence
        self.presences.append(presence)
        peer.send(m.Seated(table=self.name, seat=seat, token=token))
        if seat is None:
            peer.send(m.TableState(table=self.info))
        else:
            self._announce()
        if self._table is not None:
            self._table.attach(presence.viewer)
        return presence

    def part(self, presence: Presence, *, for_good: bool) -> None:
        """A connection goes. Unless it is for good, its seat is kept for the grace period."""
        self._remove(presence)
        seat = presence.viewer.seat
        if seat is None:
            return
        holder = self.holders[seat]
        holder.presence, holder.away_since, holder.rematch = None, trio.current_time(), False
        # Nobody should be paired with a player who isn't there.
        holder.left = for_good or (self.pairing and self.state == "waiting")
        if self.state == "playing" and self._table is not None:
            log.info('%s %s table "%s"', holder.name, "left" if for_good else "is away from", self.name)
            if for_good:
                self._table.forfeit(seat, "concession")
        self._announce()
        self.tick(holder.away_since)

    async def send(self, presence: Presence, request: Request) -> None:
        """Hands a seat's request to the game."""
        if self._table is None:
            raise ProtocolError("wrong_state", "the game has not begun")
        await self._table.send(presence.viewer, request)

    def ask_rematch(self, presence: Presence) -> None:
        """Notes a player's wish for another game, and begins one if all want it."""
        if self._table is None or self._table.result is None:
            raise ProtocolError("wrong_state", "a rematch can be asked for only once the game is over")
        if any(holder.left for holder in self.holders):
            raise ProtocolError("wrong_state", "your opponent has left")
        if self.has_bot:
            self._services.check_bots()
        for holder in self.holders:
            holder.rematch = holder.rematch or holder.presence is presence
        if all(holder.rematch or holder.bot for holder in self.holders):
            winner = self._table.result.winner
            self._begin(first=None if winner is None else 1 - winner)
        self._announce()

    def tick(self, now: float) -> None:
        """Acts on absences that have outlasted the grace period."""
        people = [holder for holder in self.holders if holder.bot is None]
        gone = [
            each
            for each in people
            if each.left or (not each.presence and now - each.away_since >= self._services.grace)
        ]
        if self.state != "playing":
            if len(gone) == len(people):
                self.close()
        elif self._table is not None:
            for holder in sorted(gone, key=lambda each: each.away_since)[:1]:
                self._table.forfeit(self.holders.index(holder), "concession" if holder.left else "abandoned")

    def close(self) -> None:
        """Frees the room, and sends whoever is still in it back to the lobby."""
        for presence in tuple(self.presences):
            self._remove(presence)
            presence.peer.send(m.Left())
        self._running.cancel()
        self._dismiss_bot()
        self._table = None
        self.state = "closed"
        self._services.on_close(self)

    def _remove(self, presence: Presence) -> None:
        presence.room = None
        self.presences.remove(presence)
        if self._table is not None:
            self._table.detach(presence.viewer)

    def _announce(self) -> None:
        if self.presences:
            message = m.TableState(table=self.info)
            for presence in self.presences:
                presence.peer.send(message)

    def _begin(self, first: int | None) -> None:
        self._services.on_start(self)
        setup = Setup(
            table=self.name,
            names=tuple(holder.name for holder in self.holders),
            decks=tuple(holder.deck for holder in self.holders),
            cards=self._cards,
            rules=self.rules,
            seed=self._services.next_seed(),
            first=first,
            clock=self.clock,
            tokens=tuple(holder.token for holder in self.holders),
            bots=tuple(holder.bot for holder in self.holders),
            password=self.password,
        )
        log.info('table "%s": %s against %s', self.name, *setup.names)
        self._use(Table(setup, self._services.journal))

    def _use(self, table: Table) -> None:
        for presence in self.presences:
            if self._table is not None:
                self._table.detach(presence.viewer)
            presence.viewer = Viewer(presence.peer, presence.viewer.seat)
            table.attach(presence.viewer)
        for holder in self.holders:
            holder.rematch = False
        self._running.cancel()
        self._running, self._table = trio.CancelScope(), table
        self.state = "playing" if table.result is None else "over"
        self._services.nursery.start_soon(self._run, table, self._running)
        for seat, holder in enumerate(self.holders):
            if holder.bot is not None and table.result is None:
                self._hosting = trio.CancelScope()
                self._services.nursery.start_soon(self._host, table, seat, holder.bot, self._hosting)

    async def _run(self, table: Table, scope: trio.CancelScope) -> None:
        with scope:
            try:
                await table.run(self._ended)
            except Exception as error:  # One table's bug must not end the others.
                log.exception('table "%s" is aborted by a bug', self.name)
                for presence in self.presences:
                    presence.peer.error(ProtocolError("internal", "the game can't go on; the server's log says more"))
                await table.abort(f"{type(error).__name__}: {error}")
                self.close()

    async def _host(self, table: Table, seat: int, spec: str, scope: trio.CancelScope) -> None:
        try:
            with scope:
                async with self._services.workers.hire(spec) as bot:
                    await take_seat(table, seat, bot)
        except (SupertrooperError, OSError) as error:
            log.warning('%s forfeits at table "%s": %s', self.holders[seat].name, self.name, harmless(str(error), 4000))
            table.forfeit(seat, "forfeit")

    def _dismiss_bot(self) -> None:
        """Gives a hosted bot a moment to hear the result, but not to go on thinking."""
        self._hosting.deadline = min(self._hosting.deadline, trio.current_time() + 1)

    def _ended(self, result: Result) -> None:
        outcome = "a draw" if result.winner is None else f"{self.holders[result.winner].name} wins"
        score = ":".join(map(str, result.reputation))
        log.info('table "%s": %s (%s, %s in %d turns)', self.name, outcome, result.reason, score, result.turns)
        self.state = "over"
        self._dismiss_bot()
        now = trio.current_time()
        for holder in self.holders:
            holder.away_since = now  # Whoever is away gets a while to come back for the result.
        self._announce()
        self.tick(now)
