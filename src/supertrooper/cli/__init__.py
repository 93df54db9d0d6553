"""The `supertrooper` command: one module a command, gathered here.

Commands import what is heavy (Rich, trio, the engine) inside their functions, so that `--help` is instant.
"""

from collections.abc import Sequence
from typing import Annotated

import typer

from supertrooper.cli.commands import arena, cards, deck, demo, host, join, play, replay, serve, standings
from supertrooper.cli.failures import ExplainingGroup
from supertrooper.cli.output import prepare_streams

__all__ = ["main"]

app = typer.Typer(
    cls=ExplainingGroup,
    add_completion=False,
    rich_markup_mode=None,  # usage errors quote the user's words, which must not be read as markup
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from supertrooper import __version__
        from supertrooper.engine import COMPILED

        print(f"supertrooper {__version__} ({'compiled' if COMPILED else 'pure Python'})")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and the build.")
    ] = False,
) -> None:
    """Play Super Trooper, an open Czech sci-fi card game; host it, invent cards for it, or write its bots.

    New here? Watch a game with `supertrooper demo`, then try `supertrooper play`.
    """
    if context.invoked_subcommand is None:
        print(context.get_help())


app.command()(demo.demo)
app.command()(play.play)
app.command()(join.join)
app.command()(serve.serve)
app.add_typer(host.app, name="host")
app.command()(standings.standings)
app.add_typer(replay.app, name="replay")
app.add_typer(cards.app, name="cards")
app.add_typer(deck.app, name="deck")
app.command()(arena.arena)


def main(args: Sequence[str] | None = None) -> None:
    """Run the command line, and exit: with 0 for success, 2 for bad usage or input, and 1 for anything else."""
    prepare_streams()
    app(args, prog_name="supertrooper")
