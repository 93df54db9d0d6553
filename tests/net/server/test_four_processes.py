import json
import socket

import trio
from support.served import COMMAND, served

import supertrooper as st
from supertrooper.storage import Archive

# It stops once, at its own tenth decision, until the test lets it go on: so the kill falls inside the game.
BOT = """
import pathlib, random, time

def pausing(view, decision):
    while decision.id == 10 and not pathlib.Path(__file__).with_name("go-on").exists():
        pathlib.Path(__file__).with_name("paused").touch()
        time.sleep(0.05)
    return random.choice(decision.options)
"""


async def test_four_processes_finish_a_game_through_a_kill(tmp_path):
    data, printed = tmp_path / "data", []
    (tmp_path / "bot.py").write_text(BOT)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = ["--port", port, "--rule", "max_turns=3", "--clock", 900, "--window", 0.01]

    async def play(name):
        words = ["join", f"127.0.0.1:{port}", "--table", "big", "--seats", "4", "--name", name, "--json"]
        run = await trio.run_process([*COMMAND, *words, "--bot", f"{tmp_path / 'bot.py'}:pausing"], capture_stdout=True)
        printed.append(json.loads(run.stdout))

    async with trio.open_nursery() as players:
        async with served(data, *flags):
            for name in ("Ada", "Bo", "Cy", "Di"):
                players.start_soon(play, name)
            while not await trio.Path(tmp_path / "paused").exists():  # noqa: ASYNC110
                await trio.sleep(0.05)
        (tmp_path / "go-on").touch()
        async with served(data, *flags) as server:
            await server.says("goes on")
            while players.child_tasks:  # noqa: ASYNC110
                await trio.sleep(0.05)

    with Archive(data) as archive:
        [game] = archive.summaries()
        st.Replay(archive.recording(game.number)).verify()
    assert (game.result.reason, game.result.turns, len(game.names)) == ("turn_limit", 6, 4)
    assert [each["reputation"] for each in printed] == [list(game.result.reputation)] * 4
