"""Makes the model's frozen values without their keyword constructors, which cost as much as a step of the game."""

from typing import Any, Final

from attrs import NOTHING, fields

blank: Final[Any] = object.__new__
"""An instance whose fields are yet to be set, with `object.__setattr__`: mypyc compiles that to a direct call."""


def defaults(cls: Any) -> dict[str, Any]:
    """Every field at its default, or None if it has none. Copying this is quicker than growing a new dict."""
    values = {field.name: None if field.default is NOTHING else field.default for field in fields(cls)}
    first = blank(cls)
    for name, value in values.items():  # Until one instance has had a field set like this, CPython reads it slowly.
        object.__setattr__(first, name, value)
    return values


def make(cls: Any, values: dict[str, Any]) -> Any:
    """An instance of a class that has no slots and no validators. `values` names every field that the class lacks."""
    instance = blank(cls)
    object.__setattr__(instance, "__dict__", values)
    return instance
