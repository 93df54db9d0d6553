"""What a player may start: the options of the main phase and of a window, and why something isn't among them.

This runs at most decisions, so the cheapest tests come first.
"""

from typing import Final

from supertrooper.engine.board import combat, layers, query, targets
from supertrooper.engine.compiled import codes, options
from supertrooper.engine.compiled.codes import ACTION_ABILITY, PRICE_LAYER, RULE_LAYER, SURPRISE_ABILITY
from supertrooper.engine.compiled.program import Kind, Power, Scope
from supertrooper.engine.state.pieces import Lasting, Piece, Unit
from supertrooper.engine.state.state import Player, State, opponent
from supertrooper.model import Option

_NO_EFFECTS: Final[list[Lasting]] = []


def spare_actions(state: State, seat: int) -> int:
    """The actions that can buy something other than an attack."""
    return state.actions + state.attacks if seat == state.active and not state.attacked else 0


def circumstances(state: State) -> int:
    """What holds now, of all that a card's `needs` can name."""
    found = state.manned if state.combat is None else state.manned | codes.IN_COMBAT
    for item in state.queue:
        found |= item.signal
    return found


def credits_for(state: State, scope: Scope, power: Power) -> int:
    computed = power.computed_credits
    return power.credits if computed is None else power.credits + max(0, query.value(state, scope, computed))


def play_option(state: State, card: Piece, prices: list[Lasting]) -> Option:
    """The option that would play a card, at what it costs now."""
    kind = card.kind
    power = kind.play
    actions, credits = power.actions, credits_for(state, kind.probes[card.owner], power)
    for effect in prices:
        if query.matches(state, effect.kind.probes[effect.seat], effect.op.cards, card):
            actions += effect.op.count
            credits += effect.numbers[0]
    if actions == power.actions and credits == power.credits:
        return kind.play_option
    return options.play(kind.card, max(0, actions), max(0, credits), power.reputation, not power.steps)


def obstacle(state: State, player: Player, scope: Scope, power: Power) -> str:
    """What, besides actions and credits, stands in the way of an ability or a play: a Refusal's code, or nothing."""
    if power.reputation > player.reputation:
        return "reputation"
    if power.condition is not None and not query.value(state, scope, power.condition):
        return "condition"
    for step in power.steps:
        if step.kind == "discard":
            if step.count > len(player.hand) - (scope.source == 0):  # a card can't pay for itself
                return "discard"
        elif not targets.can_fill(state, scope, step):
            return step.lack
    if scope.kind.keywords & codes.UNIQUE and not scope.source and _is_in_battle(state, scope.kind):
        return "unique"
    return ""


def _is_in_battle(state: State, kind: Kind) -> bool:
    return any(unit.kind is kind for unit in state.units.values())


def _add_plays(state: State, player: Player, cards: list[Piece], now: int, spare: int, offered: list[Option]) -> None:
    seat, most_actions, most_credits = player.seat, spare, player.credits
    prices, banned = _NO_EFFECTS, 0
    if state.lasting or state.features & (PRICE_LAYER | RULE_LAYER):
        if prices := layers.effects_on_player(state, seat, PRICE_LAYER):
            most_actions = most_credits = codes.LIMIT  # only these can bring a cost below the printed one
        if layers.imposed_on(state, seat) & codes.NO_SURPRISES:
            banned = codes.SURPRISE
    seen: list[Kind] = []
    for card in cards:
        kind = card.kind
        if kind.actions > most_actions or kind.credits > most_credits or not kind.needs[seat] & now or kind in seen:
            continue
        seen.append(kind)
        option = kind.play_option
        if prices or kind.has_computed_cost:
            option = play_option(state, card, prices)
            if option.actions > spare or option.credits > player.credits:
                continue
        if kind.type != banned and (kind.plain or not obstacle(state, player, kind.probes[seat], kind.play)):
            offered.append(option)


def _add_abilities(state: State, player: Player, timings: int, now: int, offered: list[Option]) -> None:
    seat = player.seat
    for unit in state.special:
        kind = unit.kind
        if not kind.features & timings or unit.controller != seat or unit.stowed:
            continue
        for power in kind.powers:
            if not (power.timing & timings and power.needs[seat] & now) or unit.used >> power.index & 1:
                continue
            if power.actions and power.actions > spare_actions(state, seat):
                continue
            scope = Scope(seat, kind, unit.id)
            credits = credits_for(state, scope, power)
            if credits <= player.credits and not obstacle(state, player, scope, power):
                commits = not power.steps
                offered.append(
                    options.activate(kind.card, unit.id, power.index, power.actions, credits, power.reputation, commits)
                )


def window_options(state: State, player: Player, now: int) -> list[Option]:
    seat, offered = player.seat, [options.PASS]
    surprises: list[Piece] = []
    if player.alert & now:
        player.alert = 0
        for card in player.hand:
            if card.kind.type == codes.SURPRISE:
                needs = card.kind.needs[seat]
                player.alert |= needs
                if needs & now:
                    surprises.append(card)
    if surprises:
        _add_plays(state, player, surprises, now, spare_actions(state, seat), offered)
    if state.features & SURPRISE_ABILITY:
        _add_abilities(state, player, SURPRISE_ABILITY, now, offered)
    return offered


def main_options(state: State, player: Player) -> list[Option]:
    seat = player.seat
    imposed = layers.imposed_on(state, seat) if state.lasting or state.features & RULE_LAYER else 0
    spare = spare_actions(state, seat)
    now = state.manned  # with no Queue and no combat, those are all the circumstances
    offered = [options.END_TURN]
    if spare and not imposed & codes.NO_MINING:
        offered.append(options.MINE)
    _add_plays(state, player, player.hand, now, spare, offered)
    if state.features & (ACTION_ABILITY | SURPRISE_ABILITY):
        _add_abilities(state, player, ACTION_ABILITY | SURPRISE_ABILITY, now, offered)
    may_attack = not attack_ban(state, imposed)
    for warrior in player.warriors:
        if warrior.partner and warrior.follows():
            continue
        if spare and warrior.keywords & codes.MOBILE:
            offered += options.transfers(warrior.kind.card, warrior.id, warrior.sphere, warrior.keywords & codes.MOBILE)
        if may_attack and not warrior.keywords & codes.CANT_ATTACK:
            if warrior.free_attacks or state.setup.kin_covers:
                _add_unusual_attacks(state, warrior, offered)
            elif state.attacks:
                if warrior.attack_option is None:
                    warrior.attack_option = options.attack(warrior.kind.card, warrior.id, 1, None)
                offered.append(warrior.attack_option)
    if player.hand and not state.recycled:
        offered.append(options.RECYCLE)
    return offered


def attack_ban(state: State, imposed: int) -> str:
    """What forbids a player's attacks altogether: a Refusal's code, or nothing."""
    if state.turn < state.setup.first_attack_turn:
        return "too_early"
    return "no_attacks" if imposed & codes.NO_ATTACKS else ""


def _add_unusual_attacks(state: State, warrior: Unit, offered: list[Option]) -> None:
    free = warrior.free_attacks & codes.FREE_ATTACK
    # Only kin can protect a player without being open to attack themselves.
    if (free or state.attacks) and (not state.setup.kin_covers or combat.has_prey(state, warrior)):
        offered.append(options.attack(warrior.kind.card, warrior.id, 0 if free else 1, None))
    if warrior.free_attacks & codes.FOLLOW_UP:
        offered.append(options.attack(warrior.kind.card, warrior.id, 0, opponent(warrior.controller)))
