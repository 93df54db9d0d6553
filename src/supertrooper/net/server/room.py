"""A named table on a server: who holds its seats, who is there, and one game after another."""

import logging
import secrets
from collections.abc import Callable, Sequence
from math import inf
from typing import Final, Protocol

import trio
from attrs import evolve, frozen

from supertrooper.actors.journal import Journal
from supertrooper.actors.table.table import Table
from supertrooper.actors.table.umpire import Request
from supertrooper.actors.table.uptime import Uptime
from supertrooper.actors.table.viewer import Viewer
from supertrooper.cards import CardPool
from supertrooper.errors import SupertrooperError
from supertrooper.model import Result
from supertrooper.net.server.hosted import Workers
from supertrooper.net.server.news import News, Newsfeed
from supertrooper.net.server.peer import Peer
from supertrooper.net.server.seats import Presence, SeatHolder, unique_name
from supertrooper.net.server.terms import Terms
from supertrooper.protocol import messages as m
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.parts import PlayerInfo, TableInfo
from supertrooper.replays.record import Move, Setup

log: Final = logging.getLogger("supertrooper.server")

KICKED: Final = ("kicked", "the host has removed you")


@frozen(kw_only=True)
class Services:
    """What all the rooms of a server share. `rematches` says whether a reserved table may have them."""

    nursery: trio.Nursery
    journal: Journal
    workers: Workers
    uptime: Uptime
    news: Newsfeed
    grace: float
    rematches: bool
    next_seed: Callable[[], int]


class Register(Protocol):
    """Where a room is listed, and what it must tell that."""

    services: Services

    def changed(self, room: "Room") -> None:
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
        self.holders: list[SeatHolder] = []
        self.presences: list[Presence] = []
        self.table: Table | None = None
        self.result: Result | None = None
        self.changed = trio.Event()
        self._register = register
        self._services = register.services
        self._running: trio.CancelScope | None = None

    @classmethod
    def around(cls, register: Register, table: Table) -> "Room":
        """The room of a game in the journal, with everybody away. The game runs once it is woken."""
        setup, now = table.setup, register.services.uptime.now()
        room = cls(
            register, setup.table, Terms(setup.rules, setup.clock, len(setup.decks)), setup.cards, setup.password
        )
        room.holders = [
            SeatHolder(name=name, deck=deck, token=token, bot=bot, has_come=True, away_since=now)
            for name, deck, token, bot in zip(setup.names, setup.decks, setup.tokens, setup.bots, strict=True)
        ]
        room.reserved, room.table, room.result = setup.reserved, table, table.result
        room.state = "playing" if table.result is None else "over"
        return room

    @property
    def info(self) -> TableInfo:
        """What anybody may know."""
        players = tuple(
            PlayerInfo(
                name=holder.name,
                present=holder.present,
                bot=holder.bot is not None,
                rematch=holder.rematch,
                left=holder.left,
                grace=None if holder.present else self._grace_left(seat),
            )
            for seat, holder in enumerate(self.holders)
        )
        return TableInfo(
            name=self.name,
            state="over" if self.state == "closed" else self.state,
            players=players,
            rules=self.terms.rules,
            clock=self.terms.clock,
            locked=self.password is not None,
            seats=self.terms.seats,
            reserved=self.reserved,
        )

    @property
    def names(self) -> tuple[str, ...]:
        """The players, by seat."""
        return tuple(holder.name for holder in self.holders)

    @property
    def bots(self) -> int:
        """How many of its seats hosted bots have."""
        return sum(holder.bot is not None for holder in self.holders)

    @property
    def may_play_again(self) -> bool:
        """Whether its decks may meet again in a rematch."""
        allowed = self._services.rematches or not self.reserved
        return allowed and not any(holder.left for holder in self.holders)

    # Coming and going.

    def add(self, holder: SeatHolder) -> int:
        """Fills the first free seat, and gives its number."""
        holder.name = unique_name(holder.name, (other.name for other in self.holders if not other.left))
        holder.away_since = self._services.uptime.now()
        seat = next((seat for seat, other in enumerate(self.holders) if other.left), len(self.holders))
        self.holders[seat : seat + 1] = [holder]
        return seat

    def admit(
        self, peer: Peer, seat: int | None, token: str | None = None, game: int | None = None, since: int = 0
    ) -> Presence:
        """Lets a connection in, to a seat or to watch. Joining and rejoining are both this."""
        presence = Presence(peer, Viewer(peer, seat, game, since))
        if seat is not None:
            holder = self.holders[seat]
            if old := holder.presence:
                self._remove(old)
                old.peer.error(ProtocolError("replaced", "another connection has taken this seat"))
            else:
                self._tell("back" if holder.has_come else "joined", seat)
            holder.presence, holder.has_come = presence, True
        self.presences.append(presence)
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
            log.info('%s %s table "%s"', self.holders[seat].name, "left" if for_good else "is away from", self.name)
        self._tell("left" if for_good else "away", seat)
        if for_good:
            self._give_up(seat, "concession")
        self._announce()
        self.tick()

    def kick(self, seat: int) -> None:
        """Takes a seat from its holder, for good."""
        log.info('%s is kicked from table "%s"', self.holders[seat].name, self.name)
        self._tell("kicked", seat)
        self._evict(seat)
        self._begin_if_ready()
        self._announce()
        self.tick()

    def tick(self) -> None:
        """Acts on absences that have outlasted the grace period."""
        if self.state == "closed" or (self.state == "waiting" and self.reserved):
            return
        since = self._services.uptime.now() - self._services.grace
        people = [seat for seat, holder in enumerate(self.holders) if holder.bot is None]
        absent = sorted((self.holders[seat].away_since, seat) for seat in people if not self.holders[seat].present)
        gone = [seat for away_since, seat in absent if away_since <= since or self.holders[seat].left]
        if self.state == "playing":
            self._abandon(gone, all_of_it=len(gone) == len(people) and not self.presences)
        elif len(gone) == len(people):
            self.close()
        elif self.state == "waiting":
            for seat in gone:
                if not self.holders[seat].left:
                    self._tell("left", seat)
                    self._give_up(seat, "abandoned")
                    self._announce()

    def give_way(self) -> None:
        """Closes a deserted room before its grace period is over. A game under way is ended first."""
        if self.state != "playing":
            self.close()
            return
        log.info('table "%s" is deserted, and gives way to another', self.name)
        people = sorted((each.away_since, seat) for seat, each in enumerate(self.holders) if each.bot is None)
        for _, seat in people:
            self.holders[seat].left = True
        self._abandon([seat for _, seat in people], all_of_it=True)

    def close(self) -> None:
        """Frees the room, and sends whoever is still in it back to the lobby."""
        for presence in tuple(self.presences):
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
        holder, grace = self.holders[seat], self._services.grace
        at_stake = not self.reserved if self.table is None else self.table.is_playing(seat)
        if holder.left or not at_stake or grace == inf:
            return None
        return round(max(0.0, holder.away_since + grace - self._services.uptime.now()), 1)

    def _remove(self, presence: Presence) -> None:
        self.presences.remove(presence)
        if self.table is not None:
            self.table.detach(presence.viewer)
        if (seat := presence.viewer.seat) is not None:
            self.holders[seat].presence, self.holders[seat].away_since = None, self._services.uptime.now()

    def _evict(self, seat: int) -> None:
        if presence := self.holders[seat].presence:
            self._remove(presence)
            presence.peer.error(ProtocolError(*KICKED))
        self._give_up(seat, "kicked")

    def _give_up(self, seat: int, reason: str) -> None:
        self.holders[seat].left, self.holders[seat].rematch = True, False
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
        if self.presences:
            message = m.TableState(table=self.info)
            for presence in self.presences:
                presence.peer.send(message)

    def _tell(self, kind: str, seat: int | None = None, game: int | None = None, result: Result | None = None) -> None:
        player = None if seat is None else self.holders[seat].name
        item = News(kind=kind, table=self.name, names=self.names, player=player, seat=seat, game=game, result=result)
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
            left = any(holder.left for holder in self.holders)
            raise ProtocolError("wrong_state", "an opponent has left" if left else "a tournament has no rematches")
        self._register.make_way(self.address, bots=self.bots)
        assert presence.viewer.seat is not None
        self.holders[presence.viewer.seat].rematch = True
        self._begin_if_ready()
        self._announce()

    def begin(self) -> None:
        """Deals the first game, or a rematch."""
        first = self.first
        moves: Sequence[Move] = ()
        if self.result is not None:
            places = self.result.places
            first = None if len(set(places)) == 1 else places.index(max(places))
        self.state = "playing"
        self._register.changed(self)  # A table that has lost its name to another gets a new one.
        if self.table is None and self.position is not None:
            setup, moves = self.position
        else:
            spare = next(each.deck for each in self.holders if each.deck is not None)  # for one who was kicked early
            decks = tuple(spare if each.deck is None else each.deck for each in self.holders)
            seed, rules = self._services.next_seed(), self.terms.rules
            setup = Setup(
                table="", names=self.names, decks=decks, cards=self.cards, rules=rules, seed=seed, first=first
            )
        setup = evolve(
            setup,
            table=self.name,
            names=self.names,
            clock=self.terms.clock,
            tokens=tuple(holder.token for holder in self.holders),
            bots=tuple(holder.bot for holder in self.holders),
            password=self.password,
            reserved=self.reserved,
        )
        log.info('table "%s": %s', self.name, " against ".join(self.names))
        self.play(setup, moves)

    def play(self, setup: Setup, moves: Sequence[Move]) -> None:
        """Puts a new game on the table, in place of any other."""
        old, table = self.table, Table(setup, self._services.journal, self._services.uptime, moves=moves)
        for presence in self.presences:
            if old is not None:
                old.detach(presence.viewer)
            presence.viewer = Viewer(presence.peer, presence.viewer.seat)
            table.attach(presence.viewer)
        for seat, holder in enumerate(self.holders):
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

    def _begin_if_ready(self) -> None:
        holders = self.holders
        if self.state == "over":
            ready = all(holder.bot or (holder.rematch and holder.present) for holder in holders)
        elif self.reserved:
            ready = self.state == "waiting" and all(holder.present or holder.left for holder in holders)
        else:
            ready = self.state == "waiting" and sum(not holder.left for holder in holders) == self.terms.seats
        if ready and any(holder.deck is not None for holder in holders):
            self.begin()

    async def _run(self, table: Table, scope: trio.CancelScope, replaced: Table | None) -> None:
        with scope:
            try:
                if await self._load(table, replaced):
                    async with trio.open_nursery() as nursery:
                        for seat, holder in enumerate(self.holders):
                            if holder.bot is not None and table.is_playing(seat):
                                nursery.start_soon(self._services.workers.play, table, seat, holder.bot)
                        await table.run(self._ended)
            except Exception as error:  # One table's bug must not end the others.
                log.exception('table "%s" is aborted by a bug', self.name)
                for presence in self.presences:
                    presence.peer.error(ProtocolError("internal", "the game can't go on; the server's log says more"))
                await table.abort(repr(error.exceptions[0] if isinstance(error, ExceptionGroup) else error))
            self.close()

    async def _load(self, table: Table, replaced: Table | None) -> bool:
        is_new = not table.number
        if replaced is not None:
            await replaced.abort("a move was taken back")
        if not table.loaded:
            try:
                await table.load()
            except SupertrooperError as error:  # It may name hidden cards, so it goes only into the journal.
                log.warning('the game at table "%s" can\'t go on, and is kept: see `replay list`', self.name)
                await table.abort(str(error))
                return False
        if is_new:
            self._register.changed(self)
            self._tell("started", game=table.number)
        for move in table.moves:
            if move.reason == "kicked" and move.seat is not None:
                self._evict(move.seat)
        self.notify()
        return True

    def _ended(self, result: Result) -> None:
        assert self.table is not None
        outcome = "a draw" if result.winner is None else f"{self.holders[result.winner].name} wins"
        score = ":".join(map(str, result.reputation))
        log.info('table "%s": %s (%s, %s in %d turns)', self.name, outcome, result.reason, score, result.turns)
        self.state, self.result = "over", result
        for holder in self.holders:
            holder.away_since = self._services.uptime.now()  # Whoever is away gets a while to come for the result.
        self._tell("finished", game=self.table.number, result=result)
        self._announce()
        self.notify()
        self.tick()
