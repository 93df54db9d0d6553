"""The one way in for card definitions: TOML, plain documents and Python objects all pass the same checks."""

import math
from collections.abc import Callable, Collection
from functools import cache
from itertools import islice
from typing import Any, Final

import attrs

from supertrooper.cards import limits
from supertrooper.cards.check import check_set
from supertrooper.cards.faults import CardError, Fault
from supertrooper.cards.files import decode
from supertrooper.cards.format import toml
from supertrooper.cards.format.grammar import SET
from supertrooper.cards.format.reading import BAD, Note, Reading, TooManyFaults
from supertrooper.cards.format.tables import Fields
from supertrooper.cards.words import AFFILIATIONS

BUILTIN_ID: Final = "core"


def builtin_file(name: str) -> str:
    """A file of the built-in set."""
    from importlib.resources import files  # slow to import, and a client never needs it

    return (files("supertrooper.cards") / "builtin" / name).read_text("utf-8")


@cache
def builtin_fields() -> Fields:
    """The fields of the built-in set."""
    return parse_fields(builtin_file(f"{BUILTIN_ID}.toml"), f"{BUILTIN_ID}.toml")


def parse_fields(data: str | bytes, name: str, *, strict: bool = False) -> Fields:
    """The fields of the CardSet in a set file's content. Raises CardError."""
    document, text, faults = toml.parse(decode(data, name, limits.MAX_SET_BYTES, CardError), name)
    lines = cache(lambda: toml.Lines(text))
    try:
        fields = read_fields(document, name, lambda note: _fault(note, document, name, lines()), strict=strict)
    except CardError as error:
        faults += error.faults
    if faults:
        raise CardError(_in_order(faults))
    return fields


def read_fields(
    document: Any, name: str, locate: Callable[[Note], Fault | None] | None = None, *, strict: bool = False
) -> Fields:
    """The fields of the CardSet in a document. Raises CardError, with the faults that `locate` makes of its notes."""
    set_id = document.get("id") if type(document) is dict else None
    of_cards = {"card": cache(lambda: _card_ids(document)), "ability": cache(lambda: _abilities_in_use(document))}
    reading = Reading(
        lambda kind, word: of_cards[kind]() if kind in of_cards else _declared(document, kind, word),
        set_id if type(set_id) is str else "",
        strict,
    )
    last = []
    try:
        fields: Fields = SET.read(document, (), reading)
        if fields is not BAD:
            check_set(fields, document, reading)
    except TooManyFaults:
        last = [
            Fault(file=name, cause=f"the check stopped at {limits.MAX_FAULTS} faults", suggestion="Fix these first.")
        ]
    if reading.notes:
        faults = map(locate or (lambda note: _fault(note, document, name, None)), dict.fromkeys(reading.notes))
        raise CardError(_in_order([*filter(None, faults), *last]))
    cards = tuple(attrs.evolve(card, id=f"{set_id}:{card.id}") for card in fields["cards"])
    return fields | {"cards": cards, "format": reading.format}


def _in_order(faults: list[Fault]) -> list[Fault]:
    return sorted(faults, key=lambda fault: fault.line or math.inf)


def _entries(table: Any, key: str) -> list[Any]:
    """What stands under a key that takes a list, in a part of a document that is not checked yet."""
    value = table.get(key) if type(table) is dict else None
    return value if type(value) is list else [value]


def _card_ids(document: dict[str, Any]) -> set[str]:
    return {id for table in _entries(document, "card") for id in _entries(table, "id") if type(id) is str}


def _abilities_in_use(document: dict[str, Any]) -> set[str]:
    declared = document["abilities"] if type(document.get("abilities")) is dict else {}
    printed = (word for table in _entries(document, "card") for word in _entries(table, "keywords"))
    return {word for word in printed if type(word) is str and word in declared}


def _declared(document: dict[str, Any], kind: str, word: str) -> Collection[str]:
    own = document.get(f"{kind}s")
    own = own if isinstance(own, dict) else {}
    if word in own:
        return own
    known = [each for each in islice(own, limits.MAX_ENTRIES) if isinstance(each, str)]
    if kind == "affiliation":
        return [*AFFILIATIONS, *known]
    return known if document.get("id") == BUILTIN_ID else [*builtin_fields()["tags"], *known]


def _fault(note: Note, document: Any, name: str, lines: toml.Lines | None) -> Fault:
    card, inside = None, note.path
    if inside[:1] == ("card",):
        table, depth = document["card"], 1
        if len(inside) > 1 and isinstance(inside[1], int):
            table, depth = table[inside[1]], 2
        if isinstance(table, dict) and (known := [table[k] for k in ("id", "name") if isinstance(table.get(k), str)]):
            card, inside = known[0], inside[depth:]
    key = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step[:80]}" for step in inside).removeprefix(".")
    line = lines.of(note.path) if lines else None
    return Fault(file=name, line=line, card=card, key=key, cause=note.cause, suggestion=note.suggestion)
