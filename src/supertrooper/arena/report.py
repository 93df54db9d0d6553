"""A run's games, summed up."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean

from attrs import field, frozen

from supertrooper.arena.plan import Plan
from supertrooper.arena.records import GameRecord
from supertrooper.arena.statistics import interval, ratings
from supertrooper.cards import Deck
from supertrooper.harmless import as_cell

_Seated = tuple[GameRecord, int]
"""A game, and the seat from which it is looked at."""

_Scored = tuple[GameRecord, float]


@frozen(kw_only=True)
class Standing:
    """How one entrant did against all the others.

    Attributes:
        bot: The bot's name.
        deck: In deck against deck, or if it has a deck of its own, the deck's name.
        games: How many it played.
        wins: How many it won.
        draws: How many it drew.
        losses: How many it lost, forfeits included.
        forfeits: How many it lost by failing.
        score: From 0 to 1, a draw being a shared win. A half if it has played no game.
        interval: The low and high ends of the score's 95% interval.
        rating: On the Elo scale. The entrants average 1500.
        decisions: How many decisions with two or more options it answered.
        seconds_per_decision: Its mean time over those. Not compared.
    """

    bot: str
    deck: str | None = None
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    score: float
    interval: tuple[float, float]
    rating: float
    decisions: int
    seconds_per_decision: float = field(eq=False)


@frozen(kw_only=True)
class Matchup:
    """How one entrant did against one other.

    Attributes:
        entrant: An index into the standings.
        opponent: Another.
        games: How many games they played.
        score: The entrant's score in those; at larger tables, for being placed above the other.
        interval: Its 95% interval.
    """

    entrant: int
    opponent: int
    games: int
    score: float
    interval: tuple[float, float]


@frozen(kw_only=True)
class CardStats:
    """How one card did in one deck. Games in which a bot failed are left out; a score over no games is None.

    Attributes:
        deck: The deck's name.
        card: The card's id.
        copies: How many the deck holds.
        games: The deck's games.
        dealt: Those in which a copy was in the opening hand.
        drawn: Those in which a copy reached the hand at any time.
        played: Those in which a copy was played.
        plays: How many times one was played in all.
        score_dealt: The deck's score when it was dealt.
        score_not_dealt: The deck's score when it wasn't. Only chance decides that, so the difference is the card's.
        score_drawn: The deck's score when it was drawn.
        score_not_drawn: The deck's score when it wasn't, which is mostly in short games.
        score_played: The deck's score when it was played.
    """

    deck: str
    card: str
    copies: int
    games: int
    dealt: int
    drawn: int
    played: int
    plays: int
    score_dealt: float | None
    score_not_dealt: float | None
    score_drawn: float | None
    score_not_drawn: float | None
    score_played: float | None


@frozen(kw_only=True)
class Report:
    """What a run found. Two runs with the same arguments and seed give equal reports.

    Attributes:
        seed: The run's seed.
        planned: How many games were to be played; more than there are in `games` if the run was cut short.
        standings: For each bot, or each deck, in the order given.
        matchups: For each entrant against each other one that it has met, so both ways round.
        cards: In deck against deck, for each card of each deck.
        games: The games played, in order of number.
        stronger: With `until_sure`, the index of the standing that was found stronger, if either was.
    """

    seed: int
    planned: int
    standings: tuple[Standing, ...]
    matchups: tuple[Matchup, ...] = field(repr=False)
    cards: tuple[CardStats, ...] = field(repr=False)
    games: tuple[GameRecord, ...] = field(repr=False)
    stronger: int | None = field(default=None, repr=False)

    @property
    def failures(self) -> tuple[GameRecord, ...]:
        """The games in which a bot failed."""
        return tuple(game for game in self.games if game.failure)

    @property
    def first_player_score(self) -> float:
        """The score of whoever started."""
        return _score([(game, 0) for game in self.games])

    @property
    def reasons(self) -> dict[str, int]:
        """How many games ended for each `Result.reason`, commonest first."""
        return dict(Counter(game.result.reason for game in self.games).most_common())

    def to_csv(self) -> str:
        """The games as a spreadsheet, with a row for each game and a group of columns for each seat."""
        seats = range(len(self.games[0].bots) if self.games else 2)
        by_seat = ("entrant", "bot", "deck", "score", "place", "reputation", "decisions", "seconds")
        text = io.StringIO()
        sheet = csv.writer(text)
        names = (f"{name}_{seat}" for seat in seats for name in by_seat)
        sheet.writerow(["game", "seed", "turns", "reason", "winner", *names, "failed", "failure", "replay"])
        for game in self.games:
            result, failure = game.result, game.failure
            row: list[object] = [game.number, game.seed, result.turns, result.reason, result.winner]
            for seat in seats:
                row += game.entrants[seat], game.bots[seat], game.decks[seat], f"{game.score(seat):.4g}"
                row += result.places[seat], result.reputation[seat], game.decisions[seat], f"{game.seconds[seat]:.6f}"
            row += failure and failure.seat, failure and failure.message, game.replay and str(game.replay)
            sheet.writerow([as_cell(cell) if isinstance(cell, str) else cell for cell in row])
        return text.getvalue()


def summarise(plan: Plan, records: Iterable[GameRecord], planned: int, stronger: int | None = None) -> Report:
    games = tuple(sorted(records, key=lambda game: game.number))
    own: list[list[_Seated]] = [[] for _ in range(plan.entrants)]
    met: dict[tuple[int, int], list[_Scored]] = defaultdict(list)
    for game in games:
        for seat, entrant in enumerate(game.entrants):
            own[entrant].append((game, seat))
            for other, opponent in enumerate(game.entrants):
                if other != seat:
                    met[entrant, opponent].append((game, game.score_against(seat, other)))

    rated = ratings(plan.entrants, {pair: sum(score for _, score in scored) for pair, scored in met.items()})
    decks = zip(plan.decks, own, strict=True) if plan.by_deck else ()
    return Report(
        seed=plan.seed,
        planned=planned,
        standings=tuple(_standing(plan, entrant, seated, rated[entrant]) for entrant, seated in enumerate(own)),
        matchups=tuple(
            Matchup(
                entrant=a,
                opponent=b,
                games=len(scored),
                score=fmean(score for _, score in scored),
                interval=interval_by_deal(scored),
            )
            for (a, b), scored in sorted(met.items())
        ),
        cards=tuple(stats for deck, seated in decks for stats in _card_stats(deck, seated)),
        games=games,
        stronger=stronger,
    )


def _standing(plan: Plan, entrant: int, seated: Sequence[_Seated], rating: float) -> Standing:
    scores = Counter(game.score(seat) for game, seat in seated)
    decisions = sum(game.decisions[seat] for game, seat in seated)
    return Standing(
        bot=plan.names[0 if plan.by_deck else entrant],
        deck=plan.decks[entrant].name if plan.by_deck or plan.own_decks else None,
        games=len(seated),
        wins=scores[1],
        draws=len(seated) - scores[1] - scores[0],
        losses=scores[0],
        forfeits=sum(seat in game.forfeited for game, seat in seated),
        score=_score(seated),
        interval=interval_by_deal((game, game.score(seat)) for game, seat in seated),
        rating=rating,
        decisions=decisions,
        seconds_per_decision=sum(game.seconds[seat] for game, seat in seated) / max(decisions, 1),
    )


def _card_stats(deck: Deck, seated: Sequence[_Seated]) -> Iterator[CardStats]:
    fair = [(game, seat) for game, seat in seated if not game.failure]
    for card, copies in deck.counts.items():
        dealt = [(game, seat) for game, seat in fair if card in game.dealt[seat]]
        not_dealt = [(game, seat) for game, seat in fair if card not in game.dealt[seat]]
        drawn = [(game, seat) for game, seat in fair if card in game.drawn[seat]]
        not_drawn = [(game, seat) for game, seat in fair if card not in game.drawn[seat]]
        played = [(game, seat) for game, seat in fair if card in game.played[seat]]
        yield CardStats(
            deck=deck.name,
            card=card,
            copies=copies,
            games=len(fair),
            dealt=len(dealt),
            drawn=len(drawn),
            played=len(played),
            plays=sum(game.played[seat].count(card) for game, seat in played),
            score_dealt=_score(dealt) if dealt else None,
            score_not_dealt=_score(not_dealt) if not_dealt else None,
            score_drawn=_score(drawn) if drawn else None,
            score_not_drawn=_score(not_drawn) if not_drawn else None,
            score_played=_score(played) if played else None,
        )


def _score(seated: Sequence[_Seated]) -> float:
    return fmean(game.score(seat) for game, seat in seated) if seated else 0.5


def interval_by_deal(scored: Iterable[_Scored]) -> tuple[float, float]:
    """The interval of these scores, where the games of one deal count together."""
    deals: dict[int, list[float]] = defaultdict(list)
    for game, score in scored:
        deals[game.seed].append(score)
    return interval(list(deals.values()))
