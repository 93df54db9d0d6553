"""A spreadsheet's rows, under a header that says what the columns are."""

import csv
from collections.abc import Iterator

from supertrooper.cards import limits
from supertrooper.cards.decks.lists import phrases
from supertrooper.cards.decks.lists.listing import Listing
from supertrooper.cards.decks.lists.typed import TypedLines
from supertrooper.cards.faults import quote
from supertrooper.cards.lookup import fold


class Sheet:
    """Reads rows into `listing`. Those that hold no card, such as headings and totals, go to `typed`."""

    def __init__(self, listing: Listing, typed: TypedLines, delimiter: str, columns: list[str]) -> None:
        self._listing, self._typed, self._delimiter, self._columns = listing, typed, delimiter, columns
        self._named = [at for at, column in enumerate(columns) if column in phrases.NAME_COLUMNS]
        self._counting = [at for at, column in enumerate(columns) if column in phrases.COUNT_COLUMNS]

    def read(self, lines: list[str], header: int) -> None:
        """Read the lines below line number `header`."""
        if len(self._columns) > limits.MAX_DECK_COLUMNS:
            self._listing.fault(f"there are more than {limits.MAX_DECK_COLUMNS} columns", "Take some out.")
            return
        if len(self._counting) > 1:
            self._listing.fault("more than one column could be the count", "Keep one.")
            return
        for row in self._rows(lines, header):
            others = [cell for at, cell in enumerate(row) if at not in self._named]
            if not self._counting and any(phrases.count_in(cell) is not None for cell in others):
                self._listing.line = header
                self._listing.fault("no column is called the count", 'Call it "count", or add one.')
                return
            if [fold(cell) for cell in row] != self._columns:
                self._row(row)

    def _rows(self, lines: list[str], header: int) -> Iterator[list[str]]:
        rows = csv.reader((f"{line}\n" for line in lines[header:]), delimiter=self._delimiter, skipinitialspace=True)
        end = header
        while end < len(lines):
            start = end
            self._listing.line = start + 1
            try:
                row = [cell.strip() for cell in next(rows)]
            except csv.Error:  # a cell too long for the csv module: only an unclosed quote makes one
                row = None
            end = header + rows.line_num
            # A cell may span lines, so a stray quote would swallow the cards below it.
            if row is None or (end - start > 1 and self._holds_rows(row)):
                self._listing.fault("a quote that opens here is not closed", 'Close it with a ", or take it out.')
                return
            yield row + [""] * (len(self._columns) - len(row))

    def _holds_rows(self, row: list[str]) -> bool:
        lines = [line for cell in row for line in cell.split("\n")[1:] if self._delimiter in line]
        return any(self._listing.matches(cell) for line in lines for cell in line.split(self._delimiter))

    def _row(self, row: list[str]) -> None:
        listing, cards = self._listing, self._listing.matches
        filled = [cell for cell in row if cell]
        names = [row[at] for at in self._named if row[at]]
        known = [name for name in names if cards(name)]
        count = row[self._counting[0]] if self._counting else "1"
        number = phrases.count_in(count)
        if not (known or any(map(str.isalnum, "".join(filled)))) or phrases.COMMENT.match(self._delimiter.join(filled)):
            return
        if not known and (total := next((cell for cell in filled if fold(cell) in phrases.TOTALS), None)):
            self._typed.read(f"{total} {count}" if number is not None and self._counting else "")
        elif not known and len(filled) == 1 and phrases.count_in(filled[0]) is None:
            listing.started = True  # below the header it is too late for a title
            self._typed.read(filled[0])
        elif any(row[len(self._columns) :]):
            listing.fault("the row has more cells than the header", "Put quotes around a name with a comma in it.")
        elif not names:
            listing.fault("the row names no card", 'Fill in the name. If it is the sum, write "Total" there.')
        elif number is None:
            cause = f"{quote(count)} is not a count" if count else f"{quote(names[0])} has no count"
            listing.fault(cause, "Write a whole number, or 0 to leave the card out.")
        elif known and not set.intersection(*({card.id for card in cards(name)} for name in known)):
            listing.fault(f"the row names different cards, {quote(known[0])} and {quote(known[-1])}", "Keep one.")
        else:
            listing.add(number, min(known, key=lambda name: len(cards(name)), default=names[-1]))
