"""`supertrooper deck`: list, show, check and evolve decks."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from supertrooper.cli.commands.evolve import evolve
from supertrooper.cli.options import CardsOption, JsonOption, LangOption, load_pool
from supertrooper.cli.output import print_json, say

if TYPE_CHECKING:
    from supertrooper.cards import CardPool, Deck, Fault
    from supertrooper.model import Rules

app = typer.Typer(help="List, show, check and evolve decks.", no_args_is_help=True)


@app.command("list")
def list_decks(cards: CardsOption = None, lang: LangOption = "en", as_json: JsonOption = False) -> None:
    """List the built-in decks."""
    from supertrooper.cards import DECKS, load_deck
    from supertrooper.cards.text import type_name

    pool = load_pool(cards)
    decks = {name: load_deck(name, cards=pool) for name in DECKS}
    if as_json:
        print_json([{"id": name, **_summary(deck)} for name, deck in decks.items()])
        return
    for name, deck in decks.items():
        types = Counter(deck.pool[card].type for card in deck.cards).most_common(4)
        mostly = ", ".join(f"{count}× {type_name(card_type, lang).lower()}" for card_type, count in types)
        say(f"{name:<10}{len(deck)} {'karet' if lang == 'cs' else 'cards'}: {mostly}, ...")


@app.command()
def show(
    deck: Annotated[str, typer.Argument(metavar="DECK", help="A built-in deck's name, or a file.")],
    cards: CardsOption = None,
    lang: LangOption = "en",
    as_json: JsonOption = False,
) -> None:
    """Print a deck as a list that loads again.

    To start your own from a built-in one: supertrooper deck show forest > my-deck.txt
    """
    from supertrooper.cards import format_deck, load_deck

    loaded = load_deck(deck, cards=load_pool(cards))
    if as_json:
        print_json(_summary(loaded))
    else:
        say(format_deck(loaded, lang, set_files=True).rstrip())


@app.command()
def check(
    decks: Annotated[list[str], typer.Argument(metavar="DECK", help="Files, or built-in decks' names.")],
    min_deck: Annotated[int, typer.Option(metavar="N", help="The fewest cards in a deck.")] = 54,
    max_copies: Annotated[int | None, typer.Option(metavar="N", help="The most copies of one card.")] = None,
    cards: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check that decks can be read and played."""
    from supertrooper.cli.verdict import finish, tell_encodings
    from supertrooper.model import Rules

    rules, pool = Rules(min_deck=min_deck, max_copies=max_copies), load_pool(cards)
    faults: list[Fault] = []
    for name in decks:
        deck, found = _judge(name, pool, rules)
        faults += found
        sets = [each.path for each in (pool if deck is None else deck.pool).sets if each.path]
        tell_encodings([Path(name), *sets], as_json=as_json)
        if deck is not None and not found and not as_json:
            say(f"{name}: {len(deck)} cards, ready to play.")
    finish(faults, as_json=as_json)


app.command()(evolve)


def _judge(name: str, pool: CardPool, rules: Rules) -> tuple[Deck | None, list[Fault]]:
    from supertrooper.cards import CardError, DeckError, Fault, load_deck

    try:
        deck = load_deck(name, cards=pool)
    except (CardError, DeckError) as error:
        return None, list(error.faults)
    advice = "Change the list, or play under other rules."
    return deck, [Fault(file=name, cause=cause, suggestion=advice) for cause in rules.deck_faults(deck)]


def _summary(deck: Deck) -> dict[str, Any]:
    return {"name": deck.name, "size": len(deck), "cards": deck.counts}
