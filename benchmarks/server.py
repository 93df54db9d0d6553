"""How the server does under load: answers per CPU-second, a thousand tables, memory over many games, a restart.

    python benchmarks/server.py [throughput] [growth] [memory] [restart] [--answers N] [--tables N] [--games N]

`supertrooper serve` runs in a process of its own, on loopback, with its journal on, and only that process is measured.
The players are a bare selector loop that picks random options. Throughput is timed in turns with a bare trio and
msgpack echo of 1 KB, under the same load. It counts all that the server does until every game is packed as a replay.
"""

import argparse
import heapq
import random
import selectors
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, nullcontext, suppress
from time import perf_counter, sleep

import msgpack
import psutil
import trio

from supertrooper.engine import COMPILED
from supertrooper.protocol.framing import FrameReader, frame
from supertrooper.storage import Archive

SLICE = 2.0  # seconds of load for one reading
PATIENCE = 60.0
KILOBYTE = {"type": "echo", "cards": [{"id": n, "card": "core:reef-diver", "owner": 0} for n in range(30)]}


async def echo_server():
    async def echo(stream):
        frames = FrameReader()
        with suppress(trio.BrokenResourceError):
            async for data in stream:
                for payload in frames.feed(data):
                    await stream.send_all(frame(msgpack.packb(msgpack.unpackb(payload))))

    async with trio.open_nursery() as nursery:
        listeners = await trio.open_tcp_listeners(0, host="127.0.0.1")
        nursery.start_soon(trio.serve_listeners, echo, listeners)
        print(listeners[0].socket.getsockname()[1], flush=True)
        await trio.to_thread.run_sync(sys.stdin.read)
        nursery.cancel_scope.cancel()


@contextmanager
def running(role, data=None, flags=()):
    """A server's process and port."""
    with tempfile.TemporaryDirectory() if data is None else nullcontext(data) as folder:
        commands = {"game": ["-m", "supertrooper", "serve", "--port=0", "--data", folder], "echo": [__file__, "--echo"]}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([sys.executable, *commands[role], *flags], **pipes) as process:
            try:
                yield psutil.Process(process.pid), int(process.stdout.readline().rpartition(b":")[2])
            finally:
                process.kill()


class Crowd:
    """Many connections in one loop. `count` is how many answers they have given."""

    def __init__(self, port):
        self.count = 0
        self._port = port
        self._selector = selectors.DefaultSelector()
        self._later = []

    def connect(self, who):
        sock = socket.create_connection(("127.0.0.1", self._port))
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._selector.register(sock, selectors.EVENT_READ, (FrameReader(), who))
        return sock

    def hang_up(self, sock):
        self._selector.unregister(sock)
        sock.close()

    def send(self, sock, **message):
        sock.sendall(frame(msgpack.packb(message)))

    def at(self, when, action):
        heapq.heappush(self._later, (when, id(action), action))

    def run(self, done):
        heard = perf_counter()
        while not done():
            while self._later and self._later[0][0] <= perf_counter():
                heapq.heappop(self._later)[2]()
            for key, _ in self._selector.select(0.002):
                frames, who = key.data
                if not (data := key.fileobj.recv(1 << 18)):
                    raise SystemExit("The server hung up.")
                heard = perf_counter()
                for payload in frames.feed(data):
                    if key.fileobj.fileno() >= 0:
                        self.hear(key.fileobj, who, payload)
            if perf_counter() - heard > PATIENCE:
                raise SystemExit("The server fell silent.")

    def run_for(self, seconds):
        end = perf_counter() + seconds
        self.run(lambda: perf_counter() > end)

    def close(self):
        for key in list(self._selector.get_map().values()):
            self.hang_up(key.fileobj)


class Echoes(Crowd):
    def __init__(self, port, connections):
        super().__init__(port)
        for _ in range(connections):
            self.send(self.connect(None), **KILOBYTE)

    def hear(self, sock, who, payload):
        self.count += 1
        sock.sendall(frame(payload))


class Players(Crowd):
    """Two random players at each table, who come back on new connections for game after game."""

    def __init__(self, port, tables, *, features=(), rules=None):
        super().__init__(port)
        self.games = 0
        self.paced = False  # whether each table gives one answer a second
        self.leaving = False  # whether players who have left stay away
        self.waits = []
        self._features = features
        self._rules = rules
        self._random = random.Random(1)
        self._answered = {}
        self._seated = 0
        for table in range(tables):
            self._sit(table)
            self._sit(table)
            if table % 25 == 24:
                self.run(lambda table=table: self._seated > 2 * table)

    def _sit(self, table):
        sock = self.connect(table)
        self.send(sock, type="hello", version=1, name="Bot", features=self._features)
        self.send(sock, type="join", table=f"t{table}", rules=self._rules)

    def concede_all(self):
        self.leaving = True
        for key in list(self._selector.get_map().values()):
            self.send(key.fileobj, type="leave")
        self.run(lambda: not self._selector.get_map())

    def hear(self, sock, table, payload):
        if payload[1:].startswith(b"\xa4type\xa5cards"):
            return
        message = msgpack.unpackb(payload)
        if self.leaving:
            if message["type"] == "left":
                self.hang_up(sock)
        elif decision := message.get("decision"):
            now = perf_counter()
            if not self.paced:
                self._answer(sock, table, decision)
            elif (answered := self._answered.pop(table, None)) is None:
                self.at(now + self._random.random(), lambda: self._answer(sock, table, decision))
            else:
                self.waits.append(now - answered)
                self.at(answered + 1, lambda: self._answer(sock, table, decision))
        elif message["type"] == "update" and message.get("view", {}).get("result"):
            self.games += 0.5
            self._answered.pop(table, None)
            self.send(sock, type="leave")
        elif message["type"] == "left":
            self.hang_up(sock)
            self._sit(table)
        elif message["type"] == "seated":
            self._seated += 1
        elif message["type"] == "ping":
            self.send(sock, type="pong")
        elif message["type"] == "error":
            raise SystemExit(f"The server said: {message}")

    def _answer(self, sock, table, decision):
        self.count += 1
        if self.paced:
            self._answered[table] = perf_counter()
        self.send(sock, type="choose", decision=decision["id"], option=self._random.randrange(len(decision["options"])))


def cpu_seconds(process):
    times = process.cpu_times()
    return times.user + times.system


def megabytes(process):
    return process.memory_info().rss / 1e6


def wait_until_packed(folder):
    with Archive(folder) as archive:
        while archive.unpacked() or archive.summaries(status="playing", limit=1):
            sleep(0.2)


def throughput(answers, **_):
    for label, features in (("bots", ()), ("browsers, with text and hints", ("text", "hints"))):
        with (
            tempfile.TemporaryDirectory() as folder,
            running("game", folder) as (server, port),
            running("echo") as (echo, echo_port),
        ):
            at_start = cpu_seconds(server), cpu_seconds(echo)
            players, echoes = Players(port, 100, features=features), Echoes(echo_port, 100)
            while players.count < answers:
                players.run_for(SLICE)
                echoes.run_for(SLICE / 2)
            theirs = echoes.count / (cpu_seconds(echo) - at_start[1])
            echoes.close()
            players.concede_all()
            wait_until_packed(folder)
            ours = players.count / (cpu_seconds(server) - at_start[0])
        target = "" if features else " (target 0.25x)"
        print(
            f"100 tables of {label}: {ours:,.0f} answers per CPU-second, the echo {theirs:,.0f}: "
            f"{ours / theirs:.2f}x{target}"
        )


def growth(tables, **_):
    with running("game") as (server, port):
        players = Players(port, tables)
        players.run(lambda: players.count > 200 * tables)
        players.paced = True
        players.run_for(3)
        players.waits.clear()
        players.run_for(20)
        size = megabytes(server)
        players.close()
    waits = sorted(players.waits)
    p50, p99 = (1000 * waits[int(share * len(waits))] for share in (0.5, 0.99))
    print(f"{tables:,} tables in mid-game, {2 * tables:,} connections: {size:.0f} MB (target under 400)")
    print(f"at an answer a second each, to the next prompt: median {p50:.1f} ms, p99 {p99:.1f} ms (target under 50)")
    print(f"the longest of those waits, with every pause counted: {1000 * waits[-1]:.0f} ms (target under 100)")


def memory(games, **_):
    with running("game") as (server, port):
        players = Players(port, 20, rules={"max_turns": 1})
        sizes = []
        for tenth in range(1, 11):
            players.run(lambda tenth=tenth: players.games >= tenth * games / 10)
            sizes.append(megabytes(server))
        players.close()
    print(
        f"after each tenth of {games:,} one-turn games: {', '.join(f'{size:.0f}' for size in sizes)} MB (target flat)"
    )


def restart(**_):
    with tempfile.TemporaryDirectory() as folder:
        with running("game", folder) as (_, port):
            players = Players(port, 500)
            players.run(lambda: players.count > 200 * 500)
        players.close()
        began = perf_counter()
        with running("game", folder) as (server, _):
            took, spent = perf_counter() - began, cpu_seconds(server)
    print(f"after a kill with 500 unfinished games, listening in {took:.2f} s, {spent:.2f} s of CPU (target under 2)")


def allow_many_sockets():
    with suppress(ImportError, ValueError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 8192), hard))


def main():
    parts = {"throughput": throughput, "growth": growth, "memory": memory, "restart": restart}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default all")
    parser.add_argument("--answers", type=int, default=70_000)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--echo", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if not set(arguments.parts) <= set(parts):
        parser.error(f"the parts are {', '.join(parts)}")
    allow_many_sockets()
    if arguments.echo:
        trio.run(echo_server)
    else:
        print(f"the engine is {'compiled' if COMPILED else 'pure Python'}")
        for name in arguments.parts or parts:
            parts[name](**vars(arguments))


if __name__ == "__main__":
    main()
