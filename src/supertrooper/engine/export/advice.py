"""Why a card can't be played now, or a warrior can't attack."""

from supertrooper.engine.board import layers, names, plays
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.program import CompiledCard
from supertrooper.engine.play import attacks, costs, legal
from supertrooper.engine.state.pieces import Piece, Unit
from supertrooper.engine.state.state import Player, State
from supertrooper.errors import InputError
from supertrooper.model import Refusal


def why_not(state: State, seat: int, id: int) -> Refusal | None:
    player = state.players[seat]
    own: list[Piece] = [*player.hand, *player.warriors]
    piece = next((piece for piece in own if piece.id == id), None)
    if piece is None:
        raise InputError(f"seat {seat} has no card in the hand and no warrior with the id {id}")
    card = piece.definition.card
    if state.result is not None:
        return Refusal(code="game_over", card=card)
    if state.asking != seat:
        return Refusal(code="not_your_decision", card=card)
    if state.question != "main" and state.question != "priority":
        return Refusal(code="mid_choice", card=card)
    if state.question == "priority" and not _fits_a_window(state, piece):
        return Refusal(code="timing", card=card)
    return _cant_attack(state, piece) if isinstance(piece, Unit) else _cant_play(state, player, piece.definition)


def _fits_a_window(state: State, piece: Piece) -> bool:
    if isinstance(piece, Unit):
        return False
    return piece.definition.type == codes.SURPRISE or plays.is_under(
        state, piece.definition, piece.owner, "as_surprise"
    )


def _cant_attack(state: State, warrior: Unit) -> Refusal | None:
    if any(option.kind == "attack" and option.target in (warrior.id, warrior.partner) for option in state.options):
        return None
    code = attacks.ban(state, layers.imposed_on(state, warrior.controller))
    if code == "too_early":
        return Refusal(code=code, card=warrior.definition.card, need=state.setup.first_attack_turn)
    if not code and warrior.keywords & codes.CANT_ATTACK:
        code = "cant_attack"
    elif not code:
        elder = names.elder(state, warrior)
        has_action = warrior.free_attacks or attacks.may_spend_action(state, elder, attacks.due(state))
        code = "no_defender" if has_action else "no_attack_action"
    return Refusal(code=code, card=warrior.definition.card)


def _cant_play(state: State, player: Player, definition: CompiledCard) -> Refusal | None:
    seat, card = player.seat, definition.card
    effects = plays.on_card(state, definition, seat, layers.on_player(state, seat, codes.PLAY_LAYER))
    cost, spare = costs.play_option(state, definition, seat, effects), legal.spare_actions(state, seat)
    if definition.type == codes.SURPRISE and layers.imposed_on(state, seat) & codes.NO_SURPRISES:
        return Refusal(code="no_surprises", card=card)
    if plays.says(effects, "cant_play"):
        return Refusal(code="banned", card=card)
    if cost.actions > spare and state.attacked and seat == state.active:
        return Refusal(code="after_attack", card=card)
    if cost.actions > spare:
        return Refusal(code="actions", card=card, need=cost.actions, have=spare)
    if cost.credits > player.credits:
        return Refusal(code="credits", card=card, need=cost.credits, have=player.credits)
    return _obstacle(state, player, definition, cost.credits)


def _obstacle(state: State, player: Player, definition: CompiledCard, credits: int) -> Refusal | None:
    card, ability, probe = definition.card, definition.play, definition.probes[player.seat]
    code = costs.obstacle(state, player, probe, ability, credits)
    if code == "credits":
        step = ability.priced_step
        more = 1 if step is None else costs.cheapest_naming(state, probe, ability, step)
        return Refusal(code=code, card=card, need=credits + more, have=player.credits)
    if code == "reputation":
        need = ability.reputation + int(ability.any_amount == "reputation")
        return Refusal(code=code, card=card, need=need, have=player.reputation)
    if code == "discard":
        need = sum(step.count for step in ability.steps if step.discards)
        return Refusal(code=code, card=card, need=need, have=len(player.hand) - 1)
    return Refusal(code=code, card=card) if code else None
