"""The search tree of `ismcts`: one tree for all samples, with an edge for each `Option.key`."""

import math
from collections.abc import Callable, Hashable
from typing import Final

from supertrooper.engine import Game
from supertrooper.model import Decision, Option

_EXPLORATION: Final = 0.05  # in chance of winning, for an even game
_RECENCY: Final = 0.15  # the least weight of a new value: early ones come from before the best follow-up was found
_FORCED_VISITS: Final = 16  # the most that go to trying every way of finishing one move
_TRUSTING_VISITS: Final = 12  # a line is tried this often before the opponent's surprises are tried against it


class Node:
    """The position after some options, as far as the searching player can tell positions apart.

    Attributes:
        value: The searching player's chance of winning from here.
        unfinished: It is in the middle of a move, and some way of finishing that is untried.
    """

    __slots__ = ("children", "unfinished", "value", "visits")

    def __init__(self) -> None:
        self.children: dict[Hashable, Node] = {}
        self.visits = 0
        self.value = 0.5
        self.unfinished = False

    def child(self, option: Option, seat: int) -> "Node | None":
        return self.children.get((seat, option.key))

    def learn(self, value: float) -> None:
        self.visits += 1
        self.value += (value - self.value) * max(_RECENCY, 1 / self.visits)


class Tree:
    """Grows by one line for each sample that it is given.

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
        """Follow the most promising line in a sample, and learn from it. True if it held a new move of our own."""
        node, path, fresh, grew = self.root, [], False, False
        # Near a sure win or loss all values lie close together, so less of a bonus makes a line worth a look.
        exploration = _EXPLORATION * (0.05 + 4 * node.value * (1 - node.value))
        while (decision := game.decision) is not None:
            if decision.kind == "main" and (fresh or game.turn >= self._horizon):
                break
            seat, options = decision.seat, self._candidates(node, decision)
            keys = [(seat, option.key) for option in options]
            index = 0 if len(keys) == 1 else self._select(node, keys, 1 if seat == self._seat else -1, exploration)
            if (child := node.children.get(keys[index])) is None:
                child = node.children[keys[index]] = Node()
                fresh, grew = True, grew or (seat == self._seat and len(keys) > 1)
            path.append((node, child, keys, seat, decision.kind))
            game.choose(options[index])
            node = child
        self._back_up(path, self._judge(game))
        return grew

    def _candidates(self, node: Node, decision: Decision) -> list[Option]:
        """The options worth trying, in the order to try them."""
        options = decision.options
        if decision.kind == "main":
            # Dearest first, since that is what the move before has most likely made possible.
            return sorted((option for option in options if option.kind != "recycle"), key=_price, reverse=True)
        trusting = decision.kind == "priority" and decision.seat != self._seat and node.visits < _TRUSTING_VISITS
        return [options[0]] if trusting or decision.kind == "discard" else list(options)

    @staticmethod
    def _select(node: Node, keys: list[tuple[int, Hashable]], sign: int, exploration: float) -> int:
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

    def _back_up(self, path: list[tuple[Node, Node, list[tuple[int, Hashable]], int, str]], value: float) -> None:
        """Each node learns the value of its best option, so that trying a bad one is not held against it."""
        for node, child, keys, seat, kind in reversed(path):
            child.learn(value)
            if len(keys) == 1:
                node.unfinished = child.unfinished and kind != "main"
                continue
            tried = [node.children[key] for key in keys if key in node.children]
            best = (max if seat == self._seat else min)(tried, key=_value)
            if best is not child:
                value = best.value
            open_ends = len(tried) < len(keys) or any(each.unfinished for each in tried)
            node.unfinished = open_ends and kind != "main"
        self.root.learn(value)


def _price(option: Option) -> int:
    return option.credits + option.actions


def _value(node: Node) -> float:
    return node.value
