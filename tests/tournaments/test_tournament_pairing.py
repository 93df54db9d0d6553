"""The pairing rules, held over simulated tournaments against a plain search that shares nothing with the matching."""

import random
from collections import Counter
from itertools import combinations

import pytest
from attrs import evolve

from supertrooper.tournaments.ledger import Entry, Ledger, Pairing, PlayedGame
from supertrooper.tournaments.pairing import next_round, usual_length
from supertrooper.tournaments.standings import standings


def field_of(size, system="swiss", best_of=1):
    entries = tuple(Entry(name=f"P{number}", token=str(number), deck={}) for number in range(size))
    length = usual_length(system, size)
    return Ledger(format=1, system=system, size=size, length=length, best_of=best_of, secret="", entries=entries)


def played(ledger, pairings, chance):
    """The ledger after a round with results at random, draws among them."""
    games = [(PlayedGame(number=None, winner=chance.choice([0, 0, 1, 1, None])),) for _ in pairings]
    done = [evolve(each, games=game * (len(each.players) - 1)) for each, game in zip(pairings, games, strict=True)]
    return evolve(ledger, rounds=(*ledger.rounds, tuple(done)))


def can_be_paired(players, met):
    """Whether these can all get an opponent whom they haven't met."""
    if not players:
        return True
    first, *rest = players
    fresh = (other for other in rest if frozenset((first, other)) not in met)
    return any(can_be_paired([each for each in rest if each != other], met) for other in fresh)


def check_swiss_round(ledger, pairings):
    """Gives whether somebody had to meet again, and whether the bye had to pass over the lowest placed."""
    order = [entrant for entrant, row in standings(ledger).items() if not row.withdrawn]
    met = {frozenset(each.players) for each in ledger.pairings()}
    byes = Counter(each.players[0] for each in ledger.pairings() if len(each.players) == 1)
    resting = [each.players[0] for each in pairings if len(each.players) == 1]
    again = any(frozenset(each.players) in met for each in pairings if len(each.players) == 2)

    assert sorted(player for each in pairings for player in each.players) == sorted(order)
    assert len(resting) == len(order) % 2
    if not resting:
        assert again != can_be_paired(order, met)
        return again, False
    due = [each for each in reversed(order) if byes[each] == min(byes[other] for other in order)]
    lowest = next((each for each in due if can_be_paired([other for other in order if other != each], met)), None)
    assert resting[0] in due
    assert again == (lowest is None)
    assert again or resting[0] == lowest
    return again, not again and lowest != due[0]


def run_swiss(size, rounds, seed):
    chance, ledger, notes = random.Random(seed), field_of(size), []
    while len(ledger.rounds) < rounds and len(ledger.active) >= 2:
        pairings = next_round(ledger)
        notes.append(check_swiss_round(ledger, pairings))
        ledger = played(ledger, pairings, chance)
        if chance.random() < 0.3:
            ledger = ledger.without(chance.choice(ledger.active))
    return notes


def test_small_swiss_fields_keep_the_rules_even_when_they_run_out_of_opponents():
    notes = [note for size in range(2, 12) for seed in range(12) for note in run_swiss(size, size + 2, seed)]

    assert any(again for again, _ in notes)
    assert any(passed_over for _, passed_over in notes)


@pytest.mark.parametrize("size", [*range(12, 34), 64, 65, 128])
def test_a_swiss_of_the_usual_length_keeps_the_rules_and_repeats_no_meeting(size):
    assert not any(again for again, _ in run_swiss(size, usual_length("swiss", size), seed=size))


@pytest.mark.parametrize("size", [4, 8, 16, 32])
def test_winners_meet_winners_so_that_one_is_left_unbeaten(size):
    ledger, won = field_of(size), (PlayedGame(number=None, winner=1),)
    for _ in range(ledger.length):
        ledger = evolve(ledger, rounds=(*ledger.rounds, tuple(evolve(each, games=won) for each in next_round(ledger))))

    assert [row.losses for row in standings(ledger).values()].count(0) == 1


def test_in_a_round_robin_everybody_meets_everybody_once():
    for size in range(2, 129):
        ledger = field_of(size, "round-robin")
        for _ in range(ledger.length):
            ledger = evolve(ledger, rounds=(*ledger.rounds, next_round(ledger)))
            assert sorted(player for each in ledger.rounds[-1] for player in each.players) == list(range(size))

        byes = [(player,) for player in range(size)] if size % 2 else []
        expected = sorted([*combinations(range(size), 2), *byes])
        assert sorted(tuple(sorted(each.players)) for each in ledger.pairings()) == expected


def test_a_round_robin_still_pairs_a_drop_out_but_not_two_with_each_other():
    ledger = played(start := field_of(4, "round-robin"), next_round(start), random.Random(1)).without(0, 1)
    for _ in range(2):
        ledger = played(ledger, next_round(ledger), random.Random(1))

    assert {frozenset(each.players) for each in ledger.pairings()} == set(map(frozenset, combinations(range(4), 2))) - {
        frozenset((0, 1))
    }


def match(one, other, *winners, forfeited=()):
    games = tuple(PlayedGame(number=None, winner=winner) for winner in winners)
    return Pairing(players=(one, other), games=games, forfeited=forfeited)


@pytest.mark.parametrize(
    ("winners", "best_of", "over"),
    [
        ((0,), 3, False),
        ((0, 0), 3, True),
        ((0, None), 3, False),
        ((0, None, None), 3, True),
        ((0, 0, None), 5, False),
        ((0, 0, None, None), 5, True),
        ((0,), 2, False),
        ((0, 1), 2, True),
    ],
)
def test_a_match_ends_when_no_more_games_could_change_who_wins(winners, best_of, over):
    assert match(0, 1, *winners).is_over(best_of) == over


def test_standings_worked_out_on_paper():
    rounds = (
        (match(0, 1, 0, 0), match(2, 3, 0, 1, 0), Pairing(players=(4,))),
        (match(0, 2, 0, 1, None), match(4, 1, 0, 1, forfeited=(0,)), Pairing(players=(3,))),
    )
    table = standings(evolve(field_of(5, best_of=3), rounds=rounds))

    assert [(row.place, row.name, row.points, row.tiebreaks) for row in table.values()] == [
        (1, "P0", 4, (0.583, 0.7, 0.492)),  # met P1 (3 of 6 points, 2 of 5 games) and P2 (4 of 6, 3.5 of 6)
        (2, "P2", 4, (0.583, 0.583, 0.517)),
        (3, "P3", 3, (0.667, 0.333, 0.583)),
        (4, "P1", 3, (0.583, 0.4, 0.517)),
        (5, "P4", 3, (0.5, 0.333, 0.4)),
    ]


def test_those_who_tie_on_everything_share_a_place():
    ledger = evolve(field_of(4), rounds=((match(0, 1, 0), match(2, 3, 1)),))

    assert [(row.place, row.name) for row in standings(ledger).values()] == [(1, "P0"), (1, "P3"), (3, "P1"), (3, "P2")]
