"""reference.md: every field of every message and value, and every error code."""

import json
import re
import textwrap
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import attrs
from shapes import DERIVED, MESSAGES, STORED, VALUES, Changes, fields, summary

from supertrooper.protocol.codec import unstructure
from supertrooper.protocol.errors import FATAL, REFUSALS
from supertrooper.protocol.messages import FROM_CLIENT, FROM_SERVER

_WORDS = {int: "integer", float: "number", str: "string", bool: "boolean", NoneType: "null", Any: "anything"}
_OPENING = """\
# Protocol reference

Every field and error code. [README.md](README.md) says how they fit together. A field with no default is always there.
`python protocol/generate` writes this page from the code."""


def _title(cls):
    return MESSAGES.get(cls, cls.__name__)


def _words(kind):
    origin, inner = get_origin(kind), get_args(kind)
    if isinstance(kind, Changes):
        return f"changes to {_words(kind.of)}"
    if kind in _WORDS:
        return _WORDS[kind]
    if origin in (UnionType, Union):
        return " or ".join(map(_words, inner))
    if origin is dict:
        return "map" if inner[1] is Any else f"map to {_words(inner[1])}"
    if origin is tuple:
        return f"array of {_words(inner[0])}" if inner[-1] is ... else f"\\[{', '.join(map(_words, inner))}\\]"
    return f"[{_title(kind)}](#{_title(kind).lower()})"


def _default(value):
    if value is attrs.NOTHING:
        return ""
    if value is DERIVED:
        return "with two seats, 1 for the winner and 2 for the loser"
    return "`{}`" if attrs.has(type(value)) else f"`{json.dumps(unstructure(value))}`"


def _table(header, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def _section(cls):
    yield f"### {_title(cls)}"
    for paragraph in re.split(r"\n\n", summary(cls)):
        yield f"```text\n{textwrap.dedent(paragraph)}\n```" if paragraph.startswith(" ") else paragraph
    if rows := [(f"`{each.name}`", _words(each.type), _default(each.default), each.doc) for each in fields(cls)]:
        yield _table(("Field", "Type", "Default", "Meaning"), rows)


def generate(folder):
    both = [cls for cls in FROM_CLIENT.values() if cls in FROM_SERVER.values()]
    chapters = {
        "From either side": both,
        "From a client": [cls for cls in FROM_CLIENT.values() if cls not in both],
        "From the server": [cls for cls in FROM_SERVER.values() if cls not in both],
        "Values": VALUES,
        "Replay files": STORED,
    }
    blocks = [_OPENING]
    for title, classes in chapters.items():
        blocks += [f"## {title}", *(block for cls in classes for block in _section(cls))]
    blocks.append("## Error codes")
    for title, codes in (("After these the connection goes on:", REFUSALS), ("After these it is closed:", FATAL)):
        blocks += [title, _table(("Code", "Meaning"), [(f"`{code}`", meaning) for code, meaning in codes.items()])]
    return "\n\n".join(blocks) + "\n"
