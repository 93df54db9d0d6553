"""Playing, connecting and hosting under asyncio."""

import asyncio
import re
import runpy
from contextlib import asynccontextmanager, suppress
from contextvars import ContextVar
from functools import wraps
from pathlib import Path

import aiohttp
import pytest
import trio
from aiohttp import web

import supertrooper as st
from supertrooper import aio
from supertrooper.aio.twins import twin_of_function
from supertrooper.net import Client, ProtocolError
from supertrooper.tournaments import Tournament, play_matches

DECKS = [st.load_deck("krite"), st.load_deck("forest")]
RULES = st.Rules(max_turns=4)


def under_asyncio(test):
    @wraps(test)
    def run(**fixtures):
        async def watched():
            strays = []
            asyncio.get_running_loop().set_exception_handler(lambda loop, context: strays.append(context))
            async with asyncio.timeout(120):
                await test(**fixtures)
            assert (strays, len(asyncio.all_tasks())) == ([], 1)

        asyncio.run(watched())
        trio.run(trio.lowlevel.checkpoint)  # The thread is free for trio again.

    return run


async def dozing(view, decision):
    await asyncio.sleep(0)
    return decision.options[-1]


class Stuck(st.Actor):
    """Thinks for ever, and needs the loop to clean up."""

    def __init__(self):
        self.thinking, self.cleaned_up, self.result = asyncio.Event(), False, None

    async def decide(self, view, decision):
        self.thinking.set()
        try:
            await asyncio.Future()
        finally:
            await asyncio.sleep(0)
            self.cleaned_up = True

    async def finish(self, result):
        self.result = result


def test_games_side_by_side_end_as_they_do_under_trio():
    async def both():
        return await asyncio.gather(*(aio.play([dozing, "random"], DECKS, seed=seed) for seed in (1, 2)))

    def last(view, decision):
        return decision.options[-1]

    assert asyncio.run(both()) == [trio.run(lambda s=seed: st.play([last, "random"], DECKS, seed=s)) for seed in (1, 2)]


@under_asyncio
async def test_a_bot_sees_its_callers_context_and_its_error_comes_out_bare():
    request = ContextVar("request")
    request.set("this one")

    async def broken(view, decision):
        raise LookupError(request.get())

    with pytest.raises(LookupError, match="this one"):
        await aio.play([broken, broken], DECKS)


@under_asyncio
async def test_cancelling_a_game_cancels_its_bot_and_saves_the_replay(tmp_path):
    game = asyncio.create_task(aio.play([stuck := Stuck(), dozing], DECKS, replay=tmp_path / "cut.replay"))
    await stuck.thinking.wait()
    game.cancel()
    with pytest.raises(asyncio.CancelledError):
        await game
    assert stuck.cleaned_up
    assert st.load_replay(tmp_path / "cut.replay").result is None


@under_asyncio
async def test_a_bot_whose_wait_is_cancelled_cancels_its_game():
    async def abandoned(view, decision):
        asyncio.current_task().cancel()
        await asyncio.Future()

    game = asyncio.create_task(aio.play([abandoned, Stuck], DECKS, first=0))
    await asyncio.wait([game])
    assert game.cancelled()


@under_asyncio
async def test_the_end_of_a_game_cancels_a_thinking_bot():
    async with aio.open_server(port=0) as server, aio.connect(port=server.port) as ada:
        async with aio.connect(port=server.port) as bob, asyncio.TaskGroup() as tasks:
            assert isinstance(bob, Client)
            seat = await ada.join(table="t")
            tasks.create_task(seat.play(dozing))
            tasks.create_task(bob.play(stuck := Stuck(), table="t"))
            await stuck.thinking.wait()
            await seat.concede()
        assert (stuck.cleaned_up, stuck.result.winner) == (True, 1)
        with pytest.raises(ProtocolError, match="token"):
            await seat.leave(), await ada.rejoin("x" * 22)


@under_asyncio
async def test_a_receive_that_is_cancelled_at_any_moment_loses_no_event():
    async with aio.open_server(port=0, rules=RULES, bots=()) as server, asyncio.TaskGroup() as tasks:
        port = server.port
        async with aio.connect(port=port) as ada, aio.connect(port=port) as bob:
            seat = await ada.join(table="t")
            playing = tasks.create_task(bob.play(dozing, table="t"))
            events, tries = [], 0
            while not events or events[-1].kind != "end":
                receiving = asyncio.create_task(seat.receive())
                for _ in range((tries := tries + 1) % 9):
                    await asyncio.sleep(0)
                receiving.cancel()
                with suppress(asyncio.CancelledError):
                    now = await receiving
                    events += now.events
                    if now.decision:
                        await seat.choose(0)
            await playing
    assert [event.number for event in events] == list(range(len(events)))


@under_asyncio
async def test_a_failure_beneath_a_block_interrupts_it_with_that_error():
    @asynccontextmanager
    async def failing():
        with trio.move_on_after(0.01):
            yield
        raise OSError("the disk is gone")

    with pytest.raises(OSError, match="the disk is gone"):
        async with twin_of_function(failing)():
            await asyncio.Future()
    assert asyncio.current_task().cancelling() == 0


@under_asyncio
async def test_an_error_in_opening_comes_out_as_it_is():
    async with aio.open_server(port=0) as server:
        with pytest.raises(st.SupertrooperError, match="in use"):
            async with aio.open_server(port=server.port):
                pass


@under_asyncio
async def test_a_trio_function_says_what_to_use_instead():
    async def entering(manager):
        async with manager:
            pass

    async with aio.open_server(port=None):  # even while trio is running in this thread
        with pytest.raises(st.SupertrooperError, match=r"supertrooper\.aio\.play"):
            await st.play(["random", "random"], DECKS)
        with pytest.raises(st.SupertrooperError, match=r"supertrooper\.aio\.connect"):
            await entering(st.connect(port=1))
        with pytest.raises(st.SupertrooperError, match=r"supertrooper\.aio\.open_server"):
            await entering(st.open_server(port=0))


@under_asyncio
async def test_an_aiohttp_application_hosts_games_whose_bots_ask_it_for_moves(tmp_path):
    key = web.AppKey("server")
    asked = []

    async def hosting(app):
        async with aio.open_server(port=0, rules=RULES, data=tmp_path) as app[key], aio.open_web(app[key], port=0):
            yield

    async def advise(request):
        asked.append(await request.json())
        return web.json_response(0)

    async def adviser(view, decision):
        async with http.post("/advise", json=len(decision.options)) as reply:
            return decision.options[await reply.json()]

    async def sit(port, **entry):
        async with aio.connect(port=port) as client:
            return await client.play(adviser, **entry)

    async def final(request):
        server = request.app[key]
        async with server.news() as news:
            table = await server.open_table("final", players=["Ada", "Bo"])
            await asyncio.gather(*(sit(server.port, table="final", token=token) for token in table.tokens))
            async for item in news:
                if item.kind == "finished":
                    return web.json_response([item.result.reason, (await table.wait()).turns])

    async def practice(request):
        return web.json_response((await sit(request.app[key].port, vs="random")).reason)

    app = web.Application()
    app.cleanup_ctx.append(hosting)
    app.add_routes([web.post("/advise", advise), web.post("/final", final), web.post("/practice", practice)])
    runner = web.AppRunner(app)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        async with aiohttp.ClientSession(f"http://127.0.0.1:{runner.addresses[0][1]}") as http:
            replies = await asyncio.gather(http.post("/final"), http.post("/practice"))
            assert [await each.json() for each in replies] == [["turn_limit", 4], "turn_limit"]
    finally:
        await runner.cleanup()
    assert len(asked) > 10


@under_asyncio
async def test_the_example_agent_beats_an_idler_knowing_only_its_prompts():
    agent = runpy.run_path(str(Path(__file__).parents[2] / "clients/python/asyncio_agent.py"))["Agent"]
    prompts = []

    async def reader(prompt):
        await asyncio.sleep(0)
        prompts.append(prompt)
        if len(prompts) == 1:
            return "Let me think."
        menu = re.findall(r"^(\d+)\. (.*)", prompt, re.MULTILINE)
        liked = [number for word in ("Attack", "Play") for number, text in menu if text.startswith(word)]
        return f"Of these {len(menu)}, I pick {[*liked, 1][0]}."

    result = await aio.play([agent(reader), lambda view, decision: decision.options[0]], DECKS, seed=1)
    assert (result.winner, result.reason) == (0, "reputation")
    assert prompts[1].startswith(prompts[0])
    assert "That was no number" in prompts[1]


@under_asyncio
async def test_a_tournament_is_held_and_entered():
    async def enter(name):
        async with aio.connect(port=server.port, name=name) as client:
            return await play_matches(client, lambda seat: seat.play("random"), "krite")

    tournament = Tournament("round-robin", entrants=2)
    async with aio.open_server(port=0, rules=RULES, organizer=tournament) as server:
        final, ada, bo = await asyncio.gather(tournament.run(server), enter("Ada"), enter("Bo"))
    assert (final.state, {row.name for row in final.standings}) == ("over", {"Ada", "Bo"})
    assert ada.standings == bo.standings == final.standings
