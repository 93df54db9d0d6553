"""All that has happened in a tournament, as one immutable value. Entrants are named by their index in it."""

from collections.abc import Iterator
from typing import Final, Self

from attrs import evolve, field, frozen

SYSTEMS: Final = ("swiss", "round-robin")


@frozen(kw_only=True)
class Entry:
    """An entrant.

    Attributes:
        name: Unlike any other entrant's, in any letter case.
        token: A digest of the secret that they are known by.
        deck: How many copies they play of each card id.
        deck_name: Its title.
        withdrawn: Whether they have dropped out.
    """

    name: str
    token: str
    deck: dict[str, int]
    deck_name: str = ""
    withdrawn: bool = False


@frozen(kw_only=True)
class PlayedGame:
    """A finished game of a match.

    Attributes:
        number: The journal's number for it.
        winner: A seat; None for a draw.
    """

    number: int | None
    winner: int | None


@frozen(kw_only=True)
class Pairing:
    """A match, or a bye.

    Attributes:
        players: Two entrants by seat, or one who has a bye.
        games: Its finished games.
        forfeited: The seats that dropped out before it was decided.
    """

    players: tuple[int, ...]
    games: tuple[PlayedGame, ...] = ()
    forfeited: tuple[int, ...] = ()

    def wins(self, best_of: int) -> tuple[int, ...]:
        """The games won by each seat. Whoever is left alone in a match is given those that it takes to win."""
        if len(self.players) == 1:
            return ()
        won = [sum(game.winner == seat for game in self.games) for seat in (0, 1)]
        if len(self.forfeited) == 1:
            won[1 - self.forfeited[0]] = best_of // 2 + 1
        return tuple(won)

    def is_over(self, best_of: int) -> bool:
        """Whether it is decided: the games that are left couldn't change who wins, or there are none."""
        if len(self.players) == 1 or self.forfeited:
            return True
        (one, other), left = self.wins(best_of), best_of - len(self.games)
        return not left or abs(one - other) > left

    @property
    def first(self) -> int | None:
        """The seat that starts the next game: the loser of the last. None leaves it to chance."""
        winner = self.games[-1].winner if self.games else None
        return None if winner is None else 1 - winner


@frozen(kw_only=True)
class Ledger:
    """A tournament.

    Attributes:
        format: The version of this layout.
        system: One of SYSTEMS.
        size: How many entrants it begins with.
        length: How many rounds it is to have.
        best_of: The most games in a match.
        secret: What the tokens of its seats are derived from, so that they are the same after a restart.
        entries: The entrants. They are shuffled as it begins, and that is the lot which orders those who tie.
        rounds: Each round so far.
        over: Whether it has ended.
    """

    format: int
    system: str
    size: int
    length: int
    best_of: int
    secret: str = field(repr=False)
    entries: tuple[Entry, ...] = ()
    rounds: tuple[tuple[Pairing, ...], ...] = ()
    over: bool = False

    @property
    def state(self) -> str:
        """As in TournamentInfo."""
        return "over" if self.over else "playing" if self.rounds else "entering"

    @property
    def active(self) -> list[int]:
        """The entrants who have not dropped out."""
        return [index for index, entry in enumerate(self.entries) if not entry.withdrawn]

    def pairings(self) -> Iterator[Pairing]:
        """Every match and bye so far."""
        return (pairing for pairings in self.rounds for pairing in pairings)

    def find(self, token_digest: str) -> int | None:
        """The entrant who is known by this token."""
        return next((index for index, entry in enumerate(self.entries) if entry.token == token_digest), None)

    def with_entry(self, entry: Entry) -> Self:
        """With one more entrant, who gets a number after their name if it is taken."""
        taken = {each.name.casefold() for each in self.entries}
        names = (entry.name, *(f"{entry.name} ({number})" for number in range(2, len(taken) + 2)))
        name = next(each for each in names if each.casefold() not in taken)
        return evolve(self, entries=(*self.entries, evolve(entry, name=name)))

    def without(self, *entrants: int | None) -> Self:
        """With these entrants withdrawn. Before the start they leave no trace, and others can take their places."""
        if self.state == "entering":
            return evolve(self, entries=tuple(each for at, each in enumerate(self.entries) if at not in entrants))
        entries = [evolve(each, withdrawn=True) if at in entrants else each for at, each in enumerate(self.entries)]
        return self if self.over else evolve(self, entries=tuple(entries))

    def with_game(self, match: int, game: PlayedGame) -> Self:
        """With one more game of a match of this round. Whoever has dropped out forfeits what is left of it."""
        *earlier, pairings = self.rounds
        pairing = evolve(pairings[match], games=(*pairings[match].games, game))
        if not pairing.is_over(self.best_of):
            gone = [seat for seat, player in enumerate(pairing.players) if self.entries[player].withdrawn]
            pairing = evolve(pairing, forfeited=tuple(gone))
        return evolve(self, rounds=(*earlier, (*pairings[:match], pairing, *pairings[match + 1 :])))
