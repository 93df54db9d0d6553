"""Section 7 of the rules: three to ten players."""

import attrs
import pytest
from support.drill import (
    ANY_WARRIOR,
    BOLT,
    BOND,
    BUNKER,
    ENEMY_WARRIOR,
    GRUNT,
    RECRUIT,
    TIP,
    VETERAN,
    VETO,
    askings,
    card,
    event,
    resolve_top,
    standing,
    surprise,
    table,
    warrior,
    when,
)

import supertrooper as st
from supertrooper.testing import Placed, Scenario, Side

HOLDING = Side(hand=[BUNKER])
THEFT = event("Theft", {"take_credits": 2})
ABDUCT = event("Abduct", {"control": "target", "until": "forever"}, target=ANY_WARRIOR)


def credits(s):
    return [side.credits for side in s.view().players]


def test_turns_go_round_from_the_first_player_and_only_the_very_first_has_no_draw():
    game = st.Game([st.load_deck("forest")] * 4, seed=1, first=2, auto_pass=True)
    seen = []
    while game.turn < 6:
        if game.decision.kind == "main":
            seen.append((game.active, game.view(None).players[game.active].hand_size))
        game.choose(game.decision.options[0])
    assert seen == [(2, 7), (3, 8), (0, 8), (1, 8), (2, 8)]


@pytest.mark.parametrize(("seats", "first_attack", "last_turn"), [(2, 4, 5), (3, 6, 8), (4, 7, 10), (10, 16, 25)])
def test_the_first_attack_and_the_turn_limit_grow_with_the_table(seats, first_attack, last_turn):
    rules = st.Rules(first_attack_turn=4, max_turns=5)
    s = table(*[Side(battle=[GRUNT])] * seats, rules=rules, turn=first_attack - 1)
    assert s.game.why_not(0, s.card(GRUNT, 0).id).need == first_attack
    assert s.end_turn().offered("attack")
    while s.game.result is None:
        s.end_turn()
    assert s.game.result.turns == last_turn


def test_priority_starts_after_an_items_controller_and_a_bare_window_with_the_active_player():
    s = table(HOLDING, HOLDING, HOLDING, HOLDING, active=2)
    assert askings(s.pick("mine")) == [3, 0, 1, 2]
    assert askings(s.pick("end_turn")) == [2, 3, 0, 1]


def test_triggers_enter_from_the_active_player_round():
    toll = Side(battle=[card("Toll", "building", when("mines", {"gain_credits": 1}, player="anyone"))])
    s = table(toll, toll, toll, active=1).pick("mine").resolve()
    assert [event.seat for event in s.events("queue") if event.detail == "trigger"] == [1, 2, 0]


def test_each_opponent_is_protected_only_by_their_own_warriors_and_guardians():
    keeper = warrior("Keeper", 1, 1, 1, 1, keywords="guardian")
    s = table(Side(battle=[GRUNT]), Side(battle=[keeper, RECRUIT]), Side(), Side(battle=[VETERAN])).pick(GRUNT)
    assert [(option.kind, option.seat) for option in s.decision.options] == [
        ("defender", 1),
        ("direct", 2),
        ("defender", 3),
    ]


def test_a_third_player_may_meddle_in_a_combat_scores_their_kill_and_doesnt_defend():
    ambush = surprise("Ambush", {"kill": "attacker"}, condition="combat")
    parry = surprise("Parry", "end_combat", condition="you_defend")
    s = table(Side(battle=[VETERAN]), Side(hand=[ambush, parry]), Side(battle=[GRUNT]))
    resolve_top(s.attack(VETERAN, GRUNT))
    assert (s.view().combat.defending, s.events("combat")[0].opponent, s.offered("play")) == (2, 2, ["Ambush"])
    assert [side.reputation for side in s.play(ambush).resolve().view().players] == [0, 5, 0]


def test_in_a_selector_and_an_always_ability_opponent_is_every_other_player():
    blockade = standing("Blockade", {"impose": "no_mining", "player": "opponent"})
    s = table(Side(battle=[blockade], hand=[event("Hail", {"wound": ENEMY_WARRIOR})]), *[Side(battle=[GRUNT])] * 2)
    assert [event.seat for event in s.play("Hail").resolve().events("wound")] == [1, 2]
    assert [side.imposed for side in s.view().players] == [(), ("no_mining",), ("no_mining",)]


def test_an_ability_that_needs_one_opponent_asks_for_one_as_its_last_step():
    s = table(Side(hand=[THEFT]), HOLDING, Side()).play(THEFT)
    assert (s.decision.kind, s.decision.can_back) == ("opponent", True)
    assert s.pick(2).view().queue[0].opponent == 2
    assert credits(s.resolve()) == [12, 10, 8]


def test_an_enemy_target_names_the_opponent_and_your_own_does_not():
    mugging = event("Mugging", {"wound": "target"}, {"take_credits": 2}, target=ANY_WARRIOR)
    s = table(Side(battle=[GRUNT], hand=[mugging] * 2), Side(), Side(battle=[VETERAN]))
    assert credits(s.play(mugging, VETERAN).resolve()) == [12, 10, 8]
    assert credits(s.play(mugging, GRUNT, 1).resolve()) == [14, 8, 8]


def test_a_trigger_or_a_combat_names_the_opponent():
    martyr = warrior("Martyr", 0, 0, 9, 1, when("wounded", {"take_credits": 1}))
    ransom = surprise("Ransom", {"take_credits": 2}, condition="combat")
    s = table(Side(battle=[martyr], hand=[ransom]), Side(), Side(battle=[GRUNT], hand=[BOLT]), active=2)
    assert credits(s.play(BOLT, martyr).resolve()) == [11, 10, 9]
    assert credits(s.attack(GRUNT, martyr).play(ransom).resolve()) == [13, 10, 7]


def test_a_number_about_no_named_opponent_reads_the_highest():
    envy = event("Envy", {"gain_reputation": {"credits_of": "opponent"}})
    assert (
        table(Side(hand=[envy]), Side(credits=3), Side(credits=7), Side(credits=5)).play(envy).side(0).reputation == 7
    )


def test_a_leavers_cards_go_from_everywhere_and_trigger_nothing():
    mourner = card("Mourner", "building", when("leaves", {"gain_credits": 1}, subject=ANY_WARRIOR))
    leaver = Side(battle=[GRUNT], hand=[TIP, BUNKER], deck=[VETERAN], grave=[RECRUIT])
    s = table(Side(battle=[mourner]), leaver, HOLDING).pick("mine").play(TIP)
    s.game.concede(1, "timeout")
    side = s.resolve().side(1)
    assert (side.left, side.battle, side.grave, side.hand_size, side.deck_size) == ("timeout", (), (), 0, 0)
    assert (s.names(1, "removed"), credits(s)) == (["Tip", "Grunt", "Recruit"], [11, 10, 10])


def test_what_a_leaver_took_goes_back_what_was_taken_from_them_goes_and_their_effects_end():
    curse = event(
        "Curse",
        {"add_stats": ANY_WARRIOR, "fight": -1, "until": "forever"},
        {"impose": "no_mining", "player": "everyone", "until": "forever"},
    )
    s = table(Side(battle=[GRUNT, RECRUIT], hand=[ABDUCT, BOND, curse]), Side(battle=[VETERAN]), Side(hand=[ABDUCT]))
    s.play(ABDUCT, VETERAN).play(BOND, GRUNT, VETERAN).play(curse).end_turn().end_turn().play(ABDUCT, RECRUIT)
    s.game.concede(0)
    assert [s.names(seat, "battle") for seat in range(3)] == [[], ["Veteran"], []]
    assert (s.stats(VETERAN), s.offered("mine")) == ((5, 5, 5, 5), ["mine"])


@pytest.mark.parametrize("leaver", [0, 1])
def test_a_combat_ends_when_either_of_its_players_leaves(leaver):
    s = resolve_top(table(Side(battle=[VETERAN]), Side(battle=[GRUNT]), HOLDING).attack(VETERAN, GRUNT))
    s.game.concede(leaver)
    assert (s.view().combat, s.resolve().events("strike")) == (None, [])


def test_when_the_active_player_leaves_the_others_items_resolve_and_they_get_the_last_window():
    s = table(Side(), HOLDING, Side(hand=[TIP, BUNKER])).pick("mine").play(TIP)
    s.game.concede(0)
    assert askings(s) == [1, 2, 1, 2]
    assert (credits(s), s.game.active) == ([10, 10, 11], 1)


def test_the_passes_so_far_stand_when_a_bystander_leaves():
    s = table(HOLDING, HOLDING, HOLDING, Side(hand=[VETO])).pick("mine", "pass")
    s.game.concede(2)
    assert askings(s) == [3, 0]


def test_an_effect_goes_on_without_the_answer_of_a_player_who_has_left():
    purge = event("Purge", {"discard": 1, "player": "everyone"}, {"gain_credits": "affected"})
    two = Side(hand=[GRUNT, RECRUIT])
    s = table(Side(hand=[purge]), two, two, two).play(purge).resolve().pick(GRUNT)
    s.game.concede(1)
    s.game.concede(2)
    assert (s.decision.seat, s.pick(GRUNT).side(0).credits) == (3, 12)


def test_a_choice_of_a_player_who_has_left_picks_nothing_and_falls_to_nobody_else():
    dilemma = event("Dilemma", {"choose": ANY_WARRIOR, "by": "opponent"}, {"destroy": "chosen"}, {"gain_credits": 1})
    s = table(Side(battle=[GRUNT, VETERAN], hand=[dilemma]), Side(), Side()).play(dilemma, 2)
    assert (s.decision.seat, s.decision.kind) == (2, "choose")
    s.game.concede(2)
    assert (s.decision.kind, s.names(0, "battle"), s.side(0).credits) == ("main", ["Grunt", "Veteran"], 11)


def test_a_deck_is_shuffled_if_its_searcher_leaves():
    raid = event("Raid", {"fetch": {"in": "deck", "owner": "opponent"}, "to": "grave"})
    s = table(Side(hand=[raid]), Side(deck=[GRUNT, VETERAN]), Side()).play(raid, 1)
    s.game.concede(0)
    assert [event.seat for event in s.events("shuffle")] == [1]


def test_a_half_made_choice_survives_another_players_leaving_while_it_is_legal():
    s = table(Side(battle=[GRUNT]), Side(battle=[VETERAN]), Side(), Side()).pick(GRUNT, VETERAN)
    s.game.concede(2)
    assert s.decision.kind == "tactic"
    s.game.concede(1)
    assert s.offered() == ["direct"]


def test_the_rest_are_placed_by_reputation_above_those_who_left():
    s = table(Side(battle=[VETERAN], reputation=19), *[Side(reputation=each) for each in (4, 9, 4, 15, 18)])
    s.game.concede(5)
    s.game.concede(4)
    assert s.attack(VETERAN, seat=1).game.result.places == (1, 3, 2, 3, 5, 6)


def test_a_tie_for_highest_is_a_draw():
    jubilee = event("Jubilee", {"gain_reputation": 20, "player": "everyone"})
    result = table(Side(hand=[jubilee]), Side(reputation=2), Side(reputation=2)).play(jubilee).game.result
    assert (result.winner, result.places) == (None, (3, 1, 1))


def test_the_last_one_left_wins_and_nobody_leaves_twice():
    game = table(Side(), Side(reputation=9), Side()).game
    game.concede(1)
    with pytest.raises(st.IllegalChoice, match="left the game already"):
        game.concede(1)
    game.concede(0, "kicked")
    assert (game.result.winner, game.result.reason, game.result.places) == (2, "kicked", (2, 3, 1))


@pytest.mark.parametrize(("winner", "places"), [(0, (1, 2, 3)), (None, (1, 1, 3))])
def test_a_game_can_be_adjudicated_but_not_for_one_who_has_left(winner, places):
    game = table(Side(), Side(reputation=9), Side()).game
    game.concede(2)
    with pytest.raises(st.IllegalChoice, match="can't win"):
        game.adjudicate(2)
    game.adjudicate(winner)
    assert (game.result.reason, game.result.places, game.decision) == ("adjudication", places, None)


def test_a_scenarios_position_builds_the_same_game():
    s = table(
        Side(battle=[Placed(GRUNT, wounded=True)], hand=[BOLT]), Side(deck=[RECRUIT]), Side(grave=[TIP]), active=2
    )
    again = st.Game.from_position(s.game.position, cards=s.game.cards, seed=s.game.seed)
    assert [again.view(seat) for seat in range(3)] == [s.view(seat) for seat in range(3)]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"hand": ("drill:nothing",)}, "seat 1's side: the card pool has no 'drill:nothing'"),
        ({"credits": -1}, "from 0 to 9999"),
        ({"battle": (st.model.PositionCard(card="drill:grunt", sphere="orbit"),)}, "not 'orbit'"),
    ],
)
def test_a_faulty_position_is_refused_with_its_place(change, fault):
    game = table().game
    first, second = game.position.sides
    with pytest.raises(st.InputError, match=fault):
        st.Game.from_position(
            attrs.evolve(game.position, sides=(first, attrs.evolve(second, **change))), cards=game.cards
        )


def test_a_scenario_takes_short_ids_in_its_moves_as_in_its_sides():
    s = Scenario(Side(battle=["reef-diver"]), Side(battle=["jet-ace"])).attack("reef-diver", "jet-ace", "shoot")
    assert s.events("strike")


def test_sampling_a_replays_frame_says_where_to_get_a_view_that_can_be():
    frame = st.Replay.from_game(table().game).frames(0)[0]
    with pytest.raises(st.InputError, match=r"replay\.game_at"):
        st.Game.sample(frame.view)


def test_setting_up_a_position_uses_up_no_once_per_turn_trigger():
    greeter = warrior(
        "Greeter", 1, 1, 1, 1, when("arrives", {"gain_reputation": 1}, subject=ANY_WARRIOR, once_per_turn=True)
    )
    assert table(Side(battle=[greeter], hand=[GRUNT])).play(GRUNT).side(0).reputation == 1
