"""One random game on both engines at once. At every decision they must offer the same, and show the same."""

from contextlib import suppress

from plain import fighting, lasting, playing, reading, starting
from plain.asking import name_of
from plain.pictures import Picture, differences
from plain.tables import Table
from plain.things import World

MOST_DECISIONS = 50


class LongEnough(Exception):
    pass


class Lockstep:
    def __init__(self, table):
        self.table, seed = table, table.seed
        auto_pass = seed % 8 != 0
        self.game = table.game().clone(auto_pass=auto_pass)
        self.world = World(table.pool, table.rules, seed, self.answer, auto_pass)
        self.story = []

    def play(self):
        with suppress(LongEnough):
            playing.play(self.world, self.table.position)
            self.agree("the end", facts(self.world, None) | {"result": self.world.result}, Picture(self.game).facts())
        return len(self.story)

    def agree(self, about, model, engine):
        assert not (found := differences(model, engine)), (
            f"game {self.table.seed}, decision {len(self.story)}, {about} (model, engine): {found}"
        )

    def answer(self, seat, kind, choices):
        w, game, chance = self.world, self.game, self.table.chance
        picture, decision = Picture(game), game.decision
        self.agree("who is asked", {"asked": (seat, kind)}, {"asked": decision and (decision.seat, decision.kind)})
        self.agree("the table", facts(w, seat), picture.facts())
        offered = picture.choices()
        self.agree("the options", dict.fromkeys(choices, "offered"), dict.fromkeys(offered, "offered"))
        if kind in ("main", "priority"):
            self.check_refusals(picture, seat, kind == "priority")
        if len(self.story) == MOST_DECISIONS:
            raise LongEnough
        if (
            len(w.players) > 2
            and not decision.can_back
            and chance.random() < (0.01 if kind == "priority" else 0.03) * (1 + 3 * bool(w.leavers))
        ):
            leaver = chance.choice(w.round_from(0)).seat
            self.story.append((leaver, "leaves"))
            game.concede(leaver)
            return leaver
        choice = self.table.pick(sorted(offered, key=repr))
        self.story.append((seat, choice))
        game.choose(offered[choice])
        return choice

    def check_refusals(self, picture, seat, in_window):
        w, side = self.world, picture.view.players[seat]
        hand = {thing.card.id: thing for thing in w.players[seat].hand}
        reasons = {card.id: starting.Use(w, hand[card.card]).obstacles(in_window) for card in side.hand}
        for card in side.warriors:
            warrior = w.battle[picture.names[card.id][1]].elder
            if in_window:
                reasons[card.id] = {"timing"}
            elif starting.attacks_by(w, warrior):
                reasons[card.id] = set()
            else:
                prey = fighting.has_prey(w, warrior) and not starting.has_mark(warrior, "follow up")
                reasons[card.id] = (
                    fighting.bans(w, warrior) | {"no_attack_action"} | (set() if prey else {"no_defender"})
                )
        for id, codes in reasons.items():
            refusal = self.game.why_not(seat, id)
            if refusal.code not in codes if refusal else codes:
                self.agree("why not", {id: codes}, {id: refusal})


def facts(w, viewer):
    """The model's side of `Picture.facts`."""

    def name(thing):
        return name_of(w, thing) if thing and thing.in_battle else None

    found = {"turn": (w.turn, w.active, w.actions["ordinary"], w.actions["attack"])}
    for player in w.players:
        found["player", player.seat] = (player.credits, player.reputation, len(player.hand), len(player.deck))
        found["grave", player.seat] = [it.card.id for it in player.grave]
        found["removed", player.seat] = sorted(it.card.id for it in player.removed)
        found["imposed", player.seat] = lasting.imposed(w, player.seat)
    if viewer is not None:
        found["hand"] = sorted(it.card.id for it in w.players[viewer].hand)
    for thing in w.battle:
        at, is_warrior = name(thing), thing.type == "warrior"
        found[at, "card"] = (thing.card.id, thing.owner)
        found[at, "controller"] = thing.controller
        found[at, "keywords"] = thing.keywords
        found[at, "identity"] = (thing.tags, thing.affiliations)
        found[at, "stats"] = list(lasting.stats(w, thing).values())[:4] if is_warrior else None
        sphere = thing.sphere if is_warrior else None
        found[at, "state"] = (sphere, thing.wounded, thing.shields, thing.stowed, thing.counters)
        found[at, "ties"] = (name(thing.host), name(thing.partner), name(thing.caster))
    found["queue"] = [(item.kind, item.owner, item.card and item.card.id) for item in w.queue]
    if w.combat:
        found["combat"] = (w.combat.seat, w.combat.defending, w.combat.tactic)
        found["combatants"] = [name(it) for it in reading.combatants(w) if name(it)]
    return found


def lockstep(seed, **kind):
    """Play game number `seed`, and give the number of decisions compared."""
    return Lockstep(Table(seed, **kind)).play()
