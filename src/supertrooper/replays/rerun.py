"""The only part of replays that runs the engine: to see what a game's moves do, or to check that against a record."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from attrs import evolve, fields, has

from supertrooper.errors import InputError
from supertrooper.model import Event, Result, View
from supertrooper.replays.combined_views import shared_events
from supertrooper.replays.errors import ReplayMismatch
from supertrooper.replays.record import Move, Setup
from supertrooper.replays.steps import NO_WORK, Step


class Rerun:
    """A game that is played again. Whatever the engine refuses, or does otherwise, raises ReplayMismatch.

    Attributes:
        game: The game so far.
        made: How many moves have been made.
        seen: How many events there have been.
    """

    def __init__(self, setup: Setup) -> None:
        try:
            self.game = setup.game()
        except InputError as error:
            raise ReplayMismatch(f"at the deal: {error}") from None
        self.made = self.seen = 0
        self._seats = range(len(setup.decks))
        self._last: Move | None = None
        self._dealt = False
        self._no_events: Sequence[Sequence[Event]] = [()] * (len(self._seats) + 1)

    def make(self, move: Move | None) -> Step:
        """Makes a move, and gives it with its events. None, for no move, gives those of the deal."""
        game, self._dealt = self.game, True
        if move is not None:
            self.made, self._last = self.made + 1, move
            try:
                move.apply(game)
            except InputError as error:
                raise self._mismatch(f"the engine refuses it: {error}") from None
        events = self._no_events
        if public := game.events(None, self.seen):
            events = [*[game.events(seat, self.seen) for seat in self._seats], public]
            self.seen += len(public)
        return Step(() if move is None else (move,), events)

    def follow(self, recorded: Step) -> Iterator[Step]:
        """Makes a recorded step's moves one by one, for as long as they make its events."""
        moves = recorded.moves if self._dealt and recorded.moves else (None, *recorded.moves)
        start = 0
        for count, move in enumerate(moves, 1):
            step = self.make(move)
            end = start + len(step.events[0])
            for viewer, log in enumerate(recorded.events):
                ours, theirs = step.events[viewer], log[start : end if count < len(moves) else None]
                if (ours or theirs) and list(ours) != list(theirs):
                    raise self._mismatch(f"for {self._viewer(viewer)} {_event_difference(ours, theirs)}")
            start = end
            yield step

    def with_views(self, step: Step) -> Step:
        """The step just made, with everybody's views if it is the deal or anything happened."""
        if step.moves and not step.events[0]:
            return step
        return Step(step.moves, step.events, [self.game.view(viewer) for viewer in (*self._seats, None)])

    def check_views(self, recorded: Sequence[View]) -> None:
        """Compares everybody's views with these."""
        for index, (viewer, theirs) in enumerate(zip((*self._seats, None), recorded, strict=True)):
            if (ours := evolve(self.game.view(viewer), work=NO_WORK)) != theirs:
                raise self._mismatch(f"for {self._viewer(index)} {_view_difference(ours, theirs)}")

    def _viewer(self, index: int) -> str:
        return f"seat {index}" if index in self._seats else "spectators"

    def _mismatch(self, what: str) -> ReplayMismatch:
        if (move := self._last) is None:
            return ReplayMismatch(f"at the deal: {what}")
        place = f"turn {self.game.turn}, seat {move.seat}, {move.option or move.kind}"
        return ReplayMismatch(f"at move {self.made} ({place}): {what}")


def play_steps(setup: Setup, moves: Iterable[Move]) -> Iterator[Step]:
    """The deal and each move, with all that everybody sees."""
    rerun = Rerun(setup)
    return (rerun.with_views(rerun.make(move)) for move in chain([None], moves))


def add_views(setup: Setup, logged: Iterable[Step]) -> Iterator[Step]:
    """Completes steps that have only the moves and the seats' events.

    If the rules have changed since, the views stop where the engine parts from the record. The events go on.
    """
    rerun: Rerun | None = None
    with suppress(ReplayMismatch):
        rerun = Rerun(setup)
    for recorded in logged:
        moves = events = 0
        if rerun is not None:
            with suppress(ReplayMismatch):
                for step in rerun.follow(recorded):
                    moves, events = moves + len(step.moves), events + len(step.events[0])
                    yield rerun.with_views(step)
                continue
            rerun = None
        logs = [log[events:] for log in recorded.events]
        yield Step(recorded.moves[moves:], [*logs, shared_events(logs)])


def verify(setup: Setup, steps: Iterable[Step], result: Result | None) -> None:
    """Raises ReplayMismatch unless the moves make exactly the recorded events, views and result."""
    rerun, shown = Rerun(setup), None
    for recorded in steps:
        for _ in rerun.follow(recorded):
            pass
        if recorded.views is not None:
            rerun.check_views(recorded.views)
            shown = rerun.seen
    if shown != rerun.seen:
        raise ReplayMismatch("at the end: the record's frames don't fall where its events do")
    if rerun.game.result != result:
        raise ReplayMismatch(f"at the end: the record has {result!r}, and the engine {rerun.game.result!r}")


def _event_difference(ours: Sequence[Event], theirs: Sequence[Event]) -> str:
    at = next(n for n in range(len(ours) + 1) if list(ours[n : n + 1]) != list(theirs[n : n + 1]))
    mine, recorded = (repr(events[at]) if at < len(events) else "no more events" for events in (ours, theirs))
    return f"the record has {recorded}, and the engine {mine}"


def _view_difference(ours: Any, theirs: Any, path: str = "") -> str:
    """The smallest part in which two unequal views differ."""
    parts: list[tuple[str, object, object]] = []
    if isinstance(ours, tuple) and len(ours) == len(theirs):
        parts = [(f"[{at}]", *pair) for at, pair in enumerate(zip(ours, theirs, strict=True))]
    elif has(type(ours)) and type(ours) is type(theirs):
        names = [each.name for each in fields(type(ours)) if each.eq]
        parts = [(f".{name}", getattr(ours, name), getattr(theirs, name)) for name in names]
    for step, mine, recorded in parts:
        if mine != recorded:
            return _view_difference(mine, recorded, path + step)
    return f"the record has {path.lstrip('.')} = {theirs!r}, and the engine {ours!r}"
