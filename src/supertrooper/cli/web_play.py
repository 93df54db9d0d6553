"""A game against a bot in the browser: a private server, and a link that leads straight to its table."""

import tempfile
import threading
import webbrowser
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Final
from urllib.parse import urlencode

import trio

from supertrooper.cards import DECKS, CardPool, Deck, load_deck
from supertrooper.errors import InputError
from supertrooper.model import Rules
from supertrooper.net.server.hosted import name_bots
from supertrooper.net.server.server import open_server
from supertrooper.net.web.gateway import open_web, page_url
from supertrooper.storage import open_journal
from supertrooper.storage.replay_files import saving_replays

_GRACE: Final = 86_400  # Nobody is kept waiting by a player who closes the lid.


async def play_in_browser(
    bot: str,
    deck: Deck | None = None,
    *,
    bot_deck: Deck | None = None,
    cards: CardPool | None = None,
    rules: Rules | None = None,
    seed: int | None = None,
    name: str | None = None,
    lang: str | None = None,
    replay: Path | None = None,
    announce: Callable[[str], None],
) -> None:
    """Serves on loopback until cancelled. The link is given to `announce`, and opened in the user's browser."""
    rival = name_bots([bot])
    link = {"bot": next(iter(rival)), "name": name, "lang": lang}
    decks = {each: load_deck(each, cards=cards) for each in DECKS}
    for key, chosen in (("deck", deck), ("bot_deck", bot_deck)):
        if chosen is not None:
            if faults := (rules or Rules()).deck_faults(chosen):
                raise InputError(f"the deck {chosen.name!r} can't be played: {'; '.join(faults)}")
            label = next((known for known, each in decks.items() if each == chosen), key.replace("_", " "))
            link[key], decks[label] = label, chosen
    # The journal is for the replay viewer. It is not the usual one, which a running server may hold.
    async with AsyncExitStack() as stack:
        data = stack.enter_context(tempfile.TemporaryDirectory(prefix="supertrooper-"))
        journal = stack.enter_context(saving_replays(await stack.enter_async_context(open_journal(data)), replay))
        bots = name_bots(None) | rival
        server = await stack.enter_async_context(
            open_server(
                port=None, cards=cards, decks=decks, bots=bots, rules=rules, grace=_GRACE, journal=journal, seed=seed
            )
        )
        port = await stack.enter_async_context(open_web(server, port=0))
        url = f"{page_url(server.host, port)}#{urlencode({key: value for key, value in link.items() if value})}"
        announce(url)
        # Some browsers don't return until they are closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        await trio.sleep_forever()
