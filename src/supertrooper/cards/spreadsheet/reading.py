"""A sheet's rows into a set, with every fault told by its row and column."""

from collections import defaultdict
from typing import Any, NamedTuple

from supertrooper.cards import limits
from supertrooper.cards.cardset import CardSet, set_of_fields
from supertrooper.cards.documents import read_fields
from supertrooper.cards.faults import CardError, Fault, quote, slug
from supertrooper.cards.files import decode
from supertrooper.cards.format.reading import Misfit, Note, Path
from supertrooper.cards.spreadsheet import cells
from supertrooper.cards.spreadsheet.columns import NUMBERS, Column, column_of, letters
from supertrooper.cards.spreadsheet.grid import Row, find_table
from supertrooper.cards.spreadsheet.vocabulary import Vocabulary
from supertrooper.cards.words import NO_AFFILIATION, Lang


class Imported(NamedTuple):
    """A set, and what its designer should know about how the sheet was read."""

    card_set: CardSet
    notices: list[str]


def read_sheet(data: str | bytes, file: str, set_id: str | None, *, fallback_id: str) -> Imported:
    """The set in a CSV file. Its id is `set_id`, else the one in the sheet, else `fallback_id`. Raises CardError."""
    header, rows = find_table(decode(data, file, limits.MAX_SET_BYTES, CardError), file)
    sheet = _Sheet(file, header)
    kept: list[Row] = []
    for row in rows:
        kept.append(row)
        if len(kept) > limits.MAX_CARDS:
            cause = f"it has more than {limits.MAX_CARDS:,} cards"
            raise CardError([Fault(file=file, cause=cause, suggestion="Split it into several sets.")])
        sheet.read_declarations(row)
    sheet.document["id"] = set_id or sheet.document.get("id", fallback_id)
    sheet.read_cards(kept)
    return Imported(sheet.finish(), sheet.notices)


class _Sheet:
    """Builds a set's document from cells, and remembers which cell each part of it came from."""

    def __init__(self, file: str, header: Row) -> None:
        self.file, (self.header_row, self.headers) = file, header
        self.document: dict[str, Any] = {"format": 1}
        self.notices: list[str] = []
        self._columns = [column_of(each) for each in self.headers]
        self._faults: list[Fault] = []
        self._origins: dict[Path, tuple[int, int | None]] = {(): (self.header_row, None)}
        self._unread: set[tuple[int, int | None]] = set()  # cells with a fault, whose absence is no second one
        self._check_header()

    def _check_header(self) -> None:
        first: dict[object, int] = {}
        for at, (name, column) in enumerate(zip(self.headers, self._columns, strict=True)):
            if name and column != Column("ability") and first.setdefault(column or name, at) != at:
                self._fault(
                    self.header_row, at, f"column {letters(first[column or name])} is for that too", "Keep one."
                )
            elif name and column is None:
                self.notices.append(f'{self._column(at)} is not one that cards have, and is kept in "meta"')
        if self._faults:
            raise CardError(self._faults)

    def _column(self, at: int) -> str:
        named = at < len(self.headers) and self.headers[at]
        return f"column {letters(at)}" + (f" ({quote(named)})" if named else "")

    def _fault(self, row: int, at: int | None, cause: str, suggestion: str) -> None:
        self._unread.add((row, at))
        self._faults.append(self._at(row, at, cause, suggestion))
        if len(self._faults) == limits.MAX_FAULTS:
            raise CardError(self._faults)

    def _at(self, row: int, at: int | None, cause: str, suggestion: str) -> Fault:
        place = f"row {row}" if at is None else f"row {row}, {self._column(at)}"
        return Fault(file=self.file, line=row, cause=f"{place}: {cause}", suggestion=suggestion)

    def read_declarations(self, row: Row) -> None:
        """Read what the row says of the set. Any row may, so that the sheet can be sorted."""
        for at, (column, cell) in enumerate(zip(self._columns, row[1], strict=False)):
            if cell and column == Column("set"):
                try:
                    for key, value in _table_in(cell).items():
                        if key == "card" or (key != "format" and self.document.setdefault(key, value) != value):
                            raise Misfit(f"{quote(key)} is given elsewhere in the sheet", "Keep one.")
                        self._origins[key,] = row[0], at
                except Misfit as misfit:
                    self._fault(row[0], at, misfit.cause, misfit.suggestion)

    def read_cards(self, rows: list[Row]) -> None:
        """Read the cards, once the set's declarations are known."""
        lang: Lang = next((column.lang for column in self._columns if column and column.lang), "en")
        self._words = Vocabulary(self.document, lang, self.notices)
        cards = self.document["card"] = []
        for number, row in rows:
            filled = [at for at, cell in enumerate(row) if cell and self._columns[at : at + 1] != [Column("set")]]
            if not filled:
                continue
            card: dict[str, Any] = defaultdict(dict)
            path = ("card", len(cards))
            self._origins[path] = number, None
            for at, column in reversed(list(enumerate(self._columns))):
                if column is not None:  # so that a key that is missing is told at its empty cell
                    self._origins[(*path, column.key)] = number, at
            for at in sorted(filled, key=lambda at: self._columns[at : at + 1] == [Column("exact")]):
                try:
                    for place in self._put(card, at, row[at]):
                        self._origins[(*path, *place)] = number, at
                except Misfit as misfit:
                    self._fault(number, at, misfit.cause, misfit.suggestion)
            self._name(card, path)
            cards.append(dict(card))

    def _name(self, card: dict[str, Any], path: Path) -> None:
        """A card with no id gets one from its name."""
        name = card.get("name")
        if "id" not in card and isinstance(name, dict) and (id := slug(str(name.get("en") or name.get("cs") or ""))):
            card["id"] = id[: limits.MAX_ID]
            self._origins[(*path, "id")] = self._origins[(*path, "name")]

    def _put(self, card: dict[str, Any], at: int, cell: str) -> list[Path]:
        """Put a cell into its card, and say where."""
        column = self._columns[at] if at < len(self._columns) else None
        if cells.is_error(cell):
            raise Misfit(f"{quote(cell)} is a spreadsheet's error", "Correct the formula, or type the value.")
        if column is None:
            if at >= len(self.headers) or not self.headers[at]:
                raise Misfit("it has no header", "Give the column one, or put quotes around text with a comma in it.")
            card["meta"][self.headers[at]] = cell
            return [("meta", self.headers[at])]
        key = column.key
        if column.lang is not None:
            card[key][column.lang] = cell
            return [(key,), (key, column.lang)]
        if key in ("id", "author", "art"):
            card[key] = cell
        elif cells.is_dash(cell):
            pass
        elif key == "ability":
            abilities, part = card.setdefault(key, []), cells.part_in(cell)
            start = len(abilities)
            abilities += part if isinstance(part, list) else [part]
            return [(key, each) for each in range(start, len(abilities))]
        elif key in ("meta", "exact"):
            table, more = card[key] if key == "meta" else card, _table_in(cell)
            if twice := [name for name in more if name in table]:
                raise Misfit(f"{quote(twice[0])} has a cell of its own", "Keep one.")
            table |= more
            return [(key,), *((name,) for name in more if key == "exact")]
        elif (value := self._value(key, cell)) != NO_AFFILIATION or key != "affiliation":
            card[key] = value
        return [(key,)]

    def _value(self, key: str, cell: str) -> Any:
        if key in NUMBERS:
            return cells.number_in(cell)
        if key == "host":
            return cell if cell.isidentifier() else cells.part_in(cell)
        if key in ("tags", "keywords"):
            return [self._words.id_of(key, word) for word in cells.words_in(cell)]
        return self._words.id_of(key, cell)

    def finish(self) -> CardSet:
        """The set, or CardError with the faults of its cells and of its sense."""
        if not self.document["card"] and ("id",) not in self._origins and not self._faults:
            self._fault(self.header_row, None, "there is no card below the headers", "Give each card a row.")
        try:
            fields = read_fields(self.document, self.file, locate=self._locate)
        except CardError as error:
            self._faults += error.faults
        if self._faults:
            raise CardError(sorted(self._faults, key=lambda fault: fault.line or 0))
        return set_of_fields(fields)

    def _locate(self, note: Note) -> Fault | None:
        path = note.path if note.missing is None else (*note.path, note.missing)
        while path not in self._origins:
            path = path[:-1]
        row, at = self._origins[path]
        if (row, at) in self._unread or (at is None and any(row == each for each, _ in self._unread)):
            return None
        return self._at(row, at, note.cause, note.suggestion)


def _table_in(cell: str) -> dict[str, Any]:
    if not isinstance(table := cells.part_in(cell), dict):
        raise Misfit(f"{quote(cell)} has no keys", 'Write it like rarity = "rare", number = 7.')
    return table
