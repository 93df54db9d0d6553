"""Release 1.0's own clients at today's server, and today's client at its server, as real processes."""

import io
import json
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
import trio
from support.browser import need

import supertrooper as st
from supertrooper.net import ProtocolError

ROOT = Path(__file__).parents[2]
RELEASE = "9f51ec9"


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """A folder with the release's source."""
    git = [need(shutil.which("git"), "git"), "archive", RELEASE, "src", "clients"]
    archive = subprocess.run(git, cwd=ROOT, capture_output=True)
    need(archive.returncode == 0, "the repository's history")
    folder = tmp_path_factory.mktemp("release")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder


async def run(folder, *command):
    return await trio.run_process(command, cwd=folder, capture_stdout=True, capture_stderr=True, check=False)


async def old_join(release, port, *flags):
    # Run from its own src/, the release's package comes before the installed one.
    return await run(
        release / "src", sys.executable, "-m", "supertrooper", "join", f"127.0.0.1:{port}", "--json", *flags
    )


async def test_the_old_python_client_plays_and_is_refused_a_larger_table(release):
    version = await run(release / "src", sys.executable, "-m", "supertrooper", "--version")
    assert version.stdout.startswith(b"supertrooper 1.0.0")
    async with st.open_server(port=0, seed=1) as server, st.connect(port=server.port) as host:
        played = await old_join(release, server.port, "--bot", "greedy", "--vs", "random", "--deck", "canasta")
        assert json.loads(played.stdout)["reason"] == "reputation", played.stderr
        await host.join("krite", table="big", seats=3)
        refused = await old_join(release, server.port, "--bot", "random", "--table", "big")
    assert refused.returncode != 0
    assert b"seats" in refused.stderr
    assert b"Traceback" not in refused.stderr


async def test_the_old_javascript_client_plays(release):
    node, modules = need(shutil.which("node"), "Node"), ROOT / "clients" / "node_modules" / "@msgpack"
    need(modules.is_dir(), "`npm install` in clients/")
    shutil.copytree(modules, release / "clients" / "node_modules" / "@msgpack")
    async with st.open_server(port=0, seed=1) as server:
        played = await run(release / "clients", node, "js/bot.js", f"127.0.0.1:{server.port}", "--vs", "random")
    assert json.loads(played.stdout)["reason"] == "reputation", played.stderr


async def test_todays_client_plays_at_the_old_server_and_says_what_it_lacks(release, tmp_path):
    serve = [sys.executable, "-m", "supertrooper", "serve", "--port", "0", "--data", tmp_path]
    server = await trio.lowlevel.open_process(serve, cwd=release / "src", stdout=subprocess.PIPE)
    try:
        printed = b""
        while b"\n" not in printed:
            printed += await server.stdout.receive_some() or b"it ended\n"
        async with st.connect(port=int(printed.splitlines()[0].rpartition(b":")[2])) as client:
            assert (await client.play("greedy", "canasta", vs="random")).reason == "reputation"
            with pytest.raises(ProtocolError, match=r"release 1\.0"):
                await client.join("krite", table="big", seats=3)
    finally:
        server.kill()
        with trio.CancelScope(shield=True):
            await server.wait()
