"""Makes the model's frozen values without their keyword constructors, which cost as much as a step of the game."""

from typing import Any, Final

from attrs import NOTHING, fields

blank: Final[Any] = object.__new__
"""An instance whose __dict__ is yet to be filled."""

_set: Final[Any] = object.__setattr__


def defaults(cls: Any) -> dict[str, Any]:
    """Every field at its default, or None if it has none. Copying this is quicker than growing a new dict."""
    return {field.name: None if field.default is NOTHING else field.default for field in fields(cls)}


def make(cls: Any, values: dict[str, Any]) -> Any:
    """An instance of a class that has no slots and no validators. `values` names every field that the class lacks."""
    instance = blank(cls)
    _set(instance, "__dict__", values)
    return instance
