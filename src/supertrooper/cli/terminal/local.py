"""A person's game against a bot in this process."""

from collections.abc import Sequence
from pathlib import Path

from supertrooper.cards import Deck
from supertrooper.cards.text.shapes import capital
from supertrooper.cli.options import bots_name
from supertrooper.cli.output import console, say
from supertrooper.cli.terminal.keyboard import Keyboard
from supertrooper.cli.terminal.player import TerminalPlayer
from supertrooper.cli.terminal.refusals import as_input_errors
from supertrooper.cli.terminal.screen import Screen
from supertrooper.model import Rules
from supertrooper.model.wording.labels import pick
from supertrooper.net.local import sit_with_bot


async def play_locally(
    bot: str, decks: Sequence[Deck], *, name: str, seed: int | None, rules: Rules | None, replay: Path | None, lang: str
) -> None:
    """Play, and play rematches, until the person quits."""
    opponent = capital(bots_name(bot))
    table = sit_with_bot(bot, decks, name=name, bot_name=opponent, seed=seed, rules=rules, cards=None, replay=replay)
    with as_input_errors():
        async with table as seat:
            player = TerminalPlayer(seat, Screen(console()), Keyboard(), lang, is_kept=False)
            await player.run()
    if replay is not None and player.finished:
        saved = pick(lang, "Saved. To see it again:", "Uloženo. Znovu přehraješ příkazem:")
        say(f"{saved} supertrooper replay show {replay}")
