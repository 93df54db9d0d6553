"""Checks the built-in bots against their strength targets, with the seats and decks going round.

    python benchmarks/strength.py [TRIAL]... [--games N] [--seed N] [--jobs N]

Exits with status 1 if a target is missed. Times are by the clock, so run it on a machine with idle cores.
"""

import argparse
import random
import statistics
import sys
from functools import partial

from balance import check
from tables import RULES, UNSEEN_SETS, invented_cards, sensible_deck

import supertrooper as st
from supertrooper.engine import COMPILED

MOST_SECONDS = 0.25


def first_bot_scores(bots, least, run, most_seconds=MOST_SECONDS, **more):
    report = run(bots, **more)
    standing = report.standings[0]
    note = "{:.1%} to {:.1%} in {} games".format(*standing.interval, standing.games)
    return [
        check(" against ".join(bots), standing.score, least, 1, note=note),
        check("  seconds a decision", standing.seconds_per_decision, 0, most_seconds, form=".4f"),
        check("  failures", len(report.failures), 0, 0, form="d"),
    ]


def on_unseen_cards(run):
    """Each set has the same id, so each has a run of its own."""
    scores = []
    for seed in UNSEEN_SETS:
        pool, cards = invented_cards(seed)
        decks = [sensible_deck(pool, cards, random.Random(seed + 1000 * number)) for number in range(4)]
        games = -(-run.keywords["games"] // len(UNSEEN_SETS))
        report = run(["ismcts", "greedy"], decks=decks, games=games, rules=RULES)
        scores += [game.score(game.entrants.index(0)) for game in report.games]
    return [check("ismcts on unseen cards", statistics.fmean(scores), 0.72, 1, note=f"{len(scores)} games")]


def among_three_random(run):
    games = run(["greedy", "random", "random", "random"], seats=4).games
    wins = statistics.fmean(game.result.winner == game.entrants.index(0) for game in games)
    return [check("greedy among three random", wins, 0.85, 1, note=f"{len(games)} games")]


def four_greedy(run):
    results = [game.result for game in run(["greedy"] * 4, seats=4).games]
    met = [
        check(f"four greedy: seat {seat}", statistics.fmean(each.winner == seat for each in results), 0.18, 0.32)
        for seat in range(4)
    ]
    on_reputation = statistics.fmean(each.reason == "reputation" for each in results)
    return [*met, check("  games that end on reputation", on_reputation, 0.97, 1, note=f"{len(results)} games")]


# For each trial: its games, and what plays and checks them.
TRIALS = {
    "greedy": (1000, partial(first_bot_scores, ["greedy", "random"], 0.90)),
    "ismcts": (400, partial(first_bot_scores, ["ismcts", "greedy"], 0.80)),
    "unseen": (400, on_unseen_cards),
    "iterations": (
        200,
        partial(first_bot_scores, ["ismcts,iterations=500", "ismcts,iterations=50"], 0.60, most_seconds=60),
    ),
    "table": (400, among_three_random),
    "seats": (400, four_greedy),
}


def main() -> int:
    parser = argparse.ArgumentParser(description="Check the built-in bots against their strength targets.")
    parser.add_argument("trials", nargs="*", metavar="TRIAL", help=f"{', '.join(TRIALS)} (default: all)")
    parser.add_argument("--games", type=int, help="default: as many as the target names")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    args = parser.parse_args()
    if unknown := [name for name in args.trials if name not in TRIALS]:
        parser.error(f"there is no trial {unknown[0]!r}; choose from {', '.join(TRIALS)}")

    print(f"{'Compiled' if COMPILED else 'Pure Python'} engine, seed {args.seed}")
    met = []
    for games, trial in [TRIALS[name] for name in args.trials or TRIALS]:
        met += trial(partial(st.run_arena, games=args.games or games, seed=args.seed, jobs=args.jobs, timeout=60))
        sys.stdout.flush()
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
