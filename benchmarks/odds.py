"""Trains the model behind `win_chance` from nothing, by self-play and temporal-difference learning.

    python benchmarks/odds.py [--rounds N] [--games N] [--seed N]    # about twenty minutes on two cores

Needs NumPy. After each round it rewrites src/supertrooper/ai/bots/odds.json; check the result with strength.py.
"""

import argparse
import json
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

import supertrooper as st
from supertrooper.ai import Greedy, win_chance
from supertrooper.ai.bots import hand
from supertrooper.ai.bots.features import features
from supertrooper.ai.bots.trial import try_option
from supertrooper.cards import DECKS

MODEL = Path(__file__).parents[1] / "src/supertrooper/ai/bots/odds.json"
UNITS = 24
WHIM = 0.04  # the share of moves made at random, so that the games also show what follows a poor one
ODD = 0.35  # the share of games at an odd table
TRACE = 0.8  # how far a position is judged by what came later rather than by the next position
EPOCHS, BATCH, RATE, DECAY = 12, 512, 3e-3, 2e-4


class Network:
    """A linear term and one hidden layer, over features that are scaled to a mean of 0 and a deviation of 1."""

    def __init__(self, rows, rng):
        self.mean, self.scale = rows.mean(axis=0), 1 / (rows.std(axis=0) + 0.05)
        width = rows.shape[1]
        hidden = rng.normal(0, 0.5 / width**0.5, (width, UNITS))
        parts = (hidden, np.zeros(UNITS), rng.normal(0, 0.1, UNITS), np.zeros(width), np.zeros(1))
        self.weights = [part.astype(np.float32) for part in parts]

    def forward(self, rows):
        hidden, biases, outputs, linear, constant = self.weights
        inputs = (rows - self.mean) * self.scale
        units = np.maximum(0, inputs @ hidden + biases)
        return inputs, units, 0.5 + 0.5 * np.tanh((units @ outputs + inputs @ linear + constant) / 2)

    def gradients(self, rows, targets):
        inputs, units, chances = self.forward(rows)
        errors = (chances - targets) / len(rows)
        blame = np.outer(errors, self.weights[2]) * (units > 0)
        return inputs.T @ blame, blame.sum(axis=0), units.T @ errors, inputs.T @ errors, errors.sum(keepdims=True)

    def chance(self, game, seat):
        if game.result:
            return win_chance(game, seat)
        return float(self.forward(np.float32(features(game, seat, 1 - seat)))[2][0])

    def save(self):
        """Each line is a unit: its weight in the sum, its bias, and a weight for each unscaled feature."""
        hidden, biases, outputs, linear, constant = self.weights
        weights = np.column_stack([linear, hidden]) * self.scale[:, None]
        table = np.column_stack([[1, *outputs], np.concatenate([constant, biases]) - self.mean @ weights, weights.T])
        lines = [json.dumps([round(float(each), 4) for each in line], separators=(",", ":")) for line in table]
        MODEL.write_text("[\n" + ",\n".join(lines) + "\n]\n")


def one_move_ahead(game, network):
    """The steps of the move that the network likes best. Discards follow the same rules of thumb as in `ismcts`."""
    options, seat = game.decision.options, game.decision.seat
    if game.decision.kind == "discard":
        return [hand.discard(game.view(seat), game.decision, hand.for_saving)]
    moves = [option for option in options if option.kind != "recycle"]
    line = moves
    if len(moves) > 1:
        outcomes = [try_option(game, move, seat, partial(network.chance, seat=seat), effort=30) for move in moves]
        line = max(outcomes, key=lambda outcome: outcome[0])[1]
    if line[0].kind == "end_turn" and len(moves) < len(options):
        return options[-1:] if hand.has_junk(game.view(seat), seat, hand.for_saving) else line[:1]
    return line[: next((place + 1 for place, step in enumerate(line) if step.commits), 1)]


def odd_table(rng):
    """Mixed decks, often short, and other rules: the model must cope with more than the built-in decks."""

    def deck():
        cards = [card for name in rng.sample(DECKS, 2) for card in st.load_deck(name).cards]
        return st.Deck(cards=rng.sample(cards, rng.choice([6, 12, 24, 54])), pool=st.load_cards())

    numbers = {"hand_size": rng.randint(1, 8), "credits": rng.randint(0, 14), "goal": rng.randint(8, 30)}
    return [deck(), deck()], st.Rules(min_deck=0, max_turns=50, **numbers)


def play(network, seed):
    """For each seat, a row for each position of one game, and the seat's score. With no network, `greedy` plays."""
    rng = random.Random(seed)
    decks, rules = odd_table(rng) if rng.random() < ODD else ([st.load_deck(rng.choice(DECKS)) for _ in range(2)], None)
    game = st.Game(decks, seed=seed, rules=rules, auto_pass=True)
    bots = [Greedy(seed=seed) if network is None or rng.random() < 0.15 else None for _ in range(2)]
    rows = [[], []]
    while (decision := game.decision) is not None:
        if bot := bots[decision.seat]:
            steps = [bot(game.view(decision.seat), decision)]
        else:
            steps = one_move_ahead(game, network)
        if decision.kind in ("main", "priority") and rng.random() < WHIM:
            steps = [rng.choice(decision.options)]
        if decision.kind == "main" and steps[0].kind != "recycle":
            for seat in range(2):
                rows[seat].append(features(game, seat, 1 - seat))
        for step in steps:
            game.choose(step)
    return [(np.array(rows[seat], np.float32), win_chance(game, seat)) for seat in range(2)]


def returns(chances, ends, scores, trace):
    """TD(lambda) targets for the positions of many games laid end to end."""
    targets = np.empty_like(chances)
    places, starts = ends - 1, np.concatenate([[0], ends[:-1]])
    targets[places] = scores
    while (going := places > starts).any():
        places, starts = places[going] - 1, starts[going]
        targets[places] = trace * targets[places + 1] + (1 - trace) * chances[places + 1]
    return targets


def fit(stories, rng):
    """Adam on the cross-entropy, first against the outcomes and then against the returns."""
    rows = np.concatenate([rows for rows, _ in stories])
    ends, scores = np.cumsum([len(rows) for rows, _ in stories]), [score for _, score in stories]
    network = Network(rows, rng)
    moments = [(np.zeros_like(part), np.full_like(part, 1e-4)) for part in network.weights]
    for epoch in range(EPOCHS):
        targets = returns(network.forward(rows)[2], ends, scores, TRACE if epoch else 1)
        for batch in np.array_split(rng.permutation(len(rows)), len(rows) // BATCH + 1):
            gradients = network.gradients(rows[batch], targets[batch])
            for part, gradient, (mean, square) in zip(network.weights, gradients, moments, strict=True):
                gradient += DECAY * part
                mean += 0.1 * (gradient - mean)
                square += 0.001 * (gradient**2 - square)
                part -= RATE * 0.7**epoch * mean / (np.sqrt(square) + 1e-8)
    return network


def main():
    parser = argparse.ArgumentParser(description="Train the model behind win_chance.")
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--games", type=int, default=3500, help="in each round")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng, network, stories = np.random.default_rng(args.seed), None, []
    with ProcessPoolExecutor() as pool:
        for number in range(args.rounds):
            seeds = rng.integers(2**62, size=args.games).tolist()
            stories += [story for game in pool.map(partial(play, network), seeds, chunksize=20) for story in game]
            network = fit(stories, rng)
            network.save()
            print(f"round {number + 1}: {len(stories) // 2} games", flush=True)


if __name__ == "__main__":
    main()
