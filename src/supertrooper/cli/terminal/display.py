"""What is on the screen during a game: the table, a page over it, or the curtain between two people."""

from rich.console import RenderableType
from rich.text import Text

from supertrooper.cli.terminal.follower import Follower
from supertrooper.cli.terminal.layout import plain
from supertrooper.cli.terminal.menu import Menu
from supertrooper.cli.terminal.screen import Screen
from supertrooper.cli.terminal.status import status
from supertrooper.model.wording.labels import pick


class Display:
    """Shows one follower's game.

    Attributes:
        follower: Whose eyes the screen is for.
        notice: A line for the player, until they next type.
        confirming: "concede" or "quit", while the notice asks whether they mean it.
        announcements: What the host has said since they last typed.
        is_claimed: Whether it is known who has the keyboard. Until then no hand in play is shown.
        is_reading: Whether a page covers the table.
        is_curtained: Whether the table is hidden until the follower's player has the keyboard.
    """

    def __init__(self, follower: Follower, screen: Screen, lang: str, *, rematch: bool, prompts: bool) -> None:
        self.follower = follower
        self.notice = ""
        self.announcements: list[Text] = []
        self.confirming: str | None = None
        self.is_claimed = True
        self.is_reading = self.is_curtained = False
        self._screen, self._lang, self._rematch, self._prompts = screen, lang, rematch, prompts
        self._log: list[Text] = []

    def show(self, *, again: bool = False) -> None:
        """Draws the table. A transcript shows it only with a question, and not `again` for the same one."""
        follower, screen = self.follower, self._screen
        now, board = follower.now, follower.board(screen.console.width)
        if now is None or self.is_reading or self.is_curtained or not (self.is_claimed or follower.result):
            return
        if self._log is not follower.log:
            self._log = follower.log
            screen.new_game(told=follower.seen)
        footer = self.announcements + [plain(self.notice, "bold yellow")] * bool(self.notice)
        if not self.confirming:
            footer.append(status(now, follower.seat.number, follower.is_asked, self._lang, rematch=self._rematch))
        if board is None:
            screen.page(*footer)
            if self._prompts:
                screen.prompt()
        elif screen.is_live or (follower.is_asked and not again):
            decision = now.decision if follower.is_asked else None
            menu = Menu(board.view, decision, now.forecasts, self._lang, screen.console, now.names)
            screen.draw(follower.log, follower.seen, board, menu, footer)
        elif follower.is_asked or (self.notice and again):
            screen.page(*footer)
            screen.prompt()
            if not self.confirming:
                self.notice = ""  # A transcript keeps it, so once is enough.
        else:
            screen.narrate(follower.log, complete=follower.result is not None)

    def announce(self, text: str) -> None:
        """Passes on the host's words."""
        line = plain(f"{pick(self._lang, 'The host:', 'Pořadatel:')} {text}", "bold magenta")
        if self._screen.is_live:
            self.announcements = [*self.announcements[-2:], line]
        else:
            self._screen.page(line)

    def page(self, page: RenderableType) -> None:
        """Covers the table with something to read."""
        self.is_reading = True
        self._screen.page(page)
        self._screen.prompt(pick(self._lang, "Enter goes back > ", "Enter = zpět > ") if self._screen.is_live else "> ")

    def hand_over(self, follower: Follower) -> None:
        """Hides everything until another player has the keyboard."""
        self.follower, self.notice, self.confirming = follower, "", None
        self.is_claimed, self.is_reading, self.is_curtained = True, False, True
        self.curtain()

    def curtain(self) -> None:
        """Draws what stands in for the table while it is hidden."""
        now = self.follower.now
        name = now.names[self.follower.seat.number or 0] if now else ""
        words = pick(self._lang, f"Give the keyboard to {name}.", f"Klávesnici teď dostane {name}.")
        self._screen.page(plain(words, "bold"), *[plain(self.notice, "bold yellow")] * bool(self.notice))
        lift = pick(self._lang, "Enter shows your hand > ", "Enter ukáže tvoje karty > ")
        self._screen.prompt("> " if self.confirming else lift)
