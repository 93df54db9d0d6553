"""A process that plays games, seen from outside: asking it, and replacing it when a bot takes it down."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, Final, cast

from supertrooper.ai import BotError
from supertrooper.ai.processes import HUNG_UP, PARTING, TICK, start_python
from supertrooper.arena.plan import Plan
from supertrooper.arena.processes.judging import too_slow
from supertrooper.arena.processes.recorder import GRACE, Crash, Recorder
from supertrooper.arena.records import Failure, Played
from supertrooper.errors import SupertrooperError

# One core for each worker, unless the user says otherwise.
_DEFAULTS: Final = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}

_Unpack = Callable[[Path], tuple[Plan, Path]]


class Stopped(Exception):
    """The run was called off."""


class _Died(Exception):
    def __init__(self, crash: Crash, how: str, timed_out: bool) -> None:
        self.crash = crash
        self.timed_out = timed_out
        self.how = how


class Worker:
    """Plays the games of one plan, whatever its bots do. Only `stop` may be used from another thread."""

    def __init__(self, plan: Plan, unpack: _Unpack | None = None) -> None:
        """`unpack` lays out the bots' files in a folder, and gives the plan that uses them and where to work."""
        self.stop = threading.Event()
        self._plan = plan
        self._unpack = unpack
        self._process: _Process | None = None

    def play(self, number: int) -> Played:
        """A bot that takes the process down forfeits, and a new process goes on from there."""
        moves: tuple[int, ...] = ()
        first: Failure | None = None
        for _ in range(self._plan.seats + 3):  # If no bot was running, it was killed from outside, and may try again.
            try:
                return cast(Played, self._ready().ask("play", number, moves, first))
            except _Died as death:
                self.close()
                how = death.how
                if (seat := death.crash.seat) is not None:
                    moves = (*death.crash.moves, ~seat)
                    first = first or Failure(
                        seat=seat,
                        kind="timeout" if death.timed_out else "exit",
                        message=too_slow(self._plan.timeout) if death.timed_out else f"ended its process with {how}",
                        traceback=death.crash.traceback,
                    )
        raise SupertrooperError(f"game {number} can't be played: its worker process keeps ending, last with {how}")

    def close(self) -> None:
        if self._process:
            self._process.close(patience=0 if self.stop.is_set() else PARTING)
            self._process = None

    def _ready(self) -> _Process:
        if self._process is None:
            self._process = _Process(self._plan, self._unpack, self.stop)
            for index, name in enumerate(self._plan.names):
                try:
                    self._process.ask("check", index)
                except _Died as death:
                    if death.crash.seat is None:
                        raise
                    limit = self._plan.loading_limit
                    what = too_slow(limit) if death.timed_out else f"ended its process with {death.how}"
                    raise BotError(f"can't load bot {name}: it {what}\n{death.crash.traceback}".strip()) from None
        return self._process


class _Process:
    def __init__(self, plan: Plan, unpack: _Unpack | None, stop: threading.Event) -> None:
        self._stop = stop
        self._folder = TemporaryDirectory(prefix="supertrooper-", ignore_cleanup_errors=True)
        folder = Path(self._folder.name)
        self._recorder = Recorder(folder)
        plan, cwd = unpack(folder / "files") if unpack else (plan, None)
        self._overdue = plan.loading_limit + 5 * GRACE
        self._replies: SimpleQueue[object] = SimpleQueue()
        env = {**_DEFAULTS, **os.environ, "PYTHONHASHSEED": plan.hash_seed}
        self._child = start_python("supertrooper.arena.processes.referee", self._replies.put, env=env, cwd=cwd)
        self._child.send((plan, folder))

    def ask(self, method: str, *arguments: object) -> Any:
        self._child.send((method, arguments))
        call, since = None, monotonic()
        while not self._stop.is_set():
            with suppress(Empty):
                reply = self._replies.get(timeout=TICK)
                if isinstance(reply, Exception):
                    raise reply
                if reply is not HUNG_UP:
                    return reply
                self._child.end(PARTING)
            if (running := self._recorder.call) is None or running != call:
                call, since = running, monotonic()
            # The process ends itself when a bot hangs; this is for one whose bot has unset that alarm.
            overdue = monotonic() - since > self._overdue
            if overdue or not self._child.running:
                how = self._child.end()
                crash = self._recorder.crash()
                raise _Died(crash, how, timed_out=overdue or crash.timed_out)
        raise Stopped

    def close(self, patience: float) -> None:
        self._child.end(patience)
        self._recorder.close()
        self._folder.cleanup()
