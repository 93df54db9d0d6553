"""Reprs that leave out what is at its default."""

from typing import Any

from attrs import fields


def brief(value: Any) -> str:
    """The call that would build `value`, without its default arguments."""
    given = (
        f"{each.name}={getattr(value, each.name)!r}"
        for each in fields(type(value))
        if each.repr and getattr(value, each.name) != each.default
    )
    return f"{type(value).__name__}({', '.join(given)})"
