"""What `cards check` and `deck check` say besides "no faults"."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

import attrs
import typer

from supertrooper.cards import CardError, CardPool, Fault
from supertrooper.cards.files import encoding_of, read_file
from supertrooper.cards.limits import MAX_SET_BYTES
from supertrooper.cards.selectors import selectors_in
from supertrooper.cli.output import print_json, say

_NAMESAKES_TOLD: Final = 5


def tell_encodings(files: Iterable[Path], *, as_json: bool) -> None:
    """Name each encoding that isn't UTF-8: it is a guess, and a wrong one changes letters without any fault."""
    for file in filter(os.path.isfile, {file.absolute(): file for file in files}.values()):
        with suppress(CardError):  # the check itself reports a file that can't be read
            encoding = encoding_of(read_file(file, MAX_SET_BYTES, CardError))
            if encoding not in (None, "utf_8"):
                name = str(encoding).upper().replace("_", "-").replace("CP", "Windows-")
                say(f"{file}: read as {name}. If a letter comes out wrong, save it as UTF-8.", stderr=as_json)


def warn_of_namesakes(pool: CardPool) -> None:
    """Name the first few cards that share a name. In a changed copy of another set, nearly all do."""
    first: dict[str, str] = {}
    shared: dict[str, str] = {}
    for card in pool.values():
        for name in card.name.values():
            if (other := first.setdefault(name.casefold(), card.id)) != card.id:
                shared.setdefault(card.id, f'shares the name "{name}" with {other}')
    for id in list(shared)[:_NAMESAKES_TOLD]:
        say(f"warning: {id} {shared[id]}: a deck list may need its id", stderr=True)
    if len(shared) > _NAMESAKES_TOLD:
        say(f"warning: {len(shared)} cards in all share a name", stderr=True)


def warn_of_strangers(pool: CardPool) -> None:
    """A card of another set that isn't loaded is no fault, since a host may load that set too."""
    for card in pool.values():
        named = (id for part in selectors_in(card) for id in part.ids)
        for id in dict.fromkeys(id for id in named if id not in pool):
            say(f"warning: {card.id} looks for {id}, and no such card is loaded", stderr=True)


def finish(faults: Sequence[Fault], *, as_json: bool) -> None:
    """Tell every fault, and exit with status 2 if there is one."""
    if as_json:
        print_json({"ok": not faults, "faults": [attrs.asdict(fault) for fault in faults]})
    for fault in faults:
        say(str(fault), stderr=True)
    if len(faults) > 1:
        say(f"{len(faults)} faults.", stderr=True)
    if faults:
        raise typer.Exit(2)
