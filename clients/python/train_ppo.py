"""Train a small network with PyTorch, by PPO and self-play, then use it as a bot.

    python train_ppo.py --minutes 20
    supertrooper arena train_ppo.py:Policy random greedy

The network scores each option's row, so it needs no fixed list of actions, and copes with cards that it never saw.
"""

import argparse
import time

import numpy as np
import torch
from torch import nn

from supertrooper.ai.learning import features_v1 as features

TABLES, STEPS = 128, 32  # games side by side, and moves in each between updates
WIDTH, RATE, EPOCHS, BATCHES = 64, 2e-3, 2, 8
DISCOUNT, TRACE, CLIP, CURIOSITY = 0.995, 0.9, 0.2, 0.01
MINE, THEIRS = (features.STATE.index(f"{whose}_reputation") for whose in ("my", "their"))


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        states, options = len(features.STATE_INPUTS), len(features.OPTION_INPUTS)
        self.state, self.option = nn.Linear(states, WIDTH), nn.Linear(options, WIDTH)
        self.score = nn.Sequential(nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1))
        self.value = nn.Sequential(
            nn.Linear(states, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1)
        )

    def forward(self, states, options, masks):
        """For each observation: the chances of its actions, and how well its player stands."""
        scores = self.score(self.state(states)[masks.nonzero()[:, 0]] + self.option(options))
        logits = torch.full(masks.shape, -1e9).masked_scatter(masks, scores)
        return torch.distributions.Categorical(logits=logits, validate_args=False), self.value(states)[:, 0]


def inputs(observations, table):
    return [torch.from_numpy(each) for each in features.network_inputs(observations, table)]


class Policy:
    """The trained network as a bot. It needs neither PettingZoo nor Gymnasium."""

    def __init__(self, weights="policy.pt"):
        self.network = Network().requires_grad_(False)
        self.network.load_state_dict(torch.load(weights))

    def __call__(self, view, decision):
        if len(decision.options) == 1:
            return decision.options[0]
        chances, _ = self.network(*inputs([features.encode(view, decision)], features.card_table(view.cards)))
        return decision.options[int(chances.logits.argmax())]


def lead(seen):
    return float(seen["observation"]["state"][MINE] - seen["observation"]["state"][THEIRS])


def step(env, seen, action):
    """Gives the next observation, the mover's reward, and who moves next: 1 the same, -1 the other, 0 nobody."""
    mover = env.agent_selection
    env.step(action)
    after = env.observe(env.agent_selection)
    sign = 1 if env.agent_selection == mover else -1
    # A win comes too late to say which moves were good, so each change in the lead counts too.
    reward = (sign * lead(after) - lead(seen)) / 20 + env.rewards[mover] / 2
    if env.game.result:
        env.reset()
        return env.observe(env.agent_selection), reward, 0
    return after, reward, sign


@torch.no_grad()
def play(network, envs):
    """The network plays both seats of every table for a while. Gives what it saw and did, and what came of it."""
    seen, history, moves = [env.observe(env.agent_selection) for env in envs], [], []
    for _ in range(STEPS):
        chances, values = network(*inputs(seen, envs[0].card_table))
        actions = chances.sample()
        history += seen
        seen, rewards, signs = zip(*map(step, envs, seen, actions.tolist(), strict=True), strict=True)
        moves.append((actions, chances.log_prob(actions), values, torch.tensor(rewards), torch.tensor(signs)))
    later, advantage, advantages = network(*inputs(seen, envs[0].card_table))[1], 0, []
    for _, _, values, rewards, signs in reversed(moves):
        advantage = rewards + DISCOUNT * signs * (later + TRACE * advantage) - values
        advantages.insert(0, advantage)
        later = values
    actions, logs, values, _, _ = map(torch.cat, zip(*moves, strict=True))
    return history, actions, logs, torch.cat(advantages), torch.cat(advantages) + values


def learn(network, optimizer, table, history, actions, logs, advantages, returns):
    advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
    batches = [
        (at, inputs([history[i] for i in at.tolist()], table)) for at in torch.randperm(len(history)).chunk(BATCHES)
    ]
    for at, batch in batches * EPOCHS:
        chances, values = network(*batch)
        ratio = (chances.log_prob(actions[at]) - logs[at]).exp()
        gain = torch.min(ratio * advantages[at], ratio.clamp(1 - CLIP, 1 + CLIP) * advantages[at])
        optimizer.zero_grad()
        ((values - returns[at]) ** 2 - gain - CURIOSITY * chances.entropy()).mean().backward()
        optimizer.step()


def train(minutes, seed):
    from supertrooper.ai.learning import supertrooper_v1

    torch.manual_seed(seed)
    torch.set_num_threads(1)  # The network is too small to gain from more.
    network, envs = Network(), [supertrooper_v1.raw_env() for _ in range(TABLES)]
    optimizer = torch.optim.Adam(network.parameters())
    for env, own in zip(envs, np.random.SeedSequence(seed).generate_state(TABLES), strict=True):
        env.reset(seed=own)
    began, moves = time.process_time(), 0
    while not moves or (done := (time.process_time() - began) / 60 / minutes) < 1:
        optimizer.param_groups[0]["lr"] = RATE * (1 - done if moves else 1)
        learn(network, optimizer, envs[0].card_table, *play(network, envs))
        moves += TABLES * STEPS
        print(f"\r{moves:,} moves", end="", flush=True)
    return network


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train a policy by self-play.")
    parser.add_argument("--minutes", type=float, default=20, help="of one core's time")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", default="policy.pt")
    arguments = parser.parse_args()
    torch.save(train(arguments.minutes, arguments.seed).state_dict(), arguments.out)
    print(f"\nSaved {arguments.out}")
