"""A game as a stream of steps, and those steps as a file has them: only what each one changed.

Neither direction keeps more than the last views and each distinct state of a card, however long the game is.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final, NamedTuple

from attrs import fields

from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model import CardView, Event, KnownCard, PlayerView, QueueItem, View, Work
from supertrooper.protocol.codec import Document, structure, unstructurer
from supertrooper.protocol.views import Differ, Form
from supertrooper.replays.errors import ReplayError
from supertrooper.replays.layout import SharedFrame, StoredStep
from supertrooper.replays.record import Move, Setup
from supertrooper.replays.setups import move_to_document, restore_move

NO_WORK: Final = Work(version=0)
"""The engine's notes may change in any release, so stored views go without them."""

FRAMES_BUDGET: Final = 40 * 2**20
"""About how many bytes of frames a replay takes. Past that it has the log, and the last frame."""

_NOT_STORED: Final = ("cards", "rules", "work")
_PLACES: Final = ("hand", "battle", "grave", "removed")
_PUBLIC: Final = {
    *("turn", "active", "phase", "deciding", "window", "actions", "attack_actions", "attacked", "recycled", "queue"),
    *("combat", "result", "credits", "reputation", "hand_size", "deck_size", "battle", "grave", "removed", "imposed"),
}
_OWN: Final = {each.name for each in (*fields(View), *fields(PlayerView))} - _PUBLIC
_MOVES_A_STEP: Final = 200  # so that no step takes long to read

_event: Final = unstructurer(Event)
_card: Final = unstructurer(CardView)


class Step(NamedTuple):
    """The deal, or some moves and what came of them.

    Attributes:
        moves: The moves.
        events: What each viewer saw happen. Viewers are the seats in order, and then a spectator.
        views: What each saw afterwards; None if nothing happened, or if the views aren't known.
    """

    moves: Sequence[Move]
    events: Sequence[Sequence[Event]]
    views: Sequence[View] | None = None


def write_steps(steps: Iterable[Step]) -> Iterator[Document]:
    """Each step as a StoredStep's document. Moves that made no event go with the next that did."""
    writer = _FrameWriter()
    moves: list[Document] = []
    unwritten: Sequence[View] | None = None
    for step in steps:
        moves += [move_to_document(move if move.clock is None else move._replace(clock=None)) for move in step.moves]
        public = step.events[-1]
        if not (public or step.views or len(moves) >= _MOVES_A_STEP):
            continue
        document: Document = {"moves": moves, "events": list(map(_event, public))}
        if private := [
            {"seat": seat, "at": at, "event": _event(event)}
            for seat, own in enumerate(step.events[:-1])
            if own != public
            for at, event in enumerate(own)
            if event != public[at]
        ]:
            document["private"] = private
        if step.views and writer.lists.spent > FRAMES_BUDGET:
            unwritten = step.views
        elif step.views:
            document |= writer.write(step.views)
        yield document
        moves = []
    if unwritten:
        yield writer.write(unwritten)
    if moves:
        yield {"moves": moves}


class _FrameWriter:
    """Writes each frame as the changes since the last, and what is public only once."""

    def __init__(self) -> None:
        self.lists = lists = _ListWriter()
        forms: dict[str, Form] = dict.fromkeys(_PLACES, (lists.index, tuple))
        forms |= {"queue": lists.counted(QueueItem, 120), "deck_known": lists.counted(KnownCard, 40)}
        self._common = Differ((*_NOT_STORED, *_OWN), forms, splices=True)
        self._own = Differ((*_NOT_STORED, *_PUBLIC), forms, splices=True)
        self._last: Sequence[View | None] = ()

    def write(self, views: Sequence[View]) -> Document:
        last = self._last or [None] * len(views)
        frame: Document = {"common": self._common.changes(last[-1], views[-1])}
        if any(own := list(map(self._own.changes, last, views, strict=True))):
            frame["own"] = own
        self._last, added = views, self.lists.end_frame()
        return {"card_views": added, "frame": frame} if added else {"frame": frame}


class _ListWriter:
    """Writes the lists in frames, with each state of a card once.

    It is apart from the differs that call it, since a reference cycle would keep a long game in a server's memory.

    Attributes:
        spent: An estimate of the bytes that the frames take.
    """

    def __init__(self) -> None:
        self._indexes: dict[CardView, int] = {}
        self._added: list[Document] = []
        self.spent = 0

    def end_frame(self) -> list[Document]:
        """The card views that are new in this frame."""
        added, self._added = self._added, []
        self.spent += 100 + 250 * len(added)
        return added

    def index(self, cards: Sequence[CardView]) -> list[int]:
        indexes, numbers = self._indexes, []
        for card in cards:
            known = len(indexes)
            numbers.append(number := indexes.setdefault(card, known))
            if number == known:
                self._added.append(_card(card))
        self.spent += 6 * len(cards)
        return numbers

    def counted(self, cls: type, size: int) -> Form:
        write_one = unstructurer(cls)

        def write(entries: Sequence[object]) -> list[Document]:
            self.spent += size * len(entries)
            return list(map(write_one, entries))

        return write, tuple


def read_steps(documents: Iterable[Document], setup: Setup, viewers: Sequence[int]) -> Iterator[Step]:
    """The reverse of `write_steps`, with the views of these viewers alone. Raises ReplayError at a damaged step."""
    reader = _StepReader(setup, viewers)
    for number, document in enumerate(documents):
        try:
            step = reader.read(structure(document, StoredStep))
        except SupertrooperError as error:
            raise ReplayError(f"the replay is damaged: at step {number}, {error}") from None
        yield step


class _StepReader:
    """Follows some viewers' views, and checks what the types can't say: that the parts fit each other."""

    def __init__(self, setup: Setup, viewers: Sequence[int]) -> None:
        self._known = known = _Known(setup)
        forms: dict[str, Form] = dict.fromkeys(_PLACES, (list, known.cards_at))
        self._differ = Differ(_NOT_STORED, forms | {"queue": (list, known.queue)})
        self._given = {"cards": setup.cards, "rules": setup.rules, "work": NO_WORK}
        self._seats = len(setup.decks)
        self._views: dict[int, Any] = dict.fromkeys(viewers)

    def read(self, step: StoredStep) -> Step:
        events: list[Sequence[Event]] = [step.events] * (self._seats + 1)
        for each in step.private:
            if not (0 <= each.seat < self._seats and 0 <= each.at < len(step.events)):
                raise InputError("a seat's event stands for none of the step's")
            own = events[each.seat]
            events[each.seat] = own = own if isinstance(own, list) else list(own)
            own[each.at] = each.event
        for event in (*step.events, *(each.event for each in step.private)):
            self._known.check(
                (event.seat, event.opponent), (event.card, event.other_card, event.cause_card, *event.cards)
            )
        self._known.check([move.seat for move in step.moves], ())
        self._known.check([card.owner for card in step.card_views], [card.card for card in step.card_views])
        self._known.card_views += step.card_views
        views = None if step.frame is None else [self._advance(viewer, step.frame) for viewer in self._views]
        return Step(list(map(restore_move, step.moves)), events, views)

    def _advance(self, viewer: int, frame: SharedFrame) -> View:
        if len(frame.own) not in (0, self._seats + 1):
            raise InputError(f"a frame must have {self._seats + 1} viewers")
        view: Document = {}
        players: Sequence[Document] = ()
        for part in (frame.common, frame.own[viewer] if frame.own else None):
            if part is not None:
                if len(part.players) not in (0, self._seats):
                    raise InputError(f"a frame must have {self._seats} players")
                view |= part.view or {}
                players = merge_players(players, part.players)
        new: View | None = self._views[viewer]
        if view or players or new is None:
            self._views[viewer] = new = self._differ.apply(new, view, players, **self._given)
            if not new.players:
                raise InputError("the first frame must have the players")
            self._known.check([new.active], ())
        return new


class _Known:
    """What a step may refer to: the table's seats and cards, and the card views so far."""

    def __init__(self, setup: Setup) -> None:
        self._pool = setup.cards
        self._seats = len(setup.decks)
        self.card_views: list[CardView] = []

    def cards_at(self, indexes: object) -> tuple[CardView, ...]:
        known = self.card_views
        if type(indexes) is not list or not all(type(at) is int and 0 <= at < len(known) for at in indexes):
            raise InputError("a place must list indexes into the card views")
        return tuple([known[at] for at in indexes])

    def queue(self, plain: object) -> tuple[QueueItem, ...]:
        items = structure(plain, tuple[QueueItem, ...])
        self.check([item.seat for item in items], [item.card for item in items])
        return items

    def check(self, seats: Iterable[int | None], cards: Iterable[str | None]) -> None:
        for seat in seats:
            if seat is not None and not 0 <= seat < self._seats:
                raise InputError("it names a seat that the table doesn't have")
        for card in cards:
            if card is not None and card not in self._pool:
                raise InputError(f"it names the card {card!r}, which its sets don't define")


def merge_players(common: Sequence[Document], own: Sequence[Document]) -> Sequence[Document]:
    """Two lists of each player's changes as one. Either may be empty."""
    return [one | other for one, other in zip(common, own, strict=True)] if common and own else common or own
