"""How much faster the arena is with two jobs than with one. The target is 1.8 times.

    python benchmarks/arena.py [--games N] [--rounds N]

The two are timed in turns, whole, start-up included. A busy loop is timed in the same way, to show what a second
core is worth on this machine at this moment.
"""

import argparse
import subprocess
import sys
from statistics import median
from time import perf_counter

from supertrooper.arena import run_arena

TARGET = 1.8


def time_arena(jobs, games):
    began = perf_counter()
    report = run_arena(["random", "random"], games=games, seed=1, jobs=jobs)
    return perf_counter() - began, report


def time_busy_loop(jobs):
    began = perf_counter()
    loop = f"for _ in range({60_000_000 // jobs}): pass"
    for process in [subprocess.Popen([sys.executable, "-S", "-c", loop]) for _ in range(jobs)]:
        process.wait()
    return perf_counter() - began


def measure(games=1000, rounds=3):
    """The median speed-ups of the arena and of the busy loop."""
    arena, ceiling = [], []
    for _ in range(rounds):
        (one, report), (two, same) = time_arena(1, games), time_arena(2, games)
        if report != same:
            raise SystemExit("One job and two gave different results.")
        arena.append(one / two)
        ceiling.append(time_busy_loop(1) / time_busy_loop(2))
        print(f"one job {games / one:.0f} games/s, two jobs {games / two:.0f} games/s: {one / two:.2f}x", flush=True)
    return median(arena), median(ceiling)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=3)
    speed_up, ceiling = measure(**vars(parser.parse_args()))
    print(f"arena, two jobs against one: {speed_up:.2f}x (target {TARGET}x; a busy loop gets {ceiling:.2f}x)")
