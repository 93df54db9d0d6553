"""Train a policy with nothing but NumPy, then use it as a bot.

    python train.py
    supertrooper arena train.py:Policy random
    supertrooper join --bot train.py:Policy

The policy gives each option a score, linear in its features, and learns by REINFORCE from games against `random`.
"""

import argparse

import numpy as np

from supertrooper.ai.learning import features_v0

BATCH = 10  # games for each update
RATE = 0.2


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
        options = features_v0.encode(view, decision)["observation"]["options"][: len(decision.options)]
        return decision.options[self.rng.choice(len(options), p=chances(options, self.weights))]


def play(env, weights, rng):
    """One game. Returns its reward, its worth to learn from, and the gradient of its choices' log-probability."""
    seen, _ = env.reset(seed=int(rng.integers(2**32)))
    gradient = np.zeros_like(weights)
    while True:
        options = seen["options"][seen["action_mask"] == 1]
        odds = chances(options, weights)
        action = rng.choice(len(options), p=odds)
        gradient += options[action] - odds @ options
        seen, reward, terminated, truncated, info = env.step(action)
        if terminated or truncated:
            mine, theirs = info["result"].reputation
            # The margin and the speed of a win still tell good play from bad when every game is won.
            return reward, reward + (mine - theirs) / 20 - info["result"].turns / 50, gradient


def train(games, seed):
    from supertrooper.ai.learning import supertrooper_v0

    env = supertrooper_v0.gym_env("random")
    rng = np.random.default_rng(seed)
    weights = np.zeros(len(features_v0.OPTION))
    squares = np.full_like(weights, 1e-8)
    history = []
    while len(history) < games:
        rewards, worths, gradients = map(np.array, zip(*(play(env, weights, rng) for _ in range(BATCH)), strict=True))
        step = (worths - worths.mean()) @ gradients / (worths.std() + 1e-8)
        squares += step**2  # AdaGrad, so that rare features learn as fast as common ones
        weights += RATE * step / np.sqrt(squares)
        history.extend(rewards)
        if len(history) % 100 == 0:
            print(f"{len(history)} games: won {np.mean(np.array(history[-100:]) > 0):.0%} of the last 100", flush=True)
    return weights


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train a policy against the random bot.")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", default="policy.npy")
    arguments = parser.parse_args()
    np.save(arguments.out, train(arguments.games, arguments.seed))
    print(f"Saved {arguments.out}")
