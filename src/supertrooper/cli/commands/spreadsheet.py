"""`supertrooper cards export` and `cards import`: a set to and from a spreadsheet."""

import sys
from pathlib import Path
from typing import Annotated, Final

import typer

from supertrooper.cli.options import CardsOption, LangOption, flag, load_pool
from supertrooper.cli.output import say
from supertrooper.errors import InputError

_MADE: Final = "# Made from a spreadsheet. Importing it again replaces this file, unless you take this line out.\n"

_ForceOption = Annotated[bool, typer.Option("--force", help="Replace the output file if it exists.")]


def export_cards(
    set_id: Annotated[str | None, flag("--set", "ID", "The set.  [default: that of --cards, or else core]")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="The .csv to write.")] = None,
    cards: CardsOption = None,
    lang: LangOption = "en",
    force: _ForceOption = False,
) -> None:
    """Write a set as CSV, with a row for each card.

    Without --output it goes to standard output. With --lang cs it has Czech headers and semicolons.
    """
    from supertrooper.cards.faults import quote
    from supertrooper.cards.format.hints import suggest
    from supertrooper.cards.spreadsheet.writing import write_sheet

    sets = {each.id: each for each in load_pool(cards).sets}
    if set_id is None:
        set_id, *others = [each.id for each in sets.values() if each.path] or sets
        if others:
            raise InputError(f"Say which set, as in: --set {set_id}")
    if set_id.lower() not in sets:
        raise InputError(f"--set can't be {quote(set_id)}. {suggest(set_id, sets)} Load your own set with --cards.")
    card_set = sets[set_id.lower()]
    sheet = write_sheet(card_set, lang).encode("utf-8-sig")  # without the mark, Excel garbles the accents
    if output is None:
        sys.stdout.buffer.write(sheet)
        sys.stdout.buffer.flush()
        return
    if output.suffix.lower() != ".csv":
        raise InputError(f"{output}: the sheet is a CSV file. End its name with .csv.")
    _write(output, sheet, replace=force or _begins(output, sheet, whole=True))
    say(f"Wrote {output} (cards: {len(card_set.cards)}).")


def import_cards(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The .csv to read.")],
    set_id: Annotated[str | None, flag("--id", "ID", "The set's id.  [default: the sheet's, or its name]")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="The .toml to write.")] = None,
    force: _ForceOption = False,
) -> None:
    """Make a set file from a spreadsheet that was saved as CSV.

    It tells every fault by its row and column, and then writes nothing. Without --output, the set file goes beside
    the sheet. It replaces only a file that it made itself.
    """
    from supertrooper.cards import CardError, parse_set, set_to_document
    from supertrooper.cards.faults import quote
    from supertrooper.cards.files import read_file
    from supertrooper.cards.format.shapes import Id
    from supertrooper.cards.limits import MAX_SET_BYTES
    from supertrooper.cards.spreadsheet.reading import read_sheet
    from supertrooper.cards.spreadsheet.toml_text import set_file
    from supertrooper.cards.starter import set_id_for
    from supertrooper.cli.verdict import finish, tell_encodings

    if set_id is not None and not Id.PATTERN.fullmatch(set_id):
        raise InputError(f"--id can't be {quote(set_id)}: an id has a-z, 0-9, - and _. Write {set_id_for(set_id)}.")
    data = read_file(file, MAX_SET_BYTES, CardError)
    output = output or file.with_suffix(".toml")
    if output.suffix.lower() != ".toml" or output == file:
        raise InputError(f"{output}: a set file needs a name of its own that ends with .toml. Give it with --output.")
    tell_encodings([file], as_json=False)
    try:
        card_set, notices = read_sheet(data, str(file), set_id, fallback_id=set_id_for(file.stem))
    except CardError as error:
        return finish(error.faults, as_json=False)
    text = (_MADE + set_file(set_to_document(card_set))).encode()
    parse_set(text, name=str(output))  # it could be past the limit on a set file's size
    for notice in notices:
        say(f"{file}: {notice}.")
    _write(output, text, replace=force or _begins(output, _MADE.encode()))
    say(f'Wrote {output}: set "{card_set.id}" (cards: {len(card_set.cards)}).')


def _begins(file: Path, start: bytes, *, whole: bool = False) -> bool:
    try:
        with file.open("rb") as opened:
            return opened.read(len(start) + whole) == start
    except OSError:
        return False


def _write(file: Path, data: bytes, *, replace: bool) -> None:
    try:
        with file.open("wb" if replace else "xb") as opened:
            opened.write(data)
    except FileExistsError:
        raise InputError(f"{file}: it already exists. Pick another name, or add --force.") from None
    except OSError as error:
        raise InputError(f"{file}: it can't be written ({error.strerror}). Pick another place.") from None
