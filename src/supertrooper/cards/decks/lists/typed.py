"""Lines as people type them. Each is a card, something that is surely not one, or a fault."""

import re
from collections.abc import Iterator
from typing import Final

from supertrooper.cards import limits
from supertrooper.cards.decks.lists import phrases
from supertrooper.cards.decks.lists.listing import ONE_A_LINE, Listing
from supertrooper.cards.faults import either, quote
from supertrooper.cards.lookup import fold

_MAX_PREAMBLE: Final = 10
_OF_A_DECK: Final = re.compile(r"\b(deck(list)?|bal[ií][cč]ek)$|^bal[ií][cč]ek\b", re.I)
_ODD_COUNT: Final = re.compile(r"(^|[\s,;])[x×]?(-\d+|\d+[.,]0*[1-9]\d*)[x×]?($|[\s,;])")


class TypedLines:
    """Reads lines into `listing`; `finish` then judges those that only the whole list explains."""

    def __init__(self, listing: Listing) -> None:
        self._listing, self._cards = listing, listing.matches
        self._preamble: list[tuple[int | None, str]] = []  # unknown lines above the first card: a title, or slips
        self._set_apart = 0  # how many of those have a gap between them and the cards
        self._comparisons = 0
        self._styles: set[str] = set()  # how the lines that were cards gave their counts
        self._totals: list[tuple[int | None, int, int]] = []  # the line, what it says, and the cards above it

    def read(self, line: str) -> None:
        """Read one line."""
        text = self._without_remarks(line)
        found = {(count, cards[0].id): name for count, name in self._readings(text) if (cards := self._cards(name))}
        marked = phrases.MARKED_HEADING.fullmatch(text)
        if not found and not any(map(str.isalnum, text)):
            self.gap()
        elif not found or (marked and phrases.is_heading(text)):
            if not self._aside(text):
                self._unknown(text)
        elif len(ways := {f"{1 if count is None else count} {card}" for count, card in found}) > 1:
            self._listing.fault(f"{quote(text)} can be read in more than one way", f"Write {either(sorted(ways))}.")
        elif marked and all(count is None for count, _ in found):
            self._listing.fault(f"{quote(text)} could be a heading or a card", "Put a count before it, or a #.")
        else:
            (count, _), name = next(iter(found.items()))
            self._styles.add(_style(text, count))
            self._listing.add(1 if count is None else count, name)

    def gap(self) -> None:
        """Note a blank line, a rule or a heading, which sets a title apart from the cards."""
        if not self._listing.started:
            self._set_apart = len(self._preamble)

    def finish(self) -> None:
        """Take the first lines for a title, unless they could as well be misspelt cards, and check the totals."""
        listing = self._listing
        for at, (line, text) in enumerate(self._preamble):
            listing.line = line
            count, name = next(self._readings(text))
            adjoins = at >= self._set_apart
            like_the_cards = adjoins and _style(text, count) in self._styles and not _OF_A_DECK.search(text)
            names_a_card = at < _MAX_PREAMBLE and listing.names.within(text) and (adjoins or re.search(r"\d", text))
            if (
                like_the_cards
                or names_a_card
                or not listing.started
                or at >= _MAX_PREAMBLE
                or self._almost_a_card(text)
            ):
                cause, suggestion = listing.explain(name)
                listing.fault(cause, f'{suggestion} If it is the title, put "title:" before it.')
            elif not listing.title:
                listing.entitle(text)
        listed, before = listing.counts.total(), 0
        for line, stated, above in [] if listing.faults else self._totals:
            listing.line = line
            if stated not in (listed, above, above - before):
                listing.fault(f"this says {stated} cards, but {listed} are listed", "Correct the list, or this line.")
            before = above

    def _without_remarks(self, line: str) -> str:
        text = phrases.bare(line)
        if bullet := phrases.BULLET.match(text):
            text = text[bullet.end() :]
        comment = re.search(r"\s#\s", text) if phrases.TITLE.match(text) else phrases.COMMENT.search(text)
        if comment is None:
            return text
        cards = [card for _, name in self._readings(text) for card in self._cards(name)] if comment.start() else []
        in_name = any(comment[0].strip() in name for card in cards for name in card.name.values())
        return text if in_name else phrases.bare(text[: comment.start()])

    def _readings(self, text: str) -> Iterator[tuple[int | None, str]]:
        """Every way to read `text` as a name with or without a count, the likeliest first."""
        for delimiter in phrases.DELIMITERS:
            if 0 < text.count(delimiter) < limits.MAX_DECK_COLUMNS:
                yield from self._as_row(phrases.cells(text, delimiter))
        yield from phrases.counted(text)
        yield None, text

    def _as_row(self, row: list[str]) -> Iterator[tuple[int | None, str]]:
        """A count and a name, if the cells hold no more: with no header, any other cell might be a second card."""
        count: int | None = None
        names: dict[object, str] = {}
        for cell in filter(None, row):
            if (number := phrases.count_in(cell)) is not None:
                if count is not None:
                    return
                count = number
            elif (cards := self._cards(cell)) or not phrases.is_heading(cell):
                names.setdefault(tuple(card.id for card in cards) or cell, cell)
                if len(names) > 1:
                    return
        for name in names.values():
            yield count, name

    def _aside(self, text: str) -> bool:
        """Take in `text` if it is a title, a heading, a total or the like."""
        listing = self._listing
        words, numbers = fold(re.sub(r"\d", "", text)), re.findall(r"\d{1,9}", text)
        if words in phrases.NOT_PLAYED:
            listing.fault("a deck has no sideboard", "Take those cards out, or put a # before each.")
        elif words in phrases.TOTALS and len(numbers) == 1:
            self._totals.append((listing.line, int(numbers[0]), listing.counts.total()))
        elif title := phrases.TITLE.fullmatch(text):
            listing.entitle(title[1])
        elif self._is_heading(text, words):
            self.gap()
        else:
            return bool(phrases.SET_FILE.fullmatch(text) or re.fullmatch("sep=.?", text))
        return True

    def _is_heading(self, text: str, words: str) -> bool:
        if re.search(r"^\d|\s[x×]\d+:?$", text):
            return phrases.is_heading(text) and words.endswith(("s", "gear"))  # "20 warriors", but not "3 Warrior"
        return phrases.is_heading(text) or bool(
            phrases.MARKED_HEADING.fullmatch(text) and not self._almost_a_card(text)
        )

    def _unknown(self, text: str) -> None:
        listing = self._listing
        count, name = next(self._readings(text))
        if re.match(r"\d+[.)]\s", text):
            listing.fault(f"the number in {quote(text)} could be a count or a position", ONE_A_LINE)
        elif _ODD_COUNT.search(text) and self._almost_a_card(text):
            listing.fault(f"the count in {quote(text)} is not a whole number of cards", ONE_A_LINE)
        elif not listing.started and _style(text, count) != "counted":
            self._preamble.append((listing.line, text))
        elif count is None and sum(map(text.count, phrases.DELIMITERS)) > 1:
            listing.fault(f"the columns of {quote(text)} are not known", 'Add a header row with "count" and "name".')
        else:
            cause, suggestion = listing.explain(name)
            listing.started = True
            listing.fault(cause, suggestion if count else f"{suggestion} If it is a heading, end it with a colon.")

    def _almost_a_card(self, text: str) -> bool:
        """Whether `text`, or a cell of it, is very like a card's name."""
        parts = re.findall(f"[^{phrases.DELIMITERS}]+", re.sub(r"\d", "", text))[:8]
        self._comparisons += len(parts)
        if self._comparisons > 2 * limits.MAX_DECK_HEADINGS:
            return True  # too many to tell, and a fault is safer than a dropped card
        return any(self._listing.names.near(part, cutoff=0.82) for part in parts)


def _style(text: str, count: int | None) -> str:
    """How a line gives its count. Only a "counted" one can't be a title, as "Wolves" and "Wolves 2" can."""
    if count is None or count > limits.MAX_DECK_CARDS:
        return "name alone"
    return "counted" if re.search(r"^[x×]?\d|\s[x×]\s?\d+$|[\t;,|]\s*\d+$", text) else "number last"
