"""The effects that act on players: credits, reputation, actions and draws."""

from supertrooper.engine.board import moves, query
from supertrooper.engine.compiled import instructions as ins
from supertrooper.engine.compiled.codes import clamp
from supertrooper.engine.compiled.program import AbilityScope
from supertrooper.engine.effects import reach
from supertrooper.engine.state.log import note_amount
from supertrooper.engine.state.state import Player, State


def amount_of(state: State, scope: AbilityScope, effect: ins.OnPlayers) -> int:
    return max(0, query.value(state, scope, effect.amount))


def _add(state: State, player: Player, resource: str, amount: int) -> None:
    if resource == "credits":
        moves.add_credits(state, player, amount, "effect")
    else:
        moves.add_reputation(state, player, amount, "effect")


def gain_or_lose(state: State, scope: AbilityScope, effect: ins.Payment) -> None:
    amount = amount_of(state, scope, effect)
    for player in reach.players(state, scope, effect.who):
        _add(state, player, effect.resource, amount if isinstance(effect, ins.Gain) else -amount)


def take(state: State, scope: AbilityScope, effect: ins.Take) -> None:
    for victim in reach.players(state, scope, effect.who):
        amount = min(amount_of(state, scope, effect), victim.holding(effect.resource))
        _add(state, victim, effect.resource, -amount)
        _add(state, state.players[scope.seat], effect.resource, amount)


def draw(state: State, scope: AbilityScope, effect: ins.Draw) -> None:
    amount = amount_of(state, scope, effect)
    for player in reach.players(state, scope, effect.who):
        moves.draw(state, player, amount)


def extra_actions(state: State, scope: AbilityScope, effect: ins.ExtraActions) -> None:
    amount, attack, next_turn = amount_of(state, scope, effect), effect.kind == "attack", effect.next_turn
    for player in reach.players(state, scope, effect.who):
        if not amount or not (next_turn or player.seat == state.active):
            continue
        if next_turn and attack:
            before = player.next_attacks
            after = player.next_attacks = clamp(before + amount)
        elif next_turn:
            before = player.next_actions
            after = player.next_actions = clamp(before + amount)
        elif attack:
            before = state.attacks
            after = state.attacks = clamp(before + amount)
        else:
            before = state.actions
            after = state.actions = clamp(before + amount)
        note_amount(state, "actions", player.seat, before, after, f"next_{effect.kind}" if next_turn else effect.kind)
