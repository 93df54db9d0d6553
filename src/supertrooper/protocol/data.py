"""The model's values as plain data, for programs that log them, store them or hand them to another language."""

from typing import Any, Final

import attrs

from supertrooper.errors import InputError
from supertrooper.model import View
from supertrooper.protocol.codec import unstructure
from supertrooper.protocol.views import view_changes

_WITH_A_WIRE_FORM: Final = ("supertrooper.model.", "supertrooper.protocol.")


def to_data(value: object) -> Any:
    """A view, decision, option, event, result or any other value of the model, in the shape that the wire gives it.

    That is dicts, lists, strings, numbers, booleans and None, ready for `json.dumps`. As on the wire, a field at its
    default is left out, and a view is as a client holds it: whole, with its `players`, and without its `cards`.
    Lists, tuples and dicts of values are taken too.
    """
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, list | tuple):
        return [to_data(each) for each in value]
    if isinstance(value, dict):
        return {key: to_data(each) for key, each in value.items()}
    if isinstance(value, View):
        whole = view_changes(None, value)
        return to_data({**whole["view"], "players": whole["players"]})
    if attrs.has(type(value)) and type(value).__module__.startswith(_WITH_A_WIRE_FORM):
        return to_data(unstructure(value))
    raise InputError(f"to_data takes a value such as a View, a Decision or an Event, not a {type(value).__name__}")
