"""Tries out one move in a sampled game, with every way of finishing it, until the table is quiet again."""

from collections.abc import Callable
from typing import Final

from supertrooper.engine import Game
from supertrooper.model import Option

Line = tuple[Option, ...]
Score = Callable[[Game], float]

MOVES_A_TURN: Final = 40  # more than any real turn needs; a card that promises gain for ever can't hold a bot up
EFFORT: Final = 200  # about the most outcomes that are tried for one option, however many targets it has


def try_option(game: Game, option: Option, seat: int, score: Score, effort: int = EFFORT) -> tuple[float, Line]:
    """The score after `option` and the answers that led to it. `game` is left as it was.

    Nobody plays a surprise in reply. Other questions get the answer that is best for whoever is asked, where `seat`
    wants a high score and its opponents a low one.
    """
    game = game.clone()
    game.choose(option)
    line: Line = (option,)
    while (decision := game.decision) is not None and decision.kind != "main":
        options = decision.options
        if len(options) > 1 and effort > 1 and decision.kind not in ("priority", "discard"):
            outcomes = [try_option(game, each, seat, score, effort // len(options)) for each in options]
            value, rest = (max if decision.seat == seat else min)(outcomes, key=_value)
            return value, line + rest
        game.choose(options[0])
        line += (options[0],)
    return score(game), line


def _value(outcome: tuple[float, Line]) -> float:
    return outcome[0]
