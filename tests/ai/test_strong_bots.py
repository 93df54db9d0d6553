"""How `greedy` and `ismcts` play. The cards here are new to them; their strength is for benchmarks/strength.py."""

import json
from functools import partial
from importlib.resources import files

import pytest
from hypothesis import HealthCheck, given, settings
from support.cardgen import set_documents

import supertrooper as st
from supertrooper.ai import Greedy, Ismcts, RandomBot, win_chance
from supertrooper.ai.bots.features import features
from supertrooper.ai.bots.guess import likely_decks
from supertrooper.cards import DECKS, parse_set, set_from_document
from supertrooper.errors import InputError
from supertrooper.testing import Placed, Scenario, Side

POOL = st.load_cards(
    parse_set("""
format = 1
id = "new"
card = [
  { id = "pawn", name = "Pawn", type = "warrior", fight = 2, shoot = 2, defence = 2, value = 2 },
  { id = "brute", name = "Brute", type = "warrior", fight = 5, shoot = 1, defence = 4, value = 4 },
  { id = "seal", name = "Seal", type = "warrior", fight = 1, shoot = 1, defence = 1, value = 4, keywords = "diving" },
  { id = "club", name = "Club", type = "gear", slot = "weapon", fight = 3 },
  { id = "wall", name = "Wall", type = "zone", defence = 4 },
  { id = "pit", name = "Pit", type = "zone", defence = -1 },
  { id = "mint", name = "Mint", type = "building", ability = [{ when = "turn_start", do = { gain_credits = 1 } }] },
  { id = "tap", name = "Tap", type = "building", ability = [{ when = "action", do = { gain_credits = 1 } }] },
  { id = "dice", name = "Dice", type = "building", ability = [{ when = "action", do = [
      { one_of = [{ gain_credits = 1 }, { lose_credits = 9, player = "you" }], random = true }] }] },
  { id = "zap", name = "Zap", type = "event", ability = [
      { when = "played", target = { type = "warrior" }, do = { wound = "target" } }] },
  { id = "duck", name = "Duck", type = "surprise", ability = [{ when = "played", target = { type = "warrior" }, do = [
      { prevent = "target" }] }] },
  { id = "rage", name = "Rage", type = "surprise", ability = [{ when = "played", if = "you_attack", do = [
      { add_stats = "attacker", fight = 3, until = "combat" }] }] },
  { id = "flex", name = "Flex", type = "building", ability = [{ when = "action", cost = { actions = 1 }, do = [
      { add_stats = { type = "warrior", owner = "you" }, fight = 3, defence = 3, until = "turn" }] }] },
  { id = "toss", name = "Toss", type = "building", ability = [{ when = "surprise", cost = { discard = 1 }, do = [
      { add_stats = { type = "warrior", owner = "you" }, fight = 1, until = "turn" }] }] },
  { id = "horn", name = "Horn", type = "event", ability = [{ when = "played", do = [
      { impose = "mass_attack", player = "you", until = "turn" }] }] },
  { id = "sale", name = "Sale", type = "event", ability = [{ when = "played", do = [
      { price = { owner = "you", type = "warrior" }, credits = -4, until = "turn" }] }] },
  { id = "nap", name = "Nap", type = "event", ability = [{ when = "played", do = [
      { extra_actions = 2, turn = "next" }] }] },
  { id = "fog", name = "Fog", type = "event", ability = [{ when = "played", do = [
      { impose = "no_attacks", player = "opponent", until = "next_turn" }] }] },
  { id = "nope", name = "Nope", type = "surprise", ability = [
      { when = "played", target = { in = "queue", type = "surprise" }, do = { cancel = "target" } }] },
]
""")
)
position = partial(Scenario, cards=POOL)


@pytest.fixture(params=[Greedy, partial(Ismcts, iterations=80)], ids=["greedy", "ismcts"])
def bot(request):
    return request.param(seed=1)


def finish_turn(scenario, bot, seat=0):
    """The bot plays one seat to the end of the turn, and the other passes. Returns the bot's choices."""
    game, turn, chosen = scenario.game, scenario.game.turn, []
    while game.result is None and game.turn == turn:
        decision = game.decision
        if decision.seat == seat:
            chosen.append(bot(game.view(seat), decision))
        game.choose(chosen[-1] if decision.seat == seat else decision.options[0])
    return chosen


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


def test_it_recycles_from_a_clogged_hand(bot):
    scenario = position(Side(hand=["Brute", *["Nope"] * 6], deck=["Pawn"] * 20, credits=0))
    finish_turn(scenario, bot)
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


def test_it_calls_a_mass_attack_and_makes_every_attack():
    bot = Greedy(seed=1)
    scenario = position(Side(battle=["Brute"] * 3, hand=["Horn"]))
    finish_turn(scenario, bot)
    assert scenario.side(0).reputation == 6


def test_it_lowers_a_price_that_it_then_pays():
    bot = Greedy(seed=1)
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


def test_search_attacks_on_the_strength_of_a_surprise_in_its_hand():
    attacker = Side(battle=["Pawn"], hand=["Rage"], reputation=16)
    scenario = position(attacker, Side(battle=[Placed("Brute", wounded=True)]))
    finish_turn(scenario, Ismcts(seed=1))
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


@settings(max_examples=6, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(set_documents())
def test_both_finish_games_with_invented_cards(document):
    invented = set_from_document(document)
    warriors = ["new:pawn", "new:brute"] * 3
    deck = st.Deck(cards=[card.id for card in invented.cards] * 2 + warriors, pool=st.load_cards(POOL, invented))
    rules = st.Rules(min_deck=0, credits=12, max_turns=6, max_items_per_turn=60)
    game, bots = st.Game([deck, deck], seed=1, rules=rules), [Greedy(seed=1), Ismcts(seed=1, iterations=10)]
    for _ in range(3000):
        if (decision := game.decision) is not None:
            game.choose(bots[decision.seat](game.view(decision.seat), decision))
    assert game.result is not None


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


def test_the_chance_of_winning_follows_the_lead_and_ignores_the_other_hand():
    def chance(reputation, hand):
        return win_chance(position(Side(reputation=reputation), Side(reputation=8, hand=hand)).game, 0)

    assert 0 < chance(0, ["Duck"]) < chance(8, ["Duck"]) < chance(16, ["Duck"]) < 1
    assert chance(8, ["Duck"]) == chance(8, ["Brute"])


def test_the_shipped_model_has_a_weight_for_each_feature():
    units = json.loads((files("supertrooper.ai.bots") / "odds.json").read_bytes())
    assert {len(unit) - 2 for unit in units} == {len(features(position(Side()).game, 0, 1))}


@pytest.mark.parametrize(("stranger", "hidden", "fits"), [([], 52, True), (["Pawn"], 51, False), ([], 60, False)])
def test_a_built_in_deck_is_guessed_only_if_all_that_was_seen_fits(stranger, hidden, fits):
    opponent = Side(battle=["Reef Diver", *stranger], grave=["Reef Diver"], deck=["Pawn"] * hidden)
    (guess,) = likely_decks(position(Side(), opponent).view(0), 1)
    assert (guess == st.load_deck("wailing")) == fits
    assert {POOL[card].affiliation for card in guess.cards} == {"wailing", None}
