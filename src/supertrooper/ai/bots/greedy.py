"""A player that looks one move ahead, and takes whatever leaves it best off."""

import math
import random
from collections.abc import Iterable
from itertools import filterfalse
from typing import Final

from supertrooper.ai.bots import hand
from supertrooper.ai.bots.plans import committed
from supertrooper.ai.bots.trial import EFFORT, MOVES_A_TURN, Line, Score, try_option
from supertrooper.ai.bots.worth import Judge
from supertrooper.engine import Game
from supertrooper.model import Decision, Option, View

_WORTHWHILE: Final = 0.05  # the least gain for which it moves at all
_FORESIGHT: Final = 2000  # about the most positions that one decision weighs in playing turns out
_HASTY: Final = 24  # the effort for each option while it does so
_PREPARATIONS: Final = ("play", "activate", "transfer")


class Greedy:
    """Tries each move in one sample of its view, and judges the outcomes by rules of thumb.

    It plays cards while they gain something, then attacks. A surprise in the hand has a worth of its own, so it is
    held until it would do more than that. Of several opponents, it minds the leader most.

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
        options = decision.options
        if decision.kind == "discard":
            return (hand.discard(view, decision),)
        if decision.can_back and self._steps and self._steps[0] in options:
            return self._steps
        if len(options) == 1 or (self._moves >= MOVES_A_TURN and decision.kind in ("main", "priority")):
            return options[:1]
        game = Game.sample(view, seed=self._random.getrandbits(64), auto_pass=True)
        line = _Trials(view, decision.seat, self._random).choose(game, decision)
        if line[0].kind == "end_turn" and options[-1].kind == "recycle" and hand.has_junk(view, decision.seat):
            return options[-1:]
        self._moves += line[0].kind != "pass"
        return line


class _Trials:
    """The work of one decision."""

    def __init__(self, view: View, seat: int, dice: random.Random) -> None:
        self._seat = seat
        self._turn = view.turn
        self._random = dice
        self._judge = Judge(view, seat)
        cards = self._judge.cards
        # A bonus for the combat under way is over by the time that a trial is scored.
        self._fleeting = cards.for_the_turn if view.combat else cards.for_the_turn | cards.for_a_combat
        self._playing_on = False
        self._foresight = _FORESIGHT

    def choose(self, game: Game, decision: Decision) -> Line:
        """The steps of the best move: in its own turn, the preparations come before the attack."""
        options, judge = decision.options, self._judge
        if decision.kind == "priority":
            return self._best(game, options[1:], self._idle(game, judge.lead) + _WORTHWHILE)[1] or options[:1]
        if decision.kind != "main":
            return self._best(game, options, -math.inf)[1]
        if line := self._prepare(game, options, set(), None)[1]:
            return line
        if attacks := [option for option in options if option.kind == "attack"]:
            line = self._best(game, attacks, judge.settled(game), judge.settled)[1]
        return line or options[:1]

    def _prepare(
        self, game: Game, options: Line, tried: set[object], bar: float | None, depth: int = 3
    ) -> tuple[float, Line]:
        """The best move other than an attack, perhaps after mining to pay for it."""
        fresh = [option for option in options if option.kind in _PREPARATIONS and option.key not in tried]
        mine = next((option for option in options if option.kind == "mine" and depth), None)
        if not fresh and not mine:
            return bar or 0.0, ()
        if bar is None:
            bar = self._judge.lead(game) + _WORTHWHILE
        bar, line = self._best(game, filter(_is_free, fresh), bar)
        if line:  # it takes nothing from the other moves, and may pay for a better one
            return bar, line
        bar, line = self._best(game, filterfalse(_is_free, fresh), bar)
        if mine is None:
            return bar, line
        richer = game.clone()
        richer.choose(mine)
        while (decision := richer.decision) is not None and decision.kind != "main":
            richer.choose(decision.options[0])
        if (decision is None or depth == 3) and (mined := self._judge.lead(richer)) > bar:
            bar, line = mined, (mine,)  # some card rewards mining itself
        if decision is None:
            return bar, line
        bar, later = self._prepare(richer, decision.options, tried | {each.key for each in fresh}, bar, depth - 1)
        return bar, (mine,) if later else line

    def _best(
        self, game: Game, options: Iterable[Option], bar: float, score: Score | None = None
    ) -> tuple[float, Line]:
        """The best line that scores above `bar`, and its score; if there is none, `bar` and an empty line."""
        best: Line = ()
        score, offset = score or self._judge.lead, None
        for option in options:
            use = (option.card, option.ability) if option.kind in ("play", "activate") else None
            if use not in self._fleeting:
                value, line = try_option(game, option, self._seat, score, _HASTY if self._playing_on else EFFORT)
            elif self._playing_on or self._foresight <= 0:
                continue
            else:  # it is worth only what it changes by the end of the turn
                if offset is None:
                    offset = self._idle(game, score) - self._idle(game, self._after_the_turn)
                value, line = try_option(game, option, self._seat, self._after_the_turn, effort=12)
                value += offset
            if use:
                value += self._judge.cards.promises.get(use, 0.0)
            value -= self._random.random() * 1e-6
            if value > bar:
                bar, best = value, line
        return bar, best

    def _idle(self, game: Game, score: Score) -> float:
        """The score if it starts nothing now."""
        assert game.decision
        if game.decision.kind == "main":
            return score(game.clone())
        return try_option(game, game.decision.options[0], self._seat, score)[0]

    def _after_the_turn(self, game: Game) -> float:
        """The lead once it has played on to the end of the turn. Anybody else does nothing more."""
        self._playing_on = True
        for _ in range(3 * MOVES_A_TURN):
            if (decision := game.decision) is None or (decision.kind == "main" and game.turn > self._turn):
                break
            moving = decision.seat == self._seat and decision.kind != "priority" and len(decision.options) > 1
            weighed = self._judge.weighed
            steps = committed(self.choose(game, decision)) if moving and self._foresight > 0 else decision.options[:1]
            self._foresight -= self._judge.weighed - weighed
            for step in steps:
                game.choose(step)
        self._playing_on = False
        return self._judge.lead(game)


def _is_free(option: Option) -> bool:
    return not (option.actions or option.credits or option.reputation)
