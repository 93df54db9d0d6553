"""Bots for the arena's tests, loaded as files. Those that misbehave do so in the third turn, and only in seat 0."""

import faulthandler
import os
import random
import re
import signal
import sys
import time
from pathlib import Path

import supertrooper as st

calls = 0


def moody(view, decision):
    """Leans on everything that could carry over from one game to the next."""
    global calls
    calls += 1
    kind = next(iter({option.kind for option in decision.options}))
    return decision.options[(calls + len(kind) + random.randrange(100)) % len(decision.options)]


def passive(view, decision):
    return decision.options[0]


def faulty(view, decision, how):
    if view.turn == 3 and view.seat == 0:
        return globals()[how](decision)
    return decision.options[0]


def raises(decision):
    return 1 / 0


def interrupts(decision):
    raise KeyboardInterrupt


def reads(decision):
    return input()


def answers_with_an_index(decision):
    return 0


def invents(decision):
    return st.Option(kind="win")


def exits(decision):
    sys.exit(3)


def vanishes(decision):
    os._exit(7)


def crashes(decision):
    faulthandler._sigsegv()


def spins(decision):
    while True:
        pass


def backtracks(decision):
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    re.match("(a+)+b", "a" * 99)  # one C call, which keeps the interpreter's lock


def chatty(view, decision):
    print("thinking")
    os.write(1, b"\x80 aloud\n")
    return decision.options[0]


class Stalling:
    """Plays `free` games, then waits while the file `gate` exists. Each game leaves a file there, named for its pid."""

    def __init__(self, gate, free=0, seed=None):
        self.random = random.Random(seed)
        self.gate = Path(gate)
        self.stalls = len(list(self.gate.parent.glob("game-*"))) >= free
        self.begun = False

    def __call__(self, view, decision):
        if not self.begun:
            self.begun = True
            name = f"{'stalled' if self.stalls else 'game'}-{time.time_ns()}-{os.getppid()}-{os.getpid()}"
            self.gate.with_name(name).touch()
        while self.stalls and self.gate.exists():
            time.sleep(0.02)
        return self.random.choice(decision.options)
