"""Version 0 of the learning environments, under the names that PettingZoo's own modules use."""

from typing import Any

from supertrooper.ai.learning.aec_v0 import SuperTrooperEnv as raw_env
from supertrooper.ai.learning.extra import learn_extra
from supertrooper.ai.learning.single_v0 import SingleAgentEnv as gym_env

with learn_extra():
    from pettingzoo import AECEnv  # type: ignore[import-untyped]
    from pettingzoo.utils import wrappers  # type: ignore[import-untyped]

__all__ = ["env", "gym_env", "raw_env"]


def env(**settings: Any) -> AECEnv[str, Any, Any]:
    """`raw_env` in the wrappers of PettingZoo's classic games: a masked action ends the game with a reward of -1."""
    strict = wrappers.TerminateIllegalWrapper(raw_env(**settings), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(strict))
