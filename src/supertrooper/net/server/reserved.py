"""The host's hold on a table: reserving one for named players, waiting for its result, and ruling on its game."""

from collections.abc import Callable, Sequence
from urllib.parse import urlencode

from supertrooper.actors.table.table import Table
from supertrooper.cards import Deck
from supertrooper.cards.decks.deck import pool_of
from supertrooper.engine import Game
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model import MAX_SEATS, Result, Rules
from supertrooper.net.server.decks import ServerDecks
from supertrooper.net.server.lobby import Lobby
from supertrooper.net.server.room import Room
from supertrooper.net.server.seats import SeatHolder
from supertrooper.net.server.terms import Terms
from supertrooper.net.transport import keys
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.names import checked_name
from supertrooper.protocol.parts import Clock, TableInfo
from supertrooper.replays import Replay
from supertrooper.replays.record import Setup, before_last_move


class ServerTable:
    """A table as its host holds it, from `Server.open_table` or `Server.table`. It follows rematches.

    Attributes:
        tokens: By seat, what each player needs in order to sit down. Only `open_table` gives them, since a server
            keeps no token.
    """

    def __init__(self, room: Room, tokens: Sequence[str], page: Callable[[], str | None]) -> None:
        self.tokens = tuple(tokens)
        self._room = room
        self._page = page

    def __repr__(self) -> str:
        return f"<ServerTable {self.name!r}, {self.info.state}>"

    @property
    def name(self) -> str:
        """What to join or watch it by."""
        return self._room.name

    @property
    def links(self) -> tuple[str, ...]:
        """By seat, an address that takes a browser there. Empty if the server has no page."""
        page = self._page()
        return tuple(f"{page}#{urlencode({'table': self.name, 'token': each})}" for each in self.tokens if page)

    @property
    def info(self) -> TableInfo:
        """How it stands, and who is there."""
        return self._room.info

    @property
    def game(self) -> int | None:
        """The number of its game, by which the journal has the replay. None until one has begun."""
        return None if self._room.table is None else self._room.table.number or None

    @property
    def result(self) -> Result | None:
        """How its game ended; None until it has."""
        return self._room.result

    async def wait(self) -> Result:
        """The result of its game, once that is in the journal. Raises SupertrooperError if it closes with none."""
        while self._room.result is None:
            await self._change()
        return self._room.result

    async def end(self, winner: int | None = None) -> Result:
        """Adjudicates: the game ends now, with the reason "adjudication". A game that is over keeps its result.

        At a reserved table that still waits, the game is dealt and ended, so that it has a replay like any other.
        Any other table that waits is closed.

        Args:
            winner: A seat that is still playing; None for a draw.
        """
        room = self._room
        if winner is not None:
            _check_seat(winner, len(room.seats), "the winner")
        if room.state == "waiting":
            self._end_waiting(winner)
        elif room.result is None and (table := await self._loaded()).result is None:
            if winner is not None and not table.is_playing(winner):
                raise self._has_left(winner)
            table.adjudicate(winner)
        return await self.wait()

    async def take_back(self, seat: int) -> bool:
        """Goes back to before a seat's last finished move, other than a pass. False if it has made none.

        This also reopens a game that is over. The players get the game anew, under another number.
        """
        _check_seat(seat, len(self._room.seats), "seat")
        if self._room.table is None:
            return False
        table = await self._loaded()
        kept = before_last_move(table.moves, seat)
        if kept is not None:
            self._room.play(table.setup, table.moves[:kept])
            await self._loaded()
        return kept is not None

    def replay(self) -> Replay:
        """Its game so far, with every secret in it. Raises InputError until one has begun."""
        table = self._room.table
        if table is None or (table.number and not table.loaded):
            raise InputError(f'the game at table "{self.name}" has not begun, or is still being loaded')
        return Replay.from_moves(table.setup, table.moves)

    def _end_waiting(self, winner: int | None) -> None:
        room = self._room
        earlier = () if room.position is None else room.position[1]
        if winner is not None and any((move.seat, move.kind) == (winner, "concede") for move in earlier):
            raise self._has_left(winner)
        if room.reserved and all(each.deck is not None for each in room.seats):
            room.begin()
            assert room.table is not None
            room.table.adjudicate(winner)
        else:
            room.result = Result(winner=winner, reason="adjudication", turns=0, reputation=(0,) * room.terms.seats)
            room.close()

    def _has_left(self, seat: int) -> InputError:
        return InputError(f"{self._room.seats[seat].name} has left the game, and can't win it")

    async def _loaded(self) -> Table:
        room = self._room
        while room.state == "closed" or room.table is None or not room.table.loaded:
            room.wake()
            await self._change()
        return room.table

    async def _change(self) -> None:
        if self._room.state == "closed":
            raise SupertrooperError(f'table "{self.name}" has closed')
        await self._room.changed.wait()


async def reserve(
    lobby: Lobby,
    name: str,
    players: Sequence[str],
    tokens: Sequence[str],
    *,
    decks: Sequence[Deck | str | None] | None,
    rules: Rules | None,
    clock: Clock | None,
    first: int | None,
    game: Game | None,
    password: str | None,
) -> Room:
    """The room in which these tokens hold the seats, which is opened if there is none. See `Server.open_table`."""
    seats, rooms = len(players), lobby.rooms
    if isinstance(players, str) or not 2 <= seats <= MAX_SEATS:
        raise InputError(f"a table needs a list of 2 to {MAX_SEATS} players' names")
    if len(set(tokens)) != seats or (decks is not None and len(decks) != seats):
        raise InputError(f"a table of {seats} players needs {seats} different tokens, and as many decks or none")
    if not all(isinstance(each, str) for each in (name, *players, *tokens, password or "")):
        raise InputError("a table's name, its players' names, their tokens and its password must be strings")
    if not isinstance(rules or Rules(), Rules) or not isinstance(clock or Clock(), Clock):
        raise InputError("rules must be a Rules, and clock a Clock")
    if first is not None:
        _check_seat(first, seats, "first")
    if game is not None and (decks, rules, first) != (None, None, None):
        raise InputError("a game has its own decks, rules and first player, so give those or the game")
    try:
        name = checked_name(name, "a table's name", lobby.limits.name)
        names = [checked_name(each, "a player's name", lobby.limits.name + len(" (128)")) for each in players]
        for token in tokens:
            keys.check_token(token)
        secret = keys.password_digest(password)
    except ProtocolError as error:
        raise InputError(str(error)) from None

    digests = [keys.token_digest(token) for token in tokens]
    await rooms.recall(digests[0])
    if held := [found[0] for digest in digests if (found := rooms.seat_of(digest))]:
        if [holder.token for holder in held[0].seats] != digests:
            raise InputError(f'one of these tokens has a seat at another table, "{held[0].name}"')
        return held[0]
    if (other := rooms.named(name)) is not None and other.state != "over":
        raise InputError(f'there is a table "{other.name}" already')

    if game is None:
        position, terms = None, Terms(rules or lobby.terms.rules, clock or lobby.terms.clock, seats)
        chosen = [_deck(lobby.decks, each, terms.rules) for each in decks or [None] * seats]
        cards = pool_of([deck for deck in chosen if deck is not None], lobby.decks.cards)
    else:
        if not isinstance(game, Game) or game.seats != seats or game.result is not None:
            raise InputError(f"game must be a Game of {seats} seats that is not over")
        position, terms = Setup.from_game(game, names=names), Terms(game.rules, clock or lobby.terms.clock, seats)
        chosen, cards = list(position[0].decks), position[0].cards
    rooms.make_way(None, tables=1)
    room = Room(rooms, name, terms, cards, secret)
    room.reserved, room.first, room.position = True, first, position
    for player, deck, digest in zip(names, chosen, digests, strict=True):
        until_they_come = lobby.decks.any_legal(terms.rules) if deck is None else deck
        room.seats.fill(SeatHolder(name=player, deck=until_they_come, brings_deck=deck is None, token=digest))
    rooms.keep(room)
    try:
        await rooms.store(room)
    except SupertrooperError:
        room.close()
        raise
    return room


def _deck(decks: ServerDecks, given: Deck | str | None, rules: Rules) -> Deck | None:
    deck = decks.named(given) if isinstance(given, str) else given
    if deck is not None:
        if not isinstance(deck, Deck):
            raise InputError(f"a deck must be a Deck, the name of one of the server's, or None, not {deck!r}")
        if faults := rules.deck_faults(deck):
            raise InputError(f"the deck {deck.name!r} can't be played: {'; '.join(faults)}")
    return deck


def _check_seat(seat: object, seats: int, what: str) -> None:
    if type(seat) is not int or not 0 <= seat < seats:
        raise InputError(f"{what} must be a seat's number, from 0 to {seats - 1}, not {seat!r}")
