"""`supertrooper deck evolve`: search a pool for its strongest decks, and say what they lean on."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Annotated, Any

import typer

from supertrooper.cli.options import CardsOption, JsonOption, LangOption, RuleOption, load_pool, load_rules
from supertrooper.cli.output import console, print_json, say
from supertrooper.errors import InputError
from supertrooper.harmless import one_line

if TYPE_CHECKING:
    from supertrooper.arena import Evolution
    from supertrooper.cards import Deck
    from supertrooper.cards.words import Lang


def evolve(
    games: Annotated[
        int, typer.Option("--games", "--budget", metavar="N", help="The budget: how many games to play in all.")
    ] = 3000,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Decides the search. By default, a new one.")] = None,
    output: Annotated[Path, typer.Option(metavar="DIR", help="Write the deck lists in this folder.")] = Path(),
    against: Annotated[
        list[str] | None, typer.Option(metavar="DECK", help="A deck to beat. Repeat it for more. By default, all six.")
    ] = None,
    sets: Annotated[
        list[str] | None, typer.Option("--set", metavar="ID", help="Build only from this set. Repeat it for more.")
    ] = None,
    max_warriors: Annotated[int | None, typer.Option(metavar="N", help="The most warriors in a deck.")] = None,
    bot: Annotated[str, typer.Option("--bot", metavar="BOT", help="Plays every deck.")] = "greedy",
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="How many processes play. By default, one for each core.")
    ] = None,
    rule: RuleOption = None,
    cards: CardsOption = None,
    lang: LangOption = "en",
    as_json: JsonOption = False,
) -> None:
    """Search the cards for their strongest decks.

    It breeds decks that beat the opponents, confirms the best on fresh seeds, writes their lists, and names the cards
    that they lean on. Ctrl-C writes the best so far.

    \b
    supertrooper deck evolve --cards mine.toml
    supertrooper deck evolve --rule max_copies=4 --max-warriors 9 --games 6000
    """
    from supertrooper.arena import EvolutionInterrupted, evolve_decks
    from supertrooper.cli.progress import progress_bar

    pool, rules = load_pool(cards), load_rules(rule)
    _check_folder(output)
    try:
        with progress_bar(games, "games") as advance:
            found = evolve_decks(
                pool,
                games=games,
                seed=seed,
                rules=rules,
                against=against or None,
                sets=sets or None,
                max_warriors=max_warriors,
                bot=bot,
                jobs=jobs,
                on_game=lambda game: advance(),
            )
    except EvolutionInterrupted as stop:
        for deck in stop.decks:
            say(f"Wrote {_save(deck, output, lang)}, which has not been confirmed.", stderr=True)
        raise
    files = [_save(find.deck, output, lang) for find in found.finds]
    if as_json:
        print_json(_document(found, files))
    else:
        _show(found, files, lang)


def _check_folder(folder: Path) -> None:
    """Find out before the search, and not after it, whether lists can be written there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(f"can't write deck lists in {folder}: {error.strerror}") from None


def _save(deck: Deck, folder: Path, lang: Lang) -> Path:
    """Write a new file, and never over an earlier search's."""
    from supertrooper.cards import format_deck

    paths = (folder / f"{deck.name}{f'-{copy}' if copy > 1 else ''}.txt" for copy in count(1))
    path = next(each for each in paths if not each.exists())
    path.write_text(format_deck(deck, lang, set_files=True), encoding="utf-8")
    return path


def _show(found: Evolution, files: Sequence[Path], lang: Lang) -> None:
    from rich.table import Table

    def title(card: str) -> str:
        return one_line(found.finds[0].deck.pool[card].title(lang))

    numbers = [str(number) for number in range(1, len(files) + 1)]
    table = Table("Deck", "Score", "95% interval", "Games", *[f"vs {each}" for each in numbers], box=None)
    for column in table.columns:
        column.justify = "right"
    for number, find in zip(numbers, found.finds, strict=True):
        against = ["" if score is None else f"{score:.0%}" for score in find.against]
        table.add_row(number, f"{find.score:.0%}", "{:.0%} to {:.0%}".format(*find.interval), str(find.games), *against)
    say(f"The strongest decks of {found.games:,} games with seed {found.seed}, scored on fresh seeds:\n")
    console().print(table)
    say()
    for number, find, file in zip(numbers, found.finds, files, strict=True):
        cards = ", ".join(f"{find.deck.counts[card]} {title(card)}" for card in find.leans_on)
        say(f"{number}. {file} leans on {cards or 'nothing: its bot played no card'}.")
    if len(files) > 1:
        staples = ", ".join(map(title, found.staples))
        say(f"\nIn all of them: {staples}." if staples else "\nNo card is in all of them.")


def _document(found: Evolution, files: Sequence[Path]) -> dict[str, Any]:
    from attrs import asdict

    finds = [
        asdict(find, recurse=False) | {"deck": find.deck.counts, "file": str(file)}
        for find, file in zip(found.finds, files, strict=True)
    ]
    return {"seed": found.seed, "games": found.games, "finds": finds, "staples": found.staples}
