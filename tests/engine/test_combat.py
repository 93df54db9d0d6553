"""Rules 4.1 to 4.9."""

import pytest
from support.drill import (
    ANY_WARRIOR,
    BOLT,
    BOND,
    BUNKER,
    GRUNT,
    RECRUIT,
    RUIN,
    SNIPE,
    VETERAN,
    VETO,
    card,
    event,
    surprise,
    table,
    warrior,
    when,
)

import supertrooper as st
from supertrooper.testing import Placed, Side

KRITE = warrior("Krite", 3, 3, 3, 3, affiliation="krite")
FOREST = warrior("Forest", 3, 3, 3, 3, affiliation="forest")
DUELLIST = warrior("Duellist", 3, 3, 3, 3, keywords="first_strike")
ASSASSIN = warrior("Assassin", 3, 3, 3, 3, keywords="auto_kill")
FLIER = warrior("Flier", 3, 3, 3, 3, keywords="flying")
HILL = card("Hill", "zone", defence=1)


def fates(attacker, defender, tactic="fight"):
    """How the two come out of a combat."""
    s = table(Side(battle=[attacker]), Side(battle=[defender]))
    s.attack(getattr(attacker, "card", attacker), getattr(defender, "card", defender), tactic).resolve()
    sides = (s.side(0), s.side(1))
    return tuple("killed" if not side.battle else "wounded" if side.battle[0].wounded else "well" for side in sides)


def defenders(s, attacker):
    id = s.card(attacker, seat=0).id
    s.game.choose(next(option for option in s.decision.options if (option.kind, option.target) == ("attack", id)))
    offered = s.offered()
    s.game.back()
    return offered


def test_the_attacker_names_a_warrior_an_enemy_defender_and_a_tactic():
    s = table(Side(battle=[GRUNT, RECRUIT]), Side(battle=[VETERAN, BUNKER]))
    assert s.offered("attack") == ["Grunt", "Recruit"]
    assert s.pick(GRUNT).offered() == ["Veteran"]
    assert s.pick(VETERAN).offered() == ["fight", "shoot"]


def test_a_warrior_may_attack_wounded_and_in_the_turn_it_arrived():
    s = table(Side(hand=[GRUNT, BOLT])).play(GRUNT).resolve().play(BOLT, GRUNT).resolve()
    assert s.attack(GRUNT).resolve().side(0).reputation == 2


def test_warriors_of_one_affiliation_cant_be_in_combat_but_two_of_none_can():
    s = table(Side(battle=[KRITE, GRUNT]), Side(battle=[KRITE, FOREST, GRUNT]))
    assert defenders(s, KRITE) == ["Forest", "Grunt"]
    assert defenders(s, GRUNT) == ["Krite", "Forest", "Grunt"]


def test_a_card_can_allow_attacking_ones_own_affiliation():
    traitor = warrior("Traitor", 3, 3, 3, 3, affiliation="krite", keywords="attacks_kin")
    assert fates(traitor, KRITE) == ("wounded", "wounded")


def test_a_combat_goes_declaration_triggers_zone_gear_window_strikes():
    herald = warrior("Herald", 3, 3, 3, 3, when("attacks", {"gain_credits": 1}))
    suits = [card("Mail", "gear", slot="armour"), card("Plate", "gear", slot="armour")]
    s = table(
        Side(battle=[Placed(herald, attached=suits)], hand=[BUNKER]), Side(battle=[Placed(GRUNT, attached=suits), HILL])
    )
    s.attack(herald, GRUNT)
    steps = []
    while s.decision.kind != "main":
        steps.append((s.decision.seat, s.decision.kind, [item.kind for item in s.view().queue]))
        assert not s.events("strike")
        s.game.choose(s.decision.options[0])
    assert steps == [
        (0, "priority", ["attack"]),
        (0, "priority", ["trigger"]),
        (1, "zone", []),
        (0, "gear", []),
        (1, "gear", []),
        (0, "priority", []),
    ]
    assert len(s.events("strike")) == 2


def test_there_are_no_strikes_if_the_attack_has_become_illegal():
    lift = surprise("Lift", {"transfer": "defender", "to": "air"}, condition="combat")
    s = (
        table(Side(battle=[GRUNT]), Side(battle=[FLIER], hand=[lift]))
        .attack(GRUNT, FLIER, "fight")
        .play(lift)
        .resolve()
    )
    assert (s.events("strike"), s.events("combat_end")[0].detail) == ([], "failed")


def test_a_declaration_whose_defender_is_gone_fizzles():
    s = table(Side(battle=[GRUNT]), Side(battle=[RECRUIT], hand=[SNIPE])).attack(GRUNT, RECRUIT).play(SNIPE, RECRUIT)
    assert (s.resolve().events("combat"), s.side(0).reputation) == ([], 0)


def test_a_cancelled_attack_is_spent():
    s = table(Side(battle=[GRUNT]), Side(hand=[VETO])).attack(GRUNT).play(VETO, "attack").resolve()
    assert s.offered() == ["end_turn"]


def test_an_attackers_war_zone_is_named_in_the_declaration():
    ranger = warrior("Ranger", 3, 3, 3, 3, keywords="attacks_from_zone")
    s = table(Side(battle=[ranger, GRUNT, HILL]), Side(battle=[FOREST]))
    assert defenders(s, GRUNT) == ["Forest"]
    s.pick(ranger, HILL, FOREST, "fight").resolve()
    assert (s.card(ranger).wounded, s.card(FOREST).wounded) == (False, True)


@pytest.mark.parametrize(("tactic", "outcome"), [("fight", ("well", "wounded")), ("shoot", ("wounded", "well"))])
def test_a_stat_equal_to_the_defence_wounds_and_the_defender_strikes_back_with_the_same_tactic(tactic, outcome):
    assert fates(warrior("Brawler", 4, 3, 4, 1), warrior("Gunner", 3, 4, 4, 1), tactic) == outcome


def test_the_defender_strikes_back_from_any_sphere():
    assert fates(Placed(FLIER, sphere="air"), GRUNT, "fight") == ("wounded", "wounded")


def test_a_second_wound_kills_and_both_score_when_both_die():
    big = warrior("Big", 3, 3, 3, 6)
    s = table(Side(battle=[Placed(GRUNT, wounded=True)]), Side(battle=[Placed(big, wounded=True)]))
    s.attack(GRUNT, big).resolve()
    assert (s.side(0).reputation, s.side(1).reputation, s.names(0, "grave")) == (6, 3, ["Grunt"])


def test_a_kill_scores_the_value_with_all_modifiers_plus_the_bonus():
    hunter = warrior("Hunter", 9, 9, 9, 1, when("always", {"kill_bonus": "self", "amount": 2}))
    victim = Placed(GRUNT, wounded=True, attached=[card("Dog", "animal", value=1)])
    s = table(Side(battle=[hunter]), Side(battle=[victim, card("Vault", "zone", value=4)]))
    assert s.attack(hunter, GRUNT).pick("Vault").resolve().side(0).reputation == 3 + 1 + 4 + 2


@pytest.mark.parametrize(("seat", "score"), [(0, 0), (1, 3)])
def test_a_card_that_kills_scores_unless_the_warrior_is_ones_own(seat, score):
    sides = [Side(hand=[BOLT]), Side()]
    sides[seat] = Side(hand=sides[seat].hand, battle=[Placed(GRUNT, wounded=True)])
    s = table(*sides).play(BOLT, GRUNT).resolve()
    assert ("Grunt" in s.names(seat, "grave"), s.side(0).reputation, s.side(1).reputation) == (True, score, 0)


def test_wounds_stay_until_healed():
    salve = event("Salve", {"heal": "target"}, target=ANY_WARRIOR)
    s = table(Side(battle=[Placed(GRUNT, wounded=True)], hand=[salve])).end_turn().end_turn()
    assert s.card(GRUNT).wounded
    assert not s.play(salve, GRUNT).resolve().card(GRUNT).wounded


def test_auto_kill_turns_a_combat_wound_into_a_kill_for_defenders_too():
    assert fates(ASSASSIN, GRUNT) == ("wounded", "killed")
    assert fates(GRUNT, ASSASSIN) == ("killed", "wounded")
    assert fates(ASSASSIN, VETERAN) == ("wounded", "well")


def test_a_keyword_can_hold_for_one_tactic_only():
    sniper = warrior("Sniper", 3, 3, 3, 3, keywords=["auto_kill_shoot", "first_strike_shoot"])
    assert (fates(sniper, GRUNT, "shoot"), fates(sniper, GRUNT, "fight")) == (
        ("well", "killed"),
        ("wounded", "wounded"),
    )


def test_first_strike_wound_stops_the_strike_back_for_defenders_too():
    assert fates(DUELLIST, ASSASSIN) == ("well", "wounded")
    assert fates(ASSASSIN, DUELLIST) == ("wounded", "well")


def test_a_first_strike_that_misses_or_is_prevented_stops_nothing():
    assert fates(DUELLIST, VETERAN) == ("wounded", "well")
    assert fates(DUELLIST, warrior("Ghost", 3, 3, 3, 3, keywords="cant_be_wounded")) == ("wounded", "well")


def test_when_both_have_first_strike_combat_is_normal():
    assert fates(DUELLIST, DUELLIST) == ("wounded", "wounded")


def test_nothing_happens_between_the_two_strikes():
    hurt = {"which": "self", "wounded": True}
    coward = warrior("Coward", 3, 3, 3, 3, when("always", {"set_stats": hurt, "fight": 0}))
    assert fates(GRUNT, coward) == ("wounded", "wounded")


def test_destroying_or_cancelling_a_warrior_scores_nothing_and_is_no_kill():
    martyr = warrior("Martyr", 1, 1, 1, 1, when("killed", {"gain_reputation": 9}))
    s = table(Side(hand=[RUIN, martyr]), Side(battle=[martyr], hand=[VETO])).play(RUIN, martyr).resolve()
    s.play(martyr).play(VETO, martyr).resolve()
    assert (s.side(0).reputation, s.side(1).reputation, s.names(1, "battle")) == (0, 0, [])


@pytest.mark.parametrize(("value", "score"), [(0, 0), (1, 1), (4, 2), (5, 3)])
def test_a_direct_attack_scores_half_the_value_rounded_up_and_the_victim_loses_nothing(value, score):
    raider = warrior("Raider", 0, 0, 0, value)
    s = table(Side(battle=[raider]), Side(reputation=7, credits=7)).attack(raider).resolve()
    assert (s.side(0).reputation, s.side(1).reputation, s.side(1).credits) == (score, 7, 7)


def test_a_warrior_protects_only_in_its_own_sphere():
    s = table(Side(battle=[GRUNT, Placed(FLIER, sphere="air")]), Side(battle=[VETERAN]))
    assert (defenders(s, GRUNT), defenders(s, FLIER)) == (["Veteran"], ["Veteran", "direct"])


def test_kin_dont_protect_unless_the_rules_say_so():
    sides = Side(battle=[KRITE]), Side(battle=[KRITE])
    assert defenders(table(*sides), KRITE) == ["direct"]
    assert table(*sides, rules=st.Rules(kin_covers=True)).offered("attack") == []


def test_a_warrior_that_cant_be_attacked_doesnt_protect():
    shade = warrior("Shade", 1, 1, 1, 1, keywords="cant_be_attacked")
    assert defenders(table(Side(battle=[GRUNT]), Side(battle=[shade])), GRUNT) == ["direct"]


def test_a_direct_attack_scores_at_the_strikes_so_a_late_protector_stops_it():
    muster = surprise(
        "Muster", {"move": "target", "to": "battle"}, target={"in": "grave", "type": "warrior"}, condition="combat"
    )
    s = table(Side(battle=[GRUNT]), Side(hand=[muster], grave=[RECRUIT])).attack(GRUNT).play(muster, RECRUIT).resolve()
    assert s.side(0).reputation == 0


def test_a_guardian_covers_the_others_while_it_could_be_the_defender():
    guard = warrior("Guard", 1, 1, 1, 1, keywords="guardian", affiliation="krite")
    s = table(Side(battle=[GRUNT, KRITE]), Side(battle=[RECRUIT, guard]))
    assert (defenders(s, GRUNT), defenders(s, KRITE)) == (["Guard"], ["Recruit"])


def linked(one, other, enemy=(), hand=()):
    s = table(Side(battle=[one, other], hand=[BOND, *hand]), Side(battle=enemy, hand=[]))
    return s.play(BOND, getattr(one, "card", one), getattr(other, "card", other)).resolve()


def test_linked_warriors_add_up_and_act_as_one():
    s = linked(GRUNT, RECRUIT)
    assert (s.stats(GRUNT), s.stats(RECRUIT), s.offered("attack")) == ((4, 4, 4, 4), (4, 4, 4, 4), ["Grunt"])


def test_only_warriors_of_one_player_in_one_sphere_can_be_linked():
    assert (
        table(Side(battle=[GRUNT, Placed(FLIER, sphere="air")], hand=[BOND]), Side(battle=[GRUNT])).offered("play")
        == []
    )


def test_a_pair_has_both_members_keywords_and_affiliations_and_moves_as_one():
    s = linked(KRITE, FLIER, enemy=[KRITE, FOREST])
    assert (s.card(KRITE, 0).keywords, defenders(s, KRITE)) == (("flying",), ["Forest"])
    assert s.transfer(KRITE, "air").resolve().card(FLIER).sphere == "air"


def test_a_pair_is_wounded_if_either_was_and_a_wound_to_all_is_one_wound_to_it():
    assert linked(GRUNT, Placed(RECRUIT, wounded=True)).card(GRUNT).wounded
    quake = event("Quake", {"wound": ANY_WARRIOR})
    assert [each.wounded for each in linked(GRUNT, RECRUIT, hand=[quake]).play(quake).resolve().side(0).battle] == [
        True
    ] * 2


def test_each_member_has_its_own_gear_limits():
    mail = card("Mail", "gear", slot="armour", defence=1)
    s = linked(Placed(GRUNT, attached=[mail]), RECRUIT, hand=[mail]).play(mail, RECRUIT).resolve()
    assert (s.decision.kind, s.stats(GRUNT)[2]) == ("main", 6)


def test_a_killed_pair_scores_its_summed_value_once():
    s = linked(GRUNT, Placed(RECRUIT, wounded=True), enemy=[VETERAN]).attack(GRUNT, VETERAN).resolve()
    assert (s.side(1).reputation, s.names(0, "battle")) == (4, [])


@pytest.mark.parametrize("place", ["grave", "hand", "removed"])
def test_whatever_takes_one_member_takes_the_other_the_same_way(place):
    away = event("Away", {"move": "target", "to": place}, target=ANY_WARRIOR)
    s = linked(GRUNT, RECRUIT, hand=[away]).play(away, RECRUIT).resolve()
    assert {"Grunt", "Recruit"} <= set(s.names(0, place))
