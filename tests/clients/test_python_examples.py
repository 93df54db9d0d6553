"""The programs in clients/python run to the end of a game."""

import runpy
import sys

import pytest
import trio
from support.stored import ROOT

import supertrooper as st


def run(name, monkeypatch, *arguments):
    path = str(ROOT / "clients" / "python" / name)
    monkeypatch.setattr(sys, "argv", [path, *map(str, arguments)])
    runpy.run_path(path, run_name="__main__")


async def test_the_custom_bot_and_the_asyncio_player_finish_games_at_a_server(monkeypatch, capsys):
    async with st.open_server(port=0, rules=st.Rules(goal=4, max_turns=10)) as server:
        for name in ("custom_bot.py", "asyncio_player.py"):
            await trio.to_thread.run_sync(run, name, monkeypatch, "127.0.0.1", server.port)

            output = capsys.readouterr().out
            assert output.startswith("Result(")
            assert "reason='reputation'" in output or "reason='turn_limit'" in output


@pytest.mark.parametrize("name", ["embedded_server.py", "frame_loop.py"])
def test_a_program_that_needs_no_server_tells_its_game(name, monkeypatch, capsys):
    run(name, monkeypatch)

    lines = capsys.readouterr().out.splitlines()
    assert any("reputation" in line for line in lines[:-1])
    assert "wins" in lines[-1] or "draw" in lines[-1]
