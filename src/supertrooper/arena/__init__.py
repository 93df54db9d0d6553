"""Many games between bots or decks, and their statistics."""

from supertrooper.arena.evolution.findings import Evolution, EvolutionInterrupted, Find
from supertrooper.arena.evolution.search import evolve_decks
from supertrooper.arena.records import Failure, GameRecord
from supertrooper.arena.report import CardStats, Matchup, Report, Standing
from supertrooper.arena.running import ArenaError, ArenaInterrupted, run_arena

__all__ = [
    "ArenaError",
    "ArenaInterrupted",
    "CardStats",
    "Evolution",
    "EvolutionInterrupted",
    "Failure",
    "Find",
    "GameRecord",
    "Matchup",
    "Report",
    "Standing",
    "evolve_decks",
    "run_arena",
]
