"""The state machine's transitions: what comes next, whom it asks, and where an answer goes.

This module knows the order of things, and nothing of how any of them is done.
"""

from typing import Any, Final

from supertrooper.engine.board import combat, gear, query, recent, targets
from supertrooper.engine.board.settle import settle
from supertrooper.engine.compiled import codes, options
from supertrooper.engine.compiled.values import blank
from supertrooper.engine.effects import interpreter
from supertrooper.engine.play import attacks, commit, leaving, legal, opponents, queue, steps, turn
from supertrooper.engine.state.log import note_intervention
from supertrooper.engine.state.pieces import Combat
from supertrooper.engine.state.state import State
from supertrooper.model import Decision, Option

_Decision: Final[Any] = Decision  # compiled code would look the class up at each use


class NotOffered(Exception):
    """An answer is not among the pending options."""


def advance(state: State) -> None:
    """Play on until somebody must be asked, or the game is over. At a pending question it just asks again."""
    while state.result is None:
        if state.frame is not None:
            state.occasion = "effect"
            asked = queue.continue_resolving(state, state.frame)
        elif state.regear:
            state.occasion = "gear"
            asked = gear.ask(state)
        elif state.waiting:
            state.occasion = "trigger"
            asked = _admit_trigger(state)
        elif state.queue:
            asked = _offer_priority(state)
            if not asked:
                queue.resolve_top(state)
        elif state.combat is not None:
            asked = _go_on_with_combat(state, state.combat)
        elif state.phase <= codes.MAIN:
            state.gone = ()
            asked = _go_on_with_turn(state)
        else:
            state.gone = ()
            asked = _end_turn(state)
        if asked:
            return


def _go_on_with_turn(state: State) -> bool:
    if state.recent:
        if recent.is_worth_a_window(state) and _offer_priority(state):
            return True
        state.passes = 0
        turn.forget_recent(state)
        settle(state)
        return False
    state.phase = codes.MAIN
    if state.ordered:
        state.occasion = "ordered"
        return attacks.ask_ordered(state)
    state.occasion = "main"
    if state.picks:
        steps.ask_next(state, state.active)
    else:
        state.ask(state.active, "main", legal.main_options(state, state.players[state.active]))
    return True


def _go_on_with_combat(state: State, fight: Combat) -> bool:
    if fight.step < combat.WINDOW_STEP:
        state.occasion = "zone"
        return combat.prepare(state, fight)
    if _offer_priority(state):
        return True
    turn.forget_recent(state)
    combat.fight(state, fight)
    settle(state)
    return False


def _end_turn(state: State) -> bool:
    if state.phase == codes.END_WINDOW:
        if _offer_priority(state):
            return True
        turn.close_window(state)
    if not state.waiting:
        turn.finish(state)
    return False


def _admit_trigger(state: State) -> bool:
    item = state.waiting[0]
    plan = item.ability.targets
    if item.what == codes.COPY and not query.holds(state, item.scope, item.ability.condition):
        state.waiting = state.waiting[1:]
    elif not plan and not opponents.is_open(state, item.owner, item.ability, item.scope.opponent, ()):
        commit.enter_trigger(state, ())
    elif all(targets.can_fill(state, item.scope, step) for step in plan):
        steps.ask_to_name(state, item.scope, item.ability, plan, state.picks)
        return True
    else:
        state.waiting = state.waiting[1:]
    return False


def first_with_priority(state: State) -> int:
    return state.queue[-1].owner + 1 if state.queue else state.active


def _offer_priority(state: State) -> bool:
    """Ask the next player who gets priority in this window. False once all have passed in a row."""
    state.occasion = "window"
    first, seats = first_with_priority(state), len(state.players)
    if state.picks:
        steps.ask_next(state, (first + state.passes) % seats)
        return True
    # Those who have left are counted as passing, so the passes so far stay valid when somebody leaves.
    while state.passes < seats:
        player = state.players[(first + state.passes) % seats]
        now = legal.circumstances(state, player)
        if not state.auto_pass or player.alert & now or state.features & codes.SURPRISE_ABILITY:
            offered = legal.window_options(state, player, now)
            # Whoever holds any card is asked: skipping them would tell the others that they hold no surprise.
            if len(offered) > 1 or (player.hand and not state.auto_pass):
                state.ask(player.seat, "priority", offered)
                return True
        state.passes += 1
    state.passes = 0
    return False


def index_of(state: State, option: object) -> int:
    """Where an option is among those on offer, or -1. Options are slow to compare, so identity is tried first."""
    index = 0
    for offered in state.options:
        if offered is option:
            return index
        index += 1  # noqa: SIM113 (enumerate is slower)
    return state.options.index(option) if option in state.options else -1


def choose(state: State, index: int) -> None:
    option = state.options[index]
    if option is options.PASS:
        state.choices.append(option)
        state.passes += 1
    elif option is options.END_TURN:
        state.choices.append(option)
        if due := attacks.due(state):
            state.ordered = ((due[0].id, 1),)
        else:
            state.phase = codes.END_WINDOW
    elif option.commits:
        picks = state.picks + (option,)  # noqa: RUF005 (unpacking is slower)
        for pick in picks:
            state.choices.append(pick)
        state.picks = state.path = ()
        _carry_out(state, picks)
    else:
        state.picks += (option,)
        state.path += (index,)
        if state.occasion == "main":
            steps.ask_next(state, state.active)
            return
    advance(state)


def _carry_out(state: State, picks: tuple[Option, ...]) -> None:
    if state.frame is not None:
        interpreter.answer(state, state.frame, picks)
    elif state.occasion == "gear":
        gear.choose(state, picks)
        settle(state)
    elif state.occasion == "trigger":
        commit.enter_trigger(state, picks)
    elif state.occasion == "ordered":
        commit.attack_as_ordered(state, picks)
    elif state.occasion == "zone" and state.combat is not None:
        combat.choose_zone(state, state.combat, picks[0])
    else:
        commit.start(state, state.players[state.asking], picks)


def concede(state: State, seat: int, reason: str) -> None:
    """Take a player out of the game. Another's unfinished choice is retraced for as long as its steps are on offer."""
    picks, asking, occasion = state.picks, state.asking, state.occasion
    note_intervention(state, "concede", seat, reason)
    state.picks = state.path = ()
    leaving.leave(state, state.players[seat], reason)
    advance(state)
    for pick in picks:
        if state.asking != asking or state.occasion != occasion or (index := index_of(state, pick)) < 0:
            return
        choose(state, index)


def back(state: State) -> None:
    state.picks, state.path = state.picks[:-1], state.path[:-1]
    advance(state)


def answer(state: State, option: object, asked: list[int]) -> Decision | None:
    """Take an option and pose the next question, in one call from `Game`. Raises NotOffered, having changed nothing."""
    index = index_of(state, option)
    if index < 0:
        raise NotOffered
    choose(state, index)
    return pose(state, asked)


def pose(state: State, asked: list[int]) -> Decision | None:
    """The pending question as a new decision, numbered from the seat's count in `asked`."""
    if state.result is not None:
        return None
    seat = state.asking
    number = asked[seat] = asked[seat] + 1
    decision: Decision = blank(_Decision)
    object.__setattr__(decision, "id", number)
    object.__setattr__(decision, "seat", seat)
    object.__setattr__(decision, "kind", state.question)
    object.__setattr__(decision, "options", state.options)
    if len(state.about) > 0:
        object.__setattr__(decision, "card", state.about)
    if len(state.picks) > 0:
        object.__setattr__(decision, "can_back", True)
    return decision
