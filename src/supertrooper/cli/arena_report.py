"""An arena's report, as tables for people and as JSON for programs."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import groupby
from math import sqrt
from statistics import median
from typing import Any

from attrs import asdict
from rich import box
from rich.table import Column, Table

from supertrooper.arena import CardStats, GameRecord, Report, Standing
from supertrooper.cli.output import console, say
from supertrooper.harmless import one_line

_FAILED = {"error": "raised", "illegal": "answered illegally", "timeout": "ran out of time", "exit": "exited"}
_MOST_IN_GRID = 10


def document(report: Report, command: Callable[[GameRecord], str]) -> dict[str, Any]:
    return {
        "seed": report.seed,
        "games": len(report.games),
        "planned": report.planned,
        "standings": [asdict(each) for each in report.standings],
        "matchups": [asdict(each) for each in report.matchups],
        "cards": [asdict(each) for each in report.cards],
        "first_player_score": report.first_player_score,
        "reasons": report.reasons,
        "stronger": report.stronger,
        "failures": [
            {"game": game.number, "bot": game.bots[game.failure.seat], "game_seed": game.seed}
            | asdict(game.failure)
            | {"command": command(game)}
            for game in report.games
            if game.failure
        ],
    }


def show(report: Report, titles: Mapping[str, str], *, until_sure: bool) -> None:
    """Print the report with the standings last, where they stay in sight. `titles` names the cards."""
    out = console()
    seen = (index for index, each in enumerate(report.standings) if each.games)
    ranked = sorted(seen, key=lambda index: -report.standings[index].score)
    by_deck = groupby((card for card in report.cards if card.games), lambda card: card.deck)
    tables = [_cards(deck, list(cards), titles) for deck, cards in by_deck]
    if 2 < len(ranked) <= _MOST_IN_GRID:
        tables.append(_grid(report, ranked))
    for table in (*tables, _standings(report, ranked)):
        out.print(table)
        out.print()

    played = len(report.games)
    count = f"{played:,}" if played == report.planned else f"{played:,} of {report.planned:,}"
    turns = median(game.result.turns for game in report.games)
    say(f"{count} game{'s' * (report.planned != 1)}, seed {report.seed}.")
    say(f"The first player scored {report.first_player_score:.0%}, and the median game took {turns:g} turns.")
    if report.stronger is not None:
        say(f"{_name(report, report.stronger)} is stronger, with 95% confidence.")
    elif until_sure:
        say("It is not yet sure which is stronger.")
    if set(report.reasons) != {"reputation"}:
        say(f"Ended by: {', '.join(f'{why} {n:,}'.replace('_', ' ') for why, n in report.reasons.items())}.")
    failures = Counter((game.bots[game.failure.seat], game.failure.kind) for game in report.games if game.failure)
    for (bot, kind), times in failures.items():
        say(f"{bot} {_FAILED[kind]} in {times:,} game{'s' * (times != 1)}.")
    if replay := report.games[0].replay:
        say(f"The replay is {replay}." if played == 1 else f"The replays are in {replay.parent}.")


def describe_failure(game: GameRecord) -> str:
    assert game.failure
    failure = game.failure
    where = f"Game {game.number}" + f", turn {game.result.turns}" * (len(game.bots) == 2)  # Larger tables play on.
    advice = " (--timeout allows more)" if failure.kind == "timeout" else ""
    return f"{where}: {game.bots[failure.seat]} {failure.message}{advice}\n{failure.traceback}".rstrip()


def signature(game: GameRecord) -> object:
    """Equal for failures that are likely to be one bug, so that it is shown once."""
    assert game.failure
    lines = [line for line in game.failure.traceback.splitlines() if line.startswith("  File ")]
    place = lines[-1].rpartition('", ')[2] if lines and game.failure.kind == "error" else None
    return game.bots[game.failure.seat], game.failure.kind, place


def _table(first: str, *others: str) -> Table:
    numbers = (Column(header, justify="right", no_wrap=True) for header in others)
    name = Column(one_line(first), overflow="fold")
    return Table(name, *numbers, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)


def _name(report: Report, index: int) -> str:
    """An entrant's name, with its place on the command line if another has the same."""
    names = [_entrant(each, report) for each in report.standings]
    return one_line(names[index] if names.count(names[index]) == 1 else f"{names[index]} ({index + 1})")


def _entrant(standing: Standing, report: Report) -> str:
    if standing.deck is None:
        return standing.bot
    return standing.deck if report.cards else f"{standing.bot} with {standing.deck}"


def _standings(report: Report, ranked: list[int]) -> Table:
    first = "Deck" if report.cards else "Bot"
    table = _table(first, "Score", "95% interval", "Rating", "W-D-L", "Per decision")
    for index in ranked:
        each = report.standings[index]
        low, high = each.interval
        table.add_row(
            _name(report, index),
            f"{each.score:.1%}",
            f"{low * 100:.1f}-{high:.1%}",
            f"{each.rating:.0f}",
            f"{each.wins}-{each.draws}-{each.losses}",
            _duration(each.seconds_per_decision) if each.decisions else "-",
        )
    return table


def _grid(report: Report, ranked: list[int]) -> Table:
    scores = {(each.entrant, each.opponent): f"{each.score:.0%}" for each in report.matchups}
    table = _table("Score against", *(f"#{rank}" for rank in range(1, len(ranked) + 1)))
    for rank, index in enumerate(ranked, 1):
        table.add_row(f"#{rank} {_name(report, index)}", *(scores.get((index, other), "-") for other in ranked))
    return table


def _cards(deck: str, cards: list[CardStats], titles: Mapping[str, str]) -> Table:
    table = _table(deck, "Copies", "Drawn", "Played", "Score if\nplayed", "Score if\ndealt", "Against\nnot dealt")
    for card in sorted(cards, key=lambda card: -(_lift(card) or 0)):
        lift = _lift(card)
        table.add_row(
            one_line(titles[card.card]),
            str(card.copies),
            *(f"{count / card.games:.0%}" for count in (card.drawn, card.played)),
            *("-" if score is None else f"{score:.0%}" for score in (card.score_played, card.score_dealt)),
            "-" if lift is None else f"{round(lift * 100):+} ±{min(100, _margin(card) * 100):2.0f}",
        )
    return table


def _lift(card: CardStats) -> float | None:
    return None if card.score_dealt is None or card.score_not_dealt is None else card.score_dealt - card.score_not_dealt


def _margin(card: CardStats) -> float:
    """The lift's 95% margin, at the widest that scores between 0 and 1 allow."""
    return 1.96 * sqrt(0.25 / card.dealt + 0.25 / (card.games - card.dealt))


def _duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{0 if seconds >= 0.1 else 1 if seconds >= 0.001 else 3}f} ms"
