"""The progress bar of long commands."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial

from supertrooper.cli.output import console


@contextmanager
def progress_bar(total: int, unit: str) -> Iterator[Callable[[], None]]:
    """A bar on standard error, if that is a terminal. Gives the function that advances it by one."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    errors = console(stderr=True)
    errors.soft_wrap = True  # a command to copy must stay on one line
    columns = BarColumn(), MofNCompleteColumn(), TextColumn(f"{unit},"), TimeRemainingColumn(), TextColumn("left")
    bar = Progress(*columns, console=errors, transient=True, refresh_per_second=4, disable=not errors.is_terminal)
    with nullcontext() if bar.disable else bar:
        yield partial(bar.advance, bar.add_task("", total=total))
