"""Turns whatever stops a command into a clear line and an exit status."""

import errno
import os
import sys
from collections.abc import Iterator
from typing import Any

import typer
from typer.core import TyperGroup

from supertrooper.cli.output import say
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.protocol.errors import ProtocolError

_ORDER = ("demo", "play", "join", "serve", "host", "standings", "arena", "cards", "deck", "replay")
_EXPECTED = (KeyboardInterrupt, typer.Exit, BrokenPipeError, SupertrooperError, EOFError, OSError)
# The refusals of a server that are the user's to put right.
_BAD_INPUT = (
    *("bad_name", "bad_value", "bad_deck", "bad_password", "bad_token", "server_password", "fixed_rules"),
    *("no_table", "table_exists", "table_reserved", "no_bot", "no_tournament"),
)


class ExplainingGroup(TyperGroup):
    """The root command. Anything that it doesn't expect is a bug, ours or a bot's, and keeps its traceback."""

    def invoke(self, ctx: Any) -> Any:
        try:
            outcome = super().invoke(ctx)
            sys.stdout.flush()  # a closed pipe or a full disk must show here, not as Python exits
        except (BaseExceptionGroup, *_EXPECTED) as error:
            causes = list(_leaves(error))
            cause = next((each for kind in _EXPECTED for each in causes if isinstance(each, kind)), None)
            if cause is None:
                raise
            raise typer.Exit(_explain(cause)) from None
        return outcome

    def list_commands(self, ctx: Any) -> list[str]:
        return sorted(self.commands, key=lambda name: _ORDER.index(name) if name in _ORDER else len(_ORDER))


def _leaves(error: BaseException) -> Iterator[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        for inner in error.exceptions:
            yield from _leaves(inner)
    else:
        yield error


def _explain(error: BaseException) -> int:
    """Tell the user, and return the exit status."""
    try:
        sys.stdout.flush()
    except OSError:
        _abandon_output()
    match error:
        case typer.Exit():
            return error.exit_code
        case OSError() if _is_closed_pipe(error):
            _abandon_output()  # the reader, such as `head`, has had enough
        case KeyboardInterrupt():
            say("\nInterrupted." if sys.stderr.isatty() else "Interrupted.", stderr=True)
        case ProtocolError(code="server_password"):
            say(f"{error}: give it with --server-password", stderr=True)
        case ConnectionError() if "certificate is not trusted" in str(error):
            say(f"{error}. Get the certificate's file from the host, and add --trust FILE", stderr=True)
        case SupertrooperError():
            say(str(error), stderr=True)
        case EOFError():
            say("The input ended before the command did.", stderr=True)
        case OSError(filename=str(name), strerror=str(reason)):
            say(f"{name}: {reason}", stderr=True)
        case OSError():
            say(error.strerror or str(error), stderr=True)
    return 2 if isinstance(error, InputError) or (isinstance(error, ProtocolError) and error.code in _BAD_INPUT) else 1


def _is_closed_pipe(error: OSError) -> bool:
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (on_windows and not sys.stdout.isatty())


def _abandon_output() -> None:
    """Send what is still buffered nowhere, or Python would complain about it on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
