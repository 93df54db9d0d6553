"""A stored game, whatever holds it, and what each viewer saw of it. Its steps are read only as they are needed."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from attrs import frozen

from supertrooper.errors import InputError
from supertrooper.model import RULES_VERSION, Event, Result, View
from supertrooper.protocol.codec import Document
from supertrooper.replays.combined_views import open_events, open_view
from supertrooper.replays.record import Setup
from supertrooper.replays.steps import Step, read_steps


@frozen(kw_only=True)
class Recording:
    """A game, both as the engine needs it and as people saw it.

    Attributes:
        setup: How it began.
        result: How it ended, if it did.
        documents: Gives its steps as plain data, from the first.
        rules_version: The version of the rules that played it.
    """

    setup: Setup
    result: Result | None
    documents: Callable[[], Iterable[Document]]
    rules_version: int = RULES_VERSION

    def steps(self, *, views: bool) -> Iterator[Step]:
        """Its steps, with every viewer's views or with none."""
        return read_steps(self.documents(), self.setup, range(len(self.setup.decks) + 1) if views else ())

    def events(self, seat: int | None, open: bool) -> list[Event]:
        """All that a seat or a spectator saw happen; with `open`, all that any seat did."""
        viewer = self._viewer(seat, open)
        return [event for step in self.steps(views=False) for event in _seen(step, viewer)]

    def frames(self, seat: int | None, open: bool) -> Iterator[tuple[Sequence[Event], View]]:
        """The same events in batches, each with the view after it."""
        viewer = self._viewer(seat, open)
        steps = self.steps(views=True) if viewer is None else read_steps(self.documents(), self.setup, [viewer])
        events: list[Event] = []
        before: Sequence[View] = ()
        view: View | None = None
        for step in steps:
            events += _seen(step, viewer)
            if step.views:
                view = open_view(step.views, before, view) if viewer is None else step.views[0]
                yield events, view
                events, before = [], step.views

    def _viewer(self, seat: int | None, open: bool) -> int | None:
        """The index of a seat or of the spectator among the viewers; None with all cards open."""
        seats = len(self.setup.decks)
        if seat is not None and seat not in range(seats):
            raise InputError(f"a seat is a number from 0 to {seats - 1}, or None, not {seat!r}")
        if open and seat is not None:
            raise InputError("give a seat or open=True, not both")
        return None if open else seats if seat is None else seat


def _seen(step: Step, viewer: int | None) -> Sequence[Event]:
    return open_events(step.events[:-1]) if viewer is None else step.events[viewer]
