"""What a table is played by, and how far a client may choose that."""

from typing import Final

from attrs import frozen

from supertrooper.model import MAX_SEATS, Rules
from supertrooper.protocol import messages as m
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.parts import Clock

RULE_LIMITS: Final = {"hand_size": 100, "max_turns": 1000, "max_items_per_turn": 1000}
"""The most that a client may ask for, unless the server's own rule is higher. These decide what one move can cost."""


@frozen
class Terms:
    """A table's rules, time limits and number of seats."""

    rules: Rules
    clock: Clock
    seats: int = 2


@frozen
class ServerTerms:
    """The server's own rules and clock, and whether they are the only ones."""

    rules: Rules
    clock: Clock
    fixed: bool

    def asked_for(self, request: m.Join | m.Open) -> Terms:
        """The terms of the table that a request would open. Raises ProtocolError if they are not allowed."""
        terms = Terms(request.rules or self.rules, request.clock or self.clock, request.seats)
        if not 2 <= terms.seats <= MAX_SEATS:
            raise ProtocolError("bad_value", f"a table has from 2 to {MAX_SEATS} seats")
        if self.fixed and (terms.rules, terms.clock) != (self.rules, self.clock):
            raise ProtocolError("fixed_rules", "this server's rules and clock are fixed, so a table can't change them")
        for rule, limit in RULE_LIMITS.items():
            if getattr(terms.rules, rule) > (most := max(limit, getattr(self.rules, rule))):
                raise ProtocolError("bad_value", f"on this server the rule {rule} can be at most {most}")
        return terms
