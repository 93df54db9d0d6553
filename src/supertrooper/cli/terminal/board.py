"""The public part of the table: the sides by sphere, the turn, the combat and the Queue."""

from collections.abc import Sequence
from typing import Final

from attrs import frozen
from rich.text import Text

from supertrooper.cards.text import affiliation_name, keyword_name, rule_name, sphere_name, stat_name, tag_name
from supertrooper.cli.panels import colour, stat_line
from supertrooper.cli.terminal.layout import columns, fitted, joined, plain, rule
from supertrooper.cli.terminal.roster import Roster
from supertrooper.model import CardView, PlayerView, View
from supertrooper.model.wording import card_label
from supertrooper.model.wording.labels import amount, label, pick, player
from supertrooper.model.wording.outcomes import leaving

_SPHERES: Final = {"air": "bright_cyan", "ground": "dim", "surface": "blue", "underwater": "bold blue"}
_BAR: Final = 10
_QUEUE_SHOWN: Final = 5


@frozen
class Board:
    """One view, to be drawn `width` cells wide. `notes` go beside the players' names, by seat.

    Three or more players get a line each, and beside the viewer's side only one is drawn in full: the `opened` seat,
    or else the one that matters most just now.
    """

    view: View
    names: Sequence[str]
    notes: Sequence[str]
    lang: str
    width: int
    opened: int | None = None

    @property
    def others(self) -> list[PlayerView]:
        """Everybody but the viewer, in the order of their turns. At two seats a spectator sits behind the first."""
        players, near = list(self.view.players), self._near
        return players if near is None else players[near + 1 :] + players[:near]

    @property
    def far(self) -> PlayerView:
        """The other side that is drawn in full: in a combat, on turn, or in the lead."""
        view = self.view
        fighting = (view.combat.seat, view.combat.defending) if view.combat else ()
        wanted = [seat for seat in (self.opened, *fighting, view.active) if seat not in (None, self._near)]
        leader = max(self.others, key=lambda side: (side.left is None, side.reputation))
        return next((view.players[seat] for seat in wanted if seat is not None), leader)

    @property
    def following(self) -> int:
        """The seat of the other player who comes after `far`."""
        others = [side.seat for side in self.others]
        return others[(others.index(self.far.seat) + 1) % len(others)]

    def lines(self, *, crowded: bool = False) -> list[Text]:
        """The others' sides, then the viewer's, then the Queue. If `crowded`, warriors and players share lines."""
        sides = [self.far] if self._near is None else [self.far, self.view.players[self._near]]
        lines = [
            *self._roster(crowded),
            *(line for side in sides for line in self.side(side, crowded=crowded)),
            self._turn(),
            *self._combat(),
            *self._queue(),
        ]
        return [fitted(line, self.width) for line in lines]

    def side(self, side: PlayerView, *, crowded: bool = False) -> list[Text]:
        """One player in full."""
        return [fitted(line, self.width) for line in (self._standing(side), *self._side(side, crowded))]

    @property
    def _is_large(self) -> bool:
        return len(self.view.players) > 2

    @property
    def _near(self) -> int | None:
        return self.view.seat if self._is_large else self.view.seat or 0

    def _roster(self, crowded: bool) -> list[Text]:
        if not self._is_large:
            return []
        count = max(1, self.width // 40) if crowded else 1
        roster = Roster(self.view, self.names, self.notes, self.lang, (self.width + 2) // count - 2)
        return columns(roster.lines(self.others), self.width, count)

    def _say(self, english: str, czech: str) -> str:
        return pick(self.lang, english, czech)

    def _standing(self, side: PlayerView) -> Text:
        goal, style = self.view.rules.goal, "green" if side.seat == self._near else "red"
        full = min(_BAR, side.reputation * _BAR // goal)
        race = Text.assemble(("█" * full, style), ("░" * (_BAR - full), "dim"), (f" {side.reputation}/{goal}", "bold"))
        counts = joined(
            plain(amount(side.credits, "credits", self.lang), "bold yellow"),
            f"{self._say('hand', 'ruka')} {side.hand_size}",
            f"{self._say('deck', 'balíček')} {side.deck_size}",
            f"{self._say('grave', 'hrob')} {len(side.grave)}",
        )
        note = plain(self.notes[side.seat], "yellow")
        if self.width - counts.cell_len - race.cell_len - note.cell_len < 22:
            counts = joined(*counts.split(" · ")[:2])
        room = self.width - counts.cell_len - race.cell_len - note.cell_len - 11
        name = fitted(plain(player(side.seat, self.names, self.lang), f"bold {style}"), room)
        return rule(joined(name, race, note, by=" "), counts, self.width, style)

    def _side(self, side: PlayerView, crowded: bool) -> list[Text]:
        if side.left:
            return [plain(f" {leaving(side.seat, side.left, self.lang, self.names)}", "dim")]
        spheres = list(_SPHERES)
        warriors = sorted(  # by sphere, then by age, but linked ones side by side
            side.warriors,
            key=lambda card: (spheres.index(card.sphere or "ground"), min(card.id, card.partner or card.id)),
        )
        if crowded:
            lines = columns([self._brief(card) for card in warriors], self.width, max(2, self.width // 40))
        else:
            lines = [self._warrior(card) for card in warriors]
        others = [self._thing(card) for card in side.battle if card.sphere is None and card.host is None]
        imposed = [plain(rule_name(each, self.lang), "yellow") for each in side.imposed]
        if others or imposed:
            lines += self._listing(self._say("in play", "ve hře"), others + imposed)
        if side.seat != self.view.seat and side.hand:
            lines += self._listing(self._say("holds", "v ruce"), [self._name(card) for card in side.hand])
        return lines or [plain(f" {self._say('no warriors', 'žádní bojovníci')}", "dim")]

    def _listing(self, heading: str, things: list[Text]) -> list[Text]:
        lines = [plain(f" {heading:<11}", "") + things[0]]
        lines[0].stylize("dim", 0, 12)
        for thing in things[1:]:
            if lines[-1].cell_len + 3 + thing.cell_len <= self.width:
                lines[-1] = joined(lines[-1], thing)
            else:
                lines.append(Text(" " * 12) + thing)
        return lines

    def _name(self, card: CardView) -> Text:
        return Text.assemble(plain(card_label(card, self.view, self.lang), colour(self.view.cards[card.card])))

    def _stats(self, card: CardView) -> Text:
        return stat_line(card.stats, self.lang, card.printed) if card.stats else Text()

    def _warrior(self, card: CardView) -> Text:
        sphere = plain(sphere_name(card.sphere or "", self.lang), _SPHERES[card.sphere or "ground"])
        names = [self._name(each).cell_len for side in self.view.players for each in side.warriors]
        affiliation = self.view.cards[card.card].affiliation
        details = joined(
            *self.state(card),
            plain(", ".join(keyword_name(word, self.lang) for word in card.keywords if word != "unique")),
            plain(affiliation_name(affiliation, self.view.cards, self.lang) if affiliation else "", "dim"),
        )
        name = fitted(self._name(card), min(max(names), 26), pad=True)
        return Text.assemble(" ", fitted(sphere, 10, pad=True), " ", name, "  ", self._stats(card), "  ", details)

    def _brief(self, card: CardView) -> Text:
        """A warrior in half a line: "!" is a wound, "&" a link and "+" attachments; the ground goes unsaid."""
        sphere = "" if card.sphere == "ground" else f" {sphere_name(card.sphere or '', self.lang)}"
        marks = Text.assemble(
            (" !" * card.wounded, "bold red"),
            (" &" * bool(card.partner), "bold"),
            (f" +{len(card.attached)}" if card.attached else "", "green"),
            (sphere, _SPHERES[card.sphere or "ground"]),
        )
        return Text.assemble(" ", self._stats(card), marks, " ", self._name(card))

    def state(self, card: CardView) -> list[Text]:
        """What has happened to a card in the battle: wounds, shields, its link, attachments and counters."""
        view, lang = self.view, self.lang
        attached = [self._thing(each) for id in card.attached if (each := view.find(id))]
        parts = [
            plain(self._say("WOUNDED", "ZRANĚNÍ") * card.wounded, "bold red"),
            plain(f"{self._say('shield', 'štít')} {card.shields}" if card.shields else "", "cyan"),
            plain(self._say("linked to ", "spojení: ") + label(card.partner, None, view, lang) if card.partner else ""),
            Text("+ ") + joined(*attached, by=", ") if attached else Text(),
            *(plain(f"{tag_name(name, view.cards, lang)} ×{count}", "yellow") for name, count in card.counters),
        ]
        return [part for part in parts if part]

    def _thing(self, card: CardView) -> Text:
        state = [plain(self._say("stowed", "odloženo"), "dim")] * card.stowed + self.state(card)
        return Text.assemble(self._name(card), " (", joined(*state, by=", "), ")") if state else self._name(card)

    def _turn(self) -> Text:
        view, lang = self.view, self.lang
        turn = self._say(f"Turn {view.turn}", f"{view.turn}. tah")
        if view.result:
            return rule(joined(turn, self._say("game over", "konec hry")), Text(), self.width)
        mine = view.active == view.seat
        whose = self._say("yours", "hraješ ty") if mine else player(view.active, self.names, lang)
        actions = self._say("actions: {} + {} attack", "akce: {} + {} útočná").format(view.actions, view.attack_actions)
        start = joined(plain(turn, "bold"), fitted(plain(whose, "bold" * mine), 16), self._priority())
        return rule(start, plain(actions, "bold" * mine), self.width)

    def _priority(self) -> Text:
        """Whom the game waits for, where that isn't plain from the turn and the prompt."""
        view = self.view
        if not self._is_large or (view.deciding == view.active and not view.window):
            return Text()
        who = self._say("you", "ty") if view.deciding == view.seat else player(view.deciding, self.names, self.lang)
        what = self._say("priority", "priorita") if view.window else self._say("choosing", "vybírá")
        return fitted(plain(f"{what}: {who}", "bold bright_cyan"), 22)

    def _combat(self) -> list[Text]:
        combat, view, lang = self.view.combat, self.view, self.lang
        if combat is None:
            return []

        def party(id: int | None, zone: int | None) -> str:
            return label(id, None, view, lang) + (f" ({label(zone, None, view, lang)})" if zone else "")

        attacker, victim = party(combat.attacker, combat.attacker_zone), player(combat.defending, self.names, lang)
        if combat.tactic:
            victim = f"{victim}: " * self._is_large + party(combat.defender, combat.defender_zone)
        text = f"{attacker} → {victim}"
        how = stat_name(combat.tactic, lang) if combat.tactic else self._say("direct attack", "přímý útok")
        return [Text.assemble((f" {self._say('Combat', 'Souboj'):<8}", "bold red"), joined(text, how))]

    def _queue(self) -> list[Text]:
        lines = []
        for position, item in enumerate(self.view.queue[::-1][:_QUEUE_SHOWN], 1):
            heading = self._say("Queue", "Fronta") if position == 1 else ""
            who = plain(player(item.seat, self.names, self.lang), "green" if item.seat == self.view.seat else "red")
            what = plain(item.describe(self.view, self.lang, self.names), "bold" * (position == 1))
            lines.append(Text.assemble((f" {heading:<8}", "bold magenta"), f"{position}. ", who, ": ", what))
        if (more := len(self.view.queue) - _QUEUE_SHOWN) > 0:
            lines.append(plain(" " * 9 + self._say(f"and {more} more beneath", f"a pod tím ještě {more}"), "dim"))
        return lines
