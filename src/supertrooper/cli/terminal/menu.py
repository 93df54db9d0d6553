"""The private part of the table: the hand, and the numbered options."""

from collections import Counter
from collections.abc import Mapping

from attrs import frozen
from rich.console import Console
from rich.text import Text

from supertrooper.cards import Card
from supertrooper.cards.text import card_text, type_name
from supertrooper.cli.panels import colour, stat_line
from supertrooper.cli.terminal.layout import columns, fitted, flowed, joined, plain, wrapped
from supertrooper.model import Decision, Forecast, Option, View
from supertrooper.model.wording.labels import pick, title


@frozen
class Menu:
    """A seat's hand and choices. An option that plays or discards a card has its number beside that card."""

    view: View
    decision: Decision | None
    forecasts: Mapping[Option, Forecast]
    lang: str
    console: Console

    def hand(self, *, crowded: bool = False) -> list[Text]:
        """A line for each different card, with its text; if `crowded`, in columns and without."""
        if self.view.seat is None:
            return []
        copies = Counter(card.card for card in self.view.players[self.view.seat].hand)
        names = {id: title(id, self.view.cards, self.lang) + f" ×{n}" * (n > 1) for id, n in copies.items()}
        width = self.console.width
        room = min(max(map(len, names.values()), default=0), 19 if crowded else 26)
        cells = [self._card(self.view.cards[id], name, room, crowded) for id, name in names.items()]
        if crowded:
            return columns(cells, width, max(1, width // 40))
        return [fitted(cell, width) for cell in cells]

    def options(self, *, crowded: bool = False) -> list[Text]:
        """The question, and every option that isn't in the hand."""
        if self.decision is None:
            return []
        cells = [
            Text.assemble(_number(number), self._option(option))
            for number, option in enumerate(self.decision.options, 1)
            if option.kind not in ("play", "discard")
        ]
        lines = wrapped(plain(self.decision.describe(self.view, self.lang), "bold"), self.console, 0)
        if crowded:
            return lines + flowed(cells, self.console)
        across = (self.console.width + 2) // (max((cell.cell_len for cell in cells), default=0) + 2)
        if across > 1 and len(cells) > 2:
            return lines + columns(cells, self.console.width, min(across, 3))
        return lines + [line for cell in cells for line in wrapped(cell, self.console, 3)]

    def _option(self, option: Option) -> Text:
        text = plain(option.describe(self.view, self.lang))
        if forecast := self.forecasts.get(option):
            gains = forecast.reputation[self.view.seat or 0] * 2 - sum(forecast.reputation)
            style = "green" if gains > 0 else "red" if gains < 0 else "yellow"
            return Text.assemble(text, ": ", plain(forecast.describe(self.view, self.lang), style))
        return text

    def _card(self, card: Card, name: str, room: int, crowded: bool) -> Text:
        options = self.decision.options if self.decision else ()
        offers = [
            (n, each) for n, each in enumerate(options, 1) if each.card == card.id and each.kind in ("play", "discard")
        ]
        number, offer = offers[0] if offers else (None, None)
        actions, credits = (
            (offer.actions, offer.credits) if offer and offer.kind == "play" else (card.actions, card.price)
        )
        cost = f"{credits}{pick(self.lang, 'c', 'k')}" + f" {actions}a" * (actions != (card.type != "surprise"))
        kind = plain(type_name(card.type, self.lang), "magenta" if card.type == "surprise" else "")
        what = stat_line(card, self.lang) if card.type == "warrior" else kind
        if not crowded:
            what = joined(fitted(what, 12, pad=True), card_text(card, self.view.cards, self.lang), by=" ")
        name_cell = fitted(plain(name, colour(card)), room, pad=True)
        line = Text.assemble(_number(number), name_cell, " ", (cost, "yellow"), " ", what)
        if self.decision and number is None:
            line.stylize("dim")
        return line


def _number(number: int | None) -> Text:
    return Text.assemble((f"{number or '':>2}", "bold bright_cyan"), " ")
