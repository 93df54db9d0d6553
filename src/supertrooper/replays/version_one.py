"""Version 1 of the file, to today's steps and back.

It has each viewer's events and lists in full, so it grows with the square of a long game. It is still written for
every game that fits it, since every release can read it.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Final

from supertrooper.protocol.codec import Document
from supertrooper.protocol.views import LISTS, apply_splice
from supertrooper.replays.errors import ReplayError
from supertrooper.replays.steps import merge_players

_SEATS: Final = 2
_VIEWERS: Final = range(_SEATS + 1)


def steps_of(file: Document) -> Iterator[Document]:
    """The steps of a file of version 1. Their contents are checked as any steps' are, by whoever reads them."""
    try:
        moves, logs, frames, added = file["moves"], file["events"], file["frames"], file["card_views"]
        if not all(type(each) is list for each in (moves, frames, *logs)):
            raise TypeError
        if len(logs) != len(_VIEWERS) or len({len(log) for log in logs}) != 1:
            raise ReplayError(f"the replay is damaged: it must have as many events for each of {len(_VIEWERS)} viewers")
        made = seen = 0
        for number, frame in enumerate(frames):
            [events] = set(frame["events"])
            if not (made + bool(number) <= frame["moves"] <= len(moves) and seen <= events <= len(logs[0])):
                raise ReplayError("the replay is damaged: its frames don't follow its moves and events")
            step = _step(moves[made : frame["moves"]], [log[seen:events] for log in logs])
            yield step | {"card_views": added, "frame": {"own": frame["views"]}}
            made, seen, added = frame["moves"], events, []
        if made < len(moves) or seen < len(logs[0]):
            yield _step(moves[made:], [log[seen:] for log in logs])
    except ReplayError:
        raise
    except KeyError, TypeError, ValueError:
        raise ReplayError("the replay is damaged: its moves, events or frames are missing or misshapen") from None


def _step(moves: list[Any], logs: Sequence[list[Any]]) -> Document:
    *seats, public = logs
    private = [
        {"seat": seat, "at": at, "event": event}
        for seat, own in enumerate(seats)
        for at, event in enumerate(own)
        if event != public[at]
    ]
    return {"moves": moves, "events": public, "private": private}


class Columns:
    """Gathers the steps of a two-seat game into the fields of version 1.

    Attributes:
        fields: Those of a VersionOneGame.
        entries: How many events, cards and Queue items the fields list, which tells how large they are.
    """

    def __init__(self) -> None:
        self.fields: Document = {"moves": [], "events": [[] for _ in _VIEWERS], "card_views": [], "frames": []}
        self.entries = 0
        self._lists: dict[tuple[int, int | None, str], list[Any]] = {}  # by viewer, player and field

    def add(self, step: Document) -> None:
        """Takes the next step."""
        fields, logs = self.fields, self.fields["events"]
        fields["moves"] += step.get("moves", ())
        fields["card_views"] += step.get("card_views", ())
        start = len(logs[0])
        for log in logs:
            log += step.get("events", ())
        for each in step.get("private", ()):
            logs[each["seat"]][start + each["at"]] = each["event"]
        self.entries += (
            len(logs) * (len(logs[0]) - start) + len(step.get("moves", ())) + len(step.get("card_views", ()))
        )
        if (frame := step.get("frame")) is not None:
            common, own = frame.get("common") or {}, frame.get("own") or [{}] * len(logs)
            views = [self._view(viewer, common, own[viewer]) for viewer in _VIEWERS]
            fields["frames"].append(
                {"moves": len(fields["moves"]), "events": [len(logs[0])] * len(logs), "views": views}
            )
            self.entries += len(views)

    def _view(self, viewer: int, common: Document, own: Document) -> Document:
        changes: Document = {}
        if view := (common.get("view") or {}) | (own.get("view") or {}):
            changes["view"] = self._whole(view, viewer, None)
        if players := merge_players(common.get("players", ()), own.get("players", ())):
            changes["players"] = [each and self._whole(each, viewer, seat) for seat, each in enumerate(players)]
        return changes

    def _whole(self, changes: Mapping[str, Any], viewer: int, seat: int | None) -> Mapping[str, Any]:
        """The changes with a whole list in place of each splice."""
        for name in ("queue",) if seat is None else LISTS[1:]:
            if (value := changes.get(name)) is not None:
                if type(value) is dict:
                    value = apply_splice(self._lists.get((viewer, seat, name), []), value, list)
                    changes = {**changes, name: value}
                self._lists[viewer, seat, name] = value
                self.entries += len(value) if name in ("queue", "deck_known") else len(value) // 20
        return changes
