"""A view's cards and Queue items by id, so that naming each of a crowd doesn't mean looking through it again."""

from functools import cached_property

from supertrooper.model.view import CardView, QueueItem, View


class Index:
    """Each part is made when it is first read."""

    def __init__(self, view: View) -> None:
        self.view = view

    @cached_property
    def cards(self) -> dict[int, CardView]:
        """What `View.find` finds."""
        places = (place for side in self.view.players for place in (side.battle, side.hand, side.grave, side.removed))
        return {card.id: card for place in places for card in place if card.id}

    @cached_property
    def items(self) -> dict[int, QueueItem]:
        """The Queue."""
        return {item.id: item for item in self.view.queue}

    @cached_property
    def numbers(self) -> dict[tuple[int | None, int], int]:
        """By seat and id, which copy a card in the battle is, from 1. A seat's only copy is left out."""
        numbers: dict[tuple[int | None, int], int] = {}
        for side in self.view.players:
            copies: dict[str, list[int]] = {}
            for card in side.battle:
                copies.setdefault(card.card, []).append(card.id)
            numbers |= {(side.seat, id): n for ids in copies.values() if len(ids) > 1 for n, id in enumerate(ids, 1)}
        return numbers


_latest: Index | None = None


def index_of(view: View) -> Index:
    """The latest is kept, since a view is worded all at once. `lru_cache` would hash the whole view at each call."""
    global _latest
    if (index := _latest) is None or index.view is not view:
        index = _latest = Index(view)
    return index
