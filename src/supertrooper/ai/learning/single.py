"""What every version's Gymnasium environment shares: one seat of the PettingZoo one, with bots in the others."""

import operator
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, ClassVar, Final, SupportsIndex

from supertrooper.ai.driver import Driver, game_info, play_on
from supertrooper.ai.learning.aec import TableEnv
from supertrooper.ai.learning.extra import learn_extra
from supertrooper.ai.learning.rewards import ending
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
    """A version names its PettingZoo environment, and documents the arguments."""

    _table_class: ClassVar[Callable[..., TableEnv]]
    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi", "human"], "render_fps": 4}  # type: ignore[misc]

    def __init__(
        self,
        opponent: BotSource | list[BotSource] = "random",
        *,
        run_async: _Runner | None = None,
        skip_forced: bool = True,
        **settings: Any,
    ) -> None:
        self._table = type(self)._table_class(skip_forced=False, **settings)
        self.opponents = list(opponent) if isinstance(opponent, list | tuple) else [opponent]
        if not self.opponents:
            raise InputError("give at least one opponent")
        for each in self.opponents:
            load_bot(each)  # A misspelt name is reported now.
        self._drivers: dict[int, Driver] = {}
        self._names: list[str] = []
        self._run = run_async or self._run_at_once
        self._skip_forced = skip_forced
        nested: Any = self._table.observation_space("player_0")
        self.observation_space = gymnasium.spaces.Dict(**nested["observation"], action_mask=nested["action_mask"])
        self.action_space = self._table.action_space("player_0")
        self.render_mode = self._table.render_mode

    @property
    def game(self) -> Game:
        """The game under way. It holds every player's secrets."""
        return self._table.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Any], dict[str, Any]]:
        """Deal a game, and play up to your first decision. `options` may fix its "decks" and who is "first"."""
        super().reset(seed=seed)
        for _ in range(_DEALS):  # under odd rules, a game can end before you are asked anything
            deal, *seeds = self.np_random.integers(2**32, size=len(self._table.possible_agents)).tolist()
            self._table.reset(deal, options)
            bots = [self.opponents[seed % len(self.opponents)] for seed in seeds]
            self.close()
            self._drivers = {seat: Driver(load_bot(bots[seat - 1], seed=seed)) for seat, seed in enumerate(seeds, 1)}
            self._names = ["learner", *map(bot_name, bots)]
            self._play_on(seeds)
            if self.game.decision:
                return self._observe(), {}
        raise InputError(f"under these rules, {_DEALS} games in a row ended before you had a decision to make")

    def step(self, action: SupportsIndex) -> tuple[dict[str, Any], float, bool, bool, dict[str, Any]]:
        if not self._drivers or not (decision := self.game.decision):
            raise gymnasium.error.ResetNeeded("no game is under way: call reset()")
        if 0 <= (index := operator.index(action)) < self.action_masks().sum():
            self.game.choose(decision.options[index])
        else:
            self.game.concede(0, "forfeit")
            if self.game.result is None:  # At a larger table the bots would play on, with nothing more to learn from.
                self.game.adjudicate(None, "forfeit")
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

    def close(self) -> None:
        for driver in self._drivers.values():
            driver.close()

    def _observe(self) -> dict[str, Any]:
        nested = self._table.observe("player_0")
        return {**nested["observation"], "action_mask": nested["action_mask"]}

    def _play_on(self, seeds: Sequence[int] = ()) -> None:
        """Play until the learner has something to decide, or the game ends. With their seeds, the bots start."""

        async def play() -> None:
            game = self.game
            for seat, seed in enumerate(seeds, 1):
                await self._drivers[seat].start(game_info(game.view(seat), self._names, seed))
            while not await play_on(game, self._drivers) and (decision := game.decision):
                if not self._skip_forced or len(decision.options) > 1:
                    break
                game.choose(decision.options[0])

        self._run(play)
        if self.render_mode == "human":
            self.render()

    def _run_at_once(self, function: Callable[[], Coroutine[Any, Any, None]]) -> None:
        advice = f"if bot {' or '.join(self._names[1:])} waits for things, give the environment run_async=trio.run"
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
