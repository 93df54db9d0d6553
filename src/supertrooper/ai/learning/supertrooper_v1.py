"""Version 1 of the learning environments, under the names that PettingZoo's own modules use.

Importing it registers `gym_env` with Gymnasium as "SuperTrooper-v1".
"""

from collections.abc import Sequence
from itertools import accumulate
from math import prod
from typing import Any, ClassVar, Final

from supertrooper.ai.learning import features_v1 as features
from supertrooper.ai.learning.aec import AnyDeck, TableEnv, strictly
from supertrooper.ai.learning.extra import learn_extra
from supertrooper.ai.learning.single import SingleAgentEnv
from supertrooper.cards import DECKS, CardPool
from supertrooper.engine.export.encoding import LIMIT, Encoder
from supertrooper.errors import InputError
from supertrooper.model import MAX_SEATS, Rules

with learn_extra():
    import gymnasium
    import numpy as np
    from gymnasium import spaces
    from numpy import ndarray
    from pettingzoo import AECEnv  # type: ignore[import-untyped]

__all__ = ["env", "gym_env", "raw_env"]

_INT16: Final = np.dtype(np.int16)
_INT8: Final = np.dtype(np.int8)


class raw_env(TableEnv):
    """Agents "player_0", "player_1" and so on are the seats. Action `n` picks option `n` of the pending decision.

    The winner's reward is 1 and a loser's -1. A game that reaches the turn limit, or loops, is truncated with no
    reward. Either way each agent's last info holds the "result".

    Args:
        decks: Each game draws each seat's deck from these. By default, the built-in decks.
        seat_decks: In place of `decks`: for each seat its own deck, or a list to draw from.
        seats: How many play, from 2 to 10. By default two, or as many as `seat_decks` has.
        cards: More cards for the table, and for reading the decks.
        rules: The table's rules. `max_turns` is where games are truncated.
        skip_forced: Answer decisions with a single option unasked. No observation shows that this has happened.
        max_cards: The observation's card rows. Those that don't fit are dropped.
        max_options: The number of actions. Options that don't fit can't be chosen; the game always goes on without.
        render_mode: "ansi" to have `render` return the log since its last call, or "human" to print it as it grows.

    Attributes:
        game: The game under way. It holds every player's secrets.
        card_table: The fixed features of each card that an observation can name.
    """

    metadata: ClassVar[dict[str, Any]] = {**TableEnv.metadata, "name": "supertrooper_v1"}
    _passes_itself = True

    def __init__(
        self,
        *,
        decks: Sequence[AnyDeck] = DECKS,
        seat_decks: Sequence[AnyDeck | Sequence[AnyDeck]] | None = None,
        seats: int | None = None,
        cards: CardPool | None = None,
        rules: Rules | None = None,
        skip_forced: bool = True,
        max_cards: int = features.MAX_CARDS,
        max_options: int = features.MAX_OPTIONS,
        render_mode: str | None = None,
    ) -> None:
        if seat_decks is not None and decks is not DECKS:
            raise InputError("give decks or seat_decks, not both")
        by_seat = _decks_by_seat(decks, seat_decks, seats)
        super().__init__(by_seat, cards, rules, skip_forced, max_cards, max_options, render_mode)
        self.card_table = features.card_table(self._cards)
        self._encoder = Encoder(max_cards, features.MAX_HAND, max_options)
        self._shapes = list(self._shapes_by_name().values())
        self._starts = list(accumulate(_INT16.itemsize * prod(shape) for shape in self._shapes))

    def observe(self, agent: str) -> dict[str, Any]:
        # One buffer, and no loop: making these arrays costs about as much as a move of the game.
        data = self._encoder.encode(self.game, self._seats[agent])
        state, cards, hand, options = self._shapes
        cards_at, hand_at, options_at, mask_at = self._starts
        return {
            "observation": {
                "state": ndarray(state, _INT16, data),
                "cards": ndarray(cards, _INT16, data, cards_at),
                "hand": ndarray(hand, _INT16, data, hand_at),
                "options": ndarray(options, _INT16, data, options_at),
            },
            "action_mask": ndarray(self._max_options, _INT8, data, mask_at),
        }

    def _shapes_by_name(self) -> dict[str, tuple[int, ...]]:
        return {
            "state": (len(features.STATE),),
            "cards": (self._max_cards, len(features.CARD)),
            "hand": (features.MAX_HAND,),
            "options": (self._max_options, len(features.OPTION)),
        }

    def _arrays_space(self) -> spaces.Dict:
        shapes = self._shapes_by_name()
        return spaces.Dict({key: spaces.Box(-LIMIT, LIMIT, shape, np.int16) for key, shape in shapes.items()})


class gym_env(SingleAgentEnv):
    """You against bots. Rewards and actions are `raw_env`'s; a masked action forfeits the game.

    The observation is one flat dictionary, as single-agent libraries want: the arrays, and "action_mask".

    Args:
        opponent: Whatever `load_bot` takes, or a list of such to draw from. Each game has fresh ones.
        run_async: What runs an opponent that really waits, such as `trio.run`. Other Actors need nothing.
        skip_forced: Answer your decisions that have a single option unasked.
        settings: As for `raw_env`. You have seat 0, and chance decides who starts.

    Attributes:
        opponents: The list that opponents are drawn from. Add to it between games, as for self-play.
    """

    _table_class = raw_env

    @property
    def card_table(self) -> Any:
        """The fixed features of each card that an observation can name."""
        return self._table.card_table


def _decks_by_seat(decks: Sequence[AnyDeck], seat_decks: Any, seats: int | None) -> list[Sequence[AnyDeck]]:
    if seats is not None and (type(seats) is not int or not 2 <= seats <= MAX_SEATS):
        raise InputError(f"seats must be a whole number from 2 to {MAX_SEATS}, not {seats!r}")
    if seat_decks is None:
        return [decks] * (seats or 2)
    if not isinstance(seat_decks, list | tuple) or seats not in (None, len(seat_decks)):
        raise InputError("seat_decks must be a list with an entry for each seat")
    return [each if isinstance(each, list | tuple) else [each] for each in seat_decks]


def env(**settings: Any) -> AECEnv[str, Any, Any]:
    """`raw_env` in the wrappers of PettingZoo's classic games: a masked action ends the game with a reward of -1."""
    return strictly(raw_env(**settings))


gymnasium.register("SuperTrooper-v1", entry_point=f"{__name__}:gym_env")
