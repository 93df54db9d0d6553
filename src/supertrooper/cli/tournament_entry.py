"""`join --tournament`: entering, playing each game, and seeing the standings in between."""

import secrets
from collections.abc import Awaitable, Callable

from supertrooper.cards import Deck
from supertrooper.cli.output import console, print_json, say
from supertrooper.cli.standings import standings_document, standings_page
from supertrooper.cli.terminal.tickets import Ticket
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model import Result
from supertrooper.model.wording.labels import pick
from supertrooper.net import Client, DeckChoice, ProtocolError, Seat
from supertrooper.protocol.tournament import TournamentInfo
from supertrooper.tournaments import play_matches


async def take_part(
    client: Client,
    *,
    deck: Deck | DeckChoice | str | None,
    address: str,
    name: str,
    play: Callable[[Seat], Awaitable[Result | None]],
    as_json: bool,
    lang: str,
) -> None:
    """Plays the tournament through. The entry is kept on the disk, so that running the command again goes on."""
    ticket = Ticket.find(_key(address), name, None) or Ticket.issue(_key(address), name, "", secrets.token_urlsafe(24))
    if ticket is None:
        say("Your data folder can't be written, so a restart won't get your entry back.", stderr=True)
    screen, shown = console(stderr=as_json), None

    def show(info: TournamentInfo) -> None:
        """Only what a waiting player cares about: who has entered, and the table as each match ends."""
        nonlocal shown
        if (news := (info.round, info.standings)) != shown:
            shown = news
            screen.print("", standings_page(info, lang), sep="")

    try:
        info = await play_matches(client, play, deck, token=ticket.token if ticket else None, show=show)
    except ProtocolError as error:
        if ticket and error.code in ("entry_refused", "bad_deck", "no_tournament"):
            ticket.discard()
        raise
    finally:
        if ticket:
            ticket.close()
    if info.state != "over" and info.you is not None and not info.you.withdrawn:
        raise SupertrooperError(
            pick(
                lang,
                "You are still in the tournament. Run the same command to go on, or add --withdraw to drop out.",
                "V turnaji zůstáváš. Stejným příkazem budeš pokračovat, s --withdraw odstoupíš.",
            )
        )
    if ticket:
        ticket.discard()
    _report(info, as_json, lang)


async def drop_out(client: Client, *, address: str, name: str, as_json: bool, lang: str) -> None:
    """Withdraws the entry that an earlier run left."""
    if (ticket := Ticket.find(_key(address), name, None)) is None:
        raise InputError(
            f"{name} has no entry at {address} that isn't in use: stop the command that is playing it first"
        )
    try:
        await client.follow_tournament(ticket.token)
        info = await client.withdraw()
    finally:
        ticket.close()
    ticket.discard()
    _report(info, as_json, lang)


def _key(address: str) -> str:
    return f"tournament at {address}"  # not the address alone, or a plain `join` would take the ticket for a seat


def _report(info: TournamentInfo, as_json: bool, lang: str) -> None:
    if as_json:
        print_json(standings_document(info) | {"name": info.you and info.you.name})
        return
    console().print("", standings_page(info, lang), sep="")
    if info.state != "over":
        say(pick(lang, "You are out of the tournament.", "V turnaji už nejsi."))
