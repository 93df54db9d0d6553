"""What the end of a game is worth to a learner."""

from supertrooper.model import Result


def reward_of(result: Result, seat: int) -> float:
    """1 for a win, 0 for a share in a draw, and -1 for a loss."""
    return -1.0 if result.places[seat] > 1 else float(result.winner == seat)


def ending(result: Result, seat: int) -> tuple[float, bool, bool]:
    """A seat's reward, and whether the game was terminated or truncated."""
    return (0.0, False, True) if result.reason in ("turn_limit", "loop") else (reward_of(result, seat), True, False)
