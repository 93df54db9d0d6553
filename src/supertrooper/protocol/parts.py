"""The values that messages are made of, beyond those of `supertrooper.model`."""

from typing import Any, Final

from attrs import Attribute, field, frozen

from supertrooper.errors import InputError
from supertrooper.model import Forecast, Refusal, Rules

_DAY: Final = 86_400


def _seconds(_: object, attribute: Attribute[Any], value: object) -> None:
    if value is None and attribute.default is None:
        return
    least = 0.001 if attribute.default is None else 0
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= _DAY:
        raise InputError(f"a clock's {attribute.name} must be from {least} to {_DAY} seconds, not {value!r}")


@frozen(kw_only=True)
class Clock:
    """A table's time limits, in seconds. A player who overruns one loses by "timeout".

    Attributes:
        total: Each player's time for the whole game, or None for no limit.
        increment: Added to a player's time as each of their turns begins.
        decision: The most for one choice, however many steps it has, or None for no limit.
        window: The least time that a player seems to take when they could answer an opponent with a surprise,
            so that a quick pass gives nothing away. At most 10. It is on nobody's clock.
    """

    total: float | None = field(default=None, validator=_seconds)
    increment: float = field(default=0, validator=_seconds)
    decision: float | None = field(default=None, validator=_seconds)
    window: float = field(default=0, validator=_seconds)

    def __attrs_post_init__(self) -> None:
        if self.window > 10:
            raise InputError(f"a clock's window must be at most 10 seconds, not {self.window!r}")


@frozen(kw_only=True)
class DeckChoice:
    """A deck to play: `text` if it is given, else `cards` if they are, else the server's deck called `name`.

    With none of the three, the server picks one of its own.

    Attributes:
        name: One of `welcome.decks`; beside `text` or `cards`, only a title.
        text: A deck list as people type it. A set file that it names is never opened.
        cards: How many copies there are of each card id.
    """

    name: str | None = None
    text: str | None = None
    cards: dict[str, int] | None = None


@frozen(kw_only=True)
class BotSeat:
    """A hosted bot to seat at a new table.

    Attributes:
        name: One of `welcome.bots`.
        deck: What it plays with.
    """

    name: str
    deck: DeckChoice = field(default=DeckChoice())


@frozen(kw_only=True)
class PlayerInfo:
    """Who holds a seat.

    Attributes:
        name: What they call themselves.
        present: Whether they are connected.
        bot: Whether this is a bot that the server hosts.
        rematch: Whether they have asked for another game.
        left: Whether they have given up the seat, so that there can be no rematch. While the table waits, such
            a seat is free again.
        grace: If they are away, the seconds until they lose the seat.
    """

    name: str
    present: bool
    bot: bool = False
    rematch: bool = False
    left: bool = False
    grace: float | None = None


@frozen(kw_only=True)
class TableInfo:
    """What anybody may know of a table.

    Attributes:
        name: What to join or watch it by.
        state: "waiting" (for players), "playing" or "over". More may come.
        players: By seat; a waiting table may have fewer than `seats`.
        rules: Its rules.
        clock: Its time limits.
        locked: Whether joining and watching need a password.
        seats: How many seats it has.
        reserved: Whether the host has named its players, so that only their tokens can sit down.
    """

    name: str
    state: str
    players: tuple[PlayerInfo, ...]
    rules: Rules = field(default=Rules())
    clock: Clock = field(default=Clock())
    locked: bool = False
    seats: int = 2
    reserved: bool = False

    @property
    def free(self) -> int:
        """How many seats anybody may still take."""
        if self.state != "waiting" or self.reserved:
            return 0
        return self.seats - sum(not player.left for player in self.players)


@frozen(kw_only=True)
class HeldSeat:
    """A seat that a token holds.

    Attributes:
        token: The token.
        seat: The seat.
        table: Its table.
    """

    token: str
    seat: int
    table: TableInfo


@frozen(kw_only=True)
class CardFace:
    """A card ready to draw, in the connection's language.

    Attributes:
        name: Its name.
        type: Its type, such as "warrior".
        type_name: The type, for people.
        type_line: Its type, slot, affiliation and tags on one line.
        slot: For gear, the limit that it counts against.
        affiliation: Its affiliation's id.
        affiliation_name: The affiliation, for people.
        tags: Its tags, for people.
        keywords: Its printed keywords, as views name them.
        actions: The actions that it costs.
        price: The credits that it costs.
        fight: The stat, or the bonus that it gives.
        shoot: The stat, or the bonus that it gives.
        defence: The stat, or the bonus that it gives.
        value: Its value.
        text: Its rules text, a line for each ability.
        flavour: Its flavour text.
        author: Who invented it.
        note: Its designer's note, which is no part of its rules.
    """

    name: str
    type: str
    type_name: str
    type_line: str
    slot: str | None = None
    affiliation: str | None = None
    affiliation_name: str | None = None
    tags: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    actions: int = 0
    price: int = 0
    fight: int = 0
    shoot: int = 0
    defence: int = 0
    value: int = 0
    text: str = ""
    flavour: str = ""
    author: str | None = None
    note: str = ""


@frozen(kw_only=True)
class CardEntry:
    """One card of a pool.

    Attributes:
        id: "set:card", as views, options and events name it.
        definition: The card as a set file has it. Only a client that runs the rules needs this.
        face: With the "text" feature, the card ready to draw.
    """

    id: str
    definition: dict[str, Any]
    face: CardFace | None = None


@frozen(kw_only=True)
class OptionForecast:
    """What an attack would do.

    Attributes:
        option: An index into the decision's options.
        forecast: The outcome.
        text: With the "text" feature, the outcome in words.
    """

    option: int
    forecast: Forecast
    text: str | None = None


@frozen(kw_only=True)
class CardRefusal:
    """Why a card in your hand can't be played now, or why your warrior can't attack.

    Attributes:
        id: The card's id in the view.
        refusal: The reason.
        text: With the "text" feature, the reason in words.
    """

    id: int
    refusal: Refusal
    text: str | None = None


@frozen(kw_only=True)
class ReplayInfo:
    """A finished game that the server keeps.

    Attributes:
        game: Its number, as in `start`.
        table: The table's name.
        names: The players, by seat.
        winner: A seat, or None for a draw.
        reason: Why it ended.
        turns: How many turns were begun.
        ended: When, in seconds since 1970.
        locked: Whether fetching it needs the table's password.
        closed: Whether its hands are secret for now, because of a rematch or a tournament. It is then shown only as
            a spectator saw it, and to a player who is still in their seat as they did.
        places: With more than two players, each seat's place.
        rules: Its rules.
        clock: Its time limits.
    """

    game: int
    table: str
    names: tuple[str, ...]
    winner: int | None
    reason: str
    turns: int
    ended: int
    locked: bool = False
    closed: bool = False
    places: tuple[int, ...] = ()
    rules: Rules = field(default=Rules())
    clock: Clock = field(default=Clock())
