"""One run of `join`: reach a server, take a seat or take one back, and see the game through."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import trio
from attrs import Factory, asdict, define, evolve

from supertrooper.cards import CardPool, DeckError, parse_deck
from supertrooper.cards.files import read_file
from supertrooper.cards.limits import MAX_DECK_BYTES
from supertrooper.cli.output import console, print_json, say
from supertrooper.cli.terminal.address import find_on_lan, parse_address
from supertrooper.cli.terminal.keyboard import Keyboard
from supertrooper.cli.terminal.lobby import Dialogue, Wish, browse, table_list
from supertrooper.cli.terminal.player import TerminalPlayer
from supertrooper.cli.terminal.screen import Screen
from supertrooper.cli.terminal.tickets import Ticket
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model import Result
from supertrooper.model.wording import describe_result
from supertrooper.model.wording.labels import pick
from supertrooper.net.client.client import AnyDeck, Client, connect
from supertrooper.net.client.line import ConnectionLost
from supertrooper.net.client.seat import Seat
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.messages import DEFAULT_PORT


@define(kw_only=True)
class Joining:
    """What `join` was asked to do. With `as_json`, all but the result goes to standard error."""

    address: str | None
    name: str
    wish: Wish
    bot: str | None
    seed: int | None
    cards: CardPool | None
    lang: str
    as_json: bool
    _server: str = ""
    _dialogue: Dialogue = Factory(
        lambda self: Dialogue(Screen(console(stderr=self.as_json)), Keyboard(), self.lang), takes_self=True
    )

    @property
    def _is_attended(self) -> bool:
        """Whether a person is there to be asked."""
        return self._dialogue.keyboard.is_live and self.bot is None and not self.as_json

    def _tell(self, english: str, czech: str) -> None:
        self._dialogue.tell(pick(self.lang, english, czech))

    async def list_tables(self) -> None:
        """Print the server's tables."""
        async with self._connected() as client:
            tables = await client.tables()
        if self.as_json:
            print_json([asdict(table) for table in tables])
        else:
            console().print(table_list(tables, self.lang))

    async def run(self) -> None:
        """Play or watch, and report the result."""
        async with self._connected() as client:
            seat, ticket = await self._take_back(client)
            if seat is None:
                if (seat := await self._sit_down(client)) is None:
                    return
                ticket = self._keep(seat)
            try:
                result = await self._stay(seat)
            finally:
                if ticket and seat.latest and seat.latest.view and seat.latest.view.result:
                    ticket.discard()
                elif ticket:
                    ticket.close()
        if self.as_json and result is None:
            raise SupertrooperError("You left before the game ended, so there is no result.")
        if self.as_json and result:
            print_json({**asdict(result), "seat": seat.number, "table": seat.table})

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[Client]:
        host, port = ("127.0.0.1", DEFAULT_PORT) if self.address is None else parse_address(self.address)
        async with AsyncExitStack() as stack:
            try:
                client = await stack.enter_async_context(connect(host, port, name=self.name))
            except ConnectionLost:
                if self.address is not None:
                    raise
                host, port = await find_on_lan(self._dialogue if self._is_attended else None)
                client = await stack.enter_async_context(connect(host, port, name=self.name))
            self._server = f"{'127.0.0.1' if host == 'localhost' else host}:{port}"
            yield client

    async def _take_back(self, client: Client) -> tuple[Seat | None, Ticket | None]:
        """The seat that an earlier run left in a game that is still going on."""
        while not self.wish.watch and (ticket := Ticket.find(self._server, self.name, self.wish.table)):
            try:
                seat = await client.rejoin(ticket.token)
            except ProtocolError as error:
                if error.code != "bad_token":
                    raise
            else:
                now = await seat.receive()
                if now.table.state != "over":
                    self._tell(f'Back at table "{seat.table}".', f"Zpět u stolu „{seat.table}“.")
                    return seat, ticket
                while not (now.view and now.view.result):
                    now = await seat.receive()
                ending = describe_result(now.view.result, self.lang, now.names)
                self._tell(f"Your last game here is over: {ending}", f"Tvoje minulá hra už skončila: {ending}")
                await seat.leave()
            ticket.discard()
        return None, None

    def _keep(self, seat: Seat) -> Ticket | None:
        ticket = Ticket.issue(self._server, self.name, seat.table, seat.token) if seat.token else None
        if seat.token and ticket is None:
            say("Your data folder can't be written, so a restart won't get this seat back.", stderr=True)
        return ticket

    async def _sit_down(self, client: Client) -> Seat | None:
        if self.wish.table is not None or self.wish.vs is not None or self.wish.watch or not self._is_attended:
            return await self._enter(client, self.wish)
        self._tell(f"You are {self.name}, at {self._server}.", f"Jsi {self.name} na serveru {self._server}.")
        while wish := await browse(client, self.wish, self._dialogue):
            self.wish = evolve(self.wish, deck=wish.deck)
            try:
                return await self._enter(client, wish)
            except (InputError, ProtocolError) as error:
                self._dialogue.tell(str(error), "yellow")
        return None

    async def _enter(self, client: Client, wish: Wish) -> Seat:
        if wish.watch:
            return await client.watch(wish.table or await self._game_to_watch(client), wish.password)
        deck = await self._deck(client, wish.deck)
        if wish.vs is None:
            return await client.join(deck, table=wish.table, password=wish.password, rules=wish.rules, clock=wish.clock)
        return await client.open(
            deck, table=wish.table, password=wish.password, rules=wish.rules, clock=wish.clock, vs=wish.vs
        )

    async def _game_to_watch(self, client: Client) -> str:
        tables = await client.tables()
        names = [table.name for table in tables if table.state == "playing"] or [table.name for table in tables]
        if len(names) > 1 and self._is_attended:
            return names[await self._dialogue.choose("Which table?", "Který stůl?", names)]
        if len(names) != 1:
            raise InputError(
                f"Say which --table to watch: {', '.join(names)}" if names else "No table is open to watch."
            )
        return names[0]

    async def _deck(self, client: Client, name: str | None) -> AnyDeck:
        """A deck of the server's by name, or a file read with the server's cards: nobody needs the host's sets."""
        offered = {each.casefold(): each for each in client.decks}
        if name is None or name.casefold() in offered:
            return name and offered[name.casefold()]
        if not await trio.Path(name).exists():
            raise InputError(f'"{name}" is not a file, nor one of the server\'s decks: {", ".join(client.decks)}')
        pool = await client.cards()
        theirs = {each.id for each in pool.sets}
        extra = [each for each in self.cards.sets if each.id not in theirs] if self.cards else []
        return parse_deck(
            read_file(Path(name), MAX_DECK_BYTES, DeckError), cards=CardPool([*pool.sets, *extra]), name=name
        )

    async def _stay(self, seat: Seat) -> Result | None:
        if self.bot is None:
            player = TerminalPlayer(seat, self._dialogue.screen, self._dialogue.keyboard, self.lang, is_kept=True)
            await player.run()
            return player.result
        self._tell(f'{self.name} is at table "{seat.table}".', f"{self.name} sedí u stolu „{seat.table}“.")
        result = await seat.play(self.bot, seed=self.seed)
        if not self.as_json:
            say(describe_result(result, self.lang, seat.latest.names if seat.latest else None))
        return result
