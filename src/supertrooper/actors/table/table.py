"""The table: the one task that touches a game. It takes an answer, has it recorded, and only then tells anybody."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from math import inf
from typing import Any, Final, TypeVar

import trio

from supertrooper.actors.journal import Journal
from supertrooper.actors.table.clocks import Clocks
from supertrooper.actors.table.orders import answers_opponent, stops_at
from supertrooper.actors.table.viewer import Viewer
from supertrooper.errors import SupertrooperError
from supertrooper.model import Decision, IllegalChoice, Option, Result
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.messages import STOPS, Back, Choose, Concede, Passing, PassUntil
from supertrooper.replays.record import Move, SavedGame, Setup

T = TypeVar("T")
Request = Choose | Back | PassUntil | Concede

log: Final = logging.getLogger("supertrooper.server")

_INBOX: Final = 32
_RETRY_SECONDS: Final = 2.0
_BACK: Final = -1  # in place of an option's index
MAX_BACKS: Final = 10_000
"""How often a seat may go back in one game. The rules bound every other kind of move, and so the journal."""


class Table:
    """Runs one game for its viewers, and goes on showing it once it is over.

    Attributes:
        setup: How the game began.
        moves: Every move so far.
        result: How it ended, once that is recorded.
    """

    def __init__(
        self, setup: Setup, journal: Journal, *, saved: SavedGame | None = None, finished: bool = False
    ) -> None:
        """Sets up a new game, or replays a saved one, which the journal may have as `finished` already.

        Raises IllegalChoice if a saved move doesn't fit.
        """
        seats = len(setup.decks)
        self.setup = setup
        self.moves: list[Move] = []
        self.result: Result | None = None
        self._game = setup.game()
        self._journal = journal
        self._number = 0 if saved is None else saved.number
        self._post, self._inbox = trio.open_memory_channel[tuple[Viewer, Request] | None](_INBOX)
        self._viewers: list[Viewer] = []
        self._forfeits: dict[int, str] = {}
        self._clocks = Clocks(setup.clock, seats)
        self._timed = setup.clock.total is not None or setup.clock.decision is not None or setup.clock.window > 0
        self._turn = self._game.turn
        self._answers = [(0, 0)] * seats  # each seat's last: a decision's id and an option's index
        self._backs = [0] * seats
        self._orders: list[Passing | None] = [None] * seats
        self._arrived = [False] * seats  # After a restart, a clock waits until its player is back.
        self._asked_at: float | None = None  # when the pending decision was first published
        self._pass_at = inf  # when a pass that is being held back takes effect
        for move in () if saved is None else saved.moves:
            self._clocks.restore(move.seat, move.clock)
            self._make(move)
        self._recorded = len(self.moves)
        if finished:
            self.result = self._game.result
            if self.result is None:
                raise IllegalChoice("the moves of a finished game don't end it")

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
        """Has a seat lose, unless the game ends first."""
        self._forfeits.setdefault(seat, reason)
        self._wake()

    async def send(self, viewer: Viewer, request: Request) -> None:
        """Hands in a seat's request, waiting if the inbox is full."""
        with suppress(trio.BrokenResourceError):
            try:
                self._post.send_nowait((viewer, request))  # `await send` always yields, which is slower.
            except trio.WouldBlock:
                await self._post.send((viewer, request))

    async def run(self, on_end: Callable[[Result], None]) -> None:
        """Runs until it is cancelled, calling `on_end` once the viewers know the result."""
        with self._inbox:
            if not self._number:
                self._number = await self._durably(self._journal.begin, self.setup)
            game = self._game
            while True:
                self._follow_orders()
                if self._recorded < len(self.moves):
                    new = self.moves[self._recorded :]
                    await self._durably(self._journal.record, self._number, self._recorded, new, game)
                    self._recorded += len(new)
                ended = game.result if self.result is None else None
                if ended is not None:
                    await self._durably(self._journal.finish, self._number, self.setup, self.moves, game)
                    self.result = ended
                self._publish()
                if ended is not None:
                    on_end(ended)
                await self._take_next()

    async def abort(self, why: str) -> None:
        """Has the journal keep the game as one that can't go on."""
        if self._number and self.result is None:
            with suppress(SupertrooperError):
                await self._journal.abort(self._number, why)

    def _wake(self) -> None:
        with suppress(trio.WouldBlock, trio.BrokenResourceError):
            self._post.send_nowait(None)

    async def _durably(self, write: Callable[..., Awaitable[T]], *args: Any) -> T:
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

    def _publish(self) -> None:
        game = self._game
        decision = game.decision if self._pass_at == inf else None
        readings: tuple[float, ...] = ()
        if self._timed:
            now = trio.current_time()
            if self._asked_at is None:
                self._asked_at = now
            if decision is not None and self._arrived[decision.seat]:
                self._clocks.start(decision.seat, now)
            readings = self._clocks.readings(now)
        for viewer in tuple(self._viewers):
            if viewer.is_new:
                viewer.greet(self._number, self.setup, game)
                if viewer.seat is not None and (order := self._orders[viewer.seat]):
                    viewer.mailbox.passing(order)
            viewer.update(game, decision, readings)

    async def _take_next(self) -> None:
        """Waits for a request, a forfeit or a deadline, and acts on it."""
        item = None
        deadline = min(self._clocks.deadline, self._pass_at)
        if deadline == inf:
            item = await self._inbox.receive()
        else:
            with trio.move_on_at(deadline):
                item = await self._inbox.receive()
            if item is None and trio.current_time() >= deadline:
                self._time_is_up()
        if item is not None:
            viewer, request = item
            assert viewer.seat is not None
            try:
                self._handle(viewer.seat, request)
            except ProtocolError as error:
                viewer.mailbox.error(error, type(request))
        for seat, reason in self._forfeits.items():
            self._concede(seat, reason)

    def _time_is_up(self) -> None:
        decision = self._game.decision
        assert decision is not None
        if self._pass_at == inf:
            self._concede(decision.seat, "timeout")
        else:
            self._move(decision.seat, "choose", decision.options[0])

    def _handle(self, seat: int, request: Request) -> None:
        if isinstance(request, Choose):
            if request.option < 0:
                raise ProtocolError("bad_option", "an option's index can't be negative")
            self._answer(seat, request.decision, request.option)
        elif isinstance(request, Back):
            self._answer(seat, request.decision, _BACK)
        elif isinstance(request, PassUntil):
            self._take_order(seat, request)
        else:
            self._concede(seat, "forfeit" if request.forfeit else "concession")

    def _answer(self, seat: int, id: int, index: int) -> None:
        last = self._answers[seat]
        if id > 0 and (id, index) == last:
            return
        decision = self._game.decision
        if id <= last[0]:
            raise ProtocolError("stale", f"decision {id} is not open any more")
        if decision is None or decision.seat != seat:
            raise ProtocolError("not_your_turn", "the game is not waiting for you")
        if id != decision.id:
            raise ProtocolError("stale", f"your decision is {decision.id}, not {id}")
        if index == _BACK:
            if not decision.can_back:
                raise ProtocolError("bad_option", "there is no step to go back to")
            if self._backs[seat] >= MAX_BACKS:
                raise ProtocolError("bad_option", f"you may go back only {MAX_BACKS} times in a game")
            self._move(seat, "back")
        elif index >= len(decision.options):
            raise ProtocolError("bad_option", f"decision {id} has options 0 to {len(decision.options) - 1}")
        elif index == 0 and decision.kind == "priority":
            self._pass(decision)
        else:
            self._move(seat, "choose", decision.options[index])

    def _pass(self, decision: Decision) -> None:
        """Passes, but in the opponent's windows no sooner than the table's least time."""
        window = self.setup.clock.window
        if window and answers_opponent(self._game.view(decision.seat)):
            now = trio.current_time()
            due = window + (now if self._asked_at is None else self._asked_at)
            if now < due:
                self._clocks.stop(now)
                self._answers[decision.seat] = (decision.id, 0)
                self._pass_at = due
                return
        self._move(decision.seat, "choose", decision.options[0])

    def _take_order(self, seat: int, request: PassUntil) -> None:
        if request.until is not None and not set(request.until) <= set(STOPS):
            raise ProtocolError("bad_value", f"an order can stop only at {', '.join(STOPS)}")
        until = None if request.until is None else tuple(dict.fromkeys(request.until))
        self._set_order(seat, None if until is None else Passing(until=until, keep=request.keep))
        decision = self._game.decision
        if decision and (decision.seat, decision.id, decision.kind) == (seat, request.decision, "priority"):
            self._answer(seat, decision.id, 0)

    def _set_order(self, seat: int, order: Passing | None) -> None:
        self._orders[seat] = order
        for viewer in tuple(self._viewers):
            if viewer.seat == seat and not viewer.is_new:
                viewer.mailbox.passing(order or Passing())

    def _follow_orders(self) -> None:
        """Passes for players who have said so. A decision that has been put to its player is left to them."""
        while self._recorded < len(self.moves) and self._pass_at == inf:
            decision = self._game.decision
            order = None if decision is None else self._orders[decision.seat]
            if decision is None or order is None or order.until is None:
                return
            if decision.kind == "priority":
                if not stops_at(order.until, self._game.view(decision.seat)):
                    self._pass(decision)
                    continue
            elif decision.kind != "main" or "my_turn" not in order.until:
                return
            if not order.keep:
                self._set_order(decision.seat, None)
            return

    def _concede(self, seat: int, reason: str) -> None:
        if self._game.result is None:
            self._move(seat, "concede", reason=reason)

    def _move(self, seat: int, kind: str, option: Option | None = None, reason: str | None = None) -> None:
        if self._timed:
            self._clocks.stop(trio.current_time())
        self._make(Move(seat, kind, option, reason, self._clocks.left(seat)))

    def _make(self, move: Move) -> None:
        """Makes a move, new or saved."""
        game = self._game
        decision = game.decision
        if decision is None:
            raise IllegalChoice("the game is over")
        move.apply(game)
        self.moves.append(move)
        self._asked_at, self._pass_at = None, inf
        if move.option is not None:
            self._answers[move.seat] = (decision.id, decision.options.index(move.option))
            if move.option.commits:
                self._clocks.next_choice()
        elif move.kind == "back":
            self._answers[move.seat] = (decision.id, _BACK)
            self._backs[move.seat] += 1
        if self._timed and game.turn != self._turn:
            self._turn = game.turn
            self._clocks.next_turn(game.view(None).active)
