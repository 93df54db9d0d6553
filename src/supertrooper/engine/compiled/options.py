"""Ready-made options. The same few are offered again and again, so each is made once and kept for a while."""

from functools import lru_cache
from typing import Any, Final

from supertrooper.engine.compiled.codes import SPHERE_NEEDS, SPHERES
from supertrooper.engine.compiled.values import defaults, make
from supertrooper.model import Option

_KEPT: Final = 2048
_DEFAULTS: Final = defaults(Option)


def _option(**fields: Any) -> Option:
    """Like `Option(...)`, but faster."""
    option: Option = make(Option, _DEFAULTS | fields)
    return option


PASS: Final = _option(kind="pass")
END_TURN: Final = _option(kind="end_turn")
MINE: Final = _option(kind="mine", actions=1)
RECYCLE: Final = _option(kind="recycle", commits=False)
DONE: Final = _option(kind="done")
DONE_WITH_STEP: Final = _option(kind="done", commits=False)
FIGHT: Final = _option(kind="tactic", tactic="fight")
SHOOT: Final = _option(kind="tactic", tactic="shoot")
TACTICS: Final[tuple[list[Option], ...]] = ([], [FIGHT], [SHOOT], [FIGHT, SHOOT])  # by the mask of those allowed


@lru_cache(maxsize=_KEPT)
def play(card: str, actions: int, credits: int, reputation: int, commits: bool) -> Option:
    return _option(kind="play", card=card, actions=actions, credits=credits, reputation=reputation, commits=commits)


def discard(card: str, commits: bool) -> Option:
    return _option(kind="discard", card=card, commits=commits)


@lru_cache(maxsize=_KEPT)
def activate(card: str, id: int, ability: int, actions: int, credits: int, reputation: int, commits: bool) -> Option:
    cost = {"actions": actions, "credits": credits, "reputation": reputation}
    return _option(kind="activate", card=card, target=id, ability=ability, commits=commits, **cost)


@lru_cache(maxsize=_KEPT)
def transfers(card: str, id: int, here: int, keywords: int) -> tuple[Option, ...]:
    offered: list[Option] = []
    for sphere, needed in enumerate(SPHERE_NEEDS):
        if sphere != here and keywords & needed == needed:
            offered.append(_option(kind="transfer", card=card, target=id, sphere=SPHERES[sphere], actions=1))
    return tuple(offered)


def attack(card: str, id: int, actions: int, follow_up_on: int | None) -> Option:
    return _option(kind="attack", card=card, target=id, seat=follow_up_on, actions=actions, commits=False)


@lru_cache(maxsize=_KEPT)
def direct(seat: int) -> Option:
    return _option(kind="direct", seat=seat)


@lru_cache(maxsize=_KEPT)
def naming(kind: str, card: str, id: int, seat: int, place: str, commits: bool) -> Option:
    return _option(kind=kind, card=card or None, target=id, seat=seat, place=place, commits=commits)


@lru_cache(maxsize=_KEPT)
def fetch(card: str, seat: int, place: str, to: str) -> Option:
    return _option(kind="fetch", card=card, seat=seat, place=place, to=to)


@lru_cache(maxsize=_KEPT)
def answer(kind: str, card: str, ability: int, effect: int, mode: int | None, credits: int) -> Option:
    return _option(kind=kind, card=card, ability=ability, effect=effect, mode=mode, credits=credits)


@lru_cache(maxsize=_KEPT)
def opponent(seat: int) -> Option:
    return _option(kind="opponent", seat=seat)


@lru_cache(maxsize=_KEPT)
def amount(resource: str, amount: int) -> Option:
    return _option(kind="amount", mode=amount, **{resource: amount})


def costing(option: Option, credits: int) -> Option:
    """The same option with a cost of its own."""
    priced: Option = make(Option, option.__dict__ | {"credits": credits})
    return priced


def unfinished(option: Option) -> Option:
    """The same option as a step that another will follow."""
    step: Option = make(Option, option.__dict__ | {"commits": False})
    return step
