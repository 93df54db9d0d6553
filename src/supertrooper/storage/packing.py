"""Packing a finished game: it is played again for its views, and its rows of moves make way for a compressed replay."""

import logging
from collections import deque
from contextlib import nullcontext, suppress
from itertools import batched
from typing import Final
from weakref import WeakValueDictionary

import trio

from supertrooper.actors.slices import in_slices
from supertrooper.errors import SupertrooperError
from supertrooper.replays import ReplayError
from supertrooper.replays.encoding import decode, encode, encode_in_lines, is_in_lines
from supertrooper.replays.recording import Recording
from supertrooper.storage.archive import Archive
from supertrooper.storage.commits import Committer
from supertrooper.storage.database import JournalError
from supertrooper.storage.rows import MoveRows
from supertrooper.version import VERSION

_log: Final = logging.getLogger("supertrooper.server")

_LULL: Final = 0.5  # seconds
_LULL_MOVES: Final = 50  # the server counts as idle if no more moves than this came during _LULL
_PACKED_AT_EXIT: Final = 4  # with a longer backlog, stopping promptly matters more
_SECONDS_AT_EXIT: Final = 5.0
_ROWS_A_DELETE: Final = 900  # so that no commit of a player's move waits behind a long one
_ROWS_A_SWEEP: Final = 50_000
_MANY_MOVES: Final = 10_000
_MANY_BYTES: Final = 50_000
_FAILED: Final = f"supertrooper {VERSION} can't pack it"


class Packer:
    """Packs games when the server is idle, or as soon as somebody asks for one."""

    def __init__(self, committer: Committer, archive: Archive) -> None:
        self._committer = committer
        self._archive = archive
        self._waiting = deque(archive.unpacked())
        self._added = trio.Event()
        self._spent: list[int] = []  # the ids of rows that a replay has replaced
        self._locks: WeakValueDictionary[int, trio.Lock] = WeakValueDictionary()  # of the games being packed
        self._large = trio.Lock()  # Large games go one at a time, so that their memory doesn't add up.

    def add(self, number: int) -> None:
        """Notes a game that has just finished."""
        self._waiting.append(number)
        self._added.set()

    async def pack(self, number: int, rows: MoveRows | None = None) -> bytes:
        """A finished game's replay, given its rows if they are read. Raises ReplayError if it can't have one."""
        async with self._locks.setdefault(number, trio.Lock()):
            if (data := self._archive.packed(number)) is not None:
                return data
            if (summary := self._archive.summary(number)) and summary.why and summary.why.startswith(_FAILED):
                raise ReplayError(summary.why)
            try:
                async with self._large if self._archive.length(number) > _MANY_MOVES else nullcontext():
                    recording = await in_slices(self._archive.read(number, rows))
                    packed = await in_slices(encode(recording, with_sets=False))
            except JournalError:
                raise
            except Exception as error:  # Even a bug in the engine costs only this game, and only once in a release.
                why = f"{_FAILED}: {error if isinstance(error, SupertrooperError) else repr(error)}"
                await self._committer.write(("UPDATE games SET why = ? WHERE number = ?", (why, number)))
                _log.warning("game %d is kept, but can't be packed: see `replay list --json`", number)
                raise ReplayError(why) from None
            with suppress(JournalError):  # A full disk needn't keep the replay from whoever asked for it.
                if is_in_lines(packed):
                    await self._committer.upgrade()
                await self._committer.write(
                    ("INSERT OR REPLACE INTO replays VALUES (?, ?)", (number, packed)),
                    ("UPDATE games SET why = NULL WHERE number = ? AND why IS NOT NULL", (number,)),
                )
            return packed

    async def open(self, number: int) -> Recording:
        """A finished game, in a form that takes little memory however slowly it is read."""
        data, cards = await self.pack(number), self._archive.setup(number).cards
        if is_in_lines(data):
            return decode(data, cards)
        async with self._large if len(data) > _MANY_BYTES else nullcontext():
            return decode(await in_slices(encode_in_lines(decode(data, cards), with_sets=False)), cards)

    async def pack_in_lulls(self) -> None:
        """Packing takes time from the games under way, so it waits until their players won't notice."""
        while True:
            if not self._waiting:
                self._added = trio.Event()
                await self._added.wait()
            moves = self._committer.last_row
            await trio.sleep(_LULL)
            while self._waiting and self._committer.last_row - moves <= _LULL_MOVES:
                await self._pack_oldest()

    async def pack_the_last_few(self) -> None:
        """What is left for the next start is safe, but would lose its views if the rules changed first."""
        with trio.move_on_after(_SECONDS_AT_EXIT):
            while 0 < len(self._waiting) <= _PACKED_AT_EXIT:
                await self._pack_oldest()
            await self._sweep()

    async def _pack_oldest(self) -> None:
        number = self._waiting[0]
        with suppress(SupertrooperError):  # Its moves stay. After a full disk, the next start tries again.
            rows = await in_slices(self._archive.rows(number))
            await self.pack(number, rows)
            if self._archive.packed(number) is not None:
                self._spent += rows.ids
        self._waiting.popleft()
        if not self._waiting or len(self._spent) >= _ROWS_A_SWEEP:
            await self._sweep()

    async def _sweep(self) -> None:
        """Deletes many games' rows together: they lie mixed, so each game by itself would rewrite every page."""
        self._spent.sort()  # Oldest first, so that what a kill leaves of a game can still be found from its last row.
        with suppress(JournalError):
            for ids in batched(self._spent, _ROWS_A_DELETE, strict=False):
                await self._committer.write((f"DELETE FROM moves WHERE id IN ({','.join('?' * len(ids))})", ids))
        self._spent.clear()
