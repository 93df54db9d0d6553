"""The stated limits of set files and deck lists. Later versions may raise them, and never lower them."""

from typing import Final

MAX_SET_BYTES: Final = 4_000_000
MAX_CARDS: Final = 10_000
MAX_ABILITIES: Final = 10

MAX_LIST: Final = 32
"""Entries in any other list."""

MAX_ENTRIES: Final = 1000
"""Tags, affiliations, or entries in one table or list of `meta`."""

MAX_DEPTH: Final = 12
"""Tables inside one another. The file, a card and an ability are the first three."""

MAX_PARTS: Final = 200
"""Tables in one card."""

MAX_NUMBER: Final = 999
MAX_COUNT: Final = 20
"""Cards that one target, choice or search names."""

MAX_ID: Final = 64
MAX_NAME: Final = 80
MAX_TEXT: Final = 1000

MAX_DECK_BYTES: Final = 256_000
MAX_DECK_CARDS: Final = 1000
MAX_DECK_LINES: Final = 3000
MAX_DECK_LINE: Final = 2000
MAX_DECK_SETS: Final = 32
MAX_DECK_COLUMNS: Final = 100
MAX_DECK_HEADINGS: Final = 50
"""Headings in the author's own words, each of which is compared with every card's name."""

MAX_FAULTS: Final = 500
"""A check stops after so many."""
