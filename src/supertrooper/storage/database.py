"""The journal's files: where they are, their tables, the lock on them, and what their errors mean to a person."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Final
from urllib.parse import quote

import platformdirs

from supertrooper.errors import SupertrooperError

FILE: Final = "journal.sqlite3"
LOCK: Final = "server.lock"
VERSION: Final = 2
"""The newest that we read. A journal stays at 1 until it gets a game that release 1.0 would misread."""
UPGRADE: Final = f"PRAGMA user_version = {VERSION}"

_APPLICATION: Final = int.from_bytes(b"STrp")
_WAL_STARTS: Final = (b"", b"\0\0\0", b"\x37\x7f\x06")  # a sound -wal file is empty, unflushed, or has this signature

_SCHEMA: Final = f"""
BEGIN;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = 1;
CREATE TABLE card_sets (digest TEXT PRIMARY KEY, document TEXT NOT NULL);
CREATE TABLE games (
    number INTEGER PRIMARY KEY,
    status TEXT NOT NULL DEFAULT 'playing',  -- or finished, or aborted
    started INTEGER NOT NULL,
    ended INTEGER,
    beginning TEXT NOT NULL,
    result TEXT,
    why TEXT,  -- it was aborted, or can't be packed
    last_move INTEGER  -- the id of its last row of moves, once it has finished
);
CREATE TABLE tokens (digest TEXT, game INTEGER, PRIMARY KEY (digest, game)) WITHOUT ROWID;
-- A row links to the previous row of its game. An index by game would make a commit write a page for every game in it.
CREATE TABLE moves (id INTEGER PRIMARY KEY, previous INTEGER, game INTEGER, position INTEGER, data BLOB NOT NULL);
CREATE TABLE replays (game INTEGER PRIMARY KEY, data BLOB NOT NULL);  -- each takes the place of its game's moves
COMMIT;
"""
_NOTES: Final = "CREATE TABLE IF NOT EXISTS notes (key TEXT PRIMARY KEY, document TEXT NOT NULL)"  # 1.0 had none


class JournalError(SupertrooperError):
    """The journal can't be opened, read or written. What it held is still there."""


def default_folder() -> Path:
    """Where games are kept unless the user names a folder: $SUPERTROOPER_DATA, or else the user's data folder."""
    return Path(os.environ.get("SUPERTROOPER_DATA") or platformdirs.user_data_dir("supertrooper", appauthor=False))


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns SQLite's and the system's errors into ones that say what to do."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code == sqlite3.SQLITE_FULL:
            raise JournalError(f"{path}: the disk is full. No game is lost: free some space.") from None
        if code == sqlite3.SQLITE_IOERR:
            raise JournalError(f"{path}: the disk is full or failing ({error}). No game is lost.") from None
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            raise _damaged(path, str(error)) from None
        raise JournalError(f"{path}: the journal can't be used: {error}") from None
    except OSError as error:
        raise JournalError(f"{path}: the journal can't be used: {error.strerror or error}") from None


def _damaged(path: Path, detail: str) -> JournalError:
    return JournalError(
        f"{path}: the journal is damaged ({detail}). It has been left as it is: restore the folder from a backup, "
        "or name another with --data."
    )


def open_for_reading(path: Path) -> sqlite3.Connection | None:
    """A connection that can change nothing; None if there is no journal yet. A server may be running."""
    with explained(path):
        if not path.exists() or not path.stat().st_size:
            if _log(path).exists() and _log(path).stat().st_size:  # SQLite would delete the log
                raise _damaged(path, "it is empty or missing, and its -wal file is not")
            return None
        location = quote(os.fsencode(path.resolve().as_posix()), safe="/:")
        uri = f"file://{location if location.startswith('/') else '/' + location}?mode=ro"
        with ExitStack() as on_failure:
            database = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
            on_failure.callback(database.close)
            application, version, tables = database.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            if not (application or version or tables):
                return None
            if application != _APPLICATION or version < 1:
                raise _damaged(path, "it is some other program's database")
            if version > VERSION:
                raise JournalError(
                    f"{path}: the journal is in format {version}, and this supertrooper reads up to {VERSION}. "
                    "It has been left as it is: install a newer one, or name another folder with --data."
                )
            on_failure.pop_all()
            return database


@contextmanager
def open_for_writing(path: Path) -> Iterator[sqlite3.Connection]:
    """The one connection that writes. The journal is made if there is none, and examined before it is touched."""
    with ExitStack() as stack:
        with explained(path):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(_locked(path.parent))
            exists = _examine(path)
            _make_private(path)
            database = stack.enter_context(
                closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False))
            )
            database.execute("PRAGMA synchronous = FULL")
            database.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the drive's cache
            if not exists:  # If we were killed here, a rollback file on the disk would lock out read-only openers.
                database.execute("PRAGMA journal_mode = MEMORY")
            database.execute("PRAGMA journal_mode = WAL")
            if not exists:
                database.executescript(_SCHEMA)
            database.execute(_NOTES)
            database.execute("PRAGMA journal_size_limit = 16777216")
        yield database


def _examine(path: Path) -> bool:
    """Whether there is a journal. Raises JournalError if it is one that we must not write to."""
    with suppress(FileNotFoundError), _log(path).open("rb") as log:
        if log.read(3) not in _WAL_STARTS:  # SQLite would start afresh, without the newest moves
            raise _damaged(path, "its -wal file can't be read")
    database = open_for_reading(path)
    if database is None:
        return False
    with closing(database):
        [verdict] = database.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise _damaged(path, verdict.splitlines()[-1])
    return True


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Holds the folder. SQLite's lock works on every system, within a process too, and ends when its holder does."""
    _make_private(folder / LOCK)
    with closing(sqlite3.connect(folder / LOCK, timeout=0.5, isolation_level=None, check_same_thread=False)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise JournalError(
                f"{folder}: another server is using this folder. Stop it, or name another folder with --data."
            ) from None
        yield


def _make_private(path: Path) -> None:
    """The journal holds the seeds of games under way. SQLite gives its other files the same permissions."""
    with suppress(FileExistsError):  # never open an existing file: closing it would drop this process's locks on it
        path.touch(mode=0o600, exist_ok=False)
    with suppress(OSError):  # some disks have no permissions
        path.chmod(path.stat().st_mode & 0o700)


def _log(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")
