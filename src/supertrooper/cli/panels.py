"""A card in the terminal: its colours, its stats on one line, and its whole face as a panel."""

from typing import Final

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.text import Text

from supertrooper.cards import Card, CardPool
from supertrooper.cards.card import in_language
from supertrooper.cards.text import card_text, stat_name, type_line
from supertrooper.cards.text.shapes import STATS, capital, printed_stats
from supertrooper.harmless import harmless
from supertrooper.model import Stats
from supertrooper.model.wording.labels import amount, pick, price

_COLOURS: Final = {
    "megastar": "bright_blue",
    "capitals": "yellow",
    "canasta": "bright_red",
    "wailing": "cyan",
    "krite": "magenta",
    "forest": "green",
}


def colour(card: Card) -> str:
    """The Rich style of its affiliation."""
    return _COLOURS.get(card.affiliation or "", "default")


def stat_line(stats: Stats | Card, lang: str, printed: Stats | None = None) -> Text:
    """Such as "F3 S1 D2 V3", with what differs from `printed` in green or red."""
    parts = []
    for stat in STATS:
        now = getattr(stats, stat)
        change = now - getattr(printed, stat) if printed else 0
        style = "bold green" if change > 0 else "bold red" if change < 0 else ""
        parts.append(Text.assemble((stat_name(stat, lang)[0].upper(), "dim"), (str(now), style)))
    return Text(" ").join(parts)


def action_cost(card: Card, lang: str) -> str:
    """The actions that playing it costs, as a label: in Czech, in the nominative."""
    return amount(card.actions, "action", lang).replace("akci", "akce")


def note_line(card: Card, lang: str) -> str:
    """Its designer's note, marked as such so that nobody takes it for a rule."""
    note = in_language(card.note, lang)
    return note and pick(lang, "Note: ", "Poznámka: ") + note


def card_panel(card: Card, pool: CardPool, lang: str = "en") -> RenderableType:
    """Everything that is printed on a card."""
    stats = "   ".join(f"{stat_name(stat, lang)} {shown}" for stat, shown in printed_stats(card).items() if shown)
    rows = [
        (type_line(card, pool, lang), "dim"),
        (capital(price(card, lang)), ""),
        (stats if card.type == "warrior" else "", "bold"),
        (card_text(card, pool, lang), ""),
        (note_line(card, lang), "dim"),
        (in_language(card.flavour, lang), "italic dim"),
    ]
    return Panel(
        Group(*(Text(harmless(text), style) for text, style in rows if text)),
        title=Text(harmless(card.title(lang)), "bold"),
        title_align="left",
        subtitle=Text(harmless(" · ".join(filter(None, (card.id, card.author)))), "dim"),
        subtitle_align="right",
        border_style=colour(card),
        width=64,
    )
