"""A bot in any language: a program that reads a server's messages and writes its answers, as JSON lines."""

import os
import shlex
import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from queue import Empty, Queue
from time import monotonic
from typing import Final

from attrs import evolve

from supertrooper.ai.bot import GameInfo, Proxy
from supertrooper.ai.loading.spec import BotError
from supertrooper.ai.processes import HUNG_UP, LONGEST_LINE, PARTING, TICK, Program
from supertrooper.errors import SupertrooperError
from supertrooper.harmless import harmless, one_line
from supertrooper.model import Decision, Event, Option, View
from supertrooper.protocol import messages as m
from supertrooper.protocol.codec import Document, from_document, pack_json, to_document, unpack_json
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.parts import PlayerInfo, TableInfo
from supertrooper.protocol.pools import packed_pool, pool_id
from supertrooper.protocol.updates import Briefing, UpdateWriter

OVERTIME: Final = 0.25
"""Seconds past a table's limit for which a program is still waited for, so that the table's own clock decides."""

_TIMEOUT: Final = 60.0
_ANSWERS: Final = {"choose": m.Choose, "pass_until": m.PassUntil, "concede": m.Concede}


class ProgramFailed(SupertrooperError):
    """A bot's program has forfeited.

    Attributes:
        kind: "exit", "timeout", "illegal" or "error", as in the arena's failures.
        what: What it did, as in "ended with status 3".
        stderr: The end of its standard error.
        stopped: Whether it was told to end from outside, as at a shutdown.
    """

    def __init__(self, kind: str, what: str, stderr: str, *, stopped: bool = False) -> None:
        super().__init__(f"the program {what}" + (f". Its standard error ends:\n{stderr}" if stderr else ""))
        self.kind, self.what, self.stderr, self.stopped = kind, what, stderr, stopped


class ProgramBot(Proxy):
    """What `program,command=...` makes. The program runs from `start` until the game ends, and its calls block."""

    def __init__(
        self, *, command: str, timeout: float | None = None, lang: str | None = None, seed: int | None = None
    ) -> None:
        super().__init__()
        if timeout is not None and not timeout > 0:
            raise BotError(f"a program's timeout must be more than 0 seconds, not {timeout}")
        if lang not in (None, "en", "cs"):
            raise BotError(f'a program\'s lang must be en or cs, not "{lang}"')
        self._command = _words_of(command)
        self._folder = Path.cwd()
        self._timeout, self._lang, self._seed = timeout, lang, seed
        self._running: Program | None = None
        self._limit = _TIMEOUT  # on its latest answer

    def start(self, info: GameInfo) -> None:
        self._lines: Queue[object] = Queue(2)  # room for an answer, and for the end of the output
        self._writer = UpdateWriter(info.names, self._lang)
        env = {**os.environ, "SUPERTROOPER_SEED": str(info.seed if self._seed is None else self._seed)}
        try:
            self._running = program = Program(self._command, partial(_take, self._lines), cwd=self._folder, env=env)
        except OSError as error:
            raise BotError(f"can't start {self._command[0]}: {error.strerror}") from None
        players = tuple(PlayerInfo(name=name, present=True) for name in info.names)
        table = TableInfo(
            name="", state="playing", players=players, rules=info.rules, clock=info.clock, seats=len(players)
        )
        for piece in packed_pool(info.cards, self._lang, pack_json):
            program.send(piece)
        for message in (m.Start(game=1, pool=pool_id(info.cards)), m.TableState(table=table)):
            program.send(pack_json(to_document(message)))

    def relay(
        self, view: View, events: Sequence[Event], decision: Decision | None, seconds: float | None
    ) -> Option | None:
        if (program := self._running) is None:
            return None
        lines = self._lines  # A later game has others, and may begin while a cancelled call still waits here.
        report = Briefing(view, events, decision and evolve(decision, can_back=False), time_left=seconds)
        earlier, update = self._writer.write(report)
        for document in (*(earlier or ()), update):
            program.send(pack_json(document))
        if decision is None:
            self.close(min(PARTING, self._limit / 2))
            return None
        self._limit = min((each for each in (self._timeout, seconds) if each is not None), default=_TIMEOUT)
        try:
            return _answer(_read(program, lines, self._limit, OVERTIME * (self._limit == seconds)), decision)
        except _Fault as fault:
            kind, what = fault.args
            how = program.end(PARTING if kind == "exit" else 0)
            stderr = harmless(program.stderr)
            raise ProgramFailed(kind, what or f"ended with {how}", stderr, stopped=program.stopped) from None

    def close(self, patience: float = 0) -> None:
        program, self._running = self._running, None
        if program is not None:
            program.end(patience)


class _Fault(Exception):
    """Holds a failure's kind, and what the program did."""


def _take(lines: Queue[object], line: object) -> None:
    """Raises Full at a flood, which ends the reading."""
    if line is not HUNG_UP or not lines.full():
        lines.put_nowait(line)


def _read(program: Program, lines: Queue[object], limit: float, overtime: float) -> bytes:
    left = limit + overtime
    while left > 0:
        since, running = monotonic(), program.running
        try:
            line = lines.get(timeout=min(TICK, left))
        except Empty:
            line = None if running else HUNG_UP  # A process that it started may hold its pipe open.
        if isinstance(line, bytes):
            return line
        if line is HUNG_UP:
            raise _Fault("exit", "")
        left -= min(monotonic() - since, 1)  # A longer gap is the machine's sleep.
    raise _Fault("timeout", f"took more than {limit:.3g} s")


def _answer(line: bytes, decision: Decision) -> Option:
    if len(line) > LONGEST_LINE:
        raise _Fault("illegal", f"wrote a line of more than {LONGEST_LINE // 1024} KB")
    shown = one_line(line.decode(errors="replace").strip(), 100)
    try:
        document: Document = unpack_json(line)
        message = from_document(document, _ANSWERS)
    except ProtocolError as error:
        raise _Fault("illegal", f"wrote '{shown}', but {error}") from None
    match message:
        case m.Choose(decision=decision.id, option=index) if 0 <= index < len(decision.options):
            return decision.options[index]
        case m.PassUntil(decision=decision.id) if decision.kind == "priority":
            return decision.options[0]
        case m.Concede():
            raise _Fault("error", "conceded")
    last = len(decision.options) - 1
    raise _Fault("illegal", f"wrote '{shown}', but was to choose from options 0 to {last} of decision {decision.id}")


def _words_of(command: str) -> list[str]:
    try:
        # On Windows a backslash is part of a path.
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise BotError(f"can't read the command {command}: {str(error).lower()}") from None
    if not words:
        raise BotError("say which program, as in program,command=node bot.js")
    if (path := shutil.which(os.path.expanduser(words[0]))) is None:
        hint = " For a file here, write ./ before it, or name its interpreter." if Path(words[0]).is_file() else ""
        raise BotError(f'can\'t find a program named "{words[0]}".{hint}')
    return [os.path.abspath(path), *words[1:]]
