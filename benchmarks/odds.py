"""Trains the model behind `win_chance` from nothing, by self-play and temporal-difference learning.

    python benchmarks/odds.py [--rounds N] [--games N] [--seed N] [--jobs N]

Needs NumPy. After each round it rewrites src/supertrooper/ai/bots/odds.json; check the result with strength.py.
"""

import argparse
import json
import random
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from tables import training_table

import supertrooper as st
from supertrooper.ai import Greedy
from supertrooper.ai.bots.features import numbers
from supertrooper.ai.bots.odds import Odds, duels
from supertrooper.ai.bots.plans import single_moves
from supertrooper.ai.bots.playout import quick_move
from supertrooper.ai.bots.trial import MOVES_A_TURN

MODEL = Path(__file__).parents[1] / "src/supertrooper/ai/bots/odds.json"
UNITS = 48
WHIM = 0.03  # the share of moves made at random, so that the games also show what follows a poor one
GREEDY = 0.25  # the share of seats that `greedy` takes, after the first round
TRACE = 0.8  # how far a position is judged by what came later rather than by the next position
PATIENCE = 1.0  # the seconds of CPU after which a game is given up
REMEMBERED = 12_000  # games
EPOCHS, BATCH, RATE, DECAY = 6, 512, 2e-3, 1e-4


class Learner:
    """A linear term and one hidden layer, over features that are scaled to a mean of 0 and a deviation of 1."""

    def __init__(self, rows, rng):
        self.mean, self.scale = rows.mean(axis=0), 1 / (rows.std(axis=0) + 0.1)
        width = rows.shape[1]
        hidden = rng.normal(0, 0.3 / width**0.5, (width, UNITS))
        parts = (hidden, np.zeros(UNITS), rng.normal(0, 0.1, UNITS), np.zeros(width), np.zeros(1))
        self.weights = [part.astype(np.float32) for part in parts]

    def forward(self, inputs):
        hidden, biases, outputs, linear, constant = self.weights
        units = np.maximum(0, inputs @ hidden + biases)
        return units, 0.5 + 0.5 * np.tanh((units @ outputs + inputs @ linear + constant) / 2)

    def gradients(self, inputs, targets):
        units, chances = self.forward(inputs)
        errors = (chances - targets) / len(inputs)
        blame = np.outer(errors, self.weights[2]) * (units > 0)
        return inputs.T @ blame, blame.sum(axis=0), units.T @ errors, inputs.T @ errors, errors.sum(keepdims=True)

    def fit(self, games, rng, *, first):
        """Adam on the cross-entropy against the returns. Both seats' views of a position share one target."""
        inputs = np.concatenate([rows for rows, _ in games], dtype=np.float32)
        inputs -= self.mean
        inputs *= self.scale
        inputs = inputs.reshape(-1, inputs.shape[2])
        ends, scores = np.cumsum([len(rows) for rows, _ in games]), [score for _, score in games]
        moments = [(np.zeros_like(part), np.full_like(part, 1e-4)) for part in self.weights]
        for epoch in range(EPOCHS):
            chances = self.forward(inputs)[1]
            targets = returns((chances[::2] + 1 - chances[1::2]) / 2, ends, scores, 1 if first and not epoch else TRACE)
            targets = np.column_stack([targets, 1 - targets]).ravel()
            for batch in np.array_split(rng.permutation(len(inputs)), len(inputs) // BATCH + 1):
                gradients = self.gradients(inputs[batch], targets[batch])
                for part, gradient, (mean, square) in zip(self.weights, gradients, moments, strict=True):
                    gradient += DECAY * part + np.float32(1e-12)  # keeps clear of subnormal numbers, which are slow
                    mean += 0.1 * (gradient - mean)
                    square += 0.001 * (gradient**2 - square) + np.float32(1e-20)
                    part -= RATE * 0.5**epoch * mean / (np.sqrt(square) + 1e-8)

    def units(self):
        """As `Network` takes them. The linear term is two units, one for each side of 0; dead ones are left out."""
        hidden, biases, outputs, linear, constant = self.weights
        shares = np.array([1, -1, *outputs])
        weights = np.column_stack([linear, -linear, hidden]) * self.scale[:, None]
        table = np.column_stack([np.concatenate([constant, -constant, biases]) - self.mean @ weights, weights.T])
        return [
            [int(np.sign(share)), *[round(float(each), 4) for each in line * abs(share)]]
            for share, line in zip(shares, table, strict=True)
            if abs(line[1:] * share).max() > 0.002
        ]


def returns(chances, ends, scores, trace):
    """TD(lambda) targets for the positions of many games laid end to end."""
    targets = np.empty_like(chances)
    places, starts = ends - 1, np.concatenate([[0], ends[:-1]])
    targets[places] = scores
    while (going := places > starts).any():
        places, starts = places[going] - 1, starts[going]
        targets[places] = trace * targets[places + 1] + (1 - trace) * chances[places + 1]
    return targets


def own_move(game, chance, rng):
    """The move of a playout, and before the turn's end the discard that looks best, or now and then any."""
    line, decision = quick_move(game, chance), game.decision
    if line[0].kind != "end_turn" or decision.options[-1].kind != "recycle":
        return line
    discards = single_moves(game, decision.seat, chance, decision.options[-1:])
    if rng.random() < 0.15:
        return rng.choice(discards).moves[0].steps
    best = max(discards, key=lambda plan: plan.chance)
    return best.moves[0].steps if best.chance > chance(game, decision.seat) else line


def play(odds, seed):
    """Both seats' rows for each position of one game, and seat 0's score. With no model, `greedy` plays."""
    rng = random.Random(seed)
    decks, rules = training_table(rng)
    game = st.Game(decks, seed=seed, rules=rules, auto_pass=True)
    bots = [Greedy(seed=seed) if odds is None or rng.random() < GREEDY else None for _ in range(2)]
    rows, turn, moves, deadline = [], 0, 0, time.process_time() + PATIENCE
    while (decision := game.decision) is not None:
        if time.process_time() > deadline:
            return None  # an invented card has run away with it
        turn, moves = game.turn, moves + 1 if turn == game.turn else 0
        if len(decision.options) == 1 or moves > MOVES_A_TURN:
            steps = decision.options[:1]
        elif decision.kind in ("main", "priority") and rng.random() < WHIM:
            steps = [rng.choice(decision.options)]
        elif bot := bots[decision.seat]:
            steps = [bot(game.view(decision.seat), decision)]
        else:
            steps = own_move(game, odds.chance, rng)
        if decision.kind == "main":
            rows.append([[each for part in duels(game, seat)[0] for each in numbers(part)] for seat in range(2)])
        for step in steps:
            game.choose(step)
    return np.array(rows, np.float16), (game.result.places[0] == 1) / game.result.places.count(1)


def play_many(units, seeds):
    odds = Odds(units) if units else None
    return [game for game in map(partial(play, odds), seeds) if game and len(game[0])]


def save(units):
    MODEL.write_text("[\n" + ",\n".join(json.dumps(unit, separators=(",", ":")) for unit in units) + "\n]\n")


def main():
    parser = argparse.ArgumentParser(description="Train the model behind win_chance.")
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--games", type=int, default=1500, help="in each round")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    args = parser.parse_args()
    rng, learner, games = np.random.default_rng(args.seed), None, []
    with ProcessPoolExecutor(args.jobs) as pool:
        for number in range(args.rounds):
            batches = [each.tolist() for each in np.array_split(rng.integers(2**62, size=args.games), 16)]
            for played in pool.map(partial(play_many, learner and learner.units()), batches):
                games = (games + played)[-REMEMBERED:]
            learner = learner or Learner(np.concatenate([rows[:, 0] for rows, _ in games], dtype=np.float32), rng)
            learner.fit(games, rng, first=not number)
            save(learner.units())
            print(f"round {number + 1} of {args.rounds}", flush=True)


if __name__ == "__main__":
    main()
