"""What a table tells one viewer, and the `update` messages that say it.

This is the server's hot path, so it builds the documents directly; the tests read them back as `messages.Update`.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Final, NamedTuple

from supertrooper.model import Decision, Event, Forecast, Option, QueueItem, Refusal, View
from supertrooper.model.wording import describe_events
from supertrooper.protocol.codec import Document, pack, unstructure, unstructurer
from supertrooper.protocol.pools import PIECE
from supertrooper.protocol.views import spliced_changes, view_changes

MAX_EVENTS: Final = 200
"""The most events in one message."""
LONG_LOG: Final = 2000
"""More events than this are never held at once. Their sentences may then number a card's copies as they stand now."""

_event: Final = unstructurer(Event)
_option: Final = lru_cache(maxsize=4096)(unstructurer(Option))


class Briefing(NamedTuple):
    """A table's news for one viewer: the same for a bot in this process as for a socket.

    Attributes:
        view: The table now.
        events: What the viewer has seen since its last report.
        decision: What it is asked.
        clocks: Each seat's seconds left, if there is a limit.
        forecasts: If it wants hints, pairs of an option's index and what that attack would do.
        refusals: If it wants hints, pairs of a card's id and why it can't act.
        time_left: If a clock is running, the seconds until whoever is deciding loses on time.
    """

    view: View
    events: Sequence[Event]
    decision: Decision | None = None
    clocks: tuple[float, ...] = ()
    forecasts: Sequence[tuple[int, Forecast]] = ()
    refusals: Sequence[tuple[int, Refusal]] = ()
    time_left: float | None = None


class UpdateWriter:
    """Writes one viewer's reports of one game, each as the changes since the last. With a language, in words too."""

    __slots__ = ("_battles", "_changes", "_items", "_lang", "_names", "_view")

    def __init__(self, names: Sequence[str], lang: str | None = None, *, splices: bool = False) -> None:
        self._changes = spliced_changes if splices else view_changes
        self._names = names
        self._lang = lang
        self._view: View | None = None
        self._battles: object = None
        self._items: dict[QueueItem, str] = {}  # in words, for as long as the battles stay as they are

    def write(self, report: Briefing) -> tuple[Iterator[Document] | None, Document]:
        """The update, after those that must come first if it has too many events. They are made as they are read."""
        view, events, decision, clocks, forecasts, refusals, time_left = report
        document = {"type": "update", **self._changes(self._view, view)}
        self._view = view
        earlier = None
        if events:
            log = self._log(events, view) if len(events) <= LONG_LOG else None
            last = max(0, len(events) - MAX_EVENTS)
            if last:
                earlier = self._history(events, log, view, last)
            self._add_events(document, events, log, view, slice(last, None))
        if decision is not None:
            document["decision"] = _decision(decision)
        if clocks:
            document["clocks"] = clocks
        if time_left is not None:
            document["time_left"] = time_left
        if forecasts:
            document["forecasts"] = [self._hint("option", at, "forecast", each, view) for at, each in forecasts]
        if refusals:
            document["refusals"] = [self._hint("id", at, "refusal", each, view) for at, each in refusals]
        if self._lang is not None:
            self._add_words(document, view, decision, self._lang)
        return earlier, document

    def frames(self, steps: Iterable[tuple[Sequence[Event], View]]) -> Iterator[Document | None]:
        """A finished game as `frames` messages, with None after each frame, so that its reader can pause there."""
        piece: list[Document] = []
        size = 0
        for events, view in steps:
            earlier, last = self.write(Briefing(view, events))
            for update in (*(earlier or ()), last):
                if size > PIECE:
                    yield {"type": "frames", "frames": piece, "more": True}
                    piece, size = [], 0
                del update["type"]
                piece.append(update)
                size += len(pack(update))
                yield None
        yield {"type": "frames", "frames": piece}

    def _history(self, events: Sequence[Event], log: list[str] | None, view: View, end: int) -> Iterator[Document]:
        for start in range(0, end, MAX_EVENTS):
            document = {"type": "update", "more": True}
            self._add_events(document, events, log, view, slice(start, min(end, start + MAX_EVENTS)))
            yield document

    def _add_events(
        self, document: Document, events: Sequence[Event], log: list[str] | None, view: View, part: slice
    ) -> None:
        some = events[part]
        document["events"] = [_event(each) for each in some]
        if self._lang is not None:
            document["log"] = self._log(some, view) if log is None else log[part]

    def _log(self, events: Sequence[Event], view: View) -> list[str] | None:
        return None if self._lang is None else describe_events(events, view, self._lang, self._names)

    def _hint(self, key: str, at: int, name: str, hint: Forecast | Refusal, view: View) -> Document:
        document = {key: at, name: unstructure(hint)}
        if self._lang is not None:
            names = (self._names,) if isinstance(hint, Forecast) else ()
            document["text"] = hint.describe(view, self._lang, *names)
        return document

    def _queue(self, view: View, lang: str) -> list[str]:
        """A long Queue changes by one item at a time, so the words for the others are kept."""
        battles = [side.battle for side in view.players]
        known = self._items if battles == self._battles else {}
        words = [known.get(item) or item.describe(view, lang, self._names) for item in view.queue]
        # A target may be another item, and gone by the next time.
        self._items = {item: text for item, text in zip(view.queue, words, strict=True) if not item.targets}
        self._battles = battles
        return words

    def _add_words(self, document: Document, view: View, decision: Decision | None, lang: str) -> None:
        if decision is not None:
            document["question"] = decision.describe(view, lang, self._names)
            document["options"] = [option.describe(view, lang, self._names) for option in decision.options]
        if view.queue and "queue" in document.get("view", ()):
            document["queue"] = self._queue(view, lang)
        if view.result is not None:
            document["outcome"] = view.result.describe(lang, self._names)


def _decision(decision: Decision) -> Document:
    document = {
        "id": decision.id,
        "seat": decision.seat,
        "kind": decision.kind,
        "options": [_option(option) for option in decision.options],
    }
    if decision.card is not None:
        document["card"] = decision.card
    if decision.can_back:
        document["can_back"] = True
    return document
