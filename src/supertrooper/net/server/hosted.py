"""The bots that a server hosts. Each thinks in a worker process, so that a slow or broken one harms only its game."""

import logging
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from typing import Any, Final

import trio
from attrs import evolve

from supertrooper.actors.player import take_seat
from supertrooper.actors.table.table import Table
from supertrooper.actors.table.uptime import Uptime
from supertrooper.ai import BOTS, load_bot
from supertrooper.ai.bot import GameInfo, Proxy
from supertrooper.ai.driver import bot_seed
from supertrooper.ai.loading.spec import PROGRAM, parse_spec
from supertrooper.ai.processes import HUNG_UP, PARTING, start_python
from supertrooper.ai.program import OVERTIME
from supertrooper.errors import InputError
from supertrooper.harmless import harmless
from supertrooper.model import Decision, Event, Option, View
from supertrooper.net.server.worker import BotFailed, BotStopped, BotUnready, Messages

log: Final = logging.getLogger("supertrooper.server")

_IDLE: Final = 2  # workers kept for the next game, which then starts at once
_START_UP: Final = 60.0
_LAST_WORD: Final = 1.0  # seconds for a bot to hear the result
_LONGEST_PAUSE: Final = 30.0  # between tries to start a bot
_STOPS: Final = 3  # how often in a game a bot's process may be told to end, before that counts as the bot's doing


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


class _Worker(Proxy):
    """A worker process, standing in for its bot."""

    def __init__(self, patience: float, uptime: Uptime) -> None:
        super().__init__()
        self.idle = False
        self._patience = patience
        self._uptime = uptime
        self._overtime = 0.0
        self._unanswered = 0
        self._replies = Messages()
        self.child = start_python("supertrooper.net.server.worker", self._replies.deliver)

    async def load(self, spec: str, seed: int) -> None:
        self.idle = False
        # A program is timed in the worker, which can say what it last printed.
        self._overtime = 4 * OVERTIME if parse_spec(spec).name == PROGRAM else 0
        try:
            await self._ask(max(_START_UP, self._patience), "load", spec, seed)
        except BotFailed as error:
            raise BotUnready(str(error)) from None

    async def start(self, info: GameInfo) -> None:
        await self._ask(max(_START_UP, self._patience), "start", info)

    async def relay(
        self, view: View, events: Sequence[Event], decision: Decision | None, seconds: float | None
    ) -> Option | None:
        bare = evolve(view, cards=None)  # type: ignore[arg-type]  # The worker has had the pool since `start`.
        seconds = self._patience if seconds is None else min(seconds, self._patience)
        if decision is not None:
            index: int = await self._ask(self._patience, "tell", bare, events, decision, seconds)
            return decision.options[index]
        with trio.move_on_after(_LAST_WORD):
            await self._ask(self._patience, "tell", bare, events, None, None)
            self.idle = True
        return None

    async def aclose(self) -> None:
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(self.child.end)

    async def _ask(self, patience: float, *request: object) -> Any:
        self.child.send(request)
        self._unanswered += 1
        async with self._uptime.move_on_after(patience + self._overtime):
            while (reply := await self._replies.get()) is not HUNG_UP:
                failure, answer = reply
                if failure:
                    raise failure
                self._unanswered -= 1
                if not self._unanswered:  # The earlier replies are to requests that were given up.
                    return answer
            how = await trio.to_thread.run_sync(self.child.end, PARTING)
            raise (BotStopped if self.child.stopped else BotFailed)(f"its process died, with {how}")
        raise BotFailed(f"it took more than {patience:g} seconds")


class Workers:
    """The worker processes of one server."""

    def __init__(self, patience: float, uptime: Uptime) -> None:
        self._patience = patience
        self._uptime = uptime
        self._idle: list[_Worker] = []

    async def play(self, table: Table, seat: int, spec: str) -> None:
        """Has a fresh bot play a seat, or forfeit it. If cancelled after the game, it may still hear the result."""
        playing, done = trio.CancelScope(shield=True), trio.Event()

        async def host() -> None:
            with playing:
                await self._host(table, seat, spec)
            done.set()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(host)
            try:
                await done.wait()
            finally:
                playing.deadline = trio.current_time() + (_LAST_WORD if table.result else 0)

    async def aclose(self) -> None:
        """Ends the idle workers."""
        while self._idle:
            await self._idle.pop().aclose()

    async def _host(self, table: Table, seat: int, spec: str) -> None:
        """Tries again for as long as the fault is not the bot's. Its clock first runs when it has been loaded."""
        who = f'{table.setup.names[seat]} at table "{table.setup.table}"'
        pause, stops = 1.0, 0
        while table.result is None:
            try:
                async with self._hire() as worker:
                    await worker.load(spec, bot_seed(table.setup.seed, seat))
                    return await take_seat(table, seat, worker)
            except (BotFailed, OSError) as error:
                stops += isinstance(error, BotStopped)
                why = harmless(str(error), 4000)
                if type(error) is BotFailed or stops > _STOPS:
                    log.warning("%s forfeits: %s", who, why)
                    return table.forfeit(seat, "forfeit")
                log.warning("%s is not running, and is tried again in %g s: %s", who, pause, why)
            await trio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    @asynccontextmanager
    async def _hire(self) -> AsyncIterator[_Worker]:
        while self._idle and not self._idle[-1].child.running:
            await self._idle.pop().aclose()
        worker = self._idle.pop() if self._idle else _Worker(self._patience, self._uptime)
        try:
            yield worker
        finally:
            if worker.idle and len(self._idle) < _IDLE:
                self._idle.append(worker)
            else:
                await worker.aclose()
