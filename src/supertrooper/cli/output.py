"""Writing to a terminal safely: other people's text stays text, and any console can show it."""

import codecs
import io
import json
import os
import sys
import unicodedata
from typing import TYPE_CHECKING, Any

from supertrooper.harmless import harmless

if TYPE_CHECKING:
    from rich.console import Console

_LOOKALIKES = str.maketrans("·•–—−→›▸←×…“”„‘’│─█░└", '-*--->>><x."""\'\'|-#.+')


def console(*, stderr: bool = False) -> Console:
    """A Rich console that reads no markup or emoji codes in strings. Pass others' text through `harmless` as well."""
    from rich.console import Console

    class PipeAware(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # Rich would call SystemExit, perhaps inside a task

    return PipeAware(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(text: str = "", *, stderr: bool = False) -> None:
    """Print a line of plain text at once."""
    print(harmless(text), file=sys.stderr if stderr else sys.stdout, flush=True)


def print_json(document: Any) -> None:
    """Print `document` as JSON in ASCII, which reads the same in every console's encoding."""
    print(json.dumps(document, indent=2), flush=True)


def prepare_streams() -> None:
    """Let a console that lacks a letter show its nearest one, such as "r" for "ř", rather than fail."""
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by whoever started us
            setattr(sys, name, open(os.devnull, "w"))  # noqa: SIM115
    codecs.register_error("supertrooper.nearest", _nearest)
    for stream, errors in (
        (sys.stdout, "supertrooper.nearest"),
        (sys.stderr, "supertrooper.nearest"),
        (sys.stdin, "replace"),
    ):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _nearest(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letters = error.object[error.start : error.end].translate(_LOOKALIKES)
    bare = "".join(unicodedata.normalize("NFKD", letter)[0] for letter in letters)
    return bare.encode("ascii", "replace").decode(), error.end
