"""Lasting effects (section 9), always worked out from the whole table."""

from plain import reading
from plain.things import Context, Lasting, Thing, held, spelled_out
from supertrooper.cards import effects as fx
from supertrooper.cards.card import is_about_playing

STATS = ("fight", "shoot", "defence", "value")
PRINTED_STATS, PRINTED_KEYWORDS, ALL_PRINTED = ("stats",), ("stats", "keywords"), ("stats", "keywords", "identity")


def always(w, kinds, printed=PRINTED_STATS):
    """The effects of these kinds that `always` abilities have now, oldest first."""
    found = []
    for source in w.battle:
        for ability in source.card.abilities:
            if ability.timing == "static" and not source.stowed:
                effects = [effect for effect in ability.effects if isinstance(effect, kinds)]
                if effects and not is_about_playing(ability):
                    context = Context(source.controller, source.card, source, printed)
                    if reading.holds(w, context, ability.condition):
                        found += [Lasting(effect, context, source.age) for effect in effects]
    return found


def fits(w, seat, matching, card, controller):
    """Whether a card of this player passes a filter on what is printed, as seen from `seat`."""
    return reading.passes(w, Context(seat, card), matching, Thing(card, controller, "hand"))


def is_immune(w, thing, context, keywords=None):
    """Whether the card is out of this ability's reach."""
    if context.source in thing.members:
        return False
    if f"immune_to_{context.card.type}" in (thing.keywords if keywords is None else keywords):
        return True
    return any(fits(w, it.context.seat, it.effect.matching, context.card, context.seat) for it in thing.immunities)


def resolved_on(thing, kinds):
    effects = {effect for member in thing.members for effect in member.effects if isinstance(effect.effect, kinds)}
    return sorted(effects, key=lambda it: it.age)


def is_for(w, it, thing):
    return reading.includes(w, it.context, it.effect.cards, thing)


def counts_now(w, it, thing):
    if (against := getattr(it.effect, "against", None)) is None:
        return True
    enemy, context = reading.enemy_of(w, thing), Context(it.context.seat, it.context.card, printed=PRINTED_KEYWORDS)
    return enemy is not None and enemy.in_battle and reading.passes(w, context, against, enemy)


def on_card(w, thing, kinds):
    statics = [it for it in always(w, kinds) if is_for(w, it, thing) and not is_immune(w, thing, it.context)]
    return sorted((it for it in resolved_on(thing, kinds) + statics if counts_now(w, it, thing)), key=lambda it: it.age)


def rules_on(w, thing, rule):
    return [it for it in on_card(w, thing, fx.CardRule) if it.effect.rule == rule]


def has_rule(w, thing, rule, card, seat):
    return any(fits(w, it.context.seat, it.effect.matching, card, seat) for it in rules_on(w, thing, rule))


def covers(it, seat):
    if isinstance(it.effect, fx.Price | fx.PlayRule):
        return reading.concerns(it.effect.cards.owner, it.context.seat, seat)
    if it.effect.player == "opponent" and it.effect.until:
        return it.context.opponent == seat
    return reading.concerns(it.effect.player, it.context.seat, seat)


def on_player(w, seat, kinds):
    effects = [it for it in w.effects if isinstance(it.effect, kinds)] + always(w, kinds)
    effects = [it for it in effects if covers(it, seat) and not w.players[seat].left]
    return [it for it in effects if kinds is fx.PlayerImmunity or not is_player_immune(w, seat, it.context)]


def is_player_immune(w, seat, context):
    immunities = on_player(w, seat, fx.PlayerImmunity)
    return any(fits(w, it.context.seat, it.effect.matching, context.card, context.seat) for it in immunities)


def imposed(w, seat):
    return {it.effect.rule for it in on_player(w, seat, fx.Impose)}


def work_out(w):
    """Control, then tags and affiliations, immunities and keywords."""
    while True:
        _control(w)
        broken = [it for it in w.battle if it.partner and it.partner.controller != it.controller]
        if not broken:
            break
        for member in broken:
            member.partner = None
    _qualities(w)


def _control(w):
    since = {}

    def give(thing, seat, age):
        thing.controller, since[thing] = seat, age
        for carried in w.attached(thing):
            if carried.type in ("gear", "animal"):
                carried.controller = seat

    for thing in w.battle:
        if thing.type not in ("gear", "animal"):
            taken = [it for it in thing.effects if isinstance(it.effect, fx.Control)]
            give(thing, *((taken[-1].context.seat, taken[-1].age) if taken else (thing.bringer, 0)))
    for source in reversed(w.battle):
        host = source.host
        if host is None or not host.in_battle or {source.type, host.type} & {"gear", "animal"}:
            continue
        for ability in source.card.abilities:
            if ability.timing == "static" and any(isinstance(effect, fx.Control) for effect in ability.effects):
                _qualities(w)
                context = Context(source.controller, source.card, source, PRINTED_KEYWORDS)
                if reading.holds(w, context, ability.condition) and not is_immune(w, host, context):
                    for member in host.members if source.age > host.linked_at else [host]:
                        if since[member] < source.age:
                            give(member, source.controller, source.age)


def _qualities(w):
    def reaching(thing, statics, kinds):
        resolved = resolved_on(thing, kinds) if thing.effects or thing.partner else []
        return resolved, [it for it in statics if is_for(w, it, thing)]

    statics = always(w, fx.Identity, ALL_PRINTED)
    for thing in w.battle:
        keywords, thing.tags, thing.affiliations = thing.printed
        thing.immunities = []
        resolved, mine = reaching(thing, statics, fx.Identity)
        effects = resolved + [it for it in mine if not is_immune(w, thing, it.context, keywords)]
        for effect in sorted((it.effect for it in effects), key=lambda effect: effect.removes):
            names, change = f"{effect.kind}s", set.difference if effect.removes else set.union
            setattr(thing, names, change(getattr(thing, names), effect.names))
    statics = always(w, fx.CardRule, PRINTED_KEYWORDS)
    for thing in w.battle:
        resolved, mine = reaching(thing, statics, fx.CardRule)
        thing.immunities = [it for it in resolved + mine if it.effect.rule == "immune_to"]
    statics = always(w, (fx.Grant, fx.Remove), PRINTED_KEYWORDS)
    for thing in w.battle:
        thing.keywords = _keywords(w, thing, *reaching(thing, statics, (fx.Grant, fx.Remove)))


def givers(w, thing):
    """The cards whose printed stats and keywords it gets."""
    members = thing.members
    attached = [it for it in w.battle if it.host in members and not it.stowed]
    return attached + ([zone] if w.combat and (zone := reading.zone_of(w, thing)) else [])


def _keywords(w, thing, resolved, statics):
    granted, removed = set(thing.printed[0]), set()
    for giver in givers(w, thing):
        granted |= spelled_out(giver.card.keywords) - {"unique"}

    def take(it):
        (granted if isinstance(it.effect, fx.Grant) else removed).update(spelled_out(it.effect.keywords))

    own = [it for it in statics if it.context.source in thing.members]
    for it in resolved + own:
        if counts_now(w, it, thing):
            take(it)
    to_come = [it for it in statics if it not in own and counts_now(w, it, thing)]
    while to_come:
        it = _next_of(to_come)
        to_come.remove(it)
        its_own_gift = set(it.effect.keywords if isinstance(it.effect, fx.Grant) else ())
        if not is_immune(w, thing, it.context, granted - removed - its_own_gift):
            take(it)
    return granted - removed


def _next_of(to_come):
    """Rule 9.7."""
    first = [it for it in to_come if any(word.startswith("immune_to") for word in it.effect.keywords)]
    granting = [it for it in first if isinstance(it.effect, fx.Grant)]

    def waits(it):
        mine = f"immune_to_{it.context.card.type}"
        if it in granting and mine in it.effect.keywords:
            return False
        return any(mine in other.effect.keywords for other in first if other is not it)

    return ([it for it in first if not waits(it)] or granting or first or to_come)[0]


def stats(w, warrior):
    """Its four stats, and under "bonus" what its kills score besides."""
    found = {stat: sum(getattr(member.card, stat) for member in warrior.members) for stat in STATS} | {"bonus": 0}
    effects = on_card(w, warrior, (fx.SetStats, fx.AddStats, fx.KillBonus, fx.DoubleStats, fx.SwapStats))

    def each(kind):
        return [(it.effect, it.context) for it in effects if isinstance(it.effect, kind)]

    for effect, context in each(fx.SetStats):
        for stat in STATS:
            if getattr(effect, stat) is not None:
                found[stat] = reading.number(w, context, getattr(effect, stat))
    for giver in givers(w, warrior):
        changes = [it.effect for it in on_card(w, giver, fx.GearBonus)] if giver.type == "gear" else []
        for stat in STATS if giver.type in ("animal", "zone") else STATS[:3]:
            bonus = getattr(giver.card, stat)
            if bonus > 0:
                bonus = (bonus + sum(it.add for it in changes)) * 2 ** sum(it.double for it in changes)
            found[stat] = held(found[stat] + bonus)
    for effect, context in each(fx.AddStats):
        for stat in STATS:
            found[stat] = held(found[stat] + reading.number(w, context, getattr(effect, stat)))
    for effect, context in each(fx.KillBonus):
        found["bonus"] = held(found["bonus"] + reading.number(w, context, effect.amount))
    for effect, _ in each(fx.DoubleStats):
        for stat in set(effect.stats):
            found[stat] = held(2 * found[stat])
    for effect, _ in each(fx.SwapStats):
        one, other = effect.stats
        found[one], found[other] = found[other], found[one]
    return found | {"value": max(0, found["value"])}


def end(w, test):
    """End the resolved effects that pass a test."""
    for holder in (w, *w.battle):
        holder.effects = [it for it in holder.effects if not test(it)]
