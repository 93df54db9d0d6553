"""How a game ended."""

from attrs import frozen


@frozen(kw_only=True)
class Result:
    """The end of a game.

    Attributes:
        winner: A seat, or None for a draw.
        reason: "reputation" (the goal was reached), "turn_limit", "loop" or "concession". A table adds "timeout"
            (the clock ran out), "abandoned" (a player never came back) and "forfeit" (a bot failed). More may come.
        turns: How many turns were begun.
        reputation: Each seat's reputation.
    """

    winner: int | None
    reason: str
    turns: int
    reputation: tuple[int, ...]
