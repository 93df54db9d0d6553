"""What has been read of one deck list so far: its cards, its title and its faults."""

from collections import Counter
from functools import cache
from typing import Final

from supertrooper.cards import limits
from supertrooper.cards.faults import DeckError, Fault
from supertrooper.cards.lookup import Names
from supertrooper.harmless import spelled_out

ONE_A_LINE: Final = 'Write one card on a line, like "3 Reef Diver".'
_MAX_FAULTS: Final = 100
_MAX_GUESSES: Final = 30  # each compares a name with the whole pool, perhaps on a server


class Listing:
    """`line` is the one being read, and `started` says whether any line has been taken for a card."""

    def __init__(self, names: Names, file: str) -> None:
        self.names, self.file = names, file
        self.matches = cache(names.matches)  # a line is tried in several ways, and lines repeat their cells
        self.counts: Counter[str] = Counter()
        self.title = ""
        self.faults: list[Fault] = []
        self.line: int | None = None
        self.started = False

    def add(self, count: int, name: str) -> None:
        """Add so many of the card called `name`, or note why not."""
        self.started = True
        cards = self.matches(name)
        if len(cards) != 1:
            self.fault(*self.explain(name))
        elif self.counts.total() + count > limits.MAX_DECK_CARDS:
            self.fault(f"this takes the deck past the limit of {limits.MAX_DECK_CARDS} cards", "Check the counts.")
        elif count:
            self.counts[cards[0].id] += count

    def explain(self, name: str) -> tuple[str, str]:
        """The cause and the suggestion for a name that isn't exactly one card's."""
        return self.names.explain(name, guess=len(self.faults) < _MAX_GUESSES)

    def entitle(self, text: str) -> None:
        """Make `text` the title."""
        self.title = spelled_out(" ".join(text.split()))[: limits.MAX_NAME].strip()

    def fault(self, cause: str, suggestion: str) -> None:
        """Note a fault of the line being read."""
        self.faults.append(Fault(file=self.file, line=self.line, cause=cause, suggestion=suggestion))
        if len(self.faults) == _MAX_FAULTS:
            cause = f"the check stopped at {_MAX_FAULTS} faults"
            raise DeckError([*self.faults, Fault(file=self.file, cause=cause, suggestion="Is it a deck list?")])
