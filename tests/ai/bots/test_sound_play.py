"""How `greedy` and `ismcts` play. The cards here are new to them; their strength is for benchmarks/strength.py."""

import random
from functools import partial

import pytest
from support.cardgen import Inventor, set_document
from support.tactics import POOL, finish_turn, position

import supertrooper as st
from supertrooper.ai import Greedy, Ismcts, RandomBot
from supertrooper.ai.bots.odds import Odds
from supertrooper.ai.bots.worth import Judge
from supertrooper.cards import DECKS, set_from_document
from supertrooper.testing import Placed, Side


@pytest.fixture(params=[Greedy, partial(Ismcts, iterations=40)], ids=["greedy", "ismcts"])
def bot(request):
    return request.param(seed=1)


def play(bots, decks, seed, rules=None):
    game = st.Game([st.load_deck(name) for name in decks], seed=seed, rules=rules, auto_pass=True)
    while (decision := game.decision) is not None:
        game.choose(bots[decision.seat](game.view(decision.seat), decision))
    return game


def test_it_takes_the_winning_attack(bot):
    scenario = position(Side(battle=["Pawn", "Brute"], reputation=18), Side(reputation=19))
    finish_turn(scenario, bot)
    assert scenario.game.result.winner == 0


def test_it_goes_on_scoring_when_far_ahead(bot):
    scenario = position(Side(battle=["Brute"] * 8, reputation=13, credits=40))
    finish_turn(scenario, bot)
    assert scenario.side(0).reputation == 15


def test_it_picks_the_tactic_that_costs_it_nothing(bot):
    scenario = position(Side(battle=["Brute"]), Side(battle=[Placed("Pawn", wounded=True)]))
    finish_turn(scenario, bot)
    assert scenario.side(0).reputation == 2
    assert not scenario.card("Brute").wounded


def test_it_makes_no_attack_that_only_loses(bot):
    scenario = position(Side(battle=[Placed("Pawn", wounded=True)]), Side(battle=["Brute"]))
    assert "attack" not in [option.kind for option in finish_turn(scenario, bot)]


def test_it_arms_a_warrior_before_it_attacks(bot):
    scenario = position(Side(battle=["Pawn"], hand=["Club"]), Side(battle=[Placed("Brute", wounded=True)]))
    finish_turn(scenario, bot)
    assert scenario.side(0).reputation == 4


def test_it_mines_to_afford_a_warrior(bot):
    scenario = position(Side(hand=["Brute"], credits=2), Side(battle=["Pawn"]))
    finish_turn(scenario, bot)
    assert scenario.names(0, "battle") == ["Brute"]


def test_it_aims_harm_at_the_enemy(bot):
    wounded = Placed("Brute", wounded=True)
    scenario = position(Side(battle=[wounded], hand=["Zap"]), Side(battle=[wounded]), turn=1)
    finish_turn(scenario, bot)
    assert (scenario.names(0, "battle"), scenario.names(1, "battle")) == (["Brute"], [])


def test_it_dives_past_a_defender_to_win(bot):
    scenario = position(Side(battle=["Seal"], reputation=18), Side(battle=["Brute"]))
    finish_turn(scenario, bot)
    assert scenario.game.result.winner == 0


def test_it_builds_for_the_long_run(bot):
    deck = ["Pawn", "Brute"] * 15  # without warriors to come, credits would buy nothing
    scenario = position(Side(hand=["Mint"], credits=5, deck=deck), Side(deck=deck), turn=1)
    finish_turn(scenario, bot)
    assert scenario.names(0, "battle") == ["Mint"]


def test_it_defends_from_the_war_zone_that_helps(bot):
    scenario = position(Side(battle=["Brute"]), Side(battle=["Pit", "Wall", "Pawn"])).attack("Brute", "Pawn")
    finish_turn(scenario, bot, seat=1)
    assert not scenario.card("Pawn").wounded


@pytest.mark.parametrize(("tactic", "hand"), [("fight", []), ("shoot", ["Duck"])])
def test_it_holds_a_surprise_until_it_saves_something(bot, tactic, hand):
    defender = Side(battle=[Placed("Pawn", wounded=True)], hand=["Duck"])
    scenario = position(Side(battle=["Brute"], reputation=18), defender)
    finish_turn(scenario.attack("Brute", "Pawn", tactic), bot, seat=1)
    assert (scenario.names(1, "battle"), scenario.names(1, "hand")) == (["Pawn"], hand)


def test_it_counters_a_surprise_that_matters(bot):
    defender = Side(battle=[Placed("Seal", wounded=True)], hand=["Duck"])
    scenario = position(Side(battle=["Brute"], hand=["Nope"]), defender).attack("Brute", "Seal").play("Duck", "Seal")
    finish_turn(scenario, bot)
    assert scenario.side(0).reputation == 4


@pytest.mark.parametrize("building", ["Tap", "Dice"])
def test_a_free_ability_does_not_keep_it_from_ending_its_turn(bot, building):
    scenario = position(Side(battle=[building], credits=0))
    assert len([option for option in finish_turn(scenario, bot) if option.kind == "activate"]) <= 40
    assert scenario.game.result is None


@pytest.mark.parametrize(
    ("make", "judge", "most"),
    [(Greedy, (Judge, "lead"), 3000), (partial(Ismcts, iterations=10), (Odds, "chance"), 6000)],
    ids=["greedy", "ismcts"],
)
def test_a_crowded_table_with_a_free_surprise_is_bounded_work(make, judge, most, monkeypatch):
    weighed, weigh = [], getattr(*judge)
    monkeypatch.setattr(*judge, lambda *args, **more: weighed.append(1) or weigh(*args, **more))
    scenario = position(Side(battle=["Drill", *["Pawn"] * 10]), Side(battle=["Drill", *["Brute"] * 10]))
    make(seed=1)(scenario.view(0), scenario.decision)
    assert 0 < len(weighed) <= most


def test_greedy_recycles_from_a_clogged_hand():
    scenario = position(Side(hand=["Brute", *["Nope"] * 6], deck=["Pawn"] * 20, credits=0))
    finish_turn(scenario, Greedy(seed=1))
    assert scenario.names(0, "grave") == ["Nope"]


@pytest.mark.parametrize("building", ["Flex", "Toss"])
@pytest.mark.parametrize("active", [0, 1])
def test_it_buys_no_bonus_for_a_turn_in_which_it_cannot_attack(bot, building, active):
    scenario = position(Side(battle=["Pawn", building], hand=["Nope", "Duck", "Club"]), turn=1, active=active)
    assert "activate" not in [option.kind for option in finish_turn(scenario, bot)]


def test_it_buys_a_bonus_for_the_turn_that_wins_a_fight(bot):
    scenario = position(Side(battle=["Pawn", "Flex"]), Side(battle=[Placed("Brute", wounded=True)]))
    finish_turn(scenario, bot)
    assert (scenario.side(0).reputation, scenario.card("Pawn").wounded) == (4, False)


def test_it_calls_a_mass_attack_and_makes_every_attack(bot):
    scenario = position(Side(battle=["Brute"] * 3, hand=["Horn"]))
    finish_turn(scenario, bot)
    assert scenario.side(0).reputation == 6


def test_it_lowers_a_price_that_it_then_pays(bot):
    scenario = position(Side(hand=["Sale", "Brute"], credits=0), Side(battle=["Pawn"]))
    finish_turn(scenario, bot)
    assert scenario.names(0, "battle") == ["Brute"]


@pytest.mark.parametrize("card", ["Nap", "Fog"])
def test_greedy_trusts_a_card_that_pays_only_after_its_turn(card):
    scenario = position(Side(hand=[card]), Side(battle=["Brute"]))
    finish_turn(scenario, Greedy(seed=1))
    assert scenario.names(0, "grave") == [card]


@pytest.mark.parametrize("leader", [1, 2, 3])
def test_at_a_larger_table_it_kills_the_leaders_warrior(bot, leader):
    rivals = [Side(battle=[Placed("Pawn", wounded=True)], reputation=19 if seat == leader else 4) for seat in (1, 2, 3)]
    scenario = position(Side(battle=["Brute"], reputation=12), *rivals)
    finish_turn(scenario, bot)
    assert [seat for seat in (1, 2, 3) if not scenario.names(seat, "battle")] == [leader]


def test_it_spoils_a_winning_attack_on_somebody_else(bot):
    victim, bystander = Side(battle=[Placed("Seal", wounded=True)]), Side(hand=["Duck"], reputation=10)
    scenario = position(Side(battle=["Brute"], reputation=18), victim, bystander).attack("Brute", "Seal")
    finish_turn(scenario, bot, seat=2)
    assert scenario.game.result is None


def test_it_plays_on_after_a_player_has_left(bot):
    scenario = position(Side(battle=["Brute"], reputation=18), Side(battle=["Pawn"]), Side())
    scenario.game.concede(1)
    finish_turn(scenario, bot)
    assert scenario.game.result.winner == 0


@pytest.mark.parametrize("make", [Greedy, partial(Ismcts, iterations=8)], ids=["greedy", "ismcts"])
def test_a_seed_fixes_its_play(make):
    def choices(seed):
        return play([make(seed=seed), RandomBot(seed=0)], ["canasta", "krite"], 5, st.Rules(max_turns=8)).choices

    assert choices(3) == choices(3)


def test_greedy_beats_random_with_every_deck():
    games = [
        play([Greedy(seed=number), RandomBot(seed=number)], [name, DECKS[number - 1]], number)
        for number, name in enumerate(DECKS)
    ]
    assert sum(game.result.winner == 0 for game in games) >= 5


@pytest.mark.parametrize("seats", [2, 3])
def test_both_finish_games_with_invented_cards_and_any_decision_can_be_analysed(seats):
    inventor = Inventor(random.Random(2))
    invented = set_from_document(set_document([inventor.card() for _ in range(6)]))
    warriors = ["new:pawn", "new:brute"] * 3
    deck = st.Deck(cards=[card.id for card in invented.cards] * 2 + warriors, pool=st.load_cards(POOL, invented))
    rules = st.Rules(min_deck=0, credits=5, max_turns=3, max_items_per_turn=30)
    game = st.Game([deck] * seats, seed=1, rules=rules)
    bots = [Ismcts(seed=1, iterations=3), Greedy(seed=1), Greedy(seed=2)]
    while (decision := game.decision) is not None:
        view = game.view(decision.seat)
        if decision.seat == 0 and decision.id % 10 == 0:
            analysis = Ismcts(seed=1, iterations=2).analyse(view, decision)
            assert {each.option for each in analysis.options} == set(decision.options)
        game.choose(bots[decision.seat](view, decision))
