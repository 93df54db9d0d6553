"""Sections 9 and 10 of the rules, and the copies, combats and gear that change half-way."""

from itertools import permutations

import pytest
from support.drill import (
    ANY_WARRIOR,
    BOLT,
    ENEMY_WARRIOR,
    GRUNT,
    OWN_WARRIOR,
    RECRUIT,
    SNIPE,
    TIP,
    VETERAN,
    card,
    event,
    resolve_top,
    standing,
    surprise,
    table,
    warrior,
    when,
)

from supertrooper.cards import effects
from supertrooper.engine.compiled.compiler import TermCompiler
from supertrooper.engine.compiled.effect_compiler import EffectCompiler
from supertrooper.engine.compiled.instructions import Instruction
from supertrooper.testing import Placed, Scenario, Side

REPEAT = event("Repeat", {"copy": "target"}, target={"in": "grave", "type": "event"})
STAND_IN = surprise("Stand In", {"swap_defender": "target"}, target=OWN_WARRIOR)


def collar(name, on):
    return card(name, "circumstance", when("always", {"control": "host"}), host={"type": on}, actions=0)


def test_a_price_filter_reads_its_own_card_and_is_fixed_when_it_resolves():
    cheap = {**ANY_WARRIOR, "value": {"at_most": {"value_of": "target"}}}
    bargain = event("Bargain", {"price": cheap, "credits": -2, "until": "turn"}, target=ANY_WARRIOR)
    s = table(Side(battle=[GRUNT], hand=[bargain, SNIPE, GRUNT, VETERAN]))
    s.play(bargain, GRUNT).resolve().play(SNIPE, GRUNT).resolve()
    assert [option.credits for option in s.decision.options if option.kind == "play"] == [1, 5]


def test_control_passes_down_a_chain_before_the_next_effect():
    chain = [collar("First", "warrior"), collar("Second", "circumstance"), collar("Third", "circumstance")]
    seize = event(
        "Seize",
        {"control": "target", "until": "forever"},
        {"gain_reputation": {"count": OWN_WARRIOR}},
        target={"type": "circumstance"},
    )
    s = table(Side(battle=[GRUNT], hand=[seize]), Side(hand=chain), active=1)
    for link, host in zip(chain, [GRUNT, *chain], strict=False):
        s.play(link, host).resolve()
    assert s.card(GRUNT).controller == 1
    assert s.end_turn().play(seize, "Third").resolve().side(0).reputation == 1


def test_control_that_would_undo_its_own_condition_is_steady():
    lonely = when("always", {"control": "host"}, condition={"not": {"exists": OWN_WARRIOR}})
    charm = card("Charm", "circumstance", lonely, host=ANY_WARRIOR)
    s = table(Side(hand=[charm, TIP]), Side(battle=[GRUNT])).play(charm, GRUNT).resolve().play(TIP).resolve()
    assert (s.card(GRUNT).controller, len(s.events("control"))) == (0, 1)


def test_a_keyword_that_hangs_on_the_queue_has_ended_before_the_last_items_first_effect():
    alert = when("always", {"grant": "cant_be_wounded", "to": "self"}, condition={"exists": {"in": "queue"}})
    sentry = warrior("Sentry", 1, 1, 1, 1, alert)
    assert table(Side(hand=[BOLT]), Side(battle=[sentry])).play(BOLT, sentry).resolve().card(sentry).wounded


def test_an_immunity_doesnt_stop_the_effect_that_grants_it():
    dome = standing("Dome", {"grant": "immune_to_building", "to": OWN_WARRIOR})
    assert table(Side(battle=[GRUNT, dome, dome])).card(GRUNT).keywords == ("immune_to_building",)


def test_an_immunity_stops_the_effect_that_would_remove_it():
    nomad = warrior("Nomad", 1, 1, 1, 1, keywords="immune_to_building")
    census = standing("Census", {"remove": "immune_to_building", "from": ANY_WARRIOR})
    assert table(Side(battle=[nomad, census])).card(nomad).keywords == ("immune_to_building",)


def test_immunities_settle_through_a_chain_whatever_the_cards_ages():
    chain = [
        warrior("Warden", 1, 1, 1, 1, when("always", {"grant": "immune_to_building", "to": ANY_WARRIOR})),
        standing("Dome", {"grant": "immune_to_circumstance", "to": ANY_WARRIOR}),
        card("Gale", "circumstance", when("always", {"grant": "flying", "to": ANY_WARRIOR})),
    ]
    for order in permutations(chain):
        assert table(Side(battle=[GRUNT, *order])).card(GRUNT).keywords == ("flying", "immune_to_building")


def test_the_controller_of_a_lost_target_is_nobody():
    levy = event(
        "Levy",
        {"lose_credits": 3, "player": "controller"},
        {"wound": "target2"},
        target=ENEMY_WARRIOR,
        target2=OWN_WARRIOR,
    )
    s = table(Side(battle=[GRUNT], hand=[levy]), Side(battle=[VETERAN], hand=[SNIPE]))
    s.play(levy, VETERAN, GRUNT).play(SNIPE, VETERAN).resolve()
    assert (s.side(0).credits, s.side(1).credits, s.card(GRUNT).wounded) == (10, 10, True)


def test_a_link_whose_own_warrior_has_left_links_no_others():
    joiner = warrior("Joiner", 1, 1, 1, 1, when("action", {"link": "self", "to": {"which": "others", **OWN_WARRIOR}}))
    s = table(Side(battle=[joiner, GRUNT, VETERAN]), Side(hand=[SNIPE]))
    assert not s.activate(joiner).play(SNIPE, joiner).resolve().events("link")


def test_a_card_that_has_left_doesnt_exist_but_has_its_numbers():
    audit = event(
        "Audit",
        {"destroy": "target"},
        {"if": {"exists": "target"}, "then": {"gain_credits": 100}, "else": {"gain_credits": {"value_of": "target"}}},
        target=ANY_WARRIOR,
    )
    assert table(Side(hand=[audit]), Side(battle=[VETERAN])).play(audit, VETERAN).resolve().side(0).credits == 15


def test_a_combatant_that_has_left_is_read_until_its_combat_is_over():
    salvage = surprise("Salvage", {"gain_credits": {"fight_of": "attacker"}}, condition="combat")
    s = table(Side(battle=[VETERAN]), Side(battle=[GRUNT], hand=[SNIPE, salvage]))
    resolve_top(resolve_top(s.attack(VETERAN, GRUNT)).play(SNIPE, VETERAN))
    assert s.play(salvage).resolve().side(1).credits == 15


def test_a_card_with_a_host_fizzles_when_its_target_is_gone():
    flare = card("Flare", "gear", when("played", {"wound": "target"}, target=ENEMY_WARRIOR))
    s = table(Side(battle=[GRUNT], hand=[flare]), Side(battle=[VETERAN], hand=[SNIPE]))
    assert s.play(flare, GRUNT, VETERAN).play(SNIPE, VETERAN).resolve().names(0, "grave") == ["Flare"]


@pytest.mark.parametrize("seat", [0, 1])
def test_the_first_of_a_search_is_the_oldest_whatever_its_seat(seat):
    hex_ = card("Hex", "circumstance", host=ANY_WARRIOR, fight=-1)
    recast = event("Recast", {"move": {"in": "grave", "type": "circumstance"}, "to": "battle", "onto": ANY_WARRIOR})
    sides = [Side(hand=[RECRUIT, recast], grave=[hex_]), Side(battle=[GRUNT])]
    s = table(*(sides if seat == 0 else sides[::-1]), active=seat).play(RECRUIT).resolve().play(recast).resolve()
    assert s.card(hex_).host == s.card(GRUNT).id


def after_together(*parts, mine=(), theirs=(), hand=(), deck=()):
    """The scenario after these parts, having checked that every other order of them gives the same events."""
    outcomes = []
    for order in permutations(parts):
        storm = event("Storm", {"together": list(order)}, {"gain_credits": "affected"})
        outcomes.append(table(Side(battle=mine, hand=[storm, *hand], deck=deck), Side(battle=theirs)).play(storm))
    assert len({repr(s.resolve().game.events(0)) for s in outcomes}) == 1
    return outcomes[0]


def test_kills_made_together_are_valued_first_and_seen_by_each_other():
    herald = warrior(
        "Herald",
        *(1, 1, 1, 1),
        when("always", {"add_stats": {"which": "others", **ANY_WARRIOR}, "value": 4}),
        when("killed", {"gain_reputation": 1}, subject=ANY_WARRIOR),
    )
    s = after_together(
        {"kill": {**ANY_WARRIOR, "fight": 1}}, {"kill": {**ANY_WARRIOR, "fight": 3}}, theirs=[herald, GRUNT]
    )
    assert (s.side(0).reputation, s.side(1).reputation) == (1 + 3 + 4, 2)


def test_together_a_shield_comes_before_wounds_and_two_wounds_kill():
    everyone, shield = {"wound": ANY_WARRIOR}, {"prevent": OWN_WARRIOR}
    s = after_together(everyone, shield, everyone, mine=[GRUNT], theirs=[VETERAN])
    assert (s.card(GRUNT).wounded, s.names(1, "grave"), s.side(0).reputation) == (True, ["Veteran"], 5)


def test_together_a_card_leaves_in_one_way_only():
    parts = {"move": ANY_WARRIOR, "to": "hand"}, {"destroy": {**ANY_WARRIOR, "fight": {"above": 1}}}
    s = after_together(*parts, {"kill": {**ANY_WARRIOR, "fight": 5}}, theirs=[RECRUIT, GRUNT, VETERAN])
    ways = {event.card: event.detail for event in s.events("move") if event.origin == "battle"}
    assert ways == {"drill:veteran": "killed", "drill:grunt": "destroyed", "drill:recruit": "effect"}
    assert s.side(0).credits == 13


def test_together_selects_in_hands_and_decks_before_anything_gets_there():
    s = after_together(
        {"move": OWN_WARRIOR, "to": "deck_bottom"},
        {"move": {"in": "deck", "owner": "you"}, "to": "hand"},
        {"move": {"in": "hand", "owner": "you"}, "to": "grave"},
        mine=[GRUNT],
        hand=[RECRUIT],
        deck=[VETERAN],
    )
    assert (s.names(0, "hand"), s.names(0, "grave")) == (["Veteran"], ["Recruit", "Storm"])
    assert [known.card for known in s.side(0).deck_known] == ["drill:grunt"]


def test_a_copy_is_an_event_in_the_queue_and_no_ability():
    windfall = event("Windfall", {"gain_credits": 4})
    censor = surprise("Censor", {"cancel": "target"}, target={"in": "queue", "type": "event"})
    jam = surprise("Jam", {"cancel": "target"}, target={"in": "queue", "item": "ability"})
    s = resolve_top(table(Side(grave=[windfall], hand=[REPEAT]), Side(hand=[censor, jam])).play(REPEAT, windfall))
    assert s.offered("play") == ["Censor"]
    assert s.play(censor, windfall).resolve().side(0).credits == 10


@pytest.mark.parametrize(("battle", "credits"), [([], 10), ([GRUNT], 14)])
def test_a_copy_obeys_its_play_only_if(battle, credits):
    wages = event("Wages", {"gain_credits": 4}, condition={"exists": OWN_WARRIOR})
    s = table(Side(battle=battle, grave=[wages], hand=[REPEAT]))
    assert s.play(REPEAT, wages).resolve().side(0).credits == credits


def test_no_new_defender_brings_back_the_strikes_after_a_withdrawal():
    dodge = surprise("Dodge", {"withdraw": "defender"}, condition="combat")
    s = table(Side(battle=[VETERAN]), Side(battle=[GRUNT, RECRUIT], hand=[dodge, STAND_IN]))
    resolve_top(resolve_top(s.attack(VETERAN, GRUNT)).play(dodge))
    assert not s.play(STAND_IN, RECRUIT).resolve().events("strike")


def test_an_attacker_that_loses_its_right_to_a_war_zone_doesnt_strike():
    raider = warrior("Raider", 9, 9, 9, 1, keywords="attacks_from_zone")
    expose = surprise(
        "Expose", {"remove": "attacks_from_zone", "from": "attacker", "until": "turn"}, condition="combat"
    )
    s = table(Side(battle=[raider, card("Ridge", "zone", fight=1)]), Side(battle=[GRUNT], hand=[expose]))
    s.pick(raider, "Ridge", GRUNT, "fight").play(expose).resolve()
    assert [event.detail for event in s.events("combat_end")] == ["failed"]


def test_the_enemy_of_an_attacker_is_whoever_defends_when_the_effect_resolves():
    sniper = warrior("Sniper", 0, 0, 9, 1, when("attacks", {"wound": "enemy"}))
    s = table(Side(battle=[sniper]), Side(battle=[GRUNT, VETERAN], hand=[STAND_IN]))
    resolve_top(s.attack(sniper, GRUNT)).play(STAND_IN, VETERAN).resolve()
    assert (s.card(GRUNT).wounded, s.card(VETERAN).wounded) == (False, True)


@pytest.mark.parametrize(("chosen", "reputation"), [("Parade Coat", 1), ("Mail", 0)])
def test_gear_has_its_arrival_ability_only_if_it_is_put_in_use_as_it_arrives(chosen, reputation):
    coat = card("Parade Coat", "gear", when("arrives", {"gain_reputation": 1}), slot="armour")
    s = table(
        Side(battle=[Placed(GRUNT, attached=[card("Mail", "gear", slot="armour")])], hand=[coat]),
        Side(battle=[VETERAN]),
    )
    s.play(coat, GRUNT).resolve().pick(chosen).resolve()
    s.attack(GRUNT, VETERAN).resolve().pick(coat).resolve()
    assert s.side(0).reputation == reputation


def test_an_effect_that_the_compiler_doesnt_know_raises():
    class Juggle(effects.Wound):
        pass

    with pytest.raises(TypeError, match="no rule for Juggle"):
        EffectCompiler(TermCompiler(), False).program((Juggle(cards=effects.Select()),), 0)


def test_an_instruction_that_the_interpreter_doesnt_know_raises():
    oddity = event("Oddity", {"draw": 1})
    s = table(Side(hand=[oddity]))
    s.game._state.setup.by_card["drill:oddity"].play.program = (Instruction(),)
    with pytest.raises(TypeError, match="no rule for Instruction"):
        s.play(oddity).resolve()


def test_an_attack_in_the_queue_is_no_card_and_has_no_stats():
    cards = """
    format = 1
    id = "t"
    card = [
      { id = "ox", name = "Ox", type = "warrior", fight = 5, shoot = 0, defence = 5, value = 2 },
      { id = "bet", name = "Bet", type = "surprise", ability = [
        { when = "played", target = { in = "queue" }, do = { gain_credits = { fight_of = "target" } } },
      ] },
    ]
    """
    game = Scenario(Side(battle=["Ox"]), Side(hand=["Bet"], credits=0), cards=cards)
    game.attack("Ox").play("Bet", "attack").resolve()
    assert game.side(1).credits == 0


def test_one_cards_swaps_apply_as_they_are_written():
    cards = """
    format = 1
    id = "t"
    card = [
      { id = "ox", name = "Ox", type = "warrior", fight = 1, shoot = 2, defence = 3, value = 4, ability = [
        { when = "always", do = [
          { swap_stats = { type = "warrior" }, stats = ["fight", "shoot"] },
          { swap_stats = "self", stats = ["shoot", "defence"] },
        ] },
      ] },
    ]
    """
    assert Scenario(Side(battle=["Ox"]), cards=cards).stats("Ox") == (2, 3, 1, 4)
