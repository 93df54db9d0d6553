"""A caller's decks and opponents, as the messages that sit down at a table have them."""

from collections.abc import Mapping, Sequence
from typing import Any

from supertrooper.cards import Deck
from supertrooper.errors import InputError
from supertrooper.protocol.parts import BotSeat, DeckChoice

type AnyDeck = Deck | DeckChoice | Mapping[str, int] | str | None
"""A deck, a list as text in a DeckChoice, counts by card id, the name of a server's deck, or None for any of those."""


def deck_choice(deck: object) -> DeckChoice:
    """Any deck as the wire has it."""
    if isinstance(deck, DeckChoice):
        return deck
    if isinstance(deck, Deck):
        return DeckChoice(name=deck.name or None, cards=deck.counts)
    if isinstance(deck, Mapping):
        return DeckChoice(cards=dict(deck))
    if deck is None or isinstance(deck, str):
        return DeckChoice(name=deck)
    raise InputError(f"a deck must be a Deck, counts by card id or a server's deck by name, not {type(deck).__name__}")


def opponents(
    vs: str | Sequence[str] | None, vs_deck: AnyDeck | Sequence[AnyDeck], seats: int | None
) -> dict[str, Any]:
    """The fields of `open` that say who else sits there. One bot fills the table; a list has a seat each."""
    if not isinstance(vs, list | tuple):
        return {"bot": vs, "bot_deck": deck_choice(vs_deck), "seats": 2 if seats is None else seats}
    decks = [deck_choice(each) for each in (vs_deck if isinstance(vs_deck, list | tuple) else [vs_deck] * len(vs))]
    if len(decks) != len(vs):
        raise InputError(f"vs_deck must be one deck, or one for each of the {len(vs)} bots, not {len(decks)}")
    seats = max(2, len(vs) + 1) if seats is None else seats
    if len(vs) == 1 and seats == 2:  # said so that a 1.0 server understands it
        return {"bot": vs[0], "bot_deck": decks[0]}
    return {"bots": tuple(BotSeat(name=name, deck=deck) for name, deck in zip(vs, decks, strict=True)), "seats": seats}
