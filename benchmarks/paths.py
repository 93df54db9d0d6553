"""What a bot really gets, beside gin rummy with observations. Needs the extras "peers" and "learn".

The targets are 1.2 times the peer's rate with a view at each decision, 0.5 in `st.play`, and 1.0 in the learning
environment. Play is random, and is timed as in engine.py, but with the deal.
"""

from functools import partial

import pyspiel
import trio
from engine import GinRummy, Ours, compare, microseconds, rng

import supertrooper as st
from supertrooper.ai.learning import supertrooper_v1
from supertrooper.engine import COMPILED

ENV = supertrooper_v1.raw_env()


def gin_rummy(seed):
    state, real = GinRummy.rules.new_initial_state(), 0
    while (player := state.current_player()) != pyspiel.PlayerId.TERMINAL:
        actions = state.legal_actions()
        if player >= 0:
            state.observation_tensor(player)
            real += len(actions) > 1
        state.apply_action(rng.choice(actions))
    return real


class Counting:
    """A random bot that counts its real decisions."""

    real = 0

    def __call__(self, view, decision):
        self.real += len(decision.options) > 1
        return rng.choice(decision.options)


def own_loop(seed):
    game, real = st.Game(rng.choices(Ours.decks, k=2), seed=seed), 0
    while (decision := game.decision) is not None:
        game.view(decision.seat)
        real += len(decision.options) > 1
        game.choose(rng.choice(decision.options))
    return real


def in_play(seed):
    bot = Counting()
    trio.run(partial(st.play, [bot, bot], rng.choices(Ours.decks, k=2), seed=seed))
    return bot.real


def in_the_environment(seed):
    ENV.reset(seed=seed)
    real = 0
    for _ in ENV.agent_iter():
        seen, _, terminated, truncated, _ = ENV.last()
        actions = seen["action_mask"].nonzero()[0]
        real += len(actions) > 1
        ENV.step(None if terminated or truncated else rng.choice(actions.tolist()))
    return real


def timing(play):
    return lambda: microseconds(lambda: [rng.getrandbits(31) for _ in range(5)], play)


def main():
    print("build:", "compiled" if COMPILED else "pure Python")
    paths = {"a view at each decision": own_loop, "st.play": in_play, "the learning environment": in_the_environment}
    for title, play in paths.items():
        compare(f"{title}, beside gin rummy with observations", timing(gin_rummy), timing(play), as_rate=True)


if __name__ == "__main__":
    main()
