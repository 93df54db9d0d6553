"""How a card pool travels: as `cards` messages of a modest size, encoded once for everybody."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Final, get_args

from attrs import evolve

from supertrooper.cards import Card, CardPool, set_from_document, set_to_document, text
from supertrooper.cards.card import in_language
from supertrooper.cards.words import CardType, Keyword, PlayerRule, Sphere
from supertrooper.errors import InputError
from supertrooper.protocol.codec import Document, pack, to_document, unstructure
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.messages import Cards
from supertrooper.protocol.parts import CardEntry, CardFace

PIECE: Final = 48_000
"""About how many bytes of a long list go into one message."""

_received: dict[str, CardPool] = {}


def pool_id(pool: CardPool) -> str:
    """A digest of the pool's content."""
    return hashlib.sha256(" ".join(each.hash for each in pool.sets).encode()).hexdigest()[:32]


def pool_pieces(pool: CardPool, lang: str | None = None) -> Iterator[Cards]:
    """The messages that carry a pool, with its cards' faces if a language is given."""
    piece = Cards(pool=pool_id(pool))
    empty = piece
    if lang is not None:
        piece = evolve(piece, words=_words(lang), help=_help(lang))
    size = 0
    for card_set in pool.sets:
        header = dict(set_to_document(card_set))
        definitions = header.pop("card", [])
        piece = evolve(piece, sets=(*piece.sets, header))
        size += len(pack(header))
        for card, definition in zip(card_set.cards, definitions, strict=True):
            if size > PIECE:
                yield evolve(piece, more=True)
                piece, size = empty, 0
            entry = CardEntry(id=card.id, definition=definition, face=None if lang is None else _face(card, pool, lang))
            piece = evolve(piece, cards=(*piece.cards, entry))
            size += len(pack(unstructure(entry)))
    yield piece


@lru_cache(maxsize=16)
def packed_pool(pool: CardPool, lang: str | None, packer: Callable[[Document], bytes]) -> tuple[bytes, ...]:
    """`pool_pieces`, ready to send."""
    return tuple(packer(to_document(piece)) for piece in pool_pieces(pool, lang))


def read_pool(pieces: Sequence[Cards]) -> CardPool:
    """The pool that these messages carry, checked like any set file."""
    if known := _received.get(pieces[0].pool):
        return known
    try:
        documents = {header["id"]: {**header, "card": []} for piece in pieces for header in piece.sets}
        for piece in pieces:
            for entry in piece.cards:
                documents[entry.id.partition(":")[0]]["card"].append(entry.definition)
        pool = CardPool([set_from_document(each, name="the server's cards") for each in documents.values()])
    except KeyError, TypeError:
        raise ProtocolError("bad_message", "the server sent a card without its set") from None
    except InputError as error:
        raise ProtocolError("bad_message", f"the server's cards may need a newer supertrooper:\n{error}") from None
    if len(_received) >= 8:
        _received.clear()
    _received[pool_id(pool)] = pool  # By our own digest, so that no server can pass cards off as another's.
    return pool


def _face(card: Card, pool: CardPool, lang: str) -> CardFace:
    return CardFace(
        name=card.title(lang),
        type=card.type,
        type_name=text.type_name(card.type, lang),
        type_line=text.type_line(card, pool, lang),
        slot=card.slot,
        affiliation=card.affiliation,
        affiliation_name=card.affiliation and text.affiliation_name(card.affiliation, pool, lang),
        tags=tuple(text.tag_name(tag, pool, lang) for tag in card.tags),
        keywords=card.keywords,
        actions=card.actions,
        price=card.price,
        fight=card.fight,
        shoot=card.shoot,
        defence=card.defence,
        value=card.value,
        text=text.card_text(card, pool, lang),
        flavour=in_language(card.flavour, lang),
        author=card.author,
        note=in_language(card.note, lang),
    )


def _words(lang: str) -> dict[str, str]:
    return {
        **{word: text.keyword_name(word, lang) for word in get_args(Keyword)},
        **{word: text.sphere_name(word, lang) for word in get_args(Sphere)},
        **{word: text.rule_name(word, lang) for word in get_args(PlayerRule)},
    }


def _help(lang: str) -> dict[str, str]:
    return {
        **{word: text.keyword_help(word, lang) for word in get_args(Keyword)},
        **{word: text.type_help(word, lang) for word in get_args(CardType)},
    }
