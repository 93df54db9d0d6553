"""What a seat has seen happen."""

from collections.abc import Sequence

from attrs import frozen

from supertrooper.cards import CardPool
from supertrooper.model.reprs import brief


@frozen(kw_only=True, repr=False, slots=False)  # the engine makes these by filling in their __dict__
class Event:
    """One thing that happened. A field that the seat may not know is None.

    The kinds, with the fields that each sets (more kinds may come):

        turn        seat, after (the turn's number)
        move        seat (the owner), card, id, new_id, origin, destination, other and other_card (a new host),
                    detail: "draw", "play", "arrive", "used", "cancelled", "fizzled", "killed", "destroyed",
                    "orphaned", "discard", "recycle", "effect" or "left" (with its owner)
        queue       seat, id (the item), card, other (its source in the battle), targets,
                    detail: "card", "ability", "trigger", "copy", "mine", "transfer" or "attack".
                    An attack's card is the attacker, and other_card the defender
        resolve, cancel, fizzle
                    seat, id, card, detail: as in "queue". To fizzle is to have no legal target left
        credits, reputation
                    seat, before, after, detail: "cost", "mine", "unused", "kill", "direct" or "effect"
        actions     seat, before, after, detail: "ordinary", "attack", "next_ordinary" or "next_attack"; extra ones only
        combat      seat (the attacking player), id, card, other, other_card (the defender, if any), detail (the tactic)
        zone        seat, id, card (the warrior), other, other_card (the war zone)
        defender    seat, id, card: the new defender
        tactic      detail
        withdraw    seat, id, card
        strike      seat, id, card, other, other_card, before (its stat), after (the enemy's defence),
                    detail: "hit" or "miss"
        combat_end  detail: "fought", "cancelled" or "failed" (the attack was no longer legal)
        wound, heal, shield, prevent, follow_up, attack_now
                    seat, id, card. "shield" promises to prevent a wound, and "prevent" does
        sphere      seat, id, card, origin, destination
        stow, use   seat, id, card (gear), other, other_card (its user)
        link, unlink
                    seat, id, card, other, other_card
        control     seat (the new controller), id, card
        counters    seat, id, card, detail (their name), before, after
        effect      seat, id, card: a lasting effect began on this card, or on this seat if id is None;
                    detail: its duration
        look        seat (who looks), other (the seat whose cards they are), origin, after (how many), cards
        shuffle     seat
        leave       seat, detail (the reason): a player has left a table of three or more
        end         seat (the winner), detail (the reason), after (the number of seats, if over two)

    Attributes:
        number: Counts this seat's events from 0, so `game.events(seat, since=n)` starts at number n.
        kind: What happened.
        seat: The player concerned.
        card: The definition of the card concerned.
        id: Its id in the view; for a move, before it. Cards in a deck have none.
        new_id: A moved card's id in its new place.
        origin: The place that it came from: "deck", "hand", "queue", "battle" or "grave".
        destination: Where it went: "hand", "queue", "battle", "grave", "removed", "deck_top" or "deck_bottom". In a
            "sphere" event this and `origin` are "ground", "air", "surface" or "underwater".
        other: The id of a second card concerned.
        other_card: That card's definition.
        targets: The ids that a Queue item names.
        cards: The definitions of the cards looked at, or of the targets.
        before: A number before the change.
        after: The number after it.
        detail: A word that says how or why.
        cause: The id of the Queue item that was resolving, or whose combat this is; None if the rules did it.
        cause_card: The definition of that item's card.
        opponent: At three or more seats, in "queue" and "combat": the seat that is attacked, or that an ability names.
    """

    number: int
    kind: str
    seat: int | None = None
    card: str | None = None
    id: int | None = None
    new_id: int | None = None
    origin: str | None = None
    destination: str | None = None
    other: int | None = None
    other_card: str | None = None
    targets: tuple[int, ...] = ()
    cards: tuple[str, ...] = ()
    before: int | None = None
    after: int | None = None
    detail: str | None = None
    cause: int | None = None
    cause_card: str | None = None
    opponent: int | None = None

    def describe(self, cards: CardPool, lang: str = "en", *, names: Sequence[str] | None = None) -> str:
        """A sentence for a log, calling the seats by `names`. Empty if other events already tell it all."""
        from supertrooper.model.wording import describe_event

        return describe_event(self, cards, lang, names)

    __repr__ = brief
