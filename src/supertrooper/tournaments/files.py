"""The file in a server's data folder that holds its tournament."""

import json
from itertools import count
from pathlib import Path
from typing import Final

from supertrooper.errors import InputError, SupertrooperError
from supertrooper.protocol.codec import structure, unstructure
from supertrooper.replays.files import replace_whole
from supertrooper.tournaments.ledger import SYSTEMS, Ledger

FILE: Final = "tournament.json"
FORMAT: Final = 1


def load_ledger(folder: Path) -> Ledger | None:
    """The folder's latest tournament, if it has had one."""
    path = folder / FILE
    try:
        document = json.loads(path.read_bytes())
        if (newer := document["format"]) <= FORMAT:
            return _checked(structure(document, Ledger))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None
    except (SupertrooperError, ValueError, LookupError, TypeError, RecursionError) as error:
        raise InputError(
            f"{path}: the tournament is damaged ({error}). Restore the file from a backup, or delete it."
        ) from None
    raise InputError(
        f"{path}: the tournament is in format {newer}, and this supertrooper reads up to {FORMAT}: install a newer one"
    )


def _checked(ledger: Ledger) -> Ledger:
    entrants = set(range(len(ledger.entries)))
    if ledger.system not in SYSTEMS or ledger.best_of < 1:
        raise ValueError("its system or the length of its matches is wrong")
    for each in ledger.pairings():
        if not (0 < len(each.players) <= 2 and entrants >= set(each.players) and len(each.games) <= ledger.best_of):
            raise ValueError("a match doesn't fit its entrants")
        if not {*each.forfeited, *(game.winner for game in each.games)} <= {0, 1, None}:
            raise ValueError("a match names a third seat")
    return ledger


def save_ledger(folder: Path, ledger: Ledger, *, earlier: Ledger | None = None) -> None:
    """Writes a tournament, having first set aside the one that it replaces as tournament-1.json or the like."""
    try:
        if earlier is not None:
            names = (folder / f"tournament-{number}.json" for number in count(1))
            _write(next(path for path in names if not path.exists()), earlier)
        _write(folder / FILE, ledger)
    except OSError as error:
        raise SupertrooperError(f"{folder / FILE}: the tournament can't be saved: {error.strerror or error}") from None


def _write(path: Path, ledger: Ledger) -> None:
    # Only its owner may read it: it has the deck lists, and what the seats' tokens are made from.
    replace_whole(path, json.dumps(unstructure(ledger)).encode(), mode=0o600)
