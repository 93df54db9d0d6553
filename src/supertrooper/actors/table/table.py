"""The table: the one task that touches a game. It takes an answer, has it recorded, and only then tells anybody."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from time import perf_counter
from typing import Any, Final

import trio

from supertrooper.actors.journal import Journal
from supertrooper.actors.slices import SLICE, in_slices, let_others_run
from supertrooper.actors.table.umpire import Request, Umpire
from supertrooper.actors.table.uptime import Uptime
from supertrooper.actors.table.viewer import Viewer
from supertrooper.errors import SupertrooperError
from supertrooper.model import IllegalChoice, Result
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.messages import Passing
from supertrooper.replays.record import Move, Setup

_Ruling = Callable[[Umpire], None]

log: Final = logging.getLogger("supertrooper.server")

_INBOX: Final = 32
_RETRY_SECONDS: Final = 2.0
_TOLD_TOGETHER: Final = 12  # viewers; a larger crowd is told in slices, so that other tables needn't wait for it


class Table:
    """Runs one game for its viewers, and goes on showing it once it is over.

    Attributes:
        setup: How the game began.
        number: The journal's number for it; 0 until a new one is loaded.
        loaded: Whether `load` has set the game up.
        result: How it ended, once that is recorded.
    """

    def __init__(
        self, setup: Setup, journal: Journal, uptime: Uptime, *, number: int = 0, moves: Sequence[Move] = ()
    ) -> None:
        """The game that the journal has under `number`, or else a new one that begins after `moves`."""
        self.setup = setup
        self.number = number
        self.loaded = False
        self.result: Result | None = None
        self._journal = journal
        self._uptime = uptime
        self._earlier = moves
        self._post, self._inbox = trio.open_memory_channel[tuple[Viewer, Request] | None](_INBOX)
        self._viewers: list[Viewer] = []
        self._arrived = [False] * len(setup.decks)
        self._posted = self._handled = 0  # requests
        self._rulings: list[tuple[int, _Ruling]] = []  # each waits for so many requests to be handled
        self._recorded = 0

    @property
    def moves(self) -> Sequence[Move]:
        """Every move that has been recorded."""
        return self._umpire.moves[: self._recorded] if self.loaded else self._earlier

    def is_playing(self, seat: int) -> bool:
        """Whether a seat is still in the game, as far as is known."""
        return self.result is None and (not self.loaded or seat in self._umpire.game.playing)

    def attach(self, viewer: Viewer) -> None:
        """Has the table report to a viewer, beginning with all that it has missed."""
        self._viewers.append(viewer)
        if viewer.seat is not None:
            self._arrived[viewer.seat] = True
        self._wake()

    def detach(self, viewer: Viewer) -> None:
        """Ends a viewer's reports at once. Its seat is still in the game."""
        self._viewers.remove(viewer)

    def forfeit(self, seat: int, reason: str) -> None:
        """Takes a seat out of the game, once the requests that came earlier are handled."""
        self._rule(lambda umpire: umpire.concede(seat, reason))

    def adjudicate(self, winner: int | None) -> None:
        """Ends the game in favour of a seat that is playing, or as a draw. This goes before all that waits."""
        self._rulings.insert(0, (0, lambda umpire: umpire.adjudicate(winner, "adjudication")))
        self._wake()

    def cut_short(self, reason: str) -> None:
        """Ends the game as it stands."""
        self._rule(lambda umpire: umpire.cut_short(reason))

    async def send(self, viewer: Viewer, request: Request) -> None:
        """Hands in a seat's request, waiting if the inbox is full."""
        with suppress(trio.BrokenResourceError):
            try:
                self._post.send_nowait((viewer, request))  # `await send` always yields, which is slower.
            except trio.WouldBlock:
                await self._post.send((viewer, request))
            self._posted += 1

    async def load(self, *, finished: bool = False) -> None:
        """Sets the game up, and has a new one recorded. Raises SupertrooperError if its moves don't fit."""
        moves = await self._journal.moves(self.number) if self.number else self._earlier
        self._umpire = umpire = Umpire(self.setup, self._uptime, partial(_tell_order, self._viewers))
        if moves:
            await in_slices(umpire.repeat(moves))
        if finished:
            self.result = umpire.game.result
            if self.result is None:
                raise IllegalChoice("the moves of a finished game don't end it")
        if not self.number:
            self.number = await self._durably(self._journal.begin, self.setup, moves)
        self._recorded, self._earlier, self.loaded = len(moves), (), True

    async def run(self, on_end: Callable[[Result], None]) -> None:
        """Runs a loaded game until it is cancelled, calling `on_end` once the viewers know the result."""
        umpire, journal = self._umpire, self._journal
        game, moves = umpire.game, umpire.moves
        with self._inbox:
            while True:
                if self._recorded < len(moves):
                    began = perf_counter()
                    while umpire.follow_order() and not umpire.too_long:  # One card can set off a thousand passes.
                        if perf_counter() > began + SLICE:
                            await let_others_run(began)
                            began = perf_counter()
                    if umpire.too_long:
                        umpire.cut_short("move_limit")
                    await self._durably(journal.record, self.number, self._recorded, moves[self._recorded :], game)
                    self._recorded = len(moves)
                ended = game.result if self.result is None else None
                if ended is not None:
                    await self._durably(journal.finish, self.number, self.setup, moves, game)
                    self.result = ended
                await self._publish(at_once=ended is not None)  # Whoever hears a result may ask for a rematch.
                if ended is not None:
                    on_end(ended)
                await self._take_next()

    async def abort(self, why: str) -> None:
        """Has the journal keep the game as one that can't go on."""
        if self.number and self.result is None:
            with suppress(SupertrooperError):
                await self._journal.abort(self.number, why)

    def _rule(self, ruling: _Ruling) -> None:
        self._rulings.append((self._posted, ruling))
        self._wake()

    def _wake(self) -> None:
        with suppress(trio.WouldBlock, trio.BrokenResourceError):
            self._post.send_nowait(None)

    async def _durably[T](self, write: Callable[..., Awaitable[T]], *args: Any) -> T:
        """Makes a write, for however long the disk is full. Meanwhile the clocks stand still."""
        warned: set[Viewer] | None = None
        while True:
            try:
                return await write(*args)
            except SupertrooperError as error:
                if warned is None:
                    warned = set()
                    log.error('table "%s" waits until its game can be saved: %s', self.setup.table, error)
            held_up = ProtocolError("storage", "the server can't save the game just now; it goes on when it can")
            for viewer in set(self._viewers) - warned:
                warned.add(viewer)
                viewer.mailbox.error(held_up, None)
            await trio.sleep(_RETRY_SECONDS)

    async def _publish(self, *, at_once: bool) -> None:
        umpire = self._umpire
        decision, readings = umpire.ask(self._arrived)
        began = perf_counter()
        for told, viewer in enumerate(tuple(self._viewers)):
            if told >= _TOLD_TOGETHER and not at_once and perf_counter() > began + SLICE:
                await let_others_run(began)
                began = perf_counter()
            if viewer not in self._viewers:
                continue
            if viewer.is_new:
                viewer.greet(self.number, self.setup, umpire.game)
                if viewer.seat is not None and umpire.orders[viewer.seat].until is not None:
                    viewer.mailbox.passing(umpire.orders[viewer.seat])
            viewer.update(umpire.game, decision, readings)

    async def _take_next(self) -> None:
        """Waits for a request, a ruling or a deadline, and acts on it."""
        umpire, item = self._umpire, None
        deadline = umpire.deadline
        if deadline == inf:
            item = await self._inbox.receive()
        else:
            with trio.move_on_at(self._uptime.on_trios_clock(deadline)):
                item = await self._inbox.receive()
        self._carry_out_rulings()
        if item is not None:
            viewer, request = item
            assert viewer.seat is not None
            try:
                umpire.handle(viewer.seat, request)
            except ProtocolError as error:
                viewer.mailbox.error(error, type(request))
            self._handled += 1
            self._carry_out_rulings()
        elif deadline != inf and self._uptime.has_come(umpire.deadline):
            umpire.time_is_up()

    def _carry_out_rulings(self) -> None:
        while self._rulings and self._rulings[0][0] <= self._handled:
            self._rulings.pop(0)[1](self._umpire)


def _tell_order(viewers: list[Viewer], seat: int, order: Passing) -> None:
    # As a method, this would tie a table and its umpire into a cycle, which only the garbage collector can free.
    for viewer in tuple(viewers):
        if viewer.seat == seat and not viewer.is_new:
            viewer.mailbox.passing(order)
