"""A set of cards: what one file defines."""

import hashlib
import json
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from attrs import field, frozen

from supertrooper.cards.card import Card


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
        path: The file that it was read from, or None. It is no part of the set's content.
    """

    id: str
    cards: tuple[Card, ...]
    name: Mapping[str, str] = field(factory=dict, hash=False)
    author: str | None = None
    affiliations: Mapping[str, Mapping[str, str]] = field(factory=dict, hash=False)
    tags: Mapping[str, Mapping[str, str]] = field(factory=dict, hash=False)
    path: Path | None = field(default=None, eq=False)
    # Set by the checker alone, so a set that is built or evolved in Python has yet to pass.
    _checked: bool = field(default=False, init=False, eq=False)

    @property
    def folder(self) -> Path | None:
        """The folder that its cards' `art` is relative to, or None."""
        return self.path.parent if self.path else None

    @cached_property
    def hash(self) -> str:
        """The SHA-256 of its document as compact JSON with sorted keys: the same on every machine."""
        from supertrooper.cards.documents import set_to_document  # which is built on this module

        text = json.dumps(set_to_document(self), sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        return hashlib.sha256(text.encode()).hexdigest()

    def __repr__(self) -> str:
        return f"<CardSet {self.id!r} of {len(self.cards)} cards>"
