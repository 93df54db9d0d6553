"""Reprs that leave out what is at its default."""

from typing import Any

from attrs import fields


def brief(value: Any) -> str:
    """The call that would build `value`, without its default arguments."""
    given = (
        f"{each.name}={getattr(value, each.name)!r}"
        for each in fields(type(value))
        if each.repr and getattr(value, each.name) != _default(each.default, value)
    )
    return f"{type(value).__name__}({', '.join(given)})"


def _default(default: Any, value: Any) -> Any:
    return default.factory(value) if getattr(default, "takes_self", False) else default
