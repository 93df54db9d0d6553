"""Game's own surface: its checks, views, events and advice."""

import copy
from hashlib import shake_128
from itertools import product

import attrs
import pytest
from support.drill import BOLT, BUNKER, GRUNT, MAGE, RECRUIT, TIP, VETERAN, VETO, card, event, pool_of, table, warrior

import supertrooper as st
from supertrooper.model import Forecast, Tally
from supertrooper.testing import Placed, Side

DECKS = [st.load_deck("megastar"), st.load_deck("forest")]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: st.Game(["megastar", "forest"]), "seat 0's deck must be a Deck"),
        (lambda game: st.Game(DECKS, seed="7"), "a seed is a whole number"),
        (lambda game: st.Game(DECKS, first=2), "a seat is a number from 0 to 1, not 2"),
        (lambda game: st.Game(DECKS, rules={"goal": 3}), "rules must be a Rules"),
        (lambda game: game.view(-1), "a seat is"),
        (lambda game: game.concede(None), "a seat is"),
        (lambda game: game.events(0, since=-1), "since must be"),
        (lambda game: game.why_not(0, 999), "no card in the hand and no warrior"),
        (lambda game: game.back(), "no step to go back to"),
        (lambda game: st.Game.sample(game), "made from a View"),
        (lambda game: st.Game.sample(game.view(0), decks=DECKS[:1]), "for each of the 2 seats"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(st.InputError, match=message):
        call(st.Game(DECKS, seed=1))


def test_a_view_from_another_version_of_the_engine_isnt_sampled():
    view = st.Game(DECKS).view(0)
    with pytest.raises(st.InputError, match="version 99"):
        st.Game.sample(attrs.evolve(view, work=attrs.evolve(view.work, version=99)))


def test_the_shuffle_is_the_specified_one():
    walls = [card(f"Wall {number:02}", "building") for number in range(54)]
    deck = st.Deck(cards=list(pool_of(walls)), pool=pool_of(walls))
    cards, stream = list(deck.cards), shake_128(b"supertrooper:7:2").digest(4 * 54)
    for count, place in enumerate(range(53, -1, -1)):
        other = int.from_bytes(stream[4 * count : 4 * count + 4], "little") % (place + 1)
        cards[place], cards[other] = cards[other], cards[place]
    assert [each.card for each in st.Game([deck, deck], seed=7).view(0).players[0].hand] == cards[::-1][:7]


def test_the_seed_the_first_seat_and_the_choices_repeat_a_game():
    game = st.Game(DECKS)
    for _ in range(200):
        game.choose(game.decision.options[-1 if game.decision.id % 3 else 0])
    again = st.Game(game.decks, seed=game.seed, first=game.first)
    for option in game.choices:
        again.choose(attrs.evolve(option))
    assert again.view(0) == game.view(0) == copy.deepcopy(game).view(0)


def test_nothing_is_paid_or_shown_until_the_last_step():
    sword = card("Sword", "gear", value=2)
    s = table(Side(battle=[GRUNT], hand=[sword], credits=2), Side(hand=[BUNKER]))
    before = s.view(1)
    assert (s.play(sword).view(1), s.side(0).credits, s.view(0).draft.card) == (before, 2, "drill:sword")
    assert s.pick(GRUNT).side(0).credits == 0


def test_decisions_count_per_seat():
    s = table(Side(battle=[GRUNT], hand=[BOLT]), Side(hand=[BUNKER])).play(BOLT)
    s.game.back()
    assert (s.decision.id, s.play(BOLT, GRUNT).decision.seat, s.decision.id) == (3, 1, 1)


def test_copies_in_a_hand_share_one_option():
    assert table(Side(hand=[GRUNT, GRUNT, RECRUIT])).offered("play") == ["Grunt", "Recruit"]


def test_auto_pass_skips_only_the_windows_with_nothing_to_play():
    s = table(Side(hand=[TIP]), Side(hand=[GRUNT])).pick("mine")
    assert (s.decision.seat, s.game.clone(auto_pass=True).decision.seat) == (1, 0)


def test_a_move_event_carries_the_old_and_new_id_and_hides_private_ones():
    s = table(Side(hand=[GRUNT]))
    held = s.side(0).hand[0].id
    s.play(GRUNT)
    (played, arrived), seen = s.events("move", seat=0), s.events("move", seat=1)[0]
    assert (played.id, seen.id, seen.card) == (held, None, "drill:grunt")
    assert (arrived.id, arrived.new_id, arrived.cause) == (played.new_id, s.card(GRUNT).id, played.new_id)


def test_a_draw_shows_its_card_to_the_drawer_alone():
    s = table(second=Side(deck=[GRUNT])).end_turn()
    drawn = [s.events("move", seat)[0] for seat in (1, 0, None, 1)]
    assert [(each.card, each.new_id) for each in drawn] == [
        ("drill:grunt", -1),
        (None, None),
        (None, None),
        ("drill:grunt", -1),
    ]


def test_events_since_a_number_start_at_it():
    game = st.Game(DECKS, seed=1)
    assert (game.events(0, since=5), game.events(0, since=10**30)) == (game.events(0)[5:], [])


def test_views_are_hashable_and_unchanged_parts_are_reused():
    s = table(Side(battle=[GRUNT], hand=[GRUNT]), Side(battle=[VETERAN], hand=[GRUNT]))
    before, after = s.view(0), s.pick("mine").resolve().view(0)
    assert after.players[1] is before.players[1]
    assert after.players[0].battle is before.players[0].battle
    assert len({before, after, s.game.clone().view(0)}) == 2


def test_a_sample_fills_hidden_places_from_the_decks_given_or_else_the_pool():
    view = st.Game(DECKS, seed=1).view(0)

    def hands(**options):
        return {
            each.card
            for seed in range(9)
            for each in st.Game.sample(view, seed=seed, **options).view(1).players[1].hand
        }

    assert hands(decks=DECKS) <= set(DECKS[1].cards)
    assert hands() - set(DECKS[1].cards)
    assert hands(decks=[None, DECKS[0]]) <= set(DECKS[0].cards)


SPARK = card("Spark", "enchantment")


@pytest.mark.parametrize(
    ("held", "refusal"),
    [
        (RECRUIT, None),
        (VETERAN, ("credits", 5, 2)),
        (card("Fort", "building", actions=4), ("actions", 4, 3)),
        (SPARK, ("no_caster", None, None)),
        (card("Sword", "gear"), ("no_host", None, None)),
        (VETO, ("no_target", None, None)),
        (event("Pact", {"draw": 1}, cost={"discard": 1}), ("discard", 1, 0)),
        (event("Oath", {"draw": 1}, condition="combat"), ("condition", None, None)),
    ],
)
def test_why_a_card_cant_be_played(held, refusal):
    s = table(Side(hand=[held], credits=2))
    why = s.game.why_not(0, s.side(0).hand[0].id)
    assert (why and (why.code, why.need, why.have)) == refusal


def test_why_not_follows_the_turn():
    s = table(Side(battle=[MAGE], hand=[RECRUIT]), Side(hand=[RECRUIT]))

    def codes():
        return [getattr(s.game.why_not(0, id), "code", None) for id in (s.side(0).hand[0].id, s.card(MAGE).id)]

    assert codes() == [None, None]
    s.attack(MAGE)
    assert codes() == ["not_your_decision"] * 2
    s.pick("pass")
    assert codes() == ["timing"] * 2
    s.resolve()
    assert codes() == ["after_attack", "no_attack_action"]


def test_a_forecast_tells_the_outcome_and_changes_nothing():
    brawler = warrior("Brawler", 5, 0, 4, 3)
    s = table(Side(battle=[brawler]), Side(battle=[Placed(VETERAN, wounded=True)])).pick(brawler, VETERAN)
    before = s.view(0)
    assert [s.game.forecast(option) for option in s.decision.options] == [
        Forecast(attacker="wounded", defender="killed", reputation=(5, 0)),
        Forecast(attacker="wounded", defender="unharmed", reputation=(0, 0)),
    ]
    assert s.game.clone().view(0) == before


def test_a_tally_sums_up_a_side():
    s = table(Side(battle=[Placed(GRUNT, wounded=True), BUNKER], hand=[BOLT], credits=4), Side(battle=[RECRUIT]))
    assert s.game.tally(0) == Tally(
        reputation=0,
        credits=4,
        hand=("drill:bolt",),
        deck_size=0,
        warriors=((3, 3, 3, 3, True, "ground", "drill:grunt"),),
        others=("drill:bunker",),
        actions=3,
        attacks_left=1,
        attacks=((0, 0, 1, 0), (0, 0, 1, 0)),
    )


@pytest.mark.parametrize(
    ("mine", "theirs"), list(product([[], "first_strike", "auto_kill", "cant_be_wounded"], repeat=2))
)
def test_a_tally_agrees_with_the_combat_itself(mine, theirs):
    one, other = warrior("One", 3, 3, 3, 3, keywords=mine), warrior("Other", 3, 3, 3, 3, keywords=theirs)
    s = table(Side(battle=[one]), Side(battle=[other]))
    _, _, dealt, taken = s.game.tally(0).attacks[0]
    forecast = s.game.forecast(s.pick(one, other).decision.options[0])
    assert (forecast.defender, forecast.attacker) == tuple(
        ["unharmed", "wounded", "killed"][harm] for harm in (dealt, taken)
    )


def test_events_can_be_read_in_slices_across_a_clone():
    game = st.Game([st.load_deck("forest")] * 2, seed=1)
    for step in range(60):
        game = game.clone() if step % 20 == 0 else game
        game.choose(game.decision.options[-1])
    events = game.events(0)
    for since in range(0, len(events) + 5, 3):
        assert game.events(0, since, since + 7) == events[since : since + 7]
