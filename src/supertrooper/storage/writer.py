"""The journal as a server uses it.

A game under way is its moves, each with the events that the seats saw. Finishing it changes one row, and it is
packed later. Writes go through the committer's thread. Reads are short, or come in slices, so they stay on the loop.
"""

import json
import logging
import os
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Final, NamedTuple

import trio

from supertrooper.actors.journal import Journal, ReplayHeader, StoredReplay
from supertrooper.actors.slices import in_slices
from supertrooper.actors.tasks import open_helpers
from supertrooper.engine import Game
from supertrooper.errors import SupertrooperError
from supertrooper.protocol.codec import Document
from supertrooper.protocol.parts import ReplayInfo
from supertrooper.replays import ReplayError
from supertrooper.replays.encoding import Job, fits_version_one
from supertrooper.replays.record import Move, Setup
from supertrooper.replays.rerun import Rerun
from supertrooper.storage.archive import Archive, Summary
from supertrooper.storage.commits import Committer, Statement
from supertrooper.storage.database import FILE, open_for_writing
from supertrooper.storage.packing import Packer
from supertrooper.storage.rows import Beginning, MoveRows, pack_ending, pack_moves, set_row, to_json

_log: Final = logging.getLogger("supertrooper.server")


class _Written(NamedTuple):
    """How much of a game is on the disk: its last row of moves, and how many events of each seat."""

    row: int | None
    events: int
    seats: range


class SqliteJournal(Journal):
    """What `open_journal` gives. Its base class says what each method promises."""

    def __init__(self, committer: Committer, archive: Archive, packer: Packer) -> None:
        self._committer = committer
        self._archive = archive
        self._packer = packer
        self._last_number = archive.last_number()
        self._stored_sets: set[tuple[str, str]] = set()
        self._unread: dict[int, int | None] = {}  # the last row of each game that has yet to be resumed
        self._written: dict[int, _Written] = {}  # of the games under way

    async def begin(self, setup: Setup, moves: Sequence[Move] = ()) -> int:
        if not fits_version_one(setup):
            await self._committer.upgrade()
        self._last_number = number = self._last_number + 1
        sets, seats = list(map(set_row, setup.cards.sets)), range(len(setup.decks))
        beginning = to_json(Beginning.of(setup, (digest for digest, _ in sets)))
        statements: list[Statement] = [
            *(("INSERT OR REPLACE INTO card_sets VALUES (?, ?)", row) for row in sets if row not in self._stored_sets),
            ("INSERT INTO games (number, started, beginning) VALUES (?, ?, ?)", (number, int(time.time()), beginning)),
            *(("INSERT OR IGNORE INTO tokens VALUES (?, ?)", (token, number)) for token in setup.tokens if token),
        ]
        if moves:
            await self._write_moves(number, _Written(None, 0, seats), 0, moves, setup.game(moves), *statements)
        else:
            await self._committer.write(*statements)
            self._written[number] = _Written(None, 0, seats)
        self._stored_sets.update(sets)
        return number

    async def record(self, number: int, index: int, moves: Sequence[Move], game: Game) -> None:
        await self._write_moves(number, self._written[number], index, moves, game)

    async def _write_moves(
        self, number: int, before: _Written, index: int, moves: Sequence[Move], game: Game, *also: Statement
    ) -> None:
        events = [game.events(seat, before.events) for seat in before.seats]
        data = pack_moves(moves, events)
        if moves[-1].kind == "adjudicate":
            await self._committer.upgrade()
        row = await self._committer.write_moves(before.row, number, index, data, *also)
        self._written[number] = _Written(row, before.events + len(events[0]), before.seats)

    async def finish(self, number: int, setup: Setup, moves: Sequence[Move], game: Game) -> None:
        sql = "UPDATE games SET status = 'finished', ended = ?, result = ?, last_move = ? WHERE number = ?"
        ending = pack_ending(game.result, moves)
        await self._committer.write((sql, (int(time.time()), ending, self._written[number].row, number)))
        del self._written[number]
        self._packer.add(number)

    async def abort(self, number: int, why: str) -> None:
        sql = "UPDATE games SET status = 'aborted', ended = ?, why = ? WHERE number = ? AND status = 'playing'"
        await self._committer.write((sql, (int(time.time()), why, number)))
        self._written.pop(number, None)

    async def keep(self, key: str, document: Document | None) -> None:
        if document is None:
            await self._committer.write(("DELETE FROM notes WHERE key = ?", (key,)))
        else:
            sql = "INSERT INTO notes VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET document = excluded.document"
            await self._committer.write((sql, (key, json.dumps(document))))

    async def kept(self) -> dict[str, Document]:
        return self._archive.notes()

    async def under_way(self) -> dict[int, Setup]:
        self._unread, setups = self._archive.under_way(), {}
        for number in self._unread:
            try:
                setups[number] = self._archive.setup(number)
            except ReplayError as error:
                await self.abort(number, str(error))
                _log.warning("game %d can't be read, and is kept as aborted: see `replay list`", number)
        return setups

    async def finished_with(self, token_digest: str) -> tuple[int, Setup] | None:
        number = self._archive.finished_with(token_digest)
        try:
            return None if number is None else (number, self._archive.setup(number))
        except ReplayError:
            return None

    async def moves(self, number: int) -> Sequence[Move]:
        if self._finished(number):
            with suppress(ReplayError):
                await self._packer.pack(number)  # or its rows might be deleted while we read them
            return await in_slices(self._archive.moves(number))
        try:
            return await in_slices(self._resume(number))
        except SupertrooperError:
            raise
        except Exception as error:  # One game that crashes the engine must not keep the server from the rest.
            raise ReplayError(repr(error)) from error

    def _resume(self, number: int) -> Job[list[Move]]:
        setup = self._archive.setup(number)
        never_moved = number in self._unread and self._unread[number] is None
        rows = MoveRows() if never_moved else (yield from self._archive.rows(number, self._unread.get(number)))
        rerun, moves = Rerun(setup), list[Move]()
        for step in self._archive.logged(number, rows, setup):
            for _ in rerun.follow(step):
                yield
            moves += step.moves
        self._unread.pop(number, None)
        self._written[number] = _Written(rows.last, rerun.seen, range(len(setup.decks)))
        return moves

    async def replays(self, before: int | None, limit: int) -> list[ReplayInfo]:
        summaries = self._archive.summaries(status="finished", before=before, limit=limit)
        return [header.info for each in summaries if (header := _header(each))]

    async def replay_header(self, number: int) -> ReplayHeader | None:
        return self._finished(number)

    async def replay(self, number: int, seat: int | None, open: bool) -> StoredReplay | None:
        if self._finished(number) is None:
            return None
        try:
            recording = await self._packer.open(number)
        except ReplayError:
            return None
        steps = recording.frames(None if open else seat, open)
        return StoredReplay(cards=recording.setup.cards, steps=steps)

    def _finished(self, number: int) -> ReplayHeader | None:
        summary = self._archive.summary(number)
        return None if summary is None else _header(summary)


@asynccontextmanager
async def open_journal(folder: str | os.PathLike[str]) -> AsyncIterator[Journal]:
    """The journal in `folder` for as long as the block lasts, made if need be.

    Raises SupertrooperError if it is in use, damaged or too new.
    """
    path = Path(folder) / FILE
    with ExitStack() as files:
        database = await trio.to_thread.run_sync(files.enter_context, open_for_writing(path))
        archive = files.enter_context(Archive(folder))
        committer = Committer(database, path, archive.last_row())
        packer = Packer(committer, archive)
        try:
            async with open_helpers() as helpers:
                helpers.start_soon(committer.run)
                helpers.start_soon(packer.pack_in_lulls)
                yield SqliteJournal(committer, archive, packer)
        finally:
            with trio.CancelScope(shield=True):
                async with open_helpers() as helpers:
                    helpers.start_soon(committer.run)
                    await packer.pack_the_last_few()


def _header(summary: Summary) -> ReplayHeader | None:
    if summary.status != "finished" or summary.result is None:
        return None
    info = ReplayInfo(
        game=summary.number,
        table=summary.table,
        names=summary.names,
        winner=summary.result.winner,
        reason=summary.result.reason,
        turns=summary.result.turns,
        ended=summary.ended or summary.started,
        locked=summary.password is not None,
        places=summary.result.places if len(summary.names) > 2 else (),
        rules=summary.rules,
        clock=summary.clock,
    )
    return ReplayHeader(info=info, password=summary.password, tokens=summary.tokens)
