"""The pool of sets that a table plays with."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from supertrooper.cards.card import Card
from supertrooper.cards.cardset import CardSet, builtin_set, checked, read_set
from supertrooper.cards.faults import CardError, Fault, quote
from supertrooper.cards.lookup import Names
from supertrooper.errors import InputError


class CardPool(Mapping[str, Card]):
    """Every card of exactly these sets, by id and in order of id. Pools with the same sets are equal.

    A set that was built in Python is checked here. Faults, and two different sets with one id, raise CardError.

    Attributes:
        sets: Its sets, in order of id.
    """

    def __init__(self, sets: Iterable[CardSet]) -> None:
        by_id: dict[str, CardSet] = {}
        for each in map(checked, sets):
            if (first := by_id.setdefault(each.id, each)) is not each and first.hash != each.hash:
                cause = f"a different set{f', in {first.path},' if first.path else ''} has the id {quote(each.id)} too"
                file = str(each.path or f"set {quote(each.id)}")
                raise CardError([Fault(file=file, cause=cause, suggestion="Give one of them another id.")])
        self.sets = tuple(by_id[set_id] for set_id in sorted(by_id))
        cards = {card.id: card for each in self.sets for card in each.cards}
        self._cards = {card_id: cards[card_id] for card_id in sorted(cards)}

    def merge(self, other: CardPool) -> CardPool:
        """The pool with the sets of both."""
        if self == other:
            return self
        both = CardPool(self.sets + other.sets)
        return self if both == self else other if both == other else both

    @property
    def format(self) -> int:
        """The oldest format that has all its cards' words: 1 if supertrooper 1.0 can read them, else 2."""
        return max((each.format for each in self.sets), default=1)

    def art_file(self, card_id: str) -> Path | None:
        """The file of a card's `art`, if it has one and that is a file in its set's folder or below."""
        art = self[card_id].art
        folder = next(each.folder for each in self.sets if card_id.startswith(f"{each.id}:"))
        if (
            art
            and folder
            and os.path.isfile(folder / art)
            and (folder / art).resolve().is_relative_to(folder.resolve())
        ):
            return folder / art
        return None

    def find(self, name: str) -> Card:
        """The card with this id or name, in any language and with or without diacritics. Raises InputError."""
        cards = self._names.matches(name)
        if len(cards) != 1:
            raise InputError(". ".join(self._names.explain(name)))
        return cards[0]

    @cached_property
    def _names(self) -> Names:
        return Names(self._cards.values())

    @cached_property
    def _key(self) -> tuple[str, ...]:
        return tuple(each.hash for each in self.sets)

    def __getitem__(self, card_id: str) -> Card:
        return self._cards[card_id]

    def __contains__(self, card_id: object) -> bool:
        return card_id in self._cards

    def __iter__(self) -> Iterator[str]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, CardPool) and self._key == other._key)

    def __hash__(self) -> int:
        return hash(self._key)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_names"}

    def __repr__(self) -> str:
        return f"<CardPool of {len(self)} cards: {', '.join(each.id for each in self.sets)}>"


def load_cards(*sources: str | os.PathLike[str] | CardSet | CardPool) -> CardPool:
    """The built-in set, plus these set files, sets and pools. Raises CardError with the faults of them all."""
    return _load(sources, strict=False)


def load_strictly(files: Iterable[Path]) -> CardPool:
    """As `load_cards`, but whatever can never act is a fault too."""
    return _load(files, strict=True)


def _load(sources: Iterable[object], *, strict: bool) -> CardPool:
    sets: list[CardSet] = []
    faults: list[Fault] = []
    for source in sources:
        try:
            if isinstance(source, CardPool):
                sets += source.sets
            elif isinstance(source, CardSet):
                sets.append(checked(source))
            elif isinstance(source, str | os.PathLike):
                sets.append(read_set(Path(source), strict=strict))
            else:
                raise InputError(f"load_cards takes paths, sets and pools, each as an argument, not {quote(source)}")
        except CardError as error:
            faults += error.faults
    if faults:
        raise CardError(faults)
    return CardPool([builtin_set(), *sets]) if sets else _builtin_pool()


def ability_holders(pool: CardPool) -> dict[str, frozenset[str]]:
    """For each named ability, as "set:id", the ids of the cards that print it."""
    holders: dict[str, list[str]] = {}
    for card_set in pool.sets:
        named = {ability: holders.setdefault(f"{card_set.id}:{id}", []) for id, ability in card_set.abilities.items()}
        for card in card_set.cards:
            for ability in card.abilities:
                if ability.name:
                    named[ability].append(card.id)
    return {id: frozenset(cards) for id, cards in holders.items()}


@cache
def _builtin_pool() -> CardPool:
    return CardPool([builtin_set()])
