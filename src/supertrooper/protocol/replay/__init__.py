"""Stored games. Showing one never runs the engine, so it outlives changes to the rules; verifying one does."""

from supertrooper.protocol.replay.errors import ReplayError, ReplayMismatch
from supertrooper.protocol.replay.replay import Frame, Replay

__all__ = ["Frame", "Replay", "ReplayError", "ReplayMismatch"]
