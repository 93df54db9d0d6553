"""Saves the games of a local table as replay files."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from supertrooper.actors.journal import Journal
from supertrooper.engine import Game
from supertrooper.errors import SupertrooperError
from supertrooper.replays.record import Move, Setup


class _Saving:
    """Another journal, with one more thing to do as a game ends."""

    def __init__(self, journal: Journal, path: Path) -> None:
        self.begin, self.record, self.abort = journal.begin, journal.record, journal.abort
        self.unfinished, self.find = journal.unfinished, journal.find
        self.replays, self.replay = journal.replays, journal.replay
        self.failure: Exception | None = None
        self._journal = journal
        self._path = path

    async def finish(self, number: int, setup: Setup, moves: Sequence[Move], game: Game) -> None:
        from supertrooper.replays import Replay, save_replay

        await self._journal.finish(number, setup, moves, game)
        path = self._path if number == 1 else self._path.with_stem(f"{self._path.stem}-{number}")
        try:
            save_replay(Replay.from_moves(setup, moves), path)
        except (SupertrooperError, OSError) as error:  # The players should hear the result all the same.
            self.failure = error


@contextmanager
def saving_replays(journal: Journal, path: str | PathLike[str] | None) -> Iterator[Journal]:
    """A journal that also saves each finished game: the first at `path`, and later ones beside it as NAME-2, NAME-3...

    A game that couldn't be saved is an error at the end of the block.
    """
    if path is None:
        yield journal
        return
    saving = _Saving(journal, Path(path))
    try:
        yield saving
    finally:
        if saving.failure is not None:
            raise saving.failure
