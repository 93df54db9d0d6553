"""The private part of the table: the hand, and the numbered options."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Final, Literal

from attrs import frozen
from rich.console import Console
from rich.text import Text

from supertrooper.cards import Card
from supertrooper.cards.text import card_text, type_name
from supertrooper.cli.panels import colour, stat_line
from supertrooper.cli.terminal.layout import columns, fitted, flowed, plain, wrapped
from supertrooper.model import Decision, Forecast, Option, View
from supertrooper.model.wording.labels import pick, title

Texts = Literal["whole", "cut", "none", "hidden"]
Spacing = Literal["roomy", "crowded", "bare"]

_IN_HAND: Final = ("play", "discard")


@frozen
class Menu:
    """A seat's hand and choices. An option that plays or discards a card has its number beside that card."""

    view: View
    decision: Decision | None
    forecasts: Mapping[Option, Forecast]
    lang: str
    console: Console
    names: Sequence[str] = ()

    def hand(self, texts: Texts = "whole") -> list[Text]:
        """Each different card with its price, and its text; without the `texts`, they stand in columns.

        A "hidden" hand is left out, unless the question is about it.
        """
        options = self.decision.options if self.decision else ()
        if self.view.seat is None or (texts == "hidden" and not any(each.kind in _IN_HAND for each in options)):
            return []
        texts = "none" if texts == "hidden" else texts
        width, pool = self.console.width, self.view.cards
        copies = Counter(card.card for card in self.view.players[self.view.seat].hand)
        names = {id: title(id, pool, self.lang) + f" ×{n}" * (n > 1) for id, n in copies.items()}
        prices = {id: self._price(pool[id]) for id in copies}
        price_room = max(map(len, prices.values()), default=0)
        room = min(max(map(len, names.values()), default=0), 22 - price_room if texts == "none" else 26)
        lines = []
        for id in copies:
            card, number = pool[id], self._offer(id)[0]
            kind = plain(type_name(card.type, self.lang), "magenta" if card.type == "surprise" else "")
            start = Text.assemble(
                _number(number),
                fitted(plain(names[id], colour(card)), room, pad=True),
                (f" {prices[id]:<{price_room}} ", "yellow"),
                fitted(stat_line(card, self.lang) if card.type == "warrior" else kind, 12, pad=True),
            )
            text = plain(card_text(card, pool, self.lang) if texts != "none" else "")
            left = width - start.cell_len - 1
            first, *rest = text.wrap(self.console, left) if texts == "whole" and left >= 24 else [text]
            for line in (Text.assemble(start, " ", first), *(Text(" " * (width - left)) + each for each in rest)):
                line.stylize("dim" if self.decision and number is None else "")
                line.rstrip()
                lines.append(fitted(line, width))
        return columns(lines, width, max(1, width // 40)) if texts == "none" else lines

    def options(self, spacing: Spacing = "roomy") -> list[Text]:
        """The question, and every option that isn't in the hand. "bare" ones go without their forecasts."""
        if self.decision is None:
            return []
        cells = [
            Text.assemble(_number(number), self._option(option, bare=spacing == "bare"))
            for number, option in enumerate(self.decision.options, 1)
            if option.kind not in _IN_HAND
        ]
        lines = wrapped(plain(self.decision.describe(self.view, self.lang, self.names), "bold"), self.console, 0)
        if spacing != "roomy":
            return lines + flowed(cells, self.console)
        across = (self.console.width + 2) // (max((cell.cell_len for cell in cells), default=0) + 2)
        if across > 1 and len(cells) > 2:
            return lines + columns(cells, self.console.width, min(across, 3))
        return lines + [line for cell in cells for line in wrapped(cell, self.console, 3)]

    def _option(self, option: Option, *, bare: bool) -> Text:
        text = plain(option.describe(self.view, self.lang, self.names))
        if not bare and (forecast := self.forecasts.get(option)):
            gains = forecast.reputation[self.view.seat or 0] * 2 - sum(forecast.reputation)
            style = "green" if gains > 0 else "red" if gains < 0 else "yellow"
            return Text.assemble(text, " – ", plain(forecast.describe(self.view, self.lang, self.names), style))
        return text

    def _offer(self, card: str) -> tuple[int | None, Option | None]:
        """The option that plays or discards this card, and its number."""
        for number, option in enumerate(self.decision.options if self.decision else (), 1):
            if option.card == card and option.kind in _IN_HAND:
                return number, option
        return None, None

    def _price(self, card: Card) -> str:
        """What it costs now if it can be played, else what is printed; actions only if they aren't the usual."""
        offer = self._offer(card.id)[1]
        actions, credits = (
            (offer.actions, offer.credits) if offer and offer.kind == "play" else (card.actions, card.price)
        )
        usual = 0 if card.type == "surprise" else 1
        return f"{credits}{pick(self.lang, 'c', 'k')}" + f" {actions}a" * (actions != usual)


def _number(number: int | None) -> Text:
    return Text.assemble((f"{number or '':>2}", "bold bright_cyan"), " ")
