"""What a player can call up over the table: help, a card, and the graves."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Final

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from supertrooper.cards import Card
from supertrooper.cards.effects import Grant, Remove, walk
from supertrooper.cards.text import card_text, keyword_help, keyword_name, type_help, type_line, type_name
from supertrooper.cards.text.shapes import capital
from supertrooper.cli.panels import card_panel, colour, stat_line
from supertrooper.cli.terminal import answers
from supertrooper.cli.terminal.board import Board
from supertrooper.cli.terminal.layout import joined, plain
from supertrooper.model import Refusal
from supertrooper.model.wording import card_label
from supertrooper.model.wording.labels import pick, player, price, title
from supertrooper.net.client.snapshot import Snapshot

_COMMANDS: Final = (
    ("1, 2...", "take that option; a card's name works too", "zvol možnost; stačí i jméno karty"),
    ("Enter", "pass, or take the only option", "pokračuj, nebo zvol jedinou možnost"),
    ("e, m", "end the turn; mine", "ukonči tah; těž"),
    ("b", "go back a step", "o krok zpět"),
    ("? NAME, ? 3", "read a card, and why it can't be played", "přečti si kartu i proč ji nelze zahrát"),
    ("u", "pass until your turn", "nech vše projít až do svého tahu"),
    (
        "u card|attack|end",
        "...or an enemy card, an attack, the turn's end",
        "...nebo do karty soupeře, útoku, konce tahu",
    ),
    ("stops", "be asked in every window, or the usual ones", "ptej se pokaždé, nebo jen jako obvykle"),
    ("h, g, l", "read your hand; the graves; the whole log", "přečti si ruku; hroby; celý záznam"),
    ("concede, q", "give up the game; quit", "vzdej hru; skonči"),
)
_AT_LARGE_TABLES: Final = (
    "o NAME, t",
    "open a player's side; see every side",
    "otevři stranu hráče; ukaž všechny strany",
)
_IN_LOCAL_GAMES: Final = ("undo, save FILE", "take your last move back; save the game", "vezmi zpět svůj tah; ulož hru")
_RULES: Final = (
    "Be first to {goal} reputation. A turn has two actions and then an attack; unused ones pay a credit each. "
    "Pick fight (F) or shoot (S): each warrior wounds the other if that stat is at least its defence (D). "
    "A second wound kills, and scores the victim's value (V). If nobody can defend, attack directly for half your "
    "attacker's value. Everything waits in the Queue, where a surprise can answer it. "
    "In your hand, 3c is a price in credits and 2a in actions.",
    "Získej jako první {goal} bodů reputace. Tah má dvě akce a pak útok; za každou nevyužitou je kredit. "
    "Zvol zápas (Z) nebo střelbu (S): bojovník zraní protivníka, když má tento atribut alespoň jako on obranu (O). "
    "Druhé zranění zabíjí a vynese hodnotu oběti (H). Nemá-li kdo bránit, zaútoč přímo za polovinu hodnoty útočníka. "
    "Vše čeká ve Frontě, kde na to lze odpovědět překvapením. V ruce je 3k cena v kreditech a 2a v akcích.",
)


def asked_for(
    word: str, rest: str, board: Board, now: Snapshot, log: Sequence[Text], *, is_local: bool
) -> RenderableType | str | None:
    """The page that a command asks for; a string, if there is none to show; None, if it is no such command."""
    if word in ("?", "help", "why", "proc", "proč"):
        return (_look_up(rest, board, now) if rest else None) or _help(board, is_local)
    if rest:
        return None
    if word in ("h", "hand", "ruka") and board.view.seat is not None:
        return _hand(board, now.refusals)
    if word in ("g", "grave", "graves", "hrob"):
        return _graves(board)
    if word in ("t", "table", "stul", "stůl"):
        return Group(*(line for side in board.view.players for line in board.side(side)))
    return Group(*log) if word in ("l", "log") else None


def _look_up(text: str, board: Board, now: Snapshot) -> RenderableType | str | None:
    view, lang, option = board.view, board.lang, answers.numbered(text, now.decision)
    if option and not option.card:
        return None
    cards = [view.cards[option.card]] if option and option.card else answers.cards_named(text, view)
    if len(cards) == 1:
        return _card(cards[0], board, now.refusals)
    if cards:
        return pick(lang, "Which one? ", "Kterou? ") + ", ".join(title(card.id, view.cards, lang) for card in cards[:6])
    return pick(lang, f'No card is named "{text[:40]}".', f"Žádná karta se nejmenuje „{text[:40]}“.")


def _help(board: Board, is_local: bool) -> RenderableType:
    """The game in a paragraph, and the commands."""
    commands = Table.grid(padding=(0, 2))
    extras = [_AT_LARGE_TABLES] * (len(board.view.players) > 2) + [_IN_LOCAL_GAMES] * is_local
    for keys, english, czech in (*_COMMANDS, *extras):
        commands.add_row(Text(keys, "bold bright_cyan"), Text(pick(board.lang, english, czech)))
    return Group(Text(pick(board.lang, *_RULES).format(goal=board.view.rules.goal)), Text(), commands)


def _card(card: Card, board: Board, refusals: Mapping[int, Refusal]) -> RenderableType:
    """A card's face, its words explained, its copies in the battle, and why they can't be played or attack now."""
    view, lang = board.view, board.lang
    copies = [each for side in view.players for each in side.battle if each.card == card.id]
    effects = [effect for ability in card.abilities for effect in walk(ability.effects)]
    keywords = [
        *card.keywords,
        *(word for effect in effects if isinstance(effect, Grant | Remove) for word in effect.keywords),
        *(word for each in copies for word in each.keywords),
    ]
    terms = {type_name(card.type, lang): type_help(card.type, lang)}
    terms |= {keyword_name(word, lang): keyword_help(word, lang) for word in keywords}
    lines = [Text.assemble((f"{capital(term)}: ", "bold"), meaning) for term, meaning in terms.items()]
    for each in copies:
        owner = player(each.controller, board.names, lang)
        stats = stat_line(each.stats, lang, each.printed) if each.stats else ""
        lines.append(joined(plain(f"{card_label(each, view, lang)} ({owner})", "bold"), stats, *board.state(each)))
    reasons = {refusal.describe(view, lang): None for refusal in refusals.values() if refusal.card == card.id}
    return Group(card_panel(card, view.cards, lang), *lines, *(plain(reason, "yellow") for reason in reasons))


def _graves(board: Board) -> RenderableType:
    """Each player's grave, removed cards, and what the viewer knows of their deck."""
    view, lang = board.view, board.lang
    lines = []
    for side in view.players:
        lines.append(plain(player(side.seat, board.names, lang), "bold"))
        places = {
            pick(lang, "Grave", "Hrob"): [card.card for card in reversed(side.grave)],
            pick(lang, "Out of the game", "Mimo hru"): [card.card for card in side.removed],
            pick(lang, "Seen in the deck", "Známé karty v balíčku"): [known.card for known in side.deck_known],
            pick(lang, "Deck list", "Seznam balíčku"): list(side.deck_list) * view.rules.open_decklists,
        }
        for index, (place, cards) in enumerate(places.items()):
            names = [title(id, view.cards, lang) + f" ×{n}" * (n > 1) for id, n in Counter(cards).items()]
            if names or index == 0:
                lines.append(plain(f"{place}: {', '.join(names) or pick(lang, 'empty', 'prázdný')}"))
        lines.append(Text())
    return Group(*lines[:-1])


def _hand(board: Board, refusals: Mapping[int, Refusal]) -> RenderableType:
    """The whole text of each card in the viewer's hand, and why it can't be played now."""
    view, lang = board.view, board.lang
    lines: list[RenderableType] = []
    for id in dict.fromkeys(card.card for card in view.players[view.seat or 0].hand):
        card = view.cards[id]
        stats = stat_line(card, lang) if card.type == "warrior" else ""
        name = plain(title(id, view.cards, lang), f"bold {colour(card)}")
        heading = joined(
            name, plain(type_line(card, view.cards, lang), "dim"), stats, plain(price(card, lang), "yellow")
        )
        reasons = {each.describe(view, lang): None for each in refusals.values() if each.card == id}
        body = joined(card_text(card, view.cards, lang), *(plain(reason, "yellow") for reason in reasons), by=" ")
        lines += [heading, Padding(body, (0, 0, 0, 2))] if body else [heading]
    return Group(*lines)
