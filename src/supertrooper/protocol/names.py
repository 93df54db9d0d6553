"""Text that one peer writes and another sees: no control character, escape or change of direction gets through."""

import unicodedata

from supertrooper.protocol.errors import ProtocolError


def checked_name(name: str, what: str, limit: int) -> str:
    """The name in its one spelling, or the error "bad_name"."""
    if len(name) <= 4 * limit:  # Long runs of accents are slow to compose.
        name = unicodedata.normalize("NFC", name).strip(" ")
    if not 0 < len(name) <= limit:
        raise ProtocolError("bad_name", f"{what} must have from 1 to {limit} characters")
    if not name.isprintable():
        raise ProtocolError("bad_name", f"{what} may have only printable characters")
    return name


def printable(text: str, limit: int = 4000) -> str:
    """The text, cut to a length, with a mark in place of anything unprintable but line ends."""
    shown = "".join(each if each.isprintable() or each == "\n" else "?" for each in text[:limit])
    return shown if len(text) <= limit else f"{shown}..."
