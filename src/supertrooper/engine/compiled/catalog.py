"""Compiles a pool's cards, once, into the definitions that games are played with."""

from functools import lru_cache

from attrs import evolve

from supertrooper.cards.card import Ability, Card
from supertrooper.cards.effects import walk
from supertrooper.cards.pool import CardPool
from supertrooper.cards.selectors import Select
from supertrooper.cards.words import NO_AFFILIATION
from supertrooper.engine.compiled import codes, options, terms
from supertrooper.engine.compiled.codes import mask
from supertrooper.engine.compiled.compiler import Compiler, needs_one_opponent
from supertrooper.engine.compiled.instructions import Continuous
from supertrooper.engine.compiled.program import AbilityScope, CompiledAbility, CompiledCard, Static, Step
from supertrooper.engine.compiled.terms import NOTHING, Selector
from supertrooper.model import MAX_SEATS, Stats


@lru_cache(maxsize=32)
def compile_pool(pool: CardPool) -> tuple[list[CompiledCard], dict[str, CompiledCard]]:
    """The definitions of a pool, by index and by card id."""
    compiler = Compiler()
    definitions = [_definition(compiler, index, card) for index, card in enumerate(pool.values())]
    return definitions, {definition.card: definition for definition in definitions}


def _definition(compiler: Compiler, index: int, card: Card) -> CompiledCard:
    definition = CompiledCard(index, card.id, codes.TYPE_BITS[card.type])
    definition.slot = codes.SLOT_BITS[card.slot] if card.slot else 0
    definition.affiliations = compiler.affiliations([card.affiliation or NO_AFFILIATION])
    definition.tags = compiler.tags(card.tags)
    definition.stats = (card.fight, card.shoot, card.defence, card.value)
    if definition.type == codes.WARRIOR:
        definition.printed = Stats(fight=card.fight, shoot=card.shoot, defence=card.defence, value=card.value)
    definition.host = _host(compiler, card, definition)
    if definition.type & codes.SPELL:
        definition.caster = Step("caster", Selector(codes.ALL, codes.WARRIOR, codes.YOU))
        if definition.type == codes.ENCHANTMENT and definition.host is None:
            definition.features |= codes.NEEDS_CASTER
    if definition.type == codes.ZONE:
        definition.features |= codes.IS_ZONE
    definition.keywords = mask(card.keywords, codes.KEYWORD_BITS)
    if definition.host is not None or definition.type == codes.ZONE:
        definition.gives = definition.keywords & ~codes.UNIQUE
        definition.keywords &= codes.UNIQUE

    definition.play = CompiledAbility(-1)
    for place, printed in enumerate(card.abilities):
        ability = _ability(compiler, definition, place, printed)
        definition.abilities += (ability,)
        definition.features |= ability.timing
        if printed.timing == "play":
            definition.play = ability
        elif printed.timing == "static":
            for instruction in ability.program:
                assert isinstance(instruction, Continuous)
                _add_static(definition, Static(instruction, ability.condition))
        for instruction in ability.program:
            instruction.address = len(definition.instructions)
            definition.instructions.append(instruction)

    play = definition.play
    play.actions += card.actions
    play.credits += card.price
    play.steps = tuple(step for step in (definition.caster, definition.host) if step is not None) + play.steps
    for ability in (*definition.abilities, play):
        for step in ability.steps:
            _add_demands(definition, step)
        ability.needs = _needs(ability)
    definition.actions, definition.credits, definition.needs = play.actions, play.credits, play.needs
    definition.has_computed_cost = play.computed_credits is not None
    definition.needs_in_window = play.needs if definition.type == codes.SURPRISE else 0
    definition.plain = not (play.steps or play.condition or play.reputation or definition.keywords & codes.UNIQUE)
    definition.play_option = options.play(card.id, play.actions, play.credits, play.reputation, not play.steps)
    definition.discard_options = tuple(options.discard(card.id, last) for last in (False, True))
    definition.probes = tuple(AbilityScope(seat, definition) for seat in range(MAX_SEATS))
    return definition


def _host(compiler: Compiler, card: Card, definition: CompiledCard) -> Step | None:
    if definition.type & codes.CARRIED:
        return Step("host", compiler.selector(evolve(card.host or Select(), types=("warrior",), owner="you")))
    return None if card.host is None else Step("host", compiler.selector(card.host))


def _ability(compiler: Compiler, definition: CompiledCard, index: int, printed: Ability) -> CompiledAbility:
    ability = CompiledAbility(index)
    if (trigger := printed.trigger) is not None:
        ability.timing = codes.HAPPENING_BITS[trigger.when]
        ability.who = codes.WHO[trigger.player]
        has_host = definition.host is not None or definition.type == codes.ZONE
        about_host = has_host and trigger.when not in ("arrives", "leaves")
        ability.subject = compiler.optional(trigger.subject) or Selector(codes.HOST if about_host else codes.SELF)
    elif printed.timing == "action":
        ability.timing = codes.ACTION_ABILITY
    elif printed.timing == "surprise":
        ability.timing = codes.SURPRISE_ABILITY
    compiler.reads_opponent = False
    ability.condition = None if printed.condition is None else compiler.condition(printed.condition)
    ability.once = printed.once_per_turn
    ability.program = compiler.program(printed.effects, index)
    ability.targets = tuple(
        Step("target", compiler.selector(target.cards), target.count, target.up_to, target.pair)
        for target in printed.targets
    )
    ability.needs_opponent = any(map(needs_one_opponent, walk(printed.effects)))
    ability.reads_opponent = ability.needs_opponent or compiler.reads_opponent

    cost = printed.cost
    ability.actions, ability.reputation, ability.destroy_self = cost.actions, cost.reputation, cost.destroy_self
    if isinstance(cost.credits, int):
        ability.credits = cost.credits
    else:
        ability.computed_credits = compiler.number(cost.credits)
    ability.steps = ability.targets
    if cost.discard:
        ability.steps += (Step("discard", NOTHING, cost.discard),)
    if cost.recover is not None:
        ability.steps += (Step("recover", compiler.selector(cost.recover)),)
    return ability


def _add_demands(definition: CompiledCard, step: Step) -> None:
    if step.kind == "caster":
        step.required = codes.MAGE
    else:
        step.forbidden = codes.CANT_BE_TARGETED | definition.immunity
    if step.kind == "caster" or (step.kind == "host" and definition.type == codes.GEAR):
        step.affiliations = definition.affiliations & ~1


def _needs(ability: CompiledAbility) -> int:
    """Circumstances of which one must hold for the ability to be usable. Rarer ones save more tests."""
    needs, condition = codes.ALWAYS, ability.condition
    for term in (condition, *(condition.conditions if isinstance(condition, terms.AllOf) else ())):
        if isinstance(term, terms.InCombat):
            return codes.IN_COMBAT
        if isinstance(term, terms.Not) and isinstance(term.condition, terms.HasWarrior):
            return codes.of_players(term.condition.who, codes.HAS_NO_WARRIOR)
        if isinstance(term, terms.HasWarrior):
            needs = codes.of_players(term.who, codes.HAS_WARRIOR)
    for step in ability.steps:
        cards = step.cards
        if step.up_to or step.kind == "discard":
            continue
        if cards.in_combat or cards.which in (codes.ATTACKER, codes.DEFENDER):
            return codes.IN_COMBAT
        if cards.which <= codes.OTHERS and cards.place == codes.QUEUE:
            items = cards.items or (1 << len(codes.ITEMS)) - 1
            types = cards.types or (sum(codes.TYPE_BITS.values()) if items >> codes.CARD & 1 else 0)
            others = 0 if cards.types else items
            return codes.of_players(cards.owner, types << codes.CARD_WAITS_SHIFT | others << codes.ITEM_WAITS_SHIFT)
        if cards.which <= codes.OTHERS and cards.place == codes.BATTLE and cards.types == codes.WARRIOR:
            needs = codes.of_players(cards.owner, codes.HAS_WARRIOR)
    return needs


def _add_static(definition: CompiledCard, static: Static) -> None:
    definition.statics += (static,)
    instruction, cards = static.instruction, static.instruction.cards
    instruction.local = cards.which == codes.SELF or (cards.which == codes.HOST and definition.type != codes.ZONE)
    if instruction.local:
        definition.local_layers |= instruction.layer
    else:
        definition.features |= instruction.layer
    if instruction.layer == codes.CONTROL_LAYER:
        definition.features |= codes.CONTROL_LAYER | codes.RESTLESS
    elif instruction.layer == codes.KEYWORD_LAYER and (static.condition is not None or not _is_steady(instruction)):
        definition.features |= codes.RESTLESS


def _is_steady(instruction: Continuous) -> bool:
    """Whether the cards that it reaches change only as cards arrive, leave, link or change sides."""
    cards = instruction.cards
    return (instruction.local or cards.which <= codes.OTHERS) and not cards.tests_battle and not cards.stats
