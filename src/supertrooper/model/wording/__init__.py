"""Positions, options, questions, events and results in words, in English or Czech; any other code gives English.

Czech can't decline a card's name or know a player's gender, so its sentences are in the present tense, and a name
follows a declined noun ("na bojovníka Reef Diver") wherever it isn't the subject.
"""

from supertrooper.model.wording.events import describe_event
from supertrooper.model.wording.labels import card_label, describe_item
from supertrooper.model.wording.log import describe_events
from supertrooper.model.wording.options import describe_option
from supertrooper.model.wording.outcomes import describe_forecast, describe_refusal, describe_result
from supertrooper.model.wording.position import describe_view
from supertrooper.model.wording.questions import describe_decision

__all__ = [
    "card_label",
    "describe_decision",
    "describe_event",
    "describe_events",
    "describe_forecast",
    "describe_item",
    "describe_option",
    "describe_refusal",
    "describe_result",
    "describe_view",
]
