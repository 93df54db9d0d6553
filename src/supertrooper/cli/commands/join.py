"""`supertrooper join`: its flags, and which of them go together."""

from typing import Annotated, Any

import typer

from supertrooper.cli.options import (
    CardsOption,
    JsonOption,
    LangOption,
    NameOption,
    RuleOption,
    bots_name,
    load_pool,
    load_rules,
    own_name,
)
from supertrooper.errors import InputError


def _text(flag: str, metavar: str, help: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=help)


def join(
    address: Annotated[
        str | None,
        typer.Argument(metavar="HOST:PORT", help="The server.  [default: one on this machine, or on the LAN]"),
    ] = None,
    name: NameOption = None,
    table: Annotated[str | None, _text("--table", "NAME", "Sit down at this table, opening it if need be.")] = None,
    password: Annotated[str | None, _text("--password", "TEXT", "The table's password.")] = None,
    deck: Annotated[str | None, _text("--deck", "DECK", "One of the server's decks, or a file.")] = None,
    vs: Annotated[str | None, _text("--vs", "BOT", "Play a bot that the server hosts.")] = None,
    bot: Annotated[str | None, _text("--bot", "BOT", "Let a bot of yours play in your place.")] = None,
    seed: Annotated[int | None, typer.Option("--seed", metavar="N", help="That bot's seed.")] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Watch a game.")] = False,
    list_tables: Annotated[bool, typer.Option("--list", help="List the tables, and exit.")] = False,
    rule: RuleOption = None,
    clock: Annotated[float | None, _text("--clock", "SECONDS", "Each player's time for the whole game.")] = None,
    increment: Annotated[float, _text("--increment", "SECONDS", "Added to that time at each of their turns.")] = 0,
    decision: Annotated[float | None, _text("--decision-time", "SECONDS", "The most for any one choice.")] = None,
    window: Annotated[float, _text("--window", "SECONDS", "The least that a chance to surprise seems to take.")] = 0,
    cards: CardsOption = None,
    lang: LangOption = "en",
    as_json: JsonOption = False,
) -> None:
    """Play, run a bot or watch at a server.

    With no table named, a person gets the lobby, and a bot or a script is paired with the next to come. Rules and
    clocks count only for a table that you open. If you are cut off, run it again to get your seat back.
    """
    import trio

    from supertrooper.ai import load_bot
    from supertrooper.cli.terminal.joining import Joining
    from supertrooper.cli.terminal.lobby import Wish
    from supertrooper.protocol.parts import Clock

    timing = Clock(total=clock, increment=increment, decision=decision, window=window)
    for_players = {"--deck": deck, "--vs": vs, "--bot": bot, "--rule": rule, "a clock": timing != Clock()}
    for flag, given in for_players.items():
        if given and (watch or list_tables):
            raise InputError(f"{flag} is for playing, so it can't go with {'--watch' if watch else '--list'}")
    if increment and clock is None:
        raise InputError("--increment adds to the time that --clock gives, so it needs --clock")
    if seed is not None and bot is None:
        raise InputError("--seed is your bot's seed, so it needs --bot; the server shuffles the decks")
    if password is not None and table is None and vs is None and not watch:
        raise InputError("--password is a table's password, so it needs --table")
    if bot is not None:
        load_bot(bot)  # a mistake in it shows before an opponent is kept waiting
    joining = Joining(
        address=address,
        name=name if name is not None else bots_name(bot) if bot else own_name(),
        wish=Wish(
            table=table,
            password=password,
            deck=deck,
            vs=vs,
            watch=watch,
            rules=load_rules(rule),
            clock=None if timing == Clock() else timing,
        ),
        bot=bot,
        seed=seed,
        cards=load_pool(cards) if cards else None,
        lang=lang,
        as_json=as_json,
    )
    trio.run(joining.list_tables if list_tables else joining.run)
