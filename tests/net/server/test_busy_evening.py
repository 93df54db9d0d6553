"""Players, the host and restarts, all at random: a search for the order of events that breaks a server."""

import random
from contextlib import suppress

import pytest
import trio
from support.wire import NAMES, Notebook, serving

import supertrooper as st
from supertrooper.net import Limits

TOKENS = [letter * 22 for letter in "abcdef"]
TABLES = ["t", "u"]


async def listen(raw):
    with suppress(EOFError):
        while True:
            assert (await raw.receive()).get("code") != "internal"


async def act_as_a_player(chance, raw):
    table, token, seats = chance.choice([*TABLES, None]), chance.choice(TOKENS), chance.choice([2, 2, 3])
    messages = [
        *[("join", {"table": table, "token": token, "seats": seats, "clock": {"decision": 9, "window": 1}})] * 4,
        ("open", {"table": table, "seats": seats}),
        ("rejoin", {"token": token}),
        ("watch", {"table": "t"}),
        ("pass_until", {"until": [], "keep": True}),
        *[(type, {}) for type in ("concede", "rematch", "rematch", "leave", "list_tables")],
    ]
    if raw.decision:
        option = chance.randrange(len(raw.decision["options"]))
        messages += [("choose", {"decision": raw.decision["id"], "option": option})] * 12
    type, fields = chance.choice(messages)
    await raw.send(type, **fields)


async def act_as_the_host(chance, server):
    table, seat = chance.choice(TABLES), chance.randrange(2)
    with suppress(st.SupertrooperError):  # Much of this makes no sense at the moment, and is refused.
        match chance.randrange(4):
            case 0:
                await server.open_table(table, NAMES[:2], tokens=chance.choice([TOKENS[:2], TOKENS[2:4], None]))
            case 1:
                await server.kick(chance.choice(NAMES[:4]))
            case 2:
                await server.table(table).end(chance.choice([seat, None]))
            case 3:
                await server.table(table).take_back(seat)


@pytest.mark.parametrize("seed", range(25))
async def test_whatever_happens_every_game_ends_and_every_table_is_freed(seed, autojump_clock, caplog):
    chance, journal = random.Random(seed), Notebook()
    for last_life in (False, False, True):
        async with serving(journal=journal, grace=15, limits=Limits(tables=3)) as site:
            raws = {}
            for _ in range(50):
                name, what = chance.choice(NAMES[:4]), chance.random()
                if name not in raws:
                    raws[name] = await site.raw(name, features=["seats"])
                    site.nursery.start_soon(listen, raws[name])
                if what < 0.12:
                    site.nursery.start_soon(act_as_the_host, chance, site.server)
                elif what < 0.17:
                    raws.pop(name).link.cut()
                else:
                    try:
                        await act_as_a_player(chance, raws[name])
                    except EOFError:
                        del raws[name]
                if pause := chance.choice([0, 0, 0, 0.001, 0.01, 2]):
                    await trio.sleep(pause)
            if last_life:
                for link in site.links:
                    link.cut()
                await trio.sleep(20)
                for table in site.server.tables():
                    assert (table.reserved, table.state) == (True, "waiting")
                    with trio.fail_after(5):
                        await site.server.table(table.name).end()
                await trio.sleep(20)
                assert (site.server.tables(), await journal.kept(), await journal.under_way()) == ([], {}, {})

    assert "bug" not in caplog.text
    assert "can't go on" not in caplog.text
    for number, status in journal.status.items():
        assert (journal.setups[number].game(journal.made[number]).result is not None) or status == "aborted"
