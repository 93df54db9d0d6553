"""The news that a player has yet to read: a table's briefings, or a client's snapshots."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import trio


class Inbox[News]:
    """A queue that never holds up its writer. Once it is full, news is merged, so a slow reader loses no event.

    It is written from trio. A trio task reads it with `get`, and any other thread with `poll`.

    Attributes:
        ended: What reading raises once nothing is left.
    """

    def __init__(self, room: int, merge: Callable[[News, News], list[News]]) -> None:
        """`merge` gives what stands for the newest item and the one that finds no room: both, if they can't merge."""
        self.ended: BaseException | None = None
        self._room = room
        self._merge = merge
        self._items: deque[News] = deque()
        self._tasks = trio.lowlevel.ParkingLot()
        self._threads = threading.Condition()
        self._alarms: dict[Callable[[], None], Callable[[News], object]] = {}

    def put(self, news: News) -> None:
        """Adds news."""
        with self._threads:
            items = self._items
            items += self._merge(items.pop(), news) if len(items) >= self._room else [news]
            self._threads.notify()
        self._tasks.unpark_all()
        for ring, is_urgent in self._alarms.items():
            if is_urgent(news):
                ring()

    def discard(self, is_outdated: Callable[[News], object]) -> None:
        """Drops unread news that no longer holds."""
        with self._threads:
            self._items = deque(news for news in self._items if not is_outdated(news))

    def end(self, why: BaseException) -> None:
        """No more will come."""
        with self._threads:
            self.ended = self.ended or why
            self._threads.notify_all()
        self._tasks.unpark_all()
        for ring in self._alarms:
            ring()

    async def get(self) -> News:
        """The oldest news, once there is any."""
        if self._items or self.ended:
            await trio.lowlevel.checkpoint()
        while not (self._items or self.ended):
            await self._tasks.park()
        return self._take()

    def poll(self, timeout: float) -> News | None:
        """The oldest news, or None if none comes within `timeout` seconds."""
        with self._threads:
            return self._take() if self._threads.wait_for(lambda: self._items or self.ended, timeout) else None

    @contextmanager
    def alarm(self, is_urgent: Callable[[News], object], ring: Callable[[], None]) -> Iterator[None]:
        """Within the block, calls `ring` as soon as urgent news is waiting or the inbox ends, for a busy reader."""
        with self._threads:
            if self.ended or any(map(is_urgent, self._items)):
                ring()
        self._alarms[ring] = is_urgent
        try:
            yield
        finally:
            del self._alarms[ring]

    def _take(self) -> News:
        if self.ended and not self._items:
            raise self.ended
        return self._items.popleft()
