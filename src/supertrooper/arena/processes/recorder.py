"""A worker's flight recorder: the moves so far and which bot is running, kept where they outlive the process.

It also ends a process whose bot hangs. `faulthandler` does that from a thread of its own that needs no interpreter
lock, so it works inside a busy loop or a C call, and on every platform.
"""

import faulthandler
import mmap
import re
import traceback
from pathlib import Path
from time import perf_counter
from typing import Final

from attrs import frozen

from supertrooper.ai import driver

GRACE: Final = 1.0
"""Seconds past its limit after which a bot is stopped, rather than waited for."""

_RUNNING, _CALLS, _COUNT, _MOVES = range(4)  # where things are in the file; the running seat is stored plus one
_SIZE: Final = 1 << 20
_OUR_FOLDERS: Final = (Path(__file__).parent, Path(driver.__file__).with_name("loading"))
_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*)$', re.MULTILINE)


@frozen(kw_only=True)
class Crash:
    """What a dead worker left. `seat` is None if no bot was running. `moves` are as `Recorder.moved` took them."""

    seat: int | None
    moves: tuple[int, ...]
    timed_out: bool
    traceback: str


class Recorder:
    """Both ends open the same folder: the worker writes, and its parent reads."""

    def __init__(self, folder: Path) -> None:
        with (folder / "moves").open("a+b") as file:
            if not file.tell():
                file.truncate(_SIZE * 4)
            self._memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_WRITE)
        self._slots = memoryview(self._memory).cast("i")
        self._trace = (folder / "trace").open("a+b", buffering=0)
        self._armed: tuple[float, float] | None = None  # for which limit, and until when that will do

    def watch_for_crashes(self) -> None:
        faulthandler.enable(self._trace)

    def enter(self, seat: int, limit: float) -> None:
        """A bot is about to run, for at most `limit` seconds."""
        self._slots[_RUNNING] = seat + 1
        self._slots[_CALLS] += 1
        now = perf_counter()
        # Setting the alarm starts a thread, so one setting serves all the calls of the next half second.
        if self._armed is None or self._armed[0] != limit or now > self._armed[1]:
            faulthandler.dump_traceback_later(limit + GRACE, file=self._trace, exit=True)
            self._armed = limit, now + GRACE / 2

    def leave(self) -> None:
        self._slots[_RUNNING] = 0

    def moved(self, move: int) -> None:
        """Notes an option's index, or `~seat` for a seat that has forfeited."""
        count = self._slots[_COUNT]
        if _MOVES + count < _SIZE:
            self._slots[_MOVES + count] = move
            self._slots[_COUNT] = count + 1

    def pause(self) -> None:
        """No bot will run for a while."""
        faulthandler.cancel_dump_traceback_later()
        self._armed = None

    def rest(self) -> None:
        """No bot will run until the next game."""
        self.pause()
        self._slots[_CALLS] = self._slots[_COUNT] = 0

    @property
    def call(self) -> int | None:
        """A number that tells the call now running from the last, or None if no bot is running."""
        return self._slots[_CALLS] if self._slots[_RUNNING] else None

    def crash(self) -> Crash:
        self._trace.seek(0)
        trace = self._trace.read().decode(errors="replace")
        running = self._slots[_RUNNING]
        return Crash(
            seat=running - 1 if running else None,
            moves=tuple(self._slots[_MOVES : _MOVES + self._slots[_COUNT]]),
            timed_out=trace.startswith("Timeout"),
            traceback=_as_traceback(trace),
        )

    def close(self) -> None:
        self._slots.release()
        self._memory.close()
        self._trace.close()


def is_ours(file: str) -> bool:
    """Whether a frame in this file is of the code that loads and calls bots."""
    return Path(file).parent in _OUR_FOLDERS or file == driver.__file__


def _as_traceback(trace: str) -> str:
    """The bot's own frames of a `faulthandler` dump, laid out as Python's tracebacks are."""
    python_stacks = trace.partition("C stack trace")[0]
    main_thread = python_stacks.rpartition("(most recent call first):")[2]
    frames = []
    for file, line, function in _FRAME.findall(main_thread):
        file = re.sub(r"\\(?:x([89a-f][0-9a-f])|u([0-9a-f]{4}))", lambda code: chr(int(code[1] or code[2], 16)), file)
        if is_ours(file):
            break
        frames.append(traceback.FrameSummary(file, int(line), function))
    return "".join(["Traceback (most recent call last):\n", *traceback.format_list(frames[::-1])]) if frames else ""
