"""Compiles a pool's cards, once, into the definitions that games are played with."""

from functools import lru_cache

from attrs import evolve

from supertrooper.cards.card import Ability, Card, Cost, is_about_playing, priced_by
from supertrooper.cards.effects import walk
from supertrooper.cards.pool import CardPool, ability_holders
from supertrooper.cards.selectors import Select
from supertrooper.cards.words import NO_AFFILIATION, OF_PLAYERS
from supertrooper.engine.compiled import codes, options, terms
from supertrooper.engine.compiled.codes import mask
from supertrooper.engine.compiled.compiler import TermCompiler
from supertrooper.engine.compiled.effect_compiler import EffectCompiler, needs_one_opponent
from supertrooper.engine.compiled.instructions import Continuous, Keywords, PlayRule, Together
from supertrooper.engine.compiled.program import AbilityScope, CompiledAbility, CompiledCard, CompiledPool, Static, Step
from supertrooper.engine.compiled.terms import NOTHING, Selector
from supertrooper.model import MAX_SEATS, Stats


@lru_cache(maxsize=32)
def compile_pool(pool: CardPool) -> CompiledPool:
    compiler = TermCompiler(ability_holders(pool))
    definitions = [_definition(compiler, index, card) for index, card in enumerate(pool.values())]
    compiled = CompiledPool(definitions, compiler.tag_bits, compiler.affiliation_bits)
    compiled.recent = compiler.recent
    lasting = [each for definition in definitions for each in definition.instructions if isinstance(each, Continuous)]
    for instruction in lasting:
        compiled.layers |= instruction.layer
        compiled.keywords |= instruction.granted if isinstance(instruction, Keywords) else 0
        compiled.combat_matters |= instruction.against is not None or instruction.layer == codes.CARD_RULE_LAYER
    any_may_answer = any(_hastens(each) and each.cards.which != codes.SELF for each in lasting)
    for definition in definitions:
        compiled.keywords |= definition.keywords | definition.gives
        hastens_itself = any(_hastens(static.instruction) for static in definition.about_playing)
        if definition.type == codes.SURPRISE or hastens_itself or any_may_answer:
            definition.needs_in_window = definition.needs
    return compiled


def _hastens(instruction: Continuous) -> bool:
    return isinstance(instruction, PlayRule) and instruction.rule == "as_surprise"


def _definition(compiler: TermCompiler, index: int, card: Card) -> CompiledCard:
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
    _add_abilities(compiler, card, definition)
    _prepare_play(card, definition)
    return definition


def _add_abilities(compiler: TermCompiler, card: Card, definition: CompiledCard) -> None:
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
                if is_about_playing(printed):
                    definition.about_playing += (Static(instruction, ability.condition),)
                else:
                    _add_static(definition, Static(instruction, ability.condition))
        if priced_by(printed) is not None:
            ability.priced_step = definition.host if priced_by(printed) == "host" else ability.targets[0]
        definition.instructions += ability.program
    definition.instructions += [
        part for each in definition.instructions if isinstance(each, Together) for part in each.parts
    ]
    for address, instruction in enumerate(definition.instructions):
        instruction.address = address


def _prepare_play(card: Card, definition: CompiledCard) -> None:
    play = definition.play
    play.actions += card.actions
    play.credits += card.price
    play.steps = tuple(step for step in (definition.caster, definition.host) if step is not None) + play.steps
    for ability in (*definition.abilities, play):
        for step in ability.steps:
            _add_demands(definition, step)
        ability.needs = _needs(ability)
    definition.actions, definition.credits, definition.needs = play.actions, play.credits, play.needs
    definition.has_fixed_terms = play.computed_credits is None and not definition.about_playing
    definition.plain = not (play.steps or play.condition or play.reputation or definition.keywords & codes.UNIQUE)
    definition.play_option = options.play(card.id, play.actions, play.credits, play.reputation, not play.steps)
    definition.discard_options = tuple(options.discard(card.id, last) for last in (False, True))
    definition.probes = tuple(AbilityScope(seat, definition) for seat in range(MAX_SEATS))


def _host(compiler: TermCompiler, card: Card, definition: CompiledCard) -> Step | None:
    if definition.type & codes.CARRIED:
        return Step("host", compiler.selector(evolve(card.host or Select(), types=("warrior",), owner="you")))
    return None if card.host is None else Step("host", compiler.selector(card.host))


def _ability(compiler: TermCompiler, definition: CompiledCard, index: int, printed: Ability) -> CompiledAbility:
    ability = CompiledAbility(index)
    if (trigger := printed.trigger) is not None:
        ability.timing = mask(trigger.happenings, codes.HAPPENING_BITS)
        ability.who = codes.WHO[trigger.player]
        has_host = definition.host is not None or definition.type == codes.ZONE
        about_host = has_host and {*trigger.happenings} - {"arrives", "leaves", *OF_PLAYERS}
        ability.subject = compiler.optional(trigger.subject) or Selector(codes.HOST if about_host else codes.SELF)
    elif printed.timing == "action":
        ability.timing = codes.ACTION_ABILITY
    elif printed.timing == "surprise":
        ability.timing = codes.SURPRISE_ABILITY
    compiler.reads_opponent = False
    ability.condition = None if printed.condition is None else compiler.condition(printed.condition)
    ability.once = printed.once_per_turn
    ability.program = EffectCompiler(compiler, bool(definition.type & codes.ACTS_ONCE)).program(printed.effects, index)
    ability.targets = tuple(
        Step("target", compiler.selector(target.cards), target.count, target.up_to, target.pair)
        for target in printed.targets
    )
    ability.needs_opponent = any(map(needs_one_opponent, walk(printed.effects)))
    ability.reads_opponent = ability.needs_opponent or compiler.reads_opponent
    _add_cost(compiler, ability, printed.cost)
    return ability


def _add_cost(compiler: TermCompiler, ability: CompiledAbility, cost: Cost) -> None:
    ability.actions, ability.reputation = cost.actions, cost.reputation
    if isinstance(cost.credits, int):
        ability.credits = cost.credits
    else:
        ability.computed_credits = compiler.number(cost.credits)
    ability.steps = ability.targets
    if cost.discard:
        ability.steps += (Step("discard", NOTHING, cost.discard),)
    if cost.recover is not None:
        ability.steps += (Step("recover", compiler.selector(cost.recover)),)
    ability.gives_up_self, ability.given_up_to = cost.destroy_self or cost.give_up == Select(which="self"), cost.to
    if cost.give_up is not None and not ability.gives_up_self:
        ability.steps += (Step("give_up", compiler.selector(evolve(cost.give_up, owner="you"))),)
    if cost.any_amount is not None:
        ability.any_amount = cost.any_amount
        ability.steps += (Step("amount", NOTHING),)


def _add_demands(definition: CompiledCard, step: Step) -> None:
    if step.kind == "caster":
        step.required = codes.MAGE
    elif step.kind != "give_up":
        step.forbidden, step.aims = codes.CANT_BE_TARGETED | definition.immunity, True
    if step.kind == "caster" or (step.kind == "host" and definition.type == codes.GEAR):
        step.affiliations = definition.affiliations & ~codes.UNAFFILIATED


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
        if step.up_to:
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
    elif instruction.layer & codes.KEPT_LAYERS and (static.condition is not None or not _is_steady(instruction)):
        definition.features |= codes.RESTLESS


def _is_steady(instruction: Continuous) -> bool:
    """Whether the cards that it reaches change only as cards arrive, leave, link or change sides."""
    cards = instruction.cards
    reads_more = cards.tests_battle or cards.tests_others or cards.stats
    return (instruction.local or cards.which <= codes.OTHERS) and not reads_more
