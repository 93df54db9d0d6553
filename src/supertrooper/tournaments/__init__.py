"""Swiss and round-robin tournaments, built on a server's public interface alone."""

from supertrooper.tournaments.entrant import play_matches
from supertrooper.tournaments.tournament import Tournament

__all__ = ["Tournament", "play_matches"]
