"""A nursery for a library's own tasks, which its users shouldn't have to know about."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio


@asynccontextmanager
async def open_helpers() -> AsyncIterator[trio.Nursery]:
    """A nursery whose tasks are cancelled when the block ends, and whose error comes out bare, not in a group."""
    try:
        async with trio.open_nursery() as nursery:
            yield nursery
            nursery.cancel_scope.cancel()
    except BaseExceptionGroup as group:
        if len(group.exceptions) > 1:
            raise
        error = group.exceptions[0]
    else:
        return
    context = error.__context__
    try:
        raise error
    finally:
        error.__context__ = context  # Raising here would chain it to the group that is passing through.
