"""The compact environments, and what is built on them."""

import copy
import os
import random
import runpy
from importlib import import_module
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from attrs import evolve
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, seed_test
from plain import tables

import supertrooper as st
from supertrooper.ai.learning import supertrooper_v1
from supertrooper.ai.learning.features_v1 import (
    OPTION_INPUTS,
    STATE_INPUTS,
    card_table,
    encode,
    examples,
    network_inputs,
)

TRAIN = Path(__file__).parents[2] / "clients/python/train_ppo.py"
SHORT = st.Rules(max_turns=12)


def moments(env, seed):
    """Plays at random, stopping at each decision and at the end."""
    chance = random.Random(seed)
    env.reset(seed=seed)
    while env.game.decision:
        yield env.game
        env.step(chance.randrange(env.observe(env.agent_selection)["action_mask"].sum()))
    yield env.game


def invented(number):
    pool = tables.pool(number)
    deck = st.Deck(cards=[card for card in pool if not card.startswith("core:")], pool=pool)
    return {"decks": [deck], "rules": st.Rules(max_turns=14, min_deck=1)}


@pytest.mark.parametrize(
    ("settings", "sizes"),
    [
        ({}, {}),
        ({"skip_forced": False, "rules": SHORT}, {}),
        ({"seats": 4, "rules": SHORT}, {"max_cards": 9, "max_options": 4}),
        *((seed, {}) for seed in range(4)),
    ],
)
def test_what_is_observed_is_what_the_seats_view_encodes_so_nothing_leaks(settings, sizes):
    env = supertrooper_v1.raw_env(**(settings if isinstance(settings, dict) else invented(settings)), **sizes)
    for seed in range(2):
        for game in moments(env, seed):
            for seat, agent in enumerate(env.possible_agents):
                own = game.decision if game.decision and game.decision.seat == seat else None
                seen, expected = env.observe(agent), encode(game.view(seat), own, **sizes)
                assert seen["action_mask"].tolist() == expected["action_mask"].tolist()
                for key, array in expected["observation"].items():
                    assert seen["observation"][key].tolist() == array.tolist(), key


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_environments_pass_their_libraries_checks():
    api_test(supertrooper_v1.env(rules=SHORT), num_cycles=100)
    api_test(supertrooper_v1.env(rules=SHORT, seats=3), num_cycles=50)
    seed_test(lambda: supertrooper_v1.env(rules=SHORT), num_cycles=50)
    check_env(supertrooper_v1.gym_env(rules=SHORT), skip_render_check=True)


def test_a_copy_of_an_environment_plays_on_alike():
    env = supertrooper_v1.raw_env()
    env.reset(seed=1)
    twin = copy.deepcopy(env)
    env.step(1), twin.step(1)
    assert data_equivalence(env.last(), twin.last())


def test_cards_that_act_differently_have_different_rows_and_twins_have_one():
    for pool in (st.load_cards(), *(tables.pool(seed) for seed in range(4))):
        rules = [
            evolve(card, id="", name={}, flavour={}, author=None, art=None, meta={}, note={}) for card in pool.values()
        ]
        rows = [row.tobytes() for row in card_table(pool)[1:]]
        assert len(set(rows)) == len(set(rules)) == len(set(zip(rows, rules, strict=True)))


def test_a_cards_row_is_the_same_in_any_pool():
    small, large = st.load_cards(), st.load_cards(tables.pool(1))
    numbers = [list(large).index(card) + 1 for card in small]
    assert (card_table(large)[numbers] == card_table(small)[1:]).all()


def test_a_networks_inputs_name_each_legal_option_and_guess_strikes_as_the_engine_forecasts_them():
    env, right, attacks = supertrooper_v1.raw_env(), 0, 0
    for seed in range(4):
        batch, rows = [], []
        for game in moments(env, seed):
            if game.decision:
                batch.append(env.observe(env.agent_selection))
                states, options, _ = network_inputs(batch[-1:], env.card_table)
                rows.append(options)
                assert (states.shape, options.shape) == (
                    (1, len(STATE_INPUTS)),
                    (len(game.decision.options), len(OPTION_INPUTS)),
                )
                for option, row in zip(game.decision.options, options, strict=True):
                    named = dict(zip(OPTION_INPUTS, row, strict=True))
                    assert named[f"kind:{option.kind}"] == 1
                    if option.kind == "tactic":
                        forecast = game.forecast(option)
                        guess = named["strike:kills"], named["strike:killed"]
                        right += guess == (forecast.defender == "killed", forecast.attacker == "killed")
                        attacks += 1
        assert (network_inputs(batch, env.card_table)[1] == np.concatenate(rows)).all()
    assert right > 0.8 * attacks > 20


def test_gymnasium_makes_vectors_of_it_with_a_pool_of_opponents_and_a_deck_for_each_seat():
    met = set()

    def opponent(name):
        def bot(view, decision):
            met.add((name, view.players[1].deck_list))
            return decision.options[0]

        return bot

    settings = {"opponent": [opponent("a"), opponent("b")], "seat_decks": ["krite", ["forest", "canasta"]]}
    envs = gymnasium.make_vec("SuperTrooper-v1", num_envs=3, rules=st.Rules(max_turns=2), **settings)
    seen, _ = envs.reset(seed=1)
    ended = 0
    while ended < 40:
        seen, _, _, truncated, _ = envs.step(np.zeros(3, int))
        ended += truncated.sum()
    assert seen in envs.observation_space
    assert met == {(name, st.load_deck(deck).cards) for name in "ab" for deck in ("forest", "canasta")}
    assert {game.decks[0].cards for game in envs.get_attr("game")} == {st.load_deck("krite").cards}


def test_a_masked_action_forfeits_at_a_larger_table_too():
    env = supertrooper_v1.gym_env("random", seats=4, rules=SHORT)
    env.reset(seed=1)
    _, reward, terminated, _, info = env.step(47)
    assert (reward, terminated, info["result"].places[0]) == (-1, True, 4)


def test_a_replay_gives_what_each_player_observed_and_did_and_how_it_ended():
    env, played = supertrooper_v1.raw_env(), []
    chance = random.Random(1)
    env.reset(seed=3)
    while env.game.decision:
        seen = env.observe(env.agent_selection)
        played.append((seen, action := chance.randrange(seen["action_mask"].sum()), env.agent_selection))
        env.step(action)
    found = list(examples(st.Replay.from_game(env.game)))
    assert [each[1:] for each in found] == [(action, env.rewards[agent]) for _, action, agent in played]
    assert data_equivalence([each[0] for each in found], [each[0] for each in played])
    assert {each[2] for each in found} == {1, -1}


@pytest.mark.parametrize(
    "settings", [{"seats": 1}, {"seats": 11}, {"seat_decks": "krite"}, {"seat_decks": ["krite"]}, {"opponent": []}]
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(st.InputError):
        supertrooper_v1.gym_env(**settings)


def test_the_pytorch_example_trains_a_few_steps_and_its_policy_plays_in_the_arena(tmp_path):
    torch = import_module("torch") if os.environ.get("CI") == "true" else pytest.importorskip("torch")

    example = runpy.run_path(str(TRAIN))
    example["train"].__globals__.update(TABLES=8)
    network = example["train"](minutes=1e-9, seed=1)
    torch.manual_seed(1)
    assert not torch.equal(network.option.weight, example["Network"]().option.weight)
    torch.save(network.state_dict(), tmp_path / "policy.pt")
    bots = [f"{TRAIN}:Policy,weights={tmp_path / 'policy.pt'}", "random"]
    report = st.run_arena(bots, games=2, jobs=1, rules=SHORT, timeout=120)
    assert (len(report.games), report.failures) == (2, ())
