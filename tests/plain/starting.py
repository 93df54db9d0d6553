"""What a player may start, at what price, and what they name for it."""

from dataclasses import replace

from attrs import evolve

from plain import fighting, lasting, moving, reading
from plain.asking import DONE, ask, ask_for_discards, ask_for_some, name_of, naming
from plain.pictures import Choice
from plain.things import Context, Item
from supertrooper.cards import Ability, walk
from supertrooper.cards import effects as fx
from supertrooper.cards.card import is_about_playing, priced_by
from supertrooper.cards.selectors import Select

SPELLS, CARRIED = ("incantation", "enchantment"), ("gear", "animal")


def played(card):
    return next((it for it in card.abilities if it.timing == "play"), None) or Ability(timing="play")


def can_be_named(w, context, thing):
    barred = thing.keywords & {"cant_be_targeted", f"immune_to_{context.card.type}"}
    return thing.place != "battle" or not (barred or lasting.is_immune(w, thing, context))


def targets_for(w, context, target):
    things = [it for it in reading.select(w, context, target.cards) if can_be_named(w, context, it)]
    return [it for it in things if not target.pair or any(reading.can_link(it, other) for other in things)]


def casters_for(w, card, seat):
    mages = [it for it in w.warriors(seat) if "mage" in it.keywords and reading.admits(w, card, seat, it)]
    return [it for it in mages if not lasting.has_rule(w, it, "cant_cast", card, seat)]


def needs_a_host(card):
    return card.host is not None or card.type in CARRIED


def hosts_for(w, card, seat):
    context = Context(seat, card)
    wanted = evolve(card.host or Select(), types=("warrior",), owner="you") if card.type in CARRIED else card.host
    return [
        member
        for it in reading.select(w, context, wanted)
        if can_be_named(w, context, it) and (card.type != "gear" or reading.admits(w, card, seat, it))
        if not lasting.has_rule(w, it, "cant_attach", card, seat)
        for member in it.members
    ]


def about_playing(w, card, seat, kind):
    """The effects of a kind on playing this card, its own among them, each with its context."""
    found = [
        (it.effect, it.context)
        for it in lasting.on_player(w, seat, kind)
        if reading.passes(w, it.context, it.effect.cards, Item(card, seat, "hand"))
    ]
    own = Context(seat, card)
    for ability in card.abilities:
        if is_about_playing(ability) and reading.holds(w, own, ability.condition):
            found += [(effect, own) for effect in ability.effects if isinstance(effect, kind)]
    return found


def play_rules(w, card, seat):
    return {effect.rule for effect, _ in about_playing(w, card, seat, fx.PlayRule)}


def due(w, seat):
    """The warriors that must still attack."""
    if seat != w.active or not w.actions["attack"]:
        return []
    keen = [it for it in w.warriors(seat) if "must_attack" in it.keywords and not has_mark(it, "attacked")]
    return [it for it in keen if not fighting.bans(w, it) and fighting.has_prey(w, it)]


def has_mark(warrior, mark):
    return any(mark in member.this_turn for member in warrior.members)


def spare_actions(w, seat):
    return sum(w.actions.values()) - bool(due(w, seat)) if seat == w.active and not w.attacked else 0


class Use:
    """Playing a card of the hand, or activating an ability."""

    def __init__(self, w, thing, ability=None):
        self.w, self.thing, self.is_play = w, thing, ability is None
        self.player = w.players[thing.controller]
        card, seat = thing.card, thing.controller
        self.ability = ability = ability or played(card)
        self.context = Context(seat, card, None if self.is_play else thing)
        self.actions = ability.cost.actions
        self.credits = 0 if priced_by(ability) else max(0, reading.number(w, self.context, ability.cost.credits))
        if self.is_play:
            prices = about_playing(w, card, seat, fx.Price)
            self.actions += card.actions + sum(effect.actions for effect, _ in prices)
            self.credits += card.price + sum(reading.number(w, context, effect.credits) for effect, context in prices)
        self.actions, self.credits = max(0, self.actions), max(0, self.credits)

    def choice(self):
        cost = {"actions": self.actions, "credits": self.credits, "reputation": self.ability.cost.reputation}
        if self.is_play:
            return Choice("play", self.thing.card.id, **cost)
        index = [id(each) for each in self.thing.card.abilities].index(id(self.ability))
        return Choice("activate", self.thing.card.id, name_of(self.w, self.thing), detail=index, **cost)

    def _surcharge(self, thing):
        context = replace(self.context, host=thing, targets=[[thing]])
        return max(0, reading.number(self.w, context, self.ability.cost.credits))

    def _affordable(self, step, things):
        if priced_by(self.ability) != step:
            return things
        return [it for it in things if self.credits + self._surcharge(it) <= self.player.credits]

    def _hosts(self):
        return self._affordable("host", hosts_for(self.w, self.thing.card, self.player.seat))

    def _targets(self, at):
        return self._affordable(at or "target", targets_for(self.w, self.context, self.ability.targets[at]))

    def _to_give_up(self):
        things = reading.select(self.w, self.context, self.ability.cost.give_up)
        return [it for it in things if it.in_battle and it.controller == self.player.seat]

    def _most_to_pay(self):
        cost = self.ability.cost
        due = self.credits if cost.any_amount == "credits" else cost.reputation
        return min(99, getattr(self.player, cost.any_amount) - due)

    def obstacles(self, in_window):
        """Every reason why not, as the codes of refusals."""
        w, card, player, ability, cost = self.w, self.thing.card, self.player, self.ability, self.ability.cost
        no_target = any(len(self._targets(at)) < it.count for at, it in enumerate(ability.targets) if not it.up_to)
        no_host = self.is_play and needs_a_host(card) and not self._hosts()
        no_actions = self.actions > 0 and self.actions > spare_actions(w, player.seat)
        reasons = {
            "actions": no_actions,
            "after_attack": no_actions and w.attacked,
            "credits": self.credits > player.credits or (priced_by(ability) and (no_target or no_host)),
            "reputation": cost.reputation > player.reputation,
            "discard": cost.discard > len(player.hand) - self.is_play,
            "recover": cost.recover and not reading.select(w, self.context, cost.recover),
            "give_up": cost.give_up and not self._to_give_up(),
            "condition": not reading.holds(w, self.context, ability.condition),
            "no_target": no_target,
            "no_host": no_host,
        }
        if cost.any_amount and self._most_to_pay() < 1:
            reasons[cost.any_amount] = True
        if self.is_play:
            rules = play_rules(w, card, player.seat)
            reasons |= {
                "timing": in_window and card.type != "surprise" and "as_surprise" not in rules,
                "banned": "cant_play" in rules,
                "no_surprises": card.type == "surprise" and "no_surprises" in lasting.imposed(w, player.seat),
                "unique": "unique" in card.keywords and any(it.card is card for it in w.battle),
                "no_caster": card.type in SPELLS and not casters_for(w, card, player.seat),
            }
        return {code for code, holds in reasons.items() if holds}

    def _ask_for_one(self, kind, things):
        choices = {}
        for thing in things:
            choices |= naming(self.w, kind, [thing], credits=self._surcharge(thing))
        choices = {
            choice: next(it for it in things if name_of(self.w, it) == choice.target and it.card is thing.card)
            for choice, thing in choices.items()
        }
        thing = ask(self.w, self.player.seat, kind, choices)
        self.credits += self._surcharge(thing)
        return [thing]

    def __call__(self):
        w, card, player, ability, cost = self.w, self.thing.card, self.player, self.ability, self.ability.cost
        seat, context = player.seat, replace(self.context, targets=[])
        if self.is_play and card.type in SPELLS:
            [context.caster] = ask_for_some(w, seat, "caster", casters_for(w, card, seat), 1)
        if self.is_play and needs_a_host(card):
            priced, hosts = priced_by(ability) == "host", self._hosts()
            [context.host] = self._ask_for_one("host", hosts) if priced else ask_for_some(w, seat, "host", hosts, 1)
        for at, target in enumerate(ability.targets):
            if at == 0 and priced_by(ability) == "target":
                context.targets.append(self._ask_for_one("target", self._targets(0)))
            else:
                things = self._targets(at)
                context.targets.append(ask_for_some(w, seat, "target", things, target.count, target.up_to, target.pair))
        discards = ask_for_discards(w, seat, [it for it in player.hand if it is not self.thing], cost.discard)
        recovered = (
            ask_for_some(w, seat, "recover", reading.select(w, self.context, cost.recover), 1) if cost.recover else []
        )
        if cost.give_up:
            things = self._to_give_up()
            context.chosen = (
                things if cost.give_up == Select(which="self") else ask_for_some(w, seat, "give_up", things, 1)
            )
        if cost.any_amount:
            amounts = range(1, self._most_to_pay() + 1)
            context.paid = ask(
                w, seat, "amount", {Choice("amount", detail=n, **{cost.any_amount: n}): n for n in amounts}
            )
        name_the_opponent(w, ability, context)

        spend_actions(w, self.actions)
        if self.is_play:
            moving.take_out(w, self.thing)
        elif ability.once_per_turn:
            self.thing.this_turn.add(id(ability))
        enter(
            w, Item(card, seat, "queue", kind="card" if self.is_play else "ability", ability=ability, context=context)
        )
        moving.add(player, "credits", -self.credits)
        moving.add(player, "reputation", -cost.reputation)
        if cost.any_amount:
            moving.add(player, cost.any_amount, -context.paid)
        for thing in discards:
            moving.put(w, thing, "grave")
        for thing in recovered:
            moving.put(w, thing, "deck_bottom")
        if cost.give_up or cost.destroy_self:
            moving.depart(w, {context.chosen[0]: cost.to} if cost.give_up else {self.thing: "grave"})


def needs_one_opponent(effect):
    if isinstance(effect, fx.Look | fx.Fetch):
        return effect.cards.owner == "opponent"
    return isinstance(effect, fx.Take) or "opponent" in (getattr(effect, "player", None), getattr(effect, "by", None))


def name_the_opponent(w, ability, context):
    seat, combat = context.seat, w.combat
    named = [context.host] * (ability.timing == "play") + [it for group in context.targets for it in group]
    seats = [it.controller for it in named if it] + [context.opponent]
    if combat and seat in (combat.seat, combat.defending):
        seats += [combat.seat, combat.defending]
    context.opponent = next((each for each in seats if each not in (None, seat)), None)
    if context.opponent is None and any(map(needs_one_opponent, walk(ability.effects))):
        choices = {Choice("opponent", seat=player.seat): player.seat for player in w.opponents(seat)}
        context.opponent = ask(w, seat, "opponent", choices) if len(choices) > 1 else next(iter(choices.values()))


def spend_actions(w, count):
    ordinary = min(count, w.actions["ordinary"])
    w.actions = {"ordinary": w.actions["ordinary"] - ordinary, "attack": w.actions["attack"] - (count - ordinary)}


def enter(w, item):
    w.queue.append(item)
    w.passes = 0
    w.entries += 1


def uses(w, seat, in_window):
    found = [Use(w, thing) for thing in w.players[seat].hand]
    for thing in w.battle:
        if thing.controller == seat and not thing.stowed and "cant_activate" not in thing.keywords:
            timings = ("surprise",) if in_window else ("surprise", "action")
            ready = [it for it in thing.card.abilities if it.timing in timings and id(it) not in thing.this_turn]
            found += [Use(w, thing, ability) for ability in ready]
    return {use.choice(): use for use in reversed(found) if not use.obstacles(in_window)}


def attacks_by(w, warrior):
    """The ways in which it may attack, each with what does it."""
    if fighting.bans(w, warrior):
        return {}
    found, about = {}, ("attack", warrior.card.id, name_of(w, warrior))
    is_free, keen = has_mark(warrior, "free attack"), due(w, warrior.controller)
    actions = w.actions["attack"] - (bool(keen) and warrior not in keen)
    if (is_free or actions > 0) and fighting.has_prey(w, warrior):
        found[Choice(*about, actions=0 if is_free else 1)] = lambda: declare(
            w, warrior, "free attack" if is_free else "action"
        )
    if has_mark(warrior, "follow up") and "cant_attack_directly" not in warrior.keywords:
        for player in w.opponents(warrior.controller):
            found[Choice(*about, player.seat)] = lambda seat=player.seat: declare(w, warrior, "follow up", seat)
    return found


def declare(w, attacker, paid_by, victim=None):
    seat, zone, tactic = attacker.controller, None, None
    if "attacks_from_zone" in attacker.keywords and (zones := fighting.zones_for(w, attacker)):
        zone = ask(w, seat, "zone", naming(w, "zone", zones) | {DONE: None})
    choices = {Choice("direct", seat=victim): (victim, None)} if victim is not None else {}
    for player in w.opponents(seat) if victim is None else ():
        able = naming(w, "defender", fighting.defenders(w, attacker, player.seat))
        choices |= {choice: (player.seat, it) for choice, it in able.items()}
        if fighting.is_open(w, attacker, player.seat):
            choices[Choice("direct", seat=player.seat)] = (player.seat, None)
    defending, defender = ask(w, seat, "defender", choices)
    if defender:
        tactic = ask(
            w, seat, "tactic", {Choice("tactic", detail=it): it for it in fighting.tactics(w, attacker, defender)}
        )
    w.attacked = True
    if paid_by == "action":
        w.actions["attack"] -= 1
        if "mass_attack" in lasting.imposed(w, seat):
            for member in [member for it in w.warriors(seat) for member in it.members]:
                member.this_turn.add("free attack")
    for member in attacker.members:
        member.this_turn = member.this_turn - {"free attack" if paid_by == "action" else paid_by} | {"attacked"}
    context = Context(seat, attacker.card, attacker, other=defender, opponent=defending)
    item = Item(attacker.card, seat, "queue", kind="attack", context=context, tactic=tactic, zone=zone)
    item.follow_up = paid_by == "follow up"
    enter(w, item)


def errand(w, kind, seat, warrior=None, sphere=None):
    spend_actions(w, 1)
    card = warrior and warrior.card
    enter(w, Item(card, seat, "queue", kind=kind, context=Context(seat, card, warrior), sphere=sphere))


def recycle(w, player):
    [thing] = ask_for_discards(w, player.seat, player.hand, 1)
    w.recycled = True
    moving.put(w, thing, "grave")


def main_choices(w, seat):
    """All but ending the turn."""
    found, player, spare = uses(w, seat, in_window=False), w.players[seat], spare_actions(w, seat)
    if spare and "no_mining" not in lasting.imposed(w, seat):
        found[Choice("mine", actions=1)] = lambda: errand(w, "mine", seat)
    if player.hand and not w.recycled:
        found[Choice("recycle")] = lambda: recycle(w, player)
    for warrior in w.warriors(seat):
        found |= attacks_by(w, warrior)
        for sphere in fighting.TACTICS:
            if spare and sphere != warrior.sphere and moving.can_be_in(warrior, sphere):
                choice = Choice("transfer", warrior.card.id, name_of(w, warrior), detail=sphere, actions=1)
                found[choice] = lambda it=warrior, to=sphere: errand(w, "transfer", seat, it, to)
    return found
