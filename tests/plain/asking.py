"""Questions to players, any of whom may leave instead (7.6)."""

from plain import fighting, lasting, moving, reading
from plain.pictures import Choice
from plain.things import Interrupted, Item

DONE = Choice("done")


def name_of(w, thing):
    if thing.place == "grave":
        return "grave", thing.owner
    return thing.place, (w.battle if thing.place == "battle" else w.queue).index(thing)


def naming(w, kind, things, **more):
    """A choice for each thing. The copies of a card in one grave share one."""
    choices = {}
    for thing in things:
        has_card = not isinstance(thing, Item) or thing.kind not in ("mine", "transfer", "attack")
        choice = Choice(kind, thing.card.id if has_card else None, name_of(w, thing), thing.controller, **more)
        choices.setdefault(choice, thing)
    return choices


def ask(w, seat, kind, choices):
    """What the chosen one of `choices` stands for."""
    answer = w.answer(seat, kind, list(choices))
    if isinstance(answer, Choice):
        return choices[answer]
    leave(w, w.players[answer])
    raise Interrupted


def ask_for_some(w, seat, kind, things, count, up_to=False, pair=False):
    picked = []
    while len(picked) < count:
        rest = [
            it for it in things if it not in picked and not (pair and picked and not reading.can_link(picked[0], it))
        ]
        thing = ask(w, seat, kind, naming(w, kind, rest) | ({DONE: None} if up_to else {}))
        if thing is None:
            break
        picked.append(thing)
    return picked


def ask_for_discards(w, seat, hand, count):
    picked = []
    for _ in range(count):
        rest = [it for it in hand if it not in picked]
        picked.append(ask(w, seat, "discard", {Choice("discard", it.card.id): it for it in reversed(rest)}))
    return picked


def leave(w, player):
    seat = player.seat
    player.left = True
    w.leavers.append(seat)
    if len(w.players) == 2:
        moving.finish(w, "concession")
    if w.queue and w.queue[-1].owner == seat:
        w.passes = 0
    for item in [*w.queue, w.resolving]:
        if item and item.owner == seat:
            moving.put(w, item, "removed") if item.kind == "card" else moving.take_out(w, item)
    if w.resolving and w.resolving.owner == seat:
        w.resolving = None
    w.waiting = [item for item in w.waiting if item.owner != seat]
    if w.combat and seat in (w.combat.seat, w.combat.defending):
        fighting.end_combat(w)
        w.passes *= bool(w.queue)
    if w.active == seat:
        w.actions = {"ordinary": 0, "attack": 0}
        if w.phase == "main":
            w.phase, w.passes = "end window", w.passes * bool(w.queue)
    theirs = [thing for thing in w.battle if thing.owner == seat]
    for thing in theirs:
        if thing.partner and thing.partner.owner != seat:
            thing.partner.partner = thing.partner = None
    moving.remove(w, dict.fromkeys(theirs, "removed"))
    for thing in list(player.grave):
        moving.put(w, thing, "removed")
    player.hand, player.deck = [], []
    lasting.end(w, lambda it: it.context.seat == seat)
    for thing in w.battle:
        thing.bringer = thing.owner if thing.bringer == seat else thing.bringer
        if thing.controller == seat:  # gear whose user has just gone follows nobody
            thing.controller = thing.owner
    lasting.work_out(w)
    if len(w.round_from(0)) == 1:
        moving.finish(w, "concession")
    if not w.resolving:
        moving.settle(w)
