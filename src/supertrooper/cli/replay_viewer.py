"""A replay in the terminal: told from start to end, or drawn a step at a time."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich.text import Text

from supertrooper.cli.output import console
from supertrooper.cli.terminal.board import Board
from supertrooper.cli.terminal.layout import joined, plain
from supertrooper.cli.terminal.menu import Menu
from supertrooper.cli.terminal.narrator import Narrator
from supertrooper.cli.terminal.screen import Screen
from supertrooper.harmless import one_line
from supertrooper.model.wording.labels import pick, title
from supertrooper.replays import Frame, Replay, ReplayError


def narrate(replay: Replay, seat: int | None, *, open: bool, lang: str) -> None:
    """Prints who played, the hands that they were dealt as far as this viewer saw them, and the log."""
    narrator, events = Narrator(replay.cards, replay.names, lang), replay.events(seat, open=open)
    with _drawing():
        narrator.tell(events)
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
    screen, at = Screen(console()), 0
    with _drawing():
        steps = _steps(replay, replay.frames(seat, open=open), lang)
    if not steps:
        raise ReplayError("this replay has only a log, since the rules have changed: show it without --step")
    keys = pick(
        lang,
        "Enter next · b back · t next turn · a turn's number · e end · q quit",
        "Enter dál · b zpět · t další tah · číslo tahu · e konec hry · q odejít",
    )
    while True:
        narrator, view = Narrator(replay.cards, replay.names, lang), steps[at].view
        narrator.tell(event for step in steps[:at] for event in step.events)
        seen = len(narrator.lines)
        narrator.tell(steps[at].events)
        board = Board(view, replay.names, [""] * len(replay.names), lang, screen.console.width)
        footer = joined(plain(f"{at + 1}/{len(steps)}", "bold"), plain(keys, "dim"))
        with _drawing():
            menu = Menu(view, None, {}, lang, screen.console)
            screen.draw(narrator.lines, min(seen, len(narrator.lines) - 1), board, menu, [footer])
        line = sys.stdin.readline()
        answer = one_line(line.strip().lower())
        screen.answered(answer, echoed=bool(line) and sys.stdin.isatty())
        if not line or answer == "q":
            return
        was, at = at, _go(steps, at, answer)
        if at < was:
            screen.new_game()  # a transcript can't take lines back, so it tells the game again


def _steps(replay: Replay, frames: Sequence[Frame], lang: str) -> list[Frame]:
    """The frames, with any that adds nothing to the log folded into the one before."""
    narrator = Narrator(replay.cards, replay.names, lang)
    steps: list[Frame] = []
    for frame in frames:
        if narrator.tell(frame.events) or not steps:
            steps.append(frame)
        else:
            steps[-1] = Frame(events=steps[-1].events + frame.events, view=frame.view)
    return steps


def _go(steps: Sequence[Frame], at: int, answer: str) -> int:
    """The step that an answer asks for."""
    last = len(steps) - 1
    if answer == "t" or (answer.isascii() and answer.isdigit() and len(answer) < 10):
        turn = steps[at].view.turn + 1 if answer == "t" else int(answer)
        return next((index for index, step in enumerate(steps) if step.view.turn >= turn), last)
    return {"": min(at + 1, last), "b": max(at - 1, 0), "e": last}.get(answer, at)


@contextmanager
def _drawing() -> Iterator[None]:
    """Only the engine could tell that an edited file describes an impossible table, and showing doesn't run it."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise ReplayError(f"the replay can't be shown ({error!r}); `replay verify` says what is wrong") from None
