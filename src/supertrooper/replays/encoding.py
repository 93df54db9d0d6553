"""A recording to bytes and back: gzipped JSON, checked as it is read."""

import gzip
import io
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, Final

from supertrooper.cards import CardPool, Deck, set_from_document, set_to_document
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model.rules import MAX_DECK
from supertrooper.protocol.codec import structure, unstructure
from supertrooper.replays.errors import ReplayError
from supertrooper.replays.frame_changes import pack_moments, unpack_moments
from supertrooper.replays.layout import FORMAT, VERSION, ReplayFile, StoredDeck, StoredMove, StoredSetup
from supertrooper.replays.record import Move, Setup
from supertrooper.replays.recording import SEATS, VIEWERS, Recording

MAX_BYTES: Final = 32 * 2**20
"""The most JSON in a replay. A game of 200 turns takes a few megabytes."""

_GZIP: Final = b"\x1f\x8b"
_MAX_SETS: Final = 256


def encode(recording: Recording, *, with_sets: bool = True) -> bytes:
    """The file's bytes. A journal leaves out the sets, since it keeps them once for all its games."""
    frames, card_views = pack_moments(recording.moments)
    file = ReplayFile(
        format=FORMAT,
        version=VERSION,
        rules_version=recording.rules_version,
        setup=store_setup(recording.setup),
        result=recording.result,
        sets=tuple(map(set_to_document, recording.setup.cards.sets)) if with_sets else (),
        moves=tuple(map(_store_move, recording.moves)),
        events=recording.logs,
        card_views=card_views,
        frames=frames,
    )
    text = json.dumps(unstructure(file), separators=(",", ":")).encode()
    if len(text) > MAX_BYTES:
        raise ReplayError(f"the game is too long for a replay, whose limit is {MAX_BYTES // 2**20} MiB")
    return gzip.compress(text, compresslevel=6, mtime=0)


def decode(data: bytes, cards: CardPool | None = None) -> Recording:
    """The reverse of `encode`, which also takes plain JSON. `cards` stands in for sets that were left out."""
    document = _parse(data)
    try:
        file = structure(document, ReplayFile)
        if len(file.sets) > _MAX_SETS:
            raise ReplayError(f"it has more than {_MAX_SETS} card sets")
        pool = CardPool(map(set_from_document, file.sets)) if cards is None else cards
        setup = restore_setup(file.setup, pool)
        recording = Recording(
            setup=setup,
            moves=tuple(Move(each.seat, each.kind, each.option, each.reason) for each in file.moves),
            logs=file.events,
            moments=unpack_moments(file.frames, file.card_views, setup),
            result=file.result,
            rules_version=file.rules_version,
        )
        if fault := next(_faults(recording, file), None):
            raise ReplayError(fault)
    except SupertrooperError as error:
        raise ReplayError(f"the replay is damaged: {error}") from None
    return recording


def store_setup(setup: Setup) -> StoredSetup:
    """The part of a setup that a replay keeps."""
    return StoredSetup(
        table=setup.table,
        names=setup.names,
        decks=tuple(StoredDeck(name=deck.name, cards=deck.counts) for deck in setup.decks),
        rules=setup.rules,
        seed=str(setup.seed),
        first=setup.first,
    )


def restore_setup(stored: StoredSetup, cards: CardPool) -> Setup:
    """The reverse of `store_setup`. Raises InputError."""
    if not len(stored.names) == len(stored.decks) == len(SEATS):
        raise InputError(f"it must have {len(SEATS)} names and decks")
    if not re.fullmatch(r"-?[0-9]{1,1000}", stored.seed):
        raise InputError("its seed is not a whole number")
    for deck in stored.decks:
        if sum(deck.cards.values()) > MAX_DECK or any(copies < 1 for copies in deck.cards.values()):
            raise InputError(f"a deck has more than {MAX_DECK} cards, or fewer than one of some card")
    return Setup(
        table=stored.table,
        names=stored.names,
        decks=tuple(Deck(cards=Counter(deck.cards).elements(), pool=cards, name=deck.name) for deck in stored.decks),
        cards=cards,
        rules=stored.rules,
        seed=int(stored.seed),
        first=stored.first,
    )


def _store_move(move: Move) -> StoredMove:
    return StoredMove(seat=move.seat, kind=move.kind, option=move.option, reason=move.reason)


def _parse(data: bytes) -> dict[str, Any]:
    """The JSON object of a replay whose version we can read."""
    if data.startswith(_GZIP):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise ReplayError("the replay is damaged: it is cut short, or its checksum is wrong") from None
    if len(data) > MAX_BYTES:
        raise ReplayError(f"it is larger than a replay may be, which is {MAX_BYTES // 2**20} MiB unpacked")
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        if FORMAT.encode() in data[:200]:
            raise ReplayError("the replay is damaged: its JSON can't be read") from None
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ReplayError("this is not a supertrooper replay")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise ReplayError("the replay is damaged: it has no version")
    if version > VERSION:
        raise ReplayError(
            f"the replay is in format {version}, and this supertrooper reads up to {VERSION}: install a newer one"
        )
    return document


def _faults(recording: Recording, file: ReplayFile) -> Iterator[str]:
    """What the types can't say: that the parts fit each other."""
    logs, moments = recording.logs, recording.moments
    if len(logs) != len(VIEWERS) or any(len(moment.events) != len(VIEWERS) for moment in moments):
        yield f"it must have events for {len(VIEWERS)} viewers"
    if len(logs[0]) != len(logs[1]):
        yield "its seats have different numbers of events"
    for number, move in enumerate(recording.moves, 1):
        if move.kind not in (("choose",) if move.option else ("back", "concede")):
            yield f"move {number} is neither a choice with its option, a step back nor a concession"
    if any(old.moves >= new.moves for old, new in pairwise(moments)) or any(
        not 0 <= moment.moves <= len(recording.moves) for moment in moments
    ):
        yield "its frames don't follow its moves"
    for index, log in enumerate(logs):
        if any(old > new for old, new in pairwise([0, *(moment.events[index] for moment in moments), len(log)])):
            yield "its frames don't follow its events"

    events = [event for log in logs for event in log]
    views = [view for moment in moments for view in moment.views]
    items = [item for view in views for item in view.queue]
    cards = {card for deck in recording.setup.decks for card in deck.cards}
    cards |= {card for each in events for card in (each.card, each.other_card, each.cause_card, *each.cards) if card}
    cards |= {each.card for each in file.card_views} | {item.card for item in items if item.card}
    for card in sorted(cards - recording.setup.cards.keys()):
        yield f"it names the card {card!r}, which its sets don't define"
    seats = {move.seat for move in recording.moves} | {event.seat for event in events} | {item.seat for item in items}
    seats |= {each.owner for each in file.card_views} | {view.active for view in views}
    seats |= {recording.setup.first, recording.result.winner if recording.result else None}
    if not seats <= set(VIEWERS):
        yield "it names a seat that the table doesn't have"
