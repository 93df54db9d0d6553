"""The decks that a server offers, and the checking of those that clients bring."""

import random
from collections.abc import Mapping

import trio

from supertrooper.cards import CardPool, Deck, parse_deck
from supertrooper.errors import InputError
from supertrooper.harmless import one_line
from supertrooper.model import Rules
from supertrooper.model.rules import MAX_DECK
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.parts import DeckChoice


class ServerDecks:
    """Turns a client's choice into a deck of the server's cards. Nothing that a client sends is ever a path."""

    def __init__(self, cards: CardPool, decks: Mapping[str, Deck], seed: int | None) -> None:
        self.cards = cards
        self.decks = decks
        self._random = random.Random(seed)
        self._parsing = trio.CapacityLimiter(1)

    async def get(self, choice: DeckChoice, rules: Rules) -> Deck:
        """The deck, or the error "bad_deck"."""
        title = " ".join(one_line(choice.name or "", 80).split())
        try:
            if choice.text is not None:
                deck = await trio.to_thread.run_sync(self._parse, choice.text, limiter=self._parsing)
            elif choice.cards is not None:
                deck = self._count(choice.cards)
            else:
                deck, title = self._pick(choice.name, rules), ""
        except InputError as error:
            raise ProtocolError("bad_deck", str(error)) from None
        if faults := rules.deck_faults(deck):
            raise ProtocolError("bad_deck", f"this deck can't be played at this table: {'; '.join(faults[:10])}")
        return Deck(cards=deck.cards, pool=self.cards, name=title or one_line(deck.name, 80))

    def _parse(self, text: str) -> Deck:
        return parse_deck(text, cards=self.cards, name="deck")

    def _count(self, counts: Mapping[str, int]) -> Deck:
        if any(copies < 0 for copies in counts.values()) or sum(counts.values()) > MAX_DECK:
            raise InputError(f"a deck has at most {MAX_DECK} cards, and no count below 0")
        if unknown := [repr(card[:80]) for card in counts if card not in self.cards]:
            raise InputError(f"the server has no card {', '.join(unknown[:10])}; its host can add sets with --cards")
        # The pool's own strings, so that a thousand decks don't each keep a copy.
        return Deck(cards=[self.cards[card].id for card, n in counts.items() for _ in range(n)], pool=self.cards)

    def _pick(self, name: str | None, rules: Rules) -> Deck:
        if name is None:
            legal = [deck for deck in self.decks.values() if not rules.deck_faults(deck)]
            if not legal:
                raise InputError("none of the server's decks can be played at this table; bring your own")
            return self._random.choice(legal)
        for known, deck in self.decks.items():
            if known.casefold() == name.casefold():
                return deck
        raise InputError(f"the server has no deck {name[:80]!r}; it has {', '.join(self.decks) or 'none'}")
