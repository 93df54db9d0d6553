"""Hypothesis strategies for what a client might send."""

from attrs import fields
from hypothesis import strategies as some

from supertrooper.protocol.messages import FROM_CLIENT

_scalars = some.one_of(
    some.none(), some.booleans(), some.integers(-(2**63), 2**63), some.floats(), some.text(max_size=5)
)
_keys = some.sampled_from(["name", "text", "cards", "goal", "min_deck", "total", "window", "wire:grunt", "type"])
any_value = some.recursive(
    _scalars, lambda inner: some.lists(inner, max_size=3) | some.dictionaries(_keys, inner, max_size=3), max_leaves=4
)

near_messages = some.one_of(
    some.fixed_dictionaries({"type": some.just(name)}, optional={each.name: any_value for each in fields(cls)})
    for name, cls in FROM_CLIENT.items()
)
"""Messages with the right field names, and anything in them."""
