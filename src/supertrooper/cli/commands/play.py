"""`supertrooper play`: a person against a bot, on this machine."""

from pathlib import Path
from typing import Annotated, Any

import typer

from supertrooper.cli.options import (
    CardsOption,
    LangOption,
    NameOption,
    RuleOption,
    SeedOption,
    bots_name,
    load_pool,
    load_rules,
    own_name,
)
from supertrooper.cli.output import console, say
from supertrooper.errors import InputError


def play(
    vs: Annotated[
        str, typer.Option("--vs", metavar="BOT", help="Your opponent: random, greedy, ismcts or file.py:name.")
    ] = "greedy",
    deck: Annotated[
        str | None, typer.Option("--deck", metavar="DECK", help="Your deck: a built-in one or a file.  [default: any]")
    ] = None,
    vs_deck: Annotated[
        str | None, typer.Option("--vs-deck", metavar="DECK", help="The bot's deck.  [default: any other]")
    ] = None,
    web: Annotated[bool, typer.Option("--web", help="Play in the browser.")] = False,
    name: NameOption = None,
    seed: SeedOption = None,
    rule: RuleOption = None,
    replay: Annotated[
        Path | None, typer.Option("--replay", metavar="FILE", dir_okay=False, help="Save the finished game here.")
    ] = None,
    cards: CardsOption = None,
    lang: LangOption = "en",
) -> None:
    """Play against a bot, in the terminal or the browser.

    At the table, type ? for the rules in brief and the commands.
    """
    import random

    import trio

    from supertrooper.ai import load_bot
    from supertrooper.cards import DECKS, load_deck
    from supertrooper.cards.text.shapes import capital
    from supertrooper.cli.terminal.keyboard import Keyboard
    from supertrooper.cli.terminal.player import TerminalPlayer
    from supertrooper.cli.terminal.screen import Screen
    from supertrooper.model.wording.labels import pick
    from supertrooper.net.local import sit_with_bot

    if replay is not None:
        _check_writable(replay)
    load_bot(vs)  # a misspelt name is reported before anything starts
    pool, rules = load_pool(cards), load_rules(rule)
    mine, theirs = (None if each is None else load_deck(each, cards=pool) for each in (deck, vs_deck))
    if web:
        from supertrooper.cli.web_play import play_in_browser

        def announce(url: str) -> None:
            say(f"Your table is at {url}\nCtrl-C ends it.")

        same: dict[str, Any] = {"rules": rules, "seed": seed, "name": name, "lang": lang, "replay": replay}
        trio.run(lambda: play_in_browser(vs, mine, bot_deck=theirs, cards=pool, announce=announce, **same))
        return
    taken = [each.name.lower() for each in (mine, theirs) if each is not None]
    spare = random.Random(seed).sample([each for each in DECKS if each not in taken], 2)
    decks = [load_deck(spare.pop(), cards=pool) if each is None else each for each in (mine, theirs)]
    same = {"name": own_name() if name is None else name, "bot_name": capital(bots_name(vs)), "seed": seed}

    async def in_terminal() -> bool:
        async with sit_with_bot(vs, decks, rules=rules, cards=None, replay=replay, **same) as seat:
            player = TerminalPlayer(seat, Screen(console()), Keyboard(), lang, is_kept=False)
            await player.run()
        return player.finished

    if trio.run(in_terminal) and replay is not None:
        saved = pick(lang, "Saved. To see it again:", "Uloženo. Znovu přehraješ příkazem:")
        say(f"{saved} supertrooper replay show {replay}")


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
