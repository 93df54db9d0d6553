"""What the two seats saw, put together: all that either knew, or only what both did."""

from collections.abc import Sequence
from typing import Any, Final

from attrs import evolve, fields_dict

from supertrooper.model import Event, View

_IDS: Final = ("id", "new_id")


def _open_id(id: int, seat: int) -> int:
    """Each seat numbers its own hand from -1 down, so seat 0 is given the odd ones and seat 1 the even."""
    return 2 * id + 1 - seat if id < 0 else id


def open_view(views: Sequence[View]) -> View:
    """The spectator's view, which is the last of `views`, with each player's hand and deck list filled in."""
    players = []
    for seat, view in enumerate(views[:-1]):
        own = view.players[seat]
        players.append(evolve(own, hand=tuple(evolve(card, id=_open_id(card.id, seat)) for card in own.hand)))
    return evolve(views[-1], players=tuple(players))


def open_events(first: Sequence[Event], second: Sequence[Event]) -> list[Event]:
    """Each event with all that either seat knew of it. Whatever happens, each of them is told something."""
    return [_merged(*versions) for versions in zip(first, second, strict=True)]


def shared_events(first: Sequence[Event], second: Sequence[Event]) -> list[Event]:
    """Each event with only what both seats knew of it, which is as near to a spectator's as the seats can tell."""
    return [
        Event(**{name: getattr(one, name) for name in fields_dict(Event) if getattr(one, name) == getattr(other, name)})
        for one, other in zip(first, second, strict=True)
    ]


def _merged(first: Event, second: Event) -> Event:
    if first == second:
        return first
    known: dict[str, Any] = {}
    for seat, event in enumerate((first, second)):
        for name in fields_dict(Event):
            if (value := getattr(event, name)) not in (None, ()):
                known[name] = _open_id(value, seat) if name in _IDS else value
    return Event(**known)
