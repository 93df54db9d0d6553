"""What has happened, kept as compact records, and each viewer's events made from them on demand.

A record gives every viewer exactly one event, and whether one is made never depends on anything hidden.
"""

from typing import Any, Final

from supertrooper.engine.codes import ITEMS, PUBLIC
from supertrooper.engine.pieces import Item, Piece
from supertrooper.engine.program import Kind
from supertrooper.engine.state import Record, State
from supertrooper.model import Event

# A record is the names of some of Event's fields, its cause, and then the values of those fields.
_MOVE: Final = ("kind", "seat", "card", "id", "new_id", "origin", "destination", "detail", "seen")
_ATTACH: Final = (*_MOVE, "other", "other_card")
_AMOUNT: Final = ("kind", "seat", "before", "after", "detail")
_CARD: Final = ("kind", "seat", "id", "card", "detail")
_PAIR: Final = ("kind", "seat", "id", "card", "detail", "other", "other_card")
_ENTRY: Final = (*_PAIR, "targets", "cards")


def note(state: State, kind: str, **fields: Any) -> None:
    """Record any event. The functions below are faster ways to record the commonest ones."""
    state.log.append((("kind", *fields), state.cause, kind, *fields.values()))


def note_amount(state: State, kind: str, seat: int, before: int | None, after: int, detail: str | None) -> None:
    state.log.append((_AMOUNT, state.cause, kind, seat, before, after, detail))


def note_card(state: State, kind: str, piece: Piece, detail: str | None = None) -> None:
    state.log.append((_CARD, state.cause, kind, piece.controller, piece.id, piece.kind.card or None, detail))


def note_pair(state: State, kind: str, piece: Piece, other: Piece | None, detail: str | None = None) -> None:
    if other is None:
        note_card(state, kind, piece, detail)
    else:
        seat, card = piece.controller, piece.kind.card
        state.log.append((_PAIR, state.cause, kind, seat, piece.id, card, detail, other.id, other.kind.card))


def note_entry(state: State, item: Item, targets: list[Piece], other_card: str | None) -> None:
    ids = tuple([target.id for target in targets])
    cards = tuple([target.kind.card for target in targets if target.kind.card])
    card, source = item.kind.card or None, item.scope.source or None
    state.log.append(
        (_ENTRY, None, "queue", item.owner, item.id, card, ITEMS[item.what], source, other_card, ids, cards)
    )


def note_move(
    state: State,
    old: Piece,
    origin: str,
    new_id: int,
    destination: str,
    detail: str,
    seen: int = PUBLIC,
    host: Piece | None = None,
) -> None:
    """Record a card's move. `seen` is the mask of viewers who may know which card it is."""
    cause, seat, card = state.cause, old.owner, old.kind.card
    if host is None:
        state.log.append((_MOVE, cause, "move", seat, card, old.id, new_id, origin, destination, detail, seen))
    else:
        moved = ("move", seat, card, old.id, new_id, origin, destination, detail, seen)
        state.log.append((_ATTACH, cause, *moved, host.id, host.kind.card))


def note_draw(state: State, seat: int, kind: Kind, new_id: int) -> None:
    state.log.append((_MOVE, state.cause, "move", seat, kind.card, 0, new_id, "deck", "hand", "draw", 1 << seat))


def length(state: State) -> int:
    return len(state.log) + (0 if state.history is None else state.history.end)


def records(state: State, since: int) -> list[Record]:
    history = state.history
    parts = [state.log[max(0, since - (0 if history is None else history.end)) :]]
    while history is not None and history.end > since:
        parts.append(history.records[max(0, since - history.start) : history.end - history.start])
        history = history.earlier
    return [record for part in reversed(parts) for record in part]


def events(state: State, viewer: int, since: int) -> list[Event]:
    return [_event(record, viewer, since + place) for place, record in enumerate(records(state, since))]


def _event(record: Record, viewer: int, number: int) -> Event:
    fields: dict[str, Any] = dict(zip(record[0], record[2:], strict=True))
    if (cause := record[1]) is not None:
        fields["cause"], fields["cause_card"] = cause[0], cause[1] or None
    seen: int = fields.pop("seen", PUBLIC)
    if not seen >> viewer & 1:
        fields["card"], fields["cards"] = None, ()
    if fields["kind"] == "move":
        for name in ("id", "new_id"):
            id: int = fields[name]
            if id == 0 or (id < 0 and viewer != fields["seat"]):
                fields[name] = None
    return Event(number=number, **fields)
