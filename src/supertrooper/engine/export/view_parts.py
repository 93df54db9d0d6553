"""The parts of a view that show one thing each: a card, a Queue item, the combat, an unfinished choice.

Each starts as a copy of its class's defaults, since a keyword constructor would cost more than the rest of a view.
"""

from functools import lru_cache
from typing import Final, cast

from supertrooper.engine.board import names
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.values import defaults, make
from supertrooper.engine.play import queue, steps
from supertrooper.engine.state.pieces import Combat, Item, Piece, Unit
from supertrooper.engine.state.state import State
from supertrooper.model import CardView, CombatView, DraftView, KnownCard, QueueItem, Stats

_CARD: Final = defaults(CardView)
_ITEM: Final = defaults(QueueItem)
_COMBAT: Final = defaults(CombatView)
_DRAFT: Final = defaults(DraftView)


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


@lru_cache(maxsize=1024)
def held_card(card: str, owner: int) -> CardView:
    """A card known to be in another's hand."""
    return CardView(id=0, card=card, owner=owner)


@lru_cache(maxsize=4096)
def known_card(depth: int, card: str) -> KnownCard:
    return KnownCard(depth=depth, card=card)


def card(piece: Piece) -> CardView:
    """A card outside the battle, which never changes."""
    if piece.shown is None:
        fields = _CARD.copy()
        fields["id"], fields["card"], fields["owner"] = piece.id, piece.definition.card, piece.owner
        piece.shown = cast(CardView, make(CardView, fields))
    return piece.shown


def _names(bits: int, known: dict[str, int]) -> tuple[str, ...]:
    return tuple(sorted([name for name, bit in known.items() if bits & bit]))


def unit_card(state: State, unit: Unit, stats: list[int]) -> CardView:
    """A card in the battle, or a ghost. `stats` is empty for all but a warrior that is still there."""
    definition, fields = unit.definition, _CARD.copy()
    fields["id"], fields["card"], fields["owner"] = unit.id, definition.card, unit.owner
    fields["controller"], fields["attached"], fields["counters"] = unit.controller, unit.attached, unit.counters
    if definition.type == codes.WARRIOR:
        fields["printed"], fields["sphere"] = definition.printed, codes.SPHERES[unit.sphere]
        fields["stats"] = _stats(stats[0], stats[1], stats[2], stats[3]) if stats else None
        fields["wounded"], fields["shields"], fields["partner"] = unit.wounded, unit.shields, unit.partner or None
    else:
        fields["host"], fields["stowed"], fields["caster"] = unit.host or None, unit.stowed, unit.caster or None
    if unit.keywords:
        fields["keywords"] = _keyword_names(unit.keywords)
    tags, affiliations = names.printed_identity(state, unit)
    if unit.tags != tags:
        fields["tags"] = _names(unit.tags, state.setup.compiled.tag_bits)
    if unit.affiliations != affiliations:
        fields["affiliations"] = _names(unit.affiliations, state.setup.compiled.affiliation_bits)
    return cast(CardView, make(CardView, fields))


def queue_item(state: State, item: Item, resolving: bool) -> QueueItem:
    scope, fields = item.scope, _ITEM.copy()
    fields["id"], fields["kind"], fields["seat"] = item.id, codes.ITEMS[item.what], item.owner
    if item.what != codes.MINE:
        fields["card"], fields["source"] = item.definition.card, scope.source or None
        fields["targets"], fields["caster"] = tuple(queue.named_by(item)), scope.caster or None
        fields["ability"], fields["resolving"] = None if item.ability.index < 0 else item.ability.index, resolving
    if item.what == codes.TRANSFER:
        fields["sphere"] = codes.SPHERES[item.sphere]
    elif item.what == codes.ATTACK:
        fields["tactic"], fields["zone"] = _tactic(item.tactic), item.zone or None
    if len(state.players) > 2 and scope.opponent != codes.NOBODY:
        fields["opponent"] = scope.opponent
    return cast(QueueItem, make(QueueItem, fields))


def _tactic(tactic: int) -> str | None:
    return None if tactic == codes.DIRECT else codes.STATS[tactic]


def combat(fight: Combat) -> CombatView:
    fields = _COMBAT.copy()
    fields["seat"], fields["defending"], fields["tactic"] = fight.item.owner, fight.defending, _tactic(fight.tactic)
    fields["attacker"], fields["defender"] = fight.attacker or None, fight.defender or None
    fields["attacker_zone"], fields["defender_zone"] = fight.attacker_zone or None, fight.defender_zone or None
    return cast(CombatView, make(CombatView, fields))


def draft(state: State) -> DraftView | None:
    picks = state.picks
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
    fields = _DRAFT.copy()
    fields["kind"], fields["card"], fields["source"] = kind, state.about or None, source
    fields["ability"], fields["target"], fields["picked"] = None if index < 0 else index, target, picked
    return cast(DraftView, make(DraftView, fields))
