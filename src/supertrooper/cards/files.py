"""Getting text out of files however people's editors and spreadsheets saved them."""

import codecs
import re
import unicodedata
from pathlib import Path
from typing import Final

from supertrooper.cards.faults import CardError, DeckError, Fault, did_you_mean, nearest, quote

_Error = type[CardError] | type[DeckError]

_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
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


def decode(data: str | bytes, name: str, limit: int, error: _Error) -> str:
    """Text in composed form, with plain line ends and no byte-order mark."""

    def refuse(cause: str, suggestion: str, line: int | None = None) -> Exception:
        return error([Fault(file=name, line=line, cause=cause, suggestion=suggestion)])

    if not isinstance(data, str | bytes):
        raise refuse(f"expected text, not {quote(data)}", "Pass the file's content.")
    if len(data) > limit:
        raise refuse(f"it is larger than the limit of {limit:,} bytes", "Check that it is the right file, or split it.")
    if isinstance(data, bytes):
        if data.startswith(_DOCUMENTS):
            raise refuse("it is not plain text", "Save it as text, or from a spreadsheet as CSV.")
        encoding = _encoding(data)
        try:
            data = data.decode(encoding)
        except UnicodeDecodeError as problem:
            line = problem.object[: problem.start].decode(encoding, "replace").count("\n") + 1
            raise refuse(f"this is not valid {encoding.upper()} text", "Save the file as UTF-8.", line) from None
    text = data.lstrip("\ufeff").removesuffix("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise refuse("it is not plain text", "Save it as UTF-8 text.", text.count("\n", 0, text.index("\0")) + 1)
    if re.search(r"[^\x00-\u02ff]{2000}", text):  # composing a run of accents takes quadratic time
        raise refuse("it is not plain text", "Save it as UTF-8 text.")
    return unicodedata.normalize("NFC", text)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:200]
    if start.count(0) > len(start) // 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    # A damaged UTF-8 file still has more good accents than bad ones, and must not be read as something else.
    text = data.decode("utf-8", "replace")
    bad = text.count("\ufffd") - data.count("\ufffd".encode())
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    return "cp1250" if bad and bad >= good else "utf-8"
