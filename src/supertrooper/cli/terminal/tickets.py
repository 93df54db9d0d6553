"""Seat tokens on disk, so that a restarted `join` gets its seat back.

Each is a tiny SQLite file that its owner keeps locked: that lock works on every system and dies with the process,
so a second terminal under the same name never takes the seat of one that is still running.
"""

import hashlib
import secrets
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Self

from supertrooper.storage import default_folder


class Ticket:
    """The token of one seat, and the name of its table."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = sqlite3.connect(path, timeout=0, isolation_level=None)
        try:
            self._file.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE;"
                "CREATE TABLE IF NOT EXISTS seat (token TEXT, table_name TEXT); COMMIT;"
            )
            row = self._file.execute("SELECT token, table_name FROM seat").fetchone() or ("", "")
        except sqlite3.Error:
            self._file.close()
            raise
        self.token, self.table = str(row[0]), str(row[1])

    @classmethod
    def find(cls, server: str, name: str, table: str | None) -> Self | None:
        """One that an earlier run left for this server and player, and for this table if one is named."""
        with suppress(OSError):
            for path in sorted(_folder().glob(f"{_key(server, name)}-*.db")):
                with suppress(sqlite3.Error):  # in use, or damaged
                    ticket = cls(path)
                    if ticket.token and (table is None or table.casefold() == ticket.table.casefold()):
                        return ticket
                    ticket.close()
        return None

    @classmethod
    def issue(cls, server: str, name: str, table: str, token: str) -> Self | None:
        """Keep a token; None if the disk won't."""
        try:
            _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            path = _folder() / f"{_key(server, name)}-{secrets.token_hex(4)}.db"
            path.touch(mode=0o600)
            ticket = cls(path)
            ticket._file.execute("INSERT INTO seat VALUES (?, ?)", (token, table))
        except OSError, sqlite3.Error:
            return None
        ticket.token, ticket.table = token, table
        return ticket

    def close(self) -> None:
        """Leave it for a later run."""
        self._file.close()

    def discard(self) -> None:
        """The seat is gone, or its game is over."""
        self.close()
        with suppress(OSError):
            self._path.unlink()


def _folder() -> Path:
    return default_folder() / "seats"


def _key(server: str, name: str) -> str:
    return hashlib.sha256(f"{server} {name}".encode(errors="replace")).hexdigest()[:16]
