"""Which answers a table takes: each names its decision, and repeating the last changes nothing."""

from typing import Final

from supertrooper.model import Decision
from supertrooper.protocol.errors import ProtocolError

BACK: Final = -1
"""In place of an option's index: go back a step."""
MAX_BACKS: Final = 10_000
"""How often a seat may go back in one game, so that nobody can reach the limit on moves by that alone."""


class Answers:
    """What each seat has answered so far."""

    def __init__(self, seats: int) -> None:
        self._last = [(0, 0)] * seats  # a decision's id and an option's index
        self._backs = [0] * seats

    def is_new(self, seat: int, id: int, index: int, pending: Decision | None) -> bool:
        """Whether this answers the pending decision; False if it repeats the last. Any other is a ProtocolError."""
        last = self._last[seat]
        if id > 0 and (id, index) == last:
            return False
        if id <= last[0]:
            raise ProtocolError("stale", f"decision {id} is not open any more")
        if pending is None or pending.seat != seat:
            raise ProtocolError("not_your_turn", "the game is not waiting for you")
        if id != pending.id:
            raise ProtocolError("stale", f"your decision is {pending.id}, not {id}")
        if index == BACK:
            if not pending.can_back:
                raise ProtocolError("bad_option", "there is no step to go back to")
            if self._backs[seat] >= MAX_BACKS:
                raise ProtocolError("bad_option", f"you may go back only {MAX_BACKS} times in a game")
        elif index >= len(pending.options):
            raise ProtocolError("bad_option", f"decision {id} has options 0 to {len(pending.options) - 1}")
        return True

    def note(self, decision: Decision, index: int) -> None:
        """Remembers an answer that was taken."""
        self._last[decision.seat] = (decision.id, index)
        self._backs[decision.seat] += index == BACK
