import json
import subprocess
import sys
import threading
from functools import partial
from itertools import count
from pathlib import Path

import psutil
import pytest
import trio
from attrs import evolve
from support import arena_bots

import supertrooper as st
from supertrooper.arena import ArenaInterrupted, run_arena

BOTS = arena_bots.__file__
SHORT = st.Rules(max_turns=6)
run = partial(run_arena, seed=1, rules=SHORT, jobs=1, timeout=120)


def test_results_depend_on_the_seed_and_not_on_the_jobs():
    bots = [f"{BOTS}:moody", "random", "random"]
    report = run(bots, games=5)
    assert run(bots, games=5, jobs=2) == report
    assert run(bots, games=5, only=11).games == (report.games[10],)
    assert run(bots, games=5, seed=2).games[10] != report.games[10]
    assert [(each.bot, each.games) for each in report.standings] == [(bot, 10) for bot in bots]
    assert [each.games for each in report.matchups] == [5] * 6


def test_a_failing_bot_forfeits_only_that_game_and_is_reported():
    faults = {
        "raises": ("error", "raised ZeroDivisionError: division by zero", "return 1 / 0"),
        "interrupts": ("error", "raised KeyboardInterrupt", "in interrupts"),
        "reads": ("error", "raised EOFError", "return input()"),
        "answers_with_an_index": ("illegal", "with 0, which is not one of decision.options", ""),
        "invents": ("illegal", "Option(kind='win')", ""),
        "exits": ("exit", "raised SystemExit: 3", "sys.exit(3)"),
    }
    report = run([f"{BOTS}:faulty,how={how}" for how in faults], games=2)
    assert len(report.failures) == len(report.games) == 30
    for game in report.games:
        kind, message, line = faults[game.bots[0].rpartition("=")[2]]
        assert (game.result.winner, game.result.reason, game.result.turns) == (1, "forfeit", 3)
        assert (game.failure.seat, game.failure.kind) == (0, kind)
        assert message in game.failure.message
        assert line in game.failure.traceback
        assert "referee.py" not in game.failure.traceback
    assert [each.forfeits for each in report.standings] == [5] * 6


@pytest.mark.parametrize(
    ("how", "kind", "message", "line"),
    [
        ("spins", "timeout", "took more than 1.5 s", "in spins"),
        ("backtracks", "timeout", "took more than 1.5 s", "re.match("),
        ("vanishes", "exit", "ended its process with status 7", ""),
        ("crashes", "exit", "ended its process", "_sigsegv()"),
    ],
)
def test_a_bot_that_takes_its_worker_down_forfeits_and_the_run_goes_on(how, kind, message, line, tmp_path):
    bots = [f"{BOTS}:faulty,how={how}", "random"]
    lost, played = run(bots, games=2, timeout=1.5 if kind == "timeout" else 120, replays=tmp_path).games
    assert (lost.result.winner, lost.result.reason, lost.result.turns) == (1, "forfeit", 3)
    assert lost.failure.kind == kind
    assert message in lost.failure.message
    assert line in lost.failure.traceback
    assert (played.failure, played.result.turns) == (None, 6)
    replay = st.load_replay(lost.replay)
    replay.verify()
    assert (replay.result, replay.names, replay.seed) == (lost.result, tuple(bots), lost.seed)


class Diary(st.Actor):
    """Writes down all that it is told."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.lines = []

    async def start(self, info):
        self.info = info
        self.lines.append(repr((info.seat, info.rules, info.deck.cards, len(info.cards))))

    async def observe(self, event):
        self.lines.append(repr(event))

    async def decide(self, view, decision):
        await trio.lowlevel.checkpoint()
        self.lines.append(repr((view, decision)))
        return decision.options[decision.id * 7 % len(decision.options)]

    async def finish(self, result):
        (self.folder / f"{self.info.seat}.json").write_text(json.dumps([*self.lines, repr(result)]))


def test_an_actor_is_told_exactly_what_a_server_would_tell_it(tmp_path):
    here, there = tmp_path / "arena", tmp_path / "tcp"
    here.mkdir()
    there.mkdir()
    decks = [st.load_deck("krite"), st.load_deck("forest")]
    for seed in count(2):  # until a server, too, would have seat 0 start
        (game,) = run([partial(Diary, folder=here), Diary(here)], games=1, seed=seed, decks=decks).games
        if st.Game(decks, seed=game.seed).first == 0:
            break

    async def over_tcp():
        async with (
            st.open_server(port=0, rules=SHORT, seed=game.seed) as server,
            st.connect(port=server.port) as first,
            st.connect(port=server.port) as second,
            trio.open_nursery() as nursery,
        ):
            for client, deck in zip((first, second), decks, strict=True):
                seat = await client.join(deck, table="t")
                nursery.start_soon(seat.play, Diary(there))

    trio.run(over_tcp)
    for name in ("0.json", "1.json"):
        told = json.loads((here / name).read_text())
        assert told == json.loads((there / name).read_text())
        assert any("options=(Option(kind='pass'),)" in line for line in told)


def test_an_actor_that_waits_for_ever_times_out_and_its_opponent_hears_the_end(tmp_path):
    async def sleeper(view, decision):
        await trio.sleep_forever()

    (game,) = run([sleeper, Diary(tmp_path)], games=1, timeout=1.5).games
    assert (game.failure.seat, game.failure.kind) == (0, "timeout")
    assert "await trio.sleep_forever()" in game.failure.traceback
    assert json.loads((tmp_path / "1.json").read_text())[-1] == repr(game.result)


def test_a_script_needs_no_main_guard_and_its_bots_start_afresh(tmp_path):
    (tmp_path / "script.py").write_text(
        "import supertrooper as st\n"
        "turns = []\n"
        "def mine(view, decision):\n"
        "    turns.append(view.turn)\n"
        "    assert turns == sorted(turns)\n"
        "    return decision.options[0]\n"
        "report = st.run_arena([mine, 'random'], games=3, jobs=1, rules=st.Rules(max_turns=4))\n"
        "print(report.standings[0].bot, len(report.games), len(report.failures))\n"
    )
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout == "mine 3 0\n"


def test_decks_are_ranked_with_what_their_replays_show_was_played(tmp_path):
    mine = evolve(st.load_deck("krite"), name="Forest")
    report = run(["random"], decks=["forest", mine], by_deck=True, games=2, replays=tmp_path)
    assert [(each.bot, each.deck) for each in report.standings] == [("random", "Forest"), ("random", "Forest (2)")]
    plays = [
        event.card
        for game in report.games
        for event in st.load_replay(game.replay).events()
        if event.kind == "move" and event.detail == "play" and event.seat == game.entrants.index(1)
    ]
    cards = [card for card in report.cards if card.deck == "Forest (2)"]
    assert plays
    assert {card.card: card.plays for card in cards} == {card: plays.count(card) for card in mine.counts}
    assert all(max(card.dealt, card.played) <= card.drawn <= card.games == 2 for card in cards)
    opening = st.load_replay(report.games[0].replay).frames(1)[0].view.players[1].hand
    assert set(report.games[0].dealt[1]) == {card.card for card in opening}


def test_an_interrupted_run_keeps_its_games_and_earlier_replays_and_leaves_no_worker(tmp_path):
    def stop_at_three(game):
        if game.number == 3:
            raise KeyboardInterrupt

    (tmp_path / "1-0001.replay").write_text("an earlier run's")
    before = set(psutil.Process().children())
    with pytest.raises(ArenaInterrupted) as stopped:
        run(["random", "random"], games=100_000, on_game=stop_at_three, replays=tmp_path)
    report = stopped.value.report
    assert [game.replay.name for game in report.games] == ["1-0001-2.replay", "1-0002.replay", "1-0003.replay"]
    assert (report.planned, report.standings[0].games) == (100_000, 3)
    assert (tmp_path / "1-0001.replay").read_text() == "an earlier run's"
    assert set(psutil.Process().children()) <= before


def test_a_run_keeps_its_bot_when_the_file_is_edited_or_the_folder_changes(tmp_path, monkeypatch):
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots/roamer.py").write_text(
        "import os\nos.chdir(os.path.dirname(__file__))\nopen(__file__, 'w').write('half an edit')\n"
        "bot = lambda view, decision: decision.options[0]"
    )
    monkeypatch.chdir(tmp_path)
    assert run(["bots/roamer.py:bot", "random"], games=2).reasons == {"turn_limit": 2}


def test_a_bot_that_cannot_be_loaded_stops_the_run_before_any_game(tmp_path):
    (tmp_path / "gone.py").write_text("import os\nos._exit(4)")
    with pytest.raises(st.InputError, match='no bot is named "rondom"'):
        run(["random", "rondom"])
    with pytest.raises(st.InputError, match=r"gone\.py:bot: it ended its process with status 4"):
        run(["random", f"{tmp_path / 'gone.py'}:bot"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"bots": ["random"]}, "at least two bots"),
        ({"bots": "random"}, "bots must be a list"),
        ({"bots": ["random"] * 101}, "the limit is 100"),
        ({"bots": ["random"] * 3, "games": 10**6}, "3,000,000 games in all"),
        ({"bots": ["random", partial(print, threading.Lock())]}, "can't be sent to a worker"),
        ({"games": 0}, "games must be a whole number"),
        ({"games": 2.5}, "games must be a whole number"),
        ({"jobs": 0}, "jobs must be a whole number"),
        ({"seed": "1"}, "seed must be a whole number"),
        ({"timeout": float("nan")}, "timeout must be"),
        ({"only": 3, "seed": None}, "give that run's seed"),
        ({"by_deck": True}, "takes one bot"),
        ({"bots": ["random"], "by_deck": True, "decks": ["krite"]}, "at least two decks"),
        ({"decks": []}, "at least one deck"),
        ({"rules": st.Rules(min_deck=60)}, "needs at least 60"),
        ({"replays": BOTS}, "can't save replays"),
        ({"scheduler": "tcp://127.0.0.1:1"}, "jobs or a scheduler"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(st.InputError, match=message):
        run(**{"bots": ["random", "random"]} | arguments)
