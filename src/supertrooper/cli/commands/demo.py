"""`supertrooper demo`: its flags."""

from typing import Annotated

import typer

from supertrooper.cli.options import CardsOption, JsonOption, LangOption, SeedOption, load_pool
from supertrooper.errors import InputError


def demo(
    seed: SeedOption = None,
    bots: Annotated[
        list[str] | None,
        typer.Option("--bot", metavar="BOT", help="Who plays, by seat. The last fills the rest.  [default: greedy]"),
    ] = None,
    decks: Annotated[
        list[str] | None,
        typer.Option("--deck", metavar="DECK", help="A built-in deck or a file, once for each seat."),
    ] = None,
    seats: Annotated[int, typer.Option("--seats", metavar="N", help="How many play, from 2 to 10.")] = 2,
    pause: Annotated[
        float, typer.Option("--pause", metavar="SECONDS", help="Wait this long after each line, to read along.")
    ] = 0,
    cards: CardsOption = None,
    lang: LangOption = "en",
    as_json: JsonOption = False,
) -> None:
    """Watch bots play a whole game over TCP.

    It starts a server on this machine, connects the bots and a spectator, and tells what the spectator sees.
    Without --seed, it picks a game in which a surprise answers a surprise.
    """
    import trio

    from supertrooper.ai import load_bot
    from supertrooper.cards import load_deck
    from supertrooper.cli.demo_game import DemoGame
    from supertrooper.model.rules import MAX_SEATS

    if not 2 <= seats <= MAX_SEATS:
        raise InputError(f"--seats must be from 2 to {MAX_SEATS}, not {seats}")
    for flag, given in (("--bot", bots), ("--deck", decks)):
        if given and len(given) > seats:
            times = "twice" if seats == 2 else f"{seats} times"
            raise InputError(f"{flag} can be given at most {times}, once for each seat. --seats makes a larger table.")
    if not 0 <= pause <= 60:
        raise InputError(f"--pause must be from 0 to 60 seconds, not {pause}")
    for bot in bots or ():
        load_bot(bot)
    pool = load_pool(cards)
    named = bots or ["greedy"]
    show = DemoGame(
        bots=(named + named[-1:] * seats)[:seats],
        decks=[load_deck(deck, cards=pool) for deck in decks or ()],
        pool=pool,
    )
    if seed is None:
        seed = 1 if bots else trio.run(show.lively_seed)  # somebody else's bot may be too slow to rehearse with
    trio.run(lambda: show.run(seed, lang, pause, as_json=as_json))
