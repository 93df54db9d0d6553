"""The changes between two views. The wire and replay files both hold a view whole at first, and then only these."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from itertools import compress, count
from operator import is_not
from typing import Any, Final

from attrs import fields

from supertrooper.cards import CardPool
from supertrooper.model import PlayerView, View
from supertrooper.protocol.codec import Document, structure, unstructurer
from supertrooper.protocol.errors import ProtocolError

Form = tuple[Callable[[Any], Any], Callable[[Any], Any]]
"""How a field's value is written as plain data, and how it is read back."""

LISTS: Final = ("queue", "hand", "battle", "grave", "removed", "deck_known")
"""The fields that can grow long. In place of a whole new list, a change may be a splice of the old one."""

_LONGEST: Final = 20_000  # No table has so many cards or Queue items, and each splice copies its list.
_SHORT: Final = 12  # A list that keeps fewer entries than this is written whole.
_NOTHING: Final = object()
_ABSENT_AT_FIRST: Final = {"left": None}  # Even a whole view goes without these, so two seats get what 1.0 sent.


class _Fields:
    """The fields of a class that are written one by one."""

    def __init__(self, cls: type, skip: Collection[str], forms: Mapping[str, Form]) -> None:
        types: dict[str, Any] = {each.name: each.type for each in fields(cls) if each.init and each.name not in skip}
        forms = {name: forms.get(name, (unstructurer(of), partial(structure, cls=of))) for name, of in types.items()}
        self._cls = cls
        self._unknown = dict.fromkeys(types, _NOTHING) | _ABSENT_AT_FIRST
        self._writers = [(name, write) for name, (write, _) in forms.items()]
        self._readers = {name: read for name, (_, read) in forms.items()}

    def changes(self, old: object, new: object, spliced: Collection[str]) -> Document:
        # Identity is only a short cut: what is sent must depend on values alone, or it could tell secrets.
        before, after = self._unknown if old is None else old.__dict__, new.__dict__
        return {
            name: _splice(before[name], now, write) if name in spliced and old is not None else write(now)
            for name, write in self._writers
            if (now := after[name]) is not before[name] and now != before[name]
        }

    def changed(self, old: object, changes: Document, **given: object) -> Any:
        values = {} if old is None else {name: getattr(old, name) for name in self._readers}
        for name, plain in changes.items():
            if read := self._readers.get(name):
                is_splice = type(plain) is dict and name in LISTS
                values[name] = apply_splice(values.get(name, ()), plain, read) if is_splice else read(plain)
        try:
            return self._cls(**values, **given)
        except TypeError:
            raise ProtocolError("bad_message", "the first update of a game must have the whole view") from None


def _splice(old: Any, new: Any, write: Callable[[Any], Any]) -> Any:
    """The stretch of a list that has changed, or the whole list if little of it has stayed."""
    most = min(len(old), len(new))
    if most < _SHORT:
        return write(new)
    head = _common_start(old, new)
    tail = min(most - head, _common_start(old[::-1], new[::-1]))
    if head + tail < _SHORT:
        return write(new)
    return {"at": head, "drop": len(old) - head - tail, "add": write(new[head : len(new) - tail])}


def _common_start(old: Sequence[object], new: Sequence[object]) -> int:
    # Nearly all equal entries are one object, and `compress` passes over those at the speed of C.
    others: Iterable[int] = compress(count(), map(is_not, old, new, strict=False))
    return next((at for at in others if old[at] != new[at]), min(len(old), len(new)))


def apply_splice(old: Any, splice: Document, read: Callable[[Any], Any]) -> Any:
    """`old` with `drop` entries from `at` on replaced by those of `add`."""
    at, drop, added = splice.get("at"), splice.get("drop"), read(splice.get("add"))
    if not (type(at) is int and type(drop) is int and 0 <= at <= at + drop <= len(old) <= _LONGEST):
        raise ProtocolError("bad_message", "a splice doesn't fit its list")
    return old[:at] + added + old[at + drop :]


class Differ:
    """Finds and applies changes.

    Args:
        skip: The fields of a view or of a player that it leaves to its caller.
        forms: The fields that are written in a way of their own.
        splices: Whether it writes splices. It reads them either way.
    """

    def __init__(self, skip: Collection[str], forms: Mapping[str, Form], *, splices: bool = False) -> None:
        self._view = _Fields(View, ("players", *skip), forms)
        self._player = _Fields(PlayerView, skip, forms)
        self._spliced = frozenset(LISTS if splices else ())

    def changes(self, old: View | None, new: View) -> Document:
        """The `view` and `players` of the update that turns `old` into `new`; empty if they are equal."""
        document: Document = {}
        if changes := self._view.changes(old, new, self._spliced):
            document["view"] = changes
        if old is None or old.players is not new.players:
            pairs = zip([None] * len(new.players) if old is None else old.players, new.players, strict=True)
            players = [{} if was is now else self._player.changes(was, now, self._spliced) for was, now in pairs]
            if any(players):
                document["players"] = players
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
spliced_changes: Final = Differ(skip=("cards",), forms={}, splices=True).changes


def apply_changes(old: View | None, view: Document | None, players: Sequence[Document], cards: CardPool) -> View:
    """The view after an update from a server."""
    return _WIRE.apply(old, view, players, cards=cards)
