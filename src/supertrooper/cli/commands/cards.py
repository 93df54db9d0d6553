"""`supertrooper cards`: list, show, check, start and print card sets."""

import sys
import textwrap
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from supertrooper.cli.commands.spreadsheet import export_cards, import_cards
from supertrooper.cli.options import CardsOption, JsonOption, LangOption, load_pool
from supertrooper.cli.output import console, print_json, say
from supertrooper.errors import InputError

if TYPE_CHECKING:
    from supertrooper.cards import Card, CardPool, Fault

app = typer.Typer(help="List, show, check, invent, print, export and import cards.", no_args_is_help=True)

_Words = list[str] | None
_SetOption = Annotated[_Words, typer.Option("--set", metavar="ID", help="Only the cards of this set.")]


@app.command("list")
def list_cards(
    search: Annotated[_Words, typer.Argument(metavar="WORD", help="Words in the name, id or text.")] = None,
    types: Annotated[_Words, typer.Option("--type", metavar="TYPE", help="Only this type, such as gear.")] = None,
    affiliations: Annotated[
        _Words, typer.Option("--affiliation", metavar="ID", help='Only this one, or "none".')
    ] = None,
    tags: Annotated[_Words, typer.Option("--tag", metavar="ID", help="Only cards with this tag.")] = None,
    keywords: Annotated[_Words, typer.Option("--keyword", metavar="WORD", help="Only cards that print it.")] = None,
    sets: _SetOption = None,
    cards: CardsOption = None,
    lang: LangOption = "en",
    as_json: JsonOption = False,
) -> None:
    """List cards, or those that pass some filters.

    A filter that is given twice passes either value.
    """
    from supertrooper.cards import words
    from supertrooper.cards.faults import unaccented
    from supertrooper.cards.pool import ability_holders
    from supertrooper.cards.text import card_text

    pool = load_pool(cards)
    declared = [*words.AFFILIATIONS, *(a for each in pool.sets for a in each.affiliations), words.NO_AFFILIATION]
    types = _known("--type", types, get_args(words.CardType))
    affiliations = _known("--affiliation", affiliations, declared)
    tags = _known("--tag", tags, [tag for each in pool.sets for tag in each.tags])
    keywords = _known("--keyword", keywords, [*get_args(words.Keyword), *(a for s in pool.sets for a in s.abilities)])
    holders = {id: cards for id, cards in ability_holders(pool).items() if id.partition(":")[2] in keywords}

    def passes(card: Card) -> bool:
        printed = (*card.keywords, *(id.partition(":")[2] for id, cards in holders.items() if card.id in cards))
        has = (card.type,), (card.affiliation or words.NO_AFFILIATION,), card.tags, printed
        if any(wanted and {*wanted}.isdisjoint(own) for wanted, own in zip(filters, has, strict=True)):
            return False
        text = unaccented(" ".join([card.id, *card.name.values(), card_text(card, pool, lang)])) if search else ""
        return all(unaccented(word) in text for word in search or ())

    filters = types, affiliations, tags, keywords
    found = [card for card in _of_sets(pool, sets) if passes(card)]
    if as_json:
        print_json([_summary(card, pool, lang) for card in found])
    elif found:
        _describe(found, pool, lang)
    else:
        say("Žádná karta neodpovídá." if lang == "cs" else "No card matches.", stderr=True)


@app.command()
def show(
    names: Annotated[list[str], typer.Argument(metavar="CARD", help="Names or ids.")],
    cards: CardsOption = None,
    lang: LangOption = "en",
    as_json: JsonOption = False,
) -> None:
    """Show cards as they are printed.

    With --json it prints a list, in which each card also has its definition.
    """
    from supertrooper.cards import set_to_document
    from supertrooper.cli.panels import card_panel

    pool = load_pool(cards)
    found = _named(names, pool)
    if as_json:
        tables = {f"{each.id}:{table['id']}": table for each in pool.sets for table in set_to_document(each)["card"]}
        print_json([{**_summary(card, pool, lang), "definition": tables[card.id]} for card in found])
        return
    for card in found:
        console().print(card_panel(card, pool, lang))


@app.command()
def check(
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE", help="Set files.")] = None,
    cards: CardsOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check set files, and report every fault at once.

    With no file, it checks the built-in set.
    """
    from supertrooper.cards import CardError
    from supertrooper.cards.pool import load_strictly
    from supertrooper.cli.verdict import finish, tell_encodings, warn_of_namesakes, warn_of_strangers

    files = [*(files or ()), *(cards or ())]
    tell_encodings(files, as_json=as_json)
    faults: tuple[Fault, ...] = ()
    try:
        pool = load_strictly(files)
    except CardError as error:
        faults = error.faults
    else:
        _art(pool.values(), pool)
        warn_of_namesakes(pool)
        warn_of_strangers(pool)
        for each in [] if as_json else [each for each in pool.sets if each.path] or pool.sets:
            size = f"{len(each.cards)} card{'' if len(each.cards) == 1 else 's'}"
            say(f'{each.path.name if each.path else "built in"}: set "{each.id}", {size}, no faults.')
    finish(faults, as_json=as_json)


@app.command()
def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The set file to make.")] = Path("mine.toml"),
    lang: LangOption = "en",
) -> None:
    """Start a set file with a few cards to change.

    It never overwrites a file.
    """
    from supertrooper.cards.files import as_argument
    from supertrooper.cards.starter import starter_set

    file = file if file.suffix or file.is_dir() else file.with_suffix(".toml")
    try:
        with file.open("x", encoding="utf-8") as opened:
            opened.write(starter_set(file.stem, lang))
    except FileExistsError:
        raise InputError(f"{file}: it already exists. Pick another name.") from None
    except OSError as error:
        raise InputError(f"{file}: it can't be made ({error.strerror}). Pick another place.") from None
    done = f"Soubor {file} je hotový. Upravte ho a pak spusťte:" if lang == "cs" else f"Made {file}. Edit it, then run:"
    say(f"{done}\n  supertrooper cards check {as_argument(file)}")


@app.command("print")
def print_cards(
    names: Annotated[_Words, typer.Argument(metavar="CARD", help="Names or ids.")] = None,
    decks: Annotated[_Words, typer.Option("--deck", metavar="DECK", help="Every copy in this deck.")] = None,
    sets: _SetOption = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="The .html to write.")] = None,
    cards: CardsOption = None,
    lang: LangOption = "en",
) -> None:
    """Make an HTML sheet of 63 x 88 mm cards to print and cut.

    With no card, deck or set named, it has the cards of --cards, or else all. Without --output it goes to
    standard output.
    """
    from supertrooper.cards import load_deck
    from supertrooper.cli.sheet import print_sheet

    if output is None and sys.stdout.isatty():
        raise InputError("Name the page to write, as in: --output cards.html")
    if output is not None and output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{output}: the sheet is a web page. End its name with .html.")
    pool = load_pool(cards)
    faces: list[Card] = []
    for name in decks or ():
        deck = load_deck(name, cards=pool)
        pool = deck.pool
        faces += [pool[card] for card in deck.cards]
    faces += _named(names or [], pool)
    if sets or not faces:
        faces += _of_sets(pool, sets or [each.id for each in pool.sets if each.path])
    page = print_sheet(faces, pool, lang, art=_art(faces, pool)).encode()
    if output is None:
        sys.stdout.buffer.write(page)
        sys.stdout.buffer.flush()
        return
    try:
        output.write_bytes(page)
    except OSError as error:
        raise InputError(f"{output}: it can't be written ({error.strerror}). Pick another place.") from None
    say(f"Wrote {output} (cards: {len(faces)}). Open it in a browser, and print it at 100%.")


app.command("export")(export_cards)
app.command("import")(import_cards)


@app.command()
def schema() -> None:
    """Print the JSON Schema of set files, for editors."""
    from supertrooper.cards import set_schema

    print_json(set_schema())


def _known(flag: str, given: _Words, known: Collection[str]) -> list[str]:
    from supertrooper.cards.faults import quote
    from supertrooper.cards.format.hints import suggest

    for word in given or ():
        if word.lower() not in known:
            raise InputError(f"{flag} can't be {quote(word)}. {suggest(word, dict.fromkeys(known))}")
    return [word.lower() for word in given or ()]


def _of_sets(pool: CardPool, sets: _Words) -> list[Card]:
    ids = _known("--set", sets, [each.id for each in pool.sets])
    return [card for card in pool.values() if not ids or card.id.partition(":")[0] in ids]


def _named(names: list[str], pool: CardPool) -> list[Card]:
    """The cards with these names; or the one card whose name they are together, typed without quotes."""
    try:
        return [pool.find(name) for name in names]
    except InputError:
        if len(names) == 1 or any(" " in name or ":" in name for name in names):
            raise
    return [pool.find(" ".join(names))]


def _art(cards: Iterable[Card], pool: CardPool) -> dict[str, Path]:
    """The cards' pictures. One that is missing stops no game, so it is only warned of."""
    art = {}
    for card in {card.id: card for card in cards if card.art}.values():
        if path := pool.art_file(card.id):
            art[card.id] = path
        else:
            say(f"warning: {card.id} will have no picture: {card.art} is not a file in its set's folder", stderr=True)
    return art


def _summary(card: Card, pool: CardPool, lang: str) -> dict[str, Any]:
    from supertrooper.cards.card import in_language
    from supertrooper.cards.text import card_text

    printed = ("type", "affiliation", "tags", "keywords", "slot", "actions", "fight", "shoot", "defence", "value")
    fields = {name: getattr(card, name) for name in printed}
    note = {"note": in_language(card.note, lang)} if card.note else {}
    return {"id": card.id, "name": card.title(lang), **fields, "text": card_text(card, pool, lang), **note}


def _describe(cards: list[Card], pool: CardPool, lang: str) -> None:
    """A line for each card, which is never wrapped so that it can be searched, and then its text."""
    from rich.text import Text

    from supertrooper.cards.text import card_text, stat_name, type_line
    from supertrooper.cli.panels import action_cost

    screen = console()
    for card in cards:
        facts = [type_line(card, pool, lang)]
        if card.type == "warrior":
            facts.append(f"{card.fight}/{card.shoot}/{card.defence}")
        if card.value or card.type == "warrior":
            facts.append(f"{stat_name('value', lang).lower()} {card.value}")
        if card.actions != (card.type != "surprise"):
            facts.append(action_cost(card, lang))
        screen.print(
            Text.assemble((card.title(lang), "bold"), "  ", " · ".join(facts), "  ", (card.id, "dim")), soft_wrap=True
        )
        for line in card_text(card, pool, lang).splitlines():
            say(textwrap.fill(line, max(20, screen.width), initial_indent="    ", subsequent_indent="    "))
