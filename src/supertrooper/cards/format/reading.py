"""The state of one reading of a document: the faults so far, and where each definition came from."""

from collections.abc import Callable, Collection
from typing import Any, Final, NamedTuple

from supertrooper.cards.limits import MAX_FAULTS

Path = tuple[str | int, ...]
"""The keys and list positions that lead from the top of a document to a value."""

BAD: Final[Any] = object()
"""What reading gives for a value whose fault has been noted."""


class Note(NamedTuple):
    """A fault, before its line and card are looked up. It may be that the table at `path` is `missing` a key."""

    path: Path
    cause: str
    suggestion: str
    missing: str | None = None


class Misfit(Exception):
    """Keys that are each right but don't go together. Writing gives one in place of what no document can express."""

    def __init__(self, cause: str, suggestion: str, key: str | None = None) -> None:
        self.cause, self.suggestion, self.key = cause, suggestion, key


class TooManyFaults(Exception):
    """The reading gives up."""


class Reading:
    """Collects faults.

    Attributes:
        declared: Given a kind and a word, the tags, affiliations, cards or abilities that the word could be one of.
        set_id: The id of the set being read.
        strict: Whatever can never act is a fault too. Such cards do no harm, so they load.
        format: The oldest format that has all the words read so far.
        abilities: The set's named abilities so far, each with the number of tables in it.
    """

    def __init__(self, declared: Callable[[str, str], Collection[str]], set_id: str = "", strict: bool = False) -> None:
        self.declared, self.set_id, self.strict = declared, set_id, strict
        self.format = 1
        self.abilities: dict[str, tuple[Any, int]] = {}
        self.notes: list[Note] = []
        self.depth = 0
        self.parts = 0
        # By id(). The object is kept too, or Python could give its id to a new one.
        self._origins: dict[int, tuple[Path, object]] = {}
        self._faulty: set[Path] = set()

    def note(self, path: Path, cause: str, suggestion: str, *, missing: str | None = None) -> Any:
        """Note a fault, and give BAD."""
        if len(self.notes) == MAX_FAULTS:
            raise TooManyFaults
        self.notes.append(Note(path, cause, suggestion, missing))
        self._faulty.update(path[:end] for end in range(len(path) + 1))
        return BAD

    def newer(self) -> None:
        """Note the use of something that format 1 lacks."""
        self.format = 2

    def made(self, definition: object, path: Path) -> None:
        """Remember where `definition` was read."""
        self._origins[id(definition)] = path, definition

    def failed(self, definition: object, *keys: str) -> bool:
        """Whether `definition`, or that key of it, has a fault. What it then lacks may only have been left out."""
        return (*self._origins[id(definition)][0], *keys) in self._faulty

    def fault(self, definition: object, cause: str, suggestion: str, key: str | None = None) -> None:
        """Note a fault in something that was read, or in one of its keys."""
        path = self._origins[id(definition)][0]
        self.note(path if key is None else (*path, key), cause, suggestion)
