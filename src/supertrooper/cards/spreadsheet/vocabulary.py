"""The game's words as a designer types them into a sheet: by id or by name, in either language."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from supertrooper.cards import limits
from supertrooper.cards.cardset import builtin_set
from supertrooper.cards.faults import quote, slug
from supertrooper.cards.lookup import fold
from supertrooper.cards.text import keyword_name, slot_name, type_name
from supertrooper.cards.words import AFFILIATIONS, NO_AFFILIATION, CardType, Keyword, Lang, Slot


class Vocabulary:
    """Knows the words of the game and of a set's `document`, and declares new tags and affiliations in it."""

    def __init__(self, document: dict[str, Any], lang: Lang, notices: list[str]) -> None:
        self._document, self._lang, self._notices = document, lang, notices
        core = builtin_set()
        abilities = {id: each.get("name") for id, each in self._declared("abilities").items() if type(each) is dict}
        affiliations = {**dict.fromkeys(AFFILIATIONS), NO_AFFILIATION: {"en": "unaffiliated", "cs": "bez příslušnosti"}}
        self._ids = {
            "type": _spellings(_of_the_game(CardType, type_name)),
            "slot": _spellings(_of_the_game(Slot, slot_name)),
            "keywords": _spellings(_of_the_game(Keyword, keyword_name) | abilities),
            "tags": _spellings({**core.tags, **self._declared("tags")}),
            "affiliation": _spellings({**affiliations, **core.affiliations, **self._declared("affiliations")}),
        }

    def _declared(self, section: str) -> dict[str, Any]:
        entries = self._document.get(section)
        return entries if isinstance(entries, dict) else {}

    def id_of(self, key: str, word: str) -> str:
        """The id that `word` stands for under a card's `key`; or the word itself, for the check to find fault with."""
        known = self._ids[key]
        if id := known.get(word) or known.get(fold(word[:200]) or word):
            return id
        kind = key.removesuffix("s")
        if kind not in ("tag", "affiliation") or len(word) > limits.MAX_ID or not word.isprintable() or not slug(word):
            return word
        id = known[fold(word)] = slug(word)
        if isinstance(section := self._document.setdefault(f"{kind}s", {}), dict):
            section[id] = {self._lang: word}
        self._notices.append(f"{quote(word)} is a new {kind}, and is declared as {quote(id)}")
        return id


def _of_the_game(words: Any, name: Callable[[str, str], str]) -> dict[str, Any]:
    return {word: {lang: name(word, lang) for lang in get_args(Lang)} for word in get_args(words)}


def _spellings(names: Mapping[str, Any]) -> dict[str, str]:
    """For each id as it is, and for each id and name folded, the id."""
    folded = {
        fold(name): id
        for id, translated in names.items()
        for name in (*(translated.values() if isinstance(translated, Mapping) else [translated]), id)
        if isinstance(name, str)
    }
    return folded | {id: id for id in names}
