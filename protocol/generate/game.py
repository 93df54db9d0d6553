"""game.json and game-of-three.json: whole games at a real server, with every message that passed."""

from contextlib import AsyncExitStack

import trio
from vectors import lines

import supertrooper as st
from supertrooper.cards import parse_set
from supertrooper.net import Limits
from supertrooper.protocol.codec import pack, unpack
from supertrooper.protocol.framing import FrameReader, frame

SEED = 3
DECK = {"drill:cadet": 8, "drill:glider": 5, "drill:rifle": 2, "drill:volley": 2, "drill:spyglass": 1, "drill:jam": 3}
RULES = {"goal": 4, "min_deck": 20, "hand_size": 4}
NAMES = ("Ada", "Bo", "Cy")
LEAVING_TURN = 5  # in which, at a table of three, the first player to be asked concedes


class Client:
    """The least that can play, written against the specification and not against our own client."""

    def __init__(self, seat, seats, stream, exchange):
        self.seat, self.view, self.decision = seat, {"players": [{} for _ in range(seats)]}, None
        self._stream, self._exchange, self._frames = stream, exchange, FrameReader()

    async def send(self, message):
        self._exchange.append({"seat": self.seat, "from": "client", "message": message})
        await self._stream.send_all(frame(pack(message)))

    async def receive(self):
        while (payload := self._frames.pop()) is None:
            data = await self._stream.receive_some()
            if not data:
                raise EOFError("the server hung up")
            self._frames.add(data)
        return unpack(payload)

    async def catch_up(self, until=None):
        """Reads up to a message of this type; then, by a ping that isn't recorded, all else that has been sent."""
        if until is None:
            await self._stream.send_all(frame(pack({"type": "ping"})))
        while (message := await self.receive())["type"] != "pong":
            self._take(message)
            if message["type"] == until:
                return await self.catch_up()

    def _take(self, message):
        self._exchange.append({"seat": self.seat, "from": "server", "message": message})
        if message["type"] == "error":
            raise RuntimeError(message)
        if message["type"] == "update":
            self.view |= message.get("view", {})
            for player, changes in zip(self.view["players"], message.get("players", ()), strict=False):
                player |= changes
            self.decision = message.get("decision")


def answer(decision, gone_back):
    """Plays and attacks whenever it can, and goes back once in the game."""
    if decision.get("can_back") and not gone_back:
        return {"type": "back", "decision": decision["id"]}
    kinds = [option["kind"] for option in decision["options"]]
    index = next((kinds.index(kind) for kind in ("attack", "play") if kind in kinds), 0)
    return {"type": "choose", "decision": decision["id"], "option": index}


async def sit_down(client, seats):
    name, larger = NAMES[client.seat], seats > 2
    features = ["hints"] * (client.seat == 0) + ["seats"] * larger
    await client.send({"type": "hello", "version": 1, "name": name} | ({"features": features} if features else {}))
    await client.catch_up("welcome")
    token = f"{name}s-token-is-not-a-secret"
    join = {"type": "join", "table": "drill", "deck": {"cards": DECK}, "rules": RULES, "token": token}
    await client.send(join | ({"seats": seats} if larger else {}))
    await client.catch_up("update" if client.seat == seats - 1 else "table")


async def play(pool, seats):
    exchange, clients, gone_back, one_must_leave = [], [], False, seats > 2
    async with AsyncExitStack() as stack:
        serving = st.open_server(port=0, cards=pool, decks={}, bots=(), seed=SEED, limits=Limits(heartbeat=600))
        server = await stack.enter_async_context(serving)
        for seat in range(seats):
            stream = await stack.enter_async_context(await trio.open_tcp_stream("127.0.0.1", server.port))
            clients.append(Client(seat, seats, stream, exchange))
            await sit_down(clients[-1], seats)
        for client in clients[:-1]:
            await client.catch_up()
        while asked := next((each for each in clients if each.decision), None):
            message = answer(asked.decision, gone_back)
            if one_must_leave and asked.view["turn"] == LEAVING_TURN:
                message, one_must_leave = {"type": "concede"}, False
            gone_back |= message["type"] == "back"
            await asked.send(message)
            await asked.catch_up("update")
            for client in clients:
                if client is not asked:
                    await client.catch_up()
        for client in clients:
            await client.send({"type": "leave"})
            await client.catch_up("left")
    return exchange, [client.view for client in clients]


def generate(folder, seats=2):
    exchange, views = trio.run(play, st.CardPool([parse_set((folder / "cards.toml").read_bytes())]), seats)
    return f'{{"seed": {SEED},\n"exchange": {lines(exchange)},\n"views": {lines(views)}}}\n'
