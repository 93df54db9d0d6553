"""`supertrooper arena`: who is stronger, with intervals."""

import logging
import os
import secrets
import shlex
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import comb
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from supertrooper.cli.options import CardsOption, JsonOption, LangOption, RuleOption, load_pool, load_rules
from supertrooper.cli.output import print_json, say
from supertrooper.cli.progress import progress_bar
from supertrooper.errors import InputError

if TYPE_CHECKING:
    from supertrooper.arena import GameRecord

_TIMEOUT = 10.0


def arena(
    bots: Annotated[
        list[str],
        typer.Argument(metavar="BOT", help="random, greedy, ismcts, file.py:name, module:name or program,command=..."),
    ],
    games: Annotated[int, typer.Option(metavar="N", help="How many games each table of entrants plays.")] = 100,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Decides every game. By default, a new one.")] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="How many processes play. By default, one for each core.")
    ] = None,
    decks: Annotated[
        list[str] | None,
        typer.Option("--deck", metavar="DECK", help="A deck's name or file. Repeat it for more. By default, all six."),
    ] = None,
    by_deck: Annotated[
        bool, typer.Option("--by-deck", help="Rank decks and their cards, with one BOT playing them all.")
    ] = False,
    own_decks: Annotated[
        bool, typer.Option("--own-decks", help="The first BOT always plays the first --deck, and so on.")
    ] = False,
    seats: Annotated[
        int, typer.Option(metavar="N", help="Players in a game, up to 10. The last BOT fills any seats left.")
    ] = 2,
    rule: RuleOption = None,
    until_sure: Annotated[
        bool, typer.Option("--until-sure", help="With two entrants, stop once it is 95% sure which is stronger.")
    ] = False,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="A bot that takes longer over a decision forfeits the game.")
    ] = _TIMEOUT,
    only: Annotated[
        int | None, typer.Option(metavar="N", help="Play just this game of the run that --seed gives.")
    ] = None,
    replays: Annotated[Path | None, typer.Option(metavar="DIR", help="Save every game in this folder.")] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each game to this file.")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = None,
    send: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help="Data that a bot needs on the cluster. Repeatable.")
    ] = None,
    cards: CardsOption = None,
    lang: LangOption = "en",
    as_json: JsonOption = False,
) -> None:
    """Rank bots, or decks, by playing many games.

    Each deal is played once for each seat, with the bots moving on to the next seat and deck. Ctrl-C prints what
    is done so far.

    \b
    supertrooper arena mine.py:my_bot random greedy
    supertrooper arena ismcts,iterations=100 greedy --games 20
    supertrooper arena greedy --by-deck --deck mine.txt --deck krite
    """
    from supertrooper.arena import ArenaError, ArenaInterrupted, run_arena
    from supertrooper.cards import DECKS, load_deck
    from supertrooper.cli import arena_report

    pool = load_pool(cards)
    loaded = [load_deck(deck, cards=pool) for deck in decks or DECKS]
    if seed is None and only is None:
        seed = secrets.randbelow(10**9)
    total = 1 if only else games * max(1, comb(len(loaded if by_deck else bots), max(seats, 0)))
    if csv is not None:
        _check_writable(csv)

    again = ["supertrooper", "arena", *bots, *["--by-deck"] * by_deck, *["--own-decks"] * own_decks]
    again += ["--seats", str(seats)] * (seats != 2) + [word for each in rule or () for word in ("--rule", each)]
    again += [word for deck in decks or () for word in ("--deck", deck)]
    again += [word for file in cards or () for word in ("--cards", str(file))]
    again += ["--timeout", f"{timeout:g}"] * (timeout != _TIMEOUT) + ["--seed", str(seed), "--only"]

    def command(game: GameRecord) -> str:
        return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([*again, str(game.number)])

    logging.getLogger("distributed.client").disabled = True  # a lost scheduler gets a line of ours, not its traceback
    stop: BaseException | None = None
    try:
        with _progress(total, command) as on_game:
            report = run_arena(
                bots,
                games=games,
                seed=seed,
                decks=loaded,
                by_deck=by_deck,
                cards=pool,
                timeout=timeout,
                only=only,
                replays=replays,
                jobs=jobs,
                scheduler=scheduler,
                send=send or (),
                on_game=on_game,
                rules=load_rules(rule),
                seats=seats,
                own_decks=own_decks,
                until_sure=until_sure,
            )
    except (ArenaInterrupted, ArenaError) as error:
        report, stop = error.report, error

    if as_json:
        print_json(arena_report.document(report, command))
    elif report.games:
        titles = {card: deck.pool[card].title(lang) for deck in loaded for card in deck.counts}
        arena_report.show(report, titles, until_sure=until_sure)
    if csv is not None and report.games:
        csv.write_text(report.to_csv(), encoding="utf-8-sig", newline="")  # The mark tells Excel the encoding.
    if stop:
        raise stop


def _check_writable(path: Path) -> None:
    """Find out now, and not after the run."""
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"can't write the games to {path}: give a file in a folder that exists and may be written to")


@contextmanager
def _progress(total: int, command: Callable[[GameRecord], str]) -> Iterator[Callable[[GameRecord], None]]:
    """Shows a bar, and each new kind of failure as soon as it happens."""
    from supertrooper.cli.arena_report import describe_failure, signature

    seen: set[object] = set()

    def on_game(game: GameRecord) -> None:
        advance()
        if game.failure and signature(game) not in seen:
            seen.add(signature(game))
            say(f"{describe_failure(game)}\nTo play it again: {command(game)}\n", stderr=True)

    with progress_bar(total, "games") as advance:
        yield on_game
