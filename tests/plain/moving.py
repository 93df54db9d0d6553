"""Cards arrive, leave and are harmed, abilities notice, and the state settles."""

from dataclasses import replace

from plain import lasting, reading
from plain.things import Context, GameOver, Item, Thing, held
from supertrooper.cards import effects as fx
from supertrooper.cards.selectors import Select

NEEDS = {"air": "flying", "surface": "swimming", "underwater": "diving"}
HANDS = {"weapon": 1, "two_handed": 2}


def add(player, resource, amount):
    setattr(player, resource, held(getattr(player, resource) + amount, 0))


def take_out(w, thing):
    thing.gone = True
    piles = {"battle": w.battle, "queue": w.queue}
    pile = piles[thing.place] if thing.place in piles else getattr(w.players[thing.owner], thing.place)
    if thing in pile:
        pile.remove(thing)


def put(w, old, to):
    """Move a card anywhere but to the battle."""
    take_out(w, old)
    thing = Thing(old.card, old.owner, to.partition("_")[0], w.tick())
    pile = getattr(w.players[old.owner], thing.place)
    pile.insert(0 if to == "deck_top" else len(pile), thing)
    return thing


def draw(w, player, count):
    for thing in player.deck[:count]:
        put(w, thing, "hand")


def gear_fits(piece, in_use):
    if piece.card.slot in HANDS:
        return sum(HANDS.get(it.card.slot, 0) for it in [piece, *in_use]) <= 2
    return piece.card.slot is None or all(it.card.slot != piece.card.slot for it in in_use)


def arrive(w, old, seat, host=None, caster=None):
    take_out(w, old)
    thing = Thing(old.card, old.owner, "battle", w.tick(), bringer=seat, host=host, caster=caster)
    if host and not gear_fits(thing, [it for it in w.attached(host) if not it.stowed]):
        thing.stowed = thing.arrived_stowed = True
        if host not in w.gear_to_choose:
            w.gear_to_choose.append(host)
    w.battle.append(thing)
    happen(w, "arrives", thing)
    return thing


def depart(w, leaving, killed=()):
    """Take cards from the battle at one moment, each to its place in `leaving`. Gives what they have become."""
    for thing in leaving:
        happen(w, "leaves", thing)
    new = remove(w, {member: to for thing, to in leaving.items() for member in thing.members})
    for thing, now in new.items():
        if now.place == "grave":
            remember(w, "leaves", now)
            if any(member in killed for member in thing.members):
                remember(w, "killed", now)
    for item in w.waiting:
        context = item.context
        dead = {"killed": context.subject, "leaves": context.subject, "kills": context.other}.get(context.happening)
        if dead in new:
            is_about_itself = context.source in dead.members and subject_of(item.card, item.ability).which == "self"
            context.moved = [new[it] for it in ([context.source] if is_about_itself else dead.members)]
            context.moved.sort(key=lambda it: it.age)
    return list(new.values())


def remove(w, leaving):
    lasting.work_out(w)
    for thing, stats in [(it, lasting.stats(w, it)) for it in leaving if it.type == "warrior"]:
        thing.last_stats = stats
    new = {thing: put(w, thing, to) for thing, to in leaving.items()}
    lasting.end(w, lambda it: it.effect.until == "source_leaves" and it.context.source in leaving)
    return new


def can_be_in(warrior, sphere):
    return sphere == "ground" or NEEDS[sphere] in warrior.keywords


def transfer(w, spheres):
    going = [it for it, sphere in spheres.items() if it.sphere != sphere and can_be_in(it, sphere)]
    for warrior in going:
        for member in warrior.members:
            member.sphere = spheres[warrior]
    for warrior in going:
        happen(w, "transfers", warrior)
    return going


def takes_a_wound(warrior):
    """Whether a wound gets through, using up a shield if not."""
    if "cant_be_wounded" in warrior.keywords:
        return False
    shields = warrior.shields
    for member in warrior.members:
        member.shields = max(0, shields - 1)
    return not shields


def is_frail(warrior):
    return warrior.wounded or "fragile" in warrior.keywords


def award(w, victim, seat, killer):
    """Who would score the kill, and how much."""
    amount = lasting.stats(w, victim)["value"]
    rules = [it for it in lasting.on_card(w, victim, fx.Scoring) if it.effect.role == "victim"]
    if killer:
        amount += (killer.last_stats or lasting.stats(w, killer))["bonus"]
        rules += [it for it in lasting.on_card(w, killer, fx.Scoring) if it.effect.role == "killer" and not killer.gone]
    scorer = seat if seat != victim.controller else None
    if rules:
        rule = sorted(rules, key=lambda it: it.age)[-1]
        scorer = {"you": rule.context.seat, "victim": victim.controller, "nobody": None}[rule.effect.player]
    return scorer, max(0, amount)


def land(w, blows, leaving=None, awards=None):
    """Each blow is (victim, whether it kills, seat, the warrior who deals it). Other cards may leave with the dead."""
    dead = [victim for victim, kills, _, _ in blows if kills]
    scores = [awards[victim] if awards else award(w, victim, seat, by) for victim, kills, seat, by in blows if kills]
    for victim, kills, _, by in blows:
        for member in () if kills else victim.members:
            member.wounded = True
        for member in by.members if kills and by and not by.gone else ():
            member.has_killed.add(victim.controller)
    for victim, kills, seat, by in blows:
        happen(w, "killed" if kills else "wounded", victim, by, seat)
        if by:
            happen(w, "kills" if kills else "wounds", by, victim, victim.controller)
    new = depart(w, dict.fromkeys(dead, "grave") | (leaving or {}), dead)
    for scorer, amount in scores:
        if scorer is not None:
            add(w.players[scorer], "reputation", amount)
    return new


def remember(w, happening, thing):
    if happening in w.remembered:
        thing.just.add(happening)


def subject_of(card, ability):
    about_cards = [each for each in ability.trigger.happenings if each not in ("turn_start", "turn_end", "mines")]
    has_host = card.host is not None or card.type in ("gear", "animal", "zone")
    is_about_host = has_host and about_cards[0] not in ("arrives", "leaves")
    return ability.trigger.subject or Select(which="host" if is_about_host else "self")


def listeners(w, happening):
    abilities = [(it, ability) for it in w.battle for ability in it.card.abilities if ability.trigger]
    found = [(it, ability) for it, ability in abilities if happening in ability.trigger.happenings]
    if found:
        lasting.work_out(w)
    return [(it, ability, Context(it.controller, it.card, it)) for it, ability in found]


def happen(w, happening, subject, other=None, party=None, only=None):
    if happening not in ("killed", "leaves") and subject.in_battle and not only:
        remember(w, happening, subject)
    for source, ability, context in listeners(w, happening):
        if only in (None, source) and reading.includes(w, context, subject_of(source.card, ability), subject):
            opponent = party if subject.controller == context.seat else subject.controller
            context = replace(context, happening=happening, subject=subject, other=other, controller=subject.controller)
            context.opponent = None if opponent == context.seat else opponent
            if source.type == "zone" and reading.zone_of(w, subject) is source:
                context.host = subject
            if not source.stowed and reading.holds(w, context, ability.condition):
                trigger(w, source, ability, context)


def happen_to_player(w, happening, seat):
    for source, ability, context in listeners(w, happening):
        context.controller, context.opponent = seat, None if seat == context.seat else seat
        is_concerned = reading.concerns(ability.trigger.player, context.seat, seat)
        if is_concerned and not source.stowed and reading.holds(w, context, ability.condition):
            trigger(w, source, ability, context)


def trigger(w, source, ability, context):
    if not (ability.once_per_turn and id(ability) in source.this_turn):
        source.this_turn.add(id(ability))
        w.waiting.append(Item(source.card, context.seat, "queue", kind="trigger", ability=ability, context=context))


def settle(w):
    while _tidy(w):
        pass
    if any(player.reputation >= w.rules.goal for player in w.round_from(0)):
        finish(w, "reputation")
    for source, ability, context in listeners(w, "becomes_true"):
        if source.stowed or not reading.holds(w, context, ability.condition):
            source.true_before.discard(id(ability))
        elif id(ability) not in source.true_before:
            source.true_before.add(id(ability))
            trigger(w, source, ability, context)
    seats = len(w.players)
    w.waiting.sort(key=lambda it: ((it.owner - w.active) % seats, it.context.source.age if it.context.source else 0))


def _tidy(w):
    lasting.work_out(w)
    fallen = [it for it in w.battle if not can_be_in(it, it.sphere)]
    orphans = [it for it in w.battle if (it.host or it.caster) and (it.host or it.caster).gone]
    uniques = [it for it in w.battle if "unique" in it.card.keywords and it not in orphans]
    doubles = [it for at, it in enumerate(uniques) if any(older.card is it.card for older in uniques[:at])]
    for warrior in fallen:
        warrior.sphere = "ground"
    for things in (orphans, doubles):
        if things:
            depart(w, dict.fromkeys(reading.once(things), "grave"))
    return fallen or orphans or doubles


def finish(w, reason):
    def merit(player):
        return (0, w.leavers.index(player.seat)) if player.left else (1, player.reputation)

    places = {player.seat: 1 + sum(merit(other) > merit(player) for other in w.players) for player in w.players}
    best = [seat for seat, place in places.items() if place == 1]
    w.result = (best[0] if len(best) == 1 else None, reason, places)
    raise GameOver
