"""A rough guess, from the view alone, at what the attack that an option begins or continues would do.

It reads stats, wounds, spheres, affiliations, first strike and auto-kill, and no ability.
"""

from typing import Final, NamedTuple

from supertrooper.model import CardView, Option, View

_BOTH: Final = ("fight", "shoot")
_SHOOT: Final = ("shoot",)
_TACTICS: Final[dict[str | None, dict[str | None, tuple[str, ...]]]] = {
    "ground": {"ground": _BOTH, "air": _SHOOT, "surface": _SHOOT},
    "air": {"ground": _BOTH, "air": _BOTH, "surface": _BOTH},
    "surface": {"ground": _SHOOT, "air": _SHOOT, "surface": _BOTH, "underwater": _SHOOT},
    "underwater": {"surface": _BOTH, "underwater": _BOTH},
}


class _Outcome(NamedTuple):
    """The harm that each side would do: 0 for none, 1 for a wound and 2 for a kill."""

    dealt: int
    taken: int


def strike_features(view: View, option: Option) -> dict[str, float]:
    """The "strike:" columns. Whatever is still to be chosen is taken to be chosen for the best."""
    draft = view.draft
    if option.kind == "direct":
        return {"strike:direct": 1}
    if option.kind == "attack":
        attacker, defenders = view.find(option.target), list(view.players[1 - view.active].warriors)
    elif option.kind in ("defender", "tactic") and draft:
        named = (option.target,) if option.kind == "defender" else draft.picked
        attacker, defenders = view.find(draft.source), [card for id in named if (card := view.find(id))]
    else:
        return {}
    if attacker is None:
        return {}
    if option.kind == "attack" and "attacks_kin" not in attacker.keywords:
        own = view.cards[attacker.card].affiliation
        defenders = [each for each in defenders if own is None or view.cards[each.card].affiliation != own]
    outcomes = [
        _outcome(attacker, defender, tactic)
        for defender in defenders
        for tactic in _TACTICS.get(attacker.sphere, {}).get(defender.sphere, ())
        if option.tactic in (None, tactic)
    ]
    if not outcomes:
        return {"strike:direct": option.kind == "attack"}
    dealt, taken = max(outcomes, key=lambda each: (each.dealt - each.taken, each.dealt))
    harms = {"wounds": dealt == 1, "kills": dealt == 2, "wounded": taken == 1, "killed": taken == 2}
    return {f"strike:{name}": happens for name, happens in harms.items()}


def _outcome(attacker: CardView, defender: CardView, tactic: str) -> _Outcome:
    dealt, taken = _harm(attacker, defender, tactic), _harm(defender, attacker, tactic)
    first, second = (_has(each, "first_strike", tactic) for each in (attacker, defender))
    if first and not second and dealt:
        return _Outcome(dealt, 0)
    if second and not first and taken:
        return _Outcome(0, taken)
    return _Outcome(dealt, taken)


def _harm(striker: CardView, victim: CardView, tactic: str) -> int:
    if not (striker.stats and victim.stats) or getattr(striker.stats, tactic) < victim.stats.defence:
        return 0
    return 2 if victim.wounded or _has(striker, "auto_kill", tactic) else 1


def _has(warrior: CardView, keyword: str, tactic: str) -> bool:
    return keyword in warrior.keywords or f"{keyword}_{tactic}" in warrior.keywords
