"""Finding the table in a CSV file as people keep it: under a title, with gaps, headings and totals."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import Final

from supertrooper.cards import limits
from supertrooper.cards.decks.lists import phrases
from supertrooper.cards.faults import CardError, Fault
from supertrooper.cards.lookup import fold
from supertrooper.cards.spreadsheet.cells import text_in
from supertrooper.cards.spreadsheet.columns import MAX_COLUMNS, column_of

_MAX_TITLE_ROWS: Final = 50

Row = tuple[int, list[str]]
"""A row's number in the spreadsheet, and its cells up to the last that isn't empty."""


def find_table(text: str, file: str) -> tuple[Row, Iterator[Row]]:
    """The header, and the rows below it that should hold cards. Raises CardError."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_SET_BYTES))
    for number, line in enumerate(islice(io.StringIO(text), _MAX_TITLE_ROWS)):
        for delimiter in phrases.DELIMITERS:
            keys = {column.key for cell in phrases.cells(line, delimiter)[:MAX_COLUMNS] if (column := column_of(cell))}
            if "type" in keys and not keys.isdisjoint({"name", "id"}):
                rows = _rows(text.split("\n", number)[-1], number + 1, delimiter, file)
                header = next(rows)
                return header, (row for row in rows if _holds_card(row[1], header[1]))
    advice = 'Give it a row of headers with at least "name" and "type", or "název" and "typ".'
    raise CardError([Fault(file=file, cause="it has no row of headers", suggestion=advice)])


def _rows(text: str, number: int, delimiter: str, file: str) -> Iterator[Row]:
    try:
        for cells in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True):
            while cells and not cells[-1].strip():
                cells.pop()
            if len(cells) > MAX_COLUMNS:
                cause = f"row {number} has more than {MAX_COLUMNS} columns"
                raise CardError([Fault(file=file, line=number, cause=cause, suggestion="Take some out.")])
            yield number, [text_in(cell) for cell in cells]
            number += 1
    except csv.Error:
        cause = f"in row {number}, a cell that begins with a quote doesn't end with one"
        raise CardError([Fault(file=file, line=number, cause=cause, suggestion="Save it again as CSV.")]) from None


def _holds_card(cells: list[str], header: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    if not any(map(str.isalnum, "".join(filled))) or cells == header:
        return False
    typed = any(cell and column_of(name) == ("type", None) for name, cell in zip(header, cells, strict=False))
    aside = len(filled) == 1 and (phrases.is_heading(filled[0]) or filled[0].startswith(("#", "//")))
    return (typed and len(filled) > 1) or not (aside or fold(filled[0]) in phrases.TOTALS)
