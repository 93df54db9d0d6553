"""Saving a local game from the terminal, and saying how to come back to it."""

import shlex
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model.wording.labels import pick
from supertrooper.net.local import LocalGame


class Saver:
    """Saves a game where the player says, or in a new file. `flags` are those that `play --resume` will need.

    Attributes:
        saves_itself: Whether `--replay` has named a file, which gets the game however it ends.
    """

    def __init__(self, game: LocalGame, flags: Sequence[str], lang: str, *, saves_itself: bool) -> None:
        self.game, self.saves_itself = game, saves_itself
        self._flags, self._lang = flags, lang
        self._path: Path | None = None
        self._is_finished = False

    def question(self) -> str:
        """What to ask a player who quits in the middle of the game."""
        if self.saves_itself:
            return pick(self._lang, "Quit? The game is saved. (y/n)", "Skončit? Hra se uloží. (a/n)")
        return pick(
            self._lang,
            "Save the game before you quit? (y/n; Enter plays on)",
            "Uložit hru, než skončíš? (a/n; Enter = hrát dál)",
        )

    async def save(self, name: str | None = None) -> tuple[bool, str]:
        """Whether the game was saved, and what to tell the player. No file is replaced but the last one saved."""
        try:
            path = self._destination(name)
            is_finished = await self.game.save(path)
        except (SupertrooperError, OSError, ValueError, RuntimeError) as error:
            advice = pick(self._lang, "Try: save FILE", "Zkus: save SOUBOR")
            return False, f"{str(error).removesuffix('.')}. {advice}"
        self._path, self._is_finished = path, is_finished
        return True, pick(self._lang, f"Saved in {path}.", f"Uloženo do {path}.")

    def _destination(self, name: str | None) -> Path:
        path = Path(name).expanduser() if name else self._path or _unused_path()
        if path != self._path and path.exists():
            raise InputError(pick(self._lang, f"{path} exists already", f"Soubor {path} už existuje"))
        return path

    def farewell(self) -> str | None:
        """The command that shows the last game saved, or goes on with it."""
        path, is_finished = self.game.autosaved() or (self._path, self._is_finished)
        if path is None:
            return None
        if is_finished:
            words = pick(self._lang, "Saved. To see it again:", "Uloženo. Znovu přehraješ příkazem:")
            return f"{words} {shlex.join(['supertrooper', 'replay', 'show', str(path)])}"
        words = pick(self._lang, "Saved. To go on:", "Uloženo. Pokračovat můžeš příkazem:")
        return f"{words} {shlex.join(['supertrooper', 'play', '--resume', str(path), *self._flags])}"


def _unused_path() -> Path:
    return next(path for number in count(1) if not (path := Path(f"saved-{number}.replay")).exists())
