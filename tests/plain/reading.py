"""What selectors, numbers and conditions come to."""

import operator

from plain import lasting
from plain.things import Item, held, spelled_out
from supertrooper.cards import selectors as s

COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
ITEMS = {"trigger": "ability", "copy": "card"}


def concerns(who, seat, other):
    return who in ("anyone", "everyone") or (who == "you") == (seat == other)


def once(things):
    """The same things, with a pair only once."""
    found = []
    for thing in things:
        if thing not in found and thing.partner not in found:
            found.append(thing)
    return found


def combatants(w):
    return [it for it in (w.combat.attacker, w.combat.defender) if it] if w.combat else []


def in_combat(w, thing):
    return any(thing in each.members for each in combatants(w))


def enemy_of(w, warrior):
    if w.combat and w.combat.attacker in warrior.members:
        return w.combat.defender
    return w.combat.attacker if w.combat and w.combat.defender in warrior.members else None


def admits(w, card, seat, warrior):
    """Whether gear, a spell or a war zone of this player accepts the warrior's affiliation."""
    if card.affiliation is None or card.affiliation in warrior.affiliations:
        return True
    if w.is_admitting:  # a permission that asks who is in a war zone is answered without permissions
        return False
    w.is_admitting = card.type == "zone"
    is_permitted = lasting.has_rule(w, warrior, "may_use", card, seat)
    w.is_admitting = False
    return is_permitted


def zone_of(w, warrior):
    if not in_combat(w, warrior):
        return None
    zone = w.combat.attacker_zone if w.combat.attacker in warrior.members else w.combat.defender_zone
    is_usable = zone and zone.in_battle and zone.controller == warrior.controller
    return zone if is_usable and admits(w, zone.card, zone.controller, warrior) else None


def host_of(w, context):
    source = context.source
    if source and source.type == "zone":
        return next((it for it in combatants(w) if it.in_battle and zone_of(w, it) is source), context.host)
    return source.host if source else context.host


def caster_of(context):
    return context.source.caster if context.source else context.caster


def warrior_behind(w, context):
    return context.source if context.card.type == "warrior" else host_of(w, context) or caster_of(context)


def can_link(one, other):
    both = (one, other)
    return (
        one is not other
        and all(it.in_battle and it.type == "warrior" and not it.partner for it in both)
        and (one.controller, one.sphere) == (other.controller, other.sphere)
    )


def named(w, context, which):
    match which:
        case "self":
            return [context.source]
        case "host":
            return [host_of(w, context)]
        case "caster":
            return [caster_of(context)]
        case "subject":
            return [context.subject]
        case "attacker" | "defender":
            return [w.combat and getattr(w.combat, which)]
        case "chosen" | "moved":
            return getattr(context, which)
        case "enemy" if context.happening == "attacks":
            return [w.combat and w.combat.defender]
        case "enemy":
            warrior = warrior_behind(w, context)
            return [context.other or (warrior and enemy_of(w, warrior))]
    index = ["target", "target2", "target3"].index(which)
    return context.targets[index] if index < len(context.targets) else []


def is_meant(w, context, which, thing):
    if which == "others":
        return context.source not in thing.members and host_of(w, context) not in thing.members
    return which == "all" or any(each in thing.members for each in named(w, context, which))


def includes(w, context, cards, thing):
    """Whether the selector would find this card, where it is or as it last stood."""
    is_there = cards.which not in ("all", "others") or cards.place == thing.place
    return is_there and is_meant(w, context, cards.which, thing) and passes(w, context, cards, thing)


def select(w, context, cards, *, departed=False):
    """What a selector finds; with `departed`, named cards that have left the battle too."""
    if cards.which not in ("all", "others"):
        things = [it for it in named(w, context, cards.which) if it and it.place in ("battle", "queue", "grave")]
        things = [it for it in things if not it.gone or (departed and it.place == "battle")]
        return [it for it in once(things) if passes(w, context, cards, it)]
    if cards.place == "battle":
        things = [it for it in w.battle if it.elder is it]
        if cards.types == ("warrior",):
            things.sort(key=lambda it: it.controller)
    elif cards.place == "queue":
        things = w.queue
    else:
        players = w.round_from(0 if cards.place == "grave" else w.active)
        things = [it for player in players for it in getattr(player, cards.place)[: cards.top]]
    return [it for it in things if includes(w, context, cards, it)]


def oldest_first(cards, things):
    """What a search has found, by age; named cards stay as they were named."""
    return sorted(things, key=lambda it: it.age) if cards.which in ("all", "others") else things


def passes(w, context, cards, thing):
    if not concerns(cards.owner, context.seat, thing.controller):
        return False
    if isinstance(thing, Item):
        kind = ITEMS.get(thing.kind, thing.kind)
        if cards.items and kind not in cards.items:
            return False
        if kind != "card":  # any other filter is about cards
            return cards == s.Select(which=cards.which, place=cards.place, owner=cards.owner, items=cards.items)
    return passes_as_a_card(w, context, cards, thing) and passes_in_battle(w, context, cards, thing)


def is_excluded(w, context, inner, thing):
    return is_meant(w, context, inner.which, thing) and passes(w, context, inner, thing)


def passes_as_a_card(w, context, cards, thing):
    if cards.types and thing.type not in cards.types:
        return False
    printed = [member.card for member in thing.members]
    keywords = thing.printed[0] if "keywords" in context.printed else thing.keywords
    tags, affiliations = thing.printed[1:] if "identity" in context.printed else (thing.tags, thing.affiliations)
    slots = {"weapon", "two_handed"} if thing.card.slot == "two_handed" else {thing.card.slot}
    for has, wanted, unwanted in (
        (keywords, cards.keywords, cards.not_keywords),
        (tags, cards.tags, cards.not_tags),
        (affiliations or {"none"}, cards.affiliations, cards.not_affiliations),
        (slots, cards.slots, ()),
    ):
        if (wanted and not has & spelled_out(wanted)) or (unwanted and has & spelled_out(unwanted)):
            return False
    if cards.ids and not any(card.id in cards.ids for card in printed):
        return False
    if cards.ability:
        set_id, _, name = cards.ability.partition(":")
        wanted = next(each for each in w.pool.sets if each.id == set_id).abilities[name]
        if not any(card.id.startswith(f"{set_id}:") and wanted in card.abilities for card in printed):
            return False
    if cards.same_name:
        found = select(w, context, cards.same_name, departed=True)
        if not any(member.card in printed for it in found if is_a_card(it) for member in it.members):
            return False
    if cards.just and not any(member.just.intersection(cards.just) for member in thing.members):
        return False
    if cards.excluding and is_excluded(w, context, cards.excluding, thing):
        return False
    return all(
        COMPARE[test.op](stat_of(w, context, thing, test.stat), number(w, context, test.number)) for test in cards.stats
    )


def is_a_card(thing):
    return not isinstance(thing, Item) or thing.kind in ("card", "copy")


def passes_in_battle(w, context, cards, thing):
    tests, is_warrior = [], thing.type == "warrior"
    if cards.wounded is not None:
        tests.append(is_warrior and thing.wounded == cards.wounded)
    if cards.spheres:
        tests.append(is_warrior and thing.sphere in cards.spheres)
    if cards.in_combat is not None:
        tests.append(in_combat(w, thing) == cards.in_combat)
    if cards.killed_yours:
        tests.append(any(context.seat in member.has_killed for member in thing.members))
    if cards.counter:
        tests.append(counters_on(thing, cards.counter) > 0)
    if cards.attached_to:
        tests.append(thing.host is not None and includes(w, context, cards.attached_to, thing.host))
    if cards.can_link:
        warrior = warrior_behind(w, context)
        tests.append(warrior is not None and can_link(warrior, thing))
    if cards.in_use is not None:
        is_used = not thing.stowed if thing.type == "gear" else any(zone_of(w, it) is thing for it in combatants(w))
        tests.append(thing.type in ("gear", "zone") and is_used == cards.in_use)
    return all(tests) and (not tests or thing.place == "battle")


def counters_on(thing, name):
    return sum(member.counters.get(name, 0) for member in thing.members)


def stat_of(w, context, thing, stat):
    if thing.type == "warrior" and thing.place == "battle" and "stats" not in context.printed:
        return (thing.last_stats or lasting.stats(w, thing))[stat]
    return sum(getattr(member.card, stat) for member in thing.members if is_a_card(thing))


def the_opponents(w, context):
    """The one that the ability names, or else all of them."""
    return [player for player in w.opponents(context.seat) if context.opponent in (None, player.seat)]


def number(w, context, term):
    match term:
        case int():
            return term
        case s.StatOf():
            return held(sum(stat_of(w, context, it, term.stat) for it in select(w, context, term.cards, departed=True)))
        case s.Count():
            return len(select(w, context, term.cards, departed=True))
        case s.CountersOn():
            return held(sum(counters_on(it, term.name) for it in select(w, context, term.cards, departed=True)))
        case s.Amount():
            players = [w.players[context.seat]] if term.player == "you" else the_opponents(w, context)
            return max((getattr(player, term.resource) for player in players), default=0)
        case s.Affected():
            return context.affected
        case s.Paid():
            return context.paid
        case s.Half():
            return (number(w, context, term.number) + (term.round == "up")) // 2
        case s.Times():
            return held(number(w, context, term.number) * term.factor)
        case s.Sum():
            return held(sum(number(w, context, each) for each in term.numbers))
    raise NotImplementedError(term)


def holds(w, context, condition):
    match condition:
        case None:
            return True
        case s.Compare():
            return COMPARE[condition.op](number(w, context, condition.left), number(w, context, condition.right))
        case s.Exists():
            return bool(select(w, context, condition.cards))
        case s.AllOf():
            return all(holds(w, context, each) for each in condition.conditions)
        case s.AnyOf():
            return any(holds(w, context, each) for each in condition.conditions)
        case s.Not():
            return not holds(w, context, condition.condition)
        case s.During(moment="your_turn" | "opponents_turn" as moment):
            return (w.active == context.seat) == (moment == "your_turn")
        case s.During(moment=moment):
            return bool(w.combat) and {
                "combat": True,
                "you_attack": w.combat.seat == context.seat,
                "you_defend": w.combat.defending == context.seat,
                "direct_attack": w.combat.tactic is None,
            }.get(moment, w.combat.tactic == moment)
    raise NotImplementedError(condition)
