"""Carries out a finished choice: costs are paid, and an item enters the Queue."""

from typing import Final

from supertrooper.engine.board import derived, moves, names
from supertrooper.engine.board.settle import settle
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.program import NO_ABILITY, NO_CARD, AbilityScope, CompiledAbility, Step
from supertrooper.engine.effects.offers import Picks
from supertrooper.engine.play import attacks, opponents, queue, steps
from supertrooper.engine.state.log import note_move
from supertrooper.engine.state.pieces import Item
from supertrooper.engine.state.state import Player, State
from supertrooper.model import MAX_SEATS

_MINERS: Final = [AbilityScope(seat, NO_CARD) for seat in range(MAX_SEATS)]


def start(state: State, player: Player, picks: Picks) -> None:
    """Do what the player chose in the main phase or a window."""
    first = picks[0]
    what = first.kind
    if what == "recycle":
        state.recycled = True
        moves.discard(state, moves.in_hand(player, picks[1].card), "recycle")
    elif what == "attack":
        attacks.declare_chosen(state, player, picks)
    else:
        state.actions -= first.actions
        if state.actions < 0:  # attack actions pay what the ordinary ones can't
            state.attacks += state.actions
            state.actions = 0
        if what == "mine":
            queue.enter(state, Item(state.new_id(), codes.MINE, NO_ABILITY, _MINERS[player.seat]))
        elif what == "transfer":
            warrior = state.units[first.target or 0]
            scope = AbilityScope(player.seat, warrior.definition, warrior.id)
            item = Item(state.new_id(), codes.TRANSFER, NO_ABILITY, scope)
            item.sphere = codes.SPHERES.index(first.sphere)
            queue.enter(state, item)
        else:
            _use(state, player, picks)
    _after_entering(state)


def attack_as_ordered(state: State, picks: Picks) -> None:
    attacks.declare_ordered(state, picks)
    _after_entering(state)


def _after_entering(state: State) -> None:
    if not queue.stop_a_loop(state):
        settle(state)


def _bind(
    state: State, unbound: AbilityScope, ability: CompiledAbility, plan: tuple[Step, ...], picks: Picks
) -> AbilityScope:
    """A copy of the scope, with all that the picks name."""
    scope, groups = unbound.copy(), steps.split(plan, picks)
    if ability.reads_opponent:
        scope.opponent = opponents.named(state, scope.seat, scope.opponent, picks)
    for place, step in enumerate(plan):
        if step.kind == "target":
            scope.targets += (tuple([pick.target or 0 for pick in groups[place]]),)
        elif step.kind == "host":
            scope.host = groups[place][0].target or 0
        elif step.kind == "caster":
            scope.caster = groups[place][0].target or 0
        elif step.kind == "give_up":
            scope.chosen = (groups[place][0].target or 0,)
        elif step.asks_amount:
            scope.paid = groups[place][0].mode or 0
    return scope


def _use(state: State, player: Player, picks: Picks) -> None:
    """Play a card or activate an ability."""
    first = picks[0]
    ability, scope = steps.subject_of(state, player.seat, first)
    if ability.steps or ability.reads_opponent:
        scope = _bind(state, scope, ability, ability.steps, picks[1:])
    if ability.gives_up_self:
        scope.chosen = (scope.source,)
    item = Item(state.new_id(), codes.ABILITY if scope.source else codes.CARD, ability, scope)
    if not scope.source:
        card = moves.in_hand(player, first.card)
        moves.take_from_hand(state, card)
        note_move(state, card, "hand", item.id, "queue", "play", codes.PUBLIC)
    queue.enter(state, item)
    _pay(state, player, ability, scope, picks)


def _pay(state: State, player: Player, ability: CompiledAbility, scope: AbilityScope, picks: Picks) -> None:
    credits, reputation = picks[0].credits, ability.reputation
    if ability.priced_step is not None or ability.any_amount:
        credits, reputation = sum([pick.credits for pick in picks]), sum([pick.reputation for pick in picks])
    moves.add_credits(state, player, -credits, "cost")
    moves.add_reputation(state, player, -reputation, "cost")
    for place in range(1, len(picks)):
        pick = picks[place]
        if pick.kind == "discard":
            moves.discard(state, moves.in_hand(player, pick.card), "discard")
        elif pick.kind == "recover" and (piece := names.find(state, pick.target or 0)) is not None:
            moves.take_from_grave(state, piece)
            moves.put(state, piece, "grave", "deck_bottom", "effect")
    if ability.once:
        state.units[scope.source].used |= 1 << ability.index
    for id in scope.chosen:  # the card that is given up
        why = "destroyed" if ability.given_up_to == "grave" else "effect"
        moves.depart(state, [moves.Exit(state.units[id], ability.given_up_to, why)])


def enter_trigger(state: State, picks: Picks) -> None:
    """Put the first waiting trigger, or copy of an event, into the Queue with the targets picked for it."""
    waiting = state.waiting[0]
    state.waiting = state.waiting[1:]
    scope = _bind(state, waiting.scope, waiting.ability, waiting.ability.targets, picks)
    queue.enter(state, Item(state.new_id(), waiting.what, waiting.ability, scope))
    queue.stop_a_loop(state)
    derived.refresh(state)
