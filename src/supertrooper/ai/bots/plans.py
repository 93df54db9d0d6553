"""What a player could do from a decision on, as judged in one sample in which nobody replies."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from operator import attrgetter, itemgetter
from typing import Final, NamedTuple

from supertrooper.ai.bots.allowance import Allowance
from supertrooper.ai.bots.trial import Line
from supertrooper.engine import Game
from supertrooper.model import Option

Evaluate = Callable[[Game, int], float]

_EFFORT: Final = 100  # about the most outcomes that are tried for one option, however many targets it has
_RECYCLE: Final = Option(kind="recycle").key
_MOVES: Final = 300  # tried for each place in the beam, after which it plans no deeper
_DEPTH: Final = 10  # the most moves in a plan; a longer turn is planned again on the way


class Move(NamedTuple):
    """One move of a plan, up to the step that commits it, and the `position` that it was meant for."""

    position: Hashable
    steps: Line


class Plan(NamedTuple):
    """Some moves of one player, and the game and the player's chance of winning after them."""

    chance: float
    moves: tuple[Move, ...]
    game: Game


def position(game: Game, seat: int) -> Hashable:
    """What a seat sees of how the game stands. Moves made in another order give the same."""
    seen: list[object] = [game.turn, tuple(sorted(game.tally(seat).hand))]
    for side in map(game.tally, game.playing):
        seen += side.reputation, side.credits, side.actions, side.attacks_left, len(side.hand), len(side.attacks)
        seen += tuple(sorted(side.warriors)), tuple(sorted(side.others))
    return tuple(seen)


def _outcomes(game: Game, option: Option, seat: int, effort: int, attacking: bool) -> Iterator[tuple[Game, Line]]:
    """Each way in which the seat could finish a move, with its own surprises if that is an attack."""
    game = game.clone()
    game.choose(option)
    line: Line = (option,)
    while (decision := game.decision) is not None and decision.kind != "main":
        options = decision.options
        if decision.seat == seat and len(options) > 1 and effort > 1 and (attacking or decision.kind != "priority"):
            for each in options:
                for after, rest in _outcomes(game, each, seat, effort // len(options), attacking):
                    yield after, line + rest
            return
        game.choose(options[0])
        line += options[:1]
    yield game, line


def committed(line: Line) -> Line:
    """The steps up to the one that commits. What comes after depends on what the others do."""
    return line[: next((place + 1 for place, step in enumerate(line) if step.commits), len(line))]


def single_moves(game: Game, seat: int, evaluate: Evaluate, options: Line) -> list[Plan]:
    """A plan for each different move that starts with one of these options."""
    here, best = position(game, seat), dict[Hashable, Plan]()
    for option in options:
        for after, line in _outcomes(game, option, seat, _EFFORT, option.kind in ("attack", "defender", "tactic")):
            steps, chance = committed(line), evaluate(after, seat)
            key = tuple([step.key for step in steps])
            if key not in best or chance > best[key].chance:
                best[key] = Plan(chance, (Move(here, steps),), after)
    return list(best.values())


def whole_turns(game: Game, seat: int, allowance: Allowance, width: int) -> list[Plan]:
    """Plans for the rest of the seat's turn, by beam search, with at least one for each option on offer.

    Recycling comes first or just before the end. Anywhere else it would only multiply the plans. It plans no deeper
    once a third of the allowance is gone.
    """
    assert game.decision
    endings: list[tuple[Plan, Plan]] = []  # each with the plan as it stood before its last move
    beam = [Plan(0.0, (), game)]
    evaluate, left = allowance.weigh, _MOVES * width
    for depth in range(_DEPTH):
        if left < 0 or 2 * allowance.used > allowance.left:
            break
        grown: dict[Hashable, Plan] = {}
        for plan in beam:
            for longer in _extended(plan, seat, evaluate, recycling=depth == 0):
                left -= 1
                if longer.game.result is not None or longer.game.turn > game.turn:
                    endings.append((longer, plan))
                else:
                    grown.setdefault((opening(longer), position(longer.game, seat)), longer)
        ranked = sorted(grown.values(), key=attrgetter("chance"), reverse=True)
        firsts = first_of_each_opening(ranked)
        beam = [plan for place, plan in enumerate(ranked) if place < width or firsts[opening(plan)] is plan]
    endings.sort(key=lambda ending: -ending[0].chance)
    tidied = [_with_recycling(ended, before, seat, evaluate) for ended, before in endings[: 2 * width]]
    return [*tidied, *[ended for ended, _ in endings[2 * width :]], *beam]


def _extended(plan: Plan, seat: int, evaluate: Evaluate, *, recycling: bool) -> list[Plan]:
    assert plan.game.decision
    options = tuple([option for option in plan.game.decision.options if recycling or option.kind != "recycle"])
    return [each._replace(moves=plan.moves + each.moves) for each in single_moves(plan.game, seat, evaluate, options)]


def _with_recycling(ended: Plan, before: Plan, seat: int, evaluate: Evaluate) -> Plan:
    """A plan that ends the turn, with the best discard put in before that if there is a good one."""
    assert before.game.decision
    last = before.game.decision.options[-1]
    if not before.moves or last.kind != "recycle" or ended.moves[-1].steps[0].kind != "end_turn":
        return ended
    for discard in single_moves(before.game, seat, evaluate, (last,)):
        if discard.game.decision:
            for end in single_moves(discard.game, seat, evaluate, discard.game.decision.options[:1]):
                if end.chance > ended.chance:
                    ended = end._replace(moves=before.moves + discard.moves + end.moves)
    return ended


def opening(plan: Plan) -> Hashable:
    """The key of its first step."""
    return plan.moves[0].steps[0].key


def first_of_each_opening(plans: list[Plan]) -> dict[Hashable, Plan]:
    return {opening(plan): plan for plan in reversed(plans)}


def shortlist(plans: list[Plan], seat: int) -> list[Plan]:
    """The plans in the order in which they deserve trying: best first, but variety before more of the same.

    Of those that end in one position, only the best of each opening is kept. The order of moves matters only if
    somebody replies, as to a bait, so the later ones wait behind plans that differ more.
    """
    ranked = sorted(plans, key=lambda plan: (-plan.chance, opening(plan) == _RECYCLE, len(plan.moves)))
    places: dict[Hashable, tuple[float, Plan]] = {}
    ends: Counter[Hashable] = Counter()
    openings: Counter[Hashable] = Counter()
    for plan in ranked:
        first, end = opening(plan), position(plan.game, seat) if len(plan.moves) > 1 else id(plan)
        if (first, end) not in places:
            places[first, end] = len(ends) + 4 * ends[end] + openings[first], plan
            ends[end] += 1
            openings[first] += 1
    return [plan for _, plan in sorted(places.values(), key=itemgetter(0))]
