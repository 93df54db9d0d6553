"""Every message of the wire. A message travels as a map of its fields and a `type`; defaults are left out."""

from typing import Any, Final

from attrs import field, frozen

from supertrooper.model import Decision, Event, Rules
from supertrooper.protocol.parts import (
    BotSeat,
    CardEntry,
    CardRefusal,
    Clock,
    DeckChoice,
    HeldSeat,
    OptionForecast,
    ReplayInfo,
    TableInfo,
)
from supertrooper.protocol.tournament import TournamentInfo

VERSION: Final = 1
DEFAULT_PORT: Final = 7254
"""The TCP port of a server that is given none."""
FEATURES: Final = ("text", "hints", "seats", "notices", "tournament")
ANY_DECK: Final = DeckChoice()
STOPS: Final = ("enemy_card", "enemy_move", "attack", "combat", "turn_end", "my_turn")


@frozen(kw_only=True)
class Ping:
    """Either side asks whether the other is still there. Answer with `pong`."""


@frozen(kw_only=True)
class Pong:
    """The answer to `ping`."""


# From a client.


@frozen(kw_only=True)
class Hello:
    """A client's first message. The answer is `welcome`. Away from a table it may be said again, to change anything.

    Attributes:
        version: The newest version of the protocol that the client speaks.
        name: The player's name: up to 40 printable characters.
        lang: The language for texts. The server falls back on "en".
        features: What it wants beyond the bare game: "text" (cards, questions, options and events in words),
            "hints" (what an attack would do, and why a card can't be played), "seats" (tables of more than two),
            "notices" (the host's announcements) and "tournament". Unknown ones are left out of `welcome`.
        password: The server's password, if it has one.
        card_format: For a client that reads cards' definitions, the newest format of card sets that it knows.
    """

    version: int
    name: str
    lang: str = "en"
    features: tuple[str, ...] = ()
    password: str | None = None
    card_format: int | None = None


@frozen(kw_only=True)
class ListTables:
    """Asks for `tables`."""


@frozen(kw_only=True)
class GetCards:
    """Asks for the server's pool, as `cards`. Playing doesn't need it: a table's pool comes unasked."""


@frozen(kw_only=True)
class CheckDeck:
    """Asks what is in a deck and whether it may be played. The answer is `deck`, or the error "bad_deck".

    Attributes:
        deck: The deck.
        rules: The rules to check it by; None for the server's.
        draft: For a deck builder: a deck that can be read but not played is answered too, with its `faults`.
    """

    deck: DeckChoice
    rules: Rules | None = None
    draft: bool = False


@frozen(kw_only=True)
class FindSeats:
    """Asks which tokens still hold seats, without taking any. The answer is `seats`.

    Attributes:
        tokens: Up to 32 of them.
    """

    tokens: tuple[str, ...]


@frozen(kw_only=True)
class Join:
    """Sits down at a table, which is opened if there is none. The answer is `seated`.

    Attributes:
        table: Its name, in any letter case; None to be paired with the next players who ask the same.
        deck: What to play with.
        password: The table's password, or the one to give it.
        rules: The rules if the table is opened, in place of all the server's; None for the server's.
        clock: The time limits likewise.
        token: 22 to 128 unguessable characters to hold the seat by; None lets the server pick them. If the token
            holds a seat already, this is a `rejoin`, so a client that picks its own can safely say it all again.
        seats: How many seats the table has if it is opened, from 2 to 10.
        existing: Never open a table: if there is none to join, the answer is the error "no_table".
    """

    table: str | None = None
    deck: DeckChoice = ANY_DECK
    password: str | None = None
    rules: Rules | None = None
    clock: Clock | None = None
    token: str | None = None
    seats: int = 2
    existing: bool = False


@frozen(kw_only=True)
class Open:
    """Opens a new table and sits down at it. The answer is `seated`.

    Attributes:
        table: A name that no other table has; None lets the server pick one.
        deck: What to play with.
        password: What others need in order to join or watch.
        rules: None for the server's.
        clock: None for the server's.
        token: As in `join`.
        bot: One of `welcome.bots`, to take every seat that is left.
        bot_deck: What that bot plays with.
        seats: How many seats it has, from 2 to 10.
        bots: Hosted bots for the seats after yours.
    """

    table: str | None = None
    deck: DeckChoice = ANY_DECK
    password: str | None = None
    rules: Rules | None = None
    clock: Clock | None = None
    token: str | None = None
    bot: str | None = None
    bot_deck: DeckChoice = ANY_DECK
    seats: int = 2
    bots: tuple[BotSeat, ...] = ()


@frozen(kw_only=True)
class Rejoin:
    """Takes a seat back, from any older connection too. The answer is `seated`, and then all that was missed.

    Attributes:
        token: The seat's token.
        game: The game that `since` counts in. If the table has gone on to another, every event is sent.
        since: How many of its events the client has.
    """

    token: str
    game: int | None = None
    since: int = 0


@frozen(kw_only=True)
class Watch:
    """Watches a table, and sees only what is public. The answer is `seated`, with no seat.

    Attributes:
        table: Its name.
        password: Its password.
        game: As in `rejoin`.
        since: As in `rejoin`.
    """

    table: str
    password: str | None = None
    game: int | None = None
    since: int = 0


@frozen(kw_only=True)
class Choose:
    """Answers a decision. Repeating the last answer changes nothing; any other old id is the error "stale".

    Attributes:
        decision: The decision's id.
        option: An index into its options.
    """

    decision: int
    option: int


@frozen(kw_only=True)
class Back:
    """Goes back a step in a choice.

    Attributes:
        decision: The id of the pending decision, which must have `can_back`.
    """

    decision: int


@frozen(kw_only=True)
class PassUntil:
    """Gives a standing order: the table passes this seat's windows, whatever is in the hand. The answer is `passing`.

    Attributes:
        until: Where to stop and ask; None withdraws the order.
            "enemy_card": an opponent's card or ability is on top of the Queue.
            "enemy_move": an opponent's mining or transfer is on top of the Queue.
            "attack": an attack on you is on top of the Queue, or its combat is under way.
            "combat": any combat is under way.
            "turn_end": an opponent's turn is ending.
            "my_turn": you have a "main" decision. The table only ever answers "priority" decisions.
        keep: Whether the order outlasts a stop. If not, it ends at the first.
        decision: The id of a pending "priority" decision to pass at once.
    """

    until: tuple[str, ...] | None
    keep: bool = False
    decision: int | None = None


@frozen(kw_only=True)
class Concede:
    """Gives up the game, at any moment of it, and stays at the table to watch any others play on.

    Attributes:
        forfeit: The player is a bot that has failed: the result's reason is "forfeit", not "concession".
    """

    forfeit: bool = False


@frozen(kw_only=True)
class Rematch:
    """Asks for another game with the same decks. It begins once all have asked, and the last place starts."""


@frozen(kw_only=True)
class Leave:
    """Leaves the table for good, conceding a game that is under way. The answer is `left`."""


@frozen(kw_only=True)
class ListReplays:
    """Asks for `replays`.

    Attributes:
        before: Only games with a lower number, for the next page.
    """

    before: int | None = None


@frozen(kw_only=True)
class GetReplay:
    """Asks for a finished game. The answer is its pool if that is new, then `replay`, then `frames`.

    Attributes:
        game: Its number.
        seat: Whose eyes to see it through; None for a spectator's.
        open: Shows every hand instead.
        password: The table's password.
        splices: Lets a long list in a frame come as a map, which says to replace `drop` entries of the last one, from
            `at` on, with those of `add`. A long game then takes far fewer bytes.
    """

    game: int
    seat: int | None = None
    open: bool = False
    password: str | None = None
    splices: bool = False


@frozen(kw_only=True)
class Enter:
    """Registers for the server's tournament, under the name in `hello`, and follows it. The answer is `tournament`.

    Attributes:
        token: 22 to 128 unguessable characters to be known by. If it is an entrant's already, this is a `follow`.
        deck: What to play every game with.
    """

    token: str
    deck: DeckChoice = ANY_DECK


@frozen(kw_only=True)
class Follow:
    """Asks for `tournament`, now and whenever it changes, for as long as the connection lasts.

    Attributes:
        token: An entrant's token, to be told of that entrant's games.
    """

    token: str | None = None


@frozen(kw_only=True)
class Withdraw:
    """The entrant whom this connection follows drops out for good. The answer is `tournament`."""


# From the server.


@frozen(kw_only=True)
class Welcome:
    """The answer to `hello`.

    Attributes:
        version: The version of the protocol that both will speak.
        server: The server's program and its version.
        name: The player's name, as others will see it.
        lang: The language of texts.
        features: Those asked for that the server has.
        heartbeat: After this many seconds of a client's silence the server pings it, and after three times as many
            it hangs up. A client may do the same.
        decks: The names of the server's decks.
        bots: The names of the bots that it hosts.
        rules: The rules of a table that is opened without its own. To change a few, send these with your changes.
        clock: The time limits likewise.
        fixed_rules: Whether it refuses any other rules and clock.
        page: The address at which others can open its page, if it serves one.
        tournament: Whether it holds a tournament.
    """

    version: int
    server: str
    name: str
    lang: str
    features: tuple[str, ...]
    heartbeat: float
    decks: tuple[str, ...]
    bots: tuple[str, ...]
    rules: Rules = field(default=Rules())
    clock: Clock = field(default=Clock())
    fixed_rules: bool = False
    page: str | None = None
    tournament: bool = False


@frozen(kw_only=True)
class Error:
    """A message was refused and changed nothing, or something else went wrong.

    Attributes:
        code: A stable word for programs.
        message: An explanation in English.
        about: The type of the message that was refused.
        fatal: Whether the server now hangs up.
    """

    code: str
    message: str
    about: str | None = None
    fatal: bool = False


@frozen(kw_only=True)
class Tables:
    """The tables that are waiting or playing, oldest first.

    Attributes:
        tables: Some of them.
        more: Whether another piece follows.
    """

    tables: tuple[TableInfo, ...]
    more: bool = False


@frozen(kw_only=True)
class Cards:
    """A piece of a card pool. It comes before `start` or `replay`, unless it is the last pool that was sent.

    Attributes:
        pool: The pool's id, a digest of its content.
        sets: Sets as their files have them, less their cards. A set comes no later than its cards.
        cards: Some of the cards.
        words: With the "text" feature, what people call the keywords, spheres and imposed rules that views name.
        help: With the "text" feature, what each keyword and card type means.
        more: Whether another piece follows.
    """

    pool: str
    sets: tuple[dict[str, Any], ...] = ()
    cards: tuple[CardEntry, ...] = ()
    words: dict[str, str] | None = None
    help: dict[str, str] | None = None
    more: bool = False


@frozen(kw_only=True)
class DeckList:
    """The answer to `check_deck`.

    Attributes:
        name: The deck's title.
        cards: How many copies there are of each card id.
        faults: For a draft, why it can't be played, in English.
    """

    name: str
    cards: dict[str, int]
    faults: tuple[str, ...] = ()


@frozen(kw_only=True)
class Seats:
    """The answer to `find_seats`.

    Attributes:
        seats: One for each token that holds a seat at an open table.
    """

    seats: tuple[HeldSeat, ...]


@frozen(kw_only=True)
class Seated:
    """The connection is now at a table. A `table` follows, and `start` once there is a game.

    Attributes:
        table: The table's name.
        seat: The seat; None for a spectator.
        token: The secret that `rejoin` needs. It lasts through rematches.
    """

    table: str
    seat: int | None = None
    token: str | None = None


@frozen(kw_only=True)
class TableState:
    """Sent after `seated`, and whenever a player comes, goes or asks for a rematch, or a game begins or ends.

    Attributes:
        table: How things stand.
    """

    table: TableInfo


@frozen(kw_only=True)
class Start:
    """A game begins, or is joined under way. Forget the view and any standing order: the next `update` is whole.

    Attributes:
        game: The game's number on this server.
        pool: The id of its pool.
        since: The number of the next event to come.
    """

    game: int
    pool: str
    since: int = 0


@frozen(kw_only=True)
class Update:
    """What has happened, how the table looks now, and what you are asked.

    Keep one view. Copy each entry of `view` over the view's own, and each entry of `players[seat]` over that of
    `view.players[seat]`. Nothing deeper is merged. The first update after `start` has every entry, even defaults.
    The game is over when the view has a `result`.

    Attributes:
        events: What you have seen happen since the last update.
        log: With the "text" feature, a sentence for each event; empty where others already tell it all.
        more: There are too many events for one message: this one has nothing else, and another follows.
        view: The fields of the view that have changed, but for `players` and `cards`.
        players: If any has changed: for each seat, the fields of its player that have.
        decision: What you are asked. An update without one means that you are asked nothing now.
        question: With the "text" feature, the decision in words.
        options: With the "text" feature, each of its options in words.
        forecasts: With the "hints" feature, what each attack on offer would do.
        refusals: With the "hints" feature, in a "main" or "priority" decision, why your other cards can't act.
        queue: With the "text" feature, if `view` has a new `queue`, each of its items in words.
        outcome: With the "text" feature, if `view` has a `result`, the result in words.
        clocks: If the clock has a `total`, each seat's seconds left. That of `view.deciding` is running.
        time_left: If a clock is running, the seconds until `view.deciding` loses on time.
    """

    events: tuple[Event, ...] = ()
    log: tuple[str, ...] = ()
    more: bool = False
    view: dict[str, Any] | None = None
    players: tuple[dict[str, Any], ...] = ()
    decision: Decision | None = None
    question: str | None = None
    options: tuple[str, ...] = ()
    forecasts: tuple[OptionForecast, ...] = ()
    refusals: tuple[CardRefusal, ...] = ()
    queue: tuple[str, ...] = ()
    outcome: str | None = None
    clocks: tuple[float, ...] = ()
    time_left: float | None = None


@frozen(kw_only=True)
class Passing:
    """Your standing order, sent when it is given or ends, and after `start` if one is in force.

    Attributes:
        until: As in `pass_until`; None if there is no order.
        keep: As in `pass_until`.
    """

    until: tuple[str, ...] | None = None
    keep: bool = False


@frozen(kw_only=True)
class Left:
    """The connection is back in the lobby: it asked to leave, or its table has closed."""


@frozen(kw_only=True)
class Replays:
    """The answer to `list_replays`.

    Attributes:
        replays: Up to 50 finished games, newest first. A server without a journal has none.
        older: Whether there are more: ask for those `before` the last of these.
    """

    replays: tuple[ReplayInfo, ...]
    older: bool = False


@frozen(kw_only=True)
class ReplayStart:
    """A finished game follows, as `frames`.

    Attributes:
        replay: Which game.
        pool: The id of its pool.
    """

    replay: ReplayInfo
    pool: str


@frozen(kw_only=True)
class Frames:
    """A piece of a finished game.

    Attributes:
        frames: Updates without decisions, to be applied in turn to a view of their own.
        more: Whether another piece follows.
    """

    frames: tuple[Update, ...]
    more: bool = False


@frozen(kw_only=True)
class Notice:
    """With the "notices" feature, an announcement by the server's host.

    Attributes:
        text: What they said.
    """

    text: str


@frozen(kw_only=True)
class TournamentState:
    """The answer to `enter`, `follow` and `withdraw`, which comes again whenever anything in it changes.

    Attributes:
        tournament: How things stand.
    """

    tournament: TournamentInfo


FROM_CLIENT: Final[dict[str, type]] = {
    "hello": Hello,
    "ping": Ping,
    "pong": Pong,
    "list_tables": ListTables,
    "get_cards": GetCards,
    "check_deck": CheckDeck,
    "find_seats": FindSeats,
    "join": Join,
    "open": Open,
    "rejoin": Rejoin,
    "watch": Watch,
    "choose": Choose,
    "back": Back,
    "pass_until": PassUntil,
    "concede": Concede,
    "rematch": Rematch,
    "leave": Leave,
    "list_replays": ListReplays,
    "get_replay": GetReplay,
    "enter": Enter,
    "follow": Follow,
    "withdraw": Withdraw,
}

FROM_SERVER: Final[dict[str, type]] = {
    "welcome": Welcome,
    "ping": Ping,
    "pong": Pong,
    "error": Error,
    "tables": Tables,
    "cards": Cards,
    "deck": DeckList,
    "seats": Seats,
    "seated": Seated,
    "table": TableState,
    "start": Start,
    "update": Update,
    "passing": Passing,
    "left": Left,
    "replays": Replays,
    "replay": ReplayStart,
    "frames": Frames,
    "notice": Notice,
    "tournament": TournamentState,
}
