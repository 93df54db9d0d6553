"""`supertrooper host`: run a live server from another terminal on its machine."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from supertrooper.cli.commands.serve import DataOption
from supertrooper.cli.options import JsonOption
from supertrooper.cli.output import console, print_json, say
from supertrooper.errors import InputError
from supertrooper.harmless import one_line

app = typer.Typer(
    help="Run a live server from another terminal on its machine.\n\nGive the same --data as to `serve`.",
    no_args_is_help=True,
)

_Table = Annotated[str, typer.Argument(metavar="TABLE", help="The table's name.")]


@app.command()
def tables(data: DataOption = None, as_json: JsonOption = False) -> None:
    """List the tables that are waiting or playing."""
    from rich.table import Table

    found = _ask(data, "tables")
    if as_json:
        print_json(found)
    elif not found:
        say("No table is open.")
    else:
        table = Table("Table", "State", "Players", box=None, pad_edge=False)
        for each in found:
            state = "reserved" if each.get("reserved") and each["state"] == "waiting" else each["state"]
            players = [_player(player) for player in each["players"]]
            players += ["(free)"] * (each.get("seats", 2) - len(players))
            table.add_row(*map(one_line, (each["name"], state, ", ".join(players))))
        console().print(table)


@app.command()
def reserve(
    table: _Table,
    players: Annotated[list[str], typer.Argument(metavar="NAME...", help="Its two to ten players.")],
    first: Annotated[str | None, typer.Option(metavar="NAME", help="Who starts.  [default: chance]")] = None,
    data: DataOption = None,
    as_json: JsonOption = False,
) -> None:
    """Reserve a table for named players. Prints each one's token and link."""
    reserved = _ask(data, "reserve", table=table, players=players, first=first)
    if as_json:
        print_json(reserved)
        return
    say(f'Table "{reserved["table"]}" begins once all are there. Give each player only their own way in.')
    for seat in reserved["seats"]:
        say(f"\n{seat['name']}\n  In a terminal:  {seat['command']}")
        if seat["link"]:
            say(f"  In a browser:   {seat['link']}")


@app.command()
def kick(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A player or a spectator.")],
    table: Annotated[str | None, typer.Option(metavar="NAME", help="Only at this table.")] = None,
    data: DataOption = None,
) -> None:
    """Remove somebody. A player loses the game and the seat."""
    _ask(data, "kick", name=name, table=table)
    say(f"{name} has been removed.")


@app.command()
def end(
    table: _Table,
    winner: Annotated[str | None, typer.Option(metavar="NAME", help="Who wins: a name, or a seat from 0.")] = None,
    draw: Annotated[bool, typer.Option("--draw", help="Nobody wins. That is the default.")] = False,
    data: DataOption = None,
) -> None:
    """Adjudicate a game."""
    if draw and winner is not None:
        raise InputError("a draw has no winner, so --draw doesn't go with --winner")
    say(_ask(data, "end", table=table, winner=winner))


@app.command("say")
def announce(
    words: Annotated[list[str], typer.Argument(metavar="TEXT", help="What to say.")], data: DataOption = None
) -> None:
    """Show a line to everybody who is connected."""
    _ask(data, "say", text=" ".join(words))


def _ask(data: Path | None, command: str, **arguments: object) -> Any:
    import trio

    from supertrooper.cli.host_line import ask_server
    from supertrooper.storage import default_folder

    return trio.run(partial(ask_server, data or default_folder(), command, **arguments))


def _player(player: dict[str, Any]) -> str:
    note = "left" if player.get("left") else "bot" if player.get("bot") else "" if player["present"] else "away"
    return f"{player['name']} ({note})" if note else str(player["name"])
