"""The people at a terminal: follows their seats' news, and listens to the keyboard."""

from collections.abc import Sequence
from math import inf
from typing import Final

import trio

from supertrooper.actors.tasks import open_helpers
from supertrooper.cli.terminal.commands import IDLE, QUIT, Commands
from supertrooper.cli.terminal.display import Display
from supertrooper.cli.terminal.follower import Follower
from supertrooper.cli.terminal.keyboard import Keyboard
from supertrooper.cli.terminal.saving import Saver
from supertrooper.cli.terminal.screen import Screen
from supertrooper.cli.terminal.status import is_ticking
from supertrooper.errors import SupertrooperError
from supertrooper.model import Result
from supertrooper.net.client.seat import Seat
from supertrooper.net.client.snapshot import Snapshot

_PACE: Final = 1.0  # seconds, shared out by the seats, for which each of a bot's moves stays the latest news
_SETTLING: Final = 0.1  # seconds for which a bare pass waits to be drawn, since another usually follows
_LAST_LOOK: Final = 3.0  # seconds for which a tournament game's end stays up before the next clears it
_HANDING: Final = 0.7  # seconds; nobody passes a keyboard faster


class TerminalPlayer:
    """A spectator, a player, or several who share the keyboard, for a game and its rematches.

    A local game has a `saver`; at a server the seat outlives the program. Without `rematch`, it ends with the game.
    """

    def __init__(
        self,
        seats: Sequence[Seat],
        screen: Screen,
        keyboard: Keyboard,
        lang: str,
        *,
        saver: Saver | None = None,
        rematch: bool = True,
    ) -> None:
        self._screen, self._keyboard, self._saver, self._rematch = screen, keyboard, saver, rematch
        self._followers = [Follower(seat, lang, is_local=saver is not None) for seat in seats]
        self._display = Display(self._followers[0], screen, lang, rematch=rematch, prompts=keyboard.is_live)
        self._display.is_claimed = len(seats) == 1
        self._commands = Commands(self._followers, self._display, screen, lang, saver)
        self._handed_at = -inf
        self._asked = trio.Event()
        self._running = trio.CancelScope()

    async def run(self) -> Result | None:
        """Returns when the player quits, with the latest game's result if it is over."""
        try:
            with self._running:
                async with open_helpers() as helpers:
                    for follower in self._followers:
                        helpers.start_soon(self._follow, follower)
                    helpers.start_soon(self._tick)
                    await self._listen()
        finally:
            self._screen.end_prompt()
        return self._me.result

    @property
    def _me(self) -> Follower:
        return self._display.follower

    def _show(self, *, again: bool = False) -> None:
        # A local game begins at once, so it has no screen for waiting.
        if self._saver is None or (self._me.now is not None and self._me.now.view is not None):
            self._display.show(again=again)

    # News from the table.

    async def _follow(self, follower: Follower) -> None:
        display, is_drawn = self._display, True
        while True:
            now = None
            with trio.move_on_after(inf if is_drawn else _SETTLING):
                now = await follower.receive()
            if now is None:
                self._show(again=True)
                is_drawn = True
                continue
            before, was_asked = follower.now, follower.is_asked
            has_news = await follower.take(now)
            if follower.is_asked:
                self._put_question(follower, is_new=not was_asked)
            if follower is self._followers[0]:  # Every seat hears them, and the screen shows them once.
                for text in now.notices:
                    display.announce(text)
            if follower is not self._me:
                continue
            if now.error and now.error.code != "stale":  # A question is put anew when another player leaves.
                display.notice = str(now.error)
            is_drawn = has_news or follower.is_asked or was_asked or not self._screen.is_live
            if is_drawn:
                self._show(again=was_asked and before is not None and before.view is now.view)
            if follower.result and (follower.seat.number is None or not self._rematch):
                await trio.sleep(_LAST_LOOK if self._screen.is_live and not self._rematch else 0)
                self._running.cancel()
            if has_news and not follower.is_asked and self._is_paced(now):
                await trio.sleep(_PACE / len(now.names))

    def _put_question(self, follower: Follower, *, is_new: bool) -> None:
        display = self._display
        if follower.result is None and (follower is not self._me or not display.is_claimed):
            self._handed_at = trio.current_time()
            display.hand_over(follower)
        elif follower.result and follower is self._me:
            display.is_curtained = False
        if is_new:
            display.is_reading = False  # A new question is never hidden behind a page.
        if display.notice in IDLE:
            display.notice = ""
        self._asked.set()

    async def _tick(self) -> None:
        """Keeps the clocks running, and the table fitted to a window that has been resized."""
        while self._screen.is_live:
            size = self._screen.console.size
            await trio.sleep(1)
            now = self._me.now
            if (now and is_ticking(now) and self._screen.can_retouch) or size != self._screen.console.size:
                self._show()

    def _is_paced(self, now: Snapshot) -> bool:
        """A bot moves faster than anyone reads. But no time is spent that a clock would count."""
        people = [each.seat.number for each in self._followers]
        is_theirs = now.view is not None and now.view.seat is not None and now.view.active not in people
        bots_turn = is_theirs and self._me.windows.is_against_bot(now)
        is_timed = now.table.clock.total or now.table.clock.decision
        return self._screen.is_live and self._keyboard.is_live and bots_turn and not is_timed

    # What the player types.

    async def _listen(self) -> None:
        display = self._display
        while not self._commands.has_quit:
            while not (self._keyboard.is_live or self._me.is_asked):  # A script's lines are all answers.
                self._asked = trio.Event()
                await self._asked.wait()
            try:
                line = await self._keyboard.read()
            except EOFError:
                if self._me.result or self._me.seat.number is None:
                    return
                kept = " Join again to get your seat back." * (self._saver is None)
                raise SupertrooperError(f"The input ended before the game did.{kept}") from None
            self._screen.answered(line, echoed=self._keyboard.is_live)
            was_reading = display.is_reading and self._screen.is_live
            display.is_reading, display.notice = False, ""
            if display.is_curtained:
                await self._knock(line)
            else:
                display.announcements = []  # Behind the curtain, nobody has read them yet.
                if line or not was_reading:
                    await self._commands.obey(line)
                if not self._commands.has_quit:
                    self._show(again=True)

    async def _knock(self, line: str) -> None:
        """Only Enter lifts the curtain, and not at once: it may be one too many from the last player."""
        display = self._display
        if display.confirming or line.lower() in QUIT:
            await self._commands.obey(line)
        elif not line and not (self._keyboard.is_live and trio.current_time() < self._handed_at + _HANDING):
            display.is_curtained = False
        if not display.is_curtained:
            self._show()
        elif not self._commands.has_quit:
            display.curtain()
