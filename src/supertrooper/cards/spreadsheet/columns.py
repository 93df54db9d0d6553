"""The columns of a sheet of cards, and what their headers may be called in English and Czech."""

import re
from typing import Final, NamedTuple

from supertrooper.cards.lookup import fold
from supertrooper.cards.words import Lang

MAX_COLUMNS: Final = 200

# For each key, the English and the Czech header that are written, and then others that are understood.
_HEADERS: Final = {
    "id": ("id|card id", "id|id karty"),
    "name": ("name|card|card name|title", "název|jméno|karta|název karty"),
    "type": ("type|card type", "typ|typ karty|druh"),
    "affiliation": ("affiliation|faction", "příslušnost|frakce"),
    "tags": ("tags|tag", "štítky|štítek"),
    "actions": ("actions", "akce"),
    "fight": ("fight", "zápas"),
    "shoot": ("shoot", "střelba"),
    "defence": ("defence|defense", "obrana"),
    "value": ("value", "hodnota"),
    "keywords": ("keywords|keyword", "klíčová slova|klíčové slovo"),
    "slot": ("slot", "druh vercajku"),
    "host": ("host", "nositel"),
    "ability": ("ability|abilities", "schopnost|schopnosti"),
    "flavour": ("flavour|flavor|flavour text|flavor text", "příběh"),
    "note": ("note|designer's note", "poznámka|poznámka autora"),
    "author": ("author", "autor"),
    "art": ("art|picture|image", "obrázek"),
    "meta": ("meta", "meta"),
    "exact": ("exact", "přesně"),
    "set": ("set data", "údaje sady"),
}
KEYS: Final = tuple(_HEADERS)
"""A card's keys; "exact", for those that no plain cell could hold; and "set", for what the set declares."""

TRANSLATED: Final = ("name", "flavour", "note")
NUMBERS: Final = ("actions", "fight", "shoot", "defence", "value")

_LANGUAGES: Final[dict[Lang, tuple[str, ...]]] = {
    "en": ("en", "english", "anglicky"),
    "cs": ("cs", "cz", "czech", "cesky"),
}


class Column(NamedTuple):
    """What a column holds: a key, and for text in two languages, which of them."""

    key: str
    lang: Lang | None = None


def _known_headers() -> dict[str, Column]:
    known = {}
    for key, spellings in _HEADERS.items():
        for lang, words in zip(_LANGUAGES, spellings, strict=True):
            for word in map(fold, words.split("|")):
                known[word] = Column(key, lang if key in TRANSLATED else None)  # a Czech header is over Czech text
                for named, marks in _LANGUAGES.items() if key in TRANSLATED else ():
                    known |= {spelling: Column(key, named) for mark in marks for spelling in (word + mark, mark + word)}
    return known


_KNOWN: Final = _known_headers()


def column_of(header: str) -> Column | None:
    """What a header stands for, in any letter case and with or without diacritics. Abilities may be numbered."""
    folded = fold(header[:100])
    unnumbered = _KNOWN.get(re.sub(r"\d+$", "", folded))
    return unnumbered if unnumbered == Column("ability") else _KNOWN.get(folded)


def header_of(column: Column, lang: Lang) -> str:
    """The header that is written for a column."""
    word = _HEADERS[column.key][lang == "cs"].partition("|")[0]
    return word if column.lang in (None, lang) else f"{word} ({column.lang})"


def letters(index: int) -> str:
    """A column's name in a spreadsheet: A for 0, and AA for 26."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
