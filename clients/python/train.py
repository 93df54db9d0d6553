"""Train a policy with nothing but NumPy, then use it as a bot.

    python train.py
    supertrooper arena train.py:Policy random
    supertrooper join --bot train.py:Policy

The policy gives each option a score, linear in its features, and learns by REINFORCE from games against `random`.
"""

import argparse

import numpy as np

from supertrooper.ai.learning.features_v0 import OPTION, STATE, encode

BATCH = 5  # games for each update
RATE = 0.3
DISCOUNT = 0.9
COLUMN = dict(zip(STATE, np.eye(len(STATE)), strict=True))
WORTH = {"reputation": 1, "credits": 0.1, "fight": 0.1, "shoot": 0.1, "defence": 0.1, "wounded": -0.5}
LEAD = sum(worth * (COLUMN[f"my:{name}"] - COLUMN[f"their:{name}"]) for name, worth in WORTH.items())


def chances(options, weights):
    scores = options @ weights
    odds = np.exp(scores - scores.max())
    return odds / odds.sum()


class Policy:
    """The trained policy as a bot. It needs neither PettingZoo nor Gymnasium."""

    def __init__(self, weights="policy.npy", seed=None):
        self.weights = np.load(weights)
        self.rng = np.random.default_rng(seed)

    def __call__(self, view, decision):
        if len(decision.options) == 1:
            return decision.options[0]
        options = encode(view, decision)["observation"]["options"][: len(decision.options)]
        return decision.options[self.rng.choice(len(options), p=chances(options, self.weights))]


def play(env, weights, rng):
    """One game. Returns whether it was won, and for each choice: the state, the gradient and what came of it."""
    seen, info = env.reset(seed=int(rng.integers(2**32)))
    states, gradients, gains = [], [], []
    while "result" not in info:
        state, options = seen["state"], seen["options"][seen["action_mask"] == 1]
        odds = chances(options, weights)
        action = rng.choice(len(options), p=odds)
        seen, reward, _, _, info = env.step(action)
        states.append(state)
        gradients.append(options[action] - odds @ options)
        # A win comes too late to say which choices were good, so each change in the lead counts too.
        gains.append((seen["state"] - state) @ LEAD + reward / 4)
    for step in reversed(range(len(gains) - 1)):
        gains[step] += DISCOUNT * gains[step + 1]
    return reward > 0, states, gradients, gains


def train(games, seed):
    from supertrooper.ai.learning import supertrooper_v0

    env = supertrooper_v0.gym_env("random")
    rng = np.random.default_rng(seed)
    weights = np.zeros(len(OPTION))
    squares = np.full_like(weights, 1e-8)
    wins = []
    while len(wins) < games:
        won, *steps = zip(*(play(env, weights, rng) for _ in range(BATCH)), strict=True)
        states, gradients, gains = map(np.concatenate, steps)
        expected = states @ np.linalg.lstsq(states, gains, rcond=1e-4)[0]
        change = (gains - expected) @ gradients
        squares += change**2  # AdaGrad, so that rare features are learnt as fast as common ones
        weights += RATE * change / np.sqrt(squares)
        wins += won
        if len(wins) % 100 == 0:
            print(f"{len(wins)} games: won {sum(wins[-100:])} of the last 100", flush=True)
    return weights


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train a policy against the random bot.")
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", default="policy.npy")
    arguments = parser.parse_args()
    np.save(arguments.out, train(arguments.games, arguments.seed))
    print(f"Saved {arguments.out}")
