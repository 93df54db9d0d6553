"""One client's connection, on any link: reads its messages, holds it to the limits, and does what it may ask."""

import logging
from contextlib import suppress
from typing import Any, Final, get_args

import trio
from attrs import define

from supertrooper.cards.words import Lang
from supertrooper.errors import SupertrooperError
from supertrooper.net.server.limits import Allowance
from supertrooper.net.server.lobby import Lobby, Place
from supertrooper.net.server.organizer import Followers
from supertrooper.net.server.peer import Peer
from supertrooper.net.server.replays import ReplayShelf
from supertrooper.net.transport import keys
from supertrooper.net.transport.link import Link
from supertrooper.protocol import messages as m
from supertrooper.protocol.codec import from_document, to_document, unpack, unpack_json
from supertrooper.protocol.errors import ProtocolError
from supertrooper.protocol.names import checked_name
from supertrooper.protocol.stages import Stage, check_allowed
from supertrooper.version import VERSION

log: Final = logging.getLogger("supertrooper.server")

_FLUSH_SECONDS: Final = 1.0  # for a closing connection to read what is still queued for it
_TABLES_A_PIECE: Final = 50

# What counts as more than one message against the rate, since it is more work to serve.
_COSTS: Final[dict[type | None, int]] = {m.GetCards: 10, m.ListReplays: 10, m.GetReplay: 50}
_WRONG_GUESS: Final = 50


@define
class Desks:
    """Where a server's connections take their requests, and what each is told or asked as it says hello.

    Attributes:
        password: The digest of the server's password.
        page: The address of its page.
    """

    lobby: Lobby
    replays: ReplayShelf
    followers: Followers
    password: str | None
    page: str | None = None


class Connection:
    """The reading side of a connection; its Peer is the writing side."""

    def __init__(self, link: Link, desks: Desks) -> None:
        self._limits = desks.lobby.limits
        self.peer = Peer(link, self._limits)
        self._link = link
        self._desks = desks
        self._now = desks.lobby.rooms.services.uptime.now
        self._unpack = unpack_json if link.json else unpack
        self._greeted = False
        self._place: Place | None = None
        self._opened = self._heard = self._pinged = self._now()
        self._serving = False  # A client that is waiting for our answer is not dropped for silence.
        self._allowance = Allowance(self._limits, self._opened)

    @property
    def place(self) -> Place | None:
        """The table that it is at."""
        if self._place is not None and self._place.presence not in self._place.room.seats.presences:
            self._place = None
        return self._place

    @property
    def token(self) -> str | None:
        """The digest of the token of the seat that it sits in."""
        place = self.place
        seat = None if place is None else place.presence.viewer.seat
        return None if place is None or seat is None else place.room.seats[seat].token

    @property
    def stage(self) -> Stage:
        """Where the connection is."""
        if (place := self.place) is not None:
            return Stage.WATCHING if place.presence.viewer.seat is None else Stage.SEATED
        return Stage.LOBBY if self._greeted else Stage.GREETING

    async def run(self) -> None:
        """Serves the client until either side hangs up. Whatever goes wrong costs only this connection."""
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._write)
                try:
                    with self.peer.reading:
                        await self._read()
                finally:
                    self._desks.followers.forget(self.peer)
                    self._part(for_good=False)
                self.peer.outbox.close()
                nursery.cancel_scope.deadline = trio.current_time() + _FLUSH_SECONDS
        finally:
            with suppress(EOFError, OSError):
                await self._link.aclose()

    def tick(self, now: float) -> None:
        """Pings a silent client, and drops one that has been silent for too long."""
        limits = self._limits
        if not self._greeted:
            if now - self._opened >= limits.handshake:
                self.peer.error(ProtocolError("timeout", f"no hello came within {limits.handshake:g} seconds"))
        elif now - self._heard >= 3 * limits.heartbeat and not self._serving:
            self.peer.error(ProtocolError("timeout", f"no message came for {3 * limits.heartbeat:g} seconds"))
        elif now - self._heard >= limits.heartbeat and now - self._pinged >= limits.heartbeat:
            self._pinged = now
            self.peer.send(m.Ping())

    async def _write(self) -> None:
        try:
            await self.peer.outbox.run()
        except EOFError:
            self.peer.reading.cancel()
        except Exception:
            self.peer.crash()

    async def _read(self) -> None:
        peer = self.peer
        while not peer.reading.cancel_called:
            cls = None
            try:
                payload = await self._link.receive()
                self._heard = self._now()
                if len(payload) > self._limits.frame:
                    raise ProtocolError("frame_too_large", f"a message may have at most {self._limits.frame} bytes")
                document = self._unpack(payload)
                cls = m.FROM_CLIENT.get(document["type"])
                if cls is m.Choose and peer.asked and len(payload) < 256:
                    peer.asked = False
                else:
                    self._spend(_COSTS.get(cls, 1) + len(payload) // 1024)
                check_allowed(self.stage, cls)
                self._serving = True
                await self._do(from_document(document, m.FROM_CLIENT))
            except EOFError:
                return
            except ProtocolError as error:
                if error.code in ("bad_password", "bad_deck"):
                    self._allowance.spend(_WRONG_GUESS, self._heard)
                peer.error(error, cls)
            except SupertrooperError as error:  # Only the journal and an organizer's files raise these.
                log.error("%s", error)
                peer.error(ProtocolError("storage", "the server can't use its disk just now"), cls)
            except Exception:
                peer.crash()
            self._serving = False

    def _spend(self, cost: float) -> None:
        if not self._allowance.spend(cost, self._heard):
            raise ProtocolError("rate_limit", f"more than {self._limits.rate:g} messages came a second")

    async def _do(self, message: Any) -> None:
        peer, lobby, place = self.peer, self._desks.lobby, self._place
        match message:
            case m.Choose() | m.Back() | m.PassUntil() | m.Concede() if place:
                await place.room.send(place.presence, message)
            case m.Rematch() if place:
                place.room.ask_rematch(place.presence)
            case m.Hello():
                self._greet(message)
            case m.Ping():
                peer.send(m.Pong())
            case m.Join() | m.Open():
                self._place = await lobby.sit(peer, message)
            case m.Rejoin():
                self._place = await lobby.rejoin(peer, message)
            case m.Watch():
                self._place = lobby.watch(peer, message)
            case m.Leave():
                self._part(for_good=True)
                peer.send(m.Left())
            case m.ListTables():
                self._list_tables()
            case m.FindSeats():
                peer.send(m.Seats(seats=lobby.find_seats(message.tokens)))
            case m.GetCards():
                peer.send_pool(lobby.decks.cards, again=True)
            case m.CheckDeck():
                rules = message.rules or lobby.terms.rules
                deck = await lobby.decks.get(message.deck, rules, peer.host, draft=message.draft)
                peer.send(m.DeckList(name=deck.name, cards=deck.counts, faults=tuple(rules.deck_faults(deck))))
            case m.ListReplays():
                peer.send(await self._desks.replays.page(message.before))
            case m.GetReplay():
                await self._wait_for_turn()
                await self._desks.replays.send(peer, message, self.token)
            case m.Enter() | m.Follow() | m.Withdraw():
                await self._desks.followers.handle(peer, message)

    def _greet(self, hello: m.Hello) -> None:
        peer, desks = self.peer, self._desks
        if hello.version < m.VERSION:
            raise ProtocolError("bad_version", f"this server speaks version {m.VERSION} of the protocol")
        if not keys.fits(hello.password, desks.password):
            wrong = "that is not the server's password" if hello.password else "this server needs a password"
            raise ProtocolError("server_password", wrong)
        peer.name = checked_name(hello.name, "a player's name", self._limits.name)
        peer.features = tuple(each for each in m.FEATURES if each in hello.features)
        lang = hello.lang if hello.lang in get_args(Lang) else "en"
        peer.lang = lang if "text" in peer.features else None
        peer.hints = "hints" in peer.features
        peer.card_format = hello.card_format
        self._greeted = True
        welcome = m.Welcome(
            version=m.VERSION,
            server=f"supertrooper {VERSION}",
            name=peer.name,
            lang=lang,
            features=peer.features,
            heartbeat=self._limits.heartbeat,
            decks=tuple(desks.lobby.decks.decks),
            bots=tuple(desks.lobby.bots),
            rules=desks.lobby.terms.rules,
            clock=desks.lobby.terms.clock,
            fixed_rules=desks.lobby.terms.fixed,
            page=desks.page,
            tournament=desks.followers.organizer is not None,
        )
        peer.send(welcome)

    def _part(self, *, for_good: bool) -> None:
        place, self._place = self.place, None
        if place is not None:
            place.room.part(place.presence, for_good=for_good)

    def _list_tables(self) -> None:
        tables = tuple(self._desks.lobby.tables())
        self._allowance.spend(len(tables) / 10, self._heard)
        self.peer.stream(
            to_document(m.Tables(tables=tables[at : at + _TABLES_A_PIECE], more=at + _TABLES_A_PIECE < len(tables)))
            for at in range(0, len(tables) or 1, _TABLES_A_PIECE)
        )

    async def _wait_for_turn(self) -> None:
        """Slows down a client that asks for one replay after another, rather than drop it, and holds one at a time."""
        await trio.sleep(self._allowance.seconds_until_half_full)
        with trio.move_on_after(3 * self._limits.heartbeat) as waiting:
            await self.peer.outbox.wait_until_written()
        if waiting.cancelled_caught:
            raise ProtocolError("backlog", "the client does not read what it is sent")
        self._heard = self._now()
