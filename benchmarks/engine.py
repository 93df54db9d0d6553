"""The engine beside its peers: random play, cloning and sampling. Needs the extra "peers".

Each round times a peer and then the engine, in CPU time, and a figure is the median of the rounds' ratios.
Only decisions with two or more options are counted, though all are timed. Setting a game up is not timed.
"""

import random
from statistics import median
from time import process_time

import attrs
import catanatron
import pyspiel

import supertrooper as st
from supertrooper.cards import DECKS
from supertrooper.engine import COMPILED

ROUNDS = 9
SECONDS = 0.3
rng = random.Random(1)


class Ours:
    decks = tuple(st.load_deck(name) for name in DECKS)

    def __init__(self, seats=2):
        self.seats = seats

    def new(self):
        return st.Game(rng.sample(self.decks, self.seats), seed=rng.getrandbits(32), auto_pass=True)

    def play(self, game, most=float("inf")):
        real = 0
        while real < most and game.result is None:
            options = game.decision.options
            real += len(options) > 1
            game.choose(rng.choice(options))
        return real


class GinRummy:
    rules = pyspiel.load_game("gin_rummy")

    def new(self):
        state = self.rules.new_initial_state()
        while state.is_chance_node():  # the deal
            state.apply_action(rng.choice(state.legal_actions()))
        return state

    def play(self, state, most=float("inf")):
        real, over = 0, pyspiel.PlayerId.TERMINAL
        while real < most and (player := state.current_player()) != over:
            actions = state.legal_actions()
            real += player >= 0 and len(actions) > 1
            state.apply_action(rng.choice(actions))
        return real


def under_way(kind, decisions):
    games = [kind.new() for _ in range(30)]
    for game in games:
        kind.play(game, decisions)
    return games


def catan_under_way():
    game = catanatron.Game([catanatron.RandomPlayer(colour) for colour in list(catanatron.Color)[:2]])
    for _ in range(200):
        if game.winning_color() is None:
            game.play_tick()
    return game


def microseconds(prepare, work):
    """The time for one unit of `work`, which says how many units it did on what `prepare` made."""
    units = spent = 0
    while spent < SECONDS:
        batch = prepare()
        began = process_time()
        units += sum(map(work, batch))
        spent += process_time() - began
    return spent / units * 1e6


def playing(kind):
    return lambda: microseconds(lambda: [kind.new() for _ in range(10)], kind.play)


def calling(function, prepare):
    return lambda: microseconds(prepare, lambda thing: function(thing) is not None)


def compare(title, peer, ours, *, as_rate=False):
    rounds = [(peer(), ours()) for _ in range(ROUNDS)]
    theirs, mine = (median(times) for times in zip(*rounds, strict=True))
    ratio = median(our_time / their_time for their_time, our_time in rounds)
    if as_rate:
        print(f"{title}: {1 / ratio:.2f}x the peer's rate ({1e6 / mine:,.0f} against {1e6 / theirs:,.0f} a second)")
    else:
        print(f"{title}: {ratio:.2f}x the peer's time ({mine:.1f} against {theirs:.1f} us)")


def main():
    print("build:", "compiled" if COMPILED else "pure Python")
    games = [game for game in under_way(Ours(), 60) if game.result is None]
    views = [game.view(game.decision.seat) for game in games]
    gins = [state for state in under_way(GinRummy(), 30) if state.current_player() >= 0]
    catans = [catan_under_way() for _ in range(10)]
    uniform = pyspiel.UniformProbabilitySampler(0.0, 1.0)
    resampling = calling(lambda state: state.resample_from_infostate(state.current_player(), uniform), lambda: gins)

    def sample(view):
        return st.Game.sample(view, seed=rng.getrandbits(32))

    compare("random play, beside gin rummy", playing(GinRummy()), playing(Ours()), as_rate=True)
    compare("a decision at four seats, with two as its peer", playing(Ours()), playing(Ours(4)))
    compare(
        "clone, beside Catanatron", calling(catanatron.Game.copy, lambda: catans), calling(st.Game.clone, lambda: games)
    )
    compare("sample, beside gin rummy", resampling, calling(sample, lambda: views))
    compare(
        "a view's first sample, beside gin rummy", resampling, calling(sample, lambda: list(map(attrs.evolve, views)))
    )


if __name__ == "__main__":
    main()
