"""All that it takes to play a game again: how it was set up, and each move."""

from collections.abc import Iterable
from typing import NamedTuple

from attrs import field, frozen

from supertrooper.cards import CardPool, Deck
from supertrooper.engine import Game
from supertrooper.model import IllegalChoice, Option, Rules
from supertrooper.protocol.parts import Clock


class Move(NamedTuple):
    """One call on a game. A tuple, since a server makes thousands a second.

    Attributes:
        seat: Who made it.
        kind: "choose", "back" or "concede".
        option: What was chosen.
        reason: Why the seat conceded.
        clock: The seconds that the seat had left after it, if the clock has a total.
    """

    seat: int
    kind: str
    option: Option | None = None
    reason: str | None = None
    clock: float | None = None

    def apply(self, game: Game) -> None:
        """Makes the move, or raises IllegalChoice."""
        if self.kind == "concede":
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
        clock: The time limits.
        tokens: By seat, a digest of the token that holds it; empty for a bot.
        bots: By seat, the hosted bot as the host named it, or None.
        password: A salted digest of the table's password.
    """

    table: str
    names: tuple[str, ...]
    decks: tuple[Deck, ...]
    cards: CardPool
    rules: Rules
    seed: int
    first: int | None = None
    clock: Clock = field(default=Clock())
    tokens: tuple[str, ...] = ("", "")
    bots: tuple[str | None, ...] = (None, None)
    password: str | None = None

    def game(self, moves: Iterable[Move] = ()) -> Game:
        """The game after these moves. Raises IllegalChoice at the first that doesn't fit."""
        game = Game(self.decks, seed=self.seed, rules=self.rules, first=self.first, cards=self.cards)
        for move in moves:
            move.apply(game)
        return game


@frozen(kw_only=True)
class SavedGame:
    """A game as a journal has it.

    Attributes:
        number: The journal's number for it.
        setup: How it began.
        moves: Every move that was recorded.
    """

    number: int
    setup: Setup
    moves: tuple[Move, ...]
