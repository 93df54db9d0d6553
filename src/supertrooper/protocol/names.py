"""Names that one peer writes and another sees: no control character, escape or change of direction gets through."""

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
