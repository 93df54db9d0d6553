"""Real servers on real sockets, in a bad evening."""

import random
import sys
from contextlib import suppress
from functools import partial

import psutil
import pytest
import trio
from attrs import evolve
from support.served import served
from support.stored import DECK, RULES, SET_FILE, eager

import supertrooper as st
from supertrooper.replays.encoding import finish
from supertrooper.storage import Archive

GAMES, KILLS = 20, 5
RATION = 3  # the decisions that a player may answer in each of the server's lives, so that no game ends early


class FlakyNetwork:
    """Stands between the players and whichever server is alive, and cuts connections at any byte."""

    def __init__(self):
        self.server_port, self.up, self.cuts = None, trio.Event(), 0
        self._chance = random.Random(1)

    async def carry(self, player):
        await self.up.wait()
        with suppress(OSError):
            async with await trio.open_tcp_stream("127.0.0.1", self.server_port) as server, trio.open_nursery() as both:
                both.start_soon(self._pump, player, server, both.cancel_scope)
                both.start_soon(self._pump, server, player, both.cancel_scope)

    async def _pump(self, source, sink, connection):
        with suppress(trio.BrokenResourceError):
            greeted = False  # A first connection is tried only once, so a handshake is spared.
            async for data in source:
                if greeted and self._chance.random() < 0.015:
                    self.cuts += 1
                    await sink.send_all(data[: self._chance.randrange(len(data))])
                    break
                greeted = True
                await sink.send_all(data)
        connection.cancel()


class Evening:
    def __init__(self):
        self.allowed, self.answers = RATION, 0
        self._changed = trio.Event()

    def tell(self):
        self._changed.set()
        self._changed = trio.Event()

    async def until(self, condition):
        while not condition():
            await self._changed.wait()


class Player:
    """Remembers all that it was told. Its decisions count from 1, so an id is a number of choices too."""

    def __init__(self, number):
        self.chance = random.Random(number)
        self.table, self.seat, self.game, self.result = f"table {number // 2}", None, None, None
        self.events, self.answers, self.acknowledged = [], {}, 0

    async def play(self, port, evening):
        answered = None
        async with st.connect(port=port) as client:
            seat = await client.join(DECK, table=self.table, rules=evolve(RULES, goal=5))
            while self.result is None:
                now = await seat.receive()
                self.events += now.events
                self.seat, self.game, self.result = seat.number, now.game, now.view and now.view.result
                if answered is not None and now.view != answered.view:
                    self.acknowledged = answered.decision.id
                if now.decision is not None:
                    await evening.until(lambda id=now.decision.id: id <= evening.allowed)
                    answered, self.answers[now.decision.id] = now, eager(now.decision, self.chance)
                    await seat.choose(self.answers[now.decision.id])
                    evening.answers += 1
                evening.tell()


async def test_twenty_games_outlive_kills_and_cut_connections(tmp_path):
    data, cards = tmp_path / "data", tmp_path / "cards.toml"
    cards.write_bytes(SET_FILE.read_bytes())
    network, evening, players = FlakyNetwork(), Evening(), [Player(number) for number in range(2 * GAMES)]

    async def live_until(condition):
        async with served(data, "--cards", cards) as server:
            network.server_port = server.port
            network.up.set()
            await evening.until(condition)
            network.up = trio.Event()

    async with trio.open_nursery() as nursery:
        [listener] = await nursery.start(partial(trio.serve_tcp, network.carry, 0, host="127.0.0.1"))
        for player in players:
            nursery.start_soon(player.play, listener.socket.getsockname()[1], evening)
        for life in range(1, KILLS + 1):
            evening.allowed, enough = life * RATION, evening.answers + GAMES * RATION
            await live_until(lambda n=enough: evening.answers >= n and all(player.game for player in players))
            with Archive(data) as archive:
                assert len(archive.summaries(status="playing")) == GAMES
                moves = {number: finish(archive.moves(number)) for number in {player.game for player in players}}
            for player in players:
                assert sum(move.seat == player.seat for move in moves[player.game]) >= player.acknowledged
            # Games under way keep the cards that they began with, whatever becomes of the file.
            cards.write_text('format = 1\nid = "drill"\n' + CHANGED_CARD, encoding="utf-8")
        evening.allowed = sys.maxsize
        evening.tell()
        await live_until(lambda: sum(player.result is not None for player in players) >= GAMES)  # as games are ending
        await live_until(lambda: all(player.result for player in players))
        nursery.cancel_scope.cancel()

    assert network.cuts >= GAMES
    with Archive(data) as archive:
        assert [each.status for each in archive.summaries()] == ["finished"] * GAMES
        recordings = {number: archive.recording(number) for number in {player.game for player in players}}
        moves = {number: finish(archive.moves(number)) for number in recordings}
    for recording in recordings.values():
        st.Replay(recording).verify()
    for player in players:
        recording = recordings[player.game]
        assert player.result == recording.result
        assert player.result.reason in ("reputation", "turn_limit")
        assert player.events == st.Replay(recording).events(player.seat)
        assert list(player.answers.values()) == [move.option for move in moves[player.game] if move.seat == player.seat]


CHANGED_CARD = """
[[card]]
id = "cadet"
name = "Veteran"
type = "warrior"
fight = 9
shoot = 9
defence = 9
value = 9
"""


async def next_with(seat, field):
    while not getattr(now := await seat.receive(), field):
        pass
    return now


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit the files of a running process")
async def test_a_full_disk_holds_the_game_up_until_there_is_room(tmp_path):
    async with (
        served(tmp_path, "--cards", SET_FILE) as server,
        st.connect(port=server.port) as one,
        st.connect(port=server.port) as other,
    ):
        seats = [await client.join(DECK, rules=RULES) for client in (one, other)]
        dealt = [await next_with(seat, "view") for seat in seats]
        asked, process = dealt[0].view.deciding, psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))

        await seats[asked].choose(0)

        for seat, before in zip(seats, dealt, strict=True):
            held_up = await next_with(seat, "error")
            assert (held_up.error.code, held_up.view) == ("storage", before.view)
        await server.says("the disk is full")

        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        await next_with(seats[asked], "decision")
        await server.kill()

    with Archive(tmp_path) as archive:
        assert st.Replay(archive.recording(1)).choices == [dealt[asked].decision.options[0]]
