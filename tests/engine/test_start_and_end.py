"""Rules 1.1 to 1.7."""

import pytest
from support.drill import BOLT, BUNKER, GRUNT, RECRUIT, RUIN, card, event, pool_of, table, warrior, when

import supertrooper as st
from supertrooper.testing import Placed, Side

POOL = pool_of([GRUNT, *(card(f"Wall {number}", "building") for number in range(53))])
DECK = st.Deck(cards=list(POOL), pool=POOL)


def grunts(count):
    return st.Deck(cards=["drill:grunt"] * count, pool=POOL)


def test_a_deck_needs_54_cards_and_may_repeat_one_freely():
    assert st.Game([grunts(54), grunts(60)]).result is None
    with pytest.raises(st.InputError, match=r"seat 1's deck .* 53 cards, and needs at least 54"):
        st.Game([grunts(54), grunts(53)])
    assert st.Game([grunts(10), grunts(10)], rules=st.Rules(min_deck=10)).result is None


def test_max_copies_limits_each_card():
    with pytest.raises(st.InputError, match="54 copies of Grunt, and the limit is 4"):
        st.Game([DECK, grunts(54)], rules=st.Rules(max_copies=4))


@pytest.mark.parametrize("count", [1, 11])
def test_two_to_ten_play(count):
    with pytest.raises(st.InputError, match="from 2 to 10 decks"):
        st.Game([DECK] * count)


def test_each_starts_with_seven_cards_five_credits_and_no_reputation():
    sides = st.Game([DECK, DECK], seed=1).view(None).players
    assert [(side.hand_size, side.deck_size, side.credits, side.reputation) for side in sides] == [(7, 47, 5, 0)] * 2


def test_hand_size_and_credits_are_rules():
    sides = st.Game([DECK, DECK], rules=st.Rules(hand_size=4, credits=9)).view(None).players
    assert [(side.hand_size, side.credits) for side in sides] == [(4, 9)] * 2


def test_decks_are_shuffled_by_the_seed():
    def hand(seed):
        return [each.card for each in st.Game([DECK, DECK], seed=seed).view(0).players[0].hand]

    assert hand(1) == hand(1) != hand(2)


def test_the_first_player_is_random_unless_named():
    assert {st.Game([DECK, DECK], seed=seed).decision.seat for seed in range(12)} == {0, 1}
    assert {st.Game([DECK, DECK], seed=seed, first=1).decision.seat for seed in range(12)} == {1}


def test_players_take_turns():
    s = table()
    assert [(s.end_turn().view().turn, s.view().active) for _ in range(3)] == [(4, 1), (5, 0), (6, 1)]


@pytest.mark.parametrize(("goal", "start", "winner"), [(20, 18, 0), (20, 17, None), (30, 18, None), (30, 28, 0)])
def test_reaching_the_goal_wins(goal, start, winner):
    s = table(Side(battle=[GRUNT], reputation=start), rules=st.Rules(goal=goal)).attack(GRUNT).resolve()
    assert s.game.result == (
        None if winner is None else st.Result(winner=0, reason="reputation", turns=3, reputation=(goal, 0))
    )


@pytest.mark.parametrize(("second", "winner"), [(17, 0), (18, None), (19, 1)])
def test_when_both_reach_the_goal_the_higher_wins_and_equal_is_a_draw(second, winner):
    hurt = [Placed(GRUNT, wounded=True)]
    s = table(Side(battle=hurt, reputation=18), Side(battle=hurt, reputation=second)).attack(GRUNT, GRUNT).resolve()
    assert (s.game.result.winner, s.game.result.reputation) == (winner, (21, second + 3))


def test_a_win_is_checked_only_after_the_whole_resolution():
    bubble = event("Bubble", {"gain_reputation": 5}, {"lose_reputation": 5, "player": "you"})
    assert table(Side(hand=[bubble], reputation=18)).play(bubble).resolve().game.result is None


def test_an_empty_deck_draws_nothing_and_loses_nothing():
    s = table(second=Side(deck=[GRUNT])).end_turn().end_turn().end_turn()
    assert (s.game.result, s.names(1, "hand")) == (None, ["Grunt"])


@pytest.mark.parametrize(("reputation", "winner"), [(1, 1), (0, None)])
def test_the_turn_limit_ends_the_game_on_reputation(reputation, winner):
    s = table(second=Side(reputation=reputation), rules=st.Rules(max_turns=4)).end_turn()
    assert s.game.result is None
    result = s.end_turn().game.result
    assert (result.winner, result.reason, result.turns) == (winner, "turn_limit", 4)


def test_a_loop_ends_the_game_on_reputation():
    itch = warrior("Itch", 1, 1, 1, 1, when("wounded", {"heal": "self"}, {"wound": "self"}))
    s = table(Side(battle=[itch], hand=[BOLT], reputation=2), rules=st.Rules(max_items_per_turn=30))
    result = s.play(BOLT, itch).resolve().game.result
    assert (result.winner, result.reason, len(s.events("queue"))) == (0, "loop", 30)


def test_the_count_of_queue_entries_starts_again_each_turn():
    s = table(rules=st.Rules(max_items_per_turn=3))
    for _ in range(3):
        s.pick("mine").resolve().pick("mine").end_turn()
    assert s.game.result is None


@pytest.mark.parametrize("seat", [0, 1])
def test_either_player_may_concede_in_the_middle_of_a_choice(seat):
    s = table(Side(battle=[GRUNT], hand=[BOLT])).play(BOLT)
    s.game.concede(seat)
    assert (s.game.result.winner, s.game.result.reason, s.game.decision) == (1 - seat, "concession", None)
    with pytest.raises(st.IllegalChoice, match="over"):
        s.game.concede(seat)


def test_credits_and_reputation_stop_at_zero():
    tax = event("Tax", {"lose_credits": 9, "player": "opponent"}, {"take_reputation": 9})
    s = table(Side(hand=[tax]), Side(credits=2, reputation=3)).play(tax).resolve()
    assert (s.side(1).credits, s.side(1).reputation, s.side(0).reputation) == (0, 0, 3)


def test_costs_stop_at_zero():
    sale = card("Sale", "building", when("always", {"price": {"owner": "you"}, "credits": -9, "actions": -9}))
    s = table(Side(battle=[sale], hand=[GRUNT], credits=0)).play(GRUNT).resolve()
    assert (s.side(0).credits, s.view().actions) == (0, 2)


def test_combat_stats_may_be_negative_but_awards_may_not():
    blight = event(
        "Blight", {"add_stats": "target", "defence": -4, "value": -4, "until": "turn"}, target={"type": "warrior"}
    )
    s = table(Side(battle=[GRUNT], hand=[blight], reputation=5), Side(battle=[Placed(RECRUIT, wounded=True)]))
    assert s.play(blight, RECRUIT).resolve().stats(RECRUIT) == (1, 1, -3, 0)
    assert s.attack(GRUNT, RECRUIT).resolve().side(0).reputation == 5


def test_a_card_goes_to_its_owners_grave_whoever_controls_it():
    bribe = event("Bribe", {"control": "target", "until": "forever"}, target={"type": "warrior"})
    s = table(Side(hand=[bribe, RUIN]), Side(battle=[GRUNT])).play(bribe, GRUNT).resolve().play(RUIN, GRUNT).resolve()
    assert (s.names(0, "grave"), s.names(1, "grave")) == (["Bribe", "Ruin"], ["Grunt"])


def test_graves_are_public_and_hands_decks_and_deck_lists_are_not():
    s = table(Side(hand=[GRUNT], deck=[BOLT], grave=[BUNKER]))
    for viewer in (1, None):
        side = s.view(viewer).players[0]
        assert [each.card for each in side.grave] == ["drill:bunker"]
        assert (side.hand, side.hand_size, side.deck_known, side.deck_size, side.deck_list) == ((), 1, (), 1, ())
    assert s.side(0).deck_list == ("drill:bolt", "drill:bunker", "drill:grunt")


def test_open_decklists_shows_the_lists_to_all():
    s = table(Side(hand=[GRUNT], deck=[BOLT]), rules=st.Rules(open_decklists=True))
    assert s.view(None).players[0].deck_list == ("drill:bolt", "drill:grunt")


@pytest.mark.parametrize("wrong", [{"goal": 0}, {"goal": "20"}, {"hand_size": True}, {"kin_covers": 1}])
def test_a_rule_out_of_range_is_refused_by_name(wrong):
    with pytest.raises(st.InputError, match=f"rule {next(iter(wrong))} must be"):
        st.Rules(**wrong)
