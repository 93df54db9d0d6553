"""Answers that help a player or a search and change nothing: why not, what if, and how things stand."""

from supertrooper.engine import codes, combat, commit, layers, legal
from supertrooper.engine.pieces import Piece, Unit
from supertrooper.engine.state import Player, State
from supertrooper.errors import InputError
from supertrooper.model import Forecast, Option, Refusal, Tally


def why_not(state: State, seat: int, id: int) -> Refusal | None:
    player = state.players[seat]
    own: list[Piece] = [*player.hand, *player.warriors]
    piece = next((piece for piece in own if piece.id == id), None)
    if piece is None:
        raise InputError(f"seat {seat} has no card in the hand and no warrior with the id {id}")
    card = piece.kind.card
    if state.result is not None:
        return Refusal(code="game_over", card=card)
    if state.asking != seat:
        return Refusal(code="not_your_decision", card=card)
    if state.question != "main" and state.question != "priority":
        return Refusal(code="mid_choice", card=card)
    if state.question == "priority" and piece.kind.type != codes.SURPRISE:
        return Refusal(code="timing", card=card)
    return _cant_attack(state, piece) if isinstance(piece, Unit) else _cant_play(state, player, piece)


def _cant_attack(state: State, warrior: Unit) -> Refusal | None:
    if any(option.kind == "attack" and option.target in (warrior.id, warrior.partner) for option in state.options):
        return None
    code = legal.attack_obstacle(state, warrior, layers.imposed_on(state, warrior.controller))
    need = state.setup.first_attack_turn if code == "too_early" else None
    return Refusal(code=code, card=warrior.kind.card, need=need)


def _cant_play(state: State, player: Player, card: Piece) -> Refusal | None:
    power, scope, held = card.kind.play, card.kind.probes[player.seat], len(player.hand) - 1
    actions, credits = legal.cost_of(state, scope, power, card)
    code = legal.ban(state, card, layers.imposed_on(state, player.seat))
    code = code or legal.obstacle(state, player, scope, power, actions, credits, held)
    shortfalls = {
        "actions": (actions, legal.spare_actions(state, player.seat)),
        "credits": (credits, player.credits),
        "reputation": (power.reputation, player.reputation),
        "discard": (sum(step.count for step in power.steps if step.kind == "discard"), held),
    }
    if code in shortfalls:
        return Refusal(code=code, card=card.kind.card, need=shortfalls[code][0], have=shortfalls[code][1])
    return Refusal(code=code, card=card.kind.card) if code else None


def forecast(state: State, option: Option) -> Forecast:
    """Fight the attack that `option` completes, in a copy of the game."""
    trial = state.clone()
    item = commit.declaration(trial, (*state.picks, option))
    combat.begin(trial, item)
    if trial.combat is not None:
        combat.fight(trial, trial.combat)
    return Forecast(
        attacker=_fate(state, trial, item.scope.source),
        defender=_fate(state, trial, item.scope.other) if item.scope.other else None,
        reputation=tuple([each.reputation - state.players[each.seat].reputation for each in trial.players]),
    )


def _fate(before: State, after: State, id: int) -> str:
    if id not in after.units:
        return "killed"
    return "wounded" if after.units[id].wounded and not before.units[id].wounded else "unharmed"


def tally(state: State, seat: int) -> Tally:
    player = state.players[seat]
    warriors: list[tuple[int, int, int, int, bool, str]] = []
    for unit in player.warriors:
        if not unit.follows():
            stats = layers.stats_of(state, unit)
            warriors.append((stats[0], stats[1], stats[2], stats[3], unit.wounded, codes.SPHERES[unit.sphere]))
    others = [
        unit.kind.card
        for unit in state.units.values()
        if unit.controller == seat and unit.kind.type != codes.WARRIOR and not unit.stowed
    ]
    return Tally(
        reputation=player.reputation,
        credits=player.credits,
        hand_size=len(player.hand),
        deck_size=len(player.deck),
        warriors=tuple(warriors),
        others=tuple(others),
    )
