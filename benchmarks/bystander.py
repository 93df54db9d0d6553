"""What the worst that a server's limits allow costs everybody else: a bystander's join, and the server's memory.

    python benchmarks/bystander.py [--turns N]

`supertrooper serve` runs in a process of its own, on loopback. A second process plays the longest game that it can with
1,000 copies of a building that triggers every turn, takes a seat back at its end, waits for it to be packed, opens its
replay in words, and pastes the slowest deck lists. All the while this process joins a table with a token and a pasted
deck, as the shipped clients do, and leaves it again. On a busy machine read the server's CPU time, not the wait.
"""

import argparse
import multiprocessing
import secrets
import socket
import time
from pathlib import Path

import msgpack
from server import cpu_seconds, megabytes, running

from supertrooper.cards.limits import MAX_DECK_BYTES, MAX_DECK_CARDS
from supertrooper.net.server.terms import RULE_LIMITS
from supertrooper.protocol.framing import FrameReader, frame

WORST_DECK = {"cards": {"worst:casino": MAX_DECK_CARDS}}
WORST_RULES = {**RULE_LIMITS, "goal": 9999, "credits": 9999}
SLOW_LISTS = [line * (MAX_DECK_BYTES // len(line) - 20) for line in ("\n", "#\n", f"{'1' * 50} x {'1' * 50}\n")]
USUAL_LIST = {"text": "30 Chrome Trooper\n24 Ambush"}
TARGETS = "targets: under 0.25 s and 150 MB"


class Client:
    def __init__(self, port, features=()):
        self.view, self.decision = {}, None
        self._socket = socket.create_connection(("127.0.0.1", port), timeout=600)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._frames = FrameReader()
        self.ask("hello", "welcome", version=1, name="Bench", features=features)

    def send(self, type, **fields):
        self._socket.sendall(frame(msgpack.packb({"type": type, **fields})))

    def until(self, *types):
        """The last piece of the next message of one of these types."""
        while True:
            while (payload := self._frames.pop()) is None:
                if not (data := self._socket.recv(1 << 18)):
                    raise SystemExit("The server hung up.")
                self._frames.add(data)
            message = msgpack.unpackb(payload)
            if message["type"] == "update":
                self.view |= message.get("view", {})
                self.decision = message.get("decision")
            if message.get("more") or message["type"] == "ping":
                self.send("pong")  # While a long answer is being read, the server's pings wait behind it.
            elif message["type"] in types:
                return message
            elif message["type"] == "error":
                raise SystemExit(f"The server said: {message}")

    def ask(self, type, answer, /, **fields):
        self.send(type, **fields)
        return self.until(answer)


def play_the_worst_game(port, token, turns):
    players = Client(port), Client(port)
    for player, own in zip(players, (token, None), strict=True):
        player.ask("join", "seated", table="worst", deck=WORST_DECK, rules=WORST_RULES, token=own)
    for player in players:
        player.until("update")
        player.ask("pass_until", "passing", until=[], keep=True)
    while not players[0].view["result"] and players[0].view["turn"] <= turns:
        asked = players[players[0].view["deciding"]]
        kinds = [option["kind"] for option in asked.decision["options"]]
        asked.ask(
            "choose", "update", decision=asked.decision["id"], option=kinds.index("play") if "play" in kinds else 0
        )
        for player in players:
            player.ask("ping", "pong")
    if not players[0].view["result"]:
        players[0].ask("concede", "update")
    return players[0].view["result"]


def misbehave(port, turns, tell):
    """Tells what it has done after each kind of slow work. For packing it only waits until it is told to go on."""
    token = secrets.token_hex(16)
    result = play_the_worst_game(port, token, turns)
    tell.send(f"playing {result['turns']} turns, to the end by {result['reason']}")
    events = Client(port, ["text", "hints"]).ask("rejoin", "update", token=token)["events"][-1]["number"] + 1
    tell.send(f"taking a seat back, with {events:,} events in words")
    tell.send(None)
    tell.recv()
    tell.send("packing")
    reader = Client(port, ["text"])
    reader.ask("get_replay", "frames", game=1, open=True, splices=True)
    tell.send("sending its replay in words")
    for text in SLOW_LISTS:
        Client(port).ask("check_deck", "error", deck={"text": text})
    tell.send("reading the slowest deck lists")


def watch(server, bystander, done):
    """The longest join until `done()`, by the wall and by the server's CPU, and the most memory."""
    wait = spent = size = 0
    while not done():
        began, cpu = time.perf_counter(), cpu_seconds(server)
        bystander.ask("join", "seated", table="other", deck=USUAL_LIST, token=secrets.token_hex(16))
        wait, spent = max(wait, time.perf_counter() - began), max(spent, cpu_seconds(server) - cpu)
        size = max(size, megabytes(server))
        bystander.ask("leave", "left")
        time.sleep(0.05)
    return wait, spent, size


def is_idle(server):
    """A test of whether the server has used under a fifth of a core for the last three seconds."""
    readings = []

    def test():
        readings.append((now := time.perf_counter(), cpu_seconds(server)))
        earlier = [cpu for when, cpu in readings if when < now - 3]
        return bool(earlier) and readings[-1][1] - earlier[-1] < 0.6

    return test


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--turns", type=int, default=RULE_LIMITS["max_turns"], help="concede after so many")
    turns = parser.parse_args().turns
    with running("game", flags=("--cards", Path(__file__).with_name("worst.toml"))) as (server, port):
        bystander, rounds = Client(port), iter(range(10))
        *_, at_rest = watch(server, bystander, lambda: next(rounds, None) is None)
        ours, theirs = multiprocessing.Pipe()
        hog = multiprocessing.Process(target=misbehave, args=(port, turns, theirs), daemon=True)
        hog.start()
        theirs.close()
        print(f"a bystander's longest join, and the server's growth from {at_rest:.0f} MB ({TARGETS})")
        while True:
            figures = watch(server, bystander, ours.poll)
            try:
                what = ours.recv()
            except EOFError:
                break
            if what is None:
                figures = watch(server, bystander, is_idle(server))
                ours.send(None)
                what = ours.recv()
            wait, spent, size = figures
            print(f"  {wait:5.2f} s ({spent:.2f} s of server CPU) {size - at_rest:+5.0f} MB  {what}", flush=True)
        hog.join()
    raise SystemExit(hog.exitcode)


if __name__ == "__main__":
    main()
