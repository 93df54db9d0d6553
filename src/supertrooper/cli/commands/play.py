"""`supertrooper play`: its flags, and which of them go together."""

from pathlib import Path
from typing import Annotated, Any

import typer

from supertrooper.cli.options import (
    CardsOption,
    ClockOption,
    DecisionTimeOption,
    IncrementOption,
    LangOption,
    NameOption,
    RuleOption,
    SeedOption,
    changed_clock,
    clock_changes,
    flag,
    load_pool,
    load_rules,
)
from supertrooper.cli.output import say
from supertrooper.errors import InputError

_VS = "An opponent: random, greedy, ismcts, file.py:name, or human. Repeat it for up to nine.  [default: greedy]"


def play(
    vs: Annotated[list[str] | None, flag("--vs", "BOT", _VS)] = None,
    deck: Annotated[str | None, flag("--deck", "DECK", "Your deck: a built-in one or a file.  [default: any]")] = None,
    vs_deck: Annotated[
        list[str] | None, flag("--vs-deck", "DECK", "An opponent's deck, in the order of --vs.  [default: any other]")
    ] = None,
    web: Annotated[bool, typer.Option("--web", help="Play in the browser.")] = False,
    name: NameOption = None,
    seed: SeedOption = None,
    rule: RuleOption = None,
    first: Annotated[int | None, flag("--first", "N", "Who starts: 1 is you, 2 the first --vs, and so on.")] = None,
    clock: ClockOption = None,
    increment: IncrementOption = None,
    decision: DecisionTimeOption = None,
    replay: Annotated[
        Path | None, typer.Option("--replay", metavar="FILE", dir_okay=False, help="Save the game here, however far.")
    ] = None,
    resume: Annotated[Path | None, flag("--resume", "FILE", "Go on from a saved game, a replay or a puzzle.")] = None,
    turn: Annotated[int | None, flag("--turn", "N", "With --resume, go on from the start of this turn.")] = None,
    cards: CardsOption = None,
    lang: LangOption = "en",
) -> None:
    """Play against bots or a friend, in the terminal or the browser.

    At the table, type ? for the rules in brief and the commands.
    """
    import trio

    from supertrooper.cli.terminal.lineup import HUMAN, Lineup, deal, kind_of, resumed
    from supertrooper.cli.terminal.local import play_locally

    timing = changed_clock(None, clock_changes(total=clock, increment=increment, decision=decision))
    if resume is not None:
        given = {"--deck": deck, "--vs-deck": vs_deck, "--rule": rule, "--first": first, "--cards": cards}
        _refuse(given, "can't go with --resume, since the saved game has its own")
    elif turn is not None:
        raise InputError("--turn is a turn of a saved game, so it needs --resume")
    if web:
        human = HUMAN in map(kind_of, vs or ()) or None
        _refuse({"--resume": resume, "--first": first, "a clock": timing, "--vs human": human}, "is not for --web")
    if replay is not None:
        _check_writable(replay)
    lineup: Lineup
    if resume is not None:
        lineup = resumed(resume, turn, vs or [], name)
    else:
        pool, rules = load_pool(cards), load_rules(rule)
        lineup = deal(vs or ["greedy"], [deck, *(vs_deck or ())], name, pool, rules, seed, first)
    if web:
        same: dict[str, Any] = {"rules": rules, "seed": seed, "name": name, "lang": lang, "replay": replay}
        _in_browser(vs or ["greedy"], deck, vs_deck or [], cards=pool, **same)
    else:
        trio.run(lambda: play_locally(lineup, seed=seed, clock=timing, replay=replay, lang=lang))


def _in_browser(bots: list[str], deck: str | None, bot_decks: list[str], **same: Any) -> None:
    import trio

    from supertrooper.cards import load_deck
    from supertrooper.cli.web_play import play_in_browser

    def announce(url: str) -> None:
        say(f"Your table is at {url}\nCtrl-C ends it.")

    mine = None if deck is None else load_deck(deck, cards=same["cards"])
    theirs = [load_deck(each, cards=same["cards"]) for each in bot_decks]
    trio.run(lambda: play_in_browser(bots, mine, bot_decks=theirs, announce=announce, **same))


def _refuse(given: dict[str, Any], why: str) -> None:
    for name, value in given.items():
        if value is not None:
            raise InputError(f"{name} {why}")


def _check_writable(path: Path) -> None:
    """Better to hear of a bad path now than after the game."""
    try:
        existed = path.exists()
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_file() or not existed:
            path.open("ab").close()
        if not existed:
            path.unlink()
    except OSError as error:
        raise InputError(f"{path}: a replay can't be saved there: {error.strerror}") from None
