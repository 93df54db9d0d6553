"""The players of a larger table at a glance, a line or half a line each."""

from collections.abc import Sequence
from typing import Final

from attrs import frozen
from rich.text import Text

from supertrooper.cli.terminal.layout import fitted, joined, plain
from supertrooper.model import CardView, PlayerView, View
from supertrooper.model.wording.labels import pick, player

_ROOMY: Final = 60  # from this width on there is room for credits and the hand


@frozen
class Roster:
    """Lines of `width` cells. "▸" marks whose turn it is, and "?" whom the game is waiting for."""

    view: View
    names: Sequence[str]
    notes: Sequence[str]
    lang: str
    width: int

    def lines(self, sides: Sequence[PlayerView]) -> list[Text]:
        """Each player's number, name, reputation and warriors, in aligned columns."""
        names = [plain(player(side.seat, self.names, self.lang)) for side in sides]
        room = min(max(name.cell_len for name in names), 16 if self.width >= _ROOMY else 10)
        return [self._line(side, fitted(name, room, pad=True)) for side, name in zip(sides, names, strict=True)]

    def _line(self, side: PlayerView, name: Text) -> Text:
        view, goal = self.view, self.view.rules.goal
        is_active = side.seat == view.active and not view.result
        name.stylize("dim" if side.left else "bold red" if is_active else "red")
        line = Text.assemble(
            ("▸" if is_active else " ", "bold"),
            ("?" if side.seat == view.deciding else " ", "bold bright_cyan"),
            (f"{side.seat + 1:>{len(str(len(view.players)))}} ", "dim"),
            name,
            (f" {side.reputation:>{len(str(goal))}}/{goal} ", "bold"),
        )
        if side.left:
            return line + plain(pick(self.lang, "is out", "už nehraje"), "dim")
        if self.width >= _ROOMY:
            line.append(f"{side.credits:>3}{pick(self.lang, 'c', 'k')}", "yellow")
            line.append(f"  {pick(self.lang, 'hand', 'ruka')} {side.hand_size}  ")
        if note := self.notes[side.seat]:
            line += plain(f"{note} ", "yellow")
        return line + self._warriors(side, self.width - line.cell_len)

    def _warriors(self, side: PlayerView, room: int) -> Text:
        """As many as fit, dearest first, and a count of the rest. A linked pair is one."""
        units = [card for card in side.warriors if card.id < (card.partner or card.id + 1)]
        cells = [_numbers(card) for card in sorted(units, key=lambda card: -card.stats.value if card.stats else 0)]
        if not cells:
            return plain(pick(self.lang, "no warriors", "bez bojovníků"), "dim")
        for shown in range(len(cells), -1, -1):
            text = joined(*cells[:shown], f"+{len(cells) - shown}" * (shown < len(cells)), by=" ")
            if text.cell_len <= room:
                break
        return text


def _numbers(card: CardView) -> Text:
    stats = card.stats
    numbers = f"{stats.fight}/{stats.shoot}/{stats.defence}/{stats.value}" if stats else "?"
    return Text.assemble(numbers, ("!" * card.wounded, "bold red"))
