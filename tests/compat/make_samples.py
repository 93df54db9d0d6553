"""Writes the frozen samples of a release: python tests/compat/make_samples.py tests/compat/1.0

The folder must hold a cards.toml and a deck.txt. Once a version is released its folder is never written again:
a later release that changes a format adds a folder.
"""

import gzip
import json
import random
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import trio

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.frozen import PASSWORD, load_sample_deck, plain, token
from support.stored import ROOT, eager

import supertrooper as st
from supertrooper.model import RULES_VERSION
from supertrooper.net import Clock
from supertrooper.storage import Archive
from supertrooper.storage.database import FILE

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


def main(folder):
    deck = load_sample_deck(folder)
    with tempfile.TemporaryDirectory() as data:
        games = trio.run(fill_journal, Path(data), deck, folder / FILE)
        with Archive(data) as archive:
            st.save_replay(st.Replay(archive.recording(1)), folder / "game.replay")
    shutil.copyfile(ROOT / "protocol" / "game.json", folder / "exchange.json")
    contents = {"rules_version": RULES_VERSION, "set": plain(deck.pool.sets[0]), "deck": plain(deck), "games": games}
    (folder / "contents.json.gz").write_bytes(gzip.compress(json.dumps(contents).encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
