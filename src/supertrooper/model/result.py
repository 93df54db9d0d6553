"""How a game ended."""

from collections.abc import Sequence

from attrs import Factory, field, frozen

from supertrooper.model.reprs import brief


def _usual_places(result: Result) -> tuple[int, ...]:
    """The places if nobody left early: the winner, then the rest by reputation. A draw is shared by all."""
    if result.winner is None:
        return (1,) * len(result.reputation)
    merits = [(seat == result.winner, reputation) for seat, reputation in enumerate(result.reputation)]
    return tuple(1 + sum(other > merit for other in merits) for merit in merits)


@frozen(kw_only=True, repr=False)
class Result:
    """The end of a game.

    Attributes:
        winner: A seat, or None for a draw.
        reason: "reputation" (the goal was reached), "turn_limit", "loop", "adjudication", or why the last opponent
            left: "concession", and at a table "timeout" (the clock ran out), "abandoned" (a player never came back),
            "forfeit" (a bot failed) or "kicked". More may come.
        turns: How many turns were begun.
        reputation: Each seat's reputation.
        places: Each seat's place, from 1. Ties share a place, and those who left come last.
    """

    winner: int | None
    reason: str
    turns: int
    reputation: tuple[int, ...]
    places: tuple[int, ...] = field(default=Factory(_usual_places, takes_self=True))

    def describe(self, lang: str = "en", names: Sequence[str] = ()) -> str:
        """Who won and how, with the score, calling the seats by `names`."""
        from supertrooper.model.wording import describe_result

        return describe_result(self, lang, names)

    __repr__ = brief
