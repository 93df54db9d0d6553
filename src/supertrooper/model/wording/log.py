"""A run of events in words, in which cards of one name are told apart as they were at each moment."""

from bisect import bisect, insort
from collections import defaultdict
from collections.abc import Sequence

from supertrooper.model.event import Event
from supertrooper.model.view import View
from supertrooper.model.wording.events import describe_event
from supertrooper.model.wording.labels import Names, is_duel, numbered, player, title


def describe_events(events: Sequence[Event], view: View, lang: str = "en", names: Names = None) -> list[str]:
    """A sentence, perhaps empty, for each of the events that led up to `view`.

    A card in the battle has the number that options give it, and its player's name where it could be another's.
    """
    battle = _Battle(events, view, lang, names)
    sentences = []
    for event in events:
        sentences.append(describe_event(event, view.cards, lang, names, battle.label))
        battle.follow(event)
    return sentences


class _Battle:
    """Which cards are in the battle, and on whose side, as the events are told."""

    def __init__(self, events: Sequence[Event], view: View, lang: str, names: Names) -> None:
        self._view, self._lang, self._names = view, lang, names
        cards = [(card, side.seat) for side in view.players for card in side.battle]
        taken = {event.id for event in events if event.kind == "control"}
        # Every card that is in the battle at some point, with the side that it starts on.
        self._ever = {card.id: (card.card, card.owner if card.id in taken else seat) for card, seat in cards}
        for event in events:
            if event.kind == "move" and event.origin == "battle" and event.id and event.seat is not None:
                self._ever[event.id] = (event.card or "", event.seat)
        arriving = {event.new_id for event in events if event.kind == "move" and event.destination == "battle"}
        self._now = {id: entry for id, entry in self._ever.items() if id not in arriving}
        self._copies: defaultdict[tuple[str, int], list[int]] = defaultdict(list)  # by card and side, oldest first
        for id in sorted(self._now):
            self._copies[self._now[id]].append(id)

    def follow(self, event: Event) -> None:
        if event.kind == "move" and event.origin == "battle":
            self._leave(event.id or 0)
        elif event.kind == "move" and event.new_id in self._ever:
            self._enter(event.new_id, self._ever[event.new_id])
        elif event.kind == "control" and event.id in self._now and event.seat is not None:
            self._enter(event.id, (event.card or "", event.seat))

    def label(self, id: int | None) -> str | None:
        if id not in self._now:
            return None
        card, seat = self._now[id]
        twins = self._copies[card, seat]
        name = numbered(title(card, self._view.cards, self._lang), bisect(twins, id) if len(twins) > 1 else None)
        if is_duel(self._view) and not self._copies[card, 1 - seat]:
            return name
        return f"{name} ({player(seat, self._names, self._lang)})"

    def _enter(self, id: int, entry: tuple[str, int]) -> None:
        self._leave(id)
        self._now[id] = entry
        insort(self._copies[entry], id)

    def _leave(self, id: int) -> None:
        if id in self._now:
            self._copies[self._now.pop(id)].remove(id)
