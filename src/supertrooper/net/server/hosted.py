"""The bots that a server hosts. Each thinks in a worker process, so that a slow or broken one harms only its game."""

import pickle
import subprocess
import sys
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import Any, Final

import trio
from attrs import evolve

from supertrooper.actors import Actor, GameInfo
from supertrooper.ai import BOTS, load_bot
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model import Decision, Event, Option, Result, View
from supertrooper.protocol.framing import FrameReader, frame

_IDLE: Final = 2  # workers kept for the next game, which then starts at once
_START_UP: Final = 60.0

# A fresh interpreter: forking is unsafe beside threads, and multiprocessing would run the host's script again.
_BOOT: Final = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); sys.path[:] = sys.argv[1:];"
    "from supertrooper.net.server.worker import main; main()"
)


class BotFailed(SupertrooperError):
    """A hosted bot raised, hung, died or chose what wasn't on offer."""


def name_bots(bots: Iterable[str] | Mapping[str, str] | None) -> dict[str, str]:
    """The host's bots, by the names that clients see, which show no paths. Raises if one can't be loaded."""
    named: dict[str, str] = {}
    if isinstance(bots, Mapping):
        named.update(bots)
    else:
        for spec in dict.fromkeys(BOTS if bots is None else [bots] if isinstance(bots, str) else bots):
            stem = str(spec).partition(",")[0].rpartition(":")[2]
            named[stem if stem not in named else f"{stem}-{len(named) + 1}"] = spec
    for spec in named.values():
        if not isinstance(spec, str):
            raise InputError('a hosted bot runs in a process of its own, so give its name, such as "mine.py:bot"')
        if spec not in BOTS:
            load_bot(spec)
    return named


class _Remote(Actor):
    """Stands in for the bot in a worker. Calls are saved up, and go along with the next that needs an answer."""

    def __init__(self, process: trio.Process, spec: str, patience: float) -> None:
        self.done = False
        self._process = process
        self._spec = spec
        self._patience = patience
        self._calls: list[tuple[Any, ...]] = []
        self._frames = FrameReader()

    async def start(self, info: GameInfo) -> None:
        await self._call(max(_START_UP, self._patience), "start", self._spec, info)

    async def observe(self, event: Event) -> None:
        self._calls.append(("observe", event))

    async def decide(self, view: View, decision: Decision) -> Option:
        bare = evolve(view, cards=None)  # type: ignore[arg-type]  # The worker has had the pool since `start`.
        index: int = await self._call(self._patience, "decide", bare, decision)
        return decision.options[index]

    async def finish(self, result: Result) -> None:
        await self._call(self._patience, "finish", result)
        self.done = True

    async def _call(self, patience: float, *call: Any) -> Any:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin is not None
        assert stdout is not None
        calls, self._calls = [*self._calls, call], []
        with trio.move_on_after(patience):
            with suppress(trio.BrokenResourceError):
                await stdin.send_all(frame(pickle.dumps(calls)))
                async for data in stdout:
                    for payload in self._frames.feed(bytes(data)):
                        failure, answer = pickle.loads(payload)
                        if failure:
                            raise BotFailed(failure)
                        return answer
            raise BotFailed("its process died")
        raise BotFailed(f"it took more than {patience:g} seconds")


class Workers:
    """The worker processes of one server."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._idle: list[trio.Process] = []

    @asynccontextmanager
    async def hire(self, spec: str) -> AsyncIterator[Actor]:
        """A fresh bot for one game."""
        self._idle = [process for process in self._idle if process.poll() is None]
        process = self._idle.pop() if self._idle else await _spawn()
        bot = _Remote(process, spec, self._patience)
        try:
            yield bot
        finally:
            if bot.done and len(self._idle) < _IDLE:
                self._idle.append(process)
            else:
                await _stop(process)

    async def aclose(self) -> None:
        """Ends the idle workers."""
        while self._idle:
            await _stop(self._idle.pop())


async def _spawn() -> trio.Process:
    command = [sys.executable, "-c", _BOOT, *map(str, sys.path)]
    return await trio.lowlevel.open_process(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


async def _stop(process: trio.Process) -> None:
    process.kill()
    with trio.CancelScope(shield=True):
        for pipe in (process.stdin, process.stdout):
            assert pipe is not None
            await pipe.aclose()
        await process.wait()
