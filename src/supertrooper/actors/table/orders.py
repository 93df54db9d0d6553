"""Standing orders: which windows a player wants to be asked in. They read only what is public."""

from collections.abc import Callable
from typing import Final

from supertrooper.model import View

_CARDS: Final = ("card", "ability", "trigger", "copy")


def _enemy_card(view: View) -> bool:
    return bool(view.queue) and view.queue[-1].seat != view.seat and view.queue[-1].kind in _CARDS


def _attack(view: View) -> bool:
    if view.queue:
        return view.queue[-1].kind == "attack" and view.queue[-1].seat != view.seat
    return view.combat is not None and view.combat.defending == view.seat


def _combat(view: View) -> bool:
    return view.combat is not None and not view.queue


def _turn_end(view: View) -> bool:
    return view.phase == "end" and view.active != view.seat and not view.queue


_WINDOW_STOPS: Final[dict[str, Callable[[View], bool]]] = {
    "enemy_card": _enemy_card,
    "attack": _attack,
    "combat": _combat,
    "turn_end": _turn_end,
}


def stops_at(until: tuple[str, ...], view: View) -> bool:
    """Whether an order stops at the window that this view's seat is in."""
    return any(_WINDOW_STOPS[stop](view) for stop in until if stop in _WINDOW_STOPS)


def answers_opponent(view: View) -> bool:
    """Whether this view's seat is in one of the opponent's windows: in their turn, or on their item."""
    return view.active != view.seat or (bool(view.queue) and view.queue[-1].seat != view.seat)
