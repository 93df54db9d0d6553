"""Standing orders: which windows a player wants to be asked in. They read only what is public."""

from collections.abc import Callable
from typing import Final

from supertrooper.model import View
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.messages import STOPS, Passing, PassUntil


def _enemy_on_top(view: View, kinds: tuple[str, ...]) -> bool:
    return bool(view.queue) and view.queue[-1].seat != view.seat and view.queue[-1].kind in kinds


def _attack(view: View) -> bool:
    if view.queue:  # An attack names its victim only where there is more than one opponent.
        return _enemy_on_top(view, ("attack",)) and view.queue[-1].opponent in (None, view.seat)
    return view.combat is not None and view.combat.defending == view.seat


def _combat(view: View) -> bool:
    return view.combat is not None and not view.queue


def _turn_end(view: View) -> bool:
    return view.phase == "end" and view.active != view.seat and not view.queue


_WINDOW_STOPS: Final[dict[str, Callable[[View], bool]]] = {
    "enemy_card": lambda view: _enemy_on_top(view, ("card", "ability", "trigger", "copy")),
    "enemy_move": lambda view: _enemy_on_top(view, ("mine", "transfer")),
    "attack": _attack,
    "combat": _combat,
    "turn_end": _turn_end,
}


def order_of(request: PassUntil) -> Passing:
    """The order that a player asks for, or the error "bad_value"."""
    if request.until is None:
        return Passing()
    if not set(request.until) <= set(STOPS):
        raise ProtocolError("bad_value", f"an order can stop only at {', '.join(STOPS)}")
    return Passing(until=tuple(dict.fromkeys(request.until)), keep=request.keep)


def stops_at(until: tuple[str, ...], view: View) -> bool:
    """Whether an order stops at the window that this view's seat is in."""
    return any(_WINDOW_STOPS[stop](view) for stop in until if stop in _WINDOW_STOPS)


def answers_opponent(view: View) -> bool:
    """Whether this view's seat is in an opponent's window: in their turn, or on their item."""
    return view.active != view.seat or (bool(view.queue) and view.queue[-1].seat != view.seat)
