"""What each effect does (section 10)."""

from collections import Counter
from dataclasses import replace

from attrs import evolve

from plain import fighting, lasting, moving, reading, starting
from plain.asking import DONE, ask, ask_for_discards, ask_for_some
from plain.pictures import Choice
from plain.things import Context, Interrupted, Item, Lasting, held
from supertrooper.cards import effects as fx

ACT_ONCE = ("event", "surprise", "incantation")
DESTINATIONS = ("battle", "hand", "grave", "deck_top", "deck_bottom", "removed")
ON_PLAYERS = (fx.Price, fx.Impose, fx.PlayRule, fx.PlayerImmunity, fx.Drawing)


def by_name(things):
    """A hand or a deck in an order that tells nothing."""
    return sorted(things, key=lambda it: it.card.id)


def by_seat_and_age(thing):
    return thing.controller, thing.age


class Resolution:
    """One ability's effects. Each verb is the method that is named like its class."""

    def __init__(self, w, context):
        self.w, self.context, self.seat = w, context, context.seat

    def run(self, effects):
        for effect in effects:
            lasting.work_out(self.w)
            if isinstance(effect, fx.LastingEffect):
                count = self.begin(
                    self.fix(effect), self.reach(effect.cards) if not isinstance(effect, ON_PLAYERS) else []
                )
            else:
                count = getattr(self, type(effect).__name__)(effect)
            if count is not None:
                self.context.affected = count

    def persist(self, question):
        """The answer to a question that is asked afresh whenever somebody else leaves."""
        while True:
            lasting.work_out(self.w)
            try:
                return question()
            except Interrupted:
                if self.w.players[self.seat].left:
                    raise

    def number(self, term):
        return reading.number(self.w, self.context, term)

    def reach(self, cards):
        things = reading.select(self.w, self.context, cards)
        things = [it for it in things if it.place != "battle" or not lasting.is_immune(self.w, it, self.context)]
        return [it for it in things if it.place not in ("hand", "deck") or not self.spares(it.owner)]

    def spares(self, seat):
        return lasting.is_player_immune(self.w, seat, self.context)

    def units(self, cards):
        return [it for it in self.reach(cards) if it.in_battle]

    def warriors(self, cards):
        return [it for it in self.units(cards) if it.type == "warrior"]

    def players(self, who):
        w, context = self.w, self.context
        seats = {"you": self.seat, "opponent": context.opponent, "controller": context.controller}
        return [it for it in w.round_from(w.active) if seats.get(who, it.seat) == it.seat and not self.spares(it.seat)]

    def doer(self):
        is_a_warriors = self.context.card.type in ("warrior", "gear", "animal")
        return reading.warrior_behind(self.w, self.context) if is_a_warriors else None

    def fix(self, effect):
        names = [name for name in (*lasting.STATS, "amount", "credits") if getattr(effect, name, None) is not None]
        effect = evolve(effect, **{name: self.number(getattr(effect, name)) for name in names})
        if isinstance(effect, fx.Price):
            tests = tuple(evolve(test, number=self.number(test.number)) for test in effect.cards.stats)
            effect = evolve(effect, cards=evolve(effect.cards, stats=tests))
        return effect

    def begin(self, effect, things):
        w, source = self.w, self.context.source
        if (effect.until == "combat" and not w.combat) or (effect.until == "source_leaves" and source.gone):
            return None if isinstance(effect, ON_PLAYERS) else 0
        it = Lasting(effect, replace(self.context), w.tick())
        if isinstance(effect, ON_PLAYERS):
            w.effects.append(it)
            return None
        things = [thing for thing in things if thing.in_battle]
        for member in [member for thing in things for member in thing.members]:
            member.effects.append(it)
        return len(things)

    # Effects on cards.

    def Wound(self, effect):
        hit = [it for it in self.warriors(effect.cards) if moving.takes_a_wound(it)]
        moving.land(self.w, [(it, moving.is_frail(it), self.seat, self.doer()) for it in hit])
        return len(hit)

    def Kill(self, effect):
        hit = self.warriors(effect.cards)
        moving.land(self.w, [(it, True, self.seat, self.doer()) for it in hit])
        return len(hit)

    def Destroy(self, effect):
        things = [it for it in self.units(effect.cards) if "cant_be_destroyed" not in it.keywords]
        moving.depart(self.w, dict.fromkeys(things, "grave"))
        return len(things)

    def Heal(self, effect):
        return self.heal(self.warriors(effect.cards))

    def heal(self, warriors):
        wounded = [it for it in warriors if it.wounded]
        for member in [member for it in wounded for member in it.members]:
            member.wounded = False
        return len(wounded)

    def Prevent(self, effect):
        return self.shield(self.warriors(effect.cards))

    def shield(self, warriors):
        for member in [member for it in warriors for member in it.members]:
            member.shields += 1
        return len(set(warriors))

    def Transfer(self, effect):
        return len(moving.transfer(self.w, dict.fromkeys(self.warriors(effect.cards), effect.to)))

    def AddCounters(self, effect):
        amount = self.number(effect.amount)
        return sum(self.count(it, effect.name, amount) for it in self.units(effect.cards))

    def count(self, thing, name, amount):
        before = reading.counters_on(thing, name)
        for member in thing.members if amount < 0 else [thing]:
            had = member.counters.pop(name, 0)
            if now := held(had + amount, 0):
                member.counters[name] = now
            amount -= now - had
        return reading.counters_on(thing, name) != before

    def Link(self, effect):
        first = reading.oldest_first(effect.cards, self.reach(effect.cards))
        pair = (
            first[:2] if effect.to is None else first[:1] + reading.oldest_first(effect.to, self.reach(effect.to))[:1]
        )
        if len(pair) < 2 or not reading.can_link(*pair):
            return 0
        one, other = pair
        one.partner, other.partner = other, one
        one.wounded = other.wounded = one.wounded or other.wounded
        one.shields = other.shields = one.shields + other.shields
        one.linked_at = other.linked_at = self.w.tick()
        return 2

    def FollowUp(self, effect):
        warriors = self.warriors(effect.cards)
        for member in [member for it in warriors for member in it.members]:
            member.this_turn.add("follow up")
        return len(warriors)

    def AttackNow(self, effect):
        warriors = [it for it in self.warriors(effect.cards) if it.controller == self.w.active]
        self.w.must_attack_now += warriors
        return len(warriors)

    def Copy(self, effect):
        cards = [
            it.card
            for it in reading.oldest_first(effect.cards, self.reach(effect.cards))
            if it.type == "event" and it.place == "grave"
        ]
        for card in cards:
            item = Item(card, self.seat, "queue", kind="copy", ability=starting.played(card))
            item.context = Context(self.seat, card)
            self.w.waiting.append(item)
        return len(cards)

    def Cancel(self, effect):
        w = self.w
        items = [it for it in self.reach(effect.cards) if it.place == "queue"]
        items = [
            it
            for it in items
            if not reading.is_a_card(it) or "cant_cancel" not in starting.play_rules(w, it.card, it.owner)
        ]
        for item in items:
            moving.put(w, item, effect.to) if item.kind == "card" else moving.take_out(w, item)
        return len(items)

    # Moving cards.

    def hosts(self, effect, card):
        wanted = (
            reading.oldest_first(effect.onto, reading.select(self.w, self.context, effect.onto)) if effect.onto else []
        )
        return [it for it in wanted if it in starting.hosts_for(self.w, card, self.seat)]

    def can_go(self, effect, thing):
        card = thing.card
        lasting.work_out(self.w)
        if thing.gone or thing.place == "queue" or effect.to == thing.place:
            return False
        if effect.to != "battle":
            return True
        if card.type in ACT_ONCE:
            return False
        if starting.needs_a_host(card):
            return bool(self.hosts(effect, card))
        return card.type != "enchantment" or bool(starting.casters_for(self.w, card, self.seat))

    def deliver(self, effect, thing, host=None):
        w, card = self.w, thing.card
        if effect.to != "battle":
            return moving.put(w, thing, effect.to)
        host = host or (self.hosts(effect, card)[0] if starting.needs_a_host(card) else None)
        casters = starting.casters_for(w, card, self.seat) if card.type == "enchantment" else []
        return moving.arrive(w, thing, self.seat, host, casters[0] if casters else None)

    def movable(self, effect):
        things = self.reach(effect.cards)
        if isinstance(effect, fx.Move) and (effect.to, effect.cards.place) == ("battle", "grave"):
            things = reading.oldest_first(effect.cards, things)
        if effect.cards.place == "hand":
            seats = [player.seat for player in self.w.round_from(self.w.active)]
            things = sorted(by_name(things), key=lambda it: seats.index(it.owner))
        return things

    def Move(self, effect):
        w = self.w
        if effect.cards.which == "self" and self.context.card.type in ACT_ONCE:
            self.context.afterwards = effect.to
            return None
        things = self.movable(effect)
        if effect.random:
            able = [it for it in things if self.can_go(effect, it)]
            picked = [able.pop(w.pick(len(able))) for _ in range(min(effect.random, len(able)))]
            things = [it for it in things if it in picked]
        leaving = [it for it in things if it.place == "battle" and effect.to != "battle"]
        moved, count = moving.depart(w, dict.fromkeys(leaving, effect.to)), len(leaving)
        for thing in things:
            if thing.place != "battle" and self.can_go(effect, thing):
                host = self.persist(lambda it=thing: self.host_for(effect, it)) if effect.choose_host else None
                if self.can_go(effect, thing):
                    moved.append(self.deliver(effect, thing, host))
                    count += 1
        self.context.moved = moved
        return count

    def host_for(self, effect, thing):
        if not starting.needs_a_host(thing.card) or not self.can_go(effect, thing):
            return None
        hosts = [member for it in self.hosts(effect, thing.card) for member in it.members]
        return hosts[0] if len(hosts) == 1 else ask_for_some(self.w, self.seat, "host", hosts, 1)[0]

    def Look(self, effect):
        pass

    def Fetch(self, effect):
        w, cards, context = self.w, effect.cards, self.context
        context.affected, context.moved = 0, []
        for player in self.players(cards.owner):
            is_whole_deck = cards.place == "deck" and not cards.top
            if is_whole_deck:
                player.deck = by_name(player.deck)
            seen = getattr(player, cards.place)[: cards.top]

            def question(player=player, seen=seen):
                if player.left or all(it.gone for it in seen):
                    return None
                able = [it for it in seen if not it.gone and reading.passes(w, context, cards, it)]
                able = [it for it in able if self.can_go(effect, it) or effect.to == it.place]
                choices = {Choice("fetch", it.card.id, seat=player.seat): it for it in reversed(able)}
                return ask(w, self.seat, "fetch", choices | ({} if effect.must and able else {DONE: None}))

            try:
                while context.affected < effect.count and (thing := self.persist(question)):
                    context.moved = [*context.moved, self.deliver(effect, thing)]
                    context.affected += 1
            finally:
                if is_whole_deck and not player.left:
                    w.shuffle(player.deck)
            for thing in seen if effect.rest != "stay" and not player.left else ():
                if not thing.gone:
                    moving.put(w, thing, effect.rest)

    def Together(self, effect):
        w, seat, by = self.w, self.seat, self.doer()
        parts = [(part, self.movable(part)) for part in effect.effects if isinstance(part, fx.CardEffect)]
        lastings = [
            (self.fix(part), [] if isinstance(part, ON_PLAYERS) else self.reach(part.cards))
            for part in sorted(effect.effects, key=repr)
            if isinstance(part, fx.LastingEffect)
        ]

        def each(kind, type=None):
            found = [
                (it.elder, part) for part, things in parts if isinstance(part, kind) for it in things if it.in_battle
            ]
            return sorted(
                (pair for pair in found if type in (None, pair[0].type)), key=lambda pair: by_seat_and_age(pair[0])
            )

        def warriors(kind):
            return [it for it, _ in each(kind, "warrior")]

        counters = Counter()
        for thing, part in each(fx.AddCounters):
            counters[part.name, thing] += self.number(part.amount)
        wounds, killed = warriors(fx.Wound), warriors(fx.Kill)
        awards = {it: moving.award(w, it, seat, by) for it in wounds + killed}
        spheres, places = {}, {}
        for thing, part in sorted(
            each(fx.Transfer, "warrior"), key=lambda pair: list(fighting.TACTICS).index(pair[1].to)
        ):
            if thing.sphere != part.to and moving.can_be_in(thing, part.to):
                spheres.setdefault(thing, part.to)
        moves = [(part, things) for part, things in parts if isinstance(part, fx.Move)]
        for part, things in sorted(moves, key=lambda pair: DESTINATIONS.index(pair[0].to)):
            for thing in things:
                if thing.place not in (part.to, "queue"):
                    places.setdefault(thing.elder, part)
        destroyed = [it for it, _ in each(fx.Destroy) if "cant_be_destroyed" not in it.keywords]

        count = self.shield(warriors(fx.Prevent)) + self.heal(reading.once(warriors(fx.Heal)))
        count += len({thing for (name, thing), amount in counters.items() if self.count(thing, name, amount)})
        count += len(moving.transfer(w, dict(sorted(spheres.items(), key=lambda pair: by_seat_and_age(pair[0])))))
        lasting.work_out(w)
        blows = []
        for it in sorted(set(wounds + killed), key=by_seat_and_age):
            hits = 0 if it in killed else sum(moving.takes_a_wound(it) for _ in range(wounds.count(it)))
            if hits or it in killed:
                blows.append((it, it in killed or hits > 1 or moving.is_frail(it), seat, by))
        dead = [it for it, kills, _, _ in blows if kills]
        leaving = {it: "grave" for it in destroyed if it not in dead}
        for it in sorted(places, key=lambda it: it.age):
            if it.in_battle and it not in dead:
                leaving.setdefault(it, places[it].to)
        new = moving.land(w, blows, leaving, awards)
        became = dict(zip([member for it in [*dead, *leaving] for member in it.members], new, strict=True))
        moved = [became[member] for it in leaving if it not in destroyed for member in it.members]
        count += len(blows) + len(leaving)
        players = w.round_from(w.active)
        piles = [player.deck for player in players] + [by_name(player.hand) for player in players]
        piles.append(sorted((it for player in players for it in player.grave), key=lambda it: it.age))
        for thing in [it for pile in piles for it in pile if it in places]:
            if self.can_go(places[thing], thing):
                moved.append(self.deliver(places[thing], thing))
                count += 1
        if moves:
            self.context.moved = moved
        return count + sum(self.begin(part, things) or 0 for part, things in lastings)

    # The combat.

    def EndCombat(self, effect):
        if self.w.combat:
            fighting.end_combat(self.w)

    def SetTactic(self, effect):
        combat = self.w.combat
        if combat and combat.tactic and combat.tactic != effect.to:
            combat.tactic = "fight" if combat.tactic == "shoot" else "shoot"

    def SwapDefender(self, effect):
        w, combat = self.w, self.w.combat
        for warrior in self.warriors(effect.cards) if combat and combat.defender else ():
            if warrior.controller == combat.defending and not reading.in_combat(w, warrior):
                combat.defender = warrior
                return 1
        return 0

    def Withdraw(self, effect):
        w, combat = self.w, self.w.combat
        going = [it for it in self.warriors(effect.cards) if reading.in_combat(w, it)]
        for warrior in going:
            setattr(combat, "attacker" if combat.attacker in warrior.members else "defender", None)
        return len(going)

    # Players.

    def amount(self, effect):
        return max(0, self.number(effect.amount))

    def Gain(self, effect, sign=1):
        amount = self.amount(effect)
        for player in self.players(effect.player):
            moving.add(player, effect.resource, sign * amount)

    def Lose(self, effect):
        self.Gain(effect, -1)

    def Take(self, effect):
        for player in self.players("opponent"):
            amount = min(self.amount(effect), getattr(player, effect.resource))
            moving.add(player, effect.resource, -amount)
            moving.add(self.w.players[self.seat], effect.resource, amount)

    def Draw(self, effect):
        amount = self.amount(effect)
        for player in self.players(effect.player):
            moving.draw(self.w, player, amount)

    def ExtraActions(self, effect):
        w, amount = self.w, self.amount(effect)
        for player in self.players(effect.player):
            if effect.turn == "next" or player.seat == w.active:
                actions = player.next_turn if effect.turn == "next" else w.actions
                actions[effect.kind] = held(actions[effect.kind] + amount)

    def Discard(self, effect):
        w, amount, count = self.w, self.amount(effect), 0
        for player in self.players(effect.player):

            def question(player=player):
                hand = by_name(player.hand)
                if effect.random:
                    return [hand.pop(w.pick(len(hand))) for _ in range(min(amount, len(hand)))]
                return hand if amount >= len(hand) else ask_for_discards(w, player.seat, hand, amount)

            for thing in self.persist(question):
                moving.put(w, thing, "grave")
                count += 1
        return count

    # Effects that steer others.

    def Choose(self, effect):
        w = self.w

        def question():
            things = reading.select(w, self.context, effect.cards)
            count, seat = (
                min(effect.count, len(things)),
                self.context.opponent if effect.by == "opponent" else self.seat,
            )
            if effect.by == "random":
                return [things.pop(w.pick(len(things))) for _ in range(count)]
            if w.players[seat].left:
                return []
            if count == len(things) and not effect.up_to:
                return things
            return ask_for_some(w, seat, "choose", things, count, effect.up_to)

        self.context.chosen = self.persist(question)

    def If(self, effect):
        self.run(effect.then if reading.holds(self.w, self.context, effect.condition) else effect.otherwise)

    def May(self, effect):
        w, card = self.w, self.context.card.id
        choices = {Choice("yes", card, credits=effect.pay): True, Choice("no", card): False}
        if w.players[self.seat].credits >= effect.pay and self.persist(lambda: ask(w, self.seat, "may", choices)):
            moving.add(w.players[self.seat], "credits", -effect.pay)
            self.run(effect.effects)

    def OneOf(self, effect):
        w, modes = self.w, effect.modes
        choices = {Choice("mode", self.context.card.id, detail=at): mode for at, mode in enumerate(modes)}
        self.run(
            modes[w.pick(len(modes))] if effect.random else self.persist(lambda: ask(w, self.seat, "mode", choices))
        )
