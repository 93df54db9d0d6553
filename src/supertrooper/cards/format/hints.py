"""Guesses at what the author of a wrong word meant."""

from collections.abc import Collection
from typing import Final

from supertrooper.cards.faults import did_you_mean, either, nearest, slug

# For each of our words, what other games and the Czech rulebook call it.
_SYNONYMS: Final = {
    "ability": "abilities schopnost text effect effects do when",
    "actions": "akce",
    "add_stats": "boost buff modify bonus",
    "affiliation": "faction prislusnost",
    "always": "static passive",
    "animal": "zvire",
    "arrives": "enters",
    "art": "image picture obrazek",
    "building": "stavba",
    "cancel": "counter",
    "card": "karta karty",
    "circumstance": "okolnost",
    "cs": "cz czech",
    "defence": "obrana toughness armour armor",
    "do": "effect effects then",
    "enchantment": "ocarovani",
    "event": "udalost",
    "fight": "zapas attack strength power",
    "gear": "vercajk equipment item weapon",
    "grave": "hrob graveyard discard",
    "if": "condition",
    "in": "place from zone",
    "incantation": "zaklinadlo spell",
    "mage": "kouzelnik wizard",
    "name": "nazev jmeno title",
    "opponent": "enemy souper",
    "owner": "player controller",
    "self": "this",
    "shoot": "strelba",
    "surprise": "prekvapeni instant",
    "until": "duration",
    "value": "hodnota cost price",
    "warrior": "bojovnik creature unit",
    "when": "trigger timing on",
    "wound": "damage",
    "you": "me mine self own",
    "zone": "war_zone valecna_zona zona",
}


def guess(word: str, known: Collection[str]) -> str:
    """A question that offers the likeliest of `known`, or "" if none is likely."""
    plain = slug(word[:100]).replace("-", "_")
    ours = {other: each for each in reversed(list(known)) for other in _SYNONYMS.get(each, "").split()}
    if plain in ours:
        return did_you_mean([ours[plain]])
    alike = [each for each in known if each.startswith(f"{plain}_")][:4] or nearest(plain, known)
    return did_you_mean(alike or [ours[other] for other in nearest(plain, ours, cutoff=0.85)][:1])


def suggest(word: object, known: Collection[str]) -> str:
    """The likeliest of `known`, or else all of them."""
    return (isinstance(word, str) and guess(word, known)) or f"Use {either(list(known))}."
