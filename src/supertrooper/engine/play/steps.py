"""The later steps of a big choice. The steps so far are only a list of options, so going back just drops the last."""

from supertrooper.engine.board import names, targets
from supertrooper.engine.compiled import options
from supertrooper.engine.compiled.program import AbilityScope, CompiledAbility, Step
from supertrooper.engine.effects.offers import Picks, discard_options, naming_options
from supertrooper.engine.play import attacks, costs, opponents
from supertrooper.engine.state.state import State
from supertrooper.model import Option


def split(steps: tuple[Step, ...], picks: Picks) -> list[Picks]:
    """The picks of each finished step, without any "done", and then those of the unfinished one."""
    groups: list[Picks] = []
    start = 0
    for place, pick in enumerate(picks):
        if pick.kind == "done":
            groups.append(picks[start:place])
            start = place + 1
        elif pick.kind != "opponent" and place + 1 - start == steps[len(groups)].count:
            groups.append(picks[start : place + 1])
            start = place + 1
    groups.append(picks[start:])
    return groups


def subject_of(state: State, seat: int, first: Option) -> tuple[CompiledAbility, AbilityScope]:
    """The ability that a "play" or "activate" option begins, and the scope in which it is judged."""
    if (index := first.ability) is None:
        definition = state.setup.by_card[first.card or ""]
        return definition.play, definition.probes[seat]
    unit = state.units[first.target or 0]
    return unit.definition.abilities[index], AbilityScope(seat, unit.definition, unit.id)


def ask_to_name(
    state: State, scope: AbilityScope, ability: CompiledAbility, steps: tuple[Step, ...], picks: Picks
) -> None:
    """Ask for the next caster, host, target or payment, and at last for the opponent."""
    groups = split(steps, picks)
    if len(groups) > len(steps):
        opponents.ask(state, scope)
        return
    step, picked, is_last = steps[len(groups) - 1], groups[-1], len(groups) == len(steps)
    commits = is_last and len(picked) + 1 == step.count
    player = state.players[scope.seat]
    if step.discards:
        offered = discard_options(player, state.picks, commits)
    elif step.asks_amount:
        most = min(costs.MOST_PAID, costs.left_to_pay(player, ability, state.picks[0].credits))
        offered = [options.amount(ability.any_amount, amount) for amount in range(1, most + 1)]
    else:
        pieces = targets.candidates(state, scope, step)
        if step.pair and picked and (first := names.find(state, picked[0].target or 0)) is not None:
            pieces = [piece for piece in pieces if targets.are_pair(first, piece)]
        offered = naming_options(step.kind, pieces, picked, commits)
        if step is ability.priced_step and state.occasion != "trigger":  # a copy costs nothing
            offered = _affordable(state, scope, ability, offered, player.credits - state.picks[0].credits)
        if step.up_to:
            offered.append(options.DONE if is_last else options.DONE_WITH_STEP)
    if opponents.is_open(state, scope.seat, ability, scope.opponent, picks):
        offered = opponents.leave_open(offered, scope.seat)
    state.ask(scope.seat, step.kind, offered, scope.definition.card)


def _affordable(
    state: State, scope: AbilityScope, ability: CompiledAbility, offered: list[Option], most: int
) -> list[Option]:
    priced = [
        options.costing(each, costs.credits_for_naming(state, scope, ability, each.target or 0)) for each in offered
    ]
    return [option for option in priced if option.credits <= most]


def ask_next(state: State, seat: int) -> None:
    """Ask the next step of what the player began in the main phase or a window."""
    picks = state.picks
    first = picks[0]
    if first is options.RECYCLE:
        state.ask(seat, "discard", discard_options(state.players[seat], (), True))
    elif first.kind == "attack":
        attacks.ask_step(state, state.units[first.target or 0], picks)
    else:
        ability, scope = subject_of(state, seat, first)
        ask_to_name(state, scope, ability, ability.steps, picks[1:])
