"""Reading a journal, whether or not a server is writing to it."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Final, Self

from attrs import field, frozen

from supertrooper.cards import CardPool, set_from_document
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model import Result, Rules
from supertrooper.protocol.codec import Document
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.parts import Clock
from supertrooper.replays import ReplayError
from supertrooper.replays.encoding import Job, decode, finish
from supertrooper.replays.record import Move, Setup
from supertrooper.replays.recording import Recording
from supertrooper.replays.rerun import add_views, play_steps
from supertrooper.replays.steps import Step, write_steps
from supertrooper.storage.database import FILE, explained, open_for_reading
from supertrooper.storage.rows import Beginning, MoveRows, digest, from_json, unpack_moves, with_last_clocks

_LAST: Final = 2**63 - 1
_SUMMARY: Final = "SELECT number, status, started, ended, beginning, result, why FROM games"
# A stretch of a game's rows, from the given one backwards. An id is used again once its row is deleted.
_CHAIN: Final = """
WITH RECURSIVE chain AS (
    SELECT * FROM moves WHERE id = ? AND game = ?
    UNION ALL SELECT moves.* FROM moves JOIN chain ON moves.id = chain.previous
    WHERE moves.id < chain.id AND moves.game = chain.game LIMIT 200
) SELECT previous, id, position, data FROM chain
"""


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
        why: Why it was aborted, or can't be packed.
        rules: Its rules.
        clock: Its time limits.
        password: The digest of its table's password.
        tokens: By seat, the digest of the token that holds it.
    """

    number: int
    status: str
    started: int
    table: str = ""
    names: tuple[str, ...] = ()
    ended: int | None = None
    result: Result | None = None
    why: str | None = None
    rules: Rules = field(default=Rules())
    clock: Clock = field(default=Clock())
    password: str | None = None
    tokens: tuple[str, ...] = ()


class Archive:
    """The games in a folder. Each query is short, and long reads are jobs that pause between queries.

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

    def last_row(self) -> int:
        """The id of the newest row of moves; 0 if there is none."""
        return sum(row for [row] in self._query("SELECT coalesce(max(id), 0) FROM moves"))

    def under_way(self) -> dict[int, int | None]:
        """The games being played, oldest first, each with the id of its last row of moves."""
        last_rows = dict(self._query("SELECT game, max(id) FROM moves GROUP BY game"))
        playing = self._query("SELECT number FROM games WHERE status = 'playing' ORDER BY number")
        return {number: last_rows.get(number) for [number] in playing}

    def finished_with(self, token_digest: str) -> int | None:
        """The newest finished game in which this token held a seat."""
        rows = self._query(
            "SELECT max(game) FROM tokens JOIN games ON number = game WHERE digest = ? AND status = 'finished'",
            token_digest,
        )
        return rows[0][0] if rows else None

    def unpacked(self) -> list[int]:
        """The finished games whose moves have not yet made way for a replay, oldest first."""
        rows = self._query(
            "SELECT number FROM games WHERE status = 'finished' AND (number NOT IN (SELECT game FROM replays)"
            " OR EXISTS (SELECT 1 FROM moves WHERE id = last_move AND game = number)) ORDER BY number"
        )
        return [number for [number] in rows]

    def notes(self) -> dict[str, Document]:
        """What the server has kept beside its games, oldest first."""
        with self._reading("the server's notes"):
            return {key: json.loads(text) for key, text in self._query("SELECT * FROM notes ORDER BY rowid")}

    def setup(self, number: int) -> Setup:
        """How a game began."""
        return self._header(number)[0]

    def packed(self, number: int) -> bytes | None:
        """A game's replay without its sets, if it has been packed."""
        rows = self._query("SELECT data FROM replays WHERE game = ?", number)
        return rows[0][0] if rows else None

    def length(self, number: int) -> int:
        """About how many moves a finished game has in its rows."""
        sql = "SELECT position FROM games JOIN moves ON id = last_move AND game = number WHERE number = ?"
        return sum(position for [position] in self._query(sql, number))

    def rows(self, number: int, last_row: int | None = None) -> Job[MoveRows]:
        """A game's rows of moves, in order. For a game under way, knowing the last saves a search."""
        if last_row is None:
            newest = "SELECT id FROM moves WHERE game = number ORDER BY id DESC LIMIT 1"
            sql = f"SELECT CASE status WHEN 'finished' THEN last_move ELSE ({newest}) END FROM games WHERE number = ?"
            [[last_row]] = self._query(sql, number)
        rows = MoveRows()
        while stretch := self._query(_CHAIN, last_row, number):
            rows.put_before([row[1:] for row in stretch])
            previous, oldest, *_ = stretch[-1]
            last_row = previous if type(previous) is int and previous < oldest else None
            yield
        return rows

    def logged(self, number: int, rows: MoveRows, setup: Setup) -> Iterator[Step]:
        """What those rows hold: the moves, and each seat's events."""
        with self._reading(f"game {number}"):
            yield from unpack_moves(rows, len(setup.decks))

    def moves(self, number: int) -> Job[list[Move]]:
        """A game's moves, unchecked."""
        setup, _, ending = self._header(number)
        if (packed := self.packed(number)) is None:
            steps = self.logged(number, (yield from self.rows(number)), setup)
        else:
            steps = decode(packed, setup.cards).steps(views=False)
        moves: list[Move] = []
        for step in steps:
            moves += step.moves
            yield
        return with_last_clocks(moves, ending) if packed and ending else moves

    def read(self, number: int, rows: MoveRows | None = None) -> Job[Recording]:
        """A game as a replay has it. One that is not packed yet gets its views from the engine, as far as it agrees."""
        setup, rules_version, ending = self._header(number)
        with self._reading(f"game {number}"):
            if (packed := self.packed(number)) is not None:
                return decode(packed, setup.cards)
            result = from_json(ending, Result) if ending else None
        if rows is None:
            rows = yield from self.rows(number)

        def documents() -> Iterator[Document]:
            # The deal is written with the first move.
            return write_steps(
                add_views(setup, self.logged(number, rows, setup)) if rows.last else play_steps(setup, ())
            )

        return Recording(setup=setup, result=result, documents=documents, rules_version=rules_version)

    def recording(self, number: int) -> Recording:
        """`read` all at once, in a transaction: another process may be packing the game right now."""
        self._query("BEGIN")
        try:
            return finish(self.read(number))
        finally:
            self._query("ROLLBACK")

    def _header(self, number: int) -> tuple[Setup, int, str | None]:
        """A game's setup, the version of its rules, and its ending."""
        sql = "SELECT beginning, result FROM games WHERE number = ?"
        if not (rows := self._query(sql, number) if 0 < number <= _LAST else []):
            raise InputError(f"{self.path.parent}: there is no game {number}")
        with self._reading(f"game {number}"):
            beginning = from_json(rows[0][0], Beginning)
            return beginning.restore(self._pool(beginning.sets)), beginning.rules_version, rows[0][1]

    @contextmanager
    def _reading(self, what: str) -> Iterator[None]:
        try:
            yield
        except (InputError, ProtocolError, ValueError, TypeError) as error:
            raise ReplayError(f"{self.path}: {what} can't be read: {error}") from None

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
    except SupertrooperError, ValueError, TypeError:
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
        rules=begun.setup.rules,
        clock=begun.clock,
        password=begun.password,
        tokens=begun.tokens,
    )
