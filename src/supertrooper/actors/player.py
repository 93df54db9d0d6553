"""An actor at a table in this process: its mailbox, and the task that reads it."""

import trio

from supertrooper.actors.actor import Actor, bot_seed, game_info, index_of
from supertrooper.actors.table.table import Table
from supertrooper.actors.table.viewer import Viewer
from supertrooper.model import Result
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.messages import Choose, Passing
from supertrooper.protocol.updates import Briefing
from supertrooper.replays.record import Setup


class _Mailbox:
    """Holds one report. If the actor is slow, the next replaces it and takes over its events."""

    hints = False

    def __init__(self) -> None:
        self._put, self.reports = trio.open_memory_channel[Briefing](1)

    def report(self, report: Briefing) -> None:
        try:
            self._put.send_nowait(report)
        except trio.WouldBlock:
            unread = self.reports.receive_nowait()
            self._put.send_nowait(report._replace(events=[*unread.events, *report.events]))

    def start(self, number: int, setup: Setup, since: int) -> None:
        """The first report says all that an actor needs."""

    def passing(self, order: Passing) -> None:
        """Actors give no standing orders."""

    def error(self, error: ProtocolError, about: type | None) -> None:
        """An actor's answer can only be too late, and then the result is on its way."""


async def take_seat(table: Table, seat: int, actor: Actor) -> Result:
    """Has an actor play a seat to the end of the game. Its errors, and IllegalChoice, are the caller's."""
    mailbox = _Mailbox()
    viewer = Viewer(mailbox, seat)
    table.attach(viewer)
    try:
        report = await mailbox.reports.receive()
        await actor.start(game_info(report.view, table.setup.names, bot_seed(table.setup.seed, seat)))
        while True:
            for event in report.events:
                await actor.observe(event)
            if report.view.result is not None:
                await actor.finish(report.view.result)
                return report.view.result
            if decision := report.decision:
                index = index_of(await actor.decide(report.view, decision), decision)
                await table.send(viewer, Choose(decision=decision.id, option=index))
            report = await mailbox.reports.receive()
    finally:
        table.detach(viewer)
