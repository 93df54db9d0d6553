"""Ready-made options. The same few are offered again and again, so each is made once and kept for a while."""

from functools import lru_cache
from typing import Any, Final

from supertrooper.engine.compiled.codes import SPHERE_NEEDS, SPHERES
from supertrooper.engine.compiled.values import blank, make
from supertrooper.model import MAX_SEATS, Option

_KEPT: Final = 2048
_Option: Final[Any] = Option


def _option(**fields: Any) -> Option:
    """Like `Option(...)`, but faster."""
    option: Option = make(Option, fields)
    return option


def _step(kind: str, card: str | None, id: int, commits: bool, name: str, value: object) -> Option:
    """An option about one card, with one more field. These are seldom used twice, so they get no dict."""
    option: Option = blank(_Option)
    object.__setattr__(option, "kind", kind)
    object.__setattr__(option, "card", card)
    object.__setattr__(option, "target", id)
    object.__setattr__(option, name, value)
    if not commits:
        object.__setattr__(option, "commits", False)
    return option


PASS: Final = _option(kind="pass")
END_TURN: Final = _option(kind="end_turn")
MINE: Final = _option(kind="mine", actions=1)
RECYCLE: Final = _option(kind="recycle", commits=False)
DONE: Final = _option(kind="done")
DONE_WITH_STEP: Final = _option(kind="done", commits=False)
FIGHT: Final = _option(kind="tactic", tactic="fight")
SHOOT: Final = _option(kind="tactic", tactic="shoot")
DIRECT: Final = [_option(kind="direct", seat=seat) for seat in range(MAX_SEATS)]
OPPONENT: Final = [_option(kind="opponent", seat=seat) for seat in range(MAX_SEATS)]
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


def transfers(card: str, id: int, here: int, keywords: int) -> tuple[Option, ...]:
    offered: list[Option] = []
    for sphere, needed in enumerate(SPHERE_NEEDS):
        if sphere != here and keywords & needed == needed:
            option = _step("transfer", card, id, True, "actions", 1)
            object.__setattr__(option, "sphere", SPHERES[sphere])
            offered.append(option)
    return tuple(offered)


def attack(card: str, id: int, actions: int, follow_up_on: int | None) -> Option:
    option = _step("attack", card, id, False, "actions", actions)
    if follow_up_on is not None:
        object.__setattr__(option, "seat", follow_up_on)
    return option


def naming(kind: str, card: str, id: int, seat: int, place: str, commits: bool) -> Option:
    option = _step(kind, card or None, id, commits, "seat", seat)
    object.__setattr__(option, "place", place)
    return option


@lru_cache(maxsize=_KEPT)
def fetch(card: str, seat: int, place: str, to: str) -> Option:
    return _option(kind="fetch", card=card, seat=seat, place=place, to=to)


@lru_cache(maxsize=_KEPT)
def answer(kind: str, card: str, ability: int, effect: int, mode: int | None, credits: int) -> Option:
    return _option(kind=kind, card=card, ability=ability, effect=effect, mode=mode, credits=credits)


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
