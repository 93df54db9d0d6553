"""Version 1's table of cards: a row of fixed features for each card of a pool."""

import hashlib
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, Final

from attrs import fields, has

from supertrooper.ai.learning.extra import learn_extra
from supertrooper.cards import Card, CardPool
from supertrooper.cards.selectors import Select, parts_of
from supertrooper.engine.export.encoding import KEYWORDS

with learn_extra():
    import numpy as np
    from numpy.typing import NDArray

_SKETCH: Final = 24
_NO_RULE: Final = ("id", "author", "art")


def _each(prefix: str, words: str) -> tuple[str, ...]:
    return tuple(f"{prefix}:{word}" for word in words.split())


FEATURES: Final = (
    *("fight", "shoot", "defence", "value", "actions", "price"),
    *_each("type", "warrior gear circumstance event surprise incantation enchantment building zone animal"),
    *_each("slot", "weapon two_handed vehicle armour"),
    *_each("affiliation", "megastar capitals canasta wailing krite forest"),
    *_each("keyword", " ".join(KEYWORDS)),
    *_each("timing", "static play action surprise trigger"),
    *_each("selects", "you opponent anyone"),
    *_each("effect", "Wound Heal Kill Destroy Prevent Move Transfer AddCounters Link FollowUp Copy Cancel EndCombat"),
    *_each("effect", "SwapDefender SetTactic Withdraw Gain Lose Take ExtraActions Draw Discard Look Fetch AddStats"),
    *_each("effect", "SetStats DoubleStats SwapStats GearBonus KillBonus Grant Remove Control Price Impose"),
    *(f"sketch:{at}" for at in range(_SKETCH)),
)
"""The names of the columns of `card_table`. Amounts are in tens. The sketch is a hash of all that a card does."""


@lru_cache(maxsize=8)
def card_table(cards: CardPool) -> NDArray[np.float32]:
    """A row of `FEATURES` for each card, at the number by which observations name it. Row 0, for no card, is zero.

    A row depends on its card alone, so a policy carries over to other pools. Cards that differ in any rule have
    different rows, and those that share much have similar ones.
    """
    table = np.zeros((len(cards) + 1, len(FEATURES)), np.float32)
    for row, card in zip(table[1:], cards.values(), strict=True):
        named = _named_features(card)
        row[:-_SKETCH] = [named.get(name, 0) for name in FEATURES[:-_SKETCH]]
        row[-_SKETCH:] = _sketch(card)
    table.flags.writeable = False
    return table


def has_keyword(keywords: tuple[str, ...], word: str) -> bool:
    """Whether a keyword is among these, or its form for both tactics is."""
    return word in keywords or word.removesuffix("_fight").removesuffix("_shoot") in keywords


def _named_features(card: Card) -> dict[str, float]:
    parts = list(parts_of(card.abilities))
    flags = [f"type:{card.type}", f"slot:{card.slot}", f"affiliation:{card.affiliation}"]
    flags += [f"keyword:{word}" for word in KEYWORDS if has_keyword(card.keywords, word)]
    flags += [f"timing:{ability.timing}" for ability in card.abilities]
    flags += [f"selects:{part.owner}" for part in parts if isinstance(part, Select) and part.which in ("all", "others")]
    flags += [f"effect:{type(part).__name__}" for part in parts]
    return dict.fromkeys(flags, 1.0) | {name: min(max(getattr(card, name) / 10, -10), 10) for name in FEATURES[:6]}


def _sketch(card: Card) -> NDArray[np.float64]:
    """Each fact about the card stands for a fixed random direction, and these are summed."""
    facts = list(_facts(card, ""))
    facts.append(" ".join(facts))  # They are in order, which matters too.
    digests = b"".join(hashlib.shake_128(fact.encode()).digest(2 * _SKETCH) for fact in facts)
    directions = np.frombuffer(digests, "<i2").reshape(-1, _SKETCH) / 2**15
    sketch: NDArray[np.float64] = directions.sum(axis=0) / np.sqrt(len(directions))
    return sketch


def _facts(value: Any, path: str) -> Iterator[str]:
    """What a definition says. A field at its default says nothing, so a new one in the language changes no row."""
    if isinstance(value, tuple):
        for each in value:
            yield from _facts(each, path)
    elif has(type(value)):
        yield (path := f"{path}/{type(value).__name__}")
        for field in fields(type(value)):
            own = getattr(value, field.name)
            is_wording = isinstance(own, Mapping) or (isinstance(value, Card) and field.name in _NO_RULE)
            if not is_wording and own != field.default:
                yield from _facts(own, f"{path}.{field.name}")
    else:
        yield f"{path}={value!r}"
