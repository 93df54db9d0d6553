"""What the journal's rows hold. Those for moves are written thousands of times a second, so they are bare arrays."""

import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any, Final

import msgpack
from attrs import evolve, frozen

from supertrooper.cards import CardPool, CardSet
from supertrooper.model import RULES_VERSION, Event, Option, Result
from supertrooper.protocol.codec import pack, structure, unstructure
from supertrooper.protocol.parts import Clock
from supertrooper.replays.encoding import set_document
from supertrooper.replays.layout import StoredSetup
from supertrooper.replays.record import Move, Setup
from supertrooper.replays.setups import restore_setup, store_setup
from supertrooper.replays.steps import Step

# Spelt out, since journals on disk depend on the order. New fields go at the end.
EVENT_COLUMNS: Final = (
    *("number", "kind", "seat", "card", "id", "new_id", "origin", "destination", "other", "other_card"),
    *("targets", "cards", "before", "after", "detail", "cause", "cause_card", "opponent"),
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
        reserved: As in Setup.
    """

    rules_version: int
    setup: StoredSetup
    sets: tuple[str, ...]
    clock: Clock
    tokens: tuple[str, ...]
    bots: tuple[str | None, ...]
    password: str | None
    reserved: bool = False

    @classmethod
    def of(cls, setup: Setup, sets: Iterable[str]) -> Beginning:
        return cls(
            rules_version=RULES_VERSION,
            setup=store_setup(setup),
            sets=tuple(sets),
            clock=setup.clock,
            tokens=setup.tokens,
            bots=setup.bots,
            password=setup.password,
            reserved=setup.reserved,
        )

    def restore(self, cards: CardPool) -> Setup:
        setup = restore_setup(self.setup, cards)
        return evolve(
            setup, clock=self.clock, tokens=self.tokens, bots=self.bots, password=self.password, reserved=self.reserved
        )


def to_json(value: object) -> str:
    return json.dumps(unstructure(value), separators=(",", ":"))


def from_json[T](text: str, cls: type[T]) -> T:
    value: T = structure(json.loads(text), cls)
    return value


def digest(document: str) -> str:
    return hashlib.sha256(document.encode()).hexdigest()


@lru_cache(maxsize=16)
def set_row(card_set: CardSet) -> tuple[str, str]:
    document = json.dumps(set_document(card_set), separators=(",", ":"))
    return digest(document), document


@lru_cache(maxsize=4096)
def _option(option: Option | None) -> Any:
    return option and unstructure(option)


@lru_cache(maxsize=4096)
def _read_option(*fields: tuple[str, object]) -> Option:
    return structure(dict(fields), Option)


def pack_moves(moves: Sequence[Move], events: Sequence[Sequence[Event]]) -> bytes:
    """Moves, and what each seat saw of them. A later seat's events are left out where they equal the first's."""
    first = events[0]
    others = [None if own == first else list(map(_event_row, own)) for own in events[1:]]
    rows = [(move.seat, move.kind, _option(move.option), move.reason, move.clock) for move in moves]
    return pack((rows, list(map(_event_row, first)), *others))


def unpack_moves(rows: Iterable[tuple[int, int, bytes]], seats: int) -> Iterator[Step]:
    """A game's rows in order, each as a step with its moves and the seats' events. Raises ValueError or TypeError."""
    made = 0
    for _, position, data in rows:
        if position != made:
            raise ValueError(f"move {made + 1} is missing")
        packed, first, *others = msgpack.unpackb(data, use_list=False)
        moves = [
            Move(seat, kind, option and _read_option(*dict(option).items()), reason, clock)
            for seat, kind, option, reason, clock in packed
        ]
        made += len(moves)
        if len(others) != seats - 1 or any(own is not None and len(own) != len(first) for own in others):
            raise ValueError(f"the events of move {made} are damaged")
        events = _events(first)
        yield Step(moves, [events, *(events if own is None else _events(own) for own in others)])


def _events(rows: Iterable[Sequence[Any]]) -> list[Event]:
    return [Event(**dict(zip(EVENT_COLUMNS, row, strict=False))) for row in rows]


class MoveRows:
    """A game's rows of moves, each as its id, how many moves came before, and its data.

    They are held compressed, since the longest game's would take 50 MB as objects.

    Attributes:
        ids: Their ids, newest first.
    """

    def __init__(self) -> None:
        self.ids: list[int] = []
        self._stretches: list[bytes] = []

    @property
    def last(self) -> int | None:
        """The id of the newest, if there is any."""
        return self.ids[0] if self.ids else None

    def put_before(self, newest_first: Sequence[tuple[int, int, bytes]]) -> None:
        """Adds rows that are older than any so far."""
        self.ids += [row[0] for row in newest_first]
        self._stretches.append(zlib.compress(msgpack.packb(newest_first[::-1]), 1))

    def __iter__(self) -> Iterator[tuple[int, int, bytes]]:
        for stretch in reversed(self._stretches):
            yield from msgpack.unpackb(zlib.decompress(stretch), use_list=False)


def pack_ending(result: Result | None, moves: Sequence[Move]) -> str:
    """A result, with each seat's last reading of its clock: the replay that takes the place of the moves has none."""
    clocks = {move.seat: move.clock for move in moves if move.clock is not None}
    return to_json(unstructure(result) | {"clocks": list(clocks.items())} if clocks else result)


def with_last_clocks(moves: list[Move], ending: str) -> list[Move]:
    """Puts the clocks of `pack_ending` back on each seat's last move."""
    last = {move.seat: at for at, move in enumerate(moves)}
    for seat, clock in json.loads(ending).get("clocks", ()):
        moves[last[seat]] = moves[last[seat]]._replace(clock=clock)
    return moves
