"""A quick summary of one side, for searches that judge many positions."""

from attrs import field, frozen


@frozen(kw_only=True, slots=False)  # the engine makes these by filling in their __dict__
class Tally:
    """How one player stands. It costs a small part of what a view does.

    Attributes:
        reputation: Their reputation.
        credits: Their credits.
        hand: The definitions of the cards that they hold, which only they can see.
        deck_size: How many cards are left in their deck.
        warriors: For each warrior or linked pair: fight, shoot, defence, value, whether wounded, sphere and
            definition.
        others: The definitions of their other cards in the battle, less stowed gear.
        actions: Their unspent actions of both kinds; 0 in another's turn.
        attacks_left: How many more attacks they may declare in this turn, free ones included.
        attacks: Each attack that their warriors could make as things stand, whoever's turn it is: an index into
            `warriors`, an index into the opponent's (-1 for a direct attack), and the harm dealt and taken
            (0 none, 1 a wound, 2 a kill). War zones, triggers and shields are left out.
        attacks_on: The same attacks by the seat attacked, whose warriors the second index is into.
        active: Whether it is their turn.
        grave: The definitions of the cards in their grave, oldest first.
    """

    reputation: int
    credits: int
    hand: tuple[str, ...]
    deck_size: int
    warriors: tuple[tuple[int, int, int, int, bool, str, str], ...]
    others: tuple[str, ...]
    actions: int
    attacks_left: int
    attacks: tuple[tuple[int, int, int, int], ...]
    attacks_on: tuple[tuple[tuple[int, int, int, int], ...], ...] = field(default=(), eq=False, repr=False)
    active: bool = field(default=False, eq=False, repr=False)
    grave: tuple[str, ...] = field(default=(), eq=False, repr=False)
