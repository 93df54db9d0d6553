"""Checks the built-in decks against their balance targets, with one bot in both seats.

    python benchmarks/balance.py [--games N] [--seed N] [--jobs N] [--bot BOT] [--by-card]

Exits with status 1 if a target is missed. A deck's score needs some hundreds of games a pairing to settle.
"""

import argparse
import statistics
import sys
from collections import defaultdict
from functools import partial
from itertools import combinations, count

import supertrooper as st
from supertrooper.cards import DECKS

Scores = dict[tuple[str, str], float]  # by a deck and its opponent
Cards = dict[tuple[str, str], list]  # by a deck and a card: its record against each opponent


def show_scores(scores: Scores) -> None:
    print(" " * 10 + "".join(f"{name:>10}" for name in DECKS))
    for one in DECKS:
        print(f"{one:10}" + "".join(f"{'-' if one == other else f'{scores[one, other]:.0%}':>10}" for other in DECKS))


def show_cards(cards: Cards) -> None:
    print(f"{'deck':10}{'card':28}{'played if drawn':>16}{'score if drawn':>16}")
    for (deck, card), records in cards.items():
        drawn = max(1, sum(each.drawn for each in records))
        score = sum((each.score_drawn or 0) * each.drawn for each in records) / drawn
        print(f"{deck:10}{card:28}{share_played(records):>16.0%}{score:>16.0%}")


def share_played(records: list) -> float:
    return sum(each.played for each in records) / max(1, sum(each.drawn for each in records))


def check(name: str, figure: float, low: float, high: float, *, form: str = ".1%", note: str = "") -> bool:
    met = low <= figure <= high
    target = f"{low:{form}} to {high:{form}}"
    print(f"{name:36}{figure:>8{form}}   {target:18}{'met' if met else 'MISSED':8}{note}".rstrip())
    return met


def check_targets(scores: Scores, cards: Cards, games: list, mirrored: list) -> bool:
    against_the_rest = {one: statistics.fmean(scores[one, other] for other in DECKS if other != one) for one in DECKS}
    met = [check(f"{name} against the rest", score, 0.45, 0.55) for name, score in against_the_rest.items()]
    worst = max(scores, key=scores.get)
    met.append(check("The most lopsided pairing", scores[worst], 0.5, 0.65, note=" against ".join(worst)))
    met.append(check("First player", statistics.fmean(game.score(0) for game in games), 0.45, 0.55))
    for name, some in (("Games that end on reputation", games), ("  in mirror matches", mirrored)):
        met.append(check(name, statistics.fmean(game.result.reason == "reputation" for game in some), 0.97, 1))
    met.append(check("Median turns", statistics.median(game.result.turns for game in games), 12, 40, form=".0f"))
    deck, card = rarest = min(cards, key=lambda key: share_played(cards[key]))
    note = f"rarest: {card} in {deck}, in {share_played(cards[rarest]):.0%} of the games in which it was drawn"
    played = statistics.fmean(share_played(records) > 0 for records in cards.values())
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

    # Each pairing has a seed of its own. In one run a deck would get the same draws against all five opponents.
    seeds, run = count(100 * args.seed), partial(st.run_arena, jobs=args.jobs)
    scores, cards, games, mirrored = {}, defaultdict(list), [], []
    for one, other in combinations(DECKS, 2):
        report = run([args.bot], decks=[one, other], by_deck=True, games=args.games, seed=next(seeds))
        scores[one, other], scores[other, one] = (each.score for each in report.standings)
        games += report.games
        for each in report.cards:
            cards[each.deck, each.card].append(each)
    for name in DECKS:
        mirrored += run([args.bot] * 2, decks=[name], games=-(-args.games // 4), seed=next(seeds)).games
    games += mirrored
    print(f"{len(games)} games, seed {args.seed}\n")
    show_scores(scores)
    print()
    if args.by_card:
        show_cards(cards)
        print()
    return 0 if check_targets(scores, cards, games, mirrored) else 1


if __name__ == "__main__":
    sys.exit(main())
