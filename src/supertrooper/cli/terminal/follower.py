"""One seat's news as the terminal keeps it: the latest snapshot, the log, and whether its player is asked."""

import trio
from rich.text import Text

from supertrooper.ai.driver import is_out
from supertrooper.cli.terminal.board import Board
from supertrooper.cli.terminal.narrator import Narrator
from supertrooper.cli.terminal.status import seat_notes
from supertrooper.cli.terminal.windows import Windows
from supertrooper.model import Result
from supertrooper.net.client.seat import Seat
from supertrooper.net.client.snapshot import Snapshot


class Follower:
    """Reads a seat, and passes the windows that its player needn't be asked in.

    Attributes:
        now: The latest snapshot.
        seen: The log's length at the player's latest answer.
        is_asked: Whether the player's answer is awaited, or the game is over.
        opened: The side that the player has asked to see, until the turn ends.
    """

    def __init__(self, seat: Seat, lang: str, *, is_local: bool) -> None:
        self.seat, self.windows = seat, Windows(seat, is_local=is_local)
        self.now: Snapshot | None = None
        self.seen = 0
        self.is_asked = False
        self.opened: int | None = None
        self._lang = lang
        self._narrator: Narrator | None = None
        self._timed_at = 0.0  # when the clocks were read

    @property
    def log(self) -> list[Text]:
        """The game so far. Each game has a list of its own."""
        return self._narrator.lines if self._narrator else []

    @property
    def result(self) -> Result | None:
        """How the latest game ended."""
        return self.now.view.result if self.now and self.now.view else None

    @property
    def is_playing(self) -> bool:
        """Whether the player is in a game that they could lose by going."""
        view = self.now.view if self.now else None
        return view is not None and view.seat is not None and not is_out(view)

    async def receive(self) -> Snapshot:
        """The next snapshot, beginning with one that was read before this follower was made."""
        return self.seat.latest if self.now is None and self.seat.latest else await self.seat.receive()

    async def take(self, now: Snapshot) -> bool:
        """Takes a snapshot in, and says whether the log grew."""
        before, self.now = self.now, now
        if before is None or now.clocks is not before.clocks:
            self._timed_at = trio.current_time()
        grew = False
        if now.view:
            if self._narrator is None or (before and before.game != now.game):
                self._narrator, self.seen = Narrator(now.view.cards, now.names, self._lang), 0
            if before and before.view and before.view.turn != now.view.turn:
                self.opened = None
            grew = self._narrator.tell(now.events, now.view)
        self.is_asked = self.result is not None or await self.windows.asks(now)
        return grew

    def answered(self) -> None:
        """The player has answered, and so has read the log."""
        self.is_asked, self.seen = False, len(self.log)

    def board(self, width: int) -> Board | None:
        """The table to draw, once there is a game."""
        now = self.now
        if now is None or now.view is None:
            return None
        notes = seat_notes(now, trio.current_time() - self._timed_at, self._lang)
        return Board(now.view, now.names, notes, self._lang, width, self.opened)
