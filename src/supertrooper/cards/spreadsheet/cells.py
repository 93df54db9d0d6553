"""What one cell can say: a number, words of the game, text, or a part of the card language."""

import re
import unicodedata
from typing import Any, Final

from supertrooper.cards.faults import CardError, quote
from supertrooper.cards.format import toml
from supertrooper.cards.format.reading import Misfit
from supertrooper.harmless import from_cell

_ERROR: Final = re.compile(r"#(?:[A-ZÁ-Ž_/0]+[!?]|N/A|NENÍ_K_DISPOZICI|#{2,})|(?:Err|Chyba):\d+")
# Three decimals are left out: "1,000" could be a thousand.
_NUMBER: Final = re.compile(r"[+-]?\d{1,9}(?:[.,]\d{1,2})?(?:e[+-]?\d{1,2})?", re.I)
_PLAIN_QUOTES: Final = str.maketrans("„“”\xa0", '""" ')


def text_in(cell: str) -> str:
    """The cell without the spaces around it, and without the apostrophe that kept it from being a formula."""
    return from_cell(cell.strip())


def is_error(text: str) -> bool:
    """Whether it is what a spreadsheet shows in place of a value, such as "#REF!"."""
    return _ERROR.fullmatch(text) is not None


def is_dash(text: str) -> bool:
    """Whether it is the dash that people put where there is nothing."""
    return text in ("-", "–", "—")


def number_in(text: str) -> int:
    """A whole number, however a spreadsheet shows it. Raises Misfit."""
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").removeprefix("'")
    if not _NUMBER.fullmatch(plain) or not (number := float(plain.replace(",", "."))).is_integer():
        raise Misfit(f"{quote(text)} is not a whole number", "Write one such as 2 or -1.")
    return int(number)


def words_in(text: str) -> list[str]:
    """The entries of a list."""
    return [word.strip() for word in re.split("[,;\n]", text) if word.strip()]


def part_in(text: str) -> Any:
    """A value of the card language: as in a set file, or the keys of a table with commas or on lines. Raises Misfit."""
    for source in (text, text.translate(_PLAIN_QUOTES)):  # spreadsheets curl the quotes that people type
        for template in ("part = {}", "part = {{ {} }}", "[part]\n{}"):
            try:
                document = toml.parse(template.format(source), "")[0]
            except CardError:
                continue
            if document.keys() == {"part"}:
                return document["part"]
    example = 'when = "played", do = { draw = 1 }'
    raise Misfit(f"{quote(text)} is not in the card language", f"Write it like {example}; prose goes under note.")
