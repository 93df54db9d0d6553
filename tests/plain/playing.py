"""The order of play (sections 2, 3 and 4.3)."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from plain import fighting, lasting, moving, reading, starting
from plain.asking import DONE, ask, ask_for_some, naming
from plain.effects import ACT_ONCE, Resolution
from plain.pictures import Choice
from plain.things import Combat, Context, GameOver, Interrupted, Player, Thing
from supertrooper.cards import effects as fx
from supertrooper.cards.selectors import Select, parts_of


@lru_cache(maxsize=4)
def looked_back_on(pool):
    return {each for part in parts_of(tuple(pool.values())) if isinstance(part, Select) for each in part.just}


def play(w, position):
    """Play from a position to the end, leaving the outcome in `w.result`."""
    w.turn, w.active = position.turn, position.active
    for seat, side in enumerate(position.sides):
        piles = [
            [Thing(w.pool[card], seat, place, w.tick()) for card in getattr(side, place)]
            for place in ("hand", "deck", "grave")
        ]
        w.players.append(Player(seat, side.credits, side.reputation, *piles))
    for seat, side in enumerate(position.sides):
        for it in side.battle:
            lasting.work_out(w)
            mages = [each for each in w.warriors(seat) if "mage" in each.keywords]
            thing = Thing(w.pool[it.card], seat, "battle", w.tick(), bringer=seat, wounded=it.wounded, sphere=it.sphere)
            thing.caster = mages[0] if mages and thing.type == "enchantment" else None
            w.battle.append(thing)
    w.remembered = looked_back_on(w.pool)
    with suppress(GameOver):
        moving.settle(w)
        while True:
            with suppress(Interrupted):
                step(w)


def step(w):
    if w.gear_to_choose:
        choose_gear(w, w.gear_to_choose[0])
    elif w.waiting:
        admit(w, w.waiting[0])
    elif w.queue:
        if window(w, w.queue[-1].owner + 1):
            resolve(w, w.queue[-1])
            moving.settle(w)
    elif w.combat:
        go_on_with(w, w.combat)
    elif w.phase == "main":
        main(w)
    elif w.phase == "end window":
        if empty_window(w):
            w.phase = "end"
            moving.happen_to_player(w, "turn_end", w.active)
            moving.settle(w)
    else:
        next_turn(w)


def after_entering(w):
    if w.entries >= w.rules.max_items_per_turn:
        moving.finish(w, "loop")
    moving.settle(w)


def window(w, first):
    """Whether everybody has passed."""
    while w.passes < len(w.players):
        player = w.players[(first + w.passes) % len(w.players)]
        choices = starting.uses(w, player.seat, in_window=True)
        is_asked = choices or (player.hand and not w.auto_pass)
        if is_asked and (use := ask(w, player.seat, "priority", {Choice("pass"): None} | choices)):
            use()
            after_entering(w)
            return False
        w.passes += 1
    w.passes = 0
    return True


def empty_window(w):
    if not window(w, w.active):
        return False
    for thing in public_cards(w):
        thing.just = set()
    return True


def public_cards(w):
    return w.battle + [it for player in w.players for it in player.grave]


def main(w):
    if any(it.just for it in public_cards(w)):
        if empty_window(w):
            moving.settle(w)
        return
    if w.must_attack_now:
        warrior = w.must_attack_now[0]
        is_ready = warrior.in_battle and warrior.controller == w.active and not fighting.bans(w, warrior)
        if is_ready and fighting.has_prey(w, warrior):
            starting.declare(w, warrior.elder, "an effect")
            after_entering(w)
        w.must_attack_now.pop(0)
        return
    if start := ask(w, w.active, "main", {Choice("end_turn"): None} | starting.main_choices(w, w.active)):
        start()
    elif keen := starting.due(w, w.active):
        starting.declare(w, keen[0], "action")
    else:
        w.phase = "end window"
        return
    after_entering(w)


def admit(w, item):
    """A trigger or a copy enters the Queue, unless it is dropped."""
    ability, context = item.ability, replace(item.context)
    options = [starting.targets_for(w, context, target) for target in ability.targets]
    wanted = list(zip(ability.targets, options, strict=True))
    is_allowed = item.kind != "copy" or reading.holds(w, context, ability.condition)
    if is_allowed and all(target.up_to or len(things) >= target.count for target, things in wanted):
        context.targets = [
            ask_for_some(w, item.owner, "target", things, it.count, it.up_to, it.pair) for it, things in wanted
        ]
        starting.name_the_opponent(w, ability, context)
        item.context = context
        starting.enter(w, item)
    w.waiting.remove(item)
    lasting.work_out(w)
    if w.entries >= w.rules.max_items_per_turn:
        moving.finish(w, "loop")


def resolve(w, item):
    moving.take_out(w, item)
    lasting.work_out(w)
    context, warrior = item.context, item.context.source
    if item.kind == "mine":
        moving.add(w.players[item.owner], "credits", 1)
        moving.happen_to_player(w, "mines", item.owner)
    elif item.kind == "transfer":
        if warrior.in_battle and warrior.controller == item.owner:
            moving.transfer(w, {warrior: item.sphere})
    elif item.kind == "attack":
        if fighting.is_legal(w, combat := Combat(item, warrior, context.other, item.tactic, item.zone)):
            w.combat = combat
            moving.happen(w, "attacks", warrior, combat.defender, combat.defending)
            if combat.defender:
                moving.happen(w, "attacked", combat.defender, warrior, combat.seat)
    elif tested_again(w, item):
        carry_out(w, item)
    elif item.kind == "card":
        moving.put(w, item, "grave")


def tested_again(w, item):
    context, card, seat = item.context, item.card, item.owner
    if item.kind == "card":
        if card.type in starting.SPELLS and context.caster.elder not in starting.casters_for(w, card, seat):
            return False
        if starting.needs_a_host(card) and context.host not in starting.hosts_for(w, card, seat):
            return False
    judge = Context(seat, card) if item.kind == "card" else replace(context)
    named = context.targets
    context.targets = [
        [
            it
            for it in things
            if not it.gone and reading.includes(w, judge, target.cards, it) and starting.can_be_named(w, judge, it)
        ]
        for target, things in zip(item.ability.targets, named, strict=True)
    ]
    if named:
        first = named[0][0] if named[0] else None
        context.controller = first.controller if first in context.targets[0] else None
    return any(context.targets) or not any(named)


def carry_out(w, item):
    context = item.context
    if item.kind == "card" and item.type not in ACT_ONCE:
        context.source = moving.arrive(w, item, item.owner, context.host, context.caster)
        item.kind = "ability"
    w.resolving = item
    Resolution(w, context).run(item.ability.effects)
    w.resolving = None
    if item.kind == "card":
        moving.put(w, item, context.afterwards)


def go_on_with(w, combat):
    if combat.step == "zone":
        defender = combat.defender
        if defender and defender.in_battle and (zones := fighting.zones_for(w, defender)):
            combat.defender_zone = ask(w, defender.controller, "zone", naming(w, "zone", zones) | {DONE: None})
        combat.step = "gear"
        moving.settle(w)
    elif combat.step == "gear":
        members = [member for it in reading.combatants(w) if it.in_battle for member in it.members]
        w.gear_to_choose += [member for member in members if any(it.stowed for it in w.attached(member))]
        combat.step = "window"
    elif empty_window(w):
        fighting.strike(w)
        moving.settle(w)


def choose_gear(w, warrior):
    def limit(piece):
        return "hands" if piece.card.slot in moving.HANDS else piece.card.slot

    carried = [it for it in w.attached(warrior) if it.card.slot and warrior.in_battle]
    contested = [it for it in carried if any(other.stowed and limit(other) == limit(it) for other in carried)]
    chosen, was_asked = keeping_aloft(w, warrior, contested), False
    while fitting := [it for it in contested if it not in chosen and moving.gear_fits(it, chosen)]:
        was_asked = True
        if not (piece := ask(w, warrior.controller, "gear", naming(w, "gear", fitting) | {DONE: None})):
            break
        chosen.append(piece)
    w.gear_to_choose.pop(0)
    for piece in contested if was_asked else ():
        piece.stowed = piece not in chosen
    for piece in carried:
        if piece.arrived_stowed and not piece.stowed:
            moving.happen(w, "arrives", piece, only=piece)
        piece.arrived_stowed = False
    if was_asked:
        moving.settle(w)


def keeping_aloft(w, warrior, contested):
    """The gear without which a combatant would lose its sphere, trying the newest first."""
    in_use, needed = [it for it in contested if not it.stowed and reading.in_combat(w, warrior)], []
    for piece in reversed(in_use):
        piece.stowed = True
        lasting.work_out(w)
        if not moving.can_be_in(warrior, warrior.sphere):
            piece.stowed = False
            needed.append(piece)
    for piece in in_use:
        piece.stowed = False
    lasting.work_out(w)
    return needed


def next_turn(w):
    moving.add(w.players[w.active], "credits", sum(w.actions.values()))
    w.actions = {"ordinary": 0, "attack": 0}
    if w.turn >= w.scaled(w.rules.max_turns):
        moving.finish(w, "turn_limit")
    player = w.opponents(w.active)[0]
    w.turn, w.active, w.phase, w.entries, w.must_attack_now = w.turn + 1, player.seat, "main", 0, []
    w.attacked = w.recycled = False
    w.actions = {"ordinary": 2 + player.next_turn["ordinary"], "attack": 1 + player.next_turn["attack"]}
    player.next_turn = {"ordinary": 0, "attack": 0}
    lasting.end(
        w, lambda it: it.effect.until == "turn" or (it.effect.until == "next_turn" and it.context.seat == w.active)
    )
    for thing in w.battle:
        thing.this_turn, thing.shields = set(), 0
    lasting.work_out(w)
    more = {"hand_size": 0, "turn_draw": 0}
    for it in lasting.on_player(w, player.seat, fx.Drawing):
        more[it.effect.kind] += reading.number(w, it.context, it.effect.amount)
    moving.draw(w, player, max(0, max(1, w.rules.hand_size + more["hand_size"] - len(player.hand)) + more["turn_draw"]))
    moving.settle(w)
    moving.happen_to_player(w, "turn_start", w.active)
    moving.settle(w)
