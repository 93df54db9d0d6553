import re
import signal
import socket
import sys

import pytest
import trio
from support.served import COMMAND, served
from support.stored import SET_FILE
from typer.testing import CliRunner

import supertrooper as st
from supertrooper.cli import app
from supertrooper.net import Clock
from supertrooper.storage import Archive
from supertrooper.storage.database import FILE

BOT = "def passive(view, decision):\n    return decision.options[0]\n"


async def dealt(seat):
    while (now := await seat.receive()).view is None:
        pass
    return now


async def test_a_host_offers_decks_bots_rules_and_clocks_and_reads_a_log_without_secrets(tmp_path):
    (tmp_path / "drill.toml").write_bytes(SET_FILE.read_bytes())
    (tmp_path / "recruits.txt").write_text("cards: drill.toml\n54 Drill:cadet\n")
    (tmp_path / "mine.py").write_text(BOT)
    flags = ["--deck", tmp_path / "recruits.txt", "--bot", f"{tmp_path / 'mine.py'}:passive", "--web"]
    flags += ["--rule", "goal=7", "--clock", 900, "--increment", 5, "--decision-time", 300, "--window", 0.01]

    async with served(tmp_path / "data", *flags) as server, st.connect(port=server.port, name="Ada") as client:
        seat = await client.open("recruits", table="friday", password="swordfish", vs="passive")
        now = await dealt(seat)
        await seat.concede()
        await server.says("passive wins")

        assert {"krite", "recruits"} <= set(client.decks)
        assert {"greedy", "passive"} <= set(client.bots)
        assert (now.view.rules.goal, now.table.clock) == (7, Clock(total=900, increment=5, decision=300, window=0.01))
        page = re.search(r"http://127\.0\.0\.1:(\d+)/", server.output)
        async with await trio.open_tcp_stream("127.0.0.1", int(page[1])) as browser:
            await browser.send_all(b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            assert (await browser.receive_some()).startswith(b"HTTP/1.1 200")

    with Archive(tmp_path / "data") as archive:
        seed = archive.recording(1).setup.seed
    assert server.output.startswith(f"listening on 127.0.0.1:{server.port}\n")
    assert re.search(r'^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d  Ada .* sits down at table "friday"$', server.output, re.M)
    assert not any(secret in server.output for secret in ("swordfish", seat.token, str(seed)))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send these signals to one process")
async def test_a_second_server_is_refused_and_a_signal_stops_the_first_cleanly(tmp_path):
    async with (
        served(tmp_path) as server,
        st.connect(port=server.port, reconnect=0) as one,
        st.connect(port=server.port, reconnect=0) as other,
    ):
        token = (await one.join("krite")).token
        before = await dealt(await other.join("forest"))
        second = await trio.run_process(
            [*COMMAND, "serve", "--port", "0", "--data", tmp_path],
            capture_stdout=True,
            capture_stderr=True,
            check=False,
        )
        server.process.send_signal(signal.SIGTERM)

        assert (second.returncode, second.stdout) == (1, b"")
        assert second.stderr.decode().startswith(f"{tmp_path}: another server is using this folder.")
        assert await server.process.wait() == 0
        await server.says("stopped; games that will go on at the next start: 1\n")

    async with served(tmp_path) as server, st.connect(port=server.port, reconnect=0) as client:
        assert (await dealt(await client.rejoin(token))).game == before.game
        server.process.send_signal(signal.SIGINT)

        assert await server.process.wait() == 0
        await server.says("stopped")
        assert "Traceback" not in server.output


def serve(tmp_path, *flags):
    return CliRunner().invoke(app, ["serve", "--port", "0", "--data", str(tmp_path), *flags])


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["--increment", "5"], "needs --clock"),
        (["--name", "Klubovna"], "needs --lan"),
        (["--grace", "0"], "--grace must be"),
        (["--grace", "nan"], "--grace must be"),
        (["--clock", "-1"], "a clock's total must be"),
        (["--window", "11"], "at most 10 seconds"),
        (["--port", "70000"], "--port"),
        (["--rule", "goal=0"], "rule goal must be"),
        (["--cards", "absent.toml"], "absent.toml"),
        (["--deck", "absent.txt"], "absent.txt"),
        (["--password", ""], "password must have"),
        (["--tls", "absent.pem", "absent.key"], "absent.pem: there is no such file"),
        (["--tls", __file__, __file__], "as PEM files"),
        (["--rounds", "3"], "need --tournament"),
        (["--tournament", "swiss"], "needs --entrants"),
        (["--tournament", "swiss", "--entrants", "1"], "entrants"),
        (["--bot", "absent.py:bot"], "absent.py"),
    ],
)
def test_bad_flags_are_refused_before_anything_is_made(tmp_path, flags, said):
    result = serve(tmp_path, *flags)

    assert (result.exit_code, result.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert said in result.stderr


def test_a_port_in_use_is_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = serve(tmp_path, "--port", str(taken.getsockname()[1]))

    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "the port is in use" in result.stderr


def test_a_damaged_journal_is_one_clear_line(tmp_path):
    (tmp_path / FILE).write_bytes(b"rubbish" * 1000)

    result = serve(tmp_path)

    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "the journal is damaged" in result.stderr
    assert (tmp_path / FILE).read_bytes() == b"rubbish" * 1000
