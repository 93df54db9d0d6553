"""A bot at a client's seat."""

import secrets
import time
from collections.abc import Awaitable, Callable

from attrs import evolve

from supertrooper.actors.actor import Player
from supertrooper.actors.driver import SeatDriver
from supertrooper.ai.driver import game_info, is_out
from supertrooper.ai.program import ProgramFailed
from supertrooper.model import Result
from supertrooper.net.client.exchange import Place, TableClosed
from supertrooper.net.client.snapshot import Snapshot
from supertrooper.protocol.messages import Concede

Forfeited = Callable[[ProgramFailed], Awaitable[None]]


class BotPlayer:
    """A bot, made anew for each game. The first is made at once, so that a bad one is reported before it sits down.

    With `forfeited`, a program's failure is told to that and not raised, and the program sits out the rest of its game.
    """

    def __init__(self, bot: Player, seed: int | None, forfeited: Forfeited | None = None) -> None:
        self._bot, self._forfeited = bot, forfeited
        self._seed = secrets.randbits(48) if seed is None else seed
        self._unused = [SeatDriver(bot, self._seed, threaded=True)]

    async def play(self, place: Place) -> Result:
        """Plays the seat's game, or the next if a rematch has been asked for. If the bot raises, it forfeits."""
        state, news = place
        old = state.rematch_of
        now = evolve(state.show(state.latest), events=()) if state.latest else state.show(await news.get())
        while now.view is None or now.game == old:
            if old is not None and any(each.left for each in now.table.players):
                raise TableClosed("your opponent has left, so there is no rematch")
            now = state.show(await news.get())
        while True:
            driver = self._unused.pop() if self._unused else SeatDriver(self._bot, self._seed, threaded=True)
            with driver:
                outcome = await self._drive(driver, place, now)
            if isinstance(outcome, Result):
                return outcome
            # A move was taken back. The game is told again from its start, so the bot starts again too.
            now = outcome

    async def _drive(self, driver: SeatDriver, place: Place, now: Snapshot) -> Result | Snapshot:
        """The game's result, or the first snapshot of a game that has replaced it."""
        state, news = place
        game, is_started, has_failed = now.game, False, False
        with news.alarm(lambda each: each.game != game or (each.view and is_out(each.view)), driver.interrupt):
            while now.game == game and now.view is not None:
                try:
                    if not is_started:
                        is_started = True
                        await driver.start(game_info(now.view, now.names, self._seed, clock=now.table.clock))
                    if not has_failed:
                        index = await driver.tell(now.view, now.events, now.decision, _seconds_left(now))
                        if index is not None:
                            state.choose(index)
                except Exception as error:
                    state.part(Concede(forfeit=True))
                    if self._forfeited is None or not isinstance(error, ProgramFailed):
                        raise
                    has_failed = True
                    await self._forfeited(error)
                if now.view.result is not None:
                    return now.view.result
                now = state.show(await news.get())
        return now


def _seconds_left(now: Snapshot) -> float | None:
    return None if now.time_left is None else max(0.0, now.time_left - (time.monotonic() - now.made_at))
