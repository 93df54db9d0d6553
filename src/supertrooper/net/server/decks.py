"""The decks that a server offers, and the checking of those that clients bring."""

import random
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Final
from weakref import WeakValueDictionary

import trio

from supertrooper.cards import DECKS, CardPool, Deck, load_deck, parse_deck
from supertrooper.errors import InputError
from supertrooper.harmless import one_line
from supertrooper.model import Rules
from supertrooper.model.rules import MAX_DECK
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.parts import DeckChoice

_USUAL_LIST: Final = 8000  # characters


def name_decks(decks: Mapping[str, Deck] | Iterable[Deck | str] | None, cards: CardPool | None) -> dict[str, Deck]:
    """The host's decks, by the names that clients see: a file's goes by the file's name, and any other by its title."""
    if decks is None:
        return {name: load_deck(name) for name in DECKS}
    given: Iterable[tuple[object, object]]
    if isinstance(decks, Mapping):
        given = decks.items()
    elif isinstance(decks, Iterable) and not isinstance(decks, str | Deck):
        given = [
            (Path(each).stem, load_deck(each, cards=cards))
            if isinstance(each, str | Path)
            else (getattr(each, "name", "") or f"deck-{number}", each)
            for number, each in enumerate(decks, 1)
        ]
    else:
        raise InputError("decks must be a list of decks, or a map from names to decks")
    named: dict[str, Deck] = {}
    for name, deck in given:
        if not isinstance(name, str) or not isinstance(deck, Deck):
            raise InputError(f"the deck {name!r} must be a Deck, such as load_deck gives, not {type(deck).__name__}")
        if any(name.casefold() == other.casefold() for other in named):
            raise InputError(f'two decks would both be called "{name}": rename one')
        named[name] = deck
    return named


class ServerDecks:
    """Turns a client's choice into a deck of the server's cards. Nothing that a client sends is ever a path."""

    def __init__(self, cards: CardPool, decks: Mapping[str, Deck], seed: int | None) -> None:
        self.cards = cards
        self.decks = decks
        self._random = random.Random(seed)
        # A long list waits only for long ones, and an address has one of each in line, however many it sends.
        self._readers = {is_long: trio.CapacityLimiter(1) for is_long in (False, True)}
        self._in_line = WeakValueDictionary[tuple[str, bool], trio.Lock]()

    async def get(self, choice: DeckChoice, rules: Rules, address: str, *, draft: bool = False) -> Deck:
        """The deck, or the error "bad_deck". A draft need not be one that the rules allow."""
        title = " ".join(one_line(choice.name or "", 80).split())
        try:
            if choice.text is not None:
                deck = await self._read(choice.text, address)
            elif choice.cards is not None:
                deck = self._count(choice.cards)
            else:
                deck, title = self._pick(choice.name, rules), ""
        except InputError as error:
            raise ProtocolError("bad_deck", str(error)) from None
        if not draft and (faults := rules.deck_faults(deck)):
            raise ProtocolError("bad_deck", f"this deck can't be played at this table: {'; '.join(faults[:10])}")
        return Deck(cards=deck.cards, pool=self.cards, name=title or one_line(deck.name, 80))

    def any_legal(self, rules: Rules) -> Deck | None:
        """One of the server's decks that these rules allow, at random."""
        legal = [deck for deck in self.decks.values() if not rules.deck_faults(deck)]
        return self._random.choice(legal) if legal else None

    def named(self, name: str) -> Deck:
        """The server's deck of this name, in any letter case."""
        for known, deck in self.decks.items():
            if known.casefold() == name.casefold():
                return deck
        raise InputError(f"the server has no deck {name[:80]!r}; it has {', '.join(self.decks) or 'none'}")

    async def _read(self, text: str, address: str) -> Deck:
        is_long = len(text) > _USUAL_LIST
        async with self._in_line.setdefault((address, is_long), trio.Lock()):
            parse = partial(parse_deck, text, cards=self.cards, name="deck")
            return await trio.to_thread.run_sync(parse, limiter=self._readers[is_long])

    def _count(self, counts: Mapping[str, int]) -> Deck:
        if any(copies < 0 for copies in counts.values()) or sum(counts.values()) > MAX_DECK:
            raise InputError(f"a deck has at most {MAX_DECK} cards, and no count below 0")
        if unknown := [repr(card[:80]) for card in counts if card not in self.cards]:
            raise InputError(f"the server has no card {', '.join(unknown[:10])}; its host can add sets with --cards")
        # The pool's own strings, so that a thousand decks don't each keep a copy.
        return Deck(cards=[self.cards[card].id for card, n in counts.items() for _ in range(n)], pool=self.cards)

    def _pick(self, name: str | None, rules: Rules) -> Deck:
        if name is not None:
            return self.named(name)
        if (deck := self.any_legal(rules)) is not None:
            return deck
        raise InputError("none of the server's decks can be played at this table; bring your own")
