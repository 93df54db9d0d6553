"""What the seats saw, put together: all that any of them knew, or only what all did."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Final

from attrs import evolve, fields_dict

from supertrooper.model import CardView, Event, PlayerView, View

_IDS: Final = ("id", "new_id")
_FIELDS: Final = tuple(fields_dict(Event))


def _open_id(id: int, seat: int, seats: int) -> int:
    """Each seat numbers its own hand from -1 down, so the open numbers are dealt round the seats in turn."""
    return seats * (id + 1) - 1 - seat if id < 0 else id


@lru_cache(maxsize=16_384)
def _open_card(id: int, card: str, owner: int) -> CardView:
    return CardView(id=id, card=card, owner=owner)


def open_view(views: Sequence[View], before: Sequence[View] = (), opened: View | None = None) -> View:
    """The spectator's view, which is the last of `views`, with each player's hand and deck list filled in.

    What is the same as in the views `before` is shared with `opened`, which was made of those.
    """
    seats = len(views) - 1
    players: list[PlayerView] = []
    for seat in range(seats):
        own = views[seat].players[seat]
        if opened is not None and own is before[seat].players[seat]:
            players.append(opened.players[seat])
        elif opened is not None and own.hand is before[seat].players[seat].hand:
            players.append(evolve(own, hand=opened.players[seat].hand))
        else:
            hand = tuple([_open_card(_open_id(each.id, seat, seats), each.card, each.owner) for each in own.hand])
            players.append(evolve(own, hand=hand))
    return evolve(views[-1], players=tuple(players))


def open_events(logs: Sequence[Sequence[Event]]) -> list[Event]:
    """Each event with all that any seat knew of it. Whatever happens, each of them is told something."""
    return [_merged(versions) for versions in zip(*logs, strict=True)]


def shared_events(logs: Sequence[Sequence[Event]]) -> list[Event]:
    """Each event with only what all seats knew of it, which is as near to a spectator's as the seats can tell."""
    return [
        Event(**{name: getattr(one, name) for name in _FIELDS if _agree(name, one, others)})
        for one, *others in zip(*logs, strict=True)
    ]


def _agree(name: str, one: Event, others: Sequence[Event]) -> bool:
    return all(getattr(other, name) == getattr(one, name) for other in others)


def _merged(versions: tuple[Event, ...]) -> Event:
    if versions.count(versions[0]) == len(versions):
        return versions[0]
    known: dict[str, Any] = {}
    for seat, event in enumerate(versions):
        for name in _FIELDS:
            if (value := getattr(event, name)) not in (None, ()):
                known[name] = _open_id(value, seat, len(versions)) if name in _IDS else value
    return Event(**known)
