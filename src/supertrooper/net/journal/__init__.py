"""The SQLite file in which a server keeps every game, so that none is lost when it stops."""

from supertrooper.net.journal.archive import Archive, Summary
from supertrooper.net.journal.database import JournalError, default_folder
from supertrooper.net.journal.writer import SqliteJournal, open_journal

__all__ = ["Archive", "JournalError", "SqliteJournal", "Summary", "default_folder", "open_journal"]
