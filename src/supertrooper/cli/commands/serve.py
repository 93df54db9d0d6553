"""`supertrooper serve`: its flags, and what they make of a server."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from supertrooper.cli.options import CardsOption, RuleOption, flag, load_pool, load_rules
from supertrooper.errors import InputError

if TYPE_CHECKING:
    import ssl

    from supertrooper.cards import CardPool, Deck
    from supertrooper.tournaments import Tournament

DataOption = Annotated[
    Path | None,
    typer.Option("--data", metavar="DIR", help="The folder where games are kept.  [default: your data folder]"),
]


def _port(name: str, help: str) -> Any:
    return typer.Option(name, metavar="N", min=0, max=65535, help=help)


def _seconds(name: str, help: str) -> Any:
    return flag(name, "SECONDS", help)


def serve(
    port: Annotated[int, _port("--port", "The TCP port; 0 picks a free one.")] = 7254,
    lan: Annotated[bool, typer.Option("--lan", help="Let other machines in.")] = False,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="What to call the server on the LAN.")
    ] = None,
    web: Annotated[bool, typer.Option("--web", help="Serve the table for browsers too.")] = False,
    web_port: Annotated[
        int | None, _port("--web-port", "The page's port; implies --web.  [default: the one after --port]")
    ] = None,
    data: DataOption = None,
    cards: CardsOption = None,
    decks: Annotated[
        list[str] | None,
        typer.Option("--deck", metavar="FILE", help="A deck list to offer beside the built-in ones. Repeatable."),
    ] = None,
    bots: Annotated[
        list[str] | None,
        typer.Option("--bot", metavar="BOT", help="A bot to host beside the built-in ones. Repeatable."),
    ] = None,
    rule: RuleOption = None,
    clock: Annotated[float | None, _seconds("--clock", "Each player's time for a whole game.")] = None,
    increment: Annotated[float, _seconds("--increment", "Added to that time at each of their turns.")] = 0,
    decision: Annotated[float | None, _seconds("--decision-time", "The most for any one choice.")] = None,
    window: Annotated[float, _seconds("--window", "The least that a chance to play a surprise seems to take.")] = 0,
    grace: Annotated[float, _seconds("--grace", "How long a seat waits for a player who has gone.")] = 180,
    fixed_rules: Annotated[bool, typer.Option("--fixed-rules", help="Let no table change the rules or clock.")] = False,
    password: Annotated[
        str | None,
        typer.Option(metavar="TEXT", envvar="SUPERTROOPER_PASSWORD", help="What everybody needs in order to connect."),
    ] = None,
    tls: Annotated[
        tuple[Path, Path] | None, typer.Option(metavar="CERT KEY", help="Encrypt everything, with these PEM files.")
    ] = None,
    tournament: Annotated[
        Literal["swiss", "round-robin"] | None, typer.Option(help="Hold a tournament. It needs --entrants.")
    ] = None,
    entrants: Annotated[int | None, flag("--entrants", "N", "The tournament begins once so many have entered.")] = None,
    rounds: Annotated[int | None, flag("--rounds", "N", "Its rounds.  [default: as many as it needs]")] = None,
    best_of: Annotated[
        int | None, flag("--best-of", "N", "The most games in one of its matches.  [default: 1]")
    ] = None,
) -> None:
    """Host games for players, bots and spectators.

    Every choice is on the disk before anyone hears of it. Stop the server, or pull its plug, and when it starts
    again every game goes on. A table's rules and clock are these, but for what its opener changes.
    """
    import trio

    from supertrooper.ai import BOTS
    from supertrooper.cli.hosting import host
    from supertrooper.protocol.parts import Clock
    from supertrooper.storage import default_folder

    if increment and clock is None:
        raise InputError("--increment adds to the time that --clock gives, so it needs --clock")
    if name is not None and not lan:
        raise InputError("--name is what the server is called on the LAN, so it needs --lan")
    if not 0 < grace < float("inf"):
        raise InputError(f"--grace must be a number of seconds above 0, not {grace}")
    if web and web_port is None:
        web_port = (port + 1) % 65536 if port else 0
    pool = load_pool(cards)
    settings: dict[str, Any] = {
        "port": port,
        "cards": pool,
        "decks": _decks(decks or [], pool),
        "bots": [*BOTS, *(bots or ())],
        "rules": load_rules(rule),
        "clock": Clock(total=clock, increment=increment, decision=decision, window=window),
        "fixed_rules": fixed_rules,
        "grace": grace,
        "password": password,
        "tls": None if tls is None else _tls(*tls),
    }
    folder = data or default_folder()
    held = settings["organizer"] = _tournament(tournament, entrants, rounds, best_of, folder, grace)
    beside = None if held is None else held.run
    trio.run(lambda: host(settings, data=folder, lan=lan, name=name, web_port=web_port, beside=beside))


def _tournament(
    system: str | None, entrants: int | None, rounds: int | None, best_of: int | None, folder: Path, grace: float
) -> Tournament | None:
    """The one that the flags ask for. Without them, one that is under way in the folder goes on."""
    from supertrooper.tournaments import Tournament

    if system is None:
        if (entrants, rounds, best_of) != (None, None, None):
            raise InputError("--entrants, --rounds and --best-of are a tournament's, so they need --tournament")
        return Tournament.unfinished(folder, no_show=grace)
    if entrants is None:
        raise InputError("--tournament needs --entrants, the number of players with which it begins")
    games = 1 if best_of is None else best_of
    return Tournament(system, entrants=entrants, rounds=rounds, best_of=games, data=folder, no_show=grace)


def _decks(files: list[str], pool: CardPool) -> dict[str, Deck]:
    """The decks on offer, each called after its file. One may use a set that an earlier one names."""
    from supertrooper.cards import DECKS, load_deck

    decks = {name: load_deck(name, cards=pool) for name in DECKS}
    named: dict[str, str] = {}
    for file in files:
        name = Path(file).stem
        if named.setdefault(name.casefold(), file) != file:
            raise InputError(f'{named[name.casefold()]} and {file} would both be the deck "{name}": rename one')
        decks[name] = load_deck(file, cards=pool)
        pool = pool.merge(decks[name].pool)
    return decks


def _tls(certificate: Path, key: Path) -> ssl.SSLContext:
    import ssl

    for file in (certificate, key):
        if not file.is_file():
            raise InputError(f"{file}: there is no such file")
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key)
    except ssl.SSLError as error:
        if error.reason == "KEY_VALUES_MISMATCH":
            raise InputError(f"{key} is not the key of the certificate in {certificate}") from None
        raise InputError(f"--tls needs a certificate and then its key, as PEM files: {certificate}, {key}") from None
    return context
