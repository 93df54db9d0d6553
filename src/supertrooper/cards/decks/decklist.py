"""Decks from lists and files, and back into a list."""

import os
from functools import cache
from pathlib import Path
from typing import Final, get_args

import attrs

from supertrooper.cards import limits
from supertrooper.cards.card import Card
from supertrooper.cards.decks.deck import Deck
from supertrooper.cards.decks.lists.reader import read_list, set_files
from supertrooper.cards.documents import builtin_file
from supertrooper.cards.faults import DeckError, Fault, did_you_mean, either, nearest, quote
from supertrooper.cards.files import decode, read_file
from supertrooper.cards.lookup import Names
from supertrooper.cards.pool import CardPool, load_cards
from supertrooper.cards.words import AFFILIATIONS, CardType, Lang
from supertrooper.errors import InputError
from supertrooper.harmless import spelled_out

DECKS: Final[tuple[str, ...]] = AFFILIATIONS
"""The names of the built-in decks."""

_SECTIONS: Final = {
    "en": "Warriors|Gear|Circumstances|Events|Surprises|Incantations|Enchantments|Buildings|War zones|Animals",
    "cs": "Bojovníci|Vercajk|Okolnosti|Události|Překvapení|Zaklínadla|Očarování|Stavby|Válečné zóny|Zvířata",
}


def load_deck(name: str | os.PathLike[str], *, cards: CardPool | None = None) -> Deck:
    """A built-in deck by its name, or the deck in a file, with any set files that it names.

    `cards` is the pool to look in: by default, the built-in set. Raises DeckError, or CardError for a named set.
    """
    if not isinstance(name, str | os.PathLike):
        raise InputError(f"a deck is loaded by its name or its file's path, not by {quote(name)}")
    pool = _pool(cards)
    if isinstance(name, str) and name.lower() in DECKS:
        deck = _builtin(name.lower())
        complete = all(card in pool for card in deck.cards)
        return deck if cards is None else attrs.evolve(deck, pool=pool if complete else pool.merge(deck.pool))
    path = Path(name)
    if not path.suffix and len(path.parts) < 2 and not os.path.isfile(path):
        advice = did_you_mean(nearest(path.name.lower(), DECKS)) or f"Name a file, or {either(DECKS)}."
        raise DeckError([Fault(file=os.fspath(name), cause="there is no such deck or file", suggestion=advice)])
    if path.suffix.lower() == ".toml":
        raise DeckError([Fault(file=str(path), cause="it is a set, not a deck list", suggestion="Load it as cards.")])
    text = decode(read_file(path, limits.MAX_DECK_BYTES, DeckError), str(path), limits.MAX_DECK_BYTES, DeckError)
    names = None
    if files := _named_sets(text, path):
        named = load_cards(*files)
        pool = pool.merge(named)
        # So the list still loads when a later built-in set gains a card with one of its names.
        names = Names(pool.values(), preferred={each.id for each in named.sets if each.path})
    return _read(text, pool, str(path), spelled_out(path.stem), names)


def parse_deck(text: str | bytes, *, cards: CardPool | None = None, name: str = "<deck>") -> Deck:
    """The deck in a list, which needn't be trusted: set files that it names are never opened.

    `cards` is the pool to look in, and `name` is what faults call the list. Raises DeckError.
    """
    text = decode(text, name, limits.MAX_DECK_BYTES, DeckError)
    try:
        return _read(text, _pool(cards), name, "")
    except DeckError as error:
        unopened = [
            Fault(file=name, line=line, cause=f"{quote(file)} isn't opened from here", suggestion="The host loads it.")
            for line, file in set_files(text)[: limits.MAX_DECK_SETS]
        ]
        raise DeckError([*error.faults, *unopened]) from None


def format_deck(deck: Deck, lang: Lang = "en", *, set_files: bool = False) -> str:
    """A list by card type that loads again. With `set_files`, it names the files of its sets by their full paths."""
    lines = [f"title: {spelled_out(deck.name)}"] if deck.name.strip() else []
    counts = deck.counts
    if set_files:
        used = {card.partition(":")[0] for card in counts}
        lines += [f"cards: {each.path}" for each in deck.pool.sets if each.id in used and each.path]
    lines.append(f"# {'Počet karet' if lang == 'cs' else 'Cards'}: {len(deck)}")
    cards = sorted((deck.pool[card] for card in counts), key=lambda card: (card.value, card.id))
    for card_type, heading in zip(get_args(CardType), _SECTIONS[lang].split("|"), strict=True):
        if section := [card for card in cards if card.type == card_type]:
            lines += ["", f"# {heading} ({sum(counts[card.id] for card in section)})"]
            lines += [_line(card, counts[card.id], deck.pool, lang) for card in section]
    return "\n".join(lines) + "\n"


def _line(card: Card, count: int, pool: CardPool, lang: Lang) -> str:
    """The card by its name if that reads back as the same card, and else by its id."""
    line = f"{count} {card.title(lang)}"
    try:
        if _read(line, pool, "", "").counts == {card.id: count}:
            return line
    except DeckError:
        pass
    return f"{count} {card.id}  # {card.title(lang)}"


def _pool(cards: CardPool | None) -> CardPool:
    if cards is not None and not isinstance(cards, CardPool):
        raise InputError(f"cards must be a pool from load_cards, not {quote(cards)}")
    return load_cards() if cards is None else cards


def _named_sets(text: str, deck_file: Path) -> list[Path]:
    paths: dict[Path, None] = {}
    faults = []
    for line, name in set_files(text):
        path = deck_file.parent / name.replace("\\", "/")
        paths[path] = None
        if len(paths) > limits.MAX_DECK_SETS:
            cause = f"it names more than {limits.MAX_DECK_SETS} set files"
            raise DeckError([Fault(file=str(deck_file), line=line, cause=cause, suggestion="Join some.")])
        if not os.path.isfile(path):
            advice = "Put it beside the list, or take this line out and load it with --cards."
            faults.append(Fault(file=str(deck_file), line=line, cause=f"there is no {quote(name)}", suggestion=advice))
    if faults:
        raise DeckError(faults)
    return list(paths)


def _read(text: str, pool: CardPool, file: str, untitled: str, names: Names | None = None) -> Deck:
    listing = read_list(text, names or pool._names, file)
    return Deck(cards=listing.counts.elements(), pool=pool, name=listing.title or untitled)


@cache
def _builtin(name: str) -> Deck:
    return _read(builtin_file(f"{name}.txt"), load_cards(), f"{name}.txt", name.title())
