"""The types of the wire and of replay files, read off the classes with their docstrings."""

import inspect
import re
from typing import Any, NamedTuple, get_args

import attrs

from supertrooper.model import PlayerView, View
from supertrooper.protocol.messages import FROM_CLIENT, FROM_SERVER, Update
from supertrooper.replays.layout import ReplayFile, VersionOneGame

DERIVED = object()
"""The default of a field that is left out when it follows from the others."""


class Field(NamedTuple):
    name: str
    type: Any
    default: Any  # attrs.NOTHING if it is always there
    doc: str


class Changes(NamedTuple):
    """Some of the fields of a class, as an update has them."""

    of: type


# An update's maps are plain dicts in the code, for speed.
_REALLY = {(Update, "view"): Changes(View), (Update, "players"): tuple[Changes(PlayerView), ...]}
_NEVER_SENT = {(View, "players"), (View, "cards"), (View, "_memo")}


def _for_any_language(text):
    return re.sub(r"\bNone\b", "null", text)


def summary(cls):
    """A class's docstring, less its attributes."""
    return _for_any_language(inspect.getdoc(cls).partition("\nAttributes:")[0].strip())


def _default(default):
    if isinstance(default, attrs.Factory):
        return DERIVED if default.takes_self else default.factory()
    return default


def fields(cls):
    """The fields of a class that travel. Each must be documented."""
    text = inspect.getdoc(cls).partition("\nAttributes:")[2]
    docs = {name: " ".join(doc.split()) for name, doc in re.findall(r"^    (\w+): (.*(?:\n     .*)*)", text, re.M)}
    return [
        Field(
            each.name,
            _REALLY.get((cls, each.name), each.type),
            _default(each.default),
            _for_any_language(docs[each.name] if text else ""),
        )
        for each in attrs.fields(attrs.resolve_types(cls))
        if (cls, each.name) not in _NEVER_SENT
    ]


def _reach(kind, found):
    if isinstance(kind, Changes):
        _reach(kind.of, found)
    elif isinstance(kind, type) and attrs.has(kind):
        if kind not in found:
            found.append(kind)
            for field in fields(kind):
                _reach(field.type, found)
    else:
        for inner in get_args(kind):
            _reach(inner, found)
    return found


MESSAGES = {cls: name for name, cls in (FROM_CLIENT | FROM_SERVER).items()}
VALUES = [cls for cls in _reach(tuple[*MESSAGES], []) if cls not in MESSAGES]
STORED = [cls for cls in _reach(tuple[ReplayFile, VersionOneGame], []) if cls not in VALUES]
