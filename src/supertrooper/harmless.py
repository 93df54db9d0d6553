"""Making other people's text harmless, so that it stays text in a terminal, a log, a message or a spreadsheet."""

import re
from typing import Final

UNSAFE: Final = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""Controls, line separators, the marks that reverse the direction of text, and lone surrogates."""

_FORMULA: Final = re.compile(r"['\s]*[-+=@＝＋－＠]|'*[\t\r]")  # after apostrophes too, so that `from_cell` can undo it


def harmless(text: str, limit: int | None = None) -> str:
    """`text` with "?" for whatever could steer a terminal, and cut at `limit` characters. Newlines and tabs stay."""
    if limit is not None and len(text) > limit:
        text = f"{text[:limit]}..."
    return UNSAFE.sub(lambda found: found[0] if found[0] in "\n\t" else "?", text)


def one_line(text: str, limit: int | None = None) -> str:
    """As `harmless`, with a space for each newline and tab: for a name, a table's cell or a line of a log."""
    return re.sub("[\n\t]", " ", harmless(text, limit))


def spelled_out(text: str) -> str:
    """`text` with each unsafe character as its code, for a message that helps somebody find it in their file."""
    return UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def as_cell(text: str) -> str:
    """`text` for a CSV file: with an apostrophe before it if a spreadsheet would take it for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    """The text that `as_cell` was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
