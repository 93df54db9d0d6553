"""One run of `play` in the terminal."""

from pathlib import Path

from supertrooper.cli.output import console, say
from supertrooper.cli.terminal.keyboard import Keyboard
from supertrooper.cli.terminal.lineup import Lineup
from supertrooper.cli.terminal.player import TerminalPlayer
from supertrooper.cli.terminal.saving import Saver
from supertrooper.cli.terminal.screen import Screen
from supertrooper.net.local import open_local_game
from supertrooper.protocol.parts import Clock


async def play_locally(
    lineup: Lineup, *, seed: int | None, clock: Clock | None, replay: Path | None, lang: str
) -> None:
    """Plays, and plays rematches, until the people quit."""
    forfeits: list[str] = []
    opening = open_local_game(
        lineup.players,
        lineup.names,
        lineup.decks,
        rules=lineup.rules,
        first=lineup.first,
        game=lineup.game,
        seed=seed,
        clock=clock,
        replay=replay,
        report=forfeits.append,
    )
    saver = None
    try:
        async with opening as game:
            saver = Saver(game, [*lineup.flags, *["--lang", lang] * (lang != "en")], lang, saves_itself=bool(replay))
            await TerminalPlayer(game.people, Screen(console()), Keyboard(), lang, saver=saver).run()
    finally:
        for forfeit in forfeits:  # Any sooner, the table would be drawn over it.
            say(forfeit, stderr=True)
        if saver and (farewell := saver.farewell()):
            say(farewell)
