"""A game under a table's terms: its moves, its clocks, standing orders, and passes that are held back.

Nothing here waits or writes. The table decides when each method is called, and records the moves that they make.
"""

from collections.abc import Callable, Generator, Sequence
from typing import Final

from supertrooper.actors.table.answers import BACK, Answers
from supertrooper.actors.table.clocks import Clocks, Readings
from supertrooper.actors.table.orders import answers_opponent, order_of, stops_at
from supertrooper.actors.table.uptime import Uptime
from supertrooper.model import Decision, IllegalChoice, Option
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.messages import Back, Choose, Concede, Passing, PassUntil
from supertrooper.replays.record import Move, Setup

Request = Choose | Back | PassUntil | Concede

# A game ends at either of these. So its replay always opens, and the server can hold it and pack it in 150 MB.
MAX_MOVES: Final = 120_000
MAX_EVENTS: Final = 180_000


class Umpire:
    """Turns the seats' requests, and the passing of time, into moves.

    A pass in an opponent's window is held back until the window's least time is over. Until then it is as if the
    player were still thinking, to everybody, the player included: so it needs no record, and gives nothing away.

    Attributes:
        game: The game.
        moves: Every move so far.
        orders: Each seat's standing order.
    """

    def __init__(self, setup: Setup, uptime: Uptime, on_order: Callable[[int, Passing], None]) -> None:
        seats, clock = len(setup.decks), setup.clock
        self.game = setup.game()
        self.moves: list[Move] = []
        self.orders = [Passing()] * seats
        self._uptime = uptime
        self._on_order = on_order
        self._answers = Answers(seats)
        self._clocks = Clocks(clock, seats)
        self._window = clock.window
        self._timed = clock.total is not None or clock.decision is not None
        self._turn = self.game.turn
        self._window_end: float | None = None  # for the pending choice, once that has been worked out
        self._holding = False
        self._asked = False  # whether the pending decision has been put to its player

    def repeat(self, moves: Sequence[Move]) -> Generator[None]:
        """Makes earlier moves again, one at each step. Raises IllegalChoice if one doesn't fit."""
        for move in moves:
            if move.seat is not None:
                self._clocks.restore(move.seat, move.clock)
            self._make(move)
            yield

    def ask(self, arrived: Sequence[bool]) -> tuple[Decision | None, Readings]:
        """What to tell the viewers. The clock starts, unless its player has yet to come back after a restart."""
        decision, readings = self.game.decision, Readings()
        if decision is not None and self._window:
            self._end_of_window(decision)
        if self._timed:
            now = self._uptime.now()
            if decision is not None and arrived[decision.seat]:
                self._clocks.start(decision.seat, max(now, self._window_end or now))
            readings = self._clocks.readings(now)
        self._asked |= not self._holding
        return decision if self._asked else None, readings

    @property
    def deadline(self) -> float:
        """When `time_is_up` is due; infinity if never."""
        return self._window_end or 0 if self._holding else self._clocks.deadline

    def time_is_up(self) -> None:
        """Lets a held pass take effect, or else has the deciding player lose on time."""
        decision = self.game.decision
        assert decision is not None
        if self._holding:
            self._clocks.stop(self.deadline)
            self._move(decision.seat, "choose", decision.options[0])
        else:
            self.concede(decision.seat, "timeout")

    def handle(self, seat: int, request: Request) -> None:
        """Acts on a seat's request, or raises ProtocolError."""
        if isinstance(request, Choose):
            if request.option < 0:
                raise ProtocolError("bad_option", "an option's index can't be negative")
            self._answer(seat, request.decision, request.option)
        elif isinstance(request, Back):
            self._answer(seat, request.decision, BACK)
        elif isinstance(request, PassUntil):
            self._set_order(seat, order_of(request))
            decision = self.game.decision
            if decision and (decision.seat, decision.id, decision.kind) == (seat, request.decision, "priority"):
                self._answer(seat, decision.id, 0)
        else:
            self.concede(seat, "forfeit" if request.forfeit else "concession")

    def follow_order(self) -> bool:
        """Passes if the deciding player has said so. A decision that has been put to its player is left to them."""
        decision = self.game.decision
        if decision is None or self._asked or self._holding:
            return False
        order = self.orders[decision.seat]
        if order.until is None:
            return False
        if decision.kind == "priority":
            if not stops_at(order.until, self.game.view(decision.seat)):
                self._pass(decision)
                return True
        elif decision.kind != "main" or "my_turn" not in order.until:
            return False
        if not order.keep:
            self._set_order(decision.seat, Passing())
        return False

    def concede(self, seat: int, reason: str) -> None:
        """Takes a seat out of the game, if it is still in."""
        if self.game.result is None and seat in self.game.playing:
            self._move(seat, "concede", reason=reason)

    def adjudicate(self, winner: int | None, reason: str) -> None:
        """Ends the game, if it is still on."""
        if self.game.result is None:
            self._move(winner, "adjudicate", reason=reason)

    def cut_short(self, reason: str) -> None:
        """Ends the game as it stands: the highest reputation wins, and a tie for it is a draw."""
        sides = [side for side in self.game.view(None).players if side.left is None]
        leaders = [side.seat for side in sides if side.reputation == max(each.reputation for each in sides)]
        self.adjudicate(leaders[0] if len(leaders) == 1 else None, reason)

    @property
    def too_long(self) -> bool:
        """Whether the game is as long as a table allows."""
        return len(self.moves) >= MAX_MOVES - 1 or bool(self.game.events(None, MAX_EVENTS))

    def _answer(self, seat: int, id: int, index: int) -> None:
        decision = self.game.decision
        if not self._answers.is_new(seat, id, index, decision):
            return
        assert decision is not None
        if index == BACK:
            self._move(seat, "back")
        elif index == 0 and decision.kind == "priority":
            self._pass(decision)
        else:
            self._move(seat, "choose", decision.options[index])

    def _pass(self, decision: Decision) -> None:
        if self._window and self._end_of_window(decision) > self._uptime.now():
            self._answers.note(decision, 0)
            self._holding = True
        else:
            self._move(decision.seat, "choose", decision.options[0])

    def _end_of_window(self, decision: Decision) -> float:
        if self._window_end is None:
            hidden = decision.kind == "priority" and answers_opponent(self.game.view(decision.seat))
            self._window_end = self._uptime.now() + self._window * hidden
        return self._window_end

    def _set_order(self, seat: int, order: Passing) -> None:
        self.orders[seat] = order
        self._on_order(seat, order)

    def _move(self, seat: int | None, kind: str, option: Option | None = None, reason: str | None = None) -> None:
        if self._timed:
            self._clocks.stop(self._uptime.now())
        self._make(Move(seat, kind, option, reason, None if seat is None else self._clocks.left(seat)))

    def _make(self, move: Move) -> None:
        game = self.game
        decision = game.decision
        if decision is None:
            raise IllegalChoice("the game is over")
        move.apply(game)
        self.moves.append(move)
        self._holding = self._asked = False
        if move.option is not None:
            self._answers.note(decision, decision.options.index(move.option))
        elif move.kind == "back":
            self._answers.note(decision, BACK)
        if (move.option and move.option.commits) or game.decision is None or game.decision.seat != decision.seat:
            self._window_end = None
            self._clocks.next_choice()
        if game.turn != self._turn:
            self._turn = game.turn
            if move.clock is not None:  # Turns from before the table's clocks began earn nothing.
                self._clocks.next_turn(game.view(None).active)
