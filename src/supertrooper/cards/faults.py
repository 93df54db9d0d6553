"""What is wrong with a set or a deck list, and how that is told."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from attrs import frozen

from supertrooper.errors import InputError
from supertrooper.harmless import spelled_out


@frozen(kw_only=True)
class Fault:
    """One thing that is wrong.

    Attributes:
        file: The file's name.
        line: Its line, counted from 1, or None if there is none.
        card: The card's id as the file has it, or None.
        key: The way to the faulty value inside the card or set, such as "ability[1].do[2]", or "".
        cause: What is wrong.
        suggestion: What to do about it.
    """

    file: str
    line: int | None = None
    card: str | None = None
    key: str = ""
    cause: str
    suggestion: str

    def __str__(self) -> str:
        place = [self.file if self.line is None else f"{self.file}:{self.line}"]
        if self.card is not None:
            place.append(f"card {quote(self.card)}")
        if self.line is None and self.key:
            place.append(self.key)
        return spelled_out(f"{': '.join(place)}: {self.cause}. {self.suggestion}")


class _FaultsError(InputError):
    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class CardError(_FaultsError):
    """A set of cards can't be used. `faults` holds every reason, and the message has a line for each."""


class DeckError(_FaultsError):
    """A deck list can't be read. `faults` holds every reason, and the message has a line for each."""


def quote(value: Any) -> str:
    """A short, harmless way to show any value in a message."""
    if isinstance(value, str):
        return f'"{spelled_out(value[:80])}{"..." if len(value) > 80 else ""}"'
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return "a huge number" if abs(value) > 10**20 else str(value)
    if isinstance(value, Mapping):
        return "a table"
    if isinstance(value, list | tuple):
        return "a list"
    return "nothing" if value is None else f"a value of the type {type(value).__name__}"


def either(words: Sequence[str]) -> str:
    """Words listed as alternatives: a, b or c."""
    return f"{', '.join(words[:-1])} or {words[-1]}" if len(words) > 1 else "".join(words)


def did_you_mean(words: Sequence[str]) -> str:
    """A question that offers `words`, or "" if there are none."""
    return f"Did you mean {either([quote(word) for word in words])}?" if words else ""


def unaccented(text: str) -> str:
    """`text` in lower case and without diacritics."""
    if text.isascii():
        return text.lower()
    return re.sub("[\u0300-\u036f]+", "", unicodedata.normalize("NFKD", text).casefold())


def slug(text: str) -> str:
    """The id that a name suggests."""
    return re.sub("[^a-z0-9]+", "-", unaccented(text)).strip("-")


def nearest(word: str, known: Iterable[str], *, count: int = 1, cutoff: float = 0.6) -> list[str]:
    """The entries of `known` that are most like `word`."""
    from difflib import get_close_matches  # only faulty input pays for the import

    return get_close_matches(word[:100], list(known), n=count, cutoff=cutoff)
