"""Players as actors, and the table that runs one game for them."""

from supertrooper.actors.actor import Actor
from supertrooper.actors.play import play
from supertrooper.ai.bot import GameInfo

__all__ = ["Actor", "GameInfo", "play"]
