"""What a player may start: the options of the main phase and of a window, and why something isn't among them."""

from supertrooper.engine import codes, combat, layers, options, query, targets
from supertrooper.engine.pieces import Piece, Unit
from supertrooper.engine.program import Power, Scope
from supertrooper.engine.state import Player, State, opponent
from supertrooper.model import Option


def spare_actions(state: State, seat: int) -> int:
    """The actions that can buy something other than an attack."""
    return state.actions + state.attacks if seat == state.active and not state.attacked else 0


def cost_of(state: State, scope: Scope, power: Power, card: Piece | None) -> tuple[int, int]:
    """The actions and credits for playing `card`, or for activating an ability."""
    actions, credits = power.actions, power.credits
    if power.computed_credits is not None:
        credits += max(0, query.value(state, scope, power.computed_credits))
    if card is not None and (state.lasting or state.features & codes.PRICE_LAYER):
        more_actions, more_credits = layers.surcharge(state, card)
        return max(0, actions + more_actions), max(0, credits + more_credits)
    return actions, credits


def obstacle(state: State, player: Player, scope: Scope, power: Power, actions: int, credits: int, held: int) -> str:
    """What stands in the way of a play or an activation, as a Refusal's code; empty if nothing does.

    `held` is how many cards of the hand could be discarded for it.
    """
    if actions and actions > spare_actions(state, player.seat):
        return "after_attack" if state.attacked and player.seat == state.active else "actions"
    if credits > player.credits:
        return "credits"
    if power.reputation > player.reputation:
        return "reputation"
    if power.condition is not None and not query.holds(state, scope, power.condition):
        return "condition"
    for step in power.steps:
        if step.kind == "discard":
            if step.count > held:
                return "discard"
        elif not targets.can_fill(state, scope, step):
            return "recover" if step.kind == "recover" else "no_" + step.kind
    return ""


def ban(state: State, card: Piece, imposed: int) -> str:
    """What forbids a card outright, as a Refusal's code; empty if nothing does."""
    kind = card.kind
    if imposed & codes.NO_SURPRISES and kind.type == codes.SURPRISE:
        return "no_surprises"
    if kind.keywords & codes.UNIQUE and any(unit.kind is kind for unit in state.units.values()):
        return "unique"
    return ""


def _add_play(state: State, player: Player, card: Piece, imposed: int, offered: list[Option]) -> None:
    kind = card.kind
    power, scope = kind.play, kind.probes[player.seat]
    actions, credits = cost_of(state, scope, power, card)
    if obstacle(state, player, scope, power, actions, credits, len(player.hand) - 1) or ban(state, card, imposed):
        return
    if actions == power.actions and credits == power.credits:
        offered.append(kind.play_option)
    else:
        offered.append(options.play(kind.card, actions, credits, power.reputation, not power.steps))


def _is_first_copy(hand: list[Piece], card: Piece) -> bool:
    for other in hand:
        if other.kind is card.kind:
            return other is card
    return True


def _add_abilities(state: State, player: Player, timings: int, offered: list[Option]) -> None:
    for unit in state.special:
        kind = unit.kind
        if kind.features & timings and unit.controller == player.seat and not unit.stowed:
            for power in kind.powers:
                if power.timing & timings and not unit.used >> power.index & 1:
                    scope = Scope(player.seat, kind, unit.id)
                    actions, credits = cost_of(state, scope, power, None)
                    if not obstacle(state, player, scope, power, actions, credits, len(player.hand)):
                        offered.append(
                            options.activate(
                                kind.card, unit.id, power.index, actions, credits, power.reputation, not power.steps
                            )
                        )


def window_options(state: State, player: Player) -> list[Option]:
    offered = [options.PASS]
    for card in player.hand:
        if card.kind.type == codes.SURPRISE and _is_first_copy(player.hand, card):
            _add_play(state, player, card, layers.imposed_on(state, player.seat), offered)
    if state.features & codes.SURPRISE_ABILITY:
        _add_abilities(state, player, codes.SURPRISE_ABILITY, offered)
    return offered


def attack_obstacle(state: State, warrior: Unit, imposed: int) -> str:
    """Why a warrior can't make an ordinary attack, as a Refusal's code; empty if it can."""
    if state.turn < state.setup.first_attack_turn:
        return "too_early"
    if imposed & codes.NO_ATTACKS:
        return "no_attacks"
    if warrior.keywords & codes.CANT_ATTACK:
        return "cant_attack"
    if not state.attacks and not warrior.free_attacks & codes.FREE_ATTACK:
        return "no_attack_action"
    return "" if combat.has_prey(state, warrior) else "no_defender"


def _add_attacks(state: State, warrior: Unit, imposed: int, offered: list[Option]) -> None:
    card, problem = warrior.kind.card, attack_obstacle(state, warrior, imposed)
    if not problem:
        offered.append(options.attack(card, warrior.id, 0 if warrior.free_attacks & codes.FREE_ATTACK else 1, None))
    if warrior.free_attacks & codes.FOLLOW_UP and problem in ("", "no_attack_action", "no_defender"):
        offered.append(options.attack(card, warrior.id, 0, opponent(warrior.controller)))


def _add_transfers(warrior: Unit, offered: list[Option]) -> None:
    for sphere in range(len(codes.SPHERES)):
        if sphere != warrior.sphere and (sphere == codes.GROUND or warrior.keywords & codes.SPHERE_NEEDS[sphere]):
            offered.append(options.transfer(warrior.kind.card, warrior.id, codes.SPHERES[sphere]))


def main_options(state: State, player: Player) -> list[Option]:
    imposed, spare = layers.imposed_on(state, player.seat), spare_actions(state, player.seat)
    offered = [options.END_TURN]
    if spare and not imposed & codes.NO_MINING:
        offered.append(options.MINE)
    for card in player.hand:
        if _is_first_copy(player.hand, card):
            _add_play(state, player, card, imposed, offered)
    if state.features & (codes.ACTION_ABILITY | codes.SURPRISE_ABILITY):
        _add_abilities(state, player, codes.ACTION_ABILITY | codes.SURPRISE_ABILITY, offered)
    for warrior in player.warriors:
        if not warrior.follows():
            if spare and warrior.keywords & codes.MOBILE:
                _add_transfers(warrior, offered)
            if state.attacks or warrior.free_attacks:
                _add_attacks(state, warrior, imposed, offered)
    if player.hand and not state.recycled:
        offered.append(options.RECYCLE)
    return offered
