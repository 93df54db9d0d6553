"""Checks the built-in bots against their strength targets, over all six decks with seats swapped.

    python benchmarks/strength.py [greedy] [ismcts] [--games N] [--seed N] [--jobs N]

Exits with status 1 if a target is missed. Times are by the clock, so run it on a machine with idle cores.
"""

import argparse
import sys

import supertrooper as st
from supertrooper.engine import COMPILED

# For each bot: its opponent, the games to play, and the least score.
TARGETS = {"greedy": ("random", 1000, 0.90), "ismcts": ("greedy", 200, 0.65)}
MOST_SECONDS = 0.25


def check(bot: str, games: int | None, seed: int, jobs: int | None) -> bool:
    opponent, usual_games, least = TARGETS[bot]
    report = st.run_arena([bot, opponent], games=games or usual_games, seed=seed, jobs=jobs, timeout=60)
    standing = report.standings[0]
    met = standing.score >= least and standing.seconds_per_decision <= MOST_SECONDS and not report.failures
    low, high = standing.interval
    print(
        f"{bot} against {opponent}: {standing.score:.1%} ({low:.1%} to {high:.1%}) in {standing.games} games, "
        f"{standing.seconds_per_decision:.4f} s a decision, {len(report.failures)} failures. "
        f"Target: {least:.0%} in at most {MOST_SECONDS} s: {'met' if met else 'MISSED'}",
        flush=True,
    )
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description="Check the built-in bots against their strength targets.")
    parser.add_argument("bots", nargs="*", metavar="BOT", help="greedy or ismcts (default: both)")
    parser.add_argument("--games", type=int, help="default: as many as the target names")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    args = parser.parse_args()
    if unknown := [bot for bot in args.bots if bot not in TARGETS]:
        parser.error(f"there is no target for {unknown[0]!r}; choose from {', '.join(TARGETS)}")

    print(f"{'Compiled' if COMPILED else 'Pure Python'} engine, seed {args.seed}")
    met = [check(bot, args.games, args.seed, args.jobs) for bot in args.bots or TARGETS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
