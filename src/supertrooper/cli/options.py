"""The flags that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from supertrooper.cards import CardPool

CardsOption = Annotated[
    list[Path] | None,
    typer.Option("--cards", metavar="FILE", help="A card set to use beside the built-in one. Repeat it for more."),
]
LangOption = Annotated[Literal["en", "cs"], typer.Option("--lang", help="The language of cards and games.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document, and nothing else.")]


def load_pool(files: list[Path] | None) -> "CardPool":
    """The built-in set and those that `--cards` names."""
    from supertrooper.cards import load_cards

    return load_cards(*files or ())
