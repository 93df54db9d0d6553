"""Saves the games of a local table as replay files."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from supertrooper.actors.journal import Journal
from supertrooper.engine import Game
from supertrooper.errors import SupertrooperError
from supertrooper.replays import Replay, save_replay
from supertrooper.replays.record import Move, Setup


class SavingJournal(Journal):
    """Another journal, whose games also go into files. It is for a server that starts empty, and resumes nothing.

    Attributes:
        saved: The last file written, and whether its game was finished.
        failure: Why a file couldn't be written.
    """

    def __init__(self, journal: Journal, path: Path | None) -> None:
        for name in ("finished_with", "moves", "replays", "replay_header", "replay"):
            setattr(self, name, getattr(journal, name))
        self.saved: tuple[Path, bool] | None = None
        self.failure: Exception | None = None
        self._journal = journal
        self._path = path
        self._files = 0
        self._under_way: dict[int, tuple[Setup, list[Move]]] = {}

    async def begin(self, setup: Setup, moves: Sequence[Move] = ()) -> int:
        number = await self._journal.begin(setup, moves)
        self._under_way[number] = setup, list(moves)
        return number

    async def record(self, number: int, index: int, moves: Sequence[Move], game: Game) -> None:
        await self._journal.record(number, index, moves, game)
        self._under_way[number][1][index:] = moves

    async def finish(self, number: int, setup: Setup, moves: Sequence[Move], game: Game) -> None:
        await self._journal.finish(number, setup, moves, game)
        self._save(*self._under_way.pop(number))

    async def abort(self, number: int, why: str) -> None:
        await self._journal.abort(number, why)
        self._under_way.pop(number, None)  # A move was taken back, and another game goes on in its place.

    def save_the_unfinished(self) -> None:
        for setup, moves in self._under_way.values():
            if moves or not self._files:  # A rematch that has only been dealt isn't worth a file.
                self._save(setup, moves)

    def _save(self, setup: Setup, moves: Sequence[Move]) -> None:
        if self._path is None:
            return
        self._files += 1
        path = self._path if self._files == 1 else self._path.with_stem(f"{self._path.stem}-{self._files}")
        try:
            replay = Replay.from_moves(setup, moves)
            save_replay(replay, path)
            self.saved = path, replay.result is not None
        except (SupertrooperError, OSError) as error:  # The players should hear the result all the same.
            self.failure = error


@contextmanager
def saving_replays(journal: Journal, path: str | PathLike[str] | None) -> Iterator[SavingJournal]:
    """A journal that also saves each game: the first at `path`, and later ones beside it as NAME-2, NAME-3...

    A game is saved as it ends, or else as the block does. One that couldn't be saved is an error at the block's end.
    """
    saving = SavingJournal(journal, None if path is None else Path(path))
    try:
        yield saving
    finally:
        saving.save_the_unfinished()
        if saving.failure is not None:
            raise saving.failure
