"""Telling which kind of list a text is, and reading it whole."""

import json
import re

from supertrooper.cards import limits
from supertrooper.cards.decks.lists import phrases
from supertrooper.cards.decks.lists.listing import ONE_A_LINE, Listing
from supertrooper.cards.decks.lists.sheet import Sheet
from supertrooper.cards.decks.lists.typed import TypedLines
from supertrooper.cards.faults import DeckError
from supertrooper.cards.lookup import Names, fold


def set_files(text: str) -> list[tuple[int, str]]:
    """The set files that a list names, with their lines."""
    lines = ((at, line) for at, line in enumerate(text.split("\n"), 1) if len(line) <= limits.MAX_DECK_LINE)
    return [(at, found[1]) for at, line in lines if (found := phrases.SET_FILE.fullmatch(phrases.bare(line)))]


def read_list(text: str, names: Names, file: str) -> Listing:
    """Read the whole of `text`, or raise DeckError."""
    listing = Listing(names, file)
    lines = text.rstrip().split("\n")
    if re.match(r'\s*\{\s*"', text):
        _read_json(text, listing)
    elif len(lines) > limits.MAX_DECK_LINES:
        listing.fault(f"it has more than {limits.MAX_DECK_LINES} lines", "Check that it is the right file.")
    elif long := next((at for at, line in enumerate(lines, 1) if len(line) > limits.MAX_DECK_LINE), None):
        listing.line = long
        listing.fault(f"the line is longer than {limits.MAX_DECK_LINE} characters", ONE_A_LINE)
    else:
        _read_lines(lines, listing)
    if not listing.faults and not listing.counts:
        listing.line = None
        listing.fault("it lists no cards", ONE_A_LINE)
    if listing.faults:
        raise DeckError(sorted(listing.faults, key=lambda fault: fault.line or 0))
    return listing


def _read_lines(lines: list[str], listing: Listing) -> None:
    typed = TypedLines(listing)
    for at, line in enumerate(lines, 1):
        listing.line = at
        if (header := phrases.header(line)) and not _names_a_card(line, header[0], listing.names):
            typed.gap()
            Sheet(listing, typed, *header).read(lines, at)
            break
        typed.read(line)
    typed.finish()


def _names_a_card(line: str, delimiter: str, names: Names) -> bool:
    """Whether what looks like a header is a card's line, as "3 Reef Diver, card" is."""
    cells = phrases.cells(line, delimiter)
    return any(any(phrases.counted(cell)) and names.within(cell) for cell in cells) or (
        phrases.COUNT_COLUMNS.isdisjoint(map(fold, cells)) and any(map(names.matches, cells))
    )


def _read_json(text: str, listing: Listing) -> None:
    """Read what `deck show --json` prints."""
    try:
        document = json.loads(text, object_pairs_hook=tuple)  # as pairs, so that a repeated key drops no card
    except ValueError, RecursionError:
        document = ()
    found = [value for key, value in document if key == "cards"]
    if len(found) != 1 or type(found[0]) is not tuple or any(type(n) is not int or n < 0 for _, n in found[0]):
        listing.fault('it is not JSON whose "cards" maps ids to counts', ONE_A_LINE)
        return
    if isinstance(title := dict(document).get("name"), str):
        listing.entitle(title)
    for name, count in found[0]:
        listing.add(count, name[: limits.MAX_DECK_LINE])
