"""The process in which a hosted bot thinks. It answers each of its server's requests with a failure and a value."""

import traceback
from contextlib import suppress
from typing import Any

import trio
from attrs import evolve

from supertrooper.actors.driver import SeatDriver
from supertrooper.actors.inbox import Inbox
from supertrooper.ai.processes import HUNG_UP, Parent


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
        failure = index = None
        try:
            match request:
                case "start", _, spec, info:
                    driver = SeatDriver(spec, info.seed)
                    await driver.start(info)
                case "decide", events, view, decision:
                    with requests.alarm(bool, driver.interrupt):  # More comes only if the game has ended.
                        index = await driver.tell(evolve(view, cards=info.cards), events, decision)
                case "finish", events, result:
                    await driver.observe(events)
                    await driver.finish(result)
        except Exception:
            failure = traceback.format_exc()[-20_000:]
        server.send((failure, index))
