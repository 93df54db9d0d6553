import random
from collections import Counter

import pytest

import supertrooper as st
from supertrooper.arena import Failure, GameRecord
from supertrooper.arena.plan import Plan
from supertrooper.arena.report import summarise
from supertrooper.arena.statistics import interval, ratings
from supertrooper.cards import DECKS


def plan(bots=2, decks=None, **changes):
    settings = {"by_deck": False, "seed": 1, "timeout": 1, "replays": False} | changes
    decks = decks or tuple(map(st.load_deck, DECKS))
    names = tuple("abcdef"[:bots])
    return Plan(bots=names, names=names, decks=decks, cards=decks[0].pool, rules=st.Rules(), **settings)


def test_the_games_of_a_pair_share_a_deal_and_the_bots_swap_seats_and_decks():
    first, second, third = map(plan().fixture, (1, 2, 3))
    assert first.seed == second.seed != third.seed
    assert first.decks == second.decks
    assert (first.bots, second.bots) == ((0, 1), (1, 0))
    assert len({*first.bot_seeds, *second.bot_seeds, first.seed, first.global_seed}) == 6


def test_every_deck_meets_every_deck_from_both_seats_and_short_runs_use_them_evenly():
    decks = [fixture.decks for fixture in map(plan().fixture, range(1, 73, 2))]
    assert len(set(decks)) == 36
    assert sorted(first for first, _ in decks[:6]) == sorted(second for _, second in decks[:6]) == list(range(6))


def test_each_two_entrants_meet_equally_often_from_each_seat():
    seated = Counter(fixture.entrants for fixture in map(plan(4).fixture, range(1, 6 * 10 + 1)))
    assert list(seated.values()) == [5] * 12


def test_when_decks_are_the_entrants_they_swap_seats():
    first, second = map(plan(1, by_deck=True).fixture, (1, 16))
    assert (first.decks, second.decks, first.seed) == ((0, 1), (1, 0), second.seed)


@pytest.mark.parametrize("deals", [5, 50])
@pytest.mark.parametrize(("sweep", "swept"), [(0.25, 0.25), (0.5, 0.5), (0.05, 0), (0.9, 0.02), (0.97, 0.03), (0.6, 0)])
def test_the_interval_holds_the_true_score_however_the_pairs_are_correlated(deals, sweep, swept):
    rng, split = random.Random(1), max(0, 1 - sweep - swept)
    runs = (rng.choices([(1, 1), (0, 0), (1, 0)], [sweep, swept, split], k=deals) for _ in range(500))
    assert sum(low <= sweep + split / 2 <= high for low, high in map(interval, runs)) / 500 >= 0.92


def test_pairs_that_go_alike_count_as_one_game_and_pairs_that_split_narrow_the_interval():
    alike = interval([(1, 1)] * 25 + [(0, 0)] * 25)
    assert alike == pytest.approx(interval([(1,)] * 25 + [(0,)] * 25))
    assert alike == pytest.approx((0.365, 0.635), abs=1e-3)  # the textbook interval for 25 of 50
    assert interval([(1, 0)] * 50) == pytest.approx((0.464, 0.536), abs=1e-3)


def test_a_perfect_score_is_not_certain():
    assert interval([(1, 1)] * 50) == pytest.approx((0.914, 1), abs=1e-3)
    assert interval([(0, 0)] * 50) == pytest.approx((0, 0.086), abs=1e-3)
    assert interval([(1, 1)])[0] < 0.25
    assert interval([]) == (0, 1)


def test_ratings_recover_the_strengths_behind_the_scores():
    true = [1700, 1500, 1300]
    points = {(a, b): 1e6 / (1 + 10 ** ((true[b] - true[a]) / 400)) for a in range(3) for b in range(3) if a != b}
    assert ratings(3, points) == pytest.approx(true, abs=0.1)


def test_an_unbeaten_entrant_has_a_finite_rating():
    high, low = ratings(2, {(0, 1): 100})
    assert (high - low, high + low) == pytest.approx((921.3, 3000), abs=0.1)  # odds of 100.5 to 0.5


def test_card_statistics_count_each_decks_own_games_and_leave_out_failures():
    pool = st.load_cards()
    diver, rifle = "core:reef-diver", "core:plasma-rifle"
    decks = (st.Deck(cards=[diver, diver, rifle], pool=pool, name="A"), st.Deck(cards=[diver], pool=pool, name="B"))

    def game(number, winner, dealt, drawn, played, failure=None):
        result = st.Result(winner=winner, reason="forfeit" if failure else "reputation", turns=9, reputation=(0, 0))
        return GameRecord(
            **{"number": number, "seed": number, "entrants": (0, 1), "bots": ("a", "a"), "decks": ("A", "B")},
            **{"result": result, "failure": failure, "decisions": (4, 1), "seconds": (2.0, 1.0)},
            dealt=(dealt, ()),
            drawn=(drawn, (diver,)),
            played=(played, ()),
        )

    games = [
        game(1, 0, (diver,), (diver,), (diver, diver)),
        game(2, None, (), (diver,), ()),
        game(3, 1, (), (), ()),
        game(4, 1, (diver,), (diver,), (diver,), Failure(seat=0, kind="error", message="")),
    ]
    report = summarise(plan(1, decks, by_deck=True), games, 4)
    unseen, stats, _ = report.cards
    assert (stats.copies, stats.games, stats.dealt, stats.drawn, stats.played, stats.plays) == (2, 3, 1, 2, 1, 2)
    assert (stats.score_dealt, stats.score_not_dealt, stats.score_drawn, stats.score_played) == (1, 0.25, 0.75, 1)
    assert (unseen.card, unseen.score_drawn, unseen.score_not_dealt) == (rifle, None, 0.5)
    assert stats.score_not_drawn == 0
    a = report.standings[0]
    assert (a.deck, a.wins, a.draws, a.losses, a.forfeits, a.score) == ("A", 1, 1, 2, 1, 0.375)
    assert a.seconds_per_decision == 0.5
