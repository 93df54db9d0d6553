"""Refits the weights in supertrooper/ai/odds.py: one round of self-play, then temporal-difference learning.

    python benchmarks/odds.py [--games N] [--seed N]

Needs NumPy. It prints the new WEIGHTS; paste them in, and check them with strength.py.
"""

import argparse
import random

import numpy as np

import supertrooper as st
from supertrooper.ai import Ismcts, win_chance
from supertrooper.ai.odds import WEIGHTS, features
from supertrooper.cards import DECKS

TRACE = 0.8  # how far a position is judged by the outcome rather than by the next position
RIDGE = 0.02  # how hard the weights are held to the present ones, since self-play alone teaches some odd habits
NOISE = 0.015  # in the players' evaluation, so that the games also show what follows a poor move

Story = tuple[np.ndarray, float]
"""A row for each position of one game as one seat saw it, and that seat's score."""


def row(game: st.Game, seat: int) -> np.ndarray:
    values, progress = features(game, seat)
    return np.outer([1, progress - 0.5], values).ravel()


def self_play(decks: list[st.Deck], rng: random.Random) -> list[Story]:
    def evaluate(game: st.Game, seat: int) -> float:
        chance = win_chance(game, seat)
        return min(1.0, max(0.0, chance + rng.gauss(0, NOISE) * 4 * chance * (1 - chance)))

    game = st.Game(rng.choices(decks, k=2), seed=rng.getrandbits(64), auto_pass=True)
    bots = [Ismcts(seed=rng.getrandbits(64), iterations=40, evaluate=evaluate) for _ in range(2)]
    rows: list[list[np.ndarray]] = [[], []]
    while (decision := game.decision) is not None:
        option = bots[decision.seat](game.view(decision.seat), decision)
        if decision.kind == "main" and option.kind != "recycle":
            for seat in range(2):
                rows[seat].append(row(game, seat))
        game.choose(option)
    return [(np.array(rows[seat]), win_chance(game, seat)) for seat in range(2)]


def returns(chances: np.ndarray, score: float) -> list[float]:
    targets = [score]
    for chance in chances[:0:-1].tolist():
        targets.append(TRACE * targets[-1] + (1 - TRACE) * chance)
    return targets[::-1]


def fit(stories: list[Story]) -> dict[str, tuple[float, float]]:
    """Logistic regression by Newton's method, first on the outcomes and then on the TD returns."""
    rows = np.concatenate([rows for rows, _ in stories])
    starts = np.cumsum([len(rows) for rows, _ in stories])[:-1]
    targets = np.concatenate([np.full(len(rows), score) for rows, score in stories])
    ridge = RIDGE * len(rows) * rows.var(axis=0) + 1e-3
    early, late = np.array(list(WEIGHTS.values())).T
    present = np.concatenate([(early + late) / 2, late - early])
    weights = present.copy()
    for step in range(10):
        chances = 1 / (1 + np.exp(-rows @ weights))
        if step >= 2:
            parts = zip(np.split(chances, starts), stories, strict=True)
            targets = np.concatenate([returns(part, score) for part, (_, score) in parts])
        curvature = (rows.T * chances * (1 - chances)) @ rows + np.diag(ridge)
        weights += np.linalg.solve(curvature, rows.T @ (targets - chances) - ridge * (weights - present))
    middle, slope = weights.reshape(2, -1)
    return {name: (at - by / 2, at + by / 2) for name, at, by in zip(WEIGHTS, middle, slope, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description="Refit the weights of win_chance.")
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng, decks = random.Random(args.seed), [st.load_deck(name) for name in DECKS]
    stories = [story for _ in range(args.games) for story in self_play(decks, rng)]
    for name, (early, late) in fit(stories).items():
        print(f'    "{name}": ({early:.3f}, {late:.3f}),')


if __name__ == "__main__":
    main()
