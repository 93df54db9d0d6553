"""The Node client against a Python server and bot, over TCP."""

import json
import random
import re
import shutil
from pathlib import Path

import pytest
import trio
from support.browser import need

import supertrooper as st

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
