"""What the wire says of a tournament."""

from attrs import frozen


@frozen(kw_only=True)
class Standing:
    """One row of a tournament's standings.

    Attributes:
        place: From 1; entrants who tie on everything share one.
        name: The entrant.
        points: Their match points.
        wins: The matches that they have won.
        draws: Those drawn.
        losses: Those lost.
        byes: The rounds in which they had no opponent.
        tiebreaks: Their figure for each of the tournament's `tiebreaks`.
        withdrawn: Whether they have dropped out.
    """

    place: int
    name: str
    points: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    tiebreaks: tuple[float, ...] = ()
    withdrawn: bool = False


@frozen(kw_only=True)
class Match:
    """One pairing of a round.

    Attributes:
        players: Two entrants, or one who has a bye.
        wins: The games that each has won.
        table: Where its current game can be watched.
        over: Whether it is decided.
    """

    players: tuple[str, ...]
    wins: tuple[int, ...] = ()
    table: str | None = None
    over: bool = False


@frozen(kw_only=True)
class Entrant:
    """What only one entrant is told.

    Attributes:
        name: Their name in the standings, which differs from that in `hello` if another entrant had it first.
        withdrawn: Whether they have dropped out.
        table: The table at which they are to play now.
        token: The token of their seat there, for `rejoin`.
    """

    name: str
    withdrawn: bool = False
    table: str | None = None
    token: str | None = None


@frozen(kw_only=True)
class TournamentInfo:
    """How a tournament stands.

    Attributes:
        system: "swiss" or "round-robin".
        state: "entering", "playing" or "over".
        entrants: How many it begins with.
        rounds: How many rounds it has.
        round: The current one, from 1; 0 until it begins.
        best_of: The most games in a match.
        tiebreaks: The names of what decides between equal points, in order.
        standings: Every entrant, best first.
        matches: Those of the current round.
        you: The entrant whose token was given.
    """

    system: str
    state: str
    entrants: int
    rounds: int
    round: int = 0
    best_of: int = 1
    tiebreaks: tuple[str, ...] = ()
    standings: tuple[Standing, ...] = ()
    matches: tuple[Match, ...] = ()
    you: Entrant | None = None
