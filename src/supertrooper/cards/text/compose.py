"""Puts a card's text together from the sentences of one language."""

import re
from collections.abc import Sequence
from typing import Protocol

from supertrooper.cards import effects as fx
from supertrooper.cards.card import Ability, Card, Target, in_language, is_about_playing
from supertrooper.cards.pool import CardPool
from supertrooper.cards.text.cs import abilities as czech
from supertrooper.cards.text.en import abilities as english
from supertrooper.cards.text.names import affiliation_name, keyword_name, slot_name, tag_name, type_name
from supertrooper.cards.text.prose import Prose
from supertrooper.cards.text.shapes import Compound, capital, gifts, has_host
from supertrooper.cards.words import Timing

# A relative clause brings its own commas, wherever it ends up.
_STRAY = re.compile(r" +(?=,)|,+ *(?=[,.;:)]|$)")


class _Language(Protocol):
    def ability(self, prose: Prose) -> str: ...
    def sentences(self, effects: Sequence[fx.Effect], prose: Prose) -> str: ...
    def host_line(self, prose: Prose) -> str: ...
    def wanted(self, target: Target, prose: Prose) -> str: ...


def card_text(card: Card, pool: CardPool, lang: str = "en") -> str:
    """Its rules text: a line each for its keywords, its host, what it gives the host, and every ability."""
    language = _language(lang)
    given = Ability(timing="static", effects=tuple(gifts(card)))
    own = [keyword_name(word, lang) for word in card.keywords if word == "unique" or not has_host(card)]
    order = sorted(range(len(card.abilities)), key=lambda index: _rank(card.abilities[index]))
    lines = [
        capital(", ".join(own)) + "." if own else "",
        _tidy(language.host_line(Prose(card, pool, given))),
        # The label tells them from an ability's: only these are changed by "gear_bonus", and pass any immunity.
        f"Bonus: {_lower(_tidy(language.ability(Prose(card, pool, given))))}" if given.effects else "",
        *(ability_text(card, index, pool, lang) for index in order),
    ]
    return "\n".join(filter(None, lines))


def ability_text(card: Card, index: int, pool: CardPool, lang: str = "en", *, brief: bool = False) -> str:
    """The text of one ability; if `brief`, only what it does, without when and for what price."""
    language, ability = _language(lang), card.abilities[index]
    if brief:
        timing: Timing = "static" if ability.timing == "static" else "play"
        ability = Ability(timing=timing, trigger=ability.trigger, targets=ability.targets, effects=ability.effects)
    trial = Prose(card, pool, ability, brief=brief)
    text = language.ability(trial)
    if trial.needs_announcing():
        text = language.ability(Prose(card, pool, ability, brief=brief, announced=True))
    name = in_language(ability.name, lang)
    return f"{capital(name)} – {_tidy(text)}" if name else _tidy(text)


def effect_text(
    card: Card, ability: int, effect: int, pool: CardPool, lang: str = "en", *, mode: int | None = None
) -> str:
    """What one effect does, counting as `walk` does: for a "may", what agreeing does; for a "one of", one `mode`."""
    prose = Prose(card, pool, card.abilities[ability], announced=True)
    *earlier, asked = list(fx.walk(prose.ability.effects))[: effect + 1]
    for each in earlier:
        if not isinstance(each, Compound):  # what is inside it comes next in the walk, if it came before
            prose.note(each)
    prose.last = None
    effects: Sequence[fx.Effect] = (asked,)
    if isinstance(asked, fx.May):
        effects = asked.effects
    elif isinstance(asked, fx.OneOf) and mode is not None:
        effects = asked.modes[mode]
    return _tidy(_language(lang).sentences(effects, prose))


def target_text(card: Card, ability: int, target: int, pool: CardPool, lang: str = "en") -> str:
    """What one of an ability's targets must be, as the object of "choose": "an enemy warrior"."""
    prose = Prose(card, pool, card.abilities[ability], announced=True)
    return _tidy(_language(lang).wanted(prose.ability.targets[target], prose))


def type_line(card: Card, pool: CardPool, lang: str = "en") -> str:
    """Its type, kind of gear, affiliation and tags, such as "Gear · weapon · Megastar"."""
    parts = [
        capital(type_name(card.type, lang)),
        slot_name(card.slot, lang) if card.slot else "",
        affiliation_name(card.affiliation, pool, lang) if card.affiliation else "",
        ", ".join(tag_name(tag, pool, lang) for tag in card.tags),
    ]
    return " · ".join(filter(None, parts))


def _language(lang: str) -> _Language:
    return czech if lang == "cs" else english


def _rank(ability: Ability) -> int:
    """What matters before a card is played is printed first."""
    return 0 if is_about_playing(ability) else 1 if ability.timing == "play" else 2


def _lower(text: str) -> str:
    return text[:1].lower() + text[1:]


def _tidy(text: str) -> str:
    return _STRAY.sub("", text)
