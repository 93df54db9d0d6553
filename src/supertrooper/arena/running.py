"""`run_arena`: checking what was asked for, having it played, and keeping what comes back."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import count
from math import comb
from os import PathLike
from pathlib import Path
from tempfile import TemporaryFile
from typing import Final

from attrs import evolve

from supertrooper.ai.loading.making import BotSource, bot_name
from supertrooper.arena.cluster.scheduling import play_on_cluster
from supertrooper.arena.cluster.shipping import pack
from supertrooper.arena.plan import Plan
from supertrooper.arena.processes.local import cores, play_locally
from supertrooper.arena.processes.portable import portable
from supertrooper.arena.records import GameRecord, Played
from supertrooper.arena.report import Report, summarise
from supertrooper.arena.statistics import SequentialTest
from supertrooper.cards import DECKS, CardPool, Deck, load_deck
from supertrooper.cards.decks.deck import pool_of
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model import Rules
from supertrooper.model.rules import MAX_SEATS

MAX_GAMES: Final = 1_000_000
MAX_ENTRANTS: Final = 100
MAX_JOBS: Final = 512
MAX_TIMEOUT: Final = 86_400

_Path = str | PathLike[str]


class ArenaError(SupertrooperError):
    """The run couldn't go on. `report` has the games that were finished."""

    def __init__(self, message: str, report: Report) -> None:
        super().__init__(message)
        self.report = report


class ArenaInterrupted(KeyboardInterrupt):
    """Ctrl-C stopped the run. `report` has the games that were finished."""

    def __init__(self, report: Report) -> None:
        super().__init__(f"after {len(report.games)} of {report.planned} games")
        self.report = report


def run_arena(
    bots: Sequence[BotSource],
    *,
    games: int = 100,
    seed: int | None = None,
    decks: Sequence[Deck | _Path] | None = None,
    by_deck: bool = False,
    cards: CardPool | None = None,
    rules: Rules | None = None,
    timeout: float = 10.0,
    only: int | None = None,
    replays: _Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    send: Sequence[_Path] = (),
    on_game: Callable[[GameRecord], object] | None = None,
    seats: int = 2,
    own_decks: bool = False,
    until_sure: bool = False,
) -> Report:
    """Play a round robin in worker processes, and sum it up.

    Each deal is played once for each seat, with the entrants moving round the table. Each game has fresh bots.

    Args:
        bots: Whatever `load_bot` takes: names, functions, classes or objects.
        games: How many games each table of entrants plays. The last deal may be cut short.
        seed: Decides every game. By default a new one, which the report gives.
        decks: Decks, built-in names or paths. By default, the built-in decks.
        by_deck: The entrants are the decks, and one bot plays them all.
        cards: More cards for the table, and for reading `decks`.
        rules: The table's rules.
        timeout: The seconds that a bot may take over one decision or event.
        only: Play just the game with this number, as it was in the whole run.
        replays: A folder in which to save every game.
        jobs: How many processes play. By default, one for each core.
        scheduler: The address of a Dask scheduler, whose workers play instead.
        send: Files and folders that the bots need on those workers, beyond their own code.
        on_game: Called with each game as it ends.
        seats: The players in a game, from 2 to 10. If there are too few bots, the last takes the other seats too.
        own_decks: Each bot always plays the deck at its own place in `decks`.
        until_sure: With two entrants, stop as soon as a sequential test is 95% sure which is stronger.

    Raises:
        InputError: An argument is wrong, or a bot can't be loaded.
        ArenaInterrupted: Ctrl-C was pressed.
        ArenaError: The cluster or the disk failed.
    """
    for name, given in (("bots", bots), ("decks", decks), ("send", send)):
        if given is not None and (isinstance(given, str) or not isinstance(given, Iterable)):
            raise InputError(f"{name} must be a list, not {given!r}")
    check_whole("games", games, 1, MAX_GAMES)
    check_whole("seats", seats, 2, MAX_SEATS)
    check_whole("jobs", jobs, 1, MAX_JOBS)
    if seed is not None and type(seed) is not int:
        raise InputError(f"seed must be a whole number, not {seed!r}")
    if not isinstance(timeout, int | float) or not 0 < timeout <= MAX_TIMEOUT:
        raise InputError(f"timeout must be more than 0 and at most {MAX_TIMEOUT} seconds, not {timeout!r}")
    if only is not None and seed is None:
        raise InputError("to play one game of a run again, give that run's seed too")
    if jobs is not None and scheduler is not None:
        raise InputError("give jobs or a scheduler, not both: a cluster plays a game on each of its workers' threads")

    bots, rules = list(bots), rules or Rules()
    loaded = load_decks(DECKS if decks is None else decks, cards, rules)
    if own_decks and (by_deck or decks is None or len(loaded) != len(bots)):
        raise InputError("for bots with their own decks, give a deck for each bot, in the same order, and rank bots")
    if seats > 2 and not by_deck:
        loaded += loaded[-1:] * (seats - len(bots)) * own_decks
        bots += bots[-1:] * (seats - len(bots))
    entrants = _check_entrants(len(bots), len(loaded), by_deck, seats)
    if until_sure and (entrants, only) != (2, None):
        raise InputError("a run can stop when it is sure only if it has two entrants, and isn't of one game")
    if (total := games * comb(entrants, seats)) > MAX_GAMES and (only is None or total > games * MAX_GAMES):
        raise InputError(f"that makes {total:,} games in all, and the limit is {MAX_GAMES:,}")
    plan = Plan(
        bots=tuple(map(portable, bots)),
        names=tuple(map(bot_name, bots)),
        decks=loaded,
        cards=pool_of(loaded, cards or None),
        rules=rules,
        by_deck=by_deck,
        seed=secrets.randbelow(10**9) if seed is None else seed,
        timeout=timeout,
        replays=replays is not None,
        seats=seats,
        own_decks=own_decks,
    )
    check_whole("only", only, 1, MAX_GAMES)
    numbers = range(1, total + 1) if only is None else range(only, only + 1)
    folder = None if replays is None else _replay_folder(Path(replays))

    if scheduler is None:
        source = play_locally(plan, numbers, jobs or cores())
    else:
        source = play_on_cluster(pack(plan, map(Path, send)), numbers, scheduler)
    records: list[GameRecord] = []
    test, stronger = SequentialTest(), None
    try:
        with closing(source):
            for record, replay in _in_order(source) if until_sure else source:
                records.append(record)
                if folder and replay:
                    records[-1] = evolve(record, replay=_save(replay, folder, f"{plan.seed}-{record.number:04}"))
                if on_game:
                    on_game(records[-1])
                if until_sure and record.number % 2 == 0:
                    stronger = test.add(sum(game.score(game.entrants.index(0)) for game in records[-2:]) / 2)
                    if stronger is not None:
                        break
    except KeyboardInterrupt:
        raise ArenaInterrupted(summarise(plan, records, len(numbers))) from None
    except SupertrooperError as error:
        if isinstance(error, InputError) and not records:
            raise
        raise ArenaError(str(error), summarise(plan, records, len(numbers))) from error
    return summarise(plan, records, len(numbers), stronger)


def _in_order(games: Iterable[Played]) -> Iterator[Played]:
    """By number, so that where a run stops doesn't depend on which worker was quicker."""
    early: dict[int, Played] = {}
    due = 1
    for played in games:
        early[played[0].number] = played
        while due in early:
            yield early.pop(due)
            due += 1


def check_whole(name: str, value: object, low: int, high: int) -> None:
    if not (value is None and name not in ("games", "seats")) and not (type(value) is int and low <= value <= high):
        raise InputError(f"{name} must be a whole number from {low} to {high:,}, not {value!r}")


def _check_entrants(bots: int, decks: int, by_deck: bool, seats: int) -> int:
    if by_deck and bots != 1:
        raise InputError(f"deck against deck takes one bot, which plays every deck, not {bots}")
    if by_deck and decks < seats:
        raise InputError(f"deck against deck takes at least {'two' if seats == 2 else seats} decks")
    if not by_deck and bots < 2:
        raise InputError("an arena takes at least two bots: add random or greedy")
    if not decks:
        raise InputError("an arena takes at least one deck")
    if (entrants := decks if by_deck else bots) > MAX_ENTRANTS:
        raise InputError(f"there are {entrants} entrants, and the limit is {MAX_ENTRANTS}")
    return entrants


def load_decks(given: Iterable[Deck | _Path], cards: CardPool | None, rules: Rules) -> tuple[Deck, ...]:
    """The decks, checked, and each with a name of its own."""
    decks = []
    seen: Counter[str] = Counter()
    for each in given:
        deck = each if isinstance(each, Deck) else load_deck(each, cards=cards)
        name = deck.name or "deck"
        seen[name] += 1
        if faults := rules.deck_faults(deck):
            raise InputError(f"deck {name if each is deck else each} can't be played: {'; '.join(faults)}")
        decks.append(evolve(deck, name=name if seen[name] == 1 else f"{name} ({seen[name]})"))
    return tuple(decks)


def _replay_folder(folder: Path) -> Path:
    """Find out now, and not after the first game, whether replays can be saved there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(f"can't save replays in {folder}: {error.strerror}") from None
    return folder


def _save(replay: bytes, folder: Path, stem: str) -> Path:
    """Write a new file, whole or not at all, and never over an earlier run's."""
    from supertrooper.replays.files import SUFFIX

    paths = (folder / f"{stem}{f'-{copy}' if copy > 1 else ''}{SUFFIX}" for copy in count(1))
    path = next(each for each in paths if not each.exists())
    partial = path.with_suffix(".part")
    try:
        partial.write_bytes(replay)
        return partial.replace(path)
    except OSError as error:
        raise SupertrooperError(f"can't save {path}: {error.strerror}") from None
    finally:
        partial.unlink(missing_ok=True)
