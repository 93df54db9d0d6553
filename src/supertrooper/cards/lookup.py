"""Finding cards by what people call them: an id or a name, in any language, letter case or spelling."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Final

from supertrooper.cards.card import Card
from supertrooper.cards.faults import did_you_mean, either, nearest, quote, unaccented

_SHORTLIST: Final = 25


def fold(text: str) -> str:
    """Only the letters and digits of `text`, in lower case and without diacritics."""
    return re.sub(r"[\W_]+", "", unaccented(text))


def _exact(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


class _Spellings:
    """Words, indexed by their pairs of letters, so that a guess compares a text with a few of them and not with all."""

    def __init__(self, words: Iterable[str]) -> None:
        self._with_pair: defaultdict[str, list[str]] = defaultdict(list)
        for word in words:
            for pair in _pairs(word):
                self._with_pair[pair].append(word)

    def nearest(self, text: str, cutoff: float) -> list[str]:
        shared: Counter[str] = Counter()
        for pair in _pairs(text[:100]):
            shared.update(self._with_pair.get(pair, ()))
        return nearest(text, (word for word, _ in shared.most_common(_SHORTLIST)), count=3, cutoff=cutoff)


def _pairs(word: str) -> Iterable[str]:
    return dict.fromkeys(map("".join, zip(f"^{word}", f"{word}$", strict=True)))


class Names:
    """An index of cards. A spelling that fits exactly beats one that fits only when folded.

    Among cards that fit equally, those of the `preferred` sets win.
    """

    def __init__(self, cards: Iterable[Card], preferred: Collection[str] = ()) -> None:
        self._preferred = preferred
        self._ids: dict[str, Card] = {}
        self._exact: dict[str, dict[str, Card]] = {}
        self._folded: dict[str, dict[str, Card]] = {}
        self._spelling: dict[str, str] = {}
        for card in cards:
            self._ids[card.id] = card
            for name in (*card.name.values(), card.id.partition(":")[2]):
                self._exact.setdefault(_exact(name), {})[card.id] = card
                if folded := fold(name):
                    self._folded.setdefault(folded, {})[card.id] = card
                    self._spelling.setdefault(folded, name)

    def matches(self, text: str) -> list[Card]:
        """Every card that `text` could mean."""
        exact = _exact(text)
        if exact in self._ids:
            return [self._ids[exact]]
        cards = list((self._exact.get(exact) or self._folded.get(fold(text), {})).values())
        return [card for card in cards if card.id.partition(":")[0] in self._preferred] or cards

    def within(self, text: str) -> bool:
        """Whether some words of `text` are a card's name."""
        words = [fold(word) for word in re.split(r"[\W_]+", text)]
        runs = ("".join(words[at : at + size]) for at in range(len(words)) for size in range(1, 7))
        return any(run in self._folded for run in runs)

    def near(self, text: str, *, cutoff: float = 0.6) -> list[str]:
        """The names that are most like `text`."""
        if re.fullmatch(r"[\w-]+:[\w-]+", text):
            return self._similar_ids.nearest(text.lower(), max(cutoff, 0.7))
        return [self._spelling[each] for each in self._similar_names.nearest(fold(text), cutoff)]

    @cached_property
    def _similar_ids(self) -> _Spellings:
        return _Spellings(self._ids)

    @cached_property
    def _similar_names(self) -> _Spellings:
        return _Spellings(self._spelling)

    def explain(self, text: str, *, guess: bool = True) -> tuple[str, str]:
        """The cause and the suggestion for a `text` that doesn't mean exactly one card."""
        if cards := self.matches(text):
            return f"{len(cards)} cards are named {quote(text)}", f"Write {either([c.id for c in cards[:5]])}."
        folded = fold(text)
        partial = (name for each, name in self._spelling.items() if len(folded) > 2 and folded in each)
        near = did_you_mean(self.near(text) or list(partial)[:3]) if guess else ""
        return f"no card is named {quote(text)}", near or "Check the name, and that the card's set is loaded."
