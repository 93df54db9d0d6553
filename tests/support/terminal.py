"""A person at a pretend terminal, and a few cards for them to play with."""

import io
import re

import trio
from rich.console import Console

import supertrooper as st
from supertrooper.cards import parse_set
from supertrooper.cli.terminal.screen import Screen

CARDS = """
format = 1
id = "tt"
card = [
  { id = "cub", name = { en = "Cub", cs = "Mládě" }, type = "warrior", fight = 2, shoot = 0, defence = 2, value = 2 },
  { id = "ox", name = "[red]Ox", type = "warrior", fight = 5, shoot = 0, defence = 5, value = 12 },
  { id = "axe", name = "Axe", type = "gear", fight = 3 },
  { id = "nope", name = "Nope", type = "surprise", ability = [
    { when = "played", target = { in = "queue", owner = "opponent", item = "card" }, do = { cancel = "target" } },
  ] },
]
"""
POOL = st.load_cards(parse_set(CARDS))


def deck(**copies):
    return st.Deck(cards=[f"tt:{card}" for card, count in copies.items() for _ in range(count)], pool=POOL)


def screen_of(width=80, height=24):
    """A terminal of this size, and a function that gives what it has shown since it was last cleared."""
    file = io.StringIO()
    console = Console(
        file=file, force_terminal=True, width=width, height=height, markup=False, legacy_windows=False, _environ={}
    )
    return Screen(console), lambda: re.sub(r"\x1b\[[0-9;]*[a-zA-Z]", "", file.getvalue().rpartition("\x1b[2J")[2])


class Person:
    """A keyboard and a screen. What is shown is kept as a transcript, which a test waits on."""

    is_live = True

    def __init__(self):
        self.transcript, self._read_to, self._news = "", 0, trio.Event()
        self._type, self._typed = trio.open_memory_channel(100)
        self.screen = Screen(Console(file=self, width=100, markup=False, force_terminal=False, _environ={}))

    def write(self, text):
        self.transcript += text
        self._news.set()

    def flush(self):
        pass

    async def read(self):
        line = await self._typed.receive()
        if line is None:
            raise EOFError
        return line

    async def sees(self, words):
        """Waits until these words appear, further on than the last that were waited for."""
        with trio.move_on_after(120):
            while (at := self.transcript.find(words, self._read_to)) < 0:
                self._news = trio.Event()
                await self._news.wait()
            self._read_to = at + len(words)
            return
        raise AssertionError(f"{words!r} never came after:\n{self.transcript[self._read_to :]}")

    async def answers(self, words, line):
        """Once these words appear, types a line; None is the end of the input."""
        await self.sees(words)
        await self._type.send(line)
