"""What has happened, kept as compact records, and each viewer's events made from them on demand.

A record gives every viewer exactly one event, and whether one is made never depends on anything hidden.
Records lie end to end in one flat list, since an object for each would keep the garbage collector busy.
"""

from typing import Any, Final, cast

from supertrooper.engine.compiled.codes import ITEMS, NOBODY, PUBLIC
from supertrooper.engine.compiled.program import CompiledCard
from supertrooper.engine.compiled.values import defaults, make
from supertrooper.engine.state.pieces import Item, Piece
from supertrooper.engine.state.state import State
from supertrooper.model import Event, Option

# A record is a shape, its cause, and eight values. The shape names the fields that the values go in; "seen" is the
# mask of viewers who may know the cards, and "more" is a dict of any other fields.
_Shape = tuple[str, ...]  # Of a fixed length, compiled code would build the tuple anew for each record.
_WIDTH: Final = 10
_MOVE: Final[_Shape] = ("seat", "card", "id", "new_id", "origin", "destination", "detail", "seen")
_ARRIVAL: Final[_Shape] = ("seat", "card", "id", "new_id", "origin", "other", "other_card", "more")
_AMOUNT: Final[_Shape] = ("kind", "seat", "before", "after", "detail")
_PAIR: Final[_Shape] = ("kind", "seat", "id", "card", "detail", "other", "other_card", "more")
_ENTRY: Final[_Shape] = ("seat", "id", "card", "detail", "other", "other_card", "targets", "cards")
_STRIKE: Final[_Shape] = ("seat", "id", "card", "other", "other_card", "before", "after", "detail")
_ANY: Final[_Shape] = ("kind", "more")
_KINDS: Final[dict[Any, str]] = {_MOVE: "move", _ARRIVAL: "move", _ENTRY: "queue", _STRIKE: "strike"}
_DEFAULTS: Final = defaults(Event)
_ARRIVED: Final = {"destination": "battle", "detail": "arrive"}


def _record(
    state: State,
    shape: object,
    cause: object,
    a: object,
    b: object,
    c: object,
    d: object,
    e: object,
    f: object,
    g: object,
    h: object,
) -> None:
    """Compiled, ten appends are much quicker than extending the log by a tuple."""
    log = state.log
    log.append(shape)
    log.append(cause)
    log.append(a)
    log.append(b)
    log.append(c)
    log.append(d)
    log.append(e)
    log.append(f)
    log.append(g)
    log.append(h)


def note(state: State, kind: str, **fields: Any) -> None:
    """Record any event. The functions below are faster ways to record the commonest ones."""
    _record(state, _ANY, state.cause, kind, fields, 0, 0, 0, 0, 0, 0)


def note_amount(
    state: State, kind: str, seat: int | None, before: int | None, after: int | None, detail: str | None
) -> None:
    _record(state, _AMOUNT, state.cause, kind, seat, before, after, detail, 0, 0, 0)


def note_card(state: State, kind: str, piece: Piece, detail: str | None = None) -> None:
    card = piece.definition.card or None
    _record(state, _PAIR, state.cause, kind, piece.controller, piece.id, card, detail, None, None, None)


def note_pair(state: State, kind: str, piece: Piece, other: Piece | None, detail: str | None = None) -> None:
    if other is None:
        note_card(state, kind, piece, detail)
    else:
        seat, card = piece.controller, piece.definition.card
        _record(state, _PAIR, state.cause, kind, seat, piece.id, card, detail, other.id, other.definition.card, None)


def note_strike(state: State, striker: Piece, enemy: Piece, force: int, defence: int) -> None:
    seat, card, detail = striker.controller, striker.definition.card, "hit" if force >= defence else "miss"
    _record(
        state, _STRIKE, state.cause, seat, striker.id, card, enemy.id, enemy.definition.card, force, defence, detail
    )


def note_entry(state: State, item: Item, targets: tuple[int, ...], cards: tuple[str, ...], other: str | None) -> None:
    card, source = item.definition.card or None, item.scope.source or None
    _record(state, _ENTRY, None, item.owner, item.id, card, ITEMS[item.what], source, other, targets, cards)


def note_move(state: State, old: Piece, origin: str, new_id: int, destination: str, detail: str, seen: int) -> None:
    _record(
        state, _MOVE, state.cause, old.owner, old.definition.card, old.id, new_id, origin, destination, detail, seen
    )


def note_arrival(state: State, old: Piece, origin: str, new_id: int, host: Piece | None) -> None:
    if host is None:
        note_move(state, old, origin, new_id, "battle", "arrive", PUBLIC)
    else:
        seat, card, host_card = old.owner, old.definition.card, host.definition.card
        _record(state, _ARRIVAL, state.cause, seat, card, old.id, new_id, origin, host.id, host_card, _ARRIVED)


def note_draw(state: State, seat: int, definition: CompiledCard, new_id: int) -> None:
    _record(state, _MOVE, state.cause, seat, definition.card, 0, new_id, "deck", "hand", "draw", 1 << seat)


def note_opponent(state: State, seat: int) -> None:
    """Add the player attacked or named to the latest record. At two seats that goes without saying."""
    if len(state.players) > 2 and seat != NOBODY:
        fields = _fields(state.log, len(state.log) - _WIDTH) | {"opponent": seat}
        state.log[-_WIDTH:] = (_ANY, None, fields["kind"], fields, 0, 0, 0, 0, 0, 0)


def note_intervention(state: State, kind: str, seat: int | None, reason: str) -> None:
    chosen = len(state.choices) + (0 if state.history is None else state.history.all_chosen)
    state.interventions += ((chosen, kind, seat, reason),)


def length(state: State) -> int:
    return (len(state.log) + (0 if state.history is None else state.history.end)) // _WIDTH


def records(state: State, since: int, until: int) -> list[Any]:
    """The flat log from record number `since` up to `until`, with what came before the game was cloned."""
    history, start, stop = state.history, since * _WIDTH, until * _WIDTH
    own = 0 if history is None else history.end
    parts: list[list[Any]] = [state.log[max(0, start - own) : max(0, stop - own)]]
    while history is not None and history.end > start:
        parts.append(history.log[max(0, start - history.start) : max(0, min(stop, history.end) - history.start)])
        history = history.earlier
    flat: list[Any] = parts.pop()
    while parts:
        flat += parts.pop()
    return flat


def choices(state: State) -> list[Option]:
    """The options of every finished choice."""
    history, parts = state.history, [state.choices]
    while history is not None:
        parts.append(history.choices[: history.chosen])
        history = history.earlier
    return [option for part in reversed(parts) for option in part]


class Chronicle:
    """Makes the events of one game. A table asks for the same few for each viewer, so the public ones are kept."""

    def __init__(self) -> None:
        self._latest: dict[int, Event] = {}

    def events(self, state: State, viewer: int, since: int, until: int | None = None) -> list[Event]:
        end = length(state)
        if since >= end:
            return []
        log = records(state, since, end if until is None else until)
        if len(self._latest) > 32:
            self._latest = {}
        events: list[Event] = []
        for start in range(0, len(log), _WIDTH):
            number = since + start // _WIDTH
            event = self._latest.get(number)
            if event is None:
                fields = _fields(log, start)
                private = _conceal(fields, viewer)
                fields["number"] = number
                event = cast(Event, make(Event, fields))
                if not private and len(log) - start <= 32 * _WIDTH:
                    self._latest[number] = event
            events.append(event)
        return events


def _fields(log: list[Any], start: int) -> dict[str, Any]:
    shape: _Shape = log[start]
    cause = log[start + 1]
    fields: dict[str, Any] = _DEFAULTS.copy()
    for place, name in enumerate(shape):
        fields[name] = log[start + 2 + place]
    if more := fields.pop("more", None):
        fields.update(more)
    if fields["kind"] is None:
        fields["kind"] = _KINDS[shape]
    if cause is not None:
        fields["cause"], fields["cause_card"] = cause[0], cause[1] or None
    return fields


def _conceal(fields: dict[str, Any], viewer: int) -> bool:
    """Blank what the viewer may not know. True if any viewer could be told less than another."""
    seen: int = fields.pop("seen", PUBLIC)
    private = seen != PUBLIC
    if not seen >> viewer & 1:
        fields["card"], fields["cards"] = None, ()
    if fields["kind"] == "move":
        for name in ("id", "new_id"):
            id: int = fields[name]
            private = private or id < 0
            if id == 0 or (id < 0 and viewer != fields["seat"]):
                fields[name] = None
    return private
