"""Declaring attacks: which are offered, which are compulsory, their steps, and the declaration itself."""

from typing import Final

from supertrooper.engine.board import layers, names, prey
from supertrooper.engine.compiled import codes, options
from supertrooper.engine.compiled.program import NO_ABILITY, AbilityScope
from supertrooper.engine.effects.offers import Picks, defender_option
from supertrooper.engine.play import queue
from supertrooper.engine.state.pieces import Item, Unit
from supertrooper.engine.state.state import Player, State
from supertrooper.model import Option

_NOBODY_IS_DUE: Final[list[Unit]] = []


def ban(state: State, imposed: int) -> str:
    """What forbids a player's attacks altogether: a Refusal's code, or nothing."""
    if state.turn < state.setup.first_attack_turn:
        return "too_early"
    return "no_attacks" if imposed & codes.NO_ATTACKS else ""


def _is_able(state: State, warrior: Unit) -> bool:
    """Whether it is the active player's, and has a legal attack."""
    if warrior.controller != state.active or warrior.keywords & codes.CANT_ATTACK:
        return False
    return not ban(state, layers.imposed_on(state, state.active)) and prey.has_any(state, warrior)


def due(state: State) -> list[Unit]:
    """The warriors that must still attack in this turn, and can. The last attack action is kept for them."""
    if not (state.attacks and state.setup.keywords & codes.MUST_ATTACK):
        return _NOBODY_IS_DUE
    return [
        warrior
        for warrior in state.players[state.active].warriors
        if warrior.keywords & codes.MUST_ATTACK
        and not warrior.follows()
        and not any(member.marks & codes.HAS_ATTACKED for member in names.members(state, warrior))
        and _is_able(state, warrior)
    ]


def may_spend_action(state: State, warrior: Unit, kept_for: list[Unit]) -> bool:
    """Whether an attack action is left for this warrior. `kept_for` is what `due` gives."""
    if state.attacks != 1:
        return state.attacks > 0
    return not kept_for or warrior in kept_for


def add_options(state: State, warrior: Unit, kept_for: list[Unit], offered: list[Option]) -> None:
    """The first steps of this warrior's attacks, where its player is under no ban."""
    if warrior.keywords & codes.CANT_ATTACK:
        return
    card = warrior.definition.card
    if warrior.free_attacks & codes.FREE_ATTACK:
        if prey.has_any(state, warrior):
            offered.append(options.attack(card, warrior.id, 0, None))
    elif may_spend_action(state, warrior, kept_for) and prey.has_any(state, warrior):
        if warrior.attack_option is None:
            warrior.attack_option = options.attack(card, warrior.id, 1, None)
        offered.append(warrior.attack_option)
    if prey.can_follow_up(warrior):
        for player in state.opponents(warrior.controller):
            offered.append(options.attack(card, warrior.id, 0, player.seat))


def ask_step(state: State, attacker: Unit, picks: Picks) -> None:
    """Ask for the war zone, the defender or the tactic."""
    seat, card = attacker.controller, attacker.definition.card
    last = picks[-1].kind if picks else "attack"
    if last == "defender":
        allowed = prey.tactics(state, attacker, state.units[picks[-1].target or 0])
        state.ask(seat, "tactic", options.TACTICS[allowed], card)
    elif (
        last == "attack" and attacker.keywords & codes.ATTACKS_FROM_ZONE and (zones := prey.zones_for(state, attacker))
    ):
        offered = [options.naming("zone", zone.definition.card, zone.id, seat, "battle", False) for zone in zones]
        state.ask(seat, "zone", [*offered, options.DONE_WITH_STEP], card)
    elif _is_follow_up(picks):
        state.ask(seat, "defender", [options.DIRECT[picks[0].seat or 0]], card)
    else:
        offered = []
        for player in state.opponents(seat):
            able = prey.defenders(state, attacker, player)
            for each in able:
                offered.append(defender_option(each))
            if prey.is_open(state, attacker, player, able):
                offered.append(options.DIRECT[player.seat])
        state.ask(seat, "defender", offered, card)


def _is_follow_up(picks: Picks) -> bool:
    return len(picks) > 0 and picks[0].seat is not None and picks[0].kind == "attack"


def ask_ordered(state: State) -> bool:
    """Ask the next step of the first attack that a card has ordered. False if it has been dropped instead."""
    warrior = state.units.get(state.ordered[0][0])
    if warrior is None or not _is_able(state, warrior):
        state.ordered = state.ordered[1:]
        return False
    ask_step(state, names.elder(state, warrior), state.picks)
    return True


def declare_ordered(state: State, picks: Picks) -> None:
    (id, actions), state.ordered = state.ordered[0], state.ordered[1:]
    state.attacks -= actions
    _declare(state, names.elder(state, state.units[id]), picks)


def declare_chosen(state: State, player: Player, picks: Picks) -> None:
    attacker = state.units[picks[0].target or 0]
    if picks[0].actions:
        state.attacks -= 1
        if layers.imposed_on(state, player.seat) & codes.MASS_ATTACK:
            for warrior in player.warriors:
                warrior.free_attacks |= codes.FREE_ATTACK
    if attacker.free_attacks:
        for member in names.members(state, attacker):
            member.free_attacks &= ~(codes.FOLLOW_UP if _is_follow_up(picks) else codes.FREE_ATTACK)
    _declare(state, attacker, picks)


def _declare(state: State, attacker: Unit, picks: Picks) -> None:
    scope = AbilityScope(attacker.controller, attacker.definition, attacker.id)
    item = Item(state.new_id(), codes.ATTACK, NO_ABILITY, scope)
    item.follow_up = _is_follow_up(picks)
    for pick in picks:
        if pick is options.FIGHT or pick is options.SHOOT:
            item.tactic = codes.FIGHT if pick is options.FIGHT else codes.SHOOT
        elif (kind := pick.kind) == "zone":
            item.zone = pick.target or 0
        elif kind == "defender" or kind == "direct":
            scope.other, scope.opponent = pick.target or 0, pick.seat or 0
    state.attacked = True
    if state.setup.keywords & codes.MUST_ATTACK:
        for member in names.members(state, attacker):
            member.marks |= codes.HAS_ATTACKED
    queue.enter(state, item)
