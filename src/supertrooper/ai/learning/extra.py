"""What to say when the "learn" extra is missing."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def learn_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'learning needs {error.name}. In your clone of supertrooper: pip install ".[learn]"'
        raise ModuleNotFoundError(advice, name=error.name) from None
