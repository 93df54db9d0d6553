"""What the others' decks and hands may hold, judging by the cards that they have shown."""

import math
import random
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Final

from supertrooper.cards import DECKS, Card, Deck, load_deck
from supertrooper.engine import Game
from supertrooper.errors import InputError
from supertrooper.model import PlayerView, View

_MORE_OF_THE_SAME: Final = 2  # in an unknown deck, how many more copies to expect for each that was shown
_DEALS: Final = 6  # how many deals compete to be one sample
_SETTLED: Final = 10  # after so many cards have left a hand, what is in it is mostly what didn't


def likely_games(view: View, *, seed: int | None = None, auto_pass: bool = False) -> Iterator[Game]:
    """Endless games that `view` could be of, like those of `Game.sample`, but with better guesses at hidden cards.

    A player's hidden cards come from a built-in deck while that fits all that they have shown, and else from the
    cards shown and their affiliations. A hand tends to hold what is slow to leave it: surprises and dear cards.

    Args:
        view: Any player's view, or a spectator's.
        seed: Decides all the games. Left out, it is random.
        auto_pass: As for `Game`.
    """
    if not isinstance(view, View):
        raise InputError(f"a sample is made from a View, not from a {type(view).__name__}")
    return _deal(view, random.Random(seed), auto_pass)


def _deal(view: View, dice: random.Random, auto_pass: bool) -> Iterator[Game]:
    guesses = [[None] if side.deck_list else likely_decks(view, side.seat) for side in view.players]
    hidden = [side for side in view.players if len(side.hand) < side.hand_size and side.grave + side.battle]
    while True:
        decks = [dice.choice(each) for each in guesses]
        seeds = [dice.getrandbits(64) for _ in range(_DEALS if hidden else 1)]
        games = [Game.sample(view, seed=each, decks=decks, auto_pass=auto_pass) for each in seeds]
        weights = [math.exp(sum([_plausibility(game, side) for side in hidden])) for game in games]
        yield dice.choices(games, weights)[0]


def _plausibility(game: Game, side: PlayerView) -> float:
    """The log of how much likelier than by chance a player is to be left with the hand that this game gives them."""
    cards = game.cards
    lingering = sum([_lingering(cards[card]) for card in game.tally(side.seat).hand[:10]])
    return min(1.0, (len(side.grave) + len(side.battle)) / _SETTLED) * lingering


def _lingering(card: Card) -> float:
    """The log of how much longer than a free event a card stays in a hand: an estimate, not a measurement."""
    return 0.5 * (card.type == "surprise") + 0.15 * min(card.price, 6)


@cache
def _built_in() -> tuple[Deck, ...]:
    return tuple(load_deck(name) for name in DECKS)


def _shown(view: View, seat: int) -> Counter[str]:
    side = view.players[seat]
    shown = Counter(card.card for each in view.players for card in each.battle if card.owner == seat)
    shown.update(card.card for card in (*side.hand, *side.grave, *side.removed))
    shown.update(known.card for known in side.deck_known)
    shown.update(item.card for item in view.queue if item.kind == "card" and item.seat == seat and item.card)
    return shown


def likely_decks(view: View, seat: int) -> list[Deck | None]:
    """Equally likely guesses at a seat's deck. None stands for any cards of the pool.

    A built-in deck is a guess only if it has the right size and holds every card shown. If none does, the guess is
    the cards shown, more copies of them, and the pool's others of their affiliations, or of none.
    """
    side, shown = view.players[seat], _shown(view, seat)
    size = shown.total() + side.hand_size - len(side.hand) + side.deck_size - len(side.deck_known)
    fitting: list[Deck | None] = [
        deck
        for deck in _built_in()
        if len(deck) == size and shown <= Counter(deck.cards) and all(card in view.cards for card in deck.cards)
    ]
    if not shown:  # a table with other sets was probably given them for a reason
        return fitting if fitting and len(view.cards.sets) == 1 else [None]
    if fitting:
        return fitting
    affiliations = {None, *(view.cards[card].affiliation for card in shown)}
    sets = {card.partition(":")[0] for card in shown}
    kindred = [
        id for id, card in view.cards.items() if card.affiliation in affiliations and id.partition(":")[0] in sets
    ]
    copies = size // len(kindred) + 1
    return [Deck(cards=[*shown.elements()] * (1 + _MORE_OF_THE_SAME * copies) + kindred * copies, pool=view.cards)]
