"""Playing a run on this machine's cores."""

import os
import threading
from collections import deque
from collections.abc import Generator
from contextlib import closing, suppress
from queue import Empty, SimpleQueue

from supertrooper.ai.processes import TICK
from supertrooper.arena.plan import Plan
from supertrooper.arena.processes.worker import Worker
from supertrooper.arena.records import Played


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_locally(plan: Plan, numbers: range, jobs: int) -> Generator[Played]:
    """Yield the games as they end. Closing the generator ends the workers."""
    waiting = deque(numbers)
    finished: SimpleQueue[Played | Exception] = SimpleQueue()

    def drive(worker: Worker) -> None:
        try:
            with closing(worker):
                while (number := _take(waiting)) is not None:
                    finished.put(worker.play(number))
        except Exception as error:
            finished.put(error)

    workers = [Worker(plan) for _ in numbers[:jobs]]
    threads = [threading.Thread(target=drive, args=[worker], daemon=True) for worker in workers]
    left = len(numbers)
    try:
        for thread in threads:
            thread.start()
        while left:
            with suppress(Empty):
                played = finished.get(timeout=TICK)
                if isinstance(played, Exception):
                    raise played
                left -= 1
                yield played
    finally:
        if left:
            for worker in workers:
                worker.stop.set()
        for thread in threads:
            if thread.is_alive():
                thread.join()


def _take(waiting: deque[int]) -> int | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None
