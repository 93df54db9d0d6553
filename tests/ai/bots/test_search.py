"""What `ismcts` sees that one move's look ahead doesn't, what it tells, and how it can be steered."""

from functools import partial

import pytest
from support.tactics import finish_turn, position

import supertrooper as st
from supertrooper.ai import Greedy, Ismcts, win_chance
from supertrooper.errors import InputError
from supertrooper.testing import Placed, Side

# With open lists and no deck, a hand is known.
known = partial(position, rules=st.Rules(open_decklists=True))
hurt = partial(Placed, wounded=True)


@pytest.fixture(params=[1, 2])
def search(request):
    return Ismcts(seed=request.param)


def test_it_baits_a_counter_with_the_card_that_matters_less(search):
    own = Side(hand=["Zap", "Jab"], reputation=16)
    scenario = known(own, Side(battle=[hurt("Brute"), hurt("Pawn")], hand=["Veto"], reputation=18))
    chosen = finish_turn(scenario, search, other=Greedy(seed=1))
    assert [option.card for option in chosen if option.kind == "play"] == ["new:jab", "new:zap"]
    assert scenario.game.result.winner == 0


def test_it_holds_its_counter_for_the_surprise_that_matters(search):
    own = Side(battle=["Brute"], hand=["Nope"], reputation=16)
    scenario = known(own, Side(battle=[hurt("Seal")], hand=["Pinch", "Duck"], reputation=18))
    finish_turn(scenario.attack("Brute", "Seal").play("Pinch"), search, other=Greedy(seed=1))
    assert scenario.game.result.winner == 0


def test_it_keeps_the_credits_for_its_counter(search):
    own = Side(battle=["Brute"], hand=["Dear Nope", "Brute"], credits=4, reputation=16)
    scenario = known(own, Side(battle=[hurt("Seal")], hand=["Duck"], reputation=15))
    finish_turn(scenario, search, other=Greedy(seed=1))
    assert scenario.game.result.winner == 0


def test_it_makes_no_attack_that_a_surprise_would_turn_into_a_loss(search):
    own = Side(battle=[hurt("Brute")], reputation=10)
    scenario = known(own, Side(battle=[hurt("Pawn")], hand=["Fury"], reputation=16))
    analysis = search.analyse(scenario.view(0), scenario.decision)
    assert next(each.value for each in analysis.options if each.option.kind == "attack") < 0.2


def test_it_heals_the_warrior_that_a_weapon_in_the_other_hand_would_kill_for_the_game(search):
    own = Side(battle=[hurt("Brute")], hand=["Salve", "Brute"], credits=4, reputation=12)
    scenario = known(own, Side(battle=["Pawn", "Pawn"], hand=["Club"], reputation=16))
    finish_turn(scenario, search)
    finish_turn(scenario, Greedy(seed=1), seat=1)
    assert scenario.game.result is None


def test_it_covers_itself_against_a_warrior_that_is_still_in_the_other_hand(search):
    own = Side(hand=["Pawn", "Mint"], credits=0, reputation=12)
    scenario = known(own, Side(hand=["Brute"], credits=4, reputation=18))
    finish_turn(scenario, search)
    assert "Pawn" in scenario.names(0, "battle")


def test_made_to_discard_it_keeps_the_card_that_wins_next_turn():
    own = Side(hand=["Zap", "Brute"], credits=0, reputation=16)
    scenario = known(Side(battle=[hurt("Seal")], hand=["Rob"], reputation=16), own).play("Rob")
    finish_turn(scenario, Ismcts(seed=1, turns=3), seat=1)
    assert scenario.names(1, "hand") == ["Zap"]


def test_search_attacks_on_the_strength_of_a_surprise_in_its_hand():
    attacker = Side(battle=["Pawn"], hand=["Rage"], reputation=16)
    scenario = position(attacker, Side(battle=[Placed("Brute", wounded=True)]))
    finish_turn(scenario, Ismcts(seed=1))
    assert scenario.game.result.winner == 0


def test_an_analysis_gives_every_option_its_value_and_the_best_line_through_the_next_turn():
    deck = ["Pawn", "Brute"] * 10
    scenario = known(Side(battle=["Brute"], hand=["Club"], deck=deck), Side(battle=[hurt("Brute")], deck=deck))
    analysis = Ismcts(seed=1, iterations=40).analyse(scenario.view(0), scenario.decision)
    assert {each.option for each in analysis.options} == set(scenario.decision.options)
    assert [each.value for each in analysis.options] == sorted((each.value for each in analysis.options), reverse=True)
    assert all(each.line[0] == (0, each.option) and 0 < each.value < 1 for each in analysis.options)
    assert 0 < analysis.best.visits <= sum(each.visits for each in analysis.options) <= 40
    assert {(0, "end_turn"), (1, "play"), (1, "end_turn")} <= {
        (seat, option.kind) for seat, option in analysis.best.line
    }


@pytest.mark.parametrize(
    ("settings", "turns"),
    [({"iterations": 100}, 2), ({}, 3), ({"iterations": 2000}, 4), ({"iterations": 500, "turns": 1}, 1)],
)
def test_a_larger_budget_looks_further_ahead_unless_it_is_told_how_far(settings, turns):
    scenario = known(Side(deck=["Nope"] * 20), Side(deck=["Nope"] * 20))
    line = Ismcts(seed=1, **settings).analyse(scenario.view(0), scenario.decision).best.line
    assert [option.kind for _, option in line].count("end_turn") == turns


def test_an_analysis_needs_the_view_of_the_seat_that_decides():
    scenario = position(Side(battle=["Pawn"]))
    with pytest.raises(InputError, match="the view of seat 0"):
        Ismcts().analyse(scenario.view(1), scenario.decision)


def test_search_follows_an_evaluation_of_your_own():
    def miser(game, seat):
        return game.tally(seat).credits / 100

    scenario = position(Side(battle=["Brute"], hand=["Pawn"], credits=5))
    finish_turn(scenario, Ismcts(seed=1, evaluate=miser))
    assert (scenario.side(0).credits, scenario.side(0).reputation) == (8, 0)


def test_a_rollout_plays_both_seats_to_the_end_of_the_turns_asked_for():
    asked, judged = set(), set()

    def rollout(game):
        asked.add(game.decision.seat)
        return game.decision.options[0]

    def evaluate(game, seat):
        judged.add(game.turn)
        return win_chance(game, seat)

    scenario = position(Side(battle=["Pawn"]), Side(battle=["Pawn"]))
    Ismcts(seed=1, iterations=10, turns=3, rollout=rollout, evaluate=evaluate)(scenario.view(0), scenario.decision)
    assert (asked, judged) == ({0, 1}, {6})


@pytest.mark.parametrize(("budget", "most"), [({"iterations": 5}, 5), ({"seconds": 1e-9}, 1)])
def test_search_keeps_to_its_budget(budget, most):
    judged = []

    def evaluate(game, seat):
        judged.append(game)
        return 0.5

    scenario = position(Side(battle=["Brute"], hand=["Pawn", "Club"]), Side(battle=["Pawn"]))
    assert Ismcts(evaluate=evaluate, **budget)(scenario.view(0), scenario.decision) in scenario.decision.options
    assert len(judged) == most


@pytest.mark.parametrize(
    "setting",
    [{"iterations": 0}, {"iterations": 2.5}, {"seconds": 0}, {"seconds": float("nan")}, {"turns": 0}, {"rollout": "x"}],
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        Ismcts(**setting)


@pytest.mark.parametrize("value", [7, None])
def test_an_evaluation_that_is_no_chance_is_refused(value):
    scenario = position(Side(battle=["Pawn"]))
    with pytest.raises(InputError, match="from 0 to 1"):
        Ismcts(evaluate=lambda game, seat: value)(scenario.view(0), scenario.decision)
