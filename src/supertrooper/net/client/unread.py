"""The snapshots that a program has yet to read."""

from collections import deque
from typing import Final

import trio
from attrs import evolve

from supertrooper.net.client.snapshot import Snapshot

_MOST: Final = 256


class Unread:
    """A queue that never holds up the connection. Once it is full, snapshots are merged, so no event is lost.

    Attributes:
        ended: What `get` raises when nothing is left.
    """

    def __init__(self) -> None:
        self.ended: BaseException | None = None
        self._snapshots: deque[Snapshot] = deque()
        self._readers = trio.lowlevel.ParkingLot()

    def put(self, snapshot: Snapshot) -> None:
        """Adds a snapshot."""
        if len(self._snapshots) >= _MOST and self._snapshots[-1].game == snapshot.game:
            last = self._snapshots.pop()
            snapshot = evolve(snapshot, events=last.events + snapshot.events, error=snapshot.error or last.error)
        self._snapshots.append(snapshot)
        self._readers.unpark_all()

    def end(self, why: BaseException) -> None:
        """No more will come."""
        self.ended = self.ended or why
        self._readers.unpark_all()

    async def get(self) -> Snapshot:
        """The oldest snapshot, once there is one."""
        if self._snapshots or self.ended:
            await trio.lowlevel.checkpoint()
        while not self._snapshots:
            if self.ended is not None:
                raise self.ended
            await self._readers.park()
        return self._snapshots.popleft()
