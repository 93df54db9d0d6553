"""Checks the built-in decks against their balance targets, with one bot in both seats.

    python benchmarks/balance.py [--games N] [--seed N] [--jobs N] [--bot BOT] [--by-card]

Exits with status 1 if a target is missed. A deck's score needs some hundreds of games a pairing to settle.
"""

import argparse
import statistics
import sys

import supertrooper as st
from supertrooper.arena import Report
from supertrooper.cards import DECKS


def show_matchups(report: Report) -> None:
    scores = {(each.entrant, each.opponent): f"{each.score:.0%}" for each in report.matchups}
    print(" " * 10 + "".join(f"{name:>10}" for name in DECKS))
    for row, name in enumerate(DECKS):
        print(f"{name:10}" + "".join(f"{scores.get((row, column), '-'):>10}" for column in range(len(DECKS))))


def show_cards(report: Report) -> None:
    print(f"{'deck':10}{'card':28}{'played if drawn':>16}{'score if drawn':>16}{'if not':>8}")
    for card in report.cards:
        played, drawn, not_drawn = card.played / max(1, card.drawn), card.score_drawn or 0, card.score_not_drawn or 0
        print(f"{card.deck:10}{card.card:28}{played:>16.0%}{drawn:>16.0%}{not_drawn:>8.0%}")


def check(name: str, figure: float, low: float, high: float, *, form: str = ".1%", note: str = "") -> bool:
    met = low <= figure <= high
    target = f"{low:{form}} to {high:{form}}"
    print(f"{name:36}{figure:>8{form}}   {target:18}{'met' if met else 'MISSED':8}{note}".rstrip())
    return met


def check_targets(report: Report, mirrors: list[Report]) -> bool:
    mirrored = [game for each in mirrors for game in each.games]
    games = [*report.games, *mirrored]
    met = [
        check(f"{each.deck} against the rest", each.score, 0.45, 0.55, note="{:.1%} to {:.1%}".format(*each.interval))
        for each in report.standings
    ]
    worst = max(report.matchups, key=lambda each: each.score)
    pairing = f"{DECKS[worst.entrant]} against {DECKS[worst.opponent]}"
    met.append(check("The most lopsided pairing", worst.score, 0.5, 0.65, note=pairing))
    met.append(check("First player", statistics.fmean(game.score(0) for game in games), 0.45, 0.55))
    for name, some in (("Games that end on reputation", games), ("  in mirror matches", mirrored)):
        met.append(check(name, statistics.fmean(game.result.reason == "reputation" for game in some), 0.97, 1))
    met.append(check("Median turns", statistics.median(game.result.turns for game in games), 12, 40, form=".0f"))
    rarest = min(report.cards, key=lambda card: card.played / max(1, card.drawn))
    note = f"rarest: {rarest.card} in {rarest.deck}, {rarest.played} of the {rarest.drawn} games in which it was drawn"
    played = statistics.fmean(card.played > 0 for card in report.cards)
    met.append(check("Cards that get played", played, 1, 1, note=note))
    return all(met)


def main() -> int:
    parser = argparse.ArgumentParser(description="Check the built-in decks against their balance targets.")
    parser.add_argument("--games", type=int, default=200, help="for each two decks; a mirror match gets a quarter")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    parser.add_argument("--bot", default="greedy")
    parser.add_argument("--by-card", action="store_true", help="also show how each card did")
    args = parser.parse_args()

    report = st.run_arena([args.bot], by_deck=True, games=args.games, seed=args.seed, jobs=args.jobs)
    mirrors = [
        st.run_arena([args.bot] * 2, decks=[name], games=-(-args.games // 4), seed=args.seed + number, jobs=args.jobs)
        for number, name in enumerate(DECKS, 1)
    ]
    print(f"{sum(len(each.games) for each in (report, *mirrors))} games, seed {args.seed}\n")
    show_matchups(report)
    print()
    if args.by_card:
        show_cards(report)
        print()
    return 0 if check_targets(report, mirrors) else 1


if __name__ == "__main__":
    sys.exit(main())
