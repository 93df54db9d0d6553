"""All that it takes to play a game again: how it was set up, and each move."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from attrs import Factory, field, frozen

from supertrooper.cards import CardPool, Deck
from supertrooper.engine import Game
from supertrooper.errors import InputError
from supertrooper.model import IllegalChoice, Option, Position, Rules
from supertrooper.protocol.parts import Clock


class Move(NamedTuple):
    """One call on a game. A tuple, since a server makes thousands a second.

    Attributes:
        seat: Who made it. In an adjudication it is the winner, or None for a draw.
        kind: "choose", "back", "concede" or "adjudicate".
        option: What was chosen.
        reason: Why the seat conceded, or the game was adjudicated.
        clock: The seconds that the seat had left after it, if the clock has a total.
    """

    seat: int | None
    kind: str
    option: Option | None = None
    reason: str | None = None
    clock: float | None = None

    def apply(self, game: Game) -> None:
        """Makes the move, or raises IllegalChoice."""
        if self.kind == "adjudicate":
            game.adjudicate(self.seat, self.reason or "adjudication")
        elif self.kind == "concede" and self.seat is not None:
            game.concede(self.seat, self.reason or "concession")
        elif game.decision is None or game.decision.seat != self.seat:
            raise IllegalChoice(f"the game is not waiting for seat {self.seat}")
        elif self.option is None:
            game.back()
        else:
            game.choose(self.option)


@frozen(kw_only=True)
class Setup:
    """How a game at a table began.

    Attributes:
        table: The table's name.
        names: The players, by seat.
        decks: Their decks.
        cards: The table's pool.
        rules: Its rules.
        seed: The game's seed, of up to 128 bits.
        first: The seat that was told to start; None if the seed picked it.
        position: Where the cards stood, if they were set up and not dealt.
        clock: The time limits.
        tokens: By seat, a digest of the token that holds it; empty for a bot.
        bots: By seat, the hosted bot as the host named it, or None.
        password: A salted digest of the table's password.
        reserved: Whether the host opened the table for these players.
    """

    table: str
    names: tuple[str, ...]
    decks: tuple[Deck, ...]
    cards: CardPool
    rules: Rules
    seed: int
    first: int | None = None
    position: Position | None = None
    clock: Clock = field(default=Clock())
    tokens: tuple[str, ...] = Factory(lambda self: ("",) * len(self.decks), takes_self=True)
    bots: tuple[str | None, ...] = Factory(lambda self: (None,) * len(self.decks), takes_self=True)
    password: str | None = None
    reserved: bool = False

    @classmethod
    def from_game(cls, game: Game, *, table: str = "", names: Sequence[str] = ()) -> tuple[Self, list[Move]]:
        """How a game began, and the moves that lead to where it stands. Raises InputError for a sampled one."""
        if not isinstance(game, Game):
            raise InputError(f"a game must be a Game, such as replay.game_at() gives, not a {type(game).__name__}")
        seats = len(game.decks)
        if isinstance(names, str) or len(names) not in (0, seats) or not all(type(each) is str for each in names):
            raise InputError(f"names must be {seats} strings, not {names!r}")
        moves = [Move(*each) for each in game.moves]
        setup = cls(
            table=table,
            names=tuple(names) or tuple(f"Player {seat + 1}" for seat in range(seats)),
            decks=game.decks,
            cards=game.cards,
            rules=game.rules,
            seed=game.seed,
            first=game.first if game.position is None else None,
            position=game.position,
        )
        return setup, moves

    def game(self, moves: Iterable[Move] = ()) -> Game:
        """The game after these moves. Raises IllegalChoice at the first that doesn't fit."""
        if self.position is None:
            game = Game(self.decks, seed=self.seed, rules=self.rules, first=self.first, cards=self.cards)
        else:
            game = Game.from_position(self.position, cards=self.cards, rules=self.rules, seed=self.seed)
        for move in moves:
            move.apply(game)
        return game


def before_last_move(moves: Sequence[Move], seat: int) -> int | None:
    """How many moves were made before the first step of a seat's last finished choice; None if it has made none.

    Passes don't count, since tables and clients make them unasked.
    """
    for at in reversed(range(len(moves))):
        option = moves[at].option
        if moves[at].seat == seat and option is not None and option.commits and option.kind != "pass":
            while at and moves[at - 1].seat == seat and _is_step(moves[at - 1]):
                at -= 1
            return at
    return None


def _is_step(move: Move) -> bool:
    return move.kind == "back" or (move.option is not None and not move.option.commits)
