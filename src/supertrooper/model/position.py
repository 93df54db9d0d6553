"""A position that a game can start from instead of the deal, as plain data that replays and journals store."""

from attrs import frozen


@frozen(kw_only=True)
class PositionCard:
    """A card in the battle.

    Attributes:
        card: The id of its definition.
        wounded: Whether it is wounded.
        sphere: Its sphere.
        attached: The definitions of the cards attached to it, which are its controller's.
    """

    card: str
    wounded: bool = False
    sphere: str = "ground"
    attached: tuple[str, ...] = ()


@frozen(kw_only=True)
class PositionSide:
    """What one player has. Cards are given by the ids of their definitions.

    Attributes:
        battle: Their cards in the battle, oldest first.
        hand: Their hand.
        deck: Their deck, top first.
        grave: Their grave, oldest first.
        credits: Their credits.
        reputation: Their reputation.
    """

    battle: tuple[PositionCard, ...] = ()
    hand: tuple[str, ...] = ()
    deck: tuple[str, ...] = ()
    grave: tuple[str, ...] = ()
    credits: int = 0
    reputation: int = 0


@frozen(kw_only=True)
class Position:
    """The start of a main phase, with nothing under way. `testing.Scenario` makes one from cards' names.

    Attributes:
        sides: By seat.
        turn: The turn's number.
        active: Whose turn it is.
    """

    sides: tuple[PositionSide, ...]
    turn: int
    active: int
