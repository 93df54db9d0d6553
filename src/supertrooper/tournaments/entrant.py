"""An entrant's side of a tournament: being taken to each game in turn."""

import secrets
from collections.abc import Awaitable, Callable

from supertrooper.cards import Deck
from supertrooper.net import Client, DeckChoice, ProtocolError, Seat, TournamentInfo


async def play_matches(
    client: Client,
    play: Callable[[Seat], Awaitable[object]],
    deck: Deck | DeckChoice | str | None = None,
    *,
    token: str | None = None,
    show: Callable[[TournamentInfo], object] | None = None,
) -> TournamentInfo:
    """Enters the server's tournament and plays all one's games. Gives the standings once it is over, or one is out.

    Args:
        client: A connection to the server. Its name is the entrant's.
        play: Plays one game, as `lambda seat: seat.play(bot)` does. If it returns before the game is over, so does
            this, and the entry stays.
        deck: The deck for every game, as in `Client.join`.
        token: A secret of 22 to 128 characters. With the same one, a later call goes on as the same entrant.
        show: Is given the standings before each game, and whenever they change between games.
    """
    info = await client.enter_tournament(deck, token=token or secrets.token_urlsafe(24))
    played: str | None = None
    while info.state != "over" and info.you is not None and not info.you.withdrawn:
        if show is not None:
            show(info)
        if info.you.token not in (None, played):
            played = str(info.you.token)
            if (seat := await _sit(client, played)) and await play(seat) is None and not _is_over(seat):
                break
        info = await client.tournament_news()
    return info


def _is_over(seat: Seat) -> bool:
    return bool(seat.latest and seat.latest.view and seat.latest.view.result)


async def _sit(client: Client, token: str) -> Seat | None:
    try:
        return await client.rejoin(token)
    except ProtocolError as error:
        if error.code != "bad_token":
            raise
        return None  # The game was ruled on while the news of it was on its way.
