"""The log: a game's events gathered into short paragraphs, one for each thing that a player does."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Final

from rich.text import Text

from supertrooper.cards import CardPool
from supertrooper.cli.output import clean
from supertrooper.model import Event
from supertrooper.model.wording.labels import amount, pick, player, title

_OPENERS: Final = ("turn", "queue", "combat", "end")
_DEEPEST: Final = 6
_STYLES: Final = {"turn": "bold", "end": "bold", "cancel": "yellow", "wound": "red", "reputation": "bold green"}


class Narrator:
    """Turns events into `lines`. Only the last line can still grow; answers in the Queue are indented."""

    def __init__(self, cards: CardPool, names: Sequence[str], lang: str) -> None:
        self.lines: list[Text] = []
        self._cards, self._names, self._lang = cards, names, lang
        self._waiting: list[int | None] = []  # the ids in the Queue
        self._opener: Event | None = None  # what the last line began with

    def tell(self, events: Iterable[Event]) -> bool:
        """Add these events to the log, and say whether it grew."""
        grew = False
        for drawer, run in groupby(events, lambda event: event.seat if event.detail == "draw" else None):
            if drawer is not None:
                self._add(self._draws(drawer, list(run)), "")
                grew = True
            else:
                for event in run:
                    grew |= self._tell(event)
        return grew

    def _tell(self, event: Event) -> bool:
        if event.kind in ("resolve", "cancel", "fizzle") and event.id in self._waiting:
            self._waiting.remove(event.id)
        sentence = "" if self._is_obvious(event) else event.describe(self._cards, self._lang, names=self._names)
        if sentence:
            resumed = event.kind == "resolve" or (event.detail == "arrive" and event.origin == "queue")
            if event.kind in _OPENERS or event.detail in ("unused", "recycle") or resumed:
                depth = 0 if event.kind in ("turn", "end") else 1 + min(len(self._waiting), _DEEPEST)
                self.lines.append(Text("  " * depth))
                self._opener = event
            self._add(sentence, self._style(event))
        if event.kind == "queue":
            self._waiting.append(event.id)
        return bool(sentence)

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
        line.append(clean(sentence), style)
