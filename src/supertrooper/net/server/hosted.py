"""The bots that a server hosts. Each thinks in a worker process, so that a slow or broken one harms only its game."""

import logging
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from typing import Any, Final

import trio
from attrs import evolve

from supertrooper.actors import Actor, GameInfo
from supertrooper.actors.player import take_seat
from supertrooper.actors.table.table import Table
from supertrooper.ai import BOTS, load_bot
from supertrooper.ai.processes import HUNG_UP, start_python
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.harmless import harmless
from supertrooper.model import Decision, Event, Option, Result, View
from supertrooper.net.server.worker import Messages

log: Final = logging.getLogger("supertrooper.server")

_IDLE: Final = 2  # workers kept for the next game, which then starts at once
_START_UP: Final = 60.0
_LAST_WORD: Final = 1.0  # seconds for a bot to hear the result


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


class _Worker(Actor):
    """A worker process, standing in for its bot. Events are saved up, and go along with the next request."""

    def __init__(self, patience: float) -> None:
        self.spec = ""
        self.idle = True
        self._patience = patience
        self._events: list[Event] = []
        self._unanswered = 0
        self._replies = Messages()
        self.child = start_python("supertrooper.net.server.worker", self._replies.deliver)

    async def start(self, info: GameInfo) -> None:
        self.idle = False
        await self._ask(max(_START_UP, self._patience), "start", self.spec, info)

    async def observe(self, event: Event) -> None:
        self._events.append(event)

    async def decide(self, view: View, decision: Decision) -> Option:
        bare = evolve(view, cards=None)  # type: ignore[arg-type]  # The worker has had the pool since `start`.
        index: int = await self._ask(self._patience, "decide", bare, decision)
        return decision.options[index]

    async def finish(self, result: Result) -> None:
        with trio.move_on_after(_LAST_WORD):
            await self._ask(self._patience, "finish", result)
            self.idle = True

    async def aclose(self) -> None:
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(self.child.end)

    async def _ask(self, patience: float, method: str, *arguments: object) -> Any:
        self.child.send((method, self._events, *arguments))
        self._events = []
        self._unanswered += 1
        with trio.move_on_after(patience):
            while (reply := await self._replies.get()) is not HUNG_UP:
                failure, answer = reply
                if failure:
                    raise BotFailed(failure)
                self._unanswered -= 1
                if not self._unanswered:  # The earlier replies are to requests that were given up.
                    return answer
            raise BotFailed("its process died")
        raise BotFailed(f"it took more than {patience:g} seconds")


class Workers:
    """The worker processes of one server."""

    def __init__(self, patience: float, uptime: object = None) -> None:
        self._patience = patience
        self._idle: list[_Worker] = []

    async def play(self, table: Table, seat: int, spec: str) -> None:
        """Has a fresh bot play a seat, or forfeit it. If cancelled after the game, it may still hear the result."""
        playing, done = trio.CancelScope(shield=True), trio.Event()

        async def host() -> None:
            try:
                with playing:
                    async with self.hire(spec) as bot:
                        await take_seat(table, seat, bot)
            except (SupertrooperError, OSError) as error:
                setup = table.setup
                log.warning('%s forfeits at table "%s": %s', setup.names[seat], setup.table, harmless(str(error), 4000))
                table.forfeit(seat, "forfeit")
            done.set()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(host)
            try:
                await done.wait()
            finally:
                playing.deadline = trio.current_time() + (_LAST_WORD if table.result else 0)

    @asynccontextmanager
    async def hire(self, spec: str) -> AsyncIterator[Actor]:
        """A fresh bot for one game."""
        while self._idle and not self._idle[-1].child.running:
            await self._idle.pop().aclose()
        worker = self._idle.pop() if self._idle else _Worker(self._patience)
        worker.spec = spec
        try:
            yield worker
        finally:
            if worker.idle and len(self._idle) < _IDLE:
                self._idle.append(worker)
            else:
                await worker.aclose()

    async def aclose(self) -> None:
        """Ends the idle workers."""
        while self._idle:
            await self._idle.pop().aclose()
