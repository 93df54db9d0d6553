"""The rules as a state machine, with no I/O and no clock. `flow` is the place to start reading."""

from supertrooper.engine.game import Game
from supertrooper.engine.play import flow

COMPILED = not flow.__file__.endswith((".py", ".pyc"))
"""Whether this is the build that mypyc compiled."""

__all__ = ["COMPILED", "Game"]
