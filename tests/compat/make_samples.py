"""Writes the frozen samples of a release: python tests/compat/make_samples.py tests/compat/1.1

The folder must hold a cards.toml and a deck.txt. Once a version is released its folder is never written again:
a later release that changes a format adds a folder.
"""

import gzip
import json
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import trio

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.frozen import ENTRANTS, PASSWORD, load_sample_deck, plain, token
from support.stored import ROOT, eager

import supertrooper as st
from supertrooper.model import RULES_VERSION
from supertrooper.net import Clock
from supertrooper.storage import Archive
from supertrooper.storage.database import FILE
from supertrooper.testing import Placed, Scenario, Side
from supertrooper.tournaments import Tournament, play_matches

RULES = st.Rules(goal=6, max_turns=20)


async def play(port, deck, table, *, finish):
    """Plays a game out, or leaves it in the middle of a choice. Gives what each seat saw."""
    seen = [{"events": []}, {"events": []}]

    async def sit(name, task_status):
        chance = random.Random(name)
        async with st.connect(port=port, name=name) as client:
            terms = {"password": PASSWORD, "rules": RULES, "clock": Clock(total=36_000, increment=5)}
            seat = await client.join(deck, table=table, token=token(table, names.index(name)), **terms)
            task_status.started()
            async for now in seat:
                mine = seen[seat.number]
                mine["events"] += now.events
                mine |= {"view": now.view, "decision": now.decision}
                if now.view and now.view.result:
                    return
                if now.decision and not finish and now.view.turn > 3 and now.decision.can_back:
                    seen[1 - seat.number] = None  # its news may still be on the way
                    players.cancel_scope.cancel()
                elif now.decision and now.decision.can_back and chance.random() < 0.2:
                    await seat.back()
                elif now.decision:
                    await seat.choose(eager(now.decision, chance))

    names = ["Ada", "Bořek"]
    async with trio.open_nursery() as players:
        for name in names:
            await players.start(sit, name)
    return {"table": table, "names": names, "seats": plain(seen)}


async def fill_journal(data, deck, copy):
    """Game 1 is finished and packed, game 2 is under way, and game 3 has only just finished."""
    async with st.open_server(port=0, cards=deck.pool, decks={}, bots=(), data=data, seed=1) as server:
        games = [await play(server.port, deck, "packed", finish=True)]
    async with st.open_server(port=0, cards=deck.pool, decks={}, bots=(), data=data, seed=2) as server:
        games.append(await play(server.port, deck, "unfinished", finish=False))
        games.append(await play(server.port, deck, "unpacked", finish=True))
        copy.unlink(missing_ok=True)
        with closing(sqlite3.connect(data / FILE)) as live, closing(sqlite3.connect(copy)) as frozen:
            live.backup(frozen)
            assert frozen.execute("SELECT game FROM replays").fetchall() == [(1,)], "too slow: run it again"
    return games


def save_larger_table(deck, path):
    """Four players, of whom one leaves."""
    game, chance = st.Game([deck] * 4, seed=4, rules=RULES), random.Random(4)
    while game.decision:
        if game.turn == 6 and 2 in game.playing:
            game.concede(2, "timeout")
        game.choose(eager(game.decision, chance))
    return save(game, path)


def save_puzzle(deck, path):
    """A position that was set up, and is left with a card in the Queue."""
    mine = Side(battle=[Placed("Poacher", wounded=True, attached=["Bedsheet"])], hand=["Busker"], deck=["Bribe"])
    return save(Scenario(mine, Side(battle=["Ratcatcher"], hand=["Bribe"]), cards=deck.pool).play("Busker").game, path)


def save(game, path):
    st.save_replay(st.Replay.from_game(game), path)
    return plain([{"view": game.view(seat), "events": game.events(seat)} for seat in range(game.seats)])


async def begin_tournament(data, deck):
    """Three entrants in a round robin, stopped as its second round begins. A reserved table waits beside it."""
    tournament = Tournament("round-robin", entrants=3, data=data)
    settings = {"cards": deck.pool, "decks": {}, "bots": (), "rules": RULES, "data": data, "organizer": tournament}

    async def enter(name):
        async def play_first_round(seat):
            if tournament.info().round > 1:
                await trio.sleep_forever()
            await seat.play("random")

        async with st.connect(port=server.port, name=name) as client:
            await play_matches(client, play_first_round, deck, token=token("the tournament", name))

    async with st.open_server(port=0, **settings) as server, server.news() as news, trio.open_nursery() as tasks:
        await server.open_table("reserved", ["Ada", "Bořek"], tokens=[token("reserved", seat) for seat in (0, 1)])
        tasks.start_soon(tournament.run, server)
        for name in ENTRANTS:
            tasks.start_soon(enter, name)
        async for item in news:
            if item.kind == "started" and tournament.info().round == 2:
                tasks.cancel_scope.cancel()
    return plain(tournament.info().standings)


def main(folder):
    deck = load_sample_deck(folder)
    with tempfile.TemporaryDirectory() as data:
        games = trio.run(fill_journal, Path(data), deck, folder / FILE)
        with Archive(data) as archive:
            st.save_replay(st.Replay(archive.recording(1)), folder / "game.replay")
    shutil.copyfile(ROOT / "protocol" / "game.json", folder / "exchange.json")
    contents = {"rules_version": RULES_VERSION, "set": plain(deck.pool.sets[0]), "deck": plain(deck), "games": games}
    contents["replays"] = {
        name: make(deck, folder / name)
        for name, make in (("four-seats.replay", save_larger_table), ("puzzle.replay", save_puzzle))
    }
    with tempfile.TemporaryDirectory() as data:
        contents["standings"] = trio.run(begin_tournament, Path(data), deck)
        (folder / "tournament").mkdir(exist_ok=True)
        for name in (FILE, "tournament.json"):
            shutil.copyfile(Path(data, name), folder / "tournament" / name)
    export = ["cards", "export", "--cards", folder / "cards.toml", "--output", folder / "cards.csv", "--force"]
    subprocess.run([sys.executable, "-m", "supertrooper", *export], check=True)
    (folder / "contents.json.gz").write_bytes(gzip.compress(json.dumps(contents).encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
