"""The numbers and switches that a table can change."""

from collections.abc import Callable
from typing import Any, Final

from attrs import Attribute, field, frozen

from supertrooper.cards import Deck
from supertrooper.errors import InputError

RULES_VERSION: Final = 2
"""Goes up whenever the same seed and choices could give another game."""

MAX_SEATS: Final = 10
"""The most players at one table."""

MAX_DECK: Final = 1000

_Validator = Callable[[object, "Attribute[Any]", object], None]


def _between(low: int, high: int, *, optional: bool = False) -> _Validator:
    def check(_: object, attribute: Attribute[Any], value: object) -> None:
        if not (optional and value is None) and not (type(value) is int and low <= value <= high):
            raise InputError(f"rule {attribute.name} must be a whole number from {low} to {high}, not {value!r}")

    return check


def _switch(_: object, attribute: Attribute[Any], value: object) -> None:
    if type(value) is not bool:
        raise InputError(f"rule {attribute.name} must be true or false, not {value!r}")


@frozen(kw_only=True)
class Rules:
    """A table's rules. The defaults are the rulebook's.

    Attributes:
        goal: The reputation that wins.
        min_deck: The fewest cards in a deck.
        max_copies: The most copies of one card in a deck, or None for no limit.
        hand_size: The cards dealt, and drawn up to at the start of a turn.
        credits: The credits that each player starts with.
        first_attack_turn: The first turn of the game in which a player may attack, at two seats; see `first_attack`.
        max_turns: The game ends after this many turns, at two seats; see `last_turn`.
        max_items_per_turn: The game ends when this many items have entered the Queue in one turn.
        kin_covers: Whether a warrior protects its player from attackers of its own affiliation.
        open_decklists: Whether everybody sees every deck list.
    """

    goal: int = field(default=20, validator=_between(1, 9999))
    min_deck: int = field(default=54, validator=_between(0, MAX_DECK))
    max_copies: int | None = field(default=None, validator=_between(1, MAX_DECK, optional=True))
    hand_size: int = field(default=7, validator=_between(0, MAX_DECK))
    credits: int = field(default=5, validator=_between(0, 9999))
    first_attack_turn: int = field(default=3, validator=_between(1, 10_000))
    max_turns: int = field(default=200, validator=_between(1, 10_000))
    max_items_per_turn: int = field(default=500, validator=_between(1, 10_000))
    kin_covers: bool = field(default=False, validator=_switch)
    open_decklists: bool = field(default=False, validator=_switch)

    def first_attack(self, seats: int) -> int:
        """The first turn with attacks at a table of this size."""
        return 1 + ((self.first_attack_turn - 1) * seats + 1) // 2

    def last_turn(self, seats: int) -> int:
        """The turn after which a game at a table of this size is stopped."""
        return (self.max_turns * seats + 1) // 2

    def deck_faults(self, deck: Deck) -> list[str]:
        """Why `deck` can't be played under these rules; empty if it can."""
        faults = []
        if len(deck) < self.min_deck:
            faults.append(f"it has {len(deck)} cards, and needs at least {self.min_deck}")
        if len(deck) > MAX_DECK:
            faults.append(f"it has {len(deck)} cards, and the limit is {MAX_DECK}")
        for card, copies in deck.counts.items():
            if card not in deck.pool:
                faults.append(f"its pool has no card {card!r}")
            elif self.max_copies is not None and copies > self.max_copies:
                faults.append(
                    f"it has {copies} copies of {deck.pool[card].title()}, and the limit is {self.max_copies}"
                )
        return faults
