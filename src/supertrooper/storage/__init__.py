"""The SQLite file in which a server keeps every game, so that none is lost when it stops."""

from supertrooper.storage.archive import Archive, Summary
from supertrooper.storage.database import JournalError, default_folder
from supertrooper.storage.writer import open_journal

__all__ = ["Archive", "JournalError", "Summary", "default_folder", "open_journal"]
