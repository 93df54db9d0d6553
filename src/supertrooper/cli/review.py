"""Going through a stored game with the search: how the chances moved, and which moves cost the most."""

from collections.abc import Callable
from typing import Final

from attrs import frozen

from supertrooper.ai import Ismcts, win_chance
from supertrooper.ai.bots.plans import committed
from supertrooper.engine import Game
from supertrooper.model import Decision, Option, View
from supertrooper.replays import Replay

_GLANCE: Final = 8  # the first look at each decision gets this many times fewer iterations than the second
_NOTICEABLE: Final = 0.02  # a smaller loss is within what the search can tell


@frozen(kw_only=True)
class Step:
    """One answer that a player gave, with all that they knew then.

    `choice` counts the replay's choices before it, and `begun` holds the earlier steps of the same move.
    """

    choice: int
    view: View
    decision: Decision
    played: Option
    begun: tuple[Option, ...]


@frozen(kw_only=True)
class Mistake:
    """A step, the player's chance of winning with it, and the steps and the chance of the move that would be better."""

    step: Step
    chance: float
    better: tuple[Option, ...]
    better_chance: float

    @property
    def cost(self) -> float:
        return self.better_chance - self.chance


class Review:
    """Plays a replay through once, and judges its moves when asked.

    Attributes:
        chances: For the start of each turn, by its number, each seat's chance of winning.
        steps: The answers that were a real choice.
    """

    def __init__(self, replay: Replay) -> None:
        self.chances: dict[int, tuple[float, ...]] = {}
        self.steps: list[Step] = []
        game, choices = replay.game_at(choices=0), 0
        begun: tuple[Option, ...] = ()
        for seat, kind, option, reason in replay.game_at().moves:
            if game.turn not in self.chances:
                self.chances[game.turn] = _chances(game)
            if option is not None and (decision := game.decision) is not None:
                begun = begun if decision.can_back else ()
                if len(decision.options) > 1:
                    view = game.view(decision.seat)
                    self.steps.append(Step(choice=choices, view=view, decision=decision, played=option, begun=begun))
                begun += (option,)
                game.choose(option)
                choices += 1
            elif kind == "concede" and seat is not None:
                game.concede(seat, reason or "concession")
        self.chances.setdefault(game.turn, _chances(game))

    def mistakes(self, seat: int, most: int, iterations: int, advance: Callable[[], None]) -> list[Mistake]:
        """A seat's costliest moves, worst first. `advance` is called once for each of its steps.

        The worst of many quick judgements are mostly bad luck, so each is judged again on other samples.
        """
        suspects = []
        for step in self.steps:
            if step.decision.seat == seat:
                suspects.append(_judge(step, max(1, iterations // _GLANCE), seed=0))
                advance()
        judged = [_judge(each.step, iterations, seed=1) for each in _worst(suspects, 2 * most)]
        return _worst(judged, most)


def _chances(game: Game) -> tuple[float, ...]:
    """Each seat's own estimate, scaled so that they add up to 1."""
    estimates = [win_chance(game, seat) for seat in range(game.seats)]
    return tuple(each / sum(estimates) for each in estimates)


def _worst(mistakes: list[Mistake], most: int) -> list[Mistake]:
    return sorted((each for each in mistakes if each.cost >= _NOTICEABLE), key=lambda each: -each.cost)[:most]


def _judge(step: Step, iterations: int, seed: int) -> Mistake:
    analysis = Ismcts(seed=2 * step.choice + seed, iterations=iterations).analyse(step.view, step.decision)
    played = next(each for each in analysis.options if each.option == step.played)
    better = committed(tuple(option for _, option in analysis.best.line))
    return Mistake(step=step, chance=played.value, better=better, better_chance=analysis.best.value)
