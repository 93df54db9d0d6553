"""The set file that a new author starts from."""

from typing import Final

from supertrooper.cards import limits
from supertrooper.cards.documents import BUILTIN_ID
from supertrooper.cards.faults import slug
from supertrooper.cards.words import Lang

# A line that begins with a language's code is a comment in that language.
_TEMPLATE: Final = """\
en Your own Super Trooper cards. docs/cards.md teaches everything that a card can say.
cs Vaše vlastní karty pro Super Trooper. Co všechno karta umí, popisuje docs/cards.cs.md.
format = 1
id = "SET"
name = { en = "My cards", cs = "Moje karty" }

en Each card begins with [[card]]. A plain warrior needs no more than this.
cs Každá karta začíná řádkem [[card]]. Obyčejný bojovník víc nepotřebuje.
[[card]]
id = "lamplighter"
name = { en = "Lamplighter", cs = "Lampář" }
type = "warrior"
fight = 3
shoot = 2
defence = 3
value = 3

en Gear adds its stats and keywords to the warrior who carries it.
cs Vercajk přidává své vlastnosti a klíčová slova bojovníkovi, který ho nese.
[[card]]
id = "old-halberd"
name = { en = "Old Halberd", cs = "Stará halapartna" }
type = "gear"
slot = "two_handed"
fight = 2
keywords = "first_strike_fight"
value = 2

en An ability says when it acts, what it targets and what it does. The card's text is written from that.
cs Schopnost říká, kdy působí, na co cílí a co udělá. Text karty z toho vznikne sám.
[[card]]
id = "falling-flowerpot"
name = { en = "Falling Flowerpot", cs = "Padající květináč" }
type = "surprise"
value = 2

[[card.ability]]
when = "played"
target = { type = "warrior", owner = "opponent", defence = { at_most = 2 } }
do = [{ wound = "target" }, { draw = 1 }]
"""


def set_id_for(name: str) -> str:
    """The id for a new set in a file of this name."""
    set_id = slug(name)[: limits.MAX_ID]
    return "mine" if set_id in ("", BUILTIN_ID) else set_id


def starter_set(name: str, lang: Lang) -> str:
    """The text of a small set whose id is made from `name`, with comments in `lang`."""
    lines = _TEMPLATE.replace("SET", set_id_for(name)).splitlines(keepends=True)
    other = "en " if lang == "cs" else "cs "
    return "".join(f"#{line[2:]}" if line[:3] == f"{lang} " else line for line in lines if line[:3] != other)
