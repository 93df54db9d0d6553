"""A recording to bytes and back: gzipped JSON, in the oldest version that holds the game."""

import gzip
import io
import json
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import IO, Any, Final

from supertrooper.cards import CardPool, CardSet, set_from_document, set_to_document
from supertrooper.errors import SupertrooperError
from supertrooper.protocol.codec import Document, structure, unstructure
from supertrooper.replays import version_one
from supertrooper.replays.errors import ReplayError
from supertrooper.replays.layout import FORMAT, VERSION, ReplayFile
from supertrooper.replays.record import Setup
from supertrooper.replays.recording import Recording
from supertrooper.replays.setups import restore_setup, store_setup

type Job[T] = Generator[None, None, T]
"""Slow work that pauses often, so that a server can do it between other things. `finish` does it all at once."""

MAX_BYTES: Final = 32 * 2**20
"""The most JSON that is parsed in one piece: a step, or a file that doesn't have a line for each."""
MAX_TOTAL: Final = 256 * 2**20
MAX_STEPS: Final = 1_000_000

_VERSION_ONE_ENTRIES: Final = 40_000  # about 4 MB, which is as much as a server may parse without a pause
_MAX_SETS: Final = 256
_GZIP: Final = b"\x1f\x8b"
_STEPS_BEGIN: Final = b',"steps":['
_STEPS_END: Final = b"]}"

_dumps: Final = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def finish[T](job: Job[T]) -> T:
    """Does a job without a pause."""
    try:
        while True:
            next(job)
    except StopIteration as end:
        value: T = end.value
        return value


@lru_cache(maxsize=16)
def set_document(card_set: CardSet) -> Document:
    """A set as plain data, made once for all the games that use it. Don't change it."""
    return dict(set_to_document(card_set))


def fits_version_one(setup: Setup) -> bool:
    """Whether release 1.0 could have begun such a game."""
    return len(setup.decks) == 2 and setup.position is None and setup.cards.format == 1


def encode(recording: Recording, *, with_sets: bool = True) -> Job[bytes]:
    """The file's bytes. A journal leaves out the sets, since it keeps them once for all its games."""
    if fits_version_one(recording.setup):
        columns = version_one.Columns()
        for step in recording.documents():
            columns.add(step)
            ruled = any(move.get("kind") == "adjudicate" for move in step.get("moves", ()))
            if ruled or columns.entries > _VERSION_ONE_ENTRIES:
                break
            yield
        else:
            return (yield from _compress(_in_pieces(_header(recording, 1, with_sets) | columns.fields)))
        del columns
    return (yield from encode_in_lines(recording, with_sets=with_sets))


def encode_in_lines(recording: Recording, *, with_sets: bool) -> Job[bytes]:
    """The file's bytes in today's version, which can be written and read a step at a time."""

    def lines() -> Iterator[str]:
        yield _dumps(_header(recording, VERSION, with_sets))[:-1] + _STEPS_BEGIN.decode()
        for number, step in enumerate(recording.documents()):
            line = _dumps(step)
            if number >= MAX_STEPS or len(line) + 2 > MAX_BYTES:
                raise _too_long()
            yield f",\n{line}" if number else f"\n{line}"
        yield f"\n{_STEPS_END.decode()}\n"

    return _compress(lines())


def is_in_lines(data: bytes) -> bool:
    """Whether what `encode` wrote is in today's version, and not the first."""
    with _unpacking(data) as file:
        return f'"version":{VERSION},'.encode() in file.read(60)


def _header(recording: Recording, version: int, with_sets: bool) -> Document:
    file = ReplayFile(
        format=FORMAT,
        version=version,
        rules_version=recording.rules_version,
        setup=store_setup(recording.setup),
        result=recording.result,
        sets=(),
    )
    sets = list(map(set_document, recording.setup.cards.sets)) if with_sets else []
    return {**unstructure(file), "sets": sets}


def _in_pieces(document: Document) -> Iterator[str]:
    for number, (name, value) in enumerate(document.items()):
        yield f"{',' if number else '{'}{_dumps(name)}:{_dumps(value)}"
    yield "}"


def _compress(pieces: Iterable[str]) -> Job[bytes]:
    compressor = zlib.compressobj(level=4, wbits=31)  # gzip, with no time in its header
    data, total = bytearray(), 0
    for piece in pieces:
        if (total := total + len(piece)) > MAX_TOTAL:
            raise _too_long()
        data += compressor.compress(piece.encode())
        yield
    return bytes(data + compressor.flush())


def _too_long() -> ReplayError:
    return ReplayError(f"the game is too long for a replay, whose limit is {MAX_TOTAL // 2**20} MiB")


def decode(data: bytes, cards: CardPool | None = None) -> Recording:
    """The reverse of `encode`, which also takes plain JSON. `cards` stands in for sets that were left out.

    The steps are checked only as they are read.
    """
    document, steps = _parse(data)
    try:
        file = structure(document | {"steps": ()}, ReplayFile)
        if len(file.sets) > _MAX_SETS:
            raise ReplayError(f"it has more than {_MAX_SETS} card sets")
        setup = restore_setup(file.setup, CardPool(map(set_from_document, file.sets)) if cards is None else cards)
        if file.result is not None and file.result.winner not in (None, *range(len(setup.decks))):
            raise ReplayError("it names a seat that the table doesn't have")
    except SupertrooperError as error:
        raise ReplayError(f"the replay is damaged: {error}") from None
    return Recording(setup=setup, result=file.result, documents=steps, rules_version=file.rules_version)


def steps_in(data: bytes) -> Iterable[Document]:
    """The steps of a file."""
    return _parse(data)[1]()


def _parse(data: bytes) -> tuple[Document, Callable[[], Iterable[Document]]]:
    """The JSON object of a replay whose version we can read, and what gives its steps."""
    with _unpacking(data) as file:
        text = file.readline(MAX_BYTES + 1)
        in_lines = len(text) <= MAX_BYTES and text.rstrip().endswith(_STEPS_BEGIN)
        text += _STEPS_END if in_lines else file.read(MAX_BYTES + 1 - len(text))
    if len(text) > MAX_BYTES:
        raise _too_large(MAX_BYTES)
    document = _loads(text, is_ours=FORMAT.encode() in text[:200])
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ReplayError("this is not a supertrooper replay")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise ReplayError("the replay is damaged: it has no version")
    if version > VERSION:
        raise ReplayError(
            f"the replay is in format {version}, and this supertrooper reads up to {VERSION}: install a newer one"
        )
    if version == 1:
        return document, partial(version_one.steps_of, document)
    if type(document.get("steps")) is not list:
        raise ReplayError("the replay is damaged: it has no steps")
    return document, partial(_lines, data) if in_lines else partial(iter, document["steps"])


def _lines(data: bytes) -> Iterator[Document]:
    with _unpacking(data) as file:
        total = len(file.readline())
        for _ in range(MAX_STEPS + 1):
            line = file.readline(MAX_BYTES + 1)
            if len(line) > MAX_BYTES or (total := total + len(line)) > MAX_TOTAL:
                break
            if line.strip() == _STEPS_END and not file.read(1024).strip():
                return
            yield _loads(line.rstrip(b",\r\n"), is_ours=True)
    raise _too_large(MAX_TOTAL)


@contextmanager
def _unpacking(data: bytes) -> Iterator[IO[bytes] | gzip.GzipFile]:
    try:
        yield gzip.GzipFile(fileobj=io.BytesIO(data)) if data.startswith(_GZIP) else io.BytesIO(data)
    except OSError, EOFError, zlib.error:
        raise ReplayError("the replay is damaged: it is cut short, or its checksum is wrong") from None


def _loads(text: bytes, *, is_ours: bool) -> Any:
    try:
        return json.loads(text)
    except ValueError, RecursionError:
        if is_ours:
            raise ReplayError("the replay is damaged: its JSON can't be read") from None
        return None


def _too_large(limit: int) -> ReplayError:
    return ReplayError(f"it is larger than a replay may be, which is {limit // 2**20} MiB unpacked")
