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
from io import BufferedReader
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Thread
from typing import IO, Any, Final, cast

HUNG_UP: Final = object()
"""Delivered last, once the other end has closed its pipe or died."""

PARTING: Final = 2.0
"""The seconds that a child gets to end by itself."""

TICK: Final = 0.1
"""Seconds between looks at whatever can't be waited on. On Windows, that includes Ctrl-C."""

LONGEST_LINE: Final = 64 * 1024

_STDERR_SHOWN: Final = 64 * 1024
_STDERR_KEPT: Final = 2000
_STOP_SIGNALS: Final = (1, 2, 15)  # SIGHUP, SIGINT and SIGTERM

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
        self._ended = Event()
        Thread(target=self._write, daemon=True).start()
        Thread(target=self._listen, args=[deliver], daemon=True).start()

    @property
    def running(self) -> bool:
        """Whether it has yet to end."""
        return self._process.poll() is None

    @property
    def stopped(self) -> bool:
        """Whether it ended on a signal that asks for that, as a shutdown sends to every process."""
        status = self._process.poll() or 0
        return -status in _STOP_SIGNALS or status - 128 in _STOP_SIGNALS

    def send(self, message: Any) -> None:
        """Sends a message, unless the process has ended."""
        self._unsent.put(pickle.dumps(message))

    def end(self, patience: float = 0) -> str:
        """Hangs up, gives it time to end by itself, then kills its group. Says how it ended, as in "status 3"."""
        if patience:
            self._unsent.put(b"")
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(patience)
        with suppress(OSError):
            if sys.platform == "win32":
                if self.running:
                    subprocess.run(["taskkill", "/F", "/T", "/PID", str(self._process.pid)], capture_output=True)
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._unsent.put(b"")
        status = self._process.wait()
        self._ended.set()
        return f"signal {-status}" if status < 0 else f"status {status}"

    def _listen(self, deliver: _Deliver) -> None:
        with cast(IO[bytes], self._process.stdout) as pipe:
            _read(pipe, deliver, self._receive)
            if self.running:  # One that floods would die of a closed pipe, and bury its own last words in that error.
                self._ended.wait()

    def _receive(self, pipe: IO[bytes]) -> object:
        return pickle.load(pipe)

    def _write(self) -> None:
        with suppress(OSError), cast(IO[bytes], self._process.stdin) as pipe:
            while data := self._unsent.get():
                pipe.write(data)
                pipe.flush()


class Program(Child):
    """Somebody else's program. Its messages are lines, and it can't be trusted to end when its parent does."""

    def __init__(self, command: Sequence[str], deliver: _Deliver, **popen: Any) -> None:
        super().__init__(command, deliver, stderr=subprocess.PIPE, **popen)
        self._stderr = b""
        self._copying = Thread(target=self._copy_stderr, daemon=True)
        self._copying.start()
        self._guard: Child | None = None
        if sys.platform != "win32":
            # However this process dies, the guard's input ends, and it kills the program's group.
            guard = ["/bin/sh", "-c", 'read _; kill -s KILL -- "-$0" 2>/dev/null', str(self._process.pid)]
            try:
                self._guard = Child(guard, bool)
            except OSError:
                self.end()
                raise

    @property
    def stderr(self) -> str:
        """The end of its standard error, once it has been ended."""
        self._copying.join(TICK)
        return self._stderr.decode(errors="replace").strip()

    def send(self, message: bytes) -> None:
        self._unsent.put(message + b"\n")

    def end(self, patience: float = 0) -> str:
        how = super().end(patience)
        if self._guard is not None:
            self._guard.end()
        return how

    def _receive(self, pipe: IO[bytes]) -> bytes:
        if line := pipe.readline(LONGEST_LINE + 1):
            return line
        raise EOFError

    def _copy_stderr(self) -> None:
        room = _STDERR_SHOWN
        with cast(BufferedReader, self._process.stderr) as pipe:
            while data := pipe.read1():
                self._stderr = (self._stderr + data)[-_STDERR_KEPT:]
                if room > 0:
                    with suppress(OSError):
                        os.write(2, data[:room])
                    room -= len(data)


def start_python(
    module: str, deliver: _Deliver, *, env: Mapping[str, str] = os.environ, cwd: Path | None = None
) -> Child:
    """Runs a module's `main` in a fresh interpreter, which can import what this one can."""
    path = os.pathsep.join(map(os.path.abspath, sys.path))
    command = [sys.executable, "-P", "-c", f"from {module} import main; main()"]
    return Child(command, deliver, env={**env, "PYTHONPATH": path}, cwd=cwd)


class Parent:
    """The parent, seen from a child of `start_python`. The child ends once the parent has hung up or died.

    Attributes:
        clean_up: What to do first, if the child has to be ended in the middle of its work.
    """

    def __init__(self, deliver: _Deliver) -> None:
        self.clean_up: Callable[[], object] = lambda: None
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
        with requests:
            _read(requests, deliver)
        time.sleep(PARTING)
        self.clean_up()
        os._exit(0)  # A bot is still running, perhaps in an endless loop.


def _read(pipe: IO[bytes], deliver: _Deliver, receive: Callable[[IO[bytes]], object] = pickle.load) -> None:
    with suppress(Exception):
        while True:
            deliver(receive(pipe))
    deliver(HUNG_UP)
