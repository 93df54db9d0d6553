"""The fields of a replay file. Like a message, each part is a map of its fields with the defaults left out."""

from typing import Any, Final

from attrs import frozen

from supertrooper.model import CardView, Event, Option, Result, Rules

FORMAT: Final = "supertrooper-replay"
VERSION: Final = 1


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
    """

    table: str
    names: tuple[str, ...]
    decks: tuple[StoredDeck, ...]
    rules: Rules
    seed: str
    first: int | None = None


@frozen(kw_only=True)
class StoredMove:
    """One call on the game.

    Attributes:
        seat: Who made it.
        kind: "choose", "back" or "concede".
        option: What was chosen.
        reason: Why the seat conceded.
    """

    seat: int
    kind: str = "choose"
    option: Option | None = None
    reason: str | None = None


@frozen(kw_only=True)
class StoredView:
    """What has changed for one viewer since the last frame, to be applied like an `update`.

    Attributes:
        view: The fields of the view that have changed, but for `players`, `cards`, `rules` and `work`.
        players: If any has changed: for each seat, the fields of its player that have. In `hand`, `battle`,
            `grave` and `removed`, each card is an index into the file's `card_views`.
    """

    view: dict[str, Any] | None = None
    players: tuple[dict[str, Any], ...] = ()


@frozen(kw_only=True)
class StoredFrame:
    """The table after the deal, or after a move that made an event.

    Attributes:
        moves: How many moves had been made.
        events: How many events each viewer had seen.
        views: What each viewer saw.
    """

    moves: int
    events: tuple[int, ...]
    views: tuple[StoredView, ...]


@frozen(kw_only=True)
class ReplayFile:
    """A whole game. Its viewers are seat 0, seat 1 and a spectator, in that order.

    Attributes:
        format: Always "supertrooper-replay".
        version: The version of this layout. A reader refuses a newer one.
        rules_version: The version of the rules that played the game.
        setup: How it began.
        result: How it ended; None if it didn't.
        sets: The table's card sets, as their files have them.
        moves: Every move.
        events: Every event, for each viewer.
        card_views: Each state of a card that a frame refers to.
        frames: The table, step by step.
    """

    format: str
    version: int
    rules_version: int
    setup: StoredSetup
    result: Result | None
    sets: tuple[dict[str, Any], ...]
    moves: tuple[StoredMove, ...]
    events: tuple[tuple[Event, ...], ...]
    card_views: tuple[CardView, ...]
    frames: tuple[StoredFrame, ...]
