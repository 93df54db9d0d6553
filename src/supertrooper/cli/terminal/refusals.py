"""Which of a server's refusals are the user's to put right."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from supertrooper.errors import InputError
from supertrooper.protocol.errors import ProtocolError

_BAD_INPUT: Final = ("bad_name", "bad_value", "bad_deck", "bad_password", "no_table", "table_exists", "no_bot")


@contextmanager
def as_input_errors() -> Iterator[None]:
    """Raise those as InputError, so that the command exits with 2."""
    try:
        yield
    except ProtocolError as error:
        if error.code in _BAD_INPUT:
            raise InputError(str(error)) from None
        raise
