"""Group commit: whatever arrives while the disk is busy goes into the next transaction, and shares its flush."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

import trio

from supertrooper.storage.database import UPGRADE, JournalError, explained

Statement = tuple[str, Sequence[object]]

_VALUES: Final = 5  # the columns in a row of moves
_MOST_VALUES: Final = 199 * _VALUES  # an older SQLite takes at most 999 values in one statement


class _Group:
    def __init__(self) -> None:
        self.moves: list[object] = []
        self.statements: list[Statement] = []
        self.begun = trio.Event()
        self.done = trio.Event()
        self.failure: str | None = None

    async def join(self) -> None:
        self.begun.set()
        await self.done.wait()
        if self.failure is not None:
            raise JournalError(self.failure)


class Committer:
    """The only writer. Its calls return once their rows are on the disk, or raise JournalError having written none.

    Attributes:
        last_row: The id of the newest row of moves that it has been given.
    """

    def __init__(self, database: sqlite3.Connection, path: Path, last_row: int) -> None:
        self._database = database
        self._path = path
        self._group = _Group()
        self.last_row = last_row
        self._upgraded = False

    async def upgrade(self) -> None:
        """Raises the journal's version. Call it before writing what the first version can't hold."""
        if not self._upgraded:
            await self.write((UPGRADE, ()))
            self._upgraded = True

    async def write(self, *statements: Statement) -> None:
        self._group.statements += statements
        await self._group.join()

    async def write_moves(self, previous: int | None, game: int, position: int, data: bytes, *also: Statement) -> int:
        """Returns the new row's id."""
        self._group.statements += also
        self.last_row = row = self.last_row + 1
        self._group.moves += (row, previous, game, position, data)
        await self._group.join()
        return row

    async def run(self) -> None:
        threads = trio.CapacityLimiter(1)  # its own, so that no crowd of other threads can hold up a commit
        while True:
            await self._group.begun.wait()
            group, self._group = self._group, _Group()
            try:
                await trio.to_thread.run_sync(self._commit, group, limiter=threads)
            except JournalError as error:
                group.failure = str(error)
            group.done.set()

    def _commit(self, group: _Group) -> None:
        database = self._database
        with explained(self._path):
            try:
                database.execute("BEGIN IMMEDIATE")
                # Many rows a statement: every call into SQLite gives up the GIL, and then queues for it.
                for start in range(0, len(group.moves), _MOST_VALUES):
                    values = group.moves[start : start + _MOST_VALUES]
                    rows = ",".join(["(?,?,?,?,?)"] * (len(values) // _VALUES))
                    database.execute(f"INSERT INTO moves VALUES {rows}", values)
                for sql, parameters in group.statements:
                    database.execute(sql, parameters)
                database.execute("COMMIT")
            except sqlite3.Error:
                with suppress(sqlite3.Error):
                    database.rollback()
                raise
