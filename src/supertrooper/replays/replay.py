"""A stored game, as programs read it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from attrs import frozen

from supertrooper.cards import CardPool, Deck
from supertrooper.engine import Game
from supertrooper.errors import InputError
from supertrooper.model import RULES_VERSION, Event, Option, Result, Rules, View
from supertrooper.replays.combined_views import open_events, open_view
from supertrooper.replays.encoding import decode, encode
from supertrooper.replays.errors import ReplayMismatch
from supertrooper.replays.record import Move, Setup
from supertrooper.replays.recording import SEATS, VIEWERS, Recording, record, verify


@frozen(kw_only=True)
class Frame:
    """One step of a replay.

    Attributes:
        events: What has happened since the frame before.
        view: The table after that. It has no `work`, so it can't be sampled.
    """

    events: tuple[Event, ...]
    view: View


@frozen(repr=False)
class Replay:
    """A game that can be shown, verified and saved. Make one with `from_game` or `load_replay`."""

    _recording: Recording

    @classmethod
    def from_game(cls, game: Game, *, names: Sequence[str] = ()) -> Self:
        """The replay of `game` so far, whose players have these names."""
        if isinstance(names, str) or len(names) not in (0, len(SEATS)) or not all(type(each) is str for each in names):
            raise InputError(f"names must be {len(SEATS)} strings, not {names!r}")
        setup = Setup(
            table="",
            names=tuple(names) or tuple(f"Player {seat + 1}" for seat in SEATS),
            decks=tuple(game.decks),
            cards=game.cards,
            rules=game.rules,
            seed=game.seed,
            first=game.first,
        )
        return cls.from_moves(setup, _retrace(game, setup))

    @classmethod
    def from_moves(cls, setup: Setup, moves: Sequence[Move]) -> Self:
        """For tables, which keep their games in this form."""
        return cls(record(setup, moves))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Reads what `to_bytes` wrote, or raises ReplayError."""
        return cls(decode(data))

    def to_bytes(self) -> bytes:
        """The contents of a replay file."""
        return encode(self._recording)

    @property
    def table(self) -> str:
        """The name of the table that it was played at, if any."""
        return self._recording.setup.table

    @property
    def names(self) -> tuple[str, ...]:
        """The players, by seat."""
        return self._recording.setup.names

    @property
    def decks(self) -> tuple[Deck, ...]:
        """Their decks."""
        return self._recording.setup.decks

    @property
    def cards(self) -> CardPool:
        """The cards, as they were when it was played."""
        return self._recording.setup.cards

    @property
    def rules(self) -> Rules:
        """The table's rules."""
        return self._recording.setup.rules

    @property
    def seed(self) -> int:
        """The game's seed."""
        return self._recording.setup.seed

    @property
    def first(self) -> int | None:
        """The seat that was told to start; None if the seed picked it."""
        return self._recording.setup.first

    @property
    def choices(self) -> list[Option]:
        """Every option chosen by either seat, less those gone back on. A concession is in `result`."""
        choices = []
        for move in self._recording.moves:
            if move.option is not None:
                choices.append(move.option)
            elif move.kind == "back":
                del choices[-1:]
        return choices

    @property
    def result(self) -> Result | None:
        """How it ended; None if it didn't."""
        return self._recording.result

    def events(self, seat: int | None = None, *, open: bool = False) -> list[Event]:
        """All that this seat, or a spectator, saw happen; with `open`, all that either player did."""
        logs, index = self._recording.logs, _viewer(seat, open)
        return open_events(logs[0], logs[1]) if open else list(logs[index])

    def frames(self, seat: int | None = None, *, open: bool = False) -> list[Frame]:
        """The game step by step, seen as in `events`: a frame for the deal, and one for each choice that made any."""
        events, index = self.events(seat, open=open), _viewer(seat, open)
        frames, start = [], 0
        for moment in self._recording.moments:
            view = open_view(moment.views) if open else moment.views[index]
            frames.append(Frame(events=tuple(events[start : moment.events[index]]), view=view))
            start = moment.events[index]
        return frames

    def verify(self) -> None:
        """Plays the game again, and raises ReplayMismatch at the first thing that isn't as recorded."""
        try:
            verify(self._recording)
        except ReplayMismatch as mismatch:
            played = self._recording.rules_version
            if played == RULES_VERSION:
                raise
            raise ReplayMismatch(f"{mismatch}. It was played by rules {played}; these are {RULES_VERSION}") from None

    def __repr__(self) -> str:
        return f"<Replay of {' against '.join(map(repr, self.names))}: {self.result or 'unfinished'}>"


def _viewer(seat: int | None, open: bool) -> int:
    if seat not in VIEWERS:
        raise InputError(f"a seat is 0, 1 or None, not {seat!r}")
    if open and seat is not None:
        raise InputError("give a seat or open=True, not both")
    return 0 if open else VIEWERS.index(seat)


def _retrace(original: Game, setup: Setup) -> list[Move]:
    """The moves that lead from the deal to where `original` stands."""
    moves: list[Move] = []

    def make(move: Move) -> None:
        move.apply(game)
        moves.append(move)

    def pass_where_it_was_not_asked() -> None:
        while original.auto_pass and (asked := game.decision) and asked.kind == "priority" and len(asked.options) == 1:
            make(Move(asked.seat, "choose", asked.options[0]))

    with suppress(InputError):
        game = setup.game()
        pass_where_it_was_not_asked()
        for option in original.choices:
            make(Move(game.decision.seat if game.decision else 0, "choose", option))
            pass_where_it_was_not_asked()
        if game.result is None and original.result is not None and original.result.winner is not None:
            make(Move(1 - original.result.winner, "concede", reason=original.result.reason))
        if all(game.events(seat) == original.events(seat) for seat in SEATS):
            return moves
    raise InputError("this game can't be played again from its seed: it was sampled, set up, or changed its auto_pass")
