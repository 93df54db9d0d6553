"""A bot at a table in this process: its mailbox, and the task that reads it."""

from typing import Any

from supertrooper.actors.driver import SeatDriver
from supertrooper.actors.inbox import Inbox
from supertrooper.actors.table.table import Table
from supertrooper.actors.table.viewer import Viewer
from supertrooper.ai.driver import bot_seed, game_info, is_out
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.messages import Choose, Passing
from supertrooper.protocol.updates import Briefing
from supertrooper.replays.record import Setup


class _Mailbox(Inbox[Briefing]):
    """Holds one report. If the bot is slow, the next replaces it and takes over its events."""

    hints = False

    def __init__(self) -> None:
        super().__init__(1, lambda old, new: [new._replace(events=[*old.events, *new.events])])

    def report(self, report: Briefing) -> None:
        self.put(report)

    def start(self, number: int, setup: Setup, since: int) -> None:
        """The first report says all that a bot needs."""

    def passing(self, order: Passing) -> None:
        """Bots give no standing orders."""

    def error(self, error: ProtocolError, about: type | None) -> None:
        """A bot's answer can only be too late, and then a new report is on its way."""


async def take_seat(table: Table, seat: int, bot: Any) -> None:
    """Has a bot play a seat to the end of the game. Its errors, and IllegalChoice, are the caller's."""
    mailbox, driver = _Mailbox(), SeatDriver(bot)
    viewer = Viewer(mailbox, seat)
    table.attach(viewer)
    try:
        with mailbox.alarm(lambda report: is_out(report.view), driver.interrupt):
            report = await mailbox.get()
            setup = table.setup
            await driver.start(game_info(report.view, setup.names, bot_seed(setup.seed, seat), setup.clock))
            while True:
                index = await driver.tell(report.view, report.events, report.decision, report.time_left)
                if driver.finished:
                    return
                if report.decision is not None and index is not None:
                    await table.send(viewer, Choose(decision=report.decision.id, option=index))
                report = await mailbox.get()
    finally:
        table.detach(viewer)
