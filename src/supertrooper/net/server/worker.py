"""The process in which a hosted bot thinks. It answers each of its server's requests with a failure and a value."""

import traceback
from contextlib import suppress
from typing import Any

import trio
from attrs import evolve

from supertrooper.actors.driver import SeatDriver
from supertrooper.actors.inbox import Inbox
from supertrooper.ai import BotError
from supertrooper.ai.processes import HUNG_UP, Parent
from supertrooper.ai.program import ProgramFailed
from supertrooper.errors import SupertrooperError


class BotFailed(SupertrooperError):
    """A hosted bot raised, hung, died or chose what wasn't on offer."""


class BotStopped(BotFailed):
    """Its process was told to end, as every process is at a shutdown."""


class BotUnready(BotFailed):
    """It couldn't be started, so it has done nothing wrong."""


class Messages(Inbox[Any]):
    """What comes down a pipe, for a trio task to read."""

    def __init__(self) -> None:
        super().__init__(1, lambda old, new: [old, new])
        self._loop = trio.lowlevel.current_trio_token()

    def deliver(self, message: object) -> None:
        """Adds a message, from any thread."""
        with suppress(trio.RunFinishedError):
            self._loop.run_sync_soon(self.put, message)


def main() -> None:
    """Serves one game after another, until the server hangs up."""
    trio.run(_serve)


async def _serve() -> None:
    requests = Messages()
    server = Parent(requests.deliver)
    while (request := await requests.get()) is not HUNG_UP:
        failure: BotFailed | None = None
        index = None
        try:
            match request:
                case "load", spec, seed:
                    driver = SeatDriver(spec, seed)
                case "start", info:
                    await driver.start(info)
                case "tell", view, events, decision, seconds:
                    # More comes during a decision only if the server has stopped waiting for it.
                    with requests.alarm(bool, driver.interrupt):
                        index = await driver.tell(evolve(view, cards=info.cards), events, decision, seconds)
        except ProgramFailed as error:
            failure = (BotStopped if error.stopped else BotFailed)(str(error))
        except Exception as error:
            unready = isinstance(error, BotError) and request[0] != "tell"
            failure = BotUnready(str(error)) if unready else BotFailed(traceback.format_exc()[-3500:])
        server.send((failure, index))
