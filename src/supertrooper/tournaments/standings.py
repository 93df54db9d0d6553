"""The standings: match points, and the tie-breaks that order equal ones."""

from collections.abc import Iterable
from statistics import fmean
from typing import Final

from attrs import Factory, define

from supertrooper.protocol.tournament import Match, Standing, TournamentInfo
from supertrooper.tournaments.ledger import Ledger, Pairing

WIN: Final = 3
DRAW: Final = 1
TIEBREAKS: Final = ("opponents", "games", "opponents_games")

_LEAST_SHARE: Final = 1 / 3  # so that meeting somebody who loses once and goes home costs little


@define
class _Record:
    """One entrant's decided matches."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    games: int = 0
    games_won: float = 0  # a draw is half
    opponents: list[_Record] = Factory(list)

    @property
    def points(self) -> int:
        return WIN * (self.wins + self.byes) + DRAW * self.draws

    @property
    def share_of_points(self) -> float:
        return self.points / (WIN * (len(self.opponents) + self.byes) or 1)

    @property
    def share_of_games(self) -> float:
        return self.games_won / (self.games or 1)

    def tiebreaks(self) -> tuple[float, ...]:
        """Rounded, so that the figures that people see are those that decide."""
        figures = (
            _average(each.share_of_points for each in self.opponents),
            self.share_of_games,
            _average(each.share_of_games for each in self.opponents),
        )
        return tuple(round(each, 3) for each in figures)


def _average(shares: Iterable[float]) -> float:
    return fmean([max(share, _LEAST_SHARE) for share in shares] or [0])


def _records(ledger: Ledger) -> list[_Record]:
    records = [_Record() for _ in ledger.entries]
    for pairing in ledger.pairings():
        if len(pairing.players) == 1:
            records[pairing.players[0]].byes += 1
        elif pairing.is_over(ledger.best_of):
            wins, drawn = pairing.wins(ledger.best_of), sum(game.winner is None for game in pairing.games)
            for seat, player in enumerate(pairing.players):
                record, lead = records[player], wins[seat] - wins[1 - seat]
                record.wins += lead > 0
                record.draws += lead == 0
                record.losses += lead < 0
                record.games += sum(wins) + drawn
                record.games_won += wins[seat] + drawn / 2
                record.opponents.append(records[pairing.players[1 - seat]])
    return records


def standings(ledger: Ledger) -> dict[int, Standing]:
    """Each entrant's row, best first. Those who tie on everything share a place."""
    records = _records(ledger)
    scores = [(record.points, record.tiebreaks()) for record in records]
    order = sorted(range(len(records)), key=scores.__getitem__, reverse=True)
    places: dict[object, int] = {}
    return {
        entrant: Standing(
            place=places.setdefault(scores[entrant], place),
            name=ledger.entries[entrant].name,
            points=scores[entrant][0],
            wins=records[entrant].wins,
            draws=records[entrant].draws,
            losses=records[entrant].losses,
            byes=records[entrant].byes,
            tiebreaks=scores[entrant][1],
            withdrawn=ledger.entries[entrant].withdrawn,
        )
        for place, entrant in enumerate(order, 1)
    }


def match_of(ledger: Ledger, pairing: Pairing) -> Match:
    """What anybody may know of a pairing."""
    names = tuple(ledger.entries[player].name for player in pairing.players)
    return Match(players=names, wins=pairing.wins(ledger.best_of), over=pairing.is_over(ledger.best_of))


def info_of(ledger: Ledger) -> TournamentInfo:
    """What anybody may know of a tournament, but for the names of its tables."""
    return TournamentInfo(
        system=ledger.system,
        state=ledger.state,
        entrants=ledger.size,
        rounds=len(ledger.rounds) if ledger.over else ledger.length,
        round=len(ledger.rounds),
        best_of=ledger.best_of,
        tiebreaks=TIEBREAKS,
        standings=tuple(standings(ledger).values()),
        matches=tuple(match_of(ledger, each) for pairings in ledger.rounds[-1:] for each in pairings),
    )
