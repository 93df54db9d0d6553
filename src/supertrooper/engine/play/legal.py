"""What a player may start: the options of the main phase and of a window.

This runs at most decisions, so the cheapest tests come first.
"""

from typing import Final

from supertrooper.engine.board import layers, plays
from supertrooper.engine.compiled import codes, options
from supertrooper.engine.compiled.codes import ACTION_ABILITY, PLAY_LAYER, RULE_LAYER, SURPRISE_ABILITY
from supertrooper.engine.compiled.program import AbilityScope, CompiledCard
from supertrooper.engine.effects.offers import transfer_options
from supertrooper.engine.play import attacks, costs, opponents
from supertrooper.engine.state.pieces import Lasting, Piece
from supertrooper.engine.state.state import Player, State
from supertrooper.model import Option

_NO_EFFECTS: Final[list[Lasting]] = []


def spare_actions(state: State, seat: int) -> int:
    """The actions that can buy something other than an attack."""
    if seat != state.active or state.attacked:
        return 0
    return state.actions + state.attacks - (1 if attacks.due(state) else 0)


def circumstances(state: State, player: Player) -> int:
    """What holds now for this player, of all that a card's `needs` can name."""
    found = player.warrior_presence if state.combat is None else player.warrior_presence | codes.IN_COMBAT
    for item in state.queue:
        found |= item.signal if item.owner == player.seat else item.signal << codes.THEIRS_SHIFT
    return found


def _add_plays(
    state: State, player: Player, cards: list[Piece], now: int, spare: int, window: bool, offered: list[Option]
) -> None:
    seat = player.seat
    on_player, banned = _NO_EFFECTS, 0
    if state.lasting or state.features & (PLAY_LAYER | RULE_LAYER):
        on_player = layers.on_player(state, seat, PLAY_LAYER)
        banned = codes.SURPRISE if layers.imposed_on(state, seat) & codes.NO_SURPRISES else 0
    seen: list[CompiledCard] = []
    for card in cards:
        definition = card.definition
        as_printed = definition.has_fixed_terms and not on_player
        if as_printed and (definition.actions > spare or definition.credits > player.credits):
            continue
        if not definition.needs & now or definition.type == banned or definition.is_among(seen):
            continue
        seen.append(definition)
        option, credits = definition.play_option, definition.credits
        out_of_time = window and definition.type != codes.SURPRISE
        if not as_printed:
            effects = plays.on_card(state, definition, seat, on_player)
            option = costs.play_option(state, definition, seat, effects)
            actions = definition.actions
            if option is not definition.play_option:
                actions, credits = option.actions, option.credits
            out_of_time = out_of_time and not plays.says(effects, "as_surprise")
            if actions > spare or credits > player.credits or plays.says(effects, "cant_play"):
                continue
        if out_of_time:
            continue
        if definition.plain or not costs.obstacle(state, player, definition.probes[seat], definition.play, credits):
            offered.append(opponents.first_step(state, seat, definition.play, option))


def _add_abilities(state: State, player: Player, timings: int, now: int, offered: list[Option]) -> None:
    seat = player.seat
    for unit in state.special:
        definition = unit.definition
        if not definition.features & timings or unit.controller != seat:
            continue
        if unit.stowed or unit.keywords & codes.CANT_ACTIVATE:
            continue
        for ability in definition.abilities:
            if not (ability.timing & timings and ability.needs & now) or unit.used >> ability.index & 1:
                continue
            if ability.actions and ability.actions > spare_actions(state, seat):
                continue
            scope = AbilityScope(seat, definition, unit.id)
            credits = costs.credits_for(state, scope, ability)
            if credits <= player.credits and not costs.obstacle(state, player, scope, ability, credits):
                commits = not ability.steps
                option = options.activate(
                    definition.card, unit.id, ability.index, ability.actions, credits, ability.reputation, commits
                )
                offered.append(opponents.first_step(state, seat, ability, option))


def window_options(state: State, player: Player, now: int) -> list[Option]:
    offered = [options.PASS]
    if player.alert & now:
        player.alert = 0
        candidates: list[Piece] = []
        for card in player.hand:
            player.alert |= card.definition.needs_in_window
            if card.definition.needs_in_window & now:
                candidates.append(card)
        if candidates:
            _add_plays(state, player, candidates, now, spare_actions(state, player.seat), True, offered)
    if state.features & SURPRISE_ABILITY:
        _add_abilities(state, player, SURPRISE_ABILITY, now, offered)
    return offered


def main_options(state: State, player: Player) -> list[Option]:
    imposed, spare = layers.imposed_on(state, player.seat), spare_actions(state, player.seat)
    now = player.warrior_presence  # there is no Queue or combat to add circumstances
    offered = [options.END_TURN]
    if spare and not imposed & codes.NO_MINING:
        offered.append(options.MINE)
    _add_plays(state, player, player.hand, now, spare, False, offered)
    if state.features & (ACTION_ABILITY | SURPRISE_ABILITY):
        _add_abilities(state, player, ACTION_ABILITY | SURPRISE_ABILITY, now, offered)
    may_attack, kept_for = not attacks.ban(state, imposed), attacks.due(state)
    for warrior in player.warriors:
        if warrior.follows():
            continue
        if spare and warrior.keywords & codes.MOBILE:
            for option in transfer_options(warrior):
                offered.append(option)
        if may_attack:
            attacks.add_options(state, warrior, kept_for, offered)
    if player.hand and not state.recycled:
        offered.append(options.RECYCLE)
    return offered
