"""Where a person wants to sit and with what, and sitting down there."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import trio
from attrs import evolve, field, frozen

from supertrooper.cards import CardPool, Deck, DeckError, parse_deck
from supertrooper.cards.files import read_file
from supertrooper.cards.limits import MAX_DECK_BYTES
from supertrooper.cli.options import changed_clock
from supertrooper.errors import InputError
from supertrooper.model import Rules
from supertrooper.net.client.client import Client
from supertrooper.net.client.seat import Seat


@frozen(kw_only=True)
class Wish:
    """With no table, token, bots or watching, it is to be paired. `rules` and `clock` are changes to the server's."""

    table: str | None = None
    existing: bool = False
    password: str | None = None
    token: str | None = None
    seats: int | None = None
    deck: str | None = None
    vs: tuple[str, ...] = ()
    watch: bool = False
    rules: Mapping[str, Any] = field(factory=dict)
    clock: Mapping[str, float] = field(factory=dict)

    @property
    def is_settled(self) -> bool:
        """Whether it leaves the lobby nothing to ask."""
        return self.table is not None or self.token is not None or bool(self.vs) or self.watch

    async def sit(self, client: Client, cards: CardPool | None) -> Seat:
        """Takes the seat. `cards` are the player's own sets, for a deck file that names them."""
        deck = await self.read_deck(client, cards)
        if self.token is not None:
            return await client.join(deck, table=self.table, token=self.token, existing=True)
        terms: dict[str, Any] = {
            "table": self.table,
            "password": self.password,
            "rules": evolve(client.rules or Rules(), **self.rules) if self.rules else None,
            "clock": changed_clock(client.clock, self.clock),
        }
        if self.vs:
            return await client.open(deck, vs=self.vs if self.vs[1:] else self.vs[0], seats=self.seats, **terms)
        return await client.join(deck, seats=self.seats or 2, existing=self.existing, **terms)

    async def read_deck(self, client: Client, cards: CardPool | None) -> Deck | str | None:
        """A deck of the server's by name, or a file read with the server's cards: nobody needs the host's sets."""
        name, offered = self.deck, {each.casefold(): each for each in client.decks}
        if name is None or name.casefold() in offered:
            return name and offered[name.casefold()]
        if not await trio.Path(name).exists():
            raise InputError(f'"{name}" is not a file, nor one of the server\'s decks: {", ".join(client.decks)}')
        pool = await client.cards()
        theirs = {each.id for each in pool.sets}
        extra = [each for each in cards.sets if each.id not in theirs] if cards else []
        return parse_deck(
            read_file(Path(name), MAX_DECK_BYTES, DeckError), cards=CardPool([*pool.sets, *extra]), name=name
        )
