"""What a server needs of a journal."""

from collections.abc import Iterable, Sequence
from itertools import count

from attrs import frozen

from supertrooper.cards import CardPool
from supertrooper.engine import Game
from supertrooper.errors import InputError
from supertrooper.model import Event, View
from supertrooper.protocol.codec import Document
from supertrooper.protocol.parts import ReplayInfo
from supertrooper.replays.record import Move, Setup


@frozen(kw_only=True)
class ReplayHeader:
    """What it takes to tell who may see a finished game.

    Attributes:
        info: Which game.
        password: The digest of its table's password.
        tokens: By seat, the digest of the token that held it.
    """

    info: ReplayInfo
    password: str | None
    tokens: tuple[str, ...]


@frozen(kw_only=True)
class StoredReplay:
    """A finished game through one viewer's eyes.

    Attributes:
        cards: Its pool.
        steps: Each batch of events, and the view after it. They are read as they are asked for.
    """

    cards: CardPool
    steps: Iterable[tuple[Sequence[Event], View]]


class Journal:
    """Where a server keeps its games. `open_journal` gives one on the disk, and `Journal()` keeps nothing.

    Its methods are for the server alone.
    """

    # A write returns once it is durable. One that fails raises SupertrooperError, and is tried again.

    def __init__(self) -> None:
        self._numbers = count(1)

    async def begin(self, setup: Setup, moves: Sequence[Move] = ()) -> int:
        """Records a new game with any moves that it has had elsewhere, and gives it a number that no other has had."""
        return next(self._numbers)

    async def record(self, number: int, index: int, moves: Sequence[Move], game: Game) -> None:
        """Records moves that have just been made in `game`, after `index` earlier ones."""

    async def finish(self, number: int, setup: Setup, moves: Sequence[Move], game: Game) -> None:
        """Marks a game as over, once its last move is recorded."""

    async def abort(self, number: int, why: str) -> None:
        """Marks a game that won't go on, and keeps it."""

    async def keep(self, key: str, document: Document | None) -> None:
        """Stores a note of the server's own, such as a table that is waiting. None deletes it."""

    async def kept(self) -> dict[str, Document]:
        """Every note, by key, oldest first."""
        return {}

    async def under_way(self) -> dict[int, Setup]:
        """The games to go on with, by number, oldest first. It doesn't read their moves, so it is quick."""
        return {}

    async def finished_with(self, token_digest: str) -> tuple[int, Setup] | None:
        """The newest finished game in which this token held a seat. It is quick too."""
        return None

    async def moves(self, number: int) -> Sequence[Move]:
        """A game's moves. Raises SupertrooperError if it is under way, and the engine no longer plays them the same."""
        raise InputError(f"there is no game {number}")

    async def replays(self, before: int | None, limit: int) -> list[ReplayInfo]:
        """Finished games with lower numbers, newest first."""
        return []

    async def replay_header(self, number: int) -> ReplayHeader | None:
        """Who may see a finished game. It is quick."""
        return None

    async def replay(self, number: int, seat: int | None, open: bool) -> StoredReplay | None:
        """A finished game as a seat or a spectator saw it, or with all hands open."""
        return None
