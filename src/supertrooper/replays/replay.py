"""A stored game, as programs read it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Self

from attrs import evolve, frozen

from supertrooper.cards import CardPool, Deck
from supertrooper.engine import Game
from supertrooper.errors import InputError
from supertrooper.model import RULES_VERSION, Event, Option, Result, Rules, View
from supertrooper.replays.encoding import decode, encode, finish, steps_in
from supertrooper.replays.errors import ReplayMismatch
from supertrooper.replays.record import Move, Setup
from supertrooper.replays.recording import Recording
from supertrooper.replays.rerun import Rerun, play_steps, verify
from supertrooper.replays.steps import write_steps


@frozen(kw_only=True)
class Frame:
    """One step of a replay.

    Attributes:
        events: What has happened since the frame before.
        view: The table after that. It can't be sampled: `Replay.game_at` gives a game whose views can.
    """

    events: tuple[Event, ...]
    view: View


class Replay:
    """A game that can be shown, verified, saved and played on. Make one with `from_game` or `load_replay`."""

    def __init__(self, recording: Recording) -> None:
        # Only the file's bytes are kept, so that even the longest game takes little memory.
        self._data = finish(encode(recording))
        self._recording = evolve(recording, documents=partial(steps_in, self._data))

    @classmethod
    def from_game(cls, game: Game, *, names: Sequence[str] = ()) -> Self:
        """The replay of `game` so far, whose players have these names. It may have begun as a Scenario."""
        return cls.from_moves(*Setup.from_game(game, names=names))

    @classmethod
    def from_moves(cls, setup: Setup, moves: Sequence[Move]) -> Self:
        """For tables, which keep their games in this form. Raises IllegalChoice if a move doesn't fit."""
        setup = evolve(setup, tokens=("",) * len(setup.decks), password=None)
        result = setup.game(moves).result
        return cls(Recording(setup=setup, result=result, documents=lambda: write_steps(play_steps(setup, moves))))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Reads what `to_bytes` wrote, or raises ReplayError."""
        recording = decode(data)
        for _ in recording.steps(views=True):  # Damage is found now, and not half-way through showing the game.
            pass
        return cls(recording)

    def to_bytes(self) -> bytes:
        """The contents of a replay file."""
        return self._data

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
        """Every option chosen by any seat, less those gone back on. Concessions are in the events."""
        return [option for _, option in self._choices]

    @cached_property
    def _choices(self) -> list[tuple[int, Option]]:
        """Each choice, after the number of moves that had been made once it was."""
        choices = []
        moves = (move for step in self._recording.steps(views=False) for move in step.moves)
        for made, move in enumerate(moves, 1):
            if move.option is not None:
                choices.append((made, move.option))
            elif move.kind == "back":
                del choices[-1:]
        return choices

    @property
    def result(self) -> Result | None:
        """How it ended; None if it didn't."""
        return self._recording.result

    def events(self, seat: int | None = None, *, open: bool = False) -> list[Event]:
        """All that this seat, or a spectator, saw happen; with `open`, all that any player did."""
        return self._recording.events(seat, open)

    def frames(self, seat: int | None = None, *, open: bool = False) -> list[Frame]:
        """The game step by step, seen as in `events`: a frame for the deal, and one for each choice that made any."""
        return list(each_frame(self, seat, open))

    def game_at(self, *, turn: int | None = None, choices: int | None = None) -> Game:
        """A new game that stands where the replay ends, or earlier, to be looked into or played on.

        Raises ReplayMismatch if the engine no longer plays the game that far as it was recorded.

        Args:
            turn: Stop at the first decision of this turn.
            choices: Stop after this many of `choices`.
        """
        if turn is not None and choices is not None:
            raise InputError("give a turn or a number of choices, not both")
        if turn is not None and type(turn) is not int:
            raise InputError(f"a turn is a whole number, not {turn!r}")
        moves = None if choices is None else self._moves_up_to(choices)
        with self._naming_the_rules():
            rerun = Rerun(self._recording.setup)
            game, first_turn = rerun.game, rerun.game.turn
            for step in self._recording.steps(views=False):
                for _ in rerun.follow(step):
                    if rerun.made == moves or (turn is not None and first_turn <= turn <= game.turn):
                        return game
        if turn is not None:
            raise InputError(f"the replay has turns {first_turn} to {game.turn}, and no turn {turn}")
        return game

    def _moves_up_to(self, choices: int) -> int:
        if type(choices) is not int or not 0 <= choices <= len(self._choices):
            raise InputError(f"choices must be a number from 0 to {len(self._choices)}, not {choices!r}")
        return self._choices[choices - 1][0] if choices else 0

    def verify(self) -> None:
        """Plays the game again, and raises ReplayMismatch at the first thing that isn't as recorded."""
        with self._naming_the_rules():
            verify(self._recording.setup, self._recording.steps(views=True), self.result)

    @contextmanager
    def _naming_the_rules(self) -> Iterator[None]:
        try:
            yield
        except ReplayMismatch as mismatch:
            played = self._recording.rules_version
            if played == RULES_VERSION:
                raise
            raise ReplayMismatch(f"{mismatch}. It was played by rules {played}; these are {RULES_VERSION}") from None

    def __eq__(self, other: object) -> bool:
        return self._data == other._data if isinstance(other, Replay) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._data)

    def __repr__(self) -> str:
        return f"<Replay of {' against '.join(map(repr, self.names))}: {self.result or 'unfinished'}>"


def each_frame(replay: Replay, seat: int | None, open: bool) -> Iterator[Frame]:
    """`Replay.frames` one at a time, for a viewer that mustn't hold a long game's all at once."""
    return (Frame(events=tuple(events), view=view) for events, view in replay._recording.frames(seat, open))
