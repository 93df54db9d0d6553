"""A set of cards: what one file defines, read from the file or from plain data."""

import hashlib
import json
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from attrs import field, frozen

from supertrooper.cards.card import Ability, Card
from supertrooper.cards.documents import builtin_fields, parse_fields, read_fields
from supertrooper.cards.faults import CardError, Fault, quote
from supertrooper.cards.files import as_argument, read_file
from supertrooper.cards.format.grammar import SET
from supertrooper.cards.format.tables import changed
from supertrooper.cards.limits import MAX_SET_BYTES


@frozen(kw_only=True)
class CardSet:
    """The cards of one file.

    Attributes:
        id: The part of its cards' ids before the colon.
        cards: Its cards.
        name: By language code.
        author: Who made it.
        affiliations: The affiliations that it declares: id, then language code, then name.
        tags: The tags that it declares, likewise.
        abilities: The named abilities that it declares, by id. Its cards have them among their own.
        path: The file that it was read from, or None. It is no part of the set's content.
    """

    id: str
    cards: tuple[Card, ...]
    name: Mapping[str, str] = field(factory=dict, hash=False)
    author: str | None = None
    affiliations: Mapping[str, Mapping[str, str]] = field(factory=dict, hash=False)
    tags: Mapping[str, Mapping[str, str]] = field(factory=dict, hash=False)
    path: Path | None = field(default=None, eq=False)
    abilities: Mapping[str, Ability] = field(factory=dict, hash=False)
    # 0 until it is checked. It is no argument, so that a set that is built or changed in Python starts unchecked.
    _format: int = field(default=0, init=False, eq=False)

    @property
    def format(self) -> int:
        """The oldest format that has all its words: 1 if supertrooper 1.0 can read it, else 2."""
        return checked(self)._format

    @property
    def folder(self) -> Path | None:
        """The folder that its cards' `art` is relative to, or None."""
        return self.path.parent if self.path else None

    @cached_property
    def hash(self) -> str:
        """The SHA-256 of its document as compact JSON with sorted keys: the same on every machine."""
        text = json.dumps(set_to_document(self), sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        return hashlib.sha256(text.encode()).hexdigest()

    def __repr__(self) -> str:
        return f"<CardSet {self.id!r} of {len(self.cards)} cards>"


def parse_set(text: str | bytes, *, name: str = "<set>") -> CardSet:
    """Read the content of a set file. `name` is what faults call it. Raises CardError."""
    return set_of_fields(parse_fields(text, name))


def read_set(path: Path, *, strict: bool = False) -> CardSet:
    """Read a set file. Raises CardError; if `strict`, for whatever can never act too."""
    data = read_file(path, MAX_SET_BYTES, CardError)
    try:
        return set_of_fields(parse_fields(data, str(path), strict=strict), path.absolute())
    except CardError:
        if path.suffix.lower() not in (".csv", ".tsv", ".xlsx", ".xls", ".ods"):
            raise
    save = "" if path.suffix.lower().endswith("sv") else "Save it as CSV. "
    sheet = as_argument(path.with_suffix(".csv") if save else path)
    advice = f"{save}Make a set file of it with: supertrooper cards import {sheet}"
    raise CardError([Fault(file=str(path), cause="it is a spreadsheet, not a set file", suggestion=advice)])


def set_to_document(card_set: CardSet) -> dict[str, Any]:
    """The set as plain data that JSON and msgpack carry: its TOML, in one canonical spelling."""
    card_set = checked(card_set)
    document: dict[str, Any] = SET.write(changed(card_set) | {"format": card_set.format})
    return document


def set_from_document(document: object, *, name: str = "<set>") -> CardSet:
    """Read what `set_to_document` gave, from a source that needn't be trusted. Raises CardError."""
    return set_of_fields(read_fields(document, name))


def checked(card_set: CardSet) -> CardSet:
    """`card_set` as the checker reads it. Raises CardError."""
    if card_set._format:
        return card_set
    name = f"set {quote(card_set.id)}"
    try:
        document = SET.write(changed(card_set))
    except RecursionError:
        raise CardError([Fault(file=name, cause="it is nested too deeply", suggestion="Make it simpler.")]) from None
    return set_of_fields(read_fields(document, name), card_set.path)


@cache
def builtin_set() -> CardSet:
    """The built-in set."""
    return set_of_fields(builtin_fields())


def set_of_fields(fields: dict[str, Any], path: Path | None = None) -> CardSet:
    """The set with the fields that the checker has read."""
    card_set = CardSet(**{name: value for name, value in fields.items() if name != "format"}, path=path)
    object.__setattr__(card_set, "_format", fields["format"])
    return card_set
