"""For tests of the wire: a few plain cards, a link in memory, and a client that speaks bare documents."""

import json
import random
from contextlib import asynccontextmanager, suppress
from math import inf

import msgpack
import trio
import trio.testing

import supertrooper as st
from supertrooper.actors.journal import Journal
from supertrooper.actors.tasks import open_helpers
from supertrooper.cards import parse_set
from supertrooper.net import ConnectionLost
from supertrooper.net.client.client import open_client
from supertrooper.net.transport.link import Link, SocketLink
from supertrooper.protocol.framing import MAX_SERVER_FRAME

SET = """
format = 1
id = "wire"

[[card]]
id = "grunt"
name = { en = "Grunt", cs = "Pěšák" }
type = "warrior"
fight = 2
shoot = 2
defence = 2
value = 1

[[card]]
id = "giant"
name = "Giant"
type = "warrior"
fight = 9
shoot = 9
defence = 9
value = 99

[[card]]
id = "windfall"
name = "Windfall"
type = "surprise"
[[card.ability]]
when = "played"
do = { gain_credits = 3 }

[[card]]
id = "veto"
name = "Veto"
type = "surprise"
[[card.ability]]
when = "played"
target = { in = "queue", type = "surprise", owner = "opponent" }
do = { cancel = "target" }
"""
POOL = st.CardPool([parse_set(SET)])
SHORT = st.Rules(min_deck=1, max_turns=4)

NAMES = ("Ada", "Bob", "Cid", "Dot", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jon")


def deck(**counts):
    return st.Deck(cards=[f"wire:{card}" for card, copies in counts.items() for _ in range(copies)], pool=POOL)


GRUNTS = deck(grunt=20)


def passive(view, decision):
    return decision.options[0]


class Recorder(st.Actor):
    """Plays by a function, at random by default, and remembers all that it is told."""

    def __init__(self, pick=None, seed=0):
        chance = random.Random(seed)
        self.pick = pick or (lambda view, decision: chance.choice(decision.options))
        self.events, self.asked, self.info, self.result = [], [], None, None

    async def start(self, info):
        self.info = info

    async def observe(self, event):
        self.events.append(event)

    async def decide(self, view, decision):
        self.asked.append((view, decision))
        return self.pick(view, decision)

    async def finish(self, result):
        self.result = result


class Notebook(Journal):
    """A journal in memory that outlives a server, and whose disk can be full."""

    def __init__(self):
        super().__init__()
        self.setups, self.made, self.status, self.notes, self.full = {}, {}, {}, {}, False
        self.crash = None  # an event, set at every seventh move, which is recorded but never acknowledged

    async def begin(self, setup, moves=()):
        number = await super().begin(setup)
        self.setups[number], self.made[number], self.status[number] = setup, list(moves), "playing"
        return number

    async def record(self, number, index, moves, game):
        await trio.sleep(0.001)
        if self.full:
            raise st.SupertrooperError("the disk is full")
        self.made[number][index:] = moves
        if self.crash is not None and index % 7 == 6:
            self.crash.set()
            await trio.sleep_forever()

    async def finish(self, number, setup, moves, game):
        self.status[number] = "finished"

    async def abort(self, number, why):
        self.status[number] = "aborted"

    async def keep(self, key, document):
        if self.full:
            raise st.SupertrooperError("the disk is full")
        self.notes[key] = json.dumps(document)

    async def kept(self):
        return {key: json.loads(text) for key, text in self.notes.items() if text != "null"}

    async def under_way(self):
        return {number: setup for number, setup in self.setups.items() if self.status[number] == "playing"}

    async def finished_with(self, token_digest):
        finished = [each for each in self.setups.items() if self.status[each[0]] == "finished"]
        return next((each for each in reversed(finished) if token_digest in each[1].tokens), None)

    async def moves(self, number):
        return self.made[number]


class MemoryLink(Link):
    """One end of a link with no socket, for tests on a mock clock."""

    def __init__(self, incoming, outgoing):
        self._incoming, self._outgoing = incoming, outgoing

    @classmethod
    def pair(cls, room=inf):
        (put, take), (give, get) = trio.open_memory_channel(inf), trio.open_memory_channel(room)
        return cls(get, put), cls(take, give)

    async def receive(self):
        try:
            return await self._incoming.receive()
        except trio.EndOfChannel, trio.ClosedResourceError:
            raise EOFError("closed") from None

    async def send(self, payloads):
        try:
            for payload in payloads:
                await self._outgoing.send(payload)
        except trio.BrokenResourceError, trio.ClosedResourceError:
            raise EOFError("closed") from None

    def cut(self):
        self._incoming.close()
        self._outgoing.close()

    async def aclose(self):
        self.cut()


class Raw:
    """A client made of nothing but the protocol. It keeps every payload, and its own picture of the view."""

    def __init__(self, link):
        self.link = link
        self.payloads, self.events = [], []
        self.view = self.decision = self.token = self.seat = self.table = self.update = None

    async def send(self, type, **fields):
        await self.link.send([msgpack.packb({"type": type, **fields})])

    async def receive(self):
        self.payloads.append(await self.link.receive())
        message = msgpack.unpackb(self.payloads[-1])
        if message["type"] == "ping":
            await self.send("pong")
        elif message["type"] == "seated":
            self.token, self.seat = message.get("token"), message.get("seat")
        elif message["type"] == "table":
            self.table = message["table"]
        elif message["type"] == "start":
            self.view = {"players": [{} for _ in self.table["players"]]}
        elif message["type"] == "update":
            self.update = message
            self.events += message.get("events", [])
            self.decision = message.get("decision")
            self.view.update(message.get("view", {}))
            for player, changes in zip(self.view["players"], message.get("players", []), strict=False):
                player.update(changes)
        return message

    async def until(self, type):
        """The next message of this type. An error on the way fails the test."""
        while (message := await self.receive())["type"] != type:
            assert message["type"] != "error", message
        return message

    async def ask(self, type, answer, /, **fields):
        await self.send(type, **fields)
        return await self.until(answer)

    async def refused(self, type, /, **fields):
        return (await self.ask(type, "error", **fields))["code"]

    async def settle(self):
        """Reads all that the server has to say for now, and gives it."""
        await trio.testing.wait_all_tasks_blocked()
        await self.send("ping")
        heard = []
        while (message := await self.receive())["type"] != "pong":
            heard.append(message)
        return heard

    async def choose(self, kind=None):
        """Picks the first option, or the first of a kind, and waits for the acknowledgement."""
        index = 0 if kind is None else [option["kind"] for option in self.decision["options"]].index(kind)
        return await self.ask("choose", "update", decision=self.decision["id"], option=index)

    async def result(self):
        while not (self.view and self.view.get("result")):
            await self.receive()
        return self.view["result"]

    async def last_words(self):
        """The code of the error with which the server hangs up."""
        last = None
        try:
            while True:
                last = msgpack.unpackb(await self.link.receive())
        except EOFError:
            assert last["fatal"]
            return last["code"]


class Site:
    """A server, and ways to reach it: by TCP if it has a port, or else in memory."""

    def __init__(self, server, nursery):
        self.server, self.nursery, self.links = server, nursery, []

    async def dial(self, room=inf, peer="local"):
        if self.server is None:
            raise EOFError("the server is down")
        if self.server.port:
            near = SocketLink.of(await trio.open_tcp_stream("127.0.0.1", self.server.port), MAX_SERVER_FRAME)
        else:
            near, far = MemoryLink.pair(room)
            far.peer = peer
            self.nursery.start_soon(self.server.serve, far)
        self.links.append(near)
        return near

    async def raw(self, name="Raw", peer="local", **hello):
        raw = Raw(await self.dial(peer=peer))
        await raw.ask("hello", "welcome", version=1, name=name, **hello)
        return raw

    async def pair(self, table="t", decks=({}, {}), **join):
        """Two bare clients whose game has begun: first the one whose turn it is."""
        both = [await self.raw("Ada"), await self.raw("Bob")]
        for raw, choice in zip(both, decks, strict=True):
            await raw.ask("join", "seated", table=table, deck=choice, **join)
        for raw in both:
            await raw.until("update")
        return sorted(both, key=lambda raw: raw.decision is None)

    async def crowd(self, seats, table="t", decks=None, features=(), **join):
        """Bare clients by seat, whose game has begun."""
        raws = [await self.raw(name, features=["seats", *features]) for name in NAMES[:seats]]
        for raw, choice in zip(raws, decks or [{}] * seats, strict=True):
            await raw.ask("join", "seated", table=table, deck=choice, seats=seats, **join)
        for raw in raws:
            await raw.until("update")
        return raws

    def beside(self, play, bot):
        """Has a bot play in the background, until the game ends or its client is closed."""

        async def run():
            with suppress(ConnectionLost):
                await play(bot)

        self.nursery.start_soon(run)

    def client(self, name="Player", reconnect=120):
        return open_client(self.dial, "the test's server", name=name, reconnect=reconnect)


@asynccontextmanager
async def serving(port=None, **options):
    options = {"cards": POOL, "decks": {"grunts": GRUNTS}, "bots": (), "rules": SHORT, "seed": 1} | options
    async with st.open_server(port=port, **options) as server, open_helpers() as nursery:
        site = Site(server, nursery)
        try:
            yield site
        finally:
            for link in site.links:
                await trio.aclose_forcefully(link)


async def settle(raws):
    """Lets the server finish what it is doing, and has every bare client read what it was sent."""
    await trio.sleep(0.01)
    return [await raw.settle() for raw in raws]


async def until(seat, wanted):
    """The first snapshot of which `wanted` holds."""
    while not wanted(snapshot := await seat.receive()):
        pass
    return snapshot
