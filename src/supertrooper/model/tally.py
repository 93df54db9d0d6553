"""A quick summary of one side, for searches that judge many positions."""

from attrs import frozen


@frozen(kw_only=True)
class Tally:
    """The public numbers of one player. It costs a small part of what a view does.

    Attributes:
        reputation: Their reputation.
        credits: Their credits.
        hand_size: How many cards they hold.
        deck_size: How many cards are left in their deck.
        warriors: For each warrior or linked pair: fight, shoot, defence, value, whether wounded, and sphere.
        others: The definitions of their other cards in the battle, less stowed gear.
    """

    reputation: int
    credits: int
    hand_size: int
    deck_size: int
    warriors: tuple[tuple[int, int, int, int, bool, str], ...]
    others: tuple[str, ...]
