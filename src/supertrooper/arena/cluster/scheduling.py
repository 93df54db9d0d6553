"""Playing a run on a Dask cluster, with a batch of games for each task."""

import pickle
import threading
import uuid
from collections.abc import Generator
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any, Final

import supertrooper
from supertrooper.ai import BotError
from supertrooper.ai.processes import TICK
from supertrooper.arena.cluster.batches import Batch, play_batch
from supertrooper.arena.cluster.shipping import Shipment
from supertrooper.arena.records import Played
from supertrooper.errors import InputError, SupertrooperError

PATIENCE = 30.0
"""Seconds to wait for a cluster with no workers to get one."""

_BATCH_SECONDS: Final = 1.0  # long beside a task's overhead, and short for a progress bar
_CONNECT_SECONDS: Final = 10.0


def play_on_cluster(shipment: Shipment, numbers: range, address: str) -> Generator[Played]:
    """Yield the games as they come back. Closing the generator withdraws the rest."""
    client = _connect(address)
    ready: SimpleQueue[Any] = SimpleQueue()
    fetched: SimpleQueue[tuple[Any, Batch | BaseException]] = SimpleQueue()
    threading.Thread(target=_fetch, args=[ready, fetched], daemon=True).start()
    try:
        run = uuid.uuid4().hex
        # A task's result, unlike scattered data, is made again when the worker that held it dies.
        shipped = client.submit(bytes, pickle.dumps(shipment), key=f"supertrooper-plan-{run}")
        census = _Census(client, address)
        running: set[Any] = set()
        size = 1
        while numbers or running:
            threads = census.threads()
            while numbers and len(running) < 2 * threads:
                count = min(size, max(1, len(numbers) // (2 * threads)))
                batch, numbers = numbers[:count], numbers[count:]
                future = client.submit(play_batch, supertrooper.__version__, run, shipped, batch, pure=False)
                future.add_done_callback(ready.put)
                running.add(future)
            with suppress(Empty):
                future, outcome = fetched.get(timeout=TICK)
                running.remove(future)
                if isinstance(outcome, BaseException):
                    raise _explained(outcome, address)
                games, seconds = outcome
                size = max(1, int(_BATCH_SECONDS * len(games) / max(seconds, 0.01)))
                yield from games
    finally:
        ready.put(None)
        with suppress(OSError):
            client.close(timeout=5)


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise SupertrooperError('a cluster needs Dask. In your clone of supertrooper: pip install ".[dask]"') from None
    connect: Any = distributed.Client
    try:
        _, port = distributed.comm.addressing.get_address_host_port(address)
    except ValueError, TypeError:
        port = 0
    if not 0 < port < 65536:
        raise InputError(f'"{address}" is not a scheduler\'s address, such as tcp://127.0.0.1:8786')
    try:
        return connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise SupertrooperError(f"no Dask scheduler answers at {address}") from None


def _fetch(ready: SimpleQueue[Any], fetched: SimpleQueue[tuple[Any, Batch | BaseException]]) -> None:
    """This has a thread to itself, since a result that died with the last worker is waited for without end."""
    while (future := ready.get()) is not None:
        try:
            fetched.put((future, future.result()))
        except BaseException as error:
            fetched.put((future, error))


def _explained(error: BaseException, address: str) -> BaseException:
    if isinstance(error, BotError) and "FileNotFoundError" in str(error):
        return BotError(f"{error}\nA bot's data reaches the cluster only if it is named with --send.")
    if isinstance(error, SupertrooperError):
        return error
    if isinstance(error, ImportError):
        return SupertrooperError(f"the scheduler at {address} and its workers need supertrooper installed: {error}")
    return SupertrooperError(f"the cluster at {address} failed: {type(error).__name__}: {error}")


class _Census:
    """Counts the cluster's threads, and gives up on one that has none for too long."""

    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._address = address
        self._threads = 0
        self._next = self._last_seen = monotonic()

    def threads(self) -> int:
        if (now := monotonic()) >= self._next:
            self._next = now + 0.5
            try:
                self._threads = sum(self._client.nthreads(callback_timeout=PATIENCE + _CONNECT_SECONDS).values())
            except Exception:
                raise SupertrooperError(f"lost the Dask scheduler at {self._address}") from None
            if self._threads:
                self._last_seen = now
            elif now - self._last_seen > PATIENCE:
                raise SupertrooperError(f"the cluster at {self._address} has had no workers for {PATIENCE:g} s")
        return self._threads
