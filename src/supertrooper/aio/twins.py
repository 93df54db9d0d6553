"""asyncio's twins of trio's functions and objects. They go by what a thing is, so a new method needs nothing here."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import cache, partial, wraps
from inspect import iscoroutinefunction, ismethod
from typing import Any, Final, cast

from supertrooper.actors.tasks import StandIn
from supertrooper.aio.guest import call_in_trio, enter_in_trio

_TAKERS: Final = ("receive", "tournament_news", "__anext__")
"""Methods that take news off a queue, so that what they give must never be dropped."""


def twin_of_function[Function: Callable[..., Any]](function: Function) -> Function:
    """A function that asyncio can call in place of this one. It takes and gives twins in place of trio's objects."""

    def call(*arguments: Any, **keywords: Any) -> Any:
        return function(*map(_original, arguments), **{key: _original(each) for key, each in keywords.items()})

    async def call_async(*arguments: Any, **keywords: Any) -> Any:
        return _twin(await call_in_trio(partial(call, *arguments, **keywords)))

    def call_sync(*arguments: Any, **keywords: Any) -> Any:
        value = call(*arguments, **keywords)
        return _enter(value) if isinstance(value, AbstractAsyncContextManager) else _twin(value)

    return cast(Function, wraps(function)(call_async if iscoroutinefunction(function) else call_sync))


class _Twin(StandIn):
    """Stands for an object that has methods to await."""

    def __init__(self, original: Any) -> None:
        vars(self).update(_original=original, _unclaimed=[])

    @property  # type: ignore[misc]
    def __class__(self) -> Any:  # for `isinstance`
        return type(self._original)

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._original, name)
        if name in _TAKERS:
            return partial(self._take, value)
        if name == "poll" and self._unclaimed:
            return lambda *_, **__: self._unclaimed.pop(0)
        return twin_of_function(value) if ismethod(value) else _twin(value)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._original, name, value)

    def __dir__(self) -> list[str]:
        return dir(self._original)

    def __repr__(self) -> str:
        return repr(self._original)

    def __eq__(self, other: object) -> bool:
        return bool(self._original == _original(other))

    def __hash__(self) -> int:
        return hash(self._original)

    def __aiter__(self) -> _Twin:
        return self

    async def __anext__(self) -> Any:
        return await self._take(partial(anext, self._original))

    async def lend(self, job: Callable[[Any], Awaitable[Any]]) -> Any:
        return await twin_of_function(job)(self)

    async def _take(self, method: Callable[[], Any]) -> Any:
        return _twin(self._unclaimed.pop(0) if self._unclaimed else await call_in_trio(method, self._unclaimed))


@asynccontextmanager
async def _enter(manager: AbstractAsyncContextManager[Any]) -> AsyncIterator[Any]:
    async with enter_in_trio(manager) as value:
        yield _twin(value)


def _twin(value: object) -> Any:
    return _Twin(value) if _waits(cast(Any, type(value))) else value


def _original(value: Any) -> Any:
    return value._original if type(value) is _Twin else value


@cache
def _waits(cls: type) -> bool:
    return hasattr(cls, "__anext__") or any(iscoroutinefunction(getattr(cls, name, None)) for name in dir(cls))
