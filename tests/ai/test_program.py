"""Bots that are programs."""

import json
import re
import shlex
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import psutil
import pytest
import trio

import supertrooper as st
from supertrooper.ai import BotError, load_bot
from supertrooper.net import Clock, Limits
from supertrooper.protocol.codec import from_document
from supertrooper.protocol.messages import FROM_SERVER
from supertrooper.protocol.views import apply_changes

SCRIPT = Path(__file__).parents[1] / "support" / "program_bots.py"
DECKS = [st.load_deck("krite"), st.load_deck("forest")]
RULES = st.Rules(max_turns=6)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture
def program(tmp_path):
    """Names a program. Afterwards, neither it nor the process that it started may be left."""
    yield lambda how: f"program,command={shlex.join([sys.executable, '-S', str(SCRIPT), how, str(tmp_path)])}"
    pids = [int(file.stem) for file in tmp_path.glob("*.pid")]
    assert pids
    wait_until(lambda: all(map(is_gone, pids)))


async def test_a_program_reads_its_seats_whole_game_as_a_server_would_send_it(program, tmp_path):
    file = tmp_path / "game.replay"
    await st.play(["random", program("plays") + ",lang=cs"], DECKS, rules=RULES, names=["Ada", "Bó"], replay=file)
    documents = [json.loads(line) for line in (tmp_path / "heard.jsonl").read_bytes().splitlines()]
    assert list(dict.fromkeys(each["type"] for each in documents)) == ["cards", "start", "table", "update"]
    messages = [from_document(each, FROM_SERVER) for each in documents]
    [table] = [each.table for each in messages if hasattr(each, "table")]
    assert ([player.name for player in table.players], table.rules) == (["Ada", "Bó"], RULES)
    replay, view, events = st.load_replay(file), None, []
    for update in (each for each in messages if hasattr(each, "events")):
        view = apply_changes(view, update.view, update.players, DECKS[0].pool)
        events += update.events
        assert len(update.log) == len(update.events)
    assert (view, events) == (replay.game_at().view(1), list(replay.events(1)))


async def test_the_specifications_example_plays_a_game():
    specification = (Path(__file__).parents[2] / "protocol/programs.md").read_text(encoding="utf-8")
    [code] = re.findall(r"```python.*?\n(.*?)```", specification, re.DOTALL)
    bot = f"program,command={shlex.join([sys.executable, '-c', code])}"
    assert (await st.play([bot, "random", bot], [*DECKS, DECKS[0]], rules=RULES)).reason == "turn_limit"


def test_a_program_plays_the_same_games_in_every_arena_run(program):
    run = partial(st.run_arena, [program("plays"), "random"], games=2, seed=1, rules=RULES, timeout=120)
    report = run(jobs=1)
    assert (report.reasons, run(jobs=2)) == ({"turn_limit": 2}, report)


def test_a_failing_program_forfeits_with_its_last_words(program):
    faults = {
        "exits": ("exit", "ended with status 3"),
        "babbles": ("illegal", "wrote 'hello?[2J'"),
        "cheats": ("illegal", "but was to choose from options 0 to"),
        "floods": ("illegal", "but was to choose"),
        "rambles": ("illegal", "a line of more than 64 KB"),
        "hangs": ("timeout", "took more than 2 s"),
    }
    for how, (kind, words) in faults.items():
        timeout = 2 if how == "hangs" else 120
        (game,) = st.run_arena([program(how), "random"], games=1, rules=RULES, timeout=timeout).games
        assert (game.result.winner, game.result.reason, game.failure.kind) == (1, "forfeit", kind)
        assert words in game.failure.message
        assert game.failure.traceback.endswith("my last words")
        assert len(game.failure.traceback) <= 2000


async def test_a_server_hosts_programs_and_logs_their_last_words(program, caplog):
    bots = {how: program(how) for how in ("plays", "exits", "hangs")}
    bots["hangs"] += ",timeout=2"
    async with (
        st.open_server(port=0, rules=RULES, bots=bots, limits=Limits(bot_time=100)) as server,
        st.connect(port=server.port) as client,
    ):
        reasons = [(await client.play(program("plays"), vs=name)).reason for name in bots]
    assert reasons == ["turn_limit", "forfeit", "forfeit"]
    assert caplog.text.count("my last words") == 2


async def test_a_program_that_is_thinking_when_its_game_ends_is_not_waited_for(program, tmp_path):
    async with (
        st.open_server(port=0, clock=Clock(decision=600)) as server,
        st.connect(port=server.port) as ada,
        st.connect(port=server.port) as bob,
        trio.open_nursery() as nursery,
    ):
        seat = await ada.join()
        nursery.start_soon(seat.play, "random")
        nursery.start_soon(bob.play, program("hangs"))
        await trio.to_thread.run_sync(wait_until, (tmp_path / "misbehaving").exists)
        await seat.concede()
        nursery.cancel_scope.relative_deadline = 60
    assert not nursery.cancel_scope.cancelled_caught
    last = json.loads((tmp_path / "heard.jsonl").read_bytes().splitlines()[-1])
    assert 0 < last["time_left"] <= 600


async def test_cancelling_a_game_ends_its_program(program, tmp_path):
    async with trio.open_nursery() as nursery:
        nursery.start_soon(st.play, [program("hangs"), "random"], DECKS)
        await trio.to_thread.run_sync(wait_until, (tmp_path / "misbehaving").exists)
        nursery.cancel_scope.cancel()


@pytest.mark.skipif(sys.platform == "win32", reason="there, nothing outlives a killed parent to clean up")
def test_a_program_does_not_outlive_a_killed_parent(program, tmp_path):
    with subprocess.Popen([sys.executable, "-m", "supertrooper", "demo", "--bot", program("hangs")]) as parent:
        wait_until((tmp_path / "misbehaving").exists)
        parent.kill()


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("program", "must be given its parameter: program,command="),
        ("program,command=", "say which program"),
        ("program,command=no-such-thing bot.js", 'a program named "no-such-thing"'),
        ("program,command=sh 'open", "no closing quotation"),
        ("program,command=sh,timeout=0", "more than 0"),
        ("program,command=sh,lang=de", "en or cs"),
    ],
)
def test_a_badly_named_program_is_refused_before_any_game(name, words):
    with pytest.raises(BotError, match=words):
        load_bot(name)


def test_a_command_may_hold_parameters_of_its_own():
    bot = load_bot(f"program,command={shlex.quote(sys.executable)} --set a=1,b=2,timeout=5")
    assert (bot._command[1:], bot._timeout) == (["--set", "a=1,b=2"], 5)
