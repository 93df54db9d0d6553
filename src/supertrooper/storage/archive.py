"""Reading a journal, whether or not a server is writing to it."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final, Self

from attrs import frozen

from supertrooper.cards import CardPool, set_from_document
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model import Event, Result
from supertrooper.protocol.errors import ProtocolError
from supertrooper.replays import ReplayError
from supertrooper.replays.encoding import decode
from supertrooper.replays.record import SavedGame
from supertrooper.replays.recording import SEATS, Recording, add_views
from supertrooper.storage.database import CHAIN, FILE, explained, open_for_reading
from supertrooper.storage.rows import Beginning, digest, from_json, unpack_moves

_LAST: Final = 2**63 - 1
_SUMMARY: Final = "SELECT number, status, started, ended, beginning, result, why FROM games"


@frozen(kw_only=True)
class Summary:
    """What a list of games says of one.

    Attributes:
        number: The journal's number for it.
        status: "playing", "finished", "aborted" (it could not be resumed) or "damaged".
        table: Its table's name.
        names: The players, by seat.
        started: When, in seconds since 1970.
        ended: When it was finished or aborted.
        result: How it ended.
        why: Why it was aborted.
        password: The digest of its table's password.
    """

    number: int
    status: str
    started: int
    table: str = ""
    names: tuple[str, ...] = ()
    ended: int | None = None
    result: Result | None = None
    why: str | None = None
    password: str | None = None


class Archive:
    """The games in a folder. One thread at a time may use it.

    A game whose rows make no sense raises ReplayError; a journal that can't be read at all, JournalError.
    """

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.path = Path(folder) / FILE
        self._database = open_for_reading(self.path)
        self._pools: dict[tuple[str, ...], CardPool] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._database is not None:
            self._database.close()

    def summaries(self, *, status: str | None = None, before: int | None = None, limit: int = -1) -> list[Summary]:
        """Games, newest first."""
        where = "WHERE number < ? AND status = coalesce(?, status) ORDER BY number DESC LIMIT ?"
        rows = self._query(f"{_SUMMARY} {where}", _LAST if before is None else before, status, limit)
        return [_summary(*row) for row in rows]

    def summary(self, number: int) -> Summary | None:
        """One game, if there is such a one."""
        rows = self._query(f"{_SUMMARY} WHERE number = ?", number) if 0 < number <= _LAST else []
        return _summary(*rows[0]) if rows else None

    def last_number(self) -> int:
        """The number of the newest game; 0 if there is none."""
        return sum(number for [number] in self._query("SELECT coalesce(max(number), 0) FROM games"))

    def last_row(self, number: int | None = None) -> int | None:
        """The id of a game's last row of moves, or of the last of all; None if there is none."""
        rows = self._query("SELECT last_move FROM games WHERE number = ? AND last_move IS NOT NULL", number)
        rows = rows or self._query(
            "SELECT id FROM moves WHERE game = coalesce(?, game) ORDER BY id DESC LIMIT 1", number
        )
        return rows[0][0] if rows else None

    def finished_with(self, token_digest: str) -> int | None:
        """The newest finished game in which this token held a seat."""
        rows = self._query(
            "SELECT max(game) FROM tokens JOIN games ON number = game WHERE digest = ? AND status = 'finished'",
            token_digest,
        )
        return rows[0][0] if rows else None

    def unpacked(self) -> list[int]:
        """The finished games whose moves have not yet made way for a replay, oldest first."""
        rows = self._query("SELECT number FROM games WHERE status = 'finished' EXCEPT SELECT game FROM replays")
        return sorted(number for [number] in rows)

    def saved(self, number: int) -> tuple[SavedGame, list[list[Event]]]:
        """A game as a table needs it, and each seat's events."""
        with self._reading(number) as (beginning, _, packed):
            setup = beginning.restore(self._pool(beginning.sets))
            if packed is None:
                moves, logs = unpack_moves(self._moves(number))
            else:
                recording = decode(packed, setup.cards)
                moves, logs = list(recording.moves), [list(recording.logs[seat]) for seat in SEATS]
        return SavedGame(number=number, setup=setup, moves=tuple(moves)), logs

    def recording(self, number: int) -> Recording:
        """A game as a replay has it. One that is not packed yet gets its views from the engine, as far as it agrees."""
        with self._reading(number) as (beginning, result, packed):
            setup = beginning.restore(self._pool(beginning.sets))
            if packed is not None:
                return decode(packed, setup.cards)
            moves, logs = unpack_moves(self._moves(number))
        if not moves:  # the deal is written with the first move
            logs = [setup.game().events(seat) for seat in SEATS]
        return add_views(setup, moves, logs, result, beginning.rules_version)

    @contextmanager
    def _reading(self, number: int) -> Iterator[tuple[Beginning, Result | None, bytes | None]]:
        """A game's beginning, result and packed replay, in a transaction: a server may be packing it right now."""
        if self.summary(number) is None:
            raise InputError(f"{self.path.parent}: there is no game {number}")
        self._query("BEGIN")
        try:
            [(beginning, result, packed)] = self._query(
                "SELECT beginning, result, data FROM games LEFT JOIN replays ON game = number WHERE number = ?", number
            )
            yield from_json(beginning, Beginning), result and from_json(result, Result), packed
        except (InputError, ProtocolError, ValueError, TypeError) as error:
            raise ReplayError(f"{self.path}: game {number} can't be read: {error}") from None
        finally:
            self._query("ROLLBACK")

    def _moves(self, number: int) -> list[Any]:
        return self._query(
            f"{CHAIN} SELECT position, data FROM moves WHERE id IN chain ORDER BY id", self.last_row(number)
        )

    def _pool(self, digests: tuple[str, ...]) -> CardPool:
        """Games with the same sets share one pool, so that the engine prepares its cards once."""
        if digests not in self._pools:
            documents = [self._query("SELECT document FROM card_sets WHERE digest = ?", each) for each in digests]
            if tuple(digest(str(rows[0][0])) for rows in documents if rows) != digests:
                raise ValueError("one of its card sets is missing or damaged")
            self._pools[digests] = CardPool(set_from_document(json.loads(rows[0][0])) for rows in documents)
        return self._pools[digests]

    def _query(self, sql: str, *parameters: object) -> list[Any]:
        with explained(self.path):
            return [] if self._database is None else self._database.execute(sql, parameters).fetchall()


def _summary(
    number: int, status: str, started: int, ended: int | None, beginning: str, result: str | None, why: str | None
) -> Summary:
    try:
        begun, outcome = from_json(beginning, Beginning), from_json(result, Result) if result else None
    except (SupertrooperError, ValueError, TypeError):
        return Summary(number=number, status="damaged", started=started, why=why)
    return Summary(
        number=number,
        status=status,
        table=begun.setup.table,
        names=begun.setup.names,
        started=started,
        ended=ended,
        result=outcome,
        why=why,
        password=begun.password,
    )
