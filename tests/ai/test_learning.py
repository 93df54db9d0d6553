import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import trio
import trio.lowlevel
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, seed_test

import supertrooper as st
from supertrooper.ai import load_bot
from supertrooper.ai.learning import features_v0, supertrooper_v0
from supertrooper.ai.learning.features_v0 import CARD, OPTION, STATE, encode

TRAIN = Path(__file__).parents[2] / "clients/python/train.py"
SHORT = st.Rules(max_turns=8)

GIANTS = """format = 1
id = "big"
[[card]]
id = "giant"
name = "Giant"
type = "warrior"
fight = 500
shoot = 1
defence = 2
value = 3
"""


def named(names, row):
    return {name: pytest.approx(float(value)) for name, value in zip(names, row, strict=True) if value}


def play_out(env, seed):
    """Play at random. Returns each agent's last reward, termination, truncation and info."""
    rng, last = np.random.default_rng(seed), {}
    env.reset(seed=seed)
    for agent in env.agent_iter():
        seen, *last[agent] = env.last()
        assert env.observation_space(agent).contains(seen)
        env.step(None if any(last[agent][1:3]) else rng.choice(np.flatnonzero(seen["action_mask"])))
    return [last[agent] for agent in env.possible_agents]


@pytest.mark.filterwarnings("ignore:Observation space for each agent probably", "ignore:Action mask numpy array is all")
@pytest.mark.parametrize("make", [supertrooper_v0.env, supertrooper_v0.raw_env])
def test_pettingzoos_own_checks_pass(make):
    api_test(make(), num_cycles=300)
    seed_test(make, num_cycles=50)


def test_gymnasiums_own_check_passes():
    check_env(supertrooper_v0.gym_env("random", rules=SHORT), skip_render_check=True)


def test_the_winner_gets_1_and_the_loser_minus_1():
    games = (play_out(supertrooper_v0.env(rules=st.Rules(goal=2)), seed) for seed in range(20))
    ends = next(each for each in games if each[0][3]["result"].winner is not None)  # both may reach the goal at once
    winner = ends[0][3]["result"].winner
    assert (ends[winner][:3], ends[1 - winner][:3]) == ([1, True, False], [-1, True, False])


def test_the_turn_limit_truncates():
    for reward, terminated, truncated, info in play_out(supertrooper_v0.env(rules=st.Rules(max_turns=2)), 1):
        assert (reward, terminated, truncated, info["result"].reason) == (0, False, True, "turn_limit")


def test_an_observation_is_the_same_whatever_the_seat_cannot_see():
    game, bot = (
        st.Game([st.load_deck("krite"), st.load_deck("wailing")], seed=1, rules=SHORT),
        load_bot("random", seed=1),
    )
    env = supertrooper_v0.raw_env()
    while decision := game.decision:
        view = game.view(decision.seat)
        env.game = st.Game.sample(view, seed=decision.id)
        assert data_equivalence(env.observe(f"player_{decision.seat}"), encode(view, decision))
        assert not env.observe(f"player_{1 - decision.seat}")["action_mask"].any()
        game.choose(bot(view, decision))


def test_rows_say_what_the_cards_and_options_are():
    pool = st.load_cards(st.cards.parse_set(GIANTS))
    game = st.Game([st.Deck(cards=["big:giant"] * 54, pool=pool)] * 2, seed=1, first=0, auto_pass=True)
    for kind in ("play", "end_turn", "play", "end_turn", "attack", "defender"):
        game.choose(next(option for option in game.decision.options if option.kind == kind))
    seen = encode(game.view(0), game.decision)["observation"]

    giant = {"present": 1, "type:warrior": 1, "actions": 0.1, "price": 0.3}
    giant |= {"fight": features_v0.LIMIT, "shoot": 0.1, "defence": 0.2, "value": 0.3}
    fighting = giant | {"place:battle": 1, "sphere:ground": 1, "drafted": 1}
    assert named(CARD, seen["cards"][0]) == fighting | {"mine": 1}
    assert named(CARD, seen["cards"][1]) == fighting | {"theirs": 1}
    assert named(CARD, seen["cards"][2]) == giant | {"mine": 1, "place:hand": 1}
    assert list(seen["card_ids"][:10]) == [list(pool).index("big:giant") + 1] * 9 + [0]
    fight, shoot = (named(OPTION, row) for row in seen["options"][:2])
    assert {"tactic:fight", "strike:wounds", "strike:wounded"} <= set(fight)
    assert "tactic:shoot" in shoot
    assert not any(name.startswith("strike:") for name in shoot)
    assert named(STATE, seen["state"]).keys() >= {"decision:tactic", "my_turn", "my:warriors", "their:warriors"}


def test_the_guess_at_an_attack_agrees_with_the_engine_when_no_ability_interferes():
    keywords = ["flying", "swimming", "diving", "first_strike", "first_strike_fight", "auto_kill_shoot"]
    warriors = "".join(
        f'[[card]]\nid = "w{n}"\nname = "W{n}"\ntype = "warrior"\nkeywords = "{keyword}"\n'
        f"fight = {n % 3 + 1}\nshoot = {3 - n // 2}\ndefence = {n % 2 + 2}\nvalue = 1\n"
        for n, keyword in enumerate(keywords)
    )
    pool = st.load_cards(st.cards.parse_set(f'format = 1\nid = "plain"\n{warriors}'))
    deck = st.Deck(cards=[f"plain:w{n}" for n in range(6)] * 9, pool=pool)
    game, bot, seen = st.Game([deck] * 2, seed=1, auto_pass=True), load_bot("random", seed=1), set()
    while decision := game.decision:
        view = game.view(decision.seat)
        if decision.kind == "tactic":
            for option, row in zip(decision.options, encode(view, decision)["observation"]["options"], strict=False):
                forecast = game.forecast(option)
                dealt = {"wounded": "wounds", "killed": "kills"}.get(forecast.defender, "unharmed")
                guess = {name[7:] for name in named(OPTION, row) if name.startswith("strike:")}
                assert guess == {dealt, forecast.attacker} - {"unharmed"}
                seen |= guess
        game.choose(bot(view, decision))
    assert seen == {"wounds", "kills", "wounded", "killed"}


def test_what_does_not_fit_is_dropped_and_counted_and_the_game_goes_on():
    env = supertrooper_v0.raw_env(max_cards=3, max_options=2, rules=SHORT)
    env.reset(seed=1)
    seen, offered = env.last()[0], len(env.game.decision.options)
    state = named(STATE, seen["observation"]["state"])
    assert (state["cards_dropped"], state["options_dropped"]) == (0.4, (offered - 2) / 10)
    for action in (2, -1):
        with pytest.raises(st.IllegalChoice):
            env.step(action)
    assert play_out(env, 1)[0][3]["result"].turns == 8


def test_a_masked_action_loses_the_game():
    env = supertrooper_v0.gym_env()
    seen, _ = env.reset(seed=1)
    assert list(env.action_masks()) == list(seen["action_mask"])
    _, reward, terminated, _, info = env.step(63)
    assert (reward, terminated, info["result"].reason) == (-1, True, "forfeit")


def test_version_0_keeps_its_shapes():
    assert (len(STATE), len(CARD), len(OPTION), features_v0.MAX_CARDS, features_v0.MAX_OPTIONS) == (59, 95, 135, 96, 64)


def test_the_log_is_rendered_once():
    env = supertrooper_v0.env(render_mode="ansi")
    env.reset(seed=1)
    assert "player_" in env.render()
    assert env.render() == ""


@pytest.mark.parametrize("waits", [False, True])
def test_the_opponent_may_be_an_actor(waits):
    told = []

    class Listener(st.Actor):
        async def start(self, info):
            told.append(info.seat)

        async def observe(self, event):
            told.append(event)

        async def decide(self, view, decision):
            if waits:
                await trio.lowlevel.checkpoint()
            return decision.options[0]

        async def finish(self, result):
            told.append(result)

    env = supertrooper_v0.gym_env(Listener, rules=SHORT, run_async=trio.run if waits else None)
    env.reset(seed=1)
    while not env.step(0)[3]:
        pass
    assert told == [1, *env.game.events(1), env.game.result]


def test_the_features_need_only_numpy_and_the_environment_says_what_to_install():
    script = (
        "import sys; sys.modules.update(pettingzoo=None, gymnasium=None, trio=None)\n"
        "from supertrooper.ai.learning import features_v0; print('features')\n"
        "from supertrooper.ai.learning import supertrooper_v0"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "features\n"
    assert 'pip install ".[learn]"' in done.stderr


def test_the_example_learns_and_its_policy_plays_in_the_arena_and_over_tcp(tmp_path):
    weights = runpy.run_path(str(TRAIN))["train"](games=15, seed=1)
    np.save(tmp_path / "policy.npy", weights)
    policy = f"{TRAIN}:Policy,weights={tmp_path / 'policy.npy'}"
    learnt = dict(zip(OPTION, weights, strict=True))
    assert learnt["strike:kills"] + learnt["strike:direct"] + learnt["cost:credits"] - learnt["strike:killed"] > 0.5
    report = st.run_arena([policy, "random"], games=2, seed=1, rules=SHORT, jobs=1, timeout=120)
    assert not report.failures

    async def over_tcp():
        async with st.open_server(port=0, rules=SHORT) as server, st.connect(port=server.port) as client:
            return await client.play(load_bot(policy, seed=1), "krite", vs="random")

    assert trio.run(over_tcp).reason in ("turn_limit", "reputation")
