"""What counts as a bot, what one is told, and the simplest one."""

import random
from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol

from attrs import field, frozen

from supertrooper.cards import CardPool, Deck
from supertrooper.model import Decision, Event, Option, Rules, View
from supertrooper.protocol.parts import Clock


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
        clock: The table's time limits.
    """

    seat: int
    rules: Rules = field(repr=False)
    deck: Deck
    cards: CardPool = field(repr=False)
    names: tuple[str, ...]
    seed: int
    clock: Clock = field(default=Clock(), repr=False)


class Decider(Protocol):
    """The one method that every `Actor` has."""

    async def decide(self, view: View, decision: Decision) -> Option: ...


Bot = Callable[[View, Decision], Option] | Callable[[View, Decision], Awaitable[Option]] | Decider
"""A callable that answers decisions, or an `Actor`."""


class Proxy:
    """Stands in for a bot in another process. It saves news up, to go along with the next decision.

    Its driver ends the game with a `decide` that has the last view and no decision, and closes it in any case.
    """

    def __init__(self) -> None:
        self._events: list[Event] = []
        self._seconds: float | None = None

    def observe(self, event: Event) -> None:
        self._events.append(event)

    def observe_clock(self, seconds: float) -> None:
        self._seconds = seconds

    def decide(self, view: View, decision: Decision | None) -> object:
        events, seconds, self._events, self._seconds = self._events, self._seconds, [], None
        return self.relay(view, events, decision, seconds)

    def relay(self, view: View, events: Sequence[Event], decision: Decision | None, seconds: float | None) -> object:
        """Passes the news on, and gives the answer to the decision, or something to await for it."""
        raise NotImplementedError

    def close(self) -> None:
        """Ends whatever it has started for this game."""


class RandomBot:
    """Picks any option with equal chance."""

    def __init__(self, *, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def __call__(self, view: View, decision: Decision) -> Option:
        return self._random.choice(decision.options)
