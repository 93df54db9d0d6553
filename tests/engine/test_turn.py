"""Rules 2.1 to 2.6."""

import pytest
from support.drill import BUNKER, GRUNT, RECRUIT, TIP, VETERAN, card, event, pool_of, table, when

import supertrooper as st
from supertrooper.testing import Side


@pytest.mark.parametrize(("held", "after"), [(0, 7), (5, 7), (6, 7), (7, 8), (11, 12)])
def test_a_turn_starts_by_drawing_up_to_seven_and_at_least_one(held, after):
    assert table(second=Side(hand=[GRUNT] * held, deck=[GRUNT] * 9)).end_turn().side(1).hand_size == after


def test_the_first_player_skips_the_first_draw_only():
    deck = st.Deck(cards=["drill:grunt"] * 54, pool=pool_of([GRUNT]))
    game, sizes = st.Game([deck, deck], first=0, auto_pass=True), []
    for _ in range(3):
        sizes.append(game.view(None).players[game.decision.seat].hand_size)
        game.choose(game.decision.options[0])
    assert sizes == [7, 8, 8]


def test_ordinary_actions_are_spent_first_and_then_the_attack_action():
    s, left = table(Side(battle=[GRUNT])), []
    for _ in range(3):
        view = s.pick("mine").resolve().view()
        left.append((view.actions, view.attack_actions))
    assert left == [(1, 1), (0, 1), (0, 0)]
    assert s.offered() == ["end_turn"]


def test_ordinary_actions_buy_no_attack():
    s = table(Side(battle=[GRUNT])).attack(GRUNT).resolve()
    assert (s.view().actions, s.offered("attack")) == (2, [])


def test_cards_grant_either_kind_of_action_now_or_next_turn():
    rally = event("Rally", {"extra_actions": 1, "kind": "attack"}, {"extra_actions": 2, "turn": "next"})
    s = table(Side(battle=[GRUNT], hand=[rally])).play(rally).resolve()
    assert s.attack(GRUNT).resolve().attack(GRUNT).resolve().side(0).reputation == 4
    assert (s.end_turn().view().actions, s.end_turn().view().actions, s.view().attack_actions) == (2, 4, 1)
    assert s.end_turn().end_turn().view().actions == 2


def test_mining_costs_an_action_and_gives_a_credit():
    s = table(Side(credits=0)).pick("mine").resolve()
    assert (s.side(0).credits, s.view().actions) == (1, 1)


def test_a_card_costs_its_printed_actions_and_value():
    fort = card("Fort", "building", actions=3, value=4)
    s = table(Side(hand=[fort, VETERAN], credits=4))
    assert s.offered("play") == ["Fort"]
    view = s.play(fort).resolve().view()
    assert (view.players[0].credits, view.actions, view.attack_actions) == (0, 0, 0)


def test_war_zones_and_animals_cost_no_credits():
    hill, dog = card("Hill", "zone", value=2), card("Dog", "animal", value=2)
    s = table(Side(battle=[GRUNT], hand=[hill, dog], credits=0)).play(hill).resolve().play(dog, GRUNT).resolve()
    assert s.names(0, "battle") == ["Grunt", "Hill", "Dog"]


def test_unused_actions_pay_a_credit_each_which_cards_dont_see_as_mining():
    toll = card("Toll", "building", when("mines", {"gain_reputation": 1}))
    s = table(Side(battle=[toll], credits=0)).pick("mine").end_turn()
    assert (s.side(0).credits, s.side(0).reputation) == (3, 1)


def test_unused_actions_are_paid_after_the_end_of_turn_triggers():
    rent = card("Rent", "building", when("turn_end", {"lose_credits": 9, "player": "you"}))
    assert table(Side(battle=[rent], credits=5)).end_turn().side(0).credits == 3


def test_after_an_attack_actions_buy_nothing_else_but_are_still_paid():
    s = table(Side(battle=[GRUNT], hand=[RECRUIT, TIP], credits=1)).attack(GRUNT).resolve()
    assert s.offered() == ["end_turn", "Tip", "recycle"]
    assert s.end_turn().side(0).credits == 3


@pytest.mark.parametrize(("turn", "first", "allowed"), [(1, 3, False), (2, 3, False), (3, 3, True), (1, 1, True)])
def test_no_attack_in_the_first_round(turn, first, allowed):
    s = table(Side(battle=[GRUNT]), turn=turn, rules=st.Rules(first_attack_turn=first))
    assert bool(s.offered("attack")) == allowed


def test_recycling_is_free_draws_nothing_and_is_allowed_once_a_turn():
    s = table(Side(hand=[GRUNT, BUNKER], deck=[RECRUIT])).pick("recycle", BUNKER)
    assert (s.names(0, "hand"), s.names(0, "grave"), s.view().actions) == (["Grunt"], ["Bunker"], 2)
    assert s.offered("recycle") == []
    assert s.end_turn().end_turn().offered("recycle") == ["recycle"]


def test_recycling_needs_an_empty_queue():
    s = table(Side(hand=[GRUNT])).pick("mine")
    assert (s.decision.seat, s.offered()) == (0, ["pass"])
