"""The chance of winning, and the network behind it."""

import json
import math
import random
from importlib.resources import files

import pytest
from support.tactics import position

import supertrooper as st
from supertrooper.ai import win_chance
from supertrooper.ai.bots.features import numbers
from supertrooper.ai.bots.network import Network
from supertrooper.ai.bots.odds import duels
from supertrooper.cards import DECKS
from supertrooper.errors import InputError
from supertrooper.testing import Side

UNITS = json.loads((files("supertrooper.ai.bots") / "odds.json").read_bytes())


def plain_output(units, row):
    levels = [bias + sum(a * b for a, b in zip(row, weights, strict=True)) for _, bias, *weights in units]
    return sum(unit[0] * max(0, level) for unit, level in zip(units, levels, strict=True))


def test_the_packed_network_gives_what_a_plain_one_does():
    dice = random.Random(1)
    units = [[dice.choice([1, -1]), *(dice.randint(-200, 200) / 64 for _ in range(11))] for _ in range(20)]
    network = Network(units)
    for _ in range(50):
        row = [dice.randint(-80, 80) / 4 for _ in range(10)]
        assert network.output(network.levels(0, row[:3]) + network.levels(3, row[3:])) == plain_output(units, row)


def test_remembered_parts_give_the_odds_that_the_whole_row_does():
    # The network holds features in 32nds and weights in 2048ths, which may move a chance by a point or two.
    units = [[sign, bias, *[round(weight * 2048) / 2048 for weight in weights]] for sign, bias, *weights in UNITS]
    dice, game = random.Random(1), st.Game([st.load_deck(name) for name in DECKS[:2]], seed=1, auto_pass=True)
    while game.decision and game.turn < 14:
        exact = [number for part in duels(game, 0)[0] for number in numbers(part)]
        row = [round(number * 32) / 32 for number in exact]
        assert win_chance(game, 0) == pytest.approx(1 / (1 + math.exp(-plain_output(units, row))), abs=1e-4)
        assert win_chance(game, 0) == pytest.approx(1 / (1 + math.exp(-plain_output(UNITS, exact))), abs=0.02)
        game.choose(dice.choice(game.decision.options))


def test_the_chance_of_winning_follows_the_lead_and_ignores_the_other_hand():
    def chance(reputation, hand):
        return win_chance(position(Side(reputation=reputation), Side(reputation=8, hand=hand)).game, 0)

    assert 0 < chance(0, ["Duck"]) < chance(8, ["Duck"]) < chance(16, ["Duck"]) < 1
    assert chance(8, ["Duck"]) == chance(8, ["Brute"])


def test_four_equal_players_have_about_a_quarter_each_until_one_leaves():
    game = st.Game([st.load_deck("krite")] * 4, seed=1)
    assert [win_chance(game, seat) for seat in range(4)] == pytest.approx([0.25] * 4, abs=0.12)
    game.concede(2)
    assert win_chance(game, 2) == 0
    with pytest.raises(InputError, match="from 0 to 3"):
        win_chance(game, 4)
