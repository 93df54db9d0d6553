"""`supertrooper replay`: list, show, review, export and verify stored games."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from supertrooper.cli.commands.review import review
from supertrooper.cli.commands.serve import DataOption
from supertrooper.cli.options import JsonOption, LangOption
from supertrooper.cli.output import console, print_json, say
from supertrooper.cli.replay_source import is_number, load_game, open_archive, read_game
from supertrooper.errors import InputError
from supertrooper.harmless import one_line

if TYPE_CHECKING:
    from supertrooper.storage import Summary

app = typer.Typer(
    help="List, show, review, export and verify stored games.\n\nIt is safe while a server is running.",
    no_args_is_help=True,
)

_GAME = "A game's number in `replay list`, or a replay file."


@app.command("list")
def list_games(
    data: DataOption = None,
    limit: Annotated[int | None, typer.Option(metavar="N", min=1, max=10**9, help="Only the newest N.")] = None,
    as_json: JsonOption = False,
) -> None:
    """List the games that a server has kept."""
    from supertrooper.cli.terminal.terms import differences
    from supertrooper.model import Rules
    from supertrooper.protocol.parts import Clock

    with open_archive(data) as archive:
        games = archive.summaries(limit=limit or -1)[::-1]
    if as_json:
        print_json([_document(game) for game in games])
    elif not games:
        say(f"No games are kept in {archive.path.parent} yet. `supertrooper serve` keeps each one that it hosts.")
    else:
        rows = []
        for game in games:
            terms = ", ".join(differences(game.rules, game.clock, Rules(), Clock(), "en")) or "usual"
            cells = (str(game.number), _when(game.started), game.table, " - ".join(game.names), _outcome(game), terms)
            rows.append([one_line(cell) for cell in cells])
        _print_games(rows)


def _print_games(rows: list[list[str]]) -> None:
    """A line for each game. Where that doesn't fit, the long cells stand one under another."""
    from rich.cells import cell_len
    from rich.table import Table

    heads = ["Game", "Started", "Table", "Players", "Outcome", "Rules and clock"]
    if sum(max(map(cell_len, column)) + 2 for column in zip(heads, *rows, strict=True)) - 2 > console().width:
        heads = [*heads[:2], "Table and players; outcome; rules and clock"]
        rows = [[*row[:2], f"{row[2]}: " + "\n".join(row[3:])] for row in rows]
    table = Table(*heads, box=None, pad_edge=False)
    table.columns[0].justify = "right"
    table.columns[0].no_wrap = table.columns[1].no_wrap = True
    table.columns[-1].overflow = "fold"
    for row in rows:
        table.add_row(*row)
    console().print(table)


@app.command()
def show(
    game: Annotated[str, typer.Argument(metavar="GAME", help=_GAME)],
    seat: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="As this player saw it.  [default: a spectator]")
    ] = None,
    open: Annotated[bool, typer.Option("--open", help="With all cards open.")] = False,
    step: Annotated[bool, typer.Option("--step", help="Draw the table, and step through the game.")] = False,
    data: DataOption = None,
    lang: LangOption = "en",
) -> None:
    """Tell a game from start to end, or step through it."""
    from supertrooper.cli.replay_viewer import narrate, step_through

    if open and seat is not None:
        raise InputError("--open shows what all the players saw, so it doesn't go with --seat")
    replay = load_game(game, data, secrets=open or seat is not None)
    (step_through if step else narrate)(replay, seat, open=open, lang=lang)


app.command()(review)


@app.command()
def export(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A game's number in `replay list`.")],
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Where to.  [default: game-N.replay]")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if there is one.")] = False,
    data: DataOption = None,
) -> None:
    """Save a game as a file that needs nothing else."""
    from supertrooper.replays import save_replay
    from supertrooper.replays.files import SUFFIX

    if not is_number(game):
        raise InputError(f'"{game}" is not the number of a game: see `supertrooper replay list`')
    if file is None or file.is_dir():
        file = (file or Path()) / f"game-{int(game)}{SUFFIX}"
    if file.is_file() and not force:
        raise InputError(f"{file} exists already: name another file, or replace it with --force")
    save_replay(load_game(game, data), file)
    say(f"Saved game {int(game)} as {file}.", stderr=True)


@app.command()
def verify(
    games: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME]...", help=f"{_GAME}  [default: every finished game]")
    ] = None,
    data: DataOption = None,
) -> None:
    """Play games again, and name the first thing that differs."""
    from supertrooper.replays import ReplayMismatch

    status = 0
    with open_archive(data, needed=not games or any(map(is_number, games))) as archive:
        if not games:
            assert archive is not None
            games = [str(each.number) for each in archive.summaries(status="finished")][::-1]
            if not games:
                raise InputError(f"no finished games are kept in {archive.path.parent}")
        for game in games:
            label = f"game {game}" if is_number(game) else game
            try:
                replay = read_game(game, archive, under_way=True, secrets=False)
                replay.verify()
                say(f"{label}: ok ({len(replay.choices)} choices)")
            except ReplayMismatch as mismatch:
                say(f"{label}: differs {mismatch}")
                status = max(status, 1)
            except InputError as error:
                say(str(error), stderr=True)
                status = 2
    raise typer.Exit(status)


def _when(seconds: int) -> str:
    from datetime import datetime

    return f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}"


def _outcome(game: Summary) -> str:
    if game.result is None:
        return f"{game.status}: {game.why}" if game.why else game.status
    result = game.result
    verdict = "draw" if result.winner is None else f"{game.names[result.winner]} won"
    reason = "" if result.reason == "reputation" else f", {result.reason.replace('_', ' ')}"
    return f"{verdict} {':'.join(map(str, result.reputation))}{reason}"


def _document(game: Summary) -> dict[str, Any]:
    from attrs import asdict

    return {
        "game": game.number,
        "status": game.status,
        "table": game.table,
        "names": game.names,
        "started": game.started,
        "ended": game.ended,
        "result": game.result and asdict(game.result),
        "why": game.why,
        "rules": None if game.status == "damaged" else asdict(game.rules),
        "clock": None if game.status == "damaged" else asdict(game.clock),
    }
