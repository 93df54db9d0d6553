"""Reading a deck list line by line. A line is a card, something that is surely not one, or a fault."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Final

from supertrooper.cards import limits
from supertrooper.cards.card import Card
from supertrooper.cards.faults import DeckError, Fault, either, printable, quote
from supertrooper.cards.lists import phrases
from supertrooper.cards.names import Names, fold

_ONE_A_LINE: Final = 'Write one card on a line, like "3 Reef Diver".'
_MAX_FAULTS: Final = 100  # each looks for the nearest names in the whole pool


def set_files(text: str) -> list[tuple[int, str]]:
    """The set files that a list names, with their lines."""
    lines = ((at, line) for at, line in enumerate(text.split("\n"), 1) if len(line) <= limits.MAX_DECK_LINE)
    return [(at, found[1]) for at, line in lines if (found := phrases.SET_FILE.fullmatch(phrases.bare(line)))]


class ListReader:
    """Reads one list into `counts` and `title`, or raises DeckError."""

    def __init__(self, names: Names, file: str) -> None:
        self.counts: Counter[str] = Counter()
        self.title = ""
        self._names, self._file = names, file
        self._faults: list[Fault] = []
        self._line: int | None = None
        self._started = False  # whether a card has been listed
        self._preamble: list[tuple[int | None, str]] = []  # unknown lines above the first card: a title, or slips
        self._set_apart = 0  # how many of those a blank line, a rule or a heading sets apart from the cards
        self._uncounted = False  # whether a card was listed with no count
        self._totals: list[tuple[int | None, int, int]] = []

    def read(self, text: str) -> None:
        """Read the whole of `text`."""
        lines = text.split("\n")
        if re.match(r'\s*\{\s*"', text):
            self._json(text)
        elif long := next((at for at, line in enumerate(lines, 1) if len(line) > limits.MAX_DECK_LINE), None):
            self._line = long
            self._fault(f"the line is longer than {limits.MAX_DECK_LINE} characters", _ONE_A_LINE)
        else:
            self._lines(lines)
        self._settle_preamble()
        self._check_totals()
        if not self._faults and not self.counts:
            self._line = None
            self._fault("it lists no cards", _ONE_A_LINE)
        if self._faults:
            raise DeckError(sorted(self._faults, key=lambda fault: fault.line or 0))

    def _fault(self, cause: str, suggestion: str) -> None:
        self._faults.append(Fault(file=self._file, line=self._line, cause=cause, suggestion=suggestion))
        if len(self._faults) == _MAX_FAULTS:
            cause = f"the check stopped at {_MAX_FAULTS} faults"
            raise DeckError([*self._faults, Fault(file=self._file, cause=cause, suggestion="Is it a deck list?")])

    def _add(self, count: int | None, name: str) -> None:
        self._started = True
        self._uncounted |= count is None
        cards = self._names.matches(name)
        copies = 1 if count is None else count
        if len(cards) != 1:
            self._fault(*self._names.explain(name))
        elif self.counts.total() + copies > limits.MAX_DECK_CARDS:
            self._fault(f"this takes the deck past the limit of {limits.MAX_DECK_CARDS} cards", "Check the counts.")
        elif copies:
            self.counts[cards[0].id] += copies

    def _json(self, text: str) -> None:
        try:
            document = json.loads(text)
        except (ValueError, RecursionError):
            document = {}
        cards = document.get("cards")
        if not isinstance(cards, dict) or not all(type(count) is int and count >= 0 for count in cards.values()):
            self._fault('it is not JSON whose "cards" maps ids to counts', _ONE_A_LINE)
            return
        self.title = _as_title(str(document.get("name", "")))
        for name, count in cards.items():
            self._add(count, name)

    def _lines(self, lines: list[str]) -> None:
        for self._line, line in enumerate(lines, 1):
            if not re.match(r'\s*"?(#\s*\w|//)', line) and (header := phrases.header(line)):
                self._set_apart = len(self._preamble)
                self._table(lines, self._line, *header)
                return
            self._free(line)

    def _free(self, line: str) -> None:
        """Read a line that belongs to no table."""
        text = phrases.bare(line)
        if bullet := phrases.BULLET.match(text):
            text = text[bullet.end() :]
        if comment := phrases.COMMENT.search(text):
            mark = comment[0].strip()
            in_name = comment.start() and any(
                mark in each for _, name in self._readings(text) for c in self._cards(name) for each in c.name.values()
            )
            text = text if in_name else phrases.bare(text[: comment.start()])
        if not any(map(str.isalnum, text)) and not self._cards(text):
            self._set_apart = len(self._preamble)
            return
        found = {(count, self._cards(name)[0].id): name for count, name in self._readings(text) if self._cards(name)}
        marked = phrases.MARKED_HEADING.fullmatch(text)
        if found and not (marked and phrases.is_heading(text)):
            if len({(1 if count is None else count, card) for count, card in found}) > 1:
                ways = either([f"{1 if count is None else count}x {card}" for count, card in found])
                self._fault(f"{quote(text)} can be read in more than one way", f"Write {ways}.")
            elif marked and all(count is None for count, _ in found):
                self._fault(f"{quote(text)} could be a heading or a card", "Put a count before it, or a #.")
            else:
                (count, _), name = next(iter(found.items()))
                self._add(count, name)
        elif not self._not_a_card(text):
            self._unknown(text)

    def _cards(self, name: str) -> list[Card]:
        return self._names.matches(name)

    def _readings(self, text: str) -> Iterator[tuple[int | None, str]]:
        """Every way to read `text` as a name with or without a count, the likeliest first."""
        for delimiter in phrases.DELIMITERS:
            if delimiter in text:
                row = [cell for cell in phrases.cells(text, delimiter) if cell]
                counts = [count for cell in row if (count := phrases.count_in(cell)) is not None]
                rest = [cell for cell in row if phrases.count_in(cell) is None]
                rest = [cell for cell in rest if self._cards(cell) or not phrases.is_heading(cell)]
                # With no header to say what the columns are, any other cell might be a second card.
                if len(counts) <= 1 and len({tuple(c.id for c in self._cards(cell)) or cell for cell in rest}) == 1:
                    yield (counts[0] if counts else None), rest[0]
        yield from phrases.counted(text)
        yield None, text

    def _not_a_card(self, text: str) -> bool:
        """Take in `text` if it is a title, a heading, a total or the like."""
        words, numbers = fold(re.sub(r"\d", "", text)), re.findall(r"\d{1,9}", text)
        counted = re.match(r"\d", text) or re.search(r"\s[x×]\d+:?$", text)
        if words in phrases.NOT_PLAYED:
            self._fault("a deck has no sideboard", "Take those cards out, or put a # before each.")
        elif words.removesuffix("cards").removesuffix("karet") in phrases.TOTALS | {""} and words and len(numbers) == 1:
            self._totals.append((self._line, int(numbers[0]), self.counts.total()))
        elif phrases.SET_FILE.fullmatch(text) or re.fullmatch(r"sep=.?", text):
            pass
        elif title := phrases.TITLE.fullmatch(text):
            self.title = _as_title(title[1])
        elif phrases.is_heading(text) and not (counted and not words.endswith(("s", "gear"))):
            self._set_apart = len(self._preamble)
        elif phrases.MARKED_HEADING.fullmatch(text) and not counted:
            self._set_apart = len(self._preamble)
        else:
            return False
        return True

    def _unknown(self, text: str) -> None:
        count, name = next(self._readings(text))
        if re.match(r"\d+[.)]\s", text):
            self._fault(f"the number in {quote(text)} could be a count or a position", _ONE_A_LINE)
        elif re.search(r"(^|[\s,;])[x×]?(-\d+|\d+[.,]\d*[1-9]\d*)[x×]?($|[\s,;])", text) and self._near(text):
            self._fault(f"the count in {quote(text)} is not a whole number of cards", _ONE_A_LINE)
        elif not self._started and (count is None or count > limits.MAX_DECK_CARDS or _may_be_a_title(text)):
            self._preamble.append((self._line, text))
        elif count is None and sum(text.count(each) for each in phrases.DELIMITERS) > 1:
            self._fault(f"the columns of {quote(text)} are not known", 'Add a header row with "count" and "name".')
        else:
            self._add(count, name)

    def _near(self, text: str) -> bool:
        return bool(self._names.near(re.sub(r"\d", "", text), cutoff=0.8))

    def _settle_preamble(self) -> None:
        """The first lines are a title, unless they could as well be misspelt cards."""
        for at, (self._line, text) in enumerate(self._preamble):
            count, name = next(self._readings(text))
            among_cards = at >= self._set_apart
            like_the_cards = self._uncounted if count is None else count <= limits.MAX_DECK_CARDS
            if (among_cards and like_the_cards) or not self._started or at > 10 or self._near(text):
                cause, suggestion = self._names.explain(name)
                self._fault(cause, f'{suggestion} If it is the title, put "title:" before it.')
            else:
                self.title = self.title or _as_title(text)

    def _check_totals(self) -> None:
        if self._faults:
            return
        listed, before = self.counts.total(), 0
        for self._line, stated, so_far in self._totals:
            if stated not in (listed, so_far, so_far - before):
                self._fault(f"this says {stated} cards, but {listed} are listed", "Correct the list, or this line.")
            before = so_far

    def _table(self, lines: list[str], start: int, delimiter: str, columns: list[str]) -> None:
        """Read the rows below a spreadsheet's header, which is line `start`."""
        named = [at for at, column in enumerate(columns) if column in phrases.NAME_COLUMNS]
        counting = [at for at, column in enumerate(columns) if column in phrases.COUNT_COLUMNS]
        if len(counting) > 1:
            self._fault("more than one column could be the count", "Keep one.")
            return
        rows = csv.reader((f"{line}\n" for line in lines[start:]), delimiter=delimiter, skipinitialspace=True)
        end = start
        try:
            for raw in rows:
                self._line, end = end + 1, start + rows.line_num
                if any(cell.count(delimiter) and "\n" in cell for cell in raw) and _open_quote(
                    lines[self._line - 1 : end]
                ):
                    raise csv.Error
                row = [cell.strip() for cell in raw] + [""] * (len(columns) - len(raw))
                if not counting and any(phrases.count_in(row[at]) is not None for at in {*range(len(row))} - {*named}):
                    self._line = start
                    self._fault("no column is called the count", 'Call it "count", or add one.')
                    return
                if [fold(cell) for cell in row] != columns:
                    self._row(
                        row, [row[at] for at in named if row[at]], row[counting[0]] if counting else None, columns
                    )
        except csv.Error:
            self._fault("a quote that opens here is never closed", 'Close it with a ", or take it out.')

    def _row(self, row: list[str], names: list[str], count: str | None, columns: list[str]) -> None:
        filled = [cell for cell in row if cell]
        known = [name for name in names if self._cards(name)]
        number = phrases.count_in(count) if count else None
        if not any(map(str.isalnum, "".join(filled))) or phrases.COMMENT.match(filled[0]):
            return
        if not known and (len(filled) == 1 or fold(filled[0]) in phrases.TOTALS) and filled != [count]:
            self._started |= bool(names) and not phrases.is_heading(names[0])
            self._free(filled[0] if len(filled) == 1 else f"{filled[0]} {count}")
        elif not known and number is None and len(filled) == 1:
            self._free(filled[0])
        elif any(row[len(columns) :]):
            self._fault("the row has more cells than the header", "Put quotes around a name with a comma in it.")
        elif not names:
            self._fault("the row names no card", 'Fill in the name. If it is the sum, write "Total" there.')
        elif count is not None and number is None:
            cause = f"{quote(count)} is not a count" if count else f"{quote(names[0])} has no count"
            self._fault(cause, "Write a whole number, or 0 to leave the card out.")
        elif not known and fold(names[0]) in phrases.TOTALS:
            self._free(f"{names[0]} {count}")
        elif known and not set.intersection(*({card.id for card in self._cards(name)} for name in known)):
            self._fault(f"the row names different cards, {quote(known[0])} and {quote(known[-1])}", "Keep one.")
        else:
            self._add(1 if number is None else number, min(known, key=lambda n: len(self._cards(n)), default=names[0]))


def _open_quote(lines: list[str]) -> bool:
    return sum(line.count('"') for line in lines) % 2 == 1


def _may_be_a_title(text: str) -> bool:
    """Whether the number in `text` could be part of a title, as in "Sea wolves 2"."""
    return not re.match(r"[x×]?\d", text) and not re.search(r"\s[x×]\s?\d+$|[\t;,|]\s*\d+$", text)


def _as_title(text: str) -> str:
    return printable(" ".join(text.split()))[: limits.MAX_NAME]
