"""Set up a position and script it in the game's own words: for testing cards, bots and the rules."""

from supertrooper.testing.position import Placed, Side
from supertrooper.testing.scenario import Scenario

__all__ = ["Placed", "Scenario", "Side"]
