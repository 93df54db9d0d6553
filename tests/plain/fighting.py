"""Who may attack whom, and the strikes (section 4)."""

from plain import lasting, moving, reading
from plain.things import Context

BOTH, SHOOT = ("fight", "shoot"), ("shoot",)
TACTICS = {
    "ground": {"ground": BOTH, "air": SHOOT, "surface": SHOOT, "underwater": ()},
    "air": {"ground": BOTH, "air": BOTH, "surface": BOTH, "underwater": ()},
    "surface": {"ground": SHOOT, "air": SHOOT, "surface": BOTH, "underwater": SHOOT},
    "underwater": {"ground": (), "air": (), "surface": BOTH, "underwater": BOTH},
}


def are_kin(attacker, defender):
    return bool(attacker.affiliations & defender.affiliations) and "attacks_kin" not in attacker.keywords


def tactics(w, attacker, defender):
    if "cant_be_attacked" in defender.keywords or are_kin(attacker, defender):
        return []
    barred = {
        it.effect.tactic
        for thing, rule, other in ((attacker, "cant_attack", defender), (defender, "cant_be_attacked_by", attacker))
        for it in lasting.rules_on(w, thing, rule)
        if reading.passes(w, Context(it.context.seat, it.context.card), it.effect.matching, other)
    }
    return [tactic for tactic in TACTICS[attacker.sphere][defender.sphere] if not barred & {None, tactic}]


def defenders(w, attacker, seat):
    able = [it for it in w.warriors(seat) if tactics(w, attacker, it)]
    return [it for it in able if "guardian" in it.keywords] or able


def is_open(w, attacker, seat):
    """Whether the attacker may go for this player directly."""
    guards = defenders(w, attacker, seat)
    if w.rules.kin_covers:
        guards += [it for it in w.warriors(seat) if are_kin(attacker, it) and "cant_be_attacked" not in it.keywords]
    return "cant_attack_directly" not in attacker.keywords and all(it.sphere != attacker.sphere for it in guards)


def has_prey(w, attacker):
    seats = [player.seat for player in w.opponents(attacker.controller)]
    return any(defenders(w, attacker, seat) or is_open(w, attacker, seat) for seat in seats)


def bans(w, warrior):
    """Why it may not attack at all, as the codes of refusals."""
    reasons = {
        "too_early": w.turn <= w.scaled(w.rules.first_attack_turn - 1),
        "no_attacks": "no_attacks" in lasting.imposed(w, warrior.controller),
        "cant_attack": "cant_attack" in warrior.keywords,
    }
    return {code for code, holds in reasons.items() if holds}


def zones_for(w, warrior):
    mine = [it for it in w.battle if it.type == "zone" and it.controller == warrior.controller]
    return [zone for zone in mine if reading.admits(w, zone.card, zone.controller, warrior)]


def is_legal(w, combat):
    attacker, defender = combat.attacker, combat.defender
    if attacker is None or attacker.gone or attacker.controller != combat.seat or bans(w, attacker):
        return False
    if w.players[combat.defending].left:
        return False
    if combat.attacker_zone in zones_for(w, attacker) and "attacks_from_zone" not in attacker.keywords:
        return False
    if combat.tactic is None:
        if combat.item.follow_up:
            return "cant_attack_directly" not in attacker.keywords
        return is_open(w, attacker, combat.defending)
    if defender is None or defender.gone or defender.controller != combat.defending:
        return False
    was_swapped = combat.item.context.other not in defender.members
    is_allowed = was_swapped or defender.elder in defenders(w, attacker, combat.defending)
    return is_allowed and combat.tactic in tactics(w, attacker, defender)


def strike(w):
    combat = w.combat
    lasting.work_out(w)
    if not is_legal(w, combat):
        pass
    elif combat.tactic is None:
        moving.add(w.players[combat.seat], "reputation", (lasting.stats(w, combat.attacker)["value"] + 1) // 2)
    else:
        moving.land(w, _blows(w, combat.attacker, combat.defender, combat.tactic))
    end_combat(w)


def _blows(w, one, other, tactic):
    def has(warrior, keyword):
        return f"{keyword}_{tactic}" in warrior.keywords

    if has(other, "first_strike") and not has(one, "first_strike"):
        one, other = other, one
    blows = []
    for striker, enemy in ((one, other), (other, one)):
        if lasting.stats(w, striker)[tactic] >= lasting.stats(w, enemy)["defence"] and moving.takes_a_wound(enemy):
            blows.append((enemy, has(striker, "auto_kill") or moving.is_frail(enemy), striker.controller, striker))
            if has(striker, "first_strike") and not has(enemy, "first_strike"):
                break
    return blows


def end_combat(w):
    w.combat = None
    lasting.end(w, lambda it: it.effect.until == "combat")
