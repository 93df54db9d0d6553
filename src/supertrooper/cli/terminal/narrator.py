"""The log: a game's events gathered into short paragraphs, one for each thing that a player does."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Final

from rich.text import Text

from supertrooper.cards import CardPool
from supertrooper.harmless import harmless
from supertrooper.model import Event, View
from supertrooper.model.wording import describe_events
from supertrooper.model.wording.labels import amount, pick, player, title

_OPENERS: Final = ("turn", "queue", "resolve", "combat", "leave", "end")
_DEEPEST: Final = 6
_STYLES: Final = {
    "turn": "bold",
    "leave": "bold",
    "end": "bold",
    "cancel": "yellow",
    "wound": "red",
    "reputation": "bold green",
}


class Narrator:
    """Turns events into `lines`. Only the last line can still grow; answers in the Queue are indented."""

    def __init__(self, cards: CardPool, names: Sequence[str], lang: str) -> None:
        self.lines: list[Text] = []
        self._cards, self._names, self._lang = cards, names, lang
        self._waiting: dict[int | None, int] = {}  # the depth at which each item entered the Queue
        self._opener: Event | None = None  # what the last line began with

    def tell(self, events: Iterable[Event], view: View | None = None) -> bool:
        """Add these events to the log, and say whether it grew. The `view` after them tells namesakes apart."""
        events, lang, names = list(events), self._lang, self._names
        if view is None:
            sentences = [event.describe(self._cards, lang, names=names) for event in events]
        else:
            sentences = describe_events(events, view, lang, names)
        grew = False
        for drawer, run in groupby(zip(events, sentences, strict=True), lambda told: _drawer(told[0])):
            if drawer is not None:
                self._add(self._draws(drawer, [event for event, _ in run]), "")
                grew = True
            else:
                for event, sentence in run:
                    grew |= self._tell(event, "" if self._is_obvious(event) else sentence)
        return grew

    def _tell(self, event: Event, sentence: str) -> bool:
        depth = len(self._waiting)
        if event.kind == "turn":
            self._waiting.clear()  # The items of a player who has left never resolve.
        elif event.kind in ("resolve", "cancel", "fizzle"):
            depth = self._waiting.pop(event.id, depth)
        if event.kind == "effect" and self.lines and self.lines[-1].plain.endswith(sentence):
            sentence = ""  # one card's several effects read the same
        if sentence:
            if self._opens_line(event):
                self.lines.append(Text("" if event.kind in ("turn", "end") else "  " * (1 + min(depth, _DEEPEST))))
                self._opener = event
            self._add(sentence, self._style(event))
        if event.kind == "queue":
            self._waiting[event.id] = depth
        return bool(sentence)

    def _opens_line(self, event: Event) -> bool:
        if event.kind == "strike":
            return self._opener is None or self._opener.kind not in ("combat", "strike")
        arrives = event.detail == "arrive" and event.origin == "queue"
        return arrives or event.kind in _OPENERS or event.detail in ("unused", "recycle")

    def _is_obvious(self, event: Event) -> bool:
        """A price is paid, and a card that nobody answered arrives or acts: the line that plays it says enough."""
        if event.kind == "credits" and event.detail == "cost":
            return True
        just_played = self._opener is not None and self._opener.kind == "queue" and self._opener.card == event.card
        return just_played and (event.kind == "resolve" or (event.detail == "arrive" and event.origin == "queue"))

    def _style(self, event: Event) -> str:
        card = self._cards.get(event.card or "")
        if event.kind == "queue" and card and card.type == "surprise":
            return "bold magenta"
        return "bold red" if event.detail == "killed" else _STYLES.get(event.kind, "")

    def _draws(self, seat: int, events: list[Event]) -> str:
        lang, who = self._lang, player(seat, self._names, self._lang)
        if len(events) == 1:
            return events[0].describe(self._cards, lang, names=self._names)
        known = [title(event.card, self._cards, lang) for event in events if event.card]
        seen = f": {', '.join(known)}" if known and self._opener else ""  # the deal is plain to see in the hand
        return f"{who} {pick(lang, 'draws', 'si přibírá')} {amount(len(events), 'card', lang)}{seen}."

    def _add(self, sentence: str, style: str) -> None:
        if not self.lines:
            self.lines.append(Text())
        line = self.lines[-1]
        line.append(" " if line.plain.strip() else "")
        line.append(harmless(sentence), style)


def _drawer(event: Event) -> int | None:
    return event.seat if event.detail == "draw" else None
