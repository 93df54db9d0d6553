"""Describes a position by its cards' names."""

from collections.abc import Sequence

from attrs import field, frozen

from supertrooper.cards import CardPool
from supertrooper.model import PositionCard, PositionSide


@frozen
class Placed:
    """A card in the battle, with more than its name.

    Attributes:
        card: Its name or id.
        wounded: Whether it is wounded.
        sphere: Its sphere.
        attached: The cards attached to it, which are its controller's. Gear over the limit is stowed.
    """

    card: str
    wounded: bool = field(default=False, kw_only=True)
    sphere: str = field(default="ground", kw_only=True)
    attached: Sequence[str] = field(default=(), kw_only=True)


@frozen(kw_only=True)
class Side:
    """What one player has. Cards are given by name or id.

    Attributes:
        battle: Their cards in the battle, oldest first.
        hand: Their hand.
        deck: Their deck, top first.
        grave: Their grave.
        credits: Their credits.
        reputation: Their reputation.
    """

    battle: Sequence[str | Placed] = ()
    hand: Sequence[str] = ()
    deck: Sequence[str] = ()
    grave: Sequence[str] = ()
    credits: int = 10
    reputation: int = 0


def with_ids(side: Side, pool: CardPool) -> PositionSide:
    """The same side as the engine takes it."""

    def ids(names: Sequence[str]) -> tuple[str, ...]:
        return tuple(pool.find(name).id for name in names)

    battle = [Placed(card) if isinstance(card, str) else card for card in side.battle]
    return PositionSide(
        battle=tuple(
            PositionCard(
                card=pool.find(each.card).id, wounded=each.wounded, sphere=each.sphere, attached=ids(each.attached)
            )
            for each in battle
        ),
        hand=ids(side.hand),
        deck=ids(side.deck),
        grave=ids(side.grave),
        credits=side.credits,
        reputation=side.reputation,
    )
