"""Finding the replay that a command names: a file, or a game in a server's journal."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from supertrooper.errors import InputError

if TYPE_CHECKING:
    from supertrooper.replays import Replay
    from supertrooper.storage import Archive


def load_game(game: str, data: Path | None, *, secrets: bool = True) -> Replay:
    """A file, or a game of the journal. `secrets` says whether the caller will show hands and decks."""
    with open_archive(data, needed=is_number(game)) as archive:
        return read_game(game, archive, secrets=secrets)


def is_number(game: str) -> bool:
    """Whether it names a game of the journal, and not a file."""
    return game.isascii() and game.isdigit() and len(game) < 100


@contextmanager
def open_archive(data: Path | None, *, needed: bool = True) -> Iterator[Any]:
    """The journal's games, if they are needed: a fault in the journal mustn't get in the way of showing a file."""
    if not needed:
        yield None
        return
    from supertrooper.storage import Archive, default_folder

    if data is not None and not data.is_dir():
        raise InputError(f"{data}: there is no such folder")
    with Archive(data or default_folder()) as archive:
        yield archive


def read_game(game: str, archive: Archive, *, under_way: bool = False, secrets: bool = True) -> Replay:
    """As `load_game`, from a journal that is open. With `under_way` it gives a game that is being played too."""
    from supertrooper.replays import Replay, load_replay

    if not is_number(game):
        return load_replay(game)
    summary = archive.summary(int(game))
    if summary is not None and summary.status == "playing" and not under_way:
        raise InputError(f"game {game} is still being played, and its replay would give the hands away")
    if secrets and _is_in_tournament(int(game), archive):
        raise InputError(
            f"game {game} is part of a tournament, so until that is over it is shown only as to a spectator"
        )
    return Replay(archive.recording(int(game)))


def _is_in_tournament(number: int, archive: Archive) -> bool:
    from supertrooper.tournaments.files import load_ledger

    ledger = load_ledger(archive.path.parent)
    games = () if ledger is None or ledger.over else (game for each in ledger.pairings() for game in each.games)
    return any(game.number == number for game in games)
