"""What a line typed at the table does."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Final

from supertrooper.cli.terminal import answers, pages
from supertrooper.cli.terminal.board import Board
from supertrooper.cli.terminal.display import Display
from supertrooper.cli.terminal.follower import Follower
from supertrooper.cli.terminal.saving import Saver
from supertrooper.cli.terminal.screen import Screen
from supertrooper.cli.terminal.windows import MODES, UNTIL
from supertrooper.model import Decision, IllegalChoice
from supertrooper.model.wording.labels import pick
from supertrooper.net.client.snapshot import Snapshot

QUIT: Final = ("q", "quit", "exit", "konec")
_CONCEDE: Final = ("concede", "vzdat", "vzdát")
IDLE: Final = ("There is nothing to answer now.", "Teď není na co odpovídat.")


class Commands:
    """Acts for whoever has the screen. Only a local game has a `saver`.

    Attributes:
        has_quit: Whether they have asked to go, and confirmed it.
    """

    def __init__(
        self, followers: Sequence[Follower], display: Display, screen: Screen, lang: str, saver: Saver | None
    ) -> None:
        self.has_quit = False
        self._followers, self._display, self._screen, self._lang, self._saver = followers, display, screen, lang, saver

    @property
    def _me(self) -> Follower:
        return self._display.follower

    def _tell(self, english: str, czech: str) -> None:
        self._display.notice = pick(self._lang, english, czech)

    async def obey(self, line: str) -> None:
        """Does what a line says, or leaves a notice that says why not."""
        word, _, rest = ("? " + line[1:] if line.startswith("?") else line).partition(" ")
        word, rest, me, saver = word.lower(), rest.strip(), self._me, self._saver
        confirming, self._display.confirming, board = (
            self._display.confirming,
            None,
            me.board(self._screen.console.width),
        )
        if board and rest and word in ("open", "save") and answers.cards_named(line, board.view):
            word = ""  # "Save the Day" is a card, and no command.
        if confirming:
            await self._confirmed(confirming, word)
        elif word in (*QUIT, *_CONCEDE) and not rest:
            self._confirm("concede" if word in _CONCEDE else "quit")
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
            self._display.is_claimed = len(self._followers) == 1
            for follower in self._followers:
                await follower.seat.rematch()
        elif word == "stops" and me.seat.number is not None:
            mode = rest.lower() if rest.lower() in MODES else None
            self._display.notice = await me.windows.set_mode(mode, self._lang)
        elif me.is_asked and me.now and me.now.decision:
            with suppress(IllegalChoice):  # The question was withdrawn just now, and the next is on its way.
                await self._answer(line, word, rest, me.now, me.now.decision)
        elif line:
            self._tell(*IDLE)

    def _open(self, name: str, board: Board) -> None:
        """Draws the named player's side in full, or with no name the next player's."""
        seat = answers.seat_named(name, board.names) if name else board.following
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
        undone = me.now and me.now.game
        if not await self._saver.game.undo(me.seat):
            self._tell("You have made no move to take back.", "Zatím nemáš co vzít zpět.")
            return
        for follower in self._followers:
            follower.is_asked &= (follower.now and follower.now.game) != undone

    def _confirm(self, what: str) -> None:
        if not self._me.is_playing and (what == "concede" or self._saver is None or self._me.result):
            if what == "quit":
                self.has_quit = True
            return
        self._display.confirming = what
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
                self.has_quit = True
        elif is_yes:
            is_saved, self._display.notice = await saver.save()
            if is_saved:
                self.has_quit = True
        elif answer in answers.NO:
            self.has_quit = True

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
