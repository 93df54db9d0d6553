"""Many games between bots or decks, and their statistics."""

from supertrooper.arena.records import Failure, GameRecord
from supertrooper.arena.report import CardStats, Matchup, Report, Standing
from supertrooper.arena.running import ArenaError, ArenaInterrupted, run_arena

__all__ = [
    "ArenaError",
    "ArenaInterrupted",
    "CardStats",
    "Failure",
    "GameRecord",
    "Matchup",
    "Report",
    "Standing",
    "run_arena",
]
