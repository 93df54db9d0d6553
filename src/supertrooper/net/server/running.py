"""Running one game on a server: what that needs, loading it, seating its hosted bots, and outliving its bugs."""

import logging
from collections.abc import Callable
from typing import Final

import trio
from attrs import frozen

from supertrooper.actors.journal import Journal
from supertrooper.actors.table.table import Table
from supertrooper.actors.table.uptime import Uptime
from supertrooper.errors import SupertrooperError
from supertrooper.model import Result
from supertrooper.net.server.hosted import Workers
from supertrooper.net.server.news import Newsfeed

log: Final = logging.getLogger("supertrooper.server")


@frozen(kw_only=True)
class Services:
    """What all the tables of a server share. `rematches` says whether a reserved one may have them."""

    nursery: trio.Nursery
    journal: Journal
    workers: Workers
    uptime: Uptime
    news: Newsfeed
    grace: float
    rematches: bool
    next_seed: Callable[[], int]


async def run_game(
    table: Table, workers: Workers, on_loaded: Callable[[], None], on_end: Callable[[Result], None]
) -> None:
    """Runs a table until it is cancelled. It returns only if the game can't go on, which the journal then keeps."""
    setup = table.setup

    def ended(result: Result) -> None:
        outcome = "a draw" if result.winner is None else f"{setup.names[result.winner]} wins"
        score = ":".join(map(str, result.reputation))
        log.info('table "%s": %s (%s, %s in %d turns)', setup.table, outcome, result.reason, score, result.turns)
        on_end(result)

    try:
        if not table.loaded:
            await table.load()
        on_loaded()
        async with trio.open_nursery() as nursery:
            for seat, bot in enumerate(setup.bots):
                if bot is not None and table.is_playing(seat):
                    nursery.start_soon(workers.play, table, seat, bot)
            await table.run(ended)
    except SupertrooperError as error:  # It may name hidden cards, so it goes only into the journal.
        log.warning('the game at table "%s" is kept, but it can\'t go on: see `replay list`', setup.table)
        await table.abort(str(error))
    except Exception as error:  # One table's bug must not end the others.
        log.exception('table "%s" is aborted by a bug', setup.table)
        await table.abort(repr(error.exceptions[0] if isinstance(error, ExceptionGroup) else error))
