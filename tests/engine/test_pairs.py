"""Section 8 of the rules: a linked pair is one warrior, whichever member is older."""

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

SLAY = event("Slay", {"kill": "target"}, target=ANY_WARRIOR)
LOAN = event("Loan", {"control": "target", "until": "turn"}, target=ANY_WARRIOR)
LEASH = card("Leash", "circumstance", when("always", {"control": "host"}), host=ANY_WARRIOR, actions=0)


@pytest.fixture(params=["older", "younger"])
def linked(request):
    """Links a warrior to Grunt, as the older member in one run and the younger in the other."""

    def link(member, *, battle=(), hand=(), other=None):
        pair = [member, GRUNT] if request.param == "older" else [GRUNT, member]
        s = table(Side(battle=[*pair, *battle], hand=[BOND, *hand]), other)
        return s.play(BOND, getattr(member, "card", member), GRUNT).resolve()

    return link


def test_a_pair_passes_a_filter_on_either_members_tag_under_any_name(linked):
    android = warrior("Android", 1, 1, 1, 1, tags="robot")
    short = surprise("Short", {"wound": {"which": "attacker", "tag": "robot"}}, condition="combat")
    s = linked(android, other=Side(hand=[short])).attack(GRUNT).play(short).resolve()
    assert s.card(GRUNT).wounded


def test_a_pair_with_one_affiliation_is_not_unaffiliated(linked):
    ranger = warrior("Ranger", 1, 1, 1, 1, affiliation="forest")
    drifters = standing("Drifters", {"add_stats": {**ANY_WARRIOR, "affiliation": "none"}, "fight": 9})
    assert linked(ranger, battle=[drifters]).stats(GRUNT)[0] == 4


def test_a_pair_is_one_target_and_two_hosts(linked):
    both = event("Both", {"wound": "target"}, target={**ANY_WARRIOR, "count": 2})
    cap = card("Cap", "gear")
    s = linked(RECRUIT, hand=[both, BOLT, cap])
    assert s.offered("play") == ["Bolt", "Cap"]
    assert len(s.play(BOLT).offered()) == 1
    s.game.back()
    assert sorted(s.play(cap).offered()) == ["Grunt", "Recruit"]


def test_another_cards_bonus_counts_once_and_each_members_own_and_gear_add(linked):
    proud = warrior("Proud", 1, 1, 1, 1, when("always", {"add_stats": "self", "fight": 10}))
    banner = standing("Banner", {"add_stats": OWN_WARRIOR, "fight": 100})
    s = linked(Placed(proud, attached=[card("Club", "gear", fight=20)]), battle=[banner])
    assert s.stats(GRUNT)[0] == s.stats(proud)[0] == 3 + 1 + 10 + 20 + 100


def test_doubling_doubles_the_whole_pair(linked):
    frenzy = event("Frenzy", {"double_stats": "target", "stats": "shoot", "until": "turn"}, target=ANY_WARRIOR)
    assert linked(RECRUIT, hand=[frenzy]).play(frenzy, RECRUIT).resolve().stats(GRUNT)[1] == 8


def test_an_effect_that_was_on_both_before_they_were_linked_counts_once():
    cheer = event("Cheer", {"add_stats": OWN_WARRIOR, "fight": 10, "until": "turn"})
    s = table(Side(battle=[GRUNT, RECRUIT], hand=[cheer, BOND])).play(cheer).resolve()
    assert s.play(BOND, GRUNT, RECRUIT).resolve().stats(GRUNT)[0] == 14


def test_counters_go_on_a_pair_once_and_are_read_and_taken_from_both(linked):
    hoarder = warrior(
        "Hoarder", 1, 1, 1, 1, when("always", {"add_stats": "self", "value": {"counters": "gem", "on": "self"}})
    )
    give = event("Give", {"add_counters": "gem", "to": OWN_WARRIOR, "amount": 3})
    take = event("Take", {"add_counters": "gem", "to": OWN_WARRIOR, "amount": -2})
    s = linked(hoarder, hand=[give, take])
    assert s.play(give).resolve().stats(GRUNT)[3] == 4 + 3
    assert s.play(take).resolve().stats(GRUNT)[3] == 4 + 1


def test_a_pair_leaves_once(linked):
    turnstile = card("Turnstile", "building", when("leaves", {"gain_credits": 1}, subject=ANY_WARRIOR))
    assert linked(RECRUIT, battle=[turnstile], hand=[RUIN]).play(RUIN, GRUNT).resolve().side(0).credits == 11


def test_a_members_own_ability_finds_that_member_in_the_grave(linked):
    revenant = warrior("Revenant", 1, 1, 1, 1, when("killed", {"move": "moved", "to": "hand"}))
    assert linked(revenant, hand=[SLAY]).play(SLAY, GRUNT).resolve().names(0, "hand") == ["Revenant"]


def test_another_cards_ability_finds_both_members_in_the_grave(linked):
    shrine = card("Shrine", "building", when("killed", {"move": "moved", "to": "hand"}, subject=OWN_WARRIOR))
    s = linked(RECRUIT, battle=[shrine], hand=[SLAY]).play(SLAY, GRUNT).resolve()
    assert sorted(s.names(0, "hand")) == ["Grunt", "Recruit"]


@pytest.mark.parametrize("taker", [LOAN, LEASH])
def test_an_effect_that_takes_a_pair_takes_both_and_gives_both_back(linked, taker):
    s = linked(RECRUIT, other=Side(hand=[taker, RUIN])).end_turn().play(taker, RECRUIT).resolve()
    assert (s.card(GRUNT).controller, s.card(RECRUIT).controller) == (1, 1)
    s = s.end_turn() if taker is LOAN else s.play(RUIN, LEASH).resolve()
    assert (s.card(GRUNT).controller, s.card(GRUNT).partner) == (0, s.card(RECRUIT).id)


@pytest.mark.parametrize("taker", [LOAN, LEASH])
def test_a_borrowed_member_goes_back_alone_and_both_keep_the_wound(taker):
    s = table(Side(battle=[GRUNT], hand=[taker, BOND, BOLT, RUIN]), Side(battle=[VETERAN]))
    s.play(taker, VETERAN).resolve().play(BOND, GRUNT, VETERAN).resolve().play(BOLT, GRUNT).resolve()
    s = s.end_turn() if taker is LOAN else s.play(RUIN, LEASH).resolve()
    assert [(each.controller, each.partner, each.wounded) for each in (s.card(GRUNT), s.card(VETERAN))] == [
        (0, None, True),
        (1, None, True),
    ]
    assert (s.stats(GRUNT), len(s.events("unlink"))) == ((3, 3, 3, 3), 1)
