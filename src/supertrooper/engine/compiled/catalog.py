"""Compiles a pool's cards, once, into the kinds that games are played with."""

from functools import lru_cache

from attrs import evolve

from supertrooper.cards.card import Ability, Card
from supertrooper.cards.pool import CardPool
from supertrooper.cards.selectors import Select
from supertrooper.cards.words import NO_AFFILIATION
from supertrooper.engine.compiled import codes, options
from supertrooper.engine.compiled.codes import SEATS, mask
from supertrooper.engine.compiled.compiler import Compiler
from supertrooper.engine.compiled.program import NOTHING, Kind, Op, Power, Scope, Selector, Step
from supertrooper.model import Stats


@lru_cache(maxsize=32)
def kinds_of(pool: CardPool) -> tuple[list[Kind], dict[str, Kind]]:
    """The kinds of a pool, by index and by card id."""
    compiler = Compiler()
    kinds = [_kind(compiler, index, card) for index, card in enumerate(pool.values())]
    return kinds, {kind.card: kind for kind in kinds}


def _kind(compiler: Compiler, index: int, card: Card) -> Kind:
    kind = Kind(index, card.id, codes.TYPE_BITS[card.type])
    kind.slot = codes.SLOT_BITS[card.slot] if card.slot else 0
    kind.affiliations = compiler.affiliations([card.affiliation or NO_AFFILIATION])
    kind.tags = compiler.tags(card.tags)
    kind.stats = (card.fight, card.shoot, card.defence, card.value)
    if kind.type == codes.WARRIOR:
        kind.printed = Stats(fight=card.fight, shoot=card.shoot, defence=card.defence, value=card.value)
    kind.host = _host(compiler, card, kind)
    if kind.type & codes.SPELL:
        kind.caster = Step("caster", Selector(codes.ALL, codes.WARRIOR, codes.YOU))
        if kind.type == codes.ENCHANTMENT and kind.host is None:
            kind.features |= codes.NEEDS_CASTER
    if kind.type == codes.ZONE:
        kind.features |= codes.IS_ZONE
    kind.keywords = mask(card.keywords, codes.KEYWORD_BITS)
    if kind.host is not None or kind.type == codes.ZONE:
        kind.gives = kind.keywords & ~codes.UNIQUE
        kind.keywords &= codes.UNIQUE

    kind.play = Power(-1)
    for place, ability in enumerate(card.abilities):
        power = _power(compiler, kind, place, ability)
        kind.powers += (power,)
        kind.features |= power.timing
        if ability.timing == "play":
            kind.play = power
        elif ability.timing == "static":
            kind.statics += (power,)
            _note_static(kind, power)
        for op in power.program:
            op.address = len(kind.ops)
            kind.ops.append(op)

    play = kind.play
    play.actions += card.actions
    play.credits += card.price
    play.steps = tuple(step for step in (kind.caster, kind.host) if step is not None) + play.steps
    for power in (*kind.powers, play):
        for step in power.steps:
            _add_demands(kind, step)
        power.needs = tuple(_needs(power, seat) for seat in range(SEATS))
    kind.actions, kind.credits, kind.needs = play.actions, play.credits, play.needs
    kind.has_computed_cost = play.computed_credits is not None
    kind.needs_in_window = play.needs if kind.type == codes.SURPRISE else (0,) * SEATS
    kind.plain = not (play.steps or play.condition or play.reputation or kind.keywords & codes.UNIQUE)
    kind.play_option = options.play(card.id, play.actions, play.credits, play.reputation, not play.steps)
    kind.discard_options = tuple(options.discard(card.id, last) for last in (False, True))
    kind.probes = tuple(Scope(seat, kind) for seat in range(SEATS))
    return kind


def _host(compiler: Compiler, card: Card, kind: Kind) -> Step | None:
    if kind.type & codes.CARRIED:
        return Step("host", compiler.selector(evolve(card.host or Select(), types=("warrior",), owner="you")))
    return None if card.host is None else Step("host", compiler.selector(card.host))


def _power(compiler: Compiler, kind: Kind, index: int, ability: Ability) -> Power:
    power = Power(index)
    if (trigger := ability.trigger) is not None:
        power.timing = codes.HAPPENING_BITS[trigger.when]
        power.who = codes.WHO[trigger.player]
        about_host = (kind.host is not None or kind.type == codes.ZONE) and trigger.when not in ("arrives", "leaves")
        power.subject = compiler.optional(trigger.subject) or Selector(codes.HOST if about_host else codes.SELF)
    elif ability.timing == "action":
        power.timing = codes.ACTION_ABILITY
    elif ability.timing == "surprise":
        power.timing = codes.SURPRISE_ABILITY
    power.condition = None if ability.condition is None else compiler.condition(ability.condition)
    power.once = ability.once_per_turn
    power.program = compiler.program(ability.effects, index)
    power.targets = tuple(
        Step("target", compiler.selector(target.cards), target.count, target.up_to, target.pair)
        for target in ability.targets
    )

    cost = ability.cost
    power.actions, power.reputation, power.destroy_self = cost.actions, cost.reputation, cost.destroy_self
    if isinstance(cost.credits, int):
        power.credits = cost.credits
    else:
        power.computed_credits = compiler.number(cost.credits)
    power.steps = power.targets
    if cost.discard:
        power.steps += (Step("discard", NOTHING, cost.discard),)
    if cost.recover is not None:
        power.steps += (Step("recover", compiler.selector(cost.recover)),)
    return power


def _add_demands(kind: Kind, step: Step) -> None:
    if step.kind == "caster":
        step.required = codes.MAGE
    else:
        step.forbidden = codes.CANT_BE_TARGETED | kind.immunity
    if step.kind == "caster" or (step.kind == "host" and kind.type == codes.GEAR):
        step.affiliations = kind.affiliations & ~1


def _needs(power: Power, seat: int) -> int:
    """Circumstances of which one must hold for the ability to be usable: the rarest that is plain to see."""
    needs, condition = codes.ALWAYS, power.condition
    for term in () if condition is None else (condition, *condition.parts) if condition.code == "all" else (condition,):
        if term.code == "during" and term.word not in ("your_turn", "opponents_turn"):
            return codes.IN_COMBAT
        if term.code == "not" and term.parts[0].code == "manned":
            return codes.of_seats(term.parts[0].constant, seat, codes.HAS_NO_WARRIOR)
        if term.code == "manned":
            needs = codes.of_seats(term.constant, seat, codes.HAS_WARRIOR)
    for step in power.steps:
        cards = step.cards
        if step.up_to or step.kind == "discard":
            continue
        if cards.in_combat or cards.which in (codes.ATTACKER, codes.DEFENDER):
            return codes.IN_COMBAT
        if cards.which <= codes.OTHERS and cards.place == codes.QUEUE:
            items = cards.items or (1 << len(codes.ITEMS)) - 1
            types = cards.types or (sum(codes.TYPE_BITS.values()) if items >> codes.CARD & 1 else 0)
            others = 0 if cards.types else items
            return codes.of_seats(cards.owner, seat, types << codes.CARD_WAITS_SHIFT | others << codes.ITEM_WAITS_SHIFT)
        if cards.which <= codes.OTHERS and cards.place == codes.BATTLE and cards.types == codes.WARRIOR:
            needs = codes.of_seats(cards.owner, seat, codes.HAS_WARRIOR)
    return needs


def _note_static(kind: Kind, power: Power) -> None:
    for op in power.program:
        op.local = op.cards.which == codes.SELF or (op.cards.which == codes.HOST and kind.type != codes.ZONE)
        if op.local:
            kind.local_layers |= op.layer
        else:
            kind.features |= op.layer
        if op.layer == codes.CONTROL_LAYER:
            kind.features |= codes.CONTROL_LAYER | codes.RESTLESS
        elif op.layer == codes.KEYWORD_LAYER and (power.condition is not None or not _steady(op)):
            kind.features |= codes.RESTLESS


def _steady(op: Op) -> bool:
    """Whether the cards that it reaches change only as cards arrive, leave, link or change sides."""
    return (op.local or op.cards.which <= codes.OTHERS) and not op.cards.tests_battle and not op.cards.stats
