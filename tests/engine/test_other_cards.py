"""Rules 5.1 to 5.6: gear, buildings, circumstances, events, spells, war zones and animals."""

import pytest
from support.drill import (
    ANY_WARRIOR,
    BOLT,
    BUNKER,
    GRUNT,
    MAGE,
    RECRUIT,
    RUIN,
    SNIPE,
    VETERAN,
    card,
    table,
    warrior,
    when,
)

from supertrooper.testing import Placed, Side

KRITE = warrior("Krite", 3, 3, 3, 3, affiliation="krite")
KNIFE = card("Knife", "gear", slot="weapon", fight=1)
AXE = card("Axe", "gear", slot="weapon", fight=2)
SPEAR = card("Spear", "gear", slot="weapon", fight=4)
CANNON = card("Cannon", "gear", slot="two_handed", fight=8)
SPARK = card("Spark", "incantation", when("played", {"gain_credits": {"defence_of": "caster"}}))
CURSE = card("Curse", "enchantment", host=ANY_WARRIOR, fight=-1)
AURA = card("Aura", "enchantment", when("always", {"add_stats": ANY_WARRIOR, "shoot": 1}))


def carrying(*gear, hand=(), enemy=()):
    return table(Side(battle=[Placed(GRUNT, attached=gear)], hand=hand), Side(battle=enemy))


def test_gear_is_assigned_to_ones_own_warrior_and_adds_its_bonuses_but_not_its_price():
    rifle = card("Rifle", "gear", shoot=2, value=4, keywords="first_strike")
    s = table(Side(battle=[GRUNT, BUNKER], hand=[rifle], credits=4), Side(battle=[VETERAN])).play(rifle)
    assert s.offered() == ["Grunt"]
    s.pick(GRUNT).resolve()
    assert (s.stats(GRUNT), s.card(GRUNT).keywords, s.side(0).credits) == ((3, 5, 3, 3), ("first_strike",), 0)


def test_gear_is_never_handed_on():
    s = table(Side(battle=[Placed(GRUNT, attached=[KNIFE]), RECRUIT]))
    assert {option.kind for option in s.decision.options} == {"end_turn", "mine", "attack"}


def test_affiliated_gear_needs_a_warrior_of_that_affiliation():
    claw = card("Claw", "gear", affiliation="krite")
    assert table(Side(battle=[GRUNT], hand=[claw])).offered("play") == []
    assert table(Side(battle=[GRUNT, KRITE], hand=[claw])).play(claw).offered() == ["Krite"]


def test_whatever_is_attached_goes_to_the_grave_with_its_host_and_so_on_down():
    rust = card("Rust", "circumstance", host={"type": "gear"})
    s = table(Side(hand=[rust, RUIN]), Side(battle=[Placed(GRUNT, attached=[KNIFE, card("Dog", "animal")])]))
    s.play(rust, KNIFE).resolve().play(RUIN, GRUNT).resolve()
    assert (s.names(1, "grave"), s.names(0, "grave")) == (["Grunt", "Knife", "Dog"], ["Ruin", "Rust"])


def test_gear_whose_warrior_is_gone_before_it_resolves_goes_to_the_grave():
    s = table(Side(battle=[GRUNT], hand=[KNIFE]), Side(hand=[SNIPE])).play(KNIFE, GRUNT).play(SNIPE, GRUNT).resolve()
    assert s.names(0, "grave") == ["Grunt", "Knife"]


def test_two_weapons_a_vehicle_and_an_armour_fit_at_once():
    jeep, mail = card("Jeep", "gear", slot="vehicle", fight=16), card("Mail", "gear", slot="armour", fight=32)
    s = carrying(KNIFE, jeep, mail, hand=[AXE]).play(AXE, GRUNT).resolve()
    assert (s.decision.kind, s.stats(GRUNT)[0]) == ("main", 3 + 1 + 2 + 16 + 32)


def test_a_third_weapon_makes_its_controller_choose_two_and_the_stowed_one_has_no_effect():
    s = carrying(KNIFE, AXE, hand=[SPEAR]).play(SPEAR, GRUNT).resolve()
    assert (s.decision.kind, s.offered()) == ("gear", ["Knife", "Axe", "Spear", "done"])
    s.pick(SPEAR, KNIFE)
    assert (s.decision.kind, s.stats(GRUNT)[0], s.card(AXE).stowed) == ("main", 3 + 4 + 1, True)


def test_a_two_handed_weapon_takes_both_hands():
    s = carrying(KNIFE, hand=[CANNON]).play(CANNON, GRUNT).resolve().pick(CANNON)
    assert (s.decision.kind, s.stats(GRUNT)[0]) == ("main", 3 + 8)


@pytest.mark.parametrize("slot", ["vehicle", "armour"])
def test_only_one_vehicle_and_one_armour_are_in_use(slot):
    old, new = card("Old", "gear", slot=slot, fight=1), card("New", "gear", slot=slot, fight=2)
    assert carrying(old, hand=[new]).play(new, GRUNT).resolve().pick(new).stats(GRUNT)[0] == 5


def test_stowed_gear_has_no_abilities():
    lamp = card(
        "Lamp", "gear", when("action", {"gain_credits": 1}), when("turn_end", {"gain_reputation": 1}), slot="weapon"
    )
    s = carrying(CANNON, lamp)
    assert (s.offered("activate"), s.end_turn().side(0).reputation) == ([], 0)


def test_gear_is_chosen_again_at_each_combat_while_something_is_stowed():
    s = carrying(KNIFE, CANNON, enemy=[VETERAN]).attack(GRUNT, VETERAN).pick(CANNON).resolve()
    assert s.card(VETERAN).wounded
    assert carrying(KNIFE, AXE, enemy=[VETERAN]).attack(GRUNT, VETERAN).decision.kind == "main"


def test_gear_that_keeps_a_warrior_in_its_sphere_cant_be_stowed_in_combat():
    jet, jeep = card("Jet", "gear", slot="vehicle", keywords="flying"), card("Jeep", "gear", slot="vehicle")
    s = table(Side(battle=[Placed(GRUNT, sphere="air", attached=[jet, jeep, KNIFE, CANNON])])).attack(GRUNT)
    assert s.offered() == ["Knife", "Cannon", "done"]
    assert s.pick("done").card(GRUNT).sphere == "air"


def test_outside_combat_it_can_and_the_warrior_comes_down():
    jet, jeep = card("Jet", "gear", slot="vehicle", keywords="flying"), card("Jeep", "gear", slot="vehicle")
    s = table(Side(battle=[Placed(GRUNT, sphere="air", attached=[jet])], hand=[jeep])).play(jeep, GRUNT).pick(jeep)
    assert s.card(GRUNT).sphere == "ground"


def test_buildings_and_circumstances_stay_and_an_event_acts_once():
    fog, mark = card("Fog", "circumstance"), card("Mark", "circumstance", host=ANY_WARRIOR)
    s = table(Side(hand=[BUNKER, fog, mark, BOLT]), Side(battle=[GRUNT]))
    s.play(BOLT, GRUNT).resolve().play(BUNKER).resolve().play(fog).resolve().play(mark, GRUNT).end_turn()
    assert (s.names(0, "battle"), s.names(0, "grave")) == (["Bunker", "Fog", "Mark"], ["Bolt"])
    assert s.card(mark).host == s.card(GRUNT).id


def test_a_spell_needs_ones_own_mage_as_its_caster():
    assert table(Side(battle=[GRUNT], hand=[SPARK, AURA]), Side(battle=[MAGE])).offered("play") == []
    s = table(Side(battle=[GRUNT, MAGE], hand=[SPARK], credits=0)).play(SPARK)
    assert (s.decision.kind, s.offered()) == ("caster", ["Mage"])
    assert (s.pick(MAGE).resolve().side(0).credits, s.names(0, "grave")) == (2, ["Spark"])


def test_an_affiliated_spell_needs_a_mage_of_that_affiliation():
    hymn = card("Hymn", "enchantment", affiliation="wailing")
    priest = warrior("Priest", 1, 1, 1, 1, keywords="mage", affiliation="wailing")
    assert table(Side(battle=[MAGE, priest], hand=[hymn])).play(hymn).offered() == ["Priest"]


def test_a_spell_whose_caster_is_gone_before_it_resolves_does_nothing():
    s = table(Side(battle=[MAGE], hand=[SPARK], credits=0), Side(hand=[SNIPE])).play(SPARK, MAGE).play(SNIPE, MAGE)
    assert s.resolve().side(0).credits == 0


def test_an_enchantment_with_no_host_stays_while_its_caster_does():
    s = table(Side(battle=[MAGE, GRUNT], hand=[AURA, RUIN])).play(AURA, MAGE).resolve()
    assert s.stats(GRUNT)[1] == 4
    assert s.play(RUIN, MAGE).resolve().names(0, "battle") == ["Grunt"]


def test_an_enchantment_on_a_host_outlives_its_caster_but_not_its_host():
    s = table(Side(battle=[MAGE], hand=[CURSE, RUIN, RUIN]), Side(battle=[GRUNT])).play(CURSE, MAGE, GRUNT).resolve()
    assert s.play(RUIN, MAGE).resolve().stats(GRUNT)[0] == 2
    assert s.play(RUIN, GRUNT).resolve().names(0, "battle") == []


def test_a_defender_in_a_war_zone_gets_all_four_stats_penalties_too_for_that_combat_only():
    swamp = card("Swamp", "zone", fight=-2, shoot=1, defence=2, value=-1, keywords="first_strike")
    s = table(Side(battle=[VETERAN], hand=[BUNKER]), Side(battle=[GRUNT, swamp])).attack(VETERAN, GRUNT).resolve()
    assert (s.decision.seat, s.offered()) == (1, ["Swamp", "done"])
    assert (s.pick(swamp).stats(GRUNT), s.card(GRUNT).keywords) == ((1, 4, 5, 2), ("first_strike",))
    assert (s.resolve().stats(GRUNT), s.card(GRUNT).keywords) == ((3, 3, 3, 3), ())


def test_a_defender_uses_only_its_controllers_zones_that_admit_its_affiliation():
    nest, hill = card("Nest", "zone", affiliation="krite"), card("Hill", "zone")
    sides = Side(battle=[VETERAN, hill]), Side(battle=[GRUNT, KRITE, nest])
    assert table(*sides).attack(VETERAN, GRUNT).decision.kind == "main"
    assert table(*sides).attack(VETERAN, KRITE).offered() == ["Nest", "done"]


def test_an_animal_adds_its_stats_to_its_users():
    wolf = card("Wolf", "animal", fight=2, shoot=-1, defence=1, value=1)
    assert table(Side(battle=[GRUNT], hand=[wolf])).play(wolf, GRUNT).resolve().stats(GRUNT) == (5, 2, 4, 4)
