"""Stills as a file has them: only what changed since the last one, with each state of a card written once."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from attrs import fields

from supertrooper.model import CardView, PlayerView, View
from supertrooper.protocol.codec import structure, unstructure
from supertrooper.replays.errors import ReplayError
from supertrooper.replays.layout import StoredFrame, StoredView
from supertrooper.replays.record import Setup
from supertrooper.replays.recording import NO_WORK, SEATS, VIEWERS, Still

_NOT_STORED: Final = ("players", "cards", "rules", "work", "_memo")
VIEW_FIELDS: Final = {each.name: each.type for each in fields(View) if each.name not in _NOT_STORED}
PLAYER_FIELDS: Final = {each.name: each.type for each in fields(PlayerView)}
PLACES: Final = ("hand", "battle", "grave", "removed")


def pack_stills(stills: Sequence[Still]) -> tuple[tuple[StoredFrame, ...], tuple[CardView, ...]]:
    """The frames, and the card views that they index."""
    indexes: dict[CardView, int] = {}

    def index(cards: Sequence[CardView]) -> list[int]:
        return [indexes.setdefault(card, len(indexes)) for card in cards]

    def changes(old: object, new: object, names: Mapping[str, object]) -> dict[str, Any]:
        changed: dict[str, Any] = {}
        for name in names:
            value = getattr(new, name)
            if old is None or value != getattr(old, name):
                changed[name] = index(value) if name in PLACES else unstructure(value)
        return changed

    def pack(old: View | None, new: View) -> StoredView:
        players = tuple(changes(old and old.players[seat], new.players[seat], PLAYER_FIELDS) for seat in SEATS)
        return StoredView(view=changes(old, new, VIEW_FIELDS) or None, players=players if any(players) else ())

    frames = []
    last: Sequence[View | None] = [None] * len(VIEWERS)
    for still in stills:
        frames.append(StoredFrame(moves=still.moves, events=still.events, views=tuple(map(pack, last, still.views))))
        last = still.views
    return tuple(frames), tuple(indexes)


class _Viewer:
    """One viewer's picture of the table, as the frames so far have drawn it."""

    def __init__(self, setup: Setup, card_views: Sequence[CardView]) -> None:
        self._card_views = dict(enumerate(card_views))
        self._view: dict[str, Any] = {"rules": setup.rules, "cards": setup.cards, "work": NO_WORK}
        self._player_fields: list[dict[str, Any]] = [{} for _ in SEATS]
        self._players: dict[int, PlayerView] = {}

    def advance(self, stored: StoredView) -> View:
        self._view |= self._read(stored.view or {}, VIEW_FIELDS)
        for seat, changed in zip(SEATS, stored.players, strict=bool(stored.players)):
            if changed:
                self._player_fields[seat] |= self._read(changed, PLAYER_FIELDS)
                self._players[seat] = PlayerView(**self._player_fields[seat])
        return View(players=tuple(self._players[seat] for seat in SEATS), **self._view)

    def _read(self, changed: Mapping[str, Any], types: Mapping[str, Any]) -> dict[str, Any]:
        return {
            name: tuple(self._card_views[each] for each in value) if name in PLACES else structure(value, types[name])
            for name, value in changed.items()
            if name in types
        }


def unpack_stills(frames: Sequence[StoredFrame], card_views: Sequence[CardView], setup: Setup) -> tuple[Still, ...]:
    """The reverse of `pack_stills`."""
    viewers = [_Viewer(setup, card_views) for _ in VIEWERS]
    stills = []
    for number, frame in enumerate(frames):
        try:
            views = tuple(viewer.advance(stored) for viewer, stored in zip(viewers, frame.views, strict=True))
        except (KeyError, TypeError, ValueError):
            raise ReplayError(f"frame {number} doesn't make a whole view") from None
        stills.append(Still(frame.moves, frame.events, views))
    return tuple(stills)
