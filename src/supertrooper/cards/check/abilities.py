"""Whether an ability's timing, trigger, cost and targets suit each other and its card."""

from typing import Final

from supertrooper.cards.card import Ability, Card, Cost, Trigger
from supertrooper.cards.check.checker import ONE_OFF, PUBLIC, STAYING, TYPES, WARRIOR, Checker, Reach, in_battle
from supertrooper.cards.check.effects import check_effects
from supertrooper.cards.format.grammar import OF_PLAYERS, TARGETS
from supertrooper.cards.format.reading import Reading

_OWN: Final = ("self", "host", "caster", "enemy")
_BETWEEN_TWO: Final = ("attacks", "attacked", "wounds", "wounded", "kills", "killed")
_NOT_IN_PLAY: Final = 'This is settled before the card is in play. Use it in "do", or under when = "arrives".'


def before_play(reading: Reading, used: set[str]) -> Checker:
    """The checker for what is settled while a card is still in the hand."""
    names = dict.fromkeys(("attacker", "defender"), in_battle(WARRIOR))
    return Checker(reading, names, used, dict.fromkeys(_OWN, _NOT_IN_PLAY))


def check_ability(ability: Ability, card: Card, host: Reach | None, reading: Reading) -> None:
    """Check one ability of `card`, which is attached to `host`."""
    _timing(ability, card, reading)
    check = _in_play(card, host, reading)
    if ability.trigger is not None:
        _trigger(ability, ability.trigger, check)

    entering = before_play(reading, check.used) if ability.timing == "play" else check.branch()
    entering.early = entering.early | dict.fromkeys(TARGETS, 'Only the effects in "do" can use a target.')
    entering.condition(ability.condition)
    _cost(ability, entering)
    for name, target in zip(TARGETS, ability.targets, strict=False):
        places, types = (["battle"], WARRIOR) if target.pair else (PUBLIC, None)
        check.names[name] = entering.cards(target.cards, "a pair" if target.pair else "a target", places, types)
        if target.pair and (target.count != 2 or target.up_to):
            reading.fault(target, "a pair is exactly two warriors", 'Write count = 2, with no "up_to".', "pair")

    check.used.clear()
    check_effects(ability.effects, check, static=ability.timing == "static")
    for name, target in zip(TARGETS, ability.targets, strict=False):
        if name not in check.used and ability.timing != "static":
            reading.fault(target, f'no effect uses "{name}"', f'Use it, as in {{ wound = "{name}" }}, or take it out.')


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
    if card.type in ONE_OFF and timing != "play":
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
    when = trigger.when
    if when == "becomes_true" and ability.condition is None:
        check.fault(ability, '"becomes_true" doesn\'t say what', 'Add the condition as "if".', "when")
    if when in (*OF_PLAYERS, "becomes_true"):
        return
    of_any_card = when in ("arrives", "leaves")
    types = STAYING if of_any_card or when in ("wounds", "kills") else WARRIOR
    if trigger.subject is not None:
        subject = check.cards(trigger.subject, f'the subject of "{when}"', ["battle"], types)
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


def _cost(ability: Ability, check: Checker) -> None:
    cost = ability.cost
    check.number(cost.credits)
    if isinstance(cost.credits, int) and cost.credits < 0:
        check.fault(cost, "a cost can't be negative", 'For a discount, use the effect "price".', "credits")
    if cost.recover is not None:
        check.cards(cost.recover, '"recover"', ["grave"])
    if cost.destroy_self and ability.timing == "play":
        check.fault(cost, "a card can't be destroyed to pay for playing it", "Leave it out.", "destroy_self")
