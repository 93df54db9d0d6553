"""Getting text out of files however people's editors and spreadsheets saved them."""

import re
import unicodedata
from pathlib import Path
from typing import Final

from supertrooper.cards.faults import CardError, DeckError, Fault, did_you_mean, nearest, quote

_Error = type[CardError] | type[DeckError]

_ENCODINGS: Final = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1250"]
# How workbooks, word processors' files, archives and pictures begin.
_DOCUMENTS: Final = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\x1f\x8b", b"\x89PNG", b"\xff\xd8\xff")


def read_file(path: Path, limit: int, error: _Error) -> bytes:
    """A file's bytes, but never more than one past `limit`."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        cause, suggestion = "there is no such file", _similar_file(path) or "Check its name and folder."
    except (OSError, ValueError) as problem:
        reason = getattr(problem, "strerror", None) or str(problem)
        cause, suggestion = f"it can't be read ({reason.lower()})", "Name a text file that you may read."
    raise error([Fault(file=str(path), cause=cause, suggestion=suggestion)])


def _similar_file(path: Path) -> str:
    try:
        return did_you_mean(nearest(path.name, (each.name for each in path.parent.iterdir()), cutoff=0.75))
    except OSError:
        return ""


def as_argument(path: Path) -> str:
    """A file's name for a command that is to be copied: in the double quotes that every shell knows, if need be."""
    return str(path) if re.fullmatch(r"[\w./\\:-]+", str(path)) else f'"{path}"'


def decode(data: str | bytes, name: str, limit: int, error: _Error) -> str:
    """Text in composed form, with plain line ends and no byte-order mark."""

    def refuse(cause: str, suggestion: str, line: int | None = None) -> Exception:
        return error([Fault(file=name, line=line, cause=cause, suggestion=suggestion)])

    if not isinstance(data, str | bytes):
        raise refuse(f"expected text, not {quote(data)}", "Pass the file's content.")
    if len(data) > limit:
        raise refuse(f"it is larger than the limit of {limit:,} bytes", "Check that it is the right file, or split it.")
    if isinstance(data, bytes):
        if data.startswith(_DOCUMENTS) or (encoding := encoding_of(data)) is None:
            raise refuse("it is not plain text", "Save it as UTF-8 text, or from a spreadsheet as CSV.")
        data = data.decode(encoding)
    text = data.lstrip("\ufeff").removesuffix("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise refuse("it is not plain text", "Save it as UTF-8 text.", text.count("\n", 0, text.index("\0")) + 1)
    if re.search(r"[^\x00-\u02ff]{2000}", text):  # composing a run of accents takes quadratic time
        raise refuse("it is not plain text", "Save it as UTF-8 text.")
    return unicodedata.normalize("NFC", text)


def encoding_of(data: bytes) -> str | None:
    """The codec that `decode` reads `data` with, or None if it isn't text."""
    from charset_normalizer import from_bytes  # slow to import, and most programs open no file

    # UTF-8 wins if it is among the matches: an emoji makes it score worse than its own garbling as Windows-1250.
    matches = [match.encoding for match in from_bytes(data, cp_isolation=_ENCODINGS, threshold=1)]
    return "utf_8" if "utf_8" in matches else next(iter(matches), None)
