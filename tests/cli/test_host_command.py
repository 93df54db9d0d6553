"""`supertrooper host` at a real `serve`, and a closed server."""

import json
import ssl
import stat
import sys

import pytest
import trio
import trustme
from support.served import served
from support.wire import until
from typer.testing import CliRunner

import supertrooper as st
from supertrooper.cli import app
from supertrooper.cli.host_line import FILE
from supertrooper.net import ProtocolError


async def host(folder, *words):
    return await trio.to_thread.run_sync(CliRunner().invoke, app, ["host", *words, "--data", str(folder)])


async def test_a_host_runs_a_closed_server_from_another_terminal(tmp_path):
    data, authority, trusting = tmp_path / "data", trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    certificate = authority.issue_cert("127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    certificate.private_key_pem.write_to_path(tmp_path / "key.pem")
    flags = ["--web", "--fixed-rules", "--password", "swordfish", "--tls", tmp_path / "cert.pem", tmp_path / "key.pem"]

    async with served(data, *flags) as server:
        closed = {"port": server.port, "password": "swordfish", "tls": trusting}
        assert "--tls --server-password PASSWORD" in server.output
        assert "swordfish" not in server.output
        assert sys.platform == "win32" or stat.S_IMODE((data / FILE).stat().st_mode) == 0o600
        reserved = json.loads(
            (await host(data, "reserve", "final", "Ada", "Bo", "Cy", "--first", "bo", "--json")).stdout
        )
        assert all(seat["link"].startswith("https://127.0.0.1:") for seat in reserved["seats"])
        assert reserved["seats"][0]["command"].startswith(f"supertrooper join 127.0.0.1:{server.port} --tls ")
        assert "Ada (away), Bo (away), Cy (away)" in (await host(data, "tables")).stdout

        async with st.connect(**closed) as ada, st.connect(**closed) as bo, st.connect(**closed) as cy:
            with pytest.raises(ProtocolError, match="fixed"):
                await ada.open(rules=st.Rules(goal=1))
            seats = [
                await client.join(table="final", token=seat["token"])
                for client, seat in zip((ada, bo, cy), reserved["seats"], strict=True)
            ]
            assert (await until(seats[0], lambda now: now.view)).view.active == 1
            assert (await host(data, "say", "Last", "round")).exit_code == 0
            assert (await host(data, "kick", "cy")).exit_code == 0
            await until(seats[0], lambda now: now.view.players[2].left == "kicked")
            for words in (["kick", "Dot"], ["end", "none"], ["end", "final", "--winner", "Dot"]):
                refused = await host(data, *words)
                assert (refused.exit_code, refused.stderr.count("\n")) == (2, 1)

            ended = await host(data, "end", "final", "--winner", "Bo")

            result = (await until(seats[0], lambda now: now.view.result)).view.result
            assert (result.places, result.reason, ended.stdout[:2]) == ((2, 1, 3), "adjudication", "Bo")
            await server.says("the host says: Last round")
            assert json.loads((await host(data, "tables", "--json")).stdout) == []

        line = json.loads((data / FILE).read_text())
        (data / FILE).write_text(json.dumps(line | {"key": "a guess"}))
        assert (await host(data, "say", "let me in")).exit_code == 1
        (data / FILE).write_text(json.dumps(line))
        assert "let me in" not in server.output

    after_a_kill = await host(data, "tables")
    assert (after_a_kill.exit_code, after_a_kill.stderr[:20]) == (1, "no server is running")


async def test_a_folder_with_no_server_is_one_clear_line(tmp_path):
    result = await host(tmp_path / "nowhere", "tables")

    assert (result.exit_code, result.stderr.count("\n"), list(tmp_path.iterdir())) == (1, 1, [])
    assert "--data" in result.stderr
