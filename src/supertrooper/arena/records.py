"""What is kept of one game."""

from pathlib import Path

from attrs import field, frozen

from supertrooper.model import Result


@frozen(kw_only=True)
class Failure:
    """What a bot did wrong. It forfeits the game, unless that was already over.

    Attributes:
        seat: The bot's seat.
        kind: "error" (it raised), "illegal" (its answer wasn't on offer), "timeout" or "exit" (it ended or crashed
            its process). More may come.
        message: One line that says what happened.
        traceback: Where the bot was, or the end of a program's standard error; empty if that isn't known.
    """

    seat: int
    kind: str
    message: str
    traceback: str = field(default="", eq=False, repr=False)


@frozen(kw_only=True)
class GameRecord:
    """One game of a run. Whatever is a tuple is by seat, and seat 0 starts. Times and paths aren't compared.

    Attributes:
        number: Counts the run's games from 1. `only=` plays this game again.
        seed: The seed of its `Game`, which the other games of its deal share.
        entrants: Indexes into the report's standings.
        bots: The bots' names.
        decks: The decks' names.
        result: How it ended.
        failure: What a bot did wrong, if anything; the first, if several did.
        forfeited: The seats that left the game by failing.
        decisions: How many decisions with two or more options the bot answered.
        seconds: The time that it took over those.
        dealt: In deck against deck, the ids of the cards in the opening hand, sorted and without repeats.
        drawn: Likewise, of all the cards that reached the hand.
        played: In deck against deck, the id of each card played, in order.
        replay: Where its replay was saved, if it was.
    """

    number: int
    seed: int
    entrants: tuple[int, ...]
    bots: tuple[str, ...]
    decks: tuple[str, ...]
    result: Result
    failure: Failure | None = None
    forfeited: tuple[int, ...] = field(repr=False)
    decisions: tuple[int, ...]
    seconds: tuple[float, ...] = field(eq=False, repr=False)
    dealt: tuple[tuple[str, ...], ...] = field(default=(), repr=False)
    drawn: tuple[tuple[str, ...], ...] = field(default=(), repr=False)
    played: tuple[tuple[str, ...], ...] = field(default=(), repr=False)
    replay: Path | None = field(default=None, eq=False)

    @forfeited.default
    def _the_loser_if_by_forfeit(self) -> tuple[int, ...]:
        return (self.result.places.index(2),) if self.result.reason == "forfeit" else ()

    def score(self, seat: int) -> float:
        """1 for a win and 0 for a loss. Those who draw share the point."""
        places = self.result.places
        return 1 / places.count(1) if places[seat] == 1 else 0.0

    def score_against(self, seat: int, other: int) -> float:
        """1 if the seat was placed above the other, a half if level with it, and 0 if below."""
        own, theirs = self.result.places[seat], self.result.places[other]
        return 0.5 if own == theirs else float(own < theirs)


Played = tuple[GameRecord, bytes | None]
"""What a worker sends back: the record, and the replay if one was asked for."""
