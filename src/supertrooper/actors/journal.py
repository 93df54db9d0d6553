"""What a table needs of a journal, and the journal that keeps nothing."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Protocol

from attrs import frozen

from supertrooper.cards import CardPool
from supertrooper.engine import Game
from supertrooper.model import Event, View
from supertrooper.protocol.parts import ReplayInfo
from supertrooper.replays.record import Move, SavedGame, Setup


@frozen(kw_only=True)
class StoredReplay:
    """A finished game through one viewer's eyes.

    Attributes:
        info: Which game.
        password: The digest of its table's password.
        cards: Its pool.
        steps: Each batch of events, and the view after it.
    """

    info: ReplayInfo
    password: str | None
    cards: CardPool
    steps: Iterable[tuple[Sequence[Event], View]]


class Journal(Protocol):
    """Keeps games. A write returns once it is durable; one that fails raises SupertrooperError, and is tried again."""

    async def begin(self, setup: Setup) -> int:
        """Records a new game, and gives it a number that no other has had."""

    async def record(self, number: int, index: int, moves: Sequence[Move], game: Game) -> None:
        """Records moves that have just been made in `game`, after `index` earlier ones."""

    async def finish(self, number: int, setup: Setup, moves: Sequence[Move], game: Game) -> None:
        """Marks a game as over, once its last move is recorded."""

    async def abort(self, number: int, why: str) -> None:
        """Marks a game that can't go on, and keeps it."""

    async def unfinished(self) -> list[SavedGame]:
        """The games to go on with."""

    async def find(self, token_digest: str) -> SavedGame | None:
        """The newest finished game in which this token held a seat."""

    async def replays(self, before: int | None, limit: int) -> list[ReplayInfo]:
        """Finished games with lower numbers, newest first."""

    async def replay(self, number: int, seat: int | None, open: bool) -> StoredReplay | None:
        """A finished game as a seat or a spectator saw it, or with both hands open."""


class NoJournal:
    """For games that live only in memory: it numbers them, and that is all."""

    def __init__(self) -> None:
        self._numbers = count(1)

    async def begin(self, setup: Setup) -> int:
        return next(self._numbers)

    async def record(self, number: int, index: int, moves: Sequence[Move], game: Game) -> None:
        pass

    async def finish(self, number: int, setup: Setup, moves: Sequence[Move], game: Game) -> None:
        pass

    async def abort(self, number: int, why: str) -> None:
        pass

    async def unfinished(self) -> list[SavedGame]:
        return []

    async def find(self, token_digest: str) -> SavedGame | None:
        return None

    async def replays(self, before: int | None, limit: int) -> list[ReplayInfo]:
        return []

    async def replay(self, number: int, seat: int | None, open: bool) -> StoredReplay | None:
        return None
