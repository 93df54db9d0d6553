import json
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial

import psutil
import pytest
from support import arena_bots

import supertrooper as st
from supertrooper.arena import ArenaError, run_arena
from supertrooper.arena.cluster import scheduling as cluster
from supertrooper.arena.cluster.shipping import pack

OX = """format = 1
id = "mine"
[[card]]
id = "ox"
name = "Ox"
type = "warrior"
fight = 3
shoot = 3
defence = 3
value = 2
"""

BOT = """from pathlib import Path
from neighbour import Stalling
assert Path("data/weights.txt").read_text() == "heavy"
"""


def wait_until(condition):
    while not (found := condition()):
        time.sleep(0.02)
    return found


def kill(process):
    """Ends a process, and the worker that it may be the nanny of."""
    if process.poll() is None:
        for each in [parent := psutil.Process(process.pid), *parent.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                each.kill()


@pytest.fixture
def dask(tmp_path, request):
    """A real scheduler and, for each list of flags, a worker, on loopback: the address, and the workers' processes."""
    folder = tmp_path / "cluster"
    folder.mkdir()
    with ExitStack() as stack:

        def start(module, *words):
            command = [sys.executable, "-m", f"distributed.cli.{module}", *words, "--host", "127.0.0.1"]
            command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", "scheduler.json"]
            process = stack.enter_context(subprocess.Popen(command, cwd=folder))
            stack.callback(kill, process)
            return process

        start("dask_scheduler", "--port", "0")
        workers = [start("dask_worker", *flags, "--nthreads", "1", "--local-directory", ".") for flags in request.param]
        file = folder / "scheduler.json"
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("\n}"))
        yield json.loads(file.read_text())["address"], workers


@pytest.mark.parametrize("dask", [[[]]], indirect=True)
def test_a_worker_with_its_usual_nanny_plays_the_same_games_as_this_machine(dask):
    run = partial(run_arena, [f"{arena_bots.__file__}:moody", "random"], games=4, seed=1, timeout=200)
    assert run(scheduler=dask[0]) == run(jobs=1)


@pytest.mark.parametrize("dask", [[["--no-nanny"]] * 2], indirect=True)  # so that a killed worker stays dead
def test_a_cluster_gives_the_same_results_when_a_worker_is_killed_and_gives_up_when_all_are(
    dask, tmp_path, monkeypatch
):
    address, workers = dask
    home, gate = tmp_path / "home", tmp_path / "gate"
    (home / "data").mkdir(parents=True)
    (home / "data/weights.txt").write_text("heavy")
    (home / "bot.py").write_text(BOT)
    shutil.copy(arena_bots.__file__, home / "neighbour.py")
    monkeypatch.chdir(home)
    pool = st.load_cards(st.cards.parse_set(OX))
    decks = [st.Deck(cards=["mine:ox"] * 54, pool=pool, name="oxen"), "krite"]
    bots = [f"bot.py:Stalling,gate={gate},free=16", "random", "neighbour:faulty,how=raises"]
    run = partial(run_arena, bots, games=6, seed=1, decks=decks, rules=st.Rules(max_turns=6), timeout=200)
    expected = run(jobs=1)

    def pack_and_move_away(*arguments):
        parcel = pack(*arguments)
        monkeypatch.chdir(tmp_path)
        home.rename(tmp_path / "away")  # from here on, the workers have only what was sent
        return parcel

    def stalled():
        return {int(file.name.split("-")[2]) for file in tmp_path.glob("stalled-*")}

    with ThreadPoolExecutor() as threads, ExitStack() as cleanup:
        cleanup.callback(gate.unlink, missing_ok=True)
        gate.touch()
        with monkeypatch.context() as patch:
            patch.setattr("supertrooper.arena.running.pack", pack_and_move_away)
            running = threads.submit(run, scheduler=address, send=["data"])
            busy = wait_until(lambda: running.result() if running.done() else stalled())
        victim = next(worker for worker in workers if worker.pid in busy)
        victim.kill()
        victim.wait()
        gate.unlink()
        assert running.result() == expected
        assert len(expected.failures) == 6

    def kill_the_last(game):
        monkeypatch.setattr(cluster, "PATIENCE", 0.5)
        for worker in workers:
            worker.kill()

    with pytest.raises(ArenaError, match="has had no workers") as stopped:
        run_arena(["random", "random"], games=1000, scheduler=address, on_game=kill_the_last)
    assert 0 < len(stopped.value.report.games) < 1000


def test_without_dask_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(st.SupertrooperError, match=r'pip install "\.\[dask\]"'):
        run_arena(["random", "random"], scheduler="tcp://127.0.0.1:8786")


@pytest.mark.parametrize("address", ["", "127.0.0.1", "127.0.0.1:99999", "smoke://127.0.0.1:8786"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(st.InputError, match="is not a scheduler's address"):
        run_arena(["random", "random"], scheduler=address)
