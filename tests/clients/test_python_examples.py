"""The programs in clients/python run to the end of a game."""

import runpy
import sys
import time

import trio
from support.stored import ROOT
from typer.testing import CliRunner

import supertrooper as st
from supertrooper.cli import app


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


def test_the_embedded_server_tells_its_game(monkeypatch, capsys):
    run("embedded_server.py", monkeypatch)

    lines = capsys.readouterr().out.splitlines()
    assert any("reputation" in line for line in lines[:-1])
    assert "wins" in lines[-1] or "draw" in lines[-1]


def test_the_puzzle_is_solved_in_the_terminal_after_a_false_start(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    run("puzzle.py", monkeypatch)
    command = capsys.readouterr().out.partition("supertrooper ")[2].split()

    typed = ["maul", "", "undo", "mine", "bow", "", "attack", "", "shoot", "q"]
    played = CliRunner().invoke(app, command, input="\n".join(typed), catch_exceptions=False)

    assert "Solver wins on reputation (20:19, turn 3)" in played.stdout


def test_the_pygame_client_plays_takes_back_saves_and_goes_on(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    example = runpy.run_path(str(ROOT / "clients" / "python" / "pygame_client.py"))
    pygame, window = example["pygame"], example["Window"]()

    def until(*labels):
        """Runs frames until one of these buttons is drawn, and passes any window on the way."""
        while window.frame() and not (found := [each for each in window.buttons if each.startswith(labels)]):
            if "Pass" in window.buttons:
                press("Pass")
            time.sleep(0.01)
        return found[0]

    def press(label):
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=window.buttons[label][0].center))
        window.frame()

    def main_view():
        until("End the turn")
        return window.now.view

    try:
        press(until("Play krite"))
        start = main_view()
        press(until("Mine"))
        assert main_view().players[0].credits > start.players[0].credits
        press("Undo")
        assert main_view() == start
        press("End the turn")
        later = main_view()
        press("Save")
        press("Menu")
        press(until("Go on"))
        assert (main_view(), later.turn) == (later, 3)
        pygame.event.post(pygame.event.Event(pygame.QUIT))
        assert not window.frame()
    finally:
        window.stop()
        pygame.quit()
