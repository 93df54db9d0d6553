"""A person at a table: follows the seat's news, and does what they type."""

from typing import Final

import trio
from rich.console import RenderableType
from rich.text import Text

from supertrooper.actors.tasks import open_helpers
from supertrooper.cli.terminal import answers, pages
from supertrooper.cli.terminal.board import Board
from supertrooper.cli.terminal.keyboard import Keyboard
from supertrooper.cli.terminal.layout import plain
from supertrooper.cli.terminal.menu import Menu
from supertrooper.cli.terminal.narrator import Narrator
from supertrooper.cli.terminal.screen import Screen
from supertrooper.cli.terminal.status import seat_notes, status
from supertrooper.cli.terminal.windows import MODES, UNTIL, Windows
from supertrooper.errors import SupertrooperError
from supertrooper.model import Decision, Result
from supertrooper.model.wording.labels import pick
from supertrooper.net.client.seat import Seat
from supertrooper.net.client.snapshot import Snapshot

_PACE: Final = 0.5  # seconds for which each of a bot's moves stays the latest news


class TerminalPlayer:
    """One seat, or one spectator, for a game and its rematches. `is_kept` says that the seat outlives the program."""

    def __init__(self, seat: Seat, screen: Screen, keyboard: Keyboard, lang: str, *, is_kept: bool) -> None:
        self.result: Result | None = None  # of the latest game, once it is over
        self.finished = False  # whether any game has ended
        self._seat, self._screen, self._keyboard, self._lang, self._is_kept = seat, screen, keyboard, lang, is_kept
        self._windows = Windows(seat, is_local=not is_kept)
        self._now: Snapshot | None = None
        self._narrator: Narrator | None = None
        self._timed_at = 0.0  # when the clocks were read
        self._seen = 0  # the log's length at the player's latest answer
        self._notice = ""
        self._confirming: str | None = None  # "concede" or "quit"
        self._is_reading = False  # a page covers the table
        self._is_asked = False  # the player's answer is awaited
        self._asked = trio.Event()
        self._running = trio.CancelScope()

    async def run(self) -> None:
        """Return when the player quits."""
        try:
            with self._running:
                async with open_helpers() as helpers:
                    helpers.start_soon(self._follow)
                    helpers.start_soon(self._tick)
                    await self._listen()
        finally:
            self._screen.end_prompt()

    @property
    def _log(self) -> list[Text]:
        return self._narrator.lines if self._narrator else []

    def _say(self, english: str, czech: str) -> str:
        return pick(self._lang, english, czech)

    # News from the table.

    async def _follow(self) -> None:
        while True:
            before = self._now
            now = self._seat.latest if before is None and self._seat.latest else await self._seat.receive()
            self._now = now
            if before is None or now.clocks is not before.clocks:
                self._timed_at = trio.current_time()
            if now.view and (self._narrator is None or (before and before.game != now.game)):
                self._narrator, self._seen = Narrator(now.view.cards, now.names, self._lang), 0
                self._screen.new_game()
            has_news = self._narrator is not None and self._narrator.tell(now.events)
            self.result = now.view.result if now.view else None
            self.finished |= self.result is not None
            self._notice = str(now.error) if now.error else self._notice
            was_asked, self._is_asked = self._is_asked, self.result is not None or await self._windows.asks(now)
            if self._is_asked:
                self._asked.set()
                self._is_reading &= was_asked  # a new question is never hidden behind a page
            if not self._is_reading:
                self._show(again=was_asked and before is not None and before.view is now.view)
            if self.result and self._seat.number is None:
                self._running.cancel()
            if has_news and not self._is_asked and self._is_paced(now):
                await trio.sleep(_PACE)

    async def _tick(self) -> None:
        """Keep the clocks running, and the table fitted to a window that has been resized."""
        while self._screen.is_live:
            size = self._screen.console.size
            await trio.sleep(1)
            has_clock = self._now is not None and self._now.clocks and self._screen.can_retouch
            if (has_clock or size != self._screen.console.size) and not self._is_reading:
                self._show()

    def _is_paced(self, now: Snapshot) -> bool:
        """A bot moves faster than anyone reads. But no time is spent that a clock would count."""
        is_theirs = now.view is not None and now.view.seat not in (None, now.view.active)
        bots_turn = is_theirs and self._windows.is_against_bot(now)
        return self._screen.is_live and self._keyboard.is_live and bots_turn and not now.clocks

    def _board(self) -> Board | None:
        now = self._now
        if now is None or now.view is None:
            return None
        notes = seat_notes(now, trio.current_time() - self._timed_at, self._lang)
        return Board(now.view, now.names, notes, self._lang, self._screen.console.width)

    def _show(self, *, again: bool = False) -> None:
        """Draw the table. A transcript shows it only with a question, and not `again` for the same one."""
        now, board, screen = self._now, self._board(), self._screen
        if now is None or (board is None and not self._is_kept):  # a local bot is seated at once
            return
        footer = [plain(self._notice, "bold yellow")] if self._notice else []
        if not self._confirming:
            footer.append(status(now, self._seat.number, self._is_asked, self._lang))
        if board is None:
            screen.page(*footer)
            if self._keyboard.is_live:
                screen.prompt()
        elif screen.is_live or (self._is_asked and not again):
            menu = Menu(board.view, now.decision if self._is_asked else None, now.forecasts, self._lang, screen.console)
            screen.draw(self._log, self._seen, board, menu, footer)
        elif self._is_asked:
            screen.page(*footer)
            screen.prompt()
        else:
            screen.narrate(self._log, complete=self.result is not None)

    # What the player types.

    async def _listen(self) -> None:
        while True:
            while not (self._keyboard.is_live or self._is_asked):  # a script's lines are all answers
                self._asked = trio.Event()
                await self._asked.wait()
            try:
                line = await self._keyboard.read()
            except EOFError:
                if self.result or self._seat.number is None:
                    self._running.cancel()
                    return
                kept = " Join again to get your seat back." * self._is_kept
                raise SupertrooperError(f"The input ended before the game did.{kept}") from None
            self._screen.answered(line, echoed=self._keyboard.is_live)
            was_reading, self._is_reading, self._notice = self._is_reading and self._screen.is_live, False, ""
            if line or not was_reading:
                await self._obey(line)
            if not self._is_reading:
                self._show(again=True)

    async def _obey(self, line: str) -> None:
        word, _, rest = ("? " + line[1:] if line.startswith("?") else line).partition(" ")
        word, rest = word.lower(), rest.strip()
        confirming, self._confirming, board = self._confirming, None, self._board()
        if confirming:
            await self._confirmed(confirming if word in answers.YES else None)
        elif word in ("q", "quit", "exit", "konec", "concede", "vzdat", "vzdát") and not rest:
            await self._confirm("concede" if word in ("concede", "vzdat", "vzdát") else "quit")
        elif self._now and board and (page := pages.asked_for(word, rest, board, self._now, self._log)):
            if isinstance(page, str):
                self._notice = page
            else:
                self._page(page)
        elif self.result and word in ("r", "rematch", "odveta"):
            await self._seat.rematch()
        elif word == "stops" and self._seat.number is not None:
            self._notice = await self._windows.set_mode(rest.lower() if rest.lower() in MODES else None, self._lang)
        elif self._is_asked and self._now and self._now.decision:
            await self._answer(line, word, rest, self._now, self._now.decision)
        elif line:
            self._notice = self._say("There is nothing to answer now.", "Teď není na co odpovídat.")

    async def _confirm(self, what: str) -> None:
        if self.result or self._seat.number is None or self._board() is None:
            await self._confirmed("quit" if what == "quit" else None)
            return
        self._confirming = what
        if what == "concede":
            self._notice = self._say("Give up this game? (y/n)", "Vzdát tuto hru? (a/n)")
        elif self._is_kept:
            self._notice = self._say(
                "Quit? Your seat is kept for a while, so you can join again. (y/n)",
                "Skončit? Místo ti chvíli zůstane, takže se můžeš vrátit. (a/n)",
            )
        else:
            self._notice = self._say("Quit, and lose this game? (y/n)", "Skončit a přijít o tuto hru? (a/n)")

    async def _confirmed(self, what: str | None) -> None:
        if what == "concede":
            self._is_asked = False
            await self._seat.concede()
        elif what == "quit":
            self._running.cancel()
            await trio.lowlevel.checkpoint()

    async def _answer(self, line: str, word: str, rest: str, now: Snapshot, decision: Decision) -> None:
        if word in ("b", "back", "zpet", "zpět") and not rest:
            if decision.can_back:
                self._is_asked = False
                await self._seat.back()
            else:
                self._notice = self._say("There is no step to go back to.", "Není kam se vrátit.")
        elif word in ("u", "until"):
            if decision.kind == "priority" and rest.lower() in UNTIL:
                self._answered()
                await self._windows.pass_until(rest.lower())
            else:
                self._notice = self._say(
                    "When you could pass, type u, u card, u attack or u end.",
                    "Když můžeš pokračovat, napiš u, u card, u attack nebo u end.",
                )
        elif isinstance(meant := answers.interpret(line, now, self._lang), str):
            self._notice = meant
        else:
            self._answered()
            await self._seat.choose(meant)

    def _answered(self) -> None:
        self._is_asked, self._seen = False, len(self._log)

    def _page(self, page: RenderableType) -> None:
        self._is_reading = True
        self._screen.page(page)
        self._screen.prompt(self._say("Enter goes back > ", "Enter = zpět > ") if self._screen.is_live else "> ")
