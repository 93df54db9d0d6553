"""Short games on the protocol's frozen cards, for tests that mustn't depend on how the built-in set is tuned."""

import json
import random
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import supertrooper as st
from supertrooper.cards import parse_set
from supertrooper.replays.record import Move, Setup

ROOT = Path(__file__).parents[2]
SET_FILE = ROOT / "protocol" / "cards.toml"
POOL = st.CardPool([parse_set(SET_FILE.read_bytes())])
COUNTS = {"cadet": 22, "glider": 12, "rifle": 6, "volley": 5, "spyglass": 3, "jam": 6}
DECK = st.Deck(cards=[f"drill:{card}" for card, copies in COUNTS.items() for _ in range(copies)], pool=POOL)
RULES = st.Rules(goal=4, max_turns=12)


def new_setup(seed=1, **changes):
    usual = {"table": "drill", "names": ("Ada", "Bo"), "decks": (DECK, DECK), "cards": POOL, "rules": RULES}
    return Setup(seed=seed, **usual | changes)


def eager(decision, chance):
    """An option at random, but seldom one that wastes the turn."""
    lively = [option for option in decision.options if option.kind not in ("end_turn", "mine", "recycle")]
    return chance.choice(lively or decision.options[:1])


def moves_of(game, seed=1):
    """Plays the game out, and yields each move once it is made. Now and then one is a step back."""
    chance = random.Random(seed)
    while decision := game.decision:
        going_back = decision.can_back and chance.random() < 0.2
        move = Move(decision.seat, "back") if going_back else Move(decision.seat, "choose", eager(decision, chance))
        move.apply(game)
        yield move


def with_one_wrong_value(text, chance):
    """A JSON document with one of its values, at any depth, replaced or deleted."""
    holder = document = json.loads(text)
    while True:
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not isinstance(holder[key], dict | list) or not holder[key] or chance.random() < 0.2:
            break
        holder = holder[key]
    holder[key] = chance.choice([None, -1, 7, 2**70, 1.5, True, "x", [], [[]], [7], {}, {"x": 1}, ...])
    if holder[key] is ...:
        del holder[key]
    return json.dumps(document).encode()


class Kept(NamedTuple):
    number: int
    setup: Setup
    moves: tuple[Move, ...]


async def unfinished(journal):
    """The games that a server would go on with. As it would, this aborts those that can't."""
    games = []
    for number, setup in (await journal.under_way()).items():
        try:
            games.append(Kept(number, setup, tuple(await journal.moves(number))))
        except st.SupertrooperError as error:
            await journal.abort(number, str(error))
    return games


async def keep(journal, setup, steps=None):
    """Has the journal keep a game, as a table would: the whole of it, or its first steps."""
    game, number, moves = setup.game(), await journal.begin(setup), []
    for move in islice(moves_of(game), steps):
        move = move._replace(clock=59.5)
        await journal.record(number, len(moves), [move], game)
        moves.append(move)
    if game.result:
        await journal.finish(number, setup, moves, game)
    return Kept(number, setup, tuple(moves))
