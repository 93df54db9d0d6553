"""Every kind of bot, in every place where a bot can play."""

import json
from functools import partial

import pytest
import trio
from support import every_bot
from typer.testing import CliRunner

import supertrooper as st
from supertrooper.cli import app
from supertrooper.net import Clock

GOOD = ["function", "asynchronous", "decorated", "Class", "Actor"]
BAD = {"raises": "ZeroDivisionError", "illegal": "is not one of"}
DECKS = [st.load_deck("krite"), st.load_deck("forest")]
RULES = st.Rules(max_turns=4)


def named(kind):
    return f"{every_bot.__file__}:{kind}"


def caught(play, bot):
    try:
        return play(bot).reason
    except (ZeroDivisionError, st.IllegalChoice) as error:
        return repr(error)


def in_play(bots, caplog):
    return [caught(lambda bot: trio.run(partial(st.play, [bot, "random"], DECKS, rules=RULES)), bot) for bot in bots]


def in_a_client(bots, caplog):
    async def play(bot):
        async with (
            st.open_server(port=0, rules=RULES, bots=()) as server,
            st.connect(port=server.port) as first,
            st.connect(port=server.port) as second,
            trio.open_nursery() as nursery,
        ):
            nursery.start_soon((await first.join("forest")).play, every_bot.asynchronous)
            try:
                return (await second.play(bot, "krite")).reason
            except (ZeroDivisionError, st.IllegalChoice) as error:
                return repr(error)

    return [trio.run(play, bot) for bot in bots]


def at_a_local_seat(bots, caplog):
    def play(bot):
        with st.ThreadedSeat.local(bot, DECKS, rules=RULES) as seat:
            while True:
                now = seat.poll(None)
                if now.view and now.view.result and now.view.result.reason != "forfeit":
                    return now.view.result
                if now.decision:
                    seat.choose(0)

    return [caught(play, bot) for bot in bots]


def hosted(bots, caplog):
    async def play():
        async with st.open_server(port=0, rules=RULES, bots=bots) as server, st.connect(port=server.port) as client:
            return {name: (await client.play(every_bot.asynchronous, "krite", vs=name)).reason for name in client.bots}

    reasons = trio.run(play)
    logged = {line.partition(" ")[0]: line for line in caplog.messages}
    return [logged[name] if reason == "forfeit" else reason for name, reason in reasons.items()]


def in_the_arena(bots, caplog):
    games = st.run_arena([named("function"), *bots], games=1, rules=RULES, jobs=1, timeout=120).games
    return [game.failure.message if game.failure else game.result.reason for game in games if 0 in game.entrants]


def in_the_demo(bots, caplog):
    outcomes = []
    for bot in bots:
        done = CliRunner().invoke(app, ["demo", "--bot", bot, "--bot", "greedy", "--json"], catch_exceptions=False)
        assert len(done.stderr.splitlines()) == done.exit_code
        outcomes.append(done.stderr or json.loads(done.stdout)["reason"].replace("reputation", "turn_limit"))
    return outcomes


def in_the_environment(bots, caplog):
    from supertrooper.ai.learning import supertrooper_v0

    def play(bot):
        env = supertrooper_v0.gym_env(opponent=bot, rules=RULES, run_async=trio.run)
        env.reset(seed=1)
        while not (result := env.step(0)[4].get("result")):
            pass
        return result

    return [caught(play, bot) for bot in bots]


@pytest.mark.parametrize(
    "place", [in_play, in_a_client, at_a_local_seat, hosted, in_the_arena, in_the_demo, in_the_environment]
)
def test_every_kind_of_bot_plays_everywhere_and_a_bad_one_is_told_why_not(place, caplog):
    outcomes = dict(zip([*GOOD, *BAD], place([named(kind) for kind in [*GOOD, *BAD]], caplog), strict=True))
    assert [outcomes[kind] for kind in GOOD] == ["turn_limit"] * len(GOOD)
    for kind, words in BAD.items():
        assert words in outcomes[kind]


async def appears(path):
    while not path.exists():  # noqa: ASYNC110 - another process makes it.
        await trio.sleep(0.02)


@pytest.mark.parametrize("is_hosted", [False, True])
async def test_a_thinking_bot_is_cancelled_when_its_game_ends_and_hears_the_result(is_hosted, tmp_path):
    bot = f"{named('Daydreamer')},folder={tmp_path}"
    async with (
        st.open_server(port=0, bots=[bot]) as server,
        st.connect(port=server.port) as person,
        st.connect(port=server.port) as machine,
        trio.open_nursery() as nursery,
    ):
        seat = await (person.open("krite", vs="Daydreamer") if is_hosted else person.join("krite"))
        if not is_hosted:
            nursery.start_soon(machine.play, bot, "forest")
        nursery.start_soon(seat.play, every_bot.asynchronous)
        with trio.fail_after(60):
            await appears(tmp_path / "thinking")
            await seat.concede()
            await appears(tmp_path / "finished")


def test_an_actor_is_told_its_clock_by_a_client_a_host_and_the_arena():
    async def at_a_server():
        async with (
            st.open_server(port=0, rules=RULES, clock=Clock(decision=50), bots=[bot]) as server,
            st.connect(port=server.port) as client,
        ):
            return await client.play(bot, vs="Clockwatcher")

    bot = named("Clockwatcher")
    assert trio.run(at_a_server).reason == "turn_limit"
    assert st.run_arena([bot, "random"], games=1, rules=RULES, timeout=50).reasons == {"turn_limit": 1}


def test_the_demo_says_where_in_its_own_file_a_bot_raised():
    done = CliRunner().invoke(app, ["demo", "--bot", named("raises")])
    line = every_bot.raises.__code__.co_firstlineno + 1
    assert done.stderr.endswith(f"every_bot.py:{line}: ZeroDivisionError: division by zero\n")


def test_the_demo_seats_a_larger_table():
    done = CliRunner().invoke(app, ["demo", "--seats", "3", "--bot", "greedy", "--bot", "random", "--deck", "krite"])
    assert done.exit_code == 0
    assert "Ada (greedy, Krite), Bob (random, " in done.stdout
    assert "Ada wins" in done.stdout
