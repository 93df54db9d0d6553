"""`supertrooper replay review`: a chart of a game's chances, and each player's costliest moves."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Final

import typer

from supertrooper.cli.commands.serve import DataOption
from supertrooper.cli.options import JsonOption, LangOption
from supertrooper.cli.output import print_json, say
from supertrooper.errors import InputError
from supertrooper.harmless import one_line

if TYPE_CHECKING:
    from supertrooper.cli.review import Mistake
    from supertrooper.model import Option

_WIDTH: Final = 70  # the most columns in a chart

_WORDS: Final = {
    "en": {
        "chart": "{name}: chance of winning, turn by turn",
        "moves": "{name}: the costliest moves",
        "none": "None stands out.",
        "move": "Turn {turn}: {played} ({chance:.0%})",
        "better": "Better: {better} ({chance:.0%})",
    },
    "cs": {
        "chart": "{name}: šance na výhru, tah po tahu",
        "moves": "{name}: nejdražší rozhodnutí",
        "none": "Žádné nevyčnívá.",
        "move": "Tah {turn}: {played} ({chance:.0%})",
        "better": "Lépe: {better} ({chance:.0%})",
    },
}


def review(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A game's number in `replay list`, or a replay file.")],
    seat: Annotated[int | None, typer.Option(metavar="N", min=0, help="Only this player's moves.")] = None,
    moves: Annotated[int, typer.Option(metavar="N", min=0, max=100, help="The most moves for each player.")] = 3,
    iterations: Annotated[
        int, typer.Option(metavar="N", min=1, max=100_000, help="How hard to search a move that looks costly.")
    ] = 160,
    data: DataOption = None,
    lang: LangOption = "en",
    as_json: JsonOption = False,
) -> None:
    """Chart the chance of winning, and find the costliest moves.

    A move is judged only on what its player knew, by the search of the bot ismcts.
    """
    from supertrooper.cli.progress import progress_bar
    from supertrooper.cli.replay_source import load_game
    from supertrooper.cli.review import Review

    replay = load_game(game, data)
    names = [one_line(name) for name in replay.names]
    if seat is not None and seat >= len(names):
        raise InputError(f"this game has seats 0 to {len(names) - 1}, and no seat {seat}")
    seats, reviewed = range(len(names)) if seat is None else [seat], Review(replay)
    with progress_bar(sum(step.decision.seat in seats for step in reviewed.steps), "moves") as advance:
        mistakes = {each: reviewed.mistakes(each, moves, iterations, advance) for each in seats if moves}
    if as_json:
        turns = [{"turn": turn, "chances": chances} for turn, chances in reviewed.chances.items()]
        found = [_document(mistake, lang) for each in mistakes.values() for mistake in each]
        print_json({"names": replay.names, "turns": turns, "mistakes": found})
        return
    words = _WORDS[lang]
    for each in seats[:1] if len(names) == 2 else seats:  # of two, the other's chart is the same upside down
        say(words["chart"].format(name=names[each]))
        chances = {turn: by_seat[each] for turn, by_seat in reviewed.chances.items()}
        say("\n".join(_chart(chances, height=8 if len(names) == 2 else 4)) + "\n")
    for each, found_for_seat in mistakes.items():
        say(words["moves"].format(name=names[each]))
        for mistake in found_for_seat:
            told = _document(mistake, lang)
            say("  " + words["move"].format(**told))
            say("    " + words["better"].format(better=told["better"], chance=mistake.better_chance))
        say("" if found_for_seat else f"  {words['none']}\n")


def _chart(chances: Mapping[int, float], height: int) -> Iterator[str]:
    """A bar for each turn, or for every few of a long game, over the turns' numbers."""
    turns: Sequence[int] = list(chances)[:: -(-len(chances) // _WIDTH)]
    width = 2 if 2 * len(turns) <= _WIDTH else 1
    for row in range(height, 0, -1):
        label = f"{row / height:.0%}" if row in (height, height // 2) else ""
        bars = "".join(("█" if chances[turn] * height >= row - 0.5 else "·") * width for turn in turns)
        yield f"{label:>5} │{bars}"
    yield "   0% └" + "─" * width * len(turns)
    yield " " * 7 + "".join(f"{turn:<{5 * width}}" for turn in turns[::5]).rstrip()


def _document(mistake: Mistake, lang: str) -> dict[str, Any]:
    step = mistake.step

    def told(*options: Option) -> str:
        return one_line(" › ".join(option.describe(step.view, lang) for option in (*step.begun, *options)))

    return {
        "seat": step.decision.seat,
        "turn": step.view.turn,
        "choice": step.choice,
        "played": told(step.played),
        "chance": mistake.chance,
        "better": told(*mistake.better),
        "better_chance": mistake.better_chance,
    }
