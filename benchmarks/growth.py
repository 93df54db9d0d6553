"""How the engine's costs grow, and how long a program takes to start. Each ratio is from turns taken in one run."""

import gc
import random
import re
import subprocess
import sys
from importlib.resources import files
from statistics import median
from time import perf_counter, process_time

import psutil

import supertrooper as st
from supertrooper.cards import DECKS, CardPool, parse_set
from supertrooper.testing import Scenario, Side

POOL = st.load_cards()
BUILT_IN = [st.load_deck(name) for name in DECKS]


def seconds(call):
    calls, began = 0, process_time()
    while (spent := process_time() - began) < 0.1:
        call()
        calls += 1
    return spent / calls


def compare(title, small, large):
    print(f"{title}: {median(seconds(large) / seconds(small) for _ in range(7)):.1f}x")


def idle_game(turns):
    """A game with a long past and an empty table."""
    game = st.Game(BUILT_IN[:2], seed=1, rules=st.Rules(max_turns=10_000))
    while game.turn < turns:
        game.choose(game.decision.options[0])
    return game


def crowded(times):
    """A table with some of each deck's warriors and buildings on each side, so many times over."""

    def side(deck):
        cards = [POOL[card] for card in deck.counts if "unique" not in POOL[card].keywords]
        warriors = [card.id for card in cards if card.type == "warrior"][:5]
        buildings = [card.id for card in cards if card.type == "building"][:1]
        return Side(battle=(warriors + buildings) * times, hand=deck.cards[::8], deck=deck.cards)

    return [Scenario(side(BUILT_IN[place]), side(BUILT_IN[place + 1])).game for place in (0, 2, 4)]


def play_a_turn(games):
    for start in games:
        game, rng = start.clone(), random.Random(1)
        for _ in range(10):
            game.choose(rng.choice(game.decision.options))


def set_text(times):
    head, _, cards = (
        (files("supertrooper.cards") / "builtin/core.toml").read_text(encoding="utf-8").partition("[[card]]")
    )
    copies = (
        re.sub(r'(?m)^((?:id|name) = .*?)"(,| *}| *$)', rf'\g<1>{n}"\2', "[[card]]" + cards) for n in range(times)
    )
    return head + "".join(copies)


def memory_over_games():
    rng, process, marks = random.Random(1), psutil.Process(), []
    for number in range(1, 10_001):
        game = st.Game(rng.sample(BUILT_IN, 2), seed=number, auto_pass=True)
        while game.result is None:
            game.choose(rng.choice(game.decision.options))
        if number in (2_000, 10_000):
            gc.collect()
            marks.append(process.memory_info().rss / 1e6)
    print(f"memory after 2,000 and 10,000 random games: {marks[0]:.0f} and {marks[1]:.0f} MB")


def start_up(title, *arguments):
    def once():
        began = perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
        return perf_counter() - began

    print(f"{title}: {median(once() for _ in range(7)) * 1000:.0f} ms")


FIRST_GAME = """
import random, supertrooper as st
game = st.Game([st.load_deck("megastar"), st.load_deck("forest")], seed=1)
while game.result is None:
    game.choose(random.choice(game.decision.options))
"""


def main():
    compare("clone after 5,000 turns, against 50", idle_game(50).clone, idle_game(5_000).clone)
    few, many = crowded(1), crowded(10)
    for title, work in [
        ("ten decisions", play_a_turn),
        ("clone", lambda games: [game.clone() for game in games]),
        ("a fresh view", lambda games: [game.clone().view(0) for game in games]),
    ]:
        compare(f"{title} with 120 cards on the table, against 12", lambda w=work: w(few), lambda w=work: w(many))
    short, long = set_text(1), set_text(10)
    compare(
        "loading a set of ten times the cards",
        lambda: CardPool([parse_set(short)]),
        lambda: CardPool([parse_set(long)]),
    )
    start_up("Python alone", "-c", "pass")
    start_up("import and a whole first game", "-c", FIRST_GAME)
    start_up("supertrooper --help", "-m", "supertrooper", "--help")
    memory_over_games()


if __name__ == "__main__":
    main()
