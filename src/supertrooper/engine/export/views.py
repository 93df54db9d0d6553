"""Builds each viewer's view from a list of what they may know, keeping the objects of parts that haven't changed."""

from functools import lru_cache
from typing import Any, Final, TypeVar, cast

from supertrooper.engine.board import layers, names, stats
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.codes import NOBODY, SPECTATOR
from supertrooper.engine.compiled.values import make
from supertrooper.engine.export import work
from supertrooper.engine.play import queue, steps
from supertrooper.engine.state import log
from supertrooper.engine.state.pieces import IN_HAND, Item, Piece, Unit
from supertrooper.engine.state.state import Player, State
from supertrooper.model import CardView, CombatView, DraftView, KnownCard, PlayerView, QueueItem, Stats, View, Work
from supertrooper.model.view import Memo

T = TypeVar("T")

_PHASES: Final = ("start", "main", "end", "end")


def _keep(new: T, old: T) -> T:
    return old if new == old else new


@lru_cache(maxsize=1024)
def _keyword_names(keywords: int) -> tuple[str, ...]:
    found: list[str] = []
    for name, bits in codes.KEYWORD_BITS.items():
        if keywords & bits == bits:
            found.append(name)
            keywords &= ~bits
    return tuple(found)


@lru_cache(maxsize=4096)
def _stats(fight: int, shoot: int, defence: int, value: int) -> Stats:
    return Stats(fight=fight, shoot=shoot, defence=defence, value=value)


def _card(piece: Piece) -> CardView:
    if piece.shown is None:
        piece.shown = CardView(id=piece.id, card=piece.definition.card, owner=piece.owner)
    return piece.shown


def _names(bits: int, printed: int, known: dict[str, int]) -> tuple[str, ...] | None:
    return None if bits == printed else tuple(sorted([name for name, bit in known.items() if bits & bit]))


def _unit(state: State, unit: Unit, now: Stats | None) -> CardView:
    pool, (tags, affiliations) = state.setup.compiled, names.printed_identity(state, unit)
    return CardView(
        id=unit.id,
        card=unit.definition.card,
        owner=unit.owner,
        controller=unit.controller,
        printed=unit.definition.printed,
        stats=now,
        keywords=_keyword_names(unit.keywords),
        sphere=codes.SPHERES[unit.sphere] if unit.definition.type == codes.WARRIOR else None,
        wounded=unit.wounded,
        shields=unit.shields,
        host=unit.host or None,
        attached=unit.attached,
        stowed=unit.stowed,
        partner=unit.partner or None,
        caster=unit.caster or None,
        counters=unit.counters,
        tags=_names(unit.tags, tags, pool.tag_bits),
        affiliations=_names(unit.affiliations, affiliations, pool.affiliation_bits),
    )


def _item(state: State, item: Item, resolving: bool) -> QueueItem:
    return QueueItem(
        id=item.id,
        kind=codes.ITEMS[item.what],
        seat=item.owner,
        card=item.definition.card or None,
        source=item.scope.source or None,
        ability=None if item.ability.index < 0 else item.ability.index,
        targets=tuple(queue.named_by(item)),
        caster=item.scope.caster or None,
        sphere=codes.SPHERES[item.sphere] if item.what == codes.TRANSFER else None,
        tactic=None if item.tactic == codes.DIRECT else codes.STATS[item.tactic],
        zone=item.zone or None,
        resolving=resolving,
        opponent=item.scope.opponent if len(state.players) > 2 and item.scope.opponent != NOBODY else None,
    )


def _combat(state: State) -> CombatView | None:
    combat = state.combat
    if combat is None:
        return None
    return CombatView(
        seat=combat.item.owner,
        defending=combat.defending,
        attacker=combat.attacker or None,
        defender=combat.defender or None,
        tactic=None if combat.tactic == codes.DIRECT else codes.STATS[combat.tactic],
        attacker_zone=combat.attacker_zone or None,
        defender_zone=combat.defender_zone or None,
    )


def _draft(state: State) -> DraftView | None:
    picks, card = state.picks, state.about or None
    if state.occasion == "trigger":
        item = state.waiting[0]
        kind, source, index, plan = "trigger", item.scope.source or None, item.ability.index, item.ability.targets
    elif state.occasion == "gear":
        kind, source, index, plan = "gear", state.regear[0], -1, ()
    elif state.occasion == "ordered":
        kind, source, index, plan = "attack", names.elder(state, state.units[state.ordered[0][0]]).id, -1, ()
    elif not picks:
        return None
    elif state.occasion == "effect":
        kind, source, index, plan = state.question, None, -1, ()
    else:
        kind, source, index, plan = picks[0].kind, picks[0].target, -1, ()
        if kind == "play" or kind == "activate":
            ability = steps.subject_of(state, state.asking, picks[0])[0]
            index, plan = ability.index, ability.steps
        picks = picks[1:]
    target = None
    if state.question == "target":
        target = sum(int(step.kind == "target") for step in plan[: len(steps.split(plan, picks)) - 1])
    picked = tuple([pick.target for pick in picks if pick.target is not None])
    return DraftView(
        kind=kind, card=card, source=source, ability=None if index < 0 else index, target=target, picked=picked
    )


class _Side:
    """The public parts of one player's side."""

    def __init__(self) -> None:
        self.battle: tuple[CardView, ...] = ()
        self.grave: tuple[CardView, ...] = ()
        self.removed: tuple[CardView, ...] = ()
        self.imposed: tuple[str, ...] = ()


class ViewMaker:
    """Makes the views of one game. Cards change only along with the log, so its length tells when to look again."""

    def __init__(self, seats: int) -> None:
        self._logged = -1
        self._sides: Final = [_Side() for _ in range(seats)]
        self._units: dict[int, tuple[tuple[Any, ...], CardView]] = {}
        self._items: dict[Item, QueueItem] = {}
        self._queue: tuple[QueueItem, ...] = ()
        self._combat: CombatView | None = None
        self._players: dict[int, tuple[int, tuple[PlayerView, ...]]] = {}
        self._work = Work(version=work.VERSION)
        self._chosen = -1

    def view(self, state: State, viewer: int) -> View:
        """The view of a seat, or of SPECTATOR."""
        logged = 2 * log.length(state) + (1 if state.recent else 0)  # forgetting is the one change that logs nothing
        if logged != self._logged:
            self._logged = logged
            self._look_at_table(state)
            self._chosen = -1
        if len(state.choices) != self._chosen:
            self._chosen = len(state.choices)
            self._look_at_work(state)
        over = state.result is not None
        deciding = not over and state.asking == viewer
        fields = {
            "seat": None if viewer == SPECTATOR else viewer,
            "turn": state.turn,
            "active": state.active,
            "phase": "over" if over else _PHASES[state.phase] if state.combat is None else "combat",
            "deciding": None if over else state.asking,
            "window": not over and state.occasion == "window",
            "actions": state.actions,
            "attack_actions": state.attacks,
            "attacked": state.attacked,
            "recycled": state.recycled,
            "players": self._players_for(state, viewer),
            "queue": self._queue,
            "combat": self._combat,
            "draft": _draft(state) if deciding else None,
            "result": state.result,
            "rules": state.setup.rules,
            "cards": state.setup.pool,
            "work": self._work_with(state.path) if deciding and state.path else self._work,
            "_memo": Memo(),
        }
        return cast(View, make(View, fields))

    def _look_at_table(self, state: State) -> None:
        known, self._units = self._units, {}
        battles: list[list[CardView]] = [[] for _ in state.players]
        units = list(state.units.values())
        for unit, numbers in zip(units, stats.of_each(state, units), strict=True):
            now = _stats(numbers[0], numbers[1], numbers[2], numbers[3]) if numbers else None
            flags = (unit.controller, unit.keywords, unit.sphere, unit.wounded, unit.shields, unit.stowed)
            sign: tuple[Any, ...] = (
                flags,
                now,
                unit.attached,
                unit.partner,
                unit.counters,
                unit.tags,
                unit.affiliations,
            )
            entry = known.get(unit.id)
            if entry is None or entry[0] != sign:
                entry = (sign, _unit(state, unit, now))
            self._units[unit.id] = entry
            battles[unit.controller].append(entry[1])
        for player in state.players:
            side, imposed = self._sides[player.seat], layers.imposed_on(state, player.seat)
            side.battle = _keep(tuple(battles[player.seat]), side.battle)
            side.grave = _keep(tuple([_card(piece) for piece in player.grave]), side.grave)
            side.removed = _keep(tuple([_card(piece) for piece in player.removed]), side.removed)
            side.imposed = tuple([name for name, bit in codes.RULE_BITS.items() if imposed & bit]) if imposed else ()
        self._combat = _keep(_combat(state), self._combat)

    def _look_at_work(self, state: State) -> None:
        known, self._items = self._items, {}
        for item in state.queue:
            self._items[item] = known[item] if item in known else _item(state, item, False)
        items = list(self._items.values())
        if state.frame is not None:
            items.append(_item(state, state.frame.item, True))
        self._queue = _keep(tuple(items), self._queue)
        self._work = _keep(work.write(state, tuple([_unit(state, unit, None) for unit in state.gone])), self._work)

    def _work_with(self, path: tuple[int, ...]) -> Work:
        return Work(
            version=work.VERSION, numbers=self._work.numbers + path, cards=self._work.cards, extra=self._work.extra
        )

    def _players_for(self, state: State, viewer: int) -> tuple[PlayerView, ...]:
        logged, old = self._players.get(viewer, (-1, ()))
        if logged == self._logged:
            return old
        new = tuple([self._player(state, each, viewer, old[each.seat] if old else None) for each in state.players])
        if old and all(one is other for one, other in zip(new, old, strict=True)):
            new = old
        self._players[viewer] = (self._logged, new)
        return new

    def _player(self, state: State, player: Player, viewer: int, old: PlayerView | None) -> PlayerView:
        seat, side = player.seat, self._sides[player.seat]
        facts = [fact for fact in state.facts if fact.viewer == viewer and fact.seat == seat]
        if viewer == seat:
            hand = tuple([_card(piece) for piece in player.hand])
        else:
            held = sorted([fact.definition.card for fact in facts if fact.position == IN_HAND])
            hand = tuple([CardView(id=0, card=card, owner=seat) for card in held])
        left = player.left if player.left and len(state.players) > 2 else None
        top = len(player.deck) - 1
        placed = sorted([(top - fact.position, fact.definition.card) for fact in facts if fact.position != IN_HAND])
        deck_known = tuple([KnownCard(depth=depth, card=card) for depth, card in placed])
        if old is not None:
            hand, deck_known = _keep(hand, old.hand), _keep(deck_known, old.deck_known)
            if (
                hand is old.hand
                and deck_known is old.deck_known
                and side.battle is old.battle
                and side.grave is old.grave
                and side.removed is old.removed
                and left == old.left
                and side.imposed == old.imposed
                and player.credits == old.credits
                and player.reputation == old.reputation
                and len(player.hand) == old.hand_size
                and len(player.deck) == old.deck_size
            ):
                return old
        return PlayerView(
            seat=seat,
            credits=player.credits,
            reputation=player.reputation,
            hand_size=len(player.hand),
            deck_size=len(player.deck),
            hand=hand,
            battle=side.battle,
            grave=side.grave,
            removed=side.removed,
            deck_known=deck_known,
            deck_list=state.setup.deck_lists[seat] if viewer == seat or state.setup.rules.open_decklists else (),
            imposed=side.imposed,
            left=left,
        )
