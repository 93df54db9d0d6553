"""One game of a match at a server: its table, its tokens, and ruling on it when a player is missing."""

import hmac
from collections.abc import Awaitable, Callable
from typing import Final

import trio

from supertrooper.cards import Deck
from supertrooper.net import Server, ServerTable
from supertrooper.tournaments.ledger import Entry, Ledger

_TICK: Final = 0.2  # seconds between looks at a table


def deck_of(entry: Entry, server: Server) -> Deck:
    """The deck that an entrant registered, of the server's cards."""
    cards = [card for card, copies in entry.deck.items() for _ in range(copies)]
    return Deck(cards=cards, pool=server.cards, name=entry.deck_name)


async def open_next_game(server: Server, ledger: Ledger, match: int) -> ServerTable:
    """The table of a match's next game. Its tokens follow from the ledger, so asking again gives the same table."""
    pairing = ledger.rounds[-1][match]
    entries = [ledger.entries[player] for player in pairing.players]
    game = f"r{len(ledger.rounds)}-m{match + 1}-g{len(pairing.games) + 1}"

    def keyed(purpose: object) -> str:
        return hmac.new(ledger.secret.encode(), f"{game} {purpose}".encode(), "sha256").hexdigest()[:32]

    return await server.open_table(
        f"{game}-{keyed('name')[:6]}",  # Nobody can guess the name, and open a table of their own under it first.
        players=[entry.name for entry in entries],
        decks=[deck_of(entry, server) for entry in entries],
        first=pairing.first,
        tokens=[keyed(seat) for seat in (0, 1)],
    )


async def referee(
    table: ServerTable,
    no_show: float,
    withdrawn: Callable[[], list[int]],
    withdraw: Callable[[list[int]], Awaitable[None]],
) -> None:
    """Ends a game as soon as a player has dropped out, and has those drop out who don't come to it.

    Args:
        table: The game's table.
        no_show: The seconds that the players have for coming.
        withdrawn: Gives the seats whose players have dropped out.
        withdraw: Has the players of these seats drop out.
    """
    waited = 0.0  # Ticks are counted, not read off a clock, so that time in which the host slept costs nobody.
    while not (gone := withdrawn()):
        await trio.sleep(_TICK)
        waited += _TICK
        if waited >= no_show and table.game is None and (info := table.info).state == "waiting":
            await withdraw([seat for seat, player in enumerate(info.players) if not player.present])
    await table.end(winner=1 - gone[0] if len(gone) == 1 else None)
