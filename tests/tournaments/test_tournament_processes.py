"""A club night with real processes: terminals' bots, a JavaScript bot and a browser, through kills and a drop-out."""

import json
import os
import shutil
import socket
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from support.browser import Tab, need, open_chromium
from support.served import COMMAND, PATIENCE

import supertrooper as st
from supertrooper.storage import Archive
from supertrooper.tournaments.files import load_ledger

CLIENTS = Path(__file__).parents[2] / "clients"
RULES = ("--rule", "goal=2", "--rule", "max_turns=6", "--rule", "first_attack_turn=2")
SLEEPER = "import time\n\ndef bot(view, decision):\n    time.sleep(3600)\n"


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


class Club:
    """Starts processes, and ends whichever are left."""

    def __init__(self, folder, stack):
        self.data, self._folder, self._stack = folder / "server", folder, stack
        self.port, self.web_port = free_ports(2)
        self.server = None

    def start(self, *command, **options):
        environment = os.environ | {"SUPERTROOPER_DATA": str(self._folder / "players")}
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        process = self._stack.enter_context(
            subprocess.Popen(list(map(str, command)), env=environment, **pipes, **options)
        )
        self._stack.callback(process.kill)
        return process

    def serve(self):
        """Starts the server, having killed the last one in mid-tournament."""
        if self.server is not None:
            self.server.kill()
            self.server.wait()
            assert load_ledger(self.data).state == "playing"
        ports = ("--port", self.port, "--web-port", self.web_port)
        terms = ("--tournament", "swiss", "--entrants", 9, *RULES)
        self.server = self.start(*COMMAND, "serve", "--data", self.data, *ports, *terms)
        assert self.server.stdout.readline().startswith("listening")

    def join(self, name, *flags):
        return self.start(*COMMAND, "join", f"127.0.0.1:{self.port}", "--tournament", "--json", "--name", name, *flags)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, load_ledger(self.data)
            time.sleep(0.05)
        return found

    def is_playing(self, name):
        with Archive(self.data) as archive:
            return any(name in game.names for game in archive.summaries(status="playing"))


@pytest.fixture
def club(tmp_path):
    with ExitStack() as stack:
        yield Club(tmp_path, stack)


def test_nine_entrants_finish_a_swiss_through_two_kills_and_a_drop_out(club, tmp_path):
    node = need(shutil.which("node"), "Node")
    need((CLIENTS / "node_modules" / "@msgpack").is_dir(), "`npm install` in clients/")
    (tmp_path / "sleeper.py").write_text(SLEEPER)

    def make_trouble():
        club.until(lambda: club.is_playing("Sleeper"))  # Their round can't end now.
        club.serve()
        sleeper.kill()
        sleeper.wait()
        stuck = len(load_ledger(club.data).rounds)
        assert club.join("Sleeper", "--withdraw").wait() == 0
        club.until(lambda: len(load_ledger(club.data).rounds) > stuck)
        club.serve()

    with open_chromium() as browser, ThreadPoolExecutor(1) as thread:
        club.serve()
        bots = [club.join(name, "--bot", "greedy") for name in ("Ada", "Ada", "Bo", "Cy", "Di", "Ed")]
        bots.append(
            club.start(node, "js/bot.js", f"127.0.0.1:{club.port}", "--tournament", "--name", "Node", cwd=CLIENTS)
        )
        sleeper = club.join("Sleeper", "--bot", f"{tmp_path / 'sleeper.py'}:bot")
        club.until(lambda: (ledger := load_ledger(club.data)) and len(ledger.entries) == 8)
        tab = Tab(browser)
        tab.page.goto(f"http://127.0.0.1:{club.web_port}/")
        trouble = thread.submit(make_trouble)
        tab.enter_tournament("Browser")
        in_the_page = tab.play_tournament()
        trouble.result()
    printed = [json.loads(bot.communicate(timeout=PATIENCE)[0])["standings"] for bot in bots]
    report = json.loads(club.start(*COMMAND, "standings", "--data", club.data, "--json").communicate()[0])

    rows, matches = report["standings"], [match for matches in report["rounds"] for match in matches]
    table = [(row["place"], row["name"], row["points"]) for row in rows]
    assert (report["state"], len(report["rounds"]), len(rows), tab.errors) == ("over", 4, 9, [])
    assert printed[:-1] == [rows] * 6
    assert in_the_page == table == [(row["place"], row["name"], row.get("points", 0)) for row in printed[-1]]
    assert [row["name"] for row in rows if row["withdrawn"]] == ["Sleeper"]

    with Archive(club.data) as archive:
        replays = [st.Replay(archive.recording(game.number)) for game in archive.summaries()]
    meetings = Counter(frozenset(replay.names) for replay in replays)
    assert meetings == Counter(frozenset(match["players"]) for match in matches if len(match["players"]) == 2)
    assert set(meetings.values()) == {1}
    points = Counter({match["players"][0]: 3 for match in matches if len(match["players"]) == 1})
    for replay in replays:
        replay.verify()
        winner = replay.result.winner
        points.update(replay.names if winner is None else {replay.names[winner]: 3})
    assert {row["name"]: row["points"] for row in rows} == {row["name"]: points[row["name"]] for row in rows}
