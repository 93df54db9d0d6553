"""Stored games. Showing one never runs the engine, so it outlives changes to the rules; verifying one does."""

from supertrooper.replays.errors import ReplayError, ReplayMismatch
from supertrooper.replays.files import load_replay, save_replay
from supertrooper.replays.replay import Frame, Replay

__all__ = ["Frame", "Replay", "ReplayError", "ReplayMismatch", "load_replay", "save_replay"]
