"""What is kept of a game, and the only part of replays that runs the engine: to make a recording, or to check one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Final, NamedTuple

from attrs import evolve, fields, frozen

from supertrooper.engine import Game
from supertrooper.errors import InputError
from supertrooper.model import RULES_VERSION, Event, Result, View, Work
from supertrooper.replays.combined_views import shared_events
from supertrooper.replays.errors import ReplayMismatch
from supertrooper.replays.record import Move, Setup

SEATS: Final = (0, 1)
VIEWERS: Final = (*SEATS, None)

NO_WORK: Final = Work(version=0)
"""The engine's notes may change in any release, so stored views go without them."""

Logs = Sequence[Sequence[Event]]
"""Events by viewer, in the order of VIEWERS. The spectator's may be missing."""


class Moment(NamedTuple):
    """The table at one moment.

    Attributes:
        moves: How many moves had been made.
        events: How many events each viewer had seen.
        views: What each viewer saw.
    """

    moves: int
    events: tuple[int, ...]
    views: tuple[View, ...]


@frozen(kw_only=True)
class Recording:
    """A game, both as the engine needs it and as people saw it.

    Attributes:
        setup: How it began, less the table's secrets.
        moves: Every move.
        logs: Every event, for each viewer.
        moments: One of the deal, and one after each move that made an event.
        result: How it ended, if it did.
        rules_version: The version of the rules that played it.
    """

    setup: Setup
    moves: tuple[Move, ...]
    logs: tuple[tuple[Event, ...], ...]
    moments: tuple[Moment, ...]
    result: Result | None
    rules_version: int = RULES_VERSION


def record(setup: Setup, moves: Sequence[Move]) -> Recording:
    """Plays the moves and keeps what everybody sees. Raises ReplayMismatch if one can't be made."""
    moments: list[Moment] = []
    for done, game in _play(setup, moves):
        _note_moment(game, done, moments)
    logs = tuple(tuple(game.events(viewer)) for viewer in VIEWERS)
    return Recording(
        setup=_without_secrets(setup), moves=_untimed(moves), logs=logs, moments=tuple(moments), result=game.result
    )


def add_views(setup: Setup, moves: Sequence[Move], logs: Logs, result: Result | None, rules_version: int) -> Recording:
    """Adds the views to a game of which only the moves and the seats' events were kept.

    If the rules have changed since, the views stop where the engine parts from the record. The events go on.
    """
    moments: list[Moment] = []
    public: list[Event] = []
    with suppress(ReplayMismatch):
        for done, game in _follow(setup, moves, logs):
            _note_moment(game, done, moments)
            public += game.events(None, len(public))
    public += shared_events(*(log[len(public) :] for log in logs))
    return Recording(
        setup=_without_secrets(setup),
        moves=_untimed(moves),
        logs=(*map(tuple, logs), tuple(public)),
        moments=tuple(moments),
        result=result,
        rules_version=rules_version,
    )


def check_moves(setup: Setup, moves: Sequence[Move], logs: Logs) -> None:
    """Raises ReplayMismatch unless the moves make exactly these events."""
    for _ in _follow(setup, moves, logs):
        pass


def verify(recording: Recording) -> None:
    """Raises ReplayMismatch unless the moves make exactly the recorded events, views and result."""
    moves, recorded = recording.moves, {moment.moves: moment for moment in recording.moments}
    moments: list[Moment] = []
    for done, game in _follow(recording.setup, moves, recording.logs):
        _note_moment(game, done, moments)
        ours, theirs = moments[-1] if moments[-1].moves == done else None, recorded.get(done)
        if ours != theirs:
            raise ReplayMismatch(f"{_place(moves, done, game)}: {_moment_difference(ours, theirs)}")
        if done == len(moves) and game.result != recording.result:
            raise ReplayMismatch(f"at the end: the record has {recording.result!r}, and the engine {game.result!r}")


def _play(setup: Setup, moves: Sequence[Move]) -> Iterator[tuple[int, Game]]:
    """The one game, after the deal and after each move, with the number of moves made."""
    try:
        game = setup.game()
    except InputError as error:
        raise ReplayMismatch(f"at the deal: {error}") from None
    yield 0, game
    for done, move in enumerate(moves, 1):
        try:
            move.apply(game)
        except InputError as error:
            raise ReplayMismatch(f"{_place(moves, done, game)}: the engine refuses it: {error}") from None
        yield done, game


def _follow(setup: Setup, moves: Sequence[Move], logs: Logs) -> Iterator[tuple[int, Game]]:
    """Like `_play`, for as long as the events are those of `logs`."""
    seen = [0] * len(logs)
    for done, game in _play(setup, moves):
        for index, log in enumerate(logs):
            ours = game.events(VIEWERS[index], seen[index])
            theirs = log[seen[index] : None if done == len(moves) else seen[index] + len(ours)]
            if ours != list(theirs):
                at = next(n for n in range(len(ours) + 1) if ours[n : n + 1] != list(theirs[n : n + 1]))
                raise ReplayMismatch(
                    f"{_place(moves, done, game)}: for {_viewer(index)} the record has "
                    f"{_event(theirs, at)}, and the engine {_event(ours, at)}"
                )
            seen[index] += len(ours)
        yield done, game


def _note_moment(game: Game, done: int, moments: list[Moment]) -> None:
    """Adds a moment if anybody has seen anything happen since the last."""
    before = moments[-1].events if moments else (0,) * len(VIEWERS)
    after = tuple(count + len(game.events(viewer, count)) for viewer, count in zip(VIEWERS, before, strict=True))
    if not moments or after != before:
        moments.append(Moment(done, after, tuple(evolve(game.view(viewer), work=NO_WORK) for viewer in VIEWERS)))


def _without_secrets(setup: Setup) -> Setup:
    return Setup(
        table=setup.table,
        names=setup.names,
        decks=setup.decks,
        cards=setup.cards,
        rules=setup.rules,
        seed=setup.seed,
        first=setup.first,
    )


def _untimed(moves: Sequence[Move]) -> tuple[Move, ...]:
    return tuple(move._replace(clock=None) for move in moves)


def _place(moves: Sequence[Move], done: int, game: Game) -> str:
    if not done:
        return "at the deal"
    move = moves[done - 1]
    return f"at move {done} (turn {game.turn}, seat {move.seat}, {move.option or move.kind})"


def _viewer(index: int) -> str:
    return "spectators" if VIEWERS[index] is None else f"seat {index}"


def _event(events: Sequence[Event], at: int) -> str:
    return repr(events[at]) if at < len(events) else "no more events"


def _moment_difference(ours: Moment | None, theirs: Moment | None) -> str:
    if ours is None or theirs is None or ours.events != theirs.events:
        return "the record's frames don't fall where its events do"
    index = next(n for n in range(len(VIEWERS)) if ours.views[n] != theirs.views[n])
    mine, recorded = _parts(ours.views[index]), _parts(theirs.views[index])
    name = next(name for name in mine if mine[name] != recorded[name])
    return f"for {_viewer(index)} the record has {name} = {recorded[name]!r}, and the engine {mine[name]!r}"


def _parts(view: View) -> dict[str, object]:
    parts = {each.name: getattr(view, each.name) for each in fields(View) if each.eq and each.name != "players"}
    for seat, player in enumerate(view.players):
        parts |= {f"players[{seat}].{each.name}": getattr(player, each.name) for each in fields(type(player))}
    return parts
