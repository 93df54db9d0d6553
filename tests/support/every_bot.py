"""One bot of each kind, loaded as a file. All that behave choose alike, so they all play the same game."""

from functools import wraps
from pathlib import Path

import trio

import supertrooper as st


def function(view, decision):
    return decision.options[0]


async def asynchronous(view, decision):
    await trio.lowlevel.checkpoint()
    return function(view, decision)


def _logged(bot):
    @wraps(bot)
    def wrapper(*arguments):
        return bot(*arguments)

    return wrapper


decorated = _logged(asynchronous)


class Class:
    def __call__(self, view, decision):
        return function(view, decision)


class Actor(st.Actor):
    """Fails unless it is told things in order."""

    async def start(self, info):
        self.seat, self.heard = info.seat, 0

    async def observe(self, event):
        assert event.number == self.heard
        self.heard += 1

    async def decide(self, view, decision):
        assert (decision.seat, self.heard > 0) == (self.seat, True)
        return await asynchronous(view, decision)


def raises(view, decision):
    return 1 / 0


def illegal(view, decision):
    return st.Option(kind="cheat")


class Clockwatcher(st.Actor):
    """Fails unless it is told, before each decision, how much of its 50 seconds is left."""

    async def start(self, info):
        assert info.clock.decision == 50
        self.seconds = None

    async def observe_clock(self, seconds):
        self.seconds = seconds

    async def decide(self, view, decision):
        seconds, self.seconds = self.seconds, None
        assert 0 < seconds <= 50
        return decision.options[0]


class Daydreamer(st.Actor):
    """Thinks for ever, and notes in a folder how far it got."""

    def __init__(self, folder: str):
        self.folder = Path(folder)

    async def decide(self, view, decision):
        (self.folder / "thinking").touch()
        await trio.sleep_forever()

    async def finish(self, result):
        (self.folder / "finished").touch()
