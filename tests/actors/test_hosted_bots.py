"""A hosted bot loses only by its own fault."""

import errno
import os
import signal
import subprocess
import sys

import psutil
import pytest
import trio
from support import arena_bots
from support.served import served
from support.wire import passive, until

import supertrooper as st
from supertrooper.net import Clock, Limits

RULES = st.Rules(max_turns=4)
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it sends signals")


async def comes_true(condition):
    with trio.fail_after(60):
        while not (found := condition()):  # noqa: ASYNC110 - other processes bring it about.
            await trio.sleep(0.02)
    return found


async def stalled_worker(folder):
    """The process of the next bot to stall."""
    file = await comes_true(lambda: next(folder.glob("stalled-*"), None))
    file.unlink()
    return psutil.Process(int(file.name.rpartition("-")[2]))


@pytest.fixture
def stalling(tmp_path):
    (tmp_path / "gate").touch()
    return f"{arena_bots.__file__}:Stalling,gate={tmp_path / 'gate'}"


@pytest.mark.parametrize("lack", ["open files", "its file"])
async def test_a_bot_that_cannot_be_started_plays_once_it_can_with_its_clock_unspent(
    lack, tmp_path, monkeypatch, caplog
):
    def out_of_files(*arguments, **keywords):
        raise OSError(errno.EMFILE, "Too many open files")

    file = tmp_path / "mine.py"
    file.write_text("bot = lambda view, decision: decision.options[0]")
    async with (
        st.open_server(port=0, rules=RULES, clock=Clock(total=600), bots=[f"{file}:bot"]) as server,
        st.connect(port=server.port) as client,
    ):
        with monkeypatch.context() as patch:
            if lack == "open files":
                patch.setattr(subprocess, "Popen", out_of_files)
            file.rename(tmp_path / "away")
            seat = await client.open(vs="bot")
            while (now := await until(seat, lambda now: now.view)).view.deciding != 1:
                await seat.choose(0)
            await comes_true(lambda: "tried again in 2 s" in caplog.text)
            async with st.connect(port=server.port) as watcher:
                now = await until(await watcher.watch(seat.table), lambda now: now.view)
            assert now.clocks[1] == 600
            (tmp_path / "away").rename(file)
        assert (await seat.play(passive)).reason == "turn_limit"


@posix_only
async def test_a_bot_whose_process_is_told_to_end_is_started_again(stalling, tmp_path):
    async with (
        st.open_server(port=0, rules=RULES, bots=[stalling]) as server,
        st.connect(port=server.port) as client,
        trio.open_nursery() as nursery,
    ):

        async def terminate():
            (await stalled_worker(tmp_path)).terminate()
            await stalled_worker(tmp_path)
            (tmp_path / "gate").unlink()

        nursery.start_soon(terminate)
        assert (await client.play(passive, vs="Stalling")).reason == "turn_limit"


@posix_only
async def test_a_shutdown_that_signals_every_process_stores_no_forfeit(stalling, tmp_path):
    flags = ("--bot", stalling, "--rule", "max_turns=4")
    async with served(tmp_path / "data", *flags) as server, st.connect(port=server.port, reconnect=0) as client:
        seat = await client.open(vs="Stalling")
        async with trio.open_nursery() as nursery:
            nursery.start_soon(seat.play, passive)
            worker = await stalled_worker(tmp_path)
            nursery.cancel_scope.cancel()
        worker.terminate()
        await server.says("its process died")
        server.process.terminate()
        await server.process.wait()
    (tmp_path / "gate").unlink()
    async with served(tmp_path / "data", *flags) as server, st.connect(port=server.port) as client:
        assert (await (await client.rejoin(seat.token)).play(passive)).reason == "turn_limit"


@posix_only
async def test_a_thinking_bot_does_not_outlive_a_killed_server(stalling, tmp_path):
    async with served(tmp_path / "data", "--bot", stalling) as server, st.connect(port=server.port) as client:
        async with trio.open_nursery() as nursery:
            nursery.start_soon((await client.open(vs="Stalling")).play, passive)
            worker = await stalled_worker(tmp_path)
            nursery.cancel_scope.cancel()
        os.kill(server.process.pid, signal.SIGKILL)
        await comes_true(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)


async def test_time_in_which_the_server_did_not_run_is_not_the_bots(stalling, tmp_path, mock_clock):
    mock_clock.rate = 1
    async with (
        st.open_server(port=0, rules=RULES, bots=[stalling], limits=Limits(bot_time=100)) as server,
        st.connect(port=server.port) as client,
        trio.open_nursery() as nursery,
    ):

        async def close_the_lid():
            await stalled_worker(tmp_path)
            mock_clock.jump(3600)
            await trio.sleep(0.5)
            (tmp_path / "gate").unlink()

        nursery.start_soon(close_the_lid)
        assert (await client.play(passive, vs="Stalling")).reason == "turn_limit"
