"""The search tree of `ismcts`: one tree for all samples, with an edge for each `Option.key`."""

import math
from collections.abc import Callable, Hashable
from typing import Final, NamedTuple

from supertrooper.engine import Game
from supertrooper.model import Decision, Option

_EXPLORATION: Final = 0.03  # in chance of winning, for an even game
_FORCED_VISITS: Final = 24  # the most that go to trying every way of finishing one move
_TRUSTING_VISITS: Final = 100  # a line is tried this often before the opponent's surprises are tried against it
_SURPRISE_SPENT: Final = 0.17  # in log-odds: what it is worth that the opponent has one surprise fewer
_LAST_MOVES: Final = ("attack", "end_turn")

_Key = tuple[int, Hashable]


class Node:
    """The position after some options, as far as the searching player can tell positions apart.

    Attributes:
        value: The searching player's chance of winning from here.
        estimate: Its value when it was first judged, before any move from it was tried.
        unfinished: It is in the middle of a move, and some way of finishing that is untried.
    """

    __slots__ = ("children", "estimate", "unfinished", "value", "visits")

    def __init__(self) -> None:
        self.children: dict[_Key, Node] = {}
        self.visits = 0
        self.value = self.estimate = 0.5
        self.unfinished = False

    def child(self, option: Option, seat: int) -> "Node | None":
        return self.children.get((seat, option.key))

    def learn(self, value: float, *, exact: bool = False) -> None:
        """Take in one sample's value. An exact one already sums up all the samples so far."""
        self.visits += 1
        if self.visits == 1:
            self.estimate = value
        self.value = value if exact else self.value + (value - self.value) / self.visits


class _Step(NamedTuple):
    """One choice on the way down. The first `due` keys are part of the move that led to the node."""

    node: Node
    decision: Decision
    keys: list[_Key]
    due: int


class Tree:
    """Grows by one move for each sample that it is given.

    The opponent's passes have no edges: whether they are asked at all differs between samples, and the tree must not.

    Args:
        seat: The searching player.
        horizon: The turn at whose main phase lines end.
        judge: Gives the chance of winning a game that has left the tree. It may play on in that game.
    """

    def __init__(self, seat: int, horizon: int, judge: Callable[[Game], float]) -> None:
        self.root = Node()
        self._seat = seat
        self._horizon = horizon
        self._judge = judge

    def search(self, game: Game) -> bool:
        """Follow the most promising line in a sample, and learn from it. True if it held a new choice of our own."""
        node, path, fresh, grew = self.root, [], False, False
        before_mining: tuple[Option, ...] = ()
        # Near a sure win or loss all values lie close together, so less of a bonus makes a line worth a look.
        exploration = _EXPLORATION * (0.05 + 4 * node.value * (1 - node.value))
        while (decision := game.decision) is not None:
            seat, is_main = decision.seat, decision.kind == "main"
            if is_main and (game.turn >= self._horizon or (fresh and not before_mining and _can_act(decision))):
                break
            if is_main:
                options = _moves(decision, before_mining)
                # Mining gains nothing by itself, so it counts as the first step of whatever it pays for.
                due = sum([option.kind not in _LAST_MOVES for option in options]) if before_mining else 0
                if fresh and not due and _can_act(decision):
                    break
            else:
                options = _replies(node, decision) if self._is_reply(decision) else _answers(decision)
                due = len(options)
            if not options:
                game.choose(decision.options[0])
                continue
            keys = [(seat, option.key) for option in options]
            index = 0 if len(keys) == 1 else _select(node, keys, 1 if seat == self._seat else -1, exploration)
            path.append(_Step(node, decision, keys, due))
            if keys[index] not in node.children:
                node.children[keys[index]] = Node()
                fresh, grew = True, grew or (seat == self._seat and len(keys) > 1)
            if is_main:
                before_mining = decision.options if options[index].kind == "mine" else ()
            game.choose(options[index])
            node = node.children[keys[index]]
        node.learn(self._judge(game))
        for step in reversed(path):
            self._back_up(step, node)
            node = step.node
        return grew

    def _is_reply(self, decision: Decision) -> bool:
        return decision.kind == "priority" and decision.seat != self._seat

    def _back_up(self, step: _Step, taken: Node) -> None:
        """A node is worth what its best option is, so trying a bad one is not held against it."""
        node, decision, keys, due = step
        if self._is_reply(decision):
            node.learn(min(node.value, _with_surprise_spent(taken.value)))
            return
        children = [node.children.get(key) for key in keys]
        values = [child.value for child in children if child is not None]
        # Where samples offer different options, the best of each is only one outcome among several.
        exact = len(values) == len(node.children)
        if len(values) < len(keys) and node.visits and not due:
            values.append(node.estimate)  # the move that it was counting on may be yet to come
        node.learn(max(values) if decision.seat == self._seat else min(values), exact=exact)
        node.unfinished = any(child is None or child.unfinished for child in children[:due])


def _moves(decision: Decision, before_mining: tuple[Option, ...]) -> list[Option]:
    """The moves worth trying, in the order to try them. After mining, none that could as well have come first."""
    old = {option.key for option in before_mining if option.kind not in ("mine", *_LAST_MOVES)}
    moves = [option for option in decision.options if option.kind != "recycle" and not (old and option.key in old)]
    if not _can_act(decision):
        return moves
    return sorted(moves, key=lambda option: (option.kind in _LAST_MOVES, -option.credits - option.actions))


def _can_act(decision: Decision) -> bool:
    """Whether an action can still be spent. If not, a line goes on to the turn's end, where lines compare best."""
    return any(option.actions or option.kind == "attack" for option in decision.options)


def _answers(decision: Decision) -> list[Option]:
    """What to discard is left to rules of thumb."""
    return [decision.options[0]] if decision.kind == "discard" else list(decision.options)


def _replies(node: Node, decision: Decision) -> list[Option]:
    """The opponent's surprises that are untried here, or that did better for them than passing."""
    if node.visits < _TRUSTING_VISITS:
        return []
    return [
        option
        for option in decision.options[1:]
        if (child := node.child(option, decision.seat)) is None
        or (child.unfinished and child.visits < _FORCED_VISITS)
        or _with_surprise_spent(child.value) < node.value
    ]


def _select(node: Node, keys: list[_Key], sign: int, exploration: float) -> int:
    """UCB1, among the options that this sample offers."""
    children = []
    for index, key in enumerate(keys):
        child = node.children.get(key)
        if child is None or (child.unfinished and child.visits < _FORCED_VISITS):
            return index
        children.append(child)
    bonus = exploration * math.sqrt(math.log(sum([child.visits for child in children])))
    bounds = [sign * child.value + bonus / math.sqrt(child.visits) for child in children]
    return bounds.index(max(bounds))


def _with_surprise_spent(chance: float) -> float:
    return chance + _SURPRISE_SPENT * chance * (1 - chance)
