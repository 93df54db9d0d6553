"""The command line as a whole, and `demo` and `play`."""

import json
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from support.signals import heed_ctrl_c
from support.terminal import CARDS
from typer.testing import CliRunner

import supertrooper as st
from supertrooper.cli import app
from supertrooper.cli.failures import ExplainingGroup
from supertrooper.engine import COMPILED

COMMAND = [sys.executable, "-m", "supertrooper"]


def run(*arguments, typed=""):
    return CliRunner().invoke(app, list(map(str, arguments)), input=typed, catch_exceptions=False)


@pytest.fixture
def play(tmp_path, monkeypatch):
    """The arguments for a game against a bot that only ever ends its turn."""
    monkeypatch.chdir(tmp_path)
    Path("cards.toml").write_text(CARDS, encoding="utf-8")
    Path("deck.txt").write_text("4 Cub\n3 tt:ox\n")
    Path("idle.py").write_text("def idle(view, decision):\n    return decision.options[0]\n")
    flags = "--vs idle.py:idle --cards cards.toml --deck deck.txt --vs-deck deck.txt --rule min_deck=0 --name Ada"
    return ["play", *flags.split(), "--seed", "1", "--rule", "first_attack_turn=1", "--rule", "goal=1"]


def test_version_names_the_build():
    assert run("--version").stdout == f"supertrooper {st.__version__} ({'compiled' if COMPILED else 'pure Python'})\n"


def test_help_loads_neither_trio_nor_rich():
    script = "import sys, supertrooper.cli as c\ntry: c.main(['--help'])\nfinally: print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "demo" in printed
    assert not {"trio", "rich", "cattrs"} & set(printed.split())


@pytest.mark.parametrize(
    ("error", "status", "line"),
    [
        (st.InputError("no [b]such\x1b[0m deck"), 2, "no [b]such?[0m deck"),
        (ExceptionGroup("", [ExceptionGroup("", [st.SupertrooperError("it broke")])]), 1, "it broke"),
        (BaseExceptionGroup("", [OSError("noise"), KeyboardInterrupt()]), 1, "Interrupted."),
        (PermissionError(13, "Permission denied", "game.replay"), 1, "game.replay: Permission denied"),
    ],
)
def test_a_failure_is_one_line_and_a_status(error, status, line):
    failing = typer.Typer(cls=ExplainingGroup, callback=lambda: None)

    @failing.command()
    def fail():
        raise error

    result = CliRunner().invoke(failing, ["fail"], catch_exceptions=False)
    assert (result.exit_code, result.stderr) == (status, line + "\n")


def test_a_closed_pipe_ends_it_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        done = subprocess.run([*COMMAND, "cards", "list"], stdout=pipe, stderr=subprocess.PIPE, check=False)
    assert (done.returncode, done.stderr) == (1, b"")


def test_a_console_without_czech_letters_gets_the_nearest(play):
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [*COMMAND, *play, "--lang", "cs"], input=b"\xff\nq\nn\n", env=environment, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Mlade x4" in done.stdout
    assert b"Napis cislo od 1 do" in done.stdout


def test_demo_shows_a_counter_surprise_and_its_seed_gives_the_same_game():
    story = run("demo").stdout
    assert re.search(r"\n( +)(\w+) springs a surprise.*\n\1  (?!\2)\w+ springs a surprise", story)
    result = json.loads(run("demo", "--seed", re.search(r"with seed (\d+)", story)[1], "--json").stdout)
    score = f"{max(result['reputation'])}:{min(result['reputation'])}"
    assert story.endswith(f"{('Ada', 'Bob')[result['winner']]} wins on reputation ({score}, turn {result['turns']}).\n")
    assert result["reason"] == "reputation"


def test_a_whole_game_with_mistakes_is_saved_as_a_replay(play):
    typed = ["99", "²", "", "ox", "? cub", "?", "h", "g", "l", "b", "cub", "4", "b", "4", "", "q"]
    result = run(*play, "--replay", "games/won.replay", typed="\r\n".join(typed))
    assert result.exit_code == 0, result.output
    assert result.stdout.count("Type a number from 1 to") == 3
    for words in (
        "Can't play [red]Ox: it costs 12 credits, and you have 5.",
        "Warrior: Attacks and defends.",
        "Be first to 1 reputation.",
        "There is no step to go back to.",
        "Attack the opponent directly – You gain 1 reputation.",
        "Ada wins on reputation (1:0",
    ):
        assert words in result.stdout
    assert st.load_replay("games/won.replay").result.winner == 0


def test_a_word_that_fits_two_options_says_which(play):
    result = run(*play, "--first", "1", typed="cub\ncub\nq\nn\n")
    told = " ".join(result.stdout.split())
    assert re.search(r"That fits 2 options, so type a number: \d Play Cub [^;]*; \d Attack with Cub", told)


def test_any_word_of_an_option_picks_it(play):
    result = run(*play, "--first", "1", typed="cub\nwith cub\ndirectly\n\nq\n")
    assert "Ada wins on reputation (1:0" in result.stdout


def test_quitting_offers_to_save_and_says_how_to_go_on(play):
    first = run(*play, "--first", "1", typed="m\nq\n\nq\ny\n")
    command = shlex.split(first.stdout.partition("To go on: supertrooper ")[2])
    assert command == ["play", "--resume", "saved-1.replay", "--vs", "idle.py:idle"]
    Path("cards.toml").unlink()
    second = run(*command, typed="save deck.txt\nundo\nq\ny\n")
    assert re.findall(r"── Ada .* (\d) credits", second.stdout) == ["6", "5"]
    assert "deck.txt exists already" in second.stdout
    assert Path("deck.txt").read_text() == "4 Cub\n3 tt:ox\n"
    assert [len(st.load_replay(f"saved-{n}.replay").choices) > 0 for n in (1, 2)] == [True, False]


def test_a_lost_game_is_taken_up_at_an_earlier_turn_from_the_losers_seat(play):
    game = st.Game([st.load_deck("krite")] * 2, seed=1, first=0, rules=st.Rules(max_turns=4))
    while game.decision:
        game.choose(game.decision.options[0])
    st.save_replay(st.Replay.from_game(game, names=["Random", "Bo"]), "lost.replay")
    assert "add --turn with 1 to 4" in run("play", "--resume", "lost.replay").stderr
    again = run("play", "--resume", "lost.replay", "--turn", "2", "--name", "bo", typed="q\ny\n")
    assert "Turn 2 · yours" in again.stdout
    assert again.stdout.endswith("--resume saved-1.replay --name Bo\n")


def test_two_people_at_one_screen_never_see_each_others_hands(play):
    Path("oxen.txt").write_text("7 tt:ox\n")
    Path("cubs.txt").write_text("7 Cub\n")
    flags = "--vs human,name=Bo --name Ada --cards cards.toml --deck cubs.txt --vs-deck oxen.txt --rule min_deck=0"
    result = run("play", *flags.split(), "--first", "1", typed="\ne\n\ne\n\nq\nn\n")
    opening, *screens = result.stdout.split("Give the keyboard to ")
    assert [(each[:2], "Cub" in each, "Ox" in each) for each in (opening, *screens)] == [
        ("", False, False),
        ("Ad", True, False),
        ("Bo", False, True),
        ("Ad", True, False),
    ]


def test_nothing_but_enter_lifts_the_curtain(play):
    result = run("play", "--vs", "human", "--deck", "krite", "--first", "1", typed="h\nundo\nq\n\nq\nn\n")
    assert (result.exit_code, result.stdout.count("Save the game")) == (0, 2)
    assert "credits" not in result.stdout


def test_the_turns_of_several_bots_cost_no_typing(play):
    result = run(*play, *["--vs", "idle.py:idle", "--vs-deck", "deck.txt"] * 2, "--first", "1", typed="e\nq\nn\n")
    assert re.findall(r"Turn (\d) · yours", result.stdout) == ["1", "5"]
    assert "Idle 4" in result.stdout


@pytest.mark.skipif(os.name != "posix", reason="Ctrl-C is sent as a signal")
def test_ctrl_c_loses_no_move_of_a_game_with_a_replay(play):
    command = [*COMMAND, *play, "--first", "1", "--replay", "kept.replay"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes, preexec_fn=heed_ctrl_c) as game:
        print("m", file=game.stdin, flush=True)
        next(line for line in game.stdout if "6 credits" in line)
        game.send_signal(signal.SIGINT)
        assert "To go on: supertrooper play --resume kept.replay" in game.stdout.read()
    assert st.load_replay("kept.replay").game_at().view(0).players[0].credits == 6


def test_a_program_that_fails_forfeits_and_the_others_play_on(play):
    Path("quitter.py").write_text("import sys\nsys.exit('out of ideas')\n")
    quitter = f"program,command={shlex.quote(sys.executable)} quitter.py"

    result = run(*play, "--vs", quitter, "--first", "3", "--replay", "three.replay", typed="m\nconcede\ny\n")

    assert result.exit_code == 0
    assert "Program ended with status 1" in result.stdout
    assert "Program forfeited: the program ended with status 1. Its standard error ends:\nout of ideas" in result.stderr
    assert st.load_replay("three.replay").result.places == (2, 1, 3)


def test_people_at_one_screen_hear_of_a_forfeit_once(play):
    Path("quitter.py").write_text("")
    quitter = f"program,command={shlex.quote(sys.executable)} quitter.py"
    result = run(*play, "--vs", "human", "--vs", quitter, "--first", "4", typed="\nm\n")
    assert result.stdout.count("Program ended with status 0") == 1


def test_the_end_of_the_input_is_one_line(play):
    result = run(*play, typed="m\n")
    assert (result.exit_code, result.stderr) == (1, "The input ended before the game did.\n")


def test_a_refused_connection_is_one_line():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, and not listening
        result = run("join", f"127.0.0.1:{ours.getsockname()[1]}", "--json")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "can't connect to 127.0.0.1:" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("play --vs gredy", "greedy"),
        ("play --deck megastr", "megastar"),
        ("play --vs random --rule goal=lots", "rule goal must be a whole number"),
        ("play --vs random --rule min_deck=99", "at least 99"),
        ("play --vs random --replay deck.txt/game.replay", "can't be saved there"),
        ("play --vs random --vs-deck krite --vs-deck krite", "more than there are opponents"),
        ("play --vs random --first 3", "from 1 to 2"),
        ("play --vs human,age=3", "only a name"),
        ("play --vs human --web", "not for --web"),
        ("play --increment 5", "needs --clock"),
        ("play --turn 3", "needs --resume"),
        ("play --resume deck.txt", "deck.txt"),
        ("play --resume deck.txt --deck krite", "can't go with --resume"),
        ("join 127.0.0.1:0 --seats 11", "from 2 to 10"),
        ("join 127.0.0.1:0 --tournament --table t", "can't go with --tournament"),
        ("join 127.0.0.1:0 --trust deck.txt", "not a certificate"),
        ("demo --deck krite --deck krite --deck krite", "at most twice"),
        ("demo --cards cards.toml --deck deck.txt", "at least 54"),
        ("demo --lang de", "--lang"),
        ("join 127.0.0.1:0", "is not an address"),
        ("join 127.0.0.1:0 --watch --deck krite", "can't go with --watch"),
        ("join 127.0.0.1:0 --password x", "needs --table"),
    ],
)
@pytest.mark.usefixtures("play")
def test_bad_input_exits_with_2(arguments, words):
    result = run(*arguments.split())
    assert result.exit_code == 2
    assert words in result.stderr


def test_the_manual_has_every_command_and_flag():
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    sections = {section.partition("\n")[0]: section for section in manual.split("\n## ")}

    def flags(command):
        return {flag for parameter in command.params for flag in parameter.opts if flag.startswith("--")}

    for name, command in typer.main.get_command(app).commands.items():
        assert flags(command) <= set(re.findall(r"--[a-z-]+", sections[name])), name
        for inner, subcommand in getattr(command, "commands", {}).items():
            row = re.search(rf"^\| `{name} {inner}\b.*", sections[name], re.MULTILINE)
            assert row, f"{name} {inner}"
            assert flags(subcommand) == set(re.findall(r"--[a-z-]+", row[0])), row[0]
