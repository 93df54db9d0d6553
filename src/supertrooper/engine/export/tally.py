"""A quick summary of one side, so that a search can judge a position without a view or its own copy of the rules."""

from typing import cast

from supertrooper.engine.board import combat, layers, prey, stats
from supertrooper.engine.compiled import codes
from supertrooper.engine.compiled.values import make
from supertrooper.engine.play.attacks import ban
from supertrooper.engine.state.pieces import Unit
from supertrooper.engine.state.state import Player, State
from supertrooper.model import Tally

Attack = tuple[int, int, int, int]


def _fighters(state: State, seat: int) -> list[Unit]:
    return [unit for unit in state.players[seat].warriors if not unit.follows()]


def _attacks(state: State, own: list[Unit], numbers: list[list[int]], defending: Player) -> tuple[Attack, ...]:
    enemies = _fighters(state, defending.seat)
    enemy_stats = stats.of_each(state, enemies)
    attacks: list[Attack] = []
    for mine, attacker in enumerate(own):
        if attacker.keywords & codes.CANT_ATTACK:
            continue
        able = prey.defenders(state, attacker, defending)
        if prey.can_follow_up(attacker) or prey.is_open(state, attacker, defending, able):
            attacks.append((mine, -1, 0, 0))
        for defender in able:
            theirs, allowed = enemies.index(defender), prey.tactics(state, attacker, defender)
            for tactic in range(2):
                if allowed >> tactic & 1:
                    dealt, taken = combat.harms(attacker, numbers[mine], defender, enemy_stats[theirs], tactic)
                    attacks.append((mine, theirs, dealt, taken))
    return tuple(attacks)


def _attacks_left(state: State, own: list[Unit], seat: int) -> int:
    if seat != state.active or state.phase > codes.MAIN:
        return 0
    imposed = layers.imposed_on(state, seat)
    if ban(state, imposed):
        return 0
    if state.attacks and imposed & codes.MASS_ATTACK:
        return state.attacks * len(own)
    return state.attacks + len([unit for unit in own if unit.free_attacks])


def tally(state: State, seat: int) -> Tally:
    player, own = state.players[seat], _fighters(state, seat)
    numbers = stats.of_each(state, own)
    warriors: list[tuple[int, int, int, int, bool, str, str]] = []
    for place, unit in enumerate(own):
        now = numbers[place]
        warriors.append(
            (now[0], now[1], now[2], now[3], unit.wounded, codes.SPHERES[unit.sphere], unit.definition.card)
        )
    others = [
        unit.definition.card
        for unit in state.battle
        if unit.controller == seat and unit.definition.type != codes.WARRIOR and not unit.stowed
    ]
    attacks: tuple[Attack, ...] = ()
    attacks_on = [attacks] * len(state.players)
    for other in state.players:
        if own and other is not player and not other.left:
            attacks_on[other.seat] = _attacks(state, own, numbers, other)
            attacks += attacks_on[other.seat]
    fields = {
        "reputation": player.reputation,
        "credits": player.credits,
        "hand": tuple([piece.definition.card for piece in player.hand]),
        "deck_size": len(player.deck),
        "warriors": tuple(warriors),
        "others": tuple(others),
        "actions": state.actions + state.attacks if seat == state.active else 0,
        "attacks_left": _attacks_left(state, own, seat),
        "attacks": attacks,
        "attacks_on": tuple(attacks_on),
        "grave": tuple([piece.definition.card for piece in player.grave]),
        "active": seat == state.active,
    }
    return cast(Tally, make(Tally, fields))
