"""The flags that several commands share."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from supertrooper.errors import InputError

if TYPE_CHECKING:
    from supertrooper.cards import CardPool
    from supertrooper.model import Rules
    from supertrooper.protocol.parts import Clock


def flag(name: str, metavar: str, help: str) -> Any:
    """An option that takes a value."""
    return typer.Option(name, metavar=metavar, help=help)


CardsOption = Annotated[
    list[Path] | None,
    typer.Option("--cards", metavar="FILE", help="A card set to use beside the built-in one. Repeat it for more."),
]
LangOption = Annotated[Literal["en", "cs"], typer.Option("--lang", help="The language of cards and games.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document, and nothing else.")]
NameOption = Annotated[
    str | None, typer.Option("--name", metavar="NAME", help="What to call you.  [default: your login name]")
]
RuleOption = Annotated[
    list[str] | None, typer.Option("--rule", metavar="NAME=VALUE", help="Change a rule, as in goal=30. Repeatable.")
]
SeedOption = Annotated[int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same game.")]
ClockOption = Annotated[float | None, flag("--clock", "SECONDS", "Each player's time for the whole game.")]
IncrementOption = Annotated[float | None, flag("--increment", "SECONDS", "Added to that time at each of their turns.")]
DecisionTimeOption = Annotated[float | None, flag("--decision-time", "SECONDS", "The most for any one choice.")]


def load_pool(files: list[Path] | None) -> CardPool:
    """The built-in set and those that `--cards` names."""
    from supertrooper.cards import load_cards

    return load_cards(*files or ())


def load_rules(settings: list[str] | None) -> Rules | None:
    """The rules that `--rule NAME=VALUE` changes; None if it changes none."""
    from supertrooper.model import Rules

    return Rules(**changes) if (changes := rule_changes(settings)) else None


def rule_changes(settings: list[str] | None) -> dict[str, Any]:
    """What `--rule NAME=VALUE` names, checked."""
    from attrs import fields_dict

    from supertrooper.model import Rules

    words: dict[str, Any] = {"true": True, "false": False, "none": None}
    changes: dict[str, Any] = {}
    for setting in settings or ():
        name, _, value = (part.strip().lower() for part in setting.partition("="))
        name = name.replace("-", "_")
        if name not in fields_dict(Rules):
            raise InputError(f'there is no rule "{name}"; the rules are {", ".join(fields_dict(Rules))}')
        changes[name] = int(value) if re.fullmatch(r"-?[0-9]{1,9}", value) else words.get(value, value)
    Rules(**changes)
    return changes


def clock_changes(**seconds: float | None) -> dict[str, float]:
    """The fields of a clock that its flags name, checked."""
    from supertrooper.protocol.parts import Clock

    changes = {name: value for name, value in seconds.items() if value is not None}
    Clock(**changes)
    return changes


def changed_clock(clock: Clock | None, changes: Mapping[str, float]) -> Clock | None:
    """A clock with those fields changed; None if there are none."""
    from attrs import evolve

    from supertrooper.protocol.parts import Clock

    changed = evolve(clock or Clock(), **changes)
    if changes.get("increment") and changed.total is None:
        raise InputError("--increment adds to the time that --clock gives, so it needs --clock")
    return changed if changes else None


def own_name() -> str:
    """What to call a person who gave no name."""
    import getpass

    try:
        return getpass.getuser()[:40].capitalize() or "Player"
    except OSError, KeyError, ImportError:
        return "Player"


def bots_name(bot: str) -> str:
    """What to call a bot at a table: its own name, without the path of its file or its parameters."""
    return bot.partition(",")[0].rpartition(":")[2].strip()[:40] or "Bot"
