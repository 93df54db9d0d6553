"""Version 0 of the learning environments, under the names that PettingZoo's own modules use."""

from collections.abc import Sequence
from os import PathLike
from typing import Any, ClassVar

from supertrooper.ai.learning import features_v0 as features
from supertrooper.ai.learning.aec import TableEnv, strictly
from supertrooper.ai.learning.extra import learn_extra
from supertrooper.ai.learning.single import SingleAgentEnv
from supertrooper.cards import DECKS, CardPool, Deck
from supertrooper.model import Rules

with learn_extra():
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]

__all__ = ["env", "gym_env", "raw_env"]


class raw_env(TableEnv):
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

    metadata: ClassVar[dict[str, Any]] = {**TableEnv.metadata, "name": "supertrooper_v0"}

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
        super().__init__([decks, decks], cards, rules, skip_forced, max_cards, max_options, render_mode)

    def observe(self, agent: str) -> dict[str, Any]:
        seat, decision = self._seats[agent], self.game.decision
        own = decision if decision and decision.seat == seat else None
        return features.encode(self.game.view(seat), own, max_cards=self._max_cards, max_options=self._max_options)

    def _arrays_space(self) -> spaces.Dict:
        def floats(*shape: int) -> spaces.Box:
            return spaces.Box(-features.LIMIT, features.LIMIT, shape, np.float32)

        def ids(rows: int) -> spaces.Box:
            return spaces.Box(0, len(self._cards), (rows,), np.int32)

        return spaces.Dict(
            state=floats(len(features.STATE)),
            cards=floats(self._max_cards, len(features.CARD)),
            card_ids=ids(self._max_cards),
            options=floats(self._max_options, len(features.OPTION)),
            option_ids=ids(self._max_options),
        )


class gym_env(SingleAgentEnv):
    """You against a bot. Rewards and actions are the PettingZoo environment's; a masked action forfeits the game.

    The observation is one flat dictionary, as single-agent libraries want: the arrays, and "action_mask".

    Args:
        opponent: Whatever `load_bot` takes. Each game has a fresh one, which is asked all that a table would ask it.
        run_async: What runs an opponent that really waits, such as `trio.run`. Other Actors need nothing.
        skip_forced: Answer your decisions that have a single option unasked.
        settings: As for the PettingZoo environment. You have seat 0, and chance decides who starts.
    """

    _table_class = raw_env


def env(**settings: Any) -> AECEnv[str, Any, Any]:
    """`raw_env` in the wrappers of PettingZoo's classic games: a masked action ends the game with a reward of -1."""
    return strictly(raw_env(**settings))
