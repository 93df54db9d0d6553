"""Hold the engine to the plain model and to its symmetries in many games: `python -m plain 20000`, in tests/."""

import argparse
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from plain import symmetries
from plain.lockstep import lockstep
from plain.tables import GAMES_PER_SET


def check(seed):
    """Every game is played against the model, and every other one tries a symmetry as well."""
    try:
        decisions = lockstep(seed)
        if seed % 2:
            symmetries.ALL[seed // 2 % len(symmetries.ALL)](seed)
    except Exception as error:
        print(error if isinstance(error, AssertionError) else f"game {seed}: {traceback.format_exc()}", flush=True)
        return Counter(games=1, faults=1)
    return Counter(games=1, decisions=decisions)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int)
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    parser.add_argument("--jobs", type=int, help="processes; one for each core if left out")
    wanted = parser.parse_args()
    with ProcessPoolExecutor(wanted.jobs) as workers:
        seeds = range(wanted.first, wanted.first + wanted.games)
        total = sum(workers.map(check, seeds, chunksize=GAMES_PER_SET), Counter())
    print(f"{total['games']} games, {total['decisions']} decisions, {total['faults']} faults")
    raise SystemExit(bool(total["faults"]))
