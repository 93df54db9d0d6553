import json
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest
from support import arena_bots
from support.signals import heed_ctrl_c
from typer.testing import CliRunner

from supertrooper.cli import app

BOTS = arena_bots.__file__
COMMAND = [sys.executable, "-m", "supertrooper", "arena"]


def arena(*words):
    return CliRunner().invoke(app, ["arena", "--jobs", "1", *words])


def test_json_is_one_document_even_when_a_bot_prints():
    bots = [f"{BOTS}:chatty", "random"]
    done = subprocess.run([*COMMAND, *bots, "--games", "3", "--jobs", "1", "--json"], capture_output=True, check=True)
    document = json.loads(done.stdout)
    assert [(each["bot"], each["games"]) for each in document["standings"]] == [(bots[0], 3), ("random", 3)]
    assert sum(each["score"] for each in document["standings"]) == pytest.approx(1)
    assert all(each["interval"][0] <= each["score"] <= each["interval"][1] for each in document["standings"])
    assert document["failures"] == []
    assert b"thinking" in done.stderr


def test_a_failure_is_shown_once_with_a_command_that_reproduces_it():
    result = arena(f"{BOTS}:faulty,how=raises", "random", "--games", "3", "--deck", "krite")
    assert result.exit_code == 0
    assert result.stderr.count("return 1 / 0") == 1
    assert "faulty,how=raises raised in 2 games." in result.stdout
    command = result.stderr.partition("To play it again: supertrooper arena")[2]
    again = arena(*shlex.split(command, posix=sys.platform != "win32"))
    assert again.stderr == result.stderr
    assert "1 game, seed" in again.stdout


def test_deck_against_deck_shows_custom_cards_as_text(tmp_path):
    (tmp_path / "mine.toml").write_text(
        'format = 1\nid = "mine"\n[[card]]\nid = "ox"\nname = "[red]Ox[/]"\ntype = "warrior"\n'
        "fight = 9\nshoot = 9\ndefence = 9\nvalue = 2\n"
    )
    (tmp_path / "oxen.txt").write_text("54 mine:ox")
    decks = ["--deck", str(tmp_path / "oxen.txt"), "--deck", "krite", "--deck", "forest"]
    result = arena("random", "--by-deck", *decks, "--cards", str(tmp_path / "mine.toml"), "--games", "1")
    rows = [line.split() for line in result.stdout.splitlines()]
    assert ["[red]Ox[/]", "54", "100%", "100%"] in [row[:4] for row in rows]
    assert ["Score", "against", "#1", "#2", "#3"] in rows
    assert sorted(row[0] for row in rows if row[-1:] == ["ms"]) == ["Forest", "Krite", "oxen"]


@pytest.mark.parametrize("words", [["random"], ["random", "a,b"], ["random", "random", "--deck", "nowhere"]])
def test_bad_input_exits_with_2_and_no_traceback(words):
    result = arena(*words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C can't be sent to one process there")
def test_ctrl_c_prints_what_is_done(tmp_path):
    (tmp_path / "gate").touch()
    bot = f"{BOTS}:Stalling,gate={tmp_path / 'gate'},free=2"
    with subprocess.Popen(
        [*COMMAND, bot, "random", "--jobs", "1", "--timeout", "200", "--replays", tmp_path],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=heed_ctrl_c,
    ) as process:
        try:
            while not (list(tmp_path.glob("stalled-*")) and len(list(tmp_path.glob("*.replay"))) == 2):
                assert process.poll() is None
                time.sleep(0.02)
            workers = psutil.Process(process.pid).children()
        finally:
            process.send_signal(signal.SIGINT)
        out, errors = process.communicate()
    assert (process.returncode, errors) == (1, "Interrupted.\n")
    assert "2 of 100 games" in out
    assert "95% interval" in out
    assert workers
    assert not any(worker.is_running() for worker in workers)
