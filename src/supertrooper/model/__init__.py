"""The immutable values that programs read."""

from supertrooper.model.decision import Decision, Forecast, IllegalChoice, Option, Refusal
from supertrooper.model.event import Event
from supertrooper.model.position import Position, PositionCard, PositionSide
from supertrooper.model.result import Result
from supertrooper.model.rules import MAX_SEATS, RULES_VERSION, Rules
from supertrooper.model.tally import Tally
from supertrooper.model.view import (
    CardView,
    CombatView,
    DraftView,
    KnownCard,
    PlayerView,
    QueueItem,
    Stats,
    View,
    Work,
)

__all__ = [
    "MAX_SEATS",
    "RULES_VERSION",
    "CardView",
    "CombatView",
    "Decision",
    "DraftView",
    "Event",
    "Forecast",
    "IllegalChoice",
    "KnownCard",
    "Option",
    "PlayerView",
    "Position",
    "PositionCard",
    "PositionSide",
    "QueueItem",
    "Refusal",
    "Result",
    "Rules",
    "Stats",
    "Tally",
    "View",
    "Work",
]
