"""What every version's PettingZoo environment shares: agents taking turns, straight on the engine."""

import operator
import random
from collections.abc import Sequence
from os import PathLike
from typing import Any, ClassVar, SupportsIndex

from supertrooper.ai.learning.extra import learn_extra
from supertrooper.ai.learning.rewards import ending
from supertrooper.cards import CardPool, Deck, load_deck
from supertrooper.cards.decks.deck import pool_of
from supertrooper.engine import Game
from supertrooper.errors import InputError
from supertrooper.model import MAX_SEATS, IllegalChoice, Result, Rules

with learn_extra():
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
    from pettingzoo.utils import wrappers  # type: ignore[import-untyped]

AnyDeck = Deck | str | PathLike[str]


class TableEnv(AECEnv[str, dict[str, Any], SupportsIndex | None]):  # type: ignore[misc]
    """A version adds `observe` and the space of its arrays, and documents the arguments."""

    metadata: ClassVar[dict[str, Any]] = {
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    game: Game
    _passes_itself: ClassVar[bool] = False  # whether the engine skips forced passes, which is quicker

    def __init__(
        self,
        seat_decks: Sequence[Sequence[AnyDeck]],
        cards: CardPool | None,
        rules: Rules | None,
        skip_forced: bool,
        max_cards: int,
        max_options: int,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        for name, size in (("max_cards", max_cards), ("max_options", max_options)):
            if type(size) is not int or not 2 <= size <= 10_000:
                raise InputError(f"{name} must be a whole number from 2 to 10,000, not {size!r}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f'render_mode must be "ansi", "human" or None, not {render_mode!r}')
        if not 2 <= len(seat_decks) <= MAX_SEATS:
            raise InputError(f"a table has from 2 to {MAX_SEATS} seats")
        self._decks = [_load_decks(decks, cards) for decks in seat_decks]
        every_deck = [deck for decks in self._decks for deck in decks]
        self._cards = pool_of(every_deck, cards)
        self._rules = rules or Rules()
        for deck in every_deck:
            if faults := self._rules.deck_faults(deck):
                raise InputError(f"deck {deck.name} can't be played: {'; '.join(faults)}")
        self._skip_forced = skip_forced
        self._max_cards = max_cards
        self._max_options = max_options
        self._random = random.Random()
        self._rendered = 0
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(len(seat_decks))]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(max_options) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_space() for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a game. `options` may fix its "decks", by seat, and who is "first"."""
        if seed is not None:
            self._random.seed(operator.index(seed))
        options = options or {}
        if not options.get("decks"):
            decks = [self._random.choices(own)[0] for own in self._decks]
        elif len(decks := _load_decks(options["decks"], self._cards)) != len(self._decks):
            raise InputError(f"give a deck for each of the {len(self._decks)} seats, not {len(decks)}")
        elif pool_of(decks, self._cards) != self._cards:
            raise InputError("those decks use sets that the environment wasn't made with: give it them as cards=")
        game_seed = self._random.getrandbits(64)
        self.game = Game(
            decks,
            seed=game_seed,
            rules=self._rules,
            first=options.get("first"),
            cards=self._cards,
            auto_pass=self._skip_forced and self._passes_itself,
        )
        self._rendered = 0
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Result]] = {agent: {} for agent in self.agents}
        self._move_on()

    def step(self, action: SupportsIndex | None) -> None:
        """Raises IllegalChoice, and changes nothing, if the action is masked out."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        decision = self.game.decision
        assert decision is not None
        options = decision.options[: self._max_options]
        if action is None or not 0 <= operator.index(action) < len(options):
            raise IllegalChoice(f"action {action} is masked out: those on offer are 0 to {len(options) - 1}")
        self.game.choose(options[action])
        self._move_on()

    def render(self) -> str | None:
        """What a spectator has seen since the last call."""
        if self.render_mode is None:
            return None
        events = self.game.events(None, since=self._rendered)
        self._rendered += len(events)
        log = "\n".join(filter(None, (event.describe(self._cards, names=self.possible_agents) for event in events)))
        if self.render_mode == "ansi":
            return log
        if log:
            print(log)
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this beside `render`."""

    def _move_on(self) -> None:
        game = self.game
        while (decision := game.decision) is not None and self._skip_forced and len(decision.options) == 1:
            game.choose(decision.options[0])
        if decision is not None:
            self.agent_selection = self.possible_agents[decision.seat]
        elif result := self.game.result:
            for seat, agent in enumerate(self.possible_agents):
                self.rewards[agent], self.terminations[agent], self.truncations[agent] = ending(result, seat)
                self.infos[agent] = {"result": result}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def _arrays_space(self) -> spaces.Dict:
        raise NotImplementedError

    def _new_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=self._arrays_space(), action_mask=spaces.Box(0, 1, (self._max_options,), np.int8)
        )


def strictly(env: TableEnv) -> AECEnv[str, Any, Any]:
    strict = wrappers.TerminateIllegalWrapper(env, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(strict))


def _load_decks(decks: Sequence[AnyDeck], cards: CardPool | None) -> list[Deck]:
    if isinstance(decks, str | Deck) or not decks:
        raise InputError(f"decks must be a list of at least one deck, not {decks!r}")
    return [deck if isinstance(deck, Deck) else load_deck(deck, cards=cards) for deck in decks]
