"""Each word that format 2 of the card language adds, through a card."""

import pytest
from support.drill import (
    ANY_WARRIOR,
    BOLT,
    BUNKER,
    ENEMY_WARRIOR,
    GRUNT,
    MAGE,
    OWN_WARRIOR,
    RECRUIT,
    RUIN,
    SNIPE,
    TIP,
    VETERAN,
    VETO,
    card,
    event,
    resolve_top,
    standing,
    surprise,
    table,
    warrior,
    when,
)
from support.invariants import assert_samples_agree

from supertrooper.testing import Placed, Side

ANDROID = warrior("Android", 3, 3, 3, 3, tags="robot")
RANGER = warrior("Ranger", 3, 3, 3, 3, affiliation="forest")
CLUB = card("Club", "gear", slot="weapon", fight=1)
MAIL = card("Mail", "gear", slot="armour", defence=1)
SLAY = event("Slay", {"kill": "target"}, target=ANY_WARRIOR)


def fighter(name, *effects, **fields):
    """A warrior like Grunt, with a static ability."""
    return warrior(name, 3, 3, 3, 3, *([when("always", *effects)] if effects else []), **fields)


def hit(selector, first, second=None, *words, **fields):
    """The names of the cards that an event destroys with this selector."""
    sweep = event("Sweep", {"destroy": selector}, **fields)
    s = table(Side(battle=first, hand=[sweep]), Side(battle=second or [])).play(sweep, *words).resolve()
    return [name for seat in (0, 1) for name in s.names(seat, "grave") if name != "Sweep"]


def refusal(s, seat=0):
    return s.game.why_not(seat, s.side(seat).hand[0].id)


# Selectors and triggers


def test_card_passes_a_named_card():
    assert hit({"card": "grunt"}, [GRUNT, VETERAN], [GRUNT]) == ["Grunt", "Grunt"]


def test_same_name_passes_every_copy_of_another_card():
    assert hit({"same_name": "target"}, [RECRUIT, VETERAN], [RECRUIT], RECRUIT, target=OWN_WARRIOR) == ["Recruit"] * 2


def test_except_leaves_out_what_another_selector_passes():
    assert hit({"except": "target"}, [GRUNT, BUNKER], [VETERAN], GRUNT, target=OWN_WARRIOR) == ["Bunker", "Veteran"]


def test_in_use_tells_stowed_gear_and_the_war_zone_of_a_combat():
    assert hit({"in_use": False}, [Placed(GRUNT, attached=[MAIL, card("Plate", "gear", slot="armour")])]) == ["Plate"]
    raze = surprise("Raze", {"destroy": {"type": "zone", "in_use": True}}, condition="combat")
    s = table(Side(battle=[GRUNT], hand=[raze]), Side(battle=[VETERAN, card("Bog", "zone"), card("Hill", "zone")]))
    assert s.attack(GRUNT, VETERAN).resolve().pick("Hill").play(raze).resolve().names(1, "grave") == ["Hill"]


def test_just_opens_a_window_after_a_kill_and_lasts_only_for_that_window():
    revive = surprise("Revive", {"move": "target", "to": "battle"}, target={"in": "grave", "just": "killed"})
    s = table(Side(hand=[SLAY]), Side(battle=[GRUNT], grave=[VETERAN], hand=[revive]))
    resolve_top(s.play(SLAY, GRUNT))
    assert_samples_agree(s.game, 0)
    assert (s.view().queue, s.play(revive).offered()) == ((), ["Grunt"])
    s.game.back()
    assert s.pick("pass").decision.kind == "main"
    assert s.pick("mine").offered() == ["pass"]


def test_a_pool_without_just_gets_no_such_window():
    assert (
        resolve_top(table(Side(hand=[SLAY]), Side(battle=[GRUNT], hand=[TIP])).play(SLAY, GRUNT)).decision.kind
        == "main"
    )


@pytest.mark.parametrize(("once", "gained"), [(False, 2), (True, 1)])
def test_a_list_of_happenings_is_one_ability(once, gained):
    showman = warrior("Showman", 0, 0, 1, 0, when(["arrives", "mines"], {"gain_reputation": 1}, once_per_turn=once))
    assert table(Side(hand=[showman])).play(showman).pick("mine").side(0).reputation == gained


# Keywords


def test_cant_be_destroyed_stops_destroy_and_not_a_kill():
    rock = fighter("Rock", keywords="cant_be_destroyed")
    s = table(Side(battle=[rock], hand=[RUIN, SLAY]))
    assert s.play(RUIN, rock).resolve().names(0, "battle") == ["Rock"]
    assert s.play(SLAY, rock).resolve().names(0, "battle") == []


def test_cant_activate_hides_a_cards_abilities():
    mint = card("Mint", "building", when("action", {"gain_credits": 1}))
    strike = event("Strike", {"grant": "cant_activate", "to": {"type": "building"}, "until": "turn"})
    s = table(Side(battle=[mint], hand=[strike]))
    assert (s.offered("activate"), s.play(strike).offered("activate")) == (["Mint"], [])


def test_cant_attack_directly_leaves_only_warriors_to_attack():
    duellist = fighter("Duellist", keywords="cant_attack_directly")
    s = table(Side(battle=[duellist]))
    assert s.game.why_not(0, s.card(duellist).id).code == "no_defender"
    assert table(Side(battle=[duellist]), Side(battle=[GRUNT]), Side()).pick(duellist).offered() == ["Grunt"]


# Playing cards


def test_cant_play_bans_matching_cards():
    s = table(Side(hand=[VETERAN, GRUNT]), Side(battle=[standing("Law", {"cant_play": {"value": {"above": 3}}})]))
    assert (s.offered("play"), refusal(s).code) == (["Grunt"], "banned")


def test_as_surprise_lets_other_cards_be_played_in_a_window_but_for_their_actions():
    haste = standing("Haste", {"as_surprise": {"type": ["event", "warrior"], "owner": "you"}})
    s = table(Side(battle=[GRUNT]), Side(battle=[haste], hand=[RECRUIT, BOLT, CLUB])).pick("mine")
    assert (s.offered("play"), refusal(s, 1).code) == (["Bolt"], "actions")


def test_a_card_can_make_itself_as_quick_as_a_surprise_on_a_condition():
    quick = when("always", {"as_surprise": "self"}, condition="you_defend")
    reserve = warrior("Reserve", 1, 1, 1, 1, quick, actions=0)
    s = table(Side(battle=[GRUNT]), Side(hand=[reserve])).attack(GRUNT)
    assert refusal(s, 1).code == "timing"
    assert s.play(reserve).resolve().side(0).reputation == 0  # it arrived in time to protect its player


@pytest.mark.parametrize("own", [True, False])
def test_cant_cancel_is_skipped_by_a_cancel(own):
    edict = card("Edict", "building", when("always", {"cant_cancel": "self" if own else {"owner": "you"}}))
    played = edict if own else GRUNT
    s = table(Side(battle=[] if own else [edict], hand=[played]), Side(hand=[VETO]))
    assert played in s.play(played).play(VETO, played).resolve().names(0, "battle")


def test_a_card_changes_its_own_price_from_the_hand_and_no_others_from_the_battle():
    follower = fighter("Follower", {"price": "self", "credits": {"multiply": {"count": OWN_WARRIOR}, "by": -1}})
    s = table(Side(battle=[follower, GRUNT], hand=[follower, GRUNT], credits=1))
    assert [(option.card, option.credits) for option in s.decision.options if option.kind == "play"] == [
        ("drill:follower", 1)
    ]


# Rules between cards


def test_immune_to_stops_matching_cards_targets_effects_and_always_abilities():
    aloof = fighter("Aloof", {"immune_to": {"owner": "opponent"}, "for": "self"})
    gloom = standing("Gloom", {"add_stats": ANY_WARRIOR, "fight": -1}, {"grant": "fragile", "to": ANY_WARRIOR})
    hail = event("Hail", {"wound": ANY_WARRIOR})
    s = table(Side(battle=[gloom], hand=[BOLT, hail]), Side(battle=[aloof], hand=[BOLT]))
    assert (s.offered("play"), s.stats(aloof)[0], s.card(aloof).keywords) == (["Hail"], 3, ())
    assert not s.play(hail).resolve().card(aloof).wounded
    assert s.end_turn().play(BOLT, aloof).resolve().card(aloof).wounded


def test_player_immune_to_passes_over_a_player_and_their_hand():
    vault = standing("Vault", {"player_immune_to": {"owner": "opponent"}})
    raid = event(
        "Raid", {"take_credits": 2}, {"discard": 1, "player": "opponent"}, {"look": {"in": "hand", "owner": "opponent"}}
    )
    embargo = standing("Embargo", {"impose": "no_mining", "player": "everyone"})
    s = table(Side(battle=[embargo], hand=[raid]), Side(battle=[vault], hand=[GRUNT])).play(raid).resolve()
    theirs = s.view(0).players[1]
    assert (theirs.credits, theirs.hand_size, theirs.hand, theirs.imposed) == (10, 1, (), ())
    assert s.side(0).imposed == ("no_mining",)


def test_cant_attach_refuses_matching_cards():
    monk = fighter("Monk", {"cant_attach": {"slot": "weapon"}, "for": "self"})
    assert table(Side(battle=[monk], hand=[CLUB, MAIL])).offered("play") == ["Mail"]


def test_cant_cast_keeps_a_mage_from_matching_spells():
    novice = fighter("Novice", {"cant_cast": {"value": {"above": 1}}, "for": "self"}, keywords="mage")
    nova = card("Nova", "incantation", when("played", {"draw": 1}), value=2)
    assert table(Side(battle=[novice, MAGE], hand=[nova])).play(nova).offered() == ["Mage"]


def test_may_use_waives_the_affiliation_of_gear_and_war_zones():
    guest = fighter("Guest", {"may_use": {"affiliation": "forest"}, "for": "self"})
    bow, glade = card("Bow", "gear", affiliation="forest"), card("Glade", "zone", affiliation="forest", defence=9)
    s = table(Side(battle=[guest, GRUNT, glade], hand=[bow]), Side(battle=[VETERAN]))
    assert s.play(bow).offered() == ["Guest"]
    assert not s.pick(guest).end_turn().attack(VETERAN, guest).pick(glade).card(guest).wounded


def test_cant_attack_bars_matching_defenders_who_then_dont_protect():
    bully = fighter("Bully", {"cant_attack": {"fight": {"above": 3}}, "for": "self"})
    assert table(Side(battle=[bully]), Side(battle=[VETERAN, RECRUIT])).pick(bully).offered() == ["Recruit"]
    assert table(Side(battle=[bully]), Side(battle=[VETERAN])).pick(bully).offered() == ["direct"]


def test_cant_be_attacked_by_can_bar_one_tactic():
    ghost = fighter("Ghost", {"cant_be_attacked_by": {"tag": "robot"}, "for": "self", "tactic": "shoot"})
    for attacker, tactics in ((ANDROID, ["fight"]), (GRUNT, ["fight", "shoot"])):
        assert table(Side(battle=[attacker]), Side(battle=[ghost])).pick(attacker, ghost).offered() == tactics


# Costs


def test_a_cost_that_reads_the_target_offers_only_those_that_can_be_paid_for():
    buyout = event("Buyout", {"destroy": "target"}, target=ENEMY_WARRIOR, cost={"credits": {"value_of": "target"}})
    s = table(Side(hand=[buyout] * 2, credits=4), Side(battle=[GRUNT, VETERAN])).play(buyout)
    assert [(option.card, option.credits) for option in s.decision.options] == [("drill:grunt", 3)]
    why = refusal(s.pick(GRUNT).resolve())
    assert (why.code, why.need, why.have) == ("credits", 5, 1)


def test_a_cost_can_read_the_host():
    suit = card("Suit", "gear", when("played", cost={"credits": {"defence_of": "host"}}), value=1)
    assert table(Side(battle=[VETERAN], hand=[suit])).play(suit, VETERAN).side(0).credits == 4


@pytest.mark.parametrize(("resource", "most", "left"), [("credits", 10, (8, 3)), ("reputation", 3, (10, 1))])
def test_any_amount_is_paid_and_read_by_the_effect(resource, most, left):
    study = event("Study", {"draw": "paid"}, cost={"any": resource})
    s = table(Side(hand=[study], deck=[GRUNT] * 5, reputation=3), Side(hand=[TIP])).play(study)
    assert [getattr(option, resource) for option in s.decision.options] == list(range(1, most + 1))
    assert_samples_agree(s.pick(2).game, 0)
    side = s.resolve().side(0)
    assert (side.hand_size, (side.credits, side.reputation)) == (2, left)


def test_give_up_takes_one_of_your_cards_which_the_effect_knows_as_chosen():
    pawn = event("Pawn", {"gain_credits": {"value_of": "chosen"}}, cost={"give_up": ANY_WARRIOR, "to": "deck_top"})
    s = table(Side(battle=[VETERAN], hand=[pawn] * 2), Side(battle=[GRUNT])).play(pawn)
    assert s.offered() == ["Veteran"]
    side = s.pick(VETERAN).resolve().side(0)
    assert (side.credits, side.deck_size, refusal(s).code) == (15, 1, "give_up")


def test_a_card_can_give_itself_up_out_of_the_game():
    fuse = card("Fuse", "building", when("action", {"gain_credits": 1}, cost={"give_up": "self", "to": "removed"}))
    s = table(Side(battle=[fuse])).activate(fuse)
    assert (s.names(0, "removed"), s.side(0).credits) == (["Fuse"], 11)


def test_an_event_that_moves_itself_goes_there_when_it_is_done():
    boomerang = event("Boomerang", {"move": "self", "to": "hand"}, {"may": {"gain_credits": 1}})
    s = table(Side(hand=[boomerang])).play(boomerang)
    assert_samples_agree(s.game, 0)
    assert (s.names(0, "hand"), s.pick("yes").names(0, "hand"), s.names(0, "grave")) == ([], ["Boomerang"], [])


# Attacks


@pytest.mark.parametrize(("enemy", "survivors"), [(ANDROID, []), (GRUNT, ["Grunt"])])
def test_a_keyword_against_a_matching_enemy_holds_only_in_that_combat(enemy, survivors):
    wrecker = fighter("Wrecker", {"grant": "auto_kill", "to": "self", "against": {"tag": "robot"}})
    s = table(Side(battle=[wrecker]), Side(battle=[enemy])).attack(wrecker, enemy)
    assert (s.names(1, "battle"), s.card(wrecker).keywords) == (survivors, ())


def test_a_bonus_against_a_matching_enemy_follows_a_new_defender():
    grudge = event("Grudge", {"add_stats": OWN_WARRIOR, "fight": 9, "against": {"tag": "robot"}, "until": "turn"})
    stand_in = surprise("Stand In", {"swap_defender": "target"}, target=OWN_WARRIOR)
    s = table(Side(battle=[RECRUIT], hand=[grudge]), Side(battle=[ANDROID, GRUNT], hand=[stand_in, TIP]))
    resolve_top(s.play(grudge).resolve().attack(RECRUIT, ANDROID))
    assert (s.stats(RECRUIT)[0], resolve_top(s.play(stand_in, GRUNT)).stats(RECRUIT)[0]) == (10, 1)


def test_attack_now_is_a_free_attack_that_cant_be_backed_out_of():
    charge = event("Charge", {"attack_now": "target"}, target=OWN_WARRIOR)
    s = table(Side(battle=[VETERAN], hand=[charge]), Side(battle=[RECRUIT])).play(charge, VETERAN)
    assert (s.decision.kind, s.decision.can_back, s.view(0).draft.kind) == ("defender", False, "attack")
    assert_samples_agree(s.pick(RECRUIT).game, 0)
    assert s.game.forecast(s.decision.options[0]).defender == "wounded"
    assert (s.pick("fight").card(RECRUIT).wounded, s.view().attack_actions) == (True, 1)


def test_attack_now_is_dropped_where_no_attack_is_legal():
    charge = event("Charge", {"attack_now": OWN_WARRIOR})
    assert table(Side(battle=[VETERAN], hand=[charge]), turn=1).play(charge).decision.kind == "main"


def test_must_attack_keeps_the_last_attack_action_and_comes_before_the_end_of_the_turn():
    berserker = fighter("Berserker", keywords="must_attack")
    s = table(Side(battle=[GRUNT, berserker])).pick("mine", "mine")
    assert (s.offered("mine"), s.offered("attack")) == ([], ["Berserker"])
    s.pick("end_turn", "direct")
    assert (s.side(0).reputation, s.game.active, s.end_turn().game.active) == (2, 0, 1)


def test_must_attack_binds_nobody_who_cant():
    berserker = fighter("Berserker", keywords=["must_attack", "cant_attack_directly"])
    assert table(Side(battle=[berserker])).pick("end_turn").game.active == 1


# Identity, scoring and drawing


def test_a_granted_tag_is_seen_by_other_cards_and_in_the_view_and_removal_wins():
    implant = card("Implant", "gear", when("always", {"grant_tag": "robot", "to": "host"}))
    oil = standing("Oil", {"add_stats": {"tag": "robot"}, "fight": 1}, {"grant": "mage", "to": {"tag": "robot"}})
    cure = event("Cure", {"remove_tag": "robot", "from": ANY_WARRIOR, "until": "turn"})
    s = table(Side(battle=[GRUNT, oil], hand=[implant, cure])).play(implant, GRUNT).resolve()
    assert (s.stats(GRUNT)[0], s.card(GRUNT).keywords, s.card(GRUNT).tags) == (4, ("mage",), ("robot",))
    assert_samples_agree(s.game, 0)
    assert (s.play(cure).stats(GRUNT)[0], s.card(GRUNT).keywords, s.card(GRUNT).tags) == (3, (), None)


def test_affiliations_that_are_granted_or_removed_decide_who_is_kin():
    adopt = event("Adopt", {"grant_affiliation": "forest", "to": ENEMY_WARRIOR, "until": "turn"})
    exile = event("Exile", {"remove_affiliation": "forest", "from": OWN_WARRIOR, "until": "turn"})
    s = table(Side(battle=[RANGER], hand=[adopt, exile]), Side(battle=[GRUNT]))
    assert s.play(adopt).resolve().pick(RANGER).offered() == ["direct"]
    s.game.back()
    assert (s.play(exile).card(RANGER).affiliations, s.pick(RANGER).offered()) == (("none",), ["Grunt"])


@pytest.mark.parametrize(("scorer", "reputation"), [("nobody", [0, 0, 0]), ("victim", [0, 3, 0]), ("you", [0, 0, 3])])
def test_death_scores_says_who_scores_a_kill(scorer, reputation):
    court = standing("Court", {"death_scores": ANY_WARRIOR, "for": scorer})
    s = table(Side(hand=[SLAY]), Side(battle=[GRUNT]), Side(battle=[court])).play(SLAY, GRUNT)
    assert [side.reputation for side in s.view().players] == reputation


def test_kills_score_gives_a_warriors_kills_to_another_and_the_newest_effect_holds():
    unsung = fighter("Unsung", {"death_scores": "self", "for": "nobody"}, keywords="fragile")
    agent = standing("Agent", {"kills_score": ENEMY_WARRIOR, "for": "you"})
    s = table(Side(battle=[VETERAN]), Side(battle=[unsung, agent])).attack(VETERAN, unsung)
    assert [side.reputation for side in s.view().players] == [0, 3]


@pytest.mark.parametrize(
    ("effect", "held", "drawn"),
    [({"hand_size": 2}, 3, 6), ({"hand_size": -9}, 0, 1), ({"turn_draw": -1}, 7, 0), ({"turn_draw": 2}, 6, 3)],
)
def test_hand_size_and_turn_draw_change_the_draw(effect, held, drawn):
    s = table(Side(), Side(battle=[standing("Library", effect)], hand=[BUNKER] * held, deck=[GRUNT] * 9))
    assert s.end_turn().side(1).hand_size == held + drawn


# Moving and writing


@pytest.mark.parametrize(("deck", "offered"), [([GRUNT, BUNKER], ["Grunt"]), ([BUNKER], ["done"])])
def test_a_fetch_that_must_take_a_card_offers_done_only_if_none_matches(deck, offered):
    draft = event("Draft", {"fetch": {"in": "deck", **OWN_WARRIOR}, "to": "hand", "must": True})
    assert table(Side(hand=[draft], deck=deck)).play(draft).offered() == offered


def test_a_random_move_takes_so_many_matching_cards_and_any_of_them():
    dig = event("Dig", {"move": {"in": "deck", **OWN_WARRIOR}, "to": "hand", "random": 2})
    deck = [GRUNT, BUNKER, RECRUIT, VETERAN]
    hands = {tuple(table(Side(hand=[dig], deck=deck), seed=seed).play(dig).names(0, "hand")) for seed in range(20)}
    assert hands == {("Grunt", "Recruit"), ("Grunt", "Veteran"), ("Recruit", "Veteran")}


def test_choose_host_asks_for_each_card_that_has_a_choice():
    bow = card("Bow", "gear", affiliation="forest")
    issue = event(
        "Issue", {"move": {"in": "grave", "type": "gear"}, "to": "battle", "onto": OWN_WARRIOR, "choose_host": True}
    )
    s = table(Side(battle=[GRUNT, RANGER], grave=[CLUB, bow, MAIL], hand=[issue])).play(issue).pick(RANGER)
    assert (s.decision.kind, s.decision.card) == ("host", "drill:mail")
    assert_samples_agree(s.game, 0)
    s.pick(GRUNT)
    assert [s.card(gear).host for gear in (CLUB, bow, MAIL)] == [s.card(each).id for each in (RANGER, RANGER, GRUNT)]


def test_lasting_effects_made_together_read_the_table_before_any_of_them():
    mine = {"set_stats": OWN_WARRIOR, "fight": {"fight_of": ENEMY_WARRIOR}, "until": "turn"}
    theirs = {"set_stats": ENEMY_WARRIOR, "fight": {"fight_of": OWN_WARRIOR}, "until": "turn"}
    trade = event("Trade", {"together": [mine, theirs]})
    s = table(Side(battle=[RECRUIT], hand=[trade, SNIPE]), Side(battle=[VETERAN])).play(trade).resolve()
    assert (s.stats(RECRUIT)[0], s.stats(VETERAN)[0]) == (5, 1)
    assert_samples_agree(s.game, 0)
