"""A replay in the terminal: told from start to end, or drawn a step at a time."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from rich.text import Text

from supertrooper.cli.output import console
from supertrooper.cli.terminal.board import Board
from supertrooper.cli.terminal.layout import joined, plain
from supertrooper.cli.terminal.menu import Menu
from supertrooper.cli.terminal.narrator import Narrator
from supertrooper.cli.terminal.screen import Screen
from supertrooper.errors import InputError
from supertrooper.harmless import one_line
from supertrooper.model import Event
from supertrooper.model.wording.labels import pick, title
from supertrooper.replays import Replay, ReplayError
from supertrooper.replays.replay import each_frame


class _Step(NamedTuple):
    """A frame that adds to the log, with those after it that don't: how many frames end with it, and in what turn."""

    frames: int
    turn: int


def narrate(replay: Replay, seat: int | None, *, open: bool, lang: str) -> None:
    """Prints who played, the hands that they were dealt as far as this viewer saw them, and the log."""
    narrator, events = _narrator(replay, lang), replay.events(seat, open=open)
    told, untold = 0, list[Event]()
    with _drawing():
        for frame in each_frame(replay, seat, open):
            untold += frame.events
            # Each telling looks through the whole battle, so on a crowded table several frames are told together.
            if 20 * len(untold) > sum(len(side.battle) for side in frame.view.players):
                narrator.tell(untold, frame.view)
                told, untold = told + len(untold), []
        narrator.tell(events[told:])
    deal = next((events[:at] for at, event in enumerate(events) if event.kind == "turn"), events)
    lines = []
    for player, (name, deck) in enumerate(zip(replay.names, replay.decks, strict=True)):
        hand = ", ".join(title(each.card, replay.cards, lang) for each in deal if each.seat == player and each.card)
        heading = joined(plain(name, "bold"), deck.name if open or player == seat else "")
        lines.append(joined(heading, hand, by=": "))
    lines += [Text(), *narrator.lines]
    if replay.result is None:
        lines.append(plain(pick(lang, "The game was not finished.", "Hra nebyla dohrána."), "bold"))
    Screen(console()).narrate(lines, complete=True)


def step_through(replay: Replay, seat: int | None, *, open: bool, lang: str) -> None:
    """Draws the table, and moves through the game as the user says."""
    screen, names, at = Screen(console()), list(map(one_line, replay.names)), 0
    opened: int | None = None
    steps = _steps(replay, seat, open, lang)
    if not steps:
        raise ReplayError("this replay has only a log, since the rules have changed: show it without --step")
    keys = pick(
        lang,
        "Enter next · b back · t next turn · a turn's number · e end · q quit",
        "Enter dál · b zpět · t další tah · číslo tahu · e konec hry · q odejít",
    )
    if len(names) > 2:
        keys += pick(lang, " · o another player", " · o jiný hráč")
    narrator, frames, read = _narrator(replay, lang), each_frame(replay, seat, open), 0
    while True:
        footer = joined(plain(f"{at + 1}/{len(steps)}", "bold"), plain(keys, "dim"))
        with _drawing():
            for frame in islice(frames, steps[at].frames - read):
                if read == (steps[at - 1].frames if at else 0):
                    seen = len(narrator.lines)
                narrator.tell(frame.events, view := frame.view)
                read += 1
            board = Board(view, names, [""] * len(names), lang, screen.console.width, opened)
            menu = Menu(view, None, {}, lang, screen.console)
            screen.draw(narrator.lines, min(seen, len(narrator.lines) - 1), board, menu, [footer])
        line = sys.stdin.readline()
        answer = one_line(line.strip().lower())
        screen.answered(answer, echoed=bool(line) and sys.stdin.isatty())
        if not line or answer == "q":
            return
        if answer == "o":
            opened = board.following
        was, at = at, _go(steps, at, answer)
        if at < was:
            screen.new_game()  # a transcript can't take lines back, so it tells the game again
            narrator, frames, read = _narrator(replay, lang), each_frame(replay, seat, open), 0


def _narrator(replay: Replay, lang: str) -> Narrator:
    return Narrator(replay.cards, list(map(one_line, replay.names)), lang)


def _steps(replay: Replay, seat: int | None, open: bool, lang: str) -> list[_Step]:
    narrator, steps = _narrator(replay, lang), list[_Step]()
    for count, frame in enumerate(each_frame(replay, seat, open), 1):
        with _drawing():
            if not narrator.tell(frame.events) and steps:
                steps.pop()
        steps.append(_Step(count, frame.view.turn))
    return steps


def _go(steps: Sequence[_Step], at: int, answer: str) -> int:
    """The step that an answer asks for."""
    last = len(steps) - 1
    if answer == "t" or (answer.isascii() and answer.isdigit() and len(answer) < 10):
        turn = steps[at].turn + 1 if answer == "t" else int(answer)
        return next((index for index, step in enumerate(steps) if step.turn >= turn), last)
    return {"": min(at + 1, last), "b": max(at - 1, 0), "e": last}.get(answer, at)


@contextmanager
def _drawing() -> Iterator[None]:
    """Only the engine could tell that an edited file describes an impossible table, and showing doesn't run it."""
    try:
        yield
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise ReplayError(f"the replay can't be shown ({error!r}); `replay verify` says what is wrong") from None
