"""One run of `join`: reach a server, take a seat or take one back, and see the game through."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from attrs import Factory, asdict, define, evolve

from supertrooper.cards import CardPool
from supertrooper.cli.output import console, print_json, say
from supertrooper.cli.terminal.address import Destination, find_on_lan
from supertrooper.cli.terminal.dialogue import Dialogue
from supertrooper.cli.terminal.keyboard import Keyboard
from supertrooper.cli.terminal.lobby import browse, introduce, table_list
from supertrooper.cli.terminal.player import TerminalPlayer
from supertrooper.cli.terminal.screen import Screen
from supertrooper.cli.terminal.terms import table_terms
from supertrooper.cli.terminal.tickets import Ticket
from supertrooper.cli.terminal.wish import Wish
from supertrooper.errors import InputError, SupertrooperError
from supertrooper.model import Result
from supertrooper.model.wording.labels import pick
from supertrooper.net.client.client import Client, connect
from supertrooper.net.client.line import ConnectionLost
from supertrooper.net.client.seat import Seat
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.messages import DEFAULT_PORT


@define(kw_only=True)
class Joining:
    """What `join` was asked to do. With `as_json`, all but the result goes to standard error."""

    destination: Destination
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
            introduce(client, self._dialogue)
            console().print(table_list(tables, client, self.lang))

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

    async def enter_tournament(self) -> None:
        """Play every match of the server's tournament, and report the standings."""
        from supertrooper.cli.tournament_entry import take_part

        async with self._connected() as client:
            deck, play = await self.wish.read_deck(client, self.cards), partial(self._stay, rematch=False)
            await take_part(
                client, deck=deck, address=self._server, name=self.name, play=play, as_json=self.as_json, lang=self.lang
            )

    async def withdraw(self) -> None:
        """Drop out of the server's tournament."""
        from supertrooper.cli.tournament_entry import drop_out

        async with self._connected() as client:
            await drop_out(client, address=self._server, name=self.name, as_json=self.as_json, lang=self.lang)

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[Client]:
        destination = self.destination
        host, port = destination.address or ("127.0.0.1", DEFAULT_PORT)
        reach = partial(connect, name=self.name, password=destination.password, tls=destination.tls)
        async with AsyncExitStack() as stack:
            try:
                client = await stack.enter_async_context(reach(host, port))
            except ConnectionLost:
                if destination.address is not None:
                    raise
                host, port = await find_on_lan(self._dialogue if self._is_attended else None)
                client = await stack.enter_async_context(reach(host, port))
            self._server = f"{'127.0.0.1' if host == 'localhost' else host}:{port}"
            yield client

    async def _take_back(self, client: Client) -> tuple[Seat | None, Ticket | None]:
        """The seat that an earlier run left in a game that is still going on."""
        while not (self.wish.watch or self.wish.token) and (
            ticket := Ticket.find(self._server, self.name, self.wish.table)
        ):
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
                ending = now.view.result.describe(self.lang, now.names)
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
        if self.wish.is_settled or not self._is_attended:
            return await self._enter(client, self.wish) if await self._accepts_terms(client) else None
        self._tell(f"You are {self.name}, at {self._server}.", f"Jsi {self.name} na serveru {self._server}.")
        introduce(client, self._dialogue)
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
        if client.rules is None and (wish.rules or wish.clock):
            self._tell(
                "This server is of release 1.0, so a rule or time limit that you don't name is the rulebook's.",
                "Tento server je verze 1.0, takže pravidla a limity, které neuvedeš, budou jako v pravidlech hry.",
            )
        return await wish.sit(client, self.cards)

    async def _accepts_terms(self, client: Client) -> bool:
        """Shows how the table that was named differs from the server, and lets a person think again."""
        wanted = None if self.wish.watch or self.wish.table is None else self.wish.table.strip().casefold()
        tables = await client.tables() if wanted else []
        table = next((each for each in tables if each.name.casefold() == wanted and each.state == "waiting"), None)
        if table is None or not (terms := " · ".join(table_terms(table, client, self.lang))):
            return True
        self._tell(f'Table "{table.name}" has its own terms: {terms}', f"Stůl „{table.name}“ má své podmínky: {terms}")
        return not self._is_attended or await self._dialogue.agrees("Sit down?", "Přisednout?")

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

    async def _stay(self, seat: Seat, *, rematch: bool = True) -> Result | None:
        """Plays or watches. None if the person went before the end."""
        if self.bot is None:
            screen, keyboard = self._dialogue.screen, self._dialogue.keyboard
            return await TerminalPlayer([seat], screen, keyboard, self.lang, rematch=rematch).run()
        self._tell(f'{self.name} is at table "{seat.table}".', f"{self.name} sedí u stolu „{seat.table}“.")
        result = await seat.play(self.bot, seed=self.seed)
        if not self.as_json:
            say(result.describe(self.lang, seat.latest.names if seat.latest else ()))
        return result
