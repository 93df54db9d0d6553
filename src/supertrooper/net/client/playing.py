"""A bot at a client's seat."""

from attrs import evolve

from supertrooper.actors.driver import SeatDriver
from supertrooper.ai.driver import game_info
from supertrooper.model import Result
from supertrooper.net.client.exchange import Place, TableClosed
from supertrooper.protocol.messages import Concede


async def play_game(place: Place, driver: SeatDriver, seed: int) -> Result:
    """Has a bot play the seat's game, or the next if a rematch has been asked for. If it raises, it forfeits."""
    state, news = place
    old = state.rematch_of
    now = evolve(state.show(state.latest), events=()) if state.latest else state.show(await news.get())
    while now.view is None or now.game == old:
        if old is not None and any(each.left for each in now.table.players):
            raise TableClosed("your opponent has left, so there is no rematch")
        now = state.show(await news.get())
    info = game_info(now.view, now.names, seed)
    with news.alarm(lambda each: each.view and each.view.result, driver.interrupt):
        started = False
        while True:
            assert now.view is not None
            try:
                if not started:
                    started = True
                    await driver.start(info)
                if (index := await driver.tell(now.view, now.events, now.decision)) is not None:
                    state.choose(index)
            except Exception:
                state.part(Concede(forfeit=True))
                raise
            if now.view.result is not None:
                return now.view.result
            now = state.show(await news.get())
