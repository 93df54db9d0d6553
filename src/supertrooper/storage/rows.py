"""What the journal's rows hold. Those for moves are written thousands of times a second, so they are bare arrays."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, Final, TypeVar

import msgpack
from attrs import evolve, frozen

from supertrooper.cards import CardPool, CardSet, set_to_document
from supertrooper.model import RULES_VERSION, Event, Option
from supertrooper.protocol.codec import structure, unstructure
from supertrooper.protocol.parts import Clock
from supertrooper.replays.encoding import restore_setup, store_setup
from supertrooper.replays.layout import StoredSetup
from supertrooper.replays.record import Move, Setup
from supertrooper.replays.recording import SEATS

_T = TypeVar("_T")

# Spelt out, since journals on disk depend on the order. New fields go at the end.
EVENT_COLUMNS: Final = (
    *("number", "kind", "seat", "card", "id", "new_id", "origin", "destination", "other", "other_card"),
    *("targets", "cards", "before", "after", "detail", "cause", "cause_card"),
)
_event_row: Final = attrgetter(*EVENT_COLUMNS)


@frozen(kw_only=True)
class Beginning:
    """A game's setup, with what its table needs in order to go on after a restart.

    Attributes:
        rules_version: The version of the rules that began it.
        setup: The part that a replay keeps too.
        sets: The digests of its card sets.
        clock: As in Setup.
        tokens: As in Setup.
        bots: As in Setup.
        password: As in Setup.
    """

    rules_version: int
    setup: StoredSetup
    sets: tuple[str, ...]
    clock: Clock
    tokens: tuple[str, ...]
    bots: tuple[str | None, ...]
    password: str | None

    @classmethod
    def of(cls, setup: Setup, sets: Iterable[str]) -> "Beginning":
        return cls(
            rules_version=RULES_VERSION,
            setup=store_setup(setup),
            sets=tuple(sets),
            clock=setup.clock,
            tokens=setup.tokens,
            bots=setup.bots,
            password=setup.password,
        )

    def restore(self, cards: CardPool) -> Setup:
        setup = restore_setup(self.setup, cards)
        return evolve(setup, clock=self.clock, tokens=self.tokens, bots=self.bots, password=self.password)


def to_json(value: object) -> str:
    return json.dumps(unstructure(value), separators=(",", ":"))


def from_json(text: str, cls: type[_T]) -> _T:
    value: _T = structure(json.loads(text), cls)
    return value


def digest(document: str) -> str:
    return hashlib.sha256(document.encode()).hexdigest()


def set_row(card_set: CardSet) -> tuple[str, str]:
    document = json.dumps(set_to_document(card_set), separators=(",", ":"))
    return digest(document), document


@lru_cache(maxsize=4096)
def _option(option: Option | None) -> Any:
    return option and unstructure(option)


def pack_moves(moves: Sequence[Move], events: Sequence[Sequence[Event]]) -> bytes:
    """Moves, and what each seat saw of them. The second seat's events are left out where they equal the first's."""
    first = list(map(_event_row, events[0]))
    second = None if events[1] == events[0] else list(map(_event_row, events[1]))
    rows = [(move.seat, move.kind, _option(move.option), move.reason, move.clock) for move in moves]
    data: bytes = msgpack.packb((rows, first, second), buf_size=1024)
    return data


def unpack_moves(rows: Iterable[tuple[int, bytes]]) -> tuple[list[Move], list[list[Event]]]:
    """All of a game's moves, and each seat's events, from its rows in order."""
    moves: list[Move] = []
    logs: list[list[Event]] = [[] for _ in SEATS]
    for position, data in rows:
        if position != len(moves):
            raise ValueError(f"move {len(moves) + 1} is missing")
        packed, first, second = msgpack.unpackb(data)
        for seat, kind, option, reason, clock in packed:
            moves.append(Move(seat, kind, option and structure(option, Option), reason, clock))
        if second is not None and len(second) != len(first):
            raise ValueError(f"the events of move {len(moves)} are damaged")
        events = _events(first)
        logs[0] += events
        logs[1] += events if second is None else _events(second)
    return moves, logs


def _events(rows: list[list[Any]]) -> list[Event]:
    return [structure(dict(zip(EVENT_COLUMNS, row, strict=False)), Event) for row in rows]
