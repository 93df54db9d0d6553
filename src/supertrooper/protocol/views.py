"""The changes between two views. The wire and replay files both hold a view whole at first, and then only these."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import Any, Final

from attrs import fields

from supertrooper.cards import CardPool
from supertrooper.model import PlayerView, View
from supertrooper.protocol.codec import Document, structure, unstructurer
from supertrooper.protocol.errors import ProtocolError

Form = tuple[Callable[[Any], Any], Callable[[Any], Any]]
"""How a field's value is written as plain data, and how it is read back."""

_NOTHING: Final = object()


class _Fields:
    """The fields of a class that are written one by one."""

    def __init__(self, cls: type, skip: Sequence[str], forms: Mapping[str, Form]) -> None:
        types: dict[str, Any] = {each.name: each.type for each in fields(cls) if each.init and each.name not in skip}
        forms = {name: forms.get(name, (unstructurer(of), partial(structure, cls=of))) for name, of in types.items()}
        self._cls = cls
        self._values = attrgetter(*types)
        self._writers = [(name, write) for name, (write, _) in forms.items()]
        self._readers = {name: read for name, (_, read) in forms.items()}

    def changes(self, old: object, new: object) -> Document:
        # Identity is only a short cut: what is sent must depend on values alone, or it could tell secrets.
        before = [_NOTHING] * len(self._writers) if old is None else self._values(old)
        return {
            name: write(now)
            for (name, write), was, now in zip(self._writers, before, self._values(new), strict=True)
            if was is not now and was != now
        }

    def changed(self, old: object, changes: Document, **given: object) -> Any:
        values = {} if old is None else dict(zip(self._readers, self._values(old), strict=True))
        values |= {name: self._readers[name](plain) for name, plain in changes.items() if name in self._readers}
        try:
            return self._cls(**values, **given)
        except TypeError:
            raise ProtocolError("bad_message", "the first update of a game must have the whole view") from None


class Differ:
    """Finds and applies changes. Fields in `skip` are left to the reader, and those in `forms` are written its way."""

    def __init__(self, skip: Sequence[str], forms: Mapping[str, Form]) -> None:
        self._view = _Fields(View, ("players", *skip), forms)
        self._player = _Fields(PlayerView, (), forms)

    def changes(self, old: View | None, new: View) -> Document:
        """The `view` and `players` of the update that turns `old` into `new`; empty if they are equal."""
        document: Document = {}
        if changes := self._view.changes(old, new):
            document["view"] = changes
        if old is None or old.players != new.players:
            pairs = zip([None] * len(new.players) if old is None else old.players, new.players, strict=True)
            document["players"] = [{} if was is now else self._player.changes(was, now) for was, now in pairs]
        return document

    def apply(self, old: View | None, view: Document | None, players: Sequence[Document], **skipped: object) -> View:
        """The view after an update. Parts that haven't changed are shared with the old one."""
        sides: Sequence[Any] = [None] * len(players) if old is None else old.players
        if players:
            if len(players) != len(sides):
                raise ProtocolError("bad_message", "update.players must have an entry for each seat")
            pairs = zip(sides, players, strict=True)
            sides = [self._player.changed(was, changes) if changes or not was else was for was, changes in pairs]
        new: View = self._view.changed(old, view or {}, players=tuple(sides), **skipped)
        return new


_WIRE: Final = Differ(skip=("cards",), forms={})
view_changes: Final = _WIRE.changes


def apply_changes(old: View | None, view: Document | None, players: Sequence[Document], cards: CardPool) -> View:
    """The view after an update from a server."""
    return _WIRE.apply(old, view, players, cards=cards)
