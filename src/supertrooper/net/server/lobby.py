"""The rooms of a server, by name and by token: opening, joining, pairing, watching and coming back."""

import logging
import secrets
from collections.abc import Mapping
from itertools import count
from typing import Final

import trio

from supertrooper.actors.journal import Journal
from supertrooper.cards import Deck
from supertrooper.errors import SupertrooperError
from supertrooper.model import Rules
from supertrooper.net.server.decks import ServerDecks
from supertrooper.net.server.hosted import Workers
from supertrooper.net.server.limits import Limits
from supertrooper.net.server.peer import Peer
from supertrooper.net.server.room import Presence, Room, SeatHolder, Services
from supertrooper.net.transport import keys
from supertrooper.protocol import messages as m
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.names import checked_name
from supertrooper.protocol.parts import Clock, TableInfo

log: Final = logging.getLogger("supertrooper.server")


class Lobby:
    """Finds each request its room. Every refusal is a ProtocolError, and changes nothing."""

    def __init__(
        self,
        nursery: trio.Nursery,
        *,
        journal: Journal,
        workers: Workers,
        decks: ServerDecks,
        bots: Mapping[str, str],
        rules: Rules,
        clock: Clock,
        grace: float,
        limits: Limits,
        seed: int | None,
    ) -> None:
        self.journal = journal
        self.decks = decks
        self.bots = bots
        self.rules = rules
        self.limits = limits
        self._clock = clock
        self._services = Services(
            nursery=nursery,
            journal=journal,
            workers=workers,
            grace=grace,
            next_seed=(lambda: secrets.randbits(128)) if seed is None else count(seed).__next__,
            check_bots=self._check_bots,
            on_start=self._list,
            on_close=self._forget,
        )
        self._rooms: dict[Room, None] = {}  # oldest first
        self._named: dict[str, Room] = {}
        self._seats: dict[str, tuple[Room, int]] = {}  # by a token's digest
        self._unpaired: dict[Room, None] = {}
        self._numbers = count(1)

    async def resume(self) -> None:
        """Sets up every unfinished game in the journal again."""
        for saved in await self.journal.unfinished():
            try:
                self._keep(Room.restore(self._services, saved))
            except SupertrooperError as error:
                log.warning('the game at table "%s" is kept, but it can\'t go on: %s', saved.setup.table, error)
                await self.journal.abort(saved.number, str(error))
            else:
                log.info('table "%s": %s against %s goes on', saved.setup.table, *saved.setup.names)

    def tables(self) -> list[TableInfo]:
        """The tables that are waiting or playing."""
        return [room.info for room in self._rooms if room.state != "over"]

    def tick(self, now: float) -> None:
        """Lets each room act on the time."""
        for room in [room for room in self._rooms if any(not (each.presence or each.bot) for each in room.holders)]:
            room.tick(now)

    async def sit(self, peer: Peer, request: m.Join | m.Open) -> Presence:
        """Seats a player at the table that they name, pair up at or open."""
        if request.token is not None:
            if not 22 <= len(request.token) <= 128:
                raise ProtocolError("bad_value", "a token must have from 22 to 128 characters")
            await self._recall(request.token)
        name = None if request.table is None else checked_name(request.table, "a table's name", self.limits.name)
        rules = request.rules or self.rules
        bot: SeatHolder | None = None
        deck: Deck | None = None
        checked_by: Rules | None = None
        while True:  # Other requests run while a deck is read, so look for the room again afterwards.
            if request.token is not None and keys.token_digest(request.token) in self._seats:
                return self._return(peer, m.Rejoin(token=request.token))
            room = self._find(name, request)
            if deck is not None and checked_by == (room.rules if room else rules):
                break
            checked_by = room.rules if room else rules
            deck = await self.decks.get(request.deck, checked_by)
            if isinstance(request, m.Open) and request.bot is not None:
                bot = await self._bot(request.bot, request, checked_by)
        if bot is not None:
            self._check_bots()
        room = room or self._open(name, request)
        token = request.token or keys.new_token()
        log.info('%s sits down at table "%s"', peer, room.name)
        seat = room.add(SeatHolder(name=peer.name, deck=deck, token=keys.token_digest(token)))
        self._seats[room.holders[seat].token] = (room, seat)
        if bot is not None:
            room.add(bot)
        return room.admit(peer, seat, token)

    async def rejoin(self, peer: Peer, request: m.Rejoin) -> Presence:
        """Gives a seat to whoever has its token."""
        await self._recall(request.token)
        return self._return(peer, request)

    def watch(self, peer: Peer, request: m.Watch) -> Presence:
        """Lets a spectator in."""
        name = checked_name(request.table, "a table's name", self.limits.name)
        room = self._named.get(name.casefold())
        if room is None:
            raise ProtocolError("no_table", f'there is no table "{name}"')
        keys.check_password(request.password, room.password)
        if sum(presence.viewer.seat is None for presence in room.presences) >= self.limits.watchers:
            raise ProtocolError("table_full", f'table "{room.name}" has as many spectators as it can')
        log.info('%s watches table "%s"', peer, room.name)
        return room.admit(peer, None, game=request.game, since=request.since)

    def _return(self, peer: Peer, request: m.Rejoin) -> Presence:
        room, seat = self._seats.get(keys.token_digest(request.token), (None, 0))
        if room is None or room.holders[seat].left:
            raise ProtocolError("bad_token", "this token holds no seat")
        log.info('%s is back at table "%s"', peer, room.name)
        return room.admit(peer, seat, request.token, request.game, request.since)

    async def _recall(self, token: str) -> None:
        """Brings back the finished game of a token that holds no seat now: its player may not have heard the end."""
        digest = keys.token_digest(token)
        if digest in self._seats:
            return
        saved = await self.journal.find(digest)
        if saved is not None and not any(each in self._seats for each in saved.setup.tokens):
            self._free_a_table()
            try:
                self._keep(Room.restore(self._services, saved, over=True))
            except SupertrooperError:
                raise ProtocolError("bad_token", "this token's game is over") from None

    def _find(self, name: str | None, request: m.Join | m.Open) -> Room | None:
        """The room in which a player is waiting for this request; None if one is to be opened."""
        if name is None:
            waiting = self._unpaired if isinstance(request, m.Join) else ()
            return next((room for room in waiting if self._pairs(room, request)), None)
        room = self._named.get(name.casefold())
        if room is None or room.state == "over":
            return None
        if isinstance(request, m.Open):
            raise ProtocolError("table_exists", f'there is a table "{room.name}" already')
        keys.check_password(request.password, room.password)
        if room.state != "waiting":
            raise ProtocolError("table_full", f'table "{room.name}" has its two players; you can watch it')
        return room

    def _pairs(self, room: Room, request: m.Join | m.Open) -> bool:
        alike = (room.rules, room.clock) == (request.rules or self.rules, request.clock or self._clock)
        return alike and bool(request.password) == bool(room.password) and keys.fits(request.password, room.password)

    async def _bot(self, name: str, request: m.Open, rules: Rules) -> SeatHolder:
        if name not in self.bots:
            raise ProtocolError("no_bot", f"the server hosts no such bot; it has {', '.join(self.bots) or 'none'}")
        return SeatHolder(name=name, deck=await self.decks.get(request.bot_deck, rules), bot=self.bots[name])

    def _check_bots(self) -> None:
        if sum(room.has_bot for room in self._rooms if room.state == "playing") >= self.limits.bots:
            raise ProtocolError("too_many_tables", "the server hosts as many bots as it can; try again later")

    def _open(self, name: str | None, request: m.Join | m.Open) -> Room:
        password = keys.password_digest(request.password)
        self._free_a_table()
        room = Room(
            self._services,
            name or self._free_name(),
            cards=self.decks.cards,
            rules=request.rules or self.rules,
            clock=request.clock or self._clock,
            password=password,
        )
        self._keep(room)
        if name is None and isinstance(request, m.Join):
            room.pairing = True
            self._unpaired[room] = None
        return room

    def _free_a_table(self) -> None:
        """At the limit, closes a room that is only being kept in case somebody comes back."""
        if len(self._rooms) >= self.limits.tables:
            idle = next((room for room in self._rooms if room.state != "playing" and not room.attended), None)
            if idle is None:
                raise ProtocolError("too_many_tables", "the server has as many tables as it allows; try again later")
            idle.close()

    def _free_name(self) -> str:
        return next(name for number in self._numbers if (name := f"table-{number}") not in self._named)

    def _keep(self, room: Room) -> None:
        self._rooms[room] = None
        self._seats.update({holder.token: (room, seat) for seat, holder in enumerate(room.holders) if holder.token})
        if room.state != "over":
            self._list(room)

    def _list(self, room: Room) -> None:
        """Gives a room its name. A finished one holds its name only until another wants it."""
        self._unpaired.pop(room, None)
        other = self._named.get(room.name.casefold(), room)
        if other is not room and other.state != "over":
            room.name = self._free_name()
        self._named[room.name.casefold()] = room

    def _forget(self, room: Room) -> None:
        self._rooms.pop(room, None)
        self._unpaired.pop(room, None)
        if self._named.get(room.name.casefold()) is room:
            del self._named[room.name.casefold()]
        for holder in room.holders:
            self._seats.pop(holder.token, None)
