"""Each part of the card language, through a card that uses it."""

import pytest
from support.drill import (
    ANY_WARRIOR,
    BOLT,
    BOND,
    BUNKER,
    ENEMY_WARRIOR,
    GRUNT,
    MAGE,
    OWN_WARRIOR,
    RECRUIT,
    RUIN,
    TIP,
    VETERAN,
    card,
    event,
    standing,
    surprise,
    table,
    warrior,
    when,
)

from supertrooper.cards import CardPool, set_from_document
from supertrooper.testing import Placed, Scenario, Side

SWORD = card("Sword", "gear", slot="weapon", fight=2, defence=-1)
FLIER = warrior("Flier", 2, 2, 2, 2, keywords="flying", affiliation="krite")
PAYDAY = {"gain_credits": 1}


def credits_from(effect, first=None, second=None, **fields):
    """The credits that an event with this effect leaves its player, who had none."""
    probe = event("Probe", effect, **fields)
    first = first or Side()
    first = Side(
        battle=first.battle, hand=[probe, *first.hand], grave=first.grave, credits=0, reputation=first.reputation
    )
    return table(first, second).play(probe).resolve().side(0).credits


# Selectors


@pytest.mark.parametrize(
    ("selector", "found"),
    [
        (ANY_WARRIOR, ["Grunt", "Flier", "Veteran"]),
        ({"owner": "opponent"}, ["Veteran", "Sword", "Bunker"]),
        ({"type": ["gear", "building"]}, ["Sword", "Bunker"]),
        ({"affiliation": "krite"}, ["Flier"]),
        ({"type": "warrior", "not_affiliation": "krite"}, ["Grunt", "Veteran"]),
        ({"type": "warrior", "affiliation": "none"}, ["Grunt", "Veteran"]),
        ({"keyword": "flying"}, ["Flier"]),
        ({"type": "warrior", "not_keyword": "flying"}, ["Grunt", "Veteran"]),
        ({"wounded": True}, ["Grunt"]),
        ({"wounded": False}, ["Flier", "Veteran"]),
        ({"sphere": "air"}, ["Flier"]),
        ({"slot": "weapon"}, ["Sword"]),
        ({"type": "warrior", "fight": {"at_least": 7}}, ["Veteran"]),
        ({"type": "warrior", "fight": {"above": 2, "below": 7}}, ["Grunt"]),
        ({"type": "warrior", "value": {"is_not": 3}}, ["Flier", "Veteran"]),
        ({"attached_to": ENEMY_WARRIOR}, ["Sword"]),
        ({"in": "grave", "type": "warrior"}, ["Recruit"]),
    ],
)
def test_a_selector_offers_exactly_the_cards_that_pass(selector, found):
    probe = event("Probe", {"move": "target", "to": "hand"}, target=selector)
    first = Side(
        battle=[Placed(GRUNT, wounded=True), Placed(FLIER, sphere="air")], hand=[probe], grave=[RECRUIT, RECRUIT]
    )
    assert table(first, Side(battle=[Placed(VETERAN, attached=[SWORD]), BUNKER])).play(probe).offered() == found


def test_a_set_can_select_by_its_own_tags_and_affiliations():
    droid = warrior("Droid", 1, 1, 1, 1, tags="droid", affiliation="pirates")
    jam = event("Jam", {"wound": {"tag": "droid", "affiliation": "pirates"}}, {"destroy": {"not_tag": "droid"}})
    cards = [each.document for each in (droid, jam, GRUNT)]
    document = {
        "format": 1,
        "id": "x",
        "tags": {"droid": "droid"},
        "affiliations": {"pirates": "Pirates"},
        "card": cards,
    }
    s = Scenario(Side(battle=[droid, GRUNT], hand=[jam]), cards=CardPool([set_from_document(document)])).play(jam)
    assert (s.names(0, "battle"), s.card(droid).wounded) == (["Droid"], True)


def test_others_leaves_out_the_card_itself():
    captain = warrior(
        "Captain", 1, 1, 1, 1, when("always", {"add_stats": {"which": "others", **OWN_WARRIOR}, "fight": 1})
    )
    s = table(Side(battle=[captain, GRUNT]))
    assert (s.stats(captain)[0], s.stats(GRUNT)[0]) == (1, 4)


def test_up_to_two_targets_may_be_none_one_or_two():
    volley = event("Volley", {"wound": "target"}, PAYDAY, target={**ANY_WARRIOR, "count": 2, "up_to": True})
    for picks, wounded in [(["done"], 0), ([GRUNT, "done"], 1), ([GRUNT, VETERAN], 2)]:
        s = table(Side(battle=[GRUNT, VETERAN, RECRUIT], hand=[volley], credits=0)).play(volley, *picks)
        assert (len(s.events("wound")), s.side(0).credits) == (wounded, 1)


def test_two_targets_are_named_one_after_the_other():
    swap = event("Swap", {"heal": "target"}, {"wound": "target2"}, target=OWN_WARRIOR, target2=ENEMY_WARRIOR)
    s = table(Side(battle=[Placed(GRUNT, wounded=True)], hand=[swap]), Side(battle=[VETERAN])).play(swap, GRUNT)
    assert (s.view(0).draft.target, s.pick(VETERAN).card(GRUNT).wounded, s.card(VETERAN).wounded) == (1, False, True)


def test_revenge_finds_only_a_warrior_that_has_killed_one_of_yours():
    revenge = event("Revenge", {"kill": "target"}, target={"killed_yours": True})
    s = table(Side(battle=[Placed(RECRUIT, wounded=True)], hand=[revenge]), Side(battle=[GRUNT, VETERAN]))
    assert s.offered("play") == []
    assert s.attack(RECRUIT, VETERAN).resolve().play(revenge).offered() == ["Veteran"]


def test_a_warrior_cant_be_targeted_but_is_still_affected():
    shade = warrior("Shade", 1, 1, 1, 1, keywords="cant_be_targeted")
    quake = event("Quake", {"wound": ANY_WARRIOR})
    s = table(Side(battle=[shade], hand=[BOLT, quake]))
    assert (s.offered("play"), s.play(quake).resolve().card(shade).wounded) == (["Quake"], True)


# Numbers and conditions


@pytest.mark.parametrize(
    ("number", "value"),
    [
        ({"fight_of": ENEMY_WARRIOR}, 7),
        ({"count": ANY_WARRIOR}, 3),
        ({"count": {"in": "hand", "owner": "opponent"}}, 1),
        ({"count": {"in": "grave"}}, 2),
        ({"credits_of": "opponent"}, 5),
        ({"reputation_of": "you"}, 4),
        ({"half": {"credits_of": "opponent"}}, 3),
        ({"half": {"credits_of": "opponent"}, "round": "down"}, 2),
        ({"multiply": {"reputation_of": "you"}, "by": 2}, 8),
        ({"sum": [1, {"reputation_of": "you"}, {"credits_of": "opponent"}]}, 10),
    ],
)
def test_a_number_is_computed_as_it_resolves(number, value):
    first = Side(battle=[GRUNT, RECRUIT], reputation=4)
    second = Side(battle=[Placed(VETERAN, attached=[SWORD])], hand=[GRUNT], grave=[GRUNT, GRUNT], credits=5)
    assert credits_from({"gain_credits": number}, first, second) == value


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("your_turn", True),
        ("combat", False),
        ({"exists": ENEMY_WARRIOR}, False),
        ({"not": {"exists": ENEMY_WARRIOR}}, True),
        ({"all": ["your_turn", {"exists": ENEMY_WARRIOR}]}, False),
        ({"any": ["opponents_turn", {"exists": OWN_WARRIOR}]}, True),
        ({"compare": {"count": ANY_WARRIOR}, "is": 1}, True),
        ({"compare": {"count": ANY_WARRIOR}, "below": 1}, False),
    ],
)
def test_if_takes_one_branch_or_the_other(condition, holds):
    effect = {"if": condition, "then": {"gain_credits": 1}, "else": {"gain_credits": 2}}
    assert credits_from(effect, Side(battle=[GRUNT])) == (1 if holds else 2)


@pytest.mark.parametrize(("answer", "after"), [("yes", (1, 1)), ("no", (3, 0))])
def test_you_may_pay_for_an_effect(answer, after):
    deal = event("Deal", {"may": {"gain_reputation": 1}, "pay": 2})
    s = table(Side(hand=[deal], credits=3)).play(deal, answer)
    assert (s.side(0).credits, s.side(0).reputation) == after


def test_you_are_not_asked_if_you_cant_pay():
    deal = event("Deal", {"may": {"gain_reputation": 1}, "pay": 2})
    assert table(Side(hand=[deal], credits=1)).play(deal).decision.kind == "main"


@pytest.mark.parametrize(("mode", "credits"), [(0, 11), (1, 12), (2, 14)])
def test_choose_one_of(mode, credits):
    menu = event(
        "Menu", {"one_of": [{"gain_credits": 1}, {"gain_credits": 2}, {"gain_credits": 4}]}, {"gain_credits": 10}
    )
    assert table(Side(hand=[menu], credits=0)).play(menu, mode).side(0).credits == credits


def test_chance_chooses_a_mode_or_a_card():
    dice = event(
        "Dice",
        {"one_of": [{"gain_credits": 1}, {"gain_credits": 2}], "random": True},
        {"choose": ANY_WARRIOR, "by": "random"},
        {"wound": "chosen"},
    )
    games = [table(Side(battle=[GRUNT, VETERAN], hand=[dice], credits=0), seed=seed).play(dice) for seed in range(24)]
    assert {(s.side(0).credits, s.card(GRUNT).wounded) for s in games} == {(1, True), (1, False), (2, True), (2, False)}


def test_the_opponent_can_be_made_to_choose():
    edict = event("Edict", {"choose": ENEMY_WARRIOR, "by": "opponent"}, {"destroy": "chosen"})
    s = table(Side(hand=[edict]), Side(battle=[GRUNT, VETERAN])).play(edict)
    assert (s.decision.seat, s.pick(GRUNT).names(1, "battle")) == (1, ["Veteran"])


# Stats and keywords


@pytest.mark.parametrize(("change", "fight"), [({"add": 1}, 6), ({"double": True}, 7), ({"add": 1, "double": True}, 9)])
def test_the_bonuses_that_gear_gives_can_be_changed_but_not_its_penalties(change, fight):
    forge = standing("Forge", {"gear_bonus": {"type": "gear", "owner": "you"}, **change})
    assert table(Side(battle=[forge, Placed(GRUNT, attached=[SWORD])])).stats(GRUNT) == (fight, 3, 2, 3)


def test_a_combat_enemy_loses_a_keyword():
    fencer = warrior("Fencer", 3, 3, 3, 3, when("always", {"remove": "first_strike", "from": "enemy"}))
    duellist = warrior("Duellist", 3, 3, 3, 3, keywords="first_strike")
    s = table(Side(battle=[duellist]), Side(battle=[fencer])).attack(duellist, fencer).resolve()
    assert (s.card(duellist).wounded, s.card(duellist).keywords) == (True, ("first_strike",))


def test_any_wound_kills_a_fragile_warrior():
    vase = warrior("Vase", 1, 1, 1, 2, keywords="fragile")
    assert table(Side(hand=[BOLT]), Side(battle=[vase])).play(BOLT, vase).side(0).reputation == 2


# Costs


def test_an_ability_can_cost_reputation_a_discard_a_grave_card_and_its_own_card():
    cost = {"reputation": 2, "discard": 1, "recover": {"in": "grave", "owner": "you"}, "destroy_self": True}
    altar = card("Altar", "building", when("action", {"gain_credits": 5}, cost=cost))
    s = table(Side(battle=[altar], hand=[GRUNT, VETERAN], grave=[RECRUIT], credits=0, reputation=2))
    s.activate(altar, VETERAN, RECRUIT).resolve()
    assert (s.side(0).credits, s.side(0).reputation, s.names(0, "grave")) == (5, 0, ["Veteran", "Altar"])
    assert [known.card for known in s.side(0).deck_known] == ["drill:recruit"]


@pytest.mark.parametrize("cost", [{"reputation": 1}, {"discard": 1}, {"recover": {"in": "grave"}}, {"credits": 11}])
def test_a_card_whose_cost_cant_be_paid_isnt_offered(cost):
    dear = event("Dear", PAYDAY, cost=cost)
    assert table(Side(hand=[dear])).offered("play") == []


def test_a_price_can_be_computed():
    levy = event("Levy", {"gain_reputation": 1}, cost={"credits": {"count": ANY_WARRIOR}})
    assert table(Side(battle=[GRUNT, GRUNT], hand=[levy], credits=5)).play(levy).side(0).credits == 3


def test_once_per_turn():
    well = card("Well", "building", when("action", PAYDAY, once_per_turn=True))
    s = table(Side(battle=[well])).activate(well)
    assert (s.offered("activate"), s.end_turn().end_turn().offered("activate")) == ([], ["Well"])


def test_cards_of_a_kind_cost_a_player_more_by_a_count():
    tariff = standing("Tariff", {"price": {"owner": "opponent", "type": "warrior"}, "credits": {"count": OWN_WARRIOR}})
    s = table(Side(hand=[GRUNT, BUNKER]), Side(battle=[tariff, RECRUIT, RECRUIT]))
    assert [option.credits for option in s.decision.options if option.kind == "play"] == [5, 0]


# Triggers


@pytest.mark.parametrize(
    ("happening", "enemy", "credits"),
    [
        ("attacks", RECRUIT, 1),
        ("attacked", RECRUIT, 0),
        ("wounds", RECRUIT, 1),
        ("wounds", VETERAN, 0),
        ("wounded", VETERAN, 1),
        ("kills", RECRUIT, 0),
        ("kills", Placed(RECRUIT, wounded=True), 1),
        ("killed", warrior("Assassin", 9, 9, 9, 1, keywords="auto_kill"), 1),
        ("leaves", warrior("Assassin", 9, 9, 9, 1, keywords="auto_kill"), 1),
    ],
)
def test_a_combat_sets_off_triggers(happening, enemy, credits):
    hero = warrior("Hero", 3, 3, 3, 3, when(happening, PAYDAY))
    s = table(Side(battle=[hero], credits=0), Side(battle=[enemy])).attack(hero, getattr(enemy, "card", enemy))
    assert s.side(0).credits == credits


def test_gear_triggers_for_its_user_and_knows_the_enemy():
    spikes = card("Spikes", "gear", when("attacked", {"wound": "enemy"}))
    s = table(Side(battle=[VETERAN]), Side(battle=[Placed(RECRUIT, attached=[spikes])])).attack(VETERAN, RECRUIT)
    assert s.card(VETERAN).wounded


@pytest.mark.parametrize(("player", "counts"), [("you", [0, 1]), ("opponent", [1, 1]), ("anyone", [1, 2])])
def test_a_turns_start_triggers_for_the_player_named(player, counts):
    clock = card("Clock", "building", when("turn_start", {"gain_reputation": 1}, player=player))
    s = table(Side(battle=[clock]))
    assert [s.end_turn().side(0).reputation for _ in range(2)] == counts


def test_a_transfer_triggers():
    ace = warrior("Ace", 1, 1, 1, 1, when("transfers", PAYDAY), keywords="flying")
    assert table(Side(battle=[ace], credits=0)).transfer(ace, "air").side(0).credits == 1


def test_a_dead_warrior_can_find_itself_in_the_grave():
    phoenix = warrior("Phoenix", 1, 1, 1, 1, when("killed", {"move": "moved", "to": "hand"}), keywords="fragile")
    assert table(Side(hand=[BOLT]), Side(battle=[phoenix])).play(BOLT, phoenix).resolve().names(1, "hand") == [
        "Phoenix"
    ]


def test_a_card_destroys_itself_when_a_player_has_no_warriors():
    camp = card(
        "Camp", "building", when("becomes_true", {"destroy": "self"}, condition={"not": {"exists": OWN_WARRIOR}})
    )
    assert table(Side(battle=[GRUNT, camp], hand=[RUIN])).play(RUIN, GRUNT).names(0, "battle") == []


# Wounds and resources


def test_together_judges_before_either_effect():
    flip = event("Flip", {"together": [{"heal": {"wounded": True}}, {"wound": {"wounded": False}}]})
    s = table(Side(battle=[Placed(GRUNT, wounded=True), VETERAN], hand=[flip])).play(flip)
    assert (s.card(GRUNT).wounded, s.card(VETERAN).wounded) == (False, True)


def test_for_each_card_that_this_effect_destroyed():
    purge = event("Purge", {"destroy": {"type": "building"}}, {"gain_credits": "affected"})
    assert (
        table(Side(battle=[BUNKER], hand=[purge], credits=0), Side(battle=[BUNKER, GRUNT])).play(purge).side(0).credits
        == 2
    )


def test_an_effect_can_name_the_targets_controller():
    buyout = event(
        "Buyout",
        {"destroy": "target"},
        {"gain_credits": {"value_of": "target"}, "player": "controller"},
        target=ANY_WARRIOR,
    )
    assert table(Side(hand=[buyout]), Side(battle=[VETERAN], credits=0)).play(buyout, VETERAN).side(1).credits == 5


def test_counters_are_added_counted_and_taken_off():
    store = when("action", {"add_counters": "charge", "to": "self", "amount": 2}, once_per_turn=True)
    spend = when(
        "action",
        {"gain_credits": {"counters": "charge", "on": "self"}},
        {"add_counters": "charge", "to": "self", "amount": -9},
    )
    battery = card("Battery", "building", store, spend)
    s = table(Side(battle=[battery], credits=0)).activate(battery)
    assert s.card(battery).counters == (("charge", 2),)
    assert (s.activate(battery).side(0).credits, s.card(battery).counters) == (2, ())


# Moving cards


def test_everyone_draws_and_then_discards_by_choice():
    shake = event("Shake", {"draw": 2, "player": "everyone"}, {"discard": 1, "player": "everyone"})
    s = table(Side(hand=[shake], deck=[GRUNT, RECRUIT]), Side(deck=[VETERAN, BUNKER])).play(shake, GRUNT, BUNKER)
    assert (s.names(0, "hand"), s.names(1, "hand")) == (["Recruit"], ["Veteran"])


def test_a_random_discard_asks_nobody():
    rob = event("Rob", {"discard": 2, "player": "opponent", "random": True})
    s = table(Side(hand=[rob]), Side(hand=[GRUNT, RECRUIT, VETERAN])).play(rob).resolve()
    assert (s.decision.kind, s.side(1).hand_size, len(s.side(1).grave)) == ("main", 1, 2)


def test_a_card_returned_to_a_hand_stays_known_until_a_copy_is_played():
    recall = event("Recall", {"move": "target", "to": "hand"}, target=ANY_WARRIOR)
    s = table(Side(hand=[recall]), Side(battle=[GRUNT], hand=[GRUNT, VETERAN])).play(recall, GRUNT).resolve()
    assert [each.card for each in s.view(0).players[1].hand] == ["drill:grunt"]
    assert s.end_turn().play(GRUNT).view(0).players[1].hand == ()


def test_a_card_put_on_a_deck_is_known_there_and_then_in_the_hand():
    delay = event("Delay", {"move": "target", "to": "deck_top"}, target=ANY_WARRIOR)
    s = table(Side(hand=[delay]), Side(battle=[GRUNT], deck=[VETERAN])).play(delay, GRUNT)
    assert [(known.depth, known.card) for known in s.view().players[1].deck_known] == [(0, "drill:grunt")]
    assert [each.card for each in s.end_turn().view().players[1].hand] == ["drill:grunt"]


def test_the_top_of_a_deck_goes_to_the_grave():
    mill = event("Mill", {"move": {"in": "deck", "owner": "opponent", "top": 2}, "to": "grave"})
    assert table(Side(hand=[mill]), Side(deck=[GRUNT, RECRUIT, VETERAN])).play(mill).names(1, "grave") == [
        "Grunt",
        "Recruit",
    ]


def test_a_search_shows_the_deck_to_the_searcher_alone_and_then_shuffles_it():
    search = event("Search", {"fetch": {"in": "deck", "owner": "you", "type": "warrior"}, "to": "hand", "count": 2})
    s = table(Side(hand=[search], deck=[VETERAN, BUNKER, GRUNT, GRUNT])).play(search)
    assert (s.offered(), len(s.side(0).deck_known), s.view(1).players[0].deck_known) == (
        ["Grunt", "Veteran", "done"],
        4,
        (),
    )
    s.pick(GRUNT, VETERAN)
    assert (s.names(0, "hand"), s.side(0).deck_known, len(s.events("shuffle"))) == (["Grunt", "Veteran"], (), 1)
    assert [each.card for each in s.events("move", seat=1) if each.origin == "deck"] == [None, None]


@pytest.mark.parametrize(
    ("rest", "known", "grave"),
    [
        ("stay", [(0, "grunt"), (1, "bunker")], []),
        ("deck_bottom", [(1, "grunt"), (2, "bunker")], []),
        ("grave", [], ["Grunt", "Bunker"]),
    ],
)
def test_one_of_the_top_three_is_taken_and_the_rest_go_where_the_card_says(rest, known, grave):
    scout = event("Scout", {"fetch": {"in": "deck", "owner": "you", "top": 3}, "to": "hand", "rest": rest})
    s = table(Side(hand=[scout], deck=[GRUNT, VETERAN, BUNKER, RECRUIT])).play(scout, VETERAN)
    assert [(each.depth, each.card.removeprefix("drill:")) for each in s.side(0).deck_known] == known
    assert (s.names(0, "hand"), s.names(0, "grave")) == (["Veteran"], [*grave, "Scout"])


def test_looking_at_a_hand_and_choosing_from_it():
    spy = event("Spy", {"fetch": {"in": "hand", "owner": "opponent", "type": "warrior"}, "to": "grave"})
    s = table(Side(hand=[spy]), Side(hand=[VETERAN, BUNKER])).play(spy).resolve().pick(VETERAN)
    assert ([each.card for each in s.view(0).players[1].hand], s.view().players[1].hand) == (["drill:bunker"], ())
    assert (s.names(1, "grave"), s.events("look")[0].cards) == (["Veteran"], ())


def test_gear_from_the_enemys_grave_has_one_owner_and_another_controller():
    loot = event(
        "Loot",
        {"move": "target", "to": "battle", "onto": "target2"},
        target={"in": "grave", "owner": "opponent", "type": "gear"},
        target2=OWN_WARRIOR,
    )
    s = table(Side(battle=[GRUNT], hand=[loot]), Side(grave=[SWORD])).play(loot, SWORD, GRUNT)
    assert (s.card(SWORD).owner, s.card(SWORD).controller, s.stats(GRUNT)[0]) == (1, 0, 5)


def test_gear_changes_sides_with_its_user_and_back():
    bribe = event("Bribe", {"control": "target", "until": "turn"}, target=ANY_WARRIOR)
    s = table(Side(hand=[bribe]), Side(battle=[Placed(GRUNT, attached=[SWORD])])).play(bribe, GRUNT)
    assert (s.names(0, "battle"), s.end_turn().names(1, "battle")) == (["Grunt", "Sword"], ["Grunt", "Sword"])


def test_a_copy_of_an_event_in_a_grave_gets_new_targets_and_leaves_the_card_there():
    echo = event("Echo", {"copy": "target"}, target={"in": "grave", "type": "event", "owner": "opponent"})
    s = table(Side(hand=[echo]), Side(battle=[GRUNT], grave=[BOLT])).play(echo, BOLT, GRUNT)
    assert (s.card(GRUNT).wounded, s.names(1, "grave")) == (True, ["Bolt"])


# Surprises and permissions


def test_a_surprise_cancels_only_its_kind_of_item_and_can_send_the_card_elsewhere():
    delay = surprise(
        "Delay", {"cancel": "target", "to": "hand"}, target={"in": "queue", "type": "warrior", "owner": "opponent"}
    )
    s = table(Side(battle=[GRUNT], hand=[BUNKER, RECRUIT]), Side(hand=[delay])).play(BUNKER)
    assert s.offered() == ["pass"]
    s.resolve().play(RECRUIT).play(delay, RECRUIT).resolve()
    assert (s.names(0, "hand"), s.attack(GRUNT).offered()) == (["Recruit"], ["pass"])


@pytest.mark.parametrize(
    ("effect", "ending"),
    [("end_combat", "cancelled"), ({"withdraw": "defender"}, "failed"), ({"withdraw": "attacker"}, "failed")],
)
def test_a_surprise_can_stop_a_combat(effect, ending):
    truce = surprise("Truce", effect, condition="you_defend")
    s = table(Side(battle=[GRUNT]), Side(battle=[RECRUIT], hand=[truce])).attack(GRUNT, RECRUIT)
    assert s.offered() == ["pass"]
    assert (s.play(truce).resolve().events("strike"), s.events("combat_end")[0].detail) == ([], ending)


def test_a_surprise_swaps_the_defender():
    cover = surprise(
        "Cover", {"swap_defender": "target"}, target={**OWN_WARRIOR, "in_combat": False}, condition="you_defend"
    )
    s = (
        table(Side(battle=[GRUNT]), Side(battle=[RECRUIT, VETERAN], hand=[cover]))
        .attack(GRUNT, RECRUIT)
        .play(cover, VETERAN)
    )
    assert (s.card(GRUNT).wounded, s.card(RECRUIT).wounded) == (True, False)


def test_a_surprise_changes_the_tactic():
    gunner, close_in = warrior("Gunner", 0, 9, 1, 1), surprise("Close In", {"set_tactic": "other"}, condition="shoot")
    s = (
        table(Side(battle=[gunner]), Side(battle=[GRUNT], hand=[close_in]))
        .attack(gunner, GRUNT, "shoot")
        .play(close_in)
    )
    assert not s.card(GRUNT).wounded


def test_no_surprises_this_turn_and_the_opponent_is_asked_all_the_same():
    hush = event("Hush", {"impose": "no_surprises", "player": "opponent", "until": "turn"})
    s = table(Side(hand=[hush]), Side(hand=[TIP])).play(hush).resolve().pick("mine")
    assert (s.decision.seat, s.offered(), s.side(1).imposed) == (1, ["pass"], ("no_surprises",))
    assert s.end_turn().offered("play") == ["Tip"]


def test_attacks_and_mining_can_be_forbidden():
    siege = standing(
        "Siege", {"impose": "no_mining", "player": "opponent"}, {"impose": "no_attacks", "player": "everyone"}
    )
    assert table(Side(battle=[GRUNT]), Side(battle=[siege])).offered() == ["end_turn"]
    assert table(Side(battle=[warrior("Monk", 1, 1, 1, 1, keywords="cant_attack")])).offered("attack") == []


def test_a_follow_up_attack_hits_even_a_covered_player_for_no_action():
    raider = warrior("Raider", 9, 9, 9, 4, when("wounds", {"follow_up": "self"}))
    s = table(Side(battle=[raider]), Side(battle=[GRUNT])).attack(raider, GRUNT)
    assert s.pick(raider).offered() == ["direct"]
    assert (s.pick("direct").side(0).reputation, s.offered("attack")) == (2, [])


def test_each_warrior_attacks_once_in_one_attack_action():
    charge = event("Charge", {"impose": "mass_attack", "player": "you", "until": "turn"})
    s = table(Side(battle=[GRUNT, VETERAN], hand=[charge])).play(charge).attack(GRUNT)
    assert s.offered("attack") == ["Veteran"]
    assert (s.attack(VETERAN).side(0).reputation, s.offered("attack")) == (5, [])


def test_a_warrior_links_itself_to_one_that_it_can():
    twin = warrior("Twin", 1, 1, 1, 1, when("action", {"link": "self", "to": "target"}, target={"can_link": True}))
    s = table(Side(battle=[twin, GRUNT, Placed(FLIER, sphere="air")]), Side(battle=[VETERAN])).activate(twin)
    assert (s.offered(), s.pick(GRUNT).stats(twin)) == (["Grunt"], (4, 4, 4, 4))


def test_a_linked_pair_is_one_caster():
    spark = card("Spark", "incantation", when("played", PAYDAY))
    s = table(Side(battle=[GRUNT, MAGE], hand=[BOND, spark])).play(BOND, GRUNT, MAGE).resolve()
    assert s.play(spark).offered() == ["Grunt"]
