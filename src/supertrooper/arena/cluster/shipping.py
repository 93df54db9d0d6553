"""Getting the bots' files to a cluster's workers."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Final

from attrs import evolve, frozen

from supertrooper.ai.loading.spec import Spec
from supertrooper.arena.plan import Plan
from supertrooper.errors import InputError

MAX_BYTES: Final = 100 << 20

_Place = tuple[str, ...]
"""An absolute path, as names that are folders on any platform."""


@frozen(kw_only=True)
class Shipment:
    """A plan with files from the user's machine, which are laid out as they were so that relative paths work."""

    plan: Plan
    files: dict[_Place, bytes]
    cwd: _Place
    bot_files: tuple[_Place | None, ...]

    def unpack(self, root: Path) -> tuple[Plan, Path]:
        """Write the files under `root`. Returns the plan that uses them, and the folder to work in."""
        for place, content in self.files.items():
            path = root.joinpath(*place)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        cwd = root.joinpath(*self.cwd)
        cwd.mkdir(parents=True, exist_ok=True)
        bots = tuple(
            evolve(bot, file=root.joinpath(*place)) if place and isinstance(bot, Spec) else bot
            for bot, place in zip(self.plan.bots, self.bot_files, strict=True)
        )
        return evolve(self.plan, bots=bots), cwd


def pack(plan: Plan, extras: Iterable[Path]) -> Shipment:
    """The bots' files, the neighbours that those import, and `extras`, which may be folders."""
    specs = [bot if isinstance(bot, Spec) else None for bot in plan.bots]
    paths = {file for extra in extras for file in _files_in(extra)}
    for spec in specs:
        if spec and spec.file:
            paths |= {spec.file, *_imports(spec.file.parent, script=spec.file)}
        elif spec and spec.module:
            paths |= _imports(Path.cwd(), module=spec.module)
    try:
        if (size := sum(path.stat().st_size for path in paths)) > MAX_BYTES:
            raise InputError(f"the files to send come to {size >> 20} MB, and the limit is {MAX_BYTES >> 20} MB")
        files = {_place(path): path.read_bytes() for path in paths}
    except OSError as error:
        raise InputError(f"can't read {error.filename}: {error.strerror}") from None
    bot_files = tuple(_place(spec.file) if spec and spec.file else None for spec in specs)
    # A WindowsPath can't be unpickled elsewhere, so the shipment keeps the places and `unpack` puts them back.
    bots = tuple(evolve(bot, file=None) if isinstance(bot, Spec) else bot for bot in plan.bots)
    return Shipment(plan=evolve(plan, bots=bots), files=files, cwd=_place(Path.cwd()), bot_files=bot_files)


def _files_in(path: Path) -> list[Path]:
    return [each for each in path.rglob("*") if each.is_file()] if path.is_dir() else [path]


def _imports(folder: Path, *, script: Path | None = None, module: str = "") -> set[Path]:
    """The files under `folder` that a script or a module needs, found without running it."""
    from modulefinder import ModuleFinder

    finder = ModuleFinder(path=[str(folder)], excludes=["supertrooper"])
    with suppress(Exception):  # a file that is missing or broken gets its proper error when it is loaded
        if script:
            finder.run_script(str(script))
        else:
            finder.import_hook(module)
    return {Path(file) for found in finder.modules.values() if (file := getattr(found, "__file__", None))}


def _place(path: Path) -> _Place:
    anchor, *names = Path(os.path.abspath(path)).parts
    return (re.sub(r"\W", "", anchor) or "root", *names)
