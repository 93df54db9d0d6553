"""What `cards check` and `deck check` say besides "no faults"."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import attrs
import typer

from supertrooper.cards import CardError, Fault
from supertrooper.cards.files import encoding_of, read_file
from supertrooper.cards.limits import MAX_SET_BYTES
from supertrooper.cli.output import print_json, say


def tell_encodings(files: Iterable[Path], *, as_json: bool) -> None:
    """Name each encoding that isn't UTF-8: it is a guess, and a wrong one changes letters without any fault."""
    for file in filter(os.path.isfile, {file.absolute(): file for file in files}.values()):
        with suppress(CardError):  # the check itself reports a file that can't be read
            encoding = encoding_of(read_file(file, MAX_SET_BYTES, CardError))
            if encoding not in (None, "utf_8"):
                name = str(encoding).upper().replace("_", "-").replace("CP", "Windows-")
                say(f"{file}: read as {name}. If a letter comes out wrong, save it as UTF-8.", stderr=as_json)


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
