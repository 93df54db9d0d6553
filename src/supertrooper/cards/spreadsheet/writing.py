"""A set as a sheet that reads back as the very same set."""

import csv
import io
from typing import Any

from supertrooper.cards.cardset import CardSet, set_to_document
from supertrooper.cards.spreadsheet import cells
from supertrooper.cards.spreadsheet.columns import KEYS, MAX_COLUMNS, TRANSLATED, Column, column_of, header_of
from supertrooper.cards.spreadsheet.toml_text import inline, pairs, plainly
from supertrooper.cards.words import Lang
from supertrooper.harmless import as_cell


def write_sheet(card_set: CardSet, lang: Lang = "en") -> str:
    """CSV with headers in `lang`. In Czech it has semicolons, as Czech spreadsheets expect."""
    document = set_to_document(card_set)
    cards = document.pop("card")
    own = [key for key in dict.fromkeys(key for card in cards for key in card.get("meta", ())) if _can_head(key)]
    own = own[: MAX_COLUMNS // 2]
    rows = [_row(card, card_set.id, own, lang) for card in cards] or [{}]
    declared = {id: plainly(each, card_set.id) for id, each in document.get("abilities", {}).items()}
    rows[0][header_of(Column("set"), lang)] = pairs(document | ({"abilities": declared} if declared else {}))

    headers = []
    for key in KEYS:
        if key == "ability":
            most = max((len(card.get("ability", ())) for card in cards), default=0)
            headers += [_ability_header(at, lang) for at in range(max(most, 2))]
        elif key in TRANSLATED:
            headers += [header_of(Column(key, each), lang) for each in (lang, "en" if lang == "cs" else "cs")]
        elif key != "exact" or any(header_of(Column(key), lang) in row for row in rows):
            headers += [*(own if key == "meta" else ()), header_of(Column(key), lang)]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if lang == "cs" else ",")
    writer.writerow(map(as_cell, headers))
    for row in rows:
        filled = [row.get(header, "") for header in headers]
        writer.writerow(as_cell(cell) if isinstance(cell, str) else cell for cell in filled)
    return text.getvalue()


def _ability_header(at: int, lang: Lang) -> str:
    return f"{header_of(Column('ability'), lang)} {at + 1}"


def _is_plain(value: Any) -> bool:
    """Whether it is text that a cell gives back unchanged."""
    return isinstance(value, str) and value == value.strip() != "" and not cells.is_error(value)


def _can_head(key: str) -> bool:
    return _is_plain(key) and column_of(key) is None


def _row(card: dict[str, Any], set_id: str, own: list[str], lang: Lang) -> dict[str, str | int]:
    """The cells of one card by header. `own` are the keys of `meta` that have columns."""
    row: dict[str, str | int] = {}
    exact = {}
    for key, value in card.items():
        header = header_of(Column(key), lang)
        if key == "ability":
            row |= {_ability_header(at, lang): pairs(plainly(each, set_id)) for at, each in enumerate(value)}
        elif key == "meta":
            apart = {name: each for name, each in value.items() if name in own and _is_plain(each)}
            row |= apart | {header: pairs({name: each for name, each in value.items() if name not in apart})}
        elif key == "host":
            row[header] = inline(plainly(value, set_id))
        elif key in TRANSLATED and all(map(_is_plain, value.values())):
            row |= {header_of(Column(key, each), lang): text for each, text in value.items()}
        elif isinstance(value, list):
            row[header] = ", ".join(value)
        elif isinstance(value, int) or _is_plain(value):
            row[header] = value
        else:
            exact[key] = value
    return row | ({header_of(Column("exact"), lang): pairs(exact)} if exact else {})
