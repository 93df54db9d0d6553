"""The Node client and its bot, against Python: over TCP, and as a program."""

import json
import random
import re
import shutil
from pathlib import Path

import pytest
import trio
from support.browser import certified, need

import supertrooper as st
from supertrooper.ai import load_bot
from supertrooper.tournaments import Tournament

CLIENTS = Path(__file__).parents[2] / "clients"


@pytest.fixture
def node():
    program = need(shutil.which("node"), "Node")
    need((CLIENTS / "node_modules" / "@msgpack").is_dir(), "`npm install` in clients/")

    async def run(*arguments, stdin=b""):
        pipes = {"stdin": stdin, "capture_stdout": True, "capture_stderr": True}
        return await trio.run_process([program, *arguments], cwd=CLIENTS, check=False, **pipes)

    return run


async def against_python(server, start_node):
    """Node's output, and the result as the Python bot was told it."""
    chance = random.Random(1)
    results = []

    async def python():
        async with st.connect("127.0.0.1", server.port, name="Python") as client:
            results.append(
                await client.play(lambda _, decision: chance.choice(decision.options), "krite", table="friday")
            )

    async with trio.open_nursery() as nursery:
        nursery.start_soon(python)
        process = await start_node()
        assert (process.returncode, process.stderr) == (0, b"")
    return process.stdout.decode(), results[0]


async def test_the_clients_own_tests_pass(node):
    files = sorted((CLIENTS / "js" / "test").glob("*.test.js"))
    process = await node("--test", *files)
    assert files
    assert process.returncode == 0, process.stdout.decode()


async def test_the_node_bot_plays_a_python_bot(node):
    async with st.open_server(port=0, bots=[], seed=1) as server:
        arguments = ["js/bot.js", f"127.0.0.1:{server.port}", "--table", "friday", "--deck", "megastar"]
        output, result = await against_python(server, lambda: node(*arguments))
    printed = json.loads(output)
    assert result.reason == printed["reason"] == "reputation"
    assert (printed["winner"], tuple(printed["reputation"])) == (result.winner, result.reputation)


async def test_the_readmes_bot_plays_a_game(node):
    (example,) = re.findall(r"```js\n(.*?)```", (CLIENTS / "js" / "README.md").read_text("utf-8"), re.DOTALL)
    async with st.open_server(port=0, bots=[], seed=1, rules=st.Rules(goal=6)) as server:
        source = example.replace("7254", str(server.port)).encode()
        output, result = await against_python(server, lambda: node("--input-type=module", stdin=source))
    assert re.fullmatch(f"(won|did not win) {result.reason}", output.strip())


async def test_the_node_bot_says_in_one_line_what_the_server_refused(node):
    async with st.open_server(port=0, bots=[]) as server:
        process = await node("js/bot.js", f"127.0.0.1:{server.port}", "--deck", "pirates")
    assert (process.returncode, process.stdout) == (1, b"")
    assert re.fullmatch(r"the server has no deck 'pirates'.*", process.stderr.decode().strip())


async def test_the_node_bot_plays_three_hosted_bots_through_tls_and_a_password(node, tmp_path):
    serving, authority = certified()
    authority.cert_pem.write_to_path(ca := str(tmp_path / "ca.pem"))
    closed = {"tls": serving, "password": "sesame", "rules": st.Rules(goal=4)}
    async with st.open_server(port=0, bots=["random"], seed=1, **closed) as server:
        command = ["js/bot.js", f"127.0.0.1:{server.port}", "--vs", "random", "--seats", "4"]
        untrusting = await node(*command, "--tls", "--server-password", "sesame")
        uninvited = await node(*command, "--ca", ca)
        welcome = await node(*command, "--ca", ca, "--server-password", "sesame")
    assert (untrusting.returncode, uninvited.returncode, welcome.returncode) == (1, 1, 0)
    assert b"certificate" in untrusting.stderr
    assert b"password" in uninvited.stderr
    result = json.loads(welcome.stdout)
    assert (len(result["places"]), result["places"][result["winner"]]) == (4, 1)


async def test_the_node_bot_runs_as_a_program_with_no_arguments(node, monkeypatch):
    monkeypatch.chdir(CLIENTS / "js")
    players = [load_bot("program,command=node bot.js"), lambda _, decision: decision.options[0]]
    result = await st.play(players, [st.load_deck("megastar")] * 2, seed=1)
    assert (result.winner, result.reason) == (0, "reputation")


async def test_three_node_bots_play_out_a_tournament_and_print_its_standings(node):
    tournament, printed = Tournament("round-robin", entrants=3, best_of=3), []

    async def enter(port, name):
        process = await node("js/bot.js", f"127.0.0.1:{port}", "--tournament", "--name", name)
        assert (process.returncode, process.stderr) == (0, b"")
        printed.append([(each["name"], each.get("points", 0)) for each in json.loads(process.stdout)["standings"]])

    settings = {"rules": st.Rules(goal=3), "organizer": tournament}
    async with st.open_server(port=0, bots=[], seed=1, **settings) as server, trio.open_nursery() as nursery:
        nursery.start_soon(tournament.run, server)
        for name in ("Ada", "Bo", "Cyril"):
            nursery.start_soon(enter, server.port, name)
    standings = tournament.info(None).standings
    assert printed == [[(each.name, each.points) for each in standings]] * 3
    assert not any(each.withdrawn for each in standings)
