"""The people at a terminal: follows their seats' news, and does what they type."""

from collections.abc import Sequence
from math import inf
from typing import Final

import trio

from supertrooper.actors.tasks import open_helpers
from supertrooper.cli.terminal import answers, pages
from supertrooper.cli.terminal.board import Board
from supertrooper.cli.terminal.display import Display
from supertrooper.cli.terminal.follower import Follower
from supertrooper.cli.terminal.keyboard import Keyboard
from supertrooper.cli.terminal.saving import Saver
from supertrooper.cli.terminal.screen import Screen
from supertrooper.cli.terminal.status import is_ticking
from supertrooper.cli.terminal.windows import MODES, UNTIL
from supertrooper.errors import SupertrooperError
from supertrooper.model import Decision, Result
from supertrooper.model.wording.labels import pick
from supertrooper.net.client.seat import Seat
from supertrooper.net.client.snapshot import Snapshot

_PACE: Final = 1.0  # seconds, shared out by the seats, for which each of a bot's moves stays the latest news
_SETTLING: Final = 0.1  # seconds for which a bare pass waits to be drawn, since another usually follows
_QUIT: Final = ("q", "quit", "exit", "konec")
_CONCEDE: Final = ("concede", "vzdat", "vzdát")
_IDLE: Final = ("There is nothing to answer now.", "Teď není na co odpovídat.")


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
        self._screen, self._keyboard, self._lang, self._saver, self._rematch = screen, keyboard, lang, saver, rematch
        self._followers = [Follower(seat, lang, is_local=saver is not None) for seat in seats]
        self._display = Display(self._followers[0], screen, lang, rematch=rematch, prompts=keyboard.is_live)
        self._is_claimed = len(seats) == 1  # whether it is known who is at the keyboard
        self._confirming: str | None = None  # "concede" or "quit"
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

    def _tell(self, english: str, czech: str) -> None:
        self._display.notice = pick(self._lang, english, czech)

    def _show(self, *, again: bool = False) -> None:
        self._display.is_question = self._confirming is not None
        has_begun = self._me.now is not None and self._me.now.view is not None
        if self._is_claimed and (has_begun or self._saver is None):  # A local game has nobody to wait for.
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
            if follower is not self._me:
                continue
            if now.error and now.error.code != "stale":  # A question is put anew when another player leaves.
                display.notice = str(now.error)
            for text in now.notices:
                display.announce(text)
            is_drawn = has_news or follower.is_asked or was_asked or not self._screen.is_live
            if is_drawn:
                self._show(again=was_asked and before is not None and before.view is now.view)
            if follower.result and (follower.seat.number is None or not self._rematch):
                self._running.cancel()
            if has_news and not follower.is_asked and self._is_paced(now):
                await trio.sleep(_PACE / len(now.names))

    def _put_question(self, follower: Follower, *, is_new: bool) -> None:
        display = self._display
        if follower.result is None and (follower is not self._me or not self._is_claimed):
            self._confirming = None
            display.hand_over(follower)
        elif follower.result and follower is self._me:
            display.is_curtained = False
        self._is_claimed = True
        display.is_reading &= not is_new  # A new question is never hidden behind a page.
        display.notice *= display.notice not in _IDLE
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
        while True:
            while not (self._keyboard.is_live or self._me.is_asked):  # A script's lines are all answers.
                self._asked = trio.Event()
                await self._asked.wait()
            try:
                line = await self._keyboard.read()
            except EOFError:
                if self._me.result or self._me.seat.number is None:
                    self._running.cancel()
                    return
                kept = " Join again to get your seat back." * (self._saver is None)
                raise SupertrooperError(f"The input ended before the game did.{kept}") from None
            self._screen.answered(line, echoed=self._keyboard.is_live)
            was_curtained, was_reading = display.is_curtained, display.is_reading and self._screen.is_live
            display.is_curtained, display.is_reading, display.notice, display.announcements = False, False, "", []
            if was_curtained and line.lower() not in _QUIT:
                self._show()
            else:
                if line or not was_reading:
                    await self._obey(line)
                self._show(again=True)

    async def _obey(self, line: str) -> None:
        word, _, rest = ("? " + line[1:] if line.startswith("?") else line).partition(" ")
        word, rest, me, saver = word.lower(), rest.strip(), self._me, self._saver
        confirming, self._confirming, board = self._confirming, None, me.board(self._screen.console.width)
        if board and rest and word in ("open", "save") and answers.cards_named(line, board.view):
            word = ""  # "Save the Day" is a card, and no command.
        if confirming:
            await self._confirmed(confirming, word)
        elif word in (*_QUIT, *_CONCEDE) and not rest:
            await self._confirm("concede" if word in _CONCEDE else "quit")
        elif me.now and board and (page := pages.asked_for(word, rest, board, me.now, me.log, is_local=bool(saver))):
            if isinstance(page, str):
                self._display.notice = page
            else:
                self._display.page(page)
        elif board and word in ("o", "open"):
            self._open(rest, board)
        elif word in ("undo", "vratit", "vrátit") and not rest:
            await self._undo()
        elif saver and word in ("save", "uloz", "ulož"):
            self._display.notice = (await saver.save(rest or None))[1]
        elif me.result and word in ("r", "rematch", "odveta"):
            for follower in self._followers:
                await follower.seat.rematch()
        elif word == "stops" and me.seat.number is not None:
            mode = rest.lower() if rest.lower() in MODES else None
            self._display.notice = await me.windows.set_mode(mode, self._lang)
        elif me.is_asked and me.now and me.now.decision:
            await self._answer(line, word, rest, me.now, me.now.decision)
        elif line:
            self._tell(*_IDLE)

    def _open(self, name: str, board: Board) -> None:
        """Draws the named player's side in full, or with no name the next player's."""
        others = [side.seat for side in board.others]
        following = others[(others.index(board.far.seat) + 1) % len(others)]
        seat = answers.seat_named(name, board.names) if name else following
        if seat is None:
            self._tell("Type o and a player's name or number.", "Napiš o a jméno nebo číslo hráče.")
        elif self._screen.is_live:
            self._me.opened = seat
        else:
            self._screen.page(*board.side(board.view.players[seat]))

    async def _undo(self) -> None:
        me = self._me
        if self._saver is None:
            self._tell("A move at a server can't be taken back.", "Na serveru nelze vzít tah zpět.")
            return
        was_asked, me.is_asked = me.is_asked, False
        if await self._saver.game.undo(me.seat):
            for follower in self._followers:
                follower.is_asked &= follower is me
        else:
            me.is_asked |= was_asked
            self._tell("You have made no move to take back.", "Zatím nemáš co vzít zpět.")

    async def _confirm(self, what: str) -> None:
        if not self._me.is_playing and (what == "concede" or self._saver is None or self._me.result):
            if what == "quit":
                await self._quit()
            return
        self._confirming = what
        if what == "concede":
            self._tell("Give up this game? (y/n)", "Vzdát tuto hru? (a/n)")
        elif self._saver:
            self._display.notice = self._saver.question()
        else:
            self._tell(
                "Quit? Your seat is kept for a while, so you can join again. (y/n)",
                "Skončit? Místo ti chvíli zůstane, takže se můžeš vrátit. (a/n)",
            )

    async def _confirmed(self, what: str, answer: str) -> None:
        is_yes, saver = answer in answers.YES, self._saver
        if what == "concede":
            if is_yes and self._me.is_playing:
                self._me.is_asked = False
                await self._me.seat.concede()
        elif saver is None or saver.saves_itself:
            if is_yes:
                await self._quit()
        elif is_yes:
            is_saved, self._display.notice = await saver.save()
            if is_saved:
                await self._quit()
        elif answer in answers.NO:
            await self._quit()

    async def _quit(self) -> None:
        self._running.cancel()
        await trio.lowlevel.checkpoint()

    async def _answer(self, line: str, word: str, rest: str, now: Snapshot, decision: Decision) -> None:
        me = self._me
        if word in ("b", "back", "zpet", "zpět") and not rest:
            if decision.can_back:
                me.is_asked = False
                await me.seat.back()
            else:
                self._tell("There is no step to go back to.", "Není kam se vrátit.")
        elif word in ("u", "until"):
            if decision.kind == "priority" and rest.lower() in UNTIL:
                me.answered()
                await me.windows.pass_until(rest.lower())
            else:
                self._tell(
                    "When you could pass, type u, u card, u attack or u end.",
                    "Když můžeš pokračovat, napiš u, u card, u attack nebo u end.",
                )
        elif isinstance(meant := answers.interpret(line, now, self._lang), str):
            self._display.notice = meant
        else:
            me.answered()
            await me.seat.choose(meant)
