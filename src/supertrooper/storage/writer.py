"""The journal as a server uses it.

A game under way is its moves, each with the events that the seats saw. Finishing it changes one row. Later, when
the server has little to do, the game is packed: played again for its views, and stored as a compressed replay.
"""

import logging
import os
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path
from typing import Final, NamedTuple, TypeVar

import trio

from supertrooper.actors.journal import StoredReplay
from supertrooper.actors.tasks import open_helpers
from supertrooper.engine import Game
from supertrooper.errors import SupertrooperError
from supertrooper.protocol.parts import ReplayInfo
from supertrooper.replays import Replay, ReplayError
from supertrooper.replays.encoding import encode
from supertrooper.replays.record import Move, SavedGame, Setup
from supertrooper.replays.recording import check_moves
from supertrooper.storage.archive import Archive, Summary
from supertrooper.storage.commits import Committer
from supertrooper.storage.database import CHAIN, FILE, JournalError, open_for_writing
from supertrooper.storage.rows import Beginning, pack_moves, set_row, to_json

_T = TypeVar("_T")
_log: Final = logging.getLogger("supertrooper.server")

_LULL: Final = 0.5  # seconds
_LULL_MOVES: Final = 50  # the server counts as idle if no more moves than this came during _LULL
_PACKED_AT_EXIT: Final = 4  # with a longer backlog, stopping promptly matters more


class _Written(NamedTuple):
    """How much of a game is on the disk: its last row of moves, and how many events of each seat."""

    row: int | None
    events: int


class SqliteJournal:
    """What `open_journal` gives. `supertrooper.actors.journal.Journal` says what each method promises."""

    def __init__(self, committer: Committer, archive: Archive) -> None:
        self._committer = committer
        self._archive = archive
        self._reader = trio.CapacityLimiter(1)
        self._last_number = archive.last_number()
        self._set_rows: dict[str, tuple[str, str]] = {}  # by a set's own hash
        self._stored_sets: set[tuple[str, str]] = set()
        self._written: dict[int, _Written] = {}  # of the games under way
        self._unpacked = deque(archive.unpacked())
        self._finished_one = trio.Event()

    async def begin(self, setup: Setup) -> int:
        self._last_number = number = self._last_number + 1
        self._set_rows |= {each.hash: set_row(each) for each in setup.cards.sets if each.hash not in self._set_rows}
        sets = [self._set_rows[each.hash] for each in setup.cards.sets]
        beginning = to_json(Beginning.of(setup, (digest for digest, _ in sets)))
        await self._committer.write(
            *(("INSERT OR REPLACE INTO card_sets VALUES (?, ?)", row) for row in sets if row not in self._stored_sets),
            ("INSERT INTO games (number, started, beginning) VALUES (?, ?, ?)", (number, int(time.time()), beginning)),
            *(("INSERT OR IGNORE INTO tokens VALUES (?, ?)", (token, number)) for token in setup.tokens if token),
        )
        self._stored_sets.update(sets)
        self._written[number] = _Written(None, 0)
        return number

    async def record(self, number: int, index: int, moves: Sequence[Move], game: Game) -> None:
        previous, seen = self._written[number]
        events = game.events(0, seen), game.events(1, seen)
        row = await self._committer.write_moves(previous, number, index, pack_moves(moves, events))
        self._written[number] = _Written(row, seen + len(events[0]))

    async def finish(self, number: int, setup: Setup, moves: Sequence[Move], game: Game) -> None:
        sql = "UPDATE games SET status = 'finished', ended = ?, result = ?, last_move = ? WHERE number = ?"
        await self._committer.write((sql, (int(time.time()), to_json(game.result), self._written[number].row, number)))
        del self._written[number]
        self._unpacked.append(number)
        self._finished_one.set()

    async def abort(self, number: int, why: str) -> None:
        sql = "UPDATE games SET status = 'aborted', ended = ?, why = ? WHERE number = ?"
        await self._committer.write((sql, (int(time.time()), why, number)))
        self._written.pop(number, None)

    async def unfinished(self) -> list[SavedGame]:
        games = []
        for summary in reversed(await self._read(lambda: self._archive.summaries(status="playing"))):
            try:
                games.append(await self._read(self._resume, summary.number))
            except JournalError:
                raise
            except Exception as error:  # one game, even one that crashes the engine, must not keep the rest waiting
                why = str(error) if isinstance(error, SupertrooperError) else repr(error)
                await self.abort(summary.number, why)
                # `why` may name hidden cards, so it stays in the journal.
                _log.warning("game %d can't be resumed, and is kept as aborted: see `replay list`", summary.number)
        return games

    async def find(self, token_digest: str) -> SavedGame | None:
        number = await self._read(self._archive.finished_with, token_digest)
        try:
            return None if number is None else (await self._read(self._archive.saved, number))[0]
        except ReplayError:
            return None

    async def replays(self, before: int | None, limit: int) -> list[ReplayInfo]:
        summaries = await self._read(lambda: self._archive.summaries(status="finished", before=before, limit=limit))
        return [info for each in summaries if (info := _info(each))]

    async def replay(self, number: int, seat: int | None, open: bool) -> StoredReplay | None:
        summary = await self._read(self._archive.summary, number)
        if summary is None or (info := _info(summary)) is None:
            return None
        try:
            replay = Replay(await self._read(self._archive.recording, number))
        except ReplayError:
            return None
        frames = await self._read(lambda: replay.frames(None if open else seat, open=open))
        steps = [(frame.events, frame.view) for frame in frames]
        return StoredReplay(info=info, password=summary.password, cards=replay.cards, steps=steps)

    async def pack_in_lulls(self) -> None:
        """Packing a game costs about as much as serving it did, so it waits until players won't notice."""
        while True:
            if not self._unpacked:
                self._finished_one = trio.Event()
                await self._finished_one.wait()
            moves = self._committer.last_row
            await trio.sleep(_LULL)
            while self._unpacked and self._committer.last_row - moves <= _LULL_MOVES:
                await self._pack_oldest()

    async def pack_the_last_few(self) -> None:
        while 0 < len(self._unpacked) <= _PACKED_AT_EXIT:
            await self._pack_oldest()

    async def _pack_oldest(self) -> None:
        number = self._unpacked[0]
        try:
            data = await self._read(lambda: encode(self._archive.recording(number), with_sets=False))
            last_row = await self._read(self._archive.last_row, number)
            await self._committer.write(
                ("INSERT OR REPLACE INTO replays VALUES (?, ?)", (number, data)),
                (f"{CHAIN} DELETE FROM moves WHERE id IN chain AND game = ?", (last_row, number)),
            )
        except Exception as error:  # its moves stay, and the next start tries again
            _log.warning("game %d is kept, but can't be packed: %s", number, error)
        self._unpacked.popleft()

    def _resume(self, number: int) -> SavedGame:
        saved, logs = self._archive.saved(number)
        if saved.moves:
            check_moves(saved.setup, saved.moves, logs)
        self._written[number] = _Written(self._archive.last_row(number), len(logs[0]))
        return saved

    async def _read(self, function: Callable[..., _T], *arguments: object) -> _T:
        return await trio.to_thread.run_sync(function, *arguments, limiter=self._reader)


@asynccontextmanager
async def open_journal(folder: str | os.PathLike[str]) -> AsyncIterator[SqliteJournal]:
    """The journal in `folder`, made if need be. Raises JournalError if it is in use, damaged or too new."""
    path = Path(folder) / FILE
    with ExitStack() as files:
        database = await trio.to_thread.run_sync(files.enter_context, open_for_writing(path))
        archive = files.enter_context(Archive(folder))
        committer = Committer(database, path, archive.last_row() or 0)
        journal = SqliteJournal(committer, archive)
        try:
            async with open_helpers() as helpers:
                helpers.start_soon(committer.run)
                helpers.start_soon(journal.pack_in_lulls)
                yield journal
        finally:
            with trio.CancelScope(shield=True):
                async with open_helpers() as helpers:
                    helpers.start_soon(committer.run)
                    await journal.pack_the_last_few()


def _info(summary: Summary) -> ReplayInfo | None:
    if summary.status != "finished" or summary.result is None:
        return None
    return ReplayInfo(
        game=summary.number,
        table=summary.table,
        names=summary.names,
        winner=summary.result.winner,
        reason=summary.result.reason,
        turns=summary.result.turns,
        ended=summary.ended or summary.started,
        locked=summary.password is not None,
    )
