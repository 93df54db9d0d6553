"""A named table on a server: who holds its seats, who is there, and one game after another."""

import logging
import secrets
from collections.abc import Sequence
from functools import partial
from math import inf
from typing import Final, Protocol

import trio
from attrs import evolve

from supertrooper.actors.table.table import Table
from supertrooper.actors.table.umpire import Request
from supertrooper.actors.table.viewer import Viewer
from supertrooper.cards import CardPool
from supertrooper.model import Result
from supertrooper.net.server.news import News
from supertrooper.net.server.peer import Peer
from supertrooper.net.server.running import Services, run_game
from supertrooper.net.server.seats import Presence, SeatHolder, Seats
from supertrooper.net.server.terms import Terms
from supertrooper.protocol import messages as m
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.parts import TableInfo
from supertrooper.replays.record import Move, Setup

log: Final = logging.getLogger("supertrooper.server")

REPLACED: Final = ("replaced", "another connection has taken this seat")
KICKED: Final = ("kicked", "the host has removed you")


class Register(Protocol):
    """Where a room is listed, and what it must tell that."""

    services: Services

    def changed(self, room: Room) -> None:
        """Its seats, or its state, have changed."""

    def make_way(self, address: str | None, *, tables: int = 0, bots: int = 0) -> None:
        """Raises ProtocolError unless this many more can be had."""


class Room:
    """Seats and spectators around a Table, or around none while the players gather.

    Attributes:
        state: "waiting", "playing", "over" or "closed".
        address: Where the client that opened it is; None if the host did, or it is from before a restart.
        pairing: Whether it is for the next players who ask the same.
        reserved: Whether the host has named its players.
        first: The seat that starts its first game.
        position: The first game, if that doesn't begin at a new deal.
        key: What the journal keeps it under while it waits.
        changed: Is set, and replaced, when a game is loaded or ends, or the room closes.
    """

    def __init__(self, register: Register, name: str, terms: Terms, cards: CardPool, password: str | None) -> None:
        self.name = name
        self.terms = terms
        self.cards = cards
        self.password = password
        self.state = "waiting"
        self.address: str | None = None
        self.pairing = self.reserved = False
        self.first: int | None = None
        self.position: tuple[Setup, Sequence[Move]] | None = None
        self.key = f"table {secrets.token_hex(8)}"
        self.seats = Seats(register.services.uptime.now)
        self.table: Table | None = None
        self.result: Result | None = None
        self.changed = trio.Event()
        self._register = register
        self._services = register.services
        self._running: trio.CancelScope | None = None

    @classmethod
    def around(cls, register: Register, table: Table) -> Room:
        """The room of a game in the journal, with everybody away. The game runs once it is woken."""
        setup = table.setup
        terms = Terms(setup.rules, setup.clock, len(setup.decks))
        room = cls(register, setup.table, terms, setup.cards, setup.password)
        for name, deck, token, bot in zip(setup.names, setup.decks, setup.tokens, setup.bots, strict=True):
            room.seats.append(SeatHolder(name=name, deck=deck, token=token, bot=bot, has_come=True))
        room.reserved, room.table, room.result = setup.reserved, table, table.result
        room.state = "playing" if table.result is None else "over"
        return room

    @property
    def info(self) -> TableInfo:
        """What anybody may know."""
        return TableInfo(
            name=self.name,
            state="over" if self.state == "closed" else self.state,
            players=tuple(holder.info(self._grace_left(seat)) for seat, holder in enumerate(self.seats)),
            rules=self.terms.rules,
            clock=self.terms.clock,
            locked=self.password is not None,
            seats=self.terms.seats,
            reserved=self.reserved,
        )

    @property
    def may_play_again(self) -> bool:
        """Whether its decks may meet again in a rematch."""
        allowed = self._services.rematches or not self.reserved
        return allowed and not any(holder.left for holder in self.seats)

    # Coming and going.

    def admit(
        self, peer: Peer, seat: int | None, token: str | None = None, game: int | None = None, since: int = 0
    ) -> Presence:
        """Lets a connection in, to a seat or to watch. Joining and rejoining are both this."""
        presence = Presence(peer, Viewer(peer, seat, game, since))
        if seat is not None:
            if old := self.seats[seat].presence:
                self._remove(old)
                old.peer.error(ProtocolError(*REPLACED))
            else:
                self._tell("back" if self.seats[seat].has_come else "joined", seat)
        self.seats.enter(presence)
        peer.send(m.Seated(table=self.name, seat=seat, token=token))
        if self.table is not None:
            self.table.attach(presence.viewer)
            self.wake()
        if seat is None:
            peer.send(m.TableState(table=self.info))
        else:
            self._begin_if_ready()
            self._announce()
        return presence

    def part(self, presence: Presence, *, for_good: bool) -> None:
        """A connection goes. Unless it is for good, its seat is kept for the grace period."""
        self._remove(presence)
        seat = presence.viewer.seat
        if seat is None:
            return
        if self.state == "waiting":  # Nobody is paired with an absent player, and only the host takes a reserved seat.
            for_good = (for_good or self.pairing) and not self.reserved
        if self.state == "playing":
            log.info('%s %s table "%s"', self.seats[seat].name, "left" if for_good else "is away from", self.name)
        self._tell("left" if for_good else "away", seat)
        if for_good:
            self._give_up(seat, "concession")
        self._announce()
        self.tick()

    def kick(self, seat: int) -> None:
        """Takes a seat from its holder, for good."""
        log.info('%s is kicked from table "%s"', self.seats[seat].name, self.name)
        self._tell("kicked", seat)
        self._evict(seat)
        self._begin_if_ready()
        self._announce()
        self.tick()

    def tick(self) -> None:
        """Acts on absences that have outlasted the grace period."""
        if self.state == "closed" or (self.state == "waiting" and self.reserved):
            return
        gone = self.seats.gone(self._services.grace)
        all_gone = len(gone) + self.seats.bots == len(self.seats)
        if self.state == "playing":
            self._abandon(gone, all_of_it=all_gone and not self.seats.presences)
        elif all_gone:
            self.close()
        elif self.state == "waiting":
            for seat in gone:
                if not self.seats[seat].left:
                    self._tell("left", seat)
                    self._give_up(seat, "abandoned")
                    self._announce()

    def give_way(self) -> None:
        """Closes a deserted room before its grace period is over. A game under way is ended first."""
        if self.state != "playing":
            self.close()
            return
        log.info('table "%s" is deserted, and gives way to another', self.name)
        people = self.seats.gone(0)
        for seat in people:
            self.seats[seat].left = True
        self._abandon(people, all_of_it=True)

    def close(self) -> None:
        """Frees the room, and sends whoever is still in it back to the lobby."""
        for presence in tuple(self.seats.presences):
            self._remove(presence)
            presence.peer.send(m.Left())
        if self._running is not None:
            self._running.cancel()
        self.state = "closed"
        self._register.changed(self)
        self.notify()

    def notify(self) -> None:
        """Wakes whoever waits for `changed`."""
        self.changed.set()
        self.changed = trio.Event()

    def _grace_left(self, seat: int) -> float | None:
        holder, grace = self.seats[seat], self._services.grace
        at_stake = not self.reserved if self.table is None else self.table.is_playing(seat)
        if holder.present or holder.left or not at_stake or grace == inf:
            return None
        return self.seats.grace_left(seat, grace)

    def _remove(self, presence: Presence) -> None:
        self.seats.leave(presence)
        if self.table is not None:
            self.table.detach(presence.viewer)

    def _evict(self, seat: int) -> None:
        if presence := self.seats[seat].presence:
            self._remove(presence)
            presence.peer.error(ProtocolError(*KICKED))
        self._give_up(seat, "kicked")

    def _give_up(self, seat: int, reason: str) -> None:
        self.seats[seat].left, self.seats[seat].rematch = True, False
        if self.table is None:
            self._register.changed(self)
        elif self.table.is_playing(seat):
            self.table.forfeit(seat, reason)
            self.wake()

    def _abandon(self, seats: Sequence[int], *, all_of_it: bool) -> None:
        assert self.table is not None
        for seat in filter(self.table.is_playing, seats):
            self.table.forfeit(seat, "abandoned")
        if all_of_it:  # Hosted bots don't play on with nobody there.
            self.table.cut_short("abandoned")
        if seats:
            self.wake()

    def _announce(self) -> None:
        if self.seats.presences:
            message = m.TableState(table=self.info)
            for presence in self.seats.presences:
                presence.peer.send(message)

    def _tell(self, kind: str, seat: int | None = None, game: int | None = None, result: Result | None = None) -> None:
        player = None if seat is None else self.seats[seat].name
        item = News(
            kind=kind, table=self.name, names=self.seats.names, player=player, seat=seat, game=game, result=result
        )
        self._services.news.tell(item)

    # Its games.

    async def send(self, presence: Presence, request: Request) -> None:
        """Hands a seat's request to the game."""
        if self.table is None:
            raise ProtocolError("wrong_state", "the game has not begun")
        await self.table.send(presence.viewer, request)

    def ask_rematch(self, presence: Presence) -> None:
        """Notes a player's wish for another game, and begins one if all want it."""
        if self.state != "over":
            raise ProtocolError("wrong_state", "a rematch can be asked for only once the game is over")
        if not self.may_play_again:
            left = any(holder.left for holder in self.seats)
            raise ProtocolError("wrong_state", "an opponent has left" if left else "a tournament has no rematches")
        self._register.make_way(self.address, bots=self.seats.bots)
        assert presence.viewer.seat is not None
        self.seats[presence.viewer.seat].rematch = True
        self._begin_if_ready()
        self._announce()

    def begin(self) -> None:
        """Deals the first game, or a rematch."""
        self.state = "playing"
        self._register.changed(self)  # A table that has lost its name to another gets a new one.
        setup, moves = self.position or (self._deal(), ())
        self.position = None
        setup = evolve(
            setup,
            table=self.name,
            names=self.seats.names,
            clock=self.terms.clock,
            tokens=tuple(holder.token for holder in self.seats),
            bots=tuple(holder.bot for holder in self.seats),
            password=self.password,
            reserved=self.reserved,
        )
        log.info('table "%s": %s', self.name, " against ".join(self.seats.names))
        self.play(setup, moves)

    def play(self, setup: Setup, moves: Sequence[Move]) -> None:
        """Puts a new game on the table, in place of any other."""
        old, table = self.table, Table(setup, self._services.journal, self._services.uptime, moves=moves)
        for presence in self.seats.presences:
            if old is not None:
                old.detach(presence.viewer)
            presence.viewer = Viewer(presence.peer, presence.viewer.seat)
            table.attach(presence.viewer)
        for seat, holder in enumerate(self.seats):
            holder.rematch = False
            if holder.left:
                table.forfeit(seat, "kicked" if old is None else "concession")
        if self._running is not None:
            self._running.cancel()
        self.table, self.result, self.state, self._running = table, None, "playing", None
        self.wake(old)

    def wake(self, replaced: Table | None = None) -> None:
        """Starts the table's task, unless it is running. After a restart, games are loaded as they are needed."""
        if self._running is None and self.table is not None:
            self._running = trio.CancelScope()
            self._services.nursery.start_soon(self._run, self.table, self._running, replaced)

    def _deal(self) -> Setup:
        first, seed = self.first, self._services.next_seed()
        if self.result is not None:  # The last place starts a rematch.
            places = self.result.places
            first = None if len(set(places)) == 1 else places.index(max(places))
        names, decks, rules = self.seats.names, self.seats.decks, self.terms.rules
        return Setup(table=self.name, names=names, decks=decks, cards=self.cards, rules=rules, seed=seed, first=first)

    def _begin_if_ready(self) -> None:
        holders = self.seats
        if self.state == "over":
            ready = all(holder.bot or (holder.rematch and holder.present) for holder in holders)
        elif self.reserved:
            ready = self.state == "waiting" and all(holder.present or holder.left for holder in holders)
        else:
            ready = self.state == "waiting" and sum(not holder.left for holder in holders) == self.terms.seats
        if ready and self.seats.decks:
            self.begin()

    async def _run(self, table: Table, scope: trio.CancelScope, replaced: Table | None) -> None:
        with scope:
            if replaced is not None:
                await replaced.abort("a move was taken back")
            await run_game(table, self._services.workers, partial(self._loaded, table, not table.number), self._ended)
            for presence in self.seats.presences:
                presence.peer.error(ProtocolError("internal", "the game can't go on; the server's log says more"))
            self.close()

    def _loaded(self, table: Table, is_new: bool) -> None:
        if is_new:
            self._register.changed(self)
            self._tell("started", game=table.number)
        for move in table.moves:
            if move.reason == "kicked" and move.seat is not None:  # A kick outlasts a restart.
                self._evict(move.seat)
        self.notify()

    def _ended(self, result: Result) -> None:
        assert self.table is not None
        self.state, self.result = "over", result
        self.seats.renew_grace()  # Whoever is away gets a while to come back for the result.
        self._tell("finished", game=self.table.number, result=result)
        self._announce()
        self.notify()
        self.tick()
