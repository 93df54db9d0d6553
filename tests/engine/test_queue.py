"""Rules 3.1 to 3.8: the Queue and priority."""

import pytest
from support.drill import (
    ANY_WARRIOR,
    BOLT,
    BUNKER,
    ENEMY_WARRIOR,
    GRUNT,
    RECRUIT,
    RUIN,
    SNIPE,
    TIP,
    VETERAN,
    VETO,
    askings,
    card,
    event,
    surprise,
    table,
    warrior,
    when,
)

from supertrooper.testing import Placed, Side

FLIER = warrior("Flier", 2, 2, 2, 2, keywords="flying")
PUMP = card("Pump", "building", when("action", {"gain_credits": 3}, cost={"actions": 1, "credits": 1}))
BELL = card("Bell", "building", when("arrives", {"gain_credits": 1}, subject=ANY_WARRIOR))


def test_a_played_card_waits_in_the_queue():
    s = table(Side(hand=[GRUNT]), Side(hand=[BUNKER])).play(GRUNT)
    assert ([item.card for item in s.view().queue], s.names(0, "hand"), s.names(0, "battle")) == (
        ["drill:grunt"],
        [],
        [],
    )
    assert s.resolve().names(0, "battle") == ["Grunt"]


def test_only_a_surprise_is_playable_in_the_opponents_turn():
    s = table(second=Side(battle=[GRUNT], hand=[GRUNT, BOLT, TIP])).pick("mine")
    assert (s.decision.seat, s.offered()) == (1, ["pass", "Tip"])


def test_a_cancelled_card_goes_to_the_grave_and_refunds_nothing():
    s = table(Side(hand=[GRUNT], credits=3), Side(hand=[VETO])).play(GRUNT).play(VETO, GRUNT).resolve()
    assert (s.names(0, "grave"), s.names(1, "grave"), s.side(0).credits, s.view().actions) == (
        ["Grunt"],
        ["Veto"],
        0,
        1,
    )


@pytest.mark.parametrize(
    ("kind", "start"),
    [
        ("mine", lambda s: s.pick("mine")),
        ("transfer", lambda s: s.transfer(FLIER, "air")),
        ("attack", lambda s: s.attack(FLIER)),
        ("ability", lambda s: s.activate(PUMP)),
    ],
)
def test_every_action_enters_the_queue_and_can_be_cancelled(kind, start):
    s = start(table(Side(battle=[FLIER, PUMP], credits=1), Side(hand=[VETO])))
    assert [item.kind for item in s.view().queue] == [kind]
    view = s.play(VETO, kind if kind != "ability" else PUMP).resolve().view()
    assert (s.card(FLIER).sphere, s.side(0).reputation, view.actions + view.attack_actions) == ("ground", 0, 2)
    assert s.side(0).credits == (kind != "ability")


def test_a_trigger_enters_the_queue_and_can_be_cancelled():
    s = table(Side(battle=[BELL], hand=[RECRUIT], credits=1), Side(hand=[VETO])).play(RECRUIT).pick("pass")
    assert [item.kind for item in s.view().queue] == ["trigger"]
    assert s.play(VETO, BELL).resolve().side(0).credits == 0


def test_the_opponent_gets_priority_first_then_the_controller():
    assert askings(table(Side(hand=[GRUNT]), Side(hand=[GRUNT])).pick("mine")) == [1, 0]


def test_a_surprise_opens_a_new_window_and_the_item_beneath_gets_another():
    s = table(Side(hand=[GRUNT]), Side(hand=[TIP, GRUNT])).pick("mine").play(TIP)
    assert askings(s) == [0, 1, 1, 0]


@pytest.mark.parametrize("depth", [1, 2, 3, 8, 9])
def test_surprises_resolve_last_in_first_out_to_any_depth(depth):
    s = table(Side(hand=[GRUNT, BUNKER] + [VETO] * (depth // 2)), Side(hand=[VETO] * (depth - depth // 2))).play(GRUNT)
    for _ in range(depth):
        s.play(VETO, s.view().queue[-1].id)
    assert len(s.view().queue) == depth + 1
    assert s.resolve().names(0, "battle") == ([] if depth % 2 else ["Grunt"])


def test_an_ability_with_a_surprises_timing_works_in_the_opponents_turn_without_a_hand():
    tower = card(
        "Tower", "building", when("surprise", {"cancel": "target"}, target={"in": "queue"}, once_per_turn=True)
    )
    s = table(Side(credits=0), Side(battle=[tower, PUMP])).pick("mine")
    assert s.offered() == ["pass", "Tower"]
    assert s.activate(tower, "mine").resolve().pick("mine").side(0).credits == 1


def test_empty_windows_open_in_combat_and_before_the_turn_ends_starting_with_the_active_player():
    s = table(Side(battle=[GRUNT], hand=[GRUNT]), Side(hand=[GRUNT])).attack(GRUNT)
    assert askings(s) == [1, 0, 0, 1]
    assert askings(s.pick("end_turn")) == [0, 1]


def test_an_empty_window_opens_again_after_a_surprise_in_it():
    s = table(Side(hand=[GRUNT]), Side(hand=[TIP, GRUNT])).pick("end_turn").play(TIP)
    assert askings(s) == [0, 1, 0, 1]


def test_a_surprise_may_be_played_in_ones_own_main_phase_for_no_action():
    s = table(Side(hand=[TIP], credits=0)).play(TIP).resolve()
    assert (s.side(0).credits, s.view().actions) == (1, 2)


def test_only_ones_own_turn_can_pay_a_surprises_action():
    slow = card("Slow", "surprise", when("played", {"gain_credits": 1}), actions=1)
    s = table(Side(hand=[slow]), Side(hand=[slow])).pick("mine")
    assert (s.offered(), s.pick("pass").offered()) == (["pass"], ["pass", "Slow"])


def test_who_holds_any_card_is_asked_and_who_holds_none_is_not():
    assert askings(table(second=Side(hand=[GRUNT])).pick("mine")) == [1]
    assert askings(table().pick("mine")) == []


def test_an_item_whose_only_target_is_gone_does_nothing():
    raid = event("Raid", {"wound": "target"}, {"gain_credits": 5}, target=ANY_WARRIOR)
    s = table(Side(hand=[raid], credits=0), Side(battle=[GRUNT], hand=[SNIPE]))
    s.play(raid, GRUNT).play(SNIPE, GRUNT).resolve()
    assert (s.side(0).credits, s.names(0, "grave"), len(s.events("fizzle"))) == (0, ["Raid"], 1)


def test_a_target_that_no_longer_passes_the_test_drops_out_and_the_rest_go_on():
    volley = event("Volley", {"wound": "target"}, target={**ENEMY_WARRIOR, "defence": {"at_most": 3}, "count": 2})
    brace = surprise("Brace", {"add_stats": "target", "defence": 1, "until": "turn"}, target=ANY_WARRIOR)
    s = table(Side(hand=[volley]), Side(battle=[GRUNT, RECRUIT], hand=[brace]))
    s.play(volley, GRUNT, RECRUIT).play(brace, GRUNT).resolve()
    assert (s.card(GRUNT).wounded, s.card(RECRUIT).wounded) == (False, True)


def test_a_card_that_changed_place_is_a_new_object():
    blink = surprise("Blink", {"move": "target", "to": "grave"}, {"move": "moved", "to": "battle"}, target=ANY_WARRIOR)
    s = table(Side(hand=[BOLT]), Side(battle=[GRUNT], hand=[blink]))
    before = s.card(GRUNT).id
    s.play(BOLT, GRUNT).play(blink, GRUNT).resolve()
    assert s.card(GRUNT).id != before
    assert not s.card(GRUNT).wounded


def test_a_win_is_checked_before_triggers_enter():
    martyr = warrior("Martyr", 1, 1, 1, 2, when("killed", {"take_reputation": 9}))
    s = table(Side(battle=[GRUNT], reputation=18), Side(battle=[Placed(martyr, wounded=True)]))
    assert s.attack(GRUNT, martyr).resolve().game.result.winner == 0


def test_triggers_enter_active_player_first_and_oldest_source_first():
    old, new, theirs = (card(name, "building", *BELL.document["ability"]) for name in ("Old", "New", "Theirs"))
    s = table(Side(battle=[theirs], hand=[GRUNT]), Side(battle=[old, new], hand=[RECRUIT]), active=1)
    s.play(RECRUIT).pick("pass")
    assert [item.card for item in s.view().queue] == ["drill:old", "drill:new", "drill:theirs"]


def test_a_source_that_has_left_is_read_as_it_last_stood():
    heir = warrior("Heir", 1, 1, 1, 1, when("leaves", {"gain_credits": {"fight_of": "self"}}))
    sword = card("Sword", "gear", fight=4)
    s = table(Side(battle=[Placed(heir, attached=[sword])], hand=[RUIN], credits=0)).play(RUIN, heir).resolve()
    assert s.side(0).credits == 5


def test_a_trigger_with_no_legal_target_is_dropped():
    hunter = warrior("Hunter", 1, 1, 1, 1, when("arrives", {"wound": "target"}, target=ENEMY_WARRIOR))
    s = table(Side(hand=[hunter])).play(hunter)
    assert (s.decision.kind, [each.detail for each in s.events("queue")]) == ("main", ["card"])


def test_a_trigger_names_its_target_as_it_enters():
    hunter = warrior("Hunter", 1, 1, 1, 1, when("arrives", {"wound": "target"}, target=ENEMY_WARRIOR))
    s = table(Side(hand=[hunter]), Side(battle=[GRUNT, VETERAN])).play(hunter)
    assert (s.offered(), s.decision.can_back) == (["Grunt", "Veteran"], False)
    assert s.pick(VETERAN).card(VETERAN).wounded


def test_a_condition_triggers_when_it_turns_true_and_not_while_it_stays_so():
    rich = {"compare": {"credits_of": "you"}, "at_least": 1}
    alarm = card("Alarm", "building", when("becomes_true", {"gain_reputation": 1}, condition=rich))
    spend = event("Spend", {"lose_credits": 9, "player": "you"})
    s = table(Side(battle=[alarm], hand=[spend], credits=0))
    assert s.pick("mine").resolve().pick("mine").resolve().side(0).reputation == 1
    assert s.play(spend).resolve().pick("mine").resolve().side(0).reputation == 2


def test_a_unique_card_cant_be_played_beside_its_copy_and_one_that_slips_in_is_destroyed():
    hero = warrior("Hero", 1, 1, 1, 1, keywords="unique")
    revive = event("Revive", {"move": "target", "to": "battle"}, target={"in": "grave", "type": "warrior"})
    s = table(Side(hand=[hero, revive], grave=[hero]), Side(battle=[hero]))
    assert s.offered("play") == ["Revive"]
    s.play(revive, hero).resolve()
    assert (s.names(0, "battle"), s.names(1, "battle")) == ([], ["Hero"])


def test_a_target_is_in_the_battle_unless_the_card_says_otherwise():
    assert table(Side(hand=[BOLT, GRUNT], grave=[GRUNT])).offered("play") == ["Grunt"]


def test_hidden_cards_never_affect_whether_a_play_is_legal_and_may_not_be_found():
    search = event("Search", {"fetch": {"in": "deck", "owner": "you", "type": "warrior"}, "to": "hand"})
    assert table(Side(hand=[search], deck=[BUNKER])).play(search).offered() == ["done"]
    s = table(Side(hand=[search], deck=[BUNKER, GRUNT])).play(search)
    assert s.offered() == ["Grunt", "done"]
    assert s.pick("done").names(0, "hand") == []
