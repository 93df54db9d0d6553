"""Child processes for bots: starting one, exchanging messages with it, and ending it with all that it started.

They are plain subprocesses. Forking is unsafe beside threads, and `multiprocessing` would run the user's script
again, and can't be used in Dask's workers. Threads tend the pipes, so sending never waits and no event loop is needed.
"""

import os
import pickle
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any, Final, cast

HUNG_UP: Final = object()
"""Delivered last, once the other end has closed its pipe or died."""

PARTING: Final = 2.0
"""The seconds that a child gets to end by itself."""

_Deliver = Callable[[Any], object]


class Child:
    """A process, seen from its parent. Each message that it writes is given to `deliver`, from another thread."""

    def __init__(self, command: Sequence[str], deliver: _Deliver, **popen: Any) -> None:
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # A group of its own, so that a signal meant for the parent reaches no bot, and none is blamed for it.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            **popen,
        )
        self._unsent: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=self._write, daemon=True).start()
        Thread(target=_read, args=[self._process.stdout, deliver], daemon=True).start()

    @property
    def running(self) -> bool:
        """Whether it has yet to end."""
        return self._process.poll() is None

    def send(self, message: object) -> None:
        """Sends a message, unless the process has ended."""
        self._unsent.put(pickle.dumps(message))

    def end(self, patience: float = 0) -> str:
        """Hangs up, gives it time to end by itself, then kills its group. Says how it ended, as in "status 3"."""
        self._unsent.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        status = self._process.wait()
        return f"signal {-status}" if status < 0 else f"status {status}"

    def _write(self) -> None:
        with suppress(OSError), cast(IO[bytes], self._process.stdin) as pipe:
            while data := self._unsent.get():
                pipe.write(data)
                pipe.flush()


def start_python(
    module: str, deliver: _Deliver, *, env: Mapping[str, str] = os.environ, cwd: Path | None = None
) -> Child:
    """Runs a module's `main` in a fresh interpreter, which can import what this one can."""
    path = os.pathsep.join(map(os.path.abspath, sys.path))
    command = [sys.executable, "-P", "-c", f"from {module} import main; main()"]
    return Child(command, deliver, env={**env, "PYTHONPATH": path}, cwd=cwd)


class Parent:
    """The parent, seen from a child of `start_python`. The child ends once the parent has hung up or died."""

    def __init__(self, deliver: _Deliver) -> None:
        # Keep the pipes to ourselves: what a bot prints goes to standard error, and it finds nothing to read.
        requests, self._replies = os.fdopen(os.dup(0), "rb"), open(os.dup(1), "wb", closefd=False)  # noqa: SIM115
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        Thread(target=self._listen, args=[requests, deliver], daemon=True).start()

    def send(self, message: object) -> None:
        """Sends a message, unless the parent is gone."""
        with suppress(OSError):
            self._replies.write(pickle.dumps(message))
            self._replies.flush()

    def _listen(self, requests: IO[bytes], deliver: _Deliver) -> None:
        _read(requests, deliver)
        time.sleep(PARTING)
        os._exit(0)  # A bot is still running, perhaps in an endless loop.


def _read(pipe: IO[bytes], deliver: _Deliver) -> None:
    with pipe, suppress(Exception):
        while True:
            deliver(pickle.load(pipe))
    deliver(HUNG_UP)
