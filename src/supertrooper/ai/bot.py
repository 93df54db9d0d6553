"""What counts as a bot, what one is told, and the simplest one."""

import random
from collections.abc import Awaitable, Callable
from typing import Protocol

from attrs import field, frozen

from supertrooper.cards import CardPool, Deck
from supertrooper.model import Decision, Option, Rules, View


@frozen(kw_only=True)
class GameInfo:
    """What an `Actor` is told as its game starts.

    Attributes:
        seat: Its seat.
        rules: The table's rules.
        deck: Its own deck.
        cards: The table's whole card pool.
        names: The players' names, by seat.
        seed: A seed for its own randomness, which says nothing of the game's.
    """

    seat: int
    rules: Rules = field(repr=False)
    deck: Deck
    cards: CardPool = field(repr=False)
    names: tuple[str, ...]
    seed: int


class Decider(Protocol):
    """The one method that every `Actor` has."""

    async def decide(self, view: View, decision: Decision) -> Option: ...


Bot = Callable[[View, Decision], Option] | Callable[[View, Decision], Awaitable[Option]] | Decider
"""A callable that answers decisions, or an `Actor`."""


class RandomBot:
    """Picks any option with equal chance."""

    def __init__(self, *, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def __call__(self, view: View, decision: Decision) -> Option:
        return self._random.choice(decision.options)
