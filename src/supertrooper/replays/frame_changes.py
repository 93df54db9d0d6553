"""A recording as frames: only what changed since the last one, with each state of a card written once."""

from collections.abc import Sequence
from typing import Any, Final

from supertrooper.model import CardView
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.views import Differ, Form
from supertrooper.replays.errors import ReplayError
from supertrooper.replays.layout import StoredFrame, StoredView
from supertrooper.replays.record import Setup
from supertrooper.replays.recording import NO_WORK, SEATS, VIEWERS, Moment

_PLACES: Final = ("hand", "battle", "grave", "removed")


def _differ(indexes: dict[CardView, int], card_views: dict[int, CardView]) -> Differ:
    by_index: Form = (
        lambda cards: [indexes.setdefault(card, len(indexes)) for card in cards],
        lambda numbers: tuple(card_views[number] for number in numbers),
    )
    return Differ(skip=("cards", "rules", "work"), forms=dict.fromkeys(_PLACES, by_index))


def pack_moments(moments: Sequence[Moment]) -> tuple[tuple[StoredFrame, ...], tuple[CardView, ...]]:
    """The frames, and the card views that they index."""
    indexes: dict[CardView, int] = {}
    differ, frames = _differ(indexes, {}), []
    last: Sequence[Any] = [None] * len(VIEWERS)
    for moment in moments:
        views = tuple(StoredView(**changes) for changes in map(differ.changes, last, moment.views))
        frames.append(StoredFrame(moves=moment.moves, events=moment.events, views=views))
        last = moment.views
    return tuple(frames), tuple(indexes)


def unpack_moments(frames: Sequence[StoredFrame], card_views: Sequence[CardView], setup: Setup) -> tuple[Moment, ...]:
    """The reverse of `pack_moments`."""
    differ, moments = _differ({}, dict(enumerate(card_views))), []
    last: tuple[Any, ...] = (None,) * len(VIEWERS)
    for number, frame in enumerate(frames):
        try:
            last = tuple(
                differ.apply(old, stored.view, stored.players, cards=setup.cards, rules=setup.rules, work=NO_WORK)
                for old, stored in zip(last, frame.views, strict=True)
            )
            if any(len(view.players) != len(SEATS) for view in last):
                raise ValueError
        except (KeyError, TypeError, ValueError, ProtocolError):
            raise ReplayError(f"frame {number} doesn't make a whole view") from None
        moments.append(Moment(frame.moves, frame.events, last))
    return tuple(moments)
