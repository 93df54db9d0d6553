"""The text that names a bot: `greedy`, `module:name` or `file.py:name`, then any `,key=value`."""

import re
from contextlib import suppress
from pathlib import Path

from attrs import frozen

from supertrooper.errors import InputError

PROGRAM = "program"

_PARAMETER = re.compile(r",\s*(\w+)\s*=")
_PROGRAM_PARAMETER = re.compile(r",\s*(command|timeout|lang|seed)\s*=")  # A command may hold others of its own.
_WORDS = {"true": True, "false": False, "none": None}


class BotError(InputError):
    """A bot can't be found or made. If its own code raised, that exception is the cause."""


@frozen(kw_only=True)
class Spec:
    """A bot's name, taken apart. With neither `file` nor `module`, it is built in or an entry point.

    `source` is the file's content, if that is not to be read again.
    """

    text: str
    name: str
    file: Path | None = None
    module: str | None = None
    parameters: tuple[tuple[str, str], ...] = ()
    source: bytes | None = None


def parse_spec(text: str) -> Spec:
    """Take `text` apart. A path may hold colons and commas, and a value may hold commas."""
    is_program = re.match(rf"\s*{PROGRAM}\s*,\s*command\s*=", text)
    head, *rest = (part.strip() for part in (_PROGRAM_PARAMETER if is_program else _PARAMETER).split(text))
    keys = rest[::2]
    parameters = tuple(zip(keys, rest[1::2], strict=True))
    for key in keys:
        if keys.count(key) > 1:
            raise BotError(f"bot {text}: {key} is given twice")

    home, _, name = (head, "", "") if _is_file(head) else head.rpartition(":")
    if "," in name:
        raise BotError(f"bot {text}: write each parameter as key=value, as in ismcts,iterations=500")
    if _is_file(home):
        return Spec(text=text, name=name, file=Path(home).expanduser(), parameters=parameters)
    if (home or ":" in head) and not all(word.isidentifier() for word in f"{home}.{name}".split(".")):
        raise BotError(f"bot {text}: write it as file.py:name or module:name")
    return Spec(text=text, name=name, module=home or None, parameters=parameters)


def read_value(text: str) -> object:
    """A parameter's value: a number, true, false or none if it reads as one, else the text."""
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    return _WORDS.get(text.lower(), text)


def _is_file(text: str) -> bool:
    return text.lower().endswith(".py")
