"""Whether an ability's timing, trigger, cost and targets suit each other and its card."""

from typing import Final

from supertrooper.cards.card import Ability, Card, Cost, Trigger, is_about_playing, priced_by
from supertrooper.cards.check.checker import (
    ANYTHING,
    GONE,
    PUBLIC,
    STAYING,
    TYPES,
    WARRIOR,
    Checker,
    Reach,
    in_battle,
)
from supertrooper.cards.check.effects import check_effects
from supertrooper.cards.check.idle import check_occasion
from supertrooper.cards.effects import PlayRule, Price
from supertrooper.cards.format.reading import Reading
from supertrooper.cards.selectors import Select
from supertrooper.cards.words import OF_PLAYERS, ONE_OFF, TARGETS

_OWN: Final = ("self", "host", "caster", "enemy")
_BETWEEN_TWO: Final = ("attacks", "attacked", "wounds", "wounded", "kills", "killed")
_OF_ANY_CARD: Final = ("arrives", "leaves")
_APART: Final = "Give it an ability of its own."
_NOT_IN_PLAY: Final = 'This is settled before the card is in play. Use it in "do", or under when = "arrives".'


def before_play(reading: Reading, used: set[str]) -> Checker:
    """The checker for what is settled while a card is still in the hand."""
    names = dict.fromkeys(("attacker", "defender"), in_battle(WARRIOR))
    return Checker(reading, names, used, dict.fromkeys(_OWN, _NOT_IN_PLAY))


def check_ability(ability: Ability, card: Card, host: Reach | None, reading: Reading) -> None:
    """Check one ability of `card`, which is attached to `host`."""
    _timing(ability, card, reading)
    if reading.strict:
        check_occasion(ability, card, reading)
    if is_about_playing(ability):
        _about_playing(ability, before_play(reading, set()))
        return
    check = _in_play(card, host, reading)
    if ability.trigger is not None:
        _trigger(ability, ability.trigger, check)

    entering = before_play(reading, check.used) if ability.timing == "play" else check.branch()
    entering.early = entering.early | dict.fromkeys(TARGETS, 'Only "do" and a cost in credits can use a target.')
    entering.condition(ability.condition)
    for name, target in zip(TARGETS, ability.targets, strict=False):
        places, types = (["battle"], WARRIOR) if target.pair else (PUBLIC, None)
        check.names[name] = entering.cards(target.cards, "a pair" if target.pair else "a target", places, types)
        if target.pair and (target.count != 2 or target.up_to):
            reading.fault(target, "a pair is exactly two warriors", 'Write count = 2, with no "up_to".', "pair")
    _credits(ability, entering.branch(), check)
    _cost(ability, entering, check)

    check.used.clear()
    if reading.strict:
        check.names |= {gone: Reach(GONE, check.names[gone].types) for gone in _gone(ability, check)}
    check_effects(ability.effects, check, static=ability.timing == "static")
    for name, target in zip(TARGETS, ability.targets, strict=False):
        if name not in check.used and ability.timing != "static":
            reading.fault(target, f'no effect uses "{name}"', f'Use it, as in {{ wound = "{name}" }}, or take it out.')
    if ability.cost.any_amount and "paid" not in check.used:
        reading.fault(ability.cost, 'no effect uses "paid"', 'Use it, as in { draw = "paid" }, or name a price.', "any")


def _about_playing(ability: Ability, check: Checker) -> None:
    check.reading.newer()
    check.condition(ability.condition)
    for effect in ability.effects:
        if not (isinstance(effect, Price | PlayRule) and effect.cards.which == "self"):
            check.fault(effect, "this ability holds in the hand, where only rules about playing this card do", _APART)
            return
    check_effects(ability.effects, check, static=True)


def _gone(ability: Ability, check: Checker) -> list[str]:
    """The named cards that have surely left the battle when the effects begin."""
    trigger = ability.trigger
    gone = ["self"] * (ability.cost.destroy_self or ability.cost.give_up == Select(which="self"))
    if trigger is not None and {*trigger.happenings} <= {"killed", "leaves"}:
        own = "host" if "host" in check.names and trigger.when == "killed" else "self"
        gone += ["subject", own if trigger.subject is None else trigger.subject.which]
    if trigger is not None and trigger.happenings == ("kills",):
        gone.append("enemy")
    return [name for name in gone if name in check.names]


def _in_play(card: Card, host: Reach | None, reading: Reading) -> Checker:
    names = dict.fromkeys(("attacker", "defender"), in_battle(WARRIOR))
    if card.type in STAYING:
        names["self"] = in_battle([card.type])
    if host is not None:
        names["host"] = host
    if card.type in ("incantation", "enchantment"):
        names["caster"] = in_battle(WARRIOR)
    if card.type == "warrior" or (host is not None and "warrior" in host.types):
        names["enemy"] = in_battle(WARRIOR)
    return Checker(reading, names, set(), {})


def _timing(ability: Ability, card: Card, reading: Reading) -> None:
    def refuse(key: str, cause: str, suggestion: str = "Leave it out.") -> None:
        reading.fault(ability, cause, suggestion, key)

    timing, costs = ability.timing, ability.cost != Cost()
    if card.type in ONE_OFF and timing != "play" and not is_about_playing(ability):
        refuse("when", f"this {card.type} acts once, and doesn't stay in the battle", 'Write when = "played".')
    if costs and timing == "trigger":
        refuse("cost", "a trigger has no cost", "To ask for credits, use { may = ..., pay = 2 }.")
    if costs and timing == "static":
        refuse("cost", 'an ability that holds "always" has no cost', 'Leave it out, or write when = "action".')
    if ability.targets and timing == "static":
        refuse("target", 'an ability that holds "always" has no target', "Select the cards in the effect itself.")
    if ability.once_per_turn and timing in ("static", "play"):
        refuse("once_per_turn", '"once_per_turn" is only for triggers, actions and surprises')
    if not ability.effects and not (timing == "play" and card.type in STAYING and (costs or ability.condition)):
        refuse("do", "the ability does nothing", "Add its effects: do = { draw = 1 }.")


def _trigger(ability: Ability, trigger: Trigger, check: Checker) -> None:
    """Bind the names that every one of its happenings gives."""
    if trigger.when == "becomes_true" and ability.condition is None:
        check.fault(ability, '"becomes_true" doesn\'t say what', 'Add the condition as "if".', "when")
    of_cards = [when for when in trigger.happenings if when not in (*OF_PLAYERS, "becomes_true")]
    if trigger.subject is None and "host" in check.names and len({when in _OF_ANY_CARD for when in of_cards}) > 1:
        cause = "some of these happen to this card, and some to its host"
        check.fault(ability, cause, 'Say which with "subject", or make two abilities.', "when")
    branches = [check.branch() for _ in trigger.happenings]
    for when, branch in zip(trigger.happenings, branches, strict=True):
        if when in of_cards:
            _happening(ability, when, trigger.subject, branch)
    for name in set.intersection(*(set(branch.names) for branch in branches)):
        reaches = [branch.names[name] for branch in branches]
        check.names[name] = Reach(reaches[0].places, frozenset().union(*(reach.types for reach in reaches)))


def _happening(ability: Ability, when: str, watched: Select | None, check: Checker) -> None:
    of_any_card = when in _OF_ANY_CARD
    # Only warriors deal wounds, but format 1 lets any card wait for that.
    types = STAYING if of_any_card or (when in ("wounds", "kills") and not check.reading.strict) else WARRIOR
    if watched is not None:
        subject = check.cards(watched, f'the subject of "{when}"', ["battle"], types)
    else:
        subject = check.names.get("self" if of_any_card or "host" not in check.names else "host", in_battle(types))
        if subject.types.isdisjoint(types):
            advice = 'Say whom it watches: subject = { type = "warrior", owner = "you" }.'
            check.fault(ability, f'"{when}" is only for warriors, so this never triggers', advice, "when")
    check.names["subject"] = subject
    if when in _BETWEEN_TWO:
        check.names["enemy"] = in_battle(WARRIOR if when not in ("wounded", "killed") else TYPES)
    if when in ("killed", "kills", "leaves"):
        check.names["moved"] = Reach(frozenset({"grave"}), subject.types if when == "leaves" else WARRIOR)


def _credits(ability: Ability, entering: Checker, resolving: Checker) -> None:
    """Check the cost in credits, which may read one card that is named before it is paid."""
    cost, name = ability.cost, priced_by(ability)
    if name is not None and name in resolving.names:
        entering.reading.newer()
        entering.names[name] = resolving.names[name]
        if name == "target" and (ability.targets[0].count > 1 or ability.targets[0].up_to):
            entering.fault(cost, "a cost can read only a target of exactly one card", "Use a plain price.", "credits")
        if cost.any_amount:
            entering.fault(cost, f'a cost that reads the {name} can\'t have "any" amount too', "Keep one.", "any")
    entering.number(cost.credits)
    if isinstance(cost.credits, int) and cost.credits < 0:
        entering.fault(cost, "a cost can't be negative", 'For a discount, use the effect "price".', "credits")


def _cost(ability: Ability, entering: Checker, resolving: Checker) -> None:
    cost = ability.cost
    if cost.recover is not None:
        entering.cards(cost.recover, '"recover"', ["grave"])
    if cost.destroy_self and ability.timing == "play":
        entering.fault(cost, "a card can't be destroyed to pay for playing it", "Leave it out.", "destroy_self")
    if cost.any_amount:
        resolving.names["paid"] = ANYTHING
    if cost.give_up is not None:
        resolving.names["chosen"] = Reach(GONE, entering.cards(cost.give_up, '"give_up"', ["battle"]).types)
        if cost.give_up.owner == "opponent":
            entering.fault(cost.give_up, "you can give up only your own cards", "Leave it out.", "owner")
        if cost.destroy_self:
            entering.fault(cost, 'a cost can\'t have both "give_up" and "destroy_self"', "Keep one.", "give_up")
    elif cost.to != "grave":
        entering.fault(cost, '"to" is for the card that you "give_up"', 'Add give_up = "self", or leave it out.', "to")
