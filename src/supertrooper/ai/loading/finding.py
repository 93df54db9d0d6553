"""From a bot's name to the function, class or object that it stands for."""

import hashlib
import inspect
import os
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Final

from attrs import evolve

from supertrooper.ai.loading.spec import PROGRAM, BotError, Spec

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints

BUILT_IN: Final = {"random": "RandomBot", "greedy": "Greedy", "ismcts": "Ismcts"}
ENTRY_POINTS: Final = "supertrooper.bots"


def find(spec: Spec) -> object:
    """What `spec` names. This runs the bot's own code, which may raise anything."""
    if spec.file:
        return _member(_run_file(spec.file, spec.source or _read(spec.file)), spec.name, _short(spec.file))
    if spec.module:
        return _member(_import(spec.module), spec.name, spec.module)
    if spec.name in BUILT_IN:
        return getattr(import_module("supertrooper.ai"), BUILT_IN[spec.name])
    if spec.name in _installed().names:
        return _installed()[spec.name].load()
    if spec.name == PROGRAM:
        return import_module("supertrooper.ai.program").ProgramBot
    names = [*BUILT_IN, *sorted(_installed().names)]
    raise BotError(
        f'no bot is named "{spec.name}".{suggestion(spec.name, names)} '
        f"Give {', '.join(names)}, file.py:name, module:name or program,command=..."
    )


def pinned(spec: Spec) -> Spec:
    """The bot as it is now, whatever then becomes of its file or of the current folder."""
    return evolve(spec, file=spec.file.absolute(), source=_read(spec.file)) if spec.file else spec


def suggestion(word: str, words: Iterable[str]) -> str:
    """A sentence that offers the nearest of `words`, with a space before it; empty if none is near."""
    by_lower = {each.lower(): each for each in words}
    near = get_close_matches(word.lower(), by_lower, n=1)
    return f' Did you mean "{by_lower[near[0]]}"?' if near else ""


@cache
def _installed() -> EntryPoints:
    from importlib.metadata import entry_points  # slow to import, and seldom needed

    return entry_points(group=ENTRY_POINTS)


def _import(name: str) -> ModuleType:
    _search_also(os.getcwd())  # as `python -m` would; an installed command doesn't
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        if error.name and f"{name}.".startswith(f"{error.name}."):
            raise BotError(f'no module is named "{name}". For a file, write {name}.py:name.') from None
        raise


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise BotError(f"can't read the bot's file {path}: {error.strerror}") from None


def _run_file(path: Path, source: bytes) -> ModuleType:
    """Run the file anew, so that what one game left in its globals can't reach the next."""
    path = path.resolve()
    _search_also(str(path.parent))
    module = ModuleType(f"_bot_{hashlib.sha256(os.fsencode(path)).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses and pickle look a class's module up there
    exec(_compile(source, str(path)), vars(module))
    return module


@lru_cache(maxsize=32)
def _compile(source: bytes, path: str) -> CodeType:
    return compile(source, path, "exec", dont_inherit=True)


def _search_also(folder: str) -> None:
    # Last, so that a neighbour called random.py hides nothing.
    if folder not in sys.path:
        sys.path.append(folder)


def _short(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _member(module: ModuleType, name: str, home: str) -> object:
    try:
        return attrgetter(name)(module)
    except AttributeError:
        own = [
            key
            for key, value in vars(module).items()
            if (inspect.isfunction(value) or inspect.isclass(value))
            and value.__module__ == module.__name__
            and not key.startswith("_")
        ]
    if not name:
        raise BotError(f"say which bot in the file, as in {home}:{own[-1] if own else 'my_bot'}")
    hint = suggestion(name, own) or (f" It defines {', '.join(own)}." if own else "")
    raise BotError(f'{home} has nothing named "{name}".{hint}')
