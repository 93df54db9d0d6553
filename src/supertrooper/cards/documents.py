"""The one way in for card definitions: TOML, plain documents and Python objects all pass the same checks."""

from collections.abc import Collection
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, Final

import attrs

from supertrooper.cards import limits
from supertrooper.cards.cardset import CardSet
from supertrooper.cards.check import check_set
from supertrooper.cards.faults import CardError, Fault, quote
from supertrooper.cards.files import decode, read_file
from supertrooper.cards.format import toml
from supertrooper.cards.format.grammar import SET
from supertrooper.cards.format.reading import BAD, Note, Reading, TooManyFaults
from supertrooper.cards.words import AFFILIATIONS

BUILTIN_ID: Final = "core"


def parse_set(text: str | bytes, *, name: str = "<set>") -> CardSet:
    """Read the content of a set file. `name` is what faults call it. Raises CardError."""
    return _parse(text, name, None)


def read_set(path: Path) -> CardSet:
    """Read a set file. Raises CardError."""
    return _parse(read_file(path, limits.MAX_SET_BYTES, CardError), str(path), path.absolute())


def set_to_document(card_set: CardSet) -> dict[str, Any]:
    """The set as plain data that JSON and msgpack carry: its TOML, in one canonical spelling."""
    document: dict[str, Any] = SET.write(checked(card_set))
    return document


def set_from_document(document: object, *, name: str = "<set>") -> CardSet:
    """Read what `set_to_document` gave, from a source that needn't be trusted. Raises CardError."""
    return _read(document, name)


def checked(card_set: CardSet) -> CardSet:
    """`card_set` as the checker reads it. Raises CardError."""
    if card_set._checked:
        return card_set
    name = f"set {quote(card_set.id)}"
    try:
        document = SET.write(card_set)
    except RecursionError:
        raise CardError([Fault(file=name, cause="it is nested too deeply", suggestion="Make it simpler.")]) from None
    return _read(document, name, path=card_set.path)


def builtin_file(name: str) -> bytes:
    """A file of the built-in set."""
    from importlib.resources import files  # slow to import, and a client never needs it

    return (files("supertrooper.cards") / "builtin" / name).read_bytes()


@cache
def builtin_set() -> CardSet:
    """The built-in set."""
    return parse_set(builtin_file(f"{BUILTIN_ID}.toml"), name=f"{BUILTIN_ID}.toml")


def _parse(data: str | bytes, name: str, path: Path | None) -> CardSet:
    document, text, faults = toml.parse(decode(data, name, limits.MAX_SET_BYTES, CardError), name)
    return _read(document, name, text=text, earlier=faults, path=path)


def _read(
    document: Any, name: str, *, text: str | None = None, earlier: Collection[Fault] = (), path: Path | None = None
) -> CardSet:
    reading = Reading(lambda kind, word: _declared(document, kind, word))
    last = []
    try:
        card_set = SET.read(document, (), reading)
        if card_set is not BAD:
            check_set(card_set, document, reading)
    except TooManyFaults:
        last = [
            Fault(file=name, cause=f"the check stopped at {limits.MAX_FAULTS} faults", suggestion="Fix these first.")
        ]
    if reading.notes or earlier:
        lines = None if text is None else toml.Lines(text)
        faults = [*earlier, *(_fault(note, document, name, lines) for note in dict.fromkeys(reading.notes))]
        raise CardError(sorted(faults, key=lambda fault: fault.line or 0) + last)
    cards = tuple(attrs.evolve(card, id=f"{card_set.id}:{card.id}") for card in card_set.cards)
    ready: CardSet = attrs.evolve(card_set, cards=cards, path=path)
    object.__setattr__(ready, "_checked", True)
    return ready


def _declared(document: dict[str, Any], kind: str, word: str) -> Collection[str]:
    own = document.get(f"{kind}s")
    own = own if isinstance(own, dict) else {}
    if word in own:
        return own
    known = [each for each in islice(own, limits.MAX_ENTRIES) if isinstance(each, str)]
    if kind == "affiliation":
        return [*AFFILIATIONS, *known]
    return known if document.get("id") == BUILTIN_ID else [*builtin_set().tags, *known]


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
