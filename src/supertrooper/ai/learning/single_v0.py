"""The Gymnasium environment: one seat of the PettingZoo one, with a bot in the other."""

import operator
from collections.abc import Callable, Coroutine
from typing import Any, ClassVar, Final, SupportsIndex

from supertrooper.ai.bot import GameInfo
from supertrooper.ai.driver import Driver, play_on
from supertrooper.ai.learning.aec_v0 import SuperTrooperEnv, ending
from supertrooper.ai.learning.extra import learn_extra
from supertrooper.ai.loading.making import BotSource, bot_name, load_bot
from supertrooper.engine import Game
from supertrooper.errors import InputError

with learn_extra():
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray

_Runner = Callable[[Callable[[], Coroutine[Any, Any, None]]], object]
_DEALS: Final = 100


class SingleAgentEnv(gymnasium.Env[dict[str, Any], SupportsIndex]):
    """You against a bot. Rewards and actions are the PettingZoo environment's; a masked action forfeits the game.

    The observation is one flat dictionary, as single-agent libraries want: the arrays, and "action_mask".

    Args:
        opponent: Whatever `load_bot` takes. Each game has a fresh one, which is asked all that a table would ask it.
        run_async: What runs an opponent that really waits, such as `trio.run`. Other Actors need nothing.
        skip_forced: Answer your decisions that have a single option unasked.
        settings: As for the PettingZoo environment. You have seat 0, and chance decides who starts.
    """

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi", "human"], "render_fps": 4}  # type: ignore[misc]

    def __init__(
        self,
        opponent: BotSource = "random",
        *,
        run_async: _Runner | None = None,
        skip_forced: bool = True,
        **settings: Any,
    ) -> None:
        self._table = SuperTrooperEnv(skip_forced=False, **settings)
        self._source = opponent
        self._opponent = Driver(load_bot(opponent))
        self._run = run_async or self._run_at_once
        self._skip_forced = skip_forced
        self._dealt = False
        nested: Any = self._table.observation_space("player_0")
        self.observation_space = gymnasium.spaces.Dict(**nested["observation"], action_mask=nested["action_mask"])
        self.action_space = self._table.action_space("player_0")
        self.render_mode = self._table.render_mode

    @property
    def game(self) -> Game:
        """The game under way. It holds both players' secrets."""
        return self._table.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """Deal a game, and play up to your first decision. `options` may fix its "decks" and who is "first"."""
        super().reset(seed=seed)
        for _ in range(_DEALS):  # under odd rules, a game can end before you are asked anything
            deal, own = self.np_random.integers(2**32, size=2).tolist()
            self._table.reset(deal, options)
            self._opponent, self._dealt = Driver(load_bot(self._source, seed=own)), True
            game = self.game
            names = ("learner", bot_name(self._source))
            info = GameInfo(seat=1, rules=game.rules, deck=game.decks[1], cards=game.cards, names=names, seed=own)
            self._play_on(info)
            if game.decision:
                return self._observe(), {}
        raise InputError(f"under these rules, {_DEALS} games in a row ended before you had a decision to make")

    def step(self, action: SupportsIndex) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]:
        if not self._dealt or not (decision := self.game.decision):
            raise gymnasium.error.ResetNeeded("no game is under way: call reset()")
        if 0 <= (index := operator.index(action)) < self.action_masks().sum():
            self.game.choose(decision.options[index])
        else:
            self.game.concede(0, "forfeit")
        self._play_on()
        if result := self.game.result:
            return self._observe(), *ending(result, 0), {"result": result}
        return self._observe(), 0.0, False, False, {}

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask, under the name that sb3-contrib's MaskablePPO looks for."""
        actions: Any = self.action_space
        return np.arange(actions.n) < (len(self.game.decision.options) if self.game.decision else 0)

    def render(self) -> Any:
        return self._table.render()

    def _observe(self) -> dict[str, Any]:
        nested = self._table.observe("player_0")
        return {**nested["observation"], "action_mask": nested["action_mask"]}

    def _play_on(self, info: GameInfo | None = None) -> None:
        """Play until the learner has something to decide, or the game ends."""

        async def play() -> None:
            game = self.game
            if info:
                await self._opponent.start(info)
            while not await play_on(game, {1: self._opponent}) and (decision := game.decision):
                if not self._skip_forced or len(decision.options) > 1:
                    break
                game.choose(decision.options[0])

        self._run(play)
        if self.render_mode == "human":
            self.render()

    def _run_at_once(self, function: Callable[[], Coroutine[Any, Any, None]]) -> None:
        advice = f"if bot {bot_name(self._source)} waits for things, give the environment run_async=trio.run"
        coroutine = function()
        try:
            coroutine.send(None)
        except StopIteration:
            return
        except RuntimeError as error:  # such as trio's "must be called from async context"
            error.add_note(advice)
            raise
        coroutine.close()
        raise InputError(advice)
