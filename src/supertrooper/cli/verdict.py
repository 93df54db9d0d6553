"""How `cards check` and `deck check` end."""

from collections.abc import Sequence

import attrs
import typer

from supertrooper.cards import Fault
from supertrooper.cli.output import print_json, say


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
