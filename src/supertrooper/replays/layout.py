"""The fields of a replay file. Like a message, each part is a map of its fields with the defaults left out."""

from typing import Any, Final

from attrs import frozen

from supertrooper.model import CardView, Event, Option, Position, Result, Rules

FORMAT: Final = "supertrooper-replay"
VERSION: Final = 2


@frozen(kw_only=True)
class StoredDeck:
    """A deck that was brought to the table.

    Attributes:
        name: Its title.
        cards: How many copies there are of each card id.
    """

    name: str
    cards: dict[str, int]


@frozen(kw_only=True)
class StoredSetup:
    """How a game began.

    Attributes:
        table: The table's name.
        names: The players, by seat.
        decks: Their decks.
        rules: The table's rules.
        seed: The seed in decimal digits, since 128 bits don't fit a JSON number.
        first: The seat that was told to start; None if the seed picked it.
        position: Where the cards stood, if they were set up and not dealt. Not in version 1.
    """

    table: str
    names: tuple[str, ...]
    decks: tuple[StoredDeck, ...]
    rules: Rules
    seed: str
    first: int | None = None
    position: Position | None = None


@frozen(kw_only=True)
class StoredMove:
    """One call on the game.

    Attributes:
        seat: Who made it. In an adjudication it is the winner, or None for a draw.
        kind: "choose", "back" or "concede"; from version 2 on, also "adjudicate".
        option: What was chosen.
        reason: Why the seat conceded, or the game was adjudicated.
    """

    seat: int | None
    kind: str = "choose"
    option: Option | None = None
    reason: str | None = None


@frozen(kw_only=True)
class StoredView:
    """What has changed in a view since the last frame, to be applied like an `update`.

    Attributes:
        view: The fields of the view that have changed, but for `players`, `cards`, `rules` and `work`.
        players: If any has changed: for each seat, the fields of its player that have. In `hand`, `battle`,
            `grave` and `removed`, each card is an index into the file's card views.
    """

    view: dict[str, Any] | None = None
    players: tuple[dict[str, Any], ...] = ()


@frozen(kw_only=True)
class SharedFrame:
    """The table after a step. A list in it may be a splice of the last one: a map of `at`, `drop` and `add`.

    Attributes:
        common: What has changed for every viewer.
        own: If there is more: what else has changed for each viewer.
    """

    common: StoredView | None = None
    own: tuple[StoredView, ...] = ()


@frozen(kw_only=True)
class PrivateEvent:
    """An event of which a seat was told more than spectators were.

    Attributes:
        seat: That seat.
        at: An index into the step's `events`.
        event: What the seat saw in its place.
    """

    seat: int
    at: int
    event: Event


@frozen(kw_only=True)
class StoredStep:
    """The deal, or some moves and what came of them.

    Attributes:
        moves: The moves since the last step.
        events: What spectators saw happen.
        private: What seats saw besides.
        card_views: The states of cards that this step adds to the file's card views.
        frame: The table afterwards. None if nothing happened, or if the replay has only a log of this part.
    """

    moves: tuple[StoredMove, ...] = ()
    events: tuple[Event, ...] = ()
    private: tuple[PrivateEvent, ...] = ()
    card_views: tuple[CardView, ...] = ()
    frame: SharedFrame | None = None


@frozen(kw_only=True)
class ReplayFile:
    """A whole game. Its viewers are each seat in order, and then a spectator.

    Attributes:
        format: Always "supertrooper-replay".
        version: The version of this layout. A reader refuses a newer one.
        rules_version: The version of the rules that played the game.
        setup: How it began.
        result: How it ended; None if it didn't.
        sets: The table's card sets, as their files have them.
        steps: The game, from the deal on. It comes last, with each step on a line of its own.
    """

    format: str
    version: int
    rules_version: int
    setup: StoredSetup
    result: Result | None
    sets: tuple[dict[str, Any], ...]
    steps: tuple[StoredStep, ...] = ()


@frozen(kw_only=True)
class StoredFrame:
    """In version 1, the table after the deal, or after a move that made an event.

    Attributes:
        moves: How many moves had been made.
        events: How many events each viewer had seen.
        views: What each viewer saw.
    """

    moves: int
    events: tuple[int, ...]
    views: tuple[StoredView, ...]


@frozen(kw_only=True)
class VersionOneGame:
    """The fields that a file of version 1 has in place of `steps`. It holds a dealt game of two seats.

    Attributes:
        moves: Every move.
        events: Every event, for each viewer.
        card_views: Each state of a card that a frame refers to.
        frames: The table, step by step.
    """

    moves: tuple[StoredMove, ...]
    events: tuple[tuple[Event, ...], ...]
    card_views: tuple[CardView, ...]
    frames: tuple[StoredFrame, ...]
