"""`supertrooper standings`: how the tournament in a data folder stands."""

import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from supertrooper.cli.commands.serve import DataOption
from supertrooper.cli.options import JsonOption, LangOption
from supertrooper.cli.output import console, print_json
from supertrooper.errors import InputError

if TYPE_CHECKING:
    from supertrooper.tournaments.ledger import Ledger


def standings(
    data: DataOption = None,
    follow: Annotated[bool, typer.Option("--follow", help="Show each change, until the tournament is over.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the table as CSV, in UTF-8.")] = False,
    as_json: JsonOption = False,
    lang: LangOption = "en",
) -> None:
    """Show a tournament's standings.

    It reads the server's data folder, and is safe while the server is running.
    """
    from supertrooper.cli.standings import standings_csv, standings_document, standings_page
    from supertrooper.storage import default_folder
    from supertrooper.tournaments.standings import info_of

    if follow + as_csv + as_json > 1:
        raise InputError("--follow, --csv and --json don't go together")
    ledger = _load(folder := data or default_folder())
    if as_json:
        print_json(standings_document(info_of(ledger)) | {"rounds": _rounds(ledger)})
    elif as_csv:
        sys.stdout.buffer.write(standings_csv(info_of(ledger)).encode())
    elif not follow:
        console().print(standings_page(info_of(ledger), lang))
    else:
        screen = console()
        while True:
            screen.clear()
            screen.print(standings_page(info_of(shown := ledger), lang))
            if ledger.over:
                return
            while (ledger := _load(folder)) == shown:
                time.sleep(0.5)


def _load(folder: Path) -> Ledger:
    from supertrooper.tournaments.files import load_ledger

    if (ledger := load_ledger(folder)) is None:
        raise InputError(f"no tournament is kept in {folder}. `supertrooper serve --tournament` holds one")
    return ledger


def _rounds(ledger: Ledger) -> list[list[dict[str, Any]]]:
    from supertrooper.tournaments.ledger import Pairing
    from supertrooper.tournaments.standings import match_of

    def document(pairing: Pairing) -> dict[str, Any]:
        match, games = match_of(ledger, pairing), [game.number for game in pairing.games]
        return {"players": match.players, "wins": match.wins, "over": match.over, "games": games}

    return [list(map(document, pairings)) for pairings in ledger.rounds]
