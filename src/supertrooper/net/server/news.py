"""What happens at a server's tables, for the program that hosts it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from math import inf

import trio
from attrs import frozen

from supertrooper.model import Result


@frozen(kw_only=True)
class News:
    """One thing that has happened, as `Server.news` tells it.

    Attributes:
        kind: Of a player: "joined", "away" (their connection is gone, and their seat is kept), "back", "left" or
            "kicked". Of a game: "started" or "finished", once that is in the journal. More may come.
        table: The table's name; empty for somebody who was kicked from the lobby.
        names: Its players, by seat.
        player: Whom it is about.
        seat: Their seat.
        game: The number of the game that has started or finished.
        result: How it finished.
    """

    kind: str
    table: str
    names: tuple[str, ...] = ()
    player: str | None = None
    seat: int | None = None
    game: int | None = None
    result: Result | None = None


class Newsfeed:
    """Gives each reader every item. Their queues have no limit, so that a slow one misses nothing and stalls nobody."""

    def __init__(self) -> None:
        self._readers: list[trio.MemorySendChannel[News]] = []

    def tell(self, item: News) -> None:
        """Passes an item on."""
        for reader in self._readers:
            reader.send_nowait(item)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncIterator[News]]:
        """The items from now on, until the block or the feed ends."""
        reader, items = trio.open_memory_channel[News](inf)
        self._readers.append(reader)
        try:
            yield items
        finally:
            self._readers = [each for each in self._readers if each is not reader]
            reader.close()

    def close(self) -> None:
        """Ends each reader's items, once it has had those that are waiting."""
        while self._readers:
            self._readers.pop().close()
