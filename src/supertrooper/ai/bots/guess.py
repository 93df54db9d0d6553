"""What the opponent's deck may hold, judging by the cards that it has shown."""

from collections import Counter
from functools import cache

from supertrooper.cards import DECKS, Deck, load_deck
from supertrooper.model import View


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
    the cards shown and the pool's others of their affiliations, or of none.
    """
    side, shown = view.players[seat], _shown(view, seat)
    if not shown:
        return [None]
    size = shown.total() + side.hand_size - len(side.hand) + side.deck_size - len(side.deck_known)
    fitting: list[Deck | None] = [
        deck
        for deck in _built_in()
        if len(deck) == size and shown <= Counter(deck.cards) and all(card in view.cards for card in deck.cards)
    ]
    if fitting:
        return fitting
    affiliations = {None, *(view.cards[card].affiliation for card in shown)}
    kindred = [id for id, card in view.cards.items() if card.affiliation in affiliations]
    copies = size // len(kindred) + 1
    return [Deck(cards=[*shown.elements(), *shown, *kindred * copies], pool=view.cards)]
