"""What the journal keeps of a table that has no game yet."""

from typing import Any

from attrs import frozen

from supertrooper.cards import CardPool, Deck, set_from_document, set_to_document
from supertrooper.errors import InputError
from supertrooper.net.server.room import Register, Room
from supertrooper.net.server.seats import SeatHolder
from supertrooper.net.server.terms import Terms
from supertrooper.protocol.codec import Document, structure, unstructure
from supertrooper.replays.setups import game_from_document, game_to_document


@frozen(kw_only=True)
class _Seat:
    """As a SeatHolder, with the deck as its title and its cards."""

    name: str
    deck: tuple[str, tuple[str, ...]] | None
    token: str
    brings_deck: bool = False
    bot: str | None = None
    left: bool = False


@frozen(kw_only=True)
class _Table:
    """As a Room. It has `sets` only if its cards are not the server's."""

    name: str
    terms: Terms
    seats: tuple[_Seat, ...]
    password: str | None = None
    reserved: bool = False
    first: int | None = None
    sets: tuple[dict[str, Any], ...] | None = None
    position: dict[str, Any] | None = None


def to_document(room: Room, server_cards: CardPool) -> Document:
    """A waiting room as plain data."""
    seats = tuple(
        _Seat(
            name=each.name,
            deck=None if each.deck is None else (each.deck.name, each.deck.cards),
            token=each.token,
            brings_deck=each.brings_deck,
            bot=each.bot,
            left=each.left,
        )
        for each in room.seats
    )
    table = _Table(
        name=room.name,
        terms=room.terms,
        seats=seats,
        password=room.password,
        reserved=room.reserved,
        first=room.first,
        sets=None if room.cards == server_cards else tuple(dict(set_to_document(each)) for each in room.cards.sets),
        position=None if room.position is None else game_to_document(*room.position),
    )
    document: Document = unstructure(table)
    return document


def from_document(register: Register, key: str, document: Document, server_cards: CardPool) -> Room:
    """The room again, with everybody away. Raises SupertrooperError if the server no longer has its cards."""
    table = structure(document, _Table)
    cards = server_cards if table.sets is None else CardPool(map(set_from_document, table.sets))
    room = Room(register, table.name, table.terms, cards, table.password)
    room.key, room.reserved, room.first = key, table.reserved, table.first
    room.position = None if table.position is None else game_from_document(table.position, cards)
    for seat in table.seats:
        if seat.deck is not None and any(card not in cards for card in seat.deck[1]):
            raise InputError(f'at table "{table.name}", the deck of {seat.name} has cards that the server has not')
        holder = SeatHolder(
            name=seat.name,
            deck=None if seat.deck is None else Deck(name=seat.deck[0], cards=seat.deck[1], pool=cards),
            brings_deck=seat.brings_deck,
            token=seat.token,
            bot=seat.bot,
            has_come=not table.reserved,
            left=seat.left,
        )
        room.seats.append(holder)
    return room
