"""What to call cards, players, amounts and Queue items, so that no two are mistaken for each other."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from supertrooper.cards import Card, CardPool
from supertrooper.cards.text.cs import grammar
from supertrooper.cards.text.names import TO_SPHERE, look_up, stat_name
from supertrooper.harmless import one_line
from supertrooper.model.view import CardView, QueueItem, View
from supertrooper.model.wording.index import index_of

Names = Sequence[str] | None
"""The players' names by seat. A seat without one is called by its number."""

_ITEMS: Final = {
    "card": ("{card}", "{card}"),
    "ability": ("ability of {card}", "schopnost karty {card}"),
    "trigger": ("ability of {card}", "schopnost karty {card}"),
    "copy": ("copy of {card}", "kopie karty {card}"),
    "mine": ("mining", "těžba"),
    "transfer": ("transfer of {card}", "transfer bojovníka {card}"),
    "attack": ("attack by {card}", "útok bojovníka {card}"),
}
_UNITS: Final = {"credits": "credit", "action": "action", "attack_action": "attack action", "card": "card"}


def pick(lang: str, english: str, czech: str) -> str:
    """Whichever is in `lang`."""
    return czech if lang == "cs" else english


def amount(number: int, unit: str, lang: str) -> str:
    """So many "credits", "reputation", "action", "attack_action" or "card"; in Czech, in the accusative."""
    if lang == "cs":
        return grammar.counted(number, unit)
    return f"{number} {_UNITS[unit]}{'s' * (number != 1)}" if unit in _UNITS else f"{number} {unit}"


def price(card: Card, lang: str) -> str:
    """What playing it costs, as printed."""
    cost = ", ".join(amount(n, unit, lang) for n, unit in ((card.actions, "action"), (card.price, "credits")) if n)
    return pick(lang, "costs ", "stojí ") + cost if cost else pick(lang, "free", "zdarma")


def player(seat: int | None, names: Names, lang: str) -> str:
    """A seat's name."""
    if seat is None:
        return pick(lang, "Someone", "Někdo")
    if names and seat < len(names) and names[seat]:
        return one_line(names[seat])
    return f"{pick(lang, 'Player', 'Hráč')} {seat + 1}"


def is_duel(view: View) -> bool:
    """Whether "the opponent" says who is meant."""
    return len(view.players) == 2


@lru_cache(maxsize=32)
def _titles(pool: CardPool, lang: str) -> dict[str, str]:
    titles = {card.id: card.title(lang) for card in pool.values()}
    uses = Counter(titles.values())
    return {id: title if uses[title] == 1 else f"{title} ({id})" for id, title in titles.items()}


def title(card: str | None, pool: CardPool, lang: str) -> str:
    """A definition's name, with its id if another card of the pool has that name too."""
    return "?" if card is None else _titles(pool, lang).get(card, card)


def card_label(card: CardView, view: View, lang: str = "en") -> str:
    """A card's name, numbered from the oldest if its controller has several in the battle: "Scout #2"."""
    return numbered(title(card.card, view.cards, lang), index_of(view).numbers.get((card.controller, card.id)))


def numbered(name: str, number: int | None) -> str:
    """The name of one among a player's cards of that name; an only one has no number."""
    return name if number is None else f"{name} #{number}"


def label(id: int | None, card: str | None, view: View, lang: str) -> str:
    """The name of whatever has this id in the view, else of the definition `card`."""
    if id is not None:
        if found := index_of(view).cards.get(id):
            return card_label(found, view, lang)
        if item := index_of(view).items.get(id):
            return item_name(item.kind, title(item.card, view.cards, lang), lang)
    return title(card, view.cards, lang) if card else pick(lang, "(gone)", "(už pryč)")


def item_name(kind: str | None, card: str, lang: str) -> str:
    """A kind of Queue item with its card's name: "attack by Scout"."""
    return _ITEMS.get(kind or "card", _ITEMS["card"])[lang == "cs"].format(card=card)


def label_with_side(id: int, view: View, lang: str, names: Names) -> str:
    """As `label`, and at a larger table with the player whose card it is."""
    name, card = label(id, None, view, lang), index_of(view).cards.get(id)
    if card is None or is_duel(view):
        return name
    return f"{name} ({player(card.owner if card.controller is None else card.controller, names, lang)})"


def describe_item(item: QueueItem, view: View, lang: str = "en", names: Names = None) -> str:
    """A Queue item with what it names: "Zap → Scout"."""
    text = item_name(item.kind, label(item.source, item.card, view, lang), lang)
    if item.sphere:
        text += f" {look_up(TO_SPHERE, item.sphere, lang)}"
    named = [label_with_side(target, view, lang, names) for target in item.targets]
    if item.opponent is not None and not (item.kind == "attack" and named):
        named.append(player(item.opponent, names, lang))
    if named:
        text += f" → {', '.join(named)}"
    if item.kind == "attack":
        text += f" ({stat_name(item.tactic, lang) if item.tactic else pick(lang, 'direct', 'přímo na hráče')})"
    return text[0].upper() + text[1:] if item.kind != "card" else text
