"""How views travel: whole at first, and then only the fields that have changed."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any, Final

from attrs import fields

from supertrooper.cards import CardPool
from supertrooper.model import PlayerView, View
from supertrooper.protocol.codec import Document, structure, unstructurer
from supertrooper.protocol.errors import ProtocolError

_NOTHING: Final = object()


class _Fields:
    """The fields of a class that travel one by one."""

    def __init__(self, cls: type, *, skip: tuple[str, ...] = ()) -> None:
        self._types: dict[str, Any] = {each.name: each.type for each in fields(cls) if each.name not in skip}
        self._values = attrgetter(*self._types)
        self._writers = [(name, unstructurer(kind)) for name, kind in self._types.items()]

    def changes(self, old: object, new: object) -> Document:
        # Identity is only a short cut: what is sent must depend on values alone, or it could tell secrets.
        before = [_NOTHING] * len(self._writers) if old is None else self._values(old)
        return {
            name: write(now)
            for (name, write), was, now in zip(self._writers, before, self._values(new), strict=True)
            if was is not now and was != now
        }

    def merged(self, old: object, changes: Document) -> dict[str, Any]:
        values = {} if old is None else dict(zip(self._types, self._values(old), strict=True))
        for name, plain in changes.items():
            if name in self._types:
                values[name] = structure(plain, self._types[name])
        if len(values) < len(self._types):
            raise ProtocolError("bad_message", "the first update of a game must have the whole view")
        return values


_VIEW: Final = _Fields(View, skip=("players", "cards", "_memo"))
_PLAYER: Final = _Fields(PlayerView)


def view_changes(old: View | None, new: View) -> Document:
    """The `view` and `players` of the update that turns `old` into `new`; empty if they are equal."""
    document: Document = {}
    if changes := _VIEW.changes(old, new):
        document["view"] = changes
    if old is None:
        document["players"] = [_PLAYER.changes(None, player) for player in new.players]
    elif old.players != new.players:
        document["players"] = [
            {} if was is now else _PLAYER.changes(was, now) for was, now in zip(old.players, new.players, strict=True)
        ]
    return document


def apply_changes(old: View | None, view: Document | None, players: Sequence[Document], cards: CardPool) -> View:
    """The view after an update. Parts that haven't changed are shared with the old one."""
    if old is None:
        sides = tuple(PlayerView(**_PLAYER.merged(None, changes)) for changes in players)
    elif not players:
        sides = old.players
    elif len(players) == len(old.players):
        sides = tuple(
            PlayerView(**_PLAYER.merged(was, changes)) if changes else was
            for was, changes in zip(old.players, players, strict=True)
        )
    else:
        raise ProtocolError("bad_message", "update.players must have an entry for each seat")
    return View(players=sides, cards=cards, **_VIEW.merged(old, view or {}))
