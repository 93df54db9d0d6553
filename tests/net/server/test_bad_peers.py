"""Whatever a peer does costs only its own connection."""

import gc
import socket

import msgpack
import trio
import trio.testing
from hypothesis import given, settings
from hypothesis import strategies as some
from support.documents import near_messages
from support.wire import Raw, Recorder, passive, serving

import supertrooper as st
from supertrooper.actors.table.table import Table
from supertrooper.actors.table.umpire import Umpire
from supertrooper.net import Limits
from supertrooper.net.server.connection import Connection
from supertrooper.net.server.room import Room
from supertrooper.net.transport.link import SocketLink
from supertrooper.net.transport.outbox import Outbox
from supertrooper.protocol import messages as m
from supertrooper.protocol.codec import from_document
from supertrooper.protocol.errors import FATAL, REFUSALS
from supertrooper.protocol.framing import frame


def framed(type, **fields):
    return frame(msgpack.packb({"type": type, **fields}))


HELLO = framed("hello", version=1, name="Mallory")
BAD_PEERS = [
    ("frame_too_large", b"GET / HTTP/1.1\r\n\r\n"),
    ("frame_too_large", HELLO + b"\x00\x10\x00\x00" + b"x" * 20_000),
    ("bad_frame", frame(b"\xc1 garbage")),
    ("bad_frame", HELLO + frame(b"")),
    ("bad_frame", HELLO + frame(b"\x91" * 5000)),
    ("bad_message", framed("hello", version="1", name="Mallory")),
    ("bad_message", HELLO + framed("join", table=["t"])),
    ("bad_version", framed("hello", version=0, name="Mallory")),
    ("hello_first", framed("choose", decision=1, option=0)),
    ("rate_limit", HELLO + framed("ping") * 3000),
    ("rate_limit", HELLO + framed("watch", table="t", password="guess") * 100),
    ("backlog", HELLO + framed("get_cards") * 90),
    ("timeout", b""),
    ("timeout", HELLO[:9]),
    ("timeout", HELLO + framed("join")[:6]),
]


async def test_a_game_finishes_normally_beside_each_kind_of_bad_peer(mock_clock):
    codes, half_way, all_dropped = {}, trio.Event(), trio.Event()

    class Waits(Recorder):
        async def decide(self, view, decision):
            if view.turn == 3:
                half_way.set()
                await all_dropped.wait()
            return await super().decide(view, decision)

    async def misbehave(at, data):
        stream = await trio.open_tcp_stream("127.0.0.1", site.server.port)
        await stream.send_all(data)
        site.links.append(link := SocketLink.of(stream, 2**24))
        codes[at] = await Raw(link).last_words()

    async with serving(port=0) as site, site.client() as ada, site.client() as bob:
        seats = [await client.join(table="t", password="sesame") for client in (ada, bob)]
        actors = [Waits(seed=1), Waits(seed=2)]
        async with trio.open_nursery() as nursery:
            for seat, actor in zip(seats, actors, strict=True):
                nursery.start_soon(seat.play, actor)
            await half_way.wait()
            for at, (_, data) in enumerate(BAD_PEERS):
                nursery.start_soon(misbehave, at, data)
            while len(codes) < len(BAD_PEERS):
                await ada.tables(), await bob.tables()
                if len(codes) >= sum(code != "timeout" for code, _ in BAD_PEERS):
                    mock_clock.jump(1)
                else:
                    await trio.testing.wait_all_tasks_blocked(0.01)
            all_dropped.set()
        assert len(site.links) == 2 + len(BAD_PEERS)  # the players never had to reconnect
    assert [codes[at] for at in range(len(BAD_PEERS))] == [code for code, _ in BAD_PEERS]
    assert actors[0].result.reason == "turn_limit"


async def test_a_spectator_who_never_reads_is_dropped_and_holds_nobody_up(caplog):
    async with serving(limits=Limits(backlog=2000)) as site, site.client() as ada, site.client() as bob:
        seats = [await ada.join(table="t")]
        deaf = Raw(await site.dial(room=0))
        await deaf.send("hello", version=1, name="Deaf")
        await deaf.send("watch", table="t")
        await trio.testing.wait_all_tasks_blocked()
        site.beside(seats[0].play, Recorder())
        assert (await bob.play(Recorder(), table="t")).reason == "turn_limit"
    assert "dropped Deaf (local): the client does not read" in caplog.text


async def test_frames_reach_a_slow_reader_whole_and_in_order():
    near, far = socket.socketpair()
    near.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    with near, far:
        outbox, reader = Outbox(SocketLink(near, 0), 10**7), SocketLink(far, 10**6)
        payloads = [bytes([n]) * 7001 * n for n in range(30)]
        assert all(outbox.put(payload) for payload in payloads)
        outbox.close()
        async with trio.open_nursery() as nursery:
            nursery.start_soon(outbox.run)
            assert [await reader.receive() for _ in payloads] == payloads


async def test_connections_are_limited_in_all_and_by_host():
    async def greeting(peer):
        raw = Raw(await site.dial(peer=peer))
        await raw.send("hello", version=1, name="A")
        answer = await raw.receive()
        return answer.get("code", answer["type"])

    async with serving(limits=Limits(connections=3, connections_per_host=2)) as site:
        assert [await greeting(f"{host}:1") for host in "aaabb"] == ["welcome"] * 2 + [
            "server_full",
            "welcome",
            "server_full",
        ]
        site.links[0].cut()
        await trio.testing.wait_all_tasks_blocked()
        assert await greeting("a:2") == "welcome"


async def test_a_fast_bots_answers_do_not_count_against_the_rate(mock_clock):
    async with serving(limits=Limits(burst=4, rate=0.001)) as site, site.client() as ada, site.client() as bob:
        site.beside((await ada.join(table="t")).play, Recorder())
        await bob.play(actor := Recorder(), table="t")
    assert len(actor.asked) > 10


async def test_a_bug_at_one_table_leaves_the_others_alone(monkeypatch, caplog):
    async with serving() as site:
        (ada, bob), (cid, _) = await site.pair("one"), await site.pair("two")
        with monkeypatch.context() as patch:
            patch.setattr(st.Game, "choose", lambda game, option: 1 / 0)
            await ada.send("choose", decision=1, option=0)
            assert [await ada.last_words(), await bob.last_words()] == ["internal"] * 2
        assert (await cid.choose())["view"]["phase"] == "end"
        assert [table.name for table in site.server.tables()] == ["two"]
    assert "ZeroDivisionError" in caplog.text


async def test_finished_games_are_freed_without_the_garbage_collector(request):
    def alive():
        return sum(type(each) in (Room, Table, Umpire, Connection) for each in gc.get_objects())

    gc.collect()
    gc.disable()
    request.addfinalizer(gc.enable)
    async with serving() as site:
        before = alive()
        async with site.client() as ada, site.client() as bob, trio.open_nursery() as nursery:
            for client in (ada, bob):
                nursery.start_soon(client.play, passive)
        await trio.testing.wait_all_tasks_blocked()
        assert alive() <= before


TOKENS = some.sampled_from(["a" * 22, "b" * 22, "c" * 22])
TABLES = some.sampled_from(["t", "u", None])
SMALL = some.integers(0, 3)


def message(type, **fields):
    return some.fixed_dictionaries({"type": some.just(type), **fields})


SENSIBLE = some.one_of(
    message("join", table=TABLES, token=TOKENS, clock=some.sampled_from([None, {"decision": 9, "window": 1}])),
    message("open", table=TABLES, token=TOKENS),
    message("rejoin", token=TOKENS, game=SMALL, since=SMALL),
    message("watch", table=some.just("t")),
    message("choose", decision=SMALL, option=SMALL),
    message("back", decision=SMALL),
    message("pass_until", until=some.sampled_from([None, [], ["my_turn"]]), keep=some.booleans(), decision=SMALL),
    some.sampled_from([{"type": type} for type in ("concede", "rematch", "leave", "list_tables")]),
)
STEPS = some.one_of(SENSIBLE, SENSIBLE, near_messages, some.sampled_from(["cut", "wait", "answer", "answer"]))


@settings(max_examples=80, deadline=None, derandomize=True, database=None)
@given(some.booleans(), some.lists(some.tuples(some.integers(0, 2), STEPS), min_size=8, max_size=30))
def test_no_run_of_messages_breaks_the_server(seated, steps):
    async def listen(raw):
        try:
            while True:
                heard = from_document(await raw.receive(), m.FROM_SERVER)
                if isinstance(heard, m.Error):
                    assert heard.code != "internal"
                    assert heard.code in (FATAL if heard.fatal else REFUSALS)
        except EOFError:
            raw.link.cut()

    async def run():
        async with serving(grace=15) as site:
            raws = dict(enumerate(await site.pair())) if seated else {}
            for raw in raws.values():
                site.nursery.start_soon(listen, raw)
            for who, step in steps:
                if who not in raws:
                    raws[who] = await site.raw()
                    site.nursery.start_soon(listen, raws[who])
                raw = raws[who]
                if step == "answer" and raw.decision:
                    step = {"type": "choose", "decision": raw.decision["id"], "option": 0}
                if step == "cut":
                    raws.pop(who).link.cut()
                elif step == "wait":
                    await trio.sleep(10)
                elif step != "answer":
                    try:
                        await raw.link.send([msgpack.packb(step)])
                    except EOFError:
                        del raws[who]
            await trio.testing.wait_all_tasks_blocked()
            for link in site.links:
                link.cut()
            await trio.sleep(33)
            assert site.server.tables() == []
            assert (await site.pair())[0].decision["id"] == 1

    trio.run(run, clock=trio.testing.MockClock(autojump_threshold=0))
