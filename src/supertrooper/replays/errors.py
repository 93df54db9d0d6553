"""What can be wrong with a replay."""

from supertrooper.errors import InputError, SupertrooperError


class ReplayError(InputError):
    """This is not a replay, or it is damaged, too large, or from a newer version."""


class ReplayMismatch(SupertrooperError):
    """The engine doesn't play a stored game as it was recorded. The message names the first difference."""
