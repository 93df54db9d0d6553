"""Larger tables, entrants with their own decks, runs that stop when sure, and spreadsheets."""

import csv
import json
import random
from collections import Counter
from functools import partial

import pytest
from attrs import evolve
from support import arena_bots
from typer.testing import CliRunner

import supertrooper as st
from supertrooper.arena.statistics import SequentialTest
from supertrooper.cli import app

BOTS = arena_bots.__file__
run = partial(st.run_arena, seed=1, rules=st.Rules(max_turns=6), jobs=1, timeout=120)


def test_each_deal_is_played_with_every_entrant_in_every_seat():
    report = run(["random"] * 4, seats=3, games=6)
    assert len(report.games) == 24
    sittings = Counter(
        (game.seed, frozenset(game.entrants), seat, entrant)
        for game in report.games
        for seat, entrant in enumerate(game.entrants)
    )
    assert (len(sittings), set(sittings.values())) == (2 * 4 * 3 * 3, {1})
    assert len({(game.seed, game.decks) for game in report.games}) == 2
    assert sum(each.score * each.games for each in report.standings) == pytest.approx(24)
    scores = {(each.entrant, each.opponent): each.score for each in report.matchups}
    assert [scores[a, b] + scores[b, a] for a, b in scores] == pytest.approx([1] * 12)


@pytest.mark.parametrize("how", ["raises", "vanishes"])
def test_at_a_larger_table_the_others_play_on_without_a_bot_that_fails(how, tmp_path):
    report = run([f"{BOTS}:faulty,how={how}", "random"], seats=3, games=3, replays=tmp_path)
    assert [(each.bot == "random", each.forfeits) for each in report.standings] == [(False, 1), (True, 0), (True, 0)]
    [game] = report.failures
    assert (game.forfeited, game.result.reason, game.result.places[0]) == ((0,), "turn_limit", 3)
    assert st.load_replay(game.replay).game_at().result == game.result


def test_a_bot_keeps_its_own_deck_in_either_seat():
    report = run(["random", f"{BOTS}:passive"], decks=["krite", "forest"], own_decks=True, games=4)
    pairs = {pair for game in report.games for pair in zip(game.bots, game.decks, strict=True)}
    assert pairs == {(each.bot, each.deck) for each in report.standings}
    assert pairs == {("random", "Krite"), (f"{BOTS}:passive", "Forest")}


def verdicts(chance_of_winning, runs, deals):
    chance = random.Random(1)
    for _ in range(runs):
        test = SequentialTest()
        scores = (float(chance.random() < chance_of_winning) for _ in range(deals))
        yield next((verdict for verdict in map(test.add, scores) if verdict is not None), None)


def test_the_sequential_test_is_seldom_sure_of_equals_however_long_it_looks_and_finds_a_real_edge():
    assert 0 < sum(each is not None for each in verdicts(0.5, runs=300, deals=400)) <= 0.05 * 300
    assert set(verdicts(0.65, runs=50, deals=600)) == {0}
    assert set(verdicts(0.35, runs=50, deals=600)) == {1}


def test_a_run_stops_when_it_is_sure_and_at_the_same_game_with_any_jobs():
    race = partial(run, [f"{BOTS}:passive", "random"], games=1000, until_sure=True, rules=st.Rules(goal=3))
    report = race()
    assert (report.stronger, report) == (1, race(jobs=2))
    assert [game.number for game in report.games] == list(range(1, len(report.games) + 1))
    assert len(report.games) < 100
    assert race(games=4).stronger is None


def test_a_name_stays_text_in_the_spreadsheet():
    deck = evolve(st.load_deck("krite"), name='=1+1,"žába"')
    [row] = csv.DictReader(run(["random", "random"], decks=[deck], games=1).to_csv().splitlines())
    assert row["deck_0"] == '\'=1+1,"žába"'


def test_the_command_takes_rules_for_small_decks_and_writes_its_games(tmp_path):
    (tmp_path / "small.txt").write_text("45 Flesh Hulk")
    command = ["arena", "random", "--by-deck", "--deck", str(tmp_path / "small.txt"), "--deck", "krite", "--games", "2"]
    assert CliRunner().invoke(app, command).exit_code == 2
    command += ["--rule", "min_deck=45", "--rule", "max_turns=4", "--jobs", "1", "--json", "--csv"]
    assert CliRunner().invoke(app, [*command, str(tmp_path / "nowhere/games.csv")]).exit_code == 2
    document = json.loads(CliRunner().invoke(app, [*command, str(tmp_path / "games.csv")]).stdout)
    rows = list(csv.DictReader((tmp_path / "games.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["game"], row["turns"], row["entrant_0"]) for row in rows] == [("1", "4", "0"), ("2", "4", "1")]
    assert (float(rows[0]["score_0"]) + float(rows[1]["score_1"])) / 2 == document["standings"][0]["score"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seats": 11}, "seats must be a whole number from 2 to 10"),
        ({"seats": 3, "until_sure": True}, "two entrants"),
        ({"own_decks": True}, "a deck for each bot"),
        ({"bots": ["random"], "by_deck": True, "seats": 7}, "at least 7 decks"),
        ({"bots": ["random"] * 100, "seats": 10, "only": 1}, "the limit is 1,000,000"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(st.InputError, match=message):
        run(**{"bots": ["random", "random"]} | arguments)
