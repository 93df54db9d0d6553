"""What runs in Dask's workers: a batch of games, which is handed to a process of ours.

So a bot that hangs or crashes costs one game there too, and never a Dask worker.
"""

import pickle
import threading
from time import monotonic
from typing import Final

import supertrooper
from supertrooper.arena.processes.worker import Worker
from supertrooper.arena.records import Played
from supertrooper.errors import SupertrooperError

Batch = tuple[list[Played], float]
"""Some games, and the seconds that they took."""

_IDLE_SECONDS: Final = 10.0
_idle: dict[Worker, tuple[str, threading.Timer]] = {}
_lock = threading.Lock()


def play_batch(version: str, run: str, shipment: bytes, numbers: range) -> Batch:
    if version != supertrooper.__version__:
        raise SupertrooperError(f"a Dask worker has supertrooper {supertrooper.__version__}, and this is {version}")
    if (worker := _borrow(run)) is None:
        shipped = pickle.loads(shipment)
        worker = Worker(shipped.plan, shipped.unpack)
    began = monotonic()
    try:
        games = [worker.play(number) for number in numbers]
    except BaseException:
        worker.close()
        raise
    # Kept for the run's next batch, but not for long: nobody tells us when a run has ended.
    timer = threading.Timer(_IDLE_SECONDS, _retire, [worker])
    timer.daemon = True
    with _lock:
        _idle[worker] = run, timer
    timer.start()
    return games, monotonic() - began


def _borrow(run: str) -> Worker | None:
    with _lock:
        for worker, (its_run, timer) in _idle.items():
            if its_run == run:
                timer.cancel()
                del _idle[worker]
                return worker
    return None


def _retire(worker: Worker) -> None:
    with _lock:
        unused = _idle.pop(worker, None)
    if unused:
        worker.close()
