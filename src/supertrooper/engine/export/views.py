"""Builds each viewer's view from a list of what they may know, keeping the objects of parts that haven't changed."""

from typing import Final, cast

from supertrooper.engine.board import layers, stats
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.codes import NOBODY, SPECTATOR
from supertrooper.engine.compiled.values import defaults, make
from supertrooper.engine.export import view_parts, work
from supertrooper.engine.state import log
from supertrooper.engine.state.pieces import IN_HAND, Fact, Item, Piece, Unit
from supertrooper.engine.state.state import Player, State
from supertrooper.model import CardView, PlayerView, QueueItem, View, Work

_PHASES: Final[tuple[str, ...]] = ("start", "main", "end", "end")
_VIEW: Final = defaults(View)
_PLAYER: Final = defaults(PlayerView)
_NO_STATS: Final[list[int]] = []


class _ShownUnit:
    """A card in the battle as it was last shown."""

    def __init__(self, state: State, unit: Unit, numbers: list[int]) -> None:
        self.was: Final = unit.copy()
        self.numbers: Final = numbers
        self.view: Final = view_parts.unit_card(state, unit, numbers)

    def still_shows(self, unit: Unit, numbers: list[int]) -> bool:
        was = self.was
        return (
            was.controller == unit.controller
            and was.keywords == unit.keywords
            and was.tags == unit.tags
            and was.affiliations == unit.affiliations
            and was.sphere == unit.sphere
            and was.wounded == unit.wounded
            and was.shields == unit.shields
            and was.stowed == unit.stowed
            and was.partner == unit.partner
            and (was.attached is unit.attached or was.attached == unit.attached)
            and (was.counters is unit.counters or was.counters == unit.counters)
            and self.numbers == numbers
        )


class _Pile:
    """The view of a hand, a grave or the removed cards, which is made again only when they change."""

    def __init__(self) -> None:
        self._pieces: tuple[Piece, ...] = ()
        self.cards: tuple[CardView, ...] = ()

    def update(self, pieces: tuple[Piece, ...]) -> bool:
        if pieces is self._pieces or pieces == self._pieces:
            return False
        self._pieces, self.cards = pieces, tuple([view_parts.card(piece) for piece in pieces])
        return True


class _Knowledge:
    """What one viewer knows of a player's hand and deck."""

    def __init__(self, state: State, player: Player, viewer: int) -> None:
        self._viewer: Final = viewer
        self._all_facts = state.facts
        self._deck_size: Final = len(player.deck)
        self.facts: Final = self._facts_about(player)
        held = sorted([fact.definition.card for fact in self.facts if fact.position == IN_HAND])
        self.hand: Final = tuple([view_parts.held_card(card, player.seat) for card in held])
        top = self._deck_size - 1
        placed = [(top - fact.position, fact.definition.card) for fact in self.facts if fact.position != IN_HAND]
        self.deck: Final = tuple([view_parts.known_card(depth, card) for depth, card in sorted(placed)])

    def still_holds(self, state: State, player: Player) -> bool:
        if state.facts is not self._all_facts:
            self._all_facts = state.facts
            if self._facts_about(player) != self.facts:
                return False
        return not self.deck or self._deck_size == len(player.deck)

    def _facts_about(self, player: Player) -> list[Fact]:
        return [fact for fact in self._all_facts if fact.viewer == self._viewer and fact.seat == player.seat]


class _Side:
    """One player's side: as everybody sees it, and as those see it who know more."""

    def __init__(self, state: State, player: Player) -> None:
        self._fields: Final = _PLAYER.copy()
        self._fields["seat"] = player.seat
        self._fields["deck_list"] = state.setup.deck_lists[player.seat] if state.setup.rules.open_decklists else ()
        self._numbers = (-1, 0, 0, 0, 0)
        self._battle: list[CardView] = []
        self._hand: Final = _Pile()
        self._grave: Final = _Pile()
        self._removed: Final = _Pile()
        self._shown: Final[dict[int, PlayerView]] = {}  # by viewer; NOBODY for all who know only what is public
        self._knowledge: Final[dict[int, _Knowledge]] = {}  # by viewer

    def update(self, state: State, player: Player, battle: list[CardView]) -> None:
        fields, imposed = self._fields, layers.imposed_on(state, player.seat)
        changed = self._hand.update(tuple(player.hand))
        numbers = (player.credits, player.reputation, len(player.hand), len(player.deck), imposed)
        if numbers != self._numbers:
            self._numbers, changed = numbers, True
            fields["credits"], fields["reputation"] = player.credits, player.reputation
            fields["hand_size"], fields["deck_size"] = len(player.hand), len(player.deck)
            fields["imposed"] = (
                tuple([name for name, bit in codes.RULE_BITS.items() if imposed & bit]) if imposed else ()
            )
        if not _are_same(battle, self._battle):
            self._battle, fields["battle"], changed = battle, tuple(battle), True
        if self._grave.update(player.grave):
            fields["grave"], changed = self._grave.cards, True
        if self._removed.update(player.removed):
            fields["removed"], changed = self._removed.cards, True
        if player.left and len(state.players) > 2 and fields["left"] is None:
            fields["left"], changed = player.left, True
        if changed:
            self._shown.clear()

    def seen_by(self, state: State, player: Player, viewer: int) -> PlayerView:
        known = self._knowledge.get(viewer)
        if known is None or not known.still_holds(state, player):
            known = self._knowledge[viewer] = _Knowledge(state, player, viewer)
            self._shown.pop(viewer, None)
        audience = viewer if known.facts or viewer == player.seat else NOBODY
        seen = self._shown.get(audience)
        if seen is None:
            fields = self._fields.copy()
            if known.facts:
                fields["hand"], fields["deck_known"] = known.hand, known.deck
            if viewer == player.seat:
                fields["hand"], fields["deck_list"] = self._hand.cards, state.setup.deck_lists[viewer]
            seen = self._shown[audience] = cast(PlayerView, make(PlayerView, fields))
        return seen


def _are_same(new: list[CardView], old: list[CardView]) -> bool:
    """By identity, since views are slow to compare."""
    return len(new) == len(old) and all(new[place] is old[place] for place in range(len(new)))


class ViewMaker:
    """Makes the views of one game. Cards change only along with the log, so its length tells when to look again."""

    def __init__(self, state: State) -> None:
        self._fields: Final = _VIEW | {"rules": state.setup.rules, "cards": state.setup.pool}
        self._sides: Final = [_Side(state, player) for player in state.players]
        self._units: Final[dict[int, _ShownUnit]] = {}
        self._players: Final[dict[int, tuple[PlayerView, ...]]] = {}  # by viewer
        self._facts = state.facts
        self._items: dict[Item, QueueItem] = {}
        self._work = Work(version=work.VERSION)
        self._logged = -1
        self._chosen = -1
        self._window = -1  # the phase, if the latest look was during a window

    def view(self, state: State, viewer: int) -> View:
        """The view of a seat, or of SPECTATOR."""
        logged = 2 * log.length(state) + (1 if state.recent else 0)  # forgetting is the one change that logs nothing
        window = state.phase if state.result is None and state.occasion == "window" else -1
        if logged != self._logged:
            self._look_at_table(state)
        # Passing on within one window changes only who is deciding.
        if logged != self._logged or (len(state.choices) != self._chosen and (window < 0 or window != self._window)):
            self._look_at_work(state, window >= 0)
        self._logged, self._chosen, self._window = logged, len(state.choices), window
        fields = self._fields.copy()
        fields["seat"] = None if viewer == SPECTATOR else viewer
        fields["players"] = self._players_seen_by(state, viewer)
        if state.result is None:
            fields["deciding"] = state.asking
            if state.asking == viewer and (state.path or (window < 0 and state.occasion != "main")):
                fields["draft"] = view_parts.draft(state)
                fields["work"] = work.with_path(self._work, state.path)
        return cast(View, make(View, fields))

    def _players_seen_by(self, state: State, viewer: int) -> tuple[PlayerView, ...]:
        if state.facts is not self._facts:
            self._facts = state.facts
            self._players.clear()
        players = self._players.get(viewer)
        if players is None:
            players = tuple([self._sides[player.seat].seen_by(state, player, viewer) for player in state.players])
            self._players[viewer] = players
        return players

    def _look_at_table(self, state: State) -> None:
        battles: list[list[CardView]] = [[] for _ in state.players]
        units = state.battle
        for place, numbers in enumerate(stats.of_each(state, units)):
            unit = units[place]
            shown = self._units.get(unit.id)
            if shown is None or not shown.still_shows(unit, numbers):
                shown = self._units[unit.id] = _ShownUnit(state, unit, numbers)
            battles[unit.controller].append(shown.view)
        if len(self._units) > len(units):
            for id in [id for id in self._units if id not in state.units]:
                del self._units[id]
        for player in state.players:
            self._sides[player.seat].update(state, player, battles[player.seat])
        self._players.clear()
        fields = self._fields
        fields["turn"], fields["active"], fields["result"] = state.turn, state.active, state.result
        fields["actions"], fields["attack_actions"] = state.actions, state.attacks
        fields["attacked"], fields["recycled"] = state.attacked, state.recycled
        fields["combat"] = None if state.combat is None else view_parts.combat(state.combat)

    def _look_at_work(self, state: State, window: bool) -> None:
        fields, known = self._fields, self._items
        self._items = {}
        for item in state.queue:
            self._items[item] = known[item] if item in known else view_parts.queue_item(state, item, False)
        items = list(self._items.values())
        if state.frame is not None:
            items.append(view_parts.queue_item(state, state.frame.item, True))
        fields["queue"], fields["window"], fields["deciding"] = tuple(items), window, None
        fields["phase"] = (
            "over" if state.result is not None else _PHASES[state.phase] if state.combat is None else "combat"
        )
        gone = tuple([view_parts.unit_card(state, unit, _NO_STATS) for unit in state.gone])
        fields["work"] = self._work = work.write(state, gone)
