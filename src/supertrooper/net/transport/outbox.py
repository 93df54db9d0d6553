"""The bounded queue of what waits to be written to a link."""

from collections import deque
from collections.abc import Iterator
from time import perf_counter
from typing import Final

import trio

from supertrooper.actors.slices import SLICE, let_others_run
from supertrooper.net.transport.link import Link

_BATCH: Final = 65_536
_MAX_STREAMS: Final = 64


class Outbox:
    """Takes payloads without ever waiting, and writes them in order.

    Something long, such as a pool or a log, is put as an iterator. That is read only as fast as the peer reads,
    so it takes no room here however long it is. An iterator that is slow between payloads gives empty ones meanwhile.
    """

    __slots__ = ("_busy", "_closed", "_idlers", "_limit", "_link", "_queue", "_size", "_streams", "_writer")

    def __init__(self, link: Link, limit: int) -> None:
        self._link = link
        self._limit = limit
        self._queue: deque[bytes | Iterator[bytes]] = deque()
        self._size = 0
        self._streams = 0
        self._busy = False
        self._closed = False
        self._writer = trio.lowlevel.ParkingLot()
        self._idlers = trio.lowlevel.ParkingLot()

    def put(self, payload: bytes) -> bool:
        """Sends or queues a payload. False if too much is waiting already: then it is dropped."""
        if self._closed or (not self._busy and self._link.send_now(payload)):
            return True
        if self._size > self._limit:
            return False
        self._size += len(payload)
        self._add(payload)
        return True

    def put_stream(self, payloads: Iterator[bytes]) -> bool:
        """Queues payloads that are yet to be made. False if too many such are waiting."""
        if self._streams >= _MAX_STREAMS:
            return False
        if not self._closed:
            self._streams += 1
            self._add(payloads)
        return True

    def close(self, last: bytes | None = None) -> None:
        """Takes nothing after `last`, and has `run` return once all is written."""
        if not self._closed:
            if last is not None and not self.put(last):
                self._add(last)
            self._closed = True
            self._writer.unpark()

    async def wait_until_written(self) -> None:
        """Returns once nothing is waiting."""
        if self._busy:
            await self._idlers.park()

    async def run(self) -> None:
        """Writes what couldn't be written at once. Raises EOFError if the link breaks."""
        while True:
            while self._queue:
                began = perf_counter()
                batch = self._take(until=began + SLICE)
                if not batch or perf_counter() > began + SLICE:
                    await let_others_run(began)
                if batch:
                    await self._link.send(batch)
            self._busy = False
            self._idlers.unpark_all()
            if self._closed:
                return
            await self._writer.park()

    def _add(self, item: bytes | Iterator[bytes]) -> None:
        self._queue.append(item)
        if not self._busy:
            self._busy = True
            self._writer.unpark()

    def _take(self, until: float) -> list[bytes]:
        batch: list[bytes] = []
        size = 0
        while self._queue and size < _BATCH and (isinstance(self._queue[0], bytes) or perf_counter() < until):
            item = self._queue[0]
            if isinstance(item, bytes):
                payload = item
                self._queue.popleft()
                self._size -= len(item)
            elif (piece := next(item, None)) is not None:
                payload = piece
            else:
                self._queue.popleft()
                self._streams -= 1
                continue
            if payload:
                batch.append(payload)
                size += len(payload)
        return batch
