"""`supertrooper join`: its flags, and which of them go together."""

from pathlib import Path
from typing import Annotated

import typer

from supertrooper.cli.options import (
    CardsOption,
    ClockOption,
    DecisionTimeOption,
    IncrementOption,
    JsonOption,
    LangOption,
    NameOption,
    RuleOption,
    bots_name,
    clock_changes,
    flag,
    load_pool,
    own_name,
    rule_changes,
)
from supertrooper.errors import InputError

_VS = "Play a bot that the server hosts. Once, it fills the table; repeated, each takes a seat."


def join(
    address: Annotated[
        str | None,
        typer.Argument(metavar="HOST:PORT", help="The server.  [default: one on this machine, or on the LAN]"),
    ] = None,
    name: NameOption = None,
    table: Annotated[str | None, flag("--table", "NAME", "Sit down at this table, opening it if need be.")] = None,
    password: Annotated[str | None, flag("--password", "TEXT", "The table's password.")] = None,
    seats: Annotated[int | None, flag("--seats", "N", "The seats of a table that you open, from 2 to 10.")] = None,
    token: Annotated[str | None, flag("--token", "TOKEN", "Take the seat that the host has reserved for you.")] = None,
    deck: Annotated[str | None, flag("--deck", "DECK", "One of the server's decks, or a file.")] = None,
    vs: Annotated[list[str] | None, flag("--vs", "BOT", _VS)] = None,
    bot: Annotated[str | None, flag("--bot", "BOT", "Let a bot of yours play in your place.")] = None,
    seed: Annotated[int | None, flag("--seed", "N", "That bot's seed.")] = None,
    tournament: Annotated[
        bool, typer.Option("--tournament", help="Enter the server's tournament, and play all your matches.")
    ] = False,
    withdraw: Annotated[bool, typer.Option("--withdraw", help="With --tournament, drop out for good.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Watch a game.")] = False,
    list_tables: Annotated[bool, typer.Option("--list", help="List the tables, and exit.")] = False,
    rule: RuleOption = None,
    clock: ClockOption = None,
    increment: IncrementOption = None,
    decision: DecisionTimeOption = None,
    window: Annotated[
        float | None, flag("--window", "SECONDS", "The least that a chance to surprise seems to take.")
    ] = None,
    server_password: Annotated[str | None, flag("--server-password", "TEXT", "The server's password.")] = None,
    tls: Annotated[bool, typer.Option("--tls", help="Connect by TLS.")] = False,
    trust: Annotated[Path | None, flag("--trust", "CERT", "Connect by TLS, trusting this certificate file.")] = None,
    cards: CardsOption = None,
    lang: LangOption = "en",
    as_json: JsonOption = False,
) -> None:
    """Play, run a bot or watch at a server.

    With no table named, a person gets the lobby, and a bot or a script is paired with the next to come. Rules and
    clocks count only for a table that you open, and change only what they name. If you are cut off, run it again to
    get your seat back.
    """
    import trio

    from supertrooper.ai import load_bot
    from supertrooper.cli.terminal.address import Destination
    from supertrooper.cli.terminal.joining import Joining
    from supertrooper.cli.terminal.wish import Wish
    from supertrooper.model import MAX_SEATS

    timing = clock_changes(total=clock, increment=increment, decision=decision, window=window)
    for_openers = {"--vs": vs, "--rule": rule, "a clock": timing, "--seats": seats}
    for_players = {**for_openers, "--deck": deck, "--bot": bot, "--token": token, "--tournament": tournament}
    for_tables = {"--table": table, "--password": password, "--token": token}
    for is_given, name_given, others, why in (
        (watch, "--watch", for_players, "is for playing"),
        (list_tables, "--list", for_players, "is for playing"),
        (tournament, "--tournament", for_openers | for_tables, "is for a table of your own choosing"),
        (token is not None, "--token", for_openers, "is for a table that you open"),
    ):
        if is_given and (other := next((each for each, value in others.items() if value), None)):
            raise InputError(f"{other} {why}, so it can't go with {name_given}")
    if withdraw and not tournament:
        raise InputError("--withdraw drops out of a tournament, so it needs --tournament")
    if seats is not None and not 2 <= seats <= MAX_SEATS:
        raise InputError(f"--seats must be from 2 to {MAX_SEATS}, not {seats}")
    if seed is not None and bot is None:
        raise InputError("--seed is your bot's seed, so it needs --bot; the server shuffles the decks")
    if password is not None and table is None and not vs and not watch:
        raise InputError("--password is a table's password, so it needs --table; the server's is --server-password")
    if bot is not None:
        load_bot(bot)  # a mistake in it shows before an opponent is kept waiting
    joining = Joining(
        destination=Destination.from_flags(address, server_password, tls=tls, trust=trust),
        name=name if name is not None else bots_name(bot) if bot else own_name(),
        wish=Wish(
            table=table,
            password=password,
            token=token,
            seats=seats,
            deck=deck,
            vs=tuple(vs or ()),
            watch=watch,
            rules=rule_changes(rule),
            clock=timing,
        ),
        bot=bot,
        seed=seed,
        cards=load_pool(cards) if cards else None,
        lang=lang,
        as_json=as_json,
    )
    if tournament:
        trio.run(joining.withdraw if withdraw else joining.enter_tournament)
    else:
        trio.run(joining.list_tables if list_tables else joining.run)
