import sys
import threading
from functools import partial
from pathlib import Path

import pytest

import supertrooper as st
from supertrooper.ai import BOTS, BotError, RandomBot, load_bot
from supertrooper.ai.loading import finding
from supertrooper.ai.loading.spec import parse_spec

DECISION = st.Decision(id=1, seat=0, kind="main", options=tuple(st.Option(kind="mode", mode=n) for n in range(50)))

MINE = """
from __future__ import annotations
from dataclasses import dataclass

calls = 0

def counting(view, decision):
    global calls
    calls += 1
    return decision.options[calls]

def nth(view, decision, n=0):
    return decision.options[n]

@dataclass
class Tuned:
    seed: int | None = None
    depth: int = 1
    label: str = ""
    bold: bool = False
    rate: float = 0.5
    def __call__(self, view, decision):
        return decision.options[self.depth]

class Waiter:
    async def decide(self, view, decision):
        return decision.options[0]

class Needy:
    def __init__(self, weights):
        self.weights = open(weights)

def make(n=2):
    return lambda view, decision: decision.options[n]

ready = Tuned(depth=4)
number = 7
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(MINE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    return tmp_path


def picks(bot, count=1):
    return [bot(None, DECISION).mode for _ in range(count)]


def test_random_follows_its_seed():
    assert picks(load_bot("random", seed=1), 9) == picks(RandomBot(seed=1), 9) != picks(load_bot("random", seed=2), 9)


def test_a_seed_in_the_name_beats_the_one_handed_out():
    assert picks(load_bot("random,seed=5", seed=1), 9) == picks(RandomBot(seed=5), 9)
    assert picks(load_bot(partial(RandomBot, seed=5), seed=1), 9) == picks(RandomBot(seed=5), 9)


@pytest.mark.parametrize("name", BOTS)
def test_every_built_in_bot_loads(name):
    assert load_bot(name, seed=1) is not load_bot(name, seed=1)


def test_a_files_globals_start_afresh_with_each_bot():
    first, second = load_bot("mine.py:counting"), load_bot("mine.py:counting")
    assert picks(first, 3) == picks(second, 3) == [1, 2, 3]


@pytest.mark.parametrize(("spec", "pick"), [("nth,n=3", 3), ("make", 2), ("make, n = 6", 6), ("ready", 4)])
def test_functions_factories_and_objects_are_bots(spec, pick):
    assert picks(load_bot(f"mine.py:{spec}", seed=1)) == [pick]


def test_a_class_gets_its_seed_and_typed_parameters():
    bot = load_bot("mine.py:Tuned,depth=3,label=007,b,bold=true,rate=2", seed=9)
    assert vars(bot) == {"seed": 9, "depth": 3, "label": "007,b", "bold": True, "rate": 2}


def test_an_actor_is_made_from_its_class():
    assert type(load_bot("mine.py:Waiter", seed=1)).__name__ == "Waiter"


def test_an_object_is_copied_unless_it_cannot_be():
    bot = RandomBot(seed=1)
    assert picks(load_bot(bot), 5) == picks(load_bot(bot), 5)
    bot.lock = threading.Lock()
    assert load_bot(bot) is bot


def test_a_module_is_found_in_the_current_folder_and_a_file_finds_its_neighbours(folder):
    (folder / "bots_here.py").write_text(MINE)
    assert picks(load_bot("bots_here:nth,n=8")) == [8]
    (folder / "far").mkdir()
    (folder / "far/neighbour_here.py").write_text("N = 11")
    (folder / "far/bot.py").write_text("from neighbour_here import N\nbot = lambda view, d: d.options[N]")
    assert picks(load_bot("far/bot.py:bot")) == [11]


def test_an_installed_entry_point_is_a_name(folder, request):
    (folder / "plugged_in.py").write_text(MINE)
    (folder / "plug-1.dist-info").mkdir()
    (folder / "plug-1.dist-info/METADATA").write_text("Name: plug\nVersion: 1\n")
    (folder / "plug-1.dist-info/entry_points.txt").write_text("[supertrooper.bots]\nclever = plugged_in:Tuned\n")
    sys.path.append(str(folder))
    finding._installed.cache_clear()
    request.addfinalizer(finding._installed.cache_clear)
    assert picks(load_bot("clever,depth=5")) == [5]


@pytest.mark.parametrize("path", [r"C:\My Bots\mine.py", "C:/bots, old/MINE.PY", r"\\host\share\b.py"])
def test_a_path_may_hold_colons_commas_and_spaces(path):
    spec = parse_spec(rf"{path}:Bot,weights=D:\w.npz")
    assert (spec.file, spec.name, spec.parameters) == (Path(path), "Bot", (("weights", r"D:\w.npz"),))


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("gredy", 'no bot is named "gredy". Did you mean "greedy"?'),
        ("", 'no bot is named ""'),
        ("ismcts,500", "write each parameter as key=value"),
        ("random,sead=1", 'no parameter "sead". Did you mean "seed"?'),
        ("random,seed=1,seed=2", "seed is given twice"),
        ("gone.py:bot", "can't read the bot's file gone.py"),
        ("gone:bot", 'no module is named "gone"'),
        ("bots/mine:bot", "write it as file.py:name or module:name"),
        ("mine.py", "say which bot in the file, as in mine.py:"),
        ("mine.py:tuned", 'mine.py has nothing named "tuned". Did you mean "Tuned"?'),
        ("mine.py:number", "is not a bot"),
        ("mine.py:ready,depth=1", "takes no parameters"),
        ("mine.py:Tuned,depth=1.5", 'depth must be a whole number, not "1.5"'),
        ("mine.py:Tuned,bold=maybe", "bold must be true or false"),
        ("mine.py:nth,n=x", "n must be a number"),
        ("mine.py:Needy", "mine.py:Needy,weights=..."),
        ("mine.py:Needy,weights=gone.npz", "mine.py:31: FileNotFoundError"),
    ],
)
def test_a_bad_name_says_what_is_wrong(spec, message):
    with pytest.raises(BotError) as caught:
        load_bot(spec)
    assert message in str(caught.value)


@pytest.mark.parametrize(
    ("source", "message"),
    [("\ndef bot(:", "2: SyntaxError"), ("import gone", "1: ModuleNotFoundError"), ("exit(3)", "1: SystemExit")],
)
def test_a_file_that_fails_is_reported_with_its_line(folder, source, message):
    (folder / "broken.py").write_text(source)
    with pytest.raises(BotError, match=f"broken.py:{message}"):
        load_bot("broken.py:bot")


def test_a_bot_may_be_annotated_with_names_that_only_a_type_checker_imports(tmp_path):
    file = tmp_path / "typed.py"
    file.write_text("def nth(view: View, decision: Decision, n: int = 0) -> Option:\n    return decision.options[n]\n")
    assert load_bot(f"{file}:nth,n=3")(None, DECISION).mode == 3
    with pytest.raises(BotError, match="n must be a whole number"):
        load_bot(f"{file}:nth,n=three")
