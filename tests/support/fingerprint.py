"""Print a digest of everything that every viewer sees in some seeded random games, to compare builds and processes."""

import hashlib
import random
import sys

import supertrooper as st
from supertrooper.cards import DECKS


def fingerprint(games):
    digest = hashlib.sha256()
    for seed in range(games):
        rng = random.Random(seed)
        game = st.Game([st.load_deck(DECKS[seed % 6]), st.load_deck(rng.choice(DECKS))], seed=seed)
        while game.result is None:
            digest.update(repr(game.decision).encode())
            if game.decision.id % 50 == 0:
                sample = st.Game.sample(game.view(game.decision.seat), seed=seed)
                digest.update(repr([sample.view(0), sample.view(1)]).encode())
            game.choose(rng.choice(game.decision.options))
        digest.update(repr([game.events(0), game.events(1), game.view(None)]).encode())
    return digest.hexdigest()


if __name__ == "__main__":
    print(fingerprint(int(sys.argv[1])))
