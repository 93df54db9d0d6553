"""A worker process's own side: it reads requests from its standard input, and answers on its standard output."""

import os
import pickle
import shutil
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from supertrooper.arena.processes.recorder import Recorder
from supertrooper.arena.processes.referee import Referee
from supertrooper.errors import SupertrooperError


def main() -> None:
    """The first request is the plan. Each later one is the name of a method of `Referee`, and its arguments."""
    folder = Path(sys.argv[1])
    requests, replies = _take_pipes()
    recorder = Recorder(folder)
    recorder.watch_for_crashes()
    with suppress(EOFError, OSError), replies:  # the parent has finished, or is gone
        referee = Referee(pickle.load(requests), recorder)
        while True:
            method, arguments = pickle.load(requests)
            try:
                reply = getattr(referee, method)(*arguments)
            except SupertrooperError as error:
                reply = error
            except Exception:
                reply = RuntimeError(f"a worker failed in {method}{arguments}:\n{traceback.format_exc()}")
            recorder.rest()
            pickle.dump(reply, replies)
            replies.flush()
    shutil.rmtree(folder, ignore_errors=True)  # a parent that was killed can't


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Keep the pipes to ourselves: what a bot prints goes to standard error, and it finds nothing to read."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies
