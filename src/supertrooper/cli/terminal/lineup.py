"""Who sits where in a local game, and with which deck or in which saved game."""

import random
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

from attrs import frozen

from supertrooper.actors.actor import Player
from supertrooper.ai import BOTS, load_bot
from supertrooper.cards import DECKS, CardPool, Deck, load_deck
from supertrooper.cards.text.shapes import capital
from supertrooper.cli.options import bots_name, own_name
from supertrooper.engine import Game
from supertrooper.errors import InputError
from supertrooper.model import Rules
from supertrooper.net.local import HUMAN, seating
from supertrooper.replays import load_replay

__all__ = ["HUMAN", "Lineup", "deal", "kind_of", "resumed"]


@frozen(kw_only=True)
class Lineup:
    """The players and names by seat, and either decks or a `game`. `flags` bring this lineup back with `--resume`."""

    players: Sequence[Player]
    names: Sequence[str]
    flags: Sequence[str]
    decks: Sequence[Deck] = ()
    rules: Rules | None = None
    first: int | None = None
    game: Game | None = None


def kind_of(opponent: str) -> str:
    """What `--vs` names, without its parameters."""
    return opponent.partition(",")[0].strip().lower()


def deal(
    vs: Sequence[str],
    decks: Sequence[str | None],
    name: str | None,
    pool: CardPool,
    rules: Rules | None,
    seed: int | None,
    first: int | None,
) -> Lineup:
    """A new game. Seats that have no deck named get built-in ones, all different while there are enough."""
    others = [_name(each, seat) for seat, each in enumerate(vs, 1)]
    others = [f"{each[:37]} {seat}" if others.count(each) > 1 else each for seat, each in enumerate(others, 2)]
    players, names = seating(_players(vs), own_name() if name is None else name, others, 0)
    if len(decks) > len(players):
        raise InputError(f"--vs-deck is given {len(decks) - 1} times, which is more than there are opponents")
    if first is not None and not 1 <= first <= len(players):
        raise InputError(f"--first must be from 1 to {len(players)}, not {first}")
    named = [None if each is None else load_deck(each, cards=pool) for each in decks]
    named += [None] * (len(players) - len(named))
    taken = [each.name.lower() for each in named if each is not None]
    free = [each for each in DECKS if each not in taken] or list(DECKS)
    spare = cycle(random.Random(seed).sample(free, min(len(players), len(free)))[::-1])
    return Lineup(
        players=players,
        names=names,
        flags=_flags(vs, names[1:]),
        decks=[load_deck(next(spare), cards=pool) if each is None else each for each in named],
        rules=rules,
        first=None if first is None else first - 1,
    )


def resumed(path: Path, turn: int | None, vs: Sequence[str], name: str | None) -> Lineup:
    """A saved game. The person takes the seat with their `name`, or else the first."""
    replay = load_replay(path)
    game = replay.game_at() if turn is None else replay.game_at(turn=turn)
    if game.result is not None:
        raise InputError(f"{path}: this game is over. To play on from earlier, add --turn with 1 to {game.turn}")
    names = list(replay.names)
    seat = next((at for at, each in enumerate(names) if name and each.casefold() == name.casefold()), 0)
    mine = names.pop(seat)
    if len(vs) not in (0, 1, len(names)):
        raise InputError(f"{path} has {len(names) + 1} players, so give --vs once, or once for each opponent")
    vs = list(vs) * (len(names) // len(vs)) if vs else [_guess(each) for each in names]
    players, all_names = seating(_players(vs), mine if seat or name is None else name, names, seat)
    return Lineup(players=players, names=all_names, flags=_flags(vs, names) + ["--name", mine] * (seat > 0), game=game)


def _players(vs: Sequence[str]) -> list[str]:
    players = [HUMAN if kind_of(each) == HUMAN else each for each in vs]
    for each in dict.fromkeys(players):
        if each != HUMAN:
            load_bot(each)  # A misspelt name is reported before anything starts.
    return players


def _name(opponent: str, seat: int) -> str:
    if kind_of(opponent) != HUMAN:
        return capital(bots_name(opponent))
    key, _, name = opponent.partition(",")[2].partition("=")
    if key.strip() not in ("", "name") or bool(key) != bool(name.strip()):
        raise InputError(f'--vs {opponent}: a person has only a name, as in "human,name=Bo"')
    return name.strip() or f"Player {seat + 1}"


def _guess(name: str) -> str:
    """A replay keeps only names, but a built-in bot's name says which it was."""
    bot = name.partition(" ")[0].lower()
    return bot if bot in BOTS else "greedy"


def _flags(vs: Sequence[str], names: Sequence[str]) -> list[str]:
    are_guessed = list(vs) == [_guess(name) for name in names]
    return [] if are_guessed else [word for each in vs for word in ("--vs", each)]
