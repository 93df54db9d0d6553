"""The effects that act on players: credits, reputation, actions and draws."""

from supertrooper.engine.board import moves, query
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.program import AbilityScope, Op
from supertrooper.engine.state.log import note_amount
from supertrooper.engine.state.state import Player, State


def players_of(state: State, scope: AbilityScope, who: int) -> list[Player]:
    """The players meant, the active one first."""
    if who == codes.YOU:
        return [state.players[scope.seat]]
    if who == codes.OPPONENT:
        return query.opponents_meant(state, scope)
    return [each for each in state.in_turn_from(state.active) if who == codes.EVERYONE or each.seat == scope.concerned]


def amount_of(state: State, scope: AbilityScope, op: Op) -> int:
    return max(0, query.value(state, scope, op.numbers[0]))


def _add(state: State, player: Player, resource: str, amount: int) -> None:
    if resource == "credits":
        moves.add_credits(state, player, amount, "effect")
    else:
        moves.add_reputation(state, player, amount, "effect")


def gain_or_lose(state: State, scope: AbilityScope, op: Op) -> None:
    amount = amount_of(state, scope, op)
    for player in players_of(state, scope, op.who):
        _add(state, player, op.word, amount if op.code == "Gain" else -amount)


def take(state: State, scope: AbilityScope, op: Op) -> None:
    for victim in query.opponents_meant(state, scope):
        amount = min(amount_of(state, scope, op), victim.credits if op.word == "credits" else victim.reputation)
        _add(state, victim, op.word, -amount)
        _add(state, state.players[scope.seat], op.word, amount)


def draw(state: State, scope: AbilityScope, op: Op) -> None:
    amount = amount_of(state, scope, op)
    for player in players_of(state, scope, op.who):
        moves.draw(state, player, amount)


def extra_actions(state: State, scope: AbilityScope, op: Op) -> None:
    amount, attack, next_turn = amount_of(state, scope, op), op.word == "attack", op.flag
    for player in players_of(state, scope, op.who):
        if not amount or not (next_turn or player.seat == state.active):
            continue
        if next_turn and attack:
            before = player.next_attacks
            after = player.next_attacks = query.clamp(before + amount)
        elif next_turn:
            before = player.next_actions
            after = player.next_actions = query.clamp(before + amount)
        elif attack:
            before = state.attacks
            after = state.attacks = query.clamp(before + amount)
        else:
            before = state.actions
            after = state.actions = query.clamp(before + amount)
        note_amount(state, "actions", player.seat, before, after, f"next_{op.word}" if next_turn else op.word)
