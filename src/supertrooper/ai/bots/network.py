"""A neural network with one hidden layer that runs quickly in plain Python.

Python multiplies and adds a long integer about as fast as a short one. So the levels of all the units are kept side by
side in one integer, a lane of bits for each, and one addition serves them all. Levels also add up over features, so
what one part of a position contributes is worked out once, and reused for every position that has that part.
"""

from collections.abc import Iterable, Sequence
from typing import Final

_LANE: Final = 30  # bits; a level must stay within 8,192 either way, as it does while every feature is capped
_FEATURE_SCALE: Final = 32
_WEIGHT_SCALE: Final = 2048


def _side_by_side(numbers: Iterable[int]) -> int:
    return sum(number << _LANE * place for place, number in enumerate(numbers))


class Network:
    """The output is the sum of the units' levels, each cut off below at 0 and then given the unit's sign.

    Args:
        units: For each unit: its sign (1 or -1), its bias, and its weight for each feature.
    """

    def __init__(self, units: Sequence[Sequence[float]]) -> None:
        signs, biases, *columns = zip(*units, strict=True)
        self._columns = [_side_by_side(round(weight * _WEIGHT_SCALE) for weight in column) for column in columns]
        self._top_bits = _side_by_side(1 << _LANE - 1 for _ in signs)
        # A lane starts half-way up, so it never borrows from the next, and its top bit is set while the level is >= 0.
        self._start = self._top_bits + _side_by_side(round(bias * _WEIGHT_SCALE * _FEATURE_SCALE) for bias in biases)
        self._adding = _side_by_side((1 << _LANE) - 1 if sign > 0 else 0 for sign in signs)

    def levels(self, first: int, features: Sequence[float]) -> int:
        """What these features, from number `first` on, add to the units' levels."""
        total = 0
        for feature, column in zip(features, self._columns[first : first + len(features)], strict=True):
            if feature:
                total += round(feature * _FEATURE_SCALE) * column
        return total

    def output(self, levels: int) -> float:
        """The output, given the sum of `levels` over all the features."""
        lanes = self._start + levels
        top_bits = lanes & self._top_bits
        lanes &= top_bits - (top_bits >> _LANE - 1)  # keeps the lanes that are at 0 or above, less their top bits
        adding = lanes & self._adding
        # As with casting out nines, the remainder is the sum of the lanes.
        nines = (1 << _LANE) - 1
        return (adding % nines - (lanes - adding) % nines) / (_WEIGHT_SCALE * _FEATURE_SCALE)
