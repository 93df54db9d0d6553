"""Who meets whom in the next round."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Final

from supertrooper.tournaments.ledger import Ledger, Pairing
from supertrooper.tournaments.standings import standings

_BYE: Final = -1  # whoever is paired with this has the bye


def usual_length(system: str, entrants: int) -> int:
    """The rounds that it takes to leave one unbeaten in a Swiss, or for everybody to meet in a round robin."""
    return (entrants - 1).bit_length() if system == "swiss" else entrants - 1 + entrants % 2


def next_round(ledger: Ledger) -> tuple[Pairing, ...]:
    """The next round's matches, and then its bye."""
    pairs = _swiss(ledger) if ledger.system == "swiss" else _round_robin(ledger)
    return tuple(Pairing(players=tuple(each for each in pair if each != _BYE)) for pair in pairs)


def _round_robin(ledger: Ledger) -> list[Sequence[int]]:
    """Everybody stands in a circle and meets the one across it. One stays put, and the rest move on each round.

    The plan is fixed from the start, since pairing a round at a time can leave a last round that can't be paired.
    Those who have dropped out stay in it, so that each of the others gets the same walkover.
    """
    fixed, *moving = [_BYE] * (len(ledger.entries) % 2) + list(range(len(ledger.entries)))
    turned = len(ledger.rounds) % len(moving)
    circle, active = [fixed, *moving[turned:], *moving[:turned]], set(ledger.active)
    pairs = [(circle[at], circle[-1 - at]) for at in reversed(range(len(circle) // 2))]
    return [pair for pair in pairs if active.intersection(pair)]


def _swiss(ledger: Ledger) -> list[Sequence[int]]:
    """The cheapest way to pair everybody. Each kind of cost outweighs any amount of those after it.

    They are: a second bye, a second meeting, a bye to somebody higher up, unequal points, and distance in the table.
    """
    import networkx

    rows = {entrant: row for entrant, row in standings(ledger).items() if not row.withdrawn}
    ranks = {entrant: rank for rank, entrant in enumerate(rows)}
    meetings = Counter(frozenset(each.players) for each in ledger.pairings())
    costs: dict[tuple[int, int], tuple[int, ...]] = {}
    for one, other in combinations(rows, 2):
        gap, distance = rows[one].points - rows[other].points, ranks[other] - ranks[one]
        costs[one, other] = (0, meetings[frozenset((one, other))], 0, gap**2, distance)
    if len(rows) % 2:
        costs |= {(each, _BYE): (rows[each].byes, 0, len(rows) - ranks[each], 0, 0) for each in rows}

    # The costs are the digits of one number, in a base so large that no sum of a digit over a round carries.
    base = 1 + len(rows) * max(map(max, costs.values()))
    graph = networkx.Graph()
    for pair, digits in costs.items():
        graph.add_edge(*pair, weight=base ** len(digits) - sum(each * base**at for at, each in enumerate(digits[::-1])))
    ranks[_BYE] = len(ranks)
    pairs = [sorted(pair, key=ranks.__getitem__) for pair in networkx.max_weight_matching(graph, maxcardinality=True)]
    return sorted(pairs, key=lambda pair: (_BYE in pair, ranks[pair[0]]))
