"""A process that plays games, seen from outside: starting it, asking it, and replacing it when a bot takes it down.

It is a plain subprocess: `multiprocessing` would run the user's script again, and can't be used in Dask's workers.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from time import monotonic
from typing import IO, Any, Final, cast

from supertrooper.ai import BotError
from supertrooper.arena.plan import Plan
from supertrooper.arena.processes.recorder import GRACE, Recorder, Wreck
from supertrooper.arena.processes.referee import loading_limit, too_slow
from supertrooper.arena.processes.shipping import Parcel
from supertrooper.arena.records import Failure, Played
from supertrooper.errors import SupertrooperError

TICK: Final = 0.1
"""Seconds between looks at whatever can't be waited on. On Windows, that includes Ctrl-C."""

_MAIN: Final = "from supertrooper.arena.processes.child import main; main()"
# One core for each worker, and the same order of sets in all of them; unless the user says otherwise.
_DEFAULTS: Final = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "MKL_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}
_NO_REPLY: Final = object()


class Stopped(Exception):
    """The run was called off."""


class _Died(Exception):
    def __init__(self, wreck: Wreck, status: int, timed_out: bool) -> None:
        self.wreck = wreck
        self.timed_out = timed_out
        self.how = f"signal {-status}" if status < 0 else f"status {status}"


class Worker:
    """Plays the games of one plan, whatever its bots do. Only `stop` may be used from another thread."""

    def __init__(self, work: Plan | Parcel) -> None:
        self.stop = threading.Event()
        self._work = work
        self._plan = work.plan if isinstance(work, Parcel) else work
        self._process: _Process | None = None

    def play(self, number: int) -> Played:
        for _ in range(3):  # if no bot was running, it was killed from outside, and deserves another try
            try:
                return cast(Played, self._ready().ask("play", number))
            except _Died as death:
                self.close()
                how = death.how
                if (seat := death.wreck.seat) is not None:
                    failure = Failure(
                        seat=seat,
                        kind="timeout" if death.timed_out else "exit",
                        message=too_slow(self._plan.timeout) if death.timed_out else f"ended its process with {how}",
                        traceback=death.wreck.traceback,
                    )
                    with suppress(_Died):
                        return cast(Played, self._ready().ask("reenact", number, death.wreck, failure))
                    self.close()
        raise SupertrooperError(f"game {number} can't be played: its worker process keeps ending, last with {how}")

    def close(self) -> None:
        if self._process:
            self._process.close(patience=0 if self.stop.is_set() else 2)
            self._process = None

    def _ready(self) -> "_Process":
        if self._process is None:
            self._process = _Process(self._work, self.stop)
            for index, name in enumerate(self._plan.names):
                try:
                    self._process.ask("check", index)
                except _Died as death:
                    if death.wreck.seat is None:
                        raise
                    limit = loading_limit(self._plan)
                    what = too_slow(limit) if death.timed_out else f"ended its process with {death.how}"
                    raise BotError(f"can't load bot {name}: it {what}\n{death.wreck.traceback}".strip()) from None
        return self._process


class _Process:
    def __init__(self, work: Plan | Parcel, stop: threading.Event) -> None:
        self._stop = stop
        self._folder = TemporaryDirectory(prefix="supertrooper-", ignore_cleanup_errors=True)
        folder = Path(self._folder.name)
        self._recorder = Recorder(folder)
        plan, cwd = work.unpack(folder / "files") if isinstance(work, Parcel) else (work, None)
        self._overdue = loading_limit(plan) + 5 * GRACE
        self._popen = subprocess.Popen(
            [sys.executable, "-P", "-c", _MAIN, str(folder)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=cwd,
            env={**_DEFAULTS, **os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            # A group of its own, so that Ctrl-C reaches only the parent, and no bot is blamed for it.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._requests = cast(IO[bytes], self._popen.stdin)
        self._replies: SimpleQueue[object] = SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()
        self._send(plan)

    def ask(self, method: str, *arguments: object) -> Any:
        self._send((method, arguments))
        call, since = None, monotonic()
        while not self._stop.is_set():
            with suppress(Empty):
                reply = self._replies.get(timeout=TICK)
                if isinstance(reply, Exception):
                    raise reply
                if reply is not _NO_REPLY:
                    return reply
                self._end(patience=2)
            if (running := self._recorder.call) is None or running != call:
                call, since = running, monotonic()
            # The process ends itself when a bot hangs; this is for one whose bot has unset that alarm.
            overdue = monotonic() - since > self._overdue
            if overdue or self._popen.poll() is not None:
                status = self._end(patience=0)
                wreck = self._recorder.wreck()
                raise _Died(wreck, status, timed_out=overdue or wreck.timed_out)
        raise Stopped

    def close(self, patience: float) -> None:
        with suppress(OSError):
            self._requests.close()
        self._end(patience)
        self._recorder.close()
        self._folder.cleanup()

    def _send(self, request: object) -> None:
        with suppress(OSError):  # it has died, which `ask` will find
            pickle.dump(request, self._requests)
            self._requests.flush()

    def _read(self) -> None:
        with cast(IO[bytes], self._popen.stdout) as pipe, suppress(Exception):
            while True:
                self._replies.put(pickle.load(pipe))
        self._replies.put(_NO_REPLY)

    def _end(self, patience: float) -> int:
        """Give it time to end by itself, then end it and whatever its bots have started."""
        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(patience)
        with suppress(OSError):
            if sys.platform == "win32":
                self._popen.kill()
            else:
                os.killpg(self._popen.pid, signal.SIGKILL)
        return self._popen.wait()
