"""Puts the log, the board and the menu on a console: as one picture on a terminal, and as a transcript elsewhere."""

import sys
from collections.abc import Sequence
from itertools import islice
from typing import Final

from rich.console import Console, RenderableType
from rich.control import Control
from rich.segment import ControlType, Segment, Segments
from rich.text import Text

from supertrooper.cli.terminal.board import Board
from supertrooper.cli.terminal.layout import wrapped
from supertrooper.cli.terminal.menu import Menu, Spacing, Texts

# What gives way when the screen is short, in order: the hand's texts, the options' columns, the warriors' details,
# a hand that the question is not about, and the forecasts. Each ends with the fewest lines of log that it must leave.
_SQUEEZES: Final[tuple[tuple[Texts, Spacing, bool, int], ...]] = (
    ("whole", "roomy", False, 5),
    ("cut", "roomy", False, 3),
    ("none", "roomy", False, 3),
    ("none", "crowded", False, 1),
    ("none", "crowded", True, 0),
    ("hidden", "crowded", True, 0),
    ("hidden", "bare", True, 0),
    ("hidden", "crowded", True, 0),  # A table that must scroll anyway keeps its forecasts.
)


class Screen:
    """A console that shows one game at a time."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self.is_live = console.is_terminal and not console.is_dumb_terminal
        self._is_used = False
        self._is_prompting = False
        self._told = 0  # the lines of the log that are printed
        self._told_letters = 0  # and how long the last of them was
        self._frame: list[Text] = []
        self._size = console.size

    def new_game(self, told: int = 0) -> None:
        """Start on another log, of which a transcript has `told` lines already."""
        self._told, self._told_letters = told, sys.maxsize

    def narrate(self, log: Sequence[Text], *, complete: bool = False) -> None:
        """Print the log's new lines; the last one only if it is `complete`, since it may still grow."""
        end = len(log) if complete else max(len(log) - 1, self._told)
        lines = list(log[self._told : end])
        if self._told and (grown := log[self._told - 1][self._told_letters :]):
            lines.insert(0, Text("   ") + grown)
        for line in lines:
            self._print(wrapped(line.copy(), self.console) if self.console.is_terminal else [line.copy()])
        self._told, self._told_letters = end, len(log[end - 1]) if end else 0

    def draw(self, log: Sequence[Text], seen: int, board: Board, menu: Menu, footer: Sequence[Text]) -> None:
        """Show the table and a prompt, under as much of the log as fits; its first `seen` lines are dimmed."""
        footer = [line for each in footer for line in wrapped(each, self.console, 0)]
        if not self.is_live:
            self.narrate(log, complete=True)
            self._print([*board.lines(), *menu.hand(), *menu.options(), *footer])
            self.prompt()
            return
        for hand, options, warriors, least_log in _SQUEEZES:
            lines = [*board.lines(crowded=warriors), *menu.hand(hand), *menu.options(options), *footer]
            room = self.console.height - len(lines) - 2  # the prompt, and the line that Enter opens
            if room >= least_log:
                break
        frame = [*self._tail(log, seen, max(room, 0)), *lines]
        with self.console:  # written in one piece, so that it doesn't flicker
            if room >= 0 and self.can_retouch:
                self._retouch(frame)
            else:
                self._clear()
                self._print(frame)
                self.prompt()
        self._frame, self._size = frame if room >= 0 else [], self.console.size

    @property
    def can_retouch(self) -> bool:
        """Whether the table is on the screen as it was drawn, so that it can change around a half-typed answer."""
        is_intact = bool(self._frame) and self._is_prompting and self._size == self.console.size
        return is_intact and not self.console.legacy_windows

    def _retouch(self, frame: list[Text]) -> None:
        self.console.print(_raw("\x1b7"), end="")  # saves the cursor
        for row, (old, new) in enumerate(zip(self._frame, frame, strict=True)):
            new.rstrip()
            if old != new:
                self.console.control(Control.move_to(0, row), Control((ControlType.ERASE_IN_LINE, 2)))
                self.console.print(new, end="", soft_wrap=True)
        self.console.print(_raw("\x1b8"), end="")

    def page(self, *parts: RenderableType) -> None:
        """Show something else in place of the table."""
        self._clear()
        for part in parts:
            self.console.print(part)

    def prompt(self, text: str = "> ") -> None:
        """Leave the cursor where the answer goes."""
        self.console.print(Text(text, "bold"), end="")
        self.console.file.flush()
        self._is_prompting = True

    def answered(self, line: str, *, echoed: bool) -> None:
        """The prompt has had its answer, which a transcript should show even if nobody typed it."""
        if not echoed:
            self.console.print(Text(line))
        self._is_prompting = False

    def end_prompt(self) -> None:
        """Move off a prompt that had no answer."""
        if self._is_prompting:
            self._is_prompting = False
            self.console.line()

    def _tail(self, log: Sequence[Text], seen: int, room: int) -> list[Text]:
        lines: list[Text] = []
        for index in islice(reversed(range(len(log))), room):
            line = log[index].copy()
            line.stylize("dim" if index < seen else "")
            lines[:0] = wrapped(line, self.console)
        return [Text()] * (room - len(lines)) + lines[max(len(lines) - room, 0) :]

    def _clear(self) -> None:
        self._frame = []
        self.end_prompt()
        if self.is_live:
            if not self._is_used:
                self.console.line(self.console.height)  # what the user had on the screen scrolls away, and isn't lost
            self._is_used = True
            self.console.clear()

    def _print(self, lines: Sequence[Text]) -> None:
        self.end_prompt()
        for line in lines:
            line.rstrip()
        self.console.print(Text("\n").join(lines), soft_wrap=True)


def _raw(code: str) -> Segments:
    return Segments([Segment(code, control=[(ControlType.BELL,)])])  # any control type marks it as taking no room
