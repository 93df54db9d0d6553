"""The print sheet: one HTML file of 63 x 88 mm cards, nine to a page, with nothing loaded from elsewhere."""

import base64
import math
import mimetypes
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path
from typing import Final

from supertrooper.cards import Card, CardPool
from supertrooper.cards.card import in_language
from supertrooper.cards.text import card_text, stat_name, type_line
from supertrooper.cards.text.shapes import printed_stats
from supertrooper.cli.panels import action_cost, note_line
from supertrooper.harmless import harmless
from supertrooper.model.wording.labels import pick

_PER_PAGE: Final = 9
_HUES: Final = {"megastar": 214, "capitals": 42, "canasta": 356, "wailing": 176, "krite": 278, "forest": 108}

# Outlines on a 24 x 24 grid.
_ICONS: Final = {
    "warrior": "M5 21V11a7 7 0 0 1 14 0v10l-5-2v-5h3v-3H7v3h3v5z",
    "gear": "M2 8h18V6h2v6H12l-1 3H9l-1 5H4l1-8H2z",
    "circumstance": "M6 3h12M6 21h12M7 3c0 6 10 12 10 18M17 3c0 6-10 12-10 18",
    "event": "M14 2 5 14h6l-1 8 9-12h-6z",
    "surprise": "M12 2l10 10-10 10L2 12zM12 7v6M12 16v1",
    "incantation": "M12 2l2.5 7.5L22 12l-7.5 2.5L12 22l-2.5-7.5L2 12l7.5-2.5z",
    "enchantment": "M15 3a9 9 0 1 0 6 12A8 8 0 0 1 15 3z",
    "building": "M4 21V4h4v3h2V4h4v3h2V4h4v17zM10 21v-6h4v6",
    "zone": "M2 20 9 7l4 7 3-4 6 10z",
    "animal": "M4 3l5 4h6l5-4v11l-8 7-8-7zM8 11l2 1M16 11l-2 1M11 16h2",
}

_STYLE: Final = """
@page { size: A4; margin: 6mm; }
* { box-sizing: border-box; margin: 0; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { font-family: "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif; color: #15171c; background: #fff; }
section { display: grid; grid-template: repeat(3, 88mm) / repeat(3, 63mm); justify-content: center; }
section + section { break-before: page; }
@media screen { section { margin: 8mm 0; } }
article {
  --ink: hsl(var(--hue) var(--vivid) 30%); --tint: hsl(var(--hue) var(--vivid) 93%);
  width: 63mm; height: 88mm; padding: 2mm; outline: .1mm solid #999; overflow: hidden; overflow-wrap: anywhere;
}
.face {
  display: flex; flex-direction: column; height: 100%; overflow: hidden;
  border: .5mm solid var(--ink); border-radius: 2.5mm;
}
header { display: flex; align-items: center; gap: 1.5mm; padding: 1.2mm 1.8mm; color: #fff; background: var(--ink); }
h2 { flex: 1; font-size: 10pt; line-height: 1.05; }
h2.long { font-size: 7pt; }
svg { fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linejoin: round; stroke-linecap: round; }
header svg { flex: none; width: 5mm; height: 5mm; }
.actions { font-size: 7pt; white-space: nowrap; }
.art {
  display: flex; flex: 0 1000 31mm; align-items: center; justify-content: center; min-height: 0; overflow: hidden;
  color: var(--ink); background: var(--tint) center / cover;
}
.art svg { height: 62%; stroke-width: .9; opacity: .55; }
.type { padding: .7mm 1.8mm; font-size: 7pt; font-weight: 600; color: var(--ink); border-block: .2mm solid; }
.text { flex: 1 1 auto; min-height: 0; padding: 1.4mm 1.8mm; line-height: 1.2; }
.text p + p { margin-top: .45em; }
.note { padding-top: .3em; font-size: .88em; color: #555; border-top: .1mm solid #999; }
.flavour { font-size: .88em; font-style: italic; color: #555; }
dl { display: flex; gap: 1mm; padding: 0 1.8mm; text-align: center; }
dl div { flex: 1; padding: .4mm 0; background: var(--tint); border-radius: 1.2mm; }
dl .blank { visibility: hidden; }
dd { font-size: 12pt; font-weight: 700; line-height: 1.1; }
dt { font-size: 5.5pt; color: var(--ink); }
footer { padding: .8mm 1.8mm; font-size: 4.3pt; color: #555; }
"""


def print_sheet(
    cards: Iterable[Card], pool: CardPool, lang: str = "en", *, art: Mapping[str, Path] | None = None
) -> str:
    """The page, with a face for each of `cards`. `art` has pictures by card id; each is embedded once."""
    cards = list(cards)
    wanted = {card.id for card in cards}
    pictures = {id: path for id, path in (art or {}).items() if id in wanted}
    classes = {id: f"art-{number}" for number, id in enumerate(pictures)}
    style = _STYLE + "".join(f".{classes[id]} {{ background-image: url({_uri(pictures[id])}); }}\n" for id in pictures)
    faces = [_face(card, pool, lang, classes.get(card.id)) for card in cards]
    pages = ["\n".join(faces[start : start + _PER_PAGE]) for start in range(0, len(faces), _PER_PAGE)]
    return (
        f'<!doctype html>\n<html lang="{pick(lang, "en", "cs")}">\n<meta charset="utf-8">\n'
        f"<title>Super Trooper</title>\n<style>{style}</style>\n"
        + "".join(f"<section>\n{page}\n</section>\n" for page in pages)
        + "</html>\n"
    )


def _uri(path: Path) -> str:
    kind = mimetypes.guess_type(path.name)[0] or f"image/{'webp' if path.suffix.lower() == '.webp' else 'png'}"
    return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"


def _html(text: str) -> str:
    return escape(harmless(text))


def _face(card: Card, pool: CardPool, lang: str, picture: str | None) -> str:
    hue = _HUES.get(card.affiliation or "", sum(map(ord, card.affiliation or "")) * 47 % 360)
    icon = f'<svg viewBox="0 0 24 24" aria-hidden="true"><path d="{_ICONS[card.type]}"/></svg>'
    name, lines = card.title(lang), card_text(card, pool, lang).splitlines()
    flavour = in_language(card.flavour, lang)
    text = "".join(f"<p>{_html(line)}</p>" for line in lines)
    text += f'<p class="note">{_html(note)}</p>' if (note := note_line(card, lang)) else ""
    text += f'<p class="flavour">{_html(flavour)}</p>' if flavour else ""
    stats = printed_stats(card)
    boxes = "".join(
        f'<div class="{"" if shown else "blank"}"><dt>{stat_name(stat, lang)}</dt><dd>{shown}</dd></div>'
        for stat, shown in stats.items()
    )
    return (
        f'<article style="--hue: {hue}; --vivid: {"65%" if card.affiliation else "0%"}"><div class="face">'
        f'<header>{icon}<h2 class="{"long" if len(name) > 36 else ""}">{_html(name)}</h2>'
        f'<span class="actions">{action_cost(card, lang)}</span></header>'
        + (f'<div class="art {picture}"></div>' if picture else f'<div class="art">{icon}</div>')
        + f'<p class="type">{_html(type_line(card, pool, lang))}</p>'
        f'<div class="text" style="font-size: {_font_size([*lines, note + flavour]):.1f}pt">{text}</div>'
        + (f"<dl>{boxes}</dl>" if any(stats.values()) else "")
        + f"<footer>{_credit(card, pool, lang)}</footer></div></article>"
    )


def _font_size(paragraphs: list[str]) -> float:
    """Long text first takes the picture's room, then shrinks: about 420 letters fit at 8 points."""
    letters = sum(len(paragraph) + 35 for paragraph in paragraphs)
    return min(8, 8 * math.sqrt(420 / letters))


def _credit(card: Card, pool: CardPool, lang: str) -> str:
    author = card.author or next((each.author for each in pool.sets if card.id.startswith(f"{each.id}:")), None)
    game = pick(
        lang,
        "An unofficial card for Super Trooper, Jaroslav Kupčik's (JerryLabs) game, free to download and share.",
        "Neoficiální karta hry Super Trooper Jaroslava Kupčika (JerryLabs), kterou lze zdarma stáhnout a volně šířit.",
    )
    return f"{_html(' · '.join(filter(None, (card.id, author))))}<br>{game}"
