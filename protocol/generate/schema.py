"""schema.json: a JSON Schema of every message, and of replay files."""

import json
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import attrs
from shapes import DERIVED, MESSAGES, STORED, VALUES, Changes, fields, summary

from supertrooper.model import PlayerView, View
from supertrooper.protocol.codec import unstructure
from supertrooper.protocol.messages import FROM_CLIENT, FROM_SERVER, VERSION

_SCALARS = {int: "integer", float: "number", str: "string", bool: "boolean", NoneType: "null"}


def _ref(name):
    return {"$ref": f"#/$defs/{name}"}


def _schema(kind):
    origin, inner = get_origin(kind), get_args(kind)
    if isinstance(kind, Changes):
        return _ref(f"{kind.of.__name__}Changes")
    if kind is Any:
        return {}
    if kind in _SCALARS:
        return {"type": _SCALARS[kind]}
    if origin in (UnionType, Union):
        return {"anyOf": [_schema(each) for each in inner]}
    if origin is dict:
        return {"type": "object", "additionalProperties": _schema(inner[1])}
    if origin is tuple and inner[-1] is ...:
        return {"type": "array", "items": _schema(inner[0])}
    if origin is tuple:
        return {
            "type": "array",
            "prefixItems": [_schema(each) for each in inner],
            "minItems": len(inner),
            "items": False,
        }
    return _ref(kind.__name__)


def _definition(cls, *, changes=False):
    properties, required = {}, []
    for field in fields(cls):
        properties[field.name] = _schema(field.type) | ({"description": field.doc} if field.doc else {})
        if field.default is attrs.NOTHING:
            required.append(field.name)
        elif not changes and field.default is not DERIVED:  # in an update, what is left out is as it was
            properties[field.name]["default"] = {} if attrs.has(type(field.default)) else unstructure(field.default)
    definition = {"description": summary(cls), "type": "object", "properties": properties}
    return definition | ({"required": required} if required and not changes else {})


def _one_of(messages):
    """The `type` is added here, since the updates inside `frames` have none."""
    cases = [{"if": {"properties": {"type": {"const": name}}}, "then": _ref(cls.__name__)} for name, cls in messages]
    names = [name for name, _ in messages]
    return {"type": "object", "required": ["type"], "properties": {"type": {"enum": names}}, "allOf": cases}


def generate(folder):
    definitions = {"ClientMessage": _one_of(FROM_CLIENT.items()), "ServerMessage": _one_of(FROM_SERVER.items())}
    for cls in (*MESSAGES, *VALUES, *STORED):
        changes = cls in (View, PlayerView)
        definitions[cls.__name__ + "Changes" * changes] = _definition(cls, changes=changes)
    document = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"The supertrooper protocol, version {VERSION}",
        "description": "Any message. For one side's, use ClientMessage or ServerMessage; for a replay, ReplayFile.",
        "anyOf": [_ref("ClientMessage"), _ref("ServerMessage")],
        "$defs": definitions,
    }
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"
