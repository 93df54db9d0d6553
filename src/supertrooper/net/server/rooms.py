"""A server's rooms: by name and by token, within its limits, and across a restart."""

import logging
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import count
from typing import Final

import trio

from supertrooper.actors.table.table import Table
from supertrooper.cards import CardPool
from supertrooper.errors import SupertrooperError
from supertrooper.net.server import waiting
from supertrooper.net.server.limits import OWN_ADDRESSES, Limits
from supertrooper.net.server.room import Room
from supertrooper.net.server.running import Services
from supertrooper.protocol.errors import ProtocolError

log: Final = logging.getLogger("supertrooper.server")

_RECONNECTING: Final = 30.0  # seconds for which an address's only deserted game gives way to nobody else
# A few games are loaded before the server listens, so that it lists none that can't go on. More would only delay it.
_FEW_GAMES: Final = 20
_LOADING_AT_START: Final = 0.5  # seconds


class Rooms:
    """Lists every open room, oldest first."""

    def __init__(self, services: Services, limits: Limits, cards: CardPool) -> None:
        self.services = services
        self._limits = limits
        self._cards = cards
        self._rooms: dict[Room, tuple[str, ...]] = {}  # with the digests under which each is in `_by_token`
        self._by_name: dict[str, Room] = {}
        self._by_token: dict[str, Room] = {}
        self._by_address: dict[str | None, dict[Room, None]] = {}
        self._with_bots: dict[Room, None] = {}
        self._stored: set[Room] = set()  # in the journal as waiting
        self._numbers = count(1)
        self.unpaired: dict[Room, None] = {}

    def __iter__(self) -> Iterator[Room]:
        return iter(tuple(self._rooms))

    def named(self, name: str) -> Room | None:
        """The room of this name, in any letter case."""
        return self._by_name.get(name.casefold())

    def seat_of(self, digest: str) -> tuple[Room, int] | None:
        """Where the token with this digest has a seat, even one that it has left."""
        room = self._by_token.get(digest)
        return None if room is None else (room, self._rooms[room].index(digest))

    def free_name(self) -> str:
        """A name that no room has."""
        return next(name for number in self._numbers if (name := f"table-{number}") not in self._by_name)

    def keep(self, room: Room) -> None:
        """Lists a new room."""
        self._rooms[room] = ()
        self._by_address.setdefault(room.address, {})[room] = None
        self.changed(room)

    def changed(self, room: Room) -> None:
        """Brings the lists up to date with a room."""
        if room in self._stored and (room.state == "closed" or (room.table and room.table.loaded)):
            self._stored.remove(room)
            self.services.nursery.start_soon(self._unstore, room.key)
        if room not in self._rooms:
            return
        if room.state == "closed":
            self._forget(room)
            return
        self._unlist(room)
        # At a table that waits, a seat that was left is free, and its token with it.
        freed = room.state == "waiting" and not room.reserved
        self._rooms[room] = tokens = tuple("" if freed and each.left else each.token for each in room.seats)
        self._by_token.update(dict.fromkeys(filter(None, tokens), room))
        if room.seats.bots:
            self._with_bots[room] = None
        if room.pairing and room.state == "waiting":
            self.unpaired[room] = None
        else:
            self.unpaired.pop(room, None)
        if room.state != "over":  # A finished room holds its name only until another wants it.
            other = self.named(room.name) or room
            if other is not room and other.state != "over":
                room.name = self.free_name()
            self._by_name[room.name.casefold()] = room
        if room in self._stored and room.state == "waiting" and any(each.left for each in room.seats):
            self.services.nursery.start_soon(self.store_if_possible, room)

    def tick(self) -> None:
        """Lets each room that somebody is away from act on the time."""
        for room in [room for room in self._rooms if not all(each.present for each in room.seats)]:
            room.tick()

    def stop(self) -> None:
        """Tells whoever waits for a room, or for news, that the server is stopping. The journal keeps all it has."""
        for room in self:
            room.state = "closed"
            room.notify()
        for each in (self._rooms, self._by_name, self._by_token, self._stored):
            each.clear()
        self.services.news.close()

    def _unlist(self, room: Room) -> None:
        for digest in self._rooms[room]:
            if self._by_token.get(digest) is room:
                del self._by_token[digest]

    def _forget(self, room: Room) -> None:
        self._unlist(room)
        for rooms in (self._rooms, self._with_bots, self.unpaired, self._by_address[room.address]):
            rooms.pop(room, None)
        if not self._by_address[room.address]:
            del self._by_address[room.address]
        if self.named(room.name) is room:
            del self._by_name[room.name.casefold()]

    # The limits.

    def make_way(self, address: str | None, *, tables: int = 0, bots: int = 0) -> None:
        """Closes deserted rooms until this address can have so many more tables and bots, or raises ProtocolError."""
        limits = self._limits
        own = () if address is None or address in OWN_ADDRESSES else self._by_address.get(address, {})
        if bots:
            if address is not None and address not in OWN_ADDRESSES:
                self._fit(address, own, _bots, limits.bots_per_host - bots, "your address has as many bots as it may")
            self._fit(address, self._with_bots, _bots, limits.bots - bots, "the server hosts as many bots as it can")
        for rooms, limit, refusal in (
            (own, limits.tables_per_host, "your address has as many tables as it may"),
            (self._rooms, limits.tables, "the server has as many tables as it allows"),
        ):
            if tables and len(rooms) + tables > limit:
                self._fit(address, rooms, lambda room: 1, limit - tables, refusal)

    def _fit(
        self, address: str | None, rooms: Collection[Room], size: Callable[[Room], int], most: int, refusal: str
    ) -> None:
        excess = sum(map(size, rooms)) - most
        if excess <= 0:
            return
        giving_way = []
        for room in self._dispensable([room for room in rooms if size(room)], address):
            giving_way.append(room)
            if (excess := excess - size(room)) <= 0:
                break
        else:
            raise ProtocolError("too_many_tables", f"{refusal}; try again later")
        for room in giving_way:
            self._forget(room)
            room.give_way()

    def _dispensable(self, rooms: Collection[Room], address: str | None) -> list[Room]:
        """Those that nobody is at: first with no game to lose, then of whoever has deserted most, then the oldest."""
        deserted = {
            room: max(each.away_since for each in room.seats)
            for room in rooms
            if not any(each.presence for each in room.seats) and (room.state == "over" or not room.reserved)
        }
        counts = Counter[str | None](room.address for room in deserted if room.address is not None)
        long_ago = self.services.uptime.now() - _RECONNECTING

        def may_go(room: Room) -> bool:
            own = address is not None and room.address == address
            return own or room.state != "playing" or counts[room.address] > 1 or deserted[room] <= long_ago

        def rank(room: Room) -> tuple[bool, int, float]:
            return room.state == "playing", -counts[room.address], deserted[room]

        return sorted(filter(may_go, deserted), key=rank)

    # The journal.

    async def store(self, room: Room) -> None:
        """Has the journal keep a room that waits, so that it is there after a restart."""
        if room.state == "waiting" and not room.pairing:
            self._stored.add(room)
            await self.services.journal.keep(room.key, waiting.to_document(room, self._cards))

    async def store_if_possible(self, room: Room) -> None:
        """As `store`. On a full disk players can still gather: they would only have to do so again after a restart."""
        try:
            await self.store(room)
        except SupertrooperError as error:
            log.error('table "%s" would not survive a restart: %s', room.name, error)

    async def _unstore(self, key: str) -> None:
        try:
            await self.services.journal.keep(key, None)
        except SupertrooperError as error:
            log.error("%s", error)

    async def resume(self) -> None:
        """Lists the games under way and the tables that waited when the server last stopped."""
        services = self.services
        for number, setup in (await services.journal.under_way()).items():
            self.keep(Room.around(self, Table(setup, services.journal, services.uptime, number=number)))
            log.info('table "%s": %s goes on', setup.table, " against ".join(setup.names))
        for key, document in (await services.journal.kept()).items():
            try:
                room = waiting.from_document(self, key, document, self._cards)
            except SupertrooperError as error:
                log.warning("a table that was waiting for players can't be opened again: %s", error)
                await self._unstore(key)
                continue
            if any(each.token in self._by_token and not each.left for each in room.seats):  # Its game has begun.
                await self._unstore(key)
            else:
                self.keep(room)
                self._stored.add(room)
        loaded = trio.Event()
        services.nursery.start_soon(self._load_in_turn, loaded)
        with trio.move_on_after(_LOADING_AT_START if len(self._rooms) <= _FEW_GAMES else 0):
            await loaded.wait()

    async def _load_in_turn(self, loaded: trio.Event) -> None:
        for room in self:
            while room.state == "playing" and room.table is not None and not room.table.loaded:
                room.wake()
                await room.changed.wait()
        loaded.set()

    async def recall(self, digest: str) -> None:
        """Brings back the finished game of a token that holds no seat now: its player may not have heard the end."""
        services = self.services
        if digest in self._by_token or (found := await services.journal.finished_with(digest)) is None:
            return
        number, setup = found
        table = Table(setup, services.journal, services.uptime, number=number)
        try:
            await table.load(finished=True)
        except SupertrooperError:
            raise ProtocolError("bad_token", "this token's game is over") from None
        if not any(each in self._by_token for each in setup.tokens):
            self.make_way(None, tables=1)
            self.keep(Room.around(self, table))


def _bots(room: Room) -> int:
    return 0 if room.state == "over" else room.seats.bots
