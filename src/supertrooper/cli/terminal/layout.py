"""Lines of styled text, cut or wrapped to a width, so that a screen's height is the length of a list."""

import math
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from supertrooper.harmless import one_line


def plain(text: str, style: str = "") -> Text:
    """Anybody's text on one line, with nothing in it that a terminal would obey."""
    return Text(one_line(text), style)


def fitted(text: Text, width: int, *, pad: bool = False) -> Text:
    """`text` cut to `width` cells, and with `pad` filled to it."""
    text = text.copy()
    text.truncate(max(width, 1), overflow="ellipsis", pad=pad)
    return text


def joined(*parts: Text | str, by: str = " · ") -> Text:
    """The parts that aren't empty, with a dim sign between them."""
    return Text.assemble((by, "dim")).join(plain(part) if isinstance(part, str) else part for part in parts if part)


def wrapped(text: Text, console: Console, hang: int = 2) -> list[Text]:
    """`text` in lines that fit the console; those after the first are indented `hang` more than it is."""
    if text.cell_len <= console.width:
        return [text]
    indent = len(text.plain) - len(text.plain.lstrip(" "))
    first, *rest = text[indent:].wrap(console, max(console.width - indent - hang, 10))
    return [Text(" " * indent) + first, *(Text(" " * (indent + hang)) + line for line in rest)]


def columns(cells: Sequence[Text], width: int, count: int) -> list[Text]:
    """The cells in `count` columns of equal width, read downwards."""
    rows, each = math.ceil(len(cells) / count), (width + 2) // count - 2
    each = min(each, max((cell.cell_len for cell in cells), default=0) + 2)
    return [
        Text("  ").join(fitted(cell, each, pad=True) for cell in cells[row::rows]) if count > 1 else cells[row]
        for row in range(rows)
    ]


def flowed(cells: Sequence[Text], console: Console) -> list[Text]:
    """The cells side by side, as many to a line as fit."""
    lines: list[Text] = []
    for cell in cells:
        if lines and lines[-1].cell_len + 2 + cell.cell_len <= console.width:
            lines[-1] = lines[-1] + "  " + cell
        else:
            lines += wrapped(cell, console, 3)
    return lines


def rule(left: Text, right: Text, width: int, style: str = "dim") -> Text:
    """A line across the screen, with words at its ends."""
    start = Text.assemble(("── ", style), left, " ") if left else Text()
    end = Text.assemble(" ", right, (" ──", style)) if right else Text()
    return fitted(Text.assemble(start, ("─" * max(width - start.cell_len - end.cell_len, 0), style), end), width)
