"""The files that hold replays."""

import os
import secrets
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Final

from supertrooper.errors import SupertrooperError
from supertrooper.replays.encoding import MAX_TOTAL
from supertrooper.replays.errors import ReplayError
from supertrooper.replays.replay import Replay

SUFFIX: Final = ".replay"


def load_replay(path: str | os.PathLike[str]) -> Replay:
    """Reads a replay file, or raises ReplayError."""
    try:
        with Path(path).open("rb") as file:
            return Replay.from_bytes(file.read(MAX_TOTAL + 1))
    except OSError as error:
        raise ReplayError(f"{os.fspath(path)}: {error.strerror or error}") from None
    except ReplayError as error:
        raise ReplayError(f"{os.fspath(path)}: {error}") from None


def save_replay(replay: Replay, path: str | os.PathLike[str]) -> None:
    """Writes a replay file, making its folder if need be. A file of that name is replaced whole, or not at all."""
    data, target = replay.to_bytes(), Path(path)
    try:
        if target.exists() and not target.is_file():  # a pipe or a device is written to, never replaced
            target.write_bytes(data)
        else:
            replace_whole(target.resolve(), data)
    except OSError as error:
        raise SupertrooperError(f"{target}: the replay can't be written: {error.strerror or error}") from None


def replace_whole(target: Path, data: bytes, *, mode: int = 0o666) -> None:
    """Gives a file new contents, on the disk when this returns. A kill leaves the old or the new, never a part."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{secrets.token_hex(8)}.part")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    with suppress(OSError):  # Windows can't open a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
