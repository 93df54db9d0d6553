"""What a client knows of its table at one moment, and how the server's messages add up to that."""

import time
from collections.abc import Mapping

from attrs import evolve, field, frozen

from supertrooper.ai.driver import is_out
from supertrooper.cards import CardPool
from supertrooper.model import Decision, Event, Forecast, Option, Refusal, View
from supertrooper.protocol import messages as m
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.parts import TableInfo
from supertrooper.protocol.views import apply_changes


@frozen(kw_only=True)
class Snapshot:
    """All that an interface draws, after some news. Only `events`, `notices` and `error` are not repeated in the next.

    Attributes:
        table: The table, with who is present, an absent player's `grace`, and who wants a rematch.
        game: The game's number, which a rematch or an undo changes; None while waiting for players.
        view: The game as this seat sees it; None while waiting. `view.result` is set once it is over.
        events: What has happened since the last snapshot.
        decision: What you are asked and have not answered yet.
        forecasts: What each attack among the options would do.
        refusals: By a card's id in the view, why it can't be played or can't attack now.
        clocks: Each seat's seconds left as of the last move, if there is a limit. That of `view.deciding` runs.
        time_left: If a clock is running, the seconds until `view.deciding` loses on time.
        made_at: What `time.monotonic()` read when `time_left` and each `grace` were true.
        passing: Where your standing order stops; None if you have none.
        connected: False while the client is trying to reconnect.
        error: Something that the server refused, or why the game is held up. The game goes on.
        notices: What the server's host has announced since the last snapshot.
    """

    table: TableInfo
    game: int | None = None
    view: View | None = None
    events: tuple[Event, ...] = ()
    decision: Decision | None = None
    forecasts: Mapping[Option, Forecast] = field(factory=dict, hash=False)
    refusals: Mapping[int, Refusal] = field(factory=dict, hash=False)
    clocks: tuple[float, ...] = ()
    passing: tuple[str, ...] | None = None
    connected: bool = True
    error: ProtocolError | None = None
    time_left: float | None = None
    made_at: float = field(factory=time.monotonic, eq=False, repr=False)
    notices: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat."""
        return tuple(player.name for player in self.table.players)


def merged(old: Snapshot, new: Snapshot) -> list[Snapshot]:
    """Two snapshots as one, unless they are of different games."""
    if old.game != new.game:
        return [old, new]
    return [
        evolve(new, events=old.events + new.events, notices=old.notices + new.notices, error=new.error or old.error)
    ]


class TableMirror:
    """A client's copy of one table, which the server's messages keep up to date. No I/O.

    Attributes:
        game: The number of the game that is under way or starting.
        seen: How many of its events have come.
    """

    def __init__(self) -> None:
        self._table: TableInfo | None = None
        self._table_at = self._update_at = 0.0  # when each came
        self.game: int | None = None
        self.seen = 0
        self.passing: tuple[str, ...] | None = None
        self.connected = True
        self._cards: CardPool | None = None
        self._whole = True  # whether the next update has the whole view
        self._shown: int | None = None  # the game of `_view`
        self._view: View | None = None
        self._update = m.Update()
        self._events: list[Event] = []

    @property
    def table(self) -> TableInfo | None:
        """The table as the server last told it."""
        return self._table

    @table.setter
    def table(self, table: TableInfo) -> None:
        self._table, self._table_at = table, time.monotonic()

    @property
    def decision(self) -> Decision | None:
        """What the last update asked."""
        return self._update.decision

    @property
    def is_playing(self) -> bool:
        """Whether a game is under way, and this seat is still in it."""
        return self.table is not None and self.table.state == "playing" and not (self._view and is_out(self._view))

    def start(self, start: m.Start, cards: CardPool) -> None:
        """A game begins, or is sent anew."""
        if start.game != self.game:
            self.game, self.seen, self._events = start.game, 0, []
        self._cards, self._whole, self.passing = cards, True, None

    def update(self, update: m.Update) -> None:
        """Takes an update in. Events that came before a reconnection are not told twice."""
        if self._cards is None:
            raise ProtocolError("bad_message", "the server sent an update before start")
        if new := [event for event in update.events if event.number >= self.seen]:
            self._events += new
            self.seen = new[-1].number + 1
        if not update.more:
            self._view = apply_changes(None if self._whole else self._view, update.view, update.players, self._cards)
            self._update, self._whole, self._shown = update, False, self.game
            self._update_at = time.monotonic()

    def snapshot(self, error: ProtocolError | None = None, notices: tuple[str, ...] = ()) -> Snapshot | None:
        """How things stand, once the table is known. Events are handed over once, with the view that follows them."""
        if self.table is None:
            return None
        update, now = self._update, time.monotonic()
        events: tuple[Event, ...] = ()
        if not self._whole:
            events, self._events = tuple(self._events), []
        options = update.decision.options if update.decision else ()
        return Snapshot(
            table=_aged(self.table, now - self._table_at),
            game=self._shown,
            view=self._view,
            events=events,
            decision=update.decision,
            forecasts={options[each.option]: each.forecast for each in update.forecasts if each.option < len(options)},
            refusals={each.id: each.refusal for each in update.refusals},
            clocks=update.clocks,
            passing=self.passing,
            connected=self.connected,
            error=error,
            time_left=_less(update.time_left, now - self._update_at),
            made_at=now,
            notices=notices,
        )


def _aged(table: TableInfo, seconds: float) -> TableInfo:
    if all(player.grace is None for player in table.players):
        return table
    return evolve(table, players=tuple(evolve(each, grace=_less(each.grace, seconds)) for each in table.players))


def _less(limit: float | None, seconds: float) -> float | None:
    return None if limit is None else max(0.0, round(limit - seconds, 2))
