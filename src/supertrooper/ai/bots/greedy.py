"""A player that looks one move ahead, and takes whatever leaves it best off."""

import random
from collections.abc import Iterable
from functools import partial
from itertools import filterfalse
from typing import Final

from supertrooper.ai.bots import hand
from supertrooper.ai.bots.trial import Line, Score, try_option
from supertrooper.ai.bots.worth import appraiser, future_of
from supertrooper.engine import Game
from supertrooper.model import Decision, Option, View

_WORTHWHILE: Final = 0.05  # the least gain for which it moves at all
_MOVES_A_TURN: Final = 40  # more than any real turn needs; a card that promises gain for ever can't hold it up
_PREPARATIONS: Final = ("play", "activate", "transfer")


class Greedy:
    """Tries each move in one sample of its view, and judges the outcomes by rules of thumb.

    It plays cards while they gain something, then attacks. A surprise in the hand has a worth of its own, so it is
    held until it would do more than that.

    Args:
        seed: Decides its samples and breaks its ties. Left out, it is random.
    """

    def __init__(self, *, seed: int | None = None) -> None:
        self._random = random.Random(seed)
        self._steps: Line = ()  # what is left of the move that it has begun
        self._turn = 0
        self._moves = 0

    def __call__(self, view: View, decision: Decision) -> Option:
        if view.turn != self._turn:
            self._turn, self._moves = view.turn, 0
        line = self._line(view, decision)
        self._steps = () if line[0].commits else line[1:]
        return line[0]

    def _line(self, view: View, decision: Decision) -> Line:
        options, seat = decision.options, decision.seat
        if decision.kind == "discard":
            return (hand.discard(view, decision, hand.for_spending),)
        if decision.can_back and self._steps and self._steps[0] in options:
            return self._steps
        if len(options) == 1 or (self._moves >= _MOVES_A_TURN and decision.kind in ("main", "priority")):
            return options[:1]
        game = Game.sample(view, seed=self._random.getrandbits(64), auto_pass=True)
        score = partial(appraiser(view.cards).lead, seat=seat, future=future_of(view))
        if decision.kind == "main":
            line = self._turn_move(game, view, decision, score)
        elif decision.kind == "priority":
            passing = try_option(game, options[0], seat, score)[0]
            line = self._best(game, options[1:], seat, score, passing + _WORTHWHILE)[1] or options[:1]
        else:
            line = self._best(game, options, seat, score, -float("inf"))[1]
        self._moves += line[0].kind != "pass"
        return line

    def _turn_move(self, game: Game, view: View, decision: Decision, score: Score) -> Line:
        """Prepare, then attack, then tidy the hand."""
        options, seat = decision.options, decision.seat
        if line := self._prepare(game, options, set(), seat, score, score(game) + _WORTHWHILE)[1]:
            return line
        if attacks := [option for option in options if option.kind == "attack"]:
            # The attacks still to come are left out of the score, or making one would look like losing it.
            settled = partial(appraiser(view.cards).lead, seat=seat, future=future_of(view), attacking=False)
            if line := self._best(game, attacks, seat, settled, settled(game))[1]:
                return line
        if options[-1].kind == "recycle" and hand.has_junk(view, seat, hand.for_spending):
            return options[-1:]
        return options[:1]

    def _prepare(
        self, game: Game, options: Line, tried: set[Option], seat: int, score: Score, bar: float, depth: int = 3
    ) -> tuple[float, Line]:
        """The best move other than an attack, perhaps after mining to pay for it."""
        fresh = [option for option in options if option.kind in _PREPARATIONS and option not in tried]
        bar, line = self._best(game, filter(_is_free, fresh), seat, score, bar)
        if line:  # it takes nothing from the other moves, and may pay for a better one
            return bar, line
        bar, line = self._best(game, filterfalse(_is_free, fresh), seat, score, bar)
        mine = next((option for option in options if option.kind == "mine"), None)
        if mine is None or not depth:
            return bar, line
        richer = game.clone()
        richer.choose(mine)
        while (decision := richer.decision) is not None and decision.kind != "main":
            richer.choose(decision.options[0])
        if decision is None:
            return (bar, line) if score(richer) <= bar else (score(richer), (mine,))
        if not tried and (mined := score(richer)) > bar:  # some card rewards mining itself
            bar, line = mined, (mine,)
        bar, later = self._prepare(richer, decision.options, {*tried, *options}, seat, score, bar, depth - 1)
        return bar, (mine,) if later else line

    def _best(self, game: Game, options: Iterable[Option], seat: int, score: Score, bar: float) -> tuple[float, Line]:
        """The best line that scores above `bar`, and its score; if there is none, `bar` and an empty line."""
        best: Line = ()
        for option in options:
            value, line = try_option(game, option, seat, score)
            value -= self._random.random() * 1e-6
            if value > bar:
                bar, best = value, line
        return bar, best


def _is_free(option: Option) -> bool:
    return not (option.actions or option.credits or option.reputation)
