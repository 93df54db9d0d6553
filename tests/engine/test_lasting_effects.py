"""Rule 3.9: the order of lasting effects, and how long they last."""

from itertools import permutations

import pytest
from support.drill import (
    ANY_WARRIOR,
    BOLT,
    BOND,
    GRUNT,
    OWN_WARRIOR,
    RECRUIT,
    RUIN,
    VETERAN,
    card,
    event,
    standing,
    surprise,
    table,
    warrior,
    when,
)

from supertrooper.testing import Placed, Side

SET = standing("Set", {"set_stats": ANY_WARRIOR, "fight": 1})
ADD = standing("Add", {"add_stats": ANY_WARRIOR, "fight": 4})
DOUBLE = standing("Double", {"double_stats": ANY_WARRIOR, "stats": "fight"})
SWAP = standing("Swap", {"swap_stats": ANY_WARRIOR, "stats": ["fight", "shoot"]})
WINGS = standing("Wings", {"grant": "flying", "to": ANY_WARRIOR})
NET = standing("Net", {"remove": "flying", "from": ANY_WARRIOR})


def test_stats_are_set_added_doubled_and_swapped_in_that_order_whatever_came_first():
    sword = card("Sword", "gear", fight=1)
    for order in permutations([SET, ADD, DOUBLE, SWAP]):
        assert table(Side(battle=[*order, Placed(GRUNT, attached=[sword])])).stats(GRUNT) == (3, 12, 3, 3)


def test_the_newest_of_two_sets_wins():
    seven = standing("Seven", {"set_stats": ANY_WARRIOR, "fight": 7})
    assert table(Side(battle=[GRUNT, SET, seven])).stats(GRUNT)[0] == 7
    assert table(Side(battle=[GRUNT, seven, SET])).stats(GRUNT)[0] == 1


def test_a_pair_is_summed_before_its_stats_are_set():
    s = table(Side(battle=[GRUNT, VETERAN, SET], hand=[BOND])).play(BOND, GRUNT, VETERAN).resolve()
    assert s.stats(GRUNT) == (1, 8, 8, 8)


@pytest.mark.parametrize("order", [[WINGS, NET], [NET, WINGS]])
def test_removing_a_keyword_beats_granting_it(order):
    assert table(Side(battle=[GRUNT, *order])).card(GRUNT).keywords == ()


def test_control_is_decided_before_whose_warriors_get_a_bonus():
    drill = standing("Drill", {"add_stats": OWN_WARRIOR, "fight": 1}, {"grant": "mage", "to": OWN_WARRIOR})
    leash = card("Leash", "circumstance", when("always", {"control": "host"}), host=ANY_WARRIOR)
    s = table(Side(battle=[drill], hand=[leash, RUIN]), Side(battle=[GRUNT])).play(leash, GRUNT).resolve()
    assert (s.stats(GRUNT, seat=0)[0], s.card(GRUNT).keywords, s.offered("attack")) == (4, ("mage",), ["Grunt"])
    s.play(RUIN, leash).resolve()
    assert (s.stats(GRUNT, seat=1)[0], s.card(GRUNT).keywords, s.offered("attack")) == (3, (), [])


def test_keywords_are_decided_before_stats():
    tailwind = standing("Tailwind", {"add_stats": {"type": "warrior", "keyword": "flying"}, "shoot": 2})
    assert table(Side(battle=[tailwind, GRUNT, WINGS])).stats(GRUNT) == (3, 5, 3, 3)


def test_an_always_ability_reads_printed_stats_and_a_resolving_effect_reads_them_as_they_stand():
    weak = standing("Weak", {"add_stats": {"type": "warrior", "fight": {"at_most": 3}}, "defence": 1})
    mirror = event(
        "Mirror", {"add_stats": "target", "shoot": {"fight_of": "target"}, "until": "turn"}, target=ANY_WARRIOR
    )
    s = table(Side(battle=[GRUNT, ADD, weak], hand=[mirror])).play(mirror, GRUNT).resolve()
    assert s.stats(GRUNT) == (7, 10, 4, 3)


def test_preventing_a_wound_comes_before_turning_it_into_a_kill():
    assassin = warrior("Assassin", 9, 9, 9, 1, keywords="auto_kill")
    ward = event("Ward", {"prevent": "target"}, target=ANY_WARRIOR)
    s = table(Side(battle=[assassin], hand=[ward, BOLT]), Side(battle=[GRUNT])).play(ward, GRUNT).resolve()
    assert not s.attack(assassin, GRUNT).resolve().card(GRUNT).wounded
    assert s.play(BOLT, GRUNT).resolve().card(GRUNT).wounded


def test_a_promise_to_prevent_a_wound_ends_with_the_turn():
    ward = event("Ward", {"prevent": "target"}, target=ANY_WARRIOR)
    s = table(Side(battle=[GRUNT], hand=[ward]), Side(hand=[BOLT])).play(ward, GRUNT).end_turn()
    assert s.play(BOLT, GRUNT).resolve().card(GRUNT).wounded


@pytest.mark.parametrize(("until", "fights"), [("turn", [4, 3, 3]), ("next_turn", [4, 4, 3]), ("forever", [4, 4, 4])])
def test_an_effect_lasts_as_long_as_it_says(until, fights):
    boost = event("Boost", {"add_stats": "target", "fight": 1, "until": until}, target=ANY_WARRIOR)
    s = table(Side(battle=[GRUNT], hand=[boost])).play(boost, GRUNT).resolve()
    assert [s.stats(GRUNT)[0], s.end_turn().stats(GRUNT)[0], s.end_turn().stats(GRUNT)[0]] == fights


def test_an_effect_for_the_combat_ends_with_it():
    rage = surprise("Rage", {"add_stats": "attacker", "fight": 2, "until": "combat"}, condition="combat")
    s = table(Side(battle=[GRUNT], hand=[rage]), Side(battle=[VETERAN])).attack(GRUNT, VETERAN).play(rage).resolve()
    assert (s.card(VETERAN).wounded, s.stats(GRUNT)[0]) == (True, 3)


def test_an_effect_can_last_while_its_source_stays():
    jailer = warrior(
        "Jailer", 1, 1, 1, 1, when("arrives", {"control": "target", "until": "source_leaves"}, target=ANY_WARRIOR)
    )
    s = table(Side(hand=[jailer, RUIN]), Side(battle=[GRUNT])).play(jailer).resolve().pick(GRUNT).resolve()
    assert s.card(GRUNT).controller == 0
    assert s.play(RUIN, jailer).resolve().card(GRUNT).controller == 1


def test_a_resolved_effect_keeps_to_the_cards_that_were_there():
    cheer = event("Cheer", {"add_stats": OWN_WARRIOR, "fight": 1, "until": "turn"})
    s = table(Side(battle=[GRUNT], hand=[cheer, RECRUIT])).play(cheer).resolve().play(RECRUIT).resolve()
    assert (s.stats(GRUNT)[0], s.stats(RECRUIT)[0]) == (4, 1)


def test_a_static_ability_follows_its_condition():
    hurt = {"exists": {"which": "self", "wounded": True}}
    berserker = warrior("Berserker", 1, 1, 1, 1, when("always", {"grant": "auto_kill", "to": "self"}, condition=hurt))
    s = table(Side(battle=[berserker], hand=[BOLT]))
    assert (s.card(berserker).keywords, s.play(BOLT, berserker).resolve().card(berserker).keywords) == (
        (),
        ("auto_kill",),
    )


def test_an_immune_warrior_is_neither_targeted_nor_affected():
    golem = warrior("Golem", 3, 3, 3, 3, keywords=["immune_to_event", "immune_to_building"])
    quake = event("Quake", {"wound": ANY_WARRIOR})
    s = table(Side(battle=[golem, GRUNT, ADD, WINGS], hand=[BOLT, quake]))
    assert (s.stats(golem)[0], "flying" in s.card(golem).keywords) == (3, False)
    assert s.play(BOLT).offered() == ["Grunt"]
    s.game.back()
    s.play(quake).resolve()
    assert (s.card(golem).wounded, s.card(GRUNT).wounded) == (False, True)
