"""The PettingZoo environment: two agents taking turns, straight on the engine."""

import operator
import random
from collections.abc import Sequence
from functools import reduce
from os import PathLike
from typing import Any, ClassVar, Final, SupportsIndex

from supertrooper.ai.learning import features_v0 as features
from supertrooper.ai.learning.extra import learn_extra
from supertrooper.cards import DECKS, CardPool, Deck, load_deck
from supertrooper.engine import Game
from supertrooper.errors import InputError
from supertrooper.model import IllegalChoice, Result, Rules

with learn_extra():
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]

_CUT_SHORT: Final = ("turn_limit", "loop")


class SuperTrooperEnv(AECEnv[str, dict[str, Any], SupportsIndex | None]):  # type: ignore[misc]
    """Agents "player_0" and "player_1" are the seats. Action `n` picks option `n` of the pending decision.

    The winner's reward is 1 and the loser's -1. A game that reaches the turn limit, or loops, is truncated with no
    reward. Either way each agent's last info holds the "result".

    Args:
        decks: Each game draws each seat's deck from these. By default, the built-in decks.
        cards: More cards for the table, and for reading `decks`.
        rules: The table's rules. `max_turns` is where games are truncated.
        skip_forced: Answer decisions with a single option unasked. No observation shows that this has happened.
        max_cards: The observation's card rows. Those that don't fit are dropped, the oldest in the graves first.
        max_options: The number of actions. Options that don't fit can't be chosen; the game always goes on without.
        render_mode: "ansi" to have `render` return the log since its last call, or "human" to print it as it grows.

    Attributes:
        game: The game under way. It holds both players' secrets.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "supertrooper_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }
    game: Game

    def __init__(
        self,
        *,
        decks: Sequence[Deck | str | PathLike[str]] = DECKS,
        cards: CardPool | None = None,
        rules: Rules | None = None,
        skip_forced: bool = True,
        max_cards: int = features.MAX_CARDS,
        max_options: int = features.MAX_OPTIONS,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        for name, size in (("max_cards", max_cards), ("max_options", max_options)):
            if type(size) is not int or not 2 <= size <= 10_000:
                raise InputError(f"{name} must be a whole number from 2 to 10,000, not {size!r}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f'render_mode must be "ansi", "human" or None, not {render_mode!r}')
        self._decks = _load_decks(decks, cards)
        self._cards = reduce(CardPool.merge, (deck.pool for deck in self._decks), cards or self._decks[0].pool)
        self._rules = rules or Rules()
        for deck in self._decks:
            if faults := self._rules.deck_faults(deck):
                raise InputError(f"deck {deck.name} can't be played: {'; '.join(faults)}")
        self._skip_forced = skip_forced
        self._max_cards = max_cards
        self._max_options = max_options
        self._random = random.Random()
        self._rendered = 0
        self.render_mode = render_mode
        self.possible_agents = ["player_0", "player_1"]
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
        decks = _load_decks(options.get("decks") or self._random.choices(self._decks, k=2), self._cards)
        if any(self._cards.merge(deck.pool) != self._cards for deck in decks):
            raise InputError("those decks use sets that the environment wasn't made with: give it them as cards=")
        game_seed = self._random.getrandbits(64)
        self.game = Game(decks, seed=game_seed, rules=self._rules, first=options.get("first"), cards=self._cards)
        self._rendered = 0
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Result]] = {agent: {} for agent in self.agents}
        self._move_on()

    def observe(self, agent: str) -> dict[str, Any]:
        seat, decision = self.possible_agents.index(agent), self.game.decision
        own = decision if decision and decision.seat == seat else None
        return features.encode(self.game.view(seat), own, max_cards=self._max_cards, max_options=self._max_options)

    def step(self, action: SupportsIndex | None) -> None:
        """Raises IllegalChoice, and changes nothing, if the action is masked out."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        assert self.game.decision
        options = self.game.decision.options[: self._max_options]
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
        while (decision := self.game.decision) and self._skip_forced and len(decision.options) == 1:
            self.game.choose(decision.options[0])
        if decision:
            self.agent_selection = self.possible_agents[decision.seat]
        elif result := self.game.result:
            for seat, agent in enumerate(self.possible_agents):
                self.rewards[agent], self.terminations[agent], self.truncations[agent] = ending(result, seat)
                self.infos[agent] = {"result": result}
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def _new_space(self) -> spaces.Dict:
        def floats(*shape: int) -> spaces.Box:
            return spaces.Box(-features.LIMIT, features.LIMIT, shape, np.float32)

        def ids(rows: int) -> spaces.Box:
            return spaces.Box(0, len(self._cards), (rows,), np.int32)

        arrays = spaces.Dict(
            state=floats(len(features.STATE)),
            cards=floats(self._max_cards, len(features.CARD)),
            card_ids=ids(self._max_cards),
            options=floats(self._max_options, len(features.OPTION)),
            option_ids=ids(self._max_options),
        )
        return spaces.Dict(observation=arrays, action_mask=spaces.Box(0, 1, (self._max_options,), np.int8))


def ending(result: Result, seat: int) -> tuple[float, bool, bool]:
    """A seat's reward, and whether the game was terminated or truncated."""
    if result.reason in _CUT_SHORT:
        return 0.0, False, True
    return 0.0 if result.winner is None else 1.0 if result.winner == seat else -1.0, True, False


def _load_decks(decks: Sequence[Deck | str | PathLike[str]], cards: CardPool | None) -> list[Deck]:
    if isinstance(decks, str | Deck) or not decks:
        raise InputError(f"decks must be a list of at least one deck, not {decks!r}")
    return [deck if isinstance(deck, Deck) else load_deck(deck, cards=cards) for deck in decks]
