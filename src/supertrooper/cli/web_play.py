"""A game against bots in the browser: a private server, and a link that leads straight to its table."""

import tempfile
import threading
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Final
from urllib.parse import urlencode

import trio

from supertrooper.cards import DECKS, CardPool, Deck, load_deck
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model import Rules
from supertrooper.net.server.hosted import name_bots
from supertrooper.net.server.server import Server, open_server
from supertrooper.net.web.gateway import WEB_PORT, open_web, page_url
from supertrooper.storage import open_journal
from supertrooper.storage.replay_files import saving_replays

_GRACE: Final = 86_400  # Nobody is kept waiting by a player who closes the lid.
# A browser keeps decks and settings by port. These leave the usual one to `serve --web`.
_PORTS: Final = range(WEB_PORT + 1, WEB_PORT + 6)


async def play_in_browser(
    bots: Sequence[str],
    deck: Deck | None = None,
    *,
    bot_decks: Sequence[Deck] = (),
    cards: CardPool | None = None,
    rules: Rules | None = None,
    seed: int | None = None,
    name: str | None = None,
    lang: str | None = None,
    replay: Path | None = None,
    announce: Callable[[str], None],
) -> None:
    """Serves on loopback until cancelled. The link is given to `announce`, and opened in the user's browser."""
    rivals = name_bots(bots)
    names = {spec: each for each, spec in rivals.items()}
    link = [("name", name), ("lang", lang), *(("bot", names[spec]) for spec in bots)]
    decks = {each: load_deck(each, cards=cards) for each in DECKS}
    brought = [("deck", "deck", deck), *(("bot_deck", f"bot deck {n}", each) for n, each in enumerate(bot_decks, 1))]
    for key, unnamed, chosen in brought:
        if chosen is not None:
            if faults := (rules or Rules()).deck_faults(chosen):
                raise InputError(f"the deck {chosen.name!r} can't be played: {'; '.join(faults)}")
            label = next((known for known, each in decks.items() if each == chosen), unnamed)
            decks[label] = chosen
            link.append((key, label))
    # The journal is for the replay viewer. It is not the usual one, which a running server may hold.
    async with AsyncExitStack() as stack:
        data = stack.enter_context(tempfile.TemporaryDirectory(prefix="supertrooper-"))
        journal = stack.enter_context(saving_replays(await stack.enter_async_context(open_journal(data)), replay))
        hosted = name_bots(None) | rivals
        server = await stack.enter_async_context(
            open_server(
                port=None, cards=cards, decks=decks, bots=hosted, rules=rules, grace=_GRACE, journal=journal, seed=seed
            )
        )
        port = await _open_page(stack, server)
        url = f"{page_url(server.host, port)}#{urlencode([(key, value) for key, value in link if value])}"
        announce(url)
        # Some browsers don't return until they are closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        await trio.sleep_forever()


async def _open_page(stack: AsyncExitStack, server: Server) -> int:
    for port in _PORTS:
        with suppress(SupertrooperError):
            return await stack.enter_async_context(open_web(server, port=port))
    return await stack.enter_async_context(open_web(server, port=0))
