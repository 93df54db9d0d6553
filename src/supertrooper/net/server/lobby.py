"""How a client gets to a table: opening, joining, pairing, watching and coming back."""

import logging
from collections.abc import Mapping
from itertools import count
from typing import Final, NamedTuple

from supertrooper.cards import Deck
from supertrooper.net.server.decks import ServerDecks
from supertrooper.net.server.limits import Limits
from supertrooper.net.server.peer import Peer
from supertrooper.net.server.room import REPLACED, Room
from supertrooper.net.server.rooms import Rooms
from supertrooper.net.server.seats import Presence, SeatHolder
from supertrooper.net.server.terms import ServerTerms, Terms
from supertrooper.net.transport import keys
from supertrooper.protocol import messages as m
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.names import checked_name
from supertrooper.protocol.parts import BotSeat, DeckChoice, HeldSeat, TableInfo

log: Final = logging.getLogger("supertrooper.server")

_MOST_TOKENS: Final = 32


class Place(NamedTuple):
    """Where a connection has been let in. It is still there as long as the room lists its presence."""

    room: Room
    presence: Presence


class Lobby:
    """Finds each request its room. Every refusal is a ProtocolError, and changes nothing."""

    def __init__(
        self, rooms: Rooms, *, decks: ServerDecks, bots: Mapping[str, str], terms: ServerTerms, limits: Limits
    ) -> None:
        self.rooms = rooms
        self.decks = decks
        self.bots = bots
        self.terms = terms
        self.limits = limits
        self._claims = count(1)

    def tables(self) -> list[TableInfo]:
        """The tables that are waiting or playing."""
        return [room.info for room in self.rooms if room.state != "over"]

    def find_seats(self, tokens: tuple[str, ...]) -> tuple[HeldSeat, ...]:
        """The seats that these tokens hold."""
        if len(tokens) > _MOST_TOKENS:
            raise ProtocolError("bad_value", f"ask for at most {_MOST_TOKENS} tokens at once")
        found = {token: self.rooms.seat_of(keys.token_digest(token)) for token in tokens}
        return tuple(
            HeldSeat(token=token, seat=place[1], table=place[0].info)
            for token, place in found.items()
            if place is not None and not place[0].seats[place[1]].left
        )

    async def sit(self, peer: Peer, request: m.Join | m.Open) -> Place:
        """Seats a player at the table that they name, pair up at or open."""
        peer.claim = next(self._claims)
        token = keys.new_token() if request.token is None else request.token
        digest = keys.token_digest(token)
        if request.token is not None:
            keys.check_token(token)
            await self.rooms.recall(digest)
        name = None if request.table is None else checked_name(request.table, "a table's name", self.limits.name)
        holders: list[SeatHolder] = []
        checked_for: Terms | None = None
        while True:  # Other requests run while a deck is read, so look for the room again afterwards.
            if self.rooms.seat_of(digest) is not None:
                return await self._return(peer, m.Rejoin(token=token), request.deck)
            asked = self.terms.asked_for(request)
            room = self._find(name, request, asked)
            terms = asked if room is None else room.terms
            peer.check_can_show(terms.seats, self.decks.cards if room is None else room.cards)
            if checked_for == terms:
                break
            checked_for = terms
            deck = await self.decks.get(request.deck, terms.rules, peer.host)
            holders = [SeatHolder(name=peer.name, deck=deck, token=digest), *await self._bots(peer, request, terms)]
        room = room or self._open(peer, name, request, terms, bots=len(holders) - 1)
        log.info('%s sits down at table "%s"', peer, room.name)
        for holder in holders:
            room.seats.fill(holder)
        self.rooms.changed(room)
        if room.info.free:
            await self.rooms.store_if_possible(room)
        return self._admit(peer, m.Rejoin(token=token))

    async def rejoin(self, peer: Peer, request: m.Rejoin) -> Place:
        """Gives a seat to whoever has its token."""
        peer.claim = next(self._claims)
        await self.rooms.recall(keys.token_digest(request.token))
        return await self._return(peer, request, m.ANY_DECK)

    def watch(self, peer: Peer, request: m.Watch) -> Place:
        """Lets a spectator in."""
        name = checked_name(request.table, "a table's name", self.limits.name)
        room = self.rooms.named(name)
        if room is None:
            raise ProtocolError("no_table", f'there is no table "{name}"')
        keys.check_password(request.password, room.password)
        peer.check_can_show(room.terms.seats, room.cards)
        if sum(presence.viewer.seat is None for presence in room.seats.presences) >= self.limits.watchers:
            raise ProtocolError("table_full", f'table "{room.name}" has as many spectators as it can')
        log.info('%s watches table "%s"', peer, room.name)
        return Place(room, room.admit(peer, None, game=request.game, since=request.since))

    async def _return(self, peer: Peer, request: m.Rejoin, choice: DeckChoice) -> Place:
        room, seat = self._seat_of(request.token)
        peer.check_can_show(room.terms.seats, room.cards)
        holder = room.seats[seat]
        if room.state == "waiting" and holder.brings_deck and (holder.deck is None or choice != m.ANY_DECK):
            deck = await self.decks.get(choice, room.terms.rules, peer.host)
            if room.state == "waiting":
                holder.deck = Deck(cards=deck.cards, pool=room.cards, name=deck.name)
                await self.rooms.store_if_possible(room)
        log.info('%s %s table "%s"', peer, "is back at" if holder.has_come else "sits down at", room.name)
        return self._admit(peer, request)

    def _admit(self, peer: Peer, request: m.Rejoin) -> Place:
        room, seat = self._seat_of(request.token)
        # While this request waited for a deck or the disk, its client may have come back on a new connection.
        if (there := room.seats[seat].presence) and there.peer.claim > peer.claim:
            raise ProtocolError(*REPLACED)
        return Place(room, room.admit(peer, seat, request.token, request.game, request.since))

    def _seat_of(self, token: str) -> tuple[Room, int]:
        found = self.rooms.seat_of(keys.token_digest(token))
        if found is None or found[0].seats[found[1]].left:
            raise ProtocolError("bad_token", "this token holds no seat")
        return found

    def _find(self, name: str | None, request: m.Join | m.Open, asked: Terms) -> Room | None:
        """The room that has a seat for this request; None if one is to be opened."""
        if name is None:
            waiting = self.rooms.unpaired if isinstance(request, m.Join) else ()
            room = next((room for room in waiting if _pairs(room, request, asked)), None)
        else:
            room = self.rooms.named(name)
        if room is None or room.state == "over":
            if isinstance(request, m.Join) and request.existing:
                raise ProtocolError("no_table", f'there is no table "{name}" to join' if name else "nobody is waiting")
            return None
        if isinstance(request, m.Open):
            raise ProtocolError("table_exists", f'there is a table "{room.name}" already')
        keys.check_password(request.password, room.password)
        if room.reserved:
            raise ProtocolError("table_reserved", f'table "{room.name}" is reserved: only its tokens can sit down')
        if not room.info.free:
            raise ProtocolError("table_full", f'table "{room.name}" has all its players; you can watch it')
        return room

    async def _bots(self, peer: Peer, request: m.Join | m.Open, terms: Terms) -> list[SeatHolder]:
        if isinstance(request, m.Join):
            return []
        left = terms.seats - 1 - len(request.bots)
        if left < 0:
            raise ProtocolError("bad_value", f"a table of {terms.seats} has no room for {len(request.bots)} bots")
        filling = [] if request.bot is None else [BotSeat(name=request.bot, deck=request.bot_deck)] * left
        holders = []
        for bot in (*request.bots, *filling):
            if bot.name not in self.bots:
                hosted = ", ".join(self.bots) or "none"
                raise ProtocolError("no_bot", f"the server hosts no such bot; it has {hosted}")
            deck = await self.decks.get(bot.deck, terms.rules, peer.host)
            holders.append(SeatHolder(name=bot.name, deck=deck, bot=self.bots[bot.name]))
        return holders

    def _open(self, peer: Peer, name: str | None, request: m.Join | m.Open, terms: Terms, bots: int) -> Room:
        password = keys.password_digest(request.password)
        self.rooms.make_way(peer.host, tables=1, bots=bots)
        room = Room(self.rooms, name or self.rooms.free_name(), terms, self.decks.cards, password)
        room.address, room.pairing = peer.host, name is None and isinstance(request, m.Join)
        self.rooms.keep(room)
        return room


def _pairs(room: Room, request: m.Join | m.Open, asked: Terms) -> bool:
    alike = room.terms == asked and bool(request.password) == bool(room.password)
    return alike and keys.fits(request.password, room.password)
