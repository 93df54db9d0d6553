"""What a player may start: the options of the main phase and of a window, and why something isn't among them.

This runs at most decisions, so the cheapest tests come first.
"""

from typing import Final

from supertrooper.engine.board import combat, layers, query, targets
from supertrooper.engine.compiled import codes, options
from supertrooper.engine.compiled.codes import ACTION_ABILITY, PRICE_LAYER, RULE_LAYER, SURPRISE_ABILITY
from supertrooper.engine.compiled.instructions import Price
from supertrooper.engine.compiled.program import AbilityScope, CompiledAbility, CompiledCard
from supertrooper.engine.compiled.terms import compare
from supertrooper.engine.play import opponents
from supertrooper.engine.state.pieces import Lasting, Piece, Unit
from supertrooper.engine.state.state import Player, State
from supertrooper.model import Option

_NO_EFFECTS: Final[list[Lasting]] = []


def spare_actions(state: State, seat: int) -> int:
    """The actions that can buy something other than an attack."""
    return state.actions + state.attacks if seat == state.active and not state.attacked else 0


def circumstances(state: State, player: Player) -> int:
    """What holds now for this player, of all that a card's `needs` can name."""
    found = player.warrior_presence if state.combat is None else player.warrior_presence | codes.IN_COMBAT
    for item in state.queue:
        found |= item.signal if item.owner == player.seat else item.signal << codes.THEIRS_SHIFT
    return found


def credits_for(state: State, scope: AbilityScope, ability: CompiledAbility) -> int:
    computed = ability.computed_credits
    return ability.credits if computed is None else ability.credits + max(0, query.value(state, scope, computed))


def _is_priced(state: State, effect: Lasting, price: Price, card: Piece) -> bool:
    for place, test in enumerate(price.tests):
        if not compare(card.definition.stats[test.stat], test.comparison, effect.numbers[place + 1]):
            return False
    return query.matches(state, effect.definition.probes[effect.seat], price.cards, card)


def play_option(state: State, card: Piece, prices: list[Lasting]) -> Option:
    """The option that would play a card, at what it costs now."""
    definition = card.definition
    ability = definition.play
    actions, credits = ability.actions, credits_for(state, definition.probes[card.owner], ability)
    for effect in prices:
        price = effect.instruction
        if isinstance(price, Price) and _is_priced(state, effect, price, card):
            actions += price.actions
            credits += effect.numbers[0]
    if actions == ability.actions and credits == ability.credits:
        return definition.play_option
    return options.play(definition.card, max(0, actions), max(0, credits), ability.reputation, not ability.steps)


def obstacle(state: State, player: Player, scope: AbilityScope, ability: CompiledAbility) -> str:
    """What, besides actions and credits, stands in the way of an ability or a play: a Refusal's code, or nothing."""
    if ability.reputation > player.reputation:
        return "reputation"
    if ability.condition is not None and not query.value(state, scope, ability.condition):
        return "condition"
    for step in ability.steps:
        if step.kind == "discard":
            if step.count > len(player.hand) - (scope.source == 0):  # a card can't pay for itself
                return "discard"
        elif not targets.can_fill(state, scope, step):
            return step.lack
    if scope.definition.keywords & codes.UNIQUE and not scope.source and _is_in_battle(state, scope.definition):
        return "unique"
    return ""


def _is_in_battle(state: State, definition: CompiledCard) -> bool:
    return any(unit.definition is definition for unit in state.units.values())


def _add_plays(state: State, player: Player, cards: list[Piece], now: int, spare: int, offered: list[Option]) -> None:
    seat, most_actions, most_credits = player.seat, spare, player.credits
    prices, banned = _NO_EFFECTS, 0
    if state.lasting or state.features & (PRICE_LAYER | RULE_LAYER):
        if prices := layers.on_player(state, seat, PRICE_LAYER):
            most_actions = most_credits = codes.LIMIT  # a discount may make any card affordable
        if layers.imposed_on(state, seat) & codes.NO_SURPRISES:
            banned = codes.SURPRISE
    seen: list[CompiledCard] = []
    for card in cards:
        definition = card.definition
        if (
            definition.actions > most_actions
            or definition.credits > most_credits
            or not definition.needs & now
            or definition in seen
        ):
            continue
        seen.append(definition)
        option = definition.play_option
        if prices or definition.has_computed_cost:
            option = play_option(state, card, prices)
            if option.actions > spare or option.credits > player.credits:
                continue
        if definition.type != banned and (
            definition.plain or not obstacle(state, player, definition.probes[seat], definition.play)
        ):
            offered.append(opponents.first_step(state, seat, definition.play, option))


def _add_abilities(state: State, player: Player, timings: int, now: int, offered: list[Option]) -> None:
    seat = player.seat
    for unit in state.special:
        definition = unit.definition
        if not definition.features & timings or unit.controller != seat or unit.stowed:
            continue
        for ability in definition.abilities:
            if not (ability.timing & timings and ability.needs & now) or unit.used >> ability.index & 1:
                continue
            if ability.actions and ability.actions > spare_actions(state, seat):
                continue
            scope = AbilityScope(seat, definition, unit.id)
            credits = credits_for(state, scope, ability)
            if credits <= player.credits and not obstacle(state, player, scope, ability):
                commits = not ability.steps
                option = options.activate(
                    definition.card, unit.id, ability.index, ability.actions, credits, ability.reputation, commits
                )
                offered.append(opponents.first_step(state, seat, ability, option))


def window_options(state: State, player: Player, now: int) -> list[Option]:
    seat, offered = player.seat, [options.PASS]
    surprises: list[Piece] = []
    if player.alert & now:
        player.alert = 0
        for card in player.hand:
            if card.definition.type == codes.SURPRISE:
                needs = card.definition.needs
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
    now = player.warrior_presence  # there is no Queue or combat to add circumstances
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
            offered += options.transfers(
                warrior.definition.card, warrior.id, warrior.sphere, warrior.keywords & codes.MOBILE
            )
        if may_attack and not warrior.keywords & codes.CANT_ATTACK:
            if warrior.free_attacks or state.setup.kin_covers:
                _add_unusual_attacks(state, warrior, offered)
            elif state.attacks:
                if warrior.attack_option is None:
                    warrior.attack_option = options.attack(warrior.definition.card, warrior.id, 1, None)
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
        offered.append(options.attack(warrior.definition.card, warrior.id, 0 if free else 1, None))
    if warrior.free_attacks & codes.FOLLOW_UP:
        for player in state.opponents(warrior.controller):
            offered.append(options.attack(warrior.definition.card, warrior.id, 0, player.seat))
