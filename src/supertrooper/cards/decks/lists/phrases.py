"""What a line or a cell of a deck list can say, in English or Czech. Word lists are in folded spelling."""

import csv
import re
from collections.abc import Iterator
from typing import Final

from supertrooper.cards.faults import unaccented
from supertrooper.cards.lookup import fold
from supertrooper.cards.words import AFFILIATIONS

DELIMITERS: Final = "\t;,|"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


HEADINGS: Final = frozenset(AFFILIATIONS) | _words("""
    warrior warriors gear gears equipment weapons circumstance circumstances event events surprise surprises
    incantation incantations enchantment enchantments spell spells building buildings zone zones warzone warzones
    animal animals creatures units support misc other others unaffiliated neutral cards deck main maindeck decklist
    bojovnik bojovnici vercajk vercajky zbrane okolnost okolnosti udalost udalosti prekvapeni zaklinadlo zaklinadla
    ocarovani kouzlo kouzla stavba stavby zona zony valecnazona valecnezony zvire zvirata ostatni bezprislusnosti
    karty balicek
""")
NOT_PLAYED: Final = _words("sideboard side sidedeck maybeboard maybe zaloha")
TOTALS: Final = _words("total totalcards grandtotal sum cards celkem celkemkaret soucet karet")
NAME_COLUMNS: Final = _words("""
    name card cards cardname id cardid item title nameen namecs englishname czechname
    nazev jmeno karta karty nazevkarty jmenokarty
""")
COUNT_COLUMNS: Final = _words("""
    count qty quantity copies amount pcs cardcount numberofcopies howmany
    pocet ks kusu kusy pocetkusu pocetks pocetkaret mnozstvi kopie kopii
""")

_COLUMNS: Final = NAME_COLUMNS | COUNT_COLUMNS
_ANY_NAME_COLUMN: Final = re.compile("|".join(NAME_COLUMNS))

TITLE: Final = re.compile(r"(?:title|name|deck|deck name|n[aá]zev|bal[ií][cč]ek)\s*[:=][\s,;]*(\S.*)", re.I)
SET_FILE: Final = re.compile(r"(?:cards|sets?|karty|sada)\s*[:=][\s,;\"']*([^\s,;].*\.toml)[\"']?(?:\s+#.*)?", re.I)
_CELL_ERROR: Final = r"[A-ZÁ-Ž_/0]+[!?]|N/A|NENÍ_K_DISPOZICI|#*(?:[,;\t]\S)"  # "#DIV/0!" is no comment
COMMENT: Final = re.compile(rf"(?:^|\s)(?:#(?!{_CELL_ERROR})|//)|(?<=\w)#\s")
MARKED_HEADING: Final = re.compile(r"\[.*\]|(?:==|--|\*\*).*|.*:")
BULLET: Final = re.compile(r"[-*•–]\s+")

_NUMBER: Final = r"(\d{1,9})(?:[.,]0+)?(?:e\+0+)?"
_TIMES: Final = r"(?:x|×|\*|ks|pcs)"
_COUNT: Final = re.compile(rf"{_TIMES}?\s*{_NUMBER}\s*{_TIMES}?", re.I)
_BEFORE: Final = [
    re.compile(pattern, re.I)
    for pattern in (rf"{_NUMBER}\s*{_TIMES}\s+(.+)", rf"[x×]?{_NUMBER}:?\s+(.+)", rf"{_NUMBER}[x×](\D.*)")
]
_AFTER: Final = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(.+?)(?:\s[x*]|\s?×)\s?{_NUMBER}",
        rf"(.+?)\s?[(\[][x×]?{_NUMBER}{_TIMES}?[)\]]",
        rf"(.+?)(?:\s?[:=]\s?|\s[-–]\s|\s){_NUMBER}\s?{_TIMES}?",
    )
]


def count_in(cell: str) -> int | None:
    """The count that `cell` is, as in "3", "3x" or "3.0"."""
    return int(found[1]) if (found := _COUNT.fullmatch(cell)) else None


def counted(text: str) -> Iterator[tuple[int, str]]:
    """Every way to read `text` as a count and a name, the likeliest first."""
    text = " ".join(text.split())
    for pattern in _BEFORE:
        if found := pattern.fullmatch(text):
            yield int(found[1]), found[2]
    for pattern in _AFTER:
        if found := pattern.fullmatch(text):
            yield int(found[2]), found[1]


def cells(line: str, delimiter: str) -> list[str]:
    """One line as a spreadsheet's row."""
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]


def bare(line: str) -> str:
    """`line` without the empty cells and the quotes that a spreadsheet puts around a lone cell."""
    # Each pass reverses the line and trims its start: a pattern anchored at the end would take quadratic time.
    for _ in range(2):
        line = re.sub(r'^(?:""[,;\t])+', "", line.strip()[::-1])
    line = line.strip(DELIMITERS + " ")
    return found[1].replace('""', '"').strip() if (found := re.fullmatch(r'"((?:[^"]|"")*)"', line)) else line


def header(line: str) -> tuple[str, list[str]] | None:
    """The delimiter and the folded column names, if `line` is a spreadsheet's header row."""
    if re.match(r'\s*"?(#\s*\w|//)', line) or TITLE.match(line) or not _ANY_NAME_COLUMN.search(fold(line)):
        return None
    for delimiter in DELIMITERS:
        if delimiter in line:
            row = cells(line, delimiter)
            columns = [fold(cell) for cell in row]
            named = sum(map(bool, row)) > 1 and not NAME_COLUMNS.isdisjoint(columns)
            if named and not any(count_in(cell) is not None or cell.endswith(":") for cell in row):
                return delimiter, columns
    return None


def is_heading(text: str) -> bool:
    """Whether `text` is a known name of a section, or the names of columns, perhaps with a count."""
    words = re.findall(r"[^\W\d_]+", unaccented(text))
    if (joined := "".join(words)) in HEADINGS or joined in NAME_COLUMNS or _COLUMNS.issuperset(words):
        return bool(words)
    return not HEADINGS.isdisjoint(words) and all(word in HEADINGS or word in ("and", "a", "karet") for word in words)
